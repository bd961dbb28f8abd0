#include <fcntl.h>
#include <sinew/sinew.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/command.h"
#include "support/animating.h"

START_TEST(help_and_version_go_to_standard_output) {
    ck_assert_str_eq(output_of(SINEW("--version")), "sinew " SINEW_VERSION "\n");
    const char *overview = output_of(SINEW("--help"));
    const char *names[] = {"play", "render", "info", "check", "new"};
    for (size_t i = 0; i < SN_COUNT(names); i++) {
        assert_contains(overview, text("\n  %s ", names[i]));
        const char *page = output_of(SINEW(names[i], "absent.json", "-h"));
        assert_contains(page, text("Examples:\n  sinew %s ", names[i]));
        ck_assert_str_eq(output_of(SINEW("help", names[i])), page);
    }
}
END_TEST

static const struct {
    const char *words[9], *message;
} bad_calls[] = {
    {{NULL}, "sinew: error: no command is given\nSee \"sinew --help\".\n"},
    {{"paly"}, "did you mean \"play\"?"},
    {{"play"}, "play needs a file\nSee \"sinew play --help\".\n"},
    {{"play", "puppet.json", "more.json"}, "\"more.json\" is a second"},
    {{"play", "puppet.json", "--jsno"}, "did you mean \"--json\"?"},
    {{"play", "puppet.json", "--json=1"}, "--json takes no value"},
    {{"play", "puppet.json", "--script"}, "--script needs a value"},
    {{"play", "puppet.json", "--clip", "Push", "--clip", "Slide"}, "--clip is given twice"},
    {{"play", "puppet.json", "--set", "turn"}, "--set takes NAME=V"},
    {{"play", "puppet.json", "--set", "turn=1,5"}, "numbers like 1.5"},
    {{"play", "puppet.json", "--set", "turn=nan"}, "--set takes NAME=V"},
    {{"play", "puppet.json", "--set", "turn=1e39"}, "--set takes NAME=V"},
    {{"play", "puppet.json", "--set", "trun=1"}, "no controller \"trun\"; did you mean \"turn\"?"},
    {{"play", "puppet.json", "--set", "turn=1,2,3"}, "it takes one number"},
    {{"play", "puppet.gltf", "--set", "turn=1"}, "it has none"},
    {{"play", "puppet.gltf", "--clip", "slide"}, "did you mean \"Slide\"?"},
    {{"play", "puppet.gltf", "--clip", "#3"}, "no clip \"#3\""},
    {{"play", "puppet.gltf", "--time", "1"}, "--time needs --clip"},
    {{"play", "puppet.gltf", "--clip", "Push", "--time", "1,"}, "--time takes seconds"},
    {{"play", "puppet.gltf", "--clip", "Push", "--script", "s"}, "--clip does not go with --script"},
    {{"play", "puppet.gltf", "--precision", "-1"}, "0 or more"},
    {{"play", "puppet.json", "--precision", "1"}, "--precision is for models"},
    {{"render", "puppet.json"}, "render needs -o OUT.png"},
    {{"render", "puppet.json", "-o", "puppet.json"}, "would replace the input"},
    {{"render", "puppet.json", "-o", "./puppet.gltf"}, "would replace the input"},
    {{"render", "puppet.json", "-o", "x", "--view", "left"}, "--view takes front"},
    {{"render", "puppet.json", "-o", "x", "--size", "9999x10"}, "--size takes"},
    {{"render", "puppet.json", "-o", "x", "--frames", "0"}, "from 1 to 400"},
    {{"render", "puppet.json", "-o", "x", "--zoom", "hnad"}, "did you mean \"hand\"?"},
    {{"render", "puppet.json", "-o", "x", "--socket", "eyes"}, "did you mean \"eye\"?"},
    {{"render", "puppet.gltf", "-o", "x", "--clip=Push", "--frames=99", "--size=2048x2048"},
     "99 frames of that size"},
    {{"new", "puppet.gltf"}, "new needs -o OUT.json"},
    {{"new", "puppet.gltf", "--force", "-o", "puppet.gltf"}, "would replace the input"},
};

static const char *const overwritings[][8] = {
    {"bake", "outer.json", "-o", "library.gltf"},
    {"bake", "outer.json", "-o", "inner.json"},
    {"render", "outer.json", "-o", "library.gltf"},
    {"pack", "outer.json", "-o", "inner.json"},
    {"bake", "puppet.json", "--script", "steps.json", "-o", "steps.json"},
};

