/* Prepares a level's rules, and works out which can hide those before them. */
#include "animator/layers.h"
#include "animator/masking.h"
#include "animator/model_space.h"
#include "animator/pose_links.h"
#include "animator/shares.h"
#include "animator/stages.h"

static bool prepare_rule(sn_preparing *prep, const sn_value *description, bool whole, sn_rule *rule,
                         sn_gate *gate) {
    const sn_value *keys = description->items;
    const sn_rule_type *type = description->type;
    *rule = (sn_rule){.overlay = keys[SN_RULE_MODE].index == SN_MODE_OVERLAY};
    rule->mask = keys[SN_RULE_BONES].target.input;
    *gate = (sn_gate){.weight = keys[SN_RULE_WEIGHT].target,
                      .most = rule->overlay || type->additive ? SN_MOST_ADDED : 1,
                      .hides_at = NAN,
                      .detail = (int32_t)keys[SN_RULE_DETAIL].numbers[0]};
    /* What a blend covers must not depend on which levels happen to be prepared apart. */
    if (!sn_flag(&keys[SN_RULE_ENABLED]) || (gate->detail > prep->level_detail && !whole)) {
        return false;
    }
    const uint32_t scratch_before = prep->scratch_in_use;
    sn_selection selection = sn_selection_of(prep, description);
    selection.whole = whole;
    rule->data = sn_copy(prep->keep, description->data, 1, type->data_size, sizeof(double));
    const bool was_read = prep->pose_is_read;
    prep->pose_is_read |= sn_own_step_count(description) == description->step_count;
    prep->masks_around += rule->mask != 0;
    if (!sn_prepare_model_layer(prep, description, &selection, rule)) {
        type->prepare(prep, keys + SN_RULE_OWN_KEYS, &selection, rule);
    }
    prep->masks_around -= rule->mask != 0;
    prep->pose_is_read = was_read;
    prep->scratch_in_use = scratch_before;
    if (rule->overlay) {
        rule->replaces = false;
        rule->start = NULL;
    }
    if (!rule->evaluate || rule->blocks.rotation_count + rule->blocks.row_count == 0) {
        return false;
    }
    if (rule->mask) {
        sn_apply_mask_first(prep, whole, rule);
    }
    if (prep->watcher) {
        prep->watcher->wrap(prep->watcher->user, prep, description, rule);
    }
    if (!was_read) {
        sn_read_pose_first(prep, description, rule, gate);
    }
    return true;
}

bool sn_prepare_rule(sn_preparing *prep, const sn_value *description, bool whole, sn_rule *rule,
                     sn_gate *gate) {
    sn_flow *outer = sn_open_flow(prep, (sn_flow){.kind = SN_FLOW_PASS});
    const bool shows = prepare_rule(prep, description, whole, rule, gate);
    if (outer) {
        prep->flow->adds |= rule->overlay || description->type->additive;
        prep->flow->gate.weight = shows ? description->items[SN_RULE_WEIGHT].steady : (sn_target){0, 0};
        prep->flow->gate.detail = gate->detail;
        prep->flow->changing_mask = rule->mask;
    }
    /* Outside a blend, a rule that only corrects the pose changes no share. */
    const bool counts = outer && shows && (whole || prep->flow->kind != SN_FLOW_PASS);
    sn_close_flow(prep, outer, counts ? &rule->blocks : NULL);
    return shows;
}

bool sn_covers_all_morphs(const sn_preparing *prep, const sn_blocks *blocks) {
    return sn_morph_row_count(prep, blocks) == prep->level->live_morphs.row_count;
}

bool sn_covers_all_bones(const sn_preparing *prep, const sn_blocks *blocks) {
    const sn_blocks *bones = &prep->level->live_bones;
    return !blocks->weights && blocks->rotation_count == bones->rotation_count &&
           blocks->row_count - sn_morph_row_count(prep, blocks) == bones->row_count;
}

/* Morphs are put to rest whichever rule comes first, so a rule need only cover them if one before it sets
 * any. */
static bool hides_earlier(const sn_preparing *prep, const sn_rule *rule, bool morphs_are_set) {
    return rule->replaces && sn_covers_all_bones(prep, &rule->blocks) &&
           (!morphs_are_set || sn_covers_all_morphs(prep, &rule->blocks));
}

void sn_note_hiding(const sn_preparing *prep, bool morphs_are_set, sn_rule *rule, sn_gate *gate) {
    gate->hides_at = hides_earlier(prep, rule, morphs_are_set) ? 1 : NAN;
    rule->start = sn_covers_all_bones(prep, &rule->blocks) ? rule->start : NULL;
}

void sn_prepare_stack(sn_preparing *prep, const sn_value *rules, sn_level *level) {
    sn_rule *prepared = SN_NEW(prep->keep, sn_rule, rules->count + SN_LAYER_RULES);
    sn_gate *gates = SN_NEW(prep->keep, sn_gate, rules->count + SN_LAYER_RULES);
    const bool is_layer = prep->animator->below != NULL;
    bool morphs_are_set = is_layer;
    if (is_layer) {
        sn_open_layer(prep, prepared, gates);
        level->rule_count++;
    }
    for (int32_t i = 0; i < rules->count; i++) {
        sn_rule *rule = &prepared[level->rule_count];
        sn_gate *gate = &gates[level->rule_count];
        sn_arena_free(prep->temporary);
        if (!sn_prepare_rule(prep, &rules->items[i], false, rule, gate)) {
            continue;
        }
        sn_note_hiding(prep, morphs_are_set, rule, gate);
        rule->normalizes &= rule->blocks.rotation_count == level->live.rotation_count;
        morphs_are_set |= sn_morph_row_count(prep, &rule->blocks) > 0;
        if (level->rule_count > 0 && rules->items[i].type->pair) {
            rules->items[i].type->pair(rule - 1, rule);
        }
        level->rule_count++;
        level->first_across = rule->across ? level->first_across : level->rule_count;
    }
    if (is_layer) {
        sn_close_layer(prep, &prepared[level->rule_count], &gates[level->rule_count]);
        level->first_across = ++level->rule_count;
    }
    level->rules = prepared;
    level->gates = gates;
    if (level->rule_count > prep->animator->most_rules) {
        prep->animator->most_rules = level->rule_count;
    }
}
