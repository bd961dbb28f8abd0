#include "cli/command.h"

enum { PX, PY, PZ, QX, QY, QZ, QW, SX };

static double bone(const char *lines, int line, const char *name, int index) {
    return number_at(member(member(json_line(lines, line), "bones"), name), index);
}

static outcome run_script(const char *steps) {
    write_text("steps.json", json(steps));
    return SINEW("play", "puppet.json", "--script", "steps.json", "--json");
}

START_TEST(a_line_has_every_part) {
    const char *lines = output_of(SINEW("play", "puppet.json", "--json", "--set", "a=b=0.5"));
    ck_assert_int_eq(count_lines(lines), 1);
    const cJSON *line = json_line(lines, 0);
    ck_assert_int_eq(cJSON_GetArraySize(member(line, "bones")), 5);
    assert_contains(lines, json("'hand': [1, 1, 0, 0, 0, 0, 1, 1, 1, 1]"));
    assert_contains(lines, json("'#4': [0, 0, 0, 0, 0, 0, 1, -1, 1, 1]"));
    assert_contains(lines, json("'sockets': {'eye': [1, 1, 0.5, 0, 0, 0, 1, 1, 1, 1]}"));
    assert_contains(lines, json("'events': [], 'root_motion': [0, 0, 0, 0], 'states': {}}\n"));
    assert_near(number_at(member(member(line, "morphs"), "flag"), 0), 0.5, 1e-6);
    ck_assert_int_eq(cJSON_GetArraySize(member(line, "morphs")), 2);
}
END_TEST

START_TEST(start_values_skip_smoothing) {
    const char *lines =
        output_of(SINEW("play", "--set=turn=90", "--set", "place=+3e0", "puppet.json", "--json"));
    assert_near(bone(lines, 0, "hand", PX), 3, 1e-5);
    assert_near(bone(lines, 0, "hand", PZ), -1, 1e-5);
}
END_TEST

START_TEST(vectors_and_rotations_are_set) {
    const char *runs[] = {
        output_of(SINEW("play", "puppet.json", "--json", "--set", "reach=1", "--set", "goal=0.5,1,0.25",
                        "--set", "grip=0,2,0,2")),
        output_of(run_script("{'steps': [{'set': {'reach': 1}, 'set_vector': {'goal': [0.5, 1, 0.25], "
                             "'grip': [0, 90, 0]}}]}")),
    };
    for (size_t i = 0; i < SN_COUNT(runs); i++) {
        assert_near(bone(runs[i], 0, "hand", PX), 0.5, 1e-4);
        assert_near(bone(runs[i], 0, "hand", PZ), 0.25, 1e-4);
        assert_near(fabs(bone(runs[i], 0, "hand", QY)), sqrt(0.5), 1e-4);
    }
}
END_TEST

START_TEST(a_clip_is_sampled_in_seconds_and_held_at_its_ends) {
    const char *files[] = {"puppet.gltf", "puppet.json"};
    const char *lines =
        output_of(SINEW("play", files[_i], "--clip", "Slide", "--time", "-1,0.5,2,9,1", "--json"));
    const double expected[] = {0, 1, 4, 4, 2};
    ck_assert_int_eq(count_lines(lines), 5);
    for (int i = 0; i < 5; i++) {
        assert_near(bone(lines, i, "root", PX), expected[i], 0.002);
    }
    assert_near(number_at(member(member(json_line(lines, 0), "morphs"), "flag"), 0), 0.25, 1e-6);
    lines = output_of(SINEW("play", files[_i], "--clip", "#2", "--time", "1", "--json"));
    assert_near(bone(lines, 0, "root", PY), 0.5, 0.002);
}
END_TEST

START_TEST(a_librarys_clip_is_sampled) {
    write_puppet_with_clips("more.gltf", "'a'", "'Shove'", "'c'");
    write_text("both.json",
               json("{'model': 'puppet.gltf', 'libraries': ['more.gltf'], // no rules\n 'RULES': [],}"));
    const char *lines = output_of(SINEW("play", "both.json", "--clip", "Shove", "--time", "0.5", "--json"));
    assert_near(bone(lines, 0, "root", PZ), 1.5, 0.002);
}
END_TEST

