/* Loads an animator's versions, and lends them out. */
#include "reload/reloader.h"

#include "animator/instance.h"
#include "formats/animator_load.h"

#define USUAL_FADE 0.2F

static size_t size_for(const char *path, const char *folder) {
    return sizeof(sinew_reloader) + strlen(path) + 1 + (folder ? strlen(folder) + 1 : 0);
}

void sn_leave_reloader(sinew_reloader *self) {
    const sinew_allocator allocator = self->load.allocator;
    if (SN_COUNT_DOWN(&self->users) == 0 && allocator.release) {
        allocator.release(allocator.user, self, size_for(self->path, self->load.confine_to));
    }
}

static void end_version(sn_lease *lease) {
    sinew_reloader *self = lease->lender;
    lease->animator->lease = NULL;
    sinew_animator_destroy(lease->animator);
    self->load.allocator.release(self->load.allocator.user, lease, sizeof *lease);
    sn_leave_reloader(self);
}

static bool load_version(sinew_reloader *self, const sinew_load_options *options, sinew_error *error) {
    const sn_file_observer observer = sn_watchlist_observer(&self->watched);
    sn_watchlist_clear(&self->watched);
    sinew_animator *animator = sn_animator_load_observed(self->path, options, &observer, error);
    self->lacked_memory = self->watched.is_incomplete || error->status == SINEW_ERROR_MEMORY;
    if (!animator) {
        return false;
    }
    sn_lease *lease =
        self->lacked_memory ? NULL : options->allocator.allocate(options->allocator.user, sizeof *lease);
    if (!lease) {
        sinew_animator_destroy(animator);
        self->lacked_memory = true;
        sn_report_alone(self->path, options, SINEW_ERROR_MEMORY, "out of memory", error);
        return false;
    }
    *lease = (sn_lease){1, self, end_version, animator};
    SN_COUNT_UP(&self->users);
    animator->lease = lease;
    self->previous = self->newest;
    self->newest = animator;
    return true;
}

sinew_reloader *sn_empty_reloader(const char *path, const sinew_load_options *load,
                                  const sinew_reloader_options *options, sinew_error *error) {
    const sinew_reloader_options chosen = options ? *options : (sinew_reloader_options){.fade = 0};
    if (!path || !isfinite(chosen.fade)) {
        sn_report_alone(path, load, path ? SINEW_ERROR_VALUE : SINEW_ERROR_FILE,
                        path ? "the option `fade` is not finite" : "the path is NULL", error);
        return NULL;
    }
    const sinew_allocator allocator = sn_allocator_or_default(load ? load->allocator : (sinew_allocator){0});
    const char *folder = load ? load->confine_to : NULL;
    sinew_reloader *self = allocator.allocate(allocator.user, size_for(path, folder));
    if (!self) {
        sn_report_alone(path, load, SINEW_ERROR_MEMORY, "out of memory", error);
        return NULL;
    }
    *self = (sinew_reloader){.users = 1, .fade = chosen.fade == 0 ? USUAL_FADE : fmaxf(chosen.fade, 0)};
    memcpy(self->path, path, strlen(path) + 1);
    if (load) {
        self->load = *load;
    }
    if (folder) {
        self->load.confine_to = memcpy(self->path + strlen(path) + 1, folder, strlen(folder) + 1);
    }
    self->load.allocator = allocator;
    self->watched = (sn_watchlist){allocator, self->load.files, .host_stamp = chosen.stamp,
                                   .confine_to = self->load.confine_to};
    return self;
}

sinew_reloader *sinew_reloader_create(const char *path, const sinew_load_options *load,
                                      const sinew_reloader_options *options, sinew_error *error) {
    sinew_reloader *self = sn_empty_reloader(path, load, options, error);
    sinew_error unwanted;
    if (self && !load_version(self, &self->load, error ? error : &unwanted)) {
        sinew_reloader_destroy(self);
        return NULL;
    }
    return self;
}

void sinew_reloader_destroy(sinew_reloader *reloader) {
    if (reloader) {
        sn_watchlist_clear(&reloader->watched);
        sinew_animator_destroy(reloader->previous);
        sinew_animator_destroy(reloader->newest);
        sn_leave_reloader(reloader);
    }
}

static void report_all_but_memory(void *user, const sinew_error *problem) {
    const sinew_load_options *options = user;
    if (options->report && problem->status != SINEW_ERROR_MEMORY && problem->status != SINEW_WARNING) {
        options->report(options->report_user, problem);
    }
}

sinew_reload_result sinew_reloader_poll(sinew_reloader *reloader, sinew_error *error) {
    sinew_animator_destroy(reloader->previous);
    reloader->previous = NULL;
    const bool is_retry = reloader->lacked_memory;
    if (reloader->is_linked ||
        (!is_retry && !reloader->has_draft && !sn_watchlist_has_changed(&reloader->watched))) {
        return SINEW_RELOAD_UNCHANGED;
    }
    reloader->has_draft = false;
    sinew_load_options options = reloader->load;
    if (is_retry) {
        options.report = report_all_but_memory;
        options.report_user = &reloader->load;
    }
    sinew_error first;
    if (load_version(reloader, &options, &first)) {
        return SINEW_RELOAD_LOADED;
    }
    if (is_retry && reloader->lacked_memory) {
        return SINEW_RELOAD_UNCHANGED;
    }
    if (error) {
        *error = first;
    }
    return SINEW_RELOAD_FAILED;
}

const sinew_animator *sinew_reloader_animator(const sinew_reloader *reloader) {
    return reloader->newest;
}

sinew_animator *sinew_reloader_keep(const sinew_reloader *reloader) {
    sn_join_lease(reloader->newest);
    return reloader->newest;
}

bool sinew_reloader_catch_up(const sinew_reloader *reloader, sinew_instance *instance) {
    if (!instance || instance->animator == reloader->newest || !instance->is_leasing ||
        instance->animator->lease->lender != reloader) {
        return false;
    }
    const sinew_switch_options options = {
        .fade = reloader->has_draft ? 0 : reloader->fade, .phase = instance->phase, .carry_on = true};
    return sinew_switch(instance, reloader->newest, &options);
}
