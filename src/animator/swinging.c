/* Lengths here are in lengths of the leg, and times in seconds. */
#include "animator/swinging.h"

#include "animator/clearance.h"
#include "animator/placing.h"

#define ARRIVAL 0.93F      /* the share of a swing after which the foot is to be in place */
#define EARLY_ARRIVAL 0.8F /* the same for being over a lower step, so that it has time to sink onto it */
#define MOST_LEAD 0.1F
#define SAME_AIM 0.03F /* a landing that has moved less is not looked at again, which spares rays */
#define SHUFFLE_LIFT 0.06F
#define STEERING 22.0F /* how briskly a foot in the air goes to its line, in radians a second */

enum { PATH_SAMPLES = 10 };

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

static void aim_at(const sn_stepping *now, sn_vec3 spot, float bias, sn_footstep *step) {
    const sn_vec3 heading = now->foot.heading;
    const sn_fit fit =
        sn_fit_foot(&now->terrain, &now->sole, spot, heading, bias, SN_RISER_MARGIN * now->terrain.leg);
    const sn_patch landing =
        sn_support(&now->terrain, &now->sole, sn_ahead(spot, heading, fit.shift), heading);
    step->aim = spot;
    step->anchor = landing.point;
    step->landing_normal = landing.normal;
    step->overhang = fit.overhang;
}

/* It expects this swing to be like the last, and believes the pose more as the end comes near. From halfway
 * on it keeps to the step that it has chosen, unless it is far from there. */
static swing plan_swing(const sn_stepping *now, sn_footstep *step, bool lands) {
    const sn_foot *foot = &now->foot;
    const float dt = now->commit->dt;
    const float leg = now->terrain.leg;
    swing plan = {.duration =
                      step->is_shuffling != 0 ? SN_SHUFFLE_TIME : fminf(step->duration, step->deadline),
                  .heading = foot->heading};
    plan.progress = lands ? 1 : lanes_clamp(step->seconds / plan.duration, 0, 1);
    plan.arrival = share_until(ARRIVAL - plan.progress, plan.duration, dt);
    const sn_vec3 lead = sn_shortened(vec3_scale(now->velocity, step->lead), 0.6F * leg);
    const sn_vec3 expected =
        sn_ahead(vec3_add(now->home, lead), now->velocity, (1 - plan.progress) * plan.duration);
    const float trust = step->is_shuffling != 0 ? 0 : lanes_clamp((1 - plan.progress) * 10, 0, 1);
    const sn_vec3 spot = sn_between(foot->spot, expected, trust);

    const float chosen = vec3_dot(vec3_sub(step->anchor, spot), plan.heading);
    const float hold = (0.15F + 0.1F * plan.progress) * leg;
    /* Upstairs a runner takes the farther of two steps: pushing off from the nearer would drag the hips down.
     */
    const bool climbs = step->anchor.y - step->footing.patch.point.y > 0.15F * leg;
    const float eager =
        climbs ? lanes_clamp(0.1F * vec3_dot(now->velocity, plan.heading), -0.25F * leg, 0.25F * leg) : 0;
    const float bias =
        eager + (lanes_clamp(chosen, eager - hold, hold) - eager) * fminf(2 * plan.progress, 1);
    if (step->seconds <= dt || plan.progress > 0.8F || sn_level_distance(spot, step->aim) > SAME_AIM * leg) {
        aim_at(now, spot, bias, step);
    }
    plan.shift = sn_level_part(vec3_sub(step->anchor, step->aim));
    plan.landing = (sn_patch){step->anchor, step->landing_normal};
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
        /* Some of the height is the pose's own, which has the foot down by the end. */
        const float lift = 0.7F * fmaxf(now->foot.lift, 0) * (1 - progress) / (1 - plan->progress);
        const float needed = sn_height_on(&ground, spot) - from->point.y - lift;
        /* A riser may lie anywhere after the sample before. */
        const float early = needed > 0 ? 0.5F / PATH_SAMPLES : 0;
        const float seconds = (progress - early - plan->progress) * plan->duration + dt;
        climb = fmaxf(climb, needed * dt / fmaxf(seconds, fmaxf(dt, 0.02F)));
    }
    return lanes_clamp(climb, -sn_most_climb(now), sn_most_climb(now));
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
                                      sn_level_distance(before, vec3_add(step->posed_spot, plan->shift)));
        return vec3_add(plan->shift, sn_shortened(sn_level_part(lead), most_lead));
    }
    /* The shift comes in late, so that it does not hurry the foot into the first riser. */
    const sn_vec3 goal = vec3_scale(plan->shift, fminf(plan->progress * 2, 1));
    const sn_vec3 error =
        steer(vec3_sub(sn_level_part(vec3_sub(before, step->posed_spot)), goal), &step->drift, dt);
    const sn_vec3 cure =
        sn_shortened(vec3_scale(error, plan->progress > 0.6F ? plan->arrival : 0), sn_most_climb(now) / 2);
    return vec3_add(goal, vec3_sub(error, cure));
}

void sn_fly(const sn_stepping *now, sn_footstep *step, bool lands) {
    const sn_foot *foot = &now->foot;
    const float dt = now->commit->dt;
    sn_footing *footing = &step->footing;
    const sn_vec3 before = footing->patch.point;
    step->seconds = fminf(step->seconds + dt, 10);
    const swing plan = plan_swing(now, step, lands);
    const float level = before.y + climb_over(now, step, &plan);

    const sn_vec3 offset = sn_level_part(vec3_sub(before, step->posed_spot));
    const sn_vec3 change =
        sn_shortened(vec3_sub(next_offset(now, &plan, step), offset), 0.7F * sn_most_climb(now));
    footing->patch.point = vec3_add(foot->spot, sn_within_reach(now, vec3_add(offset, change)));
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
    footing->sink += lands ? (foot->lift - footing->sink) * sn_follow_share(dt, SN_PRESSING) : 0;
    footing->sink = fminf(footing->sink, foot->lift);
    sn_keep_clear(now, before.y, step);
    if (dt > 0) {
        sn_hover(now, sn_level_distance(footing->patch.point, before) / fmaxf(dt, 1e-4F), step);
    }
}
