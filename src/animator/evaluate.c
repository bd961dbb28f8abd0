/* Runs a level's rules on one instance. */
#include "animator/instance.h"

void sn_copy_pose(const sn_run *run, const float *from, float *to) {
    run->kernels->copy(&run->level->live, from, to);
}

/* Lists the rules that show, with no branch on a weight. Returns how many. */
static uint32_t list_active(const sn_run *run, uint32_t rule_count, sn_active *active) {
    const sn_gate *gates = run->level->gates;
    const float *inputs = run->inputs;
    const int32_t detail = run->detail;
    uint32_t count = 0;
    for (uint32_t rule = 0; rule < rule_count; rule++) {
        const float weight = sn_gate_weight(&gates[rule], inputs, detail);
        count &= 0U - (weight < gates[rule].hides_at);
        active[count] = (sn_active){rule, weight};
        count += weight > 0;
    }
    return count;
}

void sn_evaluate(const sinew_instance *instance, const sn_room *room, uint32_t rule_count, float *pose) {
    const sinew_animator *animator = instance->animator;
    const sn_level *level = sn_level_for(animator, instance->detail);
    const sn_run run = {.kernels = animator->kernels,
                        .level = level,
                        .rest = animator->model->skeleton.rest,
                        .inputs = instance->inputs,
                        .numbers = instance->numbers,
                        .detail = instance->detail,
                        .scratch = room->scratch,
                        .work = room->work};
    const sn_active *active = room->active;
    const uint32_t count = list_active(&run, rule_count, room->active);
    if (count == 0 || active->weight < level->gates[active->rule].hides_at) {
        sn_copy_pose(&run, run.rest, pose);
    } else if (level->live_morphs.row_count > 0) {
        run.kernels->copy(&level->live_morphs, run.rest, pose);
    }
    for (uint32_t i = 0; i < count; i++) {
        const sn_rule *rule = &level->rules[active[i].rule];
        rule->evaluate(rule, &run, active[i].weight, pose);
    }
}

void sn_rest_fine_bones(const sinew_instance *instance, float *pose) {
    const sinew_animator *animator = instance->animator;
    const sn_blocks *fine = &sn_level_for(animator, instance->detail)->fine;
    if (fine->rotation_count > 0) {
        animator->kernels->blend(fine, 1, animator->model->skeleton.rest, pose);
    }
}
