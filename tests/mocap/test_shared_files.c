/* Real recordings, imported and played on the mannequin. */
#include <stdio.h>
#include <stdlib.h>

#include "mocap/importing.h"

static const char *mocap(const char *name) {
    return shared_path(text("assets/mocap/%s", name));
}

static const char *bone_with(const cJSON *roles, const char *side, const char *role) {
    return member(roles, text("%s %s", side, role))->valuestring;
}

static void limb(const cJSON *line, const cJSON *roles, const char *side, const char *const ends[2],
                 double direction[3]) {
    const cJSON *bones = member(line, "bones");
    for (int axis = 0; axis < 3; axis++) {
        direction[axis] = number_at(member(bones, bone_with(roles, side, ends[1])), axis) -
                          number_at(member(bones, bone_with(roles, side, ends[0])), axis);
    }
}

static double degrees_between(const double a[3], const double b[3]) {
    const double across =
        hypot(hypot(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2]), a[0] * b[1] - a[1] * b[0]);
    return atan2(across, a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) * 180 / acos(-1);
}

static const cJSON *roles_of(const char *model) {
    return member(json_text(output_of(SINEW("info", model, "--json"))), "humanoid");
}

static void assert_limbs_follow(const char *clip, double duration) {
    enum { SAMPLES = 24 };
    static const char *const limbs[][2] = {
        {"upper arm", "forearm"}, {"forearm", "hand"}, {"thigh", "shin"}, {"shin", "foot"}};
    const char *mannequin = source_path("animators/mannequin.glb");
    write_text("fitted.json", text("{\"model\": \"%s\", \"rules\": [], \"libraries\": "
                                   "[{\"file\": \"out.glb\", \"prefix\": \"their \", \"retarget\": true}]}",
                                   mannequin));
    const char *times = "0";
    for (int i = 1; i < SAMPLES; i++) {
        times = text("%s,%g", times, duration * i / (SAMPLES - 1));
    }
    const char *lines[] = {
        output_of(SINEW("play", "out.glb", "--clip", clip, "--time", times, "--precision", "0", "--json")),
        output_of(SINEW("play", "fitted.json", "--clip", text("their %s", clip), "--time", times, "--json"))};
    const cJSON *roles[] = {roles_of("out.glb"), roles_of(mannequin)};
    double worst = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        const cJSON *poses[] = {json_line(lines[0], sample), json_line(lines[1], sample)};
        for (int i = 0; i < 8; i++) {
            double directions[2][3];
            limb(poses[0], roles[0], i < 4 ? "left" : "right", limbs[i % 4], directions[0]);
            limb(poses[1], roles[1], i < 4 ? "left" : "right", limbs[i % 4], directions[1]);
            worst = fmax(worst, degrees_between(directions[0], directions[1]));
        }
    }
    if (getenv("SINEW_SHOW_FIGURES")) {
        printf("%s: limbs within %.3f degrees\n", clip, worst);
        (void)fflush(stdout);
    }
    ck_assert_double_lt(worst, 0.5);
}

START_TEST(gaits_join_their_skeleton_and_fit_the_mannequin) {
    output_of(IMPORT(mocap("skeleton.fbx"), mocap("walk.fbx"), mocap("jog.fbx"), mocap("run.fbx")));
    ck_assert_str_eq(names_of("clips"), "walk jog run ");
    ck_assert_str_eq(names_of("meshes"), "GENERIC MAN new ");
    assert_limbs_follow("walk", 40.0 / 30);
    assert_limbs_follow("jog", 24.0 / 30);
    assert_limbs_follow("run", 20.0 / 30);
}
END_TEST

START_TEST(a_gait_fits_without_its_skeleton) {
    output_of(IMPORT(mocap("walk.fbx")));
    assert_limbs_follow("walk", 40.0 / 30);
}
END_TEST

START_TEST(the_dance_fits_the_mannequin) {
    output_of(IMPORT(mocap("cmu_05_20_dance.bvh")));
    assert_at(bones_at("#0", 0), "Hips", 1.7606, 16.6047, 16.7983);
    assert_limbs_follow("cmu_05_20_dance", 6);
}
END_TEST

START_TEST(a_cut_binary_file_is_refused) {
    size_t size = 0;
    const char *file = read_file(mocap("run.fbx"), &size);
    for (size_t length = 20; length < size; length *= 4) {
        write_bytes("cut.fbx", file, length);
        assert_refused(IMPORT("cut.fbx"), 1, "cut short");
    }
}
END_TEST

void add_tests(TCase *tests) {
    need_assimp();
    need_shared_files();
    tcase_add_test(tests, gaits_join_their_skeleton_and_fit_the_mannequin);
    tcase_add_test(tests, a_gait_fits_without_its_skeleton);
    tcase_add_test(tests, the_dance_fits_the_mannequin);
    tcase_add_test(tests, a_cut_binary_file_is_refused);
}
