/* sinew beside itself: how its cost goes with rules, bones, threads and detail. */
#include <stdio.h>
#include <stdlib.h>

#include "model/model.h"
#include "setting.h"

enum { IDLE_RULES = 200, GROWTH = 10 };

static const bench_usage plainly = {0};

static void SN_PRINTF(2, 3) say(const bench_options *options, const char *format, ...) {
    va_list list;
    va_start(list, format);
    if (!options->json) {
        (void)vprintf(format, list);
        (void)fflush(stdout);
    }
    va_end(list);
}

static int run_flashlight(const bench_options *options, const bench_cast *cast, int32_t characters) {
    static const bench_workload workload = {.palette = true};
    static const char path[] = "animators/flashlight.json";
    bench_trial trial;
    if (!bench_begin_trial(&trial, options, "flashlight", cast, &workload, characters)) {
        return 0;
    }
    bench_add_sinew(&trial, "sinew", bench_load_animator(path, NULL, options->simd), plainly);
    bench_add_sinew(&trial, "detail_0", bench_load_animator(path, NULL, options->simd),
                    (bench_usage){.at_least_detail = true});
    if (trial.cell.character_count > 1) {
        bench_add_sinew(&trial, "detail_0_every_2nd", bench_load_animator(path, NULL, options->simd),
                        (bench_usage){.at_least_detail = true, .pose_interval = 2});
    }
    bench_finish_trial(&trial);
    const double full = bench_time_of(&trial, "sinew");
    say(options, "flashlight, %d: %.0f ns; at detail 0, %.2f of that", trial.cell.character_count, full,
        bench_time_of(&trial, "detail_0") / full);
    if (trial.cell.character_count > 1) {
        say(options, "; posed every second frame too, %.2f",
            bench_time_of(&trial, "detail_0_every_2nd") / full);
    }
    say(options, "\n");
    return 1;
}

/* Each idle rule has a clock, which runs on. */
static sinew_animator *load_with_idle_rules(const bench_cell *cell, int count, bool own_links,
                                            sinew_simd simd) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) {
        bench_fail("out of memory");
    }
    static const char link[] = "{\"controller\": \"walk\", \"curve\": [[0.95, 0], [1, 1]]}";
    (void)fprintf(stream, "{\"controllers\": {\"walk\": {}}, \"links\": {\"off\": %s}, \"rules\": [", link);
    (void)fprintf(stream, "{\"type\": \"animation\", \"clip\": \"%s\"}", cell->rig->clips[BENCH_WALK]);
    for (int i = 0; i < count; i++) {
        (void)fprintf(stream, ", {\"type\": \"animation\", \"clip\": \"%s\", \"weight\": %s}",
                      cell->rig->clips[i % BENCH_CLIP_COUNT], own_links ? link : "\"off\"");
    }
    (void)fputs("]}", stream);
    (void)fclose(stream);
    sinew_error error;
    const sinew_load_options options = {.model = cell->model, .simd = simd};
    sinew_animator *animator = sinew_animator_load_memory(text, size, NULL, &options, &error);
    free(text);
    if (!animator) {
        bench_fail("%s", error.message);
    }
    return animator;
}

static int run_idle_rules(const bench_options *options, const bench_cast *cast) {
    bench_trial trial;
    if (!bench_begin_trial(&trial, options, "idle-rules", cast, &bench_workloads[BENCH_W1], 1)) {
        return 0;
    }
    const bench_cell *cell = &trial.cell;
    bench_add_sinew(&trial, "sinew", load_with_idle_rules(cell, IDLE_RULES, false, options->simd), plainly);
    bench_add_sinew(&trial, "own_links", load_with_idle_rules(cell, IDLE_RULES, true, options->simd),
                    plainly);
    bench_add_sinew(&trial, "without", load_with_idle_rules(cell, 0, false, options->simd), plainly);
    bench_check_trial(&trial, NULL);
    bench_finish_trial(&trial);
    const double without = bench_time_of(&trial, "without");
    say(options, "%d rules that a link holds at 0: %.2f ns each; with a link of its own for each, %.2f ns\n",
        IDLE_RULES, (bench_time_of(&trial, "sinew") - without) / IDLE_RULES,
        (bench_time_of(&trial, "own_links") - without) / IDLE_RULES);
    return 1;
}

