/* The key `clips`: events and cuts. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "animator/animator.h"
#include "support/animating.h"
#include "support/clip_player.h"
#include "support/rig.h"

enum { DOLL_CLIPS = 7 };

#define STEPS                                                                                                \
    "'Slide':{'events':[{'name':'a','time':0},{'name':'b','time':0.3},{'name':'c','time':0.7},{'name':'d','" \
    "time':1}]}"

static const sinew_clip_info *info_of(actor doll, const char *name) {
    const sinew_clip_info *info = sinew_get_clip(doll.animator, sinew_find_clip(doll.animator, name));
    ck_assert_ptr_nonnull(info);
    return info;
}

static const char *events_of(actor doll, const char *name) {
    const sinew_clip_info *info = info_of(doll, name);
    const char *all = "";
    for (const sinew_clip_event *event = info->events; event < info->events + info->event_count; event++) {
        ck_assert_int_eq(sinew_find_event(doll.animator, event->name), event->id);
        ck_assert(event->time >= 0 && event->time <= info->duration);
        all = text("%s%s%s@%.4g", all, *all ? " " : "", event->name, event->time);
    }
    return all;
}

START_TEST(events_go_by_time_and_then_as_listed) {
    const actor doll = animate("'clips':{'Turn':{'events':[{'name':'y','time':1},{'name':'x','time':2.005}]},"
                               "'#0':{'events':[{'name':'z','time':0.5},{'name':'x','time':0.5},"
                               "{'name':'y','time':0.5},{'name':'x','time':0.25}]},'Grow':{}}");
    ck_assert_str_eq(events_of(doll, "Slide"), "x@0.25 z@0.5 x@0.5 y@0.5");
    ck_assert_str_eq(events_of(doll, "Turn"), "y@1 x@2");
    ck_assert_str_eq(events_of(doll, "Grow"), "");
    ck_assert_int_eq(sinew_event_name_count(doll.animator), 3);
    ck_assert_str_eq(sinew_event_name(doll.animator, sinew_find_event(doll.animator, "z")), "z");
    ck_assert_int_eq(sinew_find_event(doll.animator, "w"), SINEW_NONE);
    ck_assert_int_eq(sinew_find_event(doll.animator, NULL), SINEW_NONE);
    ck_assert(!sinew_event_name(doll.animator, 3) && !sinew_event_name(doll.animator, SINEW_NONE));
}
END_TEST

START_TEST(a_shared_model_is_left_as_it_was) {
    const actor doll = animate("'root_motion':'hips','clips':{" STEPS "}");
    const char *file = json("{'rules':[{'type':'animation','clip':'Slide','time':0.5}]}");
    sinew_animator *other = sinew_animator_load_memory(
        file, strlen(file), NULL, &(sinew_load_options){.model = sinew_animator_model(doll.animator)}, NULL);
    const actor plain = {other, sinew_instance_create(other, NULL)};
    sinew_update(plain.instance, 0);
    ck_assert_str_eq(events_of(plain, "Slide"), "");
    assert_near(x_of(plain, "hips"), 5, 0);
    sinew_instance_destroy(plain.instance);
    sinew_animator_destroy(other);
}
END_TEST

static const struct {
    const char *keys, *events;
    double duration, first_x;
} cuts[] = {
    {"'from':'Slide'", "a@0 b@0.3 c@0.7 d@1", 1, 0},
    {"'from':'Slide','range':[0.3,0.7]", "b@0", 0.4, 3},
    {"'from':'Slide','range':[0.5,1.004]", "c@0.2 d@0.5", 0.5, 5},
    {"'from':'Slide','range':[0.3,0.3]", "", 0, 3},
    {"'from':'Slide','range':[1.001,1.002]", "d@0", 0, 10},
    {"'from':'Slide','events':[]", "", 1, 0},
    {"'from':'Slide','range':[0.3,0.7],'events':[{'name':'e','time':0.4}]", "e@0.4", 0.4, 3},
    {"'from':'Late','range':[0.1,0.5]", "b@0", 0.4, 3},
    {"'from':'Late','range':[0.5,0.8]", "c@0 d@0.3", 0.3, 7},
    {"'from':'#8','range':[0,0.1]", "", 0.1, 2},
};

START_TEST(a_cut_has_its_part_of_the_source) {
    const actor doll = animate(text("'clips':{'Cut':{%s},'Late':{'from':'Slide','range':[0.2,1]}," STEPS "},"
                                    "'rules':[{'type':'animation','clip':'Cut','loop':false}]",
                                    cuts[_i].keys));
    ck_assert_int_eq(sinew_clip_count(doll.animator), DOLL_CLIPS + 2);
    ck_assert_int_eq(sinew_find_clip(doll.animator, "Cut"), DOLL_CLIPS);
    ck_assert_str_eq(events_of(doll, "Cut"), cuts[_i].events);
    assert_near(info_of(doll, "Cut")->duration, cuts[_i].duration, 1e-6);
    assert_near(info_of(doll, "Late")->start, 0.2, 1e-7);
    ck_assert(info_of(doll, "Late")->source == 0 && info_of(doll, "Slide")->source == SINEW_NONE);
    sinew_update(doll.instance, 0);
    assert_near(x_of(doll, "hips"), cuts[_i].first_x, 1e-5);
    sinew_update(doll.instance, 5);
    assert_near(x_of(doll, "hips"), cuts[_i].first_x + 10 * cuts[_i].duration, 1e-5);
}
END_TEST

static const char *const rig_clips[] = {"gentle", "swift", "stretchy", "stepped", "cubic", "sparse", "face"};

static void assert_same_pose(const clip_player *a, const clip_player *b) {
    const sinew_transform *first = sinew_local_pose(a->instance);
    const sinew_transform *second = sinew_local_pose(b->instance);
    double degrees = 0;
    double gap = 0;
    for (sinew_bone bone = 0; bone < sinew_bone_count(sinew_animator_model(a->animator)); bone++) {
        degrees = fmax(degrees, degrees_between(first[bone].rotation, second[bone].rotation));
        for (int i = 0; i < 3; i++) {
            gap = fmax(gap, fabsf(first[bone].position[i] - second[bone].position[i]));
            gap = fmax(gap, fabsf(first[bone].scale[i] - second[bone].scale[i]));
        }
    }
    assert_near(degrees, 0, 0.005);
    assert_near(gap, 0, 5e-5);
    assert_near(sinew_morph_weights(a->instance)[0], sinew_morph_weights(b->instance)[0], 5e-5);
}

START_TEST(a_cut_shows_what_its_source_does_however_that_is_stored) {
    const rig figure = rig_figure(11);
    const char *clips = "";
    for (size_t i = 0; i < SN_COUNT(rig_clips); i++) {
        clips = text("%s'outer%zu':{'from':'%s','range':[0.125,0.5]},'inner%zu':{'from':'outer%zu','range':["
                     "0.125,0.3]},",
                     clips, i, rig_clips[i], i, i);
    }
    sinew_animator *animator = rig_animator(
        rig_write(&figure),
        text("'precision':%d,'clips':{%s},'rules':[{'type':'snapshot','id':0}]", _i, clips), NULL);
    const clip_player whole = {NULL, animator, sinew_instance_create(animator, NULL)};
    clip_player part = {NULL, animator, sinew_instance_create(animator, NULL)};
    for (size_t i = 0; i < SN_COUNT(rig_clips); i++) {
        const sinew_clip source = sinew_find_clip(animator, rig_clips[i]);
        for (int step = 0; step <= 16; step++) {
            const float seconds = (float)step / 32;
            show_frame(&whole, source, fminf(0.125F + seconds, 0.5F));
            show_frame(&part, sinew_find_clip(animator, text("outer%zu", i)), seconds);
            assert_same_pose(&whole, &part);
            show_frame(&whole, source, fminf(0.25F + seconds, 0.425F));
            show_frame(&part, sinew_find_clip(animator, text("inner%zu", i)), seconds);
            assert_same_pose(&whole, &part);
        }
    }
    sinew_instance_destroy(whole.instance);
    close_player(&part);
}
END_TEST

START_TEST(a_long_chain_of_cuts_loads) {
    enum { LENGTH = 10000, MOST_BYTES = 32 };
    char *entries = calloc(LENGTH, MOST_BYTES);
    char *end = entries;
    for (int i = 0; i < LENGTH; i++) {
        end += snprintf(end, MOST_BYTES, "'%d':{'from':'%d'},", i, i + 1);
    }
    const actor doll = animate(text("'clips':{%s'%d':{'from':'Turn'}}", entries, LENGTH));
    free(entries);
    assert_near(info_of(doll, "0")->duration, 2, 0);
}
END_TEST

static const struct {
    const char *members, *message;
} faults[] = {
    {"'clips':{'Slid':{'events':[]}}", "clips.Slid: doll.gltf has no clip \"Slid\"; did you mean \"Slide\"?"},
    {"'clips':{'Slide':{'events':[{'name':'a','time':1.006}]}}",
     "events[0].time: 1.006 s is past the end of \"Slide\", which lasts 1 s"},
    {"'clips':{'Slide':{'events':[{'name':'a','time':-1}]}}", "must be at least 0"},
    {"'clips':{'Slide':{'events':[{'time':0}]}}", "\"name\" is missing"},
    {"'clips':{'Slide':{'events':[{'name':'a'}]}}", "\"time\" is missing"},
    {"'clips':{'Slide':{'events':[7]}}", "expected an object"},
    {"'clips':{'Slide':{'events':7}}", "expected an array"},
    {"'clips':{'Slide':7}", "expected an object"},
    {"'clips':{'Slide':{'evnts':[]}}", "did you mean \"events\"?"},
    {"'clips':{'Slide':{'events':[]},'#0':{'events':[]}}", "\"Slide\" has another entry"},
    {"'clips':{'Slide':{'from':'Turn'}}", "there is a clip \"Slide\" already"},
    {"'clips':{'Slide':{'range':[0,1]}}", "\"from\" is missing"},
    {"'root_motion':{'bone':'hip'}",
     "root_motion.bone: doll.gltf has no bone \"hip\"; did you mean \"hips\"?"},
    {"'root_motion':{}", "\"bone\" is missing"},
    {"'root_motion':true", "expected a name"},
};

static void assert_one_error(const char *members, const char *message) {
    const load_report report = try_animator(text("{'model':'doll.gltf',%s}", members));
    assert_contains(report.messages, message);
    ck_assert_msg(report.errors == 1, "%s", report.messages);
}

START_TEST(a_fault_gives_one_error) {
    assert_one_error(faults[_i].members, faults[_i].message);
}
END_TEST

static const struct {
    const char *clips, *message;
} bad_cuts[] = {
    {"{'Cut':{'from':'Trun'}}", "clips.Cut.from: doll.gltf has no clip \"Trun\"; did you mean \"Turn\"?"},
    {"{'Cut':{'from':'Cut'}}", "\"Cut\" would be cut from itself"},
    {"{'Cut':{'from':'A'},'A':{'from':'B'},'B':{'from':'A'}}", "\"B\" would be cut from itself"},
    {"{'Cut':{'from':'Turn','range':[0,2.01]}}", "2.01 s is past the end of \"Turn\", which lasts 2 s"},
    {"{'Cut':{'from':'Turn','range':[-1,1]}}", "must start at 0 or later"},
    {"{'Cut':{'from':'Turn','range':[1,0]}}", "its min is greater than its max"},
    {"{'Cut':{'from':'Turn','range':[1,2],'events':[{'name':'a','time':1.5}]}}", "which lasts 1 s"},
    {"{'Cut':{'range':[0,1]}}", "\"from\" is missing"},
    {"{'Cut':{'form':'Turn'}}", "did you mean \"from\"?"},
    {"{'Cut':{'from':7}}", "expected a name"},
    {"{'Cut':'Turn'}", "expected an object"},
    {"[]", "expected an object"},
};

START_TEST(a_rule_that_plays_a_bad_cut_adds_no_error) {
    const char *members =
        text("'clips':%s,'rules':[{'type':'animation','clip':'Cut'},{'type':'difference','clip':'Cut'},"
             "{'type':'select','clips':['Turn','Cut']},{'type':'slot'},"
             "{'type':'blend_space','x':0,'points':[{'at':0,'clip':'Turn'},{'at':1,'clip':'Cut'}]},"
             "{'type':'state_machine','states':{'only':[{'type':'animation','clip':'Cut'}]}}]",
             bad_cuts[_i].clips);
    assert_one_error(members, bad_cuts[_i].message);
    write_text("inner.json", json(text("{%s}", members)));
    const load_report report = try_animator("{'model':'doll.gltf','rules':[{'type':'animator','file':'inner."
                                            "json'},{'type':'animator','file':'inner.json'}]}");
    ck_assert_msg(report.errors == 1, "%s", report.messages);
}
END_TEST

START_TEST(entries_add_no_error_without_a_model) {
    write_text("inner.json", json("{'clips':{'Cut':{'from':'Turn'}}}"));
    const load_report report =
        try_animator("{'model':'absent.gltf','root_motion':'hips','clips':{" STEPS
                     ",'A':{'from':'B'}},'rules':[{'type':'animator','file':'inner.json'}]}");
    ck_assert_msg(report.errors == 1, "%s", report.messages);
}
END_TEST

/* ---- Files that `animator` rules run */

