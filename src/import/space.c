#include "import/space.h"

#include <math.h>

sn_triple sn_mirrored(sn_triple triple) {
    triple.v[2] = -triple.v[2];
    return triple;
}

sn_triple sn_scaled(sn_triple triple, double factor) {
    return (sn_triple){{triple.v[0] * factor, triple.v[1] * factor, triple.v[2] * factor}};
}

bool sn_is_all(sn_triple triple, double value) {
    return triple.v[0] == value && triple.v[1] == value && triple.v[2] == value;
}

sn_turn sn_turn_product(sn_turn a, sn_turn b) {
    return (sn_turn){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

sn_turn sn_turn_of(sn_triple degrees) {
    const sn_triple half = sn_scaled(degrees, 0.5 / SN_DEGREES_PER_RADIAN);
    const sn_turn x = {sin(half.v[0]), 0, 0, cos(half.v[0])};
    const sn_turn y = {0, sin(half.v[1]), 0, cos(half.v[1])};
    const sn_turn z = {0, 0, sin(half.v[2]), cos(half.v[2])};
    return sn_turn_product(sn_turn_product(y, x), z);
}

sn_triple sn_turned_point(sn_turn turn, sn_triple point) {
    const sn_turn inverse = {-turn.x, -turn.y, -turn.z, turn.w};
    const sn_turn pure = {point.v[0], point.v[1], point.v[2], 0};
    const sn_turn result = sn_turn_product(sn_turn_product(turn, pure), inverse);
    return (sn_triple){{result.x, result.y, result.z}};
}
