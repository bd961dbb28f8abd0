/* A stripped pack has the clips that its rules need, under the names that they had. */
#include "packs/packing.h"
#include "support/animating.h"

static const char *names_of(const sinew_animator *animator) {
    const char *names = "";
    for (sinew_clip i = 0; i < sinew_clip_count(animator); i++) {
        const char *name = sinew_get_clip(animator, i)->name;
        ck_assert_int_eq(sinew_find_clip(animator, name), i);
        names = text("%s%s%s", names, i > 0 ? " " : "", name);
    }
    return names;
}

/* After the doll's own clips, #7 has no name and #8 has that of the first. */
static const char *write_hero(const char *members) {
    write_doll(text("%s,%s", one_channel_clip("", 1, "translation", "0 1", "VEC3 f32 0 0 0 7 0 0"),
                    one_channel_clip("Slide", 2, "translation", "0 1", "VEC3 f32 0 0 0 8 0 0")));
    write_text(
        "part.json",
        json("{'model': 'doll.gltf', 'clips': {'Turn': {'events': [{'name': 'a', 'time': 1}]}},"
             " 'rules': [{'type': 'difference', 'clip': '#2'}, {'type': 'difference', 'clip': 'x'}]}"));
    return write_text("hero.json",
                      json(text("{'model': 'doll.gltf', 'controllers': {'c': {}}, %s}", members)));
}

static const struct {
    const char *members, *kept;
} cases[] = {
    {"'rules': []", ""},
    {"'rules': [{'type': 'animation', 'clip': '#8'}, {'type': 'difference', 'clip': '#7'},"
     " {'type': 'difference', 'clip': '#1'}]",
     "Turn #7 #8"},
    {"'rules': [{'type': 'difference', 'clip': 'Grow', 'reference': 'All'},"
     " {'type': 'animation', 'clip': 'Five', 'enabled': false}]",
     "Grow Five All"},
    {"'root_motion': 'hips', 'clips': {'Smile': {'events': [{'name': 'lost', 'time': 0.5}]},"
     " 'unused': {'from': 'Turn', 'range': [0, 1]}, 'quarter': {'from': 'half', 'range': [0, 0.25]},"
     " 'half': {'from': '#0', 'range': [0.5, 1], 'events': [{'name': 'step', 'time': 0.1}]}},"
     " 'rules': [{'type': 'animation', 'clip': '#10'}]",
     "Slide quarter half"},
    {"'libraries': {'file': 'doll.gltf', 'prefix': 'b/'}, 'rules': [{'type': 'select', 'choice': 'c',"
     " 'clips': ['b/#7', '#10', 'Grow']}, {'type': 'slot', 'clips': ['Smile']}]",
     "Grow Smile b/Turn b/#7"},
    {"'rules': [{'type': 'animator', 'file': 'part.json', 'clips': {'x': '#8'}}]", "Grow #8"},
};

START_TEST(it_keeps_what_rules_name) {
    const char *source = write_hero(cases[_i].members);
    const packed pack = pack_file(source, "hero.sinew", true);
    ck_assert_str_eq(pack.warnings, "");
    ck_assert(pack.bytes.size < pack_file(source, "whole.sinew", false).bytes.size);
    sinew_animator *original = load_file(source, NULL);
    sinew_animator *stripped = load_file(pack.path, NULL);
    ck_assert_str_eq(names_of(stripped), cases[_i].kept);
    ck_assert_int_eq(sinew_find_clip(stripped, "Ten"), SINEW_NONE);
    ck_assert_int_eq(sinew_find_clip(stripped, "#4"), SINEW_NONE);
    ck_assert_int_eq(sinew_find_clip(stripped, "#2"), sinew_find_clip(stripped, "Grow"));
    const sinew_clip_info *cut = sinew_get_clip(stripped, sinew_find_clip(stripped, "quarter"));
    ck_assert(!cut || cut->source == sinew_find_clip(stripped, "half"));
    assert_same_poses(original, stripped, 30);
    sinew_animator_destroy(original);
    sinew_animator_destroy(stripped);
}
END_TEST

START_TEST(a_slot_without_a_list_is_warned_of) {
    const char *source = write_hero(
        "'rules': [{'type': 'animation', 'clip': 'Turn'}, {'type': 'group', 'rules': [{'type': 'slot'}]}]");
    ck_assert_str_eq(pack_file(source, "whole.sinew", false).warnings, "");
    const packed pack = pack_file(source, "hero.sinew", true);
    assert_contains(pack.warnings, "warning: rules[1].rules[0]: this slot has no \"clips\"");
    sinew_animator *animator = load_file(pack.path, NULL);
    sinew_instance *instance = sinew_instance_create(animator, NULL);
    ck_assert(sinew_play(instance, 0, sinew_find_clip(animator, "Turn"), NULL));
    ck_assert(!sinew_play(instance, 0, 1, NULL));
    sinew_instance_destroy(instance);
    sinew_animator_destroy(animator);
}
END_TEST

START_TEST(naming_a_stripped_clip_is_an_error) {
    pack_file(write_hero("'rules': []"), "hero.sinew", true);
    const char *other = write_text(
        "other.json", json("{'model': 'hero.sinew', 'rules': [{'type': 'animation', 'clip': 'Turn'}]}"));
    assert_contains(refusal_of(other, NULL), "the clip \"Turn\" was stripped from its pack");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, it_keeps_what_rules_name, 0, (int)SN_COUNT(cases));
    tcase_add_test(tests, a_slot_without_a_list_is_warned_of);
    tcase_add_test(tests, naming_a_stripped_clip_is_an_error);
}
