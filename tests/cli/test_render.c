#include "cli/command.h"

enum { TITLE = 24, GAP = 2, SIDE = 120 };

typedef struct patch {
    int count;
    double x, y; /* its centre in the frame */
} patch;

static bool is_red(const uint8_t *pixel) {
    return pixel[0] > 100 && pixel[1] < 70 && pixel[2] < 70;
}

static bool is_marker(const uint8_t *pixel) {
    return pixel[0] > 220 && pixel[1] < 50 && pixel[2] > 180;
}

static bool is_bone(const uint8_t *pixel) {
    return pixel[0] > 200 && pixel[1] > 180 && pixel[2] < 130;
}

/* In one frame of a single row. */
static patch find(picture sheet, int frame, bool (*wanted)(const uint8_t *pixel)) {
    patch found = {0};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            if (wanted(sheet.bytes + 3 * ((TITLE + y) * sheet.width + frame * (SIDE + GAP) + x))) {
                found = (patch){found.count + 1, found.x + x + 0.5, found.y + y + 0.5};
            }
        }
    }
    return found.count ? (patch){found.count, found.x / found.count, found.y / found.count} : found;
}

#define RENDER(...)                                                                                          \
    (output_of(SINEW("render", "--size", "120x120", "-o", "out.png", __VA_ARGS__)), read_picture("out.png"))

START_TEST(frames_fill_rows) {
    picture sheet = RENDER("puppet.gltf", "--clip", "Slide", "--columns", "5");
    ck_assert_int_eq(sheet.width, 5 * SIDE + 4 * GAP);
    ck_assert_int_eq(sheet.height, TITLE + 3 * SIDE + 2 * GAP);
    ck_assert_int_eq(RENDER("puppet.gltf", "--columns", "5").width, SIDE);
    sheet = RENDER("puppet.gltf", "--clip", "Push", "--time", "0,0,0,0,0,0,0,0,0,0,0,0,0", "--columns", "99");
    ck_assert_int_eq(sheet.width, 13 * SIDE + 12 * GAP);
}
END_TEST

START_TEST(frames_are_spread_evenly_and_share_a_camera) {
    write_text("steps.json", json("{'steps': [{}, {'advance': {'place': 0.04}, 'repeat': 100}]}"));
    picture sheet =
        RENDER("puppet.json", "--script", "steps.json", "--frames", "3", "--columns", "3", "--view", "0,0");
    /* The triangle covers x from 0 to 5 in all, and that is 84% of the width. */
    const double unit = 0.84 * SIDE / 5;
    for (int frame = 0; frame < 3; frame++) {
        assert_near(find(sheet, frame, is_red).x, SIDE / 2.0 + (2 * frame + 1.0 / 3 - 2.5) * unit, 1);
    }
}
END_TEST

START_TEST(a_morph_changes_the_shape_and_a_hidden_node_is_left_out) {
    /* The triangle is 2 high and 1 wide, and 1 wider with its morph. Its smoothed edge is not counted. */
    const double unit = 0.84 * SIDE / 2;
    assert_near(find(RENDER("puppet.json", "--view", "0,0"), 0, is_red).count, unit * unit, 160);
    assert_near(find(RENDER("puppet.json", "--view", "0,0", "--set", "a=b=1"), 0, is_red).count,
                2 * unit * unit, 200);
}
END_TEST

START_TEST(the_back_view_swaps_left_and_right) {
    ck_assert(find(RENDER("puppet.json", "--view", "front"), 0, is_red).x < SIDE / 2.0 - 5);
    ck_assert(find(RENDER("puppet.json", "--view", "BACK"), 0, is_red).x > SIDE / 2.0 + 5);
}
END_TEST

START_TEST(zoom_centres_a_bone_and_markers_follow_their_controllers) {
    ck_assert_int_eq(find(RENDER("puppet.json"), 0, is_marker).count, 0);
    picture sheet = RENDER("puppet.json", "--view", "0,0", "--zoom", "hand", "--span", "2", "--markers",
                           "--set", "goal=1.5,0.75,0");
    const uint8_t *pixel =
        sheet.bytes + 3 * ((TITLE + SIDE / 2 + SIDE / 8) * sheet.width + SIDE / 2 + SIDE / 4);
    ck_assert(is_marker(pixel));
}
END_TEST

START_TEST(the_skeleton_shows_on_request_or_without_meshes) {
    ck_assert_int_eq(find(RENDER("puppet.json"), 0, is_bone).count, 0);
    ck_assert_int_gt(find(RENDER("puppet.json", "--skeleton"), 0, is_bone).count, 20);
    write_text(
        "bare.gltf",
        json("{'asset': {'version': '2.0'}, 'nodes': [{'children': [1]}, {'translation': [0, 9, 0]}]}"));
    ck_assert_int_gt(find(RENDER("bare.gltf"), 0, is_bone).count, 20);
    write_text("void.gltf", json("{'asset': {'version': '2.0'}}"));
    ck_assert_int_eq(find(RENDER("void.gltf"), 0, is_bone).count, 0);
}
END_TEST

START_TEST(a_socket_looks_along_its_z) {
    write_text("eyes.json",
               json("{'model': 'puppet.gltf', 'rules': [], 'sockets': {"
                    "'away': {'bone': 'arm', 'position': [0, 0, 3]},"
                    "'behind': {'bone': 'arm', 'position': [0, 0, -3]},"
                    "'facing': {'bone': 'arm', 'position': [0, -0.2, 3], 'rotation': [0, 180, 0]}}}"));
    ck_assert_int_eq(find(RENDER("eyes.json", "--socket", "away"), 0, is_red).count, 0);
    ck_assert_int_eq(find(RENDER("eyes.json", "--socket", "behind"), 0, is_red).count, 0);
    const patch seen = find(RENDER("eyes.json", "--socket", "facing"), 0, is_red);
    const double unit = SIDE / 2.0 / tan(35 * acos(0) / 90) / 3;
    assert_near(seen.x, SIDE / 2.0 + unit * 1.25 / 3, 1.5);
    assert_near(seen.y, SIDE / 2.0 + unit * (0.8 - 2.0 / 3), 1.5);
}
END_TEST

START_TEST(a_failure_writes_no_picture) {
    const char *path = write_text("old.png", "old");
    write_text("none.json", json("{'steps': []}"));
    assert_refused(SINEW("render", "puppet.json", "--script", "none.json", "-o", "old.png"), 1,
                   "nothing to draw");
    ck_assert_str_eq(read_file(path, NULL), "old");
    assert_refused(SINEW("render", "puppet.json", "--size=16x16", "-o", "absent/a.png"), 1,
                   "cannot write the file");
    assert_refused(SINEW("render", "puppet.json", "--size=16x16", "-o", "."), 1, "cannot write the file");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, write_puppet, NULL);
    tcase_add_test(tests, frames_fill_rows);
    tcase_add_test(tests, frames_are_spread_evenly_and_share_a_camera);
    tcase_add_test(tests, a_morph_changes_the_shape_and_a_hidden_node_is_left_out);
    tcase_add_test(tests, the_back_view_swaps_left_and_right);
    tcase_add_test(tests, zoom_centres_a_bone_and_markers_follow_their_controllers);
    tcase_add_test(tests, the_skeleton_shows_on_request_or_without_meshes);
    tcase_add_test(tests, a_socket_looks_along_its_z);
    tcase_add_test(tests, a_failure_writes_no_picture);
}
