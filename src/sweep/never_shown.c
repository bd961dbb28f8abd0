/* Says why a rule or a branch has no witness. What lies within such a one is not named as well. */
#include "sweep/climbing.h"
#include "sweep/survey.h"
#include "sweep/trials.h"
#include "sweep/words.h"

enum { MOST_NAMED = 4 };

static const char *range_text(const sn_sweeping *sweep, sinew_controller controller) {
    const sinew_controller_info *info = &sweep->animator->controller_infos[controller];
    const int32_t leader = sweep->dials[controller].leader;
    if (sn_dial_of(sweep, controller) == SINEW_NONE) {
        return sn_format(sweep->arena, "%s stays at %s", sn_dial_text(sweep, leader),
                         sn_value_text(sweep, leader, sweep->first.values[leader]));
    }
    return sn_format(sweep->arena, "%s goes from %s to %s", sn_dial_text(sweep, controller),
                     sn_value_text(sweep, controller, info->min),
                     sn_value_text(sweep, controller, info->max));
}

/* Whether the product of two uses is ever above 0. They read one dial or none, and may be the same. */
static bool ever_meet(sn_sweeping *sweep, const sn_use *a, const sn_use *b, sn_setting *setting) {
    const int32_t dial = sn_dial_of(sweep, a->controller);
    const int32_t count = dial != SINEW_NONE ? sweep->dials[dial].stop_count : 1;
    bool meet = false;
    for (int32_t i = 0; i < count && !meet; i++) {
        if (dial != SINEW_NONE) {
            setting->values[dial] = sweep->dials[dial].stops[i];
        }
        meet = sn_use_value(sweep, a, setting, true) > 0 && sn_use_value(sweep, b, setting, true) > 0;
        sn_spend(sweep, 50);
    }
    return meet;
}

/* Looks for a factor of an outer rule's weight, or of its own, that is 0 wherever `use` is not. */
static const char *rival_text(sn_sweeping *sweep, int32_t rule, const sn_use *use, sn_setting *setting) {
    const sn_rule_info *rules = sweep->inspected->rules;
    const int32_t dial = sn_dial_of(sweep, use->controller);
    for (int32_t at = rule; at != SINEW_NONE && dial != SINEW_NONE; at = rules[at].parent) {
        for (int32_t i = 0; i < sweep->rules[at].use_count && !rules[at].is_inverted; i++) {
            const sn_use *other = &sweep->rules[at].uses[i];
            if (other != use && other->target == sn_weight_of(sweep, at) &&
                sn_dial_of(sweep, other->controller) == dial && !ever_meet(sweep, use, other, setting)) {
                return sn_format(sweep->arena, "%s and %s%s%s are never both above 0 while %s",
                                 sn_use_text(sweep, use), sn_use_text(sweep, other), at != rule ? " of " : "",
                                 at != rule ? sn_rule_text(sweep, at) : "", range_text(sweep, dial));
            }
        }
    }
    return NULL;
}

static const char *factors_text(sn_sweeping *sweep, int32_t rule, sn_setting *setting) {
    const sn_swept_rule *own = &sweep->rules[rule];
    for (int pass = 0; pass < 2 && !sweep->inspected->rules[rule].is_inverted; pass++) {
        for (const sn_use *use = own->uses; use < SN_END(own->uses, own->use_count); use++) {
            if (use->target != sn_weight_of(sweep, rule)) {
                continue;
            }
            if (pass == 0 && !ever_meet(sweep, use, use, setting)) {
                const bool has_range = use->controller != SINEW_NONE;
                return sn_format(sweep->arena, "%s is never above 0%s%s", sn_use_text(sweep, use),
                                 has_range ? " while " : "",
                                 has_range ? range_text(sweep, use->controller) : "");
            }
            const char *rival = pass == 1 ? rival_text(sweep, rule, use, setting) : NULL;
            if (rival) {
                return rival;
            }
        }
    }
    return NULL;
}

