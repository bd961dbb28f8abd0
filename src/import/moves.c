#include "import/moves.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "formats/strangers.h"

static const char signature[] = "Drag[en]gine Animation  ";

/* A bone track's flags. The first three are in the order of sn_channel. */
enum { HAS_ANY = 0x07, SPARSE = 0x08, IGNORED = 0x10, FLOATS = 0x20 };

typedef struct reading {
    sn_arena *arena;
    const char *path;
    sn_bytes file;
    size_t at, field_at;
    bool is_old_style;
    const char *move, *track; /* being read, or NULL */
    bool has_late_keys;
} reading;

static _Noreturn void SN_PRINTF(2, 3) damaged(const reading *in, const char *format, ...) {
    char cause[512];
    va_list list;
    va_start(list, format);
    (void)vsnprintf(cause, sizeof cause, format, list);
    va_end(list);
    const char *move = in->move ? sn_format(in->arena, ", in the move \"%s\"", in->move) : "";
    const char *track = in->track ? sn_format(in->arena, ", in the keys of \"%s\"", in->track) : "";
    sn_fail(in->arena->load, SINEW_ERROR_VALUE, &(sn_place){.file = in->path}, "at byte %zu%s%s: %s",
            in->field_at, move, track, cause);
}

static void need(reading *in, size_t size) {
    in->field_at = in->at;
    if (size > in->file.size - in->at) {
        damaged(in, "the file is cut short");
    }
}

static uint32_t read_unsigned(reading *in, size_t size) {
    need(in, size);
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value |= (uint32_t)in->file.data[in->at++] << 8 * i;
    }
    return value;
}

static double read_float(reading *in) {
    const uint32_t bits = read_unsigned(in, 4);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    if (!isfinite(value)) {
        damaged(in, "a number is not finite");
    }
    return value;
}

static double read_short(reading *in) {
    const uint32_t bits = read_unsigned(in, 2);
    return bits < 0x8000 ? bits : bits - 65536.0;
}

bool sn_list_name(sn_arena *arena, sn_name_list *list, const char *name) {
    const bool is_new = sn_names_add(&list->table, arena, name, list->count);
    if (is_new) {
        *SN_PUSH(arena, list->names, list->count) = name;
    }
    return is_new;
}

static const char *read_name(reading *in, sn_name_list *list, const char *kind) {
    const size_t length = read_unsigned(in, 1);
    need(in, length);
    char *name = SN_NEW(in->arena, char, length + 1);
    memcpy(name, in->file.data + in->at, length);
    in->at += length;
    if (!sn_list_name(in->arena, list, name)) {
        damaged(in, "two %s are called \"%s\"", kind, name);
    }
    return name;
}

static void read_names(reading *in, size_t count_size, sn_name_list *list, const char *kind) {
    for (uint32_t left = read_unsigned(in, count_size); left > 0; left--) {
        read_name(in, list, kind);
    }
}

static sn_triple read_value(reading *in, sn_channel channel, bool as_floats) {
    const double step = channel == SN_ROTATION || channel == SN_SCALE ? 0.01 : 0.001;
    const double unit = channel == SN_ROTATION ? SN_DEGREES_PER_RADIAN : 1;
    sn_triple value = {0};
    for (int i = 0; i < (channel == SN_WEIGHTS ? 1 : 3); i++) {
        value.v[i] = as_floats ? read_float(in) * unit : read_short(in) * step;
    }
    return channel == SN_SCALE ? value : sn_mirrored(value);
}

/* `tracks` has one for each of the flags' channels, which count from `first`. */
static void read_tracks(reading *in, const sn_move *move, uint32_t flags, sn_channel first,
                        sn_move_track *tracks) {
    if ((flags & IGNORED) || !(flags & HAS_ANY)) {
        return;
    }
    const uint32_t count = flags & SPARSE ? read_unsigned(in, 2) : move->frame_count + !in->is_old_style;
    need(in, (size_t)count * 2);
    for (int i = 0; i < 3; i++) {
        if (flags & 1U << i) {
            tracks[i] = (sn_move_track){count, SN_NEW(in->arena, sn_move_key, count)};
        }
    }
    uint32_t previous = 0;
    for (uint32_t key = 0; key < count; key++) {
        const uint32_t frame = flags & SPARSE ? read_unsigned(in, 2) : key;
        if (frame < previous) {
            damaged(in, "frame %u comes after frame %u", (unsigned)frame, (unsigned)previous);
        }
        previous = frame;
        in->has_late_keys |= frame > move->frame_count;
        for (int i = 0; i < 3; i++) {
            if (flags & 1U << i) {
                tracks[i].keys[key] = (sn_move_key){frame, read_value(in, first + i, flags & FLOATS)};
            }
        }
    }
}

