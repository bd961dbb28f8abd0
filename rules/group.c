#include "animator/sequence.h"

enum { RULES, START, CROSSFADE, SPACE };

static const sn_key own_keys[] = {
    [RULES] = {"rules", SN_KIND_LIST, .help = "Applied in order to the group's own pose.", .required = true,
               .item = &sn_rule_key},
    [START] = SN_START_KEY,
    [CROSSFADE] = {"crossfade", SN_KIND_FRACTION,
                   .help =
                       "Spaces its rules evenly from 0 to 1, and fades between the two around this value. "
                       "One that is disabled keeps its place, and gives the pose that it starts from.",
                   .otherwise = "all its rules apply"},
    [SPACE] = SN_LAYER_SPACE_KEY,
};

static const sn_value *plain_rules(const sn_value *keys) {
    return keys[START].index != SN_START_REST && !keys[CROSSFADE].given ? &keys[RULES] : NULL;
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    sn_prepare_sequence(prep, &keys[RULES], &keys[START], keys[CROSSFADE].given ? &keys[CROSSFADE] : NULL,
                        selection, rule);
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"speed": {"range": [0, 4]}, "busy": {"smooth": 0.15}},
    "rules": [
        {"type": "group", "crossfade": "speed", "rules": [
            {"type": "animation", "clip": "Idle"},
            {"type": "animation", "clip": "Walk"},
            {"type": "animation", "clip": "Run"}]},
        {"type": "group", "weight": "busy", "bones": ["chest/"], "rules": [
            {"type": "animation", "clip": "Press"},
            {"type": "track_to", "bones": ["head"], "goal": [0, 1.3, 1]}]}]});
/* clang-format on */

const sn_rule_type sn_group_rule = {
    .name = "group",
    .help = "Works several rules out on a pose of their own, and mixes that in as one result.",
    .keys = SN_KEYS(own_keys),
    .example = example,
    .layer_space = &own_keys[SPACE],
    .data_size = sizeof(sn_sequence),
    .plain_rules = plain_rules,
    .prepare = prepare};
