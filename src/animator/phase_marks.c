/* Declares a shared phase, and finds its marks in each clip. */

#include "animator/carrying.h"
#include "animator/phases.h"
#include "animator/players.h"
#include "animator/routes.h"

/* Up to here a double counts cycles exactly, with room to spare. */
#define MOST_CYCLES 0x1p36

#define STATE_NUMBER(phase, member) SN_NUMBER_OF((phase)->state, sn_phase_state, member)

sn_phase *sn_declare_phase(sn_preparing *prep, const sn_value *time, const sn_value *distance,
                           const sn_value *speed, const sn_value *loop) {
    sn_phase *phase = SN_NEW(prep->keep, sn_phase, 1);
    *phase = (sn_phase){.target = time->given ? time->target : speed->target,
                        .loops = sn_flag(loop) || time->given,
                        .state = SN_NEW_NUMBERS(prep, sn_phase_state),
                        .distance = distance};
    if (time->given && distance->given) {
        sn_report(prep->load, SINEW_ERROR_VALUE, distance->place,
                  "it has a \"time\", and cannot have this too");
    } else if (time->given) {
        phase->drive = SN_BY_TIME;
        sn_warn_of_idle_clock(prep, speed, loop, "time");
        sn_rewind_input(prep, time->target.input);
    } else if (distance->given && !distance->broken) {
        sn_route route;
        phase->drive = SN_BY_DISTANCE;
        phase->travel = sn_declare_travel(prep, (uint32_t)distance->index, &route);
        phase->travel_scale = route.scale;
    }
    sn_player whole = {.clip = SINEW_NONE, .target = phase->target};
    if (time->given) {
        sn_give_route(prep, &whole, prep->state.is_open);
    } else {
        whole.has_legs = true;
        whole.loops = phase->loops;
        whole.leg = STATE_NUMBER(phase, leg);
        whole.entry = STATE_NUMBER(phase, entry);
    }
    sn_add_player(prep, whole);
    return phase;
}

sn_playhead sn_join_phase(sn_preparing *prep, const sn_value *clip) {
    sn_phase *phase = prep->point.phase;
    const sn_clip *own = sn_clip_of(prep, clip);
    sn_member *member = SN_NEW(prep->keep, sn_member, 1);
    *member = (sn_member){.phase = phase,
                          .clip = clip,
                          .clip_index = clip->index,
                          .leg = sn_new_leg(prep),
                          .weight = prep->point.weight,
                          .leads = !prep->point.has_lead,
                          .has_events = own->event_count > 0,
                          .duration = own->duration};
    phase->members = sn_grow(prep->keep, phase->members, phase->member_count, sizeof(sn_member *));
    phase->members[phase->member_count++] = member;
    if (member->leads && !prep->point.has_stride) {
        *SN_PUSH(prep->keep, phase->strides, phase->stride_count) = (sn_stride){member->weight, 0, member};
    }
    prep->point.has_lead = prep->point.has_stride = true;

    sn_player player = {
        .clip = clip->index, .shown = member->weight, .target = phase->target, .member = member};
    if (phase->drive == SN_BY_TIME) {
        sn_give_route(prep, &player, sn_may_report(prep, own));
    } else {
        player.has_legs = true;
        player.loops = phase->loops;
        player.leg = member->leg;
        player.entry = STATE_NUMBER(phase, entry);
    }
    member->player = sn_add_player(prep, player);
    member->has_events &= player.has_legs || player.route;
    return (sn_playhead){.has_clock = true,
                         .clock = member->leg + SN_LEG_TO,
                         .duration = own->duration,
                         .player = member->player};
}

/* ---- Marks */

typedef struct mark {
    double seconds;
    int32_t name;
} mark;

static uint32_t find_marks(const sn_preparing *prep, const sn_names *names, const sn_clip *clip,
                           mark *marks) {
    uint32_t count = 0;
    for (const sn_clip_event *event = clip->events; event < SN_END(clip->events, clip->event_count);
         event++) {
        const int32_t name = sn_names_find(names, sinew_event_name(prep->animator, event->id));
        if (name != SINEW_NONE) {
            marks[count++] = (mark){event->seconds, name};
        }
    }
    /* One at each end of the loop is one mark. */
    const bool repeats = count > 1 && marks[count - 1].name == marks[0].name &&
                         marks[count - 1].seconds - marks[0].seconds >= clip->duration - SN_NEARLY;
    return count - repeats;
}

static uint32_t first_mark(const mark *marks, uint32_t count) {
    uint32_t first = 0;
    while (first + 1 < count && marks[first].name != 0) {
        first++;
    }
    return first;
}

/* Points that play one clip share its marks, which are found for the first of them. */
static const sn_member *first_with_clip(const sn_preparing *prep, const sn_member *member) {
    static const char kind[] = "member";
    const sn_memo_key key = {kind, .of = {member->phase}, .numbers = {(uint32_t)member->clip_index}};
    return sn_memo_first(prep->memo, key, member);
}

