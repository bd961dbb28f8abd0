/* The rule `state_machine`, and links from its states. */
#include "support/playing.h"

#define PLAYS(clip) "[{'type':'animation','clip':'" clip "'}]"
#define POSES "'A':" PLAYS("Zero") ",'B':" PLAYS("Ten") ",'C':" PLAYS("Minus")
#define CONTROLLERS                                                                                          \
    "'controllers':{'b':{'trigger':true},'c':{'trigger':true},'t':{'wrap':true},'w':{'value':1}}"

static const char *machine_of(const char *states, const char *transitions) {
    return text("{'type':'state_machine','name':'m','states':{%s},'transitions':[%s]}", states, transitions);
}

static actor with_rules(const char *rules) {
    const actor doll = play_with(text(CONTROLLERS ",'rules':[%s]", rules));
    sinew_update(doll.instance, 0);
    return doll;
}

static actor machine(const char *states, const char *transitions) {
    return with_rules(machine_of(states, transitions));
}

static float x_after(actor doll, const char *trigger, float dt) {
    if (trigger) {
        set(doll, trigger, 1);
    }
    sinew_update(doll.instance, dt);
    return x_of(doll, "hips");
}

static const char *const fades[] = {"cross", "frozen", "inertial"};

START_TEST(an_interrupted_fade_starts_from_the_pose_as_it_is) {
    const actor doll = machine(POSES, text("{'from':'A','to':'B','when':'b','duration':10},"
                                           "{'from':'B','to':'C','when':'c','duration':1,'fade':'%s'}",
                                           fades[_i]));
    assert_near(x_after(doll, "b", 2), 2, 1e-6);
    ck_assert_str_eq(state_of(doll, "m"), "B");
    assert_near(x_after(doll, "c", 0), 2, 1e-6);
    ck_assert_str_eq(state_of(doll, "m"), "C");
    /* An inertial fade has drifted on by 0.1 s at 1 a second. */
    assert_near(x_after(doll, NULL, 0.5F), _i == 2 ? -0.95 : -1, 1e-5);
    assert_near(x_after(doll, NULL, 0.5F), -4, 0);
}
END_TEST

START_TEST(a_fade_between_equal_poses_stays_there) {
    const actor doll = machine(
        "'A':" PLAYS("Five") ",'B':" PLAYS("Five"),
        text("{'to':'B','when':'b','fade':'%s'},{'to':'A','when':'c','fade':'%s'}", fades[_i], fades[_i]));
    for (int step = 0; step < 40; step++) {
        assert_near(x_after(doll, step % 7 == 3 ? (step % 2 ? "b" : "c") : NULL, 0.02F), 5, 0);
    }
}
END_TEST

/* Slide goes at 10 a second and is at 2 when a fade of 0.4 s to 0 begins. Halfway, an inertial one has
 * drifted 15/16 of 0.1 s. */
START_TEST(the_old_state_plays_on_holds_or_drifts) {
    static const char *const sources[] = {
        PLAYS("Slide"), "[{'type':'animation','clip':'Slide','time':'t'}]", "[]",
        "[{'type':'blend_space','x':0,'points':[{'at':0,'clip':'Slide'}]}]"};
    const actor doll =
        with_rules(text("{'type':'animation','clip':'Slide'},%s",
                        machine_of(text("'A':%s,'B':" PLAYS("Zero"), sources[_i / 3]),
                                   text("{'to':'B','when':'b','duration':0.4,'fade':'%s'}", fades[_i % 3]))));
    for (int step = 0; step < 4; step++) {
        advance(doll, "t", 0.1F);
        x_after(doll, step == 2 ? "b" : NULL, 0.1F);
    }
    assert_near(x_of(doll, "hips"), ((const double[]){4, 2, 2.9375})[_i % 3] / 2, 1e-5);
}
END_TEST

