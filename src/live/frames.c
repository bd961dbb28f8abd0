/* Frames and explanations, worked out on a shadow of the picked instance. */
#include <sinew/saving.h>

#include "animator/controllers.h"
#include "inspect/messages.h"
#include "live/state.h"
#include "math/transform.h"

/* A hair under a sixtieth, so that a game at that rate loses no frame to jitter. */
#define FRAME_SECONDS 0.012
#define EXPLANATION_SECONDS 0.1

/* How many may be on their way to a page. Answers have room of their own, so that they need not wait. */
enum { MOST_UNTAKEN_FRAMES = 2, MOST_UNTAKEN_WITH_ANSWERS = 4 };

void sn_close_shadow(sn_shadow *shadow) {
    sinew_instance_destroy(shadow->instance);
    if (shadow->inspection) {
        sn_inspection_destroy(shadow->inspection);
    }
    *shadow = (sn_shadow){0};
}

/* An instant from before an edit is carried over as the game's instance was, so the past shows the edit. */
static sinew_instance *restored(sn_session *session, const sn_instant *instant) {
    sn_shadow *shadow = &session->shadow;
    const sinew_animator *running = session->running->animator;
    const bool is_older = instant->record->fingerprint != running->fingerprint;
    if (is_older || !shadow->instance) {
        sinew_instance_destroy(shadow->instance);
        shadow->instance = sinew_instance_create(is_older ? instant->version->animator : running, NULL);
    }
    if (!shadow->inspection) {
        shadow->inspection = sn_inspection_create(session->running->inspected);
    }
    sinew_instance *instance = shadow->instance;
    if (!instance || !shadow->inspection ||
        !sinew_restore(instance, sn_block_after(instant->record), instant->record->after_size) ||
        (is_older && !sinew_switch(instance, running, &(sinew_switch_options){.carry_on = true}))) {
        sn_close_shadow(shadow);
        return NULL;
    }
    if (is_older) {
        sinew_update(instance, 0);
    }
    return sn_inspect(shadow->inspection, instance) ? instance : NULL;
}

static void put_matrix(sn_writer *writer, const char *key, sinew_mat3x4 matrix) {
    float numbers[12];
    memcpy(numbers, matrix.m, sizeof numbers);
    sn_put_floats(writer, key, numbers, SN_COUNT(numbers));
}

static void put_pose(sn_writer *writer, const sinew_animator *animator, const float *pose,
                     const sinew_mat3x4 *matrices) {
    const sn_skeleton *skeleton = &animator->model->skeleton;
    sn_put_packed(writer, "pose", matrices, (size_t)skeleton->bone_count * sizeof *matrices);
    sn_put_floats(writer, "morphs", pose + skeleton->morphs_at, (size_t)skeleton->morph_count);
    sn_begin_array(writer, "sockets");
    for (sinew_socket i = 0; i < animator->socket_count; i++) {
        const sinew_mat3x4 offset = sinew_compose(&animator->sockets[i].offset);
        put_matrix(writer, NULL, sinew_multiply(&matrices[animator->sockets[i].bone], &offset));
    }
    sn_end_array(writer);
}

typedef struct clip_view {
    float *pose;
    sinew_mat3x4 *matrices;
} clip_view;

static clip_view carve_view(sn_carving *carving, const sinew_animator *animator) {
    float *pose = sn_carve_poses(carving, animator, 1);
    return (clip_view){pose, SN_CARVE(carving, sinew_mat3x4, animator->model->skeleton.bone_count + 1)};
}

static void put_clip_pose(sn_writer *writer, const sn_version *version, sinew_clip clip, float seconds) {
    const sinew_animator *animator = version->animator;
    sn_carving carving = {0};
    carve_view(&carving, animator);
    if (!sn_carving_allocate(&carving, animator->arena.allocator)) {
        writer->failed = true;
        return;
    }
    const clip_view view = carve_view(&carving, animator);
    sn_sample(animator->kernels, &animator->clips[clip]->changes,
              fminf(fmaxf(seconds, 0), animator->clips[clip]->duration), view.pose);
    sn_inspected_model_pose(version->inspected, view.pose, view.matrices);
    put_pose(writer, animator, view.pose, view.matrices);
    sn_release_carved(view.pose);
}

static bool is_overridden(const sn_update_record *record, const char *name) {
    const uint64_t hash = record->override_count > 0 ? sn_controller_hash(name) : 0;
    bool found = false;
    for (uint32_t i = 0; i < record->override_count; i++) {
        found |= record->overridden[i] == hash;
    }
    return found;
}

static void put_controllers(sn_writer *writer, const sinew_instance *instance,
                            const sn_update_record *record) {
    const sinew_animator *animator = instance->animator;
    sn_begin_array(writer, "controllers");
    for (sinew_controller i = 0; i < animator->controller_count; i++) {
        const sn_controller *controller = &animator->controllers[i];
        sn_begin_object(writer, NULL);
        sn_put_number(writer, "value", sinew_value(instance, i));
        if (controller->vector) {
            sn_put_floats(writer, "vector", instance->inputs + controller->vector, controller->vector_size);
        }
        if (is_overridden(record, animator->controller_infos[i].name)) {
            sn_put_bool(writer, "overridden", true);
        }
        sn_end_object(writer);
    }
    sn_end_array(writer);
}

