#include "inspect/messages.h"
#include "live/state.h"

/* A page with so much unread has stopped reading. It connects again when it wakes. */
enum { MOST_UNREAD_BYTES = 256 << 20 };

sn_writer *sn_begin_notice(sn_session *session, const char *type) {
    sn_writer *writer = &session->notice;
    sn_writer_clear(writer);
    sn_begin_object(writer, NULL);
    sn_put_text(writer, "type", type);
    return writer;
}

sn_writer *sn_begin_answer(sn_session *session, const char *type, double id) {
    sn_writer *writer = sn_begin_notice(session, type);
    sn_put_number(writer, "id", id);
    return writer;
}

/* The closing brace is added to the copy, so that a notice can go to several pages. */
void sn_send(sn_page *page, sn_writer *notice) {
    const bool can_go = !notice->failed && sn_mailbox_look(page->outbox).size < MOST_UNREAD_BYTES;
    sn_letter *letter =
        can_go ? sn_letter_create(SN_LETTER_TEXT, NULL, notice->text, notice->size + 1) : NULL;
    if (letter) {
        letter->text[notice->size] = '}';
    }
    sn_mailbox_put(page->outbox, letter);
}

void sn_tell(sn_session *session, sn_page *page) {
    sn_send(page, &session->notice);
}

void sn_tell_all_but(sn_session *session, const sn_page *spared) {
    for (sn_page *page = session->pages; page; page = page->next) {
        if (page != spared) {
            sn_tell(session, page);
        }
    }
}

void sn_refuse(sn_session *session, sn_page *page, double id, const char *message) {
    sn_put_text(sn_begin_answer(session, "refused", id), "message", message);
    sn_tell(session, page);
}

static void put_disk_members(sn_writer *writer, const sn_document *document) {
    sn_put_text(writer, "stamp", document->stamp);
    sn_put_text(writer, "text", document->text);
}

void sn_write_hello(sn_session *session) {
    sn_writer *writer = sn_begin_notice(session, "hello");
    sn_put_text(writer, "file", session->document.path);
    sn_put_bool(writer, "is_game", session->tap->is_game);
    sn_put_tables(writer, "tables", &session->loader.options);
    sn_begin_object(writer, "disk");
    put_disk_members(writer, &session->document);
    sn_end_object(writer);
    sn_put_text(writer, "draft", session->draft.text);
    sn_put_text(writer, "base", session->draft.base);
}

void sn_write_disk(sn_session *session) {
    put_disk_members(sn_begin_notice(session, "disk"), &session->document);
}

void sn_write_draft(sn_session *session) {
    sn_writer *writer = sn_begin_notice(session, "draft");
    sn_put_text(writer, "text", session->draft.text);
    sn_put_text(writer, "base", session->draft.base);
}

void sn_write_instances(sn_session *session) {
    sn_writer *writer = sn_begin_notice(session, "instances");
    sn_begin_array(writer, "instances");
    for (size_t i = 0; session->roster && i < session->roster->count; i++) {
        sn_begin_object(writer, NULL);
        sn_put_number(writer, "id", session->roster->items[i].id);
        sn_put_text(writer, "name", session->roster->items[i].name);
        sn_end_object(writer);
    }
    sn_end_array(writer);
    if (session->picked) {
        sn_put_number(writer, "picked", session->picked);
    } else {
        sn_put_text(writer, "picked", NULL);
    }
}

void sn_write_outline(sn_session *session) {
    sn_writer *writer = sn_begin_notice(session, "outline");
    sn_put_number(writer, "revision", session->revision);
    sn_put_outline_members(writer, session->running->inspected);
}

void sn_write_loaded(sn_session *session, double id) {
    sn_put_problems(sn_begin_answer(session, "loaded", id), &session->draft.problems, session->document.path);
}
