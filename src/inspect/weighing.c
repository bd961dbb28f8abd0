/* The weights of rules and branches at one moment, and what each is playing. */
#include "animator/machines.h"
#include "animator/slots.h"
#include "animator/triangles.h"
#include "inspect/inside.h"

static void share_out(const sn_parts *parts, sn_branch_state *branches, int32_t count) {
    for (int i = 0; i < 3; i++) {
        if (parts->weights[i] > 0 && parts->branches[i] < (float)count) {
            branches[(int32_t)parts->branches[i]].weight += parts->weights[i];
        }
    }
}

static sn_parts parts_of(const sn_rule_plan *plan, const sn_run *run, int32_t count) {
    const float place = lanes_clamp(sn_read(run->inputs, plan->place[0]), 0, 1);
    const float last = (float)(count - 1);
    if (plan->holding == SN_CHOSEN) {
        return (sn_parts){{lanes_clamp(place * (float)count, 0, last)}, {1}};
    }
    if (plan->holding == SN_CROSSFADED) {
        const float first = floorf(place * last);
        return (sn_parts){{first, first + 1}, {1 - (place * last - first), place * last - first}};
    }
    if (plan->insides.machine) {
        return sn_inputs_of(plan->insides.machine, run->inputs)->parts;
    }
    const sn_corners corners = sn_corners_at(plan->insides.triangles, sn_read(run->inputs, plan->place[0]),
                                             sn_read(run->inputs, plan->place[1]));
    return (sn_parts){{(float)corners.points[0], (float)corners.points[1], (float)corners.points[2]},
                      {corners.weights[0], corners.weights[1], corners.weights[2]}};
}

static void weigh_branches(sn_looking *self, const sn_run *run, int32_t index) {
    const sn_inspecting *inside = sn_inside_of(self->shown.inspected);
    const sn_rule_info *info = &inside->rules[index];
    const sn_rule_plan *plan = &inside->rule_plans[index];
    sn_branch_state *branches = self->shown.branches + info->first_branch;
    for (int32_t i = 0; i < info->branch_count; i++) {
        const int32_t clip = inside->shown.branches[info->first_branch + i].clip;
        branches[i] = (sn_branch_state){
            .playing = {clip, clip != SINEW_NONE ? (float)sn_seconds(run, &plan->insides.playheads[i]) : 0}};
    }
    const sn_parts parts = parts_of(plan, run, info->branch_count);
    share_out(&parts, branches, info->branch_count);
}

static void show_machine(const sn_machine *machine, const sinew_instance *instance, sn_rule_state *state) {
    const sn_machine_numbers *own = sn_numbers_of(machine, instance);
    const bool fades = own->fade != SN_NO_FADE;
    state->machine.state = (sinew_state)own->current;
    state->machine.seconds = (float)own->seconds;
    state->machine.transition = fades ? (int32_t)own->transition - 1 : SINEW_NONE;
    state->machine.fade =
        fades && own->fade_seconds > 0 ? (float)fmin(own->fade_gone / own->fade_seconds, 1) : 1;
}

static sn_playing_state own_playing(const sn_rule_plan *plan, const sn_run *run) {
    if (plan->insides.slot) {
        const sn_slot_playback *newer =
            &SN_AMONG(const sn_slot_numbers, run->numbers, plan->insides.slot->numbers)->newer;
        return (sn_playing_state){(int32_t)newer->clip - 1, (float)newer->leg.to};
    }
    return (sn_playing_state){plan->clip,
                              plan->clip != SINEW_NONE ? (float)sn_seconds(run, plan->insides.playheads) : 0};
}

static float own_weight(const sn_inspecting *inside, const sn_run *run, int32_t index) {
    const sn_rule_info *info = &inside->rules[index];
    const sn_value *rule = info->description;
    const bool is_averaged =
        info->parent != SINEW_NONE && inside->rule_plans[info->parent].holding == SN_AVERAGED;
    const bool may_pass_one = rule->items[SN_RULE_MODE].index == SN_MODE_OVERLAY || rule->type->additive;
    const float most = may_pass_one ? SN_MOST_ADDED : 1;
    const sn_gate gate = {.weight = rule->items[SN_RULE_WEIGHT].target,
                          .most = is_averaged ? SN_MOST_AVERAGED : most,
                          .detail = (int32_t)rule->items[SN_RULE_DETAIL].numbers[0]};
    return info->dropped == SN_WORKS ? sn_gate_weight(&gate, run->inputs, run->detail) : 0;
}

