/* Lengths here are in lengths of the leg, and times in seconds. */
#include "animator/stepping.h"

#include "animator/placing.h"
#include "math/functions.h"

#define MOST_STRAY 0.45F /* of a planted foot from the posed one; past it the foot is dragged */
#define MOST_TWIST 0.7F  /* the same between their headings: about 40 degrees */
#define RISER_MARGIN 0.09F
#define FIRST_SWING 0.4F
#define SHORTEST_SWING 0.12F
#define LONGEST_SWING 3.0F
#define FIRST_LEAD 0.2F
#define ARRIVAL 0.93F      /* the share of a swing after which the foot is to be in place */
#define EARLY_ARRIVAL 0.8F /* the same for being over a lower step, so that it has time to sink onto it */
#define MOST_LEAD 0.1F
#define PRESSING 0.012F /* how soon a planted foot is flat on the ground */
#define SHUFFLE_TIME 0.3F
#define SHUFFLE_LIFT 0.06F
#define STEERING 22.0F /* how briskly a foot in the air goes to its line, in radians a second */

enum { PATH_SAMPLES = 10, HALVINGS = 4 };

static const sn_vec3 up = {0, 1, 0};

float sn_follow_share(float dt, float seconds) {
    return (float)sn_approach((double)dt / seconds);
}

sn_quat sn_footing_turn(const sn_foot *foot, const sn_footing *footing) {
    return quat_mul(quat_between(up, footing->patch.normal, foot->heading),
                    quat_between_about(up, foot->heading, footing->heading));
}

sn_vec3 sn_footing_point(const sn_foot *foot, const sn_footing *footing, sn_quat turn, sn_vec3 point) {
    const sn_vec3 own = vec3_sub(point, (sn_vec3){foot->spot.x, footing->sink, foot->spot.z});
    return vec3_add(footing->patch.point, quat_rotate(turn, own));
}

static sn_vec3 shortened(sn_vec3 v, float most) {
    const float length = vec3_length(v);
    return length > most ? vec3_scale(v, most / length) : v;
}

static float level_distance(sn_vec3 a, sn_vec3 b) {
    return vec3_length(sn_level_part(vec3_sub(a, b)));
}

/* The farthest that a foot is raised or lowered in this update. */
static float most_climb(const sn_stepping *now) {
    return (3 * now->terrain.leg + 1.5F * vec3_length(now->velocity)) * now->commit->dt;
}

static sn_vec3 foothold(const sn_stepping *now, sn_vec3 spot, sn_vec3 heading) {
    return sn_ahead(spot, heading, sn_foothold_shift(&now->terrain, &now->sole, spot, heading, 0, 0));
}

static void plant(const sn_stepping *now, sn_footstep *step) {
    step->is_planted = true;
    step->is_shuffling = false;
    step->anchor = foothold(now, step->footing.patch.point, step->footing.heading);
}

/* What the pose has under its own floor is not the ground's doing. */
static sn_vec3 sole_point(const sn_foot *foot, const sn_footing *footing, int which) {
    sn_vec3 point = foot->points[which];
    point.y = fmaxf(point.y, footing->sink);
    return sn_footing_point(foot, footing, sn_footing_turn(foot, footing), point);
}

static void note_pose(const sn_foot *foot, sn_footstep *step) {
    step->posed_spot = foot->spot;
    step->posed_heading = foot->heading;
    step->posed_lift = foot->lift;
    for (int i = 0; i < SN_SOLE_POINTS; i++) {
        step->points[i] = sole_point(foot, &step->footing, i);
    }
}

void sn_start_step(const sn_stepping *now, sn_footstep *step) {
    const sn_foot *foot = &now->foot;
    *step = (sn_footstep){.footing = {{foot->spot, up}, foot->heading, 0},
                          .duration = FIRST_SWING,
                          .deadline = LONGEST_SWING,
                          .midway = 0.5F,
                          .lead = FIRST_LEAD};
    plant(now, step);
    step->footing.patch = sn_support(&now->terrain, &now->sole, step->anchor, foot->heading);
    step->is_planted = foot->lift < now->contact;
    step->footing.sink = foot->lift < now->contact ? foot->lift : 0;
    note_pose(foot, step);
}