static void put_events(sn_writer *writer, const sn_session *session, sn_page *page) {
    const uint64_t count = page->is_rewinding ? 0 : session->event_count - page->event_count;
    sn_begin_array(writer, "events");
    for (uint64_t left = count < SN_RECENT_EVENTS ? count : SN_RECENT_EVENTS; left > 0; left--) {
        const sn_recent_event *event = &session->events[(session->event_count - left) % SN_RECENT_EVENTS];
        sn_begin_object(writer, NULL);
        sn_put_text(writer, "name", event->name);
        sn_put_text(writer, "clip", event->clip);
        sn_put_number(writer, "weight", event->weight);
        sn_end_object(writer);
    }
    sn_end_array(writer);
    page->event_count = session->event_count;
}

static const sn_instant *instant_for(const sn_session *session, const sn_page *page) {
    const sn_instant *past = page->is_rewinding ? sn_timeline_at(&session->timeline, page->behind) : NULL;
    return past ? past : session->present;
}

static void send_frame(sn_session *session, sn_page *page) {
    const sn_instant *instant = instant_for(session, page);
    const sinew_instance *instance = restored(session, instant);
    if (!instance) {
        return;
    }
    const sn_inspection *inspection = session->shadow.inspection;
    const sinew_clip clip = sinew_find_clip(instance->animator, page->clip);
    sinew_transform place = instant->record->place;
    sn_tidy_transform(&instant->record->place, &place);
    sn_writer *writer = sn_begin_notice(session, "frame");
    sn_put_number(writer, "number", ++page->frames_sent);
    sn_put_number(writer, "revision", session->revision);
    sn_put_number(writer, "seen", page->seen);
    sn_put_number(writer, "time", instant->time);
    sn_put_number(writer, "history", sn_timeline_span(&session->timeline));
    sn_put_number(writer, "behind",
                  instant == session->present ? 0 : session->timeline.newest->time - instant->time);
    sn_put_bool(writer, "paused", session->present->record->is_paused);
    put_matrix(writer, "place", sinew_compose(&place));
    if (clip == SINEW_NONE) {
        put_pose(writer, instance->animator, inspection->pose, inspection->model);
    } else {
        put_clip_pose(writer, session->running, clip, page->clip_time);
    }
    put_controllers(writer, instance, instant->record);
    sn_put_frame_members(writer, inspection);
    put_events(writer, session, page);
    sn_tell(session, page);
}

static void send_explanation(sn_session *session, sn_page *page) {
    const sinew_bone bone = sinew_find_bone(session->running->animator->model, page->bone);
    if (bone != SINEW_NONE && restored(session, instant_for(session, page))) {
        sn_writer *writer = sn_begin_notice(session, "explanation");
        sn_put_text(writer, "bone", page->bone);
        sn_put_causes(writer, "causes", session->shadow.inspection, bone);
        sn_tell(session, page);
    }
}

void sn_await(const sn_session *session, sn_page *page, double id) {
    const bool can_merge =
        page->awaited_count > 0 && page->awaited[page->awaited_count - 1].ticket == session->ticket;
    page->awaited_count += !can_merge && page->awaited_count < SN_AWAITED;
    page->awaited[page->awaited_count - 1] = (struct sn_awaited){id, session->ticket};
}

/* A frame that answers a request goes without waiting for its turn. */
static void note_seen(const sn_session *session, sn_page *page) {
    int count = 0;
    while (count < page->awaited_count && page->awaited[count].ticket <= session->ticket_taken) {
        page->seen = page->awaited[count++].id;
        page->is_owed_frame = true;
        page->frame_due = 0;
    }
    page->awaited_count -= count;
    memmove(page->awaited, page->awaited + count, (size_t)page->awaited_count * sizeof *page->awaited);
}

double sn_send_frames(sn_session *session, sn_page *page, double now) {
    note_seen(session, page);
    if (!session->present || !session->running || !(page->is_owed_frame || page->is_owed_explanation)) {
        return INFINITY;
    }
    /* A slow page sees fewer frames, and none late. Only it can say how far it is: sockets hold many. */
    const int room = page->frame_due == 0 ? MOST_UNTAKEN_WITH_ANSWERS : MOST_UNTAKEN_FRAMES;
    if (page->frames_sent - page->frames_taken >= room) {
        return INFINITY;
    }
    if (page->is_owed_frame && now >= page->frame_due) {
        send_frame(session, page);
        page->is_owed_frame = false;
        page->is_owed_explanation = page->bone != NULL;
        page->frame_due = now + FRAME_SECONDS;
    }
    if (page->is_owed_explanation && now >= page->explanation_due) {
        send_explanation(session, page);
        page->is_owed_explanation = false;
        page->explanation_due = now + EXPLANATION_SECONDS;
    }
    return fmin(page->is_owed_frame ? page->frame_due : INFINITY,
                page->is_owed_explanation ? page->explanation_due : INFINITY);
}
