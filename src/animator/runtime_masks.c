#include "animator/runtime_masks.h"

#include "animator/instance.h"
#include "animator/saved.h"
#include "animator/stages.h"

static uint32_t padded_count(const sn_skeleton *skeleton) {
    return (uint32_t)skeleton->group_count * SN_ROW;
}

/* ---- At load */

/* NULL if the name is unknown. */
static sn_value *listed_mask(const sn_preparing *prep, const sn_value *name) {
    const int32_t index = sn_names_find(&prep->mask_names, name->text);
    if (index == SINEW_NONE && name->text && !sn_names_are_lost(prep, SN_FILE_MASKS)) {
        sn_report(prep->load, SINEW_ERROR_NAME, name->place, "there is no mask \"%.200s\"%s", name->text,
                  sn_did_you_mean(prep->load, name->text, &prep->mask_names));
    }
    return index == SINEW_NONE ? NULL : &prep->sources->description->items[SN_FILE_MASKS].items[index];
}

static void add_mask(const sn_preparing *prep, sn_value *mask) {
    sinew_animator *animator = prep->animator;
    const uint32_t count = padded_count(prep->skeleton);
    sn_runtime_mask own = {.info.name = sn_copy_text(prep->keep, mask->name)};
    own.shown = mask->target.input = sn_new_latched_inputs(prep, count);
    own.set = own.shown + count;
    own.is_changed = sn_new_inputs(prep, 1);
    sn_names_add(&animator->mask_names, prep->keep, own.info.name, animator->mask_count);
    *SN_PUSH(prep->keep, animator->masks, animator->mask_count) = own;
}

static void take_file_weights(const sn_preparing *prep, const sn_value *mask, sn_runtime_mask *own) {
    const uint32_t count = padded_count(prep->skeleton);
    float *weights = SN_NEW(prep->keep, float, count);
    if (!mask->broken) {
        memcpy(weights, sn_bone_numbers(prep->skeleton, mask, prep->scratch),
               (size_t)prep->skeleton->bone_count * sizeof(float));
    }
    own->info.weights = weights;
    sn_declare_sheet(prep, (sn_sheet){SN_SHEET_MASK, own->shown, count, weights, NULL, NULL});
    sn_declare_sheet(prep, (sn_sheet){SN_SHEET_MASK, own->set, count, weights, NULL, NULL});
}

void sn_resolve_masks(sn_preparing *prep) {
    sn_value *file = prep->sources->description->items;
    for (int32_t i = 0; i < file[SN_FILE_RUNTIME_MASKS].count; i++) {
        sn_value *mask = listed_mask(prep, &file[SN_FILE_RUNTIME_MASKS].items[i]);
        if (mask && !mask->target.input && prep->skeleton) {
            add_mask(prep, mask);
        }
    }
    sn_resolve(prep, &file[SN_FILE_MASKS]);
    for (sinew_mask i = 0; i < prep->animator->mask_count && prep->load->error_count == 0; i++) {
        sn_runtime_mask *own = &prep->animator->masks[i];
        take_file_weights(prep, &file[SN_FILE_MASKS].items[sn_names_find(&prep->mask_names, own->info.name)],
                          own);
    }
}

void sn_resolve_inner_masks(sn_preparing *prep) {
    sn_value *file = prep->sources->description->items;
    for (int32_t i = 0; i < file[SN_FILE_RUNTIME_MASKS].count; i++) {
        sn_value *mask = listed_mask(prep, &file[SN_FILE_RUNTIME_MASKS].items[i]);
        const sinew_mask outer = mask ? sinew_find_mask(prep->animator, mask->name) : SINEW_NONE;
        if (outer != SINEW_NONE) {
            mask->target.input = prep->animator->masks[outer].shown;
        }
    }
    sn_resolve(prep, &file[SN_FILE_MASKS]);
}

/* ---- Looking up */

static const sn_runtime_mask *mask_of(const sinew_animator *animator, sinew_mask mask) {
    return mask >= 0 && mask < animator->mask_count ? &animator->masks[mask] : NULL;
}