START_TEST(no_output_replaces_a_file_that_is_read) {
    write_text("library.gltf", read_file(temp_path("puppet.gltf"), NULL));
    write_text("inner.json", json("{'rules': []}"));
    write_text("steps.json", json("{'steps': [{'dt': 1}]}"));
    write_text("outer.json",
               json("{'model': 'puppet.gltf', 'libraries': [{'file': 'library.gltf', 'prefix': 'x'}],"
                    " 'rules': [{'type': 'animator', 'file': 'inner.json'}]}"));
    assert_refused(run_sinew(-1, overwritings[_i]), 2, "would replace the input");
    output_of(SINEW("play", "outer.json", "--script", "steps.json"));
}
END_TEST

START_TEST(a_bad_call_exits_with_2) {
    assert_refused(run_sinew(-1, bad_calls[_i].words), 2, bad_calls[_i].message);
}
END_TEST

START_TEST(a_bad_file_exits_with_1) {
    write_text("empty", "");
    write_text("-cut.glb", "glTF\2");
    const char *commands[] = {"play", "info", "check"};
    assert_refused(SINEW(commands[_i], "absent.json"), 1, "absent.json: error: cannot read");
    assert_refused(SINEW(commands[_i], "."), 1, "cannot read");
    assert_refused(SINEW(commands[_i], "empty"), 1, "empty:");
    assert_refused(SINEW(commands[_i], "--", "-cut.glb"), 1, "-cut.glb:");
}
END_TEST

START_TEST(a_files_kind_is_told_from_its_content) {
    write_text("model.json", read_file(temp_path("puppet.gltf"), NULL));
    write_text("animator.glb", read_file(temp_path("puppet.json"), NULL));
    assert_contains(output_of(SINEW("info", "model.json")), "model.json: a model\n");
    assert_contains(output_of(SINEW("info", "animator.glb")), "animator.glb: an animator\n");
}
END_TEST

START_TEST(each_code_path_runs_or_is_a_bad_call) {
    const char *names[] = {"", "scalar", "sse2", "AVX2", "neon"};
    const char *usual = output_of(SINEW("play", "puppet.json", "--set", "turn=33", "--json"));
    for (int simd = SINEW_SIMD_SCALAR; simd <= SINEW_SIMD_NEON; simd++) {
        setenv("SINEW_SIMD", names[simd], 1);
        outcome run = SINEW("play", "puppet.json", "--set", "turn=33", "--json");
        if (sinew_simd_available((sinew_simd)simd)) {
            ck_assert_str_eq(output_of(run), usual);
        } else {
            assert_refused(run, 2, "lacks");
        }
    }
    setenv("SINEW_SIMD", "mmx", 1);
    assert_refused(SINEW("check", "puppet.json"), 2, "SINEW_SIMD must be");
    unsetenv("SINEW_SIMD");
}
END_TEST

START_TEST(a_failed_write_exits_with_1) {
    write_text("long.json", json("{'steps': [{'repeat': 2000000000}]}"));
    const char *const endless[] = {"play", "puppet.json", "--script", "long.json", "--json", NULL};
    int read_only = open(temp_path("long.json"), O_RDONLY);
    assert_refused(run_sinew(read_only, endless), 1, "cannot write to standard output");
    assert_refused(run_sinew(read_only, (const char *const[]){"--version", NULL}), 1, "cannot write");

    int ends[2];
    ck_assert(pipe(ends) == 0 && close(ends[0]) == 0);
    outcome run = run_sinew(ends[1], endless);
    ck_assert_int_eq(run.status, 1);
    ck_assert_str_eq(run.err, "");
}
END_TEST

START_TEST(check_reports_all_errors_of_all_files) {
    write_text("bad.json",
               json("{'model': 'puppet.gltf', 'rules': [\n{'type': 'animation', 'clip': 'Sldie'},\n"
                    "{'type': 'animation', 'clip': 'Push', 'wieght': 1}]}"));
    outcome run = SINEW("check", "bad.json", "absent.glb", "puppet.json", "puppet.gltf");
    ck_assert_int_eq(run.status, 1);
    ck_assert_str_eq(run.out, "puppet.json: ok\npuppet.gltf: ok\n");
    assert_contains(
        run.err,
        "bad.json:2:31: error: rules[0].clip: puppet.gltf has no clip \"Sldie\"; did you mean \"Slide\"?\n");
    assert_contains(run.err, "bad.json:3:");
    assert_contains(run.err, "absent.glb: error: ");
    ck_assert_int_eq(SINEW("check", "bad.json", "puppet.json").status, 1);
}
END_TEST

START_TEST(check_can_be_confined_to_a_folder) {
    ck_assert(make_folder(temp_path("mod")));
    write_text("mod/hero.json", json("{'model': '../puppet.gltf', 'rules': []}"));
    assert_contains(output_of(SINEW("check", "mod/hero.json", "--confine", ".")), "ok");
    assert_refused(SINEW("check", "mod/hero.json", "--confine", "mod"), 1, "confined to");
    assert_refused(SINEW("check", "puppet.gltf", "--confine", "mod"), 1, "confined to");
}
END_TEST

