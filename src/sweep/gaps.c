/* Settings in which the clips' weights fall short, so that the rest pose leaks through. */
#include "animator/sequence.h"
#include "sweep/climbing.h"
#include "sweep/survey.h"
#include "sweep/trials.h"
#include "sweep/words.h"

enum { MOST_STRETCHES = 3, MOST_WEIGHTS = 3, EDGE_HALVINGS = 10 };

#define NOTICED_LEAK 0.05F

typedef struct leak {
    float share;
    sinew_bone bone;
    int32_t rule, branch; /* the lowest base under the bone: a rule, or a branch of it that is empty */
    int32_t lightest;     /* that rule or one around it */
} leak;

typedef struct search {
    sn_sweeping *sweep;
    const bool *matters; /* per bone */
    sn_setting *setting, *turned;
} search;

static bool plays_clips(const sn_sweeping *sweep, int32_t rule) {
    return sn_is_coverer(sweep, rule) &&
           (sn_given_key(sweep, rule, "clip") || sweep->inspected->rules[rule].branch_count > 0);
}

static bool is_in_live_branches(const sn_sweeping *sweep, int32_t rule) {
    const sn_rule_info *rules = sweep->inspected->rules;
    bool is_live = true;
    for (int32_t at = rule; at != SINEW_NONE; at = rules[at].parent) {
        is_live &= rules[at].branch == SINEW_NONE || sweep->inspection->branches[rules[at].branch].weight > 0;
    }
    return is_live;
}

static bool is_base_of(sn_sweeping *sweep, int32_t rule, sinew_bone bone) {
    return plays_clips(sweep, rule) && sn_mask_of(sweep, rule)[bone] > 0 &&
           sn_has_channel(sweep, rule, SN_ROTATION);
}

static bool holds_base(sn_sweeping *sweep, int32_t first, int32_t end, sinew_bone bone) {
    bool any = false;
    for (int32_t rule = first; rule < end && !any; rule++) {
        any = is_base_of(sweep, rule, bone);
    }
    return any;
}

/* A branch that shows and has no clip for the bone, while another of its rule has one. */
static int32_t empty_branch_of(sn_sweeping *sweep, int32_t rule, sinew_bone bone) {
    const sn_rule_info *info = &sweep->inspected->rules[rule];
    for (int32_t i = info->first_branch; i < info->first_branch + info->branch_count; i++) {
        const sn_branch_info *branch = &sweep->inspected->branches[i];
        if (branch->clip == SINEW_NONE && sweep->inspection->branches[i].weight > 0 &&
            !holds_base(sweep, branch->first, branch->end, bone) &&
            holds_base(sweep, rule, info->end, bone)) {
            return i;
        }
    }
    return SINEW_NONE;
}

/* A group that starts from rest and plays no clip puts bones to rest on purpose. */
static void blame(sn_sweeping *sweep, leak *found) {
    const sn_inspected *inspected = sweep->inspected;
    for (int32_t rule = 0; rule < inspected->rule_count; rule++) {
        const sn_value *start = sn_given_key(sweep, rule, "start");
        if (!is_in_live_branches(sweep, rule) || inspected->rules[rule].adds) {
            continue;
        }
        if (start && start->index == SN_START_REST && sn_share_of(sweep->inspection, rule, found->bone) > 0) {
            found->rule = found->branch = SINEW_NONE;
            if (!holds_base(sweep, rule, inspected->rules[rule].end, found->bone)) {
                return;
            }
        }
        const int32_t branch =
            found->rule == SINEW_NONE ? empty_branch_of(sweep, rule, found->bone) : SINEW_NONE;
        if (found->rule == SINEW_NONE && (branch != SINEW_NONE || is_base_of(sweep, rule, found->bone))) {
            found->rule = rule;
            found->branch = branch;
        }
    }
}

