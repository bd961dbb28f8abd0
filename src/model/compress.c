#include "model/compress.h"

#include "model/draft.h"
#include "model/pairs.h"

enum { MOST_CUTS = 32, MOST_BYTES_FOR_SPEED = 18 * 1024 };

typedef struct writing {
    const sn_draft *draft;
    sn_clip *clip;
    sn_arena *keep;
} writing;

static void *keep_bytes(const writing *out, uint64_t count, size_t size, size_t alignment) {
    out->clip->bytes += (size_t)count * size;
    return sn_allocate(out->keep, count, size, alignment);
}

static float *keep_floats(const writing *out, const float *floats, size_t count, size_t alignment) {
    return memcpy(keep_bytes(out, count, sizeof(float), alignment), floats, count * sizeof(float));
}

/* SN_PIECE_KINDS for a block that needs no piece. */
static sn_piece_kind kind_of(const sn_draft_block *block) {
    const bool rotation = block->channel == SN_ROTATION;
    switch (block->storage) {
    case SN_AS_STILL:
        return rotation ? SN_STILL_ROTATIONS : SN_STILL_ROW;
    case SN_AS_GRID:
        return rotation ? SN_GENTLE_ROTATIONS : SN_MOVING_ROW;
    case SN_AS_SWIFT_GRID:
        return rotation ? SN_SWIFT_ROTATIONS : SN_MOVING_ROW;
    default:
        return SN_PIECE_KINDS;
    }
}

static const float *still_values(const writing *out, const sn_draft_block *block) {
    const int32_t width = block->lanes[0].track.width;
    float *values =
        keep_floats(out, out->draft->skeleton->rest + block->at, (size_t)width * SN_ROW, SN_ALIGNMENT);
    for (int lane = 0; lane < SN_ROW; lane++) {
        for (int32_t i = 0; i < width && block->lanes[lane].storage == SN_AS_STILL; i++) {
            values[i * SN_ROW + lane] = sn_track_key(&block->lanes[lane].track, 0)[i];
        }
    }
    return values;
}

static uint32_t frame_keys(const sn_draft *draft) {
    uint32_t keys = 0;
    for (uint32_t i = 0; i < draft->block_count; i++) {
        keys += draft->blocks[i].storage >= SN_AS_GRID ? sn_keys_per_frame(&draft->blocks[i]) : 0;
    }
    return keys;
}

static void write_grid(const writing *out) {
    const sn_draft *draft = out->draft;
    sn_grid *grid = &out->clip->changes.grid;
    grid->frame_keys = frame_keys(draft);
    grid->frame_count = grid->frame_keys > 0 ? draft->frame_count : 2;
    if (grid->frame_keys > 0 && draft->even) {
        grid->rate = draft->rate;
        grid->shift = draft->shift;
    } else if (grid->frame_keys > 0) {
        grid->times = keep_floats(out, draft->times, grid->frame_count, sizeof(float));
    }
}

