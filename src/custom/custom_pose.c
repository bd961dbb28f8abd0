/* How a game's rule reads and writes the pose. Only what it has written is mixed afterwards, so a rule that
 * turns one bone pays for one. */
#include "animator/masking.h"
#include "custom/custom.h"
#include "math/functions.h"
#include "math/transform.h"

static const sn_skeleton *skeleton_of(const sinew_rule *rule) {
    return &rule->self->model->skeleton;
}

static size_t flag_count(const sn_skeleton *skeleton) {
    return 2 * (size_t)skeleton->bone_count + (size_t)skeleton->morph_count;
}

size_t sn_custom_work_bytes(const sn_skeleton *skeleton) {
    return (size_t)skeleton->bone_count * (sizeof(sn_matrix) + sizeof(sn_trs) + 2 * sizeof(sinew_bone)) +
           (size_t)skeleton->morph_count * sizeof(float) + flag_count(skeleton) * sizeof(bool);
}

static sn_custom_room room_in(void *work, const sn_skeleton *skeleton) {
    sn_custom_room room = {.matrices = work};
    room.bones_before = (sn_trs *)(void *)(room.matrices + skeleton->bone_count);
    room.morphs_before = (float *)(void *)(room.bones_before + skeleton->bone_count);
    room.written = (sinew_bone *)(void *)(room.morphs_before + skeleton->morph_count);
    room.chain = room.written + skeleton->bone_count;
    room.is_written = (bool *)(room.chain + skeleton->bone_count);
    room.has_matrix = room.is_written + skeleton->bone_count;
    room.is_morph_written = room.has_matrix + skeleton->bone_count;
    memset(room.is_written, 0, flag_count(skeleton) * sizeof(bool));
    return room;
}

static void store(float *pose, sinew_bone bone, unsigned channels, const sn_trs *local) {
    float *rows = pose + sn_bone_at(bone);
    if (channels & SN_MOVES) {
        vec3_store(rows + SN_POSITION_AT, local->position);
    }
    if (channels & SN_TURNS) {
        quat_store(rows, local->rotation);
    }
    if (channels & SN_SCALES) {
        vec3_store(rows + SN_SCALE_AT, local->scale);
    }
}

static float share_of(const sinew_rule *rule, sinew_bone bone) {
    return sn_bone_weight(rule->rule, rule->inputs, bone, rule->self->weights[bone]);
}

static void mix_morphs(const sinew_rule *call, float weight) {
    const sn_placing *placing = &call->self->placing;
    for (uint32_t i = 0; i < placing->morph_count; i++) {
        const uint32_t at = placing->morphs[i];
        const uint32_t morph = at - skeleton_of(call)->morphs_at;
        if (call->room.is_morph_written[morph]) {
            const float result = call->pose[at];
            call->pose[at] = call->room.morphs_before[morph];
            sn_mix_morph(call->rule, call->run, at, result, weight, call->pose);
        }
    }
}

void sn_evaluate_custom(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const sn_custom *self = rule->data;
    sinew_rule call = {.self = self,
                       .inputs = run->inputs,
                       .rule = rule,
                       .run = run,
                       .pose = pose,
                       .room = room_in(run->work, &self->model->skeleton)};
    self->type.evaluate(&call, self->data, run->numbers + self->state);
    for (int32_t i = 0; i < call.written_count; i++) {
        const sinew_bone bone = call.room.written[i];
        const float share = weight * share_of(&call, bone);
        if (share != 1 || rule->overlay) {
            const sn_trs result = sn_trs_in(pose, bone);
            store(pose, bone, self->placing.channels, &call.room.bones_before[i]);
            sn_mix_bone(rule, run, bone, self->placing.channels, &result, share, pose);
        }
    }
    if (call.has_written_morphs) {
        mix_morphs(&call, weight);
    }
}

/* ---- Reading */

static bool is_bone(const sinew_rule *rule, sinew_bone bone) {
    return bone >= 0 && bone < skeleton_of(rule)->bone_count;
}

static bool is_morph(const sinew_rule *rule, int32_t morph) {
    return morph >= 0 && morph < skeleton_of(rule)->morph_count;
}

/* `pose` may be NULL. Its fine bones hold nothing of use. */
static const float *pose_for(const sinew_rule *rule, const float *pose, sinew_bone bone) {
    return pose && !rule->self->is_fine[bone] ? pose : skeleton_of(rule)->rest;
}

