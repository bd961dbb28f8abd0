/* Rules of the game's own, through the public header alone. */
#include <string.h>

#include "support/animating.h"
#include "support/saved.h"

enum { TO, RATE, BONE, CLIP, SIDE, LIMIT, SHIFT, CHAIN, FIRST, KEY_COUNT };

static const sinew_key keys[KEY_COUNT] = {
    [TO] = {"to", SINEW_KEY_QUANTITY, .defaults = {8}},
    [RATE] = {"rate", .kind = SINEW_KEY_QUANTITY},
    [BONE] = {"bone", .kind = SINEW_KEY_BONE},
    [CLIP] = {"clip", .kind = SINEW_KEY_CLIP},
    [SIDE] = {"side", SINEW_KEY_WORD, .defaults = {1}, .words = (const char *const[]){"left", "right", NULL}},
    [LIMIT] = {"limit", SINEW_KEY_NUMBER, .defaults = {0.5}, .low = 0.25, .high = 0.75},
    [SHIFT] = {"shift", .kind = SINEW_KEY_VECTOR},
    [CHAIN] = {"chain", .kind = SINEW_KEY_BONE_LIST},
    [FIRST] = {"first", .kind = SINEW_KEY_WHOLE}};

static void prepare(sinew_rule *rule, void *data, double *state) {
    int32_t count = 0;
    sinew_rule_bones(rule, CHAIN, &count);
    if (count == 1) {
        sinew_rule_refuse(rule, CHAIN, "needs two bones, %s");
    }
    *(float *)data = sinew_rule_index(rule, SIDE) == 1 ? 1 : -1;
    state[0] = sinew_rule_index(rule, FIRST);
}

static void update(sinew_rule *rule, const void *data, double *state, float dt) {
    (void)data;
    state[0] = sinew_rule_number(rule, RATE) < 0 ? NAN : state[0] + dt * sinew_rule_number(rule, RATE);
}

/* Gives each of its bones, and the smile, an x: `to` and the state, or else a clip's at that time. */
static void evaluate(sinew_rule *rule, const void *data, const double *state) {
    const float x = *(const float *)data * (sinew_rule_number(rule, TO) + (float)state[0]);
    const bool has_clip = sinew_rule_sample(rule, CLIP, x);
    int32_t count = 0;
    const sinew_bone *bones = sinew_rule_selection(rule, &count);
    for (int32_t i = 0; i < count; i++) {
        sinew_transform local = sinew_rule_local(rule, bones[i]);
        local.position[0] = has_clip ? sinew_rule_sampled_local(rule, bones[i]).position[0] : x;
        sinew_rule_set_local(rule, bones[i], &local);
    }
    sinew_rule_set_morph(rule, SMILE, x);
}

/* Moves each bone of a chain in model space. */
static void shift(sinew_rule *rule, const void *data, const double *state) {
    (void)data;
    (void)state;
    float by[3];
    int32_t count = 0;
    const sinew_bone *chain = sinew_rule_bones(rule, CHAIN, &count);
    sinew_rule_vector(rule, SHIFT, by);
    for (int32_t i = 0; i < count; i++) {
        sinew_rule_matrix(rule, chain[count - 1]);
        sinew_mat3x4 matrix = sinew_rule_matrix(rule, chain[i]);
        matrix.m[0][3] += by[0];
        ck_assert(sinew_rule_set_matrix(rule, chain[i], &matrix));
    }
}

