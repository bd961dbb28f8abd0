#include "cli/playback.h"

#include <string.h>

#include "animator/controllers.h"
#include "cli/output.h"

const sn_option sn_playback_options[] = {
    {"--set", NULL, "NAME=V", "a controller's start value; V may be X,Y,Z or X,Y,Z,W; may be repeated", true},
    {"--script", NULL, "STEPS.json", "make an update for each step, instead of one with dt 0", false},
    {"--detail", NULL, "N", "the level of detail, from 0 up; without it nothing is left out", false},
    {"--clip", NULL, "NAME", "sample this clip, instead of running any rules; '#7' is clip 7", false},
    {"--time", NULL, "S[,S...]", "the seconds to sample the clip at", false},
    {"--precision", NULL, "FACTOR", "how far compression may move a model's clips (1); 0 keeps them exact",
     false},
    {0},
};

/* A setter's refusal is no error: all but a frozen controller is ruled out beforehand. */
static void act(sn_playback *playback, const sn_action *action) {
    sinew_instance *instance = playback->instance;
    const float *numbers = action->numbers;
    switch (action->kind) {
    case SN_SET:
        sinew_set(instance, action->target, numbers[0]);
        break;
    case SN_SET_VECTOR:
        if (action->count == 4) {
            sinew_set_rotation(instance, action->target, numbers[0], numbers[1], numbers[2], numbers[3]);
        } else if (sinew_set_vector(instance, action->target, numbers[0], numbers[1], numbers[2])) {
            memcpy(playback->vectors[action->target], numbers, sizeof *playback->vectors);
        }
        break;
    case SN_ADVANCE:
        sinew_advance(instance, action->target, numbers[0]);
        break;
    case SN_CAPTURE:
        sinew_capture(instance, action->target);
        break;
    case SN_STORE_FRAME:
        sinew_store_frame(instance, action->target, action->clip, numbers[0]);
        break;
    case SN_SET_MASK:
        sinew_set_mask(instance, action->target, action->weights);
        break;
    case SN_SET_STATE:
        sinew_set_state(instance, action->target, action->state, numbers[0]);
        break;
    case SN_STOP:
        sinew_stop(instance, action->target, numbers[0]);
        break;
    case SN_PLAY:
        sinew_play(instance, action->target, action->clip, action->options);
        break;
    }
}

void sn_run_playback(sn_playback *playback, void (*updated)(void *context, sn_moment moment), void *context) {
    sn_moment moment = {0};
    for (int32_t i = 0; i < playback->script.step_count; i++) {
        const sn_script_step *step = &playback->script.steps[i];
        for (int32_t round = 0; round < step->repeat; round++) {
            for (int32_t action = 0; action < step->action_count; action++) {
                act(playback, &step->actions[action]);
            }
            if (step->place) {
                sinew_set_transform(playback->instance, step->place);
                sn_tidy_transform(step->place, &playback->place);
            }
            sinew_update(playback->instance, (float)step->dt);
            if (step->block.size > 0) {
                sinew_restore(playback->instance, step->block.data, step->block.size);
            }
            sinew_apply_motion(&playback->place, sinew_root_motion(playback->instance));
            moment.seconds =
                playback->clip != SINEW_NONE ? step->actions[0].numbers[0] : moment.seconds + step->dt;
            updated(context, moment);
            moment.update++;
        }
    }
}

const char *sn_activities(sn_arena *arena, const sn_playback *playback, const char *before) {
    enum { MOST_SHOWN = 16 };
    const sinew_animator *animator = playback->subject.animator;
    const char *text = "";
    for (sinew_machine i = 0; i < sinew_machine_count(animator) && i < MOST_SHOWN; i++) {
        const char *state = sinew_state_name(animator, i, sinew_current_state(playback->instance, i));
        text = sn_format(arena, "%s%s%.40s in %.40s", text, before,
                         sn_printable(arena, sinew_machine_name(animator, i)), sn_printable(arena, state));
    }
    for (sinew_slot i = 0; i < sinew_slot_count(animator) && i < MOST_SHOWN; i++) {
        const sinew_clip_info *clip = sinew_get_clip(animator, sinew_playing(playback->instance, i));
        if (clip) {
            text =
                sn_format(arena, "%s%s%.40s plays %.40s", text, before,
                          sn_printable(arena, sinew_slot_name(animator, i)), sn_printable(arena, clip->name));
        }
    }
    return text;
}

