/* A pack stands in for its source, wherever an animator is loaded. */
#include <string.h>

#include "packs/packing.h"
#include "support/animating.h"
#include "support/rig.h"
#include "support/rig_rules.h"

static const sinew_load_options with_looks = {.appearance = true};

static void check_pack_of(const char *source, int frames) {
    const packed pack = pack_file(source, "hero.sinew", false);
    sinew_animator *original = load_file(source, &with_looks);
    sinew_animator *copy = load_file(pack.path, &with_looks);
    assert_same_animators(original, copy, frames);
    sinew_animator_destroy(original);
    sinew_animator_destroy(copy);

    const packed again = pack_file(pack.path, "again.sinew", false);
    ck_assert(again.bytes.size == pack.bytes.size &&
              !memcmp(again.bytes.data, pack.bytes.data, pack.bytes.size));
}

static const char *write_every_rule(const char *more) {
    const rig figure = rig_figure(11);
    rig_write(&figure);
    return write_text("hero.json",
                      json(text("{'model': 'rig.gltf', %s, %s}", more, rig_members(rig_every_rule(true)))));
}

START_TEST(every_rule_keeps_its_bits) {
    static const char *const variants[] = {
        "'root_motion': 'hips'", "'precision': 0",
        "'precision': 0.05, 'libraries': [{'prefix': 'a/', 'file': 'rig.gltf'}, './rig.gltf',"
        " {'file': 'rig.gltf', 'prefix': 'b/', 'retarget': {'hips': 'hips', 'thigh.L': 'thigh.L', 'shin.L': "
        "'shin.L', 'foot.L': 'foot.L'}}]"};
    check_pack_of(write_every_rule(variants[_i]), 40);
}
END_TEST

START_TEST(the_shipped_animators_keep_their_bits) {
    static const char *const names[] = {"shooter", "explorer", "sentry"};
    check_pack_of(source_path(text("animators/%s.json", names[_i])), 20);
}
END_TEST

static bool holds(sn_bytes bytes, const char *part) {
    for (size_t at = 0; at + strlen(part) <= bytes.size; at++) {
        if (memcmp(bytes.data + at, part, strlen(part)) == 0) {
            return true;
        }
    }
    return false;
}

START_TEST(paths_and_comments_stay_behind) {
    static const char form[] =
        "{'$schema': '%s', 'Model': '%s', /* %s */ 'libraries': {'prefix': 'x', 'file': '%s', 'extras': "
        "[1e999]},"
        " 'controllers': {'comment': {'comment': '%s', 'value': 0.1234567890123456789}},"
        " 'rules': [{'type': 'animator', 'file': '%s', 'weight': {'controller': 'comment', 'comment': "
        "'%s'}}]}";
    const char *doll = write_doll(NULL);
    const char *part = write_text("part.json", json("{'rules': [{'type': 'animation', 'clip': 'xSlide'}]}"));
    const char *near =
        write_text("near.json", json(text(form, "a", "doll.gltf", "b", "doll.gltf", "c", "part.json", "d")));
    const char *far = write_text("far.json", json(text(form, doll, doll, doll, doll, doll, part, doll)));
    const packed first = pack_file(near, "near.sinew", false);
    const packed second = pack_file(far, "far.sinew", false);
    ck_assert(first.bytes.size == second.bytes.size &&
              !memcmp(first.bytes.data, second.bytes.data, first.bytes.size));
    ck_assert(!holds(first.bytes, "doll") && !holds(first.bytes, "part") &&
              holds(first.bytes, "\"comment\":{"));
    check_pack_of(far, 8);
}
END_TEST

static bool open_only_the_pack(void *user, const char *path, const void **data, size_t *size) {
    const packed *pack = user;
    *data = pack->bytes.data;
    *size = pack->bytes.size;
    return strcmp(path, "assets/hero") == 0;
}

