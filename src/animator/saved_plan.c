/* Plans where an instance's state lies in a saved block, and what a block must hold to be taken. */
#include <stdlib.h>

#include "animator/instance.h"
#include "animator/saved.h"

static sn_save_plan *plan_of(const sn_preparing *prep) {
    if (!prep->animator->saving) {
        prep->animator->saving = SN_NEW(prep->keep, sn_save_plan, 1);
    }
    return prep->animator->saving;
}

void sn_declare_sheet(const sn_preparing *prep, sn_sheet sheet) {
    sn_save_plan *plan = plan_of(prep);
    *SN_PUSH(prep->keep, plan->sheets, plan->sheet_count) = sheet;
}

void sn_declare_saved_pose(const sn_preparing *prep, uint32_t first,
                           bool (*is_used)(const void *owner, const sinew_instance *instance),
                           const void *owner) {
    const sn_skeleton *skeleton = prep->skeleton;
    sn_declare_sheet(prep,
                     (sn_sheet){SN_SHEET_POSE, first, skeleton->pose_floats, skeleton->rest, is_used, owner});
}

void sn_declare_bound(const sn_preparing *prep, sn_bound bound) {
    sn_save_plan *plan = plan_of(prep);
    *SN_PUSH(prep->keep, plan->bounds, plan->bound_count) = bound;
}

void sn_bound_number(const sn_preparing *prep, uint32_t number, double low, double high) {
    sn_declare_bound(prep, (sn_bound){.index = number, .low = low, .high = high});
}

void sn_bound_whole_number(const sn_preparing *prep, uint32_t number, uint32_t most) {
    sn_declare_bound(prep, (sn_bound){.is_whole = true, .index = number, .high = most});
}

void sn_bound_whole_input(const sn_preparing *prep, uint32_t input, uint32_t most) {
    sn_declare_bound(prep, (sn_bound){.is_input = true, .is_whole = true, .index = input, .high = most});
}

/* Sums and differences of weights are rounded. */
void sn_bound_weight(const sn_preparing *prep, uint32_t input) {
    sn_declare_bound(prep, (sn_bound){.is_input = true, .index = input, .low = -0.001, .high = 1.001});
}

static void bound_common_state(const sn_preparing *prep) {
    const sinew_animator *animator = prep->animator;
    sn_bound_whole_input(prep, SN_INPUT_ONE, 1);
    for (sinew_controller i = 0; i < animator->controller_count; i++) {
        const sn_controller *controller = &animator->controllers[i];
        sn_bound_number(prep, (uint32_t)i, controller->min, controller->max);
        if (controller->goal != (uint32_t)i) {
            sn_bound_number(prep, controller->goal, controller->min, controller->max);
        }
    }
    for (uint32_t i = 0; i < animator->plan.clock_count; i++) {
        sn_bound_number(prep, animator->plan.clocks[i].number, 0, animator->plan.clocks[i].duration);
    }
}

/* Returns where each run starts in a block. */
static const uint32_t *list_runs(const sn_preparing *prep, sn_save_plan *plan) {
    uint32_t *starts = SN_NEW(prep->scratch, uint32_t, plan->sheet_count + 1);
    uint32_t first = 0;
    plan->sheets_at = SN_BLOCK_NUMBERS + prep->animator->number_count * sizeof(double);
    for (uint32_t i = 0; i <= plan->sheet_count; i++) {
        const uint32_t end = i < plan->sheet_count ? plan->sheets[i].first : prep->animator->input_count;
        if (end > first) {
            starts[plan->run_count] = (uint32_t)plan->sheets_at;
            *SN_PUSH(prep->keep, plan->runs, plan->run_count) = (sn_input_run){first, end - first};
            plan->sheets_at += (end - first) * sizeof(float);
        }
        first = i < plan->sheet_count ? end + plan->sheets[i].count : end;
    }
    return starts;
}

static uint32_t run_of(const sn_save_plan *plan, uint32_t input) {
    uint32_t run = 0;
    for (uint32_t count = plan->run_count; count > 1; count -= count / 2) {
        run += plan->runs[run + count / 2].first <= input ? count / 2 : 0;
    }
    return run;
}

static int compare_sheets(const void *left, const void *right) {
    const uint32_t a = ((const sn_sheet *)left)->first;
    const uint32_t b = ((const sn_sheet *)right)->first;
    return (a > b) - (a < b);
}

static void drop_scratch(sn_save_plan *plan) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < plan->sheet_count; i++) {
        if (plan->sheets[i].kind != SN_SHEET_SCRATCH) {
            plan->sheets[kept++] = plan->sheets[i];
        }
    }
    plan->sheet_count = kept;
}

void sn_plan_saving(const sn_preparing *prep) {
    sn_save_plan *plan = plan_of(prep);
    bound_common_state(prep);
    sn_declare_saved_playing(prep);
    if (plan->sheet_count > 0) {
        qsort(plan->sheets, plan->sheet_count, sizeof *plan->sheets, compare_sheets);
    }
    const uint32_t *starts = list_runs(prep, plan);
    drop_scratch(plan);
    for (sn_bound *bound = plan->bounds; bound < plan->bounds + plan->bound_count; bound++) {
        if (bound->is_input) {
            const uint32_t run = run_of(plan, bound->index);
            bound->at = starts[run] + (bound->index - plan->runs[run].first) * (uint32_t)sizeof(float);
        } else {
            bound->at = SN_BLOCK_NUMBERS + bound->index * (uint32_t)sizeof(double);
        }
    }
    prep->animator->fingerprint = sn_fingerprint(prep);
}

void sn_start_sheets(sinew_instance *instance) {
    const sn_save_plan *plan = instance->animator->saving;
    for (uint32_t i = 0; i < plan->sheet_count; i++) {
        const sn_sheet *sheet = &plan->sheets[i];
        memcpy(instance->inputs + sheet->first, sheet->usual, sheet->count * sizeof(float));
    }
}
