/* What goes on through an edit of the file. */
#include <string.h>

#include "support/playing.h"
#include "support/saved.h"

#define WALK "{'type':'animation','clip':'Walk','bones':['spine']}"
#define LONG "{'type':'animation','clip':'Long','bones':['leg']}"
#define STARTS "'clips':{'Walk':{'events':[{'name':'go','time':0}]}},"

static actor moved_to(actor doll, actor edited) {
    ck_assert(sinew_switch(doll.instance, edited.animator, &(sinew_switch_options){.carry_on = true}));
    const saved block = save(doll.instance);
    ck_assert(sinew_restore(edited.instance, block.bytes, block.size));
    return (actor){edited.animator, doll.instance};
}

static actor edited(actor doll, const char *members) {
    return moved_to(doll, play_with(members));
}

static const char *const edits[][2] = {
    {STARTS "'rules':[" WALK "]", STARTS "'rules':[" LONG "," WALK "]"},
    {"'rules':[" WALK "]", STARTS "'rules':[{'type':'group','rules':[" WALK "]}]"},
    {"'rules':[" WALK "]", "'rules':[{'type':'animation','clip':'Walk','bones':['head']}," WALK "]"},
    {"'rules':[" WALK "]", "'controllers':{'c':{}},'rules':[{'type':'animation','clip':'Walk','name':'new',"
                           "'weight':{'controller':'c','curve':[[0,1],[1,0]]}}]"},
    {"'rules':[{'type':'animation','name':'a','clip':'Left'}]",
     "'rules':[{'type':'animation','name':'a','clip':'Walk'}]"},
    {STARTS "'rules':[{'type':'blend_space','x':0,'points':[{'at':0,'clip':'Walk'},{'at':1,'clip':'Run'}]}]",
     STARTS
     "'rules':[{'type':'blend_space','x':0,'points':[{'at':-1,'clip':'Long'},{'at':0,'clip':'Walk'}]}]"},
    {STARTS "'controllers':{'t':{'wrap':true,'feed':'time'}},'rules':[{'type':'animation','clip':'Walk','"
            "time':'t'}]",
     STARTS "'controllers':{'u':{},'t':{'wrap':true,'feed':'time'}},'rules':[" LONG
            ",{'type':'animation','clip':'Walk','time':'t'}]"},
    {"'rules':[{'type':'animator','file':'inner.json'}]",
     STARTS "'rules':[" LONG ",{'type':'animator','file':'inner.json'}]"},
};

START_TEST(a_clip_goes_on_and_does_not_start_again) {
    write_text("inner.json", json("{'controllers':{'t':{'wrap':true,'feed':'time'}},"
                                  "'rules':[{'type':'animation','clip':'Walk','time':'t'}]}"));
    actor doll = play_with(edits[_i][0]);
    sinew_update(doll.instance, 0.25F);
    doll = edited(edited(doll, edits[_i][1]), edits[_i][1]);
    ck_assert_str_eq(events_after(doll, 0.125F), "");
    assert_near(x_of(doll, "spine"), 0.375, 1e-6);
}
END_TEST

START_TEST(a_new_clip_starts_at_its_start) {
    actor doll = play_with(STARTS "'rules':[" LONG "]");
    sinew_update(doll.instance, 0.5F);
    doll = edited(doll, STARTS "'rules':[" WALK "," LONG "]");
    ck_assert_str_eq(events_after(doll, 0.25F), "go ");
    assert_near(x_of(doll, "spine"), 0.25, 1e-6);
    assert_near(x_of(doll, "leg"), 0.375, 1e-6);
}
END_TEST

START_TEST(states_keep_their_times_and_fades) {
    actor doll =
        play_with(STARTS "'rules':[{'type':'state_machine','states':{'a':[" LONG "],'b':[" WALK "]}}]");
    sinew_set_state(doll.instance, 0, 1, 1);
    sinew_update(doll.instance, 0.25F);
    doll = edited(doll,
                  STARTS "'rules':[{'type':'state_machine','states':{'x':[]}},"
                         "{'type':'state_machine','states':{'a':[" LONG "],'c':[" WALK "],'b':[" WALK "]}}]");
    ck_assert_str_eq(events_after(doll, 0.25F), "");
    ck_assert_str_eq(state_of(doll, "#1"), "b");
    assert_near(sinew_state_time(doll.instance, 1), 0.5, 1e-6);
    assert_near(x_of(doll, "spine"), 0.5 * 0.5, 1e-6);

    doll = edited(doll, "'rules':[{'type':'state_machine','states':{'a':[" LONG "]}}]");
    sinew_update(doll.instance, 0.5F);
    assert_near(x_of(doll, "leg"), 0.25, 1e-6);
}
END_TEST

