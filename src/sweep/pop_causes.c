/* Finds the link or the rule that a pop comes from, and warns of each once. */
#include "sweep/survey.h"
#include "sweep/trials.h"
#include "sweep/words.h"

enum { MOST_NAMED = 3 };

/* The shares of its own span by which a link has to change to be the cause. */
#define SUDDEN_CHANGE 0.01
#define STEEP_CHANGE 0.15

/* One side of the pop. */
typedef struct side {
    sn_inspection *seen;
    float *figure;
} side;

typedef struct sn_pop_room {
    side sides[2];
    float *figures[2], *poses[2];
} sn_pop_room;

typedef struct causes {
    const sn_place *place;
    const char *text;
    int count;
    bool is_news, is_explained;
} causes;

/* The far side's inspection is the sweep's own. */
static sn_pop_room *room_of(sn_sweeping *sweep) {
    if (!sweep->pop_room) {
        sn_pop_room *room = sweep->pop_room = SN_NEW(sweep->arena, sn_pop_room, 1);
        room->sides[0] = (side){sweep->other_inspection, sn_new_figure(sweep)};
        room->sides[1] = (side){sweep->inspection, sn_new_figure(sweep)};
        for (int i = 0; i < 2; i++) {
            room->figures[i] = sn_new_figure(sweep);
            room->poses[i] = SN_NEW_ROWS(sweep->arena, sweep->skeleton->pose_floats);
        }
    }
    return sweep->pop_room;
}

static float poses_apart(sn_sweeping *sweep, const float *a, const float *b) {
    const sn_pop_room *room = room_of(sweep);
    sn_pose_to_figure(sweep, a, room->figures[0]);
    sn_pose_to_figure(sweep, b, room->figures[1]);
    return sn_apart(sweep, room->figures[0], room->figures[1]);
}

static const sn_rule_state *state_at(sn_sweeping *sweep, int at, int32_t rule) {
    return &room_of(sweep)->sides[at].seen->rules[rule];
}

static bool shows(sn_sweeping *sweep, int32_t rule) {
    return fmaxf(state_at(sweep, 0, rule)->shown, state_at(sweep, 1, rule)->shown) > 0.005F;
}

static double result_at(sn_sweeping *sweep, int at, const sn_use *use) {
    const sn_inspection *seen = room_of(sweep)->sides[at].seen;
    if (use->link) {
        return seen->links[use->link - sweep->inspected->links].output;
    }
    const sn_controller *controller = &sweep->animator->controllers[use->controller];
    const double value = seen->controllers[use->controller];
    const double span = controller->max > controller->min ? controller->max - controller->min : 1;
    return use->factor->key->kind == SN_KIND_QUANTITY ? value : (value - controller->min) / span;
}

static bool has_leapt(sn_sweeping *sweep, const sn_use *use, const sn_pop *pop) {
    const double change = fabs(result_at(sweep, 1, use) - result_at(sweep, 0, use));
    double bounds[2] = {0, 1};
    if (!use->link) {
        return pop->to < pop->from && change > 0;
    }
    if (!use->link->shape.wrap_output) {
        sn_link_bounds(&use->link->shape, bounds);
    }
    return change > (pop->is_sudden ? SUDDEN_CHANGE : STEEP_CHANGE) * (bounds[1] - bounds[0]);
}

static bool is_seam(const sn_use *use, const sn_pop *pop) {
    return pop->to < pop->from ||
           (use->link && (use->link->shape.repeat > 1 || use->link->shape.wrap_output));
}

/* Whether a `time` goes from its very end to its very start, or back. */
static bool goes_round(sn_sweeping *sweep, const sn_use *use, const sn_pop *pop) {
    const double factor = use->target->target.factor;
    const double from = fmin(fmax(factor * result_at(sweep, 0, use), 0), 1);
    const double to = fmin(fmax(factor * result_at(sweep, 1, use), 0), 1);
    return strcmp(use->target->key->name, "time") == 0 && is_seam(use, pop) && fabs(to - from) > 0.995;
}

