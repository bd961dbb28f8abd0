#include "support/exact.h"

#define DEGREE (3.14159265358979323846 / 180)

point point_of(const float v[3]) {
    return (point){v[0], v[1], v[2]};
}

point point_add(point a, point b) {
    return (point){a.x + b.x, a.y + b.y, a.z + b.z};
}

point point_sub(point a, point b) {
    return point_add(a, point_scaled(b, -1));
}

point point_scaled(point p, double factor) {
    return (point){p.x * factor, p.y * factor, p.z * factor};
}

point point_cross(point a, point b) {
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

point point_unit(point p) {
    return point_scaled(p, 1 / point_length(p));
}

double point_dot(point a, point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

double point_length(point p) {
    return sqrt(point_dot(p, p));
}

double point_distance(point a, point b) {
    return point_length(point_sub(a, b));
}

double point_degrees(point a, point b) {
    return atan2(point_length(point_cross(point_unit(a), point_unit(b))),
                 point_dot(a, b) / point_length(a) / point_length(b)) /
           DEGREE;
}

point point_across(point p, point line) {
    return point_sub(p, point_scaled(line, point_dot(p, line) / point_dot(line, line)));
}

point point_random(uint64_t *seed, float low, float high) {
    const turn direction = turn_random(seed);
    return turn_point(direction, (point){0, 0, random_between(seed, low, high)});
}

turn turn_of(const float q[4]) {
    return (turn){q[0], q[1], q[2], q[3]};
}

void turn_store(turn q, float out[4]) {
    out[0] = (float)q.x;
    out[1] = (float)q.y;
    out[2] = (float)q.z;
    out[3] = (float)q.w;
}

turn turn_about(point axis, double degrees) {
    const point v = point_scaled(point_unit(axis), sin(degrees * DEGREE / 2));
    return (turn){v.x, v.y, v.z, cos(degrees * DEGREE / 2)};
}

turn turn_euler(double x, double y, double z) {
    return turn_mul(turn_about((point){0, 1, 0}, y),
                    turn_mul(turn_about((point){1, 0, 0}, x), turn_about((point){0, 0, 1}, z)));
}

turn turn_mul(turn a, turn b) {
    return (turn){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

turn turn_inverse(turn q) {
    return (turn){-q.x, -q.y, -q.z, q.w};
}

turn turn_random(uint64_t *seed) {
    const double share = random_between(seed, 0, 1);
    const double a = random_between(seed, 0, 360) * DEGREE;
    const double b = random_between(seed, 0, 360) * DEGREE;
    return (turn){sqrt(share) * sin(a), sqrt(share) * cos(a), sqrt(1 - share) * sin(b),
                  sqrt(1 - share) * cos(b)};
}

point turn_point(turn q, point p) {
    const turn result = turn_mul(q, turn_mul((turn){p.x, p.y, p.z, 0}, turn_inverse(q)));
    return (point){result.x, result.y, result.z};
}

turn turn_slerp(turn from, turn to, double t) {
    const turn step = turn_mul(turn_inverse(from), to);
    const point axis = point_scaled((point){step.x, step.y, step.z}, step.w < 0 ? -1 : 1);
    return point_length(axis) == 0 ? from : turn_mul(from, turn_about(axis, t * turn_degrees(from, to)));
}

double turn_degrees(turn a, turn b) {
    const turn step = turn_mul(turn_inverse(a), b);
    return 2 * atan2(point_length((point){step.x, step.y, step.z}), fabs(step.w)) / DEGREE;
}

point point_through(const sinew_mat3x4 *matrix, point p) {
    const float(*m)[4] = matrix->m;
    return (point){point_dot(point_of(m[0]), p) + m[0][3], point_dot(point_of(m[1]), p) + m[1][3],
                   point_dot(point_of(m[2]), p) + m[2][3]};
}