START_TEST(a_one_shot_plays_on_unless_its_clip_is_gone) {
    actor doll = play_with(STARTS "'rules':[{'type':'slot','name':'s'}]");
    sinew_play(doll.instance, 0, sinew_find_clip(doll.animator, "Walk"), NULL);
    ck_assert_str_eq(events_after(doll, 0.25F), "go ");
    doll = edited(doll,
                  STARTS "'rules':[{'type':'slot','name':'t'},{'type':'slot','name':'s','clips':['Walk']}]");
    ck_assert_str_eq(events_after(doll, 0.25F), "");
    assert_near(x_of(doll, "spine"), 0.5, 1e-6);
    ck_assert_int_eq(sinew_playing(doll.instance, 0), SINEW_NONE);
    doll = edited(doll, "'rules':[{'type':'slot','name':'s','clips':['Run']}]");
    sinew_update(doll.instance, 0.1F);
    ck_assert_int_eq(sinew_playing(doll.instance, 0), SINEW_NONE);
}
END_TEST

static void drive(sinew_instance *instance, uint64_t seed) {
    const sinew_animator *animator = sinew_instance_animator(instance);
    const sinew_controller controller = (sinew_controller)(random_next(&seed) % 64);
    const sinew_controller_info *info = sinew_get_controller(animator, controller);
    if (info) {
        sinew_set(instance, controller, random_between(&seed, info->min, info->max));
    }
    sinew_play(instance, 0, (sinew_clip)(random_next(&seed) % 400), NULL);
}

/* Reloads come between changes of state, as a fade that starts with one has no pose to freeze. */
START_TEST(the_shooter_is_not_disturbed_by_reloading_it_as_it_is) {
    sinew_animator *animator = sinew_animator_load(source_path("animators/shooter.json"), NULL, NULL);
    sinew_instance *calm = sinew_instance_create(animator, NULL);
    sinew_instance *reloaded = sinew_instance_create(animator, NULL);
    uint64_t seed = 3;
    int reloads = 0;
    for (int frame = 0; frame < 1500; frame++) {
        const uint64_t own_seed = random_next(&seed);
        if (frame % 5 == 0) {
            drive(calm, own_seed);
            drive(reloaded, own_seed);
        }
        sinew_update(calm, 1.0F / 60);
        if (frame % 5 == 3 && sinew_state_time(calm, 0) > 0.02F) {
            reloads += sinew_switch(reloaded, animator, &(sinew_switch_options){.carry_on = true});
        }
        sinew_update(reloaded, 1.0F / 60);
        ck_assert_msg(outputs_hash(calm) == outputs_hash(reloaded), "frame %d", frame);
        ck_assert_int_eq(sinew_event_count(calm), sinew_event_count(reloaded));
    }
    ck_assert_int_gt(reloads, 200);
    sinew_instance_destroy(calm);
    sinew_instance_destroy(reloaded);
    sinew_animator_destroy(animator);
}
END_TEST

START_TEST(a_crowd_instance_fades_over) {
    const char *file = json("{'model':'doll.gltf','precision':0,'rules':[{'type':'animation','clip':'%s'}]}");
    write_doll(NULL);
    const char *start = text("%.*s", (int)(strchr(file, '%') - file), file);
    sinew_reloader *reloader =
        sinew_reloader_create(write_text("hero.json", text("%sFive\"}]}", start)), NULL, NULL, NULL);
    sinew_instance *hero =
        sinew_instance_create(sinew_reloader_animator(reloader), &(sinew_instance_options){.crowd = true});
    sinew_update(hero, 0);
    write_text("hero.json", text("%sTen\"}]}", start));
    ck_assert(sinew_reloader_poll(reloader, NULL) == SINEW_RELOAD_LOADED &&
              sinew_reloader_catch_up(reloader, hero));
    sinew_update(hero, 0.1F);

    sinew_mat3x4 pose[5];
    const sinew_animator *animator = sinew_reloader_animator(reloader);
    sinew_workspace *workspace = sinew_workspace_create(animator, NULL);
    const sinew_output output = {SINEW_OUTPUT_MODEL_POSE, .memory = pose};
    ck_assert(sinew_pose_crowd(workspace, &(sinew_crowd){&hero, &output, .output_count = 1}, 0, 1));
    assert_near(pose[sinew_find_bone(sinew_animator_model(animator), "hips")].m[0][3], 7.5, 1e-5);
    sinew_reloader_destroy(reloader);
    sinew_workspace_destroy(workspace);
    sinew_instance_destroy(hero);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_clip_goes_on_and_does_not_start_again, 0, SN_COUNT(edits));
    tcase_add_test(tests, a_new_clip_starts_at_its_start);
    tcase_add_test(tests, states_keep_their_times_and_fades);
    tcase_add_test(tests, a_one_shot_plays_on_unless_its_clip_is_gone);
    tcase_add_test(tests, the_shooter_is_not_disturbed_by_reloading_it_as_it_is);
    tcase_add_test(tests, a_crowd_instance_fades_over);
}
