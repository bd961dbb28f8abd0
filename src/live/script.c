/* Writes a timeline as a script. Each step's inputs are worked out from the block that was saved before its
 * update, and tried on an instance just as `sinew play` will. Where that does not end in the block that was
 * saved after, as with a game's rays, masks and stored poses, the step brings that block along. */
#include <stdlib.h>

#include <sinew/playing.h>
#include <sinew/saving.h>

#include "animator/controllers.h"
#include "animator/machines.h"
#include "animator/slots.h"
#include "formats/json.h"
#include "live/timeline.h"

typedef struct scripting {
    const sinew_animator *animator;
    sinew_instance *asked, *trial; /* the game's before the update, and the one that follows the script */
    bool is_first;                 /* so all is said, for the sake of other versions of the animator */
    sinew_transform place;         /* as `sinew play` has it */
    bool has_moved;                /* by root motion, since */
    sn_writer step;
    const char *open_key;
} scripting;

/* A step's keys are objects, which are begun by their first member. NULL ends the last. */
static void enter(scripting *job, const char *key) {
    if (job->open_key && (!key || strcmp(job->open_key, key) != 0)) {
        sn_end_object(&job->step);
        job->open_key = NULL;
    }
    if (key && !job->open_key) {
        sn_begin_object(&job->step, key);
        job->open_key = key;
    }
}

static void put_exact(scripting *job, const char *key, float number) {
    char text[SN_NUMBER_SIZE];
    double read = 0;
    int digits = 6;
    while (digits < 9 &&
           !(sn_parse_number(sn_number_text(number, digits, text), &read) && (float)read == number)) {
        digits++;
    }
    sn_put_json(&job->step, key, sn_number_text(number, digits, text));
}

static void put_exact_list(scripting *job, const char *key, const float *numbers, int count) {
    sn_begin_array(&job->step, key);
    for (int i = 0; i < count; i++) {
        put_exact(job, NULL, numbers[i]);
    }
    sn_end_array(&job->step);
}

static const sn_travel *travel_of(const sinew_instance *instance, sinew_controller i) {
    const sinew_animator *animator = instance->animator;
    const sn_travel *travel = animator->controllers[i].travels ? SN_AMONG(const sn_travel, instance->numbers,
                                                                          animator->plan.playing->travels[i])
                                                               : NULL;
    return travel && travel->amount != 0 ? travel : NULL;
}

/* Setting leaves a float, and moves only the goal of a smoothed controller. Anything else was an advance. */
static void put_set(scripting *job, sinew_controller i) {
    const uint32_t goal = job->animator->controllers[i].goal;
    const double *asked = job->asked->numbers;
    const double *tried = job->trial->numbers;
    const sn_travel *travel = job->is_first ? NULL : travel_of(job->asked, i);
    const double value = travel && goal == (uint32_t)i ? travel->leg.from : asked[goal];
    const bool was_advanced = (float)value != value || (goal != (uint32_t)i && asked[i] != tried[i]);
    if ((job->is_first || (value != tried[goal] && !was_advanced)) &&
        sinew_set(job->trial, i, (float)value)) {
        enter(job, "set");
        put_exact(job, job->animator->controller_infos[i].name, (float)value);
    }
}

static void put_vector(scripting *job, sinew_controller i) {
    const sn_controller *controller = &job->animator->controllers[i];
    const float *to = job->asked->inputs + controller->vector_goal;
    const float *from = job->trial->inputs + controller->vector_goal;
    bool differs = job->is_first;
    for (int part = 0; part < controller->vector_size; part++) {
        differs |= to[part] != from[part];
    }
    if (differs &&
        (controller->vector_size == 4 ? sinew_set_rotation(job->trial, i, to[0], to[1], to[2], to[3])
                                      : sinew_set_vector(job->trial, i, to[0], to[1], to[2]))) {
        enter(job, "set_vector");
        put_exact_list(job, job->animator->controller_infos[i].name, to, controller->vector_size);
    }
}

static void put_advance(scripting *job, sinew_controller i) {
    const sn_controller *controller = &job->animator->controllers[i];
    const sn_travel *travel = travel_of(job->asked, i);
    const double gap = job->asked->numbers[i] - job->trial->numbers[i];
    const double shortest =
        controller->wrap && gap != 0 ? remainder(gap, controller->max - controller->min) : gap;
    const float delta = (float)(travel ? travel->amount : shortest);
    if (!job->is_first && delta != 0 && sinew_advance(job->trial, i, delta)) {
        enter(job, "advance");
        put_exact(job, job->animator->controller_infos[i].name, delta);
    }
}

static void put_state(scripting *job, sinew_machine i) {
    const sn_machine *machine = job->animator->plan.playing->machines[i];
    const sn_machine_numbers *asked = sn_numbers_of(machine, job->asked);
    const bool is_forced = asked->forced != sn_numbers_of(machine, job->trial)->forced && asked->forced > 0;
    const sinew_state state = (sinew_state)(is_forced ? asked->forced - 1 : asked->current);
    const float fade = is_forced ? (float)asked->forced_seconds : 0;
    if ((is_forced || job->is_first) && sinew_set_state(job->trial, i, state, fade)) {
        enter(job, "set_state");
        sn_begin_object(&job->step, sinew_machine_name(job->animator, i));
        sn_put_text(&job->step, "state", sinew_state_name(job->animator, i, state));
        put_exact(job, "fade", fade);
        sn_end_object(&job->step);
    }
}

static const sn_slot_numbers *slot_numbers(const sinew_instance *instance, sinew_slot i) {
    return SN_AMONG(const sn_slot_numbers, instance->numbers,
                    instance->animator->plan.playing->slots[i]->numbers);
}