static const char *uses_text(const sn_sweeping *sweep, int32_t rule, const sn_value *target) {
    const sn_swept_rule *own = &sweep->rules[rule];
    const char *list = "";
    for (int32_t i = 0; i < own->use_count && target && strlen(list) < 200; i++) {
        const sn_use *use = &own->uses[i];
        if (use->target == target) {
            const char *range = use->controller != SINEW_NONE ? range_text(sweep, use->controller) : NULL;
            const char *text = range && use->link
                                   ? sn_format(sweep->arena, "%s, where %s", sn_use_text(sweep, use), range)
                                   : range;
            list = sn_joined(sweep, list, "; ", text ? text : sn_use_text(sweep, use));
        }
    }
    return list;
}

static const char *in_brackets(const sn_sweeping *sweep, const char *text) {
    return *text ? sn_format(sweep->arena, " (%s)", text) : "";
}

/* For a rule that was never seen to run. NULL if nothing explains that. */
static const char *weightless_text(sn_sweeping *sweep, int32_t rule, sn_setting *setting) {
    const sn_rule_info *rules = sweep->inspected->rules;
    sn_wish wish = {rule, SINEW_NONE, .lower_from = sweep->inspected->rule_count, .is_alone = true};
    const char *factors = factors_text(sweep, rule, setting);
    const char *uses = in_brackets(sweep, uses_text(sweep, rule, sn_weight_of(sweep, rule)));
    if (factors) {
        return factors;
    }
    sn_climb_to(sweep, wish, setting);
    if (!(sn_weight_value(sweep, rule, setting, true) > SN_TRACE)) {
        return sn_format(sweep->arena, "its weight is always 0%s%s",
                         rules[rule].is_inverted ? " once inverted" : "", uses);
    }
    if (rules[rule].parent == SINEW_NONE) {
        return NULL;
    }
    return sn_format(sweep->arena, "its weight is 0 wherever %s runs it%s",
                     sn_rule_text(sweep, rules[rule].parent), uses);
}

/* Whether its weight or mask can be what no setting gives it: in a fade, in another pose, or by the game. */
static bool is_uncertain(const sn_sweeping *sweep, int32_t rule) {
    const sn_swept_rule *own = &sweep->rules[rule];
    bool any = sweep->inspected->rules[rule].description->items[SN_RULE_BONES].target.input != 0;
    for (const sn_use *use = own->uses; use < SN_END(own->uses, own->use_count); use++) {
        const bool is_gate = use->target == sn_weight_of(sweep, rule) || use->target == own->axes[0] ||
                             use->target == own->axes[1];
        any |= is_gate && use->controller == SINEW_NONE;
    }
    return any;
}

static bool is_within_uncertain(const sn_sweeping *sweep, int32_t rule) {
    return rule != SINEW_NONE &&
           (is_uncertain(sweep, rule) || is_within_uncertain(sweep, sweep->inspected->rules[rule].parent));
}

/* Whether a hider may not always hide, or a rule between the two may take the result past it. */
static bool may_get_past(const sn_sweeping *sweep, int32_t rule, int32_t hider) {
    const sn_rule_info *rules = sweep->inspected->rules;
    const bool is_masked = rules[hider].description->items[SN_RULE_BONES].given;
    bool may = is_within_uncertain(sweep, hider);
    for (int32_t at = rules[rule].end; at < rules[hider].end; at++) {
        const bool copies = sn_is_type(sweep, at, "mirror") || sn_given_key(sweep, at, "source");
        may |= (copies && is_masked) || rules[at].description->step_count > 0 ||
               (at >= hider && is_uncertain(sweep, at));
    }
    return may;
}

static bool holds_only_disabled(const sn_sweeping *sweep, int32_t rule) {
    const sn_rule_info *rules = sweep->inspected->rules;
    bool any = false;
    for (int32_t at = rule + 1; at < rules[rule].end; at++) {
        if (rules[at].dropped == SN_EMPTY && rules[at].end == at + 1) {
            return false;
        }
        any |= rules[at].dropped == SN_DISABLED;
    }
    return any;
}

