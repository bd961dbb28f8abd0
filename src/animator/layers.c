#include "animator/layers.h"

#include "animator/instance.h"
#include "animator/stages.h"

static void show_below(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const float *below = sn_stored_pose(run, rule->data);
    sn_mix(rule, run, weight, below ? below : run->rest, pose);
}

void sn_declare_layer(sn_preparing *prep) {
    if (prep->load->options.layer && prep->skeleton) {
        prep->animator->below = sn_new_store(prep, NULL);
        sn_declare_changes_anything(prep);
    }
}

void sn_open_layer(const sn_preparing *prep, sn_rule *rule, sn_gate *gate) {
    *rule = (sn_rule){.evaluate = show_below, .data = prep->animator->below, .blocks = prep->level->live};
    *gate = (sn_gate){.weight = {SN_INPUT_ONE, 1}, .most = 1, .hides_at = 1};
}

void sn_close_layer(const sn_preparing *prep, sn_rule *rule, sn_gate *gate) {
    sn_open_layer(prep, rule, gate);
    gate->weight.input = sn_share_below_at(prep->animator);
}

bool sinew_layer_over(sinew_instance *layer, sinew_instance *below, float weight) {
    const sinew_animator *animator = layer->animator;
    const sn_skeleton *skeleton = &animator->model->skeleton;
    if (!animator->below || !isfinite(weight) ||
        (below && (below->is_for_crowds || !sn_same_skeleton(&below->animator->model->skeleton, skeleton)))) {
        return false;
    }
    sn_store_copy(layer, animator->below, below ? sn_current_pose(below) : skeleton->rest);
    layer->inputs[sn_share_below_at(animator) + SN_UNLATCHED] = 1 - lanes_clamp(weight, 0, 1);
    return true;
}