static void set_marks(const sn_preparing *prep, sn_member *member, const double *marks, uint32_t cycles) {
    const uint32_t segments = member->phase->segment_count;
    double *lengths = SN_NEW(prep->keep, double, segments);
    for (uint32_t i = 0; i < cycles * segments; i++) {
        lengths[i % segments] += (marks[i + 1] - marks[i]) / cycles;
    }
    member->cycles = cycles;
    member->marks = marks;
    member->lengths = lengths;
}

/* A clip with none of the events is left without marks. */
static void mark_member(const sn_preparing *prep, const sn_names *names, sn_member *member) {
    const sn_clip *clip = prep->animator->clips[member->clip_index];
    const sn_value *sync = member->phase->sync;
    const uint32_t segments = member->phase->segment_count;
    mark *found = SN_NEW(prep->scratch, mark, clip->event_count);
    const uint32_t count = find_marks(prep, names, clip, found);
    const uint32_t first = first_mark(found, count);
    double *marks = SN_NEW(prep->keep, double, count + 1);
    for (uint32_t i = 0; count > 0 && i <= count; i++) {
        const mark *own = &found[(first + i) % count];
        marks[i] = own->seconds + (first + i >= count ? clip->duration : 0);
        if (own->name != (int32_t)(i % segments)) {
            sn_report(
                prep->load, SINEW_ERROR_VALUE, member->clip->place,
                "to be lined up, \"%.200s\" needs the events of \"sync\" in turn, but has \"%.200s\" at "
                "%g s where \"%.200s\" is due",
                member->clip->text, sync->items[own->name].text, own->seconds,
                sync->items[i % segments].text);
            return;
        }
    }
    if (count > 0) {
        set_marks(prep, member, marks, count / segments);
    }
}

/* The place at which a clip's own time 0 lies, in the last of its cycles, or in the first if that is a mark.
 */
static void find_origin(sn_phase *phase, const sn_member *member, double *cycle) {
    /* The last mark is this sum, in which a tiny first one is lost. */
    const bool starts_later = member->marks[0] + member->duration > member->duration;
    uint32_t i = 0;
    while (starts_later && member->marks[i + 1] <= member->duration) {
        i++;
    }
    const double gone = starts_later ? member->duration - member->marks[i] : 0;
    const uint32_t whole_cycles = i / phase->segment_count;
    phase->origin =
        i % phase->segment_count + (gone > 0 ? gone / (member->marks[i + 1] - member->marks[i]) : 0);
    *cycle = whole_cycles;
}

/* A clip without marks starts at the origin, and goes evenly beside the one that sets that. */
static void mark_evenly(const sn_preparing *prep, const double *lengths, sn_member *member) {
    const sn_phase *phase = member->phase;
    double *marks = SN_NEW(prep->keep, double, phase->segment_count + 1);
    double origin = 0;
    for (uint32_t i = 0; i < phase->segment_count; i++) {
        marks[i + 1] = marks[i] + lengths[i];
        origin += fmin(fmax(phase->origin - i, 0), 1) * lengths[i];
    }
    const double period = marks[phase->segment_count];
    for (uint32_t i = 0; i <= phase->segment_count; i++) {
        marks[i] = (marks[i] + (origin > 0 ? period - origin : 0)) / period * member->duration;
    }
    set_marks(prep, member, marks, 1);
}

static double common_multiple(double a, double b) {
    double divisor = a;
    for (double rest = b; rest > 0;) {
        const double next = fmod(divisor, rest);
        divisor = rest;
        rest = next;
    }
    return a / divisor * b <= MOST_CYCLES ? a / divisor * b : a;
}

static bool list_mark_names(const sn_preparing *prep, const sn_value *sync, sn_names *names) {
    const int32_t errors_before = prep->load->error_count;
    for (int32_t i = 0; i < sync->count; i++) {
        const sn_value *name = &sync->items[i];
        if (!sn_names_add(names, prep->scratch, name->text, i)) {
            sn_report(prep->load, SINEW_ERROR_VALUE, name->place, "\"%.200s\" is repeated", name->text);
        } else if (sinew_find_event(prep->animator, name->text) == SINEW_NONE) {
            sn_report(prep->load, SINEW_ERROR_NAME, name->place, "no clip has an event \"%.200s\"%s",
                      name->text, sn_did_you_mean(prep->load, name->text, &prep->animator->event_names));
        }
    }
    return prep->load->error_count == errors_before;
}

/* Writes the names as they come in the clip, round from the first that is listed. False if it lacks any. */
static bool order_names(const sn_preparing *prep, const sn_value *sync, const sn_names *names,
                        const sn_clip *clip, sn_value *ordered) {
    if (clip->event_count < (uint32_t)sync->count) {
        return false;
    }
    mark *found = SN_NEW(prep->scratch, mark, clip->event_count);
    bool *is_written = SN_NEW(prep->scratch, bool, sync->count);
    const uint32_t count = find_marks(prep, names, clip, found);
    const uint32_t first = first_mark(found, count);
    int32_t written = 0;
    for (uint32_t i = 0; i < count; i++) {
        const int32_t name = found[(first + i) % count].name;
        if (!is_written[name]) {
            is_written[name] = true;
            ordered[written++] = sync->items[name];
        }
    }
    return written == sync->count;
}

