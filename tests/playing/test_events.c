/* When events fire, and with what weight. */
#include <stdlib.h>

#include "support/playing.h"

/* Walk, of 1 s, with events such as "a 0.5 b 0.75". */
static const char *walk_with(const char *events) {
    const char *list = "";
    while (*events) {
        char *end = NULL;
        const double time = strtod(events + 1, &end);
        list = text("%s%s{'name':'%c','time':%.9g}", list, *list ? "," : "", *events, time);
        events = end + (*end == ' ');
    }
    return text("'Walk':{'events':[%s]}", list);
}

static actor walking(const char *events, const char *controller, const char *keys) {
    return play_with(
        text("'clips':{%s},'controllers':{'t':{%s}},'rules':[{'type':'animation','clip':'Walk',%s}]",
             walk_with(events), controller, keys));
}

static const char *const ways_to_loop[][2] = {
    {"", ""},
    {"'wrap':true,'feed':'time'", "'time':'t'"},
    {"'range':[0,100],'feed':'time'",
     "'time':{'controller':'t','curve':[[0,0],[128,128]],'wrap_output':true}"},
    {"'range':[0,4],'wrap':true,'feed':'time'", "'time':{'controller':'t','repeat':4}"}};

START_TEST(an_event_at_0_fires_at_the_start_and_at_each_wrap) {
    const actor doll = walking("a 0", ways_to_loop[_i][0], ways_to_loop[_i][1]);
    const char *all = "";
    for (int step = 0; step < 10; step++) {
        all = text("%s%s|", all, events_after(doll, 0.25F));
    }
    ck_assert_str_eq(all, "a |||a ||||a |||");
}
END_TEST

START_TEST(a_long_frame_fires_each_lap_in_order) {
    const actor doll = walking("a 0.5 e 1 s 0", ways_to_loop[_i][0], ways_to_loop[_i][1]);
    ck_assert_str_eq(events_after(doll, 0.25F), "s ");
    ck_assert_str_eq(events_after(doll, 2.5F), "a e s a e s a ");
    assert_near(x_of(doll, "spine"), 0.75, 1e-6);
    for (int32_t i = 0; i < 3; i++) {
        sinew_event event;
        ck_assert(sinew_get_event(doll.instance, 3 * i, &event));
        assert_near(event.moment, (0.25 + i) / 2.5, 1e-6);
        ck_assert_int_eq(event.id, sinew_find_event(doll.animator, "a"));
        ck_assert_int_eq(event.clip, sinew_find_clip(doll.animator, "Walk"));
    }
    ck_assert_str_eq(events_after(doll, 0), "");
}
END_TEST

START_TEST(past_its_room_an_update_counts_them) {
    const actor doll = walking("a 0.5 b 0.75", ways_to_loop[_i][0], ways_to_loop[_i][1]);
    const actor extra = another_actor(doll, &(sinew_instance_options){.crowd = true});
    sinew_update(doll.instance, 1e12F);
    sinew_update(extra.instance, 50);
    ck_assert_int_eq(sinew_event_count(extra.instance), 16);
    ck_assert_uint_eq(sinew_dropped_events(extra.instance), 84);
    /* The third controller stops after 100 s. */
    ck_assert_int_eq(sinew_event_count(doll.instance), _i == 2 ? 200 : 1024);
    ck_assert_uint_eq(sinew_dropped_events(doll.instance), _i == 2 ? 0 : 2 * (uint64_t)1e12F - 1024);
    sinew_update(doll.instance, 3e38F);
    ck_assert_uint_eq(sinew_dropped_events(doll.instance), _i == 2 ? 0 : UINT64_MAX);
}
END_TEST

START_TEST(advancing_fires_and_setting_does_not) {
    const actor doll = walking("a 0.5", "", "'time':'t'");
    show_with(doll, "t", 0.4F);
    advance(doll, "t", 0.2F);
    ck_assert_str_eq(events_after(doll, 0), "a ");
    show_with(doll, "t", 0.4F);
    ck_assert_str_eq(event_names(doll), "");
    show_with(doll, "t", 0.6F);
    ck_assert_str_eq(event_names(doll), "");
    set(doll, "t", 0.25F);
    advance(doll, "t", 0.125F);
    advance(doll, "t", 0.125F);
    ck_assert_str_eq(events_after(doll, 0), "a ");
    advance(doll, "t", 0.125F);
    ck_assert_str_eq(events_after(doll, 0), "");
}
END_TEST

