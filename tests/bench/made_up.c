/* Limbs hang from one root. Each clip swings every bone with keys of its own, and moves the root. */
#include "made_up.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LIMB_BONES = 8, KEYS_A_SECOND = 30 };

static const char *const file_names[BENCH_FILE_COUNT] = {BENCH_MADE_UP_PATH, BENCH_MADE_UP_MODEL, "hero.bin"};

static const char *comma(int index) {
    return index > 0 ? "," : "";
}

/* ---- The model. A clip's accessors are its times, each bone's turns, and the root's moves. */

static void write_keys(FILE *out, bench_size size, int clip) {
    for (int key = 0; key < size.keys; key++) {
        (void)fwrite(&(float){(float)key / KEYS_A_SECOND}, sizeof(float), 1, out);
    }
    for (int bone = 0; bone < size.bones; bone++) {
        const float phase = 6 * bench_random(bone, (uint32_t)clip);
        for (int key = 0; key < size.keys; key++) {
            const float half = 0.2F * sinf(phase + 0.15F * (float)key);
            const float turn[4] = {0.8F * sinf(half), 0, 0.6F * sinf(half), cosf(half)};
            (void)fwrite(turn, sizeof turn, 1, out);
        }
    }
    for (int key = 0; key < size.keys; key++) {
        const float position[3] = {0, 1 + 0.05F * sinf(0.3F * (float)key), 0.04F * (float)key};
        (void)fwrite(position, sizeof position, 1, out);
    }
}

static void write_nodes(FILE *out, int count) {
    (void)fputs("\"nodes\":[{\"name\":\"b0\",\"children\":[1", out);
    for (int bone = 1 + LIMB_BONES; bone < count; bone += LIMB_BONES) {
        (void)fprintf(out, ",%d", bone);
    }
    (void)fputs("]}", out);
    for (int bone = 1; bone < count; bone++) {
        const float angle = 6 * bench_random((bone - 1) / LIMB_BONES, 0);
        (void)fprintf(out, ",{\"name\":\"b%d\",\"translation\":[%.3f,%.3f,0]", bone, 0.1 * sinf(angle),
                      0.1 * cosf(angle));
        if (bone % LIMB_BONES != 0 && bone + 1 < count) {
            (void)fprintf(out, ",\"children\":[%d]", bone + 1);
        }
        (void)fputs("}", out);
    }
    (void)fputs("]", out);
}

static void write_accessors(FILE *out, bench_size size) {
    static const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4"};
    size_t offset = 0;
    (void)fputs(",\"accessors\":[", out);
    for (int i = 0; i < size.clips * (size.bones + 2); i++) {
        const int within = i % (size.bones + 2);
        const int width = within == 0 ? 1 : 4 - (within > size.bones);
        (void)fprintf(
            out,
            "%s{\"bufferView\":0,\"byteOffset\":%zu,\"componentType\":5126,\"type\":\"%s\",\"count\":%d}",
            comma(i), offset, types[width], size.keys);
        offset += sizeof(float) * width * size.keys;
    }
    (void)fprintf(out, "],\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu}]", offset);
    (void)fprintf(out, ",\"buffers\":[{\"uri\":\"%s\",\"byteLength\":%zu}]", file_names[BENCH_BUFFER_FILE],
                  offset);
}

static void write_clip(FILE *out, int bones, int clip) {
    const int times = clip * (bones + 2);
    (void)fprintf(out, "%s{\"name\":\"c%d\",\"samplers\":[", comma(clip), clip);
    for (int i = 0; i <= bones; i++) {
        (void)fprintf(out, "%s{\"input\":%d,\"output\":%d}", comma(i), times, times + 1 + i);
    }
    (void)fputs("],\"channels\":[", out);
    for (int i = 0; i <= bones; i++) {
        (void)fprintf(out, "%s{\"sampler\":%d,\"target\":{\"node\":%d,\"path\":\"%s\"}}", comma(i), i,
                      i < bones ? i : 0, i < bones ? "rotation" : "translation");
    }
    (void)fputs("]}", out);
}

