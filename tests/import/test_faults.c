/* `sinew import` with bad calls, damaged files and outputs that cannot be written. */
#include <glob.h>
#include <string.h>
#include <sys/stat.h>

#include "import/engine_files.h"
#include "support/tiny_gltf.h"

#define SLIDE "<ruleAnimation><moveName>slide</moveName></ruleAnimation>"

static void write_old_outputs(void) {
    write_robot(true);
    write_text("out.json", "old");
    write_text("out.glb", "old");
}

static void assert_outputs_are_old(void) {
    ck_assert_str_eq(read_file(temp_path("out.json"), NULL), "old");
    ck_assert_str_eq(read_file(temp_path("out.glb"), NULL), "old");
    glob_t drafts;
    ck_assert_int_eq(glob(temp_path(".sinew-*"), 0, NULL, &drafts), GLOB_NOMATCH);
}

static outcome import_as_it_is(void) {
    return SINEW("import", "in.deanimator", "-o", "out.json");
}

START_TEST(refuses_a_bad_animator) {
    static const char *const faults[][2] = {
        {"<controller>", "in.deanimator:3:3: error: the XML is damaged: mismatched tag"},
        {"<controller><value>1,5</value></controller>", "2:13: error: <value> has \"1,5\" where a number"},
        {"<controller><value>1e39</value></controller>", "<value> has \"1e39\" where a number"},
        {"<controller><limits min='0'/></controller>", "<limits> needs the attribute \"max\""},
        {"<link><controller>0.5</controller></link>", "where a whole number belongs"},
        {"<ruleGroup><blendMode>add</blendMode></ruleGroup>", "has \"add\", but takes blend or overlay"},
        {"<ruleAnimation><target name='speed'/></ruleAnimation>", "<ruleAnimation> has no target \"speed\""},
        {"<ruleMirror><matchName first='L' type='last'/></ruleMirror>", "needs the attribute \"second\""},
        {"<rig>/gone.derig</rig>", "there is no file \"/gone.derig\" (--root says where \"/\" is)"},
        {"<rig>Robot.derig</rig>", "robot.derig\"? They differ in letter case"},
        {"<rig>/Robot.derig</rig>", "robot.derig\"? They differ in letter case"},
        {"<controller><name>a & b</name></controller>", "write & as &amp;"},
        {"<controller><name>R&D</name></controller>", "write & as &amp;"},
        {"<<<<<<< HEAD\n", "merge conflict"},
        {"<controller><name>caf\xE9</name></controller>", "save the file as UTF-8"},
        {"<rig>in.deanimator</rig>", "this is no Drag[en]gine rig: it starts with <animator>"},
        {"<animation>robot.derig</animation>", "robot.derig: error: this is no Drag[en]gine animation"},
        {"<ruleSubAnimator><pathAnimator>./in.deanimator</pathAnimator></ruleSubAnimator>",
         "would run itself"},
    };
    write_old_outputs();
    assert_refused(import(faults[_i][0]), 1, faults[_i][1]);
    assert_outputs_are_old();
}
END_TEST

START_TEST(reads_windows_1252_and_warns_of_a_flag_that_misleads) {
    write_text("in.deanimator", "<?xml version='1.0' encoding='Windows-1252'?><animator>"
                                "<controller><name>\x80</name><clamp>True</clamp></controller></animator>");
    assert_contains(import_as_it_is().err, "takes \"True\" as false");
    assert_contains(read_file(temp_path("out.json"), NULL), "\"\xE2\x82\xAC\"");
}
END_TEST

static const char *const spelled_encodings[][2] = {{"utf8", "\xC3\xA9"},
                                                   {"UTF_8", "\xC3\xA9"},
                                                   {"latin-1", "\xE9"},
                                                   {"Latin1", "\xE9"},
                                                   {"ascii", "&#233;"}};

START_TEST(reads_an_encoding_by_its_other_names) {
    write_text("in.deanimator", text("<?xml version='1.0' encoding='%s'?>\n"
                                     "<animator><controller><name>caf%s</name></controller></animator>",
                                     spelled_encodings[_i][0], spelled_encodings[_i][1]));
    ck_assert_int_eq(import_as_it_is().status, 0);
    assert_contains(read_file(temp_path("out.json"), NULL), "\"caf\xC3\xA9\"");
}
END_TEST

