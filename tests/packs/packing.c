#include "packs/packing.h"

#include <stdlib.h>
#include <string.h>

#include "base/crc32.h"
#include "base/limits.h"
#include "export/pack.h"
#include "support/rig.h"
#include "support/saved.h"

typedef struct packing {
    sn_load load;
    const char *name;
    bool strips;
    packed result;
} packing;

static void note_problem(void *user, const sinew_error *problem) {
    packed *result = user;
    result->warnings = text("%s%s\n", result->warnings, problem->message);
}

static void write_pack(void *context) {
    packing *job = context;
    const sn_bytes source = sn_given_or_read(&job->load.scratch, NULL, SN_MAX_ANIMATOR_BYTES);
    const sn_bytes bytes = sn_pack_animator(&job->load, source, job->strips);
    job->result.path = write_bytes(job->name, bytes.data, bytes.size);
}

packed pack_file(const char *source, const char *name, bool strips) {
    packing job = {.name = name, .strips = strips, .result.warnings = ""};
    sn_load_begin(&job.load, source,
                  &(sinew_load_options){.report = note_problem, .report_user = &job.result}, NULL);
    const bool is_packed = sn_try(&job.load, write_pack, &job);
    sn_load_end(&job.load);
    ck_assert_msg(is_packed, "%.900s", job.result.warnings);
    job.result.bytes.data = (const uint8_t *)read_file(job.result.path, &job.result.bytes.size);
    return job.result;
}

sinew_animator *load_file(const char *path, const sinew_load_options *options) {
    sinew_error error;
    sinew_animator *animator = sinew_animator_load(path, options, &error);
    ck_assert_msg(animator, "%s", error.message);
    return animator;
}

const char *refusal_of(const char *path, const sinew_load_options *options) {
    sinew_error error;
    ck_assert_ptr_null(sinew_animator_load(path, options, &error));
    return text("%s", error.message);
}

static void put_little_endian(uint8_t *bytes, uint64_t number, int size) {
    for (int i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(number >> 8 * i);
    }
}

void reseal(uint8_t *bytes, size_t size) {
    put_little_endian(bytes + 16, size, 8);
    put_little_endian(bytes + 8, sn_crc32(bytes + 12, size - 12), 4);
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return !a == !b && (!a || memcmp(a, b, size) == 0);
}

#define SAME(a, b, member, count) same_bytes((a)->member, (b)->member, (size_t)(count) * sizeof *(a)->member)

static bool same_names(const char *a, const char *b) {
    return same_bytes(a, b, 0) && (!a || strcmp(a, b) == 0);
}

static bool same_meshes(const sinew_mesh_info *a, const sinew_mesh_info *b) {
    const size_t vertices = a->vertex_count;
    const size_t influences = vertices * (size_t)a->influence_count;
    return a->bone == b->bone && a->skin == b->skin && vertices == b->vertex_count &&
           a->triangle_count == b->triangle_count && a->first_morph == b->first_morph &&
           a->morph_count == b->morph_count && a->influence_count == b->influence_count &&
           a->surface_count == b->surface_count && SAME(a, b, triangles, 3 * a->triangle_count) &&
           SAME(a, b, positions, 3 * vertices) && SAME(a, b, normals, 3 * vertices) &&
           SAME(a, b, joints, influences) && SAME(a, b, weights, influences) &&
           SAME(a, b, uvs, 2 * vertices) && SAME(a, b, colors, 3 * vertices);
}

static bool same_targets(const sinew_morph_target *a, const sinew_morph_target *b) {
    return same_names(a->name, b->name) && a->count == b->count &&
           (a->count == 0 || (SAME(a, b, vertices, a->count) && SAME(a, b, positions, 3 * a->count) &&
                              SAME(a, b, normals, 3 * a->count)));
}

static bool same_surfaces(const sinew_surface *a, const sinew_surface *b) {
    return a->first_triangle == b->first_triangle && a->triangle_count == b->triangle_count &&
           SAME(a, b, color, 4) && a->image_size == b->image_size && SAME(a, b, image, a->image_size);
}

static bool same_bones(const sinew_bone_info *a, const sinew_bone_info *b) {
    return same_names(a->name, b->name) && a->parent == b->parent && a->node == b->node &&
           same_bytes(&a->rest, &b->rest, sizeof a->rest);
}

static bool same_skins(const sinew_skin_info *a, const sinew_skin_info *b) {
    return a->joint_count == b->joint_count && SAME(a, b, joints, a->joint_count) &&
           SAME(a, b, inverse_binds, a->joint_count);
}

