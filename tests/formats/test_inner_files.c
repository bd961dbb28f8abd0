/* What is refused in an `animator` rule and the files that it runs. */
#include <string.h>

#include "support/animating.h"

#define USE "{'type':'animator','file':'inner.json'}"
#define CONTROLLERS "'controllers':{'amount':{},'goal':{'vector':[0,0,1]}}"

static load_report try_rules(const char *rules) {
    return try_animator(text("{'model':'doll.gltf','masks':{'ours':['leg']},"
                             "'controllers':{'plain':{},'turn':{'rotation':[0,0,0]}},'rules':[%s]}",
                             rules));
}

static const struct {
    const char *keys, *message;
    int errors, warnings;
} uses[] = {
    {"", "rules[0]: \"file\" is missing", 1, 0},
    {",'file':''", "rules[0].file: the path is empty", 1, 0},
    {",'file':'gone.json','connect':{'x':1},'clips':{'y':'Ten'}", "rules[0].file: cannot read", 1, 0},
    {",'file':'hero.json'", "never end: hero.json -> hero.json", 1, 0},
    {",'file':'inner.json','connect':{'amuont':1}",
     "inner.json has no controller \"amuont\"; did you mean \"amount\"?", 1, 0},
    {",'file':'inner.json','connect':{'amount':'plian'}", "did you mean \"plain\"?", 1, 0},
    {",'file':'inner.json','connect':{'amount':true}", "rules[0].connect.amount: ", 1, 0},
    {",'file':'inner.json','connect':{'amount':[1,2]}", "rules[0].connect.amount: ", 1, 0},
    {",'file':'inner.json','connect':{'amount':[1,2,3]}", "has no \"vector\" or \"rotation\"", 1, 0},
    {",'file':'inner.json','connect':{'goal':[0,0,0,1]}", "has no \"rotation\"", 1, 0},
    {",'file':'inner.json','connect':{'goal':'turn'}", "\"goal\" has a \"vector\", but", 1, 0},
    {",'file':'inner.json','connect':{'goal':'plain'}", "\"goal\" has a \"vector\", but", 0, 1},
    {",'file':'inner.json','clips':{'Slied':'Ten'}",
     "inner.json names no clip \"Slied\"; did you mean \"Slide\"?", 1, 0},
    {",'file':'inner.json','clips':{'Slide':'Tne'}", "rules[0].clips.Slide: doll.gltf has no clip \"Tne\"", 1,
     0},
};

START_TEST(a_fault_in_the_rule_is_named_in_our_file) {
    write_text("inner.json", json("{" CONTROLLERS ",'rules':[{'type':'animation','clip':'Slide'}]}"));
    const load_report report = try_rules(text("{'type':'animator'%s}", uses[_i].keys));
    assert_contains(report.messages, uses[_i].message);
    ck_assert_msg(strncmp(report.messages, "hero.json:1:", 12) == 0 && report.errors == uses[_i].errors &&
                      report.warnings == uses[_i].warnings,
                  "%s", report.messages);
}
END_TEST

static const struct {
    const char *content, *message;
} files[] = {
    {"{\n'rules':[", "inner.json:2:"},
    {"\n[]", "inner.json:2:1: error: "},
    {"{\n'version':2}", "inner.json:2:11: error: version: "},
    {"{\n'rulse':[]}", "inner.json:2:1: error: "},
    {"{\n'model':'gone.glb','rules':[{'type':'animation','clip':'Own'}]}",
     "inner.json:2:9: error: model: cannot read"},
    {"{'rules':[{'type':'animation',\n'clip':'Tne'}]}",
     "inner.json:2:8: error: rules[0].clip: neither this file nor"},
    {"{'rules':[{'type':'animation','clip':'Ten',\n'bones':['lge']}]}",
     "inner.json:2:10: error: rules[0].bones[0]: doll.gltf has no bone"},
    /* It has to declare what it takes from us. */
    {"{'rules':[{'type':'animation','clip':'Ten',\n'weight':'plain'}]}",
     "inner.json:2:10: error: rules[0].weight: there is no link or controller"},
    {"{'rules':[{'type':'animation','clip':'Ten',\n'bones':'ours'}]}",
     "inner.json:2:9: error: rules[0].bones: "},
    {"{'controllers':{'plain':{'vector':[0,0,0],\n'rotation':[0,0,0]}}}", "inner.json:2:12: error: "},
    {"{'rules':[{'type':'animator',\n'file':'./x/../hero.json','enabled':false}]}",
     "inner.json:2:8: error: rules[0].file: a cycle of animators would never end: hero.json -> inner.json -> "
     "hero.json"},
};

