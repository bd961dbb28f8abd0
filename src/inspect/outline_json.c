/* What an animator has, as JSON. */
#include "animator/curves.h"
#include "animator/machines.h"
#include "animator/slots.h"
#include "animator/triangles.h"
#include "inspect/inside.h"
#include "inspect/messages.h"

enum { LINK_SAMPLES = 257 };

static void put_controller(sn_writer *writer, const sinew_controller_info *info) {
    sn_begin_object(writer, NULL);
    sn_put_text(writer, "name", info->name);
    sn_put_number(writer, "min", info->min);
    sn_put_number(writer, "max", info->max);
    sn_put_number(writer, "value", info->value);
    sn_put_number(writer, "vector_size", info->vector_size);
    if (info->feed) {
        sn_put_text(writer, "feed", info->feed);
    }
    sn_put_bool(writer, "wrap", info->wrap);
    sn_put_bool(writer, "frozen", info->frozen);
    sn_put_bool(writer, "trigger", info->trigger);
    sn_end_object(writer);
}

static void put_named(sn_writer *writer, const char *name, const char *key, double number) {
    sn_begin_object(writer, NULL);
    sn_put_text(writer, "name", name);
    sn_put_number(writer, key, number);
    sn_end_object(writer);
}

static void put_machine(sn_writer *writer, sinew_machine handle, const sn_machine *machine) {
    sn_begin_object(writer, "machine");
    sn_put_number(writer, "handle", handle);
    sn_begin_array(writer, "states");
    for (uint32_t i = 0; i < machine->state_count; i++) {
        sn_put_text(writer, NULL, machine->states[i].name);
    }
    sn_end_array(writer);
    sn_end_object(writer);
}

static void put_slot(sn_writer *writer, const sinew_animator *animator, sinew_slot handle,
                     const sn_slot *slot) {
    sn_begin_object(writer, "slot");
    sn_put_number(writer, "handle", handle);
    sn_begin_array(writer, "clips");
    for (sinew_clip clip = 0; clip < animator->clip_count; clip++) {
        if (slot->plays[clip]) {
            sn_put_text(writer, NULL, sn_clip_name(animator, clip));
        }
    }
    sn_end_array(writer);
    sn_end_object(writer);
}

static void put_triangles(sn_writer *writer, const sn_triangles *triangles) {
    sn_begin_array(writer, "triangles");
    for (uint32_t i = 0; sn_triangle_points(triangles, i); i++) {
        const uint32_t *points = sn_triangle_points(triangles, i);
        sn_put_floats(writer, NULL, (const float[]){(float)points[0], (float)points[1], (float)points[2]}, 3);
    }
    sn_end_array(writer);
}

static void put_rule(sn_writer *writer, const sn_inspected *inspected, int32_t index) {
    const sn_rule_info *info = &inspected->rules[index];
    const sn_insides *insides = &sn_inside_of(inspected)->rule_plans[index].insides;
    sn_begin_object(writer, NULL);
    sn_put_path(writer, "path", info->description->place);
    sn_put_text(writer, "type", info->description->type->name);
    if (insides->machine) {
        put_machine(writer, info->machine, insides->machine);
    }
    if (insides->slot) {
        put_slot(writer, inspected->animator, info->slot, insides->slot);
    }
    if (insides->triangles && sn_rule_key_of(info->description, "y")->given) {
        put_triangles(writer, insides->triangles);
    }
    sn_end_object(writer);
}

static void put_link(sn_writer *writer, const sn_link_info *info) {
    float samples[LINK_SAMPLES];
    for (int i = 0; i < LINK_SAMPLES; i++) {
        const double share = (double)i / (LINK_SAMPLES - 1);
        samples[i] = sn_follow_link(&info->shape, info->min * (1 - share) + info->max * share);
    }
    sn_begin_object(writer, NULL);
    sn_put_path(writer, "path", info->description->place);
    sn_put_floats(writer, "range", (const float[]){(float)info->min, (float)info->max}, 2);
    sn_put_packed(writer, "samples", samples, sizeof samples);
    sn_end_object(writer);
}

void sn_put_outline_members(sn_writer *writer, const sn_inspected *inspected) {
    const sinew_animator *animator = inspected->animator;
    sn_begin_array(writer, "controllers");
    for (sinew_controller i = 0; i < animator->controller_count; i++) {
        put_controller(writer, &animator->controller_infos[i]);
    }
    sn_end_array(writer);
    sn_begin_array(writer, "clips");
    for (sinew_clip i = 0; i < animator->clip_count; i++) {
        put_named(writer, animator->clip_infos[i].name, "duration", animator->clip_infos[i].duration);
    }
    sn_end_array(writer);
    sn_begin_array(writer, "sockets");
    for (sinew_socket i = 0; i < animator->socket_count; i++) {
        put_named(writer, animator->sockets[i].name, "bone", animator->sockets[i].bone);
    }
    sn_end_array(writer);
    sn_begin_array(writer, "rules");
    for (int32_t i = 0; i < inspected->rule_count; i++) {
        if (inspected->rules[i].outermost == i) {
            put_rule(writer, inspected, i);
        }
    }
    sn_end_array(writer);
    sn_begin_array(writer, "links");
    for (int32_t i = 0; i < inspected->link_count; i++) {
        if (!inspected->links[i].is_inner) {
            put_link(writer, &inspected->links[i]);
        }
    }
    sn_end_array(writer);
}
