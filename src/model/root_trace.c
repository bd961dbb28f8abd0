#include "model/root_trace.h"

#include <float.h>

enum { BONE_ROWS = SN_GROUP / SN_ROW };

/* The bones above the root seldom move, so samples share their last frame. */
typedef struct sn_last_frame {
    sn_arena *arena;
    uint32_t *bits; /* of each one's rows */
    const sn_parent_frame *frame;
} sn_last_frame;

sn_root_tracer sn_root_tracer_for(const sn_kernels *kernels, const sn_skeleton *skeleton, sinew_bone bone,
                                  sn_arena *arena) {
    sn_root_tracer tracer = {.kernels = kernels,
                             .skeleton = skeleton,
                             .is_in_chain = SN_NEW(arena, bool, skeleton->group_count *SN_ROW),
                             .pose = SN_NEW_ROWS(arena, skeleton->pose_floats)};
    for (sinew_bone above = bone; above != SINEW_NONE; above = skeleton->parents[above]) {
        tracer.is_in_chain[above] = true;
        tracer.depth++;
    }
    sinew_bone *chain = SN_NEW(arena, sinew_bone, tracer.depth);
    uint32_t *blocks = SN_NEW(arena, uint32_t, tracer.depth * BONE_ROWS);
    uint32_t groups = 0;
    for (int32_t i = tracer.depth - 1; i >= 0; i--, bone = skeleton->parents[bone]) {
        const uint32_t group_at = (uint32_t)bone / SN_ROW * SN_GROUP;
        chain[i] = bone;
        if (groups == 0 || blocks[groups - 1] != group_at) {
            blocks[groups++] = group_at;
        }
    }
    tracer.chain = chain;
    tracer.last = SN_NEW(arena, sn_last_frame, 1);
    tracer.last->bits = SN_NEW(arena, uint32_t, tracer.depth * BONE_ROWS);
    tracer.blocks = (sn_blocks){.rotation_count = groups, .at = blocks};
    for (uint32_t group = 0; group < groups; group++) {
        for (uint32_t row = SN_POSITION_AT; row < SN_GROUP; row += SN_ROW) {
            blocks[groups + tracer.blocks.row_count++] = blocks[group] + row;
        }
    }
    return tracer;
}

/* ---- Between the parent's frame and the model's */

void sn_move_in_parent(const sn_parent_frame *parent, const double way[3], float local[3]) {
    const double(*m)[4] = parent->matrix;
    float moved[3];
    for (int axis = 0; axis < 3; axis++) {
        const int u = (axis + 1) % 3;
        const int v = (axis + 2) % 3;
        double along = 0;
        double volume = 0;
        for (int row = 0; row < 3; row++) {
            const double normal =
                m[(row + 1) % 3][u] * m[(row + 2) % 3][v] - m[(row + 2) % 3][u] * m[(row + 1) % 3][v];
            along += normal * way[row];
            volume += normal * m[row][axis];
        }
        if (volume == 0 || !(fabs(local[axis] + along / volume) < FLT_MAX)) {
            return;
        }
        moved[axis] = (float)(local[axis] + along / volume);
    }
    memcpy(local, moved, sizeof moved);
}

static void descend(sn_parent_frame *frame, const sinew_transform *bone) {
    const sinew_mat3x4 own = sinew_compose(bone);
    for (int row = 0; row < 3; row++) {
        double *m = frame->matrix[row];
        const double above[4] = {m[0], m[1], m[2], m[3]};
        for (int column = 0; column < 4; column++) {
            m[column] =
                above[0] * own.m[0][column] + above[1] * own.m[1][column] + above[2] * own.m[2][column];
        }
        m[3] += above[3];
    }
    frame->rotation = sn_rotation_in_model(frame, quat_all(bone->rotation));
    frame->signs = vec3_mul(frame->signs, vec3_signs(vec3_all(bone->scale)));
}

static const sn_parent_frame *parent_frame(const sn_root_tracer *tracer, const float *pose) {
    sn_last_frame *last = tracer->last;
    uint32_t changes = 0;
    uint32_t *known = last->bits;
    for (int32_t i = 0; i + 1 < tracer->depth; i++, known += BONE_ROWS) {
        const float *rows = pose + sn_bone_at(tracer->chain[i]);
        for (size_t row = 0; row < BONE_ROWS; row++) {
            uint32_t bits;
            memcpy(&bits, rows + row * SN_ROW, sizeof bits);
            changes |= bits ^ known[row];
            known[row] = bits;
        }
    }
    if (changes || !last->frame) {
        sn_parent_frame *frame = SN_NEW(last->arena, sn_parent_frame, 1);
        *frame = (sn_parent_frame){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}, {1, 1, 1}, quat_identity()};
        for (int32_t i = 0; i + 1 < tracer->depth; i++) {
            const sinew_transform above = sn_pose_get(pose, tracer->chain[i]);
            descend(frame, &above);
        }
        last->frame = frame;
    }
    return last->frame;
}

