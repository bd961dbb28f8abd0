/* The command over every shared model. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/harness.h"

#ifdef SINEW_HAS_COMMAND
#include "cli/command.h"

enum { SAMPLES_PER_CASE = 4 };

static glob_t cases;

static const char *model_of(const cJSON *golden) {
    return shared_path(text("assets/cases/%s", member(golden, "model")->valuestring));
}

static void compare_bone(const cJSON *actual, const cJSON *expected, const cJSON *tolerance) {
    double distance = 0;
    double dot = 0;
    double lengths[2] = {0};
    for (int i = 0; i < 3; i++) {
        distance = hypot(distance, number_at(actual, i) - number_at(expected, i));
        assert_near(number_at(actual, 7 + i), number_at(expected, 7 + i),
                    0.005 * fabs(number_at(expected, 7 + i)) + 1e-6);
    }
    for (int i = 3; i < 7; i++) {
        dot += number_at(actual, i) * number_at(expected, i);
        lengths[0] = hypot(lengths[0], number_at(actual, i));
        lengths[1] = hypot(lengths[1], number_at(expected, i));
    }
    const double degrees = 180 / acos(0) * acos(fmin(1, fabs(dot) / (lengths[0] * lengths[1])));
    assert_near(distance, 0, member(tolerance, "position")->valuedouble);
    assert_near(degrees, 0, member(tolerance, "degrees")->valuedouble);
}

/* The cases call a node by its number wherever its name is not unique. */
static const char *sinew_name(const cJSON *bones, const char *key) {
    for (const cJSON *bone = bones->child; bone && key[0] == '#'; bone = bone->next) {
        if (member(bone, "node")->valuedouble == strtod(key + 1, NULL)) {
            return member(bone, "name")->valuestring;
        }
    }
    return key;
}

static void compare_sample(const cJSON *golden, const cJSON *bones, const cJSON *sample) {
    const char *clip = text("#%.0f", member(sample, "clip_index")->valuedouble);
    const char *time = text("%.9g", member(sample, "time")->valuedouble);
    const cJSON *line =
        json_line(output_of(SINEW("play", model_of(golden), "--clip", clip, "--time", time, "--json")), 0);
    for (const cJSON *bone = member(sample, "expect")->child; bone; bone = bone->next) {
        compare_bone(member(member(line, "bones"), sinew_name(bones, bone->string)), bone,
                     member(golden, "tolerance"));
    }
    const cJSON *meshes = cJSON_GetObjectItemCaseSensitive(sample, "morphs");
    for (const cJSON *mesh = meshes ? meshes->child : NULL; mesh; mesh = mesh->next) {
        const cJSON *weights = member(member(line, "morphs"), sinew_name(bones, mesh->string));
        ck_assert_int_eq(cJSON_GetArraySize(weights), cJSON_GetArraySize(mesh));
        for (int i = 0; i < cJSON_GetArraySize(mesh); i++) {
            assert_near(number_at(weights, i), number_at(mesh, i), 0.005);
        }
    }
}

START_TEST(play_gives_the_golden_poses) {
    const cJSON *golden = json_text(read_file(cases.gl_pathv[_i], NULL));
    const cJSON *bones = member(json_text(output_of(SINEW("info", model_of(golden), "--json"))), "bones");
    const cJSON *samples = member(golden, "samples");
    const int count = cJSON_GetArraySize(samples);
    for (int i = count - 1; i >= 0; i -= count / SAMPLES_PER_CASE + 1) {
        compare_sample(golden, bones, cJSON_GetArrayItem(samples, i));
    }
}
END_TEST

START_TEST(a_new_animator_checks_plays_and_renders) {
    const char *model = model_of(json_text(read_file(cases.gl_pathv[_i], NULL)));
    output_of(SINEW("new", model, "-o", "first.json", "--force"));
    ck_assert_str_eq(output_of(SINEW("check", "first.json")), "first.json: ok\n");
    write_text("steps.json", json("{'steps': [{'dt': 0.2, 'repeat': 2}]}"));
    const char *lines = output_of(SINEW("play", "first.json", "--script", "steps.json", "--json"));
    ck_assert_int_gt(cJSON_GetArraySize(member(json_line(lines, 1), "bones")), 0);
    output_of(SINEW("render", "first.json", "--size", "48x48", "-o", "first.png"));
    ck_assert_int_eq(read_picture("first.png").width, 48);
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    if (glob(shared_path("assets/cases/*.json"), 0, NULL, &cases) != 0) {
        printf("there are no cases in %s\n", shared_path("assets/cases"));
        exit(EXIT_FAILURE);
    }
    tcase_add_loop_test(tests, play_gives_the_golden_poses, 0, (int)cases.gl_pathc);
    tcase_add_loop_test(tests, a_new_animator_checks_plays_and_renders, 0, (int)cases.gl_pathc);
}
#else
void add_tests(TCase *tests) {
    (void)tests;
    printf("skipped: the command is not built\n");
    exit(77);
}
#endif
