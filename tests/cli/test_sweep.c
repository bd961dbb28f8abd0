/* `sinew check --sweep`. */
#include "cli/command.h"

static const char *write_popping(void) {
    return write_text(
        "hero.json",
        json(text("{'model': '%s', 'controllers': {'speed': {'range': [0, 4]}},\n"
                  " 'rules': [{'type': 'animation', 'clip': 'Idle', 'time': 0, 'loop': false},\n"
                  "  {'type': 'animation', 'clip': 'Run', 'weight': {'controller': 'speed', 'above': 2}}]}",
                  source_path("animators/mannequin.glb"))));
}

START_TEST(a_fault_is_a_warning_after_those_of_the_load) {
    write_popping();
    const outcome run = SINEW("check", "hero.json", "--sweep", source_path("animators/mannequin.glb"));
    ck_assert_int_eq(count_lines(output_of(run)), 2);
    ck_assert_int_eq(count_lines(run.err), 2);
    assert_contains(run.err, json("where the clip is\nhero.json:3:50: warning: rules[1].weight: the pose "
                                  "pops as 'speed' passes 2"));
    ck_assert_int_eq(count_lines(SINEW("check", "hero.json").err), 1);
}

START_TEST(a_pack_is_swept_too) {
    output_of(SINEW("pack", write_popping(), "--strip", "-o", "hero.sinew"));
    assert_contains(SINEW("check", "--sweep", "hero.sinew").err, "rules[1].weight: the pose pops");
}

START_TEST(a_file_with_errors_is_not_swept) {
    write_text("bad.json", json("{'controllers': {'unused': {}}}"));
    const outcome run = SINEW("check", "--sweep", "bad.json");
    assert_refused(run, 1, "\"model\" is missing");
    ck_assert_int_eq(count_lines(run.err), 1);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_fault_is_a_warning_after_those_of_the_load);
    tcase_add_test(tests, a_pack_is_swept_too);
    tcase_add_test(tests, a_file_with_errors_is_not_swept);
}
