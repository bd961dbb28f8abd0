#include "render/stage.h"

#include <stdio.h>

#include "render/text.h"

#define COMPASS_STEP 15.0F /* degrees between the sky's lines */
#define IN_SHADOW 0.55F

static const vec3s ground_color = {{0.62F, 0.61F, 0.58F}};
static const vec3s line_color = {{0.3F, 0.3F, 0.3F}};
static const vec3s haze_color = {{0.8F, 0.83F, 0.87F}};
static const vec3s zenith_color = {{0.36F, 0.52F, 0.8F}};

vec3s sn_axis_color(int axis) {
    static const vec3s colors[3] = {{{0.8F, 0.03F, 0.03F}}, {{0.03F, 0.5F, 0.03F}}, {{0.02F, 0.1F, 0.9F}}};
    return colors[axis];
}

static float round_number_below(float limit) {
    double power = pow(10, floor(log10((double)limit)));
    if (limit >= 5 * power) {
        return (float)(5 * power);
    }
    return (float)(limit >= 2 * power ? 2 * power : power);
}

sn_stage sn_stage_for(const vec3s *points, size_t count, float yaw) {
    vec3s low = glms_vec3_broadcast(INFINITY);
    vec3s high = glms_vec3_broadcast(-INFINITY);
    for (size_t i = 0; i < count; i++) {
        if (sn_is_finite_point(points[i])) {
            low = glms_vec3_minv(low, points[i]);
            high = glms_vec3_maxv(high, points[i]);
        }
    }
    float size = glms_vec3_max(glms_vec3_sub(high, low));
    size = isnormal(size) ? size : 1;
    bool stands = !isfinite(low.y) || (low.y > -0.15F * size && low.y < size);
    return (sn_stage){.size = size,
                      .ground = stands ? 0 : low.y,
                      .spacing = round_number_below(size / 5),
                      .light = sn_heading(yaw - 35, 50)};
}

vec3s sn_shadow_of(const sn_stage *stage, vec3s point) {
    vec3s shadow = sn_moved(point, stage->light, -fmaxf(point.y - stage->ground, 0) / stage->light.y);
    shadow.y = stage->ground;
    return shadow;
}

vec3s sn_seen_through_ground(vec3s color) {
    return glms_vec3_lerp(color, ground_color, 0.6F);
}

/* A coordinate at a pixel, and how much it changes from there to the next pixel. */
typedef struct measure {
    float value, change;
} measure;

static measure measured(float here, float beside, float below) {
    return (measure){here, fabsf(beside - here) + fabsf(below - here)};
}

/* How much of the pixel a line at 0 covers. */
static float on_line(measure at) {
    return fmaxf(1 - fabsf(at.value) / at.change, 0);
}

/* The same for a line at every multiple of `step`. They fade before they crowd into a pattern. */
static float on_lines(measure at, float step) {
    float fade = fmaxf(1 - 4 * at.change / step, 0);
    return fade * on_line((measure){at.value - step * rintf(at.value / step), at.change});
}

/* `rays` go through a pixel, the one beside it and the one below it. */
static vec3s ground_at(const sn_camera *camera, const sn_stage *stage, const vec3s rays[3]) {
    const float drop = stage->ground - camera->eye.y;
    vec3s hits[3];
    for (int i = 0; i < 3; i++) {
        hits[i] = sn_moved(camera->eye, rays[i], drop / rays[i].y);
    }
    measure x = measured(hits[0].x, hits[1].x, hits[2].x);
    measure z = measured(hits[0].z, hits[1].z, hits[2].z);
    float lines = fmaxf(on_lines(x, stage->spacing), on_lines(z, stage->spacing));
    vec3s color = glms_vec3_lerp(ground_color, line_color, 0.8F * lines);
    color = glms_vec3_lerp(color, sn_axis_color(0), on_line(z) * (x.value > 0 ? 0.8F : 0.25F));
    color = glms_vec3_lerp(color, sn_axis_color(2), on_line(x) * (z.value > 0 ? 0.8F : 0.25F));
    /* Haze softens the horizon, but a compass needs it sharp. */
    float haze = stage->compass ? 0 : fmaxf(1 + rays[0].y / 0.06F, 0);
    return glms_vec3_lerp(color, haze_color, haze);
}