static void carry(const sn_commit *commit, sn_footstep *step) {
    sn_vec3 *const points[] = {&step->footing.patch.point, &step->posed_spot,      &step->anchor,
                               &step->points[SN_HEEL],     &step->points[SN_BALL], &step->points[SN_TOE]};
    for (size_t i = 0; i < SN_COUNT(points); i++) {
        *points[i] = matrix_point(&commit->carry, *points[i]);
    }
    sn_vec3 *const level[] = {&step->footing.heading, &step->posed_heading, &step->drift};
    for (size_t i = 0; i < SN_COUNT(level); i++) {
        *level[i] = sn_level_part(matrix_direction(&commit->carry, *level[i]));
    }
    step->footing.patch.normal = sn_standable(matrix_direction(&commit->carry, step->footing.patch.normal));
}

/* How far a point of the sole is in the ground. */
static float depth_of(const sn_stepping *now, sn_vec3 point) {
    return sn_ground_at(&now->terrain, point).point.y - point.y;
}

/* The least of the way back to where it was that takes a point out of a riser. */
static sn_vec3 way_out(const sn_stepping *now, sn_vec3 point, sn_vec3 was) {
    sn_vec3 clear = sn_level_part(vec3_sub(was, point));
    sn_vec3 blocked = {0, 0, 0};
    for (int i = 0; i < HALVINGS; i++) {
        const sn_vec3 between = sn_between(clear, blocked, 0.5F);
        *(depth_of(now, vec3_add(point, between)) > 0 ? &blocked : &clear) = between;
    }
    return clear;
}

/* A foot that would enter the ground rises, and waits before a riser until it is high enough. `level` is its
 * height before this update. */
static void keep_clear(const sn_stepping *now, float level, sn_footstep *step) {
    sn_vec3 *spot = &step->footing.patch.point;
    const float highest = fmaxf(level + most_climb(now), spot->y);
    for (int i = 0; i < SN_SOLE_POINTS; i++) {
        sn_vec3 point = sole_point(&now->foot, &step->footing, i);
        const float depth = depth_of(now, point);
        const float rise = lanes_clamp(depth, 0, highest - spot->y);
        spot->y += rise;
        point.y += rise;
        if (depth > rise) {
            *spot = vec3_add(*spot, way_out(now, point, step->points[i]));
        }
    }
}

/* ---- On the ground */

static void stand(const sn_stepping *now, sn_footstep *step) {
    const sn_foot *foot = &now->foot;
    const float dt = now->commit->dt;
    sn_footing *footing = &step->footing;
    const sn_vec3 stray = sn_level_part(vec3_sub(step->anchor, foot->spot));
    const sn_vec3 twist = vec3_sub(footing->heading, foot->heading);
    footing->heading = vec3_direction(vec3_add(foot->heading, shortened(twist, MOST_TWIST)), foot->heading);
    if (vec3_length(stray) > MOST_STRAY * now->terrain.leg || vec3_length(twist) > MOST_TWIST) {
        step->anchor = foothold(now, vec3_add(foot->spot, shortened(stray, MOST_STRAY * now->terrain.leg)),
                                footing->heading);
    }

    const sn_patch support = sn_support(&now->terrain, &now->sole, step->anchor, footing->heading);
    const float share = sn_follow_share(dt, PRESSING);
    const sn_vec3 before = footing->patch.point;
    const sn_vec3 way = vec3_sub(support.point, before);
    footing->patch.point = vec3_add(before, shortened(way, most_climb(now)));
    footing->patch.normal = sn_standable(sn_between(footing->patch.normal, support.normal, share));
    const float gap = lanes_clamp(foot->lift - footing->sink, 0, fmaxf(step->posed_lift - footing->sink, 0));
    footing->sink = foot->lift - gap * (1 - share);
    if (vec3_length(way) > 1e-3F * now->terrain.leg || vec3_length(twist) > MOST_TWIST) {
        keep_clear(now, before.y, step);
    }
    step->drift =
        dt > 0 ? vec3_scale(sn_level_part(vec3_sub(step->posed_spot, foot->spot)), 1 / fmaxf(dt, 1e-4F))
               : step->drift;
}

