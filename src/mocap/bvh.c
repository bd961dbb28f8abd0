/* Left to itself, assimp stops at a byte-order mark or a name with a space, mixes up joints of one name, and
 * ignores positions unless a joint has exactly six channels. */
#include "mocap/bvh.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/names.h"
#include "export/quote.h"
#include "formats/json_source.h"

enum { CHANNEL_KINDS = 6, DEEPEST = 1000, LONGEST_WORD = 100 };

static const char *const channel_names[CHANNEL_KINDS] = {"Xposition", "Yposition", "Zposition",
                                                         "Xrotation", "Yrotation", "Zrotation"};

typedef struct tidier {
    sn_arena *arena;
    const char *at, *line_start, *end;
    sn_place place; /* of the latest word */
    char word[LONGEST_WORD + 1];
    char *out;
    size_t size, room;
    sn_bvh bvh;
    const char **paddings; /* per number of a frame: those of the channels that are added after it */
    size_t column_count;
} tidier;

static void put(tidier *self, const char *text) {
    const size_t length = strlen(text);
    if (self->size + length + 2 > self->room) {
        self->room = 2 * (self->size + length + 2);
        self->out = memcpy(SN_NEW(self->arena, char, self->room), self->out, self->size);
    }
    memcpy(self->out + self->size, text, length);
    self->size += length;
    self->out[self->size++] = ' ';
}

/* 0x1A ends a file from DOS. */
static void skip_space(tidier *self) {
    for (; *self->at && strchr(" \t\r\n\f\x1A", *self->at); self->at++) {
        if (*self->at == '\n' || (*self->at == '\r' && self->at[1] != '\n')) {
            put(self, "\n");
            self->place.line++;
            self->line_start = self->at + 1;
        }
    }
    self->place.column = (int32_t)(self->at - self->line_start) + 1;
}

/* Empty at the end of the file. A brace or a colon is a word even with no space around it. */
static const char *next_word(tidier *self) {
    skip_space(self);
    size_t length = strcspn(self->at, " \t\r\n\f\x1A{}:");
    length += length == 0 && *self->at;
    const size_t kept = length < LONGEST_WORD ? length : LONGEST_WORD;
    memcpy(self->word, self->at, kept);
    self->word[kept] = '\0';
    self->at += length;
    return self->word;
}

static _Noreturn void unexpected(const tidier *self, const char *wanted) {
    if (!*self->word && self->at < self->end) {
        sn_fail(self->arena->load, SINEW_ERROR_SYNTAX, &self->place,
                "the file is damaged: it has a zero byte here");
    }
    if (!*self->word) {
        sn_fail(self->arena->load, SINEW_ERROR_SYNTAX, &self->place,
                "the file is cut short: %s should follow", wanted);
    }
    sn_fail(self->arena->load, SINEW_ERROR_SYNTAX, &self->place, "expected %s, not \"%s\"%s", wanted,
            sn_printable(self->arena, self->word), sn_stray_hint(self->arena, self->word));
}

static void expect(tidier *self, const char *keyword) {
    if (!sn_same_word(next_word(self), keyword)) {
        unexpected(self, sn_format(self->arena, "\"%s\"", keyword));
    }
}

static void copy_keyword(tidier *self, const char *keyword) {
    expect(self, keyword);
    put(self, keyword);
}

/* Numbers stand apart, so a comma in one is a decimal mark. */
static double read_number(tidier *self) {
    double number = 0;
    char *comma = strchr(next_word(self), ',');
    if (comma) {
        *comma = '.';
    }
    if (!sn_parse_number(self->word, &number) || fabs(number) > FLT_MAX) {
        if (comma) {
            *comma = ',';
        }
        unexpected(self, comma ? "a number, with a space after it" : "a number");
    }
    return number;
}

static double copy_number(tidier *self) {
    const double number = read_number(self);
    put(self, self->word);
    return number;
}

