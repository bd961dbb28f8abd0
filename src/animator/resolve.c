/* Turns every name in a description into an index, and notes what the rules can change. A value whose name
 * cannot be resolved is marked as broken, and so is all that holds it. */
#include "animator/playing.h"
#include "animator/stages.h"
#include "base/files.h"
#include "base/hash.h"

static const char *model_name(const sn_preparing *prep) {
    const char *path = prep->animator->model->path;
    return path ? sn_file_name(path) : "the model";
}

bool sn_names_are_lost(const sn_preparing *prep, int file_key) {
    const sn_value *map = &prep->sources->description->items[file_key];
    return map->broken && map->count == 0;
}

sinew_bone sn_resolve_bone(const sn_preparing *prep, const char *name, const sn_place *place) {
    const sinew_bone bone = prep->skeleton ? sn_find_bone(prep->skeleton, name) : SINEW_NONE;
    if (bone == SINEW_NONE && prep->skeleton) {
        sn_report(prep->load, SINEW_ERROR_NAME, place, "%s has no bone \"%.200s\"%s", model_name(prep), name,
                  sn_did_you_mean(prep->load, name, &prep->skeleton->bone_names));
    }
    return bone;
}

void sn_need_bone(const sn_preparing *prep, sinew_bone bone) {
    if (prep->enabled && bone != SINEW_NONE && prep->detail < prep->needed_from[bone]) {
        prep->needed_from[bone] = prep->detail;
    }
}

static int32_t resolve_morph(const sn_preparing *prep, const char *name, const sn_place *place) {
    if (prep->skeleton && name[0] == '#') {
        sn_count_pairs(prep->load, place, 1, (uint64_t)prep->skeleton->morph_count, "a number and a morph");
    }
    const int32_t morph = prep->skeleton ? sn_next_morph(prep->skeleton, name, SINEW_NONE) : SINEW_NONE;
    if (morph == SINEW_NONE && prep->skeleton) {
        sn_report(prep->load, SINEW_ERROR_NAME, place, "%s has no morph \"%.200s\"%s", model_name(prep), name,
                  sn_did_you_mean(prep->load, name, &prep->skeleton->morph_names));
    }
    return morph;
}

static void report_unknown_clip(const sn_preparing *prep, const char *name, const sn_place *place) {
    sn_suggestion suggestion = {.load = prep->load, .wrong = name};
    for (const sn_scope *scope = prep->scope; scope; scope = scope->outer) {
        sn_suggest_names(&suggestion, &scope->renamed_clips);
        sn_suggest_names(&suggestion, &scope->cut_names);
        sn_suggest_names(&suggestion, &scope->file->clip_names);
    }
    sn_suggest_names(&suggestion, &prep->animator->clip_names);
    if (prep->scope) {
        sn_report(prep->load, SINEW_ERROR_NAME, place,
                  "neither this file nor one that runs it has a clip \"%.200s\"%s", name,
                  sn_suggestion_text(&suggestion));
        return;
    }
    const bool has_libraries = prep->sources->description->items[SN_FILE_LIBRARIES].count > 0;
    sn_report(prep->load, SINEW_ERROR_NAME, place, "%s %s no clip \"%.200s\"%s", model_name(prep),
              has_libraries ? "and its libraries have" : "has", name, sn_suggestion_text(&suggestion));
}

sinew_clip sn_resolve_clip_name(const sn_preparing *prep, const char *name, const sn_place *place) {
    bool is_news = prep->sources->has_all_clips && !sn_names_are_lost(prep, SN_FILE_CLIPS);
    const sinew_clip clip = sn_find_clip(prep, name, &is_news);
    if (clip == SINEW_NONE && is_news) {
        report_unknown_clip(prep, name, place);
    }
    return clip;
}

static sinew_clip resolve_clip(const sn_preparing *prep, const sn_value *value) {
    const sinew_clip clip = sn_resolve_clip_name(prep, value->text, value->place);
    if (clip == SINEW_NONE || !prep->animator->clips[clip]) {
        return SINEW_NONE;
    }
    if (prep->animator->clips[clip]->is_left_out) {
        sn_report(prep->load, SINEW_ERROR_NAME, value->place,
                  "the clip \"%.200s\" was stripped from its pack", value->text);
    }
    if (prep->animator->clips[clip]->is_named) {
        *prep->animator->clips[clip]->is_named = true;
    }
    if (prep->enabled) {
        sn_clip_mark_blocks(prep->animator->clips[clip], prep->live_rows);
    }
    return clip;
}

