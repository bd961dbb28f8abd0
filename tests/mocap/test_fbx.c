#include <stdlib.h>
#include <string.h>

#include <sinew/sinew.h>

#include "mocap/importing.h"

static const char pivot[] = "P: \"RotationPivot\", \"Vector3D\", \"Vector\", \"\", 50, 0, 0";

static const char *crane(void) {
    return read_file(source_path("tests/data/crane.fbx"), NULL);
}

static outcome import_text(const char *content) {
    write_text("crane.fbx", content);
    return IMPORT("crane.fbx");
}

static const char *vector(const char *name, const char *numbers) {
    return text("P: \"%s\", \"Vector3D\", \"Vector\", \"\", %s\n", name, numbers);
}

START_TEST(a_node_turns_about_its_pivot) {
    output_of(import_text(crane()));
    ck_assert_str_eq(names_of("bones"), "base arm pole tip flag ");
    ck_assert_str_eq(names_of("clips"), "crane ");
    assert_at(bones_at(NULL, 0), "tip", 1.5, 1, 0);
    assert_at(bones_at("crane", 0.5), "tip", 0.5 + sqrt(0.5), 1 + sqrt(0.5), 0);
    assert_at(bones_at("crane", 1), "tip", 0.5, 2, 0);

    const char *all =
        text("%s\n%s%s%s%s", pivot, vector("RotationOffset", "0, 0, 7"), vector("ScalingOffset", "20, 0, 0"),
             vector("ScalingPivot", "100, 0, 0"), vector("Lcl Scaling", "2, 1, 1"));
    output_of(import_text(replaced(crane(), pivot, all)));
    assert_at(bones_at(NULL, 0), "tip", 2.2, 1, 0.07);
    assert_at(bones_at("crane", 1), "tip", 0.5, 2.7, 0.07);
}
END_TEST

/* FBX composes pre-rotation, rotation, and the inverse of post-rotation. */
START_TEST(rotations_before_and_after_are_folded_in) {
    const char *also = _i == 0 ? "" : vector("ScalingPivot", "1, 2, 3");
    output_of(import_text(replaced(crane(), pivot, text("%s%s", also, vector("PreRotation", "90, 0, 0")))));
    assert_at(bones_at("crane", 1), "tip", 0, 1, 1.5);
    output_of(import_text(replaced(crane(), pivot, text("%s%s", also, vector("PostRotation", "0, 0, 90")))));
    assert_at(bones_at(NULL, 0), "tip", 0, -0.5, 0);
    assert_at(bones_at("crane", 1), "tip", 1.5, 1, 0);
}
END_TEST

START_TEST(the_order_of_rotations_is_kept) {
    const char *also = _i == 0 ? "" : vector("ScalingPivot", "1, 2, 3");
    const char *file = replaced(crane(), "\"d|Z\"", "\"d|Z\"\nC: \"OP\", 23, 22, \"d|X\"");
    output_of(import_text(replaced(file, pivot, also)));
    assert_at(bones_at("crane", 1), "tip", 0, 2.5, 0);
    output_of(
        import_text(replaced(file, pivot, text("%sP: \"RotationOrder\", \"enum\", \"\", \"\", 5", also))));
    assert_at(bones_at("crane", 1), "tip", 0, 1, 1.5);
}
END_TEST

START_TEST(an_axis_without_a_curve_rests) {
    const char *file = replaced(crane(), pivot, text("%s\n%s", pivot, vector("Lcl Translation", "30, 0, 0")));
    output_of(import_text(replaced(file, "2, \"Lcl Rotation\"", "2, \"Lcl Translation\"")));
    assert_at(bones_at("crane", 1), "tip", 1.8, 1, 0.9);
    file = replaced(crane(), pivot, text("%s\n%s", pivot, vector("Lcl Rotation", "30, 0, 0")));
    assert_contains(import_text(file).err, "\"arm\" seems to have an angle without keys");
}
END_TEST

