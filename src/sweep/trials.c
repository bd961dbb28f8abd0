#include "sweep/trials.h"

#include <sinew/sinew.h>

#include "animator/instance.h"
#include "base/hash.h"
#include "sweep/survey.h"

typedef struct sn_trial_room {
    sn_setting *entered;
    double *numbers; /* the instance's, at that moment */
    float *inputs;
    sinew_transform *rest;
    uint64_t update_work, look_work;
} sn_trial_room;

sn_setting *sn_new_setting(const sn_sweeping *sweep, const sn_setting *like) {
    sn_setting *setting = SN_COPY(sweep->arena, sn_setting, like, 1);
    setting->values = SN_COPY(sweep->arena, float, like->values, sweep->dial_count);
    return setting;
}

void sn_copy_setting(const sn_sweeping *sweep, const sn_setting *from, sn_setting *to) {
    float *values = memmove(to->values, from->values, (size_t)sweep->dial_count * sizeof *values);
    *to = *from;
    to->values = values;
}

uint64_t sn_hash_setting(const sn_sweeping *sweep, const sn_setting *setting, int32_t but_for) {
    const int32_t rest[] = {setting->detail, setting->filled, but_for};
    const int32_t after = but_for + 1;
    uint64_t hash = sn_hash_numbers(0, rest, SN_COUNT(rest), sizeof *rest);
    hash = sn_hash_numbers(hash, &setting->seconds, 1, sizeof(float));
    hash = sn_hash_numbers(hash, setting->values, but_for > 0 ? (size_t)but_for : 0, sizeof(float));
    return sn_hash_numbers(hash, setting->values + after, (size_t)(sweep->dial_count - after), sizeof(float));
}

void sn_open_trials(sn_sweeping *sweep) {
    const sinew_animator *animator = sweep->animator;
    const uint64_t bones = (uint64_t)sweep->skeleton->bone_count;
    const uint64_t parts = (uint64_t)sweep->inspected->rule_count + 2;
    sn_trial_room *room = sweep->trial_room = SN_NEW(sweep->arena, sn_trial_room, 1);
    room->entered = sn_new_setting(sweep, &sweep->first);
    room->numbers = SN_NEW(sweep->arena, double, animator->number_count);
    room->inputs = SN_NEW(sweep->arena, float, animator->input_count);
    room->rest = SN_NEW(sweep->arena, sinew_transform, bones);
    for (uint64_t bone = 0; bone < bones; bone++) {
        room->rest[bone] = sweep->skeleton->bones[bone].rest;
    }
    room->update_work = 200 + animator->number_count + animator->input_count / 4 +
                        8 * ((uint64_t)sweep->inspected->link_count + parts + (uint64_t)sweep->dial_count);
    room->look_work = parts * (200 + 20 * sweep->skeleton->pose_floats / 10);
}

/* An inner file's controllers have no handles, and smoothing would only be in the way. */
static void put_value(const sn_sweeping *sweep, int32_t controller, float value) {
    sweep->instance->numbers[controller] = value;
    sweep->instance->numbers[sweep->animator->controllers[controller].goal] = value;
}

static void hold(const sn_sweeping *sweep, const sn_setting *setting, sinew_machine free) {
    for (int32_t dial = 0; dial < sweep->first_machine; dial++) {
        if (sweep->dials[dial].stop_count > 0) {
            put_value(sweep, dial, setting->values[dial]);
        }
    }
    for (sinew_machine machine = 0; machine < sweep->dial_count - sweep->first_machine; machine++) {
        if (machine != free) {
            const float state = setting->values[sweep->first_machine + machine];
            sinew_set_state(sweep->instance, machine, (sinew_state)state, 0);
        }
    }
}

static void update(sn_sweeping *sweep, float dt) {
    sinew_update(sweep->instance, dt);
    sn_spend(sweep, sweep->trial_room->update_work);
}

/* A slot stands still in the middle of its first clip that moves bones, or else of any. */
static void fill(const sn_sweeping *sweep, int32_t rule) {
    const sinew_animator *animator = sweep->animator;
    const sinew_slot slot = sweep->inspected->rules[rule].slot;
    if (slot == SINEW_NONE) {
        const sinew_snapshot snapshot = sinew_find_snapshot(animator, sn_given_key(sweep, rule, "id")->text);
        sinew_store_pose(sweep->instance, snapshot, sweep->trial_room->rest, NULL);
        return;
    }
    for (sinew_clip clip = 0; clip < animator->clip_count; clip++) {
        const sinew_play_options options = {.fade_in = SINEW_NO_FADE,
                                            .fade_out = SINEW_NO_FADE,
                                            .speed = 1e-6F,
                                            .skip = 0.4F * animator->clips[clip]->duration};
        if (options.skip > 0 && sinew_play(sweep->instance, slot, clip, &options) &&
            animator->clips[clip]->has_bone_keys) {
            return;
        }
    }
}

void sn_enter(sn_sweeping *sweep, const sn_setting *setting) {
    const sn_trial_room *room = sweep->trial_room;
    sinew_instance *instance = sweep->instance;
    sinew_reset(instance);
    sinew_set_detail(instance, setting->detail);
    hold(sweep, setting, SINEW_NONE);
    update(sweep, 0);
    if (setting->filled != SINEW_NONE) {
        fill(sweep, setting->filled);
    }
    if (setting->seconds > 0) {
        hold(sweep, setting, SINEW_NONE);
        update(sweep, setting->seconds);
    }
    sn_copy_setting(sweep, setting, room->entered);
    memcpy(room->numbers, instance->numbers, sweep->animator->number_count * sizeof(double));
    memcpy(room->inputs, instance->inputs, sweep->animator->input_count * sizeof(float));
    sn_turn_dial(sweep, SINEW_NONE, 0);
}

void sn_turn_dial(sn_sweeping *sweep, int32_t dial, float value) {
    const sn_trial_room *room = sweep->trial_room;
    memcpy(sweep->instance->numbers, room->numbers, sweep->animator->number_count * sizeof(double));
    memcpy(sweep->instance->inputs, room->inputs, sweep->animator->input_count * sizeof(float));
    hold(sweep, room->entered, SINEW_NONE);
    if (dial != SINEW_NONE) {
        put_value(sweep, dial, value);
    }
    sinew_settle(sweep->instance);
    update(sweep, 0);
}

void sn_play_frame(sn_sweeping *sweep, const sn_setting *setting, sinew_machine free) {
    hold(sweep, setting, free);
    update(sweep, SN_FRAME_SECONDS);
}

void sn_look_with(sn_sweeping *sweep, sn_inspection *inspection) {
    sn_inspect(inspection, sweep->instance);
    sn_spend(sweep, sweep->trial_room->look_work);
}

const sn_inspection *sn_look(sn_sweeping *sweep) {
    sn_look_with(sweep, sweep->inspection);
    return sweep->inspection;
}
