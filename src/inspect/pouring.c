/* Pours each lane of the final pose backwards through the rules, as animator/shares.c does for clips. What
 * stays in a rule is its share, and what comes out at the start is the rest pose's. */
#include "animator/masking.h"
#include "inspect/inside.h"

typedef struct pouring {
    sn_looking *self;
    const sn_inspecting *inside;
    const sn_run *run;
    uint32_t lane;
    sinew_bone bone; /* none for a morph */
    int32_t hider;   /* the rule that last took all that was left */
    int32_t adders;  /* how many rules around the one at hand only add their result */
    float rest;
} pouring;

static pouring pouring_of(const sn_looking *self, const sn_run *run, uint32_t lane) {
    const sn_inspecting *inside = sn_inside_of(self->shown.inspected);
    const uint32_t at = inside->lanes[lane];
    const sinew_bone bone = at < inside->tracer.model->skeleton.morphs_at ? sn_bone_of(at) : SINEW_NONE;
    return (pouring){(sn_looking *)self, inside, run, lane, bone, .hider = SINEW_NONE};
}

/* Its own weight in this lane. */
static float weight_of(const pouring *job, int32_t rule) {
    const sn_rule_plan *plan = &job->inside->rule_plans[rule];
    const float covered = plan->coverage ? plan->coverage[job->lane] : 0;
    const bool changes = plan->rule.mask && covered == SN_CHANGEABLE;
    return changes ? job->run->inputs[plan->rule.mask + (uint32_t)job->bone] : covered;
}

static float divisor_of(const pouring *job, int32_t blend, float *total) {
    const sn_rule_info *rules = job->inside->rules;
    *total = 0;
    for (int32_t child = blend + 1; child < rules[blend].end; child = rules[child].end) {
        *total += job->self->shown.rules[child].weight * weight_of(job, child);
    }
    return fmaxf(*total, job->inside->rule_plans[blend].flow.threshold);
}

float sn_part_in_blend(const sn_looking *self, const sn_run *run, int32_t child) {
    const sn_inspecting *inside = sn_inside_of(self->shown.inspected);
    float most = 0;
    for (uint32_t lane = 0; lane < inside->lane_count; lane++) {
        const pouring job = pouring_of(self, run, lane);
        const float weight = self->shown.rules[child].weight * weight_of(&job, child);
        float total = 0;
        most =
            weight > 0 ? fmaxf(most, weight / divisor_of(&job, inside->rules[child].parent, &total)) : most;
    }
    return most;
}

/* Of two that hide a rule, the one that follows it sooner. */
static int32_t sooner(int32_t a, int32_t b) {
    return a == SINEW_NONE || (b != SINEW_NONE && b < a) ? b : a;
}

static void credit(const pouring *job, int32_t rule, float share) {
    sn_rule_state *state = &job->self->shown.rules[rule];
    const int32_t hider = share > 0 ? SINEW_NONE : job->hider;
    state->shown = fmaxf(state->shown, share);
    state->blamed = sooner(hider, state->blamed);
    if (job->bone != SINEW_NONE) {
        const size_t at = (size_t)rule * (size_t)job->inside->tracer.hierarchy.bone_count + (size_t)job->bone;
        job->self->bone_shares[at] = fmaxf(job->self->bone_shares[at], share);
        job->self->bone_hiders[at] = sooner(hider, job->self->bone_hiders[at]);
    }
}

static float pour(pouring *job, int32_t rule, float share);
static float pour_within(pouring *job, int32_t rule, float share);

/* `end` is the rule after the last of those in a row, or after the last within that. */
static float pour_in_order(pouring *job, int32_t parent, int32_t first, int32_t end, float share) {
    int32_t rule = end > first ? end - 1 : SINEW_NONE;
    while (rule != SINEW_NONE && job->inside->rules[rule].parent != parent) {
        rule = job->inside->rules[rule].parent;
    }
    for (; rule != SINEW_NONE; rule = job->inside->rule_plans[rule].previous) {
        share = pour(job, rule, share);
    }
    return share;
}

static float pour_average(pouring *job, int32_t rule, float share) {
    const sn_rule_info *rules = job->inside->rules;
    const int32_t hider = job->hider;
    float total = 0;
    const float divisor = divisor_of(job, rule, &total);
    float through = total > 0 ? share * (1 - total / divisor) : share;
    for (int32_t child = rule + 1; child < rules[rule].end; child = rules[child].end) {
        const float weight = job->self->shown.rules[child].weight * weight_of(job, child);
        job->hider = hider;
        through += weight > 0 ? pour_within(job, child, share * weight / divisor) : 0;
    }
    return through;
}

