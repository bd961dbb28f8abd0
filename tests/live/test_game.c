/* A game's instances under a link, and the scripts that they leave. */
#include <stdlib.h>
#include <string.h>

#include "live/studio.h"

enum { PLACE, TURN };

static studio room;
static page artist;
static sinew_instance *hero, *guard;

static void update(sinew_instance *instance, float dt, const sinew_transform *place) {
    if (instance == room.tap.picked) {
        sn_tap_update(&room.tap, sn_tap_obey(&room.tap, dt), place);
    } else {
        sinew_update(instance, dt);
    }
}

static sinew_reload_result poll_link(void) {
    const sinew_reload_result result = sn_tap_poll(&room.tap, NULL);
    sinew_reloader_catch_up(room.files, hero);
    sinew_reloader_catch_up(room.files, guard);
    return result;
}

static void run_frame(float dt) {
    poll_link();
    update(hero, dt, NULL);
    update(guard, dt, NULL);
    pass(&room, 0.02);
}

static void begin(const char *path) {
    open_for_game(&room, path, NULL);
    hero = sinew_instance_create(sinew_reloader_animator(room.files), NULL);
    guard = sinew_instance_create(sinew_reloader_animator(room.files), NULL);
    ck_assert(sn_tap_watch(&room.tap, hero, "hero") && sn_tap_watch(&room.tap, guard, "<b>guard</b>"));
    ck_assert_int_eq(poll_link(), SINEW_RELOAD_UNCHANGED);
    ck_assert_ptr_null(room.tap.picked);
    artist = join(&room);
    run_frame(0);
}

/* The instances outlive the link and the reloader. */
static void end(void) {
    leave(&artist);
    close_studio(&room);
    sinew_update(hero, 0.1F);
    ck_assert_ptr_nonnull(sinew_model_pose(hero));
    sinew_instance_destroy(hero);
    sinew_instance_destroy(guard);
}

static float x_of(sinew_instance *instance) {
    return sinew_model_pose(instance)[0].m[0][3];
}

START_TEST(an_override_wins_until_the_last_page_leaves) {
    begin(write_hero(slider));
    page other = join(&room);
    ask(&other, "'type': 'override', 'controller': 'place', 'value': 3");
    leave(&other);
    for (int i = 0; i < 3; i++) {
        sinew_set(hero, PLACE, 1);
        sinew_advance(hero, PLACE, 0.5F);
        run_frame(0.02F);
        assert_near(x_of(hero), 3, 1e-6);
    }
    ck_assert(x_of(guard) == 0);
    leave(&artist);
    run_frame(0.02F);
    assert_near(x_of(hero), 1.5, 1e-6);
    ck_assert_ptr_null(room.tap.picked);
    artist = join(&room);
    end();
}
END_TEST

START_TEST(a_pause_holds_what_the_game_sets_for_later) {
    begin(write_hero(slider));
    ask(&artist, "'type': 'pause', 'paused': true");
    run_frame(0.02F);
    sinew_set(hero, PLACE, 2);
    ask(&artist, "'type': 'override', 'controller': 'turn', 'value': 45");
    run_frame(0.02F);
    run_frame(0.02F);
    ck_assert(x_of(hero) == 0 && sinew_value(hero, TURN) == 45);
    ck_assert(controller_value(fresh_frame(&artist), TURN) == 45);
    run_frame(0.02F);
    ck_assert_ptr_null(next_notice(&artist, "frame"));
    ask(&artist, "'type': 'pause', 'paused': false");
    run_frame(0.02F);
    assert_near(x_of(hero), 2, 1e-6);
    end();
}
END_TEST

START_TEST(the_pick_follows_the_page_and_the_game) {
    begin(write_hero(slider));
    const cJSON *instances = last_notice(&artist, "instances");
    ck_assert_str_eq(text_of(item_of(instances, "instances", 1), "name"), "<b>guard</b>");
    sinew_set(guard, PLACE, 2);
    ask(&artist, "'type': 'override', 'controller': 'place', 'value': 3");
    run_frame(0.02F);
    ask(&artist, "'type': 'pick', 'instance': 2");
    run_frame(0.02F);
    assert_near(root_x(fresh_frame(&artist)), 2, 1e-6);
    ck_assert(x_of(hero) == 0);

    sn_tap_forget(&room.tap, guard);
    run_frame(0.02F);
    instances = expect(&artist, "instances");
    ck_assert(count_of(instances, "instances") == 1 && number_of(instances, "picked") == 1);
    ask(&artist, "'type': 'drive', 'wish': null");
    expect_refusal(&artist, "drives its own");
    end();
}
END_TEST

