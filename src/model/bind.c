/* Matches a file's tracks to the lanes of a skeleton's pose. */
#include "model/draft.h"

#include "math/functions.h"
#include "model/pairs.h"

/* The morph of the same name on the mesh of the same name, else on any mesh. */
static int32_t source_morph(const sn_binding *binding, int32_t morph, sn_load *load) {
    const sn_morph *ours = &binding->skeleton->morphs[morph];
    const sn_skeleton *source = binding->source;
    const int32_t namesake = sn_names_find(&source->morph_names, ours->name);
    /* Those without a name are called by their numbers, which are not in the table. */
    if (ours->name[0] != '#' &&
        (namesake == SINEW_NONE || source->morphs[namesake].same_name == SINEW_NONE)) {
        return namesake;
    }
    sinew_bone mesh = sn_names_find(&source->bone_names, binding->skeleton->bones[ours->bone].name);
    if (mesh != SINEW_NONE) {
        const int32_t first = source->first_morphs[mesh];
        const int32_t count = source->first_morphs[mesh + 1] - first;
        for (int32_t i = 0; i < count; i++) {
            int32_t candidate = first + (ours->target + i) % count;
            if (strcmp(source->morphs[candidate].name, ours->name) == 0) {
                return candidate;
            }
            sn_count_pairs(load, NULL, 1, 1, "a morph and one of a library");
        }
    }
    return namesake;
}

sn_binding sn_bind(const sn_skeleton *skeleton, const sn_skeleton *source, sn_arena *scratch) {
    if (source != skeleton) {
        sn_count_pairs(scratch->load, NULL, 1, (uint64_t)skeleton->morph_count, "a library and a morph");
    }
    sinew_bone *bones = SN_NEW(scratch, sinew_bone, source->bone_count);
    int32_t *first_morphs = SN_NEW(scratch, int32_t, source->morph_count);
    int32_t *next_morphs = SN_NEW(scratch, int32_t, skeleton->morph_count);
    const sn_binding binding = {skeleton, source, bones, first_morphs, next_morphs};
    for (sinew_bone bone = 0; bone < source->bone_count; bone++) {
        bones[bone] = sn_names_find(&skeleton->bone_names, source->bones[bone].name);
    }
    for (int32_t morph = 0; morph < source->morph_count; morph++) {
        first_morphs[morph] = SINEW_NONE;
    }
    for (int32_t morph = 0; morph < skeleton->morph_count; morph++) {
        int32_t driver = source_morph(&binding, morph, scratch->load);
        if (driver != SINEW_NONE) {
            next_morphs[morph] = first_morphs[driver];
            first_morphs[driver] = morph;
        }
    }
    return binding;
}

typedef struct binder {
    sn_draft *draft;
    sn_arena *scratch;
    uint32_t *row_blocks; /* per row of a pose: 1 + the index of its block, or 0 */
} binder;

/* The first pass only marks the rows, so that the blocks can be made in order. */
static void bind_lane(const binder *job, const sn_scene_track *source, uint32_t at, int32_t component) {
    if (!job->draft->blocks) {
        job->row_blocks[at / SN_ROW] = 1;
        return;
    }
    sn_lane *lane = &job->draft->blocks[job->row_blocks[at / SN_ROW] - 1].lanes[at % SN_ROW];
    sn_track *track = &lane->track;
    lane->keyed = true;
    track->stride = (uint32_t)source->width;
    track->key_count = source->key_count;
    track->interpolation = source->interpolation;
    track->times = source->times;
    track->values = source->values + component;
    if (source->channel == SN_ROTATION) {
        float *values = sn_track_pack_values(track, job->scratch);
        track->values = values;
        for (uint32_t key = 0; key < track->key_count; key++) {
            sn_normalize(values + (sn_track_key(track, key) - values), 4);
        }
    }
}

static void bind_track(const binder *job, const sn_scene_track *track, const sn_binding *binding) {
    const sinew_bone source_bone = binding->source->node_bones[track->node];
    const sinew_bone bone = binding->bones[source_bone];
    if (track->channel == SN_WEIGHTS) {
        for (int32_t i = 0; i < track->width; i++) {
            int32_t morph = binding->first_morphs[binding->source->first_morphs[source_bone] + i];
            for (; morph != SINEW_NONE; morph = binding->next_morphs[morph]) {
                bind_lane(job, track, binding->skeleton->morphs_at + morph, i);
            }
        }
    } else if (bone != SINEW_NONE && track->channel == SN_ROTATION) {
        bind_lane(job, track, sn_bone_at(bone), 0);
    } else if (bone != SINEW_NONE) {
        const uint32_t at = sn_bone_at(bone) + (track->channel == SN_POSITION ? SN_POSITION_AT : SN_SCALE_AT);
        for (int32_t i = 0; i < 3; i++) {
            bind_lane(job, track, at + i * SN_ROW, i);
        }
    }
}

static void start_block(sn_draft_block *block, uint32_t at, const sn_skeleton *skeleton, sn_arena *scratch) {
    static const float at_once = 0;
    block->at = at;
    block->channel = sn_channel_at(skeleton, at);
    const int32_t width = block->channel == SN_ROTATION ? 4 : 1;
    float *rest = SN_NEW(scratch, float, SN_ROW *width);
    for (int lane = 0; lane < SN_ROW; lane++, rest += width) {
        for (int32_t i = 0; i < width; i++) {
            rest[i] = skeleton->rest[at + lane + i * SN_ROW];
        }
        block->lanes[lane].track =
            (sn_track){at + lane, width, (uint32_t)width, 1, SN_LINEAR, &at_once, rest};
    }
}

void sn_draft_bind(sn_draft *draft, const sn_scene_clip *clip, const sn_binding *binding, sn_arena *scratch) {
    const uint32_t row_count = draft->skeleton->pose_floats / SN_ROW;
    const binder job = {draft, scratch, SN_NEW(scratch, uint32_t, row_count)};
    for (int32_t i = 0; i < clip->track_count; i++) {
        bind_track(&job, &clip->tracks[i], binding);
    }
    for (uint32_t row = 0; row < row_count; row++) {
        job.row_blocks[row] = job.row_blocks[row] ? ++draft->block_count : 0;
    }
    draft->blocks = SN_NEW(scratch, sn_draft_block, draft->block_count);
    for (uint32_t row = 0; row < row_count; row++) {
        if (job.row_blocks[row]) {
            start_block(&draft->blocks[job.row_blocks[row] - 1], row * SN_ROW, draft->skeleton, scratch);
        }
    }
    for (int32_t i = 0; i < clip->track_count; i++) {
        bind_track(&job, &clip->tracks[i], binding);
    }
}
