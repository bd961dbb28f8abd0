/* The rule `animator`: what it does. formats/test_inner_files.c has what it refuses. */
#include <string.h>

#include "support/animating.h"
#include "support/rig.h"
#include "support/rig_rules.h"
#include "support/tiny_gltf.h"

#define ALL "{'type':'animation','clip':'All'}"
#define TEN "{'type':'animation','clip':'Ten'}"
#define FIVE "{'type':'animation','clip':'Five'}"
#define SMILE_BY_HIPS "{'type':'morph','values':{'smile':{'bone':'hips','component':'position_x'}}}"

static void write_animator(const char *name, const char *members) {
    write_text(name, json(text("{%s}", members)));
}

static const char *use(const char *keys) {
    return text("{'type':'animator','file':'inner.json'%s%s}", *keys ? "," : "", keys);
}

static actor using(const char *controllers, const char *keys) {
    const actor doll = animate(text("'controllers':{%s},'rules':[%s]", controllers, use(keys)));
    sinew_update(doll.instance, 0);
    return doll;
}

/* Its smile is the value of its controller `n`. */
static void write_gauge(const char *keys) {
    write_animator("inner.json", text("'controllers':{'n':{%s}},'rules':[{'type':'morph','values':{'smile':"
                                      "{'controller':'n','curve':[[-100,-100],[100,100]]}}}]",
                                      keys));
}

/* ---- Mixing */

/* Before it the hips are at x = 4 and turned by 90 degrees, and the smile is 1. The file goes halfway to Ten,
 * and to a smile of 0.5. */
static const struct {
    const char *keys;
    double x, yaw, smile;
} mixes[] = {
    {"", 7, 45, 0.75},
    {"'weight':0.5", 5.5, 67.5, 0.875},
    {"'enabled':false", 4, 90, 1},
    {"'start':'rest'", 5, 0, 0.25},
    {"'start':'rest','mode':'overlay','weight':2", 14, 90, 1.5},
    {"'start':'masked','bones':{'hips':0.5}", 5.5, 67.5, 1},
    {"'channels':['position']", 7, 90, 0.75},
    {"'morphs':['smile']", 4, 90, 0.75},
};

START_TEST(it_mixes_as_a_group_does) {
    write_animator("inner.json", "'rules':[{'type':'animation','clip':'Ten','weight':0.5},"
                                 "{'type':'morph','values':{'smile':0.5},'weight':0.5}]");
    const actor doll = animate_rules(text(ALL ",%s", use(mixes[_i].keys)));
    assert_near(x_of(doll, "hips"), mixes[_i].x, 1e-6);
    assert_near(degrees_from_yaw(doll, "hips", mixes[_i].yaw), 0, 2e-3);
    assert_near(morph_of(doll, SMILE), mixes[_i].smile, 1e-6);
}
END_TEST

START_TEST(a_file_without_rules_does_nothing) {
    write_animator("inner.json", "");
    assert_near(x_of(animate_rules(text(FIVE ",%s", use(_i ? "'start':'rest'" : ""))), "hips"), 5, 0);
}
END_TEST

/* The hips are at 5 before the file, which puts them at 10 and then reads them. */
static const struct {
    const char *before, *keys, *after;
    double smile;
} readings[] = {
    {"", "", "", 10},
    {"", "'weight':'c'", "", 10},
    {"", "'weight':0.5", "", 5},
    {"", "'morphs':['smile']", "", 10},
    {"", "'weight':{'bone':'hips','component':'position_x','range':[0,20]}", "", 2.5},
    {"", "'start':'rest'", "", 5},
    {"", "'start':'masked','morphs':['smile']", "", 5},
    {"{'type':'group','rules':[", "", "]}", 5},
    {"{'type':'blend','rules':[", "", "]}", 5},
};

START_TEST(its_links_read_its_own_pose_at_any_weight) {
    write_animator("inner.json", "'rules':[" TEN "," SMILE_BY_HIPS "]");
    const actor doll =
        animate_rules(text(FIVE ",%s%s%s", readings[_i].before, use(readings[_i].keys), readings[_i].after));
    show_with(doll, "c", 1);
    assert_near(morph_of(doll, SMILE), readings[_i].smile, 1e-6);
}
END_TEST

