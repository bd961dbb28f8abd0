#include <string.h>

#include "mocap/importing.h"

static const char *arm(void) {
    return read_file(source_path("tests/data/arm.bvh"), NULL);
}

static outcome import_text(const char *content) {
    write_text("arm.txt", content);
    return IMPORT("arm.txt");
}

/* The base turns its Y to -X, and the arm its X to -Z. */
static void assert_usual_motion(void) {
    const cJSON *bones = bones_at("arm", 0.5);
    assert_at(bones, "base", 1, 2, 3);
    assert_at(bones, "arm_End", 0, 2, 2.5);
}

static const char *const respellings[][2] = {
    {"\n", "\r\n"},
    {"\n", "\r"},
    {"\n", " \n\n"},
    {" ", "\t"},
    {"HIERARCHY", "\xEF\xBB\xBF\nHierarchy"},
    {"rotation", "ROTATION"},
    {"\n{", "{"},
    {"Frames: 2", "Frames:2"},
    {"End Site", "End site"},
    {"0.5", ".5"},
    {"0.5", "0,5"},
    {"0.5", "+5.0E-01"},
    {"0 0 90\n", "0 0 90"},
    {"0 0 90\n", "\n0 0 90\n\x1A"},
};

START_TEST(other_spellings_give_the_same_motion) {
    output_of(import_text(replaced(arm(), respellings[_i][0], respellings[_i][1])));
    assert_usual_motion();
}
END_TEST

START_TEST(utf16_is_read) {
    char wide[1000] = "\xFF\xFE";
    const char *narrow = arm();
    for (size_t i = 0; narrow[i]; i++) {
        wide[2 + 2 * i] = narrow[i];
    }
    write_bytes("arm.bvh", wide, 2 + 2 * strlen(narrow));
    output_of(IMPORT("arm.bvh"));
    assert_usual_motion();
}
END_TEST

static void turn(double point[3], int axis, double degrees) {
    const double angle = degrees * acos(-1) / 180;
    const double a = point[(axis + 1) % 3];
    const double b = point[(axis + 2) % 3];
    point[(axis + 1) % 3] = a * cos(angle) - b * sin(angle);
    point[(axis + 2) % 3] = a * sin(angle) + b * cos(angle);
}

/* Positions replace the offset, and the last rotation listed acts first. */
START_TEST(any_channels_in_any_order) {
    uint64_t seed = 100 + _i;
    int kinds[6] = {0};
    for (int i = 1; i < 6; i++) {
        const uint32_t other = random_next(&seed) % (i + 1);
        kinds[i] = kinds[other];
        kinds[other] = i;
    }
    const int count = _i % 7;
    const char *channels = text("CHANNELS %d", count);
    const char *numbers = "";
    double values[6];
    double joint[3] = {0, 1, 0};
    double end[3] = {0.5, 0, 0};
    for (int i = 0; i < count; i++) {
        values[i] = roundf(random_between(&seed, -180, 180));
        channels = text("%s %c%s", channels, "XYZ"[kinds[i] % 3], kinds[i] < 3 ? "position" : "rotation");
        numbers = text("%s %g", numbers, values[i]);
    }
    for (int i = count - 1; i >= 0; i--) {
        if (kinds[i] < 3) {
            joint[kinds[i]] = values[i];
        } else {
            turn(end, kinds[i] - 3, values[i]);
        }
    }
    const char *file = replaced(arm(), "CHANNELS 3 Zrotation Xrotation Yrotation", channels);
    output_of(import_text(replaced(file, "0 0 0 0 0 0 0 0 0\n1 2 3 90 0 0 0 0 90",
                                   text("0 0 0 0 0 0%s\n0 0 0 0 0 0%s", numbers, numbers))));
    assert_at(bones_at("arm", 0.5), "arm_End", joint[0] + end[0], joint[1] + end[1], joint[2] + end[2]);
}
END_TEST

START_TEST(names_may_have_spaces_and_repeat) {
    output_of(import_text(replaced(replaced(arm(), "base", "Bip 01"), "arm", "Bip 01")));
    ck_assert_str_eq(names_of("bones"), "Bip 01 #1 Bip 01_End ");
    assert_at(bones_at("arm", 0.5), "Bip 01_End", 0, 2, 2.5);
}
END_TEST

/* Latin-1, in which the two differ only by bytes that are not UTF-8. */
START_TEST(names_in_another_encoding_stay_apart) {
    write_text("rig.bvh", replaced(replaced(arm(), "base", "H\xFClle"), "arm", "H\xF6lle"));
    write_text("arm.bvh", read_file(temp_path("rig.bvh"), NULL));
    output_of(IMPORT("rig.bvh", "arm.bvh"));
    ck_assert_str_eq(names_of("bones"), "H%FClle H%F6lle H%F6lle_End ");
    assert_at(bones_at("arm", 0.5), "H%F6lle_End", 0, 2, 2.5);
}
END_TEST