START_TEST(units_and_axes_are_the_files_unless_given) {
    const char *file = replaced(crane(), "\"Number\", \"\", 1", "\"Number\", \"\", 2.54");
    file = replaced(file, "\"UpAxis\", \"int\", \"Integer\", \"\", 1", "\"UpAxis\", \"int\", \"\", \"\", 2");
    file = replaced(file, "\"FrontAxis\", \"int\", \"Integer\", \"\", 2",
                    "\"FrontAxis\", \"int\", \"\", \"\", 1");
    output_of(import_text(
        replaced(file, "Sign\", \"int\", \"Integer\", \"\", 1", "Sign\", \"int\", \"\", \"\", -1")));
    assert_at(bones_at("crane", 1), "tip", 1.27, 0, -5.08);
    assert_near(number_at(member(bones_at(NULL, 0), "tip"), 7), 1, 1e-6);
    output_of(IMPORT("crane.fbx", "--unit", "mm", "--up", "y"));
    assert_at(bones_at("crane", 1), "tip", 0.05, 0.2, 0);
    assert_refused(import_text(replaced(file, "2.54", "-1")), 1, "give --unit");
}
END_TEST

static void assert_flag_at(double x, double y, double z) {
    const char *source =
        json("{'model': 'out.glb', 'rules': [{'type': 'animation', 'clip': 'crane', 'time': 1}]}");
    sinew_animator *animator = sinew_animator_load(write_text("crane.json", source), NULL, NULL);
    ck_assert_ptr_nonnull(animator);
    sinew_instance *instance = sinew_instance_create(animator, NULL);
    float positions[9];
    sinew_update(instance, 0);
    ck_assert_int_eq(sinew_get_mesh(sinew_animator_model(animator), 0)->vertex_count, 3);
    ck_assert(sinew_skin_mesh(instance, 0, positions, NULL));
    assert_near(positions[0], x, 2e-3);
    assert_near(positions[1], y, 2e-3);
    assert_near(positions[2], z, 2e-3);
    sinew_instance_destroy(instance);
    sinew_animator_destroy(animator);
}

START_TEST(a_mesh_has_its_offset_and_follows_its_skin) {
    output_of(import_text(crane()));
    assert_at(bones_at(NULL, 0), "flag", 0, 1, 0.1);
    assert_flag_at(0.5, 2.5, 0.1);
    output_of(import_text(replaced(crane(), "C: \"OO\", 11, 10", "")));
    assert_flag_at(2, 1, 0.1);
}
END_TEST

START_TEST(joints_in_several_trees_get_one_top) {
    const char *file =
        replaced(crane(), "C: \"OO\", 4, 1", "C: \"OO\", 4, 0\nC: \"OO\", 13, 11\nC: \"OO\", 4, 13");
    const char *cluster = strstr(file, "Deformer: 12");
    cluster = text("%.*s", (int)(strstr(cluster, "AnimationStack") - cluster), cluster);
    output_of(import_text(replaced(file, cluster, text("%s%s", cluster, replaced(cluster, ": 12", ": 13")))));
    ck_assert_str_eq(names_of("bones"), "#5 base pole arm flag tip ");
    assert_at(bones_at("crane", 1), "tip", 0.5, 2, 0);
}
END_TEST

static const char *const respellings[][2] = {{"\n", "\r\n"},
                                             {"\n", "\r"},
                                             {"; FBX 7.4.0", "\xEF\xBB\xBF; FBX 7.4.0"},
                                             {"; FBX 7.4.0", "; a"},
                                             {"  ", "\t"}};

START_TEST(other_spellings_give_the_same_motion) {
    output_of(import_text(replaced(crane(), respellings[_i][0], respellings[_i][1])));
    assert_at(bones_at("crane", 1), "tip", 0.5, 2, 0);
}
END_TEST

static const char *const take_names[][2] = {{"mixamo.com", "crane "},
                                            {"Lift", "Lift "},
                                            {"base|Lift", "Lift "},
                                            {"base|base|Lift|BaseLayer", "Lift "},
                                            {"base|mixamo.com|Layer0", "crane "}};

