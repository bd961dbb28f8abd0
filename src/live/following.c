/* The session's end of the bridge: picking an instance, commanding it, and taking in its updates. */
#include <stdio.h>

#include <sinew/saving.h>

#include "live/state.h"

static void pick(sn_session *session, uint32_t instance) {
    session->picked = instance;
    session->tap->bridge.pick = (uint64_t)++session->turn << 32 | instance;
    session->ticket_taken = session->ticket;
    session->has_news_for_puppet = true;
    sn_instant_destroy(session->present);
    session->present = NULL;
    sn_timeline_clear(&session->timeline);
    for (sn_page *page = session->pages; page; page = page->next) {
        page->is_rewinding = false;
    }
}

/* The page's choice while that is there, and else the first. With no page a game is left alone. */
static uint32_t instance_to_pick(const sn_session *session) {
    const sn_roster *roster = session->roster;
    if (!roster || roster->count == 0 || (!session->pages && session->tap->is_game)) {
        return 0;
    }
    for (size_t i = 0; i < roster->count; i++) {
        if (roster->items[i].id == session->favourite) {
            return session->favourite;
        }
    }
    return roster->items[0].id;
}

bool sn_follow_roster(sn_session *session) {
    sn_roster *roster = atomic_exchange(&session->tap->bridge.roster, NULL);
    if (roster) {
        free(session->roster);
        session->roster = roster;
    }
    const uint32_t instance = instance_to_pick(session);
    const bool is_news = roster || instance != session->picked;
    if (instance != session->picked) {
        pick(session, instance);
    }
    if (is_news) {
        sn_write_instances(session);
        sn_tell_all_but(session, NULL);
    }
    return is_news;
}

bool sn_command_game(sn_session *session, sn_command_to_game command) {
    sn_ring *ring = &session->tap->bridge.commands;
    sn_command_to_game *place = sn_ring_reserve(ring, sizeof command);
    if (!place) {
        return false;
    }
    command.turn = session->turn;
    command.ticket = ++session->ticket;
    *place = command;
    sn_ring_commit(ring, sizeof command);
    session->has_news_for_puppet = true;
    session->answer_hoped_until = -1;
    return true;
}

bool sn_is_rewinding(const sn_session *session) {
    const sn_page *page = session->pages;
    while (page && !page->is_rewinding) {
        page = page->next;
    }
    return page != NULL;
}

static sn_version *version_of(const sn_session *session, const sn_update_record *record) {
    for (uint32_t age = 0; age < SN_RECENT_VERSIONS; age++) {
        sn_version *version = session->recent[(session->revision - age) % SN_RECENT_VERSIONS];
        if (version && version->animator->fingerprint == record->fingerprint) {
            return version;
        }
    }
    const sn_instant *present = session->present;
    return present && present->record->fingerprint == record->fingerprint ? present->version : NULL;
}

static void note_events(sn_session *session, const sn_instant *instant) {
    sinew_instance *instance = sinew_instance_create(instant->version->animator, NULL);
    sinew_event event;
    if (instance && sinew_restore(instance, sn_block_after(instant->record), instant->record->after_size)) {
        for (int32_t i = 0; sinew_get_event(instance, i, &event); i++) {
            sn_recent_event *kept = &session->events[session->event_count++ % SN_RECENT_EVENTS];
            (void)snprintf(kept->name, sizeof kept->name, "%s", event.name);
            (void)snprintf(kept->clip, sizeof kept->clip, "%s", event.clip_name);
            kept->weight = event.weight;
        }
    }
    sinew_instance_destroy(instance);
}

static bool has_same_state(const sn_update_record *a, const sn_update_record *b) {
    return a->after_size == b->after_size && memcmp(sn_block_after(a), sn_block_after(b), a->after_size) == 0;
}

static bool looks_the_same(const sn_update_record *a, const sn_update_record *b) {
    const unsigned char *places[] = {(const unsigned char *)&a->place, (const unsigned char *)&b->place};
    return a->is_paused == b->is_paused && a->override_count == b->override_count &&
           memcmp(places[0], places[1], sizeof a->place) == 0;
}

static void take(sn_session *session, const sn_update_record *record) {
    const sn_instant *before = session->present;
    sn_version *version = version_of(session, record);
    sn_instant *instant =
        version ? sn_instant_create(record, version, before ? before->time + record->dt : 0) : NULL;
    if (!instant) {
        return;
    }
    const bool has_moved = !before || record->dt > 0 || !has_same_state(before->record, record);
    if (has_moved && !sn_is_rewinding(session)) {
        sn_timeline_add(&session->timeline, instant);
    }
    if (has_moved && record->has_events) {
        note_events(session, instant);
    }
    for (sn_page *page = session->pages; page; page = page->next) {
        page->is_owed_frame |= !page->is_rewinding && (has_moved || !looks_the_same(before->record, record));
    }
    session->ticket_taken = record->ticket > session->ticket_taken ? record->ticket : session->ticket_taken;
    sn_instant_destroy(session->present);
    session->present = instant;
}

void sn_take_records(sn_session *session) {
    /* A game that never rests must not keep the session here. */
    enum { MOST_AT_ONCE = 4096 };
    sn_ring *ring = &session->tap->bridge.records;
    const sn_update_record *record = NULL;
    for (int count = 0; count < MOST_AT_ONCE && (record = sn_ring_peek(ring)); count++) {
        if (record->turn == session->turn) {
            take(session, record);
        }
        sn_ring_pop(ring);
    }
}