/* Of a rule and those around it, the one with the least weight of its own. */
static int32_t lightest_around(const sn_sweeping *sweep, int32_t rule) {
    const sn_rule_state *states = sweep->inspection->rules;
    for (int32_t at = rule; at != SINEW_NONE; at = sweep->inspected->rules[at].parent) {
        rule = states[at].weight < states[rule].weight ? at : rule;
    }
    return rule;
}

/* Its `rule` is none if there is no gap. */
static leak leak_at(search *job, int32_t dial, float value) {
    sn_sweeping *sweep = job->sweep;
    leak found = {0, SINEW_NONE, SINEW_NONE, SINEW_NONE, SINEW_NONE};
    sn_turn_dial(sweep, dial, value);
    const sn_inspection *seen = sn_look(sweep);
    for (sinew_bone bone = 0; bone < sweep->skeleton->bone_count; bone++) {
        const bool is_named_badly = found.bone != SINEW_NONE && !sn_is_seen(sweep, found.bone);
        if (job->matters[bone] &&
            seen->rest_shares[bone] > found.share + (is_named_badly ? -SN_TRACE : SN_TRACE)) {
            found.share = seen->rest_shares[bone];
            found.bone = bone;
        }
    }
    bool counts = found.share >= NOTICED_LEAK;
    sn_copy_setting(sweep, job->setting, job->turned);
    if (dial != SINEW_NONE) {
        job->turned->values[dial] = value;
    }
    for (sinew_machine machine = 0; machine < sweep->dial_count - sweep->first_machine && counts; machine++) {
        counts = !(seen->rules[sweep->machine_rules[machine]].effective > 0 &&
                   sn_is_being_left(sweep, machine, job->turned));
    }
    if (counts) {
        blame(sweep, &found);
        found.lightest = lightest_around(sweep, found.rule);
    }
    return found;
}

static bool is_same_gap(leak a, leak b) {
    return a.rule == b.rule && a.branch == b.branch;
}

/* Between a value in the gap and one outside, where the rest pose stops showing at all. */
static float edge_between(search *job, int32_t dial, sinew_bone bone, float inside, float outside) {
    for (int i = 0; i < EDGE_HALVINGS; i++) {
        const float middle = inside / 2 + outside / 2;
        sn_turn_dial(job->sweep, dial, middle);
        *(sn_look(job->sweep)->rest_shares[bone] > 0 ? &inside : &outside) = middle;
    }
    return outside;
}

static const char *stretches_text(search *job, int32_t index, const leak *leaks, leak gap) {
    sn_sweeping *sweep = job->sweep;
    const sn_dial *dial = &sweep->dials[index];
    const char *list = "";
    int count = 0;
    for (int32_t first = 0; first < dial->stop_count && count < MOST_STRETCHES; first++) {
        int32_t last = first;
        if (!is_same_gap(leaks[first], gap)) {
            continue;
        }
        while (last + 1 < dial->stop_count && leaks[last + 1].share > SN_TRACE) {
            last++;
        }
        while (first > 0 && leaks[first - 1].share > SN_TRACE) {
            first--;
        }
        const float from =
            first > 0 ? edge_between(job, index, gap.bone, dial->stops[first], dial->stops[first - 1])
                      : dial->min;
        const float to = last + 1 < dial->stop_count
                             ? edge_between(job, index, gap.bone, dial->stops[last], dial->stops[last + 1])
                             : dial->top;
        list = sn_joined(
            sweep, list, " and ",
            sn_format(sweep->arena, "from %s to %s", sn_rough_text(sweep, from), sn_rough_text(sweep, to)));
        first = last;
        count++;
    }
    return list;
}

