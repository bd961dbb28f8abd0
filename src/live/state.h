/* What the files of a session share. */
#ifndef SN_LIVE_STATE_H
#define SN_LIVE_STATE_H

#include "live/document.h"
#include "live/puppet.h"
#include "live/session.h"
#include "live/timeline.h"

enum { SN_AWAITED = 64, SN_RECENT_VERSIONS = 16, SN_RECENT_EVENTS = 64, SN_EVENT_NAME_SIZE = 128 };

typedef struct sn_page {
    struct sn_page *next;
    sn_mailbox *outbox;

    /* Its requests that no frame has shown yet, each with the last command that the game must have taken. */
    struct sn_awaited {
        double id;
        uint32_t ticket;
    } awaited[SN_AWAITED];
    int awaited_count;
    double seen;

    bool is_owed_frame, is_owed_explanation;
    double frame_due, explanation_due;
    double frames_sent, frames_taken; /* the second as the page has said */
    uint64_t event_count;             /* of the session, at its last frame */

    bool is_rewinding;
    double behind;
    char *clip, *bone; /* that it is shown alone, and that is explained; or NULL */
    float clip_time;

    double sweep_id;
    sn_version *swept; /* held while it waits for a sweep of that */
} sn_page;

typedef struct sn_working_copy {
    char *text;
    char *clean; /* the same, unless there are unsaved edits */
    char *kept;  /* the last that went to a file of its own, or NULL */
    char base[SN_STAMP_SIZE];
    char *preview;         /* or NULL */
    const sn_page *editor; /* whose edit or preview it is; or NULL */
    double edit_id;
    bool is_waiting; /* to be loaded */
    bool is_sound;   /* what was last run has loaded */
    sn_problem_list problems;
} sn_working_copy;

/* What frames are worked out on. */
typedef struct sn_shadow {
    sinew_instance *instance;
    sn_inspection *inspection;
} sn_shadow;

typedef struct sn_recent_event {
    char name[SN_EVENT_NAME_SIZE], clip[SN_EVENT_NAME_SIZE];
    float weight;
} sn_recent_event;

struct sn_session {
    sn_tap *tap;
    sn_page *pages;
    sn_writer notice;

    sn_document document;
    sn_working_copy draft;
    sn_loader loader;
    double disk_due;
    uint32_t revision;
    sn_version *running;                    /* the last that loaded, or NULL */
    sn_version *recent[SN_RECENT_VERSIONS]; /* held, as the game lags behind */
    sn_numbered_model model;                /* that the pages have, and its notice */
    sn_writer model_notice;

    sn_roster *roster;
    uint32_t picked, favourite; /* instances, or 0; the second is the last that a page chose */
    uint32_t turn, ticket, ticket_taken;
    double answer_hoped_until; /* below 0 just after a command */
    sn_instant *present;       /* or NULL */
    sn_timeline timeline;
    sn_shadow shadow;
    uint64_t event_count;
    sn_recent_event events[SN_RECENT_EVENTS];

    sn_puppet puppet;
    const sn_page *driver;
    double puppet_time; /* of its last update; below 0 while it rests */
    bool has_news_for_puppet;

    struct sn_sweeper *sweeper; /* or NULL */
};

/* ---- notices.c */

/* These and the sn_write functions start the session's notice, which may then be told to any pages. */
sn_writer *sn_begin_notice(sn_session *session, const char *type);
sn_writer *sn_begin_answer(sn_session *session, const char *type, double id);
void sn_send(sn_page *page, sn_writer *notice);
void sn_tell(sn_session *session, sn_page *page);
void sn_tell_all_but(sn_session *session, const sn_page *spared);

void sn_refuse(sn_session *session, sn_page *page, double id, const char *message);
void sn_write_hello(sn_session *session);
void sn_write_disk(sn_session *session);
void sn_write_draft(sn_session *session);
void sn_write_instances(sn_session *session);
void sn_write_outline(sn_session *session);
void sn_write_loaded(sn_session *session, double id);

/* ---- model_notice.c */

void sn_put_model_members(sn_writer *writer, const sinew_model *model);

/* ---- editing.c. Those with a load give up with the cause. */

bool sn_open_draft(sn_session *session, const char *blank, sinew_error *error);
void sn_close_draft(sn_session *session);
void sn_edit(sn_session *session, sn_load *load, const sn_page *page, double id, const char *text,
             const char *base, const char *preview);
void sn_save(sn_session *session, sn_load *load, const sn_page *page, const char *text, const char *over);
const char *sn_keep(sn_session *session, sn_load *load, const char *text);
void sn_load_waiting_edit(sn_session *session);
void sn_look_at_disk(sn_session *session);
void sn_forget_editor(sn_session *session, const sn_page *page);

/* ---- following.c */

/* Picks anew if need be. Returns whether it has told the pages of the instances. */
bool sn_follow_roster(sn_session *session);

/* False if the game has let too many wait. */
bool sn_command_game(sn_session *session, sn_command_to_game command);
void sn_take_records(sn_session *session);
bool sn_is_rewinding(const sn_session *session);

/* ---- frames.c */

void sn_close_shadow(sn_shadow *shadow);

/* Has the frames say that a request shows in them, from when it does. */
void sn_await(const sn_session *session, sn_page *page, double id);

/* Sends what is due, and returns when more may be. */
double sn_send_frames(sn_session *session, sn_page *page, double now);

/* ---- sweeping.c */

void sn_ask_for_sweep(sn_session *session, sn_load *load, sn_page *page, double id);
void sn_tend_sweeps(sn_session *session);
void sn_end_sweeps(sn_session *session);

/* ---- requests.c */

void sn_handle_request(sn_session *session, sn_page *page, sn_bytes bytes);

#endif
