/* A pack's clips. Each is read as a draft whose choices are made, so the compressor alone lays clips out. */
#include <float.h>

#include "base/limits.h"
#include "formats/pack_reader.h"
#include "model/draft.h"

_Static_assert((int)SN_PACK_LANES == (int)SN_ROW, "a band of a pack is read as one block of a pose");

enum { LEAST_CLIP_BYTES = 9, LEAST_BAND_BYTES = 8 };

/* Frames are at least a microsecond apart. */
#define MOST_RATE (2e6 * SN_FRACTION_ONE)

typedef struct clip_reader {
    sn_pack_reader in;
    sn_draft draft;
    sn_arena *work;
    const sn_track *last_track;
} clip_reader;

static const float *read_times(clip_reader *job, uint32_t count, bool may_repeat) {
    const float *times = sn_take_floats(&job->in, count, job->work);
    bool in_order = times[0] >= -SN_MAX_CLIP_SECONDS && times[count - 1] <= SN_MAX_CLIP_SECONDS;
    for (uint32_t i = 1; i < count; i++) {
        in_order &= may_repeat ? times[i] >= times[i - 1] : times[i] > times[i - 1];
    }
    sn_pack_require(&job->in, in_order, "times are out of order or out of range");
    return times;
}

static void read_frame_times(clip_reader *job) {
    sn_pack_reader *in = &job->in;
    sn_draft *draft = &job->draft;
    draft->frame_count = (uint32_t)sn_take_count(in, INT32_MAX, SN_PACK_LANES * sizeof(int16_t));
    sn_pack_require(in, draft->frame_count != 1, "a clip has only one frame");
    if (draft->frame_count == 0) {
        return;
    }
    draft->even = sn_take_byte(in, 1);
    if (!draft->even) {
        draft->times = read_times(job, draft->frame_count, false);
        return;
    }
    draft->rate = sn_take_double(in);
    draft->shift = sn_take_double(in);
    sn_pack_require(in,
                    draft->rate > 1e-3 && draft->rate < MOST_RATE &&
                        fabs(draft->shift) <= SN_MAX_CLIP_SECONDS * draft->rate + 1,
                    "the rate of frames is out of range");
}

/* Returns how many of its lanes have a bone or a morph. */
static uint32_t place_block(clip_reader *job, sn_draft_block *block) {
    const sn_skeleton *skeleton = job->draft.skeleton;
    const uint32_t property = sn_take_byte(&job->in, SN_BAND_MORPH);
    const uint32_t first = sn_take_u32(&job->in);
    const uint32_t all = (uint32_t)(property == SN_BAND_MORPH ? skeleton->morph_count : skeleton->bone_count);
    sn_pack_require(&job->in, first < all && first % SN_PACK_LANES == 0, "a band is outside the skeleton");
    if (property == SN_BAND_MORPH) {
        block->at = skeleton->morphs_at + first;
    } else if (property >= SN_BAND_SCALE) {
        block->at = sn_bone_at((sinew_bone)first) + SN_SCALE_AT + (property - SN_BAND_SCALE) * SN_ROW;
    } else if (property >= SN_BAND_POSITION) {
        block->at = sn_bone_at((sinew_bone)first) + SN_POSITION_AT + (property - SN_BAND_POSITION) * SN_ROW;
    } else {
        block->at = sn_bone_at((sinew_bone)first) + SN_ROTATION_AT;
    }
    block->channel = sn_channel_at(skeleton, block->at);
    sn_pack_require(&job->in, block == job->draft.blocks || block[-1].at < block->at,
                    "bands are out of order");
    return all - first < SN_PACK_LANES ? all - first : SN_PACK_LANES;
}

static void read_still_values(clip_reader *job, sn_draft_block *block) {
    const size_t width = (size_t)block->lanes->track.width;
    const float *values = sn_take_floats(&job->in, SN_PACK_LANES * width, job->work);
    for (size_t lane = 0; lane < SN_PACK_LANES; lane++) {
        block->lanes[lane].track.values = values + lane * width;
        if (width == 4) {
            sn_require_rotation(&job->in, values + lane * width);
        }
    }
}

/* Over 4, so that no keys overflow it. Each sum of two products is raised above 0 first, as it is then
 * divided by a shift. */
static inline int32_t quarter_dot(const int16_t *a, const int16_t *b) {
    const uint32_t lift = 2U * 32768 * 32767;
    const uint32_t first = (uint32_t)(a[0] * b[0]) + (uint32_t)(a[1] * b[1]) + lift;
    const uint32_t second = (uint32_t)(a[2] * b[2]) + (uint32_t)(a[3] * b[3]) + lift;
    return (int32_t)(first / 4 + second / 4) - (int32_t)(lift / 2);
}