START_TEST(a_fault_in_the_file_is_named_there_and_once) {
    write_text("inner.json", json(files[_i].content));
    const load_report report = try_rules(USE "," USE);
    assert_contains(report.messages, files[_i].message);
    ck_assert_msg(report.errors == 1, "%s", report.messages);
}
END_TEST

/* Writes 1.json, which runs 2.json so many times, and so on to the last. Returns a rule that runs the first.
 */
static const char *write_tower(int count, int times, const char *last) {
    for (int file = 1; file < count; file++) {
        const char *rule = text("{'type':'animator','file':'%d.json'}", file + 1);
        const char *rules = rule;
        for (int i = 1; i < times; i++) {
            rules = text("%s,%s", rules, rule);
        }
        write_text(text("%d.json", file), json(text("{'rules':[%s]}", rules)));
    }
    write_text(text("%d.json", count), json(text("{%s}", last)));
    return "{'type':'animator','file':'1.json'}";
}

static void assert_past_limit(const char *rules, const char *what) {
    const load_report report = try_rules(rules);
    ck_assert_msg(report.errors == 1 && report.first.status == SINEW_ERROR_LIMIT, "%s", report.messages);
    assert_contains(report.messages, what);
}

#define ADD_FIVE "'rules':[{'type':'animation','clip':'Five','mode':'overlay'}]"

START_TEST(nesting_counts_through_files) {
    const char *deepest = write_tower(63, 1, ADD_FIVE);
    assert_near(x_of(animate_rules(deepest), "hips"), 5, 0);
    /* The files are known by the time that they are used a level deeper. */
    assert_past_limit(text("%s,{'type':'group','rules':[%s]}", deepest, deepest), "levels of nesting");
    assert_past_limit(write_tower(64, 1, ADD_FIVE), "levels of nesting");
}
END_TEST

/* Sixteen files that each run the next twice make 2^16 - 1 uses. */
START_TEST(rules_are_counted_for_each_use) {
    const char *most = write_tower(16, 2, "");
    ck_assert(try_rules(most).loaded);
    assert_past_limit(text("%s,{'type':'snapshot'}", most), "rules, with those of each use");
    assert_near(x_of(animate_rules(write_tower(11, 2, ADD_FIVE)), "hips"), 5 * 1024, 0);
}
END_TEST

START_TEST(controllers_and_links_are_counted_for_each_use) {
    assert_past_limit(write_tower(15, 2, "'controllers':{'a':{},'b':{},'c':{},'d':{}}"),
                      "controllers, with those");
    assert_past_limit(write_tower(15, 2,
                                  "'links':{'a':{'morph':'smile'},'b':{'morph':'smile'},"
                                  "'c':{'morph':'smile'},'d':{'morph':'smile'}}"),
                      "links, with those");
}
END_TEST

START_TEST(a_vast_fan_out_is_refused_without_being_made) {
    assert_past_limit(write_tower(60, 50, ADD_FIVE), "rules, with those of each use");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_fault_in_the_rule_is_named_in_our_file, 0, SN_COUNT(uses));
    tcase_add_loop_test(tests, a_fault_in_the_file_is_named_there_and_once, 0, SN_COUNT(files));
    tcase_add_test(tests, nesting_counts_through_files);
    tcase_add_test(tests, rules_are_counted_for_each_use);
    tcase_add_test(tests, controllers_and_links_are_counted_for_each_use);
    tcase_add_test(tests, a_vast_fan_out_is_refused_without_being_made);
}
