#include "animator/placing.h"

#include "animator/masking.h"
#include "animator/stages.h"

static void narrow(const sn_placing *placing, sn_selection *selection) {
    for (int channel = 0; channel < 3; channel++) {
        selection->channels[channel] &= (placing->channels >> channel & 1) != 0;
    }
    selection->any_bones &= selection->channels[0] || selection->channels[1] || selection->channels[2];
    selection->any_morphs &= placing->sets_morphs;
}

static void make_live(const sn_preparing *prep, const sn_selection *selection) {
    const sn_skeleton *skeleton = prep->skeleton;
    for (sinew_bone bone = 0; bone < skeleton->bone_count && selection->any_bones; bone++) {
        bool *rows = prep->live_rows + sn_bone_at(bone) / SN_ROW;
        for (int axis = 0; axis < 3 && (!selection->bones || selection->bones[bone] > 0); axis++) {
            rows[SN_POSITION_AT / SN_ROW + axis] |= selection->channels[SN_POSITION];
            rows[SN_SCALE_AT / SN_ROW + axis] |= selection->channels[SN_SCALE];
        }
    }
    for (int32_t morph = 0; morph < skeleton->morph_count && selection->any_morphs; morph++) {
        prep->live_rows[(skeleton->morphs_at + morph) / SN_ROW] |=
            !selection->morphs || selection->morphs[morph];
    }
}

void sn_declare_placing(const sn_preparing *prep, const sn_value *rule, sn_placing *placing) {
    sn_preparing briefly = *prep;
    briefly.temporary = sn_arena_child(prep->scratch);
    sn_selection selection = sn_selection_of(&briefly, rule);
    narrow(placing, &selection);
    for (int channel = 0; channel < 3; channel++) {
        placing->channels &= selection.channels[channel] ? ~0U : ~(1U << channel);
    }
    if (prep->enabled) {
        make_live(prep, &selection);
    }
    sn_arena_free(briefly.temporary);
}

void sn_check_reaches_morphs(const sn_preparing *prep, const sn_value *rule, const sn_value *key) {
    if (key->given && rule->items[SN_RULE_BONES].given && !rule->items[SN_RULE_MORPHS].given) {
        sn_report(
            prep->load, SINEW_WARNING, key->place,
            "this does nothing, as a rule that lists only \"bones\" leaves morphs alone; add \"morphs\"");
    }
}

void sn_prepare_placing(sn_preparing *prep, sn_selection *selection, sn_rule *rule, sn_placing *placing) {
    narrow(placing, selection);
    rule->blocks = sn_selected_blocks(prep, selection);

    /* A bone weighs the same in every channel. */
    sn_selection turning = *selection;
    turning.channels[SN_ROTATION] = true;
    placing->tree = sn_tree_of(prep, sn_turn_weights(prep, &turning));
    if (placing->needs_parents) {
        sn_need_work(prep, ((size_t)placing->tree.count + 1) * sizeof(sn_matrix));
    }

    uint32_t *morphs = NULL;
    for (int32_t morph = 0; morph < prep->skeleton->morph_count && selection->any_morphs; morph++) {
        if (!selection->morphs || selection->morphs[morph]) {
            *SN_PUSH(prep->keep, morphs, placing->morph_count) = prep->skeleton->morphs_at + morph;
        }
    }
    placing->morphs = morphs;
}

void sn_place_bones(const sn_rule *rule, const sn_run *run, const sn_placing *placing, float weight,
                    float *pose, sn_place_bone *place, const void *context) {
    sn_matrix *matrices = placing->needs_parents ? run->work : NULL;
    if (matrices) {
        matrices[0] = matrix_identity();
    }
    for (int32_t i = 0; i < placing->tree.count; i++) {
        const sn_tree_bone *entry = &placing->tree.bones[i];
        const sinew_bone bone = entry->joint.bone;
        const sn_matrix *parent = matrices ? &matrices[entry->parent] : NULL;
        const float share = sn_bone_weight(rule, run->inputs, bone, entry->weight);
        if (share > 0) {
            const sn_trs rest = sn_trs_in(run->rest, bone);
            sn_trs result = sn_trs_in(pose, bone);
            const unsigned channels = place(context, parent, &rest, &result) & placing->channels;
            sn_mix_bone(rule, run, bone, channels, &result, weight * share, pose);
        }
        if (matrices && i + 1 < placing->tree.count) {
            matrices[i + 1] = sn_child_matrix(parent, pose, bone);
        }
    }
}

SN_INLINE float mixed(const sn_rule *rule, float old, float value, float rest, float weight) {
    if (rule->overlay) {
        return old + (value - rest) * weight;
    }
    return weight < 1 ? old + (value - old) * weight : value;
}

SN_INLINE void mix_vector(const sn_rule *rule, const float *rest, sn_vec3 result, float weight, float *rows) {
    const sn_vec3 old = vec3_load(rows);
    const sn_vec3 mix = {mixed(rule, old.x, result.x, rest[0], weight),
                         mixed(rule, old.y, result.y, rest[SN_ROW], weight),
                         mixed(rule, old.z, result.z, rest[2 * SN_ROW], weight)};
    if (fabsf(mix.x) + fabsf(mix.y) + fabsf(mix.z) < SN_MOST_VALUE * SN_MOST_VALUE) {
        vec3_store(rows, mix);
    }
}

void sn_mix_bone(const sn_rule *rule, const sn_run *run, sinew_bone bone, unsigned channels,
                 const sn_trs *result, float weight, float *pose) {
    const uint32_t at = sn_bone_at(bone);
    if (channels & SN_MOVES) {
        mix_vector(rule, run->rest + at + SN_POSITION_AT, result->position, weight,
                   pose + at + SN_POSITION_AT);
    }
    if (channels & SN_SCALES) {
        mix_vector(rule, run->rest + at + SN_SCALE_AT, result->scale, weight, pose + at + SN_SCALE_AT);
    }
    if (channels & SN_TURNS) {
        const sn_quat rest = quat_load(run->rest + at);
        const sn_turned turned = {.joint = {.bone = bone},
                                  .weight = 1,
                                  .overlay = rule->overlay,
                                  .rest = {rest.x, rest.y, rest.z, rest.w}};
        view_turn(&(sn_view){pose, NULL, false}, &turned, result->rotation, weight);
    }
}

void sn_mix_morph(const sn_rule *rule, const sn_run *run, uint32_t at, float value, float weight,
                  float *pose) {
    pose[at] =
        mixed(rule, pose[at], lanes_clamp(value, -SN_MOST_VALUE, SN_MOST_VALUE), run->rest[at], weight);
}
