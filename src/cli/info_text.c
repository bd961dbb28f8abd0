#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "cli/info.h"
#include "cli/output.h"

enum { NAME_WIDTH = 32, DEEPEST_INDENT = 24 };

static void print_heading(const char *heading, int32_t count) {
    if (count > 0) {
        printf("\n%s (%" PRId32 ")\n", heading, count);
    }
}

static void print_name(sn_arena *arena, const char *name) {
    printf("  %-*s ", NAME_WIDTH, sn_printable(arena, name));
}

static void print_controller(sn_arena *arena, const sinew_controller_info *controller) {
    print_name(arena, controller->name);
    printf("%g to %g, starts at %g%s%s%s", controller->min, controller->max, controller->value,
           controller->wrap ? ", wraps" : "", controller->frozen ? ", frozen" : "",
           controller->trigger ? ", trigger" : "");
    if (controller->smooth > 0) {
        printf(", smooth %g s", controller->smooth);
    }
    if (controller->feed) {
        printf(", fed by %s", sn_printable(arena, controller->feed));
    }
    for (int32_t i = 0; i < controller->vector_size; i++) {
        const char *kind = controller->vector_size == 3 ? ", vector " : ", rotation ";
        printf("%s%g", i == 0 ? kind : ",", controller->vector[i]);
    }
    printf("\n");
}

static void print_inputs(sn_arena *arena, const sn_subject *subject) {
    const sinew_animator *animator = subject->animator;
    print_heading("Controllers", sinew_controller_count(animator));
    for (sinew_controller i = 0; i < sinew_controller_count(animator); i++) {
        print_controller(arena, sinew_get_controller(animator, i));
    }
    print_heading("Snapshots", sinew_snapshot_count(animator));
    for (sinew_snapshot i = 0; i < sinew_snapshot_count(animator); i++) {
        printf("  %s\n", sn_printable(arena, sinew_snapshot_id(animator, i)));
    }
    print_heading("Sockets", sinew_socket_count(animator));
    for (sinew_socket i = 0; i < sinew_socket_count(animator); i++) {
        const sinew_socket_info *socket = sinew_get_socket(animator, i);
        print_name(arena, socket->name);
        printf("on %s\n", sn_printable(arena, sinew_get_bone(subject->model, socket->bone)->name));
    }
}

static void print_masks(sn_arena *arena, const sn_subject *subject) {
    print_heading("Masks that the game may change", sinew_mask_count(subject->animator));
    for (sinew_mask i = 0; i < sinew_mask_count(subject->animator); i++) {
        const sinew_mask_info *mask = sinew_get_mask(subject->animator, i);
        int32_t count = 0;
        for (sinew_bone bone = 0; bone < sinew_bone_count(subject->model); bone++) {
            count += mask->weights[bone] > 0;
        }
        print_name(arena, mask->name);
        printf("%" PRId32 " of %" PRId32 " bones\n", count, sinew_bone_count(subject->model));
    }
}

static void print_playing(sn_arena *arena, const sinew_animator *animator) {
    print_heading("State machines", sinew_machine_count(animator));
    for (sinew_machine i = 0; i < sinew_machine_count(animator); i++) {
        print_name(arena, sinew_machine_name(animator, i));
        for (sinew_state state = 0; state < sinew_state_count(animator, i); state++) {
            printf("%s%s", sn_comma(state), sn_printable(arena, sinew_state_name(animator, i, state)));
        }
        printf("\n");
    }
    print_heading("Slots", sinew_slot_count(animator));
    for (sinew_slot i = 0; i < sinew_slot_count(animator); i++) {
        printf("  %s\n", sn_printable(arena, sinew_slot_name(animator, i)));
    }
    print_heading("Events", sinew_event_name_count(animator));
    for (sinew_event_id i = 0; i < sinew_event_name_count(animator); i++) {
        printf("  %s\n", sn_printable(arena, sinew_event_name(animator, i)));
    }
}

/* As it prints with three decimals, but never -0. */
static double thousandths(float value) {
    return round(value * 1000.0) / 1000 + 0.0;
}

