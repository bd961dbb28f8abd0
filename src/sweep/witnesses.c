/* Looks for a setting in which each rule and each branch shows. The other stages start from those. */
#include "base/hash.h"
#include "sweep/climbing.h"
#include "sweep/survey.h"
#include "sweep/trials.h"

enum { DRAWS = 48 };

typedef struct search {
    sn_sweeping *sweep;
    sn_setting *trial, *base;
    uint64_t last_seen; /* the hash of the setting that the inspection is of */
    const sn_setting *kept;
} search;

static void note(search *job, sn_witness *witness, float shown, bool is_sought) {
    if (shown > SN_TRACE && shown >= witness->shown * (is_sought ? 0.999F : 1.001F)) {
        job->kept = job->kept ? job->kept : sn_new_setting(job->sweep, job->trial);
        *witness = (sn_witness){shown, job->kept};
    }
}

/* Whatever happens to show gains a witness too. */
static void observe(search *job, int32_t sought) {
    sn_sweeping *sweep = job->sweep;
    const sn_inspected *inspected = sweep->inspected;
    const sn_inspection *seen = sweep->inspection;
    const uint64_t hash = sn_hash_setting(sweep, job->trial, SINEW_NONE);
    if (hash != job->last_seen) {
        job->last_seen = hash;
        job->kept = NULL;
        sn_enter(sweep, job->trial);
        sn_look(sweep);
    }
    for (int32_t rule = 0; rule < inspected->rule_count; rule++) {
        const sn_rule_state *state = &seen->rules[rule];
        sweep->rules[rule].has_run |= state->effective > 0;
        note(job, &sweep->rules[rule].witness, state->shown, rule == sought);
        sweep->rules[rule].hidden_by =
            state->idle == SN_HIDDEN ? state->blamed : sweep->rules[rule].hidden_by;
    }
    for (int32_t i = 0; i < inspected->branch_count; i++) {
        note(job, &sweep->branches[i],
             seen->branches[i].weight * seen->rules[inspected->branches[i].rule].shown, false);
    }
    for (sinew_bone bone = 0; bone < sweep->skeleton->bone_count && job->trial->filled == SINEW_NONE;
         bone++) {
        sweep->least_rest[bone] = fminf(sweep->least_rest[bone], seen->rest_shares[bone]);
    }
    sn_spend(sweep, 5 * (uint64_t)(inspected->rule_count + inspected->branch_count + sweep->dial_count));
}

/* A rule may be there for the levels of detail at which those over it are left out. */
static void try_least_detail(search *job, int32_t rule) {
    const sn_rule_info *rules = job->sweep->inspected->rules;
    job->trial->detail = 0;
    for (int32_t at = rule; at != SINEW_NONE; at = rules[at].parent) {
        const int32_t own = (int32_t)rules[at].description->items[SN_RULE_DETAIL].numbers[0];
        job->trial->detail = own > job->trial->detail ? own : job->trial->detail;
    }
    observe(job, SINEW_NONE);
}

static void try_each_dial(search *job, const sn_list *dials, const sn_witness *witness) {
    for (int32_t i = 0; i < dials->count; i++) {
        const sn_dial *dial = &job->sweep->dials[dials->items[i]];
        for (int32_t stop = 0; stop < dial->stop_count && !witness->setting && sn_spend(job->sweep, 0);
             stop++) {
            sn_copy_setting(job->sweep, job->base, job->trial);
            job->trial->values[dials->items[i]] = dial->stops[stop];
            observe(job, SINEW_NONE);
        }
    }
}

/* Half of the draws are at an end of a range, where most weights are 0 or 1. */
static void try_draws(search *job, sn_wish wish, const sn_witness *witness) {
    sn_sweeping *sweep = job->sweep;
    for (uint64_t draw = 0; draw < DRAWS && !witness->setting && sn_spend(sweep, 0); draw++) {
        sn_copy_setting(sweep, job->base, job->trial);
        for (int32_t i = 0; i < sweep->dial_count; i++) {
            const sn_dial *dial = &sweep->dials[i];
            const uint64_t random = sn_hash_word(sn_hash_word(sn_hash_word(draw, 1), (uint64_t)i), draw) >> 8;
            const uint64_t count = (uint64_t)dial->stop_count;
            const bool is_at_end = draw % 2 == 0 && i < sweep->first_machine;
            if (count > 0) {
                job->trial->values[i] = dial->stops[is_at_end ? random % 2 * (count - 1) : random % count];
            }
        }
        wish.lower_from =
            draw % 4 == 3 ? sweep->inspected->rules[wish.rule].end : sweep->inspected->rule_count;
        sn_climb_to(sweep, wish, job->trial);
        observe(job, SINEW_NONE);
    }
}

