/* Prepares targets: each becomes one input times a constant, and the work that fills that input. */
#include <float.h>

#include "animator/pose_links.h"
#include "animator/stages.h"
#include "base/characters.h"

sn_link sn_kept_link(const sn_preparing *prep, sn_link link) {
    link.segments = SN_COPY(prep->keep, sn_segment, link.segments, link.point_count + 1);
    return link;
}

sn_followed *sn_followed_at(const sn_preparing *prep, uint32_t input) {
    sn_followed *followed = prep->followed;
    for (uint32_t left = prep->followed_count; left > 1; left -= left / 2) {
        followed += followed[left / 2].link.input <= input ? left / 2 : 0;
    }
    return followed && followed->link.input == input ? followed : NULL;
}

/* The source is a number within the range of `source`. */
static uint32_t add_link(sn_preparing *prep, sn_link link, int32_t number, const sn_controller *source) {
    link.controller = (uint32_t)number;
    link.input = sn_new_inputs(prep, 1);
    const bool narrows = link.min > source->min || link.max < source->max;
    const bool is_long = narrows || link.repeat > 1 || link.wrap_output || link.bends ||
                         link.point_count > SN_SHORT_LINK_POINTS;
    *SN_PUSH(prep->scratch, prep->followed, prep->followed_count) = (sn_followed){link, .is_short = !is_long};
    return link.input;
}

sn_short_link sn_shortened_link(const sn_link *link) {
    sn_short_link brief = {.controller = link->controller, .input = link->input};
    for (uint32_t i = 0; i <= SN_SHORT_LINK_POINTS; i++) {
        brief.segments[i] = i <= link->point_count ? link->segments[i] : (sn_segment){INFINITY, 0, 0};
    }
    return brief;
}

/* Has every update fill an input, if that is a link's. */
static void plan_link(const sn_preparing *prep, uint32_t input) {
    sn_update_plan *plan = &prep->animator->plan;
    sn_followed *followed = sn_followed_at(prep, input);
    if (!followed || followed->is_planned) {
        return;
    }
    followed->is_planned = true;
    if (followed->is_short) {
        *SN_PUSH(prep->keep, plan->short_links, plan->short_link_count) = sn_shortened_link(&followed->link);
    } else {
        *SN_PUSH(prep->keep, plan->links, plan->link_count) = sn_kept_link(prep, followed->link);
    }
}

/* Each use gets a step of its own, as each rule finds another pose. */
static uint32_t pose_link_input(const sn_preparing *prep, sn_value *link) {
    const sn_value *keys = link->items;
    if (!link->data) {
        sn_link *shape = SN_NEW(prep->keep, sn_link, 1);
        *shape = sn_kept_link(prep, sn_shape_link(prep, keys, NULL));
        link->data = shape;
    }
    sn_pose_step step = {.as.source = {.link = link->data, .input = sn_new_inputs(prep, 1)}};
    if (keys[SN_LINK_BONE].given) {
        step.kind = SN_STEP_BONE;
        step.as.source.at = sn_bone_at(keys[SN_LINK_BONE].index);
        step.as.source.component = (uint32_t)keys[SN_LINK_COMPONENT].index;
        sn_need_bone(prep, keys[SN_LINK_BONE].index);
    } else {
        step.kind = SN_STEP_MORPH;
        step.as.source.at = prep->skeleton->morphs_at + (uint32_t)keys[SN_LINK_MORPH].index;
    }
    sn_add_pose_step(prep, step);
    return step.as.source.input;
}

/* A link costs nothing until a rule reads it. */
static uint32_t link_input(sn_preparing *prep, sn_value *link) {
    const sn_value *keys = link->items;
    if (link->broken || link->target.input) {
        return link->target.input;
    }
    if (!keys[SN_LINK_CONTROLLER].given && !keys[SN_LINK_STATE].given) {
        return pose_link_input(prep, link);
    }
    static const sn_controller weight = {.max = 1};
    const bool is_state = keys[SN_LINK_STATE].given;
    const int32_t number = keys[is_state ? SN_LINK_STATE : SN_LINK_CONTROLLER].index;
    const sn_controller *source = is_state ? &weight : &prep->animator->controllers[number];
    link->target.input = add_link(prep, sn_shape_link(prep, keys, source), number, source);
    return link->target.input;
}

static uint32_t controller_input(sn_preparing *prep, sinew_controller controller, bool as_quantity) {
    const sn_controller *source = &prep->animator->controllers[controller];
    uint32_t *input = &(as_quantity ? prep->quantity_inputs : prep->fraction_inputs)[controller];
    if (!*input) {
        *input =
            add_link(prep, sn_plain_link(prep, source->min, source->max, !as_quantity), controller, source);
    }
    return *input;
}