int32_t sinew_mask_count(const sinew_animator *animator) {
    return animator->mask_count;
}

sinew_mask sinew_find_mask(const sinew_animator *animator, const char *name) {
    return sn_names_find(&animator->mask_names, name);
}

const sinew_mask_info *sinew_get_mask(const sinew_animator *animator, sinew_mask mask) {
    const sn_runtime_mask *own = mask_of(animator, mask);
    return own ? &own->info : NULL;
}

const float *sinew_mask_weights(const sinew_instance *instance, sinew_mask mask) {
    const sn_runtime_mask *own = mask_of(instance->animator, mask);
    return own ? instance->inputs + own->set : NULL;
}

/* ---- Setting */

bool sinew_set_mask(sinew_instance *instance, sinew_mask mask, const float *weights) {
    const sn_runtime_mask *own = mask_of(instance->animator, mask);
    const int32_t count = instance->animator->model->skeleton.bone_count;
    bool is_sound = own != NULL;
    for (sinew_bone bone = 0; is_sound && weights && bone < count; bone++) {
        is_sound = isfinite(weights[bone]);
    }
    if (!is_sound) {
        return false;
    }
    for (sinew_bone bone = 0; bone < count; bone++) {
        instance->inputs[own->set + (uint32_t)bone] =
            weights ? lanes_clamp(weights[bone], 0, 1) : own->info.weights[bone];
    }
    instance->inputs[own->is_changed] = weights ? 1 : 0;
    return true;
}

/* NULL if the change is refused. */
static float *weights_to_change(sinew_instance *instance, sinew_mask mask, sinew_bone bone, float weight) {
    const sn_runtime_mask *own = mask_of(instance->animator, mask);
    if (!own || bone < 0 || bone >= instance->animator->model->skeleton.bone_count || !isfinite(weight)) {
        return NULL;
    }
    instance->inputs[own->is_changed] = 1;
    return instance->inputs + own->set;
}

bool sinew_set_mask_bone(sinew_instance *instance, sinew_mask mask, sinew_bone bone, float weight) {
    float *weights = weights_to_change(instance, mask, bone, weight);
    if (weights) {
        weights[bone] = lanes_clamp(weight, 0, 1);
    }
    return weights != NULL;
}

bool sinew_set_mask_branch(sinew_instance *instance, sinew_mask mask, sinew_bone bone, float weight) {
    const sn_skeleton *skeleton = &instance->animator->model->skeleton;
    float *weights = weights_to_change(instance, mask, bone, weight);
    if (!weights) {
        return false;
    }
    /* Parents come first, so a weight that no bone has can mark the branch. */
    weights[bone] = -1;
    for (sinew_bone below = bone + 1; below < skeleton->bone_count; below++) {
        const sinew_bone parent = skeleton->parents[below];
        weights[below] = parent != SINEW_NONE && weights[parent] < 0 ? -1 : weights[below];
    }
    for (sinew_bone below = bone; below < skeleton->bone_count; below++) {
        weights[below] = weights[below] < 0 ? lanes_clamp(weight, 0, 1) : weights[below];
    }
    return true;
}

void sn_keep_masks(const sinew_instance *old, sinew_instance *next) {
    const sn_skeleton *from = &old->animator->model->skeleton;
    const sn_skeleton *to = &next->animator->model->skeleton;
    for (sinew_mask is = 0; is < next->animator->mask_count; is++) {
        const sn_runtime_mask *was =
            mask_of(old->animator, sinew_find_mask(old->animator, next->animator->masks[is].info.name));
        for (sinew_bone bone = 0; was && old->inputs[was->is_changed] != 0 && bone < to->bone_count; bone++) {
            const sinew_bone source = sn_names_find(&from->bone_names, to->bones[bone].name);
            if (source != SINEW_NONE) {
                sinew_set_mask_bone(next, is, bone, old->inputs[was->set + (uint32_t)source]);
            }
        }
    }
}