START_TEST(names_a_pointer_or_an_empty_file) {
    static const char *const names[] = {"in.deanimator", "inner.deanimator", "robot.derig", "robot.deanim"};
    write_old_outputs();
    write_animator("inner.deanimator", SLIDE);
    write_animator("in.deanimator",
                   "<ruleSubAnimator><pathAnimator>inner.deanimator</pathAnimator></ruleSubAnimator>");
    write_text(names[_i], "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1208\n");
    assert_refused(import_as_it_is(), 1, text("%s: error: this is a Git LFS pointer", names[_i]));
    write_text(names[_i], "");
    assert_refused(import_as_it_is(), 1, text("%s: error: the file is empty", names[_i]));
    assert_outputs_are_old();
}
END_TEST

START_TEST(refuses_moves_that_are_cut_short_anywhere) {
    write_old_outputs();
    write_animator("in.deanimator", SLIDE);
    size_t size = 0;
    const char *whole = read_file(temp_path("robot.deanim"), &size);
    for (size_t kept = strlen("Drag[en]gine Animation  "); kept < size; kept++) {
        write_bytes("robot.deanim", whole, kept);
        assert_refused(import_as_it_is(), 1, "the file is cut short");
    }
    assert_outputs_are_old();
}
END_TEST

START_TEST(damage_gives_an_error_or_a_result_that_loads) {
    static const char *const names[] = {"in.deanimator", "robot.derig", "robot.deanim"};
    uint64_t seed = 4 + (uint64_t)_i;
    write_robot(true);
    write_animator("in.deanimator", "<controller><name>c</name><limits min='1.5' max='20'/></controller>"
                                    "<link><controller>0</controller><repeat>100</repeat></link>" SLIDE);
    size_t size = 0;
    const char *whole = read_file(temp_path(names[_i]), &size);
    char damaged[1024];
    ck_assert_uint_le(size, sizeof damaged);
    for (int round = 0; round < 60; round++) {
        memcpy(damaged, whole, size);
        damaged[random_next(&seed) % size] = (char)random_next(&seed);
        write_bytes(names[_i], damaged, size);
        const outcome run = import_as_it_is();
        ck_assert_msg(!strstr(run.err, "out.json"), "%s", run.err);
        ck_assert_int_eq(run.status, strstr(run.err, ": error: ") != NULL);
    }
}
END_TEST

START_TEST(refuses_entities_and_endless_nesting) {
    write_old_outputs();
    write_text("in.deanimator", "<!DOCTYPE animator [<!ENTITY a 'b'>]><animator/>");
    assert_refused(import_as_it_is(), 1, "a DOCTYPE with declarations");
    write_text("in.deanimator", "\n<?xml version='1.0'?><animator/>");
    assert_refused(import_as_it_is(), 1, "nothing may come before <?xml");
    const char *nested = "";
    for (int i = 0; i < 100; i++) {
        nested = text("<ruleGroup>%s</ruleGroup>", nested);
    }
    assert_refused(import(nested), 1, "nested too deeply");
    assert_outputs_are_old();
}
END_TEST

START_TEST(stops_at_the_first_rule_past_the_limit) {
    write_robot(false);
    assert_refused(import(repeated("<ruleMirror/>", 65536)), 1,
                   text("in.deanimator:2:%d: error: 65536 rules", 1 + 14 * 65535));
}
END_TEST

/* Of 1,024 morphs only the first has keys, but glTF would need them all at each of its 65,536 frames. */
START_TEST(refuses_a_move_that_would_swell) {
    enum { MORPHS = 1024, FRAMES = 65536 };
    static const char head[] = "Drag[en]gine Animation  \2\0\0\0\0\4";
    static const char move[] = "\1\0\1m\0\0\0\x40\xFF\xFF\1";
    static char file[sizeof head + sizeof move + 6 * MORPHS + 2 * FRAMES];
    memcpy(file, head, sizeof head - 1);
    char *at = file + sizeof head - 1;
    for (int i = 0; i < MORPHS; i++, at += 5) {
        memcpy(at, text("\4%04d", i), 5);
    }
    memcpy(at, move, sizeof move - 1);
    write_robot(false);
    write_bytes("robot.deanim", file, sizeof file);
    assert_refused(import(""), 1, "robot.deanim: error: 67108864 weights in a move");
}
END_TEST