static void write_pieces(const writing *out) {
    const sn_draft *draft = out->draft;
    sn_sampler *changes = &out->clip->changes;
    sn_grid *grid = &changes->grid;
    for (uint32_t i = 0; i < draft->block_count; i++) {
        if (kind_of(&draft->blocks[i]) != SN_PIECE_KINDS) {
            changes->pieces.counts[kind_of(&draft->blocks[i])]++;
        }
    }
    sn_piece *piece = keep_bytes(out, sn_piece_count(&changes->pieces), sizeof *piece, _Alignof(sn_piece));
    int16_t *frames =
        keep_bytes(out, (uint64_t)grid->frame_count * grid->frame_keys, sizeof *frames, SN_ALIGNMENT);
    changes->pieces.items = piece;
    grid->frames = frames;

    uint32_t keys_at = 0;
    for (sn_piece_kind kind = 0; kind < SN_PIECE_KINDS; kind++) {
        for (const sn_draft_block *block = draft->blocks; block < draft->blocks + draft->block_count;
             block++) {
            if (kind_of(block) != kind) {
                continue;
            }
            if (block->storage == SN_AS_STILL) {
                *piece++ = (sn_piece){.at = block->at, .values = still_values(out, block)};
                continue;
            }
            const size_t count = (size_t)sn_keys_per_frame(block);
            for (size_t frame = 0; frame < grid->frame_count; frame++) {
                /* In parts of a fixed size, which need no call. */
                for (size_t part = 0; part < count; part += SN_ROW) {
                    memcpy(frames + frame * grid->frame_keys + keys_at + part,
                           block->keys + frame * count + part, SN_ROW * sizeof *frames);
                }
            }
            const float *range = kind == SN_MOVING_ROW
                                     ? keep_floats(out, block->range, SN_COUNT(block->range), SN_ALIGNMENT)
                                     : NULL;
            *piece++ = (sn_piece){block->at, keys_at, range};
            keys_at += (uint32_t)count;
        }
    }
}

static uint32_t count_tracks(const sn_draft *draft, bool cubic_only) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < draft->block_count * SN_ROW; i++) {
        const sn_lane *lane = &draft->blocks[i / SN_ROW].lanes[i % SN_ROW];
        count += lane->storage == SN_AS_TRACK && (!cubic_only || lane->track.interpolation == SN_CUBIC);
    }
    return count;
}

static void write_tracks(const writing *out) {
    sn_sampler *changes = &out->clip->changes;
    sn_track *tracks = keep_bytes(out, count_tracks(out->draft, false), sizeof *tracks, _Alignof(sn_track));
    const sn_track *last_source = NULL;
    changes->tracks = tracks;
    for (uint32_t i = 0; i < out->draft->block_count * SN_ROW; i++) {
        const sn_lane *lane = &out->draft->blocks[i / SN_ROW].lanes[i % SN_ROW];
        const sn_track *source = &lane->track;
        if (lane->storage != SN_AS_TRACK) {
            continue;
        }
        sn_track *track = &tracks[changes->track_count++];
        const bool same_times =
            last_source && last_source->times == source->times && last_source->key_count == source->key_count;
        *track = *source;
        track->times =
            same_times ? track[-1].times : keep_floats(out, source->times, source->key_count, sizeof(float));
        track->values = sn_track_pack_values(source, out->keep);
        track->stride = (uint32_t)source->width;
        out->clip->bytes += sn_track_value_count(source) * source->width * sizeof(float);
        last_source = source;
    }
}

static void write_keyed_blocks(const writing *out) {
    sn_clip *clip = out->clip;
    sn_keyed_block *keyed = keep_bytes(out, out->draft->block_count, sizeof *keyed, _Alignof(sn_keyed_block));
    clip->keyed = keyed;
    clip->keyed_count = out->draft->block_count;
    for (uint32_t i = 0; i < clip->keyed_count; i++) {
        const sn_draft_block *block = &out->draft->blocks[i];
        uint32_t lanes_keyed = 0;
        for (int lane = 0; lane < SN_ROW; lane++) {
            lanes_keyed |= (uint32_t)block->lanes[lane].keyed << lane;
        }
        keyed[i] = (sn_keyed_block){block->at / SN_ROW & 0xFFFFFFU, lanes_keyed & 0xFFU};
        clip->has_morph_keys |= block->channel == SN_WEIGHTS;
        clip->has_bone_keys |= block->channel != SN_WEIGHTS;
    }
}

sn_clip sn_draft_write(const sn_draft *draft, const char *name, float duration, sn_arena *keep) {
    sn_clip clip = {.name = sn_copy_text(keep, name), .duration = duration, .bytes = sizeof clip};
    const writing out = {draft, &clip, keep};
    write_grid(&out);
    write_pieces(&out);
    write_tracks(&out);
    write_keyed_blocks(&out);
    return clip;
}

