/* A game's rule at load, and in an update. */
#include "animator/carrying.h"
#include "animator/players.h"
#include "custom/custom.h"

static sn_custom_value value_of(const sn_preparing *prep, const sinew_key *key, const sn_value *value) {
    sn_custom_value own = {.kind = key->kind,
                           .is_given = value->given,
                           .index = value->given ? value->index : SINEW_NONE,
                           .target = value->target,
                           .steady = value->steady};
    sn_numbers(value, 4, own.constant.constant);
    if (key->kind == SINEW_KEY_WHOLE || (key->kind == SINEW_KEY_WORD && !value->given)) {
        own.index = (int32_t)value->numbers[0];
    } else if (key->kind == SINEW_KEY_BOOLEAN) {
        own.index = sn_flag(value);
    } else if (key->kind == SINEW_KEY_VECTOR || key->kind == SINEW_KEY_ROTATION) {
        own.constant = sn_vector_input_of(value);
    } else if (key->kind == SINEW_KEY_TEXT) {
        own.text = sn_copy_text(prep->keep, value->text);
    } else if (key->kind == SINEW_KEY_CLIP) {
        own.constant.constant[0] = value->given ? sn_clip_of(prep, value)->duration : 0;
    } else if (key->kind == SINEW_KEY_BONE_LIST && value->count > 0) {
        sinew_bone *bones = SN_NEW(prep->keep, sinew_bone, value->count);
        for (; own.bone_count < value->count; own.bone_count++) {
            bones[own.bone_count] = value->items[own.bone_count].index;
        }
        own.bones = bones;
    }
    return own;
}

static bool is_finite(const double *numbers, int32_t count) {
    bool all = true;
    for (int32_t i = 0; i < count; i++) {
        all &= isfinite(numbers[i]) != 0;
    }
    return all;
}

static void update(const void *data, sinew_instance *instance, double dt) {
    const sn_custom *self = data;
    double *state = instance->numbers + self->state;
    self->type.update(&(sinew_rule){.self = self, .inputs = instance->inputs}, self->data, state, (float)dt);
    if (!is_finite(state, self->type.state_count)) {
        memcpy(state, self->first_state, (size_t)self->type.state_count * sizeof *state);
    }
}

/* A refusal is reported afterwards, as reporting may jump, and must not through the game's code. */
static void call_prepare(const sn_preparing *prep, const sn_value *rule, sn_custom *self) {
    void *data = sn_allocate(prep->keep, self->type.data_size, 1, SN_ALIGNMENT);
    double *state = SN_NEW(prep->keep, double, self->type.state_count);
    struct sn_refusal refusal = {.is_made = false};
    sinew_rule call = {.self = self, .refusal = &refusal};
    if (self->type.prepare) {
        self->type.prepare(&call, data, state);
    }
    if (!is_finite(state, self->type.state_count)) {
        sinew_rule_refuse(&call, SINEW_NONE, "its type's `prepare` left a state that is not finite");
    }
    if (refusal.is_made) {
        const sn_value *at =
            sn_custom_value_at(&call, refusal.key) ? &rule->items[SN_RULE_OWN_KEYS + refusal.key] : rule;
        sn_report(prep->load, SINEW_ERROR_VALUE, at->place, "%s", refusal.message);
    }
    self->data = data;
    self->first_state = state;
}

static void declare_state(const sn_preparing *prep, const char *type_name, sn_custom *self) {
    const uint32_t count = (uint32_t)self->type.state_count;
    if (!prep->enabled || (count == 0 && !self->type.update)) {
        return;
    }
    self->state = sn_new_numbers(prep, count);
    for (uint32_t i = 0; i < count; i++) {
        sn_add_start(prep, (sn_start){self->state + i, self->first_state[i], 0});
    }
    sn_declare_carried(prep, (sn_carried){SN_CARRIED_NUMBERS, self->state, .count = count}, type_name, NULL);
    if (self->type.update) {
        sn_add_updater(prep, update, SN_COPY(prep->keep, sn_custom, self, 1));
    }
}

void sn_declare_custom(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data) {
    const sinew_rule_type *given = ((const sn_custom_type *)rule->type)->given;
    const uint32_t changes = given->changes ? given->changes : ~0U;
    sn_custom_value *values = SN_NEW(prep->keep, sn_custom_value, given->key_count);
    for (int32_t i = 0; i < given->key_count; i++) {
        values[i] = value_of(prep, &given->keys[i], &keys[i]);
    }
    sn_custom *self = data;
    *self = (sn_custom){.type = *given, .model = prep->animator->model, .values = values};
    self->type.name = self->type.help = NULL;
    self->type.keys = NULL;
    self->placing.channels = (changes & SINEW_CHANGES_POSITIONS ? SN_MOVES : 0) |
                             (changes & SINEW_CHANGES_ROTATIONS ? SN_TURNS : 0) |
                             (changes & SINEW_CHANGES_SCALES ? SN_SCALES : 0);
    self->placing.sets_morphs = (changes & SINEW_CHANGES_MORPHS) != 0;
    sn_declare_placing(prep, rule, &self->placing);
    call_prepare(prep, rule, self);
    declare_state(prep, given->name, self);
}

static void list_selection(const sn_preparing *prep, sn_custom *self) {
    const sn_skeleton *skeleton = prep->skeleton;
    const sn_placing *placing = &self->placing;
    float *weights = SN_NEW(prep->keep, float, skeleton->bone_count);
    sinew_bone *selected = SN_NEW(prep->keep, sinew_bone, placing->tree.count);
    bool *sets = SN_NEW(prep->keep, bool, skeleton->morph_count);
    for (int32_t i = 0; i < placing->tree.count; i++) {
        const sn_tree_bone *entry = &placing->tree.bones[i];
        weights[entry->joint.bone] = entry->weight;
        if (entry->weight > 0) {
            selected[self->selected_count++] = entry->joint.bone;
        }
    }
    for (uint32_t i = 0; i < placing->morph_count; i++) {
        sets[placing->morphs[i] - skeleton->morphs_at] = true;
    }
    self->weights = weights;
    self->selected = selected;
    self->sets = sets;
}

void sn_prepare_custom(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    sn_custom *self = rule->data;
    sn_prepare_placing(prep, selection, rule, &self->placing);
    list_selection(prep, self);
    self->is_fine = SN_COPY(prep->keep, bool, prep->is_fine, prep->skeleton->bone_count);
    self->samplers = SN_NEW(prep->keep, const sn_sampler *, self->type.key_count);
    bool has_clips = false;
    for (int32_t i = 0; i < self->type.key_count; i++) {
        if (self->values[i].kind == SINEW_KEY_CLIP && keys[i].given) {
            self->samplers[i] = sn_sampler_for(prep, &keys[i], &prep->level->live, NULL);
            has_clips = true;
        }
    }
    self->scratch = has_clips ? sn_scratch_pose(prep) : 0;
    sn_need_work(prep, sn_custom_work_bytes(prep->skeleton));
    rule->evaluate = sn_evaluate_custom;
}