/* The first clip that has all the events says in which order they come. */
static void follow_clips_order(const sn_preparing *prep, sn_phase *phase, sn_names *names) {
    sn_value *sync = SN_COPY(prep->scratch, sn_value, phase->sync, 1);
    sync->items = SN_NEW(prep->scratch, sn_value, sync->count);
    for (uint32_t i = 0; i < phase->member_count; i++) {
        const sn_clip *clip = prep->animator->clips[phase->members[i]->clip_index];
        if (first_with_clip(prep, phase->members[i]) == phase->members[i] &&
            order_names(prep, phase->sync, names, clip, sync->items)) {
            *names = (sn_names){0};
            phase->sync = sync;
            list_mark_names(prep, sync, names);
            return;
        }
    }
}

static void count_marks(const sn_preparing *prep, const sn_phase *phase) {
    for (uint32_t i = 0; i < phase->member_count; i++) {
        const sn_member *member = phase->members[i];
        const uint32_t events = prep->animator->clips[member->clip_index]->event_count;
        sn_count_pairs(prep->load, phase->sync->place, first_with_clip(prep, member) == member,
                       (uint64_t)events + phase->segment_count, "a clip and an event to line up");
    }
}

/* Returns the first member that has marks, or NULL. */
static const sn_member *mark_members(const sn_preparing *prep, sn_phase *phase) {
    const int32_t errors_before = prep->load->error_count;
    const sn_member *first = NULL;
    sn_names names = {0};
    if (!phase->sync || phase->sync->count == 0 || !list_mark_names(prep, phase->sync, &names)) {
        return NULL;
    }
    phase->segment_count = (uint32_t)phase->sync->count;
    count_marks(prep, phase);
    follow_clips_order(prep, phase, &names);
    for (uint32_t i = 0; i < phase->member_count; i++) {
        if (first_with_clip(prep, phase->members[i]) == phase->members[i]) {
            mark_member(prep, &names, phase->members[i]);
        }
        first = !first && phase->members[i]->marks ? phase->members[i] : first;
    }
    if (!phase->loops) {
        sn_report(prep->load, SINEW_ERROR_VALUE, phase->sync->place, "only clips that loop can be lined up");
    } else if (!first && prep->load->error_count == errors_before) {
        sn_report(prep->load, SINEW_WARNING, phase->sync->place,
                  "has no effect, as none of the clips that share the phase has these events");
    }
    return first;
}

static void measure_strides(const sn_preparing *prep, const sn_phase *phase) {
    bool any = false;
    for (sn_stride *stride = phase->strides; stride < SN_END(phase->strides, phase->stride_count); stride++) {
        const sn_member *member = stride->member;
        const sn_root_path *path = member ? prep->animator->clips[member->clip_index]->root_path : NULL;
        if (path) {
            const sn_motion motion = sn_path_motion(path, 0, member->duration);
            stride->length = sqrt(motion.x * motion.x + motion.z * motion.z) / member->cycles;
        }
        any |= stride->length != 0;
    }
    if (phase->drive == SN_BY_DISTANCE && !any) {
        sn_report(prep->load, SINEW_ERROR_VALUE, phase->distance->place,
                  "no point has a \"stride\" or root motion, so no distance would move it");
    }
}

void sn_line_up_phase(sn_preparing *prep, sn_phase *phase) {
    const sn_member *first = mark_members(prep, phase);
    double first_cycle = 0;
    phase->mark_count = first ? phase->segment_count : 0;
    phase->segment_count = first ? phase->segment_count : 1;
    phase->lengths = sn_new_numbers(prep, phase->segment_count);
    phase->cycles = 1;
    if (first) {
        find_origin(phase, first, &first_cycle);
    }
    for (uint32_t i = 0; i < phase->member_count; i++) {
        sn_member *member = phase->members[i];
        const sn_member *same = first_with_clip(prep, member);
        if (!same->marks) {
            mark_evenly(prep, first ? first->lengths : &(const double){1}, member);
        }
        member->cycles = same->cycles;
        member->marks = same->marks;
        member->lengths = same->lengths;
        phase->cycles = common_multiple(phase->cycles, member->cycles);
    }
    sn_add_start(
        prep, (sn_start){STATE_NUMBER(phase, place), phase->origin, phase->loops ? phase->segment_count : 0});
    sn_add_start(prep, (sn_start){STATE_NUMBER(phase, cycle), first_cycle, 0});
    sn_add_start(prep, (sn_start){STATE_NUMBER(phase, entry), SN_WAITING, 0});
    sn_add_updater(prep, sn_move_phase, phase);
    sn_declare_carried(prep, (sn_carried){SN_CARRIED_PHASE, .phase = phase}, NULL,
                       phase->member_count > 0 ? phase->members[0]->clip->text : NULL);
    measure_strides(prep, phase);
}
