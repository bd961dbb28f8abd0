#include "looking.h"

static const char *source_for(watched own, int32_t factor) {
    char source[SN_NOTE_SIZE];
    return text("%s", sn_source_of(own.seen, factor, source));
}

START_TEST(a_weight_is_the_product_of_its_factors) {
    const watched own =
        watch("'controllers':{'speed':{'range':[0,4],'value':1},'reach':{'value':0.8},'spare':{}},"
              "'links':{'walking':{'controller':'speed','curve':[[0,0],[2,1]]},"
              "'idle':{'controller':'spare'}},"
              "'rules':[{'type':'animation','clip':'Ten','weight':['reach','walking',0.75]},"
              "{'type':'animation','clip':'Five','weight':'reach','invert_weight':true}]");
    assert_near(own.seen->rules[0].weight, 0.8 * 0.5 * 0.75, 1e-6);
    ck_assert_int_eq(own.seen->rules[0].held_by, 1);
    ck_assert_str_eq(own.inspected->factors[0].label, "controller \"reach\"");
    ck_assert_str_eq(own.inspected->factors[1].label, "link \"walking\"");
    ck_assert_str_eq(source_for(own, 1), "speed = 1");
    ck_assert_str_eq(source_for(own, 2), "");
    assert_near(own.seen->rules[1].weight, 0.2, 1e-6);
    ck_assert_int_eq(own.seen->rules[1].held_by, SINEW_NONE);
    ck_assert(own.inspected->links[0].is_used && !own.inspected->links[1].is_used);
    ck_assert(own.inspected->controller_is_used[0] && !own.inspected->controller_is_used[2]);
}
END_TEST

START_TEST(a_trigger_that_has_fallen_back_is_still_named) {
    const watched own = watch("'controllers':{'hit':{'trigger':true}},"
                              "'rules':[{'type':'animation','clip':'Ten','weight':'hit'}]");
    ck_assert_str_eq(source_for(own, 0), "hit = 0");
    set(own.doll, "hit", 1);
    look_after(own, 0);
    ck_assert_str_eq(source_for(own, 0), "hit has just fired");
}
END_TEST

START_TEST(weights_multiply_through_containers) {
    const watched own = watch("'rules':[{'type':'group','weight':0.5,'crossfade':0.25,'rules':["
                              "{'type':'blend','rules':[{'type':'animation','clip':'Ten','weight':3},"
                              "{'type':'animation','clip':'Five'}]},{'type':'animation','clip':'Minus'}]}]");
    const double effective[] = {0.5, 0.5 * 0.75, 0.5 * 0.75 * 0.75, 0.5 * 0.75 * 0.25, 0.5 * 0.25};
    for (int i = 0; i < 5; i++) {
        assert_near(own.seen->rules[i].effective, effective[i], 1e-6);
        assert_near(own.seen->rules[i].shown, effective[i], 1e-6);
    }
    assert_near(own.seen->rules[2].weight, 3, 0);
    assert_near(rest_share_of(own, "hips"), 0.5, 1e-6);
    assert_near(x_of(own.doll, "hips"), 10 * effective[2] + 5 * effective[3] - 4 * effective[4], 1e-5);
}
END_TEST

START_TEST(a_machine_shows_its_fade) {
    const watched own =
        watch("'controllers':{'go':{}},'rules':[{'type':'state_machine','states':{"
              "'a':[{'type':'animation','clip':'Ten'}],'b':[{'type':'animation','clip':'Slide'}],"
              "'c':[{'type':'group','rules':[{'type':'animation','clip':'Five'}]}]},"
              "'transitions':[{'from':'b','to':'c','at_end':true},"
              "{'from':'a','to':'b','when':'go','duration':1,'curve':'linear'}]}]");
    set(own.doll, "go", 1);
    look_after(own, 0.25F);
    const sn_rule_state *machine = &own.seen->rules[0];
    ck_assert_int_eq(machine->machine.state, 1);
    ck_assert_int_eq(machine->machine.transition, 1);
    assert_near(machine->machine.fade, 0.25, 1e-6);
    assert_near(own.seen->branches[0].weight, 0.75, 1e-6);
    assert_near(own.seen->rules[2].effective, 0.25, 1e-6);
    assert_near(own.seen->rules[2].playing.seconds, 0.25, 1e-6);
    ck_assert_str_eq(sn_clip_name(own.doll.animator, machine->playing.clip), "Ten");
    ck_assert_str_eq(note_for(own, 3, NULL), "state \"c\" is not active");
    ck_assert_str_eq(note_for(own, 4, "hips"), "state \"c\" is not active");
}
END_TEST

