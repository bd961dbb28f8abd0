#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/playback.h"

typedef struct printer {
    sn_call *call;
    const sn_playback *playback;
    sn_arena *line; /* emptied after each update */
} printer;

static void print_matrix(const sinew_mat3x4 *matrix) {
    const sinew_transform transform = sinew_decompose(matrix);
    sn_print_transform(&transform);
}

static void print_morphs(const printer *out) {
    const sinew_model *model = out->playback->subject.model;
    const float *weights = sinew_morph_weights(out->playback->instance);
    int32_t printed = 0;
    for (int32_t i = 0; i < sinew_mesh_count(model); i++) {
        const sinew_mesh_info *mesh = sinew_get_mesh(model, i);
        if (mesh->morph_count > 0) {
            printf("%s%s: ", sn_comma(printed++),
                   sn_quoted(out->line, sinew_get_bone(model, mesh->bone)->name));
            sn_print_numbers(weights + mesh->first_morph, mesh->morph_count);
        }
    }
}

static void print_happenings(const printer *out) {
    const sinew_animator *animator = out->playback->subject.animator;
    const sinew_instance *instance = out->playback->instance;
    const sinew_motion motion = sinew_root_motion(instance);
    sinew_event event;
    printf("\"events\": [");
    for (int32_t i = 0; sinew_get_event(instance, i, &event); i++) {
        printf("%s{\"name\": %s, \"clip\": %s, \"weight\": ", sn_comma(i), sn_quoted(out->line, event.name),
               sn_quoted(out->line, event.clip_name));
        sn_print_number(event.weight);
        printf("}");
    }
    printf("], ");
    if (sinew_dropped_events(instance) > 0) {
        printf("\"dropped_events\": %" PRIu64 ", ", sinew_dropped_events(instance));
    }
    printf("\"root_motion\": ");
    sn_print_numbers((const float[]){motion.move[0], motion.move[1], motion.move[2], motion.turn}, 4);
    printf(", \"states\": {");
    for (sinew_machine i = 0; i < sinew_machine_count(animator); i++) {
        printf("%s%s: %s", sn_comma(i), sn_quoted(out->line, sinew_machine_name(animator, i)),
               sn_quoted(out->line, sinew_state_name(animator, i, sinew_current_state(instance, i))));
    }
    printf("}");
}

static void print_json(void *context, sn_moment moment) {
    (void)moment;
    const printer *out = context;
    const sn_subject *subject = &out->playback->subject;
    const sinew_mat3x4 *pose = sinew_model_pose(out->playback->instance);
    printf("{\"bones\": {");
    for (sinew_bone i = 0; i < sinew_bone_count(subject->model); i++) {
        printf("%s%s: ", sn_comma(i), sn_quoted(out->line, sinew_get_bone(subject->model, i)->name));
        print_matrix(&pose[i]);
    }
    printf("}, \"morphs\": {");
    print_morphs(out);
    printf("}, \"sockets\": {");
    for (sinew_socket i = 0; i < sinew_socket_count(subject->animator); i++) {
        sinew_mat3x4 frame;
        sinew_socket_pose(out->playback->instance, i, &frame);
        printf("%s%s: ", sn_comma(i), sn_quoted(out->line, sinew_get_socket(subject->animator, i)->name));
        print_matrix(&frame);
    }
    printf("}, ");
    print_happenings(out);
    printf("}\n");
    sn_arena_free(out->line);
    sn_flush_output(out->call);
}

/* Of the bones that are away from their rest transform, by more than compression moves them. */
static int32_t count_posed(const sinew_model *model, const sinew_transform *pose) {
    int32_t count = 0;
    for (sinew_bone i = 0; i < sinew_bone_count(model); i++) {
        const sinew_transform *rest = &sinew_get_bone(model, i)->rest;
        float agreement = pose[i].rotation[3] * rest->rotation[3];
        float shift = 0;
        float reach = 0;
        float growth = 0;
        for (int axis = 0; axis < 3; axis++) {
            agreement += pose[i].rotation[axis] * rest->rotation[axis];
            shift += fabsf(pose[i].position[axis] - rest->position[axis]);
            reach += fabsf(rest->position[axis]);
            growth += fabsf(pose[i].scale[axis] - rest->scale[axis]);
        }
        count += fabsf(agreement) < 0.999999F || shift > 0.002F * reach + 1e-6F || growth > 0.003F;
    }
    return count;
}

