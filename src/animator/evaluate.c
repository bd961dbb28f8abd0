/* Runs a level's rules on one instance. */
#include "animator/instance.h"

void sn_copy_pose(const sn_run *run, const float *from, float *to) {
    run->kernels->copy(&run->level->live, from, to);
}

/* Lists the rules that show. Returns how many. */
SN_INLINE size_t list_active(const sn_run *run, uint32_t rule_count, sn_active *active) {
    const sn_gate *gate = run->level->gates;
    const float *inputs = run->inputs;
    const int32_t detail = run->detail;
    size_t count = 0;
    for (uint32_t rule = 0; rule < rule_count; rule++, gate++) {
        const float weight = sn_read(inputs, gate->weight);
        if (weight > 0 && detail >= gate->detail) {
            count = weight >= gate->hides_at ? 0 : count;
            active[count++] = (sn_active){rule, weight};
        }
    }
    return count;
}

SN_INLINE float held_weight(const sn_level *level, const sn_active *active) {
    const float most = level->gates[active->rule].most;
    return active->weight < most ? active->weight : most;
}

void sn_evaluate(const sinew_instance *instance, const sn_room *room, uint32_t rule_count, float *pose) {
    const sinew_animator *animator = instance->animator;
    const sn_level *level = sn_level_for(animator, instance->detail);
    if (room->inputs) {
        memcpy(room->inputs, instance->inputs, animator->input_count * sizeof(float));
    }
    const sn_run run = sn_run_of(instance, room);
    const sn_active *active = room->active;
    const sn_active *end = active + list_active(&run, rule_count, room->active);
    if (level->live_morphs.row_count > 0) {
        run.kernels->copy(&level->live_morphs, run.rest, pose);
    }
    if (active < end && active->weight >= 1 && level->rules[active->rule].start) {
        const sn_rule *first = &level->rules[active++->rule];
        first->start(first, &run, pose);
        if (active == end || !level->rules[active->rule].normalizes) {
            run.kernels->normalize(&level->live, pose);
        }
    } else if (active == end || !(active->weight >= level->gates[active->rule].hides_at)) {
        run.kernels->copy(&level->live_bones, run.rest, pose);
    }
    for (; active < end; active++) {
        const sn_rule *rule = &level->rules[active->rule];
        const float weight = held_weight(level, active);
        if (rule->with_next && active + 1 < end && active[1].rule == active->rule + 1) {
            rule->with_next(rule, &run, weight, held_weight(level, ++active), pose);
        } else {
            rule->evaluate(rule, &run, weight, pose);
        }
    }
}

void sn_rest_fine_bones(const sinew_instance *instance, float *pose) {
    const sinew_animator *animator = instance->animator;
    const sn_blocks *fine = &sn_level_for(animator, instance->detail)->fine;
    if (fine->rotation_count > 0) {
        animator->kernels->blend(fine, 1, animator->model->skeleton.rest, pose);
    }
}
