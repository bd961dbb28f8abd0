/* From what a rule selects to the blocks of a pose that it works on, and to samplers for those. */
#include "animator/preparing.h"

void sn_select_for_clip(const sn_clip *clip, bool keep_missing, sn_selection *selection) {
    selection->any_bones &= clip->has_bone_keys || !clip->has_morph_keys;
    selection->any_morphs &= clip->has_morph_keys;
    selection->keyed = keep_missing ? clip : NULL;
}

void sn_select_rotations(sn_selection *selection) {
    selection->any_morphs = selection->channels[SN_POSITION] = selection->channels[SN_SCALE] = false;
}

/* Per row of a pose, a bit for each lane that a selection's clip or children allow; NULL for all. */
static const uint8_t *keyed_lanes(const sn_preparing *prep, const sn_selection *selection) {
    if (!selection->keyed) {
        return selection->covered;
    }
    uint8_t *keyed = SN_NEW(prep->temporary, uint8_t, prep->skeleton->pose_floats / SN_ROW);
    for (uint32_t i = 0; i < selection->keyed->keyed_count; i++) {
        keyed[selection->keyed->keyed[i].row] = (uint8_t)selection->keyed->keyed[i].lanes;
    }
    return keyed;
}

/* For a lane that nothing will read: past the last bone or morph, or of a bone that is left out. */
#define ANY_WEIGHT (-1.0F)

static float lane_weight(const sn_preparing *prep, const sn_selection *selection, const uint8_t *keyed,
                         uint32_t at) {
    const sn_skeleton *skeleton = prep->skeleton;
    const bool has_keys = !keyed || (keyed[at / SN_ROW] >> at % SN_ROW & 1);
    if (at >= skeleton->morphs_at) {
        const int32_t morph = (int32_t)(at - skeleton->morphs_at);
        if (morph >= skeleton->morph_count) {
            return ANY_WEIGHT;
        }
        return has_keys && selection->any_morphs && (!selection->morphs || selection->morphs[morph]) ? 1 : 0;
    }
    const sinew_bone bone = sn_bone_of(at);
    if (bone >= skeleton->bone_count || prep->is_fine[bone]) {
        return ANY_WEIGHT;
    }
    if (!has_keys || !selection->any_bones || !selection->channels[sn_channel_at(skeleton, at)]) {
        return 0;
    }
    return selection->bones ? selection->bones[bone] : 1;
}

static bool is_unmasked(const sn_selection *selection) {
    const bool *channels = selection->channels;
    return !selection->bones && !selection->morphs && !selection->keyed && !selection->covered &&
           channels[0] && channels[1] && channels[2];
}

/* A short cut past most blocks, for a rule on a few bones of many. */
static bool may_select(const sn_preparing *prep, const sn_selection *selection, uint32_t at) {
    const sn_skeleton *skeleton = prep->skeleton;
    if (at >= skeleton->morphs_at) {
        return selection->any_morphs;
    }
    const sinew_bone first = sn_bone_of(at);
    if (!selection->bones || first + SN_ROW > skeleton->bone_count) {
        return selection->any_bones;
    }
    bool any = false;
    for (int lane = 0; lane < SN_ROW; lane++) {
        any |= selection->bones[first + lane] > 0;
    }
    return any;
}

sn_blocks sn_shared_blocks(const sn_preparing *prep, const sn_blocks *blocks) {
    const size_t size = (blocks->rotation_count + blocks->row_count) * sizeof(uint32_t);
    return (sn_blocks){blocks->rotation_count, blocks->row_count,
                       sn_shared_copy(prep->memo, blocks->at, size, _Alignof(uint32_t)), NULL};
}

