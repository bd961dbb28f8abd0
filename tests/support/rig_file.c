/* Writes a rig as glTF. Random numbers are drawn one to a statement, since compilers order arguments as they
 * like. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/rig.h"

enum { MORPHS = 3, MOST_KEYS = 32, MOST_FLOATS = 16 * RIG_MOST_BONES };
enum { FLOAT = 5126, SHORT = 5123 };

typedef struct stream {
    FILE *file;
    const char *path;
    size_t size;
} stream;

typedef struct writer {
    const rig *rig;
    uint64_t seed;
    stream data, views, accessors, members, channels;
    int accessor_count, sampler_count;
} writer;

typedef struct clip_style {
    const char *name, *interpolation;
    int keys, bone_step; /* a step of 0 leaves out all bones */
    float rate, swing;   /* a rate of 0 gives uneven times */
    bool stretches, morphs;
} clip_style;

static const clip_style styles[] = {
    {"gentle", "LINEAR", 31, 1, 30, 0.02F, false, true},  {"swift", "LINEAR", 13, 1, 24, 0.25F, false, false},
    {"stretchy", "LINEAR", 9, 1, 10, 0.1F, true, true},   {"stepped", "STEP", 5, 2, 5, 0.2F, false, true},
    {"cubic", "CUBICSPLINE", 4, 1, 3, 0.2F, false, true}, {"sparse", "LINEAR", 5, 3, 0, 0.3F, false, false},
    {"face", "LINEAR", 6, 0, 6, 0.3F, false, true}};

#define PUT(to, ...) (void)fprintf((to).file, __VA_ARGS__)

static void open_stream(stream *self) {
    self->path = temp_path(text("rig-%p.part", (void *)self));
    self->file = fopen(self->path, "wb");
    ck_assert_ptr_nonnull(self->file);
}

static const char *close_stream(stream *self) {
    ck_assert_int_eq(fclose(self->file), 0);
    const char *content = read_file(self->path, &self->size);
    ck_assert_int_eq(remove(self->path), 0);
    return content;
}

static int add_accessor(writer *out, const char *type, int component, int count, const void *data,
                        size_t size) {
    const char *comma = out->accessor_count ? "," : "";
    PUT(out->views, "%s{'buffer':0,'byteOffset':%ld,'byteLength':%zu}", comma, ftell(out->data.file), size);
    PUT(out->accessors, "%s{'bufferView':%d,'type':'%s','componentType':%d,'count':%d}", comma,
        out->accessor_count, type, component, count);
    (void)fwrite(data, 1, size, out->data.file);
    return out->accessor_count++;
}

static int add_floats(writer *out, const char *type, int count, int width, const float *values) {
    return add_accessor(out, type, FLOAT, count, values, (size_t)(count * width) * sizeof(float));
}

static int add_random(writer *out, const char *type, int width, float low, float high) {
    float values[RIG_VERTICES * 4];
    for (int i = 0; i < RIG_VERTICES * width; i++) {
        values[i] = random_between(&out->seed, low, high);
    }
    return add_floats(out, type, RIG_VERTICES, width, values);
}

/* A random walk away from `start`. The tangents of a cubic track are random too. */
static void add_track(writer *out, const clip_style *style, int times, int node, const char *path,
                      const float *start, float swing) {
    const int width = path[0] == 'r' ? 4 : 3;
    const int parts = style->interpolation[0] == 'C' ? 3 : 1;
    float values[MOST_KEYS * 4];
    float now[4] = {0};
    memcpy(now, start, (size_t)width * sizeof(float));
    for (int key = 0; key < style->keys * parts; key++) {
        const bool is_tangent = parts == 3 && key % 3 != 1;
        float squared = 0;
        for (int i = 0; i < width; i++) {
            const float change = random_between(&out->seed, -swing, swing);
            now[i] += is_tangent ? 0 : change;
            squared += now[i] * now[i];
            values[key * width + i] = change;
        }
        for (int i = 0; i < width && !is_tangent; i++) {
            values[key * width + i] = now[i] = width == 4 ? now[i] / sqrtf(squared) : now[i];
        }
    }
    const int count = style->keys * parts;
    const int output = path[0] == 'w' ? add_floats(out, "SCALAR", count * MORPHS, 1, values)
                                      : add_floats(out, width == 4 ? "VEC4" : "VEC3", count, width, values);
    const char *comma = out->sampler_count ? "," : "";
    PUT(out->members, "%s{'input':%d,'output':%d,'interpolation':'%s'}", comma, times, output,
        style->interpolation);
    PUT(out->channels, "%s{'sampler':%d,'target':{'node':%d,'path':'%s'}}", comma, out->sampler_count++, node,
        path);
}

