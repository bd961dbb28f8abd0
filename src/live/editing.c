/* The draft: what pages and the disk do to it, and running it. */
#include <stdio.h>

#include "live/state.h"

static bool has_edits(const sn_working_copy *draft) {
    return !draft->clean || strcmp(draft->text, draft->clean) != 0;
}

static void show_model(sn_session *session, sn_numbered_model model) {
    if (!model.model || (session->model.model && session->model.number == model.number)) {
        return;
    }
    session->model = model;
    sn_writer *writer = &session->model_notice;
    sn_writer_clear(writer);
    sn_begin_object(writer, NULL);
    sn_put_text(writer, "type", "model");
    sn_put_model_members(writer, model.model);
    for (sn_page *page = session->pages; page; page = page->next) {
        sn_send(page, writer);
    }
}

static void offer(sn_session *session, sn_version *version) {
    sn_bridge *bridge = &session->tap->bridge;
    free(atomic_exchange(&bridge->failure, NULL));
    sinew_animator_destroy(atomic_exchange(&bridge->offered, sn_hold_version(version)->lease.animator));
    session->has_news_for_puppet = true;
}

static void adopt(sn_session *session, sn_version *version) {
    sn_version **slot = &session->recent[++session->revision % SN_RECENT_VERSIONS];
    sn_close_shadow(&session->shadow);
    sn_drop_version(*slot);
    session->running = *slot = sn_hold_version(version);
    show_model(session, version->model);
    if (session->pages) {
        sn_write_outline(session);
        sn_tell_all_but(session, NULL);
    }
    for (sn_page *page = session->pages; page; page = page->next) {
        page->is_owed_frame = true;
    }
}

typedef enum origin { FROM_PAGE, FROM_DISK, AT_START } origin;

/* The game has its own version already, unless the file has changed since. */
static bool is_news_to_game(const sn_session *session, const sn_version *version, origin from) {
    const sinew_animator *games = from == AT_START ? session->tap->reloader->newest : NULL;
    return !games || games->fingerprint != version->animator->fingerprint;
}

static void tell_game_of_failure(sn_session *session) {
    const sinew_error *first = sn_first_error(&session->draft.problems);
    sinew_error *copy = first ? malloc(sizeof *copy) : NULL;
    if (copy) {
        *copy = *first;
        free(atomic_exchange(&session->tap->bridge.failure, copy));
    }
}

static void run(sn_session *session, origin from) {
    sn_working_copy *draft = &session->draft;
    const bool is_trusted = from != FROM_PAGE && !draft->preview && !has_edits(draft);
    sn_outcome outcome =
        sn_load_draft(&session->loader, draft->preview ? draft->preview : draft->text, SN_TO_RUN, is_trusted);
    sn_clear_problems(&draft->problems);
    draft->problems = outcome.problems;
    draft->is_sound = outcome.version != NULL;
    if (outcome.version) {
        if (is_news_to_game(session, outcome.version, from)) {
            offer(session, outcome.version);
        }
        adopt(session, outcome.version);
        sn_drop_version(outcome.version);
    } else if (!session->running) {
        show_model(session, outcome.model);
    }
    if (!outcome.version && is_trusted) {
        tell_game_of_failure(session);
    }
    for (sn_page *page = session->pages; page; page = page->next) {
        sn_write_loaded(session, draft->is_waiting && page == draft->editor ? draft->edit_id : 0);
        sn_tell(session, page);
    }
    draft->is_waiting = false;
}

bool sn_open_draft(sn_session *session, const char *blank, sinew_error *error) {
    sn_document *document = &session->document;
    sn_read_document(document);
    const char *text = document->text ? document->text : blank;
    if (document->is_pack) {
        sn_report_alone(document->path, NULL, SINEW_ERROR_UNSUPPORTED,
                        "a pack cannot be edited; open the animator that it was made from", error);
    } else if (!text) {
        sn_report_alone(document->path, NULL, SINEW_ERROR_FILE, "cannot read the file", error);
    } else if (!sn_replace_text(&session->draft.text, text) ||
               !sn_replace_text(&session->draft.clean, text)) {
        sn_report_alone(document->path, NULL, SINEW_ERROR_MEMORY, "out of memory", error);
    } else {
        memcpy(session->draft.base, document->stamp, SN_STAMP_SIZE);
        run(session, AT_START);
        return true;
    }
    return false;
}

void sn_close_draft(sn_session *session) {
    sn_working_copy *draft = &session->draft;
    free(draft->text);
    free(draft->clean);
    free(draft->kept);
    free(draft->preview);
    sn_clear_problems(&draft->problems);
    for (int i = 0; i < SN_RECENT_VERSIONS; i++) {
        sn_drop_version(session->recent[i]);
    }
}

