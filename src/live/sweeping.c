/* Sweeps, one at a time, on a thread of their own. */
#include "live/state.h"
#include "live/system.h"
#include "sweep/sweep.h"

typedef struct sn_sweeper {
    pthread_t thread;
    sn_version *version; /* held */
    const char *path;
    sinew_load_options load;
    sn_problem_list problems;
    _Atomic bool is_unwanted, is_done;
} sweeper;

static bool go_on(void *user, uint64_t done, uint64_t total) {
    (void)done;
    (void)total;
    return !((sweeper *)user)->is_unwanted;
}

static void *sweep(void *context) {
    sweeper *self = context;
    const char *text = self->version->text;
    sn_sweep(text, strlen(text), self->path,
             &(sn_sweep_options){.load = self->load, .go_on = go_on, .go_on_user = self});
    self->is_done = true;
    return NULL;
}

static void stop_waiting(sn_page *page) {
    sn_drop_version(page->swept);
    page->swept = NULL;
}

/* The sweep reads what the text names, so only a text that has loaded may be given to it. */
void sn_ask_for_sweep(sn_session *session, sn_load *load, sn_page *page, double id) {
    sn_version *version = NULL;
    if (session->draft.preview) {
        sn_outcome outcome = sn_load_draft(&session->loader, session->draft.text, SN_TO_CHECK, false);
        version = sn_hold_version(outcome.version);
        sn_outcome_free(&outcome);
    } else if (session->draft.is_sound) {
        version = sn_hold_version(session->running);
    }
    if (!version) {
        sn_fail(load, SINEW_ERROR_VALUE, NULL, "the draft has errors, so it cannot be swept");
    }
    if (page->swept) {
        sn_refuse(session, page, page->sweep_id, "a later sweep has taken its place");
        stop_waiting(page);
    }
    page->swept = version;
    page->sweep_id = id;
}

static void start(sn_session *session, sn_page *page) {
    sweeper *self = malloc(sizeof *self);
    if (self) {
        *self = (sweeper){
            .version = page->swept, .path = session->document.path, .load = session->loader.options};
        self->load.model = page->swept->model.model;
        self->load.report_user = &self->problems;
    }
    if (self && sn_start_thread(&self->thread, sweep, self)) {
        sn_hold_version(page->swept);
        session->sweeper = self;
    } else {
        free(self);
        sn_refuse(session, page, page->sweep_id, "the sweep cannot be started");
        stop_waiting(page);
    }
}

void sn_end_sweeps(sn_session *session) {
    sweeper *self = session->sweeper;
    if (self) {
        self->is_unwanted = true;
        pthread_join(self->thread, NULL);
        sn_clear_problems(&self->problems);
        sn_drop_version(self->version);
        free(self);
        session->sweeper = NULL;
    }
}

static void tend(sn_session *session, sweeper *self) {
    const bool is_done = self->is_done;
    bool is_wanted = false;
    for (sn_page *page = session->pages; page && !self->is_unwanted; page = page->next) {
        is_wanted |= page->swept == self->version;
        if (page->swept == self->version && is_done) {
            sn_put_problems(sn_begin_answer(session, "swept", page->sweep_id), &self->problems, self->path);
            sn_tell(session, page);
            stop_waiting(page);
        }
    }
    self->is_unwanted = !is_wanted;
    if (is_done) {
        sn_end_sweeps(session);
    }
}

void sn_tend_sweeps(sn_session *session) {
    if (session->sweeper) {
        tend(session, session->sweeper);
    }
    for (sn_page *page = session->pages; page && !session->sweeper; page = page->next) {
        if (page->swept) {
            start(session, page);
        }
    }
}