START_TEST(refuses_sub_animators_that_multiply_past_the_limit) {
    write_old_outputs();
    write_animator("0.deanimator", SLIDE);
    const char *rule = "";
    for (int i = 1; i <= 30; i++) {
        rule = text("<ruleSubAnimator><pathAnimator>%d.deanimator</pathAnimator></ruleSubAnimator>", i - 1);
        write_animator(text("%d.deanimator", i), text("%s%s", rule, rule));
    }
    assert_refused(import(rule), 1, "the result would not load, so nothing is written");
    assert_outputs_are_old();
}
END_TEST

/* The model is written first and fits; the animator does not. */
START_TEST(replaces_no_file_unless_all_can_be_written) {
    write_old_outputs();
    write_animator("in.deanimator", text("<ruleGroup><name>%09000d</name></ruleGroup>", 0));
    assert_refused(
        run_sinew_within(8000, (const char *const[]){"import", "in.deanimator", "-o", "out.json", NULL}), 1,
        "out.json: error: cannot write the file");
    assert_outputs_are_old();
    ck_assert_int_eq(import_as_it_is().status, 0);
    ck_assert_int_eq(SINEW("check", "out.json").status, 0);
}
END_TEST

START_TEST(refuses_a_bad_call) {
    write_robot(false);
    write_animator("in.deanimator", SLIDE);
    assert_refused(SINEW("import", "in.deanimator"), 2, "-o OUT.json");
    assert_refused(SINEW("import", "in.deanimator", "-o", "out.glb"), 2, "-o names the animator");
    assert_refused(SINEW("import", "in.deanimator", "-o", "in.deanimator"), 2, "would replace the input");
    assert_refused(SINEW("import", "in.deanimator", "-o", "robot.derig"), 2, "would replace the input");
    assert_refused(SINEW("import", "in.deanimator", "--root", "gone", "-o", "out.json"), 2,
                   "--root takes a folder");
    assert_refused(SINEW("import", "in.deanimator", "-o", "gone/out.json"), 1, "cannot write the file");
    assert_refused(SINEW("import", "gone.deanimator", "-o", "out.json"), 1, "gone.deanimator: error");
    assert_refused(SINEW("import", "robot.deanim", "-o", "out.json"), 1, "the .deanimator that names it");
}
END_TEST

START_TEST(finds_the_root_and_takes_a_folder_for_output) {
    write_robot(false);
    ck_assert(mkdir(temp_path("deep"), 0700) == 0 && mkdir(temp_path("made"), 0700) == 0);
    write_text("deep/hero.deanimator", "<animator><rig>/robot.derig</rig></animator>");
    ck_assert_str_eq(output_of(SINEW("import", "deep/hero.deanimator", "-o", "made")),
                     "made/hero.json\nmade/hero.glb\n");
    ck_assert_int_eq(SINEW("check", "made/hero.json").status, 0);
    assert_refused(SINEW("import", "deep/hero.deanimator", "--root", "made", "-o", "made"), 1,
                   "there is no file \"made/robot.derig\"");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, refuses_a_bad_animator, 0, 18);
    tcase_add_test(tests, reads_windows_1252_and_warns_of_a_flag_that_misleads);
    tcase_add_loop_test(tests, reads_an_encoding_by_its_other_names, 0, SN_COUNT(spelled_encodings));
    tcase_add_loop_test(tests, names_a_pointer_or_an_empty_file, 0, 4);
    tcase_add_test(tests, refuses_moves_that_are_cut_short_anywhere);
    tcase_add_loop_test(tests, damage_gives_an_error_or_a_result_that_loads, 0, 3);
    tcase_add_test(tests, refuses_entities_and_endless_nesting);
    tcase_add_test(tests, stops_at_the_first_rule_past_the_limit);
    tcase_add_test(tests, refuses_a_move_that_would_swell);
    tcase_add_test(tests, refuses_sub_animators_that_multiply_past_the_limit);
    tcase_add_test(tests, replaces_no_file_unless_all_can_be_written);
    tcase_add_test(tests, refuses_a_bad_call);
    tcase_add_test(tests, finds_the_root_and_takes_a_folder_for_output);
}
