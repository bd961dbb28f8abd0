#include <math.h>

#include "base/limits.h"
#include "cli/script_reading.h"

void sn_script_complain(const sn_script_reader *in, const cJSON *item, const char *format, ...) {
    va_list list;
    va_start(list, format);
    sn_report_list(in->json.load, SINEW_ERROR_VALUE, sn_json_place(&in->json, item), format, list);
    va_end(list);
}

bool sn_script_expect(const sn_script_reader *in, const cJSON *item, bool is_right, const char *wanted) {
    if (!is_right) {
        sn_script_complain(in, item, "expected %s, not %s", wanted, sn_json_describe(item));
    }
    return is_right;
}

static void report_repeat(const sn_script_reader *in, const cJSON *member) {
    sn_report(in->json.load, SINEW_ERROR_VALUE, sn_json_key_place(&in->json, member),
              "the key \"%.200s\" is repeated", member->string);
}

static void report_unknown(const sn_script_reader *in, const cJSON *member, const char *const *keys,
                           size_t count) {
    sn_suggestion suggestion = {.load = in->json.load, .wrong = member->string};
    const char *list = "; the keys here are";
    for (size_t i = 0; i < count; i++) {
        sn_suggest(&suggestion, keys[i]);
        list = sn_format(in->arena, "%s%s \"%s\"", list, i > 0 ? "," : "", keys[i]);
    }
    sn_report(in->json.load, SINEW_ERROR_VALUE, sn_json_key_place(&in->json, member),
              "unknown key \"%.200s\"%s", member->string,
              suggestion.nearest ? sn_suggestion_text(&suggestion) : list);
}

void sn_script_members(const sn_script_reader *in, const cJSON *object, const char *const *keys, size_t count,
                       const cJSON **found) {
    for (const cJSON *member = object->child; member; member = member->next) {
        size_t index = 0;
        while (index < count && !sn_same_word(keys[index], member->string)) {
            index++;
        }
        if (index < count && found[index]) {
            report_repeat(in, member);
        } else if (index < count) {
            found[index] = member;
        } else if (!sn_json_is_users_key(member->string)) {
            report_unknown(in, member, keys, count);
        }
    }
}

double sn_script_number(const sn_script_reader *in, const cJSON *item, double absent) {
    double number = 0;
    return item && sn_json_number(&in->json, item, &number) ? number : absent;
}

bool sn_script_is_new(const sn_script_reader *in, const cJSON *member, sn_names *seen) {
    const bool is_new = sn_names_add(seen, in->arena, member->string, 0);
    if (!is_new) {
        report_repeat(in, member);
    }
    return is_new;
}

int32_t sn_script_name(const sn_script_reader *in, const cJSON *item, sn_name_kind kind) {
    const char *wanted = kind == SN_CLIP_NAME ? "a clip's name, or \"#7\" for clip 7" : "a name";
    return sn_script_expect(in, item, cJSON_IsString(item), wanted)
               ? sn_look_up(in->json.load, in->subject, kind, item->valuestring,
                            sn_json_place(&in->json, item))
               : SINEW_NONE;
}

/* A place takes time to find, so that is left until it is needed. */
int32_t sn_script_key(const sn_script_reader *in, const cJSON *member, sn_name_kind kind) {
    const int32_t handle = sn_find_name(in->subject, kind, member->string);
    return handle != SINEW_NONE ? handle
                                : sn_look_up(in->json.load, in->subject, kind, member->string,
                                             sn_json_key_place(&in->json, member));
}

const char *sn_vector_problem(const sinew_animator *animator, const sn_action *action) {
    const int32_t size = sinew_get_controller(animator, action->target)->vector_size;
    const float *numbers = action->numbers;
    if (size == 0) {
        return "has no \"vector\" or \"rotation\", so it takes one number";
    }
    if (action->count > size) {
        return "has a vector, so it takes 3 numbers";
    }
    if (action->count == 4 && numbers[0] == 0 && numbers[1] == 0 && numbers[2] == 0 && numbers[3] == 0) {
        return "cannot take a quaternion of length 0";
    }
    return NULL;
}

