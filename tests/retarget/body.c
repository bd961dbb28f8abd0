#include "retarget/body.h"

#include <stdio.h>
#include <string.h>

#include "support/tiny_gltf.h"

enum { TRUNK, ARM, LEG, MOST_BONES = 96, MOST_LETTERS = 48 };

/* The left side of a T pose, in metres. */
static const struct {
    const char *name;
    int limb;
    point at;
} places[] = {
    {"root", TRUNK, {0, 0, 0}},           {"hips", TRUNK, {0, 0.95, 0}},
    {"spine", TRUNK, {0, 1.05, 0}},       {"spine2", TRUNK, {0, 1.15, 0}},
    {"spine3", TRUNK, {0, 1.22, 0}},      {"chest", TRUNK, {0, 1.3, 0}},
    {"neck", TRUNK, {0, 1.5, 0}},         {"neck2", TRUNK, {0, 1.55, 0}},
    {"head", TRUNK, {0, 1.6, 0}},         {"crown", TRUNK, {0, 1.8, 0}},
    {"shoulder", TRUNK, {0.04, 1.45, 0}}, {"arm", ARM, {0.2, 1.45, 0}},
    {"biceps", ARM, {0.35, 1.45, 0}},     {"forearm", ARM, {0.5, 1.45, 0}},
    {"cuff", ARM, {0.62, 1.45, 0}},       {"hand", ARM, {0.75, 1.45, 0}},
    {"index", ARM, {0.84, 1.45, 0.03}},   {"index2", ARM, {0.88, 1.45, 0.03}},
    {"little", ARM, {0.84, 1.45, -0.03}}, {"thigh", LEG, {0.1, 0.9, 0}},
    {"quad", LEG, {0.1, 0.7, 0}},         {"shin", LEG, {0.1, 0.5, 0}},
    {"foot", LEG, {0.1, 0.1, 0}},         {"toe", LEG, {0.1, 0.02, 0.14}},
    {"pole", LEG, {0.1, 0.5, 0.6}},
};

typedef struct bone {
    char place[MOST_LETTERS], name[MOST_LETTERS];
    int side, parent;
    point at;
    turn axes;
} bone;

static int find(const bone *bones, int count, const char *place, int side) {
    int found = -1;
    for (int i = 0; i < count; i++) {
        found = strcmp(bones[i].place, place) == 0 && (found < 0 || bones[i].side == side) ? i : found;
    }
    return found;
}

static int read_scheme(const scheme *names, bone *bones) {
    int count = 0;
    char last[MOST_LETTERS] = "";
    for (const char *at = names->bones; at; at = strchr(at, ';') ? strchr(at, ';') + 1 : NULL) {
        char place[MOST_LETTERS] = "";
        char name[MOST_LETTERS] = "";
        ck_assert_int_ge(sscanf(at, " %47[^=]=%47[^<;]<%47[^;]", place, name, last), 2);
        const char *mark = strchr(name, '%');
        for (int side = 0; side < (mark ? 2 : 1); side++, count++) {
            bones[count] = (bone){.side = side, .parent = find(bones, count, last, side)};
            memcpy(bones[count].place, place, sizeof place);
            (void)snprintf(bones[count].name, MOST_LETTERS, "%s",
                           mark ? text("%.*s%s%s", (int)(mark - name), name, names->sides[side], mark + 1)
                                : name);
        }
        memcpy(last, place, sizeof place);
    }
    return count;
}

const char *name_at(const scheme *names, const char *place, int side) {
    bone bones[MOST_BONES];
    const int found = find(bones, read_scheme(names, bones), place, side);
    return found < 0 ? NULL : text("%s", bones[found].name);
}

build plain_build(uint64_t seed) {
    return (build){.seed = seed, .unit = 1, .armature_scale = 1, .legs = 1, .arms = 1, .has_skin = true};
}

build random_build(uint64_t *seed) {
    static const double scales[] = {1, 100, 0.01, -1};
    build shape = plain_build(random_next(seed));
    shape.unit = scales[random_next(seed) % 3];
    shape.armature_scale = scales[random_next(seed) % 4];
    shape.yaw = 90.0 * (random_next(seed) % 4);
    shape.arm_droop = random_between(seed, 0, 60);
    shape.legs = random_between(seed, 0.6F, 1.4F);
    shape.arms = random_between(seed, 0.7F, 1.3F);
    shape.has_skin = random_next(seed) % 3 > 0;
    shape.rests_askew = shape.has_skin && random_next(seed) % 2;
    return shape;
}

/* In the armature's space, where a negative scale has turned everything inside out. */
static point to_armature(const build *shape, point metres) {
    return point_scaled(turn_point(turn_euler(0, shape->yaw, 0), metres),
                        shape->unit / shape->armature_scale);
}

static point place_of(const bone *joint, const build *shape) {
    size_t i = 0;
    while (strlen(places[i].name) != strcspn(joint->place, "+") ||
           strncmp(places[i].name, joint->place, strlen(places[i].name)) != 0) {
        ck_assert_uint_lt(++i, SN_COUNT(places));
    }
    point at = places[i].at;
    if (places[i].limb == ARM) {
        const point shoulder = {0.2, 1.45, 0};
        at = point_add(shoulder, turn_point(turn_euler(0, 0, -shape->arm_droop),
                                            point_scaled(point_sub(at, shoulder), shape->arms)));
    }
    at.y += (shape->legs - 1) * fmin(places[i].at.y, 0.9);
    at.x *= joint->side ? -1 : 1;
    return to_armature(shape, at);
}

