/* `confine_to` on disk, with its links; and what stands in a file's place but is none. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <sinew/sinew.h>

#include "support/harness.h"
#include "support/tiny_gltf.h"

#define MESH "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':<VEC3 f32 0 0 0>}}]}]"

static void link_to(const char *target, const char *name) {
    (void)unlink(temp_path(name));
    ck_assert(symlink(target, temp_path(name)) == 0);
}

/* mod is the folder. Its neighbour has a longer name, which starts alike. */
static void make_folders(void) {
    (void)make_folder(temp_path("mod"));
    (void)make_folder(temp_path("mod2"));
    write_text("mod/m.gltf", tiny_gltf("'nodes':[{}]"));
    write_text("mod2/m.gltf", tiny_gltf("'nodes':[{}]"));
    link_to("m.gltf", "mod/near.gltf");
    link_to("../mod2/m.gltf", "mod/far.gltf");
    link_to("../mod2/absent.gltf", "mod/dangling.gltf");
    link_to("loop.gltf", "mod/loop.gltf");
    link_to("../mod2", "mod/door");
    link_to("mod", "alias");
}

static const char *write_hero(const char *model) {
    return write_text("mod/hero.json", json(text("{'model':'%s'}", model)));
}

static const char *outcome(const char *path, const char *folder) {
    sinew_error error;
    sinew_animator_destroy(sinew_animator_load(path, &(sinew_load_options){.confine_to = folder}, &error));
    return text("%s", error.message);
}

START_TEST(links_are_followed_only_within_the_folder) {
    make_folders();
    const char *const inside[] = {"m.gltf", "near.gltf", "../mod/m.gltf", temp_path("mod/m.gltf")};
    for (size_t i = 0; i < SN_COUNT(inside); i++) {
        ck_assert_str_eq(outcome(write_hero(inside[i]), temp_path("mod")), "");
    }
    const char *const outside[] = {"far.gltf", "door/m.gltf", "../mod2/m.gltf", temp_path("mod2/m.gltf")};
    for (size_t i = 0; i < SN_COUNT(outside); i++) {
        ck_assert_str_eq(outcome(write_hero(outside[i]), NULL), "");
        assert_contains(outcome(write_hero(outside[i]), temp_path("mod")), "confined to");
    }
}
END_TEST

START_TEST(no_message_tells_what_exists_outside) {
    make_folders();
    const char *const absent[] = {"dangling.gltf", "loop.gltf", "door/absent/m.gltf", "../mod2/absent.gltf"};
    for (size_t i = 0; i < SN_COUNT(absent); i++) {
        assert_contains(outcome(write_hero(absent[i]), temp_path("mod")), "confined to");
    }
    assert_contains(outcome(write_hero("absent/m.gltf"), temp_path("mod")), "No such file");
}
END_TEST

START_TEST(the_folder_may_be_relative_or_a_link) {
    make_folders();
    const char *hero = write_hero("m.gltf");
    char before[4096];
    ck_assert(getcwd(before, sizeof before) && chdir(temp_path("mod")) == 0);
    ck_assert_str_eq(outcome("hero.json", "."), "");
    ck_assert_str_eq(outcome("hero.json", "../alias"), "");
    ck_assert_str_eq(outcome("../mod/hero.json", ""), "");
    ck_assert_str_eq(outcome(temp_path("alias/hero.json"), temp_path("alias")), "");
    assert_contains(outcome(hero, "../mod2"), "confined to");
    assert_contains(outcome(hero, "absent"), "confined to");
    ck_assert(chdir(before) == 0);
}
END_TEST

