#include "live/state.h"

#define DISK_SECONDS 0.1
#define TICK_SECONDS (1.0 / 60)
#define LONGEST_TICK 0.1

/* The game's thread wakes nobody, so the session looks for its records: often, while it awaits an answer. */
#define LOOKING_SECONDS 0.008
#define EAGER_SECONDS 0.001
#define PATIENCE_SECONDS 0.25

static void poll_puppet(sn_session *session) {
    sn_puppet_poll(&session->puppet);
    sn_follow_roster(session);
    sn_puppet_poll(&session->puppet);
}

sn_session *sn_session_create(sn_tap *tap, const char *blank, sinew_error *error) {
    sn_session *session = malloc(sizeof *session);
    if (!session) {
        *error = (sinew_error){SINEW_ERROR_MEMORY, .message = "out of memory"};
        return NULL;
    }
    *session = (sn_session){.tap = tap, .puppet = {.tap = tap}, .puppet_time = -1};
    sn_loader_open(&session->loader, tap->reloader);
    session->document = (sn_document){.path = tap->reloader->path, .file = session->loader.inner_files};
    if (!sn_open_draft(session, blank, error)) {
        sn_session_destroy(session);
        return NULL;
    }
    if (!tap->is_game) {
        tap->bridge.has_pages = true; /* its one instance is always picked */
        poll_puppet(session);
    }
    return session;
}

void sn_session_destroy(sn_session *session) {
    if (!session) {
        return;
    }
    while (session->pages) {
        sn_session_leave(session, session->pages->outbox);
    }
    sn_end_sweeps(session);
    sn_puppet_destroy(&session->puppet);
    sn_close_shadow(&session->shadow);
    sn_instant_destroy(session->present);
    sn_timeline_clear(&session->timeline);
    sn_close_draft(session);
    sn_loader_close(&session->loader);
    sn_free_document(&session->document);
    sn_writer_free(&session->notice);
    sn_writer_free(&session->model_notice);
    free(session->roster);
    free(session);
}

static sn_page **link_to(sn_session *session, const sn_mailbox *outbox) {
    sn_page **link = &session->pages;
    while (*link && (*link)->outbox != outbox) {
        link = &(*link)->next;
    }
    return link;
}

void sn_session_join(sn_session *session, sn_mailbox *outbox) {
    sn_page *page = malloc(sizeof *page);
    if (!page) {
        sn_mailbox_close(outbox);
        return;
    }
    sn_load_waiting_edit(session);
    *page = (sn_page){session->pages, outbox, .is_owed_frame = true, .event_count = session->event_count};
    session->pages = page;
    session->tap->bridge.has_pages = true;
    session->has_news_for_puppet = true;
    sn_write_hello(session);
    sn_tell(session, page);
    if (!sn_follow_roster(session)) {
        sn_write_instances(session);
        sn_tell(session, page);
    }
    if (session->model.model) {
        sn_send(page, &session->model_notice);
    }
    if (session->running) {
        sn_write_outline(session);
        sn_tell(session, page);
    }
    sn_write_loaded(session, 0);
    sn_tell(session, page);
}

void sn_session_leave(sn_session *session, sn_mailbox *outbox) {
    sn_page **link = link_to(session, outbox);
    sn_page *page = *link;
    if (!page) {
        return;
    }
    *link = page->next;
    sn_forget_editor(session, page);
    if (session->driver == page) {
        session->driver = NULL;
        session->puppet.is_driven = false;
    }
    session->tap->bridge.has_pages = session->pages || !session->tap->is_game;
    sn_follow_roster(session); /* which gives the game its instance back, after the last page */
    sn_drop_version(page->swept);
    free(page->clip);
    free(page->bone);
    free(page);
}

void sn_session_receive(sn_session *session, sn_mailbox *outbox, const char *request, size_t size) {
    sn_page *page = *link_to(session, outbox);
    if (page) {
        sn_handle_request(session, page, (sn_bytes){(const uint8_t *)request, size});
    }
}

static bool does_puppet_run(const sn_session *session) {
    return session->pages && session->puppet.instance && !session->tap->is_paused &&
           !sn_is_rewinding(session);
}

/* Returns when its next update is due. */
static double run_puppet(sn_session *session, double now) {
    const bool was_running = session->puppet_time >= 0 && does_puppet_run(session);
    const bool is_due = was_running ? now >= session->puppet_time + TICK_SECONDS : does_puppet_run(session);
    if (is_due || session->has_news_for_puppet) {
        poll_puppet(session);
        sn_puppet_update(&session->puppet,
                         was_running ? (float)fmin(now - session->puppet_time, LONGEST_TICK) : 0);
        session->has_news_for_puppet =
            session->puppet.instance && sn_ring_peek(&session->tap->bridge.commands);
        session->puppet_time = now;
    }
    if (!does_puppet_run(session)) {
        session->puppet_time = -1;
        return session->has_news_for_puppet ? now : INFINITY;
    }
    return session->has_news_for_puppet ? now : session->puppet_time + TICK_SECONDS;
}

static double next_look_at_game(sn_session *session, double now) {
    if (session->answer_hoped_until < 0) {
        session->answer_hoped_until = now + PATIENCE_SECONDS;
    }
    const bool is_eager = session->ticket_taken < session->ticket && now < session->answer_hoped_until;
    return session->pages ? now + (is_eager ? EAGER_SECONDS : LOOKING_SECONDS) : INFINITY;
}

double sn_session_work(sn_session *session, double now) {
    sn_load_waiting_edit(session);
    if (now >= session->disk_due) {
        sn_look_at_disk(session);
        session->disk_due = now + DISK_SECONDS;
    }
    double due = session->tap->is_game ? INFINITY : run_puppet(session, now);
    sn_follow_roster(session);
    sn_take_records(session);
    due = session->tap->is_game ? next_look_at_game(session, now) : due;
    for (sn_page *page = session->pages; page; page = page->next) {
        due = fmin(due, sn_send_frames(session, page, now));
    }
    sn_tend_sweeps(session);
    return fmin(due, session->disk_due) - now;
}