static void add_cause(sn_sweeping *sweep, causes *found, const sn_place *place, const void *key,
                      const char *text) {
    const bool is_news = sn_is_new(sweep, "pop", (uintptr_t)key);
    found->is_news |= is_news;
    found->place = found->place ? found->place : place;
    if (++found->count <= MOST_NAMED) {
        found->text = sn_joined(sweep, found->text, ", and ", text);
    }
}

static void add_link_causes(sn_sweeping *sweep, int32_t rule, const sn_pop *pop, bool from_pose,
                            causes *found) {
    const sn_swept_rule *own = &sweep->rules[rule];
    const char *label = sweep->inspected->rules[rule].label;
    for (const sn_use *use = own->uses; use < SN_END(own->uses, own->use_count); use++) {
        const char *key = use->target->key->name;
        const bool is_ours =
            from_pose ? use->controller == SINEW_NONE : sn_dial_of(sweep, use->controller) == pop->dial;
        if (!is_ours || strcmp(key, "speed") == 0 || !has_leapt(sweep, use, pop)) {
            continue;
        }
        if (goes_round(sweep, use, pop)) {
            found->is_explained = true;
            sn_check_loop(sweep, rule, SINEW_NONE,
                          sn_format(sweep->arena, "is looped by %.100s through %s, as %s passes %s", label,
                                    sn_use_text(sweep, use), sn_dial_text(sweep, pop->dial),
                                    sn_value_text(sweep, pop->dial, pop->from)));
        } else if (sn_shows_last_pose(sweep, rule)) {
            found->is_explained = true; /* no time passes in a trial, so its last pose is a made-up one */
        } else {
            const char *what =
                use->target->name ? sn_format(sweep->arena, "\"%.60s\"", use->target->name) : key;
            add_cause(sweep, found, use->factor->place,
                      use->link ? use->link->description->place : use->factor->place,
                      sn_format(sweep->arena, "%s, in the %s of %.100s, goes from %s to %s",
                                sn_use_text(sweep, use), what, label,
                                sn_rough_text(sweep, result_at(sweep, 0, use)),
                                sn_rough_text(sweep, result_at(sweep, 1, use))));
        }
    }
}

static int32_t heaviest_branch(sn_sweeping *sweep, int at, const sn_rule_info *info) {
    const sn_branch_state *branches = room_of(sweep)->sides[at].seen->branches;
    int32_t heaviest = info->first_branch;
    for (int32_t i = heaviest; i < info->first_branch + info->branch_count; i++) {
        heaviest = branches[i].weight > branches[heaviest].weight + 0.1F ? i : heaviest;
    }
    return heaviest;
}

static const char *branch_text(const sn_sweeping *sweep, int32_t branch) {
    const sn_branch_info *info = &sweep->inspected->branches[branch];
    return info->clip == SINEW_NONE
               ? info->label
               : sn_format(sweep->arena, "\"%.60s\"", sn_clip_name(sweep->animator, info->clip));
}

/* Keys that step were put there by the clip's author. */
static bool clip_jumps_by_itself(sn_sweeping *sweep, int32_t rule) {
    const sn_playing_state playing[2] = {state_at(sweep, 0, rule)->playing,
                                         state_at(sweep, 1, rule)->playing};
    float *poses[2];
    if (playing[0].clip == SINEW_NONE || playing[0].clip != playing[1].clip) {
        return false;
    }
    for (int at = 0; at < 2; at++) {
        poses[at] = room_of(sweep)->poses[at];
        memcpy(poses[at], sweep->skeleton->rest, sweep->skeleton->pose_floats * sizeof(float));
        sn_sample(sweep->animator->kernels, &sweep->animator->clips[playing[at].clip]->changes,
                  playing[at].seconds, poses[at]);
    }
    return poses_apart(sweep, poses[0], poses[1]) >= 0.5F;
}