/* It covers every bone, but needs the pose so far to do so. */
START_TEST(what_its_links_read_is_not_skipped) {
    write_animator("inner.json", "'rules':[{'type':'animation','clip':'Slide','time':"
                                 "{'bone':'hips','component':'position_x','range':[0,20]}}]");
    const actor doll = animate_rules(text(FIVE ",%s", use("'weight':'c'")));
    show_with(doll, "c", 1);
    assert_near(x_of(doll, "hips"), 2.5, 0);
}
END_TEST

/* ---- Controllers */

static const struct {
    const char *inner, *outer, *connect;
    double value; /* after 0.5 s */
} connections[] = {
    {"'range':[10,30]", "'n':{'range':[10,30],'value':15}", "", 15},
    {"'range':[10,30]", "'n':{'range':[-4,4],'value':2}", "", 25},
    {"'range':[10,30]", "'n':{'value':1},'m':{'value':0.25}", "'n':'m'", 15},
    {"'range':[10,30]", "'n':{'range':[3,3]}", "", 10},
    {"'range':[10,30],'value':12", "'N':{'value':1}", "", 12},
    {"'range':[10,30],'value':12", "'n':{'value':1}", "'n':null", 12},
    /* Constants are in its own units. */
    {"'range':[10,30]", "'n':{'value':1}", "'n':17", 17},
    {"'range':[10,30]", "", "'n':'17'", 17},
    {"'range':[10,30]", "'17':{'value':1}", "'n':'17'", 30},
    {"'range':[10,30]", "", "'n':99", 30},
    {"'range':[10,30],'wrap':true", "", "'n':33", 13},
    /* Left to itself it runs; connected or held it does not. */
    {"'range':[10,30],'feed':'time'", "", "", 10.5},
    {"'range':[10,30],'feed':'time','trigger':true", "", "'n':17", 17},
    {"'range':[10,30],'feed':'time','smooth':9", "'n':{'value':0.5}", "", 20},
    {"'range':[10,30],'wrap':true,'frozen':true", "'n':{'value':1}", "", 30},
    {"'range':[10,30]", "'n':{'range':[0,2],'feed':'time'}", "", 15},
};

START_TEST(a_controller_follows_ours_or_a_constant_or_itself) {
    write_gauge(connections[_i].inner);
    const actor doll = using(connections[_i].outer, text("'connect':{%s}", connections[_i].connect));
    sinew_update(doll.instance, 0.5F);
    assert_near(morph_of(doll, SMILE), connections[_i].value, 1e-5);
}
END_TEST

START_TEST(travel_smoothing_and_pulses_arrive_in_the_same_update) {
    write_gauge("'range':[10,30]");
    const actor round = using("'n':{'range':[0,4],'wrap':true}", "");
    ck_assert(sinew_advance(round.instance, 0, -9));
    sinew_update(round.instance, 0);
    assert_near(morph_of(round, SMILE), 25, 1e-5);

    const actor slow = using("'n':{'smooth':2}", "");
    ck_assert(sinew_set(slow.instance, 0, 1));
    sinew_update(slow.instance, 2);
    assert_near(morph_of(slow, SMILE), 30 - 20 * exp(-1), 1e-4);

    const actor pulse = using("'n':{'trigger':true}", "");
    show_with(pulse, "n", 1);
    assert_near(morph_of(pulse, SMILE), 30, 1e-5);
    sinew_update(pulse.instance, 0);
    assert_near(morph_of(pulse, SMILE), 10, 1e-5);
}
END_TEST

#define AIM "'vector':[0,0,1]}},'rules':[{'type':'track_to','bones':['hips'],'goal':'n'}]"
#define TURN                                                                                                 \
    "'rotation':[0,0,0]}},'rules':[{'type':'ik','root':'hips','tip':'head','goal':[0,2,0],'goal_rotation':'" \
    "n'}]"

