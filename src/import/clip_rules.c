/* The rules that show a clip or a stored pose. */
#include <math.h>
#include <string.h>

#include "import/rules.h"

/* NULL if the file's animation has no such move. */
static const char *clip_of(const sn_old_rule *rule, const char *move) {
    const sn_move_file *moves = rule->file->source->moves;
    const int32_t index = moves ? sn_names_find(&moves->names.table, move) : SINEW_NONE;
    return index == SINEW_NONE ? NULL : moves->moves[index].clip;
}

static const char *near_move(const sn_old_rule *rule, const char *move) {
    const sn_move_file *moves = rule->file->source->moves;
    return moves ? sn_did_you_mean(rule->arena->load, move, &moves->names.table) : "";
}

static const char *needed_clip(sn_old_rule *rule, const char *element) {
    const char *move = sn_xml_text(rule->element, element, "idle");
    const char *clip = clip_of(rule, move);
    if (!clip) {
        rule->left_out = sn_format(rule->arena, "there is no move \"%.200s\"", move);
        rule->hint = near_move(rule, move);
    }
    return clip;
}

static void put_time(const sn_old_rule *rule, const char *key, const char *name, double usual) {
    sn_put_target(rule, key, name, fmin(fmax(sn_xml_number(rule->element, name, 0), 0), 1), usual);
}

void sn_convert_animation(sn_old_rule *rule) {
    sn_put_string(rule->keys, "clip", needed_clip(rule, "moveName"));
    put_time(rule, "time", "moveTime", NAN);
}

/* An overlay would double the pose of what the animation lacks, and the engine leaves that alone. */
static void keep_animated(sn_old_rule *rule, const sn_move_file *moves) {
    const sn_old_files *sources = &rule->import->sources;
    sn_subset *const lists[] = {&rule->bones, &rule->morphs};
    for (int i = 0; i < 2; i++) {
        sn_subset kept = {.is_listed = true};
        for (int32_t at = 0; at < lists[i]->count; at++) {
            const int32_t item = lists[i]->items[at];
            const char *name = i == 0 ? sources->rig.bones[item].name : sources->morphs.names[item];
            if (sn_names_find(i == 0 ? &moves->bones.table : &moves->morphs.table, name) != SINEW_NONE) {
                *SN_PUSH(rule->arena, kept.items, kept.count) = item;
            }
        }
        *lists[i] = kept.count < lists[i]->count ? kept : *lists[i];
    }
}

void sn_convert_difference(sn_old_rule *rule) {
    const char *reference = needed_clip(rule, "referenceMoveName");
    const char *clip = needed_clip(rule, "leadingMoveName");
    if (!clip || !reference) {
        return;
    }
    sn_put_string(rule->keys, "clip", clip);
    put_time(rule, "time", "leadingMoveTime", NAN);
    sn_put_string(rule->keys, "reference", strcmp(reference, clip) != 0 ? reference : NULL);
    put_time(rule, "reference_time", "referenceMoveTime", 0);
    if (sn_xml_flag(rule->element, "useComponentSpace", false)) {
        sn_put_string(rule->keys, "space", "model");
    }
    if (rule->is_overlay) {
        keep_animated(rule, rule->file->source->moves);
    }
}

void sn_convert_select(sn_old_rule *rule) {
    sn_item *clips = sn_put(rule->keys, "clips", sn_array(rule->arena));
    SN_XML_EACH(move, rule->element, "move") {
        const char *clip = clip_of(rule, move->text);
        if (!clip) {
            sn_xml_warn(move, "there is no move \"%.200s\", so the rest pose takes its place%s", move->text,
                        near_move(rule, move->text));
        }
        sn_put_string(clips, NULL, clip ? clip : sn_rest_clip(&rule->import->sources));
    }
    if (clips->count == 0) {
        sn_xml_warn(rule->element, "the rule lists no moves, so it gives the rest pose");
        sn_put_string(clips, NULL, sn_rest_clip(&rule->import->sources));
    }
    sn_put_target(rule, "choice", "selection", 0, 0);
    sn_put_target(rule, "time", "moveTime", 0, NAN);
}

/* Until a pose is stored the engine shows the rest pose, and sinew's rule nothing. */
void sn_convert_snapshot(sn_old_rule *rule) {
    if (sn_xml_flag(rule->element, "useLastState", true)) {
        return;
    }
    const int32_t id = sn_xml_whole(rule->element, "id", 0);
    rule->type = "group";
    sn_put_string(rule->keys, "start", "rest");
    rule->rules = sn_array(rule->arena);
    sn_item *snapshot = sn_put(rule->rules, NULL, sn_object(rule->arena));
    sn_put_string(snapshot, "type", "snapshot");
    sn_put(snapshot, "id", sn_whole(rule->arena, id));
}