static float pitch_of(vec3s ray) {
    return glm_deg(atan2f(ray.y, hypotf(ray.x, ray.z)));
}

static float compass_lines(const vec3s rays[3]) {
    float yaws[3];
    for (int i = 0; i < 3; i++) {
        yaws[i] = glm_deg(atan2f(rays[i].x, rays[i].z));
        yaws[i] = yaws[0] + remainderf(yaws[i] - yaws[0], 360);
    }
    return fmaxf(on_lines(measured(yaws[0], yaws[1], yaws[2]), COMPASS_STEP),
                 on_lines(measured(pitch_of(rays[0]), pitch_of(rays[1]), pitch_of(rays[2])), COMPASS_STEP));
}

static vec3s sky_at(const sn_stage *stage, const vec3s rays[3]) {
    vec3s color = glms_vec3_lerp(haze_color, zenith_color, fmaxf(glms_vec3_normalize(rays[0]).y, 0));
    return stage->compass ? glms_vec3_lerp(color, line_color, 0.6F * compass_lines(rays)) : color;
}

static void paint_pixel(sn_canvas *canvas, const sn_camera *camera, const sn_stage *stage, int32_t x,
                        int32_t y) {
    const vec3s rays[3] = {sn_ray(canvas, camera, (sn_spot){x + 0.5, y + 0.5}),
                           sn_ray(canvas, camera, (sn_spot){x + 1.5, y + 0.5}),
                           sn_ray(canvas, camera, (sn_spot){x + 0.5, y + 1.5})};
    bool on_ground = rays[0].y < 0 && camera->eye.y > stage->ground;
    vec3s lit = on_ground ? ground_at(camera, stage, rays) : sky_at(stage, rays);
    vec3s shaded = on_ground ? glms_vec3_scale(lit, IN_SHADOW) : lit;
    for (int32_t row = y * canvas->samples; row < (y + 1) * canvas->samples; row++) {
        for (int32_t column = x * canvas->samples; column < (x + 1) * canvas->samples; column++) {
            size_t index = sn_sample_index(canvas, column, row);
            canvas->colors[index] = canvas->nearness[index] > 0 ? shaded : lit;
        }
    }
}

static void label_direction(sn_canvas *canvas, const sn_camera *camera, int yaw, int pitch, const char *text,
                            vec3s color) {
    sn_camera at_origin = *camera;
    at_origin.eye = glms_vec3_zero();
    vec3s seen = sn_camera_space(&at_origin, sn_heading((float)yaw, (float)pitch));
    if (seen.z > 0.1F) {
        sn_spot spot = sn_project(canvas, camera, seen);
        sn_draw_stroke(canvas, spot, spot, 1.5, color);
        sn_draw_text(canvas, (sn_spot){spot.x - sn_text_width(text) / 2, spot.y - SN_LINE_HEIGHT}, text,
                     color);
    }
}

/* The axes' names on the horizon, and "yaw,pitch" every 30 degrees. */
static void label_compass(sn_canvas *canvas, const sn_camera *camera) {
    static const char *const axis_names[] = {"-X", "+Z", "+X", "-Z"};
    for (int yaw = -150; yaw <= 180; yaw += 30) {
        for (int pitch = -60; pitch <= 60; pitch += 30) {
            char text[32];
            (void)snprintf(text, sizeof text, "%d,%d", yaw, pitch);
            if (pitch == 0 && yaw % 90 == 0) {
                label_direction(canvas, camera, yaw, 0, axis_names[yaw / 90 + 1],
                                sn_axis_color(yaw % 180 ? 0 : 2));
            } else {
                label_direction(canvas, camera, yaw, pitch, text, glms_vec3_scale(line_color, 0.5F));
            }
        }
    }
    label_direction(canvas, camera, 0, 90, "+Y", sn_axis_color(1));
    label_direction(canvas, camera, 0, -90, "-Y", sn_axis_color(1));
}

void sn_draw_stage(sn_canvas *canvas, const sn_camera *camera, const sn_stage *stage) {
    for (int32_t y = 0; y < canvas->height; y++) {
        for (int32_t x = 0; x < canvas->width; x++) {
            paint_pixel(canvas, camera, stage, x, y);
        }
    }
    sn_clear_depth(canvas);
    if (stage->compass) {
        label_compass(canvas, camera);
    }
}
