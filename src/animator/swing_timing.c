/* How long a swing will take and where it will end, going by the last one and by this one so far. */
#include "animator/swinging.h"

#define SHORTEST_SWING 0.12F

static bool is_travelling(const sn_stepping *now) {
    return vec3_length(now->velocity) > 0.1F * now->terrain.leg;
}

/* The first half of a swing tells how long the second will be, even while the pace changes. */
static void watch_passing(const sn_stepping *now, sn_footstep *step) {
    const float before = step->ahead;
    const float dt = now->commit->dt;
    step->ahead =
        vec3_dot(vec3_sub(now->foot.spot, now->home), vec3_direction(now->velocity, (sn_vec3){0, 0, 0}));
    if (step->is_planted != 0 || step->is_shuffling != 0 || step->passed != 0 || !(before < 0) ||
        !is_travelling(now)) {
        return;
    }
    if (step->ahead >= 0) {
        step->passed = step->seconds + dt * before / (before - step->ahead);
        step->duration = step->passed / step->midway;
    } else {
        step->duration = fmaxf(step->duration, (step->seconds + dt) / step->midway);
    }
    step->duration = lanes_clamp(step->duration, SHORTEST_SWING, SN_LONGEST_SWING);
}

/* A foot that slows evenly takes twice as long to land as its rate of fall says. */
static void watch_fall(const sn_stepping *now, sn_footstep *step) {
    const float fall = step->posed_lift - now->foot.lift;
    if (step->passed > 0 && now->foot.lift > now->contact && now->commit->dt > 0) {
        const float left = fall > 0 ? 1 + 2 * now->foot.lift / fall : SN_LONGEST_SWING / now->commit->dt;
        step->deadline =
            lanes_clamp(step->seconds + left * now->commit->dt, SHORTEST_SWING, SN_LONGEST_SWING);
    }
}

void sn_time_swing(const sn_stepping *now, sn_footstep *step) {
    watch_passing(now, step);
    watch_fall(now, step);
}

bool sn_learn_swing(const sn_stepping *now, sn_footstep *step) {
    if (step->seconds <= SHORTEST_SWING || !is_travelling(now)) {
        return false;
    }
    step->duration = fminf(step->seconds + now->commit->dt / 2, SN_LONGEST_SWING);
    step->midway = step->passed > 0 ? lanes_clamp(step->passed / step->duration, 0.3F, 0.75F) : step->midway;
    step->lead = lanes_clamp(step->ahead / vec3_length(now->velocity), -1, SN_LONGEST_SWING);
    return true;
}

void sn_learn_from(const sn_footstep *landed, sn_footstep *step) {
    step->midway = landed->midway;
    step->lead = landed->lead;
    const bool has_passed = step->is_planted == 0 && step->passed > 0;
    step->duration = has_passed ? lanes_clamp(step->passed / step->midway, SHORTEST_SWING, SN_LONGEST_SWING)
                                : landed->duration;
}