static uint32_t read_count(tidier *self, uint32_t most, const char *what) {
    const double count = read_number(self);
    if (count < 0 || count > most || count != floor(count)) {
        unexpected(self, what);
    }
    return (uint32_t)count;
}

static void copy_offset(tidier *self, const char *offset[3]) {
    copy_keyword(self, "OFFSET");
    for (int axis = 0; axis < 3; axis++) {
        copy_number(self);
        offset[axis] = sn_copy_text(self->arena, self->word);
    }
}

/* A joint with any channel gets all six; the added ones hold its offset, and no rotation. */
static void copy_channels(tidier *self, const char *const offset[3]) {
    const uint32_t count = read_count(self, CHANNEL_KINDS, "0 to 6 channels, of position and rotation");
    bool has[CHANNEL_KINDS] = {false};
    put(self, count > 0 ? "CHANNELS 6" : "CHANNELS 0");
    for (uint32_t i = 0; i < count; i++) {
        int kind = 0;
        next_word(self);
        while (kind < CHANNEL_KINDS && !sn_same_word(self->word, channel_names[kind])) {
            kind++;
        }
        if (kind == CHANNEL_KINDS || has[kind]) {
            unexpected(self, "a channel such as Xposition or Zrotation, each once");
        }
        has[kind] = true;
        put(self, channel_names[kind]);
        *SN_PUSH(self->arena, self->paddings, self->column_count) = "";
    }
    for (int kind = 0; kind < CHANNEL_KINDS && count > 0; kind++) {
        if (!has[kind]) {
            const char **padding = &self->paddings[self->column_count - 1];
            *padding = sn_format(self->arena, "%s %s", *padding, kind < 3 ? offset[kind] : "0");
            put(self, channel_names[kind]);
        }
    }
}

/* The rest of the line, up to any brace. */
static const char *read_name(tidier *self) {
    self->at += strspn(self->at, " \t");
    const char *start = self->at;
    size_t length = strcspn(start, "\r\n{");
    self->at += length;
    while (length > 0 && (start[length - 1] == ' ' || start[length - 1] == '\t')) {
        length--;
    }
    return sn_distinct_name(self->arena, sn_format(self->arena, "%.*s", (int)length, start));
}

static void copy_end_site(tidier *self) {
    const char *offset[3];
    read_name(self);
    put(self, "End Site");
    copy_keyword(self, "{");
    copy_offset(self, offset);
    copy_keyword(self, "}");
}

static void copy_joint(tidier *self, int32_t depth) {
    const char *offset[3];
    sn_check_limit(self->arena->load, &self->place, depth, DEEPEST, "joints in a chain");
    sn_check_limit(self->arena->load, &self->place, self->bvh.joint_count + 1, SN_MAX_BONES, "bones");
    put(self, sn_format(self->arena, "%s %d", depth == 1 ? "ROOT" : "JOINT", (int)self->bvh.joint_count));
    const char *name = read_name(self);
    *SN_PUSH(self->arena, self->bvh.names, self->bvh.joint_count) = name;
    copy_keyword(self, "{");
    copy_offset(self, offset);
    if (sn_same_word(next_word(self), "CHANNELS")) {
        copy_channels(self, offset);
        next_word(self);
    }
    for (; strcmp(self->word, "}") != 0; next_word(self)) {
        if (sn_same_word(self->word, "JOINT")) {
            copy_joint(self, depth + 1);
        } else if (sn_same_word(self->word, "End")) {
            copy_end_site(self);
        } else {
            unexpected(self, "JOINT, End Site or }");
        }
    }
    put(self, "}");
}

static bool is_at_end(tidier *self) {
    skip_space(self);
    return self->at == self->end;
}

/* A frame may take several lines, but it ends with one: else a number is missing, and the rest have slipped.
 */