/* For what the links alone do not tell. */
static void insist(search *job, sn_wish wish, const sn_witness *witness) {
    sn_sweeping *sweep = job->sweep;
    const int32_t hider = sweep->rules[wish.rule].hidden_by;
    sn_copy_setting(sweep, job->trial, job->base);
    try_least_detail(job, wish.rule);
    try_each_dial(job, &sweep->rules[wish.rule].dials, witness);
    if (hider != SINEW_NONE && !witness->setting) {
        sn_list dials = {0};
        for (int32_t rule = hider; rule < sweep->inspected->rules[hider].end; rule++) {
            for (int32_t i = 0; i < sweep->rules[rule].dials.count; i++) {
                sn_add_once(sweep, &dials, sweep->rules[rule].dials.items[i]);
            }
        }
        try_each_dial(job, &dials, witness);
    }
    try_draws(job, wish, witness);
}

/* Returns false if it ran out of time. */
static bool seek(search *job, int32_t rule, int32_t branch, bool insists) {
    sn_sweeping *sweep = job->sweep;
    const sn_witness *witness = branch != SINEW_NONE ? &sweep->branches[branch] : &sweep->rules[rule].witness;
    const sn_wish wish = {rule, branch, .lower_from = sweep->inspected->rules[rule].end};
    if (insists ? witness->setting != NULL : branch != SINEW_NONE && witness->shown >= 1) {
        return true;
    }
    if (!sn_spend(sweep, 0)) {
        return false;
    }
    sn_copy_setting(sweep, &sweep->first, job->trial);
    job->trial->filled = sn_needs_filling(sweep, rule) ? rule : SINEW_NONE;
    sn_climb_to(sweep, wish, job->trial);
    observe(job, branch == SINEW_NONE ? rule : SINEW_NONE);
    if (insists && !witness->setting && sweep->inspected->rules[rule].dropped == SN_WORKS) {
        insist(job, wish, witness);
    }
    return sn_spend(sweep, 0);
}

static bool is_worth_seeking(const sn_sweeping *sweep, int32_t rule, bool insists) {
    const sn_rule_info *rules = sweep->inspected->rules;
    const int32_t branch = rules[rule].branch;
    const int32_t parent = rules[rule].parent;
    const bool is_shut_in = (parent != SINEW_NONE && !sweep->rules[parent].witness.setting) ||
                            (branch != SINEW_NONE && !sweep->branches[branch].setting);
    return rules[rule].dropped == SN_WORKS && !(branch != SINEW_NONE && sweep->is_unreachable[branch]) &&
           !(insists && is_shut_in);
}

void sn_find_witnesses(sn_sweeping *sweep) {
    const sn_inspected *inspected = sweep->inspected;
    search job = {sweep, sn_new_setting(sweep, &sweep->first), sn_new_setting(sweep, &sweep->first), 0, NULL};
    sweep->least_rest = SN_NEW(sweep->arena, float, sweep->skeleton->bone_count);
    for (sinew_bone bone = 0; bone < sweep->skeleton->bone_count; bone++) {
        sweep->least_rest[bone] = 1;
    }
    observe(&job, SINEW_NONE);
    for (int insists = 0; insists < 2; insists++) {
        for (int32_t rule = 0; rule < inspected->rule_count; rule++) {
            const sn_rule_info *info = &inspected->rules[rule];
            if (!is_worth_seeking(sweep, rule, insists)) {
                continue;
            }
            bool is_finished = seek(&job, rule, SINEW_NONE, insists);
            const bool shows = sweep->rules[rule].witness.setting != NULL;
            for (int32_t i = info->first_branch; i < info->first_branch + info->branch_count && shows; i++) {
                is_finished &= sweep->is_unreachable[i] || seek(&job, rule, i, insists);
            }
            sweep->rules[rule].is_undecided = !is_finished;
        }
    }
}
