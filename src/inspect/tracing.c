/* Prepares and runs the tracer. Its rules are constant like any, so they record into the run's scratch: two
 * poses for each rule, and then a number for each that says whether it ran. */
#include "animator/stages.h"
#include "inspect/inside.h"

typedef struct recorder {
    const sn_inspecting *self;
    int32_t rule;
} recorder;

static size_t pose_floats(const sn_inspecting *self) {
    return self->tracer.model->skeleton.pose_floats;
}

static float *record_of(const sn_inspecting *self, const sn_run *run, int32_t rule) {
    return run->scratch + (self->records + 2 * (size_t)rule) * pose_floats(self);
}

static float *marks_of(const sn_inspecting *self, const sn_run *run) {
    return record_of(self, run, self->shown.rule_count);
}

static void record(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const recorder *own = rule->data;
    const size_t floats = pose_floats(own->self);
    float *before = record_of(own->self, run, own->rule);
    sn_rule wrapped = own->self->rule_plans[own->rule].rule;
    wrapped.blocks = rule->blocks; /* a blend takes its children's weights away */
    memcpy(before, pose, floats * sizeof(float));
    wrapped.evaluate(&wrapped, run, weight, pose);
    memcpy(before + floats, pose, floats * sizeof(float));
    /* A blend's children leave normalising to it. */
    const int32_t parent = own->self->rules[own->rule].parent;
    if (parent != SINEW_NONE && own->self->rule_plans[parent].holding == SN_AVERAGED) {
        run->kernels->normalize(&run->level->live, before + floats);
    }
    marks_of(own->self, run)[own->rule] = 1;
}

void sn_trace(sn_looking *self, const sn_run *run) {
    const sn_inspecting *inside = sn_inside_of(self->shown.inspected);
    const sn_level *level = run->level;
    float *marks = marks_of(inside, run);
    memset(marks, 0, (size_t)inside->shown.rule_count * sizeof(float));
    sn_copy_pose(run, run->rest, self->traced);
    for (uint32_t i = 0; i < level->rule_count; i++) {
        const float weight = sn_gate_weight(&level->gates[i], run->inputs, run->detail);
        if (weight > 0) {
            level->rules[i].evaluate(&level->rules[i], run, weight, self->traced);
        }
    }
    sn_rule_state *states = self->shown.rules;
    for (int32_t i = 0; i < inside->shown.rule_count; i++) {
        const sn_rule_plan *plan = &inside->rule_plans[i];
        const sn_value *description = inside->rules[i].description;
        const int32_t parent = inside->rules[i].parent;
        if (marks[i] != 0) {
            states[i].before = record_of(inside, run, i);
            states[i].after = states[i].before + pose_floats(inside);
            continue;
        }
        const bool from_rest = parent == SINEW_NONE || inside->rule_plans[parent].flow.from_rest;
        const float *first = from_rest ? run->rest : states[parent].before;
        states[i].before = states[i].after =
            plan->previous != SINEW_NONE ? states[plan->previous].after : first;
        for (uint32_t step = 0; plan->reader == i && step < sn_own_step_count(description); step++) {
            sn_take_pose_step(&inside->tracer.pose_steps[description->first_step + step], run,
                              states[i].before);
        }
    }
}

/* ---- At load */

typedef struct wrapping {
    sn_inspecting *self;
    int32_t *lanes_at; /* per place in a pose: its lane + 1, or 0 */
} wrapping;

static void list_lanes(wrapping *job, const sn_preparing *prep, const sn_blocks *live) {
    const sn_skeleton *skeleton = prep->skeleton;
    sn_inspecting *self = job->self;
    job->lanes_at = SN_NEW(prep->scratch, int32_t, skeleton->pose_floats);
    for (uint32_t i = 0; i < (live->rotation_count + live->row_count) * SN_ROW; i++) {
        const uint32_t at = live->at[i / SN_ROW] + i % SN_ROW;
        if (at >= skeleton->morphs_at ? at - skeleton->morphs_at < (uint32_t)skeleton->morph_count
                                      : sn_bone_of(at) < skeleton->bone_count) {
            *SN_PUSH(prep->scratch, self->lanes, self->lane_count) = at;
            job->lanes_at[at] = (int32_t)self->lane_count;
        }
    }
}

