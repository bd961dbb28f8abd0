/* One moment of one instance. */
#include "animator/curves.h"
#include "animator/placing.h"
#include "inspect/inside.h"

static sn_looking *carve_inspection(sn_carving *carving, const sn_inspected *inspected) {
    const sinew_animator *animator = inspected->animator;
    const uint64_t pairs = (uint64_t)inspected->rule_count * (uint64_t)animator->hierarchy.bone_count;
    sn_looking *place = SN_CARVE(carving, sn_looking, 1);
    sn_looking self = {.shown.inspected = inspected};
    self.shown.rules = SN_CARVE(carving, sn_rule_state, inspected->rule_count);
    self.shown.branches = SN_CARVE(carving, sn_branch_state, inspected->branch_count);
    self.shown.links = SN_CARVE(carving, sn_link_state, inspected->link_count);
    self.shown.factors = SN_CARVE(carving, float, inspected->factor_count);
    self.shown.controllers = SN_CARVE(carving, double, animator->all_controller_count);
    self.shown.rest_shares = SN_CARVE(carving, float, animator->hierarchy.bone_count);
    self.outputs = sn_carve_outputs(carving, animator, true);
    self.room = sn_carve_room(carving, &sn_inside_of(inspected)->tracer);
    self.traced = sn_carve_poses(carving, animator, 1);
    self.probed = sn_carve_poses(carving, animator, 1);
    self.factor_sources = SN_CARVE(carving, double, inspected->factor_count);
    self.bone_shares = SN_CARVE(carving, float, pairs);
    self.bone_hiders = SN_CARVE(carving, int32_t, pairs);
    if (place) {
        *place = self;
    }
    return place;
}

sn_inspection *sn_inspection_create(const sn_inspected *inspected) {
    sn_carving carving = {0};
    carve_inspection(&carving, inspected);
    if (!sn_carving_allocate(&carving, inspected->animator->arena.allocator)) {
        return NULL;
    }
    return &carve_inspection(&carving, inspected)->shown;
}

void sn_inspection_destroy(sn_inspection *inspection) {
    sn_release_carved(inspection);
}

static double source_of(const sn_looking *self, const sn_run *run, int32_t link, int32_t reader) {
    const sn_inspecting *inside = sn_inside_of(self->shown.inspected);
    const sn_link_plan *plan = &inside->link_plans[link];
    if (!plan->reads_pose) {
        return run->numbers[inside->shown.links[link].shape.controller];
    }
    return sn_pose_step_source(&plan->step, run->rest,
                               reader != SINEW_NONE ? self->shown.rules[reader].before : self->shown.pose);
}

/* A factor is what the update left for its rule, though a trigger has fallen back since. */
static void follow_links(sn_looking *self, const sn_run *run) {
    const sn_inspecting *inside = sn_inside_of(self->shown.inspected);
    for (int32_t i = 0; i < inside->shown.link_count; i++) {
        const double source = source_of(self, run, i, inside->link_plans[i].reader);
        self->shown.links[i] = (sn_link_state){source, sn_follow_link(&inside->shown.links[i].shape, source)};
    }
    for (int32_t i = 0; i < inside->shown.factor_count; i++) {
        const sn_factor_info *factor = &inside->shown.factors[i];
        const sn_target target = factor->description->target;
        self->shown.factors[i] = target.input == SN_INPUT_ONE ? target.factor : sn_read(run->inputs, target);
        if (factor->link != SINEW_NONE) {
            self->factor_sources[i] =
                source_of(self, run, factor->link, inside->rule_plans[inside->factor_rules[i]].reader);
        } else if (factor->controller != SINEW_NONE) {
            self->factor_sources[i] = run->numbers[factor->controller];
        }
    }
}

static bool lie_alike(const sinew_animator *a, const sinew_animator *b) {
    return a->fingerprint == b->fingerprint && a->number_count == b->number_count &&
           a->input_count == b->input_count;
}

bool sn_inspect(sn_inspection *inspection, const sinew_instance *instance) {
    sn_looking *self = (sn_looking *)inspection;
    const sn_inspecting *inside = sn_inside_of(inspection->inspected);
    const sinew_animator *animator = inside->shown.animator;
    if (!lie_alike(animator, instance->animator)) {
        return false;
    }
    sinew_instance stand_in = sn_with_outputs(instance, self->outputs);
    stand_in.animator = animator;
    inspection->detail = instance->detail;
    inspection->model = sinew_model_pose(&stand_in);
    inspection->pose = sn_current_pose(&stand_in);
    memcpy(inspection->controllers, instance->numbers,
           (size_t)animator->all_controller_count * sizeof(double));

    stand_in.animator = &inside->tracer;
    if (self->room.inputs) {
        memcpy(self->room.inputs, instance->inputs, animator->input_count * sizeof(float));
    }
    const sn_run run = sn_run_of(&stand_in, &self->room);
    sn_trace(self, &run);
    follow_links(self, &run);
    sn_weigh_rules(self, &run, instance);
    sn_pour_shares(self, &run);
    for (int32_t i = 0; i < inside->shown.rule_count; i++) {
        if (inside->rule_plans[i].goal) {
            inspection->rules[i].goal = sn_find_goal(self, &run, i);
        }
    }
    return true;
}

void sn_inspected_model_pose(const sn_inspected *inspected, const float *pose, sinew_mat3x4 *matrices) {
    const sn_skeleton *skeleton = &inspected->animator->model->skeleton;
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        const sn_trs local = sn_trs_in(pose, bone);
        sn_matrix matrix = sn_matrix_of(&local);
        if (skeleton->parents[bone] != SINEW_NONE) {
            sn_matrix parent;
            memcpy(parent.m, matrices[skeleton->parents[bone]].m, sizeof parent.m);
            matrix = sn_matrix_mul(&parent, &matrix);
        }
        memcpy(matrices[bone].m, matrix.m, sizeof matrix.m);
    }
}