static void spoil(sinew_rule *rule, const void *data, const double *state) {
    (void)data;
    (void)state;
    static const float bad[] = {NAN, INFINITY, -1e30F};
    const sinew_transform good = {{1, 2, 3}, {0, 0, 0, 1}, {1, 1, 1}};
    const sinew_bone bone = sinew_rule_index(rule, BONE);
    bool any = sinew_rule_set_local(rule, bone, &(sinew_transform){.scale = {1, 1, 1}});
    for (int i = 0; i < 36; i++) {
        sinew_transform local = good;
        sinew_mat3x4 matrix = sinew_rule_matrix(rule, bone);
        memcpy((char *)&local + i % 10 * sizeof(float), &bad[i % 3], sizeof(float));
        matrix.m[i / 12][i % 4] = bad[i % 3];
        any |= sinew_rule_set_local(rule, bone, &local) || sinew_rule_set_matrix(rule, bone, &matrix) ||
               sinew_rule_set_morph(rule, SMILE, bad[i % 3]);
    }
    any |= sinew_rule_set_local(rule, -1, &good) || sinew_rule_set_local(rule, 99, &good) ||
           sinew_rule_set_local(rule, sinew_find_bone(sinew_rule_model(rule), "leg"), &good) ||
           sinew_rule_set_morph(rule, 99, 1) || sinew_rule_sample(rule, 99, 0) ||
           sinew_rule_sample(rule, TO, 0);
    ck_assert(!any && sinew_rule_number(rule, -1) == 0 && sinew_rule_index(rule, TO) == SINEW_NONE);
}

static const sinew_rule_type put_type = {
    "game.put",       .keys = keys,       .key_count = KEY_COUNT, .data_size = sizeof(float),
    .state_count = 1, .prepare = prepare, .update = update,       .evaluate = evaluate};
static const sinew_rule_type shift_type = {"game.shift", .keys = keys, .key_count = KEY_COUNT,
                                           .evaluate = shift};
static const sinew_rule_type spoil_type = {"game.spoil", .keys = keys, .key_count = KEY_COUNT,
                                           .evaluate = spoil};
static const sinew_rule_type *const types[] = {&put_type, &shift_type, &spoil_type, NULL};

static sinew_animator *load(const sinew_rule_type *const *own, const char *rules, sinew_error *error) {
    const char *file = json(text("{'model':'%s','precision':0,'masks':{'m':['hips']},'runtime_masks':['m'],"
                                 "'controllers':{'c':{'range':[-4,4]},'v':{'vector':[3,0,0]}},'rules':[%s]}",
                                 write_doll(NULL), rules));
    return sinew_animator_load_memory(file, strlen(file), "hero.json",
                                      &(sinew_load_options){.rule_types = own}, error);
}

static actor start(const char *rules) {
    sinew_error error;
    const sinew_animator *animator = load(types, rules, &error);
    ck_assert_msg(animator, "%s", error.message);
    const actor doll = {animator, sinew_instance_create(animator, NULL)};
    sinew_update(doll.instance, 0);
    return doll;
}

static void end(actor doll) {
    sinew_instance_destroy(doll.instance);
    sinew_animator_destroy((sinew_animator *)doll.animator);
}

#define FIVE "{'type':'animation','clip':'Five'},"

static const struct {
    const char *rules;
    float hips, leg, smile;
} mixes[] = {
    {FIVE "{'type':'game.put'}", 8, 8, 8},
    {FIVE "{'type':'Game.Put','TO':'3','side':'LEFT','bones':['hips']}", -3, 0, 0},
    {FIVE "{'type':'game.put','weight':0.5}", 6.5F, 4, 4},
    {FIVE "{'type':'game.put','bones':{'hips':1,'leg':0.25}}", 8, 2, 0},
    {FIVE "{'type':'game.put','bones':'m'}", 8, 0, 0},
    {FIVE "{'type':'game.put','mode':'overlay','weight':2}", 21, 16, 16},
    {FIVE "{'type':'game.put','channels':['rotation'],'bones':['hips']}", 5, 0, 0},
    {FIVE "{'type':'game.put','enabled':false}", 5, 0, 0},
    {FIVE "{'type':'game.put','clip':'Slide','to':0.25}", 2.5F, 0, 0.25F},
    {FIVE "{'type':'game.put','to':{'bone':'hips','component':'position_x','range':[0,10]}}", 0.5F, 0.5F,
     0.5F},
    {"{'type':'blend','rules':[{'type':'game.put'},{'type':'game.put','to':4}]}", 6, 6, 6},
    {FIVE "{'type':'game.spoil','bone':'hips','bones':['hips'],'morphs':['smile']}", 5, 0, 0},
};