static void summarize_happenings(const printer *out) {
    const sinew_animator *animator = out->playback->subject.animator;
    const sinew_instance *instance = out->playback->instance;
    const sinew_motion motion = sinew_root_motion(instance);
    sinew_event event;
    printf("%s", sn_activities(out->line, out->playback, "  "));
    if (sinew_root_motion_bone(animator) != SINEW_NONE) {
        printf("  moves %.3f,%.3f,%.3f and turns %.1f", motion.move[0], motion.move[1], motion.move[2],
               motion.turn);
    }
    for (int32_t i = 0; sinew_get_event(instance, i, &event); i++) {
        printf("  event %s of %s at weight %.3g", sn_printable(out->line, event.name),
               sn_printable(out->line, event.clip_name), event.weight);
    }
    if (sinew_dropped_events(instance) > 0) {
        printf("  and %" PRIu64 " more events", sinew_dropped_events(instance));
    }
}

static void print_summary(void *context, sn_moment moment) {
    const printer *out = context;
    const sn_subject *subject = &out->playback->subject;
    sinew_instance *instance = out->playback->instance;
    printf("%" PRIu64 "  %.3f s  %d of %d bones posed", moment.update + 1, moment.seconds,
           (int)count_posed(subject->model, sinew_local_pose(instance)),
           (int)sinew_bone_count(subject->model));
    for (sinew_controller i = 0; i < sinew_controller_count(subject->animator); i++) {
        const sinew_controller_info *controller = sinew_get_controller(subject->animator, i);
        const float *vector = out->playback->vectors[i];
        if (controller->vector_size == 3) {
            printf("  %s=%.4g,%.4g,%.4g", sn_printable(out->line, controller->name), vector[0], vector[1],
                   vector[2]);
        } else if (controller->vector_size == 0) {
            printf("  %s=%.4g", sn_printable(out->line, controller->name), sinew_value(instance, i));
        }
    }
    for (sinew_socket i = 0; i < sinew_socket_count(subject->animator); i++) {
        sinew_mat3x4 frame;
        sinew_socket_pose(instance, i, &frame);
        printf("  %s at %.3f,%.3f,%.3f",
               sn_printable(out->line, sinew_get_socket(subject->animator, i)->name), frame.m[0][3],
               frame.m[1][3], frame.m[2][3]);
    }
    summarize_happenings(out);
    printf("\n");
    sn_arena_free(out->line);
    sn_flush_output(out->call);
}

static void play(sn_call *call) {
    sn_playback playback = sn_start_playback(call, 1);
    printer out = {call, &playback, sn_arena_child(call->arena)};
    sn_run_playback(&playback, sn_given(call, "--json") ? print_json : print_summary, &out);
}

static const sn_option options[] = {
    {"--json", NULL, NULL, "print each update's pose, events, root motion and states as a line of JSON",
     false},
    {0},
};

const sn_command sn_play_command = {
    .name = "play",
    .usage = "FILE [OPTION]...",
    .summary = "Evaluates an animator, or samples a clip, and prints a line for each update",
    .examples = "  sinew play hero.json --set speed=1.25 --set button=-0.2,1.3,0.4 --json\n"
                "  sinew play hero.json --script steps.json\n"
                "  sinew play hero.glb --clip Walk --time 0,0.25,0.5 --json\n\n"
                "A script:\n"
                "  {\"steps\": [{\"set\": {\"speed\": 1.25}, \"dt\": 0.1, \"repeat\": 10}]}\n",
    .shared_options = sn_playback_options,
    .options = options,
    .run = play,
};
