/* Lengths here are in lengths of the leg, and times in seconds. */
#include "animator/stepping.h"

#include "animator/clearance.h"
#include "animator/placing.h"
#include "animator/swinging.h"

#define MOST_STRAY 0.45F /* of a planted foot from the posed one, unless it landed farther off */
#define MOST_TWIST 0.7F  /* the same between their headings: about 40 degrees */
#define FIRST_SWING 0.4F
#define FIRST_LEAD 0.2F

static const sn_vec3 up = {0, 1, 0};

static void anchor_near(const sn_stepping *now, sn_vec3 spot, sn_footstep *step) {
    const sn_fit fit = sn_fit_foot(&now->terrain, &now->sole, spot, step->footing.heading, 0, 0);
    step->anchor = sn_ahead(spot, step->footing.heading, fit.shift);
    step->overhang = fit.overhang;
}

static void plant(const sn_stepping *now, sn_footstep *step) {
    step->is_planted = true;
    step->is_shuffling = false;
    anchor_near(now, step->footing.patch.point, step);
    sn_hover(now, 0, step);
    const float leg = now->terrain.leg;
    step->leash = lanes_clamp(sn_level_distance(step->anchor, now->foot.spot) + 0.15F * leg, MOST_STRAY * leg,
                              0.7F * leg);
}

static void note_pose(const sn_foot *foot, sn_footstep *step) {
    step->posed_spot = foot->spot;
    step->posed_heading = foot->heading;
    step->posed_lift = foot->lift;
    const sn_quat turn = sn_footing_turn(foot, &step->footing);
    for (int i = 0; i < SN_SOLE_POINTS; i++) {
        step->points[i] = sn_sole_point(foot, &step->footing, turn, i);
    }
}

void sn_start_step(const sn_stepping *now, sn_footstep *step) {
    const sn_foot *foot = &now->foot;
    *step = (sn_footstep){.footing = {{foot->spot, up}, foot->heading, 0, 0},
                          .duration = FIRST_SWING,
                          .deadline = SN_LONGEST_SWING,
                          .midway = 0.5F,
                          .lead = FIRST_LEAD};
    plant(now, step);
    step->footing.patch = sn_support(&now->terrain, &now->sole, step->anchor, foot->heading);
    step->is_planted = foot->lift < now->contact;
    step->footing.sink = foot->lift < now->contact ? foot->lift : 0;
    note_pose(foot, step);
}

static void carry(const sn_commit *commit, sn_footstep *step) {
    sn_vec3 *const points[] = {
        &step->footing.patch.point, &step->posed_spot,      &step->anchor,        &step->aim,
        &step->points[SN_HEEL],     &step->points[SN_BALL], &step->points[SN_TOE]};
    for (size_t i = 0; i < SN_COUNT(points); i++) {
        *points[i] = matrix_point(&commit->carry, *points[i]);
    }
    sn_vec3 *const level[] = {&step->footing.heading, &step->posed_heading, &step->drift};
    for (size_t i = 0; i < SN_COUNT(level); i++) {
        *level[i] = sn_level_part(matrix_direction(&commit->carry, *level[i]));
    }
    step->landing_normal = matrix_direction(&commit->carry, step->landing_normal);
    step->footing.patch.normal = sn_standable(matrix_direction(&commit->carry, step->footing.patch.normal));
}

static void stand(const sn_stepping *now, sn_footstep *step) {
    const sn_foot *foot = &now->foot;
    const float dt = now->commit->dt;
    sn_footing *footing = &step->footing;
    const sn_vec3 stray = sn_level_part(vec3_sub(step->anchor, foot->spot));
    const sn_vec3 twist = vec3_sub(footing->heading, foot->heading);
    footing->heading =
        vec3_direction(vec3_add(foot->heading, sn_shortened(twist, MOST_TWIST)), foot->heading);
    if (vec3_length(stray) > step->leash || vec3_length(twist) > MOST_TWIST) {
        anchor_near(now, vec3_add(foot->spot, sn_shortened(stray, step->leash)), step);
    }

    const sn_patch support = sn_support(&now->terrain, &now->sole, step->anchor, footing->heading);
    const float share = sn_follow_share(dt, SN_PRESSING);
    const sn_vec3 before = footing->patch.point;
    const sn_vec3 way = vec3_sub(support.point, before);
    footing->patch.point = vec3_add(before, sn_shortened(way, sn_most_climb(now)));
    footing->patch.normal = sn_standable(sn_between(footing->patch.normal, support.normal, share));
    const float gap = lanes_clamp(foot->lift - footing->sink, 0, fmaxf(step->posed_lift - footing->sink, 0));
    footing->sink = foot->lift - gap * (1 - share);
    if (vec3_length(way) > 1e-3F * now->terrain.leg || vec3_length(twist) > MOST_TWIST) {
        sn_keep_clear(now, before.y, step);
    }
    /* One that landed off its foothold is not scraped there. */
    sn_hover(now, 20 * sn_level_distance(footing->patch.point, step->anchor), step);
    step->drift =
        dt > 0 ? vec3_scale(sn_level_part(vec3_sub(step->posed_spot, foot->spot)), 1 / fmaxf(dt, 1e-4F))
               : step->drift;
}

