/* The key `root_motion`: what leaves a clip, and what stays. */
#include <float.h>

#include "animator/animator.h"
#include "support/rig.h"
#include "support/stripping.h"
#include "support/tiny_gltf.h"

#define ROOT "'root_motion':'root'"
#define QUARTER "0.70710678"

enum { PARENT_NODE, ROOT_NODE };

typedef struct channel {
    int node;
    const char *path, *interpolation, *times, *values;
} channel;

/* One clip, of up to two channels. `parent` and `root` are members of those nodes. */
static stripping open_clip(const char *parent, const char *root, const channel channels[2], bool exact,
                           const char *members) {
    const char *targets = "";
    const char *samplers = "";
    for (int i = 0; i < 2 && channels[i].path; i++) {
        const channel *own = &channels[i];
        targets = text("%s%s{'sampler':%d,'target':{'node':%d,'path':'%s'}}", targets, i ? "," : "", i,
                       own->node, own->path);
        samplers =
            text("%s%s{'interpolation':'%s','input':<SCALAR f32 %s>,'output':<VEC%d f32 %s>}", samplers,
                 i ? "," : "", own->interpolation, own->times, own->path[0] == 'r' ? 4 : 3, own->values);
    }
    const char *model = tiny_gltf(
        text("'nodes':[{%s'children':[1]},{%s'name':'root','children':[2]},{'translation':[0,1,0]}],"
             "'skins':[{'joints':[1,2]}],'animations':[{'name':'Move','channels':[%s],'samplers':[%s]}]",
             parent, root, targets, samplers));
    return open_stripping(write_text("walker.gltf", model), exact, members);
}

static void assert_motion(sn_motion actual, sn_motion expected, double length, double degrees) {
    assert_near(actual.x, expected.x, length);
    assert_near(actual.z, expected.z, length);
    assert_near(actual.degrees, expected.degrees, degrees);
}

#define MOVE(times, values)                                                                                  \
    { ROOT_NODE, "translation", "LINEAR", times, values }
#define TURN(times, values)                                                                                  \
    { ROOT_NODE, "rotation", "LINEAR", times, values }
#define FACING_X "0 " QUARTER " 0 " QUARTER
#define LEANING "0.173648 0 0 0.984808"

/* Each clip lasts 1 s or not at all. `stands` is where the stripped root is at its end. */
static const struct {
    const char *parent, *root;
    channel channels[2];
    sn_motion whole_way;
    float stands[3];
} clips[] = {
    {"", "", {MOVE("0 1", "0 0 0  1 3 2")}, {1, 2, 0}, {0, 3, 0}},
    {"", "", {MOVE("0 1", "5 0 5  7 0 5"), TURN("0", FACING_X)}, {0, 2, 0}, {0, 0, 0}},
    {"", "", {MOVE("0", "5 1 5"), TURN("0", FACING_X)}, {0, 0, 0}, {0, 1, 0}},
    {"", "", {MOVE("0 1", "5 1 5  5 1 7"), TURN("0", LEANING)}, {0, 2, 0}, {5, 1, 5}},
    {"", "", {MOVE("0 1", "0 0 0  1 0 1"), TURN("0 1", "0 0 0 1 " FACING_X)}, {1, 1, 90}, {0, 0, 0}},
    /* Turning on a spot beside the origin swings the origin round it. */
    {"", "'translation':[0,0,1],", {TURN("0 1", "0 0 0 1 " FACING_X)}, {-1, 1, 90}, {0, 0, 1}},
    /* Twice round, and a somersault. */
    {"",
     "",
     {TURN("0 0.1 0.2 0.5 0.6 0.9 1",
           "0 0 0 1  0 .866 0 .5  0 -.866 0 .5  0 0 0 1  0 .866 0 .5  0 .866 0 -.5  0 0 0 1")},
     {0, 0, 720},
     {0, 0, 0}},
    {"",
     "",
     {MOVE("0 1", "0 1 0  0 1 3"), TURN("0 0.3 0.6 1", "0 0 0 1  .866 .02 0 .5  .866 .02 0 -.5  0 0 0 1")},
     {0, 3, 0},
     {0, 1, 0}},
    {"",
     "",
     {{ROOT_NODE, "translation", "STEP", "0 0.4 1", "0 0 0  1 1 0  1 2 2"},
      {ROOT_NODE, "rotation", "STEP", "0 0.7", "0 0 0 1 " FACING_X}},
     {1, 2, 90},
     {0, 2, 0}},
    {"",
     "",
     {{ROOT_NODE, "translation", "CUBICSPLINE", "0 1", "0 0 0  0 0 0  3 0 0   0 0 0  0 1 2  0 0 0"},
      {ROOT_NODE, "rotation", "CUBICSPLINE", "0 1",
       "0 0 0 0  0 0 0 1  0 3 0 0   0 -3 0 0  0 0 0 -1  0 0 0 0"}},
     {0, 2, 360},
     {0, 1, 0}},
    /* Centimetres with Z up, a mirror, uneven scale, and parents that move. */
    {"'rotation':[" QUARTER ",0,0," QUARTER "],'scale':[0.01,0.01,0.01],",
     "",
     {MOVE("0 1", "0 0 0  0 200 -100"), TURN("0 1", "0 0 0 1  0 0 -" QUARTER " " QUARTER)},
     {0, 2, 90},
     {0, 1, 0}},
    {"'scale':[-2,2,2],",
     "",
     {MOVE("0 1", "0 0 0  1 0 1"), TURN("0 1", "0 0 0 1 " FACING_X)},
     {-2, 2, -90},
     {0, 0, 0}},
    {"'scale':[1,2,3],", "", {MOVE("0 1", "0 0 0  1 1 1")}, {1, 3, 0}, {0, 2, 0}},
    {"",
     "",
     {{PARENT_NODE, "translation", "LINEAR", "0 0.5 1", "0 0 0  0 0 3  0 0 2"}},
     {0, 2, 0},
     {0, 0, 0}},
    {"",
     "",
     {MOVE("0 1", "0 0 0  0 0 2"), {PARENT_NODE, "rotation", "LINEAR", "0 1", "0 0 0 1 " FACING_X}},
     {2, 0, 90},
     {0, 0, 0}},
    {"",
     "",
     {MOVE("0 1", "0 0 0  0 0 2"), {PARENT_NODE, "scale", "LINEAR", "0 1", "1 1 1  2 2 2"}},
     {0, 4, 0},
     {0, 0, 0}},
};

