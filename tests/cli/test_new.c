#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/command.h"

/* Makes an animator, which must be plain JSON and pass `check` without a warning. */
static const cJSON *made_for(const char *model, const char *output) {
    output_of(SINEW("new", model, "-o", output, "--force"));
    outcome checked = SINEW("check", output);
    ck_assert_str_eq(checked.err, "");
    ck_assert_int_eq(checked.status, 0);
    return json_text(read_file(temp_path(output), NULL));
}

static const char *clips_played(const cJSON *animator) {
    const char *list = "";
    for (const cJSON *rule = member(animator, "rules")->child; rule; rule = rule->next) {
        list = text("%s%s;", list, member(rule, "clip")->valuestring);
    }
    return list;
}

static const struct {
    const char *clips[3], *played;
} choices[] = {
    {{"'Rig|FastRunning'", "'my_idle'", "'WALK'"}, "my_idle;WALK;Rig|FastRunning;"},
    {{"'Walk_Backwards'", "'Walk'", "'Jog'"}, "Walk;Jog;"},
    {{"'Sprint'", "'Trunk'", "'Standing'"}, "Standing;Sprint;"},
    {{"'Death'", "'Idle'", "'Idle'"}, "Idle;"},
    {{"'Walk or run'", "'x'", "'y'"}, "Walk or run;Walk or run;"},
    {{"''", "''", "''"}, "#0;"},
    {{"'a\\'b\\\\ %s\\n'", "'x'", "'y'"}, "a\"b\\ %s\n;"},
};

START_TEST(clips_are_chosen_by_name) {
    write_puppet_with_clips("m.gltf", choices[_i].clips[0], choices[_i].clips[1], choices[_i].clips[2]);
    ck_assert_str_eq(clips_played(made_for("m.gltf", "first.json")), choices[_i].played);
}
END_TEST

static const cJSON *root_after_half_a_second(const char *setting) {
    write_text("steps.json", json("{'steps': [{'dt': 0.5}]}"));
    const char *lines =
        output_of(SINEW("play", "first.json", "--set", setting, "--script", "steps.json", "--json"));
    return member(member(json_line(lines, 0), "bones"), "root");
}

START_TEST(speed_goes_from_idle_to_walk_to_run_in_step) {
    write_puppet_with_clips("m.gltf", "'Walk'", "'Run'", "'Idle'");
    made_for("m.gltf", "first.json");
    assert_near(number_at(root_after_half_a_second("speed=0"), 1), 0.25, 0.002);
    assert_near(number_at(root_after_half_a_second("speed=1"), 0), 1, 0.002);
    assert_near(number_at(root_after_half_a_second("speed=2"), 2), 1.5, 0.002);
    /* Halfway between 0.5 and 1 cycles a second, both are 0.375 through, and each has half the weight. */
    const cJSON *root = root_after_half_a_second("speed=1.5");
    assert_near(number_at(root, 0), 4 * 0.375 / 2, 0.002);
    assert_near(number_at(root, 2), 3 * 0.375 / 2, 0.002);
}
END_TEST

START_TEST(a_model_without_clips_can_be_turned) {
    write_text("still.gltf",
               json("{'asset': {'version': '2.0'}, 'nodes': [{'name': 'root', 'translation': [1, 0, 0]},"
                    " {'name': 'top/', 'children': [0]}]}"));
    made_for("still.gltf", "first.json");
    assert_near(number_at(root_after_half_a_second("turn=90"), 2), -1, 1e-5);
    write_text("void.gltf", json("{'asset': {'version': '2.0'}}"));
    ck_assert_str_eq(clips_played(made_for("void.gltf", "first.json")), "");
}
END_TEST

START_TEST(the_models_path_is_relative_to_the_animator) {
    ck_assert(mkdir(temp_path("art"), 0700) == 0 && mkdir(temp_path("artist"), 0700) == 0 &&
              mkdir(temp_path("artist/deep"), 0700) == 0 && symlink("artist/deep", temp_path("link")) == 0);
    const char *model = write_text("art/a \"b\".gltf", json("{'asset': {'version': '2.0'}, 'nodes': [{}]}"));
    const char *outputs[][2] = {
        {"a.json", ""}, {"art/a.json", NULL}, {"artist/a.json", "../"}, {"link/a.json", "../../"}};
    for (size_t i = 0; i < SN_COUNT(outputs); i++) {
        const char *expected = text("%sa \"b\".gltf", outputs[i][1] ? text("%sart/", outputs[i][1]) : "");
        ck_assert_str_eq(member(made_for(model, outputs[i][0]), "model")->valuestring, expected);
    }
    write_text("a\\b.gltf", read_file(model, NULL));
    assert_refused(SINEW("new", "a\\b.gltf", "-o", "b.json"), 1, "cannot name this file");
}
END_TEST

START_TEST(an_existing_file_needs_force) {
    write_puppet();
    const char *path = write_text("mine.json", "mine");
    assert_refused(SINEW("new", "puppet.gltf", "-o", "mine.json"), 1,
                   "mine.json: error: the file exists; --force");
    assert_refused(SINEW("new", "puppet.json", "-o", "mine.json", "--force"), 1, "takes a glTF model");
    assert_refused(SINEW("new", "puppet.gltf", "-o", "absent/a.json"), 1, "absent/a.json: error: ");
    ck_assert_str_eq(read_file(path, NULL), "mine");

    ck_assert(chmod(path, 0640) == 0 && symlink("mine.json", temp_path("alias.json")) == 0);
    made_for("puppet.gltf", "alias.json");
    assert_contains(read_file(path, NULL), "Slide");
    struct stat status;
    ck_assert(stat(path, &status) == 0 && (status.st_mode & 0777) == 0640);
}
END_TEST

START_TEST(a_failed_write_leaves_the_old_file_and_no_other) {
    write_puppet();
    const char *path = write_text("old.json", "old");
    outcome run =
        run_sinew_within(100, (const char *const[]){"new", "puppet.gltf", "-o", "old.json", "--force", NULL});
    assert_refused(run, 1, "old.json: error: cannot write the file");
    ck_assert_str_eq(read_file(path, NULL), "old");
    DIR *folder = opendir(temp_path(""));
    ck_assert_ptr_nonnull(folder);
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        ck_assert_ptr_null(strstr(entry->d_name, ".sinew"));
    }
    closedir(folder);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, clips_are_chosen_by_name, 0, SN_COUNT(choices));
    tcase_add_test(tests, speed_goes_from_idle_to_walk_to_run_in_step);
    tcase_add_test(tests, a_model_without_clips_can_be_turned);
    tcase_add_test(tests, the_models_path_is_relative_to_the_animator);
    tcase_add_test(tests, an_existing_file_needs_force);
    tcase_add_test(tests, a_failed_write_leaves_the_old_file_and_no_other);
}