static const struct {
    const char *keys;
    double x;
} uses[] = {{"", 5}, {"'clips':{'Cut':'Ten'}", 10}, {"'clips':{'Slide':'Back'}", 7}};

START_TEST(a_files_cuts_are_its_own_and_give_way_to_renaming) {
    write_text("inner.json", json("{'root_motion':'hips','clips':{'Cut':{'from':'Slide','range':[0.5,0.75]},'"
                                  "Private':{'from':'Cut'}},"
                                  "'rules':[{'type':'animation','clip':'Cut'}]}"));
    const actor doll = animate(
        text("'clips':{'Cut':{'from':'Five'},'Back':{'from':'Slide','range':[0.2,1]}},"
             "'rules':[{'type':'animator','file':'inner.json'},{'type':'animator','file':'inner.json',%s}]",
             uses[_i].keys));
    sinew_update(doll.instance, 0);
    assert_near(x_of(doll, "hips"), uses[_i].x, 1e-5);
    ck_assert_int_eq(sinew_clip_count(doll.animator), DOLL_CLIPS + 2);
    ck_assert_int_eq(sinew_find_clip(doll.animator, "Private"), SINEW_NONE);
    ck_assert_int_eq(sinew_root_motion_bone(doll.animator), SINEW_NONE);
    ck_assert_str_eq(sn_clip_name(doll.animator, DOLL_CLIPS + 3), "Private");
}
END_TEST

