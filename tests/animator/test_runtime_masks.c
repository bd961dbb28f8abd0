/* Masks that the game changes. */
#include <string.h>

#include "support/animating.h"
#include "support/rig.h"
#include "support/rig_rules.h"
#include "support/saved.h"

static const char ten[] = "'masks': {'fixed': ['leg'], 'top': {'spine/': 0.5}, 'alias': 'top'},"
                          "'runtime_masks': ['top'],"
                          "'rules': [{'type': 'animation', 'clip': 'Ten', 'bones': 'alias'}]";

static sinew_bone bone_named(actor doll, const char *name) {
    return sinew_find_bone(sinew_animator_model(doll.animator), name);
}

static void assert_xs(actor doll, double hips, double spine, double head) {
    assert_near(x_of(doll, "hips"), hips, 1e-5);
    assert_near(x_of(doll, "spine"), spine, 1e-5);
    assert_near(x_of(doll, "head"), head, 1e-5);
}

START_TEST(a_change_shows_after_the_next_update) {
    const actor doll = animate(ten);
    const sinew_mask top = sinew_find_mask(doll.animator, "top");
    sinew_update(doll.instance, 0);
    ck_assert(sinew_set_mask_bone(doll.instance, top, bone_named(doll, "hips"), 7));
    assert_xs(doll, 0, 5, 5);
    sinew_update(doll.instance, 0);
    assert_xs(doll, 10, 5, 5);
    ck_assert(sinew_set_mask_branch(doll.instance, top, bone_named(doll, "spine"), 0.25F));
    sinew_update(doll.instance, 0);
    assert_xs(doll, 10, 2.5, 2.5);
    assert_near(x_of(doll, "leg"), 0, 0);
    assert_near(sinew_mask_weights(doll.instance, top)[bone_named(doll, "head")], 0.25, 0);
    ck_assert(sinew_set_mask(doll.instance, top, NULL));
    sinew_update(doll.instance, 0);
    assert_xs(doll, 0, 5, 5);
}
END_TEST

START_TEST(only_listed_masks_have_handles_and_bad_values_are_refused) {
    const actor doll = animate(ten);
    const saved before = save(doll.instance);
    const float weights[8] = {1, 1, NAN};
    ck_assert_int_eq(sinew_mask_count(doll.animator), 1);
    ck_assert_int_eq(sinew_find_mask(doll.animator, "fixed"), SINEW_NONE);
    ck_assert_str_eq(sinew_get_mask(doll.animator, 0)->name, "top");
    assert_near(sinew_get_mask(doll.animator, 0)->weights[bone_named(doll, "head")], 0.5, 0);
    ck_assert(!sinew_get_mask(doll.animator, 1) && !sinew_mask_weights(doll.instance, SINEW_NONE));
    ck_assert(!sinew_set_mask(doll.instance, SINEW_NONE, NULL) && !sinew_set_mask(doll.instance, 0, weights));
    ck_assert(!sinew_set_mask_bone(doll.instance, 0, 99, 1) &&
              !sinew_set_mask_branch(doll.instance, 0, -1, 1));
    ck_assert(!sinew_set_mask_bone(doll.instance, 0, 0, INFINITY));
    ck_assert(same_blocks(save(doll.instance), before));
    assert_contains(
        try_animator("{'model': 'doll.gltf', 'masks': {'top': []}, 'runtime_masks': ['tpo']}").messages,
        "runtime_masks[0]: there is no mask \"tpo\"; did you mean \"top\"?");
}
END_TEST

START_TEST(a_mask_is_saved_and_reset) {
    const actor doll = animate(ten);
    const actor other = another_actor(doll, NULL);
    sinew_set_mask_branch(doll.instance, 0, bone_named(doll, "hips"), 1);
    sinew_update(doll.instance, 0);
    sinew_set_mask_bone(doll.instance, 0, bone_named(doll, "head"), 0);
    const saved block = save(doll.instance);
    ck_assert(sinew_restore(other.instance, block.bytes, block.size));
    assert_xs(other, 10, 10, 10);
    sinew_update(other.instance, 0);
    assert_xs(other, 10, 10, 0);
    sinew_reset(other.instance);
    sinew_update(other.instance, 0);
    assert_xs(other, 0, 5, 5);
}
END_TEST