static bool has_bones(sn_sweeping *sweep, int32_t rule) {
    const float *mask = sn_mask_of(sweep, rule);
    bool any = false;
    for (sinew_bone bone = 0; bone < sweep->skeleton->bone_count; bone++) {
        any |= mask[bone] > 0;
    }
    return any;
}

static void report_empty(sn_sweeping *sweep, int32_t rule) {
    const sn_rule_info *info = &sweep->inspected->rules[rule];
    const sn_value *bones = &info->description->items[SN_RULE_BONES];
    if (bones->given && !has_bones(sweep, rule)) {
        sn_warn(sweep, bones->place, "%.100s can never show: its mask has no bones", info->label);
    } else if (!holds_only_disabled(sweep, rule)) {
        sn_warn(sweep, info->description->place,
                "%.100s can never show: its bones, morphs and channels leave it nothing to change",
                info->label);
    }
}

static bool is_named_in_connect(const sn_sweeping *sweep, int32_t rule, const char *name) {
    for (int32_t at = rule; at != SINEW_NONE; at = sweep->inspected->rules[at].parent) {
        const sn_value *connect = at != rule ? sn_given_key(sweep, at, "connect") : NULL;
        for (int32_t i = 0; connect && i < connect->count; i++) {
            if (strcmp(connect->items[i].name, name) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* A macro may be run for a part of what it can do, with a constant or null in `connect`. */
static bool is_held_by_runner(const sn_sweeping *sweep, int32_t rule) {
    const sn_inspected *inspected = sweep->inspected;
    bool is_held = false;
    for (int32_t i = 0; i < inspected->reading_count && inspected->rules[rule].outermost != rule; i++) {
        const sn_factor_info *factor = &inspected->readings[i].factor;
        if (inspected->readings[i].rule == rule && factor->controller != SINEW_NONE &&
            sn_dial_of(sweep, factor->controller) == SINEW_NONE) {
            is_held |= is_named_in_connect(sweep, rule, sn_source_name(sweep, factor));
        }
    }
    return is_held;
}

static void report_covered(sn_sweeping *sweep, int32_t rule, int32_t hider) {
    const sn_rule_info *rules = sweep->inspected->rules;
    const bool is_part_of_macro =
        rules[rule].outermost != rule && rules[hider].outermost != rules[rule].outermost;
    if (!is_part_of_macro && !is_held_by_runner(sweep, hider) && !may_get_past(sweep, rule, hider)) {
        sn_warn(sweep, rules[rule].description->place,
                "%.100s can never show: wherever it has weight it is covered by later rules, such as %s%s",
                rules[rule].label, sn_rule_text(sweep, hider),
                in_brackets(sweep, uses_text(sweep, hider, sn_weight_of(sweep, hider))));
    }
}

static void report_rule(sn_sweeping *sweep, int32_t rule, sn_setting *setting) {
    const sn_rule_info *info = &sweep->inspected->rules[rule];
    const sn_swept_rule *own = &sweep->rules[rule];
    const sn_value *bones = &info->description->items[SN_RULE_BONES];
    sn_copy_setting(sweep, &sweep->first, setting);
    if (is_held_by_runner(sweep, rule) ||
        (is_within_uncertain(sweep, rule) && !factors_text(sweep, rule, setting))) {
        return;
    }
    const char *weightless = own->has_run ? NULL : weightless_text(sweep, rule, setting);
    if (weightless) {
        sn_warn(sweep, sn_weight_of(sweep, rule)->place, "%.100s can never show: %s", info->label,
                weightless);
    } else if (own->hidden_by != SINEW_NONE) {
        report_covered(sweep, rule, own->hidden_by);
    } else if (bones->given && info->outermost == rule && !has_bones(sweep, rule)) {
        sn_warn(sweep, bones->place, "%.100s can never show: the masks around it leave it no bones",
                info->label);
    }
}

static bool is_out_of_reach(const sn_sweeping *sweep, int32_t branch) {
    const sn_branch_info *info = &sweep->inspected->branches[branch];
    const bool is_disabled =
        sn_is_type(sweep, info->rule, "group") && sweep->inspected->rules[info->first].dropped == SN_DISABLED;
    return sweep->rules[info->rule].axes[0] && !sweep->branches[branch].setting && !is_disabled;
}

/* One range that is too short leaves out many, so they share a warning. */
static void report_branches_out_of_reach(sn_sweeping *sweep, int32_t rule) {
    const sn_rule_info *info = &sweep->inspected->rules[rule];
    const sn_value *const *axes = sweep->rules[rule].axes;
    const sn_place *place = NULL;
    const char *list = "";
    int count = 0;
    for (int32_t i = info->first_branch; i < info->first_branch + info->branch_count; i++) {
        const sn_branch_info *branch = &sweep->inspected->branches[i];
        if (is_out_of_reach(sweep, i) && ++count <= MOST_NAMED) {
            const bool has_clip = branch->clip != SINEW_NONE;
            place = place ? place : branch->place;
            list = sn_joined(sweep, list, ", ", branch->label);
            list = has_clip ? sn_format(sweep->arena, "%s \"%.60s\"", list,
                                        sn_clip_name(sweep->animator, branch->clip))
                            : list;
        }
    }
    if (count > 0) {
        const char *uses = uses_text(sweep, rule, axes[0]);
        const char *more = uses_text(sweep, rule, axes[1]);
        sn_warn(sweep, place,
                "%s%s of %.100s can never show: \"%s\"%s never gets there while the rule shows%s", list,
                count > MOST_NAMED ? sn_format(sweep->arena, " and %d more", count - MOST_NAMED) : "",
                info->label, axes[0]->key->name, axes[1] ? " with \"y\"" : "",
                in_brackets(sweep, *more ? sn_joined(sweep, uses, "; ", more) : uses));
    }
}

static void report_branches(sn_sweeping *sweep, int32_t rule) {
    const sn_rule_info *info = &sweep->inspected->rules[rule];
    for (int32_t i = info->first_branch; i < info->first_branch + info->branch_count; i++) {
        if (sweep->is_unreachable[i]) {
            sn_warn(sweep, sweep->inspected->branches[i].place,
                    "%.100s of %.100s can never show: no transition that can be taken leads to it",
                    sweep->inspected->branches[i].label, info->label);
        }
    }
    if (!sweep->rules[rule].is_undecided && !is_within_uncertain(sweep, rule)) {
        report_branches_out_of_reach(sweep, rule);
    }
}

void sn_find_never_shown(sn_sweeping *sweep) {
    const sn_inspected *inspected = sweep->inspected;
    sn_setting *setting = sn_new_setting(sweep, &sweep->first);
    for (int32_t rule = 0; rule < inspected->rule_count && sn_spend(sweep, 0); rule++) {
        const sn_rule_info *info = &inspected->rules[rule];
        const sn_swept_rule *own = &sweep->rules[rule];
        const bool is_shut_in = (info->parent != SINEW_NONE && !sweep->rules[info->parent].witness.setting) ||
                                (info->branch != SINEW_NONE && !sweep->branches[info->branch].setting);
        if (is_shut_in || info->dropped == SN_DISABLED) {
            continue;
        }
        if (info->dropped == SN_EMPTY) {
            report_empty(sweep, rule);
        } else if (!own->witness.setting && !own->is_undecided) {
            report_rule(sweep, rule, setting);
        } else if (own->witness.setting && info->branch_count > 0 && !is_held_by_runner(sweep, rule)) {
            report_branches(sweep, rule);
        }
    }
}