static void print_clip_details(sn_arena *arena, const sinew_animator *animator, const sinew_clip_info *clip) {
    if (clip->source != SINEW_NONE) {
        printf("    cut from %s, %.3f to %.3f s\n",
               sn_printable(arena, sinew_get_clip(animator, clip->source)->name), clip->start,
               clip->start + clip->duration);
    }
    const double x = thousandths(clip->root_travel[0]);
    const double z = thousandths(clip->root_travel[2]);
    const double degrees = thousandths(clip->root_turn);
    if (x != 0 || z != 0 || degrees != 0) {
        printf("    root moves %g along X and %g along Z, and turns %g degrees\n", x, z, degrees);
    }
    for (int32_t i = 0; i < clip->event_count; i++) {
        printf("    event %s at %.3f s\n", sn_printable(arena, clip->events[i].name), clip->events[i].time);
    }
}

static void print_clips(sn_arena *arena, const sn_subject *subject) {
    const sinew_animator *animator = subject->animator;
    print_heading("Clips", sinew_clip_count(animator));
    for (sinew_clip i = 0; i < sinew_clip_count(animator); i++) {
        const sinew_clip_info *clip = sinew_get_clip(animator, i);
        print_name(arena, clip->name);
        printf("%7.3f s %9zu bytes\n", clip->duration, clip->bytes);
        print_clip_details(arena, animator, clip);
        sn_print_gait_text(arena, subject, i);
    }
}

static void print_meshes(sn_arena *arena, const sinew_model *model) {
    print_heading("Meshes", sinew_mesh_count(model));
    for (int32_t i = 0; i < sinew_mesh_count(model); i++) {
        const sinew_mesh_info *mesh = sinew_get_mesh(model, i);
        print_name(arena, sinew_get_bone(model, mesh->bone)->name);
        printf("%" PRIu32 " vertices, %" PRIu32 " triangles, ", mesh->vertex_count, mesh->triangle_count);
        if (mesh->skin == SINEW_NONE) {
            printf("rigid\n");
        } else {
            printf("skin %" PRId32 " of %" PRId32 " joints\n", mesh->skin,
                   sinew_get_skin(model, mesh->skin)->joint_count);
        }
        for (int32_t morph = 0; morph < mesh->morph_count; morph++) {
            printf("    morph %s\n", sn_printable(arena, sinew_morph_name(model, mesh->first_morph + morph)));
        }
    }
}

/* Each bone is followed by all below it. Chains may be too long for recursion. */
static void print_bones(sn_arena *arena, const sinew_model *model) {
    const int32_t count = sinew_bone_count(model);
    int32_t *family_size = SN_NEW(arena, int32_t, count);
    for (sinew_bone bone = count - 1; bone >= 0; bone--) {
        const sinew_bone parent = sinew_get_bone(model, bone)->parent;
        family_size[bone]++;
        if (parent != SINEW_NONE) {
            family_size[parent] += family_size[bone];
        }
    }
    const char **lines = SN_NEW(arena, const char *, count);
    int32_t *next_line =
        SN_NEW(arena, int32_t, count + 1) + 1; /* for a bone's next child, or the next root */
    int32_t *depth = SN_NEW(arena, int32_t, count + 1) + 1;
    for (sinew_bone bone = 0; bone < count; bone++) {
        const sinew_bone_info *info = sinew_get_bone(model, bone);
        const int32_t line = next_line[info->parent];
        next_line[info->parent] += family_size[bone];
        next_line[bone] = line + 1;
        depth[bone] = depth[info->parent] + (depth[info->parent] < DEEPEST_INDENT);
        lines[line] = sn_format(arena, "%*s%s", 2 * (int)depth[bone], "", sn_printable(arena, info->name));
    }
    print_heading("Bones", count);
    for (int32_t i = 0; i < count; i++) {
        printf("%s\n", lines[i]);
    }
}

void sn_print_info_text(sn_arena *arena, const sn_subject *subject) {
    printf("%s: %s\n", sn_printable(arena, subject->path), subject->is_model ? "a model" : "an animator");
    if (!subject->is_model) {
        print_inputs(arena, subject);
        print_masks(arena, subject);
        print_playing(arena, subject->animator);
    }
    print_clips(arena, subject);
    sn_print_match_text(arena, subject);
    print_meshes(arena, subject->model);
    print_bones(arena, subject->model);
}
