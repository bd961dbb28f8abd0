#include "sweep/climbing.h"

#include "animator/curves.h"
#include "sweep/survey.h"

enum { PASSES = 4, HALVINGS = 12, TERM_WORK = 40 };

/* A rule that does not run is worse than one that is covered, and that is worse than a faint one. */
#define NOT_RUNNING (-1e4)
#define COVERED (-100.0)
#define BRANCH_MISSED 200

/* Leads across a plateau, where a weight changes only once several factors have. */
#define NUDGE 1e-3

static double try_value(sn_sweeping *sweep, sn_score *score, const void *wish, sn_setting *setting,
                        int32_t dial, float value, double best) {
    const float kept = setting->values[dial];
    setting->values[dial] = value;
    const double own = score(sweep, wish, setting, dial);
    if (own > best + 1e-4) {
        return own;
    }
    setting->values[dial] = kept;
    return best;
}

static bool turn_dial(sn_sweeping *sweep, sn_score *score, const void *wish, int32_t index,
                      sn_setting *setting) {
    const sn_dial *dial = &sweep->dials[index];
    const double before = score(sweep, wish, setting, index);
    double best = before;
    for (int32_t i = 0; i < dial->stop_count && sn_spend(sweep, TERM_WORK); i++) {
        best = try_value(sweep, score, wish, setting, index, dial->stops[i], best);
    }
    for (int i = 0; i < HALVINGS && index < sweep->first_machine; i++) {
        const double step = ldexp((double)dial->top - dial->min, -5 - i);
        const float at = setting->values[index];
        best = try_value(sweep, score, wish, setting, index, (float)fmax(at - step, dial->min), best);
        best = try_value(sweep, score, wish, setting, index, (float)fmin(at + step, dial->top), best);
    }
    return best > before;
}

void sn_climb(sn_sweeping *sweep, sn_score *score, const void *wish, const sn_list *dials,
              sn_setting *setting) {
    bool has_gained = true;
    for (int pass = 0; pass < PASSES && has_gained; pass++) {
        has_gained = false;
        for (int32_t i = 0; i < dials->count && sn_spend(sweep, 0); i++) {
            const bool is_controller = dials->items[i] < sweep->first_machine;
            has_gained |=
                is_controller && turn_dial(sweep, score, wish, dials->items[i], setting) && dials->count > 1;
        }
    }
}

double sn_factor_score(double factor) {
    return fabs(factor) > 1e-12 ? log(fmin(fabs(factor), 1e12)) : NOT_RUNNING;
}

double sn_use_value(const sn_sweeping *sweep, const sn_use *use, const sn_setting *setting, bool wants_high) {
    if (use->controller == SINEW_NONE) {
        double bounds[2] = {0, 1};
        if (!use->link->shape.wrap_output) {
            sn_link_bounds(&use->link->shape, bounds);
        }
        return wants_high ? fmin(bounds[1], 1e6) : fmax(bounds[0], 0);
    }
    const sn_controller *controller = &sweep->animator->controllers[use->controller];
    const double value = sn_controller_value(sweep, setting, use->controller);
    if (use->link) {
        return sn_follow_link(&use->link->shape, value);
    }
    if (use->factor->key->kind == SN_KIND_QUANTITY) {
        return value;
    }
    return controller->max > controller->min ? (value - controller->min) / (controller->max - controller->min)
                                             : 0;
}

typedef struct product {
    double value;
    double score; /* of its factors */
    double lean;  /* their sum, each held within 0 and 1 */
} product;

static product product_of(const sn_sweeping *sweep, int32_t rule, const sn_value *target,
                          const sn_setting *setting, bool wants_high) {
    const sn_swept_rule *own = &sweep->rules[rule];
    product result = {.value = target->given ? 1 : target->numbers[0]};
    for (int32_t i = 0; i < target->count; i++) {
        result.value *= target->items[i].target.factor;
    }
    for (const sn_use *use = own->uses; use < SN_END(own->uses, own->use_count); use++) {
        if (use->target == target) {
            const double factor = sn_use_value(sweep, use, setting, wants_high);
            result.value *= factor;
            result.score += sn_factor_score(factor);
            result.lean += fmin(fmax(factor, 0), 1);
        }
    }
    return result;
}

static product weight_of(const sn_sweeping *sweep, int32_t rule, const sn_setting *setting, bool wants_high) {
    const bool is_inverted = sweep->inspected->rules[rule].is_inverted;
    product weight = product_of(sweep, rule, sn_weight_of(sweep, rule), setting, wants_high != is_inverted);
    if (is_inverted) {
        weight = (product){1 - weight.value, sn_factor_score(1 - weight.value), -weight.lean};
    }
    weight.score += weight.value < 0 ? NOT_RUNNING : 0;
    return weight;
}

double sn_weight_value(const sn_sweeping *sweep, int32_t rule, const sn_setting *setting, bool wants_high) {
    return weight_of(sweep, rule, setting, wants_high).value;
}

/* 0 where a branch shows alone, and about 1 or more where it does not show. */
static double branch_miss(const sn_sweeping *sweep, int32_t branch, const sn_setting *setting) {
    const int32_t rule = sweep->inspected->branches[branch].rule;
    const sn_rule_info *info = &sweep->inspected->rules[rule];
    const sn_swept_rule *own = &sweep->rules[rule];
    const int32_t index = branch - info->first_branch;
    if (info->machine != SINEW_NONE) {
        return setting->values[sweep->first_machine + info->machine] != (float)index;
    }
    const double x = product_of(sweep, rule, own->axes[0], setting, true).value;
    if (own->axes[0]->key->kind == SN_KIND_FRACTION) {
        const bool is_choice = sweep->inspected->branches[branch].clip != SINEW_NONE;
        return fabs(fmin(fmax(x, 0), 1) * (info->branch_count - !is_choice) - index - (is_choice ? 0.5 : 0));
    }
    const double *at = sn_given_key(sweep, rule, "points")->items[index].items->numbers;
    const double y = own->axes[1] ? product_of(sweep, rule, own->axes[1], setting, true).value - at[1] : 0;
    return hypot((x - at[0]) / own->extents[0], y / own->extents[1]) * info->branch_count;
}