START_TEST(a_switch_keeps_what_the_game_has_set) {
    const actor edited = animate("'masks': {'new': [], 'top': ['hips']}, 'runtime_masks': ['new', 'top'],"
                                 "'rules': [{'type': 'animation', 'clip': 'Ten', 'bones': 'top'}]");
    const actor doll = animate(ten);
    ck_assert(_i == 0 || sinew_set_mask_bone(doll.instance, 0, bone_named(doll, "head"), 1));
    ck_assert(sinew_switch(doll.instance, edited.animator, NULL));
    sinew_update(doll.instance, 0);
    assert_xs(doll, _i ? 0 : 10, _i ? 5 : 0, _i ? 10 : 0);
}
END_TEST

START_TEST(a_sub_animators_mask_follows_ours_of_the_same_name) {
    write_text("limb.json", json("{'masks': {'top': ['leg']}, 'runtime_masks': ['top'],"
                                 "'rules': [{'type': 'animation', 'clip': 'Ten', 'bones': 'top'}]}"));
    const actor doll = animate(text("'masks': {'top': ['head']}, 'runtime_masks': [%s],"
                                    "'rules': [{'type': 'animator', 'file': 'limb.json'}]",
                                    _i ? "'top'" : ""));
    sinew_set_mask_bone(doll.instance, 0, bone_named(doll, "hips"), 1);
    sinew_update(doll.instance, 0);
    assert_xs(doll, _i ? 10 : 0, 0, _i ? 10 : 0);
    assert_near(x_of(doll, "leg"), _i ? 0 : 10, 0);
}
END_TEST

START_TEST(a_mask_counts_in_events_and_root_motion) {
    static const char *const settings[] = {"%s", "{'type': 'blend', 'threshold': 1, 'rules': [%s]}"};
    const char *hole = strstr(settings[_i], "%s");
    const actor doll = animate(text(
        "'root_motion': {'bone': 'hips'}, 'clips': {'Slide': {'events': [{'name': 'step', 'time': 0.5}]}},"
        "'masks': {'moving': []}, 'runtime_masks': ['moving'],"
        "'rules': [%.*s{'type': 'animation', 'clip': 'Slide', 'bones': 'moving'}%s]",
        (int)(hole - settings[_i]), settings[_i], hole + 2));
    sinew_event event;
    sinew_update(doll.instance, 1);
    ck_assert_int_eq(sinew_event_count(doll.instance), 0);
    assert_near(sinew_root_motion(doll.instance).move[0], 0, 0);
    sinew_set_mask_bone(doll.instance, 0, bone_named(doll, "hips"), 0.25F);
    sinew_set_mask_bone(doll.instance, 0, bone_named(doll, "leg"), 0.75F);
    sinew_update(doll.instance, 1);
    ck_assert(sinew_get_event(doll.instance, 0, &event));
    assert_near(event.weight, 0.75, 1e-6);
    assert_near(sinew_root_motion(doll.instance).move[0], 2.5, 1e-5);
}
END_TEST

/* ---- Against fixed masks */

static const char *with_mask(const char *rule) {
    const char *after_type = strchr(rule, ',');
    const char *bones = strstr(rule, "'bones': ");
    const char *within = strstr(rule + 1, "{'type'");
    if (!bones || (within && within < bones)) {
        return text("%.*s, 'bones': 'tried'%s", (int)(after_type - rule), rule, after_type);
    }
    const char *value = bones + strlen("'bones': ");
    const char *end = strchr(value + 1, *value == '[' ? ']' : *value == '{' ? '}' : '\'');
    return text("%.*s'tried'%s", (int)(value - rule), rule, end + 1);
}

static sinew_animator *load_with(const sinew_model *model, const char *rule, const char *entries,
                                 bool changes) {
    const char *members = rig_members(text("{'type': 'animation', 'clip': 'cubic', 'speed': 0.7}, %s", rule));
    const char *masks = strstr(members, "'masks': {") + strlen("'masks': {");
    const char *listed = strstr(members, "'runtime_masks': [") + strlen("'runtime_masks': [");
    const char *file = json(text("{%.*s'tried': {%s}, %.*s%s%s}", (int)(masks - members), members, entries,
                                 (int)(listed - masks), masks, changes ? "'tried', " : "", listed));
    sinew_error error;
    sinew_animator *animator = sinew_animator_load_memory(file, strlen(file), temp_path("tried.json"),
                                                          &(sinew_load_options){.model = model}, &error);
    ck_assert_msg(animator, "%s", error.message);
    return animator;
}