START_TEST(the_keys_of_all_rules_work) {
    const actor doll = start(mixes[_i].rules);
    assert_near(x_of(doll, "hips"), mixes[_i].hips, 1e-5);
    assert_near(x_of(doll, "leg"), mixes[_i].leg, 1e-5);
    assert_near(morph_of(doll, SMILE), mixes[_i].smile, 1e-5);
    ck_assert(outputs_hash(doll.instance) != 0);
    end(doll);
}
END_TEST

START_TEST(detail_leaves_it_out) {
    const actor doll = start("{'type':'game.put','detail':2}");
    assert_near(x_of(doll, "hips"), 8, 1e-6);
    sinew_set_detail(doll.instance, 1);
    sinew_update(doll.instance, 0);
    assert_near(x_of(doll, "hips"), 0, 1e-6);
    end(doll);
}
END_TEST

START_TEST(matrices_follow_what_it_has_written) {
    const actor doll =
        start("{'type':'animation','clip':'All'},{'type':'game.shift','chain':['spine','head'],'shift':'v'}");
    const sinew_mat3x4 *head =
        &sinew_model_pose(doll.instance)[sinew_find_bone(sinew_animator_model(doll.animator), "head")];
    assert_near(head->m[0][3], 4 + 3 + 3, 1e-5);
    assert_near(head->m[1][3], 4, 1e-5);
    assert_near(head->m[2][3], 0, 1e-5);
    end(doll);
}
END_TEST

START_TEST(state_is_saved_reset_carried_and_kept_finite) {
    const actor doll = start("{'type':'game.put','to':0,'rate':'c','first':1}");
    show_with(doll, "c", 2);
    sinew_update(doll.instance, 1);
    const saved block = save(doll.instance);
    sinew_update(doll.instance, 1);
    assert_near(x_of(doll, "hips"), 5, 1e-6);
    ck_assert(sinew_restore(doll.instance, block.bytes, block.size));
    assert_near(x_of(doll, "hips"), 3, 1e-6);
    ck_assert(sinew_switch(doll.instance, doll.animator, &(sinew_switch_options){.carry_on = true}));
    sinew_update(doll.instance, 0.5F);
    assert_near(x_of(doll, "hips"), 4, 1e-6);
    show_with(doll, "c", -1);
    assert_near(x_of(doll, "hips"), 1, 1e-6);
    show_with(doll, "c", 2);
    sinew_update(doll.instance, 1);
    sinew_reset(doll.instance);
    sinew_update(doll.instance, 1);
    assert_near(x_of(doll, "hips"), 1, 1e-6);
    end(doll);
}
END_TEST

START_TEST(each_of_a_crowd_has_its_own_state) {
    enum { COUNT = 11 };
    const actor doll = start("{'type':'game.put','to':0,'rate':1,'bones':['hips']}");
    const sinew_bone hips = sinew_find_bone(sinew_animator_model(doll.animator), "hips");
    sinew_instance *crowd[COUNT];
    sinew_mat3x4 poses[COUNT][5];
    for (int i = 0; i < COUNT; i++) {
        crowd[i] = sinew_instance_create(doll.animator, &(sinew_instance_options){.crowd = true});
        sinew_update(crowd[i], (float)i);
    }
    sinew_workspace *workspace = sinew_workspace_create(doll.animator, NULL);
    const sinew_output output = {SINEW_OUTPUT_MODEL_POSE, .memory = poses};
    ck_assert(sinew_pose_crowd(workspace, &(sinew_crowd){crowd, &output, .output_count = 1}, 0, COUNT));
    for (int i = 0; i < COUNT; i++) {
        assert_near(poses[i][hips].m[0][3], i, 1e-6);
        sinew_instance_destroy(crowd[i]);
    }
    sinew_workspace_destroy(workspace);
    end(doll);
}
END_TEST