static const char *weights_text(sn_sweeping *sweep, leak gap) {
    const char *list = "";
    int count = 0;
    for (int32_t rule = gap.rule; rule < sweep->inspected->rule_count && count < MOST_WEIGHTS; rule++) {
        if (!is_base_of(sweep, rule, gap.bone) || !is_in_live_branches(sweep, rule)) {
            continue;
        }
        const int32_t lightest = lightest_around(sweep, rule);
        const int32_t held_by = sweep->inspection->rules[lightest].held_by;
        const char *link = "";
        for (int32_t i = 0; i < sweep->rules[lightest].use_count; i++) {
            const sn_use *use = &sweep->rules[lightest].uses[i];
            if (use->target == sn_weight_of(sweep, lightest) &&
                (held_by == SINEW_NONE || use->factor == &use->target->items[held_by])) {
                link = sn_format(sweep->arena, " by %s", sn_use_text(sweep, use));
            }
        }
        const float weight = sweep->inspection->rules[lightest].weight * sn_mask_of(sweep, rule)[gap.bone];
        list = sn_joined(sweep, list, ", ",
                         sn_format(sweep->arena, "%.100s has %s%s", sweep->inspected->rules[lightest].label,
                                   sn_rough_text(sweep, weight), link));
        rule = sweep->inspected->rules[lightest].end - 1;
        count++;
    }
    return list;
}

static void report(search *job, leak gap, int32_t dial, float value, const char *stretches) {
    sn_sweeping *sweep = job->sweep;
    const sn_rule_info *info = &sweep->inspected->rules[gap.rule];
    const sn_branch_info *branch = gap.branch != SINEW_NONE ? &sweep->inspected->branches[gap.branch] : NULL;
    sn_turn_dial(sweep, dial, value);
    sn_look(sweep);
    const char *where = dial == SINEW_NONE
                            ? ""
                            : sn_format(sweep->arena, " for %s %s, most at %s", sn_dial_text(sweep, dial),
                                        stretches, sn_value_text(sweep, dial, value));
    sn_warn(sweep, branch ? branch->place : sn_weight_of(sweep, gap.lightest)->place,
            "there is a gap%s: the rest pose leaks through by %d%% in \"%.60s\", as %s%s", where,
            (int)roundf(100 * gap.share), sweep->skeleton->bones[gap.bone].name,
            branch
                ? sn_format(sweep->arena, "%.100s of %.100s has no clip for it", branch->label, info->label)
                : weights_text(sweep, gap),
            sn_setting_text(sweep, job->setting, dial));
}

/* The weight of an outer rule leaves one gap under all that it holds. */
static bool is_news(sn_sweeping *sweep, leak gap) {
    const int32_t owner = gap.branch != SINEW_NONE ? gap.rule : gap.lightest;
    return gap.rule != SINEW_NONE && sn_is_new(sweep, "gap", (uint64_t)owner << 32 | (uint32_t)gap.branch);
}

/* A gap that is as wide at all of a controller's values is not of its making. */
static void scan(search *job, int32_t index, leak *leaks) {
    const sn_dial *dial = &job->sweep->dials[index];
    bool varies = false;
    for (int32_t i = 0; i < dial->stop_count; i++) {
        if (!sn_spend(job->sweep, 0)) {
            return;
        }
        leaks[i] = leak_at(job, index, dial->stops[i]);
        varies |= fabsf(leaks[i].share - leaks[0].share) > SN_TRACE || !is_same_gap(leaks[i], leaks[0]);
    }
    for (int32_t i = 0; i < dial->stop_count && varies; i++) {
        if (!is_news(job->sweep, leaks[i])) {
            continue;
        }
        int32_t worst = i;
        for (int32_t k = i; k < dial->stop_count; k++) {
            worst =
                is_same_gap(leaks[k], leaks[i]) && leaks[k].share > leaks[worst].share + SN_TRACE ? k : worst;
        }
        report(job, leaks[worst], index, dial->stops[worst], stretches_text(job, index, leaks, leaks[worst]));
    }
}