START_TEST(a_clip_is_named_by_its_take_or_its_file) {
    output_of(import_text(replaced(crane(), "Take 001", take_names[_i][0])));
    ck_assert_str_eq(names_of("clips"), take_names[_i][1]);
}
END_TEST

START_TEST(clips_fit_a_skeleton_with_other_nodes_above) {
    const char *still = replaced(crane(), "a: 0,90", "a: 0,0");
    write_text("rig.fbx", replaced(replaced(still, "Model::base", "Model::stand"), "0, 100, 0", "30, 0, 70"));
    write_text("lift.fbx", crane());
    output_of(IMPORT("rig.fbx", "lift.fbx"));
    ck_assert_str_eq(names_of("clips"), "lift ");
    assert_at(bones_at("lift", 1), "stand", 0.3, 0, 0.7);
    assert_at(bones_at("lift", 1), "tip", 0.5, 2, 0);
}
END_TEST

static const char *with(const char *file, const char *objects, const char *connections) {
    file = replaced(file, "Objects: {\n", text("Objects: {\n%s", json(objects)));
    return replaced(file, "Connections: {\n", text("Connections: {\n%s", json(connections)));
}

/* A shape of the flag, for one of its channels. */
static const char *with_shape(const char *file, int id, int channel) {
    return with(file,
                text("Geometry: %d, 'Geometry::s%d', 'Shape' {\nIndexes: *1 {\na: 0\n}\n"
                     "Vertices: *3 {\na: 0,0,%d\n}\nNormals: *3 {\na: 0,0,0\n}\n}\n",
                     id, id, id),
                text("C: 'OO', %d, %d\n", id, channel));
}

/* assimp leaks when its parser gives up, and on morphs' keys even though its scene is released. Clang's
 * traces of those end in the C++ library, which sinew does not use. */
static void excuse_assimps_leaks(void) {
    const char *known_leaks = write_text("leaks.txt", "leak:libassimp\nleak:libstdc++\n");
    ck_assert_int_eq(setenv("LSAN_OPTIONS", text("print_suppressions=0:suppressions=%s", known_leaks), 1), 0);
}

/* The flag's channels are 31, "bend", and 32, "wave", which goes from 0 to 1 between two whole seconds. */
static const char *with_wave(const char *file, long long from, long long to) {
    const long long second = 46186158000;
    file = with(file,
                text("Deformer: 30, 'Deformer::', 'BlendShape' {\n}\n"
                     "Deformer: 31, 'SubDeformer::bend', 'BlendShapeChannel' {\n}\n"
                     "Deformer: 32, 'SubDeformer::wave', 'BlendShapeChannel' {\n}\n"
                     "AnimationCurveNode: 33, 'AnimCurveNode::DeformPercent', '' {\n}\n"
                     "AnimationCurve: 34, 'AnimCurve::', '' {\nKeyTime: *2 {\na: %lld,%lld\n}\n"
                     "KeyValueFloat: *2 {\na: 0,100\n}\n}\n",
                     from * second, to * second),
                "C: 'OO', 30, 10\nC: 'OO', 31, 30\nC: 'OO', 32, 30\nC: 'OO', 33, 21\n"
                "C: 'OP', 33, 32, 'DeformPercent'\nC: 'OP', 34, 33, 'd|DeformPercent'\n");
    return with_shape(with_shape(file, 40, 31), 41, 32);
}

static double morph_at(int morph, const char *seconds) {
    const char *line = output_of(SINEW("play", "out.glb", "--clip", "crane", "--time", seconds, "--json"));
    return number_at(member(member(json_line(line, 0), "morphs"), "flag"), morph);
}

