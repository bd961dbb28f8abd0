#include "animator/chain_limits.h"

enum { RANGE_X, RANGE_Y, RANGE_Z, CENTER, LOCKED, RESISTANCE };

static const char *const axis_words[] = {"x", "y", "z", NULL};
static const sn_key axis_key = {"axis", SN_KIND_WORD, .words = axis_words};

static const sn_key limit_keys[] = {
    [RANGE_X] = {"x", SN_KIND_RANGE, .help = "How far it may turn about its X axis.", .unit = "degrees",
                 .otherwise = "free"},
    [RANGE_Y] = {"y", SN_KIND_RANGE, .help = "How far it may turn about its Y axis.", .unit = "degrees",
                 .otherwise = "free"},
    [RANGE_Z] = {"z", SN_KIND_RANGE, .help = "How far it may turn about its Z axis.", .unit = "degrees",
                 .otherwise = "free"},
    [CENTER] = {"center", SN_KIND_ROTATION, .help = "A turn from rest that the angles are measured from.",
                .otherwise = "none"},
    [LOCKED] = {"locked", SN_KIND_LIST, .help = "Axes that keep the angle which the rules before gave them.",
                .otherwise = "none", .item = &axis_key},
    [RESISTANCE] = {"resistance", SN_KIND_VECTOR,
                    .help = "For X, Y and Z, from 0 to 1: how much of its turning it leaves to other joints. "
                            "1 locks the axis."},
};

const sn_key sn_chain_limit_key = {
    "limit", SN_KIND_OBJECT,
    .help = "Angles from a bone's rest pose, composed as Ry·Rx·Rz. [0, 0] holds an axis at rest.",
    .members = SN_KEYS(limit_keys)};

int32_t sn_steps_between(const sn_skeleton *skeleton, sinew_bone upper, sinew_bone lower) {
    int32_t steps = 0;
    for (; lower > upper; lower = skeleton->parents[lower]) {
        steps++;
    }
    return lower == upper ? steps : -1;
}

static void read_axis(const sn_preparing *prep, const sn_value *keys, int axis, sn_joint_limits *limits) {
    const sn_value *range = &keys[RANGE_X + axis];
    const float resistance = (float)keys[RESISTANCE].numbers[axis];
    if (resistance < 0 || resistance > 1) {
        sn_report(prep->load, SINEW_ERROR_VALUE, keys[RESISTANCE].place, "its %s must be from 0 to 1",
                  axis_words[axis]);
    }
    const bool locked = limits->locked[axis] || resistance == 1;
    if (locked && range->given) {
        sn_report(prep->load, SINEW_WARNING, range->place, "has no effect, as this axis is locked");
    }
    const bool bounded = !locked && range->given && range->numbers[1] - range->numbers[0] < 360;
    limits->low[axis] = bounded ? (float)range->numbers[0] : -INFINITY;
    limits->high[axis] = bounded ? (float)range->numbers[1] : INFINITY;
    limits->locked[axis] = locked;
    limits->limited |= bounded || locked;
    limits->resistance[axis] = locked ? 0 : resistance;
    limits->resists |= limits->resistance[axis] > 0;
}

static void read_joint(const sn_preparing *prep, const sn_value *entry, sn_joint_limits *limits) {
    const sn_value *keys = entry->items;
    sn_quat zero = quat_all(prep->skeleton->bones[entry->index].rest.rotation);
    if (keys[CENTER].given) {
        float center[4];
        sn_numbers(&keys[CENTER], 4, center);
        zero = quat_normalize(quat_mul(zero, quat_all(center)));
    }
    limits->zero = zero;
    for (int32_t i = 0; i < keys[LOCKED].count; i++) {
        limits->locked[keys[LOCKED].items[i].index] = true;
    }
    for (int axis = 0; axis < 3; axis++) {
        read_axis(prep, keys, axis, limits);
    }
}

const sn_joint_limits *sn_read_chain_limits(const sn_preparing *prep, const sn_value *map,
                                            const sn_value *root, const sn_value *tip, int32_t count) {
    sn_joint_limits *limits = SN_NEW(prep->keep, sn_joint_limits, count);
    for (int32_t i = 0; i < map->count; i++) {
        const sn_value *entry = &map->items[i];
        const int32_t joint = sn_steps_between(prep->skeleton, root->index, entry->index);
        if (joint >= 0 && sn_steps_between(prep->skeleton, entry->index, tip->index) >= 0) {
            read_joint(prep, entry, &limits[joint]);
        } else {
            sn_report(prep->load, SINEW_ERROR_VALUE, entry->name_place,
                      "this bone is not in the chain from \"%.200s\" to \"%.200s\"", root->text, tip->text);
        }
    }
    return limits;
}
