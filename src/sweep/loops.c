/* Clips that are looped, and whose end is not their start. */
#include "animator/machines.h"
#include "sweep/climbing.h"
#include "sweep/survey.h"
#include "sweep/trials.h"
#include "sweep/words.h"

/* Many clips leave out a last frame that would repeat the first, so they may be this far from closing. */
#define CLIP_FRAME (1.0F / 30)

typedef struct sn_loop_room {
    float *start, *sampled;
    float *figures[4];
} sn_loop_room;

static sn_loop_room *room_of(sn_sweeping *sweep) {
    if (!sweep->loop_room) {
        sn_loop_room *room = sweep->loop_room = SN_NEW(sweep->arena, sn_loop_room, 1);
        room->start = SN_NEW_ROWS(sweep->arena, sweep->skeleton->pose_floats);
        room->sampled = SN_NEW_ROWS(sweep->arena, sweep->skeleton->pose_floats);
        for (int i = 0; i < 4; i++) {
            room->figures[i] = sn_new_figure(sweep);
        }
    }
    return sweep->loop_room;
}

/* Takes what the rule does not show back towards the clip's start. */
static void keep_what_shows(const sn_sweeping *sweep, int32_t rule, const float *start, float *pose) {
    const sn_skeleton *skeleton = sweep->skeleton;
    const float moves = sn_has_channel(sweep, rule, SN_POSITION);
    const float turns = sn_has_channel(sweep, rule, SN_ROTATION);
    const float scales = sn_has_channel(sweep, rule, SN_SCALE);
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        const float share = sn_share_of(sweep->inspection, rule, bone);
        const uint32_t at = sn_bone_at(bone);
        quat_store(pose + at, quat_slerp(quat_load(start + at), quat_load(pose + at), share * turns));
        for (uint32_t row = SN_POSITION_AT; row < SN_GROUP; row += SN_ROW) {
            pose[at + row] = start[at + row] + (pose[at + row] - start[at + row]) * share *
                                                   (row < SN_SCALE_AT ? moves : scales);
        }
    }
    for (int32_t morph = 0; morph < skeleton->morph_count; morph++) {
        const uint32_t at = skeleton->morphs_at + (uint32_t)morph;
        pose[at] = sn_has_morph(sweep, rule, morph) ? pose[at] : start[at];
    }
}

/* Whether every bone is merely somewhere else, and all by the same way over the ground. */
static bool has_travelled(const sn_sweeping *sweep, const float *end, const float *start) {
    const float near = 2 * sn_noticed_length(sweep);
    float way[3] = {0};
    bool is_first = true;
    bool is_alike = true;
    for (sinew_bone bone = 0; bone < sweep->skeleton->bone_count; bone++) {
        for (int axis = 0; axis < 3 && sn_is_seen(sweep, bone); axis++) {
            const float own = end[bone * 12 + axis * 4 + 3] - start[bone * 12 + axis * 4 + 3];
            way[axis] = is_first && axis != 1 ? own : way[axis];
            is_alike &= fabsf(own - way[axis]) < near;
        }
        is_first &= !sn_is_seen(sweep, bone);
    }
    return is_alike && hypotf(way[0], way[2]) > near;
}

static bool check_clip(sn_sweeping *sweep, int32_t rule, int32_t index, const sn_place *place,
                       const char *why) {
    const sn_clip *clip = sweep->animator->clips[index];
    const sn_loop_room *room = room_of(sweep);
    const float frame = fminf(CLIP_FRAME, clip->duration / 8);
    const float times[] = {clip->duration - frame, clip->duration, 0, frame};
    const size_t bytes = sweep->skeleton->pose_floats * sizeof(float);
    memcpy(room->start, sweep->skeleton->rest, bytes);
    sn_sample(sweep->animator->kernels, &clip->changes, 0, room->start);
    for (int i = 0; i < 4; i++) {
        memcpy(room->sampled, sweep->skeleton->rest, bytes);
        sn_sample(sweep->animator->kernels, &clip->changes, times[i], room->sampled);
        keep_what_shows(sweep, rule, room->start, room->sampled);
        sn_pose_to_figure(sweep, room->sampled, room->figures[i]);
    }
    if (!(sn_beyond_motion(sweep, room->figures) >= 1)) {
        return false;
    }
    if (sn_is_new(sweep, "open clip", (uint64_t)index)) {
        const bool travels = has_travelled(sweep, room->figures[1], room->figures[2]);
        sn_warn(sweep, place, "the loop does not close: \"%.60s\" %s, but from its end to its start %s%s",
                sn_clip_name(sweep->animator, index), why,
                sn_jump_text(sweep, room->figures[1], room->figures[2]),
                travels ? "; \"root_motion\" would take its travel out" : "");
    }
    return true;
}

