#include "animator/preparing.h"
#include "animator/shares.h"

enum { ID };

static const sn_key own_keys[] = {
    [ID] = {"id", SN_KIND_ID,
            .help = "Names a pose that the game fills by `capture`, `store_frame` or `sinew_store_pose`. "
                    "Until then the rule does nothing.",
            .otherwise = "the previous update's pose"},
};

typedef struct snapshot {
    const sn_store *store;
} snapshot;

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const sn_store *store = ((const snapshot *)rule->data)->store;
    const float *stored = sn_stored_pose(run, store);
    if (stored || !store->id) {
        sn_mix(rule, run, weight, stored ? stored : run->rest, pose);
    }
}

static void declare(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data) {
    (void)rule;
    ((snapshot *)data)->store = sn_declare_store(prep, keys[ID].text);
    if (keys[ID].given) {
        sn_declare_changes_anything(prep);
    }
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    rule->blocks = sn_selected_blocks(prep, selection);
    sn_flow_as(prep, keys[ID].given
                         ? (sn_flow){.kind = SN_FLOW_STORE, .at = ((snapshot *)rule->data)->store->shown}
                         : (sn_flow){.kind = SN_FLOW_COVER});
    rule->evaluate = evaluate;
    rule->replaces = !keys[ID].given;
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"fade": {"smooth": 0.1}},
    "rules": [
        {"type": "animation", "clip": "Idle"},
        {"type": "snapshot", "id": "ragdoll", "weight": "fade"}]});
/* clang-format on */

const sn_rule_type sn_snapshot_rule = {.name = "snapshot",
                                       .help = "Shows an earlier pose, to fade from it or to trail behind.",
                                       .keys = SN_KEYS(own_keys),
                                       .example = example,
                                       .data_size = sizeof(snapshot),
                                       .declare = declare,
                                       .prepare = prepare};
