/* What a rule did to one bone, and the words for why it did nothing. */
#include <stdio.h>

#include "animator/placing.h"
#include "inspect/inside.h"
#include "inspect/writer.h"
#include "math/functions.h"

/* Less than these is rounding: in degrees, and as a share of the bone's distance from the origin. */
#define LEAST_TURN 1e-3F
#define LEAST_MOVE 1e-6F

static float degrees_between(sn_quat a, sn_quat b) {
    const sn_quat turn = quat_mul(quat_inverse(a), b);
    return (float)(2 * atan2(vec3_length(quat_vector(turn)), fabsf(turn.w)) * (180 / SN_PI));
}

/* Returns whether the bone has changed at all. */
static bool measure(const sn_skeleton *skeleton, const sn_rule_state *state, sinew_bone bone,
                    sn_cause *cause) {
    const sn_matrix from = sn_bone_matrix(skeleton, state->before, bone);
    const sn_matrix to = sn_bone_matrix(skeleton, state->after, bone);
    const sn_trs before = sn_split(&from);
    const sn_trs after = sn_split(&to);
    cause->moved = vec3_length(vec3_sub(after.position, before.position));
    cause->turned = degrees_between(before.rotation, after.rotation);
    cause->turned_locally =
        degrees_between(sn_trs_in(state->before, bone).rotation, sn_trs_in(state->after, bone).rotation);
    return cause->moved > LEAST_MOVE * vec3_length(after.position) || cause->turned > LEAST_TURN ||
           cause->turned_locally > LEAST_TURN ||
           vec3_length(vec3_sub(after.scale, before.scale)) > 10 * LEAST_MOVE * vec3_length(after.scale);
}

static bool is_left_out(const sn_inspection *inspection, sinew_bone bone) {
    const sn_blocks *fine = &sn_level_for(inspection->inspected->animator, inspection->detail)->fine;
    for (uint32_t i = 0; i < fine->rotation_count * SN_ROW; i++) {
        if (fine->at[i / SN_ROW] + i % SN_ROW == sn_bone_at(bone)) {
            return fine->weights[i] > 0;
        }
    }
    return false;
}

sn_cause sn_cause_of(const sn_inspection *inspection, int32_t rule, sinew_bone bone) {
    const sn_looking *self = (const sn_looking *)inspection;
    const sn_skeleton *skeleton = &inspection->inspected->animator->model->skeleton;
    const sn_rule_state *state = &inspection->rules[rule];
    sn_cause cause = {.idle = state->idle, .blamed = state->blamed};
    if (bone == SINEW_NONE) {
        cause.shown = state->shown;
    }
    if (bone == SINEW_NONE || state->idle != SN_WORKS) {
        return cause;
    }
    /* A bone that is left out is only carried along by the nearest one that is not. */
    sinew_bone carrier = bone;
    while (carrier != SINEW_NONE && is_left_out(inspection, carrier)) {
        carrier = skeleton->parents[carrier];
    }
    const size_t first = (size_t)rule * (size_t)skeleton->bone_count;
    for (sinew_bone above = carrier; above != SINEW_NONE; above = skeleton->parents[above]) {
        cause.shown = fmaxf(cause.shown, self->bone_shares[first + (size_t)above]);
        cause.blamed = cause.blamed != SINEW_NONE ? cause.blamed : self->bone_hiders[first + (size_t)above];
    }
    if (carrier != bone) {
        cause.idle = SN_BONE_LEFT_OUT;
    } else if (cause.shown > 0) {
        cause.idle = measure(skeleton, state, bone, &cause) ? SN_WORKS : SN_NO_CHANGE;
    } else {
        cause.idle = cause.blamed != SINEW_NONE ? SN_HIDDEN : SN_OUTSIDE_MASK;
    }
    cause.blamed = cause.idle == SN_HIDDEN ? cause.blamed : SINEW_NONE;
    return cause;
}

float sn_share_of(const sn_inspection *inspection, int32_t rule, sinew_bone bone) {
    const size_t bone_count = (size_t)inspection->inspected->animator->model->skeleton.bone_count;
    return ((const sn_looking *)inspection)->bone_shares[(size_t)rule * bone_count + (size_t)bone];
}

/* ---- Words */

