#include "sweep/survey.h"

#include "animator/machines.h"
#include "animator/stages.h"

bool sn_is_type(const sn_sweeping *sweep, int32_t rule, const char *type) {
    return strcmp(sweep->inspected->rules[rule].description->type->name, type) == 0;
}

const sn_value *sn_given_key(const sn_sweeping *sweep, int32_t rule, const char *name) {
    const sn_value *key = sn_rule_key_of(sweep->inspected->rules[rule].description, name);
    return key && key->given ? key : NULL;
}

const sn_value *sn_weight_of(const sn_sweeping *sweep, int32_t rule) {
    return &sweep->inspected->rules[rule].description->items[SN_RULE_WEIGHT];
}

bool sn_needs_filling(const sn_sweeping *sweep, int32_t rule) {
    return sweep->inspected->rules[rule].slot != SINEW_NONE ||
           (sn_is_type(sweep, rule, "snapshot") && sn_given_key(sweep, rule, "id"));
}

bool sn_shows_last_pose(const sn_sweeping *sweep, int32_t rule) {
    return sn_is_type(sweep, rule, "snapshot") && !sn_given_key(sweep, rule, "id");
}

bool sn_is_coverer(const sn_sweeping *sweep, int32_t rule) {
    const sn_rule_info *rules = sweep->inspected->rules;
    bool covers = rules[rule].dropped == SN_WORKS && !rules[rule].corrects && !sn_needs_filling(sweep, rule);
    bool plays = rules[rule].end == rule + 1 && rules[rule].machine == SINEW_NONE;
    for (int32_t i = 0; i < rules[rule].branch_count; i++) {
        plays |= sweep->inspected->branches[rules[rule].first_branch + i].clip != SINEW_NONE;
    }
    for (int32_t at = rule; at != SINEW_NONE; at = rules[at].parent) {
        covers &= !rules[at].adds;
    }
    return covers && plays;
}

const float *sn_mask_of(sn_sweeping *sweep, int32_t rule) {
    if (sweep->rules[rule].bones) {
        return sweep->rules[rule].bones;
    }
    const sn_rule_info *info = &sweep->inspected->rules[rule];
    const sn_value *bones = &info->description->items[SN_RULE_BONES];
    const bool has_none = !bones->given && info->description->items[SN_RULE_MORPHS].given;
    const float *outer = info->parent != SINEW_NONE ? sn_mask_of(sweep, info->parent) : NULL;
    float *weights = sn_bone_numbers(sweep->skeleton, bones, sweep->arena);
    for (sinew_bone bone = 0; bone < sweep->skeleton->bone_count; bone++) {
        weights[bone] = (bones->given || has_none ? weights[bone] : 1) * (outer ? outer[bone] : 1);
    }
    return sweep->rules[rule].bones = weights;
}

bool sn_has_channel(const sn_sweeping *sweep, int32_t rule, sn_channel channel) {
    const sn_rule_info *info = &sweep->inspected->rules[rule];
    const sn_value *channels = &info->description->items[SN_RULE_CHANNELS];
    bool has = !channels->given;
    for (int32_t i = 0; i < channels->count; i++) {
        has |= channels->items[i].index == (int32_t)channel;
    }
    return has && (info->parent == SINEW_NONE || sn_has_channel(sweep, info->parent, channel));
}

bool sn_has_morph(const sn_sweeping *sweep, int32_t rule, int32_t morph) {
    const sn_rule_info *info = &sweep->inspected->rules[rule];
    const sn_value *morphs = &info->description->items[SN_RULE_MORPHS];
    bool has = !morphs->given && !info->description->items[SN_RULE_BONES].given;
    for (int32_t i = 0; i < morphs->count; i++) {
        for (int32_t own = morphs->items[i].index; own != SINEW_NONE;
             own = sn_next_morph(sweep->skeleton, morphs->items[i].text, own)) {
            has |= own == morph;
        }
    }
    return has && (info->parent == SINEW_NONE || sn_has_morph(sweep, info->parent, morph));
}

void sn_add_once(const sn_sweeping *sweep, sn_list *list, int32_t item) {
    bool is_new = item != SINEW_NONE;
    for (int32_t i = list->count - 1; i >= 0 && is_new; i--) {
        is_new = list->items[i] != item;
    }
    if (is_new) {
        *SN_PUSH(sweep->arena, list->items, list->count) = item;
    }
}

static void add_use(const sn_sweeping *sweep, const sn_reading_info *reading) {
    const sn_factor_info *factor = &reading->factor;
    const sn_link_info *link = factor->link != SINEW_NONE ? &sweep->inspected->links[factor->link] : NULL;
    sn_swept_rule *own = &sweep->rules[reading->rule];
    if ((link || factor->controller != SINEW_NONE) && !reading->target->key->on_demand &&
        sweep->inspected->rules[reading->rule].dropped == SN_WORKS) {
        *SN_PUSH(sweep->arena, own->uses, own->use_count) =
            (sn_use){reading->target, factor->description, link, factor->controller};
    }
}

static void find_axes(const sn_sweeping *sweep, int32_t rule) {
    static const char *const first_axes[] = {"x", "choice", "crossfade"};
    sn_swept_rule *own = &sweep->rules[rule];
    const sn_rule_info *info = &sweep->inspected->rules[rule];
    for (size_t i = 0; i < SN_COUNT(first_axes) && !own->axes[0] && info->branch_count > 0; i++) {
        own->axes[0] = sn_rule_key_of(info->description, first_axes[i]);
    }
    if (!sn_is_type(sweep, rule, "blend_space")) {
        return;
    }
    own->axes[1] = sn_given_key(sweep, rule, "y");
    const sn_value *points = sn_given_key(sweep, rule, "points");
    for (int axis = 0; axis < 2; axis++) {
        double low = INFINITY;
        double high = -INFINITY;
        for (int32_t i = 0; i < points->count; i++) {
            low = fmin(low, points->items[i].items->numbers[axis]);
            high = fmax(high, points->items[i].items->numbers[axis]);
        }
        own->extents[axis] = high > low ? (float)(high - low) : 1;
    }
}

void sn_survey_rules(sn_sweeping *sweep) {
    const sn_inspected *inspected = sweep->inspected;
    const sn_playing *playing = sweep->animator->plan.playing;
    sweep->rules = SN_NEW(sweep->arena, sn_swept_rule, inspected->rule_count);
    sweep->branches = SN_NEW(sweep->arena, sn_witness, inspected->branch_count);
    sweep->is_unreachable = SN_NEW(sweep->arena, bool, inspected->branch_count);
    sweep->machine_rules = SN_NEW(sweep->arena, int32_t, playing ? playing->machine_count : 0);
    for (int32_t rule = 0; rule < inspected->rule_count; rule++) {
        const sn_rule_info *info = &inspected->rules[rule];
        sweep->rules[rule].hidden_by = SINEW_NONE;
        find_axes(sweep, rule);
        if (info->machine != SINEW_NONE) {
            sweep->machine_rules[info->machine] = rule;
        }
    }
    for (int32_t i = 0; i < inspected->reading_count; i++) {
        add_use(sweep, &inspected->readings[i]);
    }
}
