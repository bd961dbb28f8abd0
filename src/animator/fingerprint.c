/* A hash of what an animator means, by which an instance knows the blocks that it can restore. */
#include <sinew/saving.h>

#include "animator/saved.h"
#include "base/hash.h"
#include "model/root_path.h"

static uint64_t hash_floats(uint64_t hash, const float *floats, size_t count) {
    return sn_hash_numbers(hash, floats, count, sizeof(float));
}

static uint64_t hash_file(const sn_value *description);

/* Keys that are not given leave no trace, so a later version may add some. */
static uint64_t hash_value(uint64_t hash, const sn_value *value) {
    const sn_kind kind = value->key->kind;
    if (kind == SN_KIND_FILE) {
        return hash;
    }
    if (kind == SN_KIND_ANIMATOR) {
        if (!value->file->fingerprint) {
            value->file->fingerprint = hash_file(value->file->description);
        }
        return sn_hash_word(hash, value->file->fingerprint);
    }
    hash = sn_hash_text(hash, value->type ? value->type->name : value->text);
    hash = sn_hash_numbers(sn_hash_text(hash, value->name), value->numbers, 4, sizeof(double));
    if (kind == SN_KIND_BONES) {
        /* The name of a mask stands for its entries. */
        for (int32_t i = 0; i < value->count && !value->text; i++) {
            hash = sn_hash_text(hash, value->items[i].name);
            hash = sn_hash_numbers(hash, value->items[i].numbers, 1, sizeof(double));
        }
        return hash;
    }
    for (int32_t i = 0; i < value->count; i++) {
        const sn_value *item = &value->items[i];
        const bool has_keys = kind == SN_KIND_OBJECT || kind == SN_KIND_RULE;
        if (!has_keys || item->given) {
            hash = hash_value(has_keys ? sn_hash_text(hash, item->key->name) : hash, item);
        }
    }
    return sn_hash_word(hash, 0);
}

/* The model and the precision count by what is made of them. */
static uint64_t hash_file(const sn_value *description) {
    uint64_t hash = 0;
    for (int32_t key = 0; key < description->count; key++) {
        const sn_value *item = &description->items[key];
        if (item->given && key != SN_FILE_VERSION_KEY && key != SN_FILE_MODEL && key != SN_FILE_PRECISION) {
            hash = hash_value(sn_hash_text(hash, item->key->name), item);
        }
    }
    return hash;
}

static uint64_t hash_skeleton(uint64_t hash, const sn_skeleton *skeleton) {
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        hash = sn_hash_text(hash, skeleton->bones[bone].name);
    }
    for (int32_t morph = 0; morph < skeleton->morph_count; morph++) {
        hash = sn_hash_text(hash, skeleton->morphs[morph].name);
    }
    hash = sn_hash_numbers(hash, skeleton->parents, (size_t)skeleton->bone_count, sizeof(int32_t));
    return hash_floats(hash, skeleton->rest, skeleton->pose_floats);
}

static uint64_t hash_pieces(uint64_t hash, const sn_pieces *pieces) {
    static const size_t rows[SN_PIECE_KINDS] = {
        [SN_STILL_ROTATIONS] = 4, [SN_STILL_ROW] = 1, [SN_MOVING_ROW] = 2};
    const sn_piece *piece = pieces->items;
    for (int kind = 0; kind < SN_PIECE_KINDS; kind++) {
        for (uint32_t left = pieces->counts[kind]; left > 0; left--, piece++) {
            hash = hash_floats(sn_hash_word(hash, piece->at), piece->values, rows[kind] * SN_ROW);
        }
    }
    return hash;
}

static uint64_t hash_track(uint64_t hash, const sn_track *track) {
    hash = sn_hash_word(sn_hash_word(hash, track->at), track->interpolation);
    hash = hash_floats(hash, track->times, track->key_count);
    const size_t count = sn_track_value_count(track);
    const size_t width = (size_t)track->width;
    if (track->stride == width) {
        return hash_floats(hash, track->values, count * width);
    }
    for (size_t i = 0; i < count; i++) {
        hash = hash_floats(hash, track->values + i * track->stride, width);
    }
    return hash;
}

static uint64_t hash_clip(uint64_t hash, const sn_clip *clip) {
    const sn_sampler *changes = &clip->changes;
    const sn_grid *grid = &changes->grid;
    hash = hash_floats(sn_hash_text(hash, clip->name), &clip->duration, 1);
    hash = sn_hash_numbers(hash, grid->frames, (size_t)grid->frame_count * grid->frame_keys, sizeof(int16_t));
    hash = hash_floats(hash, grid->times, grid->times ? grid->frame_count : 0);
    hash = sn_hash_numbers(hash, (const double[]){grid->rate, grid->shift}, 2, sizeof(double));
    hash = hash_pieces(hash, &changes->pieces);
    for (uint32_t i = 0; i < changes->track_count; i++) {
        hash = hash_track(hash, &changes->tracks[i]);
    }
    for (uint32_t i = 0; i < clip->keyed_count; i++) {
        hash = sn_hash_word(hash, (uint64_t)clip->keyed[i].row << SN_ROW | clip->keyed[i].lanes);
    }
    return clip->root_path ? sn_hash_path(hash, clip->root_path) : hash;
}

uint64_t sn_fingerprint(const sn_preparing *prep) {
    const sinew_animator *animator = prep->animator;
    uint64_t hash = hash_skeleton(hash_file(prep->sources->description), prep->skeleton);
    for (sinew_clip clip = 0; clip < animator->all_clip_count; clip++) {
        hash = hash_clip(hash, animator->clips[clip]);
    }
    /* A load's options, and another version of sinew, may lay the same file's state out differently. */
    return sn_hash_word(sn_hash_word(hash, animator->number_count), animator->input_count);
}

uint64_t sinew_animator_fingerprint(const sinew_animator *animator) {
    return animator->fingerprint;
}
