/* The keys of a step that work masks, machines and slots. Each is an object with their names as its keys. */
#include "animator/stages.h"
#include "cli/script_reading.h"

typedef void action_reader(const sn_script_reader *in, const cJSON *member, sn_action *action);

static void read_each(const sn_script_reader *in, const cJSON *object, sn_action_kind kind,
                      sn_name_kind names, const char *wanted, action_reader *read, sn_script_step *step) {
    if (!object || !sn_script_expect(in, object, cJSON_IsObject(object), wanted)) {
        return;
    }
    sn_names seen = {0};
    for (const cJSON *member = object->child; member; member = member->next) {
        if (sn_script_is_new(in, member, &seen)) {
            sn_action action = {.kind = kind, .target = sn_script_key(in, member, names)};
            read(in, member, &action);
            *SN_PUSH(in->arena, step->actions, step->action_count) = action;
        }
    }
}

static float read_from_zero(const sn_script_reader *in, const cJSON *item, double absent) {
    const double number = sn_script_number(in, item, absent);
    if (item && number < 0) {
        sn_script_complain(in, item, "expected a number from 0 up");
    }
    return (float)number;
}

/* An object with `keys`, or the first of them alone. False if that one is missing. */
static bool read_shorthand(const sn_script_reader *in, const cJSON *item, const char *const *keys,
                           size_t count, const cJSON **found) {
    if (cJSON_IsObject(item)) {
        sn_script_members(in, item, keys, count, found);
    } else {
        found[0] = item;
    }
    if (!found[0]) {
        sn_script_complain(in, item, "the key \"%s\" is missing", keys[0]);
    }
    return found[0] != NULL;
}

static sn_value read_mask_entry(const sn_script_reader *in, const cJSON *item, bool has_weight) {
    const char *name = has_weight ? item->string : cJSON_GetStringValue(item);
    sn_value entry = {.index = SINEW_NONE, .numbers = {has_weight ? read_from_zero(in, item, 1) : 1}};
    if (!name) {
        sn_script_expect(in, item, false, "a bone's name");
    } else {
        const int length = (int)strlen(name);
        entry.branch =
            length > 1 && name[length - 1] == '/' && sinew_find_bone(in->subject->model, name) == SINEW_NONE;
        entry.index =
            sn_look_up(in->json.load, in->subject, SN_BONE_NAME,
                       sn_format(in->arena, "%.*s", length - entry.branch, name),
                       has_weight ? sn_json_key_place(&in->json, item) : sn_json_place(&in->json, item));
    }
    return entry;
}

static void read_mask(const sn_script_reader *in, const cJSON *member, sn_action *action) {
    if (cJSON_IsNull(member) || !sn_script_expect(in, member, cJSON_IsObject(member) || cJSON_IsArray(member),
                                                  "an array of bones, an object of their weights, or null")) {
        return;
    }
    sn_value bones = {0};
    for (const cJSON *item = member->child; item; item = item->next) {
        const sn_value entry = read_mask_entry(in, item, cJSON_IsObject(member));
        if (entry.index != SINEW_NONE) {
            *SN_PUSH(in->arena, bones.items, bones.count) = entry;
        }
    }
    action->weights = sn_bone_numbers(&in->subject->model->skeleton, &bones, in->arena);
}

static void read_state(const sn_script_reader *in, const cJSON *member, sn_action *action) {
    enum { STATE, FADE, KEY_COUNT };
    static const char *const keys[KEY_COUNT] = {"state", "fade"};
    const sinew_animator *animator = in->subject->animator;
    const cJSON *found[KEY_COUNT] = {0};
    if (!read_shorthand(in, member, keys, KEY_COUNT, found) ||
        !sn_script_expect(in, found[STATE], cJSON_IsString(found[STATE]), "a state's name")) {
        return;
    }
    action->state = sinew_find_state(animator, action->target, found[STATE]->valuestring);
    action->numbers[0] = read_from_zero(in, found[FADE], 0);
    if (action->target != SINEW_NONE && action->state == SINEW_NONE) {
        sn_suggestion suggestion = {.load = in->json.load, .wrong = found[STATE]->valuestring};
        for (sinew_state i = 0;
             i < sinew_state_count(animator, action->target) && sn_may_suggest(suggestion.load, 0); i++) {
            sn_suggest(&suggestion, sinew_state_name(animator, action->target, i));
        }
        sn_script_complain(in, found[STATE], "the machine \"%.200s\" has no state \"%.200s\"%s",
                           member->string, suggestion.wrong, sn_suggestion_text(&suggestion));
    }
}