static const char *const mistakes[][2] = {
    {"{'type':'game.pot'}", "did you mean \"game.put\"?"},
    {"{'type':'game.put','limt':0.5}", "did you mean \"limit\"?"},
    {"{'type':'game.put','limit':1}", "rules[0].limit: must be from 0.25 to 0.75"},
    {"{'type':'game.put','first':1e12}", "rules[0].first: must be"},
    {"{'type':'game.put','bone':'hip'}", "did you mean \"hips\"?"},
    {"{'type':'game.put','clip':'Slid'}", "did you mean \"Slide\"?"},
    {"{'type':'game.put','side':'up'}", "expected \"left\" or \"right\""},
    {"{'type':'game.put','shift':'c'}", "has no \"vector\""},
    {"{'type':'game.put','chain':['hips']}", "rules[0].chain: needs two bones, %s"}};

START_TEST(mistakes_in_a_file_are_told_as_ours_are) {
    sinew_error error;
    ck_assert(!load(types, mistakes[_i][0], &error));
    assert_contains(error.message, mistakes[_i][1]);
    ck_assert_int_eq(error.line, 1);
}
END_TEST

static void expect_refusal(sinew_rule_type type, const char *words) {
    sinew_error error;
    ck_assert(!load((const sinew_rule_type *const[]){&put_type, &type, NULL}, "", &error));
    assert_contains(error.message, "rule_types[1]");
    assert_contains(error.message, words);
}

static void expect_bad_key(sinew_key key, const char *words) {
    expect_refusal(
        (sinew_rule_type){"b", .keys = (sinew_key[]){{.name = "k"}, key}, .key_count = 2, .evaluate = shift},
        words);
}

START_TEST(bad_tables_are_refused) {
    expect_refusal((sinew_rule_type){.evaluate = shift}, "no name");
    expect_refusal((sinew_rule_type){"IK", .evaluate = shift}, "has that name");
    expect_refusal(put_type, "has that name");
    expect_refusal((sinew_rule_type){.name = "b"}, "evaluate");
    expect_refusal((sinew_rule_type){"b", .key_count = 1, .evaluate = shift}, "key_count");
    expect_refusal((sinew_rule_type){"b", .state_count = -1, .evaluate = shift}, "state_count");
    expect_refusal((sinew_rule_type){"b", .changes = 16, .evaluate = shift}, "changes");
    expect_bad_key((sinew_key){.name = NULL}, "no name");
    expect_bad_key((sinew_key){.name = "K"}, "has that name");
    expect_bad_key((sinew_key){.name = "weight"}, "has that name");
    expect_bad_key((sinew_key){"a", .kind = (sinew_key_kind)14}, "kind");
    expect_bad_key((sinew_key){"a", .kind = SINEW_KEY_WORD}, "words");
    expect_bad_key((sinew_key){"a", .defaults = {NAN}}, "not finite");
    expect_bad_key((sinew_key){"a", .low = 1, .high = 2}, "outside");
    expect_bad_key((sinew_key){"a", .low = 1}, "at most");
    sinew_error error;
    ck_assert(!load(NULL, "{'type':'game.put'}", &error));
    assert_contains(error.message, "no rule type");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_keys_of_all_rules_work, 0, SN_COUNT(mixes));
    tcase_add_test(tests, detail_leaves_it_out);
    tcase_add_test(tests, matrices_follow_what_it_has_written);
    tcase_add_test(tests, state_is_saved_reset_carried_and_kept_finite);
    tcase_add_test(tests, each_of_a_crowd_has_its_own_state);
    tcase_add_loop_test(tests, mistakes_in_a_file_are_told_as_ours_are, 0, SN_COUNT(mistakes));
    tcase_add_test(tests, bad_tables_are_refused);
}
