/* The writer on scenes that real files rarely hold, and saving. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "export/gltf_write.h"
#include "export/save.h"
#include "same_scene.h"

static const sn_scene_node lone_node = {.name = "a \"quoted\"\\\n name",
                                        .parent = SINEW_NONE,
                                        .rest = {{0.1F, 2, 3}, {0, 0, 0, 1}, {1, -1, 1}},
                                        .geometry = SINEW_NONE,
                                        .skin = SINEW_NONE};

static sn_scene_clip clip_after_writing(sn_arena *arena, float duration, const sn_scene_track *track) {
    const sn_scene_clip clip = {"clip", duration, track ? 1 : 0, .tracks = track};
    const sn_scene scene = {.node_count = 1, .nodes = &lone_node, .clip_count = 1, .clips = &clip};
    sn_scene copy = written_and_read(arena, &scene);
    ck_assert_int_eq(copy.clip_count, 1);
    ck_assert_int_eq(copy.clips[0].track_count, 1);
    return copy.clips[0];
}

static void nodes_alone_keep_their_bits_and_names(sn_arena *arena, const void *context) {
    (void)context;
    const sn_scene scene = {.node_count = 1, .nodes = &lone_node};
    sn_scene copy = written_and_read(arena, &scene);
    assert_same_scene(&copy, &scene, 0);
    sn_bytes file = sn_gltf_write(&scene, arena);
    ck_assert_uint_eq(file.size % 4, 0);
    assert_contains(text("%.*s", (int)file.size - 20, (const char *)file.data + 20), "[0.1,2,3]");
}

static void an_empty_clip_keeps_its_length(sn_arena *arena, const void *context) {
    (void)context;
    sn_scene_clip clip = clip_after_writing(arena, 2.5F, NULL);
    assert_near(clip.duration, 2.5, 0);
    assert_near(clip.tracks[0].values[1], 2, 0);
}

static void a_spline_that_ends_early_is_held(sn_arena *arena, const void *context) {
    (void)context;
    const float values[] = {1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6};
    const float held[] = {1, 2, 3, 4, 5, 0, 0, 5, 0};
    const sn_scene_track track = {0, SN_POSITION, SN_CUBIC, 3, 2, (const float[]){0, 1}, values};
    sn_scene_clip clip = clip_after_writing(arena, 3, &track);
    assert_near(clip.duration, 3, 0);
    ck_assert_uint_eq(clip.tracks[0].key_count, 3);
    for (size_t i = 0; i < SN_COUNT(held) * 3; i++) {
        assert_near(clip.tracks[0].values[i], held[i / 3], 0);
    }
}

static void a_lone_spline_key_becomes_a_unit_rotation(sn_arena *arena, const void *context) {
    (void)context;
    const float values[] = {9, 9, 9, 9, 0, 3, 0, 4, 9, 9, 9, 9};
    const sn_scene_track track = {0, SN_ROTATION, SN_CUBIC, 4, 1, (const float[]){1}, values};
    sn_scene_track copy = clip_after_writing(arena, 1, &track).tracks[0];
    ck_assert(copy.interpolation == SN_LINEAR);
    assert_near(copy.values[1], 0.6, 1e-7);
    assert_near(copy.values[3], 0.8, 1e-7);
}

static void times_rise_from_zero(sn_arena *arena, const void *context) {
    (void)context;
    const float values[12] = {0};
    const sn_scene_track track = {0, SN_SCALE, SN_STEP, 3, 4, (const float[]){-1, 0, 1, 1}, values};
    const float *times = clip_after_writing(arena, 1, &track).tracks[0].times;
    ck_assert(times[0] == 0 && times[1] > 0 && times[1] < 1e-30F);
    ck_assert(times[2] == 1 && times[3] == nextafterf(1, 2));
}

static sn_scene scene_of(sn_arena *arena, const sn_geometry *geometry, int32_t joint_count) {
    sn_scene_node *nodes = SN_NEW(arena, sn_scene_node, joint_count + 1);
    int32_t *joints = SN_NEW(arena, int32_t, joint_count);
    for (int32_t i = 0; i <= joint_count; i++) {
        nodes[i] = lone_node;
        nodes[i].parent = i == 0 ? SINEW_NONE : 0;
    }
    for (int32_t i = 0; i < joint_count; i++) {
        joints[i] = i + 1;
    }
    nodes[0].geometry = 0;
    nodes[0].skin = joint_count > 0 ? 0 : SINEW_NONE;
    sn_scene_skin skin = {joint_count, joints, SN_NEW(arena, sinew_mat3x4, joint_count)};
    return (sn_scene){joint_count + 1,
                      joint_count > 0,
                      1,
                      0,
                      nodes,
                      SN_COPY(arena, sn_scene_skin, &skin, 1),
                      geometry,
                      NULL};
}

/* Too many vertices for 16-bit indices, too many joints for 8 bits, and joints that repeat in a vertex. */
static void a_large_random_mesh_survives(sn_arena *arena, const void *context) {
    (void)context;
    enum { VERTICES = 66000, JOINTS = 300, INFLUENCES = 8 };
    uint64_t seed = 7;
    float *positions = SN_NEW(arena, float, VERTICES * 3);
    uint32_t *corners = SN_NEW(arena, uint32_t, VERTICES);
    uint16_t *joints = SN_NEW(arena, uint16_t, VERTICES * INFLUENCES);
    float *weights = SN_NEW(arena, float, VERTICES *INFLUENCES);
    for (uint32_t i = 0; i < VERTICES * INFLUENCES; i++) {
        positions[i % (VERTICES * 3)] = random_between(&seed, -5, 5);
        corners[i % VERTICES] = VERTICES - 1 - i % VERTICES;
        joints[i] = (uint16_t)(random_next(&seed) % JOINTS);
        weights[i] = 1.0F / INFLUENCES;
    }
    const sn_morph_target morph = {"bulge", 2, (const uint32_t[]){5, VERTICES - 1}, positions, NULL};
    const sn_surface surface = {.triangle_count = VERTICES / 3, .color = {0.25F, 0.5F, 1, 0.5F}};
    const sn_geometry geometry = {.vertex_count = VERTICES,
                                  .positions = positions,
                                  .influence_count = INFLUENCES,
                                  .joints = joints,
                                  .weights = weights,
                                  .triangle_count = VERTICES / 3,
                                  .triangles = corners,
                                  .morph_count = 1,
                                  .morphs = &morph,
                                  .surface_count = 1,
                                  .surfaces = &surface};
    sn_scene scene = scene_of(arena, &geometry, JOINTS);
    sn_scene copy = written_and_read(arena, &scene);
    assert_same_scene(&copy, &scene, 0);
}

