/* IK goals that the tip does not get to. */
#include "sweep/survey.h"
#include "sweep/trials.h"
#include "sweep/words.h"

enum { MOST_STOPS = 24, MOMENTS = 12, PASSES = 2 };

/* While a rule fades in, the rest of the body may still be on its way. */
#define LEAST_SHARE 0.5F

typedef struct search {
    sn_sweeping *sweep;
    int32_t rule;
    sn_setting *trial, *worst;
    float miss;
} search;

static void try_setting(search *job) {
    sn_sweeping *sweep = job->sweep;
    sn_enter(sweep, job->trial);
    const sn_rule_state *state = &sn_look(sweep)->rules[job->rule];
    if (state->shown >= LEAST_SHARE * sweep->rules[job->rule].witness.shown &&
        state->goal.miss > job->miss + sn_noticed_length(sweep) / 4) {
        job->miss = state->goal.miss;
        sn_copy_setting(sweep, job->trial, job->worst);
    }
    sn_copy_setting(sweep, job->worst, job->trial);
}

static void try_dial(search *job, int32_t index) {
    const sn_dial *dial = &job->sweep->dials[index];
    const int32_t count =
        dial->stop_count < MOST_STOPS || index >= job->sweep->first_machine ? dial->stop_count : MOST_STOPS;
    for (int32_t i = 0; i < count && sn_spend(job->sweep, 0); i++) {
        job->trial->values[index] =
            dial->stops[count > 1 ? (int64_t)i * (dial->stop_count - 1) / (count - 1) : 0];
        try_setting(job);
    }
}

static void try_moments(search *job) {
    for (int i = 1; i <= MOMENTS && sn_spend(job->sweep, 0); i++) {
        job->trial->seconds = 0.03F * (float)(i * (i + 2));
        try_setting(job);
    }
}

/* Brings in each rule before it as that was seen to show, since one dial alone may not. */
static void try_earlier_rules(search *job) {
    sn_sweeping *sweep = job->sweep;
    for (int32_t rule = 0; rule < job->rule && sn_spend(sweep, 0); rule++) {
        const sn_swept_rule *own = &sweep->rules[rule];
        for (int32_t i = 0; i < own->dials.count && own->witness.setting; i++) {
            job->trial->values[own->dials.items[i]] = own->witness.setting->values[own->dials.items[i]];
        }
        if (own->dials.count > 1) {
            try_setting(job);
        }
        sn_copy_setting(sweep, job->worst, job->trial);
    }
}

static float chain_length(sn_sweeping *sweep, int32_t rule, const float *figure) {
    const sinew_bone root = sn_given_key(sweep, rule, "root")->index;
    const sn_value *offset = sn_given_key(sweep, rule, "offset");
    float length =
        offset ? (float)hypot(hypot(offset->numbers[0], offset->numbers[1]), offset->numbers[2]) : 0;
    for (sinew_bone bone = sn_given_key(sweep, rule, "tip")->index; bone != root;
         bone = sweep->skeleton->parents[bone]) {
        length += sn_bone_distance(figure, bone, sweep->skeleton->parents[bone]);
    }
    return length;
}

static void report(search *job, float *figure) {
    sn_sweeping *sweep = job->sweep;
    const sn_rule_info *info = &sweep->inspected->rules[job->rule];
    const sn_value *goal = sn_given_key(sweep, job->rule, "goal");
    const sn_value *root = sn_given_key(sweep, job->rule, "root");
    sn_enter(sweep, job->worst);
    const sn_rule_state *state = &sn_look(sweep)->rules[job->rule];
    sn_pose_to_figure(sweep, state->before, figure);
    const float *origin = figure + 12 * root->index + 3;
    const float *at = state->goal.at;
    const float distance = hypotf(hypotf(at[0] - origin[0], at[1] - origin[4]), at[2] - origin[8]);
    const float length = chain_length(sweep, job->rule, figure);
    const char *why = sn_given_key(sweep, job->rule, "limits") ? ", where its limits do not let it bend"
                                                               : ", where it cannot fold to";
    sn_warn(sweep, goal ? goal->place : info->description->place,
            "the goal%s of %.100s is out of reach by %s units: it is %s from \"%.60s\"%s%s",
            goal && goal->text ? sn_format(sweep->arena, " \"%.60s\", at its first value,", goal->text) : "",
            info->label, sn_rough_text(sweep, job->miss), sn_rough_text(sweep, distance), root->text,
            distance > length - job->miss
                ? sn_format(sweep->arena, ", and the chain is %s long", sn_rough_text(sweep, length))
                : why,
            sn_setting_text(sweep, job->worst, SINEW_NONE));
}

/* A `reach` that the chain can fill says that goals are meant to be farther. */
static bool expects_far_goals(sn_sweeping *sweep, int32_t rule, float *figure) {
    const sn_value *reach = sn_given_key(sweep, rule, "reach");
    sn_pose_to_figure(sweep, sweep->skeleton->rest, figure);
    return reach && sn_number(reach->items) > 0 &&
           (sn_number(reach->items) <= chain_length(sweep, rule, figure) + sn_noticed_length(sweep) ||
            sn_given_key(sweep, rule, "root")->index == sn_given_key(sweep, rule, "tip")->index);
}

void sn_find_missed_goals(sn_sweeping *sweep) {
    search job = {sweep, 0, sn_new_setting(sweep, &sweep->first), sn_new_setting(sweep, &sweep->first), 0};
    float *figure = sn_new_figure(sweep);
    sn_list dials = {0};
    /* A first round tries each goal once, in case there is no time for more. */
    for (int round = 0; round < 2; round++) {
        for (job.rule = 0; job.rule < sweep->inspected->rule_count && sn_spend(sweep, 0); job.rule++) {
            const sn_setting *witness = sweep->rules[job.rule].witness.setting;
            if (round > 0) {
                sn_add_read_dials(sweep, job.rule, &dials);
            }
            if (!witness || !sn_is_type(sweep, job.rule, "ik") ||
                expects_far_goals(sweep, job.rule, figure)) {
                continue;
            }
            sn_copy_setting(sweep, witness, job.trial);
            sn_copy_setting(sweep, witness, job.worst);
            job.miss = -sn_noticed_length(sweep);
            try_setting(&job);
            for (int pass = 0; pass < round * PASSES && job.miss < sn_noticed_length(sweep); pass++) {
                try_earlier_rules(&job);
                for (int32_t i = 0; i < dials.count; i++) {
                    try_dial(&job, dials.items[i]);
                }
                try_moments(&job);
            }
            if (job.miss >= sn_noticed_length(sweep) && sn_is_new(sweep, "goal", (uint64_t)job.rule)) {
                report(&job, figure);
            }
        }
    }
}
