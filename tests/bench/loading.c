/* Loading an animator with all the Quaternius clips, beside cJSON parsing that glTF's text. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include <cjson/cJSON.h>

#include "base/limits.h"
#include "export/pack.h"
#include "export/quote.h"
#include "export/save.h"
#include "model/model.h"
#include "setting.h"

enum { CJSON, FROM_GLTF, FROM_PACK, SIDES, FEWEST_ROUNDS = 2 };

static const char *const side_names[SIDES] = {"cjson", "sinew", "pack"};

typedef struct race {
    sn_load load;
    const bench_options *options;
    const char *model_path;
    const char *paths[SIDES];
    sn_bytes text, pack;
    int32_t clip_count;
    double least[SIDES]; /* milliseconds */
} race;

/* cJSON starts from memory and sinew from files. Neither is timed as it frees its result. */
static double time_side(race *self, int side) {
    const double start = bench_processor_ms();
    if (side == CJSON) {
        cJSON *tree = bench_made(cJSON_ParseWithLength((const char *)self->text.data, self->text.size));
        const double time = bench_processor_ms() - start;
        cJSON_Delete(tree);
        return time;
    }
    sinew_error error;
    sinew_animator *animator = sinew_animator_load(self->paths[side], NULL, &error);
    const double time = bench_processor_ms() - start;
    if (!animator) {
        sn_fail(&self->load, error.status, NULL, "%s", error.message);
    }
    self->clip_count = sinew_clip_count(animator);
    sinew_animator_destroy(animator);
    return time;
}

/* The shooter, which loads every clip and finds the root motion of each, with the model where this run finds
 * it. */
static sn_bytes animator_text(race *self) {
    sn_arena *arena = &self->load.scratch;
    const sn_bytes file = sn_read_file(arena, SINEW_SOURCE_DIR "/tests/data/quaternius_shooter.json",
                                       SN_MAX_ANIMATOR_BYTES, NULL);
    const char *text = sn_format(arena, "%.*s", (int)file.size, (const char *)file.data);
    const char *key = bench_made(strstr(text, "\"model\""));
    text = sn_format(arena, "%.*s\"model\": %s%s", (int)(key - text), text,
                     sn_quoted(arena, self->model_path), strchr(key, ','));
    return (sn_bytes){(const uint8_t *)text, strlen(text)};
}

static void run_race(void *context) {
    race *self = context;
    self->text = sn_read_file(&self->load.scratch, self->model_path, SN_MAX_MODEL_BYTES, NULL);
    const sn_bytes animator = animator_text(self);
    self->pack = sn_pack_animator(&self->load, animator, false);
    sn_save_file(&self->load, self->paths[FROM_GLTF], animator);
    sn_save_file(&self->load, self->paths[FROM_PACK], self->pack);
    const double end = bench_processor_ms() + 1e3 * self->options->seconds;
    for (int round = 0; round < FEWEST_ROUNDS || bench_processor_ms() < end; round++) {
        for (int side = 0; side < SIDES; side++) {
            if (!self->options->side || strcasecmp(self->options->side, side_names[side]) == 0) {
                const double time = time_side(self, side);
                self->least[side] = round == 0 || time < self->least[side] ? time : self->least[side];
            }
        }
    }
}

static void print_race(const race *self) {
    const double *ms = self->least;
    if (self->options->json) {
        printf("{\"workload\": \"load\", \"characters\": 1, \"cjson_ns\": %.0f, \"sinew_ns\": %.0f, "
               "\"pack_ns\": %.0f, \"ozz_ns\": null}\n",
               1e6 * ms[CJSON], 1e6 * ms[FROM_GLTF], 1e6 * ms[FROM_PACK]);
        return;
    }
    printf("load, %d clips: cJSON parses the glTF in %.1f ms; from JSON and glTF %.1f ms, %.2f times that; "
           "from a pack of %d KB %.2f ms, %.3f times\n",
           (int)self->clip_count, ms[CJSON], ms[FROM_GLTF], ms[FROM_GLTF] / ms[CJSON],
           (int)(self->pack.size / 1000), ms[FROM_PACK], ms[FROM_PACK] / ms[CJSON]);
}

int bench_run_loading(const bench_options *options, const bench_cast *quaternius) {
    if (options->workload ? strcasecmp(options->workload, "load") != 0 : options->characters > 1) {
        return 0;
    }
    const char *temporary = getenv("TMPDIR");
    char folder[4096];
    char paths[2][sizeof folder + 16];
    (void)snprintf(folder, sizeof folder, "%s/sinew-bench-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(folder)) {
        bench_fail("cannot make %s", folder);
    }
    (void)snprintf(paths[0], sizeof paths[0], "%s/hero.json", folder);
    (void)snprintf(paths[1], sizeof paths[1], "%s/hero.sinew", folder);
    char *model_path = bench_made(realpath(quaternius->model->path, NULL));
    race self = {.options = options, .model_path = model_path, .paths = {NULL, paths[0], paths[1]}};
    sinew_error error;
    sn_load_begin(&self.load, paths[0], NULL, &error);
    const bool ran = sn_try(&self.load, run_race, &self);
    sn_load_end(&self.load);
    free(model_path);
    (void)remove(paths[0]);
    (void)remove(paths[1]);
    (void)rmdir(folder);
    if (!ran) {
        bench_fail("%s", error.message);
    }
    print_race(&self);
    return 1;
}
