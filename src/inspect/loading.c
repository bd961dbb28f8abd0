/* An ordinary load, which then goes on to list what it has read. */
#include "base/problems.h"
#include "formats/animator_load.h"
#include "inspect/inside.h"

typedef struct loading {
    sn_inspecting *self;
    const sn_bytes *text;
    sn_arena keep;
    sn_sources sources;
    sn_problems problems;
} loading;

/* A host's files must be closed when the load returns, and ours are held for longer. */
static bool open_copy(void *user, const char *path, const void **data, size_t *size) {
    const sn_inspecting *self = user;
    const sinew_allocator *allocator = &self->load.options.allocator;
    const void *given = NULL;
    if (!self->host.open(self->host.user, path, &given, size)) {
        return false;
    }
    void *copy = allocator->allocate(allocator->user, *size + 1);
    if (copy && *size > 0) {
        memcpy(copy, given, *size);
    }
    if (self->host.close) {
        self->host.close(self->host.user, given, *size);
    }
    if (!copy) {
        sn_load *load = &((sn_inspecting *)user)->load;
        load->out_of_memory = true;
        sn_fail(load, SINEW_ERROR_MEMORY, NULL, "out of memory");
    }
    *data = copy;
    return true;
}

static void close_copy(void *user, const void *data, size_t size) {
    const sinew_allocator *allocator = &((const sn_inspecting *)user)->load.options.allocator;
    allocator->release(allocator->user, (void *)data, size + 1);
}

/* A game's tables need only last for the load. The types that stand for them are in its arena. */
static void keep_type_names(sn_load *load) {
    size_t first = 0;
    while (sn_rule_types[first]) {
        first++;
    }
    for (size_t i = first; load->rule_types && load->rule_types[i]; i++) {
        sn_rule_type *type = (sn_rule_type *)load->rule_types[i];
        type->name = sn_copy_text(&load->scratch, type->name);
        for (int32_t key = 0; key < type->keys.count; key++) {
            ((sn_key *)type->keys.items)[key].name = sn_copy_text(&load->scratch, type->keys.items[key].name);
        }
    }
}

static void look_inside(void *user, const sn_preparing *finished) {
    sn_inspecting *self = user;
    sn_preparing prep = *finished;
    prep.keep = prep.scratch;
    keep_type_names(prep.load);
    sn_list_contents(self, &prep);
    sn_prepare_tracer(self, &prep);
}

static void load_all(void *context) {
    loading *job = context;
    sn_load *load = &job->self->load;
    load->path = sn_copy_text(&load->scratch, load->path);
    sn_gather_sources(sn_given_or_read(&load->scratch, job->text, SN_MAX_ANIMATOR_BYTES), &job->keep,
                      &job->sources);
    job->sources.when_prepared = look_inside;
    job->sources.user = job->self;
    sinew_animator *animator = sn_animator_prepare(&job->sources, &job->keep, &load->scratch);
    animator->retargeted = job->sources.retargeted;
    job->self->shown.animator = animator;
}

sn_inspected *sn_inspected_load(const char *path, const sn_bytes *text, const sinew_load_options *options,
                                const sn_file_observer *observer, sinew_error *error) {
    const sinew_allocator allocator =
        sn_allocator_or_default(options ? options->allocator : (sinew_allocator){.user = NULL});
    sn_inspecting *self = allocator.allocate(allocator.user, sizeof *self);
    if (!self) {
        sn_report_alone(path, options, SINEW_ERROR_MEMORY, "out of memory", error);
        return NULL;
    }
    memset(self, 0, sizeof *self);
    sn_load *load = &self->load;
    sn_load_begin(load, path, options, error);
    loading job = {.self = self, .text = text, .keep = sn_arena_make(load)};
    self->host = load->options.files;
    if (self->host.open) {
        load->options.files = (sinew_files){open_copy, close_copy, self};
    }
    load->held = &job.problems;
    load->observer = observer;
    const bool loaded = sn_try(load, load_all, &job);
    sn_release_problems(load);
    if (!loaded) {
        sn_arena_free(&job.keep);
        self->shown.animator = NULL;
        sn_inspected_destroy(&self->shown);
        return NULL;
    }
    self->shown.animator->arena = job.keep;
    self->shown.animator->arena.load = NULL;
    return &self->shown;
}

void sn_inspected_destroy(sn_inspected *inspected) {
    if (inspected) {
        sn_inspecting *self = (sn_inspecting *)inspected;
        const sinew_allocator allocator = self->load.options.allocator;
        sinew_animator_destroy(inspected->animator);
        sn_load_end(&self->load);
        allocator.release(allocator.user, self, sizeof *self);
    }
}