void sn_edit(sn_session *session, sn_load *load, const sn_page *page, double id, const char *text,
             const char *base, const char *preview) {
    sn_working_copy *draft = &session->draft;
    if (strlen(base) >= SN_STAMP_SIZE) {
        sn_fail(load, SINEW_ERROR_VALUE, NULL, "\"base\" is no stamp");
    }
    const bool is_news = strcmp(text, draft->text) != 0 || strcmp(base, draft->base) != 0;
    if (!sn_replace_text(&draft->text, text) || !sn_replace_text(&draft->preview, preview)) {
        sn_fail(load, SINEW_ERROR_MEMORY, NULL, "out of memory");
    }
    (void)snprintf(draft->base, sizeof draft->base, "%s", base);
    draft->editor = page;
    draft->edit_id = id;
    draft->is_waiting = true;
    if (is_news && session->pages->next) {
        sn_write_draft(session);
        sn_tell_all_but(session, page);
    }
}

void sn_load_waiting_edit(sn_session *session) {
    if (session->draft.is_waiting) {
        run(session, FROM_PAGE);
    }
}

void sn_forget_editor(sn_session *session, const sn_page *page) {
    sn_working_copy *draft = &session->draft;
    if (draft->editor == page) {
        draft->editor = NULL;
        draft->is_waiting |= draft->preview != NULL;
        sn_replace_text(&draft->preview, NULL);
    }
}

/* ---- The disk */

/* So that a page may take the disk's side, with all that this names. */
static void trust(sn_session *session, const char *text) {
    sn_outcome outcome = sn_load_draft(&session->loader, text, SN_TO_CHECK, true);
    sn_outcome_free(&outcome);
}

static void follow_disk(sn_session *session) {
    sn_working_copy *draft = &session->draft;
    const char *text = session->document.is_pack ? NULL : session->document.text;
    const bool follows = text && !has_edits(draft) && sn_replace_text(&draft->text, text);
    if (text && sn_replace_text(&draft->clean, text) && !has_edits(draft)) {
        memcpy(draft->base, session->document.stamp, SN_STAMP_SIZE);
    }
    sn_write_disk(session);
    sn_tell_all_but(session, NULL);
    if (follows) {
        sn_replace_text(&draft->preview, NULL);
        run(session, FROM_DISK);
    } else if (text) {
        trust(session, text);
    }
}

void sn_look_at_disk(sn_session *session) {
    const bool has_named_file_changed = sn_named_files_have_changed(&session->loader);
    const uint32_t revision = session->revision;
    if (sn_document_has_changed(&session->document)) {
        follow_disk(session);
    }
    if (has_named_file_changed && session->revision == revision) {
        if (session->draft.preview || has_edits(&session->draft)) {
            trust(session, session->draft.clean);
        }
        run(session, FROM_DISK);
    }
}

/* What is on disk is trusted, so nothing may get there that names what a draft may not. */
static void check_names(sn_session *session, sn_load *load, const char *text) {
    if (session->running && strcmp(session->running->text, text) == 0) {
        return;
    }
    sn_outcome outcome = sn_load_draft(&session->loader, text, SN_TO_CHECK, false);
    sn_outcome_free(&outcome);
    if (outcome.names_forbidden_file) {
        sn_fail(load, SINEW_ERROR_FILE, NULL,
                "it names a file that is not a model or an animator within this one's folder, so it is not "
                "saved");
    }
}

void sn_save(sn_session *session, sn_load *load, const sn_page *page, const char *text, const char *over) {
    sn_working_copy *draft = &session->draft;
    check_names(session, load, text);
    if (sn_read_document(&session->document)) {
        follow_disk(session);
    }
    if (strcmp(over, session->document.stamp) != 0) {
        sn_fail(load, SINEW_ERROR_FILE, NULL, "the file has changed on disk, so it is not saved");
    }
    sn_write_document(&session->document, load, text);
    sn_replace_text(&draft->clean, text);
    memcpy(draft->base, session->document.stamp, SN_STAMP_SIZE);
    if (has_edits(draft) && sn_replace_text(&draft->text, text)) {
        sn_replace_text(&draft->preview, NULL);
        draft->editor = NULL;
        draft->is_waiting = true;
        sn_write_draft(session);
        sn_tell_all_but(session, page);
    }
    sn_write_disk(session);
    sn_tell_all_but(session, page);
}

const char *sn_keep(sn_session *session, sn_load *load, const char *text) {
    const char *path = sn_keep_beside(&session->document, load, text);
    sn_replace_text(&session->draft.kept, text);
    return path;
}

typedef struct rescuing {
    sn_load load;
    sn_session *session;
    sinew_error *news;
} rescuing;

static void rescue(void *context) {
    rescuing *job = context;
    const char *path = sn_keep(job->session, &job->load, job->session->draft.text);
    (void)snprintf(job->news->message, sizeof job->news->message, "%s", path);
}

bool sn_session_rescue(sn_session *session, sinew_error *news) {
    const sn_working_copy *draft = &session->draft;
    if (!has_edits(draft) || (draft->kept && strcmp(draft->kept, draft->text) == 0)) {
        return false;
    }
    rescuing job = {.session = session, .news = news};
    sn_load_begin(&job.load, session->document.path, NULL, news);
    sn_try(&job.load, rescue, &job);
    sn_load_end(&job.load);
    return true;
}