static sn_target resolve_factor(sn_preparing *prep, sn_value *factor) {
    if (factor->key == &sn_link_key) {
        sn_resolve(prep, factor);
        return (sn_target){link_input(prep, factor), 1};
    }
    const int32_t link = sn_names_find(&prep->link_names, factor->text);
    if (link != SINEW_NONE) {
        return (sn_target){link_input(prep, &prep->sources->description->items[SN_FILE_LINKS].items[link]),
                           1};
    }
    const sinew_controller controller = sinew_find_controller(prep->animator, factor->text);
    if (controller != SINEW_NONE) {
        return (sn_target){controller_input(prep, controller, factor->key->kind == SN_KIND_QUANTITY), 1};
    }
    if (factor->text && !factor->is_numeral && !sn_names_are_lost(prep, SN_FILE_LINKS) &&
        !sn_names_are_lost(prep, SN_FILE_CONTROLLERS)) {
        sn_suggestion suggestion = {.load = prep->load, .wrong = factor->text};
        sn_suggest_names(&suggestion, &prep->link_names);
        sn_suggest_names(&suggestion, &prep->animator->controller_names);
        sn_report(prep->load, SINEW_ERROR_NAME, factor->place, "there is no link or controller \"%.200s\"%s",
                  factor->text,
                  suggestion.nearest ? sn_suggestion_text(&suggestion)
                                     : sn_number_hint(prep->scratch, factor->text));
    }
    return (sn_target){SN_INPUT_ONE, sn_number(factor)};
}

static uint32_t product_input(const sn_preparing *prep, uint32_t first, uint32_t second, bool from_pose) {
    sn_update_plan *plan = &prep->animator->plan;
    if (first == SN_INPUT_ONE || second == SN_INPUT_ONE) {
        return first == SN_INPUT_ONE ? second : first;
    }
    const sn_product product = {first, second, sn_new_inputs(prep, 1)};
    if (from_pose) {
        sn_add_pose_step(prep, (sn_pose_step){SN_STEP_PRODUCT, .as.product = product});
    } else {
        *SN_PUSH(prep->keep, plan->products, plan->product_count) = product;
    }
    return product.input;
}

void sn_resolve_target(sn_preparing *prep, sn_value *target) {
    const uint32_t *step_count = &prep->animator->pose_step_count;
    sn_target product = {SN_INPUT_ONE, target->given ? 1 : sn_number(target)};
    uint32_t steady = SN_INPUT_ONE;
    target->first_step = *step_count;
    for (int32_t i = 0; i < target->count; i++) {
        const uint32_t steps_before = *step_count;
        const sn_target factor = target->items[i].target = resolve_factor(prep, &target->items[i]);
        const bool reads_pose = *step_count > steps_before;
        if (target->key->before_pose && reads_pose) {
            sn_report(
                prep->load, SINEW_ERROR_VALUE, target->items[i].place,
                "\"%s\" cannot come from a bone or a morph, as an update needs it before there is a pose; "
                "use a controller",
                target->key->name);
        }
        product.factor = lanes_clamp(product.factor * factor.factor, -FLT_MAX, FLT_MAX);
        if (target->key->on_demand) {
            continue;
        }
        plan_link(prep, factor.input);
        product.input = product_input(prep, product.input, factor.input, *step_count > target->first_step);
        if (!reads_pose) {
            steady = *step_count == target->first_step ? product.input
                                                       : product_input(prep, steady, factor.input, false);
        }
    }
    target->step_count = *step_count - target->first_step;
    target->target = product;
    target->steady = (sn_target){steady, product.factor};
}

static void invert(const sn_preparing *prep, sn_value *weight) {
    sn_update_plan *plan = &prep->animator->plan;
    if (weight->target.input == SN_INPUT_ONE) {
        weight->target.factor = 1 - weight->target.factor;
        return;
    }
    const sn_inversion inversion = {weight->target, sn_new_inputs(prep, 1)};
    if (weight->step_count > 0) {
        sn_add_pose_step(prep, (sn_pose_step){SN_STEP_INVERSION, .as.inversion = inversion});
        weight->step_count++;
    } else {
        *SN_PUSH(prep->keep, plan->inversions, plan->inversion_count) = inversion;
    }
    weight->target = (sn_target){inversion.input, 1};
}

void sn_invert_weight(const sn_preparing *prep, sn_value *rule) {
    if (sn_flag(&rule->items[SN_RULE_INVERT_WEIGHT])) {
        sn_value *weight = &rule->items[SN_RULE_WEIGHT];
        invert(prep, weight);
        weight->steady = weight->step_count > 0 ? (sn_target){SN_INPUT_ONE, 1} : weight->target;
    }
}

void sn_finish_targets(const sn_preparing *prep, sn_value *rule) {
    /* The weight is the first of a rule's targets. */
    rule->first_step = rule->items[SN_RULE_WEIGHT].first_step;
    rule->step_count = prep->animator->pose_step_count - rule->first_step;
}