static void read_vector(const sn_script_reader *in, const cJSON *array, sn_action *action) {
    if (!sn_script_expect(in, array, cJSON_IsArray(array), "an array of 3 or 4 numbers")) {
        return;
    }
    const int size = cJSON_GetArraySize(array);
    if (size != 3 && size != 4) {
        sn_script_complain(in, array, "expected 3 or 4 numbers, not %d%s", size,
                           size > 4 ? sn_json_comma_hint(&in->json, array) : "");
        return;
    }
    for (const cJSON *item = array->child; item; item = item->next) {
        action->numbers[action->count++] = (float)sn_script_number(in, item, 1);
    }
    const char *problem =
        action->target == SINEW_NONE ? NULL : sn_vector_problem(in->subject->animator, action);
    if (problem) {
        sn_script_complain(in, array, "the controller \"%.200s\" %s", array->string, problem);
    }
    sn_json_doubt_commas(&in->json, array, sn_json_is_odd_quaternion(array));
}

static void read_controllers(const sn_script_reader *in, const cJSON *object, sn_action_kind kind,
                             sn_script_step *step) {
    if (!object ||
        !sn_script_expect(in, object, cJSON_IsObject(object), "an object with controllers as its keys")) {
        return;
    }
    sn_names seen = {0};
    for (const cJSON *member = object->child; member; member = member->next) {
        if (!sn_script_is_new(in, member, &seen)) {
            continue;
        }
        sn_action action = {.kind = kind, .target = sn_script_key(in, member, SN_CONTROLLER_NAME)};
        if (kind == SN_SET_VECTOR) {
            read_vector(in, member, &action);
        } else if (kind == SN_SET && cJSON_IsArray(member)) {
            sn_script_complain(in, member, "expected a number, not an array; vectors go in \"set_vector\"");
        } else {
            action.numbers[0] = (float)sn_script_number(in, member, 0);
        }
        *SN_PUSH(in->arena, step->actions, step->action_count) = action;
    }
}

static sinew_snapshot read_snapshot(const sn_script_reader *in, const cJSON *item) {
    const bool is_whole = cJSON_IsNumber(item) && item->valuedouble == floor(item->valuedouble);
    if (!is_whole && !cJSON_IsString(item)) {
        sn_script_complain(in, item, "expected a snapshot's id, which is a whole number or a name");
        return SINEW_NONE;
    }
    /* Adding 0 turns -0 into 0. */
    const char *id = is_whole ? sn_format(in->arena, "%.0f", item->valuedouble + 0) : item->valuestring;
    return sn_look_up(in->json.load, in->subject, SN_SNAPSHOT_NAME, id, sn_json_place(&in->json, item));
}

static sn_action read_store_frame(const sn_script_reader *in, const cJSON *object) {
    enum { ID, CLIP, TIME, KEY_COUNT };
    static const char *const keys[KEY_COUNT] = {"id", "clip", "time"};
    const cJSON *found[KEY_COUNT] = {0};
    sn_action action = {.kind = SN_STORE_FRAME};
    if (!sn_script_expect(in, object, cJSON_IsObject(object),
                          "an object with \"id\", \"clip\" and \"time\"")) {
        return action;
    }
    sn_script_members(in, object, keys, KEY_COUNT, found);
    for (int key = ID; key <= CLIP; key++) {
        if (!found[key]) {
            sn_script_complain(in, object, "the key \"%s\" is missing", keys[key]);
        }
    }
    if (found[ID]) {
        action.target = read_snapshot(in, found[ID]);
    }
    if (found[CLIP]) {
        action.clip = sn_script_name(in, found[CLIP], SN_CLIP_NAME);
    }
    action.numbers[0] = (float)sn_script_number(in, found[TIME], 0);
    return action;
}

