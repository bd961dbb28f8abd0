#include <inttypes.h>
#include <stdio.h>

#include "cli/info.h"
#include "cli/output.h"

/* Prints the members of one object of a list. */
typedef void item_printer(sn_arena *arena, const sn_subject *subject, int32_t index);

static const char *quoted_bone(sn_arena *arena, const sn_subject *subject, sinew_bone bone) {
    return bone == SINEW_NONE ? "null" : sn_quoted(arena, sinew_get_bone(subject->model, bone)->name);
}

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static void print_bone(sn_arena *arena, const sn_subject *subject, int32_t index) {
    const sinew_bone_info *bone = sinew_get_bone(subject->model, index);
    printf("\"name\": %s, \"parent\": %s, \"node\": %" PRId32 ", \"rest\": ", sn_quoted(arena, bone->name),
           quoted_bone(arena, subject, bone->parent), bone->node);
    sn_print_transform(&bone->rest);
}

static void print_clip(sn_arena *arena, const sn_subject *subject, int32_t index) {
    const sinew_clip_info *clip = sinew_get_clip(subject->animator, index);
    printf("\"name\": %s, \"duration\": ", sn_quoted(arena, clip->name));
    sn_print_number(clip->duration);
    printf(", \"bytes\": %zu", clip->bytes);
    if (clip->source != SINEW_NONE) {
        printf(", \"from\": %s, \"range\": ",
               sn_quoted(arena, sinew_get_clip(subject->animator, clip->source)->name));
        sn_print_numbers((const float[]){clip->start, clip->start + clip->duration}, 2);
    }
    if (sinew_root_motion_bone(subject->animator) != SINEW_NONE) {
        printf(", \"root_motion\": ");
        sn_print_numbers((const float[]){clip->root_travel[0], 0, clip->root_travel[2], clip->root_turn}, 4);
    }
    sn_print_gait_json(arena, subject, index);
    printf(", \"events\": [");
    for (int32_t i = 0; i < clip->event_count; i++) {
        printf("%s{\"name\": %s, \"time\": ", sn_comma(i), sn_quoted(arena, clip->events[i].name));
        sn_print_number(clip->events[i].time);
        printf("}");
    }
    printf("]");
}

static void print_controller(sn_arena *arena, const sn_subject *subject, int32_t index) {
    const sinew_controller_info *controller = sinew_get_controller(subject->animator, index);
    printf("\"name\": %s, \"range\": ", sn_quoted(arena, controller->name));
    sn_print_numbers((const float[]){controller->min, controller->max}, 2);
    printf(", \"value\": ");
    sn_print_number(controller->value);
    printf(", \"smooth\": ");
    sn_print_number(controller->smooth);
    printf(", \"wrap\": %s, \"frozen\": %s, \"trigger\": %s, \"feed\": %s", truth(controller->wrap),
           truth(controller->frozen), truth(controller->trigger),
           controller->feed ? sn_quoted(arena, controller->feed) : "null");
    if (controller->vector_size > 0) {
        printf(", \"%s\": ", controller->vector_size == 3 ? "vector" : "rotation");
        sn_print_numbers(controller->vector, controller->vector_size);
    }
}

static void print_socket(sn_arena *arena, const sn_subject *subject, int32_t index) {
    const sinew_socket_info *socket = sinew_get_socket(subject->animator, index);
    printf("\"name\": %s, \"bone\": %s, \"position\": ", sn_quoted(arena, socket->name),
           quoted_bone(arena, subject, socket->bone));
    sn_print_numbers(socket->offset.position, 3);
    printf(", \"rotation\": ");
    sn_print_numbers(socket->offset.rotation, 4);
}

static void print_snapshot(sn_arena *arena, const sn_subject *subject, int32_t index) {
    printf("\"id\": %s", sn_quoted(arena, sinew_snapshot_id(subject->animator, index)));
}

