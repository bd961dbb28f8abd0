/* A link is a tap on the game's thread, a session on a thread of its own, and a server. */
#include "live/link.h"

#include <stdio.h>
#include <stdlib.h>

#include "live/server.h"
#include "live/session.h"
#include "live/system.h"
#include "reload/reloader.h"

/* So that a flood of requests still leaves time for frames. */
enum { MOST_LETTERS_AT_ONCE = 256 };

struct sinew_live {
    sn_tap tap;
    sn_session *session;
    sn_mailbox *inbox;
    sn_server *server;
    pthread_t thread;
    bool has_thread;
    sinew_reloader *own_reloader; /* NULL for a game's link */
};

static void deliver(sn_session *session, sn_letter *letter) {
    if (letter->kind == SN_LETTER_JOIN) {
        sn_session_join(session, letter->sender);
    } else if (letter->kind == SN_LETTER_LEAVE) {
        sn_session_leave(session, letter->sender);
        sn_mailbox_destroy(letter->sender);
    } else {
        sn_session_receive(session, letter->sender, letter->text, letter->size);
    }
    free(letter);
}

static void *serve(void *context) {
    const sinew_live *self = context;
    for (sn_mailbox_state inbox = {0}; !inbox.is_closed || inbox.size > 0;
         inbox = sn_mailbox_look(self->inbox)) {
        const double now = sn_now();
        const double due = now + sn_session_work(self->session, now);
        sn_letter *letter = NULL;
        for (int count = 0; count < MOST_LETTERS_AT_ONCE &&
                            (letter = sn_mailbox_take(self->inbox, count ? 0 : due - sn_now()));
             count++) {
            deliver(self->session, letter);
        }
    }
    return NULL;
}

static sinew_live *start(sinew_reloader *reloader, bool is_game, const char *blank, int32_t port,
                         sinew_error *error) {
    sinew_error cause = {SINEW_ERROR_MEMORY, .message = "out of memory"};
    sinew_live *self = calloc(1, sizeof *self);
    if (self && sn_tap_open(&self->tap, reloader, is_game)) {
        self->inbox = sn_mailbox_create();
        self->session = self->inbox ? sn_session_create(&self->tap, blank, &cause) : NULL;
        self->has_thread = self->session && sn_start_thread(&self->thread, serve, self);
        self->server = self->has_thread ? sn_server_start(port, self->inbox, &cause) : NULL;
    }
    if (error) {
        *error = self && self->server ? (sinew_error){.status = SINEW_OK} : cause;
    }
    if (self && !self->server) {
        sinew_live_stop(self, NULL);
        return NULL;
    }
    return self;
}

sinew_live *sinew_live_start(sinew_reloader *reloader, const sinew_live_options *options,
                             sinew_error *error) {
    if (reloader && !reloader->is_linked) {
        return start(reloader, true, NULL, options ? options->port : 0, error);
    }
    if (error) {
        *error = (sinew_error){.status = SINEW_ERROR_VALUE};
        (void)snprintf(error->message, sizeof error->message, "the reloader %s",
                       reloader ? "has a link already" : "is NULL");
    }
    return NULL;
}

sinew_live *sn_live_start_alone(const char *path, const char *blank, const sinew_load_options *load,
                                int32_t port, sinew_error *error) {
    sinew_reloader *reloader = sn_empty_reloader(path, load, NULL, error);
    sinew_live *self = reloader ? start(reloader, false, blank, port, error) : NULL;
    if (self) {
        self->own_reloader = reloader;
    } else {
        sinew_reloader_destroy(reloader);
    }
    return self;
}

bool sn_live_stop(sinew_live *live, sinew_error *news) {
    sn_server_stop(live->server);
    if (live->has_thread) {
        sn_mailbox_close(live->inbox);
        pthread_join(live->thread, NULL);
    }
    const bool had_edits = live->session && sn_session_rescue(live->session, news);
    sn_session_destroy(live->session);
    sn_mailbox_destroy(live->inbox);
    sn_tap_close(&live->tap);
    sinew_reloader_destroy(live->own_reloader);
    free(live);
    return had_edits;
}

bool sinew_live_stop(sinew_live *live, sinew_error *error) {
    sinew_error news;
    const bool has_failed = live && sn_live_stop(live, &news) && news.status != SINEW_OK;
    if (has_failed && error) {
        *error = news;
    }
    return !has_failed;
}

const char *sinew_live_address(const sinew_live *live) {
    return live ? sn_server_address(live->server) : "";
}

bool sinew_live_watch(sinew_live *live, sinew_instance *instance, const char *name) {
    return live && instance && name && sn_tap_watch(&live->tap, instance, name);
}

void sinew_live_forget(sinew_live *live, const sinew_instance *instance) {
    if (live) {
        sn_tap_forget(&live->tap, instance);
    }
}

sinew_reload_result sinew_live_poll(sinew_live *live, sinew_error *error) {
    return live ? sn_tap_poll(&live->tap, error) : SINEW_RELOAD_UNCHANGED;
}

void sinew_live_update(sinew_live *live, sinew_instance *instance, float dt, const sinew_transform *place) {
    if (live && instance == live->tap.picked) {
        sn_tap_update(&live->tap, sn_tap_obey(&live->tap, dt), place);
    } else {
        sinew_update(instance, dt);
    }
}