/* Sampling counts on unit keys, each on the side of the one a frame before. */
static bool can_be_joined(const int16_t *keys, size_t count) {
    enum { UNIT = SN_KEY_RANGE * SN_KEY_RANGE / 4, SLACK = UNIT / 1000 };
    uint32_t faults = 0;
    for (size_t at = 0; at < count; at += 4) {
        faults |= (uint32_t)(quarter_dot(keys + at, keys + at) - (UNIT - SLACK)) > 2 * SLACK;
    }
    for (size_t at = SN_ROTATION_KEYS; at < count; at += 4) {
        faults |= quarter_dot(keys + at, keys + at - SN_ROTATION_KEYS) < -SLACK;
    }
    return !faults;
}

static void read_rotation_keys(clip_reader *job, sn_draft_block *block) {
    const uint64_t count = (uint64_t)job->draft.frame_count * SN_ROTATION_KEYS;
    int16_t *keys = sn_take_array(&job->in, count, sizeof *keys, job->work);
    sn_pack_require(&job->in, can_be_joined(keys, (size_t)count),
                    "a rotation does not have length 1, or has the other sign than the one before");
    for (int16_t *frame = keys; frame < keys + count; frame += SN_ROTATION_KEYS) {
        int16_t by_lane[SN_PACK_LANES][4];
        memcpy(by_lane, frame, sizeof by_lane);
        SN_UNROLL
        for (int lane = 0; lane < SN_PACK_LANES; lane++) {
            SN_UNROLL
            for (int i = 0; i < 4; i++) {
                frame[sn_rotation_key_at(lane, i)] = by_lane[lane][i];
            }
        }
    }
    block->keys = keys;
}

static void read_row_keys(clip_reader *job, sn_draft_block *block) {
    sn_take_floats_into(&job->in, SN_COUNT(block->range), block->range);
    for (int lane = 0; lane < SN_PACK_LANES; lane++) {
        const double most =
            fabsf(block->range[lane]) + (double)fabsf(block->range[SN_ROW + lane]) * SN_KEY_RANGE;
        sn_pack_require(&job->in, most <= 1.001 * FLT_MAX, "a band's range is not finite");
    }
    block->keys =
        sn_take_array(&job->in, (uint64_t)job->draft.frame_count * SN_PACK_LANES, sizeof(int16_t), job->work);
}

static void read_track(clip_reader *job, sn_track *track) {
    static const sn_interpolation interpolations[] = {
        [SN_PACKED_LINEAR] = SN_LINEAR, [SN_PACKED_STEP] = SN_STEP, [SN_PACKED_CUBIC] = SN_CUBIC};
    sn_pack_reader *in = &job->in;
    track->interpolation = interpolations[sn_take_byte(in, SN_PACKED_CUBIC)];
    track->key_count = sn_take_u32(in);
    if (track->key_count > 0) {
        track->times = read_times(job, track->key_count, true);
    } else if (job->last_track) {
        track->key_count = job->last_track->key_count;
        track->times = job->last_track->times;
    } else {
        sn_pack_refuse(in, "a clip's first track has no times");
    }
    track->values = sn_take_floats(in, (uint64_t)sn_track_value_count(track) * track->stride, job->work);
    for (uint32_t key = 0; track->width == 4 && key < track->key_count; key++) {
        sn_require_rotation(in, sn_track_key(track, key));
    }
    job->last_track = track;
}

static void read_band(clip_reader *job, sn_draft_block *block) {
    static const sn_storage storages[] = {[SN_BAND_AT_REST] = SN_AS_REST,
                                          [SN_BAND_STILL] = SN_AS_STILL,
                                          [SN_BAND_STRAIGHT] = SN_AS_GRID,
                                          [SN_BAND_SPHERICAL] = SN_AS_SWIFT_GRID};
    sn_pack_reader *in = &job->in;
    const uint8_t all_lanes = (uint8_t)((1U << place_block(job, block)) - 1);
    const uint32_t keyed = sn_take_byte(in, all_lanes);
    const uint32_t tracked = sn_take_byte(in, all_lanes);
    const int32_t width = block->channel == SN_ROTATION ? 4 : 1;
    block->storage = storages[sn_take_byte(in, width == 4 ? SN_BAND_SPHERICAL : SN_BAND_STRAIGHT)];
    for (uint32_t lane = 0; lane < SN_PACK_LANES; lane++) {
        block->lanes[lane].track =
            (sn_track){.at = block->at + lane, .width = width, .stride = (uint32_t)width};
        block->lanes[lane].keyed = keyed >> lane & 1;
        block->lanes[lane].storage = tracked >> lane & 1 ? SN_AS_TRACK : block->storage;
    }
    if (block->storage == SN_AS_STILL) {
        read_still_values(job, block);
    } else if (block->storage != SN_AS_REST) {
        sn_pack_require(in, job->draft.frame_count > 0, "a band moves in a clip without frames");
        (width == 4 ? read_rotation_keys : read_row_keys)(job, block);
    }
    for (uint32_t lane = 0; lane < SN_PACK_LANES; lane++) {
        if (tracked >> lane & 1) {
            read_track(job, &block->lanes[lane].track);
        }
    }
}