START_TEST(an_inertial_fade_keeps_the_speed_of_a_turn) {
    const actor doll =
        machine("'A':" PLAYS("Turn") ",'B':" PLAYS("Zero"), "{'to':'B','when':'b','fade':'inertial'}");
    for (int step = 0; step < 60; step++) {
        x_after(doll, NULL, 1.0F / 60);
    }
    x_after(doll, "b", 0.0002F);
    assert_near(degrees_from_yaw(doll, "hips", 45), 0.009, 0.001);
    assert_near(degrees_from_yaw(doll, "hips", 46), 0.991, 0.001);
}
END_TEST

static const struct {
    const char *curve;
    double share;
} curves[] = {{"'linear'", 0.25},
              {"'Smooth'", 0.15625},
              {"'ease_in'", 0.0625},
              {"'ease_out'", 0.4375},
              {"[[0,0],[0.5,0.8],[1,1]]", 0.4}};

START_TEST(a_curve_shapes_the_fade) {
    const actor doll = machine(POSES, text("{'to':'B','when':'b','curve':%s}", curves[_i].curve));
    assert_near(x_after(doll, "b", 0.05F), 10 * curves[_i].share, 1e-5);
    assert_near(x_after(doll, NULL, 0.15F), 10, 0);
}
END_TEST

/* The states that ten updates of 0.25 s leave it in. A plays Slide, of 1 s. */
static const char *const courses[][2] = {
    {"{'from':'A','to':'B'},{'from':'B','to':'C'},{'from':'A','to':'C'}", "BCCCCCCCCC"},
    {"{'from':'*','to':'C'},{'from':'A','to':'B'}", "CCCCCCCCCC"},
    {"{'from':'A','to':'B'},{'from':'*','to':'C'}", "BCCCCCCCCC"},
    {"{'to':'A','except':['C']},{'from':['A','C'],'to':'B'}", "BABABABABA"},
    {"{'from':'A','to':'B','at_end':true}", "AAAABBBBBB"},
    {"{'from':'A','to':'B','window':[0.3,0.4]}", "AABBBBBBBB"},
    {"{'from':'A','to':'B','window':[0,0.1]},{'from':'B','to':'C','window':[1,9]}", "BBBBCCCCCC"},
    {"{'from':'A','to':'B','window':[0.1,0.5],'at_end':true}", "AAAAAAAAAA"},
    {"{'from':'A','to':'B','window':[1.5,9],'at_end':true}", "AAAAAAAABB"},
    {"{'to':'B','when':['w',0.5]}", "BBBBBBBBBB"},
    {"{'to':'B','when':['w',0.49]}", "AAAAAAAAAA"},
    {"{'to':'B','when':{'controller':'t','curve':[[0,0],[0.1,0],[0.2,0],[0.6,1]]}}", "AAABBBBBBB"},
    {"{'from':'A','to':'B','duration':1},{'from':'B','to':'C','when':{'state':'m/B','above':0.7}}",
     "BBBCCCCCCC"}};

START_TEST(the_first_transition_that_holds_fires) {
    const actor doll =
        play_with(text(CONTROLLERS ",'rules':[%s]",
                       machine_of("'A':" PLAYS("Slide") ",'B':" PLAYS("Ten") ",'C':[]", courses[_i][0])));
    const char *course = "";
    for (int step = 0; step < 10; step++) {
        advance(doll, "t", 0.11F);
        sinew_update(doll.instance, 0.25F);
        course = text("%s%s", course, state_of(doll, "m"));
    }
    ck_assert_str_eq(course, courses[_i][1]);
}
END_TEST