static void write_model(FILE *gltf, FILE *buffer, bench_size size) {
    (void)fputs("{\"asset\":{\"version\":\"2.0\"},", gltf);
    write_nodes(gltf, size.bones);
    write_accessors(gltf, size);
    (void)fputs(",\"animations\":[", gltf);
    for (int clip = 0; clip < size.clips; clip++) {
        write_clip(gltf, size.bones, clip);
        write_keys(buffer, size, clip);
    }
    (void)fputs("]}", gltf);
}

/* ---- The animator */

static void write_rule(FILE *out, bench_size size, int index) {
    enum { CLIP, MASKED_CLIP, BLEND_SPACE, ROTATOR, IK, KINDS };
    const int clip = index % size.clips;
    const int limb = 1 + index / KINDS % ((size.bones - 1) / LIMB_BONES) * LIMB_BONES;
    (void)fprintf(out, "%s{\"weight\":{\"controller\":\"k%d\",\"curve\":[[0,0],[1,1]]},", comma(index),
                  index);
    switch (index % KINDS) {
    case CLIP:
        (void)fprintf(out, "\"type\":\"animation\",\"clip\":\"c%d\"}", clip);
        break;
    case MASKED_CLIP:
        (void)fprintf(out, "\"type\":\"animation\",\"clip\":\"c%d\",\"bones\":[\"b%d/\"]}", clip, limb);
        break;
    case BLEND_SPACE:
        (void)fprintf(out,
                      "\"type\":\"blend_space\",\"x\":\"k0\","
                      "\"points\":[{\"at\":0,\"clip\":\"c%d\"},{\"at\":1,\"clip\":\"c%d\"}]}",
                      clip, (clip + 1) % size.clips);
        break;
    case ROTATOR:
        (void)fprintf(out,
                      "\"type\":\"bone_rotator\",\"bones\":[\"b%d\"],\"axis\":[0,1,0],\"angle\":[0,45],"
                      "\"amount\":\"k0\"}",
                      limb);
        break;
    default:
        (void)fprintf(out, "\"type\":\"ik\",\"root\":\"b%d\",\"tip\":\"b%d\",\"goal\":[0,1,0]}", limb,
                      limb + 2);
    }
}

static void write_animator(FILE *out, bench_size size) {
    (void)fprintf(out, "{\"model\":\"%s\",\"root_motion\":{\"bone\":\"b0\"},\"controllers\":{",
                  file_names[BENCH_GLTF_FILE]);
    for (int i = 0; i < size.rules; i++) {
        (void)fprintf(out, "%s\"k%d\":{}", comma(i), i);
    }
    (void)fputs("},\"rules\":[", out);
    for (int i = 0; i < size.rules; i++) {
        write_rule(out, size, i);
    }
    (void)fputs("]}", out);
}

/* ---- The files */

bench_made_up bench_make_up(bench_size size) {
    bench_made_up files = {0};
    FILE *streams[BENCH_FILE_COUNT];
    for (int i = 0; i < BENCH_FILE_COUNT; i++) {
        streams[i] = bench_made(open_memstream(&files.contents[i], &files.sizes[i]));
    }
    write_animator(streams[BENCH_ANIMATOR_FILE], size);
    write_model(streams[BENCH_GLTF_FILE], streams[BENCH_BUFFER_FILE], size);
    for (int i = 0; i < BENCH_FILE_COUNT; i++) {
        if (fclose(streams[i]) != 0) {
            bench_fail("out of memory");
        }
    }
    return files;
}

void bench_free_made_up(bench_made_up *files) {
    for (int i = 0; i < BENCH_FILE_COUNT; i++) {
        free(files->contents[i]);
    }
}

static bool open_file(void *user, const char *path, const void **data, size_t *size) {
    const bench_made_up *files = user;
    for (int i = 0; i < BENCH_FILE_COUNT; i++) {
        if (strcmp(path, file_names[i]) == 0) {
            *data = files->contents[i];
            *size = files->sizes[i];
            return true;
        }
    }
    return false;
}

sinew_files bench_files_of(bench_made_up *files) {
    return (sinew_files){.open = open_file, .user = files};
}