static int32_t read_repeat(const sn_script_reader *in, const cJSON *item) {
    const double repeat = sn_script_number(in, item, 1);
    if (repeat < 0 || repeat > INT32_MAX || repeat != floor(repeat)) {
        sn_script_complain(in, item, "expected a whole number from 0 to %d", INT32_MAX);
        return 0;
    }
    return (int32_t)repeat;
}

static void read_step(const sn_script_reader *in, const cJSON *object, sn_script_step *step) {
    enum {
        SET,
        SET_VECTOR,
        ADVANCE,
        CAPTURE,
        STORE_FRAME,
        SET_MASK,
        SET_STATE,
        STOP,
        PLAY,
        PLACE,
        DT,
        RESTORE,
        REPEAT,
        KEY_COUNT
    };
    static const char *const keys[KEY_COUNT] = {"set",      "set_vector", "advance", "capture", "store_frame",
                                                "set_mask", "set_state",  "stop",    "play",    "place",
                                                "dt",       "restore",    "repeat"};
    const cJSON *found[KEY_COUNT] = {0};
    if (!sn_script_expect(in, object, cJSON_IsObject(object), "an object")) {
        return;
    }
    sn_script_members(in, object, keys, KEY_COUNT, found);
    read_controllers(in, found[SET], SN_SET, step);
    read_controllers(in, found[SET_VECTOR], SN_SET_VECTOR, step);
    read_controllers(in, found[ADVANCE], SN_ADVANCE, step);
    if (found[CAPTURE]) {
        const sn_action capture = {.kind = SN_CAPTURE, .target = read_snapshot(in, found[CAPTURE])};
        *SN_PUSH(in->arena, step->actions, step->action_count) = capture;
    }
    if (found[STORE_FRAME]) {
        const sn_action store = read_store_frame(in, found[STORE_FRAME]);
        *SN_PUSH(in->arena, step->actions, step->action_count) = store;
    }
    sn_read_set_mask(in, found[SET_MASK], step);
    sn_read_set_state(in, found[SET_STATE], step);
    sn_read_stop(in, found[STOP], step);
    sn_read_play(in, found[PLAY], step);
    sn_read_place(in, found[PLACE], step);
    sn_read_restore(in, found[RESTORE], step);
    step->dt = fmax(sn_script_number(in, found[DT], 0), 0);
    step->repeat = read_repeat(in, found[REPEAT]);
}

/* NULL after an error. */
static const cJSON *find_steps(const sn_script_reader *in) {
    const cJSON *root = in->json.root;
    const cJSON *steps = NULL;
    if (!sn_script_expect(in, root, cJSON_IsObject(root), "a script, as in {\"steps\": [...]}")) {
        return NULL;
    }
    sn_script_members(in, root, (const char *const[]){"steps"}, 1, &steps);
    if (!steps) {
        sn_script_complain(in, root, "the key \"steps\" is missing");
        return NULL;
    }
    return sn_script_expect(in, steps, cJSON_IsArray(steps), "an array of steps") ? steps : NULL;
}

sn_script sn_read_script(sn_arena *arena, const char *path, const sn_subject *subject) {
    const int32_t errors_before = arena->load->error_count;
    const sn_bytes text = sn_read_file(arena, path, SN_MAX_ANIMATOR_BYTES, &(sn_place){.file = path});
    const sn_script_reader in = {sn_json_parse(arena, text, path), arena, subject,
                                 sn_make_instance(arena, subject), &(bool){false}};
    const cJSON *steps = find_steps(&in);
    sn_script script = {0};
    for (const cJSON *step = steps ? steps->child : NULL; step; step = step->next) {
        read_step(&in, step, SN_PUSH(arena, script.steps, script.step_count));
    }
    if (arena->load->error_count > errors_before) {
        sn_give_up(arena->load);
    }
    return script;
}
