#include "cli/explain.h"

#include <stdio.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "formats/pack.h"
#include "inspect/messages.h"

typedef struct holdings {
    sn_inspected *inspected;
    sn_inspection *inspection;
    sn_writer writer;
} holdings;

static void release(void *context) {
    holdings *held = context;
    sn_writer_free(&held->writer);
    sn_inspection_destroy(held->inspection);
    sn_inspected_destroy(held->inspected);
}

/* The first load has printed any warnings. */
static holdings *inspect(sn_call *call, const sn_playback *playback) {
    const sn_subject *subject = &playback->subject;
    const sinew_load_options options = {.model = subject->model, .simd = call->simd};
    holdings *held = SN_NEW(call->arena, holdings, 1);
    sinew_error error;
    sn_arena_defer(call->arena, release, held);
    held->inspected = sn_inspected_load(subject->path, &subject->file, &options, NULL, &error);
    if (!held->inspected) {
        call->load->options.report(NULL, &error);
        sn_give_up(call->load);
    }
    held->inspection = sn_inspection_create(held->inspected);
    if (!held->inspection) {
        sn_fail(call->load, SINEW_ERROR_MEMORY, NULL, "out of memory");
    }
    if (!sn_inspect(held->inspection, playback->instance)) {
        sn_fail(call->load, SINEW_ERROR_FILE, NULL, "a file that it names changed while it was being read");
    }
    return held;
}

static void put_rule(sn_writer *writer, const sn_explanation *self, int32_t rule) {
    const sn_inspected *inspected = self->inspection->inspected;
    const sn_rule_info *info = &inspected->rules[rule];
    sn_begin_object(writer, NULL);
    sn_put_text(writer, "type", info->description->type->name);
    sn_put_text(writer, "file", info->description->place->file);
    sn_put_number(writer, "line", self->has_lines ? info->description->place->line : 0);
    if (info->branch != SINEW_NONE) {
        sn_put_text(writer, "branch", inspected->branches[info->branch].label);
    }
    sn_put_cause_members(writer, self->inspection, rule, self->bone);
    sn_put_rule_state_members(writer, self->inspection, rule);
    sn_end_object(writer);
}

static void print_json(sn_call *call, sn_writer *writer, const sn_explanation *self) {
    const sn_inspection *inspection = self->inspection;
    const sinew_animator *animator = inspection->inspected->animator;
    sn_begin_object(writer, NULL);
    sn_put_number(writer, "time", self->seconds);
    sn_begin_object(writer, "controllers");
    for (sinew_controller i = 0; i < animator->controller_count; i++) {
        sn_put_number(writer, animator->controller_infos[i].name, (float)inspection->controllers[i]);
    }
    sn_end_object(writer);
    if (self->bone != SINEW_NONE) {
        sn_put_text(writer, "bone", sinew_get_bone(animator->model, self->bone)->name);
        sn_put_number(writer, "rest", inspection->rest_shares[self->bone]);
    }
    sn_begin_array(writer, "rules");
    for (int32_t i = 0; i < inspection->inspected->rule_count; i++) {
        put_rule(writer, self, i);
    }
    sn_end_array(writer);
    sn_end_object(writer);
    if (writer->failed) {
        sn_fail(call->load, SINEW_ERROR_MEMORY, NULL, "out of memory");
    }
    puts(writer->text);
}

static void note_time(void *context, sn_moment moment) {
    ((sn_explanation *)context)->seconds = moment.seconds;
}

static void explain(sn_call *call) {
    sn_playback playback = sn_start_playback(call, 1);
    if (playback.subject.is_model) {
        sn_bad_call(call,
                    "%s is a model, which has no rules to explain; \"sinew new\" makes an animator for it",
                    sn_file_name(playback.subject.path));
    }
    sn_explanation self = {
        .arena = call->arena,
        .playback = &playback,
        .bone = sn_look_up_argument(call, &playback.subject, SN_BONE_NAME, sn_given(call, "--bone")),
        .lists_all = sn_given(call, "--all") != NULL,
        .has_lines = !sn_is_pack(playback.subject.file)};
    sn_run_playback(&playback, note_time, &self);
    if (playback.update_count == 0) {
        sinew_update(playback.instance, 0);
    }
    holdings *held = inspect(call, &playback);
    self.inspection = held->inspection;
    if (sn_given(call, "--json")) {
        print_json(call, &held->writer, &self);
    } else {
        sn_print_explanation(&self);
    }
}

static const sn_option options[] = {
    {"--set", NULL, "NAME=V", "a controller's start value; V may be X,Y,Z or X,Y,Z,W; may be repeated", true},
    {"--script", NULL, "STEPS.json", "explain the moment after its last step", false},
    {"--detail", NULL, "N", "the level of detail, from 0 up; without it nothing is left out", false},
    {"--bone", NULL, "NAME", "say how far each rule moved this bone, or why it did not", false},
    {"--all", NULL, NULL, "also list the rules within those that are off, and within other states", false},
    {"--json", NULL, NULL, "print all of it as JSON", false},
    {0},
};

const sn_command sn_explain_command = {
    .name = "explain",
    .usage = "FILE [OPTION]...",
    .summary = "Shows each rule's weight, the links that made it so, and what moved a bone",
    .examples = "  sinew explain hero.json --set speed=0.4\n"
                "  sinew explain hero.json --set look_x=40 --bone head\n"
                "  sinew explain hero.json --script steps.json --json\n",
    .options = options,
    .run = explain,
};