static void let_go(sn_footstep *step, bool shuffles) {
    step->is_planted = false;
    step->is_shuffling = step->has_shuffled = shuffles;
    step->seconds = step->passed = step->steps_down = 0;
    step->deadline = SN_LONGEST_SWING;
}

/* The pose is lifting it, and the leg will soon be at its full stretch. */
static bool is_trailing(const sn_stepping *now, const sn_footstep *step) {
    const sn_foot *foot = &now->foot;
    return foot->lift > now->contact &&
           sn_level_distance(step->anchor, vec3_sub(foot->spot, foot->span)) > 0.75F * now->terrain.leg;
}

/* A foot that the body leaves behind takes a step of its own. It waits for the others to be down, but not
 * until it is dragged. */
static bool is_left_behind(const sn_stepping *now, const sn_footstep *step) {
    const sn_vec3 stray = sn_level_part(vec3_sub(step->anchor, now->foot.spot));
    const float twist = vec3_length(vec3_sub(step->footing.heading, now->foot.heading));
    const float patience = now->may_shuffle ? 0.9F : 0.98F;
    return vec3_length(stray) > patience * step->leash || twist > patience * MOST_TWIST ||
           sn_level_distance(stray, sn_within_reach(now, stray)) > 0;
}

/* A body that has stopped brings each foot back under it, once, unless on stairs it is as near as can be. */
static bool tidies_up(const sn_stepping *now, sn_footstep *step) {
    const sn_foot *foot = &now->foot;
    const float leg = now->terrain.leg;
    const float excess = sn_level_distance(step->anchor, foot->spot) - 0.1F * leg;
    if (!now->may_shuffle || vec3_length(now->velocity) >= 0.02F * leg || step->has_shuffled != 0 ||
        excess <= 0) {
        return false;
    }
    step->has_shuffled = true;
    return excess >
           fabsf(sn_fit_foot(&now->terrain, &now->sole, foot->spot, foot->heading, 0, SN_RISER_MARGIN * leg)
                     .shift);
}

bool sn_advance_step(const sn_stepping *now, sn_footstep *step) {
    const sn_foot *foot = &now->foot;
    carry(now->commit, step);
    /* Both are in the world: how far the posed foot has come, and how far it would have as part of the body.
     */
    const float moved = sn_level_distance(foot->spot, step->posed_spot);
    const float carried = sn_level_distance(foot->spot, matrix_point(&now->commit->carry, foot->spot));
    const float creep = now->terrain.leg * now->commit->dt;
    const bool is_low = foot->lift < 1.5F * now->contact;
    if (step->is_planted != 0 && (!is_low || moved > 1.3F * carried + creep || is_trailing(now, step))) {
        let_go(step, false);
    } else if (step->is_planted != 0 && now->commit->dt > 0 &&
               (is_left_behind(now, step) || tidies_up(now, step))) {
        let_go(step, true);
    }
    step->is_shuffling = step->is_shuffling != 0 && is_low;
    sn_time_swing(now, step);
    bool has_learnt = false;
    if (step->is_planted != 0) {
        stand(now, step);
    } else if (step->is_shuffling != 0) {
        sn_fly(now, step, false);
        if (step->seconds >= SN_SHUFFLE_TIME) {
            plant(now, step);
        }
    } else if (foot->lift < now->contact && moved <= 0.6F * carried + 0.25F * creep) {
        has_learnt = sn_learn_swing(now, step);
        sn_fly(now, step, true);
        plant(now, step);
    } else {
        sn_fly(now, step, false);
    }
    note_pose(foot, step);
    return has_learnt;
}