static const char *mask_note(const sn_inspecting *inside, int32_t rule) {
    const sn_value *keys = inside->rules[rule].description->items;
    if (keys[SN_RULE_BONES].given || keys[SN_RULE_MORPHS].given) {
        return "outside its mask";
    }
    for (int32_t outer = inside->rules[rule].parent; outer != SINEW_NONE;
         outer = inside->rules[outer].parent) {
        if (inside->rules[outer].description->items[SN_RULE_BONES].given) {
            return "outside the mask of a rule around it";
        }
    }
    return inside->rule_plans[rule].goal ? "outside its chain" : "not among the bones that it changes";
}

static const char *fixed_note(const sn_inspecting *inside, int32_t rule, sn_idleness idle) {
    switch (idle) {
    case SN_DISABLED:
        return "disabled";
    case SN_EMPTY:
        return "it has nothing to change";
    case SN_NO_WEIGHT:
        return "its weight is 0";
    case SN_NOTHING_GIVEN:
        return inside->rule_plans[rule].insides.slot ? "nothing is playing" : "no pose is stored";
    case SN_OUTSIDE_MASK:
        return mask_note(inside, rule);
    case SN_BONE_LEFT_OUT:
        return "this level of detail leaves the bone at rest";
    case SN_NO_CHANGE:
        return "it leaves the bone where it is";
    default:
        return "";
    }
}

const char *sn_note_of(const sn_inspection *inspection, int32_t rule, sn_idleness idle, int32_t blamed,
                       char text[SN_NOTE_SIZE]) {
    const sn_inspected *inspected = inspection->inspected;
    if (idle == SN_OUTER_IDLE && inspection->rules[blamed].idle == SN_BRANCH_INACTIVE) {
        return sn_note_of(inspection, blamed, SN_BRANCH_INACTIVE, SINEW_NONE, text);
    }
    const sn_rule_info *info = &inspected->rules[rule];
    if (idle == SN_HIDDEN) {
        (void)snprintf(text, SN_NOTE_SIZE, "hidden by %.400s", inspected->rules[blamed].label);
    } else if (idle == SN_OUTER_IDLE) {
        (void)snprintf(text, SN_NOTE_SIZE, "the %.400s around it is off",
                       inspected->rules[blamed].description->type->name);
    } else if (idle == SN_BRANCH_INACTIVE) {
        const bool is_state = sn_inside_of(inspected)->rule_plans[info->parent].holding == SN_BY_STATE;
        (void)snprintf(text, SN_NOTE_SIZE, "%.400s %s", inspected->branches[info->branch].label,
                       is_state ? "is not active" : "has no weight");
    } else if (idle == SN_BELOW_DETAIL) {
        (void)snprintf(text, SN_NOTE_SIZE, "it needs level of detail %ld, and this is %ld",
                       (long)info->description->items[SN_RULE_DETAIL].numbers[0], (long)inspection->detail);
    } else {
        (void)snprintf(text, SN_NOTE_SIZE, "%s", fixed_note(sn_inside_of(inspected), rule, idle));
    }
    return text;
}

/* A trigger has fallen back by now, so only what it left shows that. */
static bool has_fired(const sn_inspection *inspection, int32_t factor) {
    const sn_factor_info *info = &inspection->inspected->factors[factor];
    if (info->controller == SINEW_NONE ||
        !inspection->inspected->animator->controller_infos[info->controller].trigger) {
        return false;
    }
    return inspection->factors[factor] !=
           (info->link != SINEW_NONE ? inspection->links[info->link].output : 0);
}

const char *sn_source_of(const sn_inspection *inspection, int32_t factor, char text[SN_NOTE_SIZE]) {
    const sn_inspected *inspected = inspection->inspected;
    const sn_factor_info *info = &inspected->factors[factor];
    const char *name =
        info->link != SINEW_NONE ? inspected->links[info->link].source : info->description->text;
    char number[SN_NUMBER_SIZE];
    text[0] = '\0';
    const double source = ((const sn_looking *)inspection)->factor_sources[factor];
    if (has_fired(inspection, factor)) {
        (void)snprintf(text, SN_NOTE_SIZE, "%.400s has just fired", name);
    } else if (info->link != SINEW_NONE || info->controller != SINEW_NONE) {
        (void)snprintf(text, SN_NOTE_SIZE, "%.400s = %s", name,
                       sn_number_text(fabs(source) < 1e-6 ? 0 : source, 4, number));
    }
    return text;
}