START_TEST(travel_from_where_a_jump_landed_leaves_that_place_out) {
    const actor doll = walking("a 0.5", "", "'time':'t'");
    show_with(doll, "t", 0.5F);
    advance(doll, "t", 0.25F);
    ck_assert_str_eq(events_after(doll, 0), "");
}
END_TEST

static const struct {
    const char *controller, *time;
    float from, by;
    const char *events;
} travels[] = {
    {"", "'t'", 0.1F, 5, "a b c e "},
    {"", "'t'", 0.9F, -5, "c b a s "},
    {"'wrap':true", "'t'", 0.4F, -1.2F, "a s e c b a "},
    {"", "['t',0.5]", 0.1F, 1, "a b "},
    {"", "['t','t']", 0.1F, 1, ""},
    {"", "{'controller':'t','curve':[[0,1],[1,0]]}", 0.1F, 0.5F, "c b "},
    /* There and back. */
    {"", "{'controller':'t','curve':[[0,0],[0.5,0.6],[1,0.1]]}", 0.1F, 1, "a b b a "},
    {"'wrap':true", "{'controller':'t','curve':[[0,0.3],[0.5,0.6],[1,0.3]]}", 0.1F, 3, "b b b b b b "},
    /* A leap passes nothing, but meets what it lands on. */
    {"", "{'controller':'t','curve':[[0,0.1],[0.5,0.3],[0.5,0.75],[1,0.9]]}", 0.1F, 1, "a c "},
    {"", "{'controller':'t','curve':[[0,0.1],[0.5,0.9]],'interpolation':'step'}", 0.1F, 1, ""},
    {"'wrap':true", "{'controller':'t','range':[0.25,0.5]}", 0.1F, 2, "a b c e s a b c e s "},
    /* It rises to 0.3 + 0.75·0.4 and falls again. */
    {"",
     "{'controller':'t','interpolation':'bezier','curve':[{'at':[0,0.3],'out':[0.3,0.4]},"
     "{'at':[1,0.3],'in':[-0.3,0.4]}]}",
     0.01F, 1, "b b "}};

START_TEST(travel_follows_its_link) {
    const actor doll =
        walking("s 0 a 0.25 b 0.5 c 0.75 e 1", travels[_i].controller, text("'time':%s", travels[_i].time));
    show_with(doll, "t", travels[_i].from);
    advance(doll, "t", travels[_i].by);
    ck_assert_str_eq(events_after(doll, 0), travels[_i].events);
}
END_TEST

START_TEST(a_clock_fires_backwards_and_stops_at_its_end) {
    const actor back = walking("a 0.25 b 0.5", "", "'speed':-2");
    ck_assert_str_eq(events_after(back, 0.25F), "b ");
    ck_assert_str_eq(events_after(back, 0.5F), "a b ");
    const actor once = walking("s 0 e 1", "", "'loop':false");
    ck_assert_str_eq(events_after(once, 0), "s ");
    ck_assert_str_eq(events_after(once, 7), "e ");
    ck_assert_str_eq(events_after(once, 7), "");
}
END_TEST

/* As floats, 25 steps of 0.02 s fall short of 0.5 s. */
START_TEST(a_round_time_is_reached_by_round_steps) {
    const actor doll = walking("a 0.5", "", "");
    for (int step = 1; step <= 26; step++) {
        ck_assert_str_eq(events_after(doll, 0.02F), step == 25 ? "a " : "");
    }
}
END_TEST

START_TEST(travel_passes_into_an_inner_file) {
    write_text("inner.json", json("{'controllers':{'u':{'range':[10,30]}},"
                                  "'rules':[{'type':'animation','clip':'Walk','time':'u'}]}"));
    const actor doll = play_with(text("'clips':{%s},'controllers':{'t':{'range':[0,4],'wrap':true}},"
                                      "'rules':[{'type':'animator','file':'inner.json','connect':{'u':'t'}}]",
                                      walk_with("a 0.5")));
    advance(doll, "t", 1.9F);
    ck_assert_str_eq(events_after(doll, 0), "");
    advance(doll, "t", 4.2F);
    ck_assert_str_eq(events_after(doll, 0), "a a ");
}
END_TEST

START_TEST(several_clips_fire_in_the_order_of_time) {
    const actor doll = play_with(text(
        "'clips':{%s,'Long':{'events':[{'name':'m','time':1}]}},'rules':[{'type':'animation','clip':'Walk'},"
        "{'type':'animation','clip':'Long','weight':0.5}]",
        walk_with("a 0.5")));
    ck_assert_str_eq(events_after(doll, 1.75F), "a m a ");
}
END_TEST