static sinew_controller resolve_controller(const sn_preparing *prep, const sn_value *value) {
    const sinew_controller controller = sinew_find_controller(prep->animator, value->text);
    if (controller == SINEW_NONE && !sn_names_are_lost(prep, SN_FILE_CONTROLLERS)) {
        sn_report(prep->load, SINEW_ERROR_NAME, value->place, "there is no controller \"%.200s\"%s",
                  value->text, sn_did_you_mean(prep->load, value->text, &prep->animator->controller_names));
    }
    return controller;
}

static sinew_controller resolve_vector_input(const sn_preparing *prep, sn_value *value) {
    const sinew_controller controller = resolve_controller(prep, value);
    const bool wants_rotation = value->key->kind == SN_KIND_ROTATION_INPUT;
    if (controller == SINEW_NONE) {
        return SINEW_NONE;
    }
    if (prep->animator->controller_infos[controller].vector_size != (wants_rotation ? 4 : 3)) {
        if (prep->broken_controllers[controller]) {
            return SINEW_NONE;
        }
        sn_report(prep->load, SINEW_ERROR_VALUE, value->place, "the controller \"%.200s\" has no \"%s\"",
                  value->text, wants_rotation ? "rotation" : "vector");
    }
    value->target.input = prep->animator->controllers[controller].vector;
    return controller;
}

/* `index` becomes the bone, if there is one. */
static bool resolve_frame(const sn_preparing *prep, sn_value *value) {
    sinew_animator *animator = prep->animator;
    if (!prep->skeleton) {
        return false;
    }
    const sinew_socket_info *socket = sn_find_socket(prep, value->text);
    value->index = sn_find_bone(prep->skeleton, value->text);
    if (value->index != SINEW_NONE || socket) {
        value->data = value->index == SINEW_NONE ? &socket->offset : NULL;
        value->index = value->index == SINEW_NONE ? socket->bone : value->index;
        sn_need_bone(prep, value->index);
        return value->index != SINEW_NONE;
    }
    if (sn_same_word(value->text, "world")) {
        sn_need_world(prep);
        value->target.input = animator->world;
    } else if (!sn_same_word(value->text, "model")) {
        if (sn_names_are_lost(prep, SN_FILE_SOCKETS)) {
            return false;
        }
        sn_suggestion suggestion = {.load = prep->load, .wrong = value->text};
        sn_suggest(&suggestion, "world");
        sn_suggest(&suggestion, "model");
        for (const sn_scope *scope = prep->scope; scope; scope = scope->outer) {
            sn_suggest_names(&suggestion, &scope->file->socket_names);
        }
        sn_suggest_names(&suggestion, &animator->socket_names);
        sn_suggest_names(&suggestion, &prep->skeleton->bone_names);
        sn_report(prep->load, SINEW_ERROR_NAME, value->place,
                  "\"%.200s\" is not a bone, a socket, \"model\" or \"world\"%s", value->text,
                  sn_suggestion_text(&suggestion));
    }
    return true;
}

/* Returns false for a name that stays unknown. */
static bool resolve_name(const sn_preparing *prep, sn_value *value) {
    switch (value->key->kind) {
    case SN_KIND_BONE:
        value->index = sn_resolve_bone(prep, value->text, value->place);
        sn_need_bone(prep, value->index);
        break;
    case SN_KIND_MORPH:
        value->index = resolve_morph(prep, value->text, value->place);
        break;
    case SN_KIND_CLIP:
        value->index = resolve_clip(prep, value);
        break;
    case SN_KIND_CONNECTION:
        if (value->is_numeral && sinew_find_controller(prep->animator, value->text) == SINEW_NONE) {
            value->width = 1;
            return true;
        }
        value->index = resolve_controller(prep, value);
        break;
    case SN_KIND_CONTROLLER:
        value->index = resolve_controller(prep, value);
        break;
    case SN_KIND_VECTOR_INPUT:
    case SN_KIND_ROTATION_INPUT:
        value->index = resolve_vector_input(prep, value);
        break;
    case SN_KIND_FRAME:
        return resolve_frame(prep, value);
    default:
        return true;
    }
    return value->index != SINEW_NONE;
}

static void resolve_member_name(const sn_preparing *prep, sn_kind kind, sn_value *member) {
    if (kind == SN_KIND_BONE) {
        member->index = sn_resolve_bone(prep, member->name, member->name_place);
    } else {
        member->index = resolve_morph(prep, member->name, member->name_place);
        for (int32_t morph = member->index; morph != SINEW_NONE && prep->enabled;
             morph = sn_next_morph(prep->skeleton, member->name, morph)) {
            prep->live_rows[(prep->skeleton->morphs_at + morph) / SN_ROW] = true;
        }
    }
    member->broken |= member->index == SINEW_NONE;
}

