/* One moment, as JSON. */
#include "inspect/inside.h"
#include "inspect/messages.h"

static void put_branch_weights(sn_writer *writer, const sn_inspection *inspection, const sn_rule_info *info) {
    sn_begin_array(writer, "weights");
    for (int32_t i = 0; i < info->branch_count; i++) {
        sn_put_number(writer, NULL, inspection->branches[info->first_branch + i].weight);
    }
    sn_end_array(writer);
}

static void put_goal(sn_writer *writer, const sn_goal_state *goal) {
    float frame[12];
    memcpy(frame, goal->frame.m, sizeof frame);
    sn_begin_object(writer, "goal");
    sn_put_floats(writer, "frame", frame, SN_COUNT(frame));
    sn_put_floats(writer, "at", goal->at, 3);
    sn_put_number(writer, "miss", goal->miss);
    if (goal->has_pole) {
        sn_put_floats(writer, "pole", goal->pole, 3);
    }
    sn_end_object(writer);
}

void sn_put_rule_state_members(sn_writer *writer, const sn_inspection *inspection, int32_t rule) {
    const sn_inspecting *inside = sn_inside_of(inspection->inspected);
    const sn_rule_state *state = &inspection->rules[rule];
    sn_put_number(writer, "effective", state->effective);
    if (state->idle == SN_HIDDEN) {
        sn_put_bool(writer, "hidden", true);
    }
    if (state->playing.clip != SINEW_NONE) {
        sn_begin_object(writer, "playing");
        sn_put_text(writer, "clip", sn_clip_name(inside->shown.animator, state->playing.clip));
        sn_put_number(writer, "time", state->playing.seconds);
        sn_end_object(writer);
    }
    if (inside->rule_plans[rule].holding == SN_BY_STATE) {
        sn_begin_object(writer, "machine");
        sn_put_number(writer, "state", state->machine.state);
        sn_put_number(writer, "time", state->machine.seconds);
        put_branch_weights(writer, inspection, &inside->rules[rule]);
        if (state->machine.transition != SINEW_NONE) {
            sn_put_number(writer, "transition", state->machine.transition);
        }
        if (state->machine.transition != SINEW_NONE || state->machine.fade < 1) {
            sn_put_number(writer, "fade", state->machine.fade);
        }
        sn_end_object(writer);
    } else if (inside->rule_plans[rule].holding == SN_BY_POINT) {
        sn_begin_object(writer, "space");
        sn_put_number(writer, "x", state->x);
        sn_put_number(writer, "y", state->y);
        put_branch_weights(writer, inspection, &inside->rules[rule]);
        sn_end_object(writer);
    }
    if (state->goal.is_set) {
        put_goal(writer, &state->goal);
    }
}

void sn_put_frame_members(sn_writer *writer, const sn_inspection *inspection) {
    const sn_inspected *inspected = inspection->inspected;
    sn_begin_array(writer, "rules");
    for (int32_t i = 0; i < inspected->rule_count; i++) {
        if (inspected->rules[i].outermost == i) {
            sn_begin_object(writer, NULL);
            sn_put_number(writer, "weight", inspection->rules[i].weight);
            sn_put_rule_state_members(writer, inspection, i);
            sn_end_object(writer);
        }
    }
    sn_end_array(writer);
    sn_begin_array(writer, "links");
    for (int32_t i = 0; i < inspected->link_count; i++) {
        if (!inspected->links[i].is_inner) {
            sn_begin_object(writer, NULL);
            sn_put_number(writer, "source", inspection->links[i].source);
            sn_put_number(writer, "output", inspection->links[i].output);
            sn_end_object(writer);
        }
    }
    sn_end_array(writer);
}

static void put_factor(sn_writer *writer, const sn_inspection *inspection, int32_t index) {
    const sn_inspected *inspected = inspection->inspected;
    const sn_factor_info *info = &inspected->factors[index];
    char source[SN_NOTE_SIZE];
    sn_begin_object(writer, NULL);
    sn_put_text(writer, "label", info->label);
    sn_put_number(writer, "value", inspection->factors[index]);
    if (*sn_source_of(inspection, index, source)) {
        sn_put_text(writer, "source", source);
    }
    if (info->link != SINEW_NONE && !inspected->links[info->link].is_inner) {
        sn_put_path(writer, "path", inspected->links[info->link].description->place);
    }
    sn_end_object(writer);
}

void sn_put_cause_members(sn_writer *writer, const sn_inspection *inspection, int32_t rule, sinew_bone bone) {
    const sn_rule_info *rules = inspection->inspected->rules;
    const sn_rule_info *info = &rules[rule];
    const sn_rule_state *state = &inspection->rules[rule];
    const sn_cause cause = sn_cause_of(inspection, rule, bone);
    char note[SN_NOTE_SIZE];
    sn_put_text(writer, "label", info->label);
    sn_put_path(writer, "path", rules[info->outermost].description->place);
    sn_put_number(writer, "depth", info->depth);
    sn_put_number(writer, "weight", state->weight);
    sn_begin_array(writer, "factors");
    for (int32_t i = 0; i < info->factor_count; i++) {
        put_factor(writer, inspection, info->first_factor + i);
    }
    sn_end_array(writer);
    if (info->is_inverted) {
        sn_put_bool(writer, "inverted", true);
    }
    if (state->held_by != SINEW_NONE) {
        sn_put_number(writer, "held_by", state->held_by);
    }
    sn_put_number(writer, "moved", cause.moved);
    sn_put_number(writer, "turned", cause.turned);
    sn_put_number(writer, "turned_locally", cause.turned_locally);
    sn_put_number(writer, "shown", cause.shown);
    if (cause.idle != SN_WORKS) {
        sn_put_text(writer, "note", sn_note_of(inspection, rule, cause.idle, cause.blamed, note));
    }
}

void sn_put_causes(sn_writer *writer, const char *key, const sn_inspection *inspection, sinew_bone bone) {
    sn_begin_array(writer, key);
    for (int32_t i = 0; i < inspection->inspected->rule_count; i++) {
        sn_begin_object(writer, NULL);
        sn_put_cause_members(writer, inspection, i, bone);
        sn_end_object(writer);
    }
    sn_end_array(writer);
}