typedef struct growing {
    const sn_scene *scene;
    sn_load load;
    sinew_model *model;
} growing;

/* Copies of the whole rig, side by side in one skin, that the same clips all move. */
static void grow_model(void *context) {
    growing *job = context;
    const sn_scene *one = job->scene;
    const sn_scene_skin *skin = &one->skins[0];
    sn_arena *arena = &job->load.scratch;
    sn_scene_node *nodes = SN_NEW(arena, sn_scene_node, GROWTH * one->node_count);
    for (int32_t i = 0; i < GROWTH * one->node_count; i++) {
        nodes[i] = one->nodes[i % one->node_count];
        nodes[i].parent += nodes[i].parent == SINEW_NONE ? 0 : i - i % one->node_count;
        nodes[i].geometry = nodes[i].skin = SINEW_NONE;
    }
    int32_t *joints = SN_NEW(arena, int32_t, GROWTH * skin->joint_count);
    sinew_mat3x4 *inverse_binds = SN_NEW(arena, sinew_mat3x4, GROWTH * skin->joint_count);
    for (int32_t i = 0; i < GROWTH * skin->joint_count; i++) {
        joints[i] = skin->joints[i % skin->joint_count] + i / skin->joint_count * one->node_count;
        inverse_binds[i] = skin->inverse_binds[i % skin->joint_count];
    }
    sn_scene_clip *clips = SN_COPY(arena, sn_scene_clip, one->clips, one->clip_count);
    for (sn_scene_clip *clip = clips; clip < clips + one->clip_count; clip++) {
        sn_scene_track *tracks = SN_NEW(arena, sn_scene_track, GROWTH * clip->track_count);
        for (int32_t i = 0; i < GROWTH * clip->track_count; i++) {
            tracks[i] = clip->tracks[i % clip->track_count];
            tracks[i].node += i / clip->track_count * one->node_count;
        }
        clip->tracks = tracks;
        clip->track_count *= GROWTH;
    }
    const sn_scene_skin whole_skin = {GROWTH * skin->joint_count, joints, inverse_binds};
    const sn_scene scene = {GROWTH * one->node_count, 1, 0, one->clip_count, nodes, &whole_skin, NULL, clips};
    job->model = sn_model_build(&scene, NULL, 1, arena, arena);
}

static int run_more_bones(const bench_options *options, const bench_cast *cast, int32_t characters) {
    bench_trial trial;
    if (!bench_begin_trial(&trial, options, "bones", cast, &bench_workloads[BENCH_W2], characters)) {
        return 0;
    }
    sinew_error error;
    growing job = {.scene = &cast->scene};
    sn_load_begin(&job.load, NULL, NULL, &error);
    if (!sn_try(&job.load, grow_model, &job)) {
        bench_fail("%s", error.message);
    }
    bench_cell grown = trial.cell;
    grown.model = job.model;
    bench_add_sinew(&trial, "sinew", bench_load_workload(&trial.cell, options->simd), plainly);
    bench_add_sinew(&trial, "ten_times", bench_load_workload(&grown, options->simd), plainly);
    bench_finish_trial(&trial);
    say(options, "W2, %d, with %d bones instead of %d: %.2f times the cost per bone\n",
        trial.cell.character_count, sinew_bone_count(job.model), sinew_bone_count(cast->model),
        bench_time_of(&trial, "ten_times") / GROWTH / bench_time_of(&trial, "sinew"));
    sn_load_end(&job.load);
    return 1;
}

static int run_threads(const bench_options *options, const bench_cast *cast) {
#ifdef _OPENMP
    bench_trial trial;
    if (!bench_begin_trial(&trial, options, "threads", cast, &bench_workloads[BENCH_W3], 1000)) {
        return 0;
    }
    bench_add_sinew(&trial, "sinew", bench_load_workload(&trial.cell, options->simd), plainly);
    bench_add_sinew(&trial, "two_threads", bench_load_workload(&trial.cell, options->simd),
                    (bench_usage){.threads = 2});
    bench_check_trial(&trial, NULL);
    bench_finish_trial(&trial);
    say(options, "W3, %d, on two threads: %.2f times as fast as on one\n", trial.cell.character_count,
        bench_time_of(&trial, "sinew") / bench_time_of(&trial, "two_threads"));
    return 1;
#else
    (void)cast;
    say(options, "threads: not measured, as this compiler has no OpenMP\n");
    return 0;
#endif
}

