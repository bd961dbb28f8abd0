#include <string.h>

#include "cli/command.h"
#include "support/animating.h"

/* At speed 1 the hips are at x = 5 + (10 - 5) / 4. */
static void write_hero(void) {
    write_text("hero.json",
               json(text("{'model':'%s','precision':0,\n"
                         "'controllers':{'speed':{'range':[0,4]},'go':{}},\n"
                         "'links':{'walking':{'controller':'speed','curve':[[0,0],[2,1]]}},'rules':[\n"
                         "{'type':'animation','clip':'Five'},\n"
                         "{'type':'animation','clip':'Ten','weight':['walking',0.5]},\n"
                         "{'type':'state_machine','name':'a\\u001bb','bones':['head'],'states':{'off':[],\n"
                         "'on':[{'type':'animation','clip':'Slide'}]},'transitions':[{'from':'off','to':'on',"
                         "'when':'go'}]}]}",
                         write_doll(""))));
}

START_TEST(the_tree_marks_the_link_that_holds_a_weight_down) {
    write_hero();
    const char *tree = output_of(SINEW("explain", "hero.json", "--set", "speed=0.5"));
    assert_contains(tree, "    5   0.125    12%  animation \"Ten\" at 0.00 s\n");
    assert_contains(tree, "| weight 0.25 from link \"walking\", as speed = 0.5  <- holds it down\n");
    assert_contains(tree, "|  times 0.5\n");
    assert_contains(tree, "\"a?b\" (state_machine)");
    assert_contains(tree, "state \"on\" - not active\n");
    ck_assert_ptr_null(strstr(tree, "Slide"));
    assert_contains(output_of(SINEW("explain", "hero.json", "--all")),
                    "animation \"Slide\" - state \"on\" is not active");
}
END_TEST

START_TEST(a_bone_has_moves_and_reasons) {
    write_hero();
    const char *tree = output_of(SINEW("explain", "hero.json", "--set", "speed=1", "--bone", "hips"));
    assert_contains(tree, "75%   5.0000     0.0  animation \"Five\"");
    assert_contains(tree, "25%   1.2500     0.0  animation \"Ten\"");
    assert_contains(tree, "(state_machine) - outside its mask\n");
    assert_contains(tree, "hips ends at [6.250, 0.000, 0.000]");
}
END_TEST

START_TEST(json_tells_of_the_end_of_a_script_also_from_a_pack) {
    write_hero();
    write_text("steps.json", json("{'steps':[{'set':{'go':1,'speed':1},'dt':0.25,'repeat':2}]}"));
    output_of(SINEW("pack", "hero.json", "-o", "hero.sinew"));
    const cJSON *all = json_text(output_of(SINEW("explain", _i ? "hero.sinew" : "hero.json", "--script",
                                                 "steps.json", "--bone", "head", "--json")));
    const cJSON *slide = cJSON_GetArrayItem(member(all, "rules"), 3);
    assert_near(member(all, "time")->valuedouble, 0.5, 0);
    assert_near(member(member(all, "controllers"), "speed")->valuedouble, 1, 0);
    ck_assert_str_eq(member(slide, "branch")->valuestring, "state \"on\"");
    assert_near(member(member(slide, "playing"), "time")->valuedouble, 0.5, 1e-6);
    /* The head goes back to rest, from a quarter of the way to (10, 0, 0). */
    assert_near(member(cJSON_GetArrayItem(member(all, "rules"), 2), "moved")->valuedouble, hypot(10, 1) / 4,
                1e-5);
}
END_TEST

START_TEST(bad_calls_are_refused) {
    write_hero();
    assert_refused(SINEW("explain", "hero.json", "--bone", "haed"), 2,
                   "no bone \"haed\"; did you mean \"head\"?");
    assert_refused(SINEW("explain", "doll.gltf"), 2, "doll.gltf is a model, which has no rules");
    assert_refused(SINEW("explain", "absent.json"), 1, "cannot read");
}
END_TEST

START_TEST(our_own_animators_have_no_gap) {
    static const char *const names[] = {"explorer", "flashlight", "keypad", "sentry", "shooter"};
    const char *tree =
        output_of(SINEW("explain", source_path(text("animators/%s.json", names[_i])), "--all"));
    assert_contains(tree, "100%");
    ck_assert_ptr_null(strstr(tree, "The rest pose shows through"));
}
END_TEST

START_TEST(a_gap_is_named) {
    write_text("gap.json", json(text("{'model':'%s','rules':[{'type':'animation','clip':'Ten','bones':"
                                     "{'hips/':1,'face':1,'leg':0.75}}]}",
                                     write_doll(""))));
    assert_contains(output_of(SINEW("explain", "gap.json")),
                    "The rest pose shows through, by 25%, in leg.\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_tree_marks_the_link_that_holds_a_weight_down);
    tcase_add_test(tests, a_bone_has_moves_and_reasons);
    tcase_add_loop_test(tests, json_tells_of_the_end_of_a_script_also_from_a_pack, 0, 2);
    tcase_add_test(tests, bad_calls_are_refused);
    tcase_add_loop_test(tests, our_own_animators_have_no_gap, 0, 5);
    tcase_add_test(tests, a_gap_is_named);
}