START_TEST(numbers_have_nine_digits) {
    write_text("one.gltf",
               json("{'asset': {'version': '2.0'}, 'nodes': [{'translation': [0.1, 1e30, -0.0]}]}"));
    assert_contains(output_of(SINEW("play", "one.gltf", "--json")), "[0.100000001, 1.00000002e+30, 0, ");
    const char *lines = output_of(
        SINEW("play", "puppet.gltf", "--clip", "Push", "--time", "0.123", "--precision", "0", "--json"));
    assert_near(bone(lines, 0, "root", PZ), 0.369, 1e-6);
}
END_TEST

START_TEST(an_overflow_is_still_json) {
    write_text("huge.gltf",
               json("{'asset': {'version': '2.0'}, 'nodes': [{'scale': [1e30, 1e30, 1e30], 'children': [1]},"
                    " {'translation': [1e30, 0, 0]}]}"));
    const cJSON *line = json_line(output_of(SINEW("play", "huge.gltf", "--json")), 0);
    ck_assert(cJSON_IsNull(member(member(line, "bones"), "#1")->child));
    output_of(SINEW("render", "huge.gltf", "--size", "32x32", "-o", "huge.png"));
}
END_TEST

START_TEST(a_steps_keys_act_in_their_fixed_order) {
    const char *lines = output_of(run_script("{'steps': [{'advance': {'place': 0.5}, 'set': {'place': 1}},"
                                             " {'advance': {'place': 1}, 'repeat': 2}, {'repeat': 0}, {}]}"));
    const double expected[] = {1.5, 2.5, 3.5, 3.5};
    ck_assert_int_eq(count_lines(lines), 4);
    for (int i = 0; i < 4; i++) {
        assert_near(bone(lines, i, "root", PX), expected[i], 1e-5);
    }
    ck_assert_str_eq(output_of(run_script("{'steps': []}")), "");
}
END_TEST

START_TEST(dt_moves_time_on) {
    const char *lines =
        output_of(run_script("{'steps': [{'set': {'turn': 90}, 'dt': -5}, {'dt': 0.25, 'repeat': 2}]}"));
    assert_near(bone(lines, 0, "hand", PX), 1, 1e-6);
    assert_near(bone(lines, 2, "hand", PX), cos(acos(0) * (1 - exp(-1))), 1e-4);
}
END_TEST

START_TEST(snapshots_are_filled) {
    const char *lines = output_of(run_script(
        "{'steps': [{'set': {'place': 3}}, {'set': {'place': 0, 'hold': 1, 'ice': 1}, 'capture': 3},"
        " {'store_frame': {'id': 'rest', 'clip': 'Push', 'time': 0.5}}]}"));
    assert_near(bone(lines, 1, "root", PX), 3, 1e-5);
    assert_near(bone(lines, 2, "root", PZ), 1.5, 1e-5);
}
END_TEST

START_TEST(scripts_are_read_as_people_write_them) {
    const char *lines =
        output_of(run_script("\xEF\xBB\xBF{'$schema': 'x', 'Steps': [ // first\r\n"
                             "{'SET': {'place': '1.5',}, 'Comment': 1, 'extras': {}, 'Repeat': '2',"
                             " /* again */ 'capture': '3'},]}"));
    assert_near(bone(lines, 1, "root", PX), 1.5, 1e-5);
}
END_TEST