static void copy_frame(tidier *self, uint32_t frame, uint32_t frame_count) {
    int32_t first_line = 0;
    for (size_t column = 0; column < self->column_count; column++) {
        if (is_at_end(self)) {
            sn_fail(self->arena->load, SINEW_ERROR_SYNTAX, &self->place,
                    "the file is cut short: it promises %u frames and holds %u; "
                    "to import those, make it say \"Frames: %u\"",
                    (unsigned)frame_count, (unsigned)frame, (unsigned)frame);
        }
        first_line = column == 0 ? self->place.line : first_line;
        copy_number(self);
        if (*self->paddings[column]) {
            put(self, self->paddings[column]);
        }
    }
    self->at += strspn(self->at, " \t");
    if (*self->at && !strchr("\r\n\x1A", *self->at)) {
        sn_fail(self->arena->load, SINEW_ERROR_SYNTAX,
                &(sn_place){.file = self->place.file, .line = first_line, .column = 1},
                "frame %u does not have one number for each of the %u channels", (unsigned)frame + 1,
                (unsigned)self->column_count);
    }
}

/* assimp wants a frame, so a file that is only a skeleton gets one that nobody reads. */
static void add_no_motion(tidier *self) {
    put(self, "Frames: 1 Frame Time: 1");
    for (size_t column = 0; column < self->column_count; column++) {
        put(self, "0");
        put(self, self->paddings[column]);
    }
}

static void copy_motion(tidier *self) {
    if (sn_same_word(next_word(self), "ROOT")) {
        sn_fail(self->arena->load, SINEW_ERROR_UNSUPPORTED, &self->place,
                "this is a second skeleton; export each to a file of its own");
    }
    if (!sn_same_word(self->word, "MOTION")) {
        unexpected(self, "\"MOTION\"");
    }
    put(self, "MOTION");
    expect(self, "Frames");
    expect(self, ":");
    const uint32_t count = read_count(self, INT32_MAX, "a whole number of frames");
    self->bvh.has_frames = count > 0 && self->column_count > 0;
    if (!self->bvh.has_frames) {
        add_no_motion(self);
        return;
    }
    put(self, sn_format(self->arena, "Frames: %u", (unsigned)count));
    copy_keyword(self, "Frame");
    expect(self, "Time");
    expect(self, ":");
    put(self, "Time:");
    const double frame_time = read_number(self);
    if (frame_time < 1e-4 && count > 1) {
        unexpected(self, "the seconds from one frame to the next, at least 0.0001");
    }
    put(self, count > 1 ? self->word : "1");
    for (uint32_t frame = 0; frame < count; frame++) {
        copy_frame(self, frame, count);
    }
    if (!is_at_end(self)) {
        sn_report(self->arena->load, SINEW_WARNING, &self->place,
                  "the file says that it has %u frames, so the rest is left out", (unsigned)count);
    }
}

sn_bvh sn_tidy_bvh(sn_arena *arena, sn_bytes file, const char *path) {
    sn_json_source source = {.arena = arena, .path = path};
    sn_json_decode(&source, file);
    tidier self = {.arena = arena,
                   .at = (const char *)source.text,
                   .line_start = (const char *)source.text,
                   .end = (const char *)source.text + source.size,
                   .place = {.file = path, .line = 1},
                   .out = SN_NEW(arena, char, 1)};
    copy_keyword(&self, "HIERARCHY");
    expect(&self, "ROOT");
    copy_joint(&self, 1);
    copy_motion(&self);
    self.bvh.text = (sn_bytes){(const uint8_t *)self.out, self.size};
    return self.bvh;
}

const char *sn_bvh_node_name(sn_arena *arena, const sn_bvh *bvh, const char *numbered) {
    const size_t prefix = strcspn(numbered, "0123456789"); /* an end site has one */
    const long joint = strtol(numbered + prefix, NULL, 10);
    const char *name = joint < bvh->joint_count ? bvh->names[joint] : numbered;
    return prefix > 0 ? sn_format(arena, "%s_End", name) : name;
}