static const struct {
    const char *rules;
    int updates; /* of 0.25 s, until it ends */
} endings[] = {
    {"{'type':'animation','clip':'Long','loop':false},"
     "{'type':'animation','clip':'Walk'}",
     8},
    {"{'type':'animation','clip':'Walk','speed':-2}", 2},
    {"{'type':'animation','clip':'Long','time':'t'}", 4},
    {"{'type':'select','clips':['Long','Run'],'choice':1}", 3},
    {"{'type':'blend_space','x':0.5,'points':[{'at':0,'clip':'Walk'},{'at':1,'clip':'Long'}]}", 6},
    {"{'type':'blend_space','x':0,'time':'t','points':[{'at':0,'clip':'Long'}]}", 4},
    {"{'type':'blend_space','x':0,'points':[{'at':0,'clip':'Run','sync':false},{'at':1,'clip':'Long'}]}", 3},
    {"{'type':'blend_space','x':0.1,'points':[{'at':0,'clip':'Run','sync':false},{'at':1,'clip':'Long'}]}",
     8},
    {"{'type':'blend_space','x':0.6,'points':[{'at':0,'rules':[{'type':'animation','clip':'Run','loop':false}"
     "]},"
     "{'at':1,'rules':[{'type':'animation','clip':'Walk','loop':false}]}]}",
     4},
    {"{'type':'blend_space','x':0,'points':[{'at':0,'rules':[{'type':'blend_space','x':0,'points':["
     "{'at':0,'rules':[{'type':'state_machine','states':{'y':" PLAYS("Run") "}}]}]}]}]}",
     3},
    {"{'type':'blend_space','x':0,'points':[{'at':0,'rules':[{'type':'blend_space','x':0,'points':["
     "{'at':0,'clip':'Zero'}]},{'type':'animation','clip':'Walk'}]}]}",
     4},
    {"{'type':'state_machine','initial':'y','states':{'x':" PLAYS("Long") ",'y':" PLAYS("Run") "}}", 3}};

START_TEST(at_end_waits_for_the_first_clip) {
    const actor doll = machine(text("'A':[%s],'B':[]", endings[_i].rules), "{'to':'B','at_end':true}");
    for (int step = 0; step <= endings[_i].updates; step++) {
        ck_assert_str_eq(state_of(doll, "m"), "A");
        advance(doll, "t", 0.25F);
        sinew_update(doll.instance, 0.25F);
    }
    ck_assert_str_eq(state_of(doll, "m"), "B");
}
END_TEST

/* Sets of states are searched 64 at a time. */
START_TEST(transitions_find_their_states_among_many) {
    const char *states = "'s0':" PLAYS("Run");
    for (int i = 1; i < 192; i++) {
        states = text("%s,'s%d':%s", states, i, i % 64 == 0 || i == 191 ? PLAYS("Run") : "[]");
    }
    const actor doll = machine(states, "{'from':'s0','to':'s128','at_end':true},"
                                       "{'from':['s1','s128'],'to':'s191','at_end':true},"
                                       "{'from':'s19*','to':'s64','at_end':true},"
                                       "{'from':'*','except':['s0','s1*'],'to':'s63'}");
    const char *course = "";
    for (int step = 0; step < 6; step++) {
        sinew_update(doll.instance, 0.7F);
        course = text("%s%s ", course, state_of(doll, "m"));
    }
    ck_assert_str_eq(course, "s0 s128 s191 s64 s63 s63 ");
}
END_TEST

START_TEST(a_wildcard_leaves_every_state_but_its_own) {
    enum { STATES = 11 };
    const char *states = "'else':[]";
    for (int i = 0; i < STATES; i++) {
        states = text("%s,'s%d':[]", states, i);
    }
    for (int from = 0; from < STATES; from++) {
        const actor doll = machine(states, text("{'from':'else','to':'s%d','when':'b'},"
                                                "{'from':'*','to':'s%d','when':'c'},{'to':'else','when':'c'}",
                                                from, _i));
        x_after(doll, "b", 1);
        x_after(doll, "c", 1);
        ck_assert_str_eq(state_of(doll, "m"), from == _i ? "else" : text("s%d", _i));
    }
}
END_TEST