static void resolve_items(sn_preparing *prep, sn_value *value) {
    for (int32_t i = 0; i < value->count; i++) {
        sn_value *item = &value->items[i];
        if (value->key->kind == SN_KIND_MAP && value->key->names != SN_KIND_TEXT) {
            resolve_member_name(prep, value->key->names, item);
        }
        sn_resolve(prep, item);
        value->broken |= item->broken;
    }
}

static void resolve_keys(sn_preparing *prep, sn_value *rule, void *data) {
    const sn_rule_type *type = rule->type;
    for (int32_t i = 0; i < (type->resolve_keys ? SN_RULE_OWN_KEYS : rule->count); i++) {
        sn_resolve(prep, &rule->items[i]);
    }
    if (type->resolve_keys) {
        type->resolve_keys(prep, rule, rule->items + SN_RULE_OWN_KEYS, data);
    }
    for (int32_t i = 0; i < rule->count; i++) {
        rule->broken |= rule->items[i].broken;
    }
}

/* A mask may name a bone many times. */
static void count_rule(const sn_preparing *prep, const sn_value *rule) {
    const int32_t parts = prep->skeleton->bone_count + prep->skeleton->morph_count;
    const int32_t entries = rule->items[SN_RULE_BONES].count;
    sn_count_pairs(prep->load, rule->place, 1, (uint64_t)(entries > parts ? entries : parts),
                   "a rule and a bone or morph");
}

static void resolve_rule(sn_preparing *prep, sn_value *rule) {
    const sn_value *outer_rule = prep->rule;
    const uint64_t outer_names = prep->rule_names;
    const char *name = rule->items[SN_RULE_NAME].text;
    prep->rule = rule;
    prep->rule_names = name ? sn_hash_text(outer_names, name) : outer_names;
    const bool outer_enabled = prep->enabled;
    const int32_t outer_detail = prep->detail;
    const int32_t detail = (int32_t)rule->items[SN_RULE_DETAIL].numbers[0];
    prep->enabled &= sn_flag(&rule->items[SN_RULE_ENABLED]);
    prep->detail = detail > outer_detail ? detail : outer_detail;
    void *data = sn_allocate(prep->scratch, 1, rule->type->data_size, sizeof(double));
    sn_playing *playing = prep->playing;
    const uint32_t machines_before = playing->machine_count;
    resolve_keys(prep, rule, data);
    sn_invert_weight(prep, rule);
    if (rule->type->resolve) {
        rule->type->resolve(prep, rule->items + SN_RULE_OWN_KEYS);
    }
    sn_finish_targets(prep, rule);
    const uint32_t weight = rule->items[SN_RULE_WEIGHT].target.input;
    if (playing->machine_count > machines_before && weight != SN_INPUT_ONE) {
        *SN_PUSH(prep->keep, playing->holder_weights, playing->holder_count) = weight;
    }
    if (!rule->broken && prep->skeleton) {
        count_rule(prep, rule);
        rule->data = data;
        if (rule->type->declare) {
            rule->type->declare(prep, rule, rule->items + SN_RULE_OWN_KEYS, data);
        }
    }
    prep->enabled = outer_enabled;
    prep->detail = outer_detail;
    prep->rule = outer_rule;
    prep->rule_names = outer_names;
}

void sn_resolve(sn_preparing *prep, sn_value *value) {
    const int32_t errors_before = prep->load->error_count;
    const sn_kind kind = value->key->kind;
    if (kind == SN_KIND_FRACTION || kind == SN_KIND_QUANTITY) {
        sn_resolve_target(prep, value);
    } else if (kind == SN_KIND_BONES) {
        sn_resolve_bones(prep, value);
    } else if (value->type) {
        resolve_rule(prep, value);
    } else if (value->text) {
        value->broken |= !resolve_name(prep, value);
    } else {
        resolve_items(prep, value);
    }
    if (value->key == &sn_link_key) {
        sn_check_link(prep, value);
        if (value->items[SN_LINK_STATE].text) {
            sn_note_state_link(prep, &value->items[SN_LINK_STATE]);
        }
    }
    value->broken |= prep->load->error_count > errors_before;
}

sn_vector_input sn_vector_input_of(const sn_value *value) {
    sn_vector_input input = {.input = value->target.input};
    sn_numbers(value, 4, input.constant);
    return input;
}

const sn_clip *sn_clip_of(const sn_preparing *prep, const sn_value *clip) {
    return prep->animator->clips[clip->index];
}