static bool is_in_chain(const sn_skeleton *skeleton, const sn_goal_plan *goal, sinew_bone bone) {
    sinew_bone joint = goal->tip;
    while (joint != bone && joint != goal->root) {
        joint = skeleton->parents[joint];
    }
    return joint == bone;
}

/* The blocks of an `ik` are its whole mask, of which it only changes its chain. */
static float *coverage_of(const wrapping *job, const sn_preparing *prep, const sn_blocks *blocks,
                          sn_goal_plan *goal) {
    float *coverage = SN_NEW(prep->scratch, float, job->self->lane_count);
    for (uint32_t i = 0; i < (blocks->rotation_count + blocks->row_count) * SN_ROW; i++) {
        const uint32_t at = blocks->at[i / SN_ROW] + i % SN_ROW;
        const float weight = blocks->weights ? blocks->weights[i] : 1;
        if (job->lanes_at[at] == 0 || weight == 0 ||
            (goal && !goal->aims && !is_in_chain(prep->skeleton, goal, sn_bone_of(at)))) {
            continue;
        }
        coverage[job->lanes_at[at] - 1] = weight;
        if (goal && goal->aims && sn_bone_of(at) > goal->tip) {
            goal->tip = sn_bone_of(at);
        }
    }
    return coverage;
}

static void wrap(void *user, const sn_preparing *prep, const sn_value *description, sn_rule *rule) {
    const wrapping *job = user;
    sn_rule_info *info = &job->self->rules[description->index];
    sn_rule_plan *plan = &job->self->rule_plans[description->index];
    const recorder own = {job->self, description->index};
    plan->rule = *rule;
    plan->flow = *prep->flow;
    plan->coverage = coverage_of(job, prep, &rule->blocks, plan->goal);
    info->dropped = SN_WORKS;
    info->adds |= plan->flow.adds;
    info->corrects = plan->flow.kind == SN_FLOW_PASS || plan->flow.kind == SN_FLOW_MIRROR;
    *rule = (sn_rule){.evaluate = record,
                      .data = SN_COPY(prep->scratch, recorder, &own, 1),
                      .blocks = rule->blocks,
                      .mask = rule->mask,
                      .overlay = rule->overlay};
}

/* The fullest level serves every detail, as gates look at that while they run. */
void sn_prepare_tracer(sn_inspecting *self, sn_preparing *prep) {
    const sn_level *fullest = prep->animator->levels[SN_MAX_BONE_DETAIL];
    sn_level *level = SN_COPY(prep->scratch, sn_level, fullest, 1);
    wrapping job = {self, NULL};
    list_lanes(&job, prep, &level->live);
    level->rule_count = level->first_across = 0;
    self->tracer = *prep->animator;
    for (size_t i = 0; i < SN_COUNT(self->tracer.levels); i++) {
        self->tracer.levels[i] = level;
    }
    prep->animator = &self->tracer;
    prep->watcher = &(sn_rule_watcher){wrap, &job};
    prep->level = level;
    prep->level_detail = INT32_MAX;
    prep->is_fine = SN_NEW(prep->scratch, bool, prep->skeleton->bone_count);
    prep->flow = SN_NEW(prep->scratch, sn_flow, 1);
    sn_prepare_stack(prep, &self->shown.description->items[SN_FILE_RULES], level);
    prep->watcher = NULL;

    const uint32_t count = (uint32_t)self->shown.rule_count;
    self->records = self->tracer.scratch_poses;
    self->tracer.scratch_poses += 2 * count + count / SN_GROUP + 1;
    for (sn_rule_info *rule = self->rules; rule < SN_END(self->rules, count); rule++) {
        if (rule->dropped == SN_WORKS && rule->parent != SINEW_NONE) {
            rule->dropped = self->rules[rule->parent].dropped;
        }
    }
}
