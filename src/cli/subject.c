#include "cli/subject.h"

#include <string.h>

#include "base/limits.h"
#include "export/pack.h"
#include "formats/animator_load.h"
#include "formats/gltf.h"
#include "formats/json.h"
#include "formats/model_load.h"
#include "formats/pack.h"
#include "model/model.h"

#define VIEWER_RULES "[{\"type\": \"snapshot\", \"id\": 0}]"

/* What is not in an arena, for the arena to free. */
typedef struct holdings {
    sinew_model *model;
    sinew_animator *animator;
    cJSON *tree;
    char *text;
} holdings;

static void release(void *context) {
    holdings *held = context;
    sinew_animator_destroy(held->animator);
    sinew_model_destroy(held->model);
    cJSON_Delete(held->tree);
    cJSON_free(held->text);
}

static holdings *hold(sn_arena *arena) {
    holdings *held = SN_NEW(arena, holdings, 1);
    sn_arena_defer(arena, release, held);
    return held;
}

static sinew_load_options load_options(sn_call *call) {
    const float precision = sn_given_amount(call, "--precision", 1);
    return (sinew_load_options){.report = call->load->options.report,
                                .simd = call->simd,
                                .confine_to = call->load->options.confine_to,
                                .precision = precision,
                                .exact = precision == 0};
}

static sn_bytes bytes_of(const char *text) {
    return (sn_bytes){(const uint8_t *)text, strlen(text)};
}

/* Its warnings would be about text that the user never wrote, or repeat those of the first load. */
static void load_viewer(sn_call *call, sn_subject *subject, holdings *held, sn_bytes file, const char *path) {
    const sinew_load_options options = {.model = subject->model, .simd = call->simd};
    sinew_error error;
    held->animator = sn_animator_read_observed(file, path, &options, call->load->observer, &error);
    if (!held->animator) {
        call->load->options.report(NULL, &error);
        sn_give_up(call->load);
    }
    subject->animator = held->animator;
}

sn_subject sn_load_subject(sn_call *call, sn_arena *arena, const char *path) {
    const sinew_load_options options = load_options(call);
    const sn_bytes file = sn_read_file(arena, path, SN_MAX_MODEL_BYTES, &(sn_place){.file = path});
    sn_subject subject = {.path = path, .file = file, .is_model = sn_is_gltf(file)};
    holdings *held = hold(arena);
    if (subject.is_model) {
        held->model = sn_model_read_observed(file, path, &options, call->load->observer);
        subject.model = held->model;
    } else if (sn_given(call, "--precision")) {
        sn_bad_call(call, "--precision is for models; an animator has its own \"precision\"");
    } else {
        held->animator = sn_animator_read_observed(file, path, &options, call->load->observer, NULL);
        subject.animator = held->animator;
        subject.model = held->animator ? sinew_animator_model(held->animator) : NULL;
    }
    if (!subject.model) {
        sn_give_up(call->load);
    }
    if (subject.is_model) {
        load_viewer(call, &subject, held, bytes_of("{\"rules\": " VIEWER_RULES "}"), path);
    }
    return subject;
}

void sn_swap_animator(sn_call *call, sn_subject *subject, const char *text, const char *path) {
    load_viewer(call, subject, hold(call->arena), bytes_of(text), path);
}

void sn_view_clips(sn_call *call, sn_subject *subject) {
    if (subject->is_model) {
        return;
    }
    const sn_pack *pack =
        sn_is_pack(subject->file) ? sn_pack_open(call->arena, subject->file, subject->path) : NULL;
    const sn_json json =
        sn_json_parse(call->arena, pack ? sn_pack_description(pack, 0) : subject->file, subject->path);
    holdings *held = hold(call->arena);
    held->tree = cJSON_Duplicate(json.root, true);
    /* cJSON finds keys in any letter case, as the animator's reader does. */
    cJSON_DeleteItemFromObject(held->tree, "rules");
    if (cJSON_AddRawToObject(held->tree, "rules", VIEWER_RULES)) {
        held->text = cJSON_PrintUnformatted(held->tree);
    }
    if (!held->text) {
        sn_fail(call->load, SINEW_ERROR_MEMORY, NULL, "out of memory");
    }
    load_viewer(call, subject, held,
                pack ? sn_pack_with_description(call->load, subject->file, held->text) : bytes_of(held->text),
                subject->path);
}

sn_model_file sn_model_file_of(sn_arena *arena, const sn_subject *subject) {
    if (subject->is_model || sn_is_pack(subject->file)) {
        return (sn_model_file){subject->path, subject->file};
    }
    const char *path = subject->model->path;
    return (sn_model_file){path, sn_read_file(arena, path, SN_MAX_MODEL_BYTES, NULL)};
}

static void destroy_instance(void *holder) {
    sinew_instance_destroy(*(sinew_instance **)holder);
}

sinew_instance *sn_make_instance(sn_arena *arena, const sn_subject *subject) {
    sinew_instance **holder = SN_NEW(arena, sinew_instance *, 1);
    sn_arena_defer(arena, destroy_instance, holder);
    *holder = sinew_instance_create(subject->animator, NULL);
    if (!*holder) {
        sn_fail(arena->load, SINEW_ERROR_MEMORY, NULL, "out of memory");
    }
    return *holder;
}