static const struct {
    const char *inner, *outer, *connect, *bone;
    double yaw;
} vectors[] = {
    {AIM, "'n':{'vector':[1,0,1]}", "", "hips", 45},
    {AIM, "'m':{'range':[3,3],'vector':[1,0,0]}", "'n':'m'", "hips", 90},
    {AIM, "'n':{'vector':[1,0,1]}", "'n':[-1,0,0]", "hips", -90},
    {AIM, "'n':{'vector':[1,0,1]}", "'n':null", "hips", 0},
    {TURN, "'n':{'range':[0,2],'rotation':[0,30,0]}", "", "head", 30},
    {TURN, "", "'n':[0,40,0]", "head", 40},
    {TURN, "", "'n':[0,2,0,2]", "head", 90},
};

START_TEST(vectors_and_rotations_connect_too) {
    write_animator("inner.json", text("'controllers':{'n':{%s", vectors[_i].inner));
    const actor doll = using(vectors[_i].outer, text("'connect':{%s}", vectors[_i].connect));
    assert_near(degrees_from_yaw(doll, vectors[_i].bone, vectors[_i].yaw), 0, 2e-3);
}
END_TEST

START_TEST(a_vector_that_is_set_reaches_through_two_files) {
    write_animator("aim.json", "'controllers':{'n':{'range':[0,2]," AIM);
    write_animator("inner.json", "'controllers':{'n':{'range':[0,3],'vector':[0,0,1]}},"
                                 "'rules':[{'type':'animator','file':'aim.json'}]");
    const actor doll = using("'n':{'vector':[0,0,1],'smooth':1}", "");
    ck_assert(sinew_set_vector(doll.instance, 0, 1, 0, 0));
    sinew_update(doll.instance, logf(2));
    assert_near(degrees_from_yaw(doll, "hips", 45), 0, 2e-3);
}
END_TEST

START_TEST(each_use_has_its_own_state_which_the_game_cannot_reach) {
    write_animator("inner.json",
                   "'controllers':{'pace':{'range':[0,9]}},"
                   "'rules':[{'type':'animation','clip':'Slide','speed':'pace','mode':'overlay'}]");
    const actor doll =
        animate_rules(text("%s,%s", use("'connect':{'pace':1}"), use("'connect':{'pace':'c'}")));
    ck_assert_int_eq(sinew_controller_count(doll.animator), 1);
    ck_assert_int_eq(sinew_find_controller(doll.animator, "pace"), SINEW_NONE);
    ck_assert(!sinew_set(doll.instance, 1, 1) && !sinew_set(doll.instance, 2, 1));
    sinew_update(doll.instance, 0.25F);
    assert_near(x_of(doll, "hips"), 2.5, 1e-6);
    ck_assert(sinew_set(doll.instance, 0, 0.5F));
    sinew_update(doll.instance, 0.125F);
    assert_near(x_of(doll, "hips"), 3.75 + 5.625, 1e-6);
}
END_TEST

/* ---- Names */

START_TEST(links_masks_and_sockets_are_each_files_own) {
    write_animator(
        "inner.json",
        "'controllers':{'c':{}},'links':{'k':{'controller':'c','curve':[[0,0.5]]}},'masks':{'m':['leg']},"
        "'sockets':{'s':{'bone':'hips','position':[1,1,1]}},"
        "'rules':[{'type':'animation','clip':'Ten','weight':'k','bones':'m'},"
        "{'type':'track_to','bones':['spine'],'relative_to':'s'},"
        "{'type':'track_to','bones':['face'],'relative_to':'ours'}]");
    const actor doll = animate(text(
        "'controllers':{'c':{}},'links':{'k':{'controller':'c','curve':[[0,0.25]]}},'masks':{'m':['head']},"
        "'sockets':{'s':{'bone':'leg'},'ours':{'bone':'hips','position':[-1,0,0]}},"
        "'rules':[%s,{'type':'animation','clip':'Ten','weight':'k','bones':'m'}]",
        use("")));
    sinew_update(doll.instance, 0);
    assert_near(x_of(doll, "leg"), 5, 0);
    assert_near(x_of(doll, "head"), 2.5, 0);
    assert_near(degrees_from_yaw(doll, "spine", 45), 0, 2e-3);
    assert_near(degrees_from_yaw(doll, "face", -90), 0, 2e-3);
}
END_TEST

