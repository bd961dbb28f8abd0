#include "support/animating.h"

static const struct {
    const char *keys;
    float seconds, x;
} clocks[] = {
    {"", 0.25F, 2.5F},           {"", 1, 0},
    {"", 2.75F, 7.5F},           {"'speed':2", 0.25F, 5},
    {"'speed':0", 0.25F, 0},     {"'speed':-1", 0.25F, 7.5F},
    {"'speed':-1", 3.25F, 7.5F}, {"'loop':false", 1, 10},
    {"'loop':false", 2.75F, 10}, {"'loop':false,'speed':-1", 0.25F, 0},
    {"'time':0.3", 0.25F, 3},    {"'time':1", 0.25F, 10},
    {"'time':1.5", 0, 10},       {"'time':-0.5", 0, 0},
};

START_TEST(a_clip_is_where_its_clock_or_time_says) {
    for (int steps = 1; steps <= 16; steps *= 16) {
        const actor doll = animate_rules(text("{'type':'animation','clip':'Slide',%s}", clocks[_i].keys));
        for (int i = 0; i < steps; i++) {
            sinew_update(doll.instance, clocks[_i].seconds / (float)steps);
        }
        assert_near(x_of(doll, "hips"), clocks[_i].x, 1e-5);
    }
}
END_TEST

START_TEST(time_is_a_fraction_of_the_clip) {
    const actor doll = animate_rules("{'type':'animation','clip':'Turn','time':'c'}");
    show_with(doll, "c", 0.75F);
    assert_near(degrees_from_yaw(doll, "hips", 67.5), 0, 0.002);
}
END_TEST

START_TEST(a_clock_that_stopped_at_the_end_runs_back_from_there) {
    const actor doll = animate("'controllers':{'c':{'range':[-1,1],'value':1}},"
                               "'rules':[{'type':'animation','clip':'Slide','speed':'c','loop':false}]");
    sinew_update(doll.instance, 5);
    show_with(doll, "c", -1);
    sinew_update(doll.instance, 0.25F);
    assert_near(x_of(doll, "hips"), 7.5, 1e-5);
}
END_TEST

START_TEST(a_clock_runs_on_at_weight_zero) {
    const actor doll = animate_rules("{'type':'animation','clip':'Slide','weight':'c'}");
    sinew_update(doll.instance, 0.5F);
    assert_near(x_of(doll, "hips"), 0, 0);
    show_with(doll, "c", 1);
    assert_near(x_of(doll, "hips"), 5, 1e-5);
}
END_TEST

START_TEST(a_phase_starts_looping_clocks_only) {
    const actor doll = another_actor(animate_rules("{'type':'animation','clip':'Slide'},"
                                                   "{'type':'animation','clip':'Smile','loop':false}"),
                                     &(sinew_instance_options){.phase = -0.25F});
    sinew_update(doll.instance, 0.125F);
    assert_near(x_of(doll, "hips"), 8.75, 1e-5);
    assert_near(morph_of(doll, SMILE), 0.125, 1e-6);
}
END_TEST

/* An hour in frames shows any drift, and the other 149 in strides any loss of precision. */
START_TEST(a_loop_keeps_its_speed_for_150_hours) {
    const actor doll =
        animate("'controllers':{'t':{'feed':'time','wrap':true},'age':{'feed':'time','range':[0,1e6]}},"
                "'rules':[{'type':'animation','clip':'Slide'}]");
    const float frame = 1.0F / 60;
    for (int hour = 0; hour < 149; hour++) {
        sinew_update(doll.instance, 3600);
    }
    const int frames = 3600 * 60 + 15;
    for (int i = 0; i < frames; i++) {
        sinew_update(doll.instance, frame);
    }
    const double seconds = 149 * 3600 + frames * (double)frame;
    assert_near(x_of(doll, "hips"), 10 * fmod(seconds, 1), 1e-5);
    assert_near(value_of(doll, "t"), fmod(seconds, 1), 1e-6);
    assert_near(value_of(doll, "age"), seconds, 0.04);
}
END_TEST

START_TEST(a_clip_of_no_length_holds_its_pose) {
    const actor doll = animate_rules("{'type':'animation','clip':'Five'},"
                                     "{'type':'animation','clip':'Ten','time':0.5,'bones':['leg']}");
    sinew_update(doll.instance, 0.3F);
    assert_near(x_of(doll, "hips"), 5, 0);
    assert_near(x_of(doll, "leg"), 10, 0);
}
END_TEST

START_TEST(what_a_clip_has_no_keys_for_goes_to_rest_or_is_kept) {
    const actor doll = animate_rules(text("{'type':'animation','clip':'Ten'},"
                                          "{'type':'animation','clip':'Turn','time':1,'missing':'%s'}",
                                          _i ? "keep" : "rest"));
    assert_near(degrees_from_yaw(doll, "hips", 90), 0, 0.002);
    assert_near(x_of(doll, "hips"), 10 * _i, 0);
    assert_near(x_of(doll, "leg"), 10 * _i, 0);
}
END_TEST