START_TEST(morph_keys_may_overrun_their_take) {
    excuse_assimps_leaks();
    output_of(import_text(with_wave(crane(), -1, 3)));
    assert_near(morph_at(1, "0"), 0.25, 2e-3);
    assert_near(morph_at(1, "1"), 0.5, 2e-3);

    const char *later = replaced(crane(), "\"Time\", \"\", 46186158000",
                                 "\"Time\", \"\", 138558474000\n"
                                 "P: \"LocalStart\", \"KTime\", \"Time\", \"\", 92372316000");
    later = replaced(later, "a: 0,46186158000", "a: 92372316000,138558474000");
    output_of(import_text(with_wave(later, 0, 4)));
    assert_near(morph_at(1, "0"), 0.5, 2e-3);
    assert_near(morph_at(1, "1"), 0.75, 2e-3);
}
END_TEST

START_TEST(a_take_without_a_range_may_have_morphs_alone) {
    excuse_assimps_leaks();
    const char *file = replaced(replaced(crane(), "LocalStop", "Other"), "C: \"OO\", 22, 21", "");
    output_of(import_text(with_wave(file, 1, 3)));
    assert_near(morph_at(1, "0.5"), 0.25, 2e-3);
    assert_near(morph_at(1, "2"), 1, 2e-3);
}
END_TEST

START_TEST(in_between_shapes_do_not_take_the_keys_of_others) {
    excuse_assimps_leaks();
    const outcome run = import_text(with_shape(with_wave(crane(), 0, 1), 42, 31));
    assert_contains(run.err, "\"flag\" has in-between shapes");
    assert_near(morph_at(0, "1") + morph_at(1, "1"), 0, 0);
    assert_near(morph_at(2, "1"), 1, 2e-3);
}
END_TEST

/* Gives a mesh a material with an embedded image: the signature of a PNG, and `mark` in base64. */
static const char *with_image(const char *file, int mesh, const char *slot, const char *path,
                              const char *mark) {
    const int id = 100 * mesh;
    return with(
        file,
        text("Material: %d, 'Material::', '' {\n}\n"
             "Texture: %d, 'Texture::', '' {\nRelativeFilename: '%s'\n}\n"
             "Video: %d, 'Video::', 'Clip' {\nRelativeFilename: '%s'\nContent: , 'iVBORw0KGgoA%s'\n}\n",
             id, id + 1, path, id + 2, path, mark),
        text("C: 'OO', %d, %d\nC: 'OP', %d, %d, '%s'\nC: 'OO', %d, %d\n", id, mesh, id + 1, id, slot, id + 2,
             id + 1));
}

static bool result_holds(const char *part) {
    size_t size = 0;
    const char *bytes = read_file(temp_path("out.glb"), &size);
    bool holds = false;
    for (size_t at = 0; at < size && !holds; at++) {
        holds = strncmp(bytes + at, part, strlen(part)) == 0;
    }
    return holds;
}

START_TEST(each_mesh_gets_its_own_image) {
    const char *file = crane();
    for (int mesh = 6; mesh <= 7; mesh++) {
        file = with(file,
                    text("Model: %d, 'Model::sign%d', 'Mesh' {\n}\n"
                         "Geometry: %d, 'Geometry::', 'Mesh' {\nVertices: *9 {\na: 0,0,0,1,0,0,0,1,0\n}\n"
                         "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n"
                         "LayerElementUV: 0 {\nMappingInformationType: 'ByPolygonVertex'\n"
                         "ReferenceInformationType: 'Direct'\nUV: *6 {\na: 0,0,1,0,0,1\n}\n}\n"
                         "LayerElementMaterial: 0 {\nMappingInformationType: 'AllSame'\n"
                         "ReferenceInformationType: 'IndexToDirect'\nMaterials: *1 {\na: 0\n}\n}\n"
                         "Layer: 0 {\nLayerElement: {\nType: 'LayerElementUV'\nTypedIndex: 0\n}\n"
                         "LayerElement: {\nType: 'LayerElementMaterial'\nTypedIndex: 0\n}\n}\n}\n",
                         mesh, mesh, 10 * mesh),
                    text("C: 'OO', %d, 0\nC: 'OO', %d, %d\n", mesh, 10 * mesh, mesh));
    }
    file = with_image(file, 6, "DiffuseColor", "front/paint.png", "Rmlyc3Qh");
    file = _i == 0 ? with_image(file, 7, "DiffuseColor", "back/paint.png", "U2Vjb25k")
                   : with_image(file, 7, "Maya|baseColor", "other.png", "U2Vjb25k");
    output_of(import_text(file));
    ck_assert(result_holds("First!"));
    ck_assert(result_holds("Second"));
}
END_TEST