static void read_sample(const sn_root_tracer *tracer, const float *pose, sn_root_sample *sample) {
    const float *rows = pose + sn_bone_at(tracer->chain[tracer->depth - 1]);
    sample->parent = parent_frame(tracer, pose);
    for (size_t axis = 0; axis < 3; axis++) {
        sample->local_position[axis] = rows[SN_POSITION_AT + axis * SN_ROW];
    }
    sample->local_rotation = quat_load(rows);
}

sn_root_sample sn_start_tracing(const sn_root_tracer *tracer, sn_arena *arena) {
    sn_root_sample rest = {.seconds = 0};
    tracer->last->arena = arena;
    tracer->last->frame = NULL;
    read_sample(tracer, tracer->skeleton->rest, &rest);
    return rest;
}

void sn_trace_root(const sn_root_tracer *tracer, const sn_sampler *sampler, float seconds,
                   sn_root_sample *sample) {
    sn_sample(tracer->kernels, sampler, seconds, tracer->pose);
    sample->seconds = seconds;
    read_sample(tracer, tracer->pose, sample);
}

/* ---- The times at which the bone may change course */

typedef struct time_list {
    sn_arena *arena;
    float duration;
    uint32_t count;
    float *items;
} time_list;

static void add_time(time_list *list, float seconds) {
    if (seconds >= 0 && seconds <= list->duration) {
        *SN_PUSH(list->arena, list->items, list->count) = fabsf(seconds);
    }
}

static void add_frames(time_list *list, const sn_grid *grid) {
    for (uint32_t i = 0; i < grid->frame_count; i++) {
        const double position = (double)i * SN_FRACTION_ONE + 0.5;
        const float seconds = grid->times ? grid->times[i] : (float)((position - grid->shift) / grid->rate);
        /* Rounding must not make a second key next to an end. */
        if (grid->times || fminf(seconds, list->duration - seconds) * grid->rate > 0.5) {
            add_time(list, seconds);
        }
    }
}

static void add_keys(time_list *list, const sn_track *track) {
    for (uint32_t key = 0; key < track->key_count; key++) {
        add_time(list, track->times[key]);
        if (track->interpolation == SN_STEP && key > 0) {
            add_time(list, nextafterf(track->times[key], 0));
        }
    }
}

static bool key_changes(const sn_grid *grid, uint32_t at) {
    for (size_t frame = 1; frame < grid->frame_count; frame++) {
        if (grid->frames[frame * grid->frame_keys + at] != grid->frames[at]) {
            return true;
        }
    }
    return false;
}

/* Most clips move only bones that share a block with the chain, and need no key between their ends. */
static bool moves_chain(const sn_root_tracer *tracer, const sn_sampler *sampler) {
    bool moves = false;
    for (uint32_t i = 0; i < sampler->track_count; i++) {
        moves |= tracer->is_in_chain[sn_bone_of(sampler->tracks[i].at)];
    }
    const uint32_t *counts = sampler->pieces.counts;
    const uint32_t count = sn_piece_count(&sampler->pieces);
    for (uint32_t i = counts[SN_STILL_ROTATIONS] + counts[SN_STILL_ROW]; i < count && !moves; i++) {
        const sn_piece *piece = &sampler->pieces.items[i];
        const bool is_row = i >= count - counts[SN_MOVING_ROW];
        for (int lane = 0; lane < SN_ROW; lane++) {
            for (int part = 0; part < (is_row ? 1 : 4) && tracer->is_in_chain[sn_bone_of(piece->at) + lane];
                 part++) {
                const int key = is_row ? lane : sn_rotation_key_at(lane, part);
                moves |= key_changes(&sampler->grid, piece->keys_at + (uint32_t)key);
            }
        }
    }
    return moves;
}

const float *sn_root_key_times(const sn_root_tracer *tracer, const sn_sampler *sampler, float duration,
                               uint32_t *count, sn_arena *arena) {
    time_list list = {.arena = arena, .duration = duration};
    *SN_PUSH(arena, list.items, list.count) = 0;
    const uint32_t *pieces = sampler->pieces.counts;
    if (pieces[SN_SWIFT_ROTATIONS] + pieces[SN_GENTLE_ROTATIONS] + pieces[SN_MOVING_ROW] > 0 &&
        moves_chain(tracer, sampler)) {
        add_frames(&list, &sampler->grid);
    }
    for (const sn_track *track = sampler->tracks; track < sampler->tracks + sampler->track_count; track++) {
        if (tracer->is_in_chain[sn_bone_of(track->at)]) {
            add_keys(&list, track);
        }
    }
    add_time(&list, duration);
    bool is_in_order = true;
    for (uint32_t i = 1; i < list.count; i++) {
        is_in_order &= list.items[i - 1] <= list.items[i];
    }
    if (!is_in_order) {
        sn_sort_times(list.items, list.count);
    }
    *count = 1;
    for (uint32_t i = 1; i < list.count; i++) {
        if (list.items[i] > list.items[*count - 1]) {
            list.items[(*count)++] = list.items[i];
        }
    }
    return list.items;
}