static void morphs_without_vertices_keep_their_names(sn_arena *arena, const void *context) {
    (void)context;
    const sn_morph_target morphs[] = {{.name = "smile"}, {.name = NULL}};
    const sn_geometry geometry = {.morph_count = 2, .morphs = morphs};
    sn_scene scene = scene_of(arena, &geometry, 0);
    sn_geometry copy = written_and_read(arena, &scene).geometries[0];
    ck_assert_int_eq(copy.morph_count, 2);
    ck_assert_str_eq(copy.morphs[0].name, "smile");
    ck_assert_ptr_null(copy.morphs[1].name);
}

static void only_the_joints_of_a_shown_skin_stop_being_hidden(sn_arena *arena, const void *context) {
    (void)context;
    const sn_geometry geometry = {0};
    sn_scene scene = scene_of(arena, &geometry, 1);
    sn_scene_node nodes[] = {scene.nodes[0], lone_node, lone_node};
    nodes[1].hidden = nodes[2].hidden = true;
    scene.nodes = nodes;
    scene.node_count = SN_COUNT(nodes);
    sn_scene copy = written_and_read(arena, &scene);
    ck_assert(!copy.nodes[1].hidden && copy.nodes[2].hidden);
}

static void (*const steps[])(sn_arena *arena,
                             const void *context) = {nodes_alone_keep_their_bits_and_names,
                                                     an_empty_clip_keeps_its_length,
                                                     a_spline_that_ends_early_is_held,
                                                     a_lone_spline_key_becomes_a_unit_rotation,
                                                     times_rise_from_zero,
                                                     a_large_random_mesh_survives,
                                                     morphs_without_vertices_keep_their_names,
                                                     only_the_joints_of_a_shown_skin_stop_being_hidden};

START_TEST(writing) {
    with_arena(steps[_i], NULL);
}
END_TEST

static void write_mannequin(void *context) {
    sn_load *load = context;
    sn_scene scene = read_scene(&load->scratch, source_path("animators/mannequin.glb"));
    uint64_t room = *(const uint64_t *)load->options.report_user;
    load->options.memory_limit = load->bytes_held + room;
    sn_gltf_write(&scene, &load->scratch);
}

/* The file alone is half a megabyte. Sanitizers see to it that nothing leaks. */
START_TEST(running_out_of_memory_is_an_error) {
    uint64_t room = (uint64_t)_i * 100000;
    sinew_error error;
    sn_load load;
    sn_load_begin(&load, NULL, &(sinew_load_options){.report_user = &room}, &error);
    ck_assert(!sn_try(&load, write_mannequin, &load));
    sn_load_end(&load);
    ck_assert_int_eq(error.status, SINEW_ERROR_LIMIT);
}
END_TEST

static void save_greeting(void *context) {
    sn_load *load = context;
    sn_save_file(load, load->path, (sn_bytes){(const uint8_t *)"hello", 5});
}

static sinew_error save_to(const char *path) {
    sinew_error error;
    sn_load load;
    sn_load_begin(&load, path, NULL, &error);
    sn_try(&load, save_greeting, &load);
    sn_load_end(&load);
    return error;
}

START_TEST(saving_replaces_the_file_and_no_other) {
    const char *path = write_text("out.glb", "a longer, older file");
    const char *neighbour = write_text(text(".sinew-%ld-1", (long)getpid()), "not ours");
    ck_assert_int_eq(save_to(path).status, SINEW_OK);
    ck_assert_str_eq(read_file(path, NULL), "hello");
    ck_assert_str_eq(read_file(neighbour, NULL), "not ours");
}
END_TEST

START_TEST(a_failed_save_names_the_file_and_leaves_nothing) {
    sinew_error error = save_to(temp_path("absent/out.glb"));
    assert_contains(error.message, "absent/out.glb: error: cannot write the file");

    struct stat status;
    ck_assert(make_folder(temp_path("folder")));
    ck_assert_int_eq(save_to(temp_path("folder")).status, SINEW_ERROR_FILE);
    ck_assert_int_ne(stat(temp_path(text(".sinew-%ld-2", (long)getpid())), &status), 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, writing, 0, SN_COUNT(steps));
    tcase_add_loop_test(tests, running_out_of_memory_is_an_error, 0, 5);
    tcase_add_test(tests, saving_replaces_the_file_and_no_other);
    tcase_add_test(tests, a_failed_save_names_the_file_and_leaves_nothing);
}