static sinew_transform local_in(const sinew_rule *rule, const float *pose, sinew_bone bone) {
    return is_bone(rule, bone) ? sn_pose_get(pose_for(rule, pose, bone), bone)
                               : (sinew_transform){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
}

static float morph_in(const sinew_rule *rule, const float *pose, int32_t morph) {
    const sn_skeleton *skeleton = skeleton_of(rule);
    return is_morph(rule, morph) ? (pose ? pose : skeleton->rest)[skeleton->morphs_at + (uint32_t)morph] : 0;
}

const sinew_bone *sinew_rule_selection(const sinew_rule *rule, int32_t *count) {
    *count = rule->self->selected_count;
    return rule->self->selected;
}

sinew_transform sinew_rule_local(const sinew_rule *rule, sinew_bone bone) {
    return local_in(rule, rule->pose, bone);
}

float sinew_rule_morph(const sinew_rule *rule, int32_t morph) {
    return morph_in(rule, rule->pose, morph);
}

/* Works down from the nearest bone whose matrix is known. */
static sn_matrix matrix_of(const sinew_rule *rule, sinew_bone bone) {
    const sn_custom_room *room = &rule->room;
    int32_t depth = 0;
    for (; bone != SINEW_NONE && !room->has_matrix[bone]; bone = skeleton_of(rule)->parents[bone]) {
        room->chain[depth++] = bone;
    }
    sn_matrix matrix = bone != SINEW_NONE ? room->matrices[bone] : matrix_identity();
    while (depth > 0) {
        bone = room->chain[--depth];
        matrix = room->matrices[bone] = sn_child_matrix(&matrix, pose_for(rule, rule->pose, bone), bone);
        room->has_matrix[bone] = true;
    }
    return matrix;
}

sinew_mat3x4 sinew_rule_matrix(sinew_rule *rule, sinew_bone bone) {
    sinew_mat3x4 result = sn_identity;
    if (is_bone(rule, bone)) {
        const sn_skeleton *skeleton = skeleton_of(rule);
        const sn_matrix matrix =
            rule->pose ? matrix_of(rule, bone) : sn_bone_matrix(skeleton, skeleton->rest, bone);
        memcpy(result.m, matrix.m, sizeof result.m);
    }
    return result;
}

bool sinew_rule_sample(sinew_rule *rule, int32_t key, float seconds) {
    const sn_custom *self = rule->self;
    const sn_custom_value *clip = sn_custom_value_at(rule, key);
    if (!rule->pose || !clip || !self->samplers[key] || isnan(seconds)) {
        return false;
    }
    float *sampled = rule->run->scratch + self->scratch;
    sn_sample(rule->run->kernels, self->samplers[key], lanes_clamp(seconds, 0, clip->constant.constant[0]),
              sampled);
    rule->sampled = sampled;
    return true;
}

sinew_transform sinew_rule_sampled_local(const sinew_rule *rule, sinew_bone bone) {
    return local_in(rule, rule->sampled, bone);
}

float sinew_rule_sampled_morph(const sinew_rule *rule, int32_t morph) {
    return morph_in(rule, rule->sampled, morph);
}

/* ---- Writing */

static bool are_sound(const float *values, int count) {
    bool all = true;
    for (int i = 0; i < count; i++) {
        all &= fabsf(values[i]) <= SN_MOST_VALUE;
    }
    return all;
}

static bool may_write(const sinew_rule *rule, sinew_bone bone) {
    return rule->pose && is_bone(rule, bone) && share_of(rule, bone) > 0;
}

bool sinew_rule_set_local(sinew_rule *rule, sinew_bone bone, const sinew_transform *local) {
    if (!local || !may_write(rule, bone) || !are_sound(local->position, 3) ||
        !are_sound(local->rotation, 4) || !are_sound(local->scale, 3)) {
        return false;
    }
    float rotation[4];
    memcpy(rotation, local->rotation, sizeof rotation);
    if (!sn_normalize(rotation, 4)) {
        return false;
    }
    const sn_custom_room *room = &rule->room;
    if (!room->is_written[bone]) {
        room->is_written[bone] = true;
        room->bones_before[rule->written_count] = sn_trs_in(rule->pose, bone);
        room->written[rule->written_count++] = bone;
    }
    store(rule->pose, bone, rule->self->placing.channels,
          &(sn_trs){vec3_all(local->position), quat_all(rotation), vec3_all(local->scale)});
    /* All that hang from a bone come after it, and none has a matrix unless it does. */
    if (room->has_matrix[bone]) {
        memset(room->has_matrix + bone, 0, (size_t)(skeleton_of(rule)->bone_count - bone) * sizeof(bool));
    }
    return true;
}

bool sinew_rule_set_matrix(sinew_rule *rule, sinew_bone bone, const sinew_mat3x4 *matrix) {
    if (!matrix || !may_write(rule, bone)) {
        return false;
    }
    const sn_matrix parent = matrix_of(rule, skeleton_of(rule)->parents[bone]);
    sn_matrix back;
    sn_matrix wanted;
    if (!sn_invert(&parent, &back)) {
        return false;
    }
    memcpy(wanted.m, matrix->m, sizeof wanted.m);
    sinew_mat3x4 local;
    wanted = sn_matrix_mul(&back, &wanted);
    memcpy(local.m, wanted.m, sizeof local.m);
    if (!are_sound(local.m[0], 4) || !are_sound(local.m[1], 4) || !are_sound(local.m[2], 4)) {
        return false;
    }
    const sinew_transform parts = sinew_decompose(&local);
    return sinew_rule_set_local(rule, bone, &parts);
}

bool sinew_rule_set_morph(sinew_rule *rule, int32_t morph, float weight) {
    if (!rule->pose || !is_morph(rule, morph) || !rule->self->sets[morph] || !are_sound(&weight, 1)) {
        return false;
    }
    float *own = rule->pose + skeleton_of(rule)->morphs_at + morph;
    if (!rule->room.is_morph_written[morph]) {
        rule->room.is_morph_written[morph] = rule->has_written_morphs = true;
        rule->room.morphs_before[morph] = *own;
    }
    *own = weight;
    return true;
}