START_TEST(it_loads_from_memory_and_from_the_host) {
    const char *source = write_every_rule("'version': 1");
    packed pack = pack_file(source, "hero.sinew", false);
    const sinew_load_options hosted = {.files = {.open = open_only_the_pack, .user = &pack}};
    sinew_animator *animators[] = {
        load_file(source, NULL), load_file("assets/hero", &hosted),
        sinew_animator_load_memory(pack.bytes.data, pack.bytes.size, NULL, &hosted, NULL)};
    ck_assert_ptr_nonnull(animators[2]);
    memset((void *)pack.bytes.data, 0, pack.bytes.size);
    assert_same_animators(animators[0], animators[1], 5);
    assert_same_animators(animators[0], animators[2], 5);
    for (int i = 0; i < 3; i++) {
        sinew_animator_destroy(animators[i]);
    }
}
END_TEST

START_TEST(a_shared_model_stands_in_for_its_own) {
    const char *source = write_every_rule("'libraries': {'file': 'rig.gltf', 'prefix': 'a/'}");
    const packed pack = pack_file(source, "hero.sinew", false);
    sinew_model *model = sinew_model_load(_i == 0 ? temp_path("rig.gltf") : pack.path, NULL, NULL);
    ck_assert_ptr_nonnull(model);
    sinew_animator *original = load_file(source, NULL);
    sinew_animator *copy = load_file(pack.path, &(sinew_load_options){.model = model});
    ck_assert_ptr_eq(sinew_animator_model(copy), model);
    assert_same_animators(original, copy, 8);
    sinew_animator_destroy(original);
    sinew_animator_destroy(copy);
    sinew_model_destroy(model);
}
END_TEST

static const char *write_runner(const char *model, const char *file) {
    return write_text(
        text("runs_%s", file),
        json(text("{'model': '%s', 'controllers': {'c': {}}, 'rules': [{'type': 'animator', 'file': '%s'}]}",
                  model, file)));
}

static const char *write_part(void) {
    write_doll(NULL);
    write_text("deep.json", json("{'libraries': {'file': 'doll.gltf', 'prefix': 'a/'}, 'rules': [{'type': "
                                 "'difference', 'clip': 'a/Turn'}]}"));
    return write_text(
        "part.json",
        json("{'model': 'doll.gltf', 'libraries': 'doll.gltf', 'controllers': {'c': {}}, 'rules': ["
             "{'type': 'animation', 'clip': 'Slide', 'time': 'c'}, {'type': 'animator', 'file': "
             "'deep.json'}]}"));
}

START_TEST(an_animator_rule_runs_a_pack) {
    pack_file(write_part(), "part.sinew", _i == 1);
    sinew_animator *original = load_file(write_runner("doll.gltf", "part.json"), NULL);
    const char *runner = write_runner("doll.gltf", "part.sinew");
    sinew_animator *copy = load_file(runner, NULL);
    assert_same_poses(original, copy, 20);
    sinew_animator_destroy(original);
    sinew_animator_destroy(copy);
    check_pack_of(runner, 8);
}
END_TEST

START_TEST(its_clips_refuse_another_skeleton) {
    const packed pack = pack_file(write_part(), "part.sinew", false);
    const rig figure = rig_figure(3);
    sinew_model *model = sinew_model_load(rig_write(&figure), NULL, NULL);
    const char *why =
        "compressed for its own skeleton, from which the model's differs in the number of bones";
    assert_contains(refusal_of(write_runner("rig.gltf", "part.sinew"), NULL), why);
    assert_contains(refusal_of(pack.path, &(sinew_load_options){.model = model}), why);
    assert_contains(
        refusal_of(write_text("hero.json", json("{'model': 'doll.gltf', 'libraries': 'part.sinew'}")), NULL),
        "this is a pack, where a glTF file is needed");
    sinew_model_destroy(model);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_rule_keeps_its_bits, 0, 3);
    tcase_add_loop_test(tests, the_shipped_animators_keep_their_bits, 0, 3);
    tcase_add_test(tests, paths_and_comments_stay_behind);
    tcase_add_test(tests, it_loads_from_memory_and_from_the_host);
    tcase_add_loop_test(tests, a_shared_model_stands_in_for_its_own, 0, 2);
    tcase_add_loop_test(tests, an_animator_rule_runs_a_pack, 0, 2);
    tcase_add_test(tests, its_clips_refuse_another_skeleton);
}