/* ---- In the air */

typedef struct swing {
    float duration, progress; /* the second runs from 0 to 1 */
    float arrival;            /* the share of what is left to correct that this update has to */
    sn_vec3 heading;
    sn_vec3 shift; /* from where the pose would land */
    sn_patch landing;
} swing;

/* What this update has to do of a task for which this much of a swing is left. */
static float share_until(float left, float duration, float dt) {
    return left * duration > 0.004F ? dt / (left * duration + dt) : sn_follow_share(dt, 0.004F);
}

/* It expects this swing to be like the last, and believes the pose more as the end comes near. From halfway
 * on it keeps to the step that it has chosen, if that is within reach. */
static swing plan_swing(const sn_stepping *now, sn_footstep *step, bool lands) {
    const sn_foot *foot = &now->foot;
    const float dt = now->commit->dt;
    const float leg = now->terrain.leg;
    swing plan = {.duration = step->is_shuffling != 0 ? SHUFFLE_TIME : fminf(step->duration, step->deadline),
                  .heading = foot->heading};
    plan.progress = lands ? 1 : lanes_clamp(step->seconds / plan.duration, 0, 1);
    plan.arrival = share_until(ARRIVAL - plan.progress, plan.duration, dt);
    const sn_vec3 lead = shortened(vec3_scale(now->velocity, step->lead), 0.6F * leg);
    const sn_vec3 expected =
        sn_ahead(vec3_add(now->home, lead), now->velocity, (1 - plan.progress) * plan.duration);
    const float trust = step->is_shuffling != 0 ? 0 : lanes_clamp((1 - plan.progress) * 10, 0, 1);
    const sn_vec3 spot = sn_between(foot->spot, expected, trust);

    const float chosen = vec3_dot(vec3_sub(step->anchor, spot), plan.heading);
    const float bias = fabsf(chosen) < (0.5F + 0.5F * plan.progress) * MOST_STRAY * leg
                           ? chosen * fminf(2 * plan.progress, 1)
                           : 0;
    const float shift =
        sn_foothold_shift(&now->terrain, &now->sole, spot, plan.heading, bias, RISER_MARGIN * leg);
    plan.shift = vec3_scale(plan.heading, shift);
    plan.landing = sn_support(&now->terrain, &now->sole, vec3_add(spot, plan.shift), plan.heading);
    step->anchor = plan.landing.point;
    const sn_vec3 here = step->footing.patch.point;
    step->steps_down = step->steps_down != 0 || (plan.progress > 0.5F && plan.landing.normal.y > 0.99F &&
                                                 here.y - plan.landing.point.y > 0.15F * leg);
    return plan;
}

/* The share of its way that a foot usually has behind it. It is already moving when it lets go. */
static float way_at(const sn_footstep *step, float progress) {
    const float t = 0.1F + 0.9F * (step->steps_down != 0 ? fminf(progress / EARLY_ARRIVAL, 1) : progress);
    return t * t * (3 - 2 * t);
}

/* The least steady climb, or the steepest fall, that clears all the ground up to the landing. */
static float climb_over(const sn_stepping *now, const sn_footstep *step, const swing *plan) {
    const float dt = now->commit->dt;
    const sn_patch *from = &step->footing.patch;
    const float gone = way_at(step, plan->progress);
    const float rise = plan->landing.point.y - from->point.y;
    /* Going up, the end of the foot that leads meets each step first; going down, the other leaves it last.
     */
    const bool toe_matters =
        (vec3_dot(vec3_sub(plan->landing.point, from->point), plan->heading) > 0) == (rise > 0);
    const sn_vec3 end = vec3_scale(plan->heading, toe_matters ? now->sole.toe : now->sole.heel);

    float climb = rise * plan->arrival;
    for (int i = (int)(plan->progress * PATH_SAMPLES) + 1; i < PATH_SAMPLES; i++) {
        const float progress = (float)i / PATH_SAMPLES;
        const sn_vec3 spot = sn_between(from->point, plan->landing.point,
                                        gone < 1 ? (way_at(step, progress) - gone) / (1 - gone) : 1);
        const sn_patch ground = sn_ground_at(&now->terrain, vec3_add(spot, end));
        const float needed = sn_height_on(&ground, spot) - from->point.y;
        /* A riser may lie anywhere after the sample before. */
        const float early = needed > 0 ? 0.5F / PATH_SAMPLES : 0;
        const float seconds = (progress - early - plan->progress) * plan->duration + dt;
        climb = fmaxf(climb, needed * dt / fmaxf(seconds, fmaxf(dt, 0.02F)));
    }
    return lanes_clamp(climb, -most_climb(now), most_climb(now));
}