static const struct {
    const char *pattern;
    bool fits;
} patterns[] = {{"**", true},       {"a*", true},      {"*ab", true},     {"abcab*", true},  {"ab*ab", true},
                {"a**c*b", true},   {"*b*a*b*", true}, {"*ca*", true},    {"b*", false},     {"*a", false},
                {"abc*cab", false}, {"*c*c*", false},  {"*cab*b", false}, {"*abcabc", false}};

START_TEST(a_star_stands_for_any_text) {
    const load_report report = try_animator(text(
        "{'model':'doll.gltf','rules':[%s]}",
        machine_of("'abcab':[]", text("{'from':'%s','to':'abcab','reenter':true}", patterns[_i].pattern))));
    ck_assert_msg(report.loaded == patterns[_i].fits, "%s", patterns[_i].pattern);
}
END_TEST

START_TEST(entering_restarts_clocks_and_fires_their_first_events) {
    const actor doll = play_with(
        text(CONTROLLERS ",'clips':{'Slide':{'events':[{'name':'s','time':0}]}},'rules':[%s]",
             machine_of(
                 "'A':" PLAYS("Slide") ",'B':[]",
                 "{'to':'A','when':'b','reenter':true,'duration':0.5},{'to':'B','when':'c','duration':0}")));
    ck_assert_str_eq(events_after(doll, 0.6F), "s ");
    assert_near(x_after(doll, "b", 0), 6, 1e-6);
    ck_assert_str_eq(event_names(doll), "");
    assert_near(x_after(doll, NULL, 0.25F), (6 + 2.5) / 2, 1e-6);
    ck_assert_str_eq(event_details(doll), "s:Slide:0.5 ");
    assert_near(x_after(doll, "c", 3), 0, 0);
    ck_assert_str_eq(event_names(doll), "");
    assert_near(x_after(doll, "b", 0.75F), 7.5, 1e-6);
    ck_assert_str_eq(event_details(doll), "s:Slide:1 ");
    assert_near(sinew_state_time(doll.instance, 0), 0.75, 0);
}
END_TEST

START_TEST(a_masked_machine_is_a_layer) {
    const actor doll = with_rules(
        "{'type':'animation','clip':'Slide'},{'type':'state_machine','bones':{'spine':0.5},'weight':'w',"
        "'states':{'none':[],'ten':" PLAYS("Ten") "},'transitions':[{'to':'ten','when':'b','duration':1},"
                                                  "{'to':'none','when':'c','duration':1}]}");
    set(doll, "w", 0);
    assert_near(x_after(doll, "b", 0.5F), 5, 1e-6);
    assert_near(x_of(doll, "spine"), 0, 0);
    /* At weight 0 it has run on, and freezes what it would have shown. */
    set(doll, "w", 1);
    assert_near(x_after(doll, "c", 0.25F), 7.5, 1e-6);
    assert_near(x_of(doll, "spine"), 5 * 0.75 * 0.5, 1e-6);
    ck_assert_str_eq(state_of(doll, "#0"), "none");
}
END_TEST

START_TEST(a_hidden_machine_freezes_what_it_would_have_shown) {
    const actor doll = with_rules(
        text("{'type':'group','channels':['position','rotation','scale'],'rules':[{'type':'animation','clip':"
             "'Five'},%s,"
             "{'type':'animation','clip':'Ten','weight':'w'}]}",
             machine_of("'A':[],'B':" PLAYS("Zero"), "{'to':'B','when':'b','duration':1,'fade':'frozen'}")));
    set(doll, "w", 0);
    assert_near(x_after(doll, "b", 0.5F), 2.5, 1e-6);
}
END_TEST