START_TEST(a_space_and_a_select_weigh_their_clips) {
    const watched own =
        watch("'rules':[{'type':'blend_space','x':0.5,'y':0.25,'points':[{'at':[0,0],'clip':'Ten'},"
              "{'at':[1,0],'clip':'Five'},{'at':[0,1],'rules':[]}]},"
              "{'type':'select','weight':0.5,'clips':['Ten','Turn'],'choice':0.6,'time':0.25}]");
    const double weights[] = {0.25, 0.5, 0.25, 0, 1};
    for (int i = 0; i < 5; i++) {
        assert_near(own.seen->branches[i].weight, weights[i], 1e-6);
    }
    ck_assert_str_eq(sn_clip_name(own.doll.animator, own.seen->rules[0].playing.clip), "Five");
    assert_near(own.seen->rules[1].playing.seconds, 0.5, 1e-6);
    assert_near(rest_share_of(own, "hips"), 0.25 * 0.5, 1e-6);
}
END_TEST

START_TEST(a_slot_shows_while_it_plays) {
    const watched own = watch("'rules':[{'type':'slot','fade_in':0.5}]");
    ck_assert_str_eq(note_for(own, 0, NULL), "nothing is playing");
    assert_near(rest_share_of(own, "hips"), 1, 0);
    sinew_play(own.doll.instance, own.inspected->rules[0].slot, sinew_find_clip(own.doll.animator, "Long"),
               NULL);
    look_after(own, 0.125F);
    assert_near(own.seen->rules[0].playing.seconds, 0.125, 1e-6);
    assert_near(own.seen->rules[0].shown, 0.25, 1e-6);
    assert_near(rest_share_of(own, "hips"), 0.75, 1e-6);
}
END_TEST

START_TEST(a_link_reads_the_pose_before_its_rule) {
    const watched own =
        watch("'links':{'out':{'bone':'hips','component':'position_x','curve':[[0,0],[20,1]]}},"
              "'rules':[{'type':'animation','clip':'Ten'},"
              "{'type':'animation','clip':'Zero','weight':'out'},"
              "{'type':'animation','clip':'Zero','weight':'out'},"
              "{'type':'group','weight':0,'rules':[{'type':'animation','clip':'Zero','weight':'out'}]}]");
    ck_assert_str_eq(source_for(own, 0), "hips position_x = 10");
    ck_assert_str_eq(source_for(own, 1), "hips position_x = 5");
    assert_near(own.seen->rules[2].weight, 0.25, 1e-6);
    assert_near(own.seen->rules[4].weight, 3.75 / 20, 1e-6);
    assert_near(own.seen->links[0].output, 0.5, 1e-6);
}
END_TEST

START_TEST(each_use_of_a_file_has_its_own_rules) {
    write_text("part.json",
               json("{'controllers':{'much':{'range':[0,10]}},'links':{'up':{'controller':'much'}},\n"
                    "'rules':[{'type':'animation','clip':'Ten','weight':'up'}]}"));
    const watched own = watch("'controllers':{'a':{'value':0.25},'b':{}},'rules':["
                              "{'type':'animator','file':'part.json','connect':{'much':'a'}},"
                              "{'type':'animator','file':'part.json','connect':{'much':5}}]");
    ck_assert_int_eq(own.inspected->rule_count, 4);
    ck_assert_int_eq(own.inspected->rules[3].outermost, 2);
    ck_assert_int_eq(own.inspected->rules[3].description->place->line, 2);
    assert_contains(own.inspected->rules[3].description->place->file, "part.json");
    ck_assert_str_eq(source_for(own, 0), "much = 2.5");
    assert_near(own.seen->rules[3].weight, 0.5, 1e-6);
    assert_near(cause_for(own, 2, "hips").moved, 0.5 * (10 - 2.5), 1e-5);
    ck_assert(own.inspected->controller_is_used[0] && !own.inspected->controller_is_used[1]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_weight_is_the_product_of_its_factors);
    tcase_add_test(tests, a_trigger_that_has_fallen_back_is_still_named);
    tcase_add_test(tests, weights_multiply_through_containers);
    tcase_add_test(tests, a_machine_shows_its_fade);
    tcase_add_test(tests, a_space_and_a_select_weigh_their_clips);
    tcase_add_test(tests, a_slot_shows_while_it_plays);
    tcase_add_test(tests, a_link_reads_the_pose_before_its_rule);
    tcase_add_test(tests, each_use_of_a_file_has_its_own_rules);
}