/* A spring that is damped just enough, solved exactly. Returns the new offset from its goal. */
static sn_vec3 steer(sn_vec3 offset, sn_vec3 *drift, float dt) {
    const float seconds = fminf(dt, 10);
    const float kept = 1 - sn_follow_share(seconds, 1 / STEERING);
    const sn_vec3 change = vec3_scale(sn_ahead(*drift, offset, STEERING), seconds);
    *drift = vec3_scale(sn_ahead(*drift, change, -STEERING), kept);
    return vec3_scale(vec3_add(offset, change), kept);
}

/* Of the spot from the posed one, on the level. */
static sn_vec3 next_offset(const sn_stepping *now, const swing *plan, sn_footstep *step) {
    const float dt = now->commit->dt;
    const sn_vec3 before = step->footing.patch.point;
    if (step->steps_down != 0 && plan->progress < 1) {
        const float share = fminf(1.3F * share_until(EARLY_ARRIVAL - plan->progress, plan->duration, dt), 1);
        const sn_vec3 way = vec3_scale(sn_level_part(vec3_sub(plan->landing.point, before)), share);
        step->drift = (sn_vec3){0, 0, 0};
        /* Far ahead of the pose it would pull the hips down. */
        const sn_vec3 lead = vec3_sub(vec3_add(before, way), vec3_add(now->foot.spot, plan->shift));
        const float most_lead = fmaxf(MOST_LEAD * now->terrain.leg,
                                      level_distance(before, vec3_add(step->posed_spot, plan->shift)));
        return vec3_add(plan->shift, shortened(sn_level_part(lead), most_lead));
    }
    /* The shift comes in late, so that it does not hurry the foot into the first riser. */
    const sn_vec3 goal = vec3_scale(plan->shift, fminf(plan->progress * 2, 1));
    const sn_vec3 error =
        steer(vec3_sub(sn_level_part(vec3_sub(before, step->posed_spot)), goal), &step->drift, dt);
    const sn_vec3 cure =
        shortened(vec3_scale(error, plan->progress > 0.6F ? plan->arrival : 0), most_climb(now) / 2);
    return vec3_add(goal, vec3_sub(error, cure));
}

static void fly(const sn_stepping *now, sn_footstep *step, bool lands) {
    const sn_foot *foot = &now->foot;
    const float dt = now->commit->dt;
    sn_footing *footing = &step->footing;
    const sn_vec3 before = footing->patch.point;
    step->seconds = fminf(step->seconds + dt, 10);
    const swing plan = plan_swing(now, step, lands);
    const float level = before.y + climb_over(now, step, &plan);

    const sn_vec3 offset = sn_level_part(vec3_sub(before, step->posed_spot));
    const sn_vec3 change = shortened(vec3_sub(next_offset(now, &plan, step), offset), 0.7F * most_climb(now));
    footing->patch.point = vec3_add(foot->spot, shortened(vec3_add(offset, change), now->terrain.leg));
    footing->patch.point.y = level;

    const float share = sn_follow_share(dt, 0.06F);
    const sn_vec3 twist = vec3_scale(vec3_sub(footing->heading, step->posed_heading), 1 - share);
    footing->heading = vec3_direction(vec3_add(foot->heading, twist), foot->heading);
    footing->patch.normal = sn_standable(sn_between(footing->patch.normal, plan.landing.normal, share));
    /* What raised a foot out of the floor is not needed once the pose has lifted it. */
    const float risen = fmaxf(foot->lift - step->posed_lift, 0);
    footing->sink = (footing->sink < 0 ? fminf(footing->sink + risen, 0) : footing->sink) * (1 - share);
    if (step->is_shuffling != 0) {
        footing->sink =
            foot->lift - SHUFFLE_LIFT * now->terrain.leg * 4 * plan.progress * (1 - plan.progress);
    }
    footing->sink += lands ? (foot->lift - footing->sink) * sn_follow_share(dt, PRESSING) : 0;
    footing->sink = fminf(footing->sink, foot->lift);
    keep_clear(now, before.y, step);
}