START_TEST(the_way_leaves_the_pose_and_nothing_is_lost) {
    const size_t index = (size_t)_i / 2;
    stripping both = open_clip(clips[index].parent, clips[index].root, clips[index].channels, _i % 2, ROOT);
    const sinew_clip_info *info = sinew_get_clip(both.stripped.animator, 0);
    const sn_motion way = {info->root_travel[0], info->root_travel[2], info->root_turn};
    assert_motion(way, clips[index].whole_way, 2e-4, 0.01);
    const sinew_mat3x4 left = stripped_root(&both, 0, 1);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(left.m[axis][3], clips[index].stands[axis], 1e-4);
    }
    assert_near(left.m[2][0], 0, 2e-4);
    assert_nothing_is_lost(&both, 0, 4e-4, 0.02);
    close_stripping(&both);
}
END_TEST

START_TEST(without_heading_the_turn_stays_in_the_pose) {
    const channel channels[] = {MOVE("0 1", "0 0 0  2 0 0"), TURN("0 1", "0 0 0 1 " FACING_X)};
    stripping both = open_clip("", "", channels, true, "'root_motion':{'bone':'root','heading':false}");
    assert_motion(motion_of(&both, 0, 0.5, 1), (sn_motion){1, 0, 0}, 1e-12, 0);
    assert_near(stripped_root(&both, 0, 1).m[0][2], 1, 1e-6);
    assert_nothing_is_lost(&both, 0, 1e-5, 0.001);
    close_stripping(&both);
}
END_TEST

START_TEST(a_clip_that_stays_on_its_spot_is_not_copied) {
    const channel channels[] = {MOVE("0 1", "1 0 0  1 2 0"), TURN("0 1", "0 0 0 1 " LEANING)};
    stripping both = open_clip("", "", channels, _i, ROOT);
    ck_assert_ptr_eq(both.stripped.animator->clips[0], both.whole.animator->clips[0]);
    close_stripping(&both);
}
END_TEST

START_TEST(a_somersault_keeps_its_heading_throughout) {
    const channel channels[] = {MOVE("0 1", "0 1 0  0 1 3"),
                                TURN("0 0.3 0.6 1", "0 0 0 1  .866 .01 0 .5  .866 .01 0 -.5  0 0 0 1")};
    stripping both = open_clip("", "", channels, _i, ROOT);
    for (int i = 0; i <= 100; i++) {
        assert_near(motion_of(&both, 0, 0, i / 100.0).degrees, 0, 2.5);
    }
    close_stripping(&both);
}
END_TEST

START_TEST(a_step_comes_all_at_once_with_the_pose) {
    const channel channels[2] = {{ROOT_NODE, "translation", "STEP", "0 0.3 1", "0 0 0  0 0 1  0 0 3"}};
    stripping both = open_clip("", "", channels, _i, ROOT ",'clips':{'Cut':{'from':'Move','range':[0.1,1]}}");
    assert_near(motion_of(&both, 0, 0, nextafterf(0.3F, 0)).z, 0, 0);
    assert_near(motion_of(&both, 0, 0, 0.3).z, 1, 0);
    assert_near(motion_of(&both, 0, 0.3, 0.99).z, 0, 0);
    assert_near(motion_of(&both, 0, 1, 0).z, -3, 0);
    assert_near(sinew_get_clip(both.stripped.animator, 1)->root_travel[2], 3, 0);
    close_stripping(&both);
}
END_TEST