static const struct {
    const char *script, *message;
} bad_scripts[] = {
    {"[]", "steps.json:1:1: error: expected a script"},
    {"{}", "the key \"steps\" is missing"},
    {"{'steps': {}}", "steps: expected an array of steps, not an object"},
    {"{'steps': [{}", "steps.json:1:"},
    {"{'steps': [{}, 3]}", "steps[1]: expected an object, not a number"},
    {"{'steps': [{'sett': {}}]}",
     "steps.json:1:13: error: steps[0].sett: unknown key \"sett\"; did you mean \"set\"?"},
    {"{'steps': [{'wait': 1}]}", "the keys here are \"set\", \"set_vector\""},
    {"{'steps': [{'dt': 1, 'DT': 2}]}", "the key \"DT\" is repeated"},
    {"{'steps': [{'set': {'turn': 1, 'turn': 2}}]}", "the key \"turn\" is repeated"},
    {"{'steps': [{'set': {'Turn': 1}}]}", "puppet.json has no controller \"Turn\"; did you mean \"turn\"?"},
    {"{'steps': [{'set': {'goal': [1, 2, 3]}}]}", "vectors go in \"set_vector\""},
    {"{'steps': [{'set': [1]}]}", "steps[0].set: expected an object"},
    {"{'steps': [{'advance': {'turn': 1e39}}]}", "steps[0].advance.turn: "},
    {"{'steps': [{'set_vector': {'goal': [1, 2]}}]}", "expected 3 or 4 numbers, not 2"},
    {"{'steps': [{'set_vector': {'goal': [1, 2, 3, 4]}}]}", "it takes 3 numbers"},
    {"{'steps': [{'set_vector': {'turn': [1, 2, 3]}}]}", "it takes one number"},
    {"{'steps': [{'set_vector': {'grip': [0, 0, 0, 0]}}]}", "length 0"},
    {"{'steps': [{'capture': 'rset'}]}", "no snapshot rule with the id \"rset\"; did you mean \"rest\"?"},
    {"{'steps': [{'capture': 4}]}", "\"4\"; it has \"3\", \"rest\""},
    {"{'steps': [{'capture': 3.5}]}", "a whole number or a name"},
    {"{'steps': [{'store_frame': {'id': 3}}]}", "the key \"clip\" is missing"},
    {"{'steps': [{'store_frame': {'id': 3, 'clip': 'Psuh'}}]}", "did you mean \"Push\"?"},
    {"{'steps': [{'repeat': 1.5}]}", "expected a whole number"},
    {"{'steps': [{'repeat': -1}]}", "expected a whole number"},
    {"{'steps': [{'repeat': 1e12}]}", "expected a whole number"},
};

START_TEST(a_bad_script_is_a_bad_file) {
    assert_refused(run_script(bad_scripts[_i].script), 1, bad_scripts[_i].message);
}
END_TEST

START_TEST(all_of_a_scripts_errors_come_before_any_output) {
    outcome run = run_script("{'steps': [{},\n {'dt': 'soon'},\n {'set': {'plaec': true}}]}");
    assert_refused(run, 1, "steps.json:2:9: error: steps[1].dt: ");
    assert_contains(run.err, "steps.json:3:11: error: steps[2].set.plaec: ");
    ck_assert_int_eq(count_lines(run.err), 3);
}
END_TEST

START_TEST(a_level_of_detail_leaves_rules_out) {
    write_text("far.json", json("{'model': 'puppet.gltf', 'rules': [{'type': 'animation', 'clip': 'Slide',"
                                " 'time': 1, 'detail': 2}]}"));
    assert_near(bone(output_of(SINEW("play", "far.json", "--json")), 0, "root", PX), 4, 0.002);
    for (int detail = 0; detail < 4; detail++) {
        const char *line = output_of(SINEW("play", "far.json", "--json", "--detail", text("%d", detail)));
        assert_near(bone(line, 0, "root", PX), detail < 2 ? 0 : 4, 0.002);
    }
    assert_refused(SINEW("play", "far.json", "--detail", "-1"), 2, "--detail takes a whole number from 0");
    assert_refused(SINEW("play", "far.json", "--detail", "0", "--clip", "Slide"), 2, "does not go with");
}
END_TEST

START_TEST(a_person_gets_a_short_line) {
    const char *line = output_of(SINEW("play", "puppet.json", "--set", "place=2"));
    assert_contains(line, "1  0.000 s  1 of 5 bones posed  place=2  turn=0");
    assert_contains(line, "goal=1,1,0  eye at 3.000,1.000,0.500\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, write_puppet, NULL);
    tcase_add_test(tests, a_line_has_every_part);
    tcase_add_test(tests, start_values_skip_smoothing);
    tcase_add_test(tests, vectors_and_rotations_are_set);
    tcase_add_loop_test(tests, a_clip_is_sampled_in_seconds_and_held_at_its_ends, 0, 2);
    tcase_add_test(tests, a_librarys_clip_is_sampled);
    tcase_add_test(tests, numbers_have_nine_digits);
    tcase_add_test(tests, an_overflow_is_still_json);
    tcase_add_test(tests, a_steps_keys_act_in_their_fixed_order);
    tcase_add_test(tests, dt_moves_time_on);
    tcase_add_test(tests, snapshots_are_filled);
    tcase_add_test(tests, scripts_are_read_as_people_write_them);
    tcase_add_loop_test(tests, a_bad_script_is_a_bad_file, 0, SN_COUNT(bad_scripts));
    tcase_add_test(tests, all_of_a_scripts_errors_come_before_any_output);
    tcase_add_test(tests, a_level_of_detail_leaves_rules_out);
    tcase_add_test(tests, a_person_gets_a_short_line);
}