START_TEST(snapshots_work_within_and_share_their_ids) {
    write_animator("inner.json",
                   "'rules':[{'type':'snapshot','id':'kept'},{'type':'snapshot','weight':0.5}]");
    const actor doll = using("", "'weight':0.5");
    ck_assert(sinew_store_frame(doll.instance, sinew_find_snapshot(doll.animator, "kept"),
                                sinew_find_clip(doll.animator, "Ten"), 0));
    sinew_update(doll.instance, 0);
    assert_near(x_of(doll, "hips"), 2.5, 0);
    sinew_update(doll.instance, 0);
    assert_near(x_of(doll, "hips"), 3.125, 0);
}
END_TEST

/* Its own file has the bones in another order, and a clip Five that goes to 7. */
static const struct {
    const char *source, *clip, *clips;
    double x;
} clip_choices[] = {
    {"", "Five", "", 5},
    {"", "move", "'move':'Ten'", 10},
    {"", "Five", "'Five':'Ten'", 10},
    {"'model':'doll.gltf',", "Five", "", 5},
    {"'model':'own.gltf',", "Five", "", 7},
    {"'model':'own.gltf',", "#0", "", 7},
    {"'model':'own.gltf',", "Ten", "", 10},
    {"'model':'own.gltf',", "Five", "'Five':'Five'", 5},
    {"'libraries':[{'file':'own.gltf','prefix':'my.'}],", "my.Five", "", 7},
};

START_TEST(a_clip_is_the_one_given_or_its_own_or_ours) {
    write_text("own.gltf",
               tiny_gltf(text("'nodes':[{'name':'leg'},{'name':'hips','children':[0]}],'animations':[%s]",
                              one_channel_clip("Five", 1, "translation", "0", "VEC3 f32 7 0 0"))));
    write_animator("inner.json", text("%s'rules':[{'type':'animation','clip':'%s'}]", clip_choices[_i].source,
                                      clip_choices[_i].clip));
    const actor doll = using("", text("'clips':{%s}", clip_choices[_i].clips));
    assert_near(x_of(doll, "hips"), clip_choices[_i].x, 0);
    ck_assert_int_eq(sinew_clip_count(doll.animator), sinew_clip_count(animate_rules("").animator));
}
END_TEST

/* Paths start from the file that has them, and maps of controllers and of clips compose. */
START_TEST(files_run_files) {
    ck_assert(make_folder(temp_path("parts")));
    write_animator("parts/last.json", "'controllers':{'z':{'range':[100,200]}},'rules':[{'type':'animation',"
                                      "'clip':'a','time':{'controller':'z','curve':[[100,0],[150,1]]}}]");
    write_animator("parts/middle.json",
                   "'controllers':{'y':{'range':[-1,1]}},'rules':[{'type':'animator',"
                   "'file':'last.json','weight':0.5,'connect':{'z':'y'},'clips':{'a':'b'}}]");
    const actor doll = animate_rules("{'type':'animator','file':'parts\\\\middle.json','weight':0.5,"
                                     "'connect':{'y':'c'},'clips':{'b':'Slide'}}");
    show_with(doll, "c", 0.25F);
    assert_near(x_of(doll, "hips"), 5 * 0.5 * 0.5, 1e-6);
}
END_TEST

START_TEST(detail_and_fine_bones_are_the_outermost_files) {
    write_animator("inner.json",
                   "'fine_bones':{'leg':3},'rules':[" TEN ",{'type':'animation','clip':'Five','detail':3}]");
    const actor doll = animate(text("'fine_bones':{'head':2},'rules':[%s]", use("'detail':1")));
    static const double expected[][3] = {{0, 0, 0}, {10, 10, 0}, {10, 10, 10}, {5, 0, 0}};
    for (int detail = 3; detail >= 0; detail--) {
        sinew_set_detail(doll.instance, detail);
        sinew_update(doll.instance, 0);
        assert_near(x_of(doll, "hips"), expected[detail][0], 0);
        assert_near(x_of(doll, "leg"), expected[detail][1], 0);
        assert_near(x_of(doll, "head"), expected[detail][2], 0);
    }
}
END_TEST

