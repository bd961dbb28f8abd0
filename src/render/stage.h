/* What surrounds a character: the ground with its grid and shadows, the sky and the light. */
#ifndef SN_STAGE_H
#define SN_STAGE_H

#include "render/canvas.h"

typedef struct sn_stage {
    float size;    /* of the character: the longest side of its box */
    float ground;  /* height */
    float spacing; /* of the grid: 1, 2 or 5 times a power of ten */
    vec3s light;   /* towards it */
    bool compass;  /* the sky shows yaw and pitch */
} sn_stage;

/* Red, green and blue for X, Y and Z. */
vec3s sn_axis_color(int axis);

/* A stage to suit a character that has these points at rest, lit for a viewer at `yaw` degrees. The ground is
 * at height 0 if the character stands about there, and else under its lowest point. */
sn_stage sn_stage_for(const vec3s *points, size_t count, float yaw);

/* Where a point's shadow falls. */
vec3s sn_shadow_of(const sn_stage *stage, vec3s point);

/* What is below the ground shows through it faintly. */
vec3s sn_seen_through_ground(vec3s color);

/* Paints the whole canvas. Samples that have a depth are in shadow; the depths are cleared. */
void sn_draw_stage(sn_canvas *canvas, const sn_camera *camera, const sn_stage *stage);

#endif