START_TEST(morph_clips_and_bone_clips_leave_each_other_alone) {
    const actor face = animate_rules("{'type':'animation','clip':'All'},{'type':'animation','clip':'Smile'}");
    assert_near(x_of(face, "hips"), 4, 0);
    assert_near(morph_of(face, BLINK), 0.5, 0);
    const actor body = animate_rules("{'type':'animation','clip':'All'},{'type':'animation','clip':'Five'}");
    assert_near(x_of(body, "hips"), 5, 0);
    assert_near(local_of(body, "hips").scale[0], 1, 0);
    assert_near(morph_of(body, BLINK), 1, 0);
}
END_TEST

/* The same two clips, as rules in a row and as children of a blend. */
static actor mixing(const char *path, const char *first, const char *second, bool in_blend) {
    const char *model = write_doll(text("%s,%s", one_channel_clip("A", 0, path, "0", first),
                                        one_channel_clip("B", 0, path, "0", second)));
    const char *rules =
        text("{'type':'animation','clip':'A','weight':%s},{'type':'animation','clip':'B','weight':'c'}",
             in_blend ? "{'controller':'c','curve':[[0,1],[1,0]]}" : "1");
    return animate_model(model, text("'controllers':{'c':{}},'rules':[%s]",
                                     in_blend ? text("{'type':'blend','rules':[%s]}", rules) : rules));
}

START_TEST(rotations_mix_the_short_way) {
    const actor wide =
        mixing("rotation", "VEC4 f32 0 0.9961947 0 0.08715574", "VEC4 f32 0 -0.9961947 0 0.08715574", _i);
    show_with(wide, "c", 0.5F);
    assert_near(degrees_from_yaw(wide, "hips", 180), 0, 0.002);
    const actor same = mixing("rotation", "VEC4 f32 0 0.5 0 0.8660254", "VEC4 f32 0 -0.5 0 -0.8660254", _i);
    show_with(same, "c", 0.5F);
    assert_near(degrees_from_yaw(same, "hips", 60), 0, 0.002);
}
END_TEST

START_TEST(a_fade_between_equal_values_holds_still) {
    const actor doll = mixing("translation", "VEC3 f32 5 0 0", "VEC3 f32 5 0 0", _i);
    for (int step = 0; step <= 97; step++) {
        show_with(doll, "c", (float)step / 97);
        assert_near(x_of(doll, "hips"), 5, 0);
    }
}
END_TEST

START_TEST(a_fade_turns_at_an_even_speed) {
    const actor doll = mixing("rotation", "VEC4 f32 0 0 0 1", "VEC4 f32 0 0.9961947 0 0.08715574", false);
    for (int step = 0; step <= 10; step++) {
        show_with(doll, "c", (float)step / 10);
        assert_near(degrees_from_yaw(doll, "hips", 17 * step), 0, 0.002);
    }
}
END_TEST

START_TEST(a_child_collapses_at_scale_zero_and_recovers) {
    const actor doll =
        animate_model(write_doll(one_channel_clip("Blip", 0, "scale", "0 1 2", "VEC3 f32 1 1 1 0 0 0 1 1 1")),
                      "'rules':[{'type':'animation','clip':'Turn','time':1},"
                      "{'type':'animation','clip':'Blip','loop':false,'missing':'keep'}]");
    const sinew_bone spine = sinew_find_bone(sinew_animator_model(doll.animator), "spine");
    const float turned[12] = {0, 0, 1, 0, 0, 1, 0, 1, -1, 0, 0, 0};
    for (int scale = 0; scale <= 1; scale++) {
        sinew_update(doll.instance, 1);
        for (int i = 0; i < 12; i++) {
            assert_near(sinew_model_pose(doll.instance)[spine].m[i / 4][i % 4], (float)scale * turned[i],
                        1e-6);
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_clip_is_where_its_clock_or_time_says, 0, SN_COUNT(clocks));
    tcase_add_test(tests, time_is_a_fraction_of_the_clip);
    tcase_add_test(tests, a_clock_that_stopped_at_the_end_runs_back_from_there);
    tcase_add_test(tests, a_clock_runs_on_at_weight_zero);
    tcase_add_test(tests, a_phase_starts_looping_clocks_only);
    tcase_add_test(tests, a_loop_keeps_its_speed_for_150_hours);
    tcase_add_test(tests, a_clip_of_no_length_holds_its_pose);
    tcase_add_loop_test(tests, what_a_clip_has_no_keys_for_goes_to_rest_or_is_kept, 0, 2);
    tcase_add_test(tests, morph_clips_and_bone_clips_leave_each_other_alone);
    tcase_add_loop_test(tests, rotations_mix_the_short_way, 0, 2);
    tcase_add_loop_test(tests, a_fade_between_equal_values_holds_still, 0, 2);
    tcase_add_test(tests, a_fade_turns_at_an_even_speed);
    tcase_add_test(tests, a_child_collapses_at_scale_zero_and_recovers);
}