sn_blocks sn_selected_blocks(const sn_preparing *prep, const sn_selection *selection) {
    const sn_blocks *live = &prep->level->live;
    if (is_unmasked(selection) && selection->any_bones) {
        return selection->any_morphs ? *live : prep->level->live_bones;
    }
    const uint8_t *keyed = keyed_lanes(prep, selection);
    const uint32_t live_count = live->rotation_count + live->row_count;
    uint32_t *at = SN_NEW(prep->temporary, uint32_t, live_count);
    float *weights = SN_NEW(prep->temporary, float, live_count *SN_ROW);
    sn_blocks blocks = {.at = at};
    uint32_t count = 0;
    bool all_one = true;
    for (uint32_t block = 0; block < live_count; block++) {
        if (!may_select(prep, selection, live->at[block])) {
            continue;
        }
        bool some = false;
        bool all = true;
        for (uint32_t lane = 0; lane < SN_ROW; lane++) {
            const float weight = lane_weight(prep, selection, keyed, live->at[block] + lane);
            weights[count * SN_ROW + lane] = weight == ANY_WEIGHT ? 0 : weight;
            some |= weight > 0;
            all &= weight == 1 || weight == ANY_WEIGHT;
        }
        if (some) {
            at[count++] = live->at[block];
            blocks.rotation_count += block < live->rotation_count;
            all_one &= all;
        }
    }
    blocks.row_count = count - blocks.rotation_count;
    blocks = sn_shared_blocks(prep, &blocks);
    blocks.weights =
        all_one ? NULL : sn_shared_copy(prep->memo, weights, sizeof(float) * count * SN_ROW, SN_ALIGNMENT);
    return blocks;
}

void sn_cover_blocks(const sn_blocks *blocks, uint8_t *covered) {
    for (uint32_t i = 0; i < (blocks->rotation_count + blocks->row_count) * SN_ROW; i++) {
        if (!blocks->weights || blocks->weights[i] > 0) {
            covered[blocks->at[i / SN_ROW] / SN_ROW] |= (uint8_t)(1U << i % SN_ROW);
        }
    }
}

uint32_t sn_morph_row_count(const sn_preparing *prep, const sn_blocks *blocks) {
    const uint32_t *rows = blocks->at + blocks->rotation_count;
    uint32_t count = 0;
    while (count < blocks->row_count && rows[blocks->row_count - count - 1] >= prep->skeleton->morphs_at) {
        count++;
    }
    return count;
}

const float *sn_turn_weights(const sn_preparing *prep, const sn_selection *selection) {
    const uint8_t *keyed = keyed_lanes(prep, selection);
    float *weights = SN_NEW(prep->temporary, float, prep->skeleton->bone_count);
    for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
        const bool is_selected = !selection->bones || selection->bones[bone] > 0;
        const float weight = is_selected ? lane_weight(prep, selection, keyed, sn_bone_at(bone)) : 0;
        if (weight > 0) {
            weights[bone] = selection->whole ? 1 : weight;
        }
    }
    return weights;
}

sn_blocks sn_with_rotations_of(const sn_preparing *prep, const sn_blocks *blocks, const sn_tree *tree) {
    bool *wanted = SN_NEW(prep->temporary, bool, prep->skeleton->group_count);
    for (uint32_t i = 0; i < blocks->rotation_count; i++) {
        wanted[blocks->at[i] / SN_GROUP] = true;
    }
    for (int32_t i = 0; i < tree->count; i++) {
        wanted[tree->bones[i].joint.bone / SN_ROW] = true;
    }
    uint32_t *at = SN_NEW(prep->temporary, uint32_t, prep->skeleton->group_count + blocks->row_count);
    sn_blocks wider = {.row_count = blocks->row_count, .at = at};
    for (int32_t group = 0; group < prep->skeleton->group_count; group++) {
        if (wanted[group]) {
            at[wider.rotation_count++] = (uint32_t)group * SN_GROUP;
        }
    }
    memcpy(at + wider.rotation_count, blocks->at + blocks->rotation_count, blocks->row_count * sizeof *at);
    return wider;
}

const sn_sampler *sn_rough_sampler(const sn_preparing *prep, const sn_sampler *sampler) {
    sn_sampler *rough = SN_COPY(prep->keep, sn_sampler, sampler, 1);
    rough->pieces.is_rough = true;
    return rough;
}

const sn_sampler *sn_sampler_for(const sn_preparing *prep, const sn_value *clip, const sn_blocks *blocks,
                                 const sn_tree *also) {
    static const char kind[] = "sampler";
    sn_blocks wanted = also ? sn_with_rotations_of(prep, blocks, also) : *blocks;
    if (wanted.at != prep->level->live.at) {
        wanted = sn_shared_blocks(prep, &wanted);
    }
    const sn_clip *own = sn_clip_of(prep, clip);
    const void **known = sn_memo_entry(
        prep->memo, (sn_memo_key){kind, {own, wanted.at}, {wanted.rotation_count, wanted.row_count}});
    if (!*known) {
        const sn_sampler sampler =
            sn_sampler_for_blocks(own, &wanted, prep->skeleton, prep->keep, prep->temporary);
        *known = SN_COPY(prep->keep, sn_sampler, &sampler, 1);
    }
    return *known;
}
