/* Shares the tolerance out among a draft's lanes.
 *
 * Errors add up along a chain of bones, and a turn moves what hangs from it by its reach. Taking the worst of
 * each at once bounds the error in model space at every time, without posing the skeleton. */
#include "model/draft.h"

#include "math/functions.h"

#define POSITION_TOLERANCE 0.0005F /* of the model's size */
#define ANGLE_TOLERANCE ((float)(0.1 * SN_PI / 180))
#define SCALE_TOLERANCE 0.001F
#define MORPH_TOLERANCE 0.001F

/* Motion is only dropped where it is this small a share of the tolerance: an artist's subtlest is kept. */
#define NOISE 0.02F

/* The rest of the tolerance is for the rounding of floats. */
#define USABLE 0.95F

static float larger(float a, float b) {
    return a > b ? a : b;
}

static bool is_bone_lane(const sn_draft *draft, const sn_draft_block *block, int lane) {
    return block->channel != SN_WEIGHTS && sn_lane_bone(block, lane) < draft->skeleton->bone_count;
}

/* A scale's error counts against its own size. */
static float error_factor(const sn_draft_block *block, const sn_lane *lane) {
    return block->channel == SN_SCALE ? 1 / larger(lane->smallest, 1e-12F) : 1;
}

/* Fills in the draft's scales and lengths, and returns how far from each bone its descendants get. */
static float *measure_reach(sn_draft *draft, sn_arena *scratch) {
    const sn_skeleton *skeleton = draft->skeleton;
    float *largest = SN_COPY(scratch, float, skeleton->rest, skeleton->pose_floats);
    for (uint32_t i = 0; i < draft->block_count * SN_ROW; i++) {
        const sn_lane *lane = &draft->blocks[i / SN_ROW].lanes[i % SN_ROW];
        largest[lane->track.at] = lane->largest;
    }
    float *scales = SN_NEW(scratch, float, skeleton->bone_count);
    draft->parent_scales = SN_NEW(scratch, float, skeleton->bone_count);
    draft->lengths = SN_NEW(scratch, float, skeleton->bone_count);
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        const sn_vec3 scale = vec3_load(largest + sn_bone_at(bone) + SN_SCALE_AT);
        const float above = skeleton->parents[bone] == SINEW_NONE ? 1 : scales[skeleton->parents[bone]];
        scales[bone] =
            lanes_clamp(above * larger(larger(fabsf(scale.x), fabsf(scale.y)), fabsf(scale.z)), 0, 1e12F);
        draft->parent_scales[bone] = above;
        draft->lengths[bone] =
            above * vec3_length(vec3_bounded(vec3_load(largest + sn_bone_at(bone) + SN_POSITION_AT)));
    }
    float *reach = SN_NEW(scratch, float, skeleton->bone_count);
    for (sinew_bone bone = skeleton->bone_count - 1; bone >= 0 && skeleton->parents[bone] != SINEW_NONE;
         bone--) {
        reach[skeleton->parents[bone]] =
            larger(reach[skeleton->parents[bone]], reach[bone] + draft->lengths[bone]);
    }
    return reach;
}

static bool within(const sn_lane *lane, sn_storage storage, float share) {
    return lane->errors[storage] == 0 || (share > 0 && lane->errors[storage] * lane->sensitivity <= share);
}

void sn_draft_weigh(sn_draft *draft, sn_arena *scratch) {
    const float *reach = measure_reach(draft, scratch);
    const float per_length = 1 / (POSITION_TOLERANCE * draft->size);
    for (sn_draft_block *block = draft->blocks; block < draft->blocks + draft->block_count; block++) {
        for (int index = 0; index < SN_ROW; index++) {
            sn_lane *lane = &block->lanes[index];
            const sinew_bone bone = sn_lane_bone(block, index);
            if (!is_bone_lane(draft, block, index)) {
                lane->sensitivity = 1 / MORPH_TOLERANCE;
            } else if (block->channel == SN_POSITION) {
                lane->sensitivity = draft->parent_scales[bone] * per_length;
            } else {
                float own = 1 / (block->channel == SN_ROTATION ? ANGLE_TOLERANCE : SCALE_TOLERANCE);
                lane->sensitivity = larger(own, reach[bone] * per_length) * error_factor(block, lane);
            }
            /* A bone that its parent flattens in this clip may be seen in a blend with another. */
            lane->sensitivity = larger(lane->sensitivity, 1e-3F * per_length);
            lane->moves = !within(lane, SN_AS_STILL, NOISE * draft->precision);
        }
    }
}

/* The cheapest storage at which no lane uses more than `share` of the tolerance. */
static void choose_block(sn_draft_block *block, float share, float noise) {
    block->storage = SN_AS_REST;
    for (sn_lane *lane = block->lanes; lane < block->lanes + SN_ROW; lane++) {
        lane->storage = SN_AS_REST;
        while (!within(lane, lane->storage, lane->storage <= SN_AS_STILL && noise < share ? noise : share)) {
            lane->storage++;
        }
        if (lane->storage != SN_AS_TRACK && lane->storage > block->storage) {
            block->storage = lane->storage;
        }
    }
    for (sn_lane *lane = block->lanes; lane < block->lanes + SN_ROW; lane++) {
        if (block->storage >= SN_AS_GRID && lane->storage != SN_AS_TRACK) {
            lane->storage = within(lane, block->storage, share) ? block->storage : SN_AS_TRACK;
        }
    }
}

typedef struct bone_error {
    float position, angle, scale;
} bone_error;

static bool within_tolerance(const sn_draft *draft, bone_error *errors) {
    const sn_skeleton *skeleton = draft->skeleton;
    memset(errors, 0, (size_t)skeleton->bone_count * sizeof *errors);
    for (const sn_draft_block *block = draft->blocks; block < draft->blocks + draft->block_count; block++) {
        for (int index = 0; index < SN_ROW && is_bone_lane(draft, block, index); index++) {
            const sn_lane *lane = &block->lanes[index];
            const float error = lane->errors[lane->storage] * error_factor(block, lane);
            bone_error *own = &errors[sn_lane_bone(block, index)];
            own->position += block->channel == SN_POSITION ? error : 0;
            own->angle += block->channel == SN_ROTATION ? error : 0;
            own->scale = larger(own->scale, block->channel == SN_SCALE ? error : 0);
        }
    }
    const float usable = USABLE * draft->precision;
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        const bone_error above =
            skeleton->parents[bone] == SINEW_NONE ? (bone_error){0} : errors[skeleton->parents[bone]];
        bone_error *own = &errors[bone];
        own->position = above.position + own->position * draft->parent_scales[bone] +
                        (above.angle + above.scale) * draft->lengths[bone];
        own->angle += above.angle;
        own->scale += above.scale;
        if (own->position > usable * POSITION_TOLERANCE * draft->size ||
            own->angle > usable * ANGLE_TOLERANCE || own->scale > usable * SCALE_TOLERANCE) {
            return false;
        }
    }
    return true;
}

/* The largest users of the tolerance move up first. At a share of 0 nothing is lost, so the search ends. */
void sn_draft_choose(sn_draft *draft, sn_arena *scratch) {
    bone_error *errors = SN_NEW(scratch, bone_error, draft->skeleton->bone_count);
    float share = USABLE * draft->precision;
    do {
        for (uint32_t block = 0; block < draft->block_count; block++) {
            choose_block(&draft->blocks[block], share, NOISE * draft->precision);
        }
        share = share > 1e-5F * draft->precision ? 0.75F * share : 0;
    } while (!within_tolerance(draft, errors));
}
