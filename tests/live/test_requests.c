/* The messages, on the instance that `sinew edit` runs. */
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "live/studio.h"

enum { PLACE, TURN, GOAL, ICE, GO, CLOCK, SPEED };

static studio room;
static page artist;

static void set_up(void) {
    open_alone(&room, write_hero(slider));
    artist = join(&room);
}

static void tear_down(void) {
    leave(&artist);
    close_studio(&room);
}

static const cJSON *play_for(double seconds) {
    for (int i = 0; i < (int)lround(seconds * 50); i++) {
        last_notice(&artist, "nothing");
        pass(&room, 0.02);
    }
    return fresh_frame(&artist);
}

START_TEST(a_page_is_told_all_that_there_is) {
    const cJSON *hello = expect(&artist, "hello");
    ck_assert_str_eq(text_of(hello, "draft"), json(slider));
    ck_assert_str_eq(text_of(member(hello, "disk"), "text"), json(slider));
    ck_assert_str_eq(text_of(hello, "base"), text_of(member(hello, "disk"), "stamp"));
    ck_assert(cJSON_IsFalse(member(hello, "is_game")) && count_of(member(hello, "tables"), "types") > 5);
    ck_assert_int_eq((int)number_of(expect(&artist, "instances"), "picked"), 1);

    const cJSON *model = expect(&artist, "model");
    ck_assert_int_eq(count_of(model, "bones"), 5);
    ck_assert_str_eq(text_of(item_of(model, "bones", 4), "name"), "hand");
    ck_assert(packed_float(model, "rest", 4 * 12 + 3) == 1 && packed_float(model, "rest", 4 * 12 + 7) == 1);
    ck_assert_int_eq(count_of(model, "meshes"), 1); /* the other is outside the scene */
    const cJSON *mesh = item_of(model, "meshes", 0);
    ck_assert(packed_float(mesh, "positions", 7) == 2 && count_of(mesh, "targets") == 1);
    ck_assert(number_at(member(item_of(mesh, "surfaces", 0), "color"), 1) == 0);

    ck_assert_int_eq(count_of(expect(&artist, "outline"), "rules"), 3);
    ck_assert_int_eq(count_of(expect(&artist, "loaded"), "problems"), 0);
    const cJSON *eye = item_of(expect(&artist, "frame"), "sockets", 0);
    ck_assert(number_at(eye, 3) == 1 && number_at(eye, 7) == 1 && number_at(eye, 11) == 0.5);
}
END_TEST

START_TEST(an_override_shows_until_it_is_released) {
    ask(&artist, "'type': 'override', 'controller': 'place', 'value': 3");
    ask(&artist, "'type': 'override', 'controller': 'goal', 'vector': [7, 8, 9]");
    const cJSON *frame = play_for(0.1);
    assert_near(root_x(frame), 3, 1e-6);
    ck_assert(cJSON_IsTrue(member(item_of(frame, "controllers", PLACE), "overridden")));
    ck_assert(number_at(member(item_of(frame, "controllers", GOAL), "vector"), 2) == 9);

    ask(&artist, "'type': 'release', 'controller': 'place'");
    frame = fresh_frame(&artist);
    ck_assert(root_x(frame) == 0 && !cJSON_HasObjectItem(item_of(frame, "controllers", PLACE), "overridden"));
    ck_assert(number_at(member(item_of(frame, "controllers", GOAL), "vector"), 2) == 9);
    ask(&artist, "'type': 'release'");
    ck_assert(number_at(member(item_of(fresh_frame(&artist), "controllers", GOAL), "vector"), 2) == 0);
}
END_TEST

START_TEST(smoothing_runs_in_play_and_not_in_a_pause) {
    ask(&artist, "'type': 'override', 'controller': 'turn', 'value': 90");
    const double early = controller_value(play_for(0.04), TURN);
    ck_assert(early > 0 && early < 60);
    ask(&artist, "'type': 'pause', 'paused': true");
    ask(&artist, "'type': 'override', 'controller': 'turn', 'value': 80");
    ck_assert(controller_value(fresh_frame(&artist), TURN) == 80);
    ask(&artist, "'type': 'release'");
    ck_assert(controller_value(fresh_frame(&artist), TURN) == 0);
}
END_TEST