static void read_timing(reading *in, sn_move *move) {
    if (in->is_old_style) {
        const uint32_t rate = read_unsigned(in, 1);
        if (rate == 0) {
            damaged(in, "it has 0 frames a second");
        }
        move->frame_count = read_unsigned(in, 2);
        move->duration = (double)move->frame_count / rate;
    } else {
        move->duration = fmax(read_float(in), 0);
        if (move->duration > SN_MAX_CLIP_SECONDS) {
            damaged(in, "it lasts longer than the limit of 24 hours");
        }
        move->frame_count = read_unsigned(in, 2);
    }
}

static void read_move(reading *in, sn_move_file *file, sn_move *move) {
    in->move = move->name = read_name(in, &file->names, "moves");
    in->has_late_keys = false;
    read_timing(in, move);
    need(in, (size_t)file->bones.count + file->morphs.count);
    move->bones = SN_NEW(in->arena, sn_move_track, file->bones.count * 3);
    move->morphs = SN_NEW(in->arena, sn_move_track, file->morphs.count);
    for (int32_t i = 0; i < file->bones.count; i++) {
        in->track = file->bones.names[i];
        read_tracks(in, move, read_unsigned(in, 1), SN_POSITION, move->bones + (size_t)i * 3);
    }
    for (int32_t i = 0; i < file->morphs.count; i++) {
        in->track = file->morphs.names[i];
        const uint32_t flags = read_unsigned(in, 1); /* a bone's, less the bits of two channels */
        read_tracks(in, move, (flags & 1U) | (flags & 0x0EU) << 2, SN_WEIGHTS, move->morphs + i);
    }
    if (in->has_late_keys) {
        sn_report(in->arena->load, SINEW_WARNING, &(sn_place){.file = in->path},
                  "the move \"%s\" has keys after its end, which are left out", move->name);
    }
    in->move = in->track = NULL;
}

sn_move_file sn_read_moves(sn_arena *arena, sn_bytes file, const char *path) {
    const sn_place place = {.file = path};
    reading in = {.arena = arena, .path = path, .file = file, .at = sizeof signature - 1};
    if (file.size < in.at || memcmp(file.data, signature, in.at) != 0) {
        sn_refuse_stranger(arena->load, file, &place);
        sn_fail(arena->load, SINEW_ERROR_VALUE, &place,
                "this is no Drag[en]gine animation: it does not start with \"%s\"", signature);
    }
    const uint32_t version = read_unsigned(&in, 1);
    if (version != 1 && version != 2) {
        damaged(&in, "the version is %u, and only 1 and 2 are known", (unsigned)version);
    }
    in.is_old_style = (read_unsigned(&in, 1) & 0xF0U) == 0 && version == 1;
    sn_move_file moves = {.path = path};
    read_names(&in, version == 1 ? 1 : 2, &moves.bones, "bones");
    if (version == 2) {
        read_names(&in, 2, &moves.morphs, "vertex position sets");
    }
    const uint32_t count = read_unsigned(&in, 2);
    moves.moves = SN_NEW(arena, sn_move, count);
    for (uint32_t i = 0; i < count; i++) {
        read_move(&in, &moves, &moves.moves[i]);
    }
    if (in.at < file.size) {
        sn_report(arena->load, SINEW_WARNING, &place,
                  "at byte %zu: %zu more bytes follow the last move, and are left out", in.at,
                  file.size - in.at);
    }
    return moves;
}

bool sn_stays_at(const sn_move_track *track, double neutral) {
    for (uint32_t i = 0; i < track->count; i++) {
        if (!sn_is_all(track->keys[i].value, neutral)) {
            return false;
        }
    }
    return true;
}

bool sn_moves_scale(const sn_move_file *file) {
    for (const sn_move *move = file->moves; move < file->moves + file->names.count; move++) {
        for (int32_t bone = 0; bone < file->bones.count; bone++) {
            if (!sn_stays_at(&move->bones[bone * 3 + SN_SCALE], 1)) {
                return true;
            }
        }
    }
    return false;
}
