/* The golden poses of the shared models: compressed and exact, on every instruction set. */
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "formats/gltf_reader.h"
#include "support/clip_player.h"
#include "support/harness.h"

static glob_t cases;

typedef struct case_run {
    const char *name;
    clip_player player;
    double position_tolerance, degree_tolerance;
} case_run;

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static double number(const cJSON *object, const char *key) {
    ck_assert(cJSON_IsNumber(member(object, key)));
    return member(object, key)->valuedouble;
}

static void hold_within(const char *what, const char *where, const char *node, double error,
                        double tolerance) {
    if (!(error <= tolerance)) {
        ck_abort_msg("%s: the %s of %s is off by %g; %g is allowed", where, what, node, error, tolerance);
    }
}

static sinew_bone find_bone(const case_run *run, const char *name) {
    sinew_bone bone = sinew_find_bone(run->player.model, name);
    if (bone == SINEW_NONE) {
        ck_abort_msg("%s: there is no bone %s", run->name, name);
    }
    return bone;
}

static void check_bone(const case_run *run, const char *where, const cJSON *expected) {
    float numbers[10] = {0};
    size_t count = 0;
    for (const cJSON *item = expected->child; item && count < SN_COUNT(numbers); item = item->next) {
        numbers[count++] = (float)item->valuedouble;
    }
    const char *name = expected->string;
    sinew_transform pose = sinew_decompose(&sinew_model_pose(run->player.instance)[find_bone(run, name)]);
    double squared_distance = 0;
    for (int i = 0; i < 3; i++) {
        squared_distance += pow(pose.position[i] - numbers[i], 2);
        /* The cases are rounded to six decimals. */
        hold_within("scale", where, name, fabsf(pose.scale[i] - numbers[7 + i]),
                    0.005 * fabsf(numbers[7 + i]) + 1e-6);
    }
    hold_within("position", where, name, sqrt(squared_distance), run->position_tolerance);
    hold_within("rotation", where, name, degrees_between(pose.rotation, numbers + 3), run->degree_tolerance);
}

static void check_morphs(const case_run *run, const char *where, const cJSON *expected) {
    const sinew_bone bone = find_bone(run, expected->string);
    const sinew_mesh_info *mesh = sinew_get_mesh(run->player.model, 0);
    for (int32_t next = 1; mesh && mesh->bone != bone; next++) {
        mesh = sinew_get_mesh(run->player.model, next);
    }
    ck_assert(mesh && mesh->morph_count == cJSON_GetArraySize(expected));
    const float *weight = sinew_morph_weights(run->player.instance) + mesh->first_morph;
    for (const cJSON *item = expected->child; item; item = item->next) {
        hold_within("morph weight", where, expected->string, fabs(*weight++ - item->valuedouble), 0.005);
    }
}

static void check_sample(const case_run *run, const cJSON *sample) {
    sinew_clip clip = (sinew_clip)number(sample, "clip_index");
    const char *where = text("%s, clip %d at %g s", run->name, (int)clip, number(sample, "time"));
    show_frame(&run->player, clip, (float)number(sample, "time"));
    const cJSON *bones = member(sample, "expect");
    const cJSON *morphs = member(sample, "morphs");
    const cJSON *expected = NULL;
    cJSON_ArrayForEach (expected, bones) {
        check_bone(run, where, expected);
    }
    cJSON_ArrayForEach (expected, morphs) {
        check_morphs(run, where, expected);
    }
}

static void run_case(const char *path, const cJSON *golden, const sinew_load_options *options) {
    const char *model = shared_path(text("assets/cases/%s", member(golden, "model")->valuestring));
    case_run run = {.name = text("%s (%s, instruction set %d)", sn_file_name(path),
                                 options->exact ? "exact" : "compressed", (int)options->simd),
                    .player = open_player(model, options),
                    .position_tolerance = number(member(golden, "tolerance"), "position"),
                    .degree_tolerance = number(member(golden, "tolerance"), "degrees")};
    ck_assert_int_eq(sinew_animator_simd(run.player.animator), options->simd);
    const cJSON *samples = member(golden, "samples");
    ck_assert_int_eq(sinew_clip_count(run.player.animator) == 0, cJSON_GetArraySize(samples) == 0);
    const cJSON *sample = NULL;
    cJSON_ArrayForEach (sample, samples) {
        check_sample(&run, sample);
    }
    close_player(&run.player);
}

START_TEST(poses_match_the_case) {
    ck_assert_uint_gt(cases.gl_pathc, 0);
    const char *path = cases.gl_pathv[_i];
    cJSON *golden = cJSON_Parse(read_file(path, NULL));
    ck_assert_ptr_nonnull(golden);
    bool at_hand =
        member(golden, "model") && (sn_gltf_has_meshopt() || !strstr(sn_file_name(path), "meshopt"));
    for (int simd = SINEW_SIMD_SCALAR; at_hand && simd <= SINEW_SIMD_NEON; simd++) {
        if (sinew_simd_available(simd)) {
            run_case(path, golden, &(sinew_load_options){.simd = simd});
            run_case(path, golden, &(sinew_load_options){.simd = simd, .exact = true});
        }
    }
    cJSON_Delete(golden);
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    bool found = glob(shared_path("assets/cases/*.json"), 0, NULL, &cases) == 0;
    tcase_add_loop_test(tests, poses_match_the_case, 0, found ? (int)cases.gl_pathc : 1);
}