START_TEST(time_can_be_paused_stepped_paced_held_and_reset) {
    assert_near(controller_value(play_for(1), CLOCK), 1, 1e-5);
    ask(&artist, "'type': 'pause', 'paused': true");
    ck_assert(cJSON_IsTrue(member(fresh_frame(&artist), "paused")));
    pass(&room, 5);
    ck_assert_ptr_null(next_notice(&artist, "frame"));
    ck_assert(sn_session_work(room.session, room.now) > 0.05);

    ask(&artist, "'type': 'step', 'dt': 0.25");
    ask(&artist, "'type': 'step', 'dt': 0.25");
    assert_near(controller_value(fresh_frame(&artist), CLOCK), 1.5, 1e-5);
    ask(&artist, "'type': 'pace', 'factor': 0.5");
    ask(&artist, "'type': 'pause', 'paused': false");
    assert_near(controller_value(play_for(1), CLOCK), 2, 1e-5);
    ask(&artist, "'type': 'override', 'controller': 'clock', 'value': 7");
    assert_near(controller_value(play_for(0.2), CLOCK), 7, 1e-6);
    ask(&artist, "'type': 'release'");
    ask(&artist, "'type': 'reset'");
    ck_assert(controller_value(fresh_frame(&artist), CLOCK) == 0);
}
END_TEST

static int mood_in(const cJSON *frame) {
    return (int)number_of(member(item_of(frame, "rules", 1), "machine"), "state");
}

START_TEST(a_trigger_fires_once_and_states_can_be_forced) {
    ask(&artist, "'type': 'override', 'controller': 'go', 'value': 1");
    ck_assert_int_eq(mood_in(play_for(0.1)), 1);
    ask(&artist, "'type': 'set_state', 'machine': 0, 'state': 0");
    ck_assert_int_eq(mood_in(play_for(0.5)), 0);
}
END_TEST

START_TEST(a_one_shot_plays_and_its_event_is_told_once) {
    ask(&artist, "'type': 'play', 'slot': 0, 'clip': 'Push'");
    int count = 0;
    for (int i = 0; i < 10; i++) {
        const cJSON *frame = play_for(0.02);
        count += count_of(frame, "events");
        if (count_of(frame, "events") > 0) {
            ck_assert_str_eq(text_of(item_of(frame, "events", 0), "name"), "shove");
        }
    }
    ck_assert_int_eq(count, 1);
}
END_TEST

START_TEST(driving_feeds_controllers_and_moves_the_place) {
    ask(&artist,
        "'type': 'drive', 'wish': {'speed': 2, 'direction': 90, 'look_x': 90, 'look_y': 0, 'stance': 0}");
    const double x = number_at(member(play_for(3), "place"), 3);
    const cJSON *frame = play_for(1);
    assert_near(number_at(member(frame, "place"), 3) - x, 2, 0.02);
    assert_near(controller_value(frame, SPEED), 2, 0.01);
    ask(&artist, "'type': 'drive', 'wish': null");
    ck_assert(controller_value(play_for(0.1), SPEED) == 0);
}
END_TEST

START_TEST(root_motion_moves_the_place) {
    ask_edit(&artist, "{'model': 'puppet.gltf', 'precision': 0, 'root_motion': {'bone': 'root'},"
                      " 'rules': [{'type': 'animation', 'clip': 'Push'}]}");
    const double z = number_at(member(play_for(0.1), "place"), 11);
    assert_near(number_at(member(play_for(2), "place"), 11) - z, 6, 1e-3);
}
END_TEST

START_TEST(a_clip_is_shown_to_one_page_alone) {
    page other = join(&room);
    ask(&artist, "'type': 'show_clip', 'clip': 'Slide', 'time': 0.5");
    assert_near(root_x(play_for(0.1)), 1, 1e-6);
    ck_assert(root_x(fresh_frame(&other)) == 0);
    ask(&artist, "'type': 'show_clip', 'clip': null, 'time': 0");
    ck_assert(root_x(fresh_frame(&artist)) == 0);
    leave(&other);
}
END_TEST

START_TEST(rewinding_shows_the_past_with_later_edits) {
    ask(&artist, "'type': 'override', 'controller': 'place', 'value': 1");
    play_for(9);
    ask(&artist, "'type': 'override', 'controller': 'place', 'value': 2");
    assert_near(number_of(play_for(3), "history"), 10, 0.021);
    ask(&artist, "'type': 'rewind', 'behind': 4");
    pass(&room, 1);
    const cJSON *frame = fresh_frame(&artist);
    assert_near(number_of(frame, "behind"), 4, 0.021);
    assert_near(controller_value(frame, CLOCK), 8, 0.021);
    assert_near(root_x(frame), 1, 1e-6);

    ask_edit(&artist, replaced(slider, "'time': 'place'", "'time': 'place', 'weight': 0.5"));
    assert_near(root_x(fresh_frame(&artist)), 0.5, 1e-6);
    ask(&artist, "'type': 'rewind', 'behind': null");
    frame = fresh_frame(&artist);
    assert_near(controller_value(frame, CLOCK), 12, 1e-4);
    ck_assert(number_of(frame, "behind") == 0);
}
END_TEST