START_TEST(a_cut_goes_its_part_of_the_way) {
    const channel channels[] = {MOVE("0 0.5 1", "0 0 0  0 0 1  4 0 1"), TURN("0 0.5", "0 0 0 1 " FACING_X)};
    stripping both = open_clip(
        "", "", channels, true,
        ROOT ",'clips':{'End':{'from':'Late','range':[0.25,0.5]},'Late':{'from':'Move','range':[0.25,1]}}");
    assert_motion(motion_of(&both, 1, 0, 0.25), (sn_motion){0, 2, 0}, 1e-5, 1e-4);
    assert_near(stripped_root(&both, 1, 0.1F).m[0][3], 0, 1e-6);
    close_stripping(&both);
}
END_TEST

START_TEST(the_parts_of_a_way_add_up) {
    const channel channels[] = {MOVE("0 0.1 0.7 1", "0 0 0  1 0 1  0 0 2  3 0 5"),
                                _i ? (channel)TURN("0 1", "0 0 0 1 " FACING_X)
                                   : (channel)TURN("0", FACING_X)};
    stripping both = open_clip("", "", channels, false, ROOT);
    uint64_t seed = 1;
    sn_motion sum = {0};
    double now = 0;
    for (int i = 0; i < 100; i++) {
        const double next = random_between(&seed, 0, 1);
        sum = sn_motion_then(sum, motion_of(&both, 0, now, next));
        now = next;
    }
    assert_motion(sum, motion_of(&both, 0, 0, now), _i ? 1e-7 : 1e-13, _i ? 1e-11 : 0);
    close_stripping(&both);
}
END_TEST

START_TEST(nothing_is_lost_from_any_bone_of_a_random_rig) {
    static const char *const bones[] = {"hips", "chest"};
    const rig figure = rig_figure(5);
    stripping both = open_stripping(rig_write(&figure), _i % 2, text("'root_motion':'%s'", bones[_i / 2]));
    for (sinew_clip clip = 0; clip < sinew_clip_count(both.whole.animator); clip++) {
        /* Under an uneven scale a turn shears the bone, which its local pose cannot undo. */
        if (_i < 2 || clip != sinew_find_clip(both.whole.animator, "stretchy")) {
            assert_nothing_is_lost(&both, clip, 2e-4, 0.03);
        }
    }
    close_stripping(&both);
}
END_TEST

START_TEST(extreme_clips_stay_finite) {
    static const channel channels[][2] = {
        {MOVE("0 1", "0 0 0  0 0 2"), {PARENT_NODE, "scale", "LINEAR", "0 1", "1 1 1  0 0 0"}},
        {MOVE("0 1", "0 0 0  0 0 2"), {PARENT_NODE, "scale", "LINEAR", "0 1", "-1 1 1e-38  1 1 1e-38"}},
        {MOVE("0 1", "-1e38 0 0  1e38 0 0")},
        {MOVE("0 1e-44", "0 0 0  1e20 0 0")},
        {MOVE("0 86400", "0 0 0  0 0 2"), TURN("0", "1 0 0 0")},
    };
    stripping both = open_clip("", "", channels[_i / 2], _i % 2, ROOT);
    const float duration = sinew_get_clip(both.stripped.animator, 0)->duration;
    for (int i = 0; i <= 8; i++) {
        const sn_motion way = motion_of(&both, 0, 0, i / 8.0 * duration);
        const sinew_mat3x4 left = stripped_root(&both, 0, duration * (float)i / 8);
        ck_assert(fabs(way.x + way.z + way.degrees) < FLT_MAX && isfinite(left.m[0][0] + left.m[2][3]));
    }
    close_stripping(&both);
}
END_TEST

START_TEST(a_motion_repeats_as_often_as_asked) {
    static const double turns[] = {0, 1e-9, 7, 90, 180, -360, 359.999, 725};
    const sn_motion once = {0.5, 2, turns[_i]};
    sn_motion sum = {0};
    for (int times = 0; times < 50; times++) {
        assert_motion(sn_motion_times(once, times), sum, 1e-7, 1e-9);
        sum = sn_motion_then(sum, once);
    }
    const sn_motion far = sn_motion_times(once, DBL_MAX);
    ck_assert(fabs(far.x) + fabs(far.z) + fabs(far.degrees) < FLT_MAX);
    assert_motion(sn_motion_then((sn_motion){0, 1, 90}, (sn_motion){0, 2, 10}), (sn_motion){2, 1, 100}, 0, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_way_leaves_the_pose_and_nothing_is_lost, 0, 2 * SN_COUNT(clips));
    tcase_add_test(tests, without_heading_the_turn_stays_in_the_pose);
    tcase_add_loop_test(tests, a_clip_that_stays_on_its_spot_is_not_copied, 0, 2);
    tcase_add_loop_test(tests, a_somersault_keeps_its_heading_throughout, 0, 2);
    tcase_add_loop_test(tests, a_step_comes_all_at_once_with_the_pose, 0, 2);
    tcase_add_test(tests, a_cut_goes_its_part_of_the_way);
    tcase_add_loop_test(tests, the_parts_of_a_way_add_up, 0, 2);
    tcase_add_loop_test(tests, nothing_is_lost_from_any_bone_of_a_random_rig, 0, 4);
    tcase_add_loop_test(tests, extreme_clips_stay_finite, 0, 10);
    tcase_add_loop_test(tests, a_motion_repeats_as_often_as_asked, 0, 8);
}
