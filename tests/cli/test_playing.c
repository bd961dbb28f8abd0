/* Events, root motion, states, one-shots and masks in the command. */
#include "cli/command.h"

/* Slide takes the puppet's root 4 along X in 2 s. */
static void write_walker(void) {
    write_puppet();
    write_text("walker.json",
               json("{'model': 'puppet.gltf', 'precision': 0, 'root_motion': {'bone': 'root'},"
                    " 'clips': {'Slide': {'events': [{'name': 'step', 'time': 0.75}]}},"
                    " 'masks': {'limb': ['hand'], 'fixed': []}, 'runtime_masks': ['limb'],"
                    " 'rules': [{'type': 'state_machine', 'name': 'body', 'initial': 'stand',"
                    "   'states': {'stand': [], 'walk': [{'type': 'animation', 'clip': 'Slide'}]}},"
                    "  {'type': 'slot', 'name': 'action', 'clips': ['Slide']},"
                    "  {'type': 'set_state', 'bones': 'limb', 'position': [0, 0, 2]}]}"));
}

static outcome run_script(const char *steps, const char *option) {
    write_text("steps.json", json(text("{'steps': [%s]}", steps)));
    return SINEW("play", "walker.json", "--script", "steps.json", option);
}

static const char walking[] = "{}, {'set_state': {'body': 'walk'}, 'dt': 0.5}, {'dt': 0.5, 'repeat': 2}";

START_TEST(a_line_has_events_root_motion_and_states) {
    const char *lines = output_of(run_script(walking, "--json"));
    assert_contains(lines, json("'events': [], 'root_motion': [0, 0, 0, 0], 'states': {'body': 'stand'}}\n"));
    assert_contains(lines, json("'events': [{'name': 'step', 'clip': 'Slide', 'weight': 1}], "));
    for (int line = 1; line < 4; line++) {
        ck_assert_int_eq(cJSON_GetArraySize(member(json_line(lines, line), "events")), line == 2);
        assert_near(number_at(member(json_line(lines, line), "root_motion"), 0), 1, 1e-6);
        assert_near(number_at(member(member(json_line(lines, line), "bones"), "root"), 0), 0, 1e-6);
    }
    assert_contains(output_of(run_script(walking, NULL)),
                    "body in walk  moves 1.000,0.000,0.000 and turns 0.0  event step of Slide at weight 1\n");
}
END_TEST

START_TEST(events_past_the_limit_are_counted) {
    const cJSON *line =
        json_text(output_of(run_script("{'set_state': {'body': 'walk'}, 'dt': 4000}", "--json")));
    ck_assert_int_eq(cJSON_GetArraySize(member(line, "events")), 1024);
    assert_near(member(line, "dropped_events")->valuedouble, 2000 - 1024, 0);
}
END_TEST

START_TEST(a_script_plays_and_stops_one_shots) {
    const char *steps = "{'play': {'action': {'clip': 'Slide', 'fade_in': 0, 'speed': 2}}, 'dt': 0.25},"
                        "{'stop': {'action': 0}, 'dt': 0.25}";
    const char *lines = output_of(run_script(steps, "--json"));
    assert_near(number_at(member(json_line(lines, 0), "root_motion"), 0), 1, 1e-6);
    assert_near(number_at(member(json_line(lines, 1), "root_motion"), 0), 0, 0);
    assert_contains(output_of(run_script("{'play': {'action': 'Slide'}}", NULL)), "action plays Slide");
}
END_TEST

START_TEST(a_script_sets_masks) {
    const char *lines = output_of(run_script("{'set_mask': {'limb': {'arm/': 0.5, 'hand': 0.25}}},"
                                             "{'set_mask': {'limb': []}}, {'set_mask': {'limb': null}}",
                                             "--json"));
    for (int line = 0; line < 3; line++) {
        assert_near(number_at(member(member(json_line(lines, line), "bones"), "hand"), 2),
                    ((const double[]){1.5, 0, 2})[line], 1e-6);
    }
}
END_TEST