START_TEST(a_mesh_may_have_the_name_of_a_joint) {
    const char *file = replaced(crane(), "Model::flag", "Model::tip");
    file =
        with(replaced(file, "C: \"OO\", 4, 1", ""), "", "C: 'OO', 4, 1\n"); /* so that the mesh comes first */
    assert_contains(import_text(file).err, "two nodes are called \"tip\"");
    assert_flag_at(0.5, 2.5, 0.1);
}
END_TEST

START_TEST(bad_files_are_refused) {
    excuse_assimps_leaks();
    for (int length = 30; length < (int)strlen(crane()) - 3; length += 199) {
        assert_refused(import_text(text("%.*s", length, crane())), 1, "crane.fbx: error: ");
    }
    assert_refused(import_text(replaced(crane(), "7400", "6100")), 1, "older than 2011");
    assert_refused(import_text(replaced(crane(), "150, 0, 0", "1e99, 0, 0")), 1, "not finite");
    assert_refused(import_text(replaced(crane(), "a: 0,1,2", "a: 0,1,99")), 1,
                   "crane.fbx: error: the file is damaged");
    assert_refused(import_text(replaced(crane(), "Model::arm", text("Model::%01024d", 0))), 1,
                   "bytes in a name");
    assert_refused(import_text(""), 1, "the file is empty");
    assert_refused(import_text("version https://git-lfs.github.com/spec/v1"), 1, "Git LFS");
    assert_refused(import_text("solid cube"), 1, "neither FBX nor BVH");
    assert_refused(IMPORT(source_path("animators/mannequin.glb")), 1, "needs no import");
    write_text("crane.fbx", crane());
    write_text("crane.txt", crane());
    assert_refused(SINEW("import", "crane.txt", "-o", "crane.txt"), 2, "would replace the input");
    assert_refused(SINEW("import", "crane.fbx", "crane.txt", "-o", "crane.txt"), 2,
                   "would replace the input");
    assert_refused(SINEW("import", "-o", "crane.fbx", "crane.txt"), 2, "OUT.glb");
    assert_refused(IMPORT("crane.fbx", "--root", "."), 2, "--root is for");
    assert_refused(SINEW("import", "crane.fbx", "-o", "crane.json"), 2, "OUT.glb");
}
END_TEST

void add_tests(TCase *tests) {
    need_assimp();
    tcase_add_test(tests, a_node_turns_about_its_pivot);
    tcase_add_loop_test(tests, rotations_before_and_after_are_folded_in, 0, 2);
    tcase_add_loop_test(tests, the_order_of_rotations_is_kept, 0, 2);
    tcase_add_test(tests, an_axis_without_a_curve_rests);
    tcase_add_test(tests, joints_in_several_trees_get_one_top);
    tcase_add_test(tests, units_and_axes_are_the_files_unless_given);
    tcase_add_test(tests, a_mesh_has_its_offset_and_follows_its_skin);
    tcase_add_loop_test(tests, other_spellings_give_the_same_motion, 0, SN_COUNT(respellings));
    tcase_add_loop_test(tests, a_clip_is_named_by_its_take_or_its_file, 0, SN_COUNT(take_names));
    tcase_add_test(tests, clips_fit_a_skeleton_with_other_nodes_above);
    tcase_add_test(tests, morph_keys_may_overrun_their_take);
    tcase_add_test(tests, a_take_without_a_range_may_have_morphs_alone);
    tcase_add_test(tests, in_between_shapes_do_not_take_the_keys_of_others);
    tcase_add_test(tests, a_mesh_may_have_the_name_of_a_joint);

    tcase_add_loop_test(tests, each_mesh_gets_its_own_image, 0, 2);
    tcase_add_test(tests, bad_files_are_refused);
}
