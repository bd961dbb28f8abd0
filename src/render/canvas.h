/* A picture in the making: several samples to a pixel, in linear colour, with depth. */
#ifndef SN_CANVAS_H
#define SN_CANVAS_H

#include "base/arena.h"
#include "render/camera.h"

typedef struct sn_canvas {
    int32_t width, height; /* in pixels */
    int32_t samples;       /* along each side of a pixel */
    vec3s *colors;         /* rows of width × samples, from the top */
    float *nearness;       /* 1 / depth; 0 where nothing is drawn */
} sn_canvas;

/* Finished pixels: rows of sRGB bytes, three to a pixel, from the top. */
typedef struct sn_image {
    int32_t width, height;
    uint8_t *bytes;
} sn_image;

/* In pixels from the top left corner. */
typedef struct sn_spot {
    double x, y;
} sn_spot;

sn_canvas sn_canvas_make(sn_arena *arena, int32_t width, int32_t height, int32_t samples);
size_t sn_sample_index(const sn_canvas *canvas, int32_t column, int32_t row);
void sn_clear_depth(sn_canvas *canvas);

/* Averages each pixel's samples into the image, where the canvas must fit at (left, top). */
void sn_resolve_canvas(const sn_canvas *canvas, sn_image *image, int32_t left, int32_t top);

/* Where a point in camera space lands, and the direction, of no set length, that a spot looks in. */
sn_spot sn_project(const sn_canvas *canvas, const sn_camera *camera, vec3s point);
vec3s sn_ray(const sn_canvas *canvas, const sn_camera *camera, sn_spot spot);

/* Gives the colour of a point on a triangle, from the share that each corner has in it. */
typedef vec3s sn_shader(const void *context, vec3s shares);

/* Draws either side of a triangle in camera space, where it is nearest. Without a shader only depth is kept.
 */
void sn_draw_triangle(sn_canvas *canvas, const sn_camera *camera, const vec3s corners[3], sn_shader *shader,
                      const void *context);

/* These draw over everything. A stroke has round ends, so one of no length is a dot. */
void sn_draw_stroke(sn_canvas *canvas, sn_spot from, sn_spot to, double radius, vec3s color);
void sn_draw_box(sn_canvas *canvas, sn_spot top_left, sn_spot bottom_right, vec3s color);

#endif