static void read_stop(const sn_script_reader *in, const cJSON *member, sn_action *action) {
    action->numbers[0] = read_from_zero(in, member, 0);
}

/* In a script 0 is a cut, where the option's 0 is the slot's own fade. */
static float read_fade(const sn_script_reader *in, const cJSON *item) {
    const float seconds = read_from_zero(in, item, 0);
    return item && seconds == 0 ? SINEW_NO_FADE : seconds;
}

static float read_all_but_zero(const sn_script_reader *in, const cJSON *item) {
    const float number = (float)sn_script_number(in, item, 1);
    if (number == 0) {
        sn_script_complain(in, item, "cannot be 0");
    }
    return number;
}

/* Only an instance can tell whether a slot takes a clip. */
static void check_playable(const sn_script_reader *in, const cJSON *clip, const sn_action *action) {
    const sinew_animator *animator = in->subject->animator;
    if (action->target != SINEW_NONE && action->clip != SINEW_NONE &&
        !sinew_play(in->trial, action->target, action->clip, NULL)) {
        sn_script_complain(in, clip, "the \"clips\" of the slot \"%.200s\" leave \"%.200s\" out",
                           sinew_slot_name(animator, action->target), clip->valuestring);
    }
}

static void read_one_shot(const sn_script_reader *in, const cJSON *member, sn_action *action) {
    enum { CLIP, FADE_IN, FADE_OUT, SPEED, SKIP, WEIGHT, KEY_COUNT };
    static const char *const keys[KEY_COUNT] = {"clip", "fade_in", "fade_out", "speed", "skip", "weight"};
    const cJSON *found[KEY_COUNT] = {0};
    if (!read_shorthand(in, member, keys, KEY_COUNT, found)) {
        return;
    }
    sinew_play_options *options = SN_NEW(in->arena, sinew_play_options, 1);
    action->clip = sn_script_name(in, found[CLIP], SN_CLIP_NAME);
    check_playable(in, found[CLIP], action);
    options->fade_in = read_fade(in, found[FADE_IN]);
    options->fade_out = read_fade(in, found[FADE_OUT]);
    options->speed = read_all_but_zero(in, found[SPEED]);
    options->skip = read_from_zero(in, found[SKIP], 0);
    options->weight = read_all_but_zero(in, found[WEIGHT]);
    action->options = options;
}

void sn_read_set_mask(const sn_script_reader *in, const cJSON *object, sn_script_step *step) {
    read_each(in, object, SN_SET_MASK, SN_MASK_NAME, "an object with masks as its keys", read_mask, step);
}

void sn_read_set_state(const sn_script_reader *in, const cJSON *object, sn_script_step *step) {
    read_each(in, object, SN_SET_STATE, SN_MACHINE_NAME, "an object, as in {\"machine\": \"state\"}",
              read_state, step);
}

void sn_read_stop(const sn_script_reader *in, const cJSON *object, sn_script_step *step) {
    read_each(in, object, SN_STOP, SN_SLOT_NAME, "an object, as in {\"slot\": seconds}", read_stop, step);
}

void sn_read_play(const sn_script_reader *in, const cJSON *object, sn_script_step *step) {
    read_each(in, object, SN_PLAY, SN_SLOT_NAME, "an object, as in {\"slot\": \"clip\"}", read_one_shot,
              step);
}