START_TEST(an_edit_reaches_every_instance_without_a_fade) {
    begin(write_hero(slider));
    sinew_set(guard, PLACE, 2);
    ask(&artist, "'type': 'override', 'controller': 'place', 'value': 4");
    run_frame(0.02F);
    const char *halved = replaced(slider, "'time': 'place'", "'time': 'place', 'weight': 0.5");
    ask_edit(&artist, replaced(halved, "'controllers': {", "'controllers': {'first': {}, "));
    ck_assert_int_eq(poll_link(), SINEW_RELOAD_LOADED);
    run_frame(0.001F);
    assert_near(x_of(hero), 2, 1e-6);
    assert_near(x_of(guard), 1, 1e-6);
    ck_assert_int_eq(sinew_reloader_poll(room.files, NULL), SINEW_RELOAD_UNCHANGED);

    /* Without the link the reloader goes back to the file. */
    sinew_animator *draft = sinew_reloader_keep(room.files);
    leave(&artist);
    sn_session_destroy(room.session);
    sn_tap_close(&room.tap);
    ck_assert_int_eq(sinew_reloader_poll(room.files, NULL), SINEW_RELOAD_LOADED);
    ck_assert_int_eq(sinew_find_controller(sinew_reloader_animator(room.files), "place"), 0);
    sinew_reloader_destroy(room.files);
    sinew_instance_destroy(hero);
    sinew_instance_destroy(guard);
    ck_assert_int_eq(sinew_find_controller(draft, "place"), 1);
    sinew_animator_destroy(draft);
}
END_TEST

START_TEST(the_game_hears_of_a_broken_file_but_not_of_a_broken_draft) {
    sinew_error error;
    begin(write_hero(slider));
    ask_edit(&artist, "{");
    ck_assert_int_eq(poll_link(), SINEW_RELOAD_UNCHANGED);
    ask_edit(&artist, slider);
    poll_link();
    write_hero(replaced(slider, "Slide", "Glide"));
    pass(&room, 0.11);
    ck_assert_int_eq(sn_tap_poll(&room.tap, &error), SINEW_RELOAD_FAILED);
    assert_contains(error.message, "Glide");
    ck_assert_int_eq(poll_link(), SINEW_RELOAD_UNCHANGED);
    end();
}
END_TEST

START_TEST(neither_side_waits_for_the_other) {
    begin(write_hero(slider));
    poll_link();
    for (int i = 0; i < 10000; i++) { /* more than the ring holds */
        update(hero, 0.002F, NULL);
    }
    pass(&room, 0.02);
    pass(&room, 0.02);
    assert_near(sinew_value(hero, 5), 20, 1e-3);
    const cJSON *refusal = NULL;
    while (!(refusal = next_notice(&artist, "refused"))) {
        ask(&artist, "'type': 'override', 'controller': 'place', 'value': 3");
    }
    assert_contains(text_of(refusal, "message"), "not updating");
    run_frame(0.02F);
    assert_near(x_of(hero), 3, 1e-6);
    end();
}
END_TEST

START_TEST(the_history_is_ten_seconds_at_any_rate) {
    const int rate = _i == 0 ? 5 : 1000;
    begin(write_hero(slider));
    poll_link();
    for (int i = 0; i < 12 * rate; i++) {
        update(hero, 1.0F / (float)rate, NULL);
        if (i % 100 == 0) {
            pass(&room, 0.001);
        }
    }
    run_frame(0);
    assert_near(number_of(fresh_frame(&artist), "history"), 10, 1.01 / rate);
    end();
}
END_TEST

/* ---- Scripts */

enum { STEPS = 60 };

static bool cast_on_slope(void *user, const sinew_ray *ray, sinew_hit *hit) {
    (void)user;
    *hit = (sinew_hit){ray->origin[1] - 0.2F * ray->origin[2], {0, 1, -0.2F}};
    return true;
}

static void set_by_name(const char *name, float value) {
    sinew_set(hero, sinew_find_controller(sinew_instance_animator(hero), name), value);
}

static void shoot(int step, uint64_t *seed) {
    const sinew_animator *animator = sinew_instance_animator(hero);
    set_by_name("speed", random_between(seed, 0, 6));
    set_by_name("aim_x", (float)step);
    set_by_name("jump", step == 10);
    if (step == 20 || step == 30) {
        const sinew_play_options options = {.speed = 1.5F, .skip = 0.125F, .fade_in = SINEW_NO_FADE};
        ck_assert(sinew_play(hero, 0, sinew_find_clip(animator, "Shoot"), step == 20 ? NULL : &options));
        ck_assert(sinew_play(hero, 1, sinew_find_clip(animator, "Reload"), NULL));
    }
    if (step == 35) {
        sinew_stop(hero, 1, 0.1F);
        ask(&artist, "'type': 'set_state', 'machine': 0, 'state': 1");
    }
}

static void point(int step, uint64_t *seed) {
    const sinew_animator *animator = sinew_instance_animator(hero);
    sinew_advance(hero, sinew_find_controller(animator, "place"), random_between(seed, 0, 0.05F));
    sinew_set_vector(hero, sinew_find_controller(animator, "goal"), 1, random_between(seed, 0, 2), 0);
    set_by_name("reach", (float)step / STEPS);
}