bool sn_check_loop(sn_sweeping *sweep, int32_t rule, int32_t branch, const char *why) {
    const sn_rule_info *info = &sweep->inspected->rules[rule];
    const sn_value *clip = sn_given_key(sweep, rule, "clip");
    bool any =
        clip && clip->key->kind == SN_KIND_CLIP && check_clip(sweep, rule, clip->index, clip->place, why);
    for (int32_t i = info->first_branch; i < info->first_branch + info->branch_count; i++) {
        const sn_branch_info *own = &sweep->inspected->branches[i];
        if (branch != SINEW_NONE ? i != branch : !(sweep->inspection->branches[i].weight > 0)) {
            continue;
        }
        any |= own->clip != SINEW_NONE && check_clip(sweep, rule, own->clip, own->place, why);
        for (int32_t inner = own->first; inner < own->end && branch == SINEW_NONE; inner++) {
            any |= !sn_given_key(sweep, inner, "time") && sweep->inspected->rules[inner].parent == rule &&
                   sn_check_loop(sweep, inner, SINEW_NONE, why);
        }
    }
    return any;
}

static bool is_synced(const sn_sweeping *sweep, int32_t branch) {
    const int32_t rule = sweep->inspected->branches[branch].rule;
    const sn_value *points = sn_given_key(sweep, rule, "points");
    const sn_value *point =
        points ? &points->items[branch - sweep->inspected->rules[rule].first_branch] : NULL;
    for (int32_t i = 0; point && i < point->count; i++) {
        if (strcmp(point->items[i].key->name, "sync") == 0) {
            return sn_flag(&point->items[i]);
        }
    }
    return true;
}

/* The blend space whose phase a rule's clips follow, or else the rule itself. */
static int32_t driver_of(const sn_sweeping *sweep, int32_t rule) {
    const sn_rule_info *rules = sweep->inspected->rules;
    const sn_value *loop = sn_given_key(sweep, rule, "loop");
    if (sn_given_key(sweep, rule, "time") || sn_given_key(sweep, rule, "speed") ||
        sn_given_key(sweep, rule, "distance") || (loop && !sn_flag(loop))) {
        return rule;
    }
    for (int32_t at = rule; rules[at].parent != SINEW_NONE; at = rules[at].parent) {
        const int32_t outer = rules[at].parent;
        if (rules[outer].machine != SINEW_NONE) {
            break;
        }
        if (sn_is_type(sweep, outer, "blend_space")) {
            return is_synced(sweep, rules[at].branch) ? driver_of(sweep, outer) : rule;
        }
    }
    return rule;
}

/* Whether a state around the rule is always over before so many seconds have played. */
static bool is_left_within(const sn_sweeping *sweep, int32_t rule, double seconds) {
    const sn_rule_info *rules = sweep->inspected->rules;
    for (int32_t at = rule; rules[at].parent != SINEW_NONE; at = rules[at].parent) {
        const sn_rule_info *outer = &rules[rules[at].parent];
        const sn_machine *machine =
            outer->machine != SINEW_NONE ? sweep->animator->plan.playing->machines[outer->machine] : NULL;
        for (int32_t i = 0; machine && i < (int32_t)machine->transition_count; i++) {
            const sn_transition *own = &machine->transitions[i];
            const double plays_on = own->fade == SN_CROSS_FADE ? own->seconds / 2 : 0;
            if (own->condition_count == 0 && own->factor >= 0.5F && own->has_window && !own->at_end &&
                own->window[0] + plays_on < seconds &&
                sn_leaves(machine, i, rules[at].branch - outer->first_branch)) {
                return true;
            }
        }
    }
    return false;
}

/* A `time` is seen to with the pops, as only its links tell whether it goes round. */
static bool runs_round(const sn_sweeping *sweep, int32_t rule, int32_t branch, int32_t clip) {
    const float duration = sweep->animator->clips[clip]->duration;
    if (branch != SINEW_NONE && !is_synced(sweep, branch)) {
        return !is_left_within(sweep, rule, duration);
    }
    const int32_t driver = driver_of(sweep, rule);
    const sn_value *loop = sn_rule_key_of(sweep->inspected->rules[driver].description, "loop");
    const sn_value *speed = sn_given_key(sweep, driver, "speed");
    const double pace = speed ? fabsf(speed->target.factor) : 1;
    return loop && sn_flag(loop) && !sn_given_key(sweep, driver, "time") && pace > 0 &&
           !is_left_within(sweep, rule, duration / pace);
}

void sn_find_open_loops(sn_sweeping *sweep) {
    const sn_inspected *inspected = sweep->inspected;
    const sn_setting *seen = NULL;
    for (int32_t i = 0; i < inspected->rule_count + inspected->branch_count; i++) {
        const int32_t branch = i < inspected->rule_count ? SINEW_NONE : i - inspected->rule_count;
        const int32_t rule = branch == SINEW_NONE ? i : inspected->branches[branch].rule;
        const sn_value *key = sn_given_key(sweep, rule, "clip");
        const int32_t own = key && key->key->kind == SN_KIND_CLIP ? key->index : SINEW_NONE;
        const int32_t clip = branch == SINEW_NONE ? own : inspected->branches[branch].clip;
        const sn_setting *setting =
            (branch == SINEW_NONE ? sweep->rules[rule].witness : sweep->branches[branch]).setting;
        if (clip == SINEW_NONE || !setting || !runs_round(sweep, rule, branch, clip) || !sn_spend(sweep, 0)) {
            continue;
        }
        if (setting != seen) {
            sn_enter(sweep, seen = setting);
            sn_look(sweep);
        }
        sn_check_loop(sweep, rule, branch,
                      sn_format(sweep->arena, "is looped by %.100s", inspected->rules[rule].label));
    }
}