static sn_clip read_clip(clip_reader *job, uint32_t most_bands, sn_arena *keep) {
    sn_pack_reader *in = &job->in;
    sn_draft *draft = &job->draft;
    *draft = (sn_draft){.skeleton = draft->skeleton, .blocks = draft->blocks};
    job->last_track = NULL;
    const char *name = sn_take_name(in, job->work);
    float duration = 0;
    sn_take_floats_into(in, 1, &duration);
    sn_pack_require(in, duration >= 0 && duration <= SN_MAX_CLIP_SECONDS, "a duration is out of range");
    const bool is_left_out = sn_take_byte(in, 1);
    if (!is_left_out) {
        read_frame_times(job);
        draft->block_count = (uint32_t)sn_take_count(in, most_bands, LEAST_BAND_BYTES);
    }
    for (uint32_t i = 0; i < draft->block_count; i++) {
        read_band(job, &draft->blocks[i]);
    }
    sn_clip clip = sn_draft_write(draft, name, duration, keep);
    clip.is_left_out = is_left_out;
    sn_arena_free(job->work);
    return clip;
}

/* What tells two skeletons apart, or NULL. Loading at another `precision` may leave a scale's noise in. */
static const char *difference_between(const sn_skeleton *a, const sn_skeleton *b, sn_arena *arena) {
    if (a->bone_count != b->bone_count || a->morph_count != b->morph_count) {
        return a->bone_count != b->bone_count ? "the number of bones" : "the number of morphs";
    }
    for (sinew_bone bone = 0; bone < a->bone_count; bone++) {
        if (a->parents[bone] != b->parents[bone] || strcmp(a->bones[bone].name, b->bones[bone].name) != 0) {
            return sn_format(arena, "the bone \"%.200s\"", a->bones[bone].name);
        }
    }
    for (int32_t i = 0; i < a->morph_count; i++) {
        if (a->morphs[i].bone != b->morphs[i].bone || strcmp(a->morphs[i].name, b->morphs[i].name) != 0) {
            return sn_format(arena, "the morph \"%.200s\"", a->morphs[i].name);
        }
    }
    for (uint32_t i = 0; i < a->pose_floats; i++) {
        if (fabsf(a->rest[i] - b->rest[i]) > 1e-5F * (1 + fabsf(a->rest[i]))) {
            return "the rest pose";
        }
    }
    return NULL;
}

static void check_fit(sn_pack *pack, const sinew_model *model, const sn_place *named_at, sn_arena *work) {
    const char *difference =
        difference_between(&sn_pack_body(pack, work, work)->skeleton, &model->skeleton, work);
    if (difference) {
        sn_fail(pack->load, SINEW_ERROR_VALUE, named_at,
                "the pack's clips are compressed for its own skeleton, from which the model's differs in %s",
                difference);
    }
    sn_arena_free(work);
    pack->fitted = model;
}

sn_clip_set sn_pack_clips(sn_pack *pack, int32_t number, const sinew_model *model, const sn_place *named_at,
                          sn_arena *keep, sn_arena *scratch) {
    sn_arena *own = sn_arena_child(scratch);
    clip_reader job = {.in = sn_pack_section(pack, SN_CLIPS_SECTION, number),
                       .draft.skeleton = &model->skeleton,
                       .work = sn_arena_child(own)};
    const int32_t count = sn_take_count(&job.in, SN_MAX_CLIPS, LEAST_CLIP_BYTES);
    if (count > 0 && pack->fitted != model) {
        check_fit(pack, model, named_at, job.work);
    }
    const size_t rows = model->skeleton.pose_floats / SN_ROW;
    const size_t room = job.in.left.size / LEAST_BAND_BYTES;
    const uint32_t most_bands = (uint32_t)(rows < room ? rows : room);
    job.draft.blocks = SN_NEW(own, sn_draft_block, most_bands);
    sn_clip *clips = SN_NEW(keep, sn_clip, count);
    for (int32_t i = 0; i < count; i++) {
        clips[i] = read_clip(&job, most_bands, keep);
    }
    sn_arena_free(own);
    return (sn_clip_set){count, clips};
}