START_TEST(explanations_follow_ten_times_a_second_at_most) {
    ask(&artist, "'type': 'override', 'controller': 'place', 'value': 3");
    fresh_frame(&artist);
    ask(&artist, "'type': 'explain', 'bone': 'hand'");
    assert_near(number_of(item_of(expect(&artist, "explanation"), "causes", 0), "moved"), 3, 1e-5);
    int count = 0;
    for (int i = 0; i < 50; i++) {
        pass(&room, 0.02);
        count += last_notice(&artist, "explanation") != NULL;
    }
    ck_assert(count >= 8 && count <= 10);
    ask(&artist, "'type': 'explain', 'bone': null");
    pass(&room, 0.2);
    ck_assert_ptr_null(next_notice(&artist, "explanation"));
}
END_TEST

START_TEST(a_sweep_is_answered_later) {
    ask_edit(&artist, replaced(slider, "'controllers': {", "'controllers': {'forgotten': {}, "));
    ask(&artist, "'type': 'sweep'");
    const cJSON *swept = NULL;
    while (!(swept = next_notice(&artist, "swept"))) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        pass(&room, 0);
    }
    ck_assert_int_eq((int)number_of(swept, "id"), artist.last_id);
    assert_contains(text_of(item_of(swept, "problems", 0), "message"), "forgotten");
    ask_edit(&artist, "{");
    ask(&artist, "'type': 'sweep'");
    expect_refusal(&artist, "has errors");
}
END_TEST

/* Empties the outbox without a receipt, as a socket does. */
static int frames_swallowed(const page *visitor) {
    int count = 0;
    for (sn_letter *letter = NULL; (letter = sn_mailbox_take(visitor->outbox, 0)); free(letter)) {
        count += receipt_for(letter->text) != NULL;
    }
    return count;
}

static void say(const page *visitor, const char *message) {
    sn_session_receive(room.session, visitor->outbox, json(message), strlen(message));
    pass(&room, 0);
}

START_TEST(a_slow_page_is_never_far_behind) {
    page slow = join(&room);
    int count = 0;
    for (int i = 0; i < 10; i++) {
        play_for(0.1);
        count += frames_swallowed(&slow);
    }
    ck_assert_int_eq(count, 2);
    for (int place = 1; place <= 3; place++) {
        ask(&slow, text("'type': 'override', 'controller': 'place', 'value': %d", place));
        ck_assert_int_eq(frames_swallowed(&slow), place <= 2);
    }
    say(&slow, "{'taken': 5}");
    assert_contains(text_of(expect(&slow, "refused"), "message"), "from 0 to 4");
    say(&slow, "{'taken': 4}");
    const cJSON *frame = expect(&slow, "frame");
    ck_assert_int_eq((int)number_of(frame, "number"), 5);
    ck_assert_int_eq((int)number_of(frame, "seen"), slow.last_id);
    assert_near(root_x(frame), 3, 1e-6);
    pass(&room, 0);
    ck_assert_int_eq(frames_swallowed(&slow), 0); /* a receipt calls for no answer */
    leave(&slow);
}
END_TEST

