/* The rule `slot`, over a pose with the hips at x = 5. */
#include "support/playing.h"

static actor slotted(const char *keys) {
    const actor doll = play_with(text(
        "'clips':{'Slide':{'events':[{'name':'s','time':0},{'name':'m','time':0.5},{'name':'e','time':1}]}},"
        "'rules':[{'type':'animation','clip':'Five'},{'type':'slot','name':'shots',%s}]",
        keys));
    sinew_update(doll.instance, 0);
    return doll;
}

static bool play(actor doll, const char *clip, sinew_play_options options) {
    return sinew_play(doll.instance, sinew_find_slot(doll.animator, "shots"),
                      sinew_find_clip(doll.animator, clip), &options);
}

static float x_after(actor doll, float dt) {
    sinew_update(doll.instance, dt);
    return x_of(doll, "hips");
}

static const sinew_play_options usual = {.speed = 0};

START_TEST(a_clip_fades_in_plays_once_and_fades_out) {
    const actor doll = slotted("");
    ck_assert_int_eq(sinew_playing(doll.instance, 0), SINEW_NONE);
    ck_assert(sinew_play(doll.instance, 0, sinew_find_clip(doll.animator, "Slide"), NULL));
    assert_near(x_of(doll, "hips"), 5, 0);
    assert_near(x_after(doll, 0.05F), (5 + 0.5) / 2, 1e-5);
    ck_assert_str_eq(event_details(doll), "s:Slide:0.5 ");
    assert_near(x_after(doll, 0.55F), 6, 1e-5);
    ck_assert_str_eq(event_details(doll), "m:Slide:1 ");
    assert_near(x_after(doll, 0.3F), (5 + 9) / 2.0, 1e-5);
    ck_assert_int_eq(sinew_playing(doll.instance, 0), sinew_find_clip(doll.animator, "Slide"));
    assert_near(x_after(doll, 0.1F), 5, 0);
    ck_assert_str_eq(event_details(doll), "e:Slide:0.5 ");
    ck_assert_int_eq(sinew_playing(doll.instance, 0), SINEW_NONE);
    ck_assert_str_eq(events_after(doll, 1), "");
    assert_near(x_of(doll, "hips"), 5, 0);
}
END_TEST

START_TEST(a_long_frame_loses_no_event) {
    const actor doll = slotted("");
    play(doll, "Slide", usual);
    ck_assert_str_eq(events_after(doll, 9), "s m e ");
    assert_near(x_of(doll, "hips"), 5, 0);
}
END_TEST

/* Each a quarter of a second into Slide. */
static const struct {
    const char *keys;
    sinew_play_options options;
    double x;
} plays[] = {{"'fade_in':0.5", {.speed = 0}, 3.75},
             {"'fade_in':0.5", {.fade_in = SINEW_NO_FADE}, 2.5},
             {"", {.speed = -1}, 7.5},
             {"", {.skip = 0.5F, .speed = 0.5F}, 6.25},
             {"", {.weight = 0.5F}, 3.75},
             {"", {.fade_in = 3, .fade_out = 3}, 3.75},
             {"'weight':0.5,'bones':{'hips':0.5}", {.speed = 0}, 4.375},
             {"'bones':['spine']", {.speed = 0}, 5},
             {"'mode':'overlay'", {.speed = 0}, 7.5},
             {"'additive':true,'clips':['Slide']", {.weight = 0.5F}, 6.25}};

START_TEST(options_and_keys_shape_it) {
    const actor doll = slotted(plays[_i].keys);
    ck_assert(play(doll, "Slide", plays[_i].options));
    assert_near(x_after(doll, 0.25F), plays[_i].x, 1e-5);
}
END_TEST

START_TEST(what_is_added_starts_from_nothing) {
    const actor doll = slotted("'additive':true");
    play(doll, "Grow", usual);
    sinew_update(doll.instance, 0.25F);
    assert_near(local_of(doll, "hips").scale[0], 1.5, 1e-6);
    play(doll, "Ten", (sinew_play_options){.fade_out = 1});
    assert_near(x_after(doll, 0.25F), 5, 1e-6);
}
END_TEST

START_TEST(the_pose_below_never_shows_between_two_clips) {
    const actor doll = slotted("");
    play(doll, "Walk", usual);
    sinew_update(doll.instance, 0.3F);
    for (int step = 0; step < 30; step++) {
        ck_assert(step % 2 || play(doll, step % 4 ? "Long" : "Run", usual));
        assert_near(x_after(doll, 0.02F), 0, 1e-5);
    }
}
END_TEST

