#include <stdlib.h>
#include <string.h>

#include "support/animating.h"
#include "support/tiny_gltf.h"

START_TEST(all_errors_come_in_one_run_with_place_cause_and_suggestion) {
    const load_report report = try_animator("{'model': 'doll.gltf',\n"
                                            " 'controllers': {'é': {'rang': [0, 1]}, 'é': {}},\n"
                                            " 'rules': [{'type': 'animaton'},\n"
                                            "  {'type': 'animation', 'clip': 'Sldie', 'bones': ['haed/']}]}");
    ck_assert_str_eq(
        report.messages,
        json("hero.json:2:24: error: controllers.é.rang: a controller has no key 'rang'; did you mean "
             "'range'?\n"
             "hero.json:2:41: error: controllers.é: 'é' is repeated; the first is on line 2\n"
             "hero.json:3:21: error: rules[0].type: there is no rule type 'animaton'; did you mean "
             "'animation'?\n"
             "hero.json:4:33: error: rules[1].clip: doll.gltf has no clip 'Sldie'; did you mean 'Slide'?\n"
             "hero.json:4:52: error: rules[1].bones[0]: doll.gltf has no bone 'haed'; did you mean "
             "'head'?\n"));
    ck_assert(report.first.line == 2 && report.first.column == 24 &&
              report.first.status == SINEW_ERROR_VALUE);
}
END_TEST

static const char sound[] =
    "{'version':1,'model':'doll.gltf','precision':1,'libraries':[{'file':'doll.gltf','prefix':'x'}],"
    "'masks':{'top':{'spine/':0.5},'same':'top'},'fine_bones':['leg'],"
    "'sockets':{'eye':{'bone':'face','position':[0,0,1],'rotation':[0,9,0]}},"
    "'controllers':{'c':{'range':[0,2],'value':1,'smooth':0.1,'wrap':true,'feed':'time'},'v':{'vector':[0,1,"
    "1]}},"
    "'links':{'l':{'controller':'c','curve':[[0,0],[2,1]],'repeat':2}},"
    "'rules':[{'type':'animation','clip':'xTurn','speed':['c',2],'bones':'same'},"
    "{'type':'blend','threshold':0.1,'rules':[{'type':'animation','clip':'All','weight':['l','l',2]},"
    "{'type':'difference','clip':'Slide','time':'c','weight':0.5,'bones':'top'}]},"
    "{'type':'morph','values':{'smile':['l',3]},'mode':'overlay','weight':{'controller':'c','above':0}},"
    "{'type':'snapshot','weight':0.5,'channels':['scale'],'detail':1},"
    "{'type':'ik','root':'hips','tip':'head','goal':'v','relative_to':'eye'}]}";

static const char *with_change(const char *file, const char *at, size_t length, const char *replacement) {
    return text("%.*s%s%s", (int)(at - file), file, replacement, at + length);
}

