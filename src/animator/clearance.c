#include "animator/clearance.h"

#include "animator/placing.h"

#define HOVER 0.015F    /* in lengths of the leg */
#define HOVER_RATE 1.2F /* and those a second */

enum { HALVINGS = 4 };

float sn_most_climb(const sn_stepping *now) {
    return (3 * now->terrain.leg + 1.5F * vec3_length(now->velocity)) * now->commit->dt;
}

sn_vec3 sn_within_reach(const sn_stepping *now, sn_vec3 offset) {
    const sn_vec3 span = now->foot.span;
    const float most = fmaxf(SN_WIDEST_REACH * now->terrain.leg, vec3_length(span));
    const sn_vec3 wanted = vec3_add(span, offset);
    return vec3_length(wanted) > most ? vec3_sub(sn_shortened(wanted, most), span) : offset;
}

/* A foot that comes down on its heel, and has that over a brink, rolls about the brink. */
static float dip_at_brink(const sn_stepping *now, const sn_footstep *step) {
    const float toes_up = fmaxf(now->foot.points[SN_BALL].y - now->foot.points[SN_HEEL].y, 0);
    const float away =
        sn_level_distance(step->footing.patch.point, step->anchor) / (0.05F * now->terrain.leg);
    return step->overhang * toes_up * fmaxf(1 - away, 0);
}

void sn_hover(const sn_stepping *now, float speed, sn_footstep *step) {
    const float leg = now->terrain.leg;
    const float wanted = fminf(speed * 0.05F, HOVER * leg) - dip_at_brink(now, step);
    step->footing.hover = fminf(wanted, fmaxf(step->footing.hover, 0) + HOVER_RATE * leg * now->commit->dt);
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

void sn_keep_clear(const sn_stepping *now, float level, sn_footstep *step) {
    sn_vec3 *spot = &step->footing.patch.point;
    const float highest = fmaxf(level + sn_most_climb(now), spot->y);
    const sn_quat turn = sn_footing_turn(&now->foot, &step->footing);
    for (int i = 0; i < SN_SOLE_POINTS; i++) {
        sn_vec3 point = sn_sole_point(&now->foot, &step->footing, turn, i);
        const float depth = depth_of(now, point);
        const float rise = lanes_clamp(depth, 0, highest - spot->y);
        spot->y += rise;
        point.y += rise;
        if (depth > rise) {
            *spot = vec3_add(*spot, way_out(now, point, step->points[i]));
        }
    }
}