static const char *point_text(point p, const char *between) {
    return text("%.9g%s%.9g%s%.9g", p.x, between, p.y, between, p.z);
}

static const char *turn_text(turn q, const char *between) {
    return text("%s%s%.9g", point_text((point){q.x, q.y, q.z}, between), between, q.w);
}

static const char *inverse_bind(const bone *joint, const build *shape) {
    const turn back = turn_inverse(joint->axes);
    const double factor = 1 / shape->armature_scale;
    return text("%s 0 %s 0 %s 0 %s 1", point_text(turn_point(back, (point){factor, 0, 0}), " "),
                point_text(turn_point(back, (point){0, factor, 0}), " "),
                point_text(turn_point(back, (point){0, 0, factor}), " "),
                point_text(turn_point(back, point_scaled(joint->at, -1)), " "));
}

static const char *children_of(const bone *bones, int count, int parent) {
    const char *list = "";
    for (int i = 0; i < count; i++) {
        list = bones[i].parent == parent ? text("%s%s%d", list, *list ? "," : "", i) : list;
    }
    return *list ? text(",'children':[%s]", list) : "";
}

static turn turned(turn from, uint64_t *seed) {
    const point axis = point_random(seed, 1, 1);
    return turn_mul(from, turn_about(axis, random_between(seed, 10, 70)));
}

typedef struct parts {
    const char *nodes, *samplers, *channels, *joints, *binds;
    int channel_count;
} parts;

static void add_channel(parts *file, const build *shape, int node, const char *path, const char *values) {
    const char *comma = file->channel_count > 0 ? "," : "";
    file->samplers = text("%s%s{'input':<SCALAR f32 0 1>,'output':<%s>,'interpolation':'%s'}", file->samplers,
                          comma, values, shape->moves_in_steps && node % 2 ? "STEP" : "LINEAR");
    file->channels = text("%s%s{'sampler':%d,'target':{'node':%d,'path':'%s'}}", file->channels, comma,
                          file->channel_count++, node, path);
}

static void add_bone(parts *file, build *shape, const bone *bones, int count, int i) {
    const bone parent = bones[i].parent < 0 ? (bone){.axes = {0, 0, 0, 1}} : bones[bones[i].parent];
    const turn back = turn_inverse(parent.axes);
    const point position = turn_point(back, point_sub(bones[i].at, parent.at));
    const turn rotation = turn_mul(back, bones[i].axes);
    const bool is_hips = strcmp(bones[i].place, "hips") == 0;
    const bool turns = i >= find(bones, count, "hips", 0);
    file->nodes =
        text("%s{'name':'%s','translation':[%s],'rotation':[%s]%s},", file->nodes, bones[i].name,
             point_text(is_hips && shape->centred_hips ? (point){0, 0, 0} : position, ","),
             turn_text(shape->rests_askew && turns ? turned(rotation, &shape->seed) : rotation, ","),
             children_of(bones, count, i));
    file->joints = text("%s%s%d", file->joints, i > 0 ? "," : "", i);
    file->binds = text("%s %s", file->binds, inverse_bind(&bones[i], shape));
    if (turns) {
        add_channel(
            file, shape, i, "rotation",
            text("VEC4 f32 %s %s", turn_text(rotation, " "), turn_text(turned(rotation, &shape->seed), " ")));
    }
    const bool rises =
        strncmp(bones[i].place, "hips", 4) == 0 && (i == 0 || strcmp(parent.place, "root") == 0);
    if (i == 0 || rises) {
        const point move = turn_point(back, to_armature(shape, (point){0, rises ? 1.5 : 0, i == 0 ? 2 : 0}));
        add_channel(
            file, shape, i, "translation",
            text("VEC3 f32 %s %s", point_text(position, " "), point_text(point_add(position, move), " ")));
    }
}

const char *write_body(const char *file, const scheme *names, build shape) {
    bone bones[MOST_BONES];
    const int count = read_scheme(names, bones);
    parts made = {"", "", "", "", "", 0};
    for (int i = 0; i < count; i++) {
        bones[i].at = place_of(&bones[i], &shape);
        bones[i].axes = turn_random(&shape.seed);
    }
    for (int i = 0; i < count; i++) {
        add_bone(&made, &shape, bones, count, i);
    }
    const double scale = shape.armature_scale;
    const char *skin = shape.has_skin ? text(",'skins':[{'joints':[%s],'inverseBindMatrices':<MAT4 f32%s>}]",
                                             made.joints, made.binds)
                                      : "";
    return write_text(file, tiny_gltf(text("'nodes':[%s{'name':'Armature','scale':[%g,%g,%g]%s}],'animations'"
                                           ":[{'name':'Move','samplers':[%s],'channels':[%s]}]%s",
                                           made.nodes, scale, scale, scale, children_of(bones, count, -1),
                                           made.samplers, made.channels, skin)));
}
