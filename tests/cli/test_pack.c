/* `sinew pack`, and the other commands on what it writes. */
#include <string.h>

#include "cli/command.h"

static bool same_files(const char *first, const char *second) {
    size_t sizes[2];
    const char *contents[] = {read_file(temp_path(first), &sizes[0]),
                              read_file(temp_path(second), &sizes[1])};
    return sizes[0] == sizes[1] && memcmp(contents[0], contents[1], sizes[0]) == 0;
}

START_TEST(commands_tell_a_pack_by_its_content) {
    const char *source = source_path("animators/shooter.json");
    const char *script = source_path("animators/shooter.steps.json");
    ck_assert_str_eq(output_of(SINEW("pack", source, "-o", "hero.glb")), "");
    ck_assert(!strcmp(output_of(SINEW("play", "hero.glb", "--script", script, "--json")),
                      output_of(SINEW("play", source, "--script", script, "--json"))));
    ck_assert(!strcmp(output_of(SINEW("play", "hero.glb", "--clip", "Walk", "--time", "0.3", "--json")),
                      output_of(SINEW("play", source, "--clip", "Walk", "--time", "0.3", "--json"))));
    assert_contains(output_of(SINEW("check", "hero.glb")), "ok");

    output_of(SINEW("pack", source, "-o", "small.sinew", "--strip"));
    const int all =
        cJSON_GetArraySize(member(json_text(output_of(SINEW("info", "hero.glb", "--json"))), "clips"));
    const int kept =
        cJSON_GetArraySize(member(json_text(output_of(SINEW("info", "small.sinew", "--json"))), "clips"));
    ck_assert(kept > 0 && kept < all);
}
END_TEST

START_TEST(a_pack_is_drawn_as_its_source) {
    write_puppet();
    output_of(SINEW("render", "puppet.json", "--frames", "1", "--size", "96x96", "-o", "source.png"));
    output_of(SINEW("pack", "puppet.json", "-o", "puppet.sinew"));
    size_t size = 0;
    const char *pack = read_file(temp_path("puppet.sinew"), &size);
    write_bytes("puppet.json", pack, size);
    write_text("puppet.gltf", "gone");
    output_of(SINEW("render", "puppet.json", "--frames", "1", "--size", "96x96", "-o", "pack.png"));
    ck_assert(same_files("source.png", "pack.png"));
}
END_TEST

START_TEST(a_failure_leaves_every_file_as_it_was) {
    write_puppet();
    write_text("old.sinew", "old");
    write_text("bad.json",
               json("{'model': 'puppet.gltf', 'rules': [{'type': 'animation', 'clip': 'None'}]}"));
    assert_refused(SINEW("pack", "bad.json", "-o", "old.sinew"), 1, "has no clip \"None\"");
    assert_refused(
        run_sinew_within(200, (const char *const[]){"pack", "puppet.json", "-o", "old.sinew", NULL}), 1,
        "cannot write");
    ck_assert_str_eq(read_file(temp_path("old.sinew"), NULL), "old");
    assert_refused(SINEW("pack", "puppet.json", "-o", "puppet.json"), 2, "would replace the input");
    assert_refused(SINEW("pack", "puppet.json", "-o", "puppet.gltf"), 2, "would replace the input");
    assert_refused(SINEW("pack", "puppet.gltf", "-o", "old.sinew"), 1, "this is a model");
    assert_refused(SINEW("pack", "puppet.json"), 2, "-o OUT.sinew");
    output_of(SINEW("check", "puppet.json"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, commands_tell_a_pack_by_its_content);
    tcase_add_test(tests, a_pack_is_drawn_as_its_source);
    tcase_add_test(tests, a_failure_leaves_every_file_as_it_was);
}
