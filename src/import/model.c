#include "import/model.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* How far a rotation may be from the engine's between two keys, as a distance of quaternions: 0.01°. */
#define MOST_DRIFT (0.005 / SN_DEGREES_PER_RADIAN)

/* A glTF track in the making. */
typedef struct keys {
    sn_arena *arena;
    const sn_move *move;
    int32_t width;
    uint32_t count;
    size_t value_count;
    float *times, *values;
} keys;

static double last_frame(const sn_move *move) {
    return move->duration > 0 && move->frame_count > 0 ? (double)move->frame_count : INFINITY;
}

static float to_float(double number) {
    return (float)fmin(fmax(number, -FLT_MAX), FLT_MAX);
}

/* At equal times the engine takes the later key, and glTF has no equal times: the earlier one moves back. */
static void add_key(keys *out, double frame, const double *values) {
    const float time = (float)(frame / last_frame(out->move) * out->move->duration);
    if (out->count > 0 && time <= out->times[out->count - 1]) {
        const float before = nextafterf(time, -1);
        if (before >= 0 && (out->count == 1 || out->times[out->count - 2] < before)) {
            out->times[out->count - 1] = before;
        } else {
            for (int32_t i = 0; i < out->width; i++) {
                out->values[out->value_count - out->width + i] = to_float(values[i]);
            }
            return;
        }
    }
    *SN_PUSH(out->arena, out->times, out->count) = time;
    for (int32_t i = 0; i < out->width; i++) {
        *SN_PUSH(out->arena, out->values, out->value_count) = to_float(values[i]);
    }
}

static sn_scene_track track_of(const keys *made, int32_t node, sn_channel channel) {
    bool is_constant = true;
    for (size_t i = made->width; i < made->value_count; i++) {
        is_constant = is_constant && made->values[i] == made->values[i - made->width];
    }
    return (sn_scene_track){node,        channel,     SN_LINEAR, made->width, is_constant ? 1 : made->count,
                            made->times, made->values};
}

/* ---- Rotations. The engine goes from key to key along the chord, and glTF along the arc. */

typedef struct span {
    double from_frame, to_frame;
    sn_turn from, to;
} span;