/* ---- From one to the other */

static void let_go(sn_footstep *step, bool shuffles) {
    step->is_planted = false;
    step->is_shuffling = step->has_shuffled = shuffles;
    step->seconds = step->passed = step->steps_down = 0;
    step->deadline = LONGEST_SWING;
}

static bool is_travelling(const sn_stepping *now) {
    return vec3_length(now->velocity) > 0.1F * now->terrain.leg;
}

/* The first half of a swing tells how long the second will be, even while the pace changes. */
static void time_swing(const sn_stepping *now, sn_footstep *step) {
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
    step->duration = lanes_clamp(step->duration, SHORTEST_SWING, LONGEST_SWING);
}

/* A foot that slows evenly takes twice as long to land as its rate of fall says. */
static void watch_fall(const sn_stepping *now, sn_footstep *step) {
    const float fall = step->posed_lift - now->foot.lift;
    if (step->passed > 0 && now->foot.lift > now->contact && now->commit->dt > 0) {
        const float left = fall > 0 ? 1 + 2 * now->foot.lift / fall : LONGEST_SWING / now->commit->dt;
        step->deadline = lanes_clamp(step->seconds + left * now->commit->dt, SHORTEST_SWING, LONGEST_SWING);
    }
}

static void learn_swing(const sn_stepping *now, sn_footstep *step) {
    if (step->seconds > SHORTEST_SWING && is_travelling(now)) {
        step->duration = fminf(step->seconds + now->commit->dt / 2, LONGEST_SWING);
        step->midway =
            step->passed > 0 ? lanes_clamp(step->passed / step->duration, 0.3F, 0.75F) : step->midway;
        step->lead = lanes_clamp(step->ahead / vec3_length(now->velocity), -1, LONGEST_SWING);
    }
}

/* A body that has stopped or turned brings a foot that it left behind back under it. */
static bool wants_to_shuffle(const sn_stepping *now, const sn_footstep *step) {
    const float leg = now->terrain.leg;
    const float stray = level_distance(step->anchor, now->foot.spot) / leg;
    const float twist = vec3_length(vec3_sub(step->footing.heading, now->foot.heading));
    const bool is_still = vec3_length(now->velocity) < 0.02F * leg;
    return now->may_shuffle && now->commit->dt > 0 &&
           (stray > 0.9F * MOST_STRAY || twist > 0.9F * MOST_TWIST ||
            (is_still && step->has_shuffled == 0 && stray > 0.1F));
}

void sn_advance_step(const sn_stepping *now, sn_footstep *step) {
    const sn_foot *foot = &now->foot;
    carry(now->commit, step);
    /* Both are in the world: how far the posed foot has come, and how far it would have as part of the body.
     */
    const float moved = level_distance(foot->spot, step->posed_spot);
    const float carried = level_distance(foot->spot, matrix_point(&now->commit->carry, foot->spot));
    const float creep = now->terrain.leg * now->commit->dt;
    const bool is_low = foot->lift < 1.5F * now->contact;
    if (step->is_planted != 0 && (!is_low || moved > 1.3F * carried + creep)) {
        let_go(step, false);
    } else if (step->is_planted != 0 && wants_to_shuffle(now, step)) {
        let_go(step, true);
    }
    step->is_shuffling = step->is_shuffling != 0 && is_low;
    time_swing(now, step);
    watch_fall(now, step);
    if (step->is_planted != 0) {
        stand(now, step);
    } else if (step->is_shuffling != 0) {
        fly(now, step, false);
        if (step->seconds >= SHUFFLE_TIME) {
            plant(now, step);
        }
    } else if (foot->lift < now->contact && moved <= 0.6F * carried + 0.25F * creep) {
        learn_swing(now, step);
        fly(now, step, true);
        plant(now, step);
    } else {
        fly(now, step, false);
    }
    note_pose(foot, step);
}