typedef struct skinning {
    sinew_instance *instance;
    float *positions, *normals;
} skinning;

static void skin_once(void *state, uint32_t frame) {
    const skinning *job = state;
    (void)frame;
    sinew_skin_mesh(job->instance, 0, job->positions, job->normals);
}

static void end_skinning(void *state) {
    skinning *job = state;
    sinew_instance_destroy(job->instance);
    free(job->positions);
    free(job->normals);
}

static int run_skinning(const bench_options *options, const bench_cast *cast) {
    static const sinew_simd simds[] = {SINEW_SIMD_BEST, SINEW_SIMD_SCALAR};
    static const char *const names[] = {"sinew", "plain_c"};
    bench_trial trial;
    if (!bench_begin_trial(&trial, options, "skinning", cast, &bench_workloads[BENCH_W1], 1)) {
        return 0;
    }
    /* The timing counts vertices where it would count characters. */
    const uint32_t vertices = sinew_get_mesh(cast->model, 0)->vertex_count;
    trial.cell.character_count = (int32_t)vertices;
    sinew_animator *animators[SN_COUNT(simds)];
    skinning jobs[SN_COUNT(simds)];
    for (size_t i = 0; i < SN_COUNT(simds); i++) {
        animators[i] = bench_load_workload(&trial.cell, i == 0 ? options->simd : simds[i]);
        jobs[i] =
            (skinning){sinew_instance_create(animators[i], NULL), bench_allocate(vertices, 3 * sizeof(float)),
                       bench_allocate(vertices, 3 * sizeof(float))};
        if (!jobs[i].instance) {
            bench_fail("out of memory");
        }
        sinew_update(jobs[i].instance, BENCH_DT);
        trial.sides[trial.side_count++] = (bench_side){names[i], &jobs[i], skin_once, NULL, end_skinning};
    }
    bench_finish_trial(&trial);
    for (size_t i = 0; i < SN_COUNT(simds); i++) {
        sinew_animator_destroy(animators[i]);
    }
    say(options, "skinning %u positions and normals: %.2f ns a vertex, %.1f times as fast as plain C\n",
        vertices, trial.times[0], trial.times[1] / trial.times[0]);
    return 1;
}

static void report_memory(const bench_options *options, const bench_cast *cast) {
    const bench_cell cell = {.workload = &bench_workloads[BENCH_W2], .rig = cast->rig, .model = cast->model};
    sinew_animator *animator = bench_load_workload(&cell, options->simd);
    sinew_instance *member = sinew_instance_create(animator, &(sinew_instance_options){.crowd = true});
    sinew_instance *alone = sinew_instance_create(animator, NULL);
    if (!member || !alone) {
        bench_fail("out of memory");
    }
    size_t clip_bytes = 0;
    for (sinew_clip clip = 0; clip < sinew_clip_count(animator); clip++) {
        clip_bytes += sinew_get_clip(animator, clip)->bytes;
    }
    say(options, "a W2 instance: %zu bytes in a crowd, %zu with its own outputs\n",
        sinew_instance_size(member), sinew_instance_size(alone));
    say(options, "%d clips: %zu bytes\n", sinew_clip_count(animator), clip_bytes);
    sinew_instance_destroy(member);
    sinew_instance_destroy(alone);
    sinew_animator_destroy(animator);
}

int bench_run_scaling(const bench_options *options, const bench_cast *quaternius) {
    int ran = run_flashlight(options, quaternius, 1);
    ran += options->characters ? 0 : run_flashlight(options, quaternius, 1000);
    ran += run_idle_rules(options, quaternius);
    ran += run_more_bones(options, quaternius, 1);
    ran += options->characters ? 0 : run_more_bones(options, quaternius, 1000);
    ran += run_threads(options, quaternius);
    ran += run_skinning(options, quaternius);
    if (!options->workload) {
        report_memory(options, quaternius);
    }
    return ran;
}
