/* Real files come back from the writer as they went in. */
#include "same_scene.h"

static const char *const files[] = {"characters/AnimationLibrary_Godot_Standard.gltf",
                                    "characters/Fox.glb",
                                    "characters/Knight.glb",
                                    "characters/RobotExpressive.glb",
                                    "gltfpack/AnimationLibrary_quantized.glb",
                                    "blender/01_cs_morph.gltf",
                                    "generator/Animation_SamplerType_01.gltf",
                                    "generator/Animation_Skin_07.gltf",
                                    "khronos/AnimatedMorphCube.gltf",
                                    "khronos/InterpolationTest.gltf",
                                    "khronos/RecursiveSkeletons.glb",
                                    "khronos/SimpleSparseAccessor.gltf"};

static void round_trip(sn_arena *arena, const void *path) {
    sn_scene original = read_scene(arena, path);
    sn_scene copy = written_and_read(arena, &original);
    assert_same_scene(&copy, &original, 1e-6);
}

START_TEST(a_real_file_survives) {
    with_arena(round_trip, shared_path(text("assets/%s", files[_i])));
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    tcase_add_loop_test(tests, a_real_file_survives, 0, SN_COUNT(files));
}