/* The smile shows the weight of C, within `out`. */
START_TEST(a_machine_within_a_state_starts_afresh) {
    const actor doll = with_rules(
        text("{'type':'state_machine','name':'o/p','states':{'in':[%s],'out':" PLAYS(
                 "Five") "},'transitions':["
                         "{'from':'in','to':'out','when':'b','duration':1},{'from':'out','to':'in','when':'b'"
                         ",'duration':1}]},"
                         "{'type':'morph','values':{'smile':{'state':'m/C'},'blink':{'state':'o/p/out'}}}",
             machine_of(POSES, "{'to':'C','when':'c','duration':1}")));
    assert_near(x_after(doll, "c", 0.5F), -2, 1e-6);
    assert_near(morph_of(doll, SMILE), 0.5, 1e-6);
    assert_near(x_after(doll, "b", 0.25F), -3 * 0.75 + 5 * 0.25, 1e-6);
    assert_near(morph_of(doll, SMILE), 0.75 * 0.75, 1e-6);
    assert_near(x_after(doll, "b", 0.5F), -0.5, 1e-6);
    ck_assert_str_eq(state_of(doll, "m"), "A");
    assert_near(morph_of(doll, SMILE), 0.75 * 0.75 * 0.5, 1e-6);
    assert_near(morph_of(doll, BLINK), 0.25 * 0.5, 1e-6);
    assert_near(x_after(doll, NULL, 0.5F), 0, 0);
    assert_near(morph_of(doll, SMILE), 0, 0);
}
END_TEST

START_TEST(a_game_can_force_a_state) {
    const actor doll = machine(POSES, "{'to':'B','when':'b'}");
    const sinew_state last = sinew_find_state(doll.animator, 0, "C");
    ck_assert_int_eq(sinew_state_count(doll.animator, 0), 3);
    ck_assert(!sinew_set_state(doll.instance, 1, 0, 0) && !sinew_set_state(doll.instance, 0, 3, 0));
    ck_assert(!sinew_set_state(doll.instance, 0, last, -1) && !sinew_set_state(doll.instance, 0, last, NAN));
    ck_assert(sinew_set_state(doll.instance, 0, last, 2));
    ck_assert_str_eq(state_of(doll, "m"), "A");
    assert_near(x_after(doll, "b", 0.5F), -1, 1e-6);
    ck_assert(sinew_set_state(doll.instance, 0, last, 0));
    assert_near(x_after(doll, "b", 0.5F), -2, 1e-6);
    ck_assert_int_eq(sinew_current_state(doll.instance, 0), last);
    ck_assert_int_eq(sinew_current_state(doll.instance, 1), SINEW_NONE);
}
END_TEST

/* Two machines, one within the other, are interrupted at random, often both at once. Clips move by at most 10
 * a second, and none wraps. */
START_TEST(no_transition_jumps) {
    uint64_t seed = (uint64_t)_i;
    const char *ways[2] = {"", ""};
    for (int i = 0; i < 12; i++) {
        const char *fade = fades[random_next(&seed) % 3];
        ways[i % 2] = text("%s{'to':'%c','when':{'controller':'%s','above':%g},'reenter':true,'fade':'%s'},",
                           ways[i % 2], 'A' + i / 2 % 3, i % 2 ? "b" : "c", 1 - (i + 2) / 16.0, fade);
    }
    static const char states[] = "'A':[{'type':'animation','clip':'Slide','loop':false}],'B':[],'C':";
    const actor doll = with_rules(text(
        "{'type':'animation','clip':'Five'},{'type':'state_machine','states':{%s[%s]},'transitions':[%s]}",
        states, machine_of(text("%s" PLAYS("Minus"), states), ways[0]), ways[1]));
    for (int step = 0; step < 2000; step++) {
        const float before = x_after(doll, NULL, random_between(&seed, 0, 0.15F));
        set(doll, "b", random_between(&seed, -1, 1));
        set(doll, "c", random_between(&seed, -0.5F, 1));
        assert_near(x_after(doll, NULL, 0), before, 1e-5);
    }
}
END_TEST