static double distance(sinew_instance *a, sinew_instance *b, const sinew_model *model) {
    double worst = 0;
    for (sinew_bone bone = 0; bone < sinew_bone_count(model); bone++) {
        for (int i = 0; i < 12; i++) {
            worst = fmax(worst, fabs((double)sinew_model_pose(a)[bone].m[i / 4][i % 4] -
                                     sinew_model_pose(b)[bone].m[i / 4][i % 4]));
        }
    }
    for (int32_t morph = 0; morph < sinew_morph_count(model); morph++) {
        worst = fmax(worst, fabs((double)sinew_morph_weights(a)[morph] - sinew_morph_weights(b)[morph]));
    }
    return worst;
}

static void compare_with_fixed(const sinew_model *model, const char *rule, uint64_t *seed) {
    float weights[RIG_MOST_BONES];
    const char *entries = "";
    for (sinew_bone bone = 0; bone < sinew_bone_count(model); bone++) {
        weights[bone] = (const float[]){0, 0, 1, 1, 0.5F, 0.25F}[random_next(seed) % 6];
        entries = text("%s'%s': %g,", entries, sinew_get_bone(model, bone)->name, weights[bone]);
    }
    sinew_animator *animators[] = {load_with(model, rule, entries, false),
                                   load_with(model, rule, "'neck': 1", true)};
    sinew_instance *instances[] = {sinew_instance_create(animators[0], NULL),
                                   sinew_instance_create(animators[1], NULL)};
    for (int frame = 0; frame < 12; frame++) {
        const uint64_t start = random_next(seed);
        for (int i = 0; i < 2; i++) {
            uint64_t own = start;
            rig_stir(animators[0], instances[i], &own);
            sinew_set_mask(instances[i], sinew_find_mask(animators[i], "limbs"), NULL);
            sinew_set_mask(instances[i], sinew_find_mask(animators[i], "tried"), weights);
            sinew_set_detail(instances[i], frame % 3 ? SINEW_FULL_DETAIL : frame / 3);
            sinew_update(instances[i], 0.07F);
        }
        ck_assert_msg(distance(instances[0], instances[1], model) < 1e-3, "%g apart in frame %d of %s",
                      distance(instances[0], instances[1], model), frame, rule);
    }
    for (int i = 0; i < 2; i++) {
        sinew_instance_destroy(instances[i]);
        sinew_animator_destroy(animators[i]);
    }
}

START_TEST(every_rule_does_what_it_would_with_that_mask_fixed) {
    static const char *const settings[] = {
        "%s", "{'type': 'blend', 'rules': [%s, {'type': 'animation', 'clip': 'gentle', 'weight': 0.3}]}",
        "{'type': 'group', 'bones': 'tried', 'rules': [%s]}"};
    const rig figure = rig_figure(7);
    sinew_model *model = sinew_model_load(rig_write(&figure), NULL, NULL);
    uint64_t seed = (uint64_t)_i;
    for (const char *const *rule = rig_rules; *rule; rule++) {
        const char *hole = strstr(settings[_i], "%s");
        compare_with_fixed(
            model, text("%.*s%s%s", (int)(hole - settings[_i]), settings[_i], with_mask(*rule), hole + 2),
            &seed);
    }
    sinew_model_destroy(model);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_change_shows_after_the_next_update);
    tcase_add_test(tests, only_listed_masks_have_handles_and_bad_values_are_refused);
    tcase_add_test(tests, a_mask_is_saved_and_reset);
    tcase_add_loop_test(tests, a_switch_keeps_what_the_game_has_set, 0, 2);
    tcase_add_loop_test(tests, a_sub_animators_mask_follows_ours_of_the_same_name, 0, 2);
    tcase_add_loop_test(tests, a_mask_counts_in_events_and_root_motion, 0, 2);
    tcase_add_loop_test(tests, every_rule_does_what_it_would_with_that_mask_fixed, 0, 3);
}