static void put_stop(scripting *job, sinew_slot i) {
    const sn_slot_numbers *asked = slot_numbers(job->asked, i);
    if (asked->stops != 0 && sinew_stop(job->trial, i, (float)asked->next_stop_seconds)) {
        enter(job, "stop");
        put_exact(job, sinew_slot_name(job->animator, i), (float)asked->next_stop_seconds);
    }
}

static void put_play(scripting *job, sinew_slot i) {
    const sn_slot_playback *asked = &slot_numbers(job->asked, i)->next;
    const sn_slot_playback *usual = &slot_numbers(job->trial, i)->next;
    const sinew_clip clip = (sinew_clip)asked->handle;
    if (asked->clip == 0 || asked->weight == 0 || asked->speed == 0 ||
        !sinew_play(job->trial, i, clip, NULL)) {
        return;
    }
    const sinew_clip_info *info = sinew_get_clip(job->animator, clip);
    sinew_play_options options = {
        .speed = (float)asked->speed,
        .skip = (float)fmax(asked->speed > 0 ? asked->leg.from : info->duration - asked->leg.from, 0),
        .weight = (float)asked->weight};
    sinew_play(job->trial, i, clip, &options);
    enter(job, "play");
    sn_begin_object(&job->step, sinew_slot_name(job->animator, i));
    sn_put_text(&job->step, "clip", info->name);
    put_exact(job, "speed", options.speed);
    put_exact(job, "skip", options.skip);
    put_exact(job, "weight", options.weight);
    if (asked->fade_in != usual->fade_in) {
        put_exact(job, "fade_in", (float)asked->fade_in);
        options.fade_in = asked->fade_in > 0 ? (float)asked->fade_in : SINEW_NO_FADE;
        sinew_play(job->trial, i, clip, &options); /* which may shorten the other fade less */
    }
    if (asked->fade_out != usual->fade_out) {
        put_exact(job, "fade_out", (float)asked->fade_out);
        options.fade_out = asked->fade_out > 0 ? (float)asked->fade_out : SINEW_NO_FADE;
    }
    sn_end_object(&job->step);
    sinew_play(job->trial, i, clip, &options);
}

static void put_each(scripting *job, void (*put)(scripting *job, int32_t index), int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        put(job, i);
    }
    enter(job, NULL);
}

static void put_place(scripting *job, const sinew_transform *place) {
    float numbers[10];
    float known[10];
    memcpy(numbers, place, sizeof numbers);
    memcpy(known, &job->place, sizeof known);
    bool differs = false;
    for (size_t i = 0; i < SN_COUNT(numbers); i++) {
        differs |= numbers[i] != known[i];
    }
    if (differs || job->has_moved) {
        put_exact_list(job, "place", numbers, SN_COUNT(numbers));
        sinew_set_transform(job->trial, place);
        job->place = *place;
    }
}

static void write_step(scripting *job, const sn_update_record *record, unsigned char *block, size_t bound) {
    const sinew_animator *animator = job->animator;
    sn_writer_clear(&job->step);
    sn_begin_object(&job->step, NULL);
    if (sinew_restore(job->asked, sn_block_before(record), record->before_size)) {
        put_each(job, put_set, animator->controller_count);
        put_each(job, put_vector, animator->controller_count);
        put_each(job, put_advance, animator->controller_count);
        put_each(job, put_state, sinew_machine_count(animator));
        put_each(job, put_stop, sinew_slot_count(animator));
        put_each(job, put_play, sinew_slot_count(animator));
    }
    put_place(job, &record->place);
    put_exact(job, "dt", record->dt);
    sinew_update(job->trial, record->dt);
    if (job->is_first || sinew_save(job->trial, block, bound) != record->after_size ||
        memcmp(block, sn_block_after(record), record->after_size) != 0) {
        sn_put_packed(&job->step, "restore", sn_block_after(record), record->after_size);
        sinew_restore(job->trial, sn_block_after(record), record->after_size);
    }
    sn_end_object(&job->step);
    const sinew_motion motion = sinew_root_motion(job->trial);
    job->has_moved = motion.move[0] != 0 || motion.move[1] != 0 || motion.move[2] != 0 || motion.turn != 0;
}

static const sn_instant *since_last_edit(const sn_timeline *timeline) {
    const sn_instant *first = timeline->oldest;
    for (const sn_instant *instant = first; instant; instant = instant->later) {
        first = instant->record->fingerprint == first->record->fingerprint ? first : instant;
    }
    return first;
}

bool sn_write_script(const sn_timeline *timeline, sn_text *script) {
    const sinew_animator *animator = timeline->newest->version->animator;
    const size_t bound = sinew_save_bound(animator);
    unsigned char *block = malloc(bound);
    scripting job = {.animator = animator,
                     .asked = sinew_instance_create(animator, NULL),
                     .trial = sinew_instance_create(animator, NULL),
                     .is_first = true,
                     .place = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};
    bool is_whole = block && job.asked && job.trial && sn_append(script, "{\"steps\": [");
    for (const sn_instant *instant = since_last_edit(timeline); is_whole && instant;
         instant = instant->later) {
        write_step(&job, instant->record, block, bound);
        is_whole = !job.step.failed && sn_append(script, job.is_first ? "\n  " : ",\n  ") &&
                   sn_append(script, job.step.text);
        job.is_first = false;
    }
    sn_writer_free(&job.step);
    sinew_instance_destroy(job.asked);
    sinew_instance_destroy(job.trial);
    free(block);
    return is_whole && sn_append(script, "\n]}\n");
}