static void search_from(search *job, sn_wish wish, leak *leaks) {
    sn_sweeping *sweep = job->sweep;
    sn_copy_setting(sweep, &sweep->first, job->setting);
    sn_climb_to(sweep, wish, job->setting);
    if (!sn_is_new(sweep, "gap search", sn_hash_setting(sweep, job->setting, SINEW_NONE))) {
        return;
    }
    sn_enter(sweep, job->setting);
    for (int32_t dial = 0; dial < sweep->first_machine; dial++) {
        if (sweep->dials[dial].coverers.count > 0 &&
            sn_is_new(sweep, "gap scan", sn_hash_setting(sweep, job->setting, dial))) {
            scan(job, dial, leaks);
        }
    }
    const leak gap = leak_at(job, SINEW_NONE, 0);
    if (is_news(sweep, gap)) {
        report(job, gap, SINEW_NONE, 0, NULL);
    }
}

/* Most animators lie on a clip that always covers all, and then there is nothing to look for. */
static bool is_sealed(const search *job) {
    sn_sweeping *sweep = job->sweep;
    bool is_sealed = false;
    for (int32_t rule = 0; rule < sweep->inspected->rule_count; rule++) {
        const sn_rule_info *info = &sweep->inspected->rules[rule];
        const sn_value *start = sn_given_key(sweep, rule, "start");
        const sn_target weight = sn_weight_of(sweep, rule)->target;
        bool seals = info->parent == SINEW_NONE && info->end == rule + 1 && plays_clips(sweep, rule) &&
                     weight.input == SN_INPUT_ONE && weight.factor >= 1 &&
                     !sn_given_key(sweep, rule, "missing") && sweep->rules[rule].witness.setting &&
                     sn_has_channel(sweep, rule, SN_ROTATION);
        for (int32_t i = info->first_branch; i < info->first_branch + info->branch_count && seals; i++) {
            seals = sweep->inspected->branches[i].clip != SINEW_NONE;
        }
        const sn_value *clip = sn_given_key(sweep, rule, "clip");
        seals = seals && (!clip || sweep->animator->clips[clip->index]->has_bone_keys);
        for (sinew_bone bone = 0; bone < sweep->skeleton->bone_count && seals; bone++) {
            seals = !job->matters[bone] || sn_mask_of(sweep, rule)[bone] >= 1;
        }
        is_sealed = seals || (is_sealed && !(start && start->index == SN_START_REST && !info->adds));
    }
    return is_sealed;
}

void sn_find_gaps(sn_sweeping *sweep) {
    const sn_inspected *inspected = sweep->inspected;
    search job = {sweep, sn_find_posed_bones(sweep), sn_new_setting(sweep, &sweep->first),
                  sn_new_setting(sweep, &sweep->first)};
    if (!job.matters || is_sealed(&job)) {
        return;
    }
    int32_t most_stops = 0;
    for (int32_t dial = 0; dial < sweep->first_machine; dial++) {
        most_stops = sweep->dials[dial].stop_count > most_stops ? sweep->dials[dial].stop_count : most_stops;
    }
    leak *leaks = SN_NEW(sweep->arena, leak, most_stops);
    search_from(&job, (sn_wish){SINEW_NONE, SINEW_NONE, .lower_from = 0}, leaks);
    for (int32_t i = 0; i < inspected->branch_count && sn_spend(sweep, 0); i++) {
        if (inspected->branches[i].clip == SINEW_NONE && sweep->branches[i].setting) {
            search_from(&job, (sn_wish){inspected->branches[i].rule, i, .ignores_weights = true}, leaks);
        }
    }
    for (int32_t rule = 0; rule < inspected->rule_count && sn_spend(sweep, 0); rule++) {
        const sn_value *start = sn_given_key(sweep, rule, "start");
        if (start && start->index == SN_START_REST && sweep->rules[rule].witness.setting) {
            search_from(&job, (sn_wish){rule, SINEW_NONE, .lower_from = rule + 1}, leaks);
        }
    }
    /* A gap with full cover all around it is reached from where a clip beside it shows. */
    for (int32_t rule = 0; rule < inspected->rule_count && sn_spend(sweep, 0); rule++) {
        if (plays_clips(sweep, rule) && sweep->rules[rule].witness.setting) {
            search_from(&job, (sn_wish){rule, SINEW_NONE, .lower_from = 0}, leaks);
        }
    }
}
