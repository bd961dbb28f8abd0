/* A compressed clip as a pack's bands. */
#include "export/pack_writer.h"

typedef struct clip_writer {
    sn_pack_writer *out;
    const sn_skeleton *skeleton;
    const sn_sampler *changes;
    /* Blocks, tracks, and the pieces of each kind are all in the order of a pose. */
    const sn_piece *next[SN_PIECE_KINDS], *end[SN_PIECE_KINDS];
    uint32_t next_track;
} clip_writer;

static void put_frame_times(sn_pack_writer *out, const sn_grid *grid) {
    sn_put_u32(out, grid->frame_keys > 0 ? grid->frame_count : 0);
    if (grid->frame_keys == 0) {
        return;
    }
    sn_put_byte(out, !grid->times);
    if (grid->times) {
        sn_put_f32s(out, grid->times, grid->frame_count);
    } else {
        sn_put_array(out, (const double[]){grid->rate, grid->shift}, 2, sizeof(double));
    }
}

static void put_place(const clip_writer *job, uint32_t at) {
    const sn_channel channel = sn_channel_at(job->skeleton, at);
    const uint32_t within = at % SN_GROUP;
    sn_put_byte(job->out, channel == SN_WEIGHTS    ? SN_BAND_MORPH
                          : channel == SN_ROTATION ? SN_BAND_ROTATION
                          : channel == SN_POSITION ? SN_BAND_POSITION + (within - SN_POSITION_AT) / SN_ROW
                                                   : SN_BAND_SCALE + (within - SN_SCALE_AT) / SN_ROW);
    sn_put_u32(job->out, channel == SN_WEIGHTS ? at - job->skeleton->morphs_at : (uint32_t)sn_bone_of(at));
}

static void put_piece(const clip_writer *job, const sn_piece *piece, sn_piece_kind kind) {
    const int width = kind == SN_STILL_ROW || kind == SN_MOVING_ROW ? 1 : 4;
    if (kind == SN_STILL_ROTATIONS || kind == SN_STILL_ROW) {
        sn_put_byte(job->out, SN_BAND_STILL);
        for (int i = 0; i < SN_PACK_LANES * width; i++) {
            sn_put_f32s(job->out, &piece->values[i % width * SN_ROW + i / width], 1);
        }
        return;
    }
    sn_put_byte(job->out, kind == SN_SWIFT_ROTATIONS ? SN_BAND_SPHERICAL : SN_BAND_STRAIGHT);
    sn_put_f32s(job->out, piece->values, width == 1 ? 2 * SN_PACK_LANES : 0);
    const sn_grid *grid = &job->changes->grid;
    for (size_t frame = 0; frame < grid->frame_count; frame++) {
        const int16_t *keys = grid->frames + frame * grid->frame_keys + piece->keys_at;
        for (int i = 0; i < SN_PACK_LANES * width; i++) {
            sn_put_array(job->out, &keys[width == 1 ? i : sn_rotation_key_at(i / 4, i % 4)], 1, sizeof *keys);
        }
    }
}

static void put_storage(clip_writer *job, uint32_t at) {
    for (sn_piece_kind kind = 0; kind < SN_PIECE_KINDS; kind++) {
        if (job->next[kind] < job->end[kind] && job->next[kind]->at == at) {
            put_piece(job, job->next[kind]++, kind);
            return;
        }
    }
    sn_put_byte(job->out, SN_BAND_AT_REST);
}

static void put_track(sn_pack_writer *out, const sn_track *track, const sn_track *last) {
    static const uint8_t interpolations[] = {
        [SN_LINEAR] = SN_PACKED_LINEAR, [SN_STEP] = SN_PACKED_STEP, [SN_CUBIC] = SN_PACKED_CUBIC};
    const bool shares_times = last && last->times == track->times && last->key_count == track->key_count;
    sn_put_byte(out, interpolations[track->interpolation]);
    sn_put_u32(out, shares_times ? 0 : track->key_count);
    sn_put_f32s(out, track->times, shares_times ? 0 : track->key_count);
    for (size_t i = 0; i < sn_track_value_count(track); i++) {
        sn_put_f32s(out, track->values + i * track->stride, (size_t)track->width);
    }
}

static void put_band(clip_writer *job, sn_keyed_block block) {
    const sn_track *tracks = job->changes->tracks;
    const uint32_t first = job->next_track;
    uint32_t tracked = 0;
    while (job->next_track < job->changes->track_count && tracks[job->next_track].at / SN_ROW == block.row) {
        tracked |= 1U << tracks[job->next_track++].at % SN_ROW;
    }
    put_place(job, (uint32_t)block.row * SN_ROW);
    sn_put_byte(job->out, block.lanes);
    sn_put_byte(job->out, tracked);
    put_storage(job, (uint32_t)block.row * SN_ROW);
    for (uint32_t i = first; i < job->next_track; i++) {
        put_track(job->out, &tracks[i], i > 0 ? &tracks[i - 1] : NULL);
    }
}

static void put_clip(sn_pack_writer *out, const sn_clip *clip, const sn_skeleton *skeleton) {
    const bool is_left_out = clip->is_left_out || (clip->is_named && !*clip->is_named);
    sn_put_name(out, clip->name);
    sn_put_f32s(out, &clip->duration, 1);
    sn_put_byte(out, is_left_out);
    if (is_left_out) {
        return;
    }
    clip_writer job = {.out = out, .skeleton = skeleton, .changes = &clip->changes};
    for (int kind = 0; kind < SN_PIECE_KINDS; kind++) {
        job.next[kind] = kind > 0 ? job.end[kind - 1] : clip->changes.pieces.items;
        job.end[kind] = job.next[kind] + clip->changes.pieces.counts[kind];
    }
    put_frame_times(out, &clip->changes.grid);
    sn_put_u32(out, clip->keyed_count);
    for (uint32_t i = 0; i < clip->keyed_count; i++) {
        put_band(&job, clip->keyed[i]);
    }
}

void sn_put_clips(sn_pack_writer *out, sn_clip_set clips, const sn_skeleton *skeleton) {
    const size_t section = sn_put_section(out, SN_CLIPS_SECTION);
    sn_put_i32(out, clips.count);
    for (int32_t i = 0; i < clips.count; i++) {
        put_clip(out, &clips.items[i], skeleton);
    }
    sn_put_end(out, section);
}
