#include "animator/sequence.h"

enum { INNER_FILE, CONNECT, CLIPS, START, SPACE };

static const sn_key own_keys[] = {
    [INNER_FILE] = {"file", SN_KIND_ANIMATOR,
                    .help =
                        "Another animator file. It needs no `model`; one that it has only supplies clips.",
                    .required = true},
    [CONNECT] = {"connect", SN_KIND_MAP,
                 .help =
                     "From its controllers to ours, range onto range. A constant holds one at that value, "
                     "and `null` leaves it to itself.",
                 .otherwise = "equal names connect",
                 .item = &(const sn_key){.name = "connection", .kind = SN_KIND_CONNECTION},
                 .names = SN_KIND_TEXT},
    [CLIPS] = {"clips", SN_KIND_MAP,
               .help = "From the clips that it names to the ones of ours to play instead.",
               .otherwise = "its own clip of that name, or else ours",
               .item = &(const sn_key){.name = "clip", .kind = SN_KIND_CLIP}, .names = SN_KIND_TEXT},
    [START] = SN_START_KEY,
    [SPACE] = SN_LAYER_SPACE_KEY,
};

static void resolve(sn_preparing *prep, sn_value *keys) {
    sn_resolve_inner(prep, &keys[INNER_FILE], &keys[CONNECT], &keys[CLIPS]);
}

static const sn_value *plain_rules(const sn_value *keys) {
    return keys[START].index != SN_START_REST ? keys[INNER_FILE].items : NULL;
}

/* So a file does here what it does alone, at any weight. Where its pose starts from rest there would be
 * nothing of ours to read. */
static bool shows_own_pose(const sn_value *rule) {
    const int32_t start = rule->items[SN_RULE_OWN_KEYS + START].index;
    const bool has_mask = rule->items[SN_RULE_BONES].given || rule->items[SN_RULE_MORPHS].given;
    return start != SN_START_REST && !(start == SN_START_MASKED && has_mask);
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    sn_prepare_sequence(prep, keys[INNER_FILE].items, &keys[START], NULL, selection, rule);
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"look_y": {"range": [-60, 60]}},
    "rules": [
        {"type": "animation", "clip": "Walk"},
        {"type": "animator", "file": "look.json", "connect": {"pitch": "look_y", "yaw": 20},
         "clips": {"Look_Level": "Glance_Level", "Look_Up": "Glance_Up", "Look_Down": "Glance_Down"}}]});
/* clang-format on */

const sn_rule_type sn_animator_rule = {
    .name = "animator",
    .help = "Runs another file's rules here, as a group with state of its own: a macro with parameters.",
    .keys = SN_KEYS(own_keys),
    .example = example,
    .layer_space = &own_keys[SPACE],
    .data_size = sizeof(sn_sequence),
    .resolve = resolve,
    .plain_rules = plain_rules,
    .shows_own_pose = shows_own_pose,
    .prepare = prepare};