static void add_rule_cause(sn_sweeping *sweep, int32_t rule, const sn_pop *pop, causes *found) {
    const sn_rule_info *info = &sweep->inspected->rules[rule];
    const sn_value *axis = sweep->rules[rule].axes[0];
    const sn_place *place = info->description->place;
    add_link_causes(sweep, rule, pop, true, found);
    /* Each trial plants locked feet anew, or not, where in play they would ease. */
    const sn_value *lock = sn_given_key(sweep, rule, "lock");
    if (found->count > 0 || (lock && sn_flag(lock))) {
        return;
    }
    if (axis && heaviest_branch(sweep, 0, info) != heaviest_branch(sweep, 1, info)) {
        add_cause(sweep, found, axis->place, place,
                  sn_format(sweep->arena, "%.100s goes from %s to %s", info->label,
                            branch_text(sweep, heaviest_branch(sweep, 0, info)),
                            branch_text(sweep, heaviest_branch(sweep, 1, info))));
    } else if (clip_jumps_by_itself(sweep, rule)) {
        const sn_playing_state from = state_at(sweep, 0, rule)->playing;
        if (fabsf(from.seconds - state_at(sweep, 1, rule)->playing.seconds) >
            sweep->animator->clips[from.clip]->duration / 2) {
            sn_check_loop(sweep, rule, SINEW_NONE,
                          sn_format(sweep->arena, "is looped by %.100s", info->label));
        }
    } else {
        const bool comes_on =
            (state_at(sweep, 0, rule)->shown > 0) != (state_at(sweep, 1, rule)->shown > 0) ||
            sn_is_type(sweep, rule, "blend");
        add_cause(
            sweep, found, place, place,
            sn_format(sweep->arena, "%.100s %s", info->label, comes_on ? "changes all at once" : "flips"));
    }
}

/* The innermost of the first rules that make much more of the jump than they were given. */
static int32_t first_to_jump(sn_sweeping *sweep, float apart) {
    const sn_rule_info *rules = sweep->inspected->rules;
    int32_t found = SINEW_NONE;
    for (int32_t rule = 0; rule < (found != SINEW_NONE ? rules[found].end : sweep->inspected->rule_count);
         rule++) {
        const sn_rule_state *from = state_at(sweep, 0, rule);
        const sn_rule_state *to = state_at(sweep, 1, rule);
        const bool runs = from->effective > 0 && to->effective > 0;
        if (shows(sweep, rule) && (runs || rules[rule].parent == SINEW_NONE) &&
            poses_apart(sweep, from->after, to->after) >
                apart / 4 + 2 * poses_apart(sweep, from->before, to->before)) {
            found = rule;
        }
    }
    return found;
}

static const char *moment_text(const sn_sweeping *sweep, const sn_pop *pop) {
    const char *name = sn_dial_text(sweep, pop->dial);
    const char *from = sn_value_text(sweep, pop->dial, pop->from);
    const char *to = sn_value_text(sweep, pop->dial, pop->to);
    if (pop->to < pop->from) {
        return sn_format(sweep->arena, "the loop does not close, and the pose pops as %s wraps from %s to %s",
                         name, from, to);
    }
    return pop->is_sudden ? sn_format(sweep->arena, "the pose pops as %s passes %s", name, to)
                          : sn_format(sweep->arena, "the pose pops as %s goes from %s to %s", name, from, to);
}

void sn_report_pop(sn_sweeping *sweep, const sn_pop *pop) {
    const side *sides = room_of(sweep)->sides;
    causes found = {.text = ""};
    for (int at = 0; at < 2; at++) {
        sn_turn_dial(sweep, pop->dial, at == 0 ? pop->from : pop->to);
        sn_take_figure(sweep, sides[at].figure);
        sn_look_with(sweep, sides[at].seen);
    }
    for (int32_t rule = 0; rule < sweep->inspected->rule_count; rule++) {
        if (shows(sweep, rule)) {
            add_link_causes(sweep, rule, pop, false, &found);
        }
    }
    if (found.count == 0 && !found.is_explained) {
        const int32_t rule = first_to_jump(sweep, sn_apart(sweep, sides[0].figure, sides[1].figure));
        if (rule != SINEW_NONE) {
            add_rule_cause(sweep, rule, pop, &found);
        }
    }
    if (found.is_news) {
        sn_warn(sweep, found.place, "%s: %s%s, so %s%s", moment_text(sweep, pop), found.text,
                found.count > MOST_NAMED ? ", and more" : "",
                sn_jump_text(sweep, sides[0].figure, sides[1].figure),
                sn_setting_text(sweep, pop->setting, pop->dial));
    }
}