START_TEST(a_clip_of_morphs_leaves_the_bones_alone) {
    const actor doll = slotted("");
    play(doll, "Slide", usual);
    sinew_update(doll.instance, 0.15F);
    play(doll, "Smile", usual);
    assert_near(x_after(doll, 0.05F), (5 + 2) / 2.0, 1e-5);
    assert_near(morph_of(doll, SMILE), 0.025, 1e-6);
    assert_near(x_after(doll, 0.45F), 5, 0);
    assert_near(morph_of(doll, SMILE), 0.5, 1e-6);
}
END_TEST

START_TEST(a_stop_fades_it_out) {
    const actor doll = slotted("");
    play(doll, "Walk", usual);
    assert_near(x_after(doll, 0.2F), 0, 0);
    for (int step = 1; step <= 4; step++) {
        ck_assert(sinew_stop(doll.instance, 0, 0.4F));
        assert_near(x_after(doll, 0.1F), 1.25 * step, 1e-5);
    }
    ck_assert_int_eq(sinew_playing(doll.instance, 0), SINEW_NONE);
}
END_TEST

START_TEST(no_call_jumps) {
    static const char *const clips[] = {"Slide", "Turn", "All", "Smile", "Minus", "Grow"};
    const actor doll = slotted(_i ? "'additive':true" : "'fade_in':0.3");
    uint64_t seed = 3;
    for (int step = 0; step < 2000; step++) {
        const float before = x_after(doll, random_between(&seed, 0, step % 9 ? 0.1F : 1));
        const sinew_transform hips = local_of(doll, "hips");
        const float smile = morph_of(doll, SMILE);
        const uint32_t choice = random_next(&seed) % 8;
        if (choice < SN_COUNT(clips)) {
            play(doll, clips[choice], (sinew_play_options){.speed = random_between(&seed, -2, 2)});
        } else if (choice == SN_COUNT(clips)) {
            sinew_stop(doll.instance, 0, 0.2F);
        }
        assert_near(x_after(doll, 0), before, 1e-5);
        assert_near(fabsf(local_of(doll, "hips").rotation[1]), fabsf(hips.rotation[1]), 1e-5);
        assert_near(morph_of(doll, SMILE), smile, 1e-5);
    }
}
END_TEST

START_TEST(a_one_shot_has_root_motion) {
    const actor doll = play_with("'root_motion':{'bone':'hips'},'rules':[{'type':'slot','name':'shots'}]");
    play(doll, "Ahead", (sinew_play_options){.fade_in = SINEW_NO_FADE, .fade_out = SINEW_NO_FADE});
    double total = 0;
    for (int step = 0; step < 9; step++) {
        sinew_update(doll.instance, 0.15F);
        total += sinew_root_motion(doll.instance).move[2];
    }
    assert_near(total, 2, 1e-5);
}
END_TEST

START_TEST(a_wrong_call_is_refused) {
    const actor doll = slotted("'clips':['Slide']");
    ck_assert(!play(doll, "Ten", usual) && !play(doll, "none", usual));
    ck_assert(!play(doll, "Slide", (sinew_play_options){.speed = NAN}));
    ck_assert(!sinew_play(doll.instance, 1, 0, NULL) && !sinew_stop(doll.instance, 0, -1));
    ck_assert_int_eq(sinew_slot_count(doll.animator), 1);
    ck_assert_str_eq(sinew_slot_name(doll.animator, 0), "shots");
    assert_near(x_after(doll, 0.25F), 5, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_clip_fades_in_plays_once_and_fades_out);
    tcase_add_test(tests, a_long_frame_loses_no_event);
    tcase_add_loop_test(tests, options_and_keys_shape_it, 0, SN_COUNT(plays));
    tcase_add_test(tests, what_is_added_starts_from_nothing);
    tcase_add_test(tests, the_pose_below_never_shows_between_two_clips);
    tcase_add_test(tests, a_clip_of_morphs_leaves_the_bones_alone);
    tcase_add_test(tests, a_stop_fades_it_out);
    tcase_add_loop_test(tests, no_call_jumps, 0, 2);
    tcase_add_test(tests, a_one_shot_has_root_motion);
    tcase_add_test(tests, a_wrong_call_is_refused);
}