static void add_clip(writer *out, const clip_style *style) {
    float seconds[MOST_KEYS] = {0};
    for (int i = 1; i < style->keys; i++) {
        seconds[i] =
            style->rate > 0 ? (float)i / style->rate : seconds[i - 1] + random_between(&out->seed, 0.1F, 2);
    }
    const int times = add_floats(out, "SCALAR", style->keys, 1, seconds);
    open_stream(&out->channels);
    out->sampler_count = 0;
    PUT(out->members, "%s{'name':'%s','samplers':[", style == styles ? "" : ",", style->name);
    for (int i = 0; i < out->rig->count && style->bone_step > 0; i += style->bone_step) {
        const sinew_transform *rest = &out->rig->bones[i].rest;
        add_track(out, style, times, i, "rotation", rest->rotation, style->swing);
        if (i == 0 || (style->stretches && i % 7 == 0)) {
            add_track(out, style, times, i, "translation", rest->position, 0.02F);
        }
        if (style->stretches && i % 11 == 1) {
            add_track(out, style, times, i, "scale", rest->scale, 0.05F);
        }
    }
    if (style->morphs) {
        add_track(out, style, times, out->rig->count, "weights", (const float[]){0.5F, 0.5F, 0.5F}, 0.1F);
    }
    PUT(out->members, "],'channels':[%s]}", close_stream(&out->channels));
}

/* The first skin has every bone, and the second every other one, backwards. */
static void add_skin(writer *out, int skin) {
    float binds[MOST_FLOATS];
    const int count = out->rig->count / (skin + 1);
    PUT(out->members, "%s{'joints':[", skin ? "," : "");
    for (int i = 0; i < count; i++) {
        PUT(out->members, "%s%d", i ? "," : "", skin ? out->rig->count - 1 - 2 * i : i);
        for (int k = 0; k < 16; k++) {
            binds[16 * i + k] =
                (k % 5 == 0 ? 1.0F : 0.0F) + (k % 4 == 3 ? 0 : random_between(&out->seed, -0.2F, 0.2F));
        }
    }
    PUT(out->members, "],'inverseBindMatrices':%d}", add_floats(out, "MAT4", count, 16, binds));
}

static void add_mesh(writer *out, bool skinned) {
    PUT(out->members, "{'extras':{'targetNames':['smile','blink','frown']},'weights':[0,0.25,0],");
    PUT(out->members, "'primitives':[{'attributes':{'POSITION':%d", add_random(out, "VEC3", 3, -1, 1));
    PUT(out->members, ",'NORMAL':%d", add_random(out, "VEC3", 3, -1, 1));
    if (skinned) {
        uint16_t joints[RIG_VERTICES * 4];
        for (int i = 0; i < RIG_VERTICES * 4; i++) {
            joints[i] = (uint16_t)(random_next(&out->seed) % (uint32_t)out->rig->count);
        }
        PUT(out->members, ",'JOINTS_0':%d",
            add_accessor(out, "VEC4", SHORT, RIG_VERTICES, joints, sizeof joints));
        PUT(out->members, ",'WEIGHTS_0':%d", add_random(out, "VEC4", 4, 0, 0.5F));
    }
    PUT(out->members, "},'targets':[");
    for (int i = 0; i < MORPHS; i++) {
        PUT(out->members, "%s{'POSITION':%d", i ? "," : "", add_random(out, "VEC3", 3, -0.1F, 0.1F));
        PUT(out->members, ",'NORMAL':%d}", add_random(out, "VEC3", 3, -0.1F, 0.1F));
    }
    PUT(out->members, "]}]}%s", skinned ? "," : "");
}

static void add_nodes(writer *out) {
    const rig *self = out->rig;
    PUT(out->members, "'nodes':[");
    for (int i = 0; i < self->count; i++) {
        const float *p = self->bones[i].rest.position;
        const float *q = self->bones[i].rest.rotation;
        const float *s = self->bones[i].rest.scale;
        PUT(out->members,
            "%s{'name':'%s','translation':[%.9g,%.9g,%.9g],'rotation':[%.9g,%.9g,%.9g,%.9g],"
            "'scale':[%.9g,%.9g,%.9g]",
            i ? "," : "", self->bones[i].name, p[0], p[1], p[2], q[0], q[1], q[2], q[3], s[0], s[1], s[2]);
        int children = 0;
        for (int child = i + 1; child < self->count; child++) {
            if (self->bones[child].parent == i) {
                PUT(out->members, "%s%d", children++ ? "," : ",'children':[", child);
            }
        }
        PUT(out->members, "%s}", children ? "]" : "");
    }
    PUT(out->members, "%s]", self->seed ? ",{'name':'body','mesh':0,'skin':0},{'name':'prop','mesh':1}" : "");
}

static void add_clips_and_meshes(writer *out) {
    open_stream(&out->data);
    open_stream(&out->views);
    open_stream(&out->accessors);
    PUT(out->members, ",'animations':[");
    for (size_t i = 0; i < sizeof styles / sizeof *styles; i++) {
        add_clip(out, &styles[i]);
    }
    PUT(out->members, "],'skins':[");
    add_skin(out, 0);
    add_skin(out, 1);
    PUT(out->members, "],'meshes':[");
    add_mesh(out, true);
    add_mesh(out, false);
    PUT(out->members, "],'accessors':[%s]", close_stream(&out->accessors));
    PUT(out->members, ",'bufferViews':[%s]", close_stream(&out->views));
    const char *data = close_stream(&out->data);
    PUT(out->members, ",'buffers':[{'uri':'rig.bin','byteLength':%zu}]", out->data.size);
    write_bytes("rig.bin", data, out->data.size);
}

const char *rig_write(const rig *self) {
    writer out = {.rig = self, .seed = self->seed};
    open_stream(&out.members);
    add_nodes(&out);
    if (self->seed) {
        add_clips_and_meshes(&out);
    }
    return write_text("rig.gltf", json(text("{'asset':{'version':'2.0'},%s}", close_stream(&out.members))));
}