START_TEST(a_files_events_are_its_own) {
    write_text("inner.json", json("{'clips':{'Cut':{'from':'#0','range':[0.25,1]},'Slide':{'events':[{'name':"
                                  "'own','time':0.5}]}}}"));
    const actor doll = animate("'clips':{" STEPS "},'rules':[{'type':'animator','file':'inner.json'}]");
    ck_assert_str_eq(events_of(doll, "Slide"), "a@0 b@0.3 c@0.7 d@1");
    const sn_clip *cut = doll.animator->clips[DOLL_CLIPS];
    ck_assert_uint_eq(cut->event_count, 1);
    ck_assert_str_eq(sinew_event_name(doll.animator, cut->events[0].id), "own");
    assert_near(cut->events[0].seconds, 0.25, 0);
    ck_assert_str_eq(sn_clip_name(doll.animator, DOLL_CLIPS + 1), "Slide");
}
END_TEST

START_TEST(the_clips_of_a_files_libraries_lose_their_root_motion_too) {
    write_text("other.gltf", read_file(write_doll(NULL), NULL));
    write_text("inner.json", json("{'libraries':{'file':'other.gltf','prefix':'my "
                                  "'},'rules':[{'type':'animation','clip':'my Slide','time':0.5}]}"));
    const actor doll = animate("'root_motion':'hips','rules':[{'type':'animator','file':'inner.json'}]");
    sinew_update(doll.instance, 0);
    assert_near(x_of(doll, "hips"), 0, 0);
    ck_assert_str_eq(sn_clip_name(doll.animator, DOLL_CLIPS), "my Slide");
    ck_assert_ptr_nonnull(doll.animator->clips[DOLL_CLIPS]->root_path);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, events_go_by_time_and_then_as_listed);
    tcase_add_test(tests, a_shared_model_is_left_as_it_was);
    tcase_add_loop_test(tests, a_cut_has_its_part_of_the_source, 0, SN_COUNT(cuts));
    tcase_add_loop_test(tests, a_cut_shows_what_its_source_does_however_that_is_stored, 0, 2);
    tcase_add_test(tests, a_long_chain_of_cuts_loads);
    tcase_add_loop_test(tests, a_fault_gives_one_error, 0, SN_COUNT(faults));
    tcase_add_loop_test(tests, a_rule_that_plays_a_bad_cut_adds_no_error, 0, SN_COUNT(bad_cuts));
    tcase_add_test(tests, entries_add_no_error_without_a_model);
    tcase_add_loop_test(tests, a_files_cuts_are_its_own_and_give_way_to_renaming, 0, SN_COUNT(uses));
    tcase_add_test(tests, a_files_events_are_its_own);
    tcase_add_test(tests, the_clips_of_a_files_libraries_lose_their_root_motion_too);
}