START_TEST(info_shows_cuts_events_and_root_travel) {
    write_doll(NULL);
    write_text("cut.json",
               json("{'model': 'doll.gltf', 'root_motion': 'hips', 'clips': {'End': {'from': 'Slide',"
                    " 'range': [0.5, 1], 'events': [{'name': 'stop', 'time': 0.25}]}}, 'precision': 0}"));
    assert_contains(output_of(SINEW("info", "cut.json")),
                    "    cut from Slide, 0.500 to 1.000 s\n"
                    "    root moves 5 along X and 0 along Z, and turns 0 degrees\n"
                    "    event stop at 0.250 s\n");
    assert_contains(output_of(SINEW("info", "cut.json", "--json")),
                    json("'from': 'Slide', 'range': [0.5, 1], 'root_motion': [5, 0, 0, 0], "
                         "'events': [{'name': 'stop', 'time': 0.25}]}"));
}
END_TEST

START_TEST(info_lists_what_programmer_and_artist_agree_on) {
    const char *whole = output_of(SINEW("info", "puppet.json", "--json"));
    ck_assert_int_eq(cJSON_GetArraySize(member(json_text(whole), "bones")), 5);
    ck_assert_int_eq(cJSON_GetArraySize(member(json_text(whole), "controllers")), 8);
    assert_contains(
        whole, json("{'name': 'hand', 'parent': 'arm', 'node': 2, 'rest': [1, 0, 0, 0, 0, 0, 1, 1, 1, 1]}"));
    assert_contains(whole, json("{'name': '#2', 'duration': 2, "));
    assert_contains(whole, json("{'name': 'turn', 'range': [0, 90], 'value': 0, 'smooth': 0.5, "));
    assert_contains(whole, json("'vector': [1, 1, 0]"));
    assert_contains(whole, json("{'name': 'eye', 'bone': 'hand', 'position': [0, 0, 0.5], "));
    assert_contains(whole, json("{'name': 'wave', 'mesh': 'flag'}"));
    assert_contains(whole, json("{'name': 'flag', 'skin': null, 'vertices': 3, 'triangles': 1}"));
    assert_contains(output_of(SINEW("info", "puppet.gltf", "--json")),
                    json("'controllers': [], 'sockets': [], 'snapshots': []"));
    assert_contains(output_of(SINEW("info", "puppet.gltf")),
                    "Bones (5)\n  root\n    arm\n      hand\n    flag\n  #4\n");
}
END_TEST

START_TEST(names_cannot_break_json_or_a_terminal) {
    const char *name = "a\"\\\n\x1b[2J\x7f\xc2\x9b\xc3\xa9%s";
    write_text("odd.gltf", json("{'asset': {'version': '2.0'}, 'nodes': [{'name': "
                                "'a\\'\\\\\\n\\u001b[2J\\u007f\\u009b\\u00e9%s'}]}"));
    const char *line = output_of(SINEW("play", "odd.gltf", "--json"));
    member(member(json_line(line, 0), "bones"), name);
    assert_contains(line, "\\u001b[2J\\u007f\\u009b\xc3\xa9%s");
    const cJSON *bones = member(json_text(output_of(SINEW("info", "odd.gltf", "--json"))), "bones");
    ck_assert_str_eq(member(bones->child, "name")->valuestring, name);
    assert_contains(output_of(SINEW("info", "odd.gltf")), "  a\"\\??[2J??\xc3\xa9%s\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, write_puppet, NULL);
    tcase_add_test(tests, help_and_version_go_to_standard_output);
    tcase_add_loop_test(tests, no_output_replaces_a_file_that_is_read, 0, SN_COUNT(overwritings));
    tcase_add_loop_test(tests, a_bad_call_exits_with_2, 0, SN_COUNT(bad_calls));
    tcase_add_loop_test(tests, a_bad_file_exits_with_1, 0, 3);
    tcase_add_test(tests, a_files_kind_is_told_from_its_content);
    tcase_add_test(tests, each_code_path_runs_or_is_a_bad_call);
    tcase_add_test(tests, a_failed_write_exits_with_1);
    tcase_add_test(tests, check_reports_all_errors_of_all_files);
    tcase_add_test(tests, check_can_be_confined_to_a_folder);
    tcase_add_test(tests, info_shows_cuts_events_and_root_travel);
    tcase_add_test(tests, info_lists_what_programmer_and_artist_agree_on);
    tcase_add_test(tests, names_cannot_break_json_or_a_terminal);
}