START_TEST(a_bad_step_says_what_is_wrong) {
    static const char *const faults[][2] = {
        {"{'set_state': {'bdoy': 'walk'}}", "has no state machine 'bdoy'; did you mean 'body'?"},
        {"{'set_state': {'body': 'wlak'}}", "the machine 'body' has no state 'wlak'; did you mean 'walk'?"},
        {"{'set_state': {'body': {'fade': 1}}}", "the key 'state' is missing"},
        {"{'set_state': {'body': {'state': 'walk', 'fade': -1}}}", "expected a number from 0 up"},
        {"{'set_state': 'walk'}", "expected an object"},
        {"{'play': {'actoin': 'Slide'}}", "has no slot 'actoin'"},
        {"{'play': {'action': 'Push'}}", "the 'clips' of the slot 'action' leave 'Push' out"},
        {"{'play': {'action': {'clip': 'Slide', 'speed': 0}}}", "speed: cannot be 0"},
        {"{'play': {'action': 3}}", "expected a clip"},
        {"{'set_mask': {'fixed': null}}", "has no entry in 'runtime_masks' for 'fixed'"},
        {"{'set_mask': {'limb': ['hnad/']}}", "has no bone 'hnad'"},
        {"{'set_mask': {'limb': [1]}}", "expected a bone"},
        {"{'set_mask': {'limb': 1}}", "expected an array of bones"}};
    for (size_t i = 0; i < SN_COUNT(faults); i++) {
        assert_refused(run_script(faults[i][0], NULL), 1, json(faults[i][1]));
    }
}
END_TEST

START_TEST(info_lists_what_a_game_can_work) {
    assert_contains(output_of(SINEW("info", "walker.json", "--json")),
                    json("'masks': [{'name': 'limb', 'bones': {'hand': 1}}], "
                         "'machines': [{'name': 'body', 'states': ['stand', 'walk']}], "
                         "'slots': [{'name': 'action'}], 'events': [{'name': 'step'}]"));
    const char *lines = output_of(SINEW("info", "walker.json"));
    assert_contains(lines, "1 of 5 bones\n");
    assert_contains(lines, "stand, walk\n\nSlots (1)\n  action\n\nEvents (1)\n  step\n");
}
END_TEST

/* Of the puppet's red flag, within a frame. */
static double middle_of_red(picture image, int left, int width) {
    double sum = 0;
    int count = 0;
    for (int i = 0; i < image.height * width; i++) {
        const uint8_t *pixel = image.bytes + (size_t)3 * (size_t)(i / width * image.width + left + i % width);
        const bool is_red = pixel[0] > 80 && pixel[1] < 40 && pixel[2] < 40;
        sum += is_red * (i % width);
        count += is_red;
    }
    ck_assert_int_gt(count, 0);
    return sum / count;
}

START_TEST(a_picture_moves_the_character_and_follows_it_far) {
    write_text("steps.json",
               json(text("{'steps': [{}, {'set_state': {'body': 'walk'}, 'dt': %g}]}", _i ? 51 : 0.5)));
    output_of(SINEW("render", "walker.json", "--script", "steps.json", "--view", "front", "--size", "200x200",
                    "--columns", "2", "-o", "walk.png"));
    const picture image = read_picture("walk.png");
    const double shift = middle_of_red(image, 202, 200) - middle_of_red(image, 0, 200);
    ck_assert_msg(_i ? fabs(shift) < 3 : shift > 20, "it moves by %g pixels", shift);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, write_walker, NULL);
    tcase_add_test(tests, a_line_has_events_root_motion_and_states);
    tcase_add_test(tests, events_past_the_limit_are_counted);
    tcase_add_test(tests, a_script_plays_and_stops_one_shots);
    tcase_add_test(tests, a_script_sets_masks);
    tcase_add_test(tests, a_bad_step_says_what_is_wrong);
    tcase_add_test(tests, info_lists_what_a_game_can_work);
    tcase_add_loop_test(tests, a_picture_moves_the_character_and_follows_it_far, 0, 2);
}