/* A name may hold `=`, and numbers cannot. */
static sn_action parse_setting(sn_call *call, const sn_subject *subject, const char *text) {
    const char *equals = strrchr(text, '=');
    const sn_number_list numbers = equals ? sn_parse_numbers(call, equals + 1, ',') : (sn_number_list){0};
    if (numbers.count != 1 && numbers.count != 3 && numbers.count != 4) {
        sn_bad_call(call, "--set takes NAME=V, NAME=X,Y,Z or NAME=X,Y,Z,W, with numbers like 1.5, not \"%s\"",
                    text);
    }
    const char *name = sn_format(call->arena, "%.*s", (int)(equals - text), text);
    sn_action action = {.kind = numbers.count == 1 ? SN_SET : SN_SET_VECTOR,
                        .target = sn_look_up_argument(call, subject, SN_CONTROLLER_NAME, name),
                        .count = numbers.count};
    memcpy(action.numbers, numbers.values, numbers.count * sizeof(float));
    const char *problem = action.kind == SN_SET_VECTOR ? sn_vector_problem(subject->animator, &action) : NULL;
    if (problem) {
        sn_bad_call(call, "the controller \"%s\" %s", name, problem);
    }
    return action;
}

static void start_instance(sn_call *call, sn_playback *playback) {
    const sinew_animator *animator = playback->subject.animator;
    playback->instance = sn_make_instance(call->arena, &playback->subject);
    playback->place = (sinew_transform){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    sinew_set_detail(playback->instance, sn_given_whole(call, "--detail", 0, INT32_MAX, SINEW_FULL_DETAIL));
    playback->vectors =
        sn_allocate(call->arena, sinew_controller_count(animator), sizeof *playback->vectors, sizeof(float));
    for (sinew_controller i = 0; i < sinew_controller_count(animator); i++) {
        memcpy(playback->vectors[i], sinew_get_controller(animator, i)->vector, sizeof *playback->vectors);
    }
    for (int32_t i = 0; i < call->argument_count; i++) {
        if (strcmp(call->arguments[i].option->name, "--set") == 0) {
            const sn_action action = parse_setting(call, &playback->subject, call->arguments[i].value);
            act(playback, &action);
        }
    }
    sinew_settle(playback->instance);
}

static sn_number_list clip_times(sn_call *call, float duration, int32_t samples) {
    const char *given = sn_given(call, "--time");
    if (given) {
        const sn_number_list times = sn_parse_numbers(call, given, ',');
        if (times.count == 0) {
            sn_bad_call(call, "--time takes seconds with commas between them, as in 0,0.25,1, not \"%s\"",
                        given);
        }
        return times;
    }
    const sn_number_list times = {duration > 0 ? samples : 1, SN_NEW(call->arena, float, samples)};
    for (int32_t i = 1; i < times.count; i++) {
        times.values[i] = (float)((double)duration * i / (times.count - 1));
    }
    return times;
}

static sn_script sampling_script(sn_arena *arena, sinew_clip clip, sn_number_list times) {
    const sn_script script = {times.count, SN_NEW(arena, sn_script_step, times.count)};
    sn_action *actions = SN_NEW(arena, sn_action, times.count);
    for (int32_t i = 0; i < times.count; i++) {
        actions[i] = (sn_action){
            .kind = SN_STORE_FRAME, .target = SN_VIEWED_SNAPSHOT, .clip = clip, .numbers = {times.values[i]}};
        script.steps[i] = (sn_script_step){.action_count = 1, .actions = &actions[i], .repeat = 1};
    }
    return script;
}

static uint64_t count_updates(const sn_script *script) {
    uint64_t count = 0;
    for (int32_t i = 0; i < script->step_count; i++) {
        count += script->steps[i].repeat;
    }
    return count;
}

void sn_sample_clip(sn_call *call, sn_playback *playback, int32_t clip_samples) {
    const float duration = sinew_get_clip(playback->subject.animator, playback->clip)->duration;
    playback->script = sampling_script(call->arena, playback->clip, clip_times(call, duration, clip_samples));
    playback->update_count = count_updates(&playback->script);
}

sn_playback sn_start_playback(sn_call *call, int32_t clip_samples) {
    sn_refuse_without(call, "--time", "--clip");
    sn_refuse_both(call, "--clip", "--script");
    sn_refuse_both(call, "--clip", "--set");
    sn_refuse_both(call, "--clip", "--detail");
    sn_playback playback = {.subject = sn_load_subject(call, call->arena, call->files[0])};
    playback.clip = sn_look_up_argument(call, &playback.subject, SN_CLIP_NAME, sn_given(call, "--clip"));
    if (playback.clip != SINEW_NONE) {
        sn_view_clips(call, &playback.subject);
        sn_sample_clip(call, &playback, clip_samples);
    } else if (sn_given(call, "--script")) {
        playback.script = sn_read_script(call->arena, sn_given(call, "--script"), &playback.subject);
    } else {
        *SN_PUSH(call->arena, playback.script.steps, playback.script.step_count) =
            (sn_script_step){.repeat = 1};
    }
    playback.update_count = count_updates(&playback.script);
    start_instance(call, &playback);
    return playback;
}