static const struct {
    const char *from, *to, *message;
} slips[] = {
    {"'version':1", "'version':2,'new':0", "version 2 is newer"},
    {"'version':1", "'version':0", "version: must be from 1 to 1"},
    {"'model'", "'modle'", "did you mean 'model'?"},
    {"doll.gltf", "none.gltf", "model: cannot read"},
    {"doll.gltf", "models\\tom.gltf", "model: a single backslash"},
    {"'file':'doll", "'file':'clips\\run", "libraries[0].file: a single backslash"},
    {"'file':'doll", "'file':'none", "libraries[0].file: cannot read"},
    {"'libraries'", "'library'", "did you mean 'libraries'?"},
    {"'prefix'", "'prefx'", "did you mean 'prefix'?"},
    {"'masks'", "'mask'", "did you mean 'masks'?"},
    {"'sockets'", "'socket'", "did you mean 'sockets'?"},
    {"'controllers'", "'controlers'", "did you mean 'controllers'?"},
    {"'links'", "'lnks'", "did you mean 'links'?"},
    {"'clip'", "'clpi'", "did you mean 'clip'?"},
    {"'type'", "'tpye'", "did you mean 'type'?"},
    {"'vector'", "'vectr'", "did you mean 'vector'?"},
    {"{'vector':[0,1,1]}", "3", "controllers.v: expected an object"},
    {"'vector':[0,1,1]", "", "the controller 'v' has no 'vector'"},
    {"{'spine/':0.5}", "'same'", "never comes to any bones"},
    {"0.5}", "1.5}", "must be from 0 to 1"},
    {"'face'", "'fcae'", "did you mean 'face'?"},
    {"[0,2]", "[2,0]", "its min is greater than its max"},
    {"[[0,0],[2,1]]", "[]", "at least one point"},
    {"'repeat':2", "'above':2", "cannot have this too"},
    {"'repeat':2", "'repeat':2,'Repeat':2", "is repeated"},
    {"'smile'", "'Smile'", "did you mean 'smile'?"},
    {"'bones':'top'", "'bones':'leg'", "did you mean the bone, as ['leg']?"},
    {"['c',2]", "['c',1e39]", "rules[0].speed[1]: "},
};

START_TEST(one_slip_is_one_error) {
    const char *from = slips[_i].from;
    const load_report report =
        try_animator(with_change(sound, strstr(sound, from), strlen(from), slips[_i].to));
    const char *expected = slips[_i].message;
    assert_contains(report.messages, json(expected));
    ck_assert_msg(report.errors == 1, "%s", report.messages);
}
END_TEST

static const struct {
    const char *known, *written, *ending;
} lookalikes[] = {
    {"caf\\u00e9 au lait", "cafe\\u0301 au lait",
     "? The first has an accent that is stored apart from its letter\n"},
    {"look\\u00a0up", "look up", "? The second has a no-break space\n"},
    {"look", "look\\u200b", "? The first has an invisible character\n"},
    {"cafe\\u0301s", "cafe\\u0301", "s\"?\n"},
    {"caf\\u00e9s", "cafes", "s\"?\n"},
};

START_TEST(names_that_look_alike_are_told_apart) {
    const load_report report = try_animator(
        text("{'model':'doll.gltf','controllers':{'%s':{}},'rules':[{'type':'snapshot','weight':'%s'}]}",
             lookalikes[_i].known, lookalikes[_i].written));
    assert_contains(report.messages, lookalikes[_i].ending);
}
END_TEST

START_TEST(a_missing_model_does_not_hide_a_missing_library) {
    ck_assert_int_eq(try_animator("{'model':'a.glb','libraries':['b.glb']}").errors, 2);
}
END_TEST

START_TEST(a_file_may_be_written_by_hand) {
    const actor doll =
        animate("// a note\r\n'$schema':'s','Rules':[{'TYPE':'Animation','comment':[1],/* */"
                "'extras':{'a':1},'Clip':'Slide','time':'0.5','Mode':'OVERLAY','enabled':'True',},],");
    sinew_update(doll.instance, 0);
    assert_near(x_of(doll, "hips"), 5, 0);
}
END_TEST

START_TEST(limits_hold_exactly) {
    const char *nested = "";
    for (int depth = 0; depth < 64 + _i; depth++) {
        nested = text("{'type':'blend','rules':[%s]}", nested);
    }
    const char *const rules[] = {
        nested, text("{'type':'blend','rules':[%s]}", repeated("{'type':'snapshot'}", 65534 + _i)),
        text("{'type':'snapshot','weight':[%s]}", repeated("{'controller':'c'}", 65535 + _i))};
    for (size_t i = 0; i < SN_COUNT(rules); i++) {
        const load_report report =
            try_animator(text("{'model':'doll.gltf','controllers':{'c':{}},'rules':[%s]}", rules[i]));
        ck_assert_int_eq(report.first.status, _i ? SINEW_ERROR_LIMIT : SINEW_OK);
        ck_assert_int_eq(report.errors, _i);
    }
}
END_TEST