#define WALK "{'type':'animation','clip':'Walk'"
#define TEN "{'type':'animation','clip':'Ten'"

static const struct {
    const char *rules;
    double weight;
} shares[] = {{WALK ",'weight':0.4}", 0.4},
              {WALK ",'weight':0}", 0},
              {WALK ",'enabled':false}", 0},
              {WALK "}," TEN "}", 0},
              {WALK ",'weight':0.5}," TEN ",'weight':0.25}", 0.375},
              {WALK "}," TEN ",'bones':['spine/']}", 1},
              {WALK ",'bones':['head']}," TEN ",'bones':['spine/']}", 0},
              {WALK ",'bones':{'head':1,'leg':0.3}}," TEN ",'bones':{'spine/':0.9}}", 0.3},
              {WALK "}," TEN ",'mode':'overlay'},{'type':'difference','clip':'Slide'}", 1},
              {WALK "},{'type':'animation','clip':'Smile'}", 1},
              {WALK "},{'type':'snapshot','id':1}", 1},
              {WALK "},{'type':'snapshot','weight':0.75}", 0.25},
              {"{'type':'difference','clip':'Walk','weight':0.5}," TEN ",'weight':0.5}", 0.25},
              {"{'type':'blend','rules':[" WALK ",'weight':1}," TEN ",'weight':3}]}", 0.25},
              {"{'type':'blend','rules':[" WALK ",'weight':1}," TEN ",'weight':3,'bones':['leg']}]}", 1},
              {WALK "},{'type':'blend','threshold':0.5,'rules':[" TEN ",'weight':0.125}]}", 0.75},
              {"{'type':'group','weight':0.5,'rules':[" WALK "}," TEN ",'weight':0.5}]}", 0.25},
              {WALK "},{'type':'group','weight':0.5,'rules':[" TEN ",'weight':0.5}]}", 0.75},
              {WALK "},{'type':'group','start':'rest','weight':0.5,'rules':[" TEN ",'weight':0.5}]}", 0.5},
              {"{'type':'group','crossfade':0.6,'rules':[" TEN "}," TEN ",'enabled':false}," WALK "}]}", 0.2},
              {"{'type':'select','clips':['Ten','Walk'],'choice':0.4}", 0},
              {"{'type':'select','clips':['Ten','Walk'],'choice':0.6,'weight':0.7}", 0.7},
              {WALK ",'weight':[0.5,'half',{'bone':'leg','component':'position_x'},'half']}", 0.125}};

START_TEST(an_event_carries_its_clips_share) {
    const actor doll = play_with(text("'clips':{%s},'controllers':{'half':{'value':0.5}},'rules':[%s]",
                                      walk_with("a 0.5"), shares[_i].rules));
    sinew_update(doll.instance, 0.75F);
    ck_assert_str_eq(event_details(doll),
                     shares[_i].weight > 0 ? text("a:Walk:%.3g ", shares[_i].weight) : "");
}
END_TEST

START_TEST(a_rule_that_is_left_out_fires_none) {
    const actor doll = walking("a 0.5", "", "'detail':2");
    sinew_set_detail(doll.instance, 1);
    ck_assert_str_eq(events_after(doll, 1), "");
    sinew_set_detail(doll.instance, 2);
    ck_assert_str_eq(events_after(doll, 1), "a ");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_event_at_0_fires_at_the_start_and_at_each_wrap, 0, SN_COUNT(ways_to_loop));
    tcase_add_loop_test(tests, a_long_frame_fires_each_lap_in_order, 0, SN_COUNT(ways_to_loop));
    tcase_add_loop_test(tests, past_its_room_an_update_counts_them, 0, SN_COUNT(ways_to_loop));
    tcase_add_test(tests, advancing_fires_and_setting_does_not);
    tcase_add_test(tests, travel_from_where_a_jump_landed_leaves_that_place_out);
    tcase_add_loop_test(tests, travel_follows_its_link, 0, SN_COUNT(travels));
    tcase_add_test(tests, a_clock_fires_backwards_and_stops_at_its_end);
    tcase_add_test(tests, a_round_time_is_reached_by_round_steps);
    tcase_add_test(tests, travel_passes_into_an_inner_file);
    tcase_add_test(tests, several_clips_fire_in_the_order_of_time);
    tcase_add_loop_test(tests, an_event_carries_its_clips_share, 0, SN_COUNT(shares));
    tcase_add_test(tests, a_rule_that_is_left_out_fires_none);
}
