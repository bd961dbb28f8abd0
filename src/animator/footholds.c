#include "animator/footholds.h"

/* In lengths of the leg: the least that counts as a step or a bend, how far off its plane the ground may be
 * up to there, and how far the ball keeps from a brink. */
#define LEAST_STEP 0.03F
#define FLATNESS 0.005F
#define BRINK 0.025F
#define SKIN 0.006F /* the least before a riser */

/* The share of the heel that has to be on the step. */
#define HEEL_HOLD 0.85F

enum { HALVINGS = 6 };

typedef struct edge {
    float distance; /* the farthest that is known to be short of it */
    float rise;     /* 0 if there is none */
    bool is_step;   /* and not a bend */
} edge;

static float rise_at(const sn_terrain *terrain, const sn_patch *from, sn_vec3 way, float distance,
                     float least) {
    const sn_vec3 point = sn_ahead(from->point, way, distance);
    const float rise = sn_ground_at(terrain, point).point.y - sn_height_on(from, point);
    return fabsf(rise) > least * terrain->leg ? rise : 0;
}

static edge find_edge(const sn_terrain *terrain, const sn_patch *from, sn_vec3 way, float range) {
    edge found = {0, rise_at(terrain, from, way, range, LEAST_STEP), false};
    for (int i = 0; i < HALVINGS && found.rise != 0; i++) {
        range /= 2;
        const float rise = rise_at(terrain, from, way, found.distance + range, FLATNESS);
        found = rise != 0 ? (edge){found.distance, rise, false}
                          : (edge){found.distance + range, found.rise, false};
    }
    found.is_step = fabsf(found.rise) > LEAST_STEP * terrain->leg;
    return found;
}

sn_fit sn_fit_foot(const sn_terrain *terrain, const sn_sole *sole, sn_vec3 spot, sn_vec3 heading, float bias,
                   float margin) {
    const float middle = sole->ball / 2 + bias;
    const sn_patch step = sn_ground_at(terrain, sn_ahead(spot, heading, middle));
    const float range = sole->toe - sole->heel + margin;
    const edge front = find_edge(terrain, &step, heading, range);
    const edge back = find_edge(terrain, &step, vec3_scale(heading, -1), range);
    const float ahead = middle + front.distance;
    const float behind = middle - back.distance;

    /* From the least to the most binding: room before a riser, ground underfoot, and nothing in a riser. */
    float shift = 0;
    shift = front.rise > 0 ? fminf(shift, ahead - sole->toe - margin) : shift;
    shift = back.rise > 0 ? fmaxf(shift, behind - sole->heel + margin) : shift;
    shift = front.rise < 0 ? fminf(shift, ahead - sole->ball - BRINK * terrain->leg) : shift;
    shift =
        back.rise < 0
            ? fmaxf(shift, behind - (margin > 0 || !back.is_step ? HEEL_HOLD * sole->heel : sole->ball / 2))
            : shift;
    shift = back.rise > 0 ? fmaxf(shift, behind - sole->heel + SKIN * terrain->leg) : shift;
    shift = front.rise > 0 ? fminf(shift, ahead - sole->toe - SKIN * terrain->leg) : shift;
    const float overhang = back.is_step && back.rise < 0 ? behind - shift - sole->heel : 0;
    return (sn_fit){shift, lanes_clamp(overhang / (sole->ball - sole->heel), 0, 1)};
}

static float slope_along(sn_vec3 normal, sn_vec3 heading) {
    return -vec3_dot(normal, heading) / normal.y;
}

sn_patch sn_support(const sn_terrain *terrain, const sn_sole *sole, sn_vec3 spot, sn_vec3 heading) {
    const sn_patch heel = sn_ground_at(terrain, sn_ahead(spot, heading, sole->heel));
    const sn_patch ball = sn_ground_at(terrain, sn_ahead(spot, heading, sole->ball));
    sn_patch support = sn_height_on(&heel, spot) > sn_height_on(&ball, spot) ? heel : ball;

    /* Where the ground bends and does not step, the sole spans the bend. */
    const float slope = (ball.point.y - heel.point.y) / (sole->ball - sole->heel);
    if ((slope - slope_along(heel.normal, heading)) * (slope - slope_along(ball.normal, heading)) < 0) {
        const sn_vec3 along = {heading.x, slope, heading.z};
        const sn_vec3 mean = vec3_add(heel.normal, ball.normal);
        support = (sn_patch){ball.point, sn_standable(vec3_across(mean, vec3_direction(along, heading)))};
    }
    spot.y = sn_height_on(&support, spot);
    return (sn_patch){spot, support.normal};
}