static const struct {
    const char *fields, *refusal;
} refusals[] = {
    {"'kind': 'reset'", "\"type\" must be a string"},
    {"'type': 'dance'", "no request \"dance\""},
    {"'type': 'edit', 'text': 1, 'base': ''", "\"text\" must"},
    {"'type': 'edit', 'text': ''", "\"base\" must"},
    {"'type': 'edit', 'text': '', 'base': '0123456789abcdef0'", "no stamp"},
    {"'type': 'edit', 'text': '', 'base': '', 'preview': []", "\"preview\" must"},
    {"'type': 'save', 'text': ''", "\"over\" must"},
    {"'type': 'keep', 'text': null", "\"text\" must"},
    {"'type': 'pick', 'instance': 2", "no such instance"},
    {"'type': 'pick', 'instance': 1.5", "whole number"},
    {"'type': 'override', 'controller': 'nobody', 'value': 1", "no controller \"nobody\""},
    {"'type': 'override', 'controller': 'place'", "must be a \"value\" or"},
    {"'type': 'override', 'controller': 'place', 'value': '1'", "\"value\" must"},
    {"'type': 'override', 'controller': 'place', 'value': 1e999", "\"value\" must"},
    {"'type': 'override', 'controller': 'place', 'vector': [1, 2, 3]", "has no vector"},
    {"'type': 'override', 'controller': 'goal', 'vector': [1, 2, 3, 4]", "array of 3"},
    {"'type': 'override', 'controller': 'goal', 'vector': [1, 2, null]", "\"vector\" must"},
    {"'type': 'override', 'controller': 'ice', 'value': 1", "frozen"},
    {"'type': 'release', 'controller': 3", "\"controller\" must"},
    {"'type': 'pause', 'paused': 1", "true or false"},
    {"'type': 'step', 'dt': -1", "\"dt\" must"},
    {"'type': 'pace', 'factor': 1000", "\"factor\" must"},
    {"'type': 'set_state', 'machine': 1, 'state': 0", "no machine 1"},
    {"'type': 'set_state', 'machine': 0, 'state': 2", "no state 2"},
    {"'type': 'play', 'slot': -1, 'clip': 'Push'", "\"slot\" must"},
    {"'type': 'play', 'slot': 0, 'clip': 'Pull'", "no clip \"Pull\""},
    {"'type': 'play', 'slot': 0, 'clip': 'Slide'", "leave \"Slide\" out"},
    {"'type': 'drive'", "\"wish\" must"},
    {"'type': 'drive', 'wish': {'speed': 1}", "must be a number"},
    {"'type': 'show_clip', 'clip': 'Pull', 'time': 0", "no clip"},
    {"'type': 'show_clip', 'clip': 'Push'", "\"time\" must"},
    {"'type': 'rewind', 'behind': -1", "\"behind\" must"},
    {"'type': 'explain', 'bone': 'tail'", "no bone \"tail\""},
};

START_TEST(a_bad_field_is_refused) {
    for (size_t i = 0; i < SN_COUNT(refusals); i++) {
        ask(&artist, refusals[i].fields);
        expect_refusal(&artist, refusals[i].refusal);
    }
    static const char *const nameless[] = {"", "[]", "{\"id\": 0}", "{\"id\": \"1\"}", "{\"id\": 1,", "\xFF"};
    for (size_t i = 0; i < SN_COUNT(nameless); i++) {
        sn_session_receive(room.session, artist.outbox, nameless[i], strlen(nameless[i]));
        ck_assert(number_of(expect(&artist, "refused"), "id") == 0);
    }
    ck_assert(root_x(play_for(0.1)) == 0);
}
END_TEST

START_TEST(damaged_requests_do_no_harm) {
    static const char marks[] = "0123456789-.e\"'{}[],: \\nul\xC3";
    uint64_t seed = 8;
    for (int round = 0; round < 1500; round++) {
        char *request =
            (char *)json(text("{'id': 1, %s}", refusals[random_next(&seed) % SN_COUNT(refusals)].fields));
        const size_t size = strlen(request);
        request[size - 1 - random_next(&seed) % 10] = marks[random_next(&seed) % (sizeof marks - 1)];
        sn_session_receive(room.session, artist.outbox, request, size);
        pass(&room, 0.001);
        last_notice(&artist, "nothing");
    }
    ask_edit(&artist, slider);
    ask(&artist, "'type': 'rewind', 'behind': null");
    ask(&artist, "'type': 'show_clip', 'clip': 'Slide', 'time': 1");
    assert_near(root_x(fresh_frame(&artist)), 2, 1e-6);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_page_is_told_all_that_there_is);
    tcase_add_test(tests, an_override_shows_until_it_is_released);
    tcase_add_test(tests, smoothing_runs_in_play_and_not_in_a_pause);
    tcase_add_test(tests, time_can_be_paused_stepped_paced_held_and_reset);
    tcase_add_test(tests, a_trigger_fires_once_and_states_can_be_forced);
    tcase_add_test(tests, a_one_shot_plays_and_its_event_is_told_once);
    tcase_add_test(tests, driving_feeds_controllers_and_moves_the_place);
    tcase_add_test(tests, root_motion_moves_the_place);
    tcase_add_test(tests, a_clip_is_shown_to_one_page_alone);
    tcase_add_test(tests, rewinding_shows_the_past_with_later_edits);
    tcase_add_test(tests, explanations_follow_ten_times_a_second_at_most);
    tcase_add_test(tests, a_sweep_is_answered_later);
    tcase_add_test(tests, a_slow_page_is_never_far_behind);
    tcase_add_test(tests, a_bad_field_is_refused);
    tcase_add_test(tests, damaged_requests_do_no_harm);
}