START_TEST(options_give_the_unit_and_the_axes) {
    write_text("arm.bvh", arm());
    output_of(IMPORT("arm.bvh", "--unit", "cm", "--up", "z"));
    assert_at(bones_at("arm", 0.5), "arm_End", 0, 0.025, -0.02);
    output_of(IMPORT("arm.bvh", "--unit", "2", "--forward", "x"));
    assert_at(bones_at("arm", 0.5), "base", -6, 4, 2);
    output_of(IMPORT("arm.bvh", "--up", "-x", "--forward", "-z"));
    assert_at(bones_at("arm", 0.5), "base", -2, -1, -3);
    assert_refused(IMPORT("arm.bvh", "--unit", "0"), 2, "--unit takes");
    assert_refused(IMPORT("arm.bvh", "--up", "w"), 2, "--up takes");
    assert_refused(IMPORT("arm.bvh", "--up", "z", "--forward", "-z"), 2, "different axes");
    assert_contains(import_text(replaced(arm(), "OFFSET 0 1 0", "OFFSET 0 170 0")).err, "give --unit");
    assert_contains(import_text(replaced(arm(), "OFFSET 0 1 0", "OFFSET 0 0 1")).err, "give --up z");
}
END_TEST

START_TEST(the_rest_pose_stands_on_the_floor) {
    output_of(import_text(replaced(arm(), "OFFSET 0 1 0", "OFFSET 0 -1 0")));
    assert_at(bones_at(NULL, 0), "arm", 0, 0, 0);
    assert_at(bones_at("arm", 0), "arm", 0, -1, 0);
}
END_TEST

START_TEST(a_bare_skeleton_takes_clips_from_other_files) {
    write_text("rig.bvh", replaced(arm(), "Frames: 2", "Frames: 0"));
    write_text("hero@arm.bvh", replaced(arm(), "ROOT base", "ROOT rig2:base"));
    output_of(IMPORT("rig.bvh", "hero@arm.bvh", "hero@arm.bvh"));
    assert_usual_motion();
    ck_assert_int_eq(strncmp(names_of("clips"), "arm arm", 7), 0);
    assert_refused(IMPORT("hero@arm.bvh", "rig.bvh"), 1, "rig.bvh: error: it has no animation");
    write_text("other.bvh", replaced(replaced(arm(), "base", "hip"), "arm", "leg"));
    assert_refused(IMPORT("rig.bvh", "other.bvh"), 1, "it has no bone of rig.bvh");
    write_text("long.bvh", replaced(arm(), "OFFSET 0", "OFFSET 7"));
    assert_contains(IMPORT("rig.bvh", "long.bvh").err, "other lengths");
}
END_TEST

static const char *const faults[][3] = {
    {"Frames: 2", "Frames: 2000000000", "promises 2000000000 frames and holds 2"},
    {"Frames: 2", "Frames: -1", "arm.txt:17:9: error: expected a whole number"},
    {"Time: 0.5", "Time: 0", "arm.txt:18:13: error: expected the seconds"},
    {"Time: 0.5", "Time: 1e6", "24 hours"},
    {"1 2 3", "1 nan 3", "arm.txt:20:3: error: expected a number, not \"nan\""},
    {"0 0 0 0 0 0 0 0 0", "0 0 0 0 0 0 0 0",
     "arm.txt:19:1: error: frame 1 does not have one number for each"},
    {"0 0 90\n", "0 0 3e38\n", "a key of \"arm\" has a number that is not finite"},
    {"1 2 3", "1, 2, 3, 4", "frame 2 does not have one number for each"},
    {"1 2 3", "1,2,3", "expected a number, with a space after it, not \"1,2,3\""},
    {"1 2 3",
     "\xE2\x88\x92"
     "1 2 3",
     "type a plain -"},
    {"MOTION", "ROOT other", "arm.txt:16:1: error: this is a second skeleton"},
    {"3 Zrotation", "3 Zscale", "arm.txt:9:16: error: expected a channel"},
    {"  }\n}", "  }", "expected JOINT, End Site or }, not \"MOTION\""},
};

START_TEST(a_fault_is_named) {
    assert_refused(import_text(replaced(arm(), faults[_i][0], faults[_i][1])), 1, faults[_i][2]);
}
END_TEST

START_TEST(a_cut_file_is_refused) {
    for (int length = 9; length < (int)strlen(arm()) - 3; length += 31) {
        assert_refused(import_text(text("%.*s", length, arm())), 1, "arm.txt:");
    }
}
END_TEST

void add_tests(TCase *tests) {
    need_assimp();
    tcase_add_loop_test(tests, other_spellings_give_the_same_motion, 0, SN_COUNT(respellings));
    tcase_add_test(tests, utf16_is_read);
    tcase_add_loop_test(tests, any_channels_in_any_order, 0, 14);
    tcase_add_test(tests, names_may_have_spaces_and_repeat);
    tcase_add_test(tests, names_in_another_encoding_stay_apart);
    tcase_add_test(tests, options_give_the_unit_and_the_axes);
    tcase_add_test(tests, the_rest_pose_stands_on_the_floor);
    tcase_add_test(tests, a_bare_skeleton_takes_clips_from_other_files);
    tcase_add_loop_test(tests, a_fault_is_named, 0, SN_COUNT(faults));
    tcase_add_test(tests, a_cut_file_is_refused);
}