START_TEST(buffers_and_images_are_confined) {
    make_folders();
    write_text("mod/b.gltf", tiny_gltf_beside(MESH, "mod2/b.bin", "door/b.bin"));
    ck_assert_str_eq(outcome(write_hero("b.gltf"), NULL), "");
    assert_contains(outcome(write_hero("b.gltf"), temp_path("mod")), "confined to");

    write_text("mod2/i.png", "\x89PNG");
    const char *path = write_text(
        "mod/i.gltf",
        tiny_gltf("'nodes':[{'mesh':0}],'images':[{'uri':'door/i.png'}],'textures':[{'source':0}],"
                  "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
                  "'meshes':[{'primitives':[{'material':0,'attributes':{"
                  "'POSITION':<VEC3 f32 0 0 0 1 0 0 0 1 0>,'TEXCOORD_0':<VEC2 f32 0 0 1 0 0 1>}}]}]"));
    for (int confined = 0; confined < 2; confined++) {
        const sinew_load_options options = {.appearance = true,
                                            .confine_to = confined ? temp_path("mod") : NULL};
        sinew_model *model = sinew_model_load(path, &options, NULL);
        ck_assert_uint_eq(sinew_get_surface(model, 0, 0)->image_size, confined ? 0 : 4);
        sinew_model_destroy(model);
    }
}
END_TEST

START_TEST(a_reloader_stays_confined) {
    make_folders();
    char folder[4096];
    (void)snprintf(folder, sizeof folder, "%s", temp_path("mod"));
    sinew_error error;
    sinew_reloader *reloader = sinew_reloader_create(
        write_hero("near.gltf"), &(sinew_load_options){.confine_to = folder}, NULL, &error);
    ck_assert_msg(reloader, "%s", error.message);
    memcpy(folder, "/", 2);
    link_to("../mod2/m.gltf", "mod/near.gltf");
    ck_assert_int_eq(sinew_reloader_poll(reloader, &error), SINEW_RELOAD_FAILED);
    assert_contains(error.message, "confined to");
    write_text("mod2/m.gltf", "changed");
    ck_assert_int_eq(sinew_reloader_poll(reloader, &error), SINEW_RELOAD_UNCHANGED);
    link_to("m.gltf", "mod/near.gltf");
    ck_assert_int_eq(sinew_reloader_poll(reloader, &error), SINEW_RELOAD_LOADED);
    sinew_reloader_destroy(reloader);
}
END_TEST

START_TEST(pipes_devices_and_folders_end_a_load_at_once) {
    make_folders();
    ck_assert(mkfifo(temp_path("mod/pipe"), 0600) == 0);
    assert_contains(outcome(write_hero("pipe"), NULL), "a device or a pipe");
    assert_contains(outcome(write_hero("/dev/zero"), NULL), "a device or a pipe");
    assert_contains(outcome(write_hero("door"), NULL), "Is a directory");
    write_text("mod/p.gltf", tiny_gltf_beside(MESH, "mod/unused.bin", "pipe"));
    assert_contains(outcome(write_hero("p.gltf"), NULL), "a device or a pipe");
    assert_contains(outcome("/dev/zero", NULL), "a device or a pipe");
    assert_contains(outcome(temp_path("mod/pipe"), temp_path("mod")), "a device or a pipe");
    assert_contains(outcome(temp_path("mod/pipe"), NULL), "empty");
    ck_assert_ptr_null(sinew_reloader_create(write_hero("pipe"), NULL, NULL, NULL));
}
END_TEST

START_TEST(the_caller_may_name_a_pipe) {
    make_folders();
    const char *animator = json(text("{'model':'%s'}", temp_path("mod/m.gltf")));
    int ends[2];
    ck_assert(pipe(ends) == 0 && write(ends[1], animator, strlen(animator)) > 0);
    (void)close(ends[1]);
    ck_assert_str_eq(outcome(text("/dev/fd/%d", ends[0]), NULL), "");
    (void)close(ends[0]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, links_are_followed_only_within_the_folder);
    tcase_add_test(tests, no_message_tells_what_exists_outside);
    tcase_add_test(tests, the_folder_may_be_relative_or_a_link);
    tcase_add_test(tests, buffers_and_images_are_confined);
    tcase_add_test(tests, a_reloader_stays_confined);
    tcase_add_test(tests, pipes_devices_and_folders_end_a_load_at_once);
    tcase_add_test(tests, the_caller_may_name_a_pipe);
}