/* ---- Every rule within it */

static double greatest_gap(const float *a, const float *b, size_t bytes) {
    double gap = 0;
    for (size_t i = 0; i < bytes / sizeof *a; i++) {
        const double own = fabsf(a[i] - b[i]);
        gap = own <= gap ? gap : own;
    }
    return gap;
}

/* A file with a random few of all rules gives what it does alone, and a crowd gives the bits of one instance.
 * A mask of everything keeps the rule from giving way to the file's. */
START_TEST(a_file_does_within_another_what_it_does_alone) {
    uint64_t seed = 40 + (uint64_t)_i;
    const rig figure = rig_figure(5);
    const char *model = rig_write(&figure);
    const char *rules = rig_rules[0];
    for (const char *const *rule = rig_rules + 1; *rule; rule++) {
        rules = random_next(&seed) % 6 == 0 ? text("%s,%s", rules, *rule) : rules;
    }
    write_animator("whole.json", rig_members(rules));
    const actor alone = animate_model(model, rig_members(rules));
    const actor within =
        animate_model(model, rig_members(text("{'type':'animator','file':'whole.json'%s}",
                                              _i % 2 ? ",'channels':['position','rotation','scale']" : "")));
    const actor all[] = {alone, within, another_actor(within, &(sinew_instance_options){.crowd = true})};
    sinew_workspace *workspace = sinew_workspace_create(within.animator, NULL);
    sinew_mat3x4 pose[2 * RIG_MOST_BONES];
    const sinew_output output = {.kind = SINEW_OUTPUT_MODEL_POSE, .memory = pose};
    const sinew_crowd crowd = {.instances = &all[2].instance, .outputs = &output, .output_count = 1};
    const size_t size = sinew_output_size(within.animator, &output);
    for (int frame = 0; frame < 20; frame++) {
        random_next(&seed);
        for (size_t i = 0; i < SN_COUNT(all); i++) {
            rig_stir(all[i].animator, all[i].instance, &(uint64_t){seed});
            sinew_set_detail(all[i].instance, frame % 5);
            sinew_update(all[i].instance, 0.04F);
        }
        ck_assert(sinew_pose_crowd(workspace, &crowd, 0, 1));
        ck_assert_mem_eq(pose, sinew_model_pose(within.instance), size);
        assert_near(greatest_gap(pose[0].m[0], sinew_model_pose(alone.instance)[0].m[0], size), 0, 1e-3);
        assert_near(greatest_gap(sinew_morph_weights(within.instance), sinew_morph_weights(alone.instance),
                                 6 * sizeof(float)),
                    0, 1e-4);
    }
    sinew_workspace_destroy(workspace);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, it_mixes_as_a_group_does, 0, SN_COUNT(mixes));
    tcase_add_loop_test(tests, a_file_without_rules_does_nothing, 0, 2);
    tcase_add_loop_test(tests, its_links_read_its_own_pose_at_any_weight, 0, SN_COUNT(readings));
    tcase_add_test(tests, what_its_links_read_is_not_skipped);
    tcase_add_loop_test(tests, a_controller_follows_ours_or_a_constant_or_itself, 0, SN_COUNT(connections));
    tcase_add_test(tests, travel_smoothing_and_pulses_arrive_in_the_same_update);
    tcase_add_loop_test(tests, vectors_and_rotations_connect_too, 0, SN_COUNT(vectors));
    tcase_add_test(tests, a_vector_that_is_set_reaches_through_two_files);
    tcase_add_test(tests, each_use_has_its_own_state_which_the_game_cannot_reach);
    tcase_add_test(tests, links_masks_and_sockets_are_each_files_own);
    tcase_add_test(tests, snapshots_work_within_and_share_their_ids);
    tcase_add_loop_test(tests, a_clip_is_the_one_given_or_its_own_or_ours, 0, SN_COUNT(clip_choices));
    tcase_add_test(tests, files_run_files);
    tcase_add_test(tests, detail_and_fine_bones_are_the_outermost_files);
    tcase_add_loop_test(tests, a_file_does_within_another_what_it_does_alone, 0, 40);
}