void assert_same_models(const sinew_model *a, const sinew_model *b) {
    bool same = sinew_bone_count(a) == sinew_bone_count(b) && sinew_skin_count(a) == sinew_skin_count(b) &&
                sinew_mesh_count(a) == sinew_mesh_count(b) && sinew_morph_count(a) == sinew_morph_count(b);
    for (sinew_bone i = 0; same && i < sinew_bone_count(a); i++) {
        same = same_bones(sinew_get_bone(a, i), sinew_get_bone(b, i));
    }
    for (int32_t i = 0; same && i < sinew_skin_count(a); i++) {
        same = same_skins(sinew_get_skin(a, i), sinew_get_skin(b, i));
    }
    for (int32_t i = 0; same && i < sinew_mesh_count(a); i++) {
        same = same_meshes(sinew_get_mesh(a, i), sinew_get_mesh(b, i));
        for (int32_t k = 0; same && sinew_get_morph_target(a, i, k); k++) {
            same = same_targets(sinew_get_morph_target(a, i, k), sinew_get_morph_target(b, i, k));
        }
        for (int32_t k = 0; same && sinew_get_surface(a, i, k); k++) {
            same = same_surfaces(sinew_get_surface(a, i, k), sinew_get_surface(b, i, k));
        }
    }
    ck_assert_msg(same, "the models differ");
}

static bool same_skinning(sinew_instance *const pair[2], int32_t mesh, size_t floats) {
    float *vertices = calloc(4 * floats + 1, sizeof(float));
    bool same = vertices != NULL;
    for (size_t i = 0; same && i < 2; i++) {
        same = sinew_skin_mesh(pair[i], mesh, vertices + 2 * i * floats, vertices + (2 * i + 1) * floats);
    }
    same = same && same_bytes(vertices, vertices + 2 * floats, 2 * floats * sizeof(float));
    free(vertices);
    return same;
}

static bool same_matrices(sinew_instance *const pair[2], const sinew_model *model, bool skins_meshes) {
    bool same = same_bytes(sinew_model_pose(pair[0]), sinew_model_pose(pair[1]),
                           (size_t)sinew_bone_count(model) * sizeof(sinew_mat3x4));
    for (int32_t i = 0; i < sinew_skin_count(model); i++) {
        same &= same_bytes(sinew_palette(pair[0], i), sinew_palette(pair[1], i),
                           (size_t)sinew_get_skin(model, i)->joint_count * sizeof(sinew_mat3x4));
    }
    for (int32_t i = 0; skins_meshes && i < sinew_mesh_count(model); i++) {
        same &= same_skinning(pair, i, 3 * (size_t)sinew_get_mesh(model, i)->vertex_count);
    }
    return same;
}

static void swap_states(sinew_instance *const pair[2]) {
    const saved blocks[2] = {save(pair[0]), save(pair[1])};
    ck_assert(same_blocks(blocks[0], blocks[1]));
    for (int i = 0; i < 2; i++) {
        sinew_reset(pair[i]);
        ck_assert(sinew_restore(pair[i], blocks[1 - i].bytes, blocks[1 - i].size));
    }
}

static void set_controllers(const sinew_animator *animator, sinew_instance *instance, uint64_t *seed) {
    for (sinew_controller i = 0; i < sinew_controller_count(animator); i++) {
        sinew_set(instance, i, random_between(seed, -1, 2));
    }
}

static void compare_runs(const sinew_animator *const animators[2], int frames, bool has_same_handles) {
    sinew_instance *const pair[] = {sinew_instance_create(animators[0], NULL),
                                    sinew_instance_create(animators[1], NULL)};
    uint64_t seeds[] = {7, 7};
    for (int frame = 0; frame < frames; frame++) {
        for (int i = 0; i < 2; i++) {
            (has_same_handles ? rig_stir : set_controllers)(animators[i], pair[i], &seeds[i]);
            sinew_update(pair[i], random_between(&seeds[i], 0, 0.2F));
        }
        const sinew_motion motions[2] = {sinew_root_motion(pair[0]), sinew_root_motion(pair[1])};
        ck_assert_msg(same_matrices(pair, sinew_animator_model(animators[0]), frame % 16 == 0) &&
                          same_bytes(&motions[0], &motions[1], sizeof *motions) &&
                          sinew_event_count(pair[0]) == sinew_event_count(pair[1]) &&
                          (!has_same_handles || outputs_hash(pair[0]) == outputs_hash(pair[1])),
                      "frame %d differs", frame);
        if (has_same_handles && frame % 8 == 3) {
            swap_states(pair);
        }
    }
    sinew_instance_destroy(pair[0]);
    sinew_instance_destroy(pair[1]);
}

void assert_same_animators(const sinew_animator *a, const sinew_animator *b, int frames) {
    assert_same_models(sinew_animator_model(a), sinew_animator_model(b));
    ck_assert(sinew_animator_fingerprint(a) == sinew_animator_fingerprint(b));
    ck_assert_int_eq(sinew_clip_count(a), sinew_clip_count(b));
    for (sinew_clip i = 0; i < sinew_clip_count(a); i++) {
        ck_assert_str_eq(sinew_get_clip(a, i)->name, sinew_get_clip(b, i)->name);
        ck_assert(sinew_get_clip(a, i)->bytes == sinew_get_clip(b, i)->bytes);
    }
    compare_runs((const sinew_animator *const[]){a, b}, frames, true);
}

void assert_same_poses(const sinew_animator *a, const sinew_animator *b, int frames) {
    compare_runs((const sinew_animator *const[]){a, b}, frames, false);
}
