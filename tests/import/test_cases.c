/* Poses that Drag[en]gine itself computed, through `sinew import` and `sinew play`. */
#include <glob.h>
#include <string.h>

#include "cli/command.h"

#define DEGREES_PER_RADIAN 57.29577951308232

static glob_t cases;

static const char *beside(const char *path, const cJSON *relative) {
    return text("%.*s/%s", (int)(strrchr(path, '/') - path), path, relative->valuestring);
}

static const char *printed(const cJSON *tree) {
    char *content = cJSON_Print(tree);
    const char *copy = text("%s", content);
    cJSON_free(content);
    return copy;
}

static void to_gltf_space(cJSON *vector, const cJSON *controllers) {
    const bool is_rotation = cJSON_HasObjectItem(member(controllers, vector->string), "rotation");
    for (cJSON *number = vector->child; number; number = number->next) {
        cJSON_SetNumberValue(number, number->valuedouble * (is_rotation ? DEGREES_PER_RADIAN : 1) *
                                         (number->next ? 1 : -1));
    }
}

static void write_script(const cJSON *steps, const cJSON *animator) {
    cJSON *script = cJSON_Duplicate(steps, true);
    for (cJSON *step = script->child; step; step = step->next) {
        const cJSON *vectors = cJSON_GetObjectItem(step, "set_vector");
        for (cJSON *vector = vectors ? vectors->child : NULL; vector; vector = vector->next) {
            to_gltf_space(vector, member(animator, "controllers"));
        }
        cJSON_DeleteItemFromObject(step, "expect");
    }
    write_text("steps.json", text("{\"steps\": %s}", printed(script)));
    cJSON_Delete(script);
}

static double distance(const cJSON *a, const cJSON *b) {
    return hypot(hypot(number_at(a, 0) - number_at(b, 0), number_at(a, 1) - number_at(b, 1)),
                 number_at(a, 2) - number_at(b, 2));
}

static double degrees_between(const cJSON *a, const cJSON *b) {
    double dot = 0;
    double lengths[2] = {0};
    for (int i = 3; i < 7; i++) {
        dot += number_at(a, i) * number_at(b, i);
        lengths[0] = hypot(lengths[0], number_at(a, i));
        lengths[1] = hypot(lengths[1], number_at(b, i));
    }
    return 2 * DEGREES_PER_RADIAN * acos(fmin(1, fabs(dot) / (lengths[0] * lengths[1])));
}

static void check_within(double error, const cJSON *golden, const char *tolerance, const char *what) {
    const double most = member(member(golden, "tolerance"), tolerance)->valuedouble;
    ck_assert_msg(error <= most, "%s is off by %g, not at most %g", what, error, most);
}

static void compare_pose(const cJSON *golden, const cJSON *actual, const cJSON *expected, const char *where) {
    for (const cJSON *bone = expected->child; bone; bone = bone->next) {
        const cJSON *ours = member(actual, bone->string);
        const char *what = text("%s, %s:", where, bone->string);
        check_within(distance(ours, bone), golden, "position", text("%s position", what));
        check_within(degrees_between(ours, bone), golden, "degrees", text("%s rotation", what));
        for (int i = 7; i < 10; i++) {
            check_within(fabs(number_at(ours, i) - number_at(bone, i)), golden, "position",
                         text("%s scale", what));
        }
    }
}

static void compare_effector(const cJSON *golden, const cJSON *actual, const cJSON *expected,
                             const char *where) {
    const char *effector = member(golden, "effector")->valuestring;
    check_within(distance(member(actual, effector), member(expected, effector)), golden, "position",
                 text("%s: the effector", where));
    const cJSON *bones = member(json_text(output_of(SINEW("info", "case.glb", "--json"))), "bones");
    for (const cJSON *bone = bones->child; bone; bone = bone->next) {
        const char *name = member(bone, "name")->valuestring;
        const char *parent = member(bone, "parent")->valuestring;
        if (parent) {
            check_within(fabs(distance(member(actual, name), member(actual, parent)) -
                              distance(member(expected, name), member(expected, parent))),
                         golden, "position", text("%s, %s: length", where, name));
        }
    }
}

START_TEST(gives_the_engines_poses) {
    const char *path = cases.gl_pathv[_i];
    const cJSON *golden = json_text(read_file(path, NULL));
    const outcome import = SINEW("import", beside(path, member(golden, "animator")), "--root",
                                 beside(path, member(golden, "root")), "-o", "case.json");
    ck_assert_msg(import.status == 0, "%s", import.err);
    ck_assert_msg(!strstr(import.err, "case."), "the result loads with warnings: %s", import.err);
    const char *animator = read_file(temp_path("case.json"), NULL);
    write_text("exact.json", text("{\"precision\": 0,%s", animator + 1));
    write_script(member(golden, "steps"), json_text(animator));
    const char *lines = output_of(SINEW("play", "exact.json", "--script", "steps.json", "--json"));
    ck_assert_int_eq(count_lines(lines), cJSON_GetArraySize(member(golden, "steps")));
    int index = 0;
    for (const cJSON *step = member(golden, "steps")->child; step; step = step->next, index++) {
        const char *where = text("%s, step %d", strrchr(path, '/') + 1, index);
        (cJSON_HasObjectItem(golden, "effector") ? compare_effector : compare_pose)(
            golden, member(json_line(lines, index), "bones"), member(step, "expect"), where);
    }
}
END_TEST

START_TEST(has_all_the_cases) {
    ck_assert_uint_ge(cases.gl_pathc, 74);
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    (void)glob(shared_path("dragengine/cases/*/*.json"), 0, NULL, &cases);
    tcase_add_test(tests, has_all_the_cases);
    tcase_add_loop_test(tests, gives_the_engines_poses, 0, (int)cases.gl_pathc);
}
