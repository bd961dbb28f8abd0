#include "model/clip.h"

void sn_sample_with_tracks(const sn_kernels *kernels, const sn_sampler *sampler, double seconds,
                           float *pose) {
    kernels->sample(&sampler->grid, &sampler->pieces, seconds, pose);
    sn_tracks_apply(sampler->tracks, sampler->track_count, (float)seconds, pose);
}

void sn_clip_mark_blocks(const sn_clip *clip, bool *rows) {
    const sn_sampler *changes = &clip->changes;
    const uint32_t piece_count = sn_piece_count(&changes->pieces);
    for (uint32_t i = 0; i < piece_count; i++) {
        rows[changes->pieces.items[i].at / SN_ROW] = true;
    }
    for (uint32_t i = 0; i < changes->track_count; i++) {
        rows[changes->tracks[i].at / SN_ROW] = true;
    }
}

sn_sampler sn_sampler_for_blocks(const sn_clip *clip, const sn_blocks *blocks, const sn_skeleton *skeleton,
                                 sn_arena *keep, sn_arena *scratch) {
    enum { UNWANTED, WANTED, IN_CLIP };
    const uint32_t block_count = blocks->rotation_count + blocks->row_count;
    uint8_t *rows = SN_NEW(scratch, uint8_t, skeleton->pose_floats / SN_ROW);
    for (uint32_t i = 0; i < block_count; i++) {
        rows[blocks->at[i] / SN_ROW] = WANTED;
    }

    sn_piece *pieces = SN_NEW(keep, sn_piece, block_count);
    sn_sampler sampler = {.grid = clip->changes.grid, .pieces.items = pieces};
    const sn_piece *own = clip->changes.pieces.items;
    for (uint32_t i = 0; i < sn_piece_count(&clip->changes.pieces); i++) {
        rows[own[i].at / SN_ROW] = rows[own[i].at / SN_ROW] == WANTED ? IN_CLIP : UNWANTED;
    }
    for (int kind = 0; kind < SN_PIECE_KINDS; kind++) {
        const sn_piece *first_of_kind = pieces;
        for (uint32_t left = clip->changes.pieces.counts[kind]; left > 0; left--, own++) {
            if (rows[own->at / SN_ROW] == IN_CLIP) {
                *pieces++ = *own;
            }
        }
        for (uint32_t i = 0; i < block_count; i++) {
            int still = i < blocks->rotation_count ? SN_STILL_ROTATIONS : SN_STILL_ROW;
            if (kind == still && rows[blocks->at[i] / SN_ROW] == WANTED) {
                *pieces++ = (sn_piece){.at = blocks->at[i], .values = skeleton->rest + blocks->at[i]};
            }
        }
        sampler.pieces.counts[kind] = (uint32_t)(pieces - first_of_kind);
    }

    uint32_t track_count = 0;
    for (uint32_t i = 0; i < clip->changes.track_count; i++) {
        track_count += rows[clip->changes.tracks[i].at / SN_ROW] != UNWANTED;
    }
    sn_track *tracks = SN_NEW(keep, sn_track, track_count);
    for (uint32_t i = 0; i < clip->changes.track_count; i++) {
        if (rows[clip->changes.tracks[i].at / SN_ROW] != UNWANTED) {
            tracks[sampler.track_count++] = clip->changes.tracks[i];
        }
    }
    sampler.tracks = tracks;
    return sampler;
}
