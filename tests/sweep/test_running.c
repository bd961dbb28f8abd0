/* The sweep as a whole: our own animators, its ends, and its bounds. */
#include <string.h>

#include "support/ledger.h"
#include "sweep/findings.h"

static const char *const own_animators[] = {"explorer", "flashlight", "keypad", "look", "sentry", "shooter"};

static const char two_faults[] =
    "'controllers': {'idle': {},\n"
    "                'speed': {}},\n"
    "'rules': [{'type': 'animation', 'clip': 'Idle', 'time': 0, 'speed': 2},\n"
    "  {'type': 'animation', 'clip': 'Run', 'weight': {'controller': 'speed', 'above': 0.5}}]";

START_TEST(our_own_animators_are_sound) {
    const findings found = sweep_file(source_path(text("animators/%s.json", own_animators[_i])), NULL);
    ck_assert_str_eq(found.lines, "");
    ck_assert_int_eq(found.end, SN_SWEEP_DONE);
}

START_TEST(findings_are_warnings_in_order_without_those_of_the_load) {
    const findings found = sweep_keys(two_faults, NULL);
    ck_assert_msg(found.count == 2, "%s", found.lines);
    ck_assert_int_eq(found.first.status, SINEW_WARNING);
    ck_assert_int_eq(found.first.line, 1);
    ck_assert_int_eq(found.first.column, 44);
    assert_contains(found.lines, "hero.json:4:50: warning: rules[1].weight: the pose pops");
    ck_assert_str_eq(sweep_keys(two_faults, &(sn_sweep_options){.load.simd = SINEW_SIMD_SCALAR}).lines,
                     found.lines);
}

START_TEST(an_unused_link_does_not_make_its_controller_used) {
    const findings found =
        sweep_keys("'controllers': {'speed': {}}, 'links': {'fast': {'controller': 'speed'}}", NULL);
    ck_assert_int_eq(found.count, 2);
    assert_contains(
        found.lines,
        json("'speed' is unused: no rule or transition depends on it; only the unused link 'fast'"));
}

START_TEST(a_fault_in_an_inner_file_is_named_there_once) {
    const char *inner = write_text(
        "inner.json", json("{'controllers': {'on': {}}, 'rules': [{'type': 'animation', 'clip': 'Run',\n"
                           "  'weight': {'controller': 'on', 'above': 0.25}}]}"));
    const findings found = sweep_keys(text("'controllers': {'a': {'range': [0, 8]}, 'b': {}},"
                                           "'rules': [{'type': 'animation', 'clip': 'Idle'},"
                                           "  {'type': 'animator', 'file': '%s', 'connect': {'on': 'a'}},"
                                           "  {'type': 'animator', 'file': '%s', 'connect': {'on': 'b'}}]",
                                           inner, inner),
                                      NULL);
    ck_assert_msg(found.count == 1, "%s", found.lines);
    assert_contains(found.lines,
                    json("inner.json:2:13: warning: rules[0].weight: the pose pops as 'a' passes 2:"));
}

START_TEST(a_bad_file_gives_its_errors) {
    const findings found = sweep_keys("'rules': [{'type': 'animation', 'clip': 'Wlak'}]", NULL);
    ck_assert_int_eq(found.end, SN_SWEEP_FAILED);
    ck_assert_int_eq(found.first.status, SINEW_ERROR_NAME);
}

typedef struct watcher {
    int calls, stop_at;
    uint64_t done;
} watcher;

static bool watch(void *user, uint64_t done, uint64_t total) {
    watcher *own = user;
    ck_assert(done >= own->done && done <= total);
    own->done = done;
    return ++own->calls != own->stop_at;
}

START_TEST(the_host_can_stop_it) {
    watcher own = {.stop_at = 3};
    const sn_sweep_options options = {.go_on = watch, .go_on_user = &own};
    const findings found = sweep_file(source_path("animators/flashlight.json"), &options);
    ck_assert_int_eq(found.end, SN_SWEEP_STOPPED);
    ck_assert_int_eq(own.calls, 3);
    own = (watcher){.stop_at = 1};
    ck_assert_int_eq(sweep_keys(two_faults, &options).count, 0);
}

/* Each rule has a controller of its own that starts at 1, so it covers all before it. */
static const char *tall_stack(int count, int popping) {
    const char *controllers = "'last': {}";
    const char *rules = "{'type': 'animation', 'clip': 'Idle'}";
    for (int i = 0; i < count; i++) {
        controllers = text("%s, 'c%d': {'value': 1}", controllers, i);
        rules = text("%s, {'type': 'animation', 'clip': '%s', 'weight': {'controller': 'c%d', %s}}", rules,
                     i % 2 ? "Walk" : "Run", i, i == popping ? "'above': 0.5" : "'range': [0.2, 0.8]");
    }
    return text("'controllers': {%s}, 'rules': [%s, {'type': 'morph', 'values': {'blink': 'last'}}]",
                controllers, rules);
}

START_TEST(it_finds_a_pop_under_forty_rules) {
    const findings found = sweep_keys(tall_stack(40, 0), NULL);
    ck_assert_msg(found.count == 1, "%s", found.lines);
    assert_contains(found.lines, json("'c0' passes 0.5"));
}

START_TEST(what_it_had_no_time_for_is_no_fault) {
    const findings found = sweep_keys(tall_stack(40, -1), &(sn_sweep_options){.effort = 0.002F});
    ck_assert_int_eq(found.end, SN_SWEEP_CUT_SHORT);
    ck_assert_msg(found.count == 1, "%s", found.lines);
    assert_contains(found.lines, "the sweep was cut short");
}

START_TEST(it_gives_all_memory_back_when_that_runs_out) {
    ledger memory = {0};
    const sn_sweep_options options = {.load.allocator = LEDGER_ALLOCATOR(&memory)};
    ck_assert_int_eq(sweep_keys(two_faults, &options).end, SN_SWEEP_DONE);
    const long needed = memory.requests;
    for (int lacking = 1; lacking <= 10; lacking++) {
        ledger_allow(&memory, needed - lacking);
        const findings found = sweep_keys(two_faults, &options);
        ck_assert_int_eq(found.end, SN_SWEEP_FAILED);
        assert_contains(found.lines, "out of memory");
        ck_assert_int_eq(memory.blocks, 0);
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, our_own_animators_are_sound, 0, SN_COUNT(own_animators));
    tcase_add_test(tests, findings_are_warnings_in_order_without_those_of_the_load);
    tcase_add_test(tests, an_unused_link_does_not_make_its_controller_used);
    tcase_add_test(tests, a_fault_in_an_inner_file_is_named_there_once);
    tcase_add_test(tests, a_bad_file_gives_its_errors);
    tcase_add_test(tests, the_host_can_stop_it);
    tcase_add_test(tests, it_finds_a_pop_under_forty_rules);
    tcase_add_test(tests, what_it_had_no_time_for_is_no_fault);
    tcase_add_test(tests, it_gives_all_memory_back_when_that_runs_out);
}