START_TEST(controllers_and_the_files_size_have_limits) {
    const char *file = text("{'model':'doll.gltf','controllers':{%s}}", repeated("'c':{}", 65536));
    assert_contains(try_animator(file).first.message, "65536 controllers are past the limit of 65535");
    const size_t size = ((size_t)64 << 20) + 1;
    char *huge = calloc(size, 1);
    sinew_error error;
    ck_assert(huge && !sinew_animator_load_memory(huge, size, NULL, NULL, &error));
    assert_contains(error.message, "the limit of 64 MiB");
    free(huge);
}
END_TEST

/* Replaces one value, with all that is in it. */
static const char *mutated(const char *file, uint64_t *seed) {
    static const char *const values[] = {"1e38", "-3e38",       "1e-44",        "0",         "-1",     "1e9",
                                         "[]",   "{}",          "null",         "true",      "''",     "'c'",
                                         "'#0'", "[1e38,1e38]", "[-3e38,3e38]", "[0,1e-44]", "[[1,2]]"};
    const char *start = file + 1 + random_next(seed) % (strlen(file) - 1);
    if (!strchr(":[,", start[-1])) {
        return mutated(file, seed);
    }
    const char *end = start;
    for (int depth = 0; *end && (depth > 0 || !strchr(",]}", *end)); end++) {
        depth += (*end == '[' || *end == '{') - (*end == ']' || *end == '}');
    }
    return with_change(file, start, (size_t)(end - start), values[random_next(seed) % SN_COUNT(values)]);
}

static bool stays_finite(const sinew_animator *animator) {
    sinew_instance *instance = sinew_instance_create(animator, NULL);
    bool finite = true;
    for (int step = 0; step < 4; step++) {
        sinew_set(instance, 0, (const float[]){1.5F, 3e38F, 1e-44F, -3e38F}[step]);
        sinew_set_detail(instance, step);
        sinew_update(instance, (const float[]){0, 0.3F, 3e38F, 1}[step]);
        for (int i = 0; i < 5 * 12; i++) {
            finite &= isfinite(sinew_model_pose(instance)[i / 12].m[i % 12 / 4][i % 4]) &&
                      isfinite(sinew_morph_weights(instance)[i % 2]);
        }
    }
    sinew_instance_destroy(instance);
    return finite;
}

START_TEST(a_mutated_file_is_refused_or_gives_a_finite_pose) {
    write_doll(NULL);
    uint64_t seed = 1;
    int loaded = 0;
    for (int round = 0; round < 1500; round++) {
        const char *file = json(mutated(round % 2 ? mutated(sound, &seed) : sound, &seed));
        sinew_error error;
        sinew_animator *animator =
            sinew_animator_load_memory(file, strlen(file), temp_path("a"), NULL, &error);
        ck_assert_msg(animator ? stays_finite(animator) : error.line > 0, "%s %s", error.message, file);
        loaded += animator != NULL;
        sinew_animator_destroy(animator);
    }
    ck_assert_int_gt(loaded, 100);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, all_errors_come_in_one_run_with_place_cause_and_suggestion);
    tcase_add_loop_test(tests, one_slip_is_one_error, 0, SN_COUNT(slips));
    tcase_add_loop_test(tests, names_that_look_alike_are_told_apart, 0, SN_COUNT(lookalikes));
    tcase_add_test(tests, a_missing_model_does_not_hide_a_missing_library);
    tcase_add_test(tests, a_file_may_be_written_by_hand);
    tcase_add_loop_test(tests, limits_hold_exactly, 0, 2);
    tcase_add_test(tests, controllers_and_the_files_size_have_limits);
    tcase_add_test(tests, a_mutated_file_is_refused_or_gives_a_finite_pose);
}