static double running_score(sn_sweeping *sweep, const sn_wish *wish, const sn_setting *setting) {
    const sn_rule_info *rules = sweep->inspected->rules;
    double score = 0;
    int32_t branch = wish->branch;
    for (int32_t at = wish->rule; at != SINEW_NONE; at = wish->is_alone ? SINEW_NONE : rules[at].parent) {
        if (!wish->ignores_weights) {
            const product weight = weight_of(sweep, at, setting, true);
            score += weight.score + NUDGE * weight.lean;
        }
        score -= branch != SINEW_NONE ? BRANCH_MISSED * branch_miss(sweep, branch, setting) : 0;
        branch = rules[at].branch;
        sweep->spent += TERM_WORK * (1 + (uint64_t)sweep->rules[at].use_count);
    }
    return score;
}

/* A rule with a mask covers only a part, so it is the lesser evil. */
static double uncovered_score(sn_sweeping *sweep, int32_t rule, const sn_setting *setting) {
    const sn_rule_info *rules = sweep->inspected->rules;
    double cover = 1;
    double lean = 0;
    double worth = 1;
    for (int32_t at = rule; at != SINEW_NONE; at = rules[at].parent) {
        const sn_value *keys = rules[at].description->items;
        const int32_t branch = rules[at].branch;
        if (branch != SINEW_NONE && rules[rules[at].parent].machine != SINEW_NONE &&
            branch_miss(sweep, branch, setting) > 0) {
            sweep->spent += TERM_WORK / 4;
            return 0;
        }
        const product weight = weight_of(sweep, at, setting, false);
        const bool is_in_space =
            rules[at].branch != SINEW_NONE && sweep->rules[rules[at].parent].extents[0] > 0;
        cover *= fmin(fmax(weight.value, 0), 1);
        if (rules[at].branch != SINEW_NONE && !is_in_space) {
            cover *= fmax(1 - branch_miss(sweep, rules[at].branch, setting), 0);
        }
        lean += weight.lean;
        worth = keys[SN_RULE_BONES].given || keys[SN_RULE_MORPHS].given ? 0.2 : worth;
        sweep->spent += TERM_WORK * (1 + (uint64_t)sweep->rules[at].use_count);
    }
    return worth * (cover < 1 ? log(1 - cover) : COVERED) - NUDGE * lean;
}

static double wish_score(sn_sweeping *sweep, const void *context, const sn_setting *setting, int32_t dial) {
    const sn_wish *wish = context;
    const sn_list *coverers = &sweep->dials[dial].coverers;
    double score = running_score(sweep, wish, setting);
    for (int32_t i = coverers->count - 1; i >= 0 && coverers->items[i] >= wish->lower_from; i--) {
        score += uncovered_score(sweep, coverers->items[i], setting);
    }
    return score;
}

/* Whether a dial brings in any of the rules that are to be lowered. */
static bool raises_any(sn_sweeping *sweep, int32_t dial, int32_t from, const sn_setting *setting) {
    const sn_list *coverers = &sweep->dials[dial].coverers;
    for (int32_t i = coverers->count - 1; i >= 0 && coverers->items[i] >= from; i--) {
        if (uncovered_score(sweep, coverers->items[i], setting) < -10 * NUDGE) {
            return true;
        }
    }
    return false;
}

/* The states on the way to a rule need no search. Returns whether `dial` is one of their machines. */
static bool enter_states(const sn_sweeping *sweep, const sn_wish *wish, int32_t dial, sn_setting *setting) {
    const sn_rule_info *rules = sweep->inspected->rules;
    bool is_among = false;
    int32_t branch = wish->branch;
    for (int32_t at = wish->rule; at != SINEW_NONE; branch = rules[at].branch, at = rules[at].parent) {
        if (branch != SINEW_NONE && rules[at].machine != SINEW_NONE) {
            setting->values[sweep->first_machine + rules[at].machine] =
                (float)(branch - rules[at].first_branch);
            is_among |= sweep->first_machine + rules[at].machine == dial;
        }
    }
    return is_among;
}

void sn_climb_to(sn_sweeping *sweep, sn_wish wish, sn_setting *setting) {
    const sn_list dials = wish.rule != SINEW_NONE ? sweep->rules[wish.rule].dials : (sn_list){0};
    enter_states(sweep, &wish, SINEW_NONE, setting);
    sn_climb(sweep, wish_score, &wish, &dials, setting);
    bool has_gained = wish.lower_from < sweep->inspected->rule_count;
    for (int pass = 0; pass < PASSES && has_gained; pass++) {
        has_gained = false;
        for (int32_t dial = 0; dial < sweep->dial_count && sn_spend(sweep, 1); dial++) {
            const bool is_free = dial < sweep->first_machine || !enter_states(sweep, &wish, dial, setting);
            has_gained |= is_free && raises_any(sweep, dial, wish.lower_from, setting) &&
                          turn_dial(sweep, wish_score, &wish, dial, setting);
        }
    }
}
