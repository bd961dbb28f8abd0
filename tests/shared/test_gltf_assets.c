/* The reader alone, on real files. The counts are those that come with the files. */
#include <dirent.h>
#include <string.h>

#include "formats/gltf_reader.h"
#include "support/harness.h"
#include "support/scene_reading.h"

static scene_reading try_asset(const char *name, sn_gltf_extent extent) {
    const char *path = shared_path(text("assets/%s", name));
    size_t size = 0;
    const uint8_t *data = (const uint8_t *)read_file(path, &size);
    ck_assert_msg(sn_is_gltf((sn_bytes){data, size}), "%s", name);
    return try_scene((sn_bytes){data, size}, path, extent, NULL);
}

static sn_scene read_asset(const char *name, sn_gltf_extent extent) {
    scene_reading reading = try_asset(name, extent);
    ck_assert_msg(reading.loaded, "%s", reading.error.message);
    return reading.scene;
}

START_TEST(every_model_reads_to_every_extent) {
    const char *name = (const char *[]){"blender", "characters", "generator", "gltfpack", "khronos"}[_i];
    DIR *folder = opendir(shared_path(text("assets/%s", name)));
    ck_assert_ptr_nonnull(folder);
    int count = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        bool readable =
            strstr(entry->d_name, ".gl") && (sn_gltf_has_meshopt() || !strstr(entry->d_name, "meshopt"));
        for (int extent = SN_GLTF_CLIPS; readable && extent <= SN_GLTF_APPEARANCE; extent++, count++) {
            ck_assert_int_gt(read_asset(text("%s/%s", name, entry->d_name), extent).node_count, 0);
        }
    }
    closedir(folder);
    ck_assert_int_gt(count, 0);
}
END_TEST

static const struct {
    const char *file;
    int skins, joints, meshes, vertices, clips;
    const char *clip;
    double duration;
} characters[] = {
    {"AnimationLibrary_Godot_Standard.gltf", 1, 53, 1, 8547, 46, "Walk_Loop", 1.333},
    {"Knight.glb", 1, 41, 6 + 9, 3716 + 3308, 76, "Walking_C", 1.6},
    {"mannequiny-0.3.0.glb", 1, 45, 1, 10366, 10, "run", 0.633},
    {"RobotExpressive.glb", 2, 43, 14, 7214, 14, "Idle", 3.333},
    {"Fox.glb", 1, 24, 1, 1728, 3, "Run", 1.158},
};

START_TEST(characters_have_their_counts) {
    sn_scene scene = read_asset(text("characters/%s", characters[_i].file), SN_GLTF_MESHES);
    ck_assert_int_eq(scene.skin_count, characters[_i].skins);
    ck_assert_int_eq(scene.skins[0].joint_count, characters[_i].joints);
    ck_assert_int_eq(scene.geometry_count, characters[_i].meshes);
    ck_assert_int_eq(scene.clip_count, characters[_i].clips);
    uint32_t vertices = 0;
    for (int32_t i = 0; i < scene.geometry_count; i++) {
        vertices += scene.geometries[i].vertex_count;
    }
    ck_assert_int_eq(vertices, characters[_i].vertices);
    float duration = -1;
    for (int32_t i = 0; i < scene.clip_count; i++) {
        duration = strcmp(scene.clips[i].name, characters[_i].clip) == 0 ? scene.clips[i].duration : duration;
    }
    assert_near(duration, characters[_i].duration, 0.0005);
}
END_TEST

START_TEST(the_fox_has_its_texture) {
    sn_scene scene = read_asset("characters/Fox.glb", SN_GLTF_APPEARANCE);
    ck_assert_mem_eq(scene.geometries[0].surfaces[0].image, "\x89PNG", 4);
    ck_assert_ptr_nonnull(scene.geometries[0].uvs);
}
END_TEST

typedef struct mesh_sums {
    double positions, facing;
} mesh_sums;

/* Means over the corners of the triangles, which no order of the vertices changes. */
static mesh_sums sum_mesh(const char *name) {
    const sn_geometry *geometry = read_asset(name, SN_GLTF_MESHES).geometries;
    const size_t corners = 3 * (size_t)geometry->triangle_count;
    mesh_sums sums = {0, 0};
    for (size_t i = 0; i < 3 * corners; i++) {
        size_t at = 3 * (size_t)geometry->triangles[i / 3] + i % 3;
        sums.positions += geometry->positions[at];
        sums.facing += geometry->positions[at] * geometry->normals[at];
    }
    return (mesh_sums){sums.positions / (double)corners, sums.facing / (double)corners};
}

/* The two files were packed alike, but for the compression and its filters. */
START_TEST(a_compressed_mesh_matches_the_quantised_one) {
    mesh_sums plain = sum_mesh("gltfpack/AnimationLibrary_quantized.glb");
    mesh_sums compressed = sum_mesh("gltfpack/AnimationLibrary_meshopt.glb");
    assert_near(compressed.positions, plain.positions, 0);
    assert_near(compressed.facing / plain.facing, 1, 0.02);
}
END_TEST

START_TEST(other_formats_are_named) {
    assert_contains(try_asset("mocap/walk.fbx", SN_GLTF_CLIPS).error.message, "an FBX file");
    assert_contains(try_asset("mocap/cmu_05_20_dance.bvh", SN_GLTF_CLIPS).error.message, "a BVH file");
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    tcase_add_loop_test(tests, every_model_reads_to_every_extent, 0, 5);
    tcase_add_loop_test(tests, characters_have_their_counts, 0, SN_COUNT(characters));
    tcase_add_test(tests, the_fox_has_its_texture);
    tcase_add_test(tests, other_formats_are_named);
    if (sn_gltf_has_meshopt()) {
        tcase_add_test(tests, a_compressed_mesh_matches_the_quantised_one);
    }
}
