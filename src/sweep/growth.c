/* Poses that are no numbers, or that feed on themselves and grow. */
#include "animator/instance.h"
#include "sweep/survey.h"
#include "sweep/trials.h"
#include "sweep/words.h"

enum { UPDATES = 512 };

/* What has settled by half of the updates does not grow by this much in the other half. */
#define STILL_GROWING 1.7F

/* As a share of the model's size, or as a scale or a morph's weight. */
#define FAR_FROM_REST 1.0F

/* How far any position, scale or morph is from rest. */
static float extent_of(const sn_sweeping *sweep, const float *pose) {
    const sn_skeleton *skeleton = sweep->skeleton;
    float most = 0;
    for (uint32_t at = 0; at < skeleton->pose_floats; at++) {
        const uint32_t row = at < skeleton->morphs_at ? at % SN_GROUP : SN_SCALE_AT;
        const float unit = row < SN_SCALE_AT ? 100 * sn_noticed_length(sweep) : 1;
        const float own = fabsf(pose[at] - skeleton->rest[at]) / unit;
        if (!isfinite(own)) {
            return INFINITY;
        }
        most = row >= SN_POSITION_AT && own > most ? own : most;
    }
    return most;
}

void sn_report_no_number(sn_sweeping *sweep, const char *when) {
    if (!sn_is_new(sweep, "no number", 0)) {
        return;
    }
    const sn_inspection *seen = sn_look(sweep);
    float *figure = sn_new_figure(sweep);
    for (int32_t rule = 0; rule < sweep->inspected->rule_count; rule++) {
        const sn_rule_info *info = &sweep->inspected->rules[rule];
        sn_pose_to_figure(sweep, seen->rules[rule].after, figure);
        if (info->end == rule + 1 && !sn_is_finite_figure(sweep, figure)) {
            sn_warn(sweep, info->description->place, "%.100s gives a pose that is not finite%s", info->label,
                    when);
            return;
        }
    }
    sn_warn(sweep, NULL, "the pose is not finite%s", when);
}

/* The rule that shows the last pose with the most weight, or else the given one. */
static int32_t feeder_of(sn_sweeping *sweep, int32_t rule) {
    const sn_inspection *seen = sn_look(sweep);
    float most = 0;
    for (int32_t at = 0; at < sweep->inspected->rule_count; at++) {
        if (sn_shows_last_pose(sweep, at) && seen->rules[at].effective > most) {
            most = seen->rules[at].effective;
            rule = at;
        }
    }
    return rule;
}

static void play_on(sn_sweeping *sweep, int32_t rule, const sn_setting *setting) {
    float extents[2] = {0, 0};
    int update = 0;
    sn_enter(sweep, setting);
    const int32_t feeder = feeder_of(sweep, rule);
    for (; update < UPDATES && isfinite(extents[1]) && sn_spend(sweep, 6 * sweep->skeleton->pose_floats);
         update++) {
        sn_play_frame(sweep, setting, SINEW_NONE);
        extents[1] = fmaxf(extents[1], extent_of(sweep, sn_current_pose(sweep->instance)));
        extents[0] = update < UPDATES / 2 ? extents[1] : extents[0];
    }
    const bool grows =
        !isfinite(extents[1]) || (extents[1] > FAR_FROM_REST && extents[1] > STILL_GROWING * extents[0]);
    if (!grows || !sn_is_new(sweep, "growth", (uint64_t)feeder)) {
        return;
    }
    const sn_rule_info *info = &sweep->inspected->rules[feeder];
    const char *state = isfinite(extents[1]) ? "is still growing" : "is not finite";
    sn_warn(sweep, info->description->place,
            "the pose grows without bound, as %.100s feeds it back into itself: after %d updates it %s%s",
            info->label, update, state, sn_setting_text(sweep, setting, SINEW_NONE));
}

void sn_find_growth(sn_sweeping *sweep) {
    const sn_update_plan *plan = &sweep->animator->plan;
    float *figure = sn_new_figure(sweep);
    for (int32_t rule = 0; rule < sweep->inspected->rule_count && sn_spend(sweep, 0); rule++) {
        const sn_setting *setting = sweep->rules[rule].witness.setting;
        const bool may_feed = plan->previous_pose || (plan->commits && sn_is_type(sweep, rule, "spring"));
        if (!setting || !sn_is_new(sweep, may_feed ? "played" : "posed", (uintptr_t)setting)) {
            continue;
        }
        sn_enter(sweep, setting);
        sn_take_figure(sweep, figure);
        if (!sn_is_finite_figure(sweep, figure)) {
            sn_report_no_number(sweep, sn_setting_text(sweep, setting, SINEW_NONE));
        } else if (may_feed) {
            play_on(sweep, rule, setting);
        }
    }
}