static int32_t lowest_factor(const sn_inspection *shown, const sn_rule_info *info) {
    int32_t lowest = SINEW_NONE;
    float least = 1;
    for (int32_t i = 0; i < info->factor_count && !info->is_inverted; i++) {
        if (shown->factors[info->first_factor + i] < least) {
            least = shown->factors[info->first_factor + i];
            lowest = i;
        }
    }
    return lowest;
}

static bool has_nothing_given(const sn_rule_plan *plan, const sn_run *run, const sn_rule_state *state) {
    return plan->insides.slot ? state->playing.clip == SINEW_NONE
                              : plan->flow.kind == SN_FLOW_STORE && run->inputs[plan->flow.at] == 0;
}

/* Those around it are done. */
static void judge(sn_looking *self, const sn_run *run, int32_t index) {
    const sn_inspecting *inside = sn_inside_of(self->shown.inspected);
    const sn_rule_info *info = &inside->rules[index];
    const sn_rule_state *outer = info->parent != SINEW_NONE ? &self->shown.rules[info->parent] : NULL;
    const float branch = info->branch != SINEW_NONE ? self->shown.branches[info->branch].weight : 1;
    sn_rule_state *state = &self->shown.rules[index];
    if (outer && outer->idle != SN_WORKS) {
        state->blamed = outer->blamed != SINEW_NONE ? outer->blamed : info->parent;
    }
    if (info->dropped != SN_WORKS) {
        state->idle = info->dropped;
    } else if (state->blamed != SINEW_NONE) {
        state->idle = SN_OUTER_IDLE;
    } else if (run->detail < info->description->items[SN_RULE_DETAIL].numbers[0]) {
        state->idle = SN_BELOW_DETAIL;
    } else if (!(branch > 0)) {
        state->idle = SN_BRANCH_INACTIVE;
    } else if (!(state->weight > 0)) {
        state->idle = SN_NO_WEIGHT;
    } else {
        const bool is_averaged = outer && inside->rule_plans[info->parent].holding == SN_AVERAGED;
        const float own = is_averaged ? sn_part_in_blend(self, run, index) : state->weight;
        state->effective = own * branch * (outer ? outer->effective : 1);
        state->idle = has_nothing_given(&inside->rule_plans[index], run, state) ? SN_NOTHING_GIVEN : SN_WORKS;
    }
}

/* Those within it are done. Of two as heavy, the later shows over the other. */
static void take_heaviest_clip(sn_looking *self, int32_t index) {
    const sn_inspected *inspected = self->shown.inspected;
    const sn_rule_info *info = &inspected->rules[index];
    sn_rule_state *state = &self->shown.rules[index];
    float most = 0;
    for (int32_t i = info->first_branch; i < info->first_branch + info->branch_count; i++) {
        const sn_branch_state *branch = &self->shown.branches[i];
        if (branch->playing.clip != SINEW_NONE && branch->weight > most) {
            most = branch->weight;
            state->playing = branch->playing;
        }
    }
    for (int32_t i = index + 1; i < info->end; i = inspected->rules[i].end) {
        const sn_rule_state *child = &self->shown.rules[i];
        const int32_t branch = inspected->rules[i].branch;
        const float weight = child->weight * (branch != SINEW_NONE ? self->shown.branches[branch].weight : 1);
        if (child->playing.clip != SINEW_NONE && !inspected->rules[i].adds && weight > 0 && weight >= most) {
            most = weight;
            state->playing = child->playing;
        }
    }
}

void sn_weigh_rules(sn_looking *self, const sn_run *run, const sinew_instance *instance) {
    const sn_inspecting *inside = sn_inside_of(self->shown.inspected);
    const int32_t count = inside->shown.rule_count;
    for (int32_t i = 0; i < count; i++) {
        const sn_rule_plan *plan = &inside->rule_plans[i];
        sn_rule_state *state = &self->shown.rules[i];
        *state = (sn_rule_state){.weight = own_weight(inside, run, i),
                                 .blamed = SINEW_NONE,
                                 .held_by = lowest_factor(&self->shown, &inside->rules[i]),
                                 .before = state->before,
                                 .after = state->after,
                                 .playing = own_playing(plan, run),
                                 .machine = {SINEW_NONE, 0, SINEW_NONE, 1},
                                 .x = sn_read(run->inputs, plan->place[0]),
                                 .y = sn_read(run->inputs, plan->place[1])};
        if (plan->insides.machine) {
            show_machine(plan->insides.machine, instance, state);
        }
        if (inside->rules[i].branch_count > 0) {
            weigh_branches(self, run, i);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        judge(self, run, i);
    }
    for (int32_t i = count - 1; i >= 0; i--) {
        take_heaviest_clip(self, i);
    }
}