static const struct {
    const char *name;
    void (*act)(int step, uint64_t *seed); /* or NULL for a locomotion */
    bool has_rays;
} games[] = {{"shooter.json", shoot, false},
             {"puppet.json", point, false},
             {"explorer.json", NULL, false},
             {"explorer.json", NULL, true}};

static int count_in(const char *whole, const char *part) {
    int count = 0;
    for (const char *at = strstr(whole, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

static void assert_same_bones(const cJSON *line, const sinew_model *model, const sinew_mat3x4 *pose) {
    for (sinew_bone bone = 0; bone < sinew_bone_count(model); bone++) {
        const cJSON *numbers = member(member(line, "bones"), sinew_get_bone(model, bone)->name);
        const sinew_transform shown = sinew_decompose(&pose[bone]);
        for (int i = 0; i < 7; i++) {
            assert_near((float)number_at(numbers, i), i < 3 ? shown.position[i] : shown.rotation[i - 3], 0);
        }
    }
}

START_TEST(a_script_plays_to_the_same_bits) {
    write_puppet();
    const char *path = games[_i].act == point ? temp_path("puppet.json") : copy_animator(games[_i].name);
    begin(path);
    const sinew_model *model = sinew_animator_model(sinew_instance_animator(hero));
    const size_t bones = (size_t)sinew_bone_count(model);
    sinew_mat3x4 *poses = calloc(STEPS * bones, sizeof *poses);
    sinew_locomotion *legs = sinew_locomotion_create(
        &(sinew_locomotion_options){.ground.cast = games[_i].has_rays ? cast_on_slope : NULL});
    sinew_locomotion_wish(legs, &(sinew_wish){.speed = 2, .direction = 30, .look_x = 50});
    uint64_t seed = 3;
    sinew_update(hero, 0.37F); /* the script starts in the middle of things */
    for (int step = 0; step < STEPS; step++) {
        const float dt = random_between(&seed, 0.01F, 0.04F);
        poll_link();
        sinew_locomotion_update(legs, dt);
        const sinew_transform place = sinew_locomotion_body(legs).transform;
        if (games[_i].act) {
            games[_i].act(step, &seed);
        } else {
            sinew_locomotion_apply(legs, hero);
        }
        update(hero, dt, games[_i].act ? NULL : &place);
        memcpy(poses + (size_t)step * bones, sinew_model_pose(hero), bones * sizeof *poses);
        pass(&room, dt);
    }
    ask(&artist, "'type': 'script'");
    const char *script = text_of(expect(&artist, "script"), "text");
    ck_assert_int_eq(count_in(script, "\"restore\""), games[_i].has_rays ? STEPS : 1);
    const char *lines =
        output_of(SINEW("play", path, "--script", write_text("steps.json", script), "--json"));
    ck_assert_int_eq(count_lines(lines), STEPS);
    for (int step = 0; step < STEPS; step++) {
        assert_same_bones(json_line(lines, step), model, poses + (size_t)step * bones);
    }
    free(poses);
    sinew_locomotion_destroy(legs);
    end();
}
END_TEST

START_TEST(a_script_suits_an_edited_animator_too) {
    begin(write_hero(slider));
    ask(&artist, "'type': 'script'");
    expect_refusal(&artist, "nothing has been recorded");
    sinew_set(hero, PLACE, 3);
    run_frame(0.02F);
    ask(&artist, "'type': 'script'");
    const char *script = text_of(expect(&artist, "script"), "text");
    write_text("steps.json", script);
    write_text("edited.json", json(replaced(slider, "'time': 'place'", "'time': 'place', 'weight': 0.5")));
    const outcome run = SINEW("play", "edited.json", "--script", "steps.json", "--json");
    assert_near(number_at(member(member(json_line(output_of(run), 0), "bones"), "root"), 0), 1.5, 1e-6);
    assert_contains(run.err, "warning: steps[0].restore: this was saved with another version");

    write_text("steps.json", replaced(script, "AAAA", "ABAA"));
    assert_refused(SINEW("play", "hero.json", "--script", "steps.json"), 1, "damaged");
    write_text("steps.json", json("{'steps': [{'place': [0, 0, 0, 0, 0, 0, 0, 1, 1, 1]}]}"));
    assert_refused(SINEW("play", "hero.json", "--script", "steps.json"), 1, "length 0");
    end();
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_override_wins_until_the_last_page_leaves);
    tcase_add_test(tests, a_pause_holds_what_the_game_sets_for_later);
    tcase_add_test(tests, the_pick_follows_the_page_and_the_game);
    tcase_add_test(tests, an_edit_reaches_every_instance_without_a_fade);
    tcase_add_test(tests, the_game_hears_of_a_broken_file_but_not_of_a_broken_draft);
    tcase_add_test(tests, neither_side_waits_for_the_other);
    tcase_add_loop_test(tests, the_history_is_ten_seconds_at_any_rate, 0, 2);
    tcase_add_loop_test(tests, a_script_plays_to_the_same_bits, 0, SN_COUNT(games));
    tcase_add_test(tests, a_script_suits_an_edited_animator_too);
}