static const struct {
    const char *keys, *message;
    int errors;
} faults[] = {
    {"'states':{}", "rules[0].states: needs at least one state", 1},
    {"'states':{'idle':[]},'initial':'idel'", "there is no state \"idel\"; did you mean \"idle\"?", 1},
    {"'states':{'a':[]},'transitions':[{'to':'b'}]", "transitions[0].to: there is no state \"b\"", 1},
    {"'states':{'a':[]},'transitions':[{'from':'a'}]", "\"to\" is missing", 1},
    {"'states':{'a':[],'b':[]},'transitions':[{'from':'x*','to':'a'}]", "no state's name is like \"x*\"", 1},
    {"'states':{'a':[]},'transitions':[{'from':'a','to':'a'}]", "it needs \"reenter\"", 0},
    {"'states':{'a':[],'b':[]},'transitions':[{'to':'b','at_end':true}]", "the state \"a\" plays no clip", 0},
    {"'states':{'a':[],'b':[]},'transitions':[{'to':'b','when':{'morph':'smile'}}]",
     "\"when\" cannot come from", 1},
    {"'states':{'a':[],'b':[]},'transitions':[{'to':'b','curve':'smoth'}]", "did you mean \"smooth\"?", 1},
    {"'states':{'a':[],'b':[]},'transitions':[{'to':'b','curve':[]}]", "needs at least one point", 1},
    {"'states':{'a':[],'b':[]},'transitions':[7,{'from':[7],'to':'b'}]", "expected an object", 2},
    {"'states':{'a':{'type':'animation'}}", "expected an array", 1},
    {"'name':'m','states':{'a':[{'type':'state_machine','name':'m','states':{'b':[]}}]}",
     "is called \"m\" too", 1},
    {"'name':'m','states':{'a':[]},'weight':{'state':'a'}", "as in \"machine/state\"", 1},
    {"'name':'legs','states':{'a':[]},'weight':{'state':'leg/a'}", "did you mean \"legs\"?", 1},
    {"'name':'m','states':{'a':[]},'weight':{'state':'m/b'}", "there is no state \"b\"", 1}};

START_TEST(a_fault_is_named_once) {
    const load_report report =
        try_animator(text("{'model':'doll.gltf','rules':[{'type':'state_machine',%s}]}", faults[_i].keys));
    assert_contains(report.messages, faults[_i].message);
    ck_assert_int_eq(report.errors, faults[_i].errors);
    ck_assert_int_eq(report.warnings, faults[_i].errors == 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_interrupted_fade_starts_from_the_pose_as_it_is, 0, 3);
    tcase_add_loop_test(tests, a_fade_between_equal_poses_stays_there, 0, 3);
    tcase_add_loop_test(tests, the_old_state_plays_on_holds_or_drifts, 0, 12);
    tcase_add_test(tests, an_inertial_fade_keeps_the_speed_of_a_turn);
    tcase_add_loop_test(tests, a_curve_shapes_the_fade, 0, SN_COUNT(curves));
    tcase_add_loop_test(tests, the_first_transition_that_holds_fires, 0, SN_COUNT(courses));
    tcase_add_loop_test(tests, at_end_waits_for_the_first_clip, 0, SN_COUNT(endings));
    tcase_add_test(tests, transitions_find_their_states_among_many);
    tcase_add_loop_test(tests, a_wildcard_leaves_every_state_but_its_own, 0, 11);
    tcase_add_loop_test(tests, a_star_stands_for_any_text, 0, SN_COUNT(patterns));
    tcase_add_test(tests, entering_restarts_clocks_and_fires_their_first_events);
    tcase_add_test(tests, a_masked_machine_is_a_layer);
    tcase_add_test(tests, a_hidden_machine_freezes_what_it_would_have_shown);
    tcase_add_test(tests, a_machine_within_a_state_starts_afresh);
    tcase_add_test(tests, a_game_can_force_a_state);
    tcase_add_loop_test(tests, no_transition_jumps, 0, 6);
    tcase_add_loop_test(tests, a_fault_is_named_once, 0, SN_COUNT(faults));
}