/* What the weights leave of 1 is a frozen pose's. */
static float pour_branches(pouring *job, int32_t rule, float share) {
    const sn_rule_info *info = &job->inside->rules[rule];
    const int32_t hider = job->hider;
    float through = 0;
    for (int32_t i = info->first_branch; i < info->first_branch + info->branch_count; i++) {
        const sn_branch_info *branch = &job->inside->shown.branches[i];
        const float weight = job->self->shown.branches[i].weight;
        if (weight > 0 && branch->clip == SINEW_NONE) {
            job->hider = hider;
            through += pour_in_order(job, rule, branch->first, branch->end, share * weight);
        }
    }
    return through;
}

static float slot_weight(const pouring *job, const sn_flow *flow) {
    sn_parts parts;
    memcpy(&parts, job->run->inputs + flow->at + (job->bone == SINEW_NONE ? SN_PARTS_FLOATS : 0),
           sizeof parts);
    return lanes_clamp(parts.weights[0] + parts.weights[1], 0, 1);
}

/* Shares out a rule's own result, and returns what the pose so far has in it. */
static float pour_within(pouring *job, int32_t rule, float share) {
    const sn_rule_info *info = &job->inside->rules[rule];
    const sn_rule_plan *plan = &job->inside->rule_plans[rule];
    const int32_t hider = job->hider;
    if (job->self->shown.rules[rule].idle != SN_WORKS) {
        return share;
    }
    const float own = plan->insides.slot ? share * slot_weight(job, &plan->flow) : share;
    float through = info->corrects ? share : share - own;
    credit(job, rule, own);
    job->adders += info->adds;
    if (plan->holding == SN_AVERAGED) {
        through = pour_average(job, rule, share);
    } else if (info->branch_count > 0) {
        through = pour_branches(job, rule, share);
    } else if (info->end > rule + 1) {
        through = pour_in_order(job, rule, rule + 1, info->end, share);
    }
    job->rest += plan->flow.from_rest && job->adders == 0 ? through : 0;
    job->adders -= info->adds;
    job->hider = hider;
    through = plan->flow.from_rest ? 0 : through;
    return info->adds ? share : through;
}

static float pour(pouring *job, int32_t rule, float share) {
    const float weight = fminf(job->self->shown.rules[rule].weight * weight_of(job, rule), 1);
    if (!(weight > 0)) {
        return share;
    }
    const float left = share * (1 - weight) + pour_within(job, rule, share * weight);
    job->hider = share > 0 && left == 0 ? rule : job->hider;
    return left;
}

/* Whether it carries what earlier rules did over to other bones. */
static bool reads_others(const sn_inspecting *inside, int32_t rule) {
    const sn_value *description = inside->rules[rule].description;
    return strcmp(description->type->name, "mirror") == 0 || strcmp(description->type->name, "copy") == 0 ||
           (inside->rule_plans[rule].reader == rule && sn_own_step_count(description) > 0);
}

/* A rule that is read before it is replaced still has an effect. */
static void mark_hidden(sn_looking *self) {
    const sn_inspecting *inside = sn_inside_of(self->shown.inspected);
    int32_t next_reader = INT32_MAX;
    for (int32_t rule = inside->shown.rule_count - 1; rule >= 0; rule--) {
        sn_rule_state *state = &self->shown.rules[rule];
        if (state->idle == SN_WORKS) {
            state->blamed = state->shown > 0 || next_reader <= state->blamed ? SINEW_NONE : state->blamed;
            state->idle = state->blamed != SINEW_NONE ? SN_HIDDEN : SN_WORKS;
        }
        next_reader = state->idle == SN_WORKS && reads_others(inside, rule) ? rule : next_reader;
    }
}

void sn_pour_shares(sn_looking *self, const sn_run *run) {
    const sn_inspecting *inside = sn_inside_of(self->shown.inspected);
    const int32_t count = inside->shown.rule_count;
    for (size_t i = 0; i < (size_t)count * (size_t)inside->tracer.hierarchy.bone_count; i++) {
        self->bone_shares[i] = 0;
        self->bone_hiders[i] = SINEW_NONE;
    }
    for (uint32_t lane = 0; lane < inside->lane_count; lane++) {
        pouring job = pouring_of(self, run, lane);
        const float through = pour_in_order(&job, SINEW_NONE, 0, count, 1);
        if (job.bone != SINEW_NONE && inside->lanes[lane] == sn_bone_at(job.bone)) {
            /* A layer starts from the pose below it. */
            self->shown.rest_shares[job.bone] = fminf(job.rest + (inside->tracer.below ? 0 : through), 1);
        }
    }
    mark_hidden(self);
}