static double dot(sn_turn a, sn_turn b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static sn_turn sum(sn_turn a, double a_share, sn_turn b, double b_share) {
    return (sn_turn){a.x * a_share + b.x * b_share, a.y * a_share + b.y * b_share,
                     a.z * a_share + b.z * b_share, a.w * a_share + b.w * b_share};
}

static sn_turn unit(sn_turn turn) {
    return sum(turn, 1 / sqrt(dot(turn, turn)), turn, 0);
}

static sn_turn along_chord(const span *whole, double frame) {
    const double part = (frame - whole->from_frame) / (whole->to_frame - whole->from_frame);
    return unit(sum(whole->from, 1 - part, whole->to, part));
}

static void add_turn(keys *out, double frame, sn_turn turn) {
    add_key(out, frame, (const double[]){turn.x, turn.y, turn.z, turn.w});
}

static bool arc_serves(const span *whole, double from_frame, double to_frame) {
    const sn_turn from = along_chord(whole, from_frame);
    const sn_turn to = along_chord(whole, to_frame);
    const double angle = acos(fmin(dot(from, to), 1));
    for (int quarter = 1; quarter < 4 && angle > MOST_DRIFT; quarter++) {
        const double part = quarter / 4.0;
        const sn_turn arc = unit(sum(from, sin((1 - part) * angle), to, sin(part * angle)));
        const sn_turn gap = sum(arc, 1, along_chord(whole, from_frame + part * (to_frame - from_frame)), -1);
        if (dot(gap, gap) > MOST_DRIFT * MOST_DRIFT) {
            return false;
        }
    }
    return true;
}

/* Adds the key at `to_frame`, and those that are needed before it: on whole frames, which play fastest. */
static void follow_chord(keys *out, const span *whole, double from_frame, double to_frame) {
    if (arc_serves(whole, from_frame, to_frame)) {
        add_turn(out, to_frame, along_chord(whole, to_frame));
        return;
    }
    const double middle = (from_frame + to_frame) / 2;
    const double split = to_frame - from_frame >= 2 ? floor(middle) : middle;
    follow_chord(out, whole, from_frame, split);
    follow_chord(out, whole, split, to_frame);
}

static void add_rotations(keys *out, const sn_move_track *track, sn_turn rest) {
    const double end = last_frame(out->move);
    span step = {.to = rest};
    for (uint32_t i = 0; i < track->count; i++) {
        const sn_turn turn = sn_turn_product(rest, sn_turn_of(track->keys[i].value));
        step = (span){step.to_frame, track->keys[i].frame, step.to,
                      sum(turn, dot(turn, step.to) < 0 ? -1 : 1, turn, 0)};
        if (i == 0 || (step.from_frame == step.to_frame && step.to_frame <= end)) {
            add_turn(out, fmin(step.to_frame, end), step.to);
        } else if (step.from_frame < end) {
            follow_chord(out, &step, step.from_frame, fmin(step.to_frame, end));
        }
    }
}

/* ---- Positions, scales and weights */

/* Where keys share the frame, `before` takes the first of them. */
static sn_triple value_at(const sn_move_track *track, double frame, bool before) {
    uint32_t passed = 0;
    for (uint32_t end = track->count; passed < end;) {
        const uint32_t middle = passed + (end - passed) / 2;
        if (before ? track->keys[middle].frame < frame : track->keys[middle].frame <= frame) {
            passed = middle + 1;
        } else {
            end = middle;
        }
    }
    if (passed == 0 || passed == track->count) {
        return track->keys[passed - (passed > 0)].value;
    }
    const sn_move_key *from = &track->keys[passed - 1];
    const double part = (frame - from->frame) / (from[1].frame - from->frame);
    sn_triple value;
    for (int i = 0; i < 3; i++) {
        value.v[i] = from->value.v[i] * (1 - part) + from[1].value.v[i] * part;
    }
    return value;
}

/* Scales have no `bone`. */
static void add_triples(keys *out, const sn_move_track *track, const sn_rig_bone *bone) {
    const double end = last_frame(out->move);
    for (const sn_move_key *key = track->keys; key < track->keys + track->count; key++) {
        sn_triple value = key->frame > end ? value_at(track, end, false) : key->value;
        if (bone) {
            value = sn_turned_point(bone->rotation, value);
            for (int i = 0; i < 3; i++) {
                value.v[i] += bone->position.v[i];
            }
        }
        add_key(out, fmin(key->frame, end), value.v);
    }
}

/* glTF has one track for all of a mesh's morphs, so it gets a key wherever one of them has. */
static sn_scene_track weights_of(const sn_old_files *sources, const sn_move_file *file, const sn_move *move) {
    enum { KEY = 1, JUMP = 2, MOST_WEIGHTS = 1 << 25 };
    sn_arena *brief = sn_arena_child(sources->arena);
    const uint32_t end = (uint32_t)fmin(last_frame(move), UINT16_MAX);
    uint8_t *marks = SN_NEW(brief, uint8_t, end + 1);
    marks[0] = KEY;
    for (int32_t morph = 0; morph < file->morphs.count; morph++) {
        const sn_move_track *track = &move->morphs[morph];
        for (uint32_t i = 0; i < track->count; i++) {
            const bool jumps = i > 0 && track->keys[i].frame == track->keys[i - 1].frame;
            marks[(uint32_t)fmin(track->keys[i].frame, end)] |= jumps ? JUMP : KEY;
        }
    }
    uint64_t weight_count = 0;
    for (uint32_t frame = 0; frame <= end; frame++) {
        weight_count += marks[frame] ? (uint64_t)sources->morphs.count : 0;
    }
    sn_check_limit(brief->load, &(sn_place){.file = file->path}, weight_count, MOST_WEIGHTS,
                   "weights in a move, one for each morph at each frame with a key,");
    keys out = {.arena = sources->arena, .move = move, .width = sources->morphs.count};
    double *weights = SN_NEW(brief, double, out.width);
    for (uint32_t frame = 0; frame <= end; frame++) {
        for (int left = marks[frame] & JUMP ? 2 : marks[frame]; left > 0; left--) {
            for (int32_t i = 0; i < file->morphs.count; i++) {
                weights[sn_names_find(&sources->morphs.table, file->morphs.names[i])] =
                    move->morphs[i].count > 0 ? value_at(&move->morphs[i], frame, left == 2).v[0] : 0;
            }
            add_key(&out, frame, weights);
        }
    }
    sn_arena_free(brief);
    return track_of(&out, 0, SN_WEIGHTS);
}

/* ---- The scene */

/* A move puts all that it has no keys for at rest. A clip does so only for bones if it has a track for one,
 * and only for morphs if it has a track for them. */
static sn_scene_clip clip_of(const sn_old_files *sources, const sn_move_file *file, const sn_move *move,
                             const sn_scene_node *first_node) {
    static const float start = 0;
    sn_scene_track *tracks = NULL;
    int32_t count = 0;
    for (int32_t i = 0; i < file->bones.count * 3; i++) {
        const int32_t node = sn_names_find(&sources->rig.names, file->bones.names[i / 3]);
        const sn_channel channel = (sn_channel)(i % 3);
        if (node == SINEW_NONE || sn_stays_at(&move->bones[i], channel == SN_SCALE)) {
            continue;
        }
        const sn_rig_bone *bone = &sources->rig.bones[node];
        keys out = {.arena = sources->arena, .move = move, .width = channel == SN_ROTATION ? 4 : 3};
        if (channel == SN_ROTATION) {
            add_rotations(&out, &move->bones[i], bone->rotation);
        } else {
            add_triples(&out, &move->bones[i], channel == SN_POSITION ? bone : NULL);
        }
        *SN_PUSH(sources->arena, tracks, count) = track_of(&out, node, channel);
    }
    if (count == 0) {
        *SN_PUSH(sources->arena, tracks, count) = (sn_scene_track){
            .width = 3, .key_count = 1, .times = &start, .values = first_node->rest.position};
    }
    if (sources->morphs.count > 0) {
        *SN_PUSH(sources->arena, tracks, count) = weights_of(sources, file, move);
    }
    return (sn_scene_clip){move->clip, (float)move->duration, count, .tracks = tracks};
}

static sn_scene_node node_of(const sn_rig_bone *bone) {
    const double *at = bone->position.v;
    const sn_turn turn = bone->rotation;
    return (sn_scene_node){.name = bone->name,
                           .parent = bone->parent,
                           .rest = {.position = {(float)at[0], (float)at[1], (float)at[2]},
                                    .rotation = {(float)turn.x, (float)turn.y, (float)turn.z, (float)turn.w},
                                    .scale = {1, 1, 1}},
                           .geometry = SINEW_NONE,
                           .skin = SINEW_NONE};
}

/* Morphs need a mesh to belong to, though it has no shape. */
static const sn_geometry *morph_holder(const sn_old_files *sources) {
    sn_morph_target *morphs = SN_NEW(sources->arena, sn_morph_target, sources->morphs.count);
    for (int32_t i = 0; i < sources->morphs.count; i++) {
        morphs[i].name = sn_morph_name(sources, i);
    }
    const sn_geometry holder = {.morph_count = sources->morphs.count, .morphs = morphs};
    return SN_COPY(sources->arena, sn_geometry, &holder, 1);
}

static void warn_of_strange_bones(const sn_old_files *sources, const sn_move_file *file) {
    const char *first = NULL;
    int count = 0;
    for (int32_t i = 0; i < file->bones.count; i++) {
        if (sn_names_find(&sources->rig.names, file->bones.names[i]) == SINEW_NONE && count++ == 0) {
            first = file->bones.names[i];
        }
    }
    if (first) {
        sn_report(sources->arena->load, SINEW_WARNING, &(sn_place){.file = file->path},
                  "the rig lacks the bone \"%s\"%s, whose keys are left out", first,
                  count > 1 ? sn_format(sources->arena, " and %d more", count - 1) : "");
    }
}

sn_scene sn_imported_scene(const sn_old_files *sources) {
    sn_scene_node *nodes = SN_NEW(sources->arena, sn_scene_node, sources->rig.count);
    sn_scene scene = {.node_count = sources->rig.count, .nodes = nodes};
    for (int32_t i = 0; i < scene.node_count; i++) {
        nodes[i] = node_of(&sources->rig.bones[i]);
    }
    if (sources->morphs.count > 0) {
        nodes[0].geometry = scene.geometry_count++;
        scene.geometries = morph_holder(sources);
    }
    sn_scene_clip *clips = NULL;
    for (int32_t i = 0; i < sources->animation_count; i++) {
        const sn_move_file *file = sources->animations[i];
        warn_of_strange_bones(sources, file);
        for (int32_t move = 0; move < file->names.count; move++) {
            *SN_PUSH(sources->arena, clips, scene.clip_count) =
                clip_of(sources, file, &file->moves[move], nodes);
        }
    }
    if (sources->rest_clip) {
        *SN_PUSH(sources->arena, clips, scene.clip_count) =
            clip_of(sources, &(sn_move_file){0}, &(sn_move){.clip = sources->rest_clip}, nodes);
    }
    scene.clips = clips;
    return scene;
}