static void print_mask(sn_arena *arena, const sn_subject *subject, int32_t index) {
    const sinew_mask_info *mask = sinew_get_mask(subject->animator, index);
    int32_t printed = 0;
    printf("\"name\": %s, \"bones\": {", sn_quoted(arena, mask->name));
    for (sinew_bone bone = 0; bone < sinew_bone_count(subject->model); bone++) {
        if (mask->weights[bone] > 0) {
            printf("%s%s: ", sn_comma(printed++), quoted_bone(arena, subject, bone));
            sn_print_number(mask->weights[bone]);
        }
    }
    printf("}");
}

static void print_machine(sn_arena *arena, const sn_subject *subject, int32_t index) {
    printf("\"name\": %s, \"states\": [", sn_quoted(arena, sinew_machine_name(subject->animator, index)));
    for (sinew_state i = 0; i < sinew_state_count(subject->animator, index); i++) {
        printf("%s%s", sn_comma(i), sn_quoted(arena, sinew_state_name(subject->animator, index, i)));
    }
    printf("]");
}

static void print_slot(sn_arena *arena, const sn_subject *subject, int32_t index) {
    printf("\"name\": %s", sn_quoted(arena, sinew_slot_name(subject->animator, index)));
}

static void print_event(sn_arena *arena, const sn_subject *subject, int32_t index) {
    printf("\"name\": %s", sn_quoted(arena, sinew_event_name(subject->animator, index)));
}

static void print_morph(sn_arena *arena, const sn_subject *subject, int32_t index) {
    const sinew_mesh_info *mesh = sinew_get_mesh(subject->model, 0);
    for (int32_t next = 1; index < mesh->first_morph || index >= mesh->first_morph + mesh->morph_count;
         next++) {
        mesh = sinew_get_mesh(subject->model, next);
    }
    printf("\"name\": %s, \"mesh\": %s", sn_quoted(arena, sinew_morph_name(subject->model, index)),
           quoted_bone(arena, subject, mesh->bone));
}

static void print_skin(sn_arena *arena, const sn_subject *subject, int32_t index) {
    const sinew_skin_info *skin = sinew_get_skin(subject->model, index);
    printf("\"joints\": [");
    for (int32_t i = 0; i < skin->joint_count; i++) {
        printf("%s%s", sn_comma(i), quoted_bone(arena, subject, skin->joints[i]));
    }
    printf("]");
}

static void print_mesh(sn_arena *arena, const sn_subject *subject, int32_t index) {
    const sinew_mesh_info *mesh = sinew_get_mesh(subject->model, index);
    printf("\"name\": %s, \"skin\": %s, \"vertices\": %" PRIu32 ", \"triangles\": %" PRIu32,
           quoted_bone(arena, subject, mesh->bone),
           mesh->skin == SINEW_NONE ? "null" : sn_format(arena, "%" PRId32, mesh->skin), mesh->vertex_count,
           mesh->triangle_count);
}

void sn_print_info_json(sn_arena *arena, const sn_subject *subject) {
    const struct {
        const char *key;
        int32_t count;
        item_printer *print;
    } lists[] = {
        {"bones", sinew_bone_count(subject->model), print_bone},
        {"clips", sinew_clip_count(subject->animator), print_clip},
        {"controllers", sinew_controller_count(subject->animator), print_controller},
        {"sockets", sinew_socket_count(subject->animator), print_socket},
        {"snapshots", subject->is_model ? 0 : sinew_snapshot_count(subject->animator), print_snapshot},
        {"masks", sinew_mask_count(subject->animator), print_mask},
        {"machines", sinew_machine_count(subject->animator), print_machine},
        {"slots", sinew_slot_count(subject->animator), print_slot},
        {"events", sinew_event_name_count(subject->animator), print_event},
        {"morphs", sinew_morph_count(subject->model), print_morph},
        {"skins", sinew_skin_count(subject->model), print_skin},
        {"meshes", sinew_mesh_count(subject->model), print_mesh},
    };
    printf("{\"kind\": \"%s\"", subject->is_model ? "model" : "animator");
    for (size_t list = 0; list < SN_COUNT(lists); list++) {
        printf(", \"%s\": [", lists[list].key);
        for (int32_t i = 0; i < lists[list].count; i++) {
            printf("%s{", sn_comma(i));
            lists[list].print(arena, subject, i);
            printf("}");
        }
        printf("]");
    }
    sn_print_match_json(arena, subject);
    printf("}\n");
}