/* Returns how many cubic tracks had to keep their own keys. */
static uint32_t try_cuts(sn_draft *draft, uint32_t cuts, sn_arena *attempt) {
    sn_arena_free(attempt);
    if (draft->precision > 0) {
        sn_draft_grid(draft, cuts, attempt);
    }
    sn_draft_choose(draft, attempt);
    return count_tracks(draft, true);
}

static bool has_swift_blocks(const sn_draft *draft) {
    bool any = false;
    for (uint32_t i = 0; i < draft->block_count; i++) {
        any |= kind_of(&draft->blocks[i]) == SN_SWIFT_ROTATIONS;
    }
    return any;
}

/* Swift rotations make a sample take half as long again. More frames may do without them, which is worth it
 * for a short clip, such as a run. */
static void trade_bytes_for_speed(sn_draft *draft, sn_arena *attempt) {
    const uint64_t bytes = (uint64_t)draft->frame_count * frame_keys(draft) * sizeof(int16_t);
    const uint32_t tracks = count_tracks(draft, false);
    uint32_t cuts = 1;
    while (has_swift_blocks(draft) && cuts < MOST_CUTS && bytes * (cuts + 1) <= MOST_BYTES_FOR_SPEED) {
        try_cuts(draft, ++cuts, attempt);
    }
    if (cuts > 1 && (has_swift_blocks(draft) || count_tracks(draft, false) > tracks)) {
        try_cuts(draft, 1, attempt);
    }
}

/* Frames at the keys hold straight tracks as they are. Curved ones need more, in between. Finding how many
 * costs a hundred times what a straight key does. */
static void choose_frames(sn_draft *draft, uint32_t most_cuts, sn_arena *scratch) {
    sn_arena *attempt = sn_arena_child(scratch);
    uint32_t best_cuts = 1;
    uint32_t fewest = try_cuts(draft, 1, attempt);
    for (uint32_t cuts = 2; cuts <= most_cuts && fewest > 0; cuts *= 2) {
        uint32_t left = try_cuts(draft, cuts, attempt);
        best_cuts = left < fewest ? cuts : best_cuts;
        fewest = left < fewest ? left : fewest;
    }
    if (fewest > 0 && most_cuts > 1) {
        try_cuts(draft, best_cuts, attempt);
    }
    if (best_cuts == 1) {
        trade_bytes_for_speed(draft, attempt);
    }
}

sn_clip sn_compress_clip(const sn_scene_clip *clip, const sn_binding *binding, float size, float precision,
                         sn_arena *keep, sn_arena *scratch) {
    sn_arena *work = sn_arena_child(scratch);
    sn_draft draft = {.skeleton = binding->skeleton, .size = size, .precision = precision};
    sn_draft_bind(&draft, clip, binding, work);
    sn_draft_measure(&draft);
    sn_draft_weigh(&draft, work);
    choose_frames(&draft, clip->has_excess_curves ? 1 : MOST_CUTS, work);

    const sn_clip result = sn_draft_write(&draft, clip->name, clip->duration, keep);
    sn_arena_free(work);
    return result;
}

sn_clip_set sn_compress_clips(const sn_scene *scene, const sn_binding *binding, float size, float precision,
                              sn_arena *keep, sn_arena *scratch) {
    const sn_skeleton *skeleton = binding->skeleton;
    sn_count_pairs(keep->load, NULL, (uint64_t)scene->clip_count,
                   (uint64_t)skeleton->bone_count + (uint64_t)skeleton->morph_count,
                   "a clip and a bone or morph");
    sn_clip *clips = SN_NEW(keep, sn_clip, scene->clip_count);
    for (int32_t i = 0; i < scene->clip_count; i++) {
        clips[i] = sn_compress_clip(&scene->clips[i], binding, size, precision, keep, scratch);
    }
    return (sn_clip_set){scene->clip_count, clips};
}
