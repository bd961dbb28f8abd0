#include "render/canvas.h"

#include <string.h>

sn_canvas sn_canvas_make(sn_arena *arena, int32_t width, int32_t height, int32_t samples) {
    uint64_t count = (uint64_t)width * height * samples * samples;
    return (sn_canvas){width, height, samples, SN_NEW(arena, vec3s, count), SN_NEW(arena, float, count)};
}

size_t sn_sample_index(const sn_canvas *canvas, int32_t column, int32_t row) {
    return (size_t)row * canvas->width * canvas->samples + column;
}

void sn_clear_depth(sn_canvas *canvas) {
    memset(canvas->nearness, 0, sn_sample_index(canvas, 0, canvas->height * canvas->samples) * sizeof(float));
}

static uint8_t to_srgb(float linear) {
    float held = linear > 0 ? glm_min(linear, 1) : 0;
    float encoded = held <= 0.0031308F ? 12.92F * held : 1.055F * powf(held, 1 / 2.4F) - 0.055F;
    return (uint8_t)lrintf(255 * encoded);
}

static vec3s pixel_color(const sn_canvas *canvas, int32_t x, int32_t y) {
    const int32_t side = canvas->samples;
    vec3s sum = glms_vec3_zero();
    for (int32_t row = y * side; row < (y + 1) * side; row++) {
        for (int32_t column = x * side; column < (x + 1) * side; column++) {
            sum = glms_vec3_add(sum, canvas->colors[sn_sample_index(canvas, column, row)]);
        }
    }
    return glms_vec3_divs(sum, (float)(side * side));
}

void sn_resolve_canvas(const sn_canvas *canvas, sn_image *image, int32_t left, int32_t top) {
    for (int32_t y = 0; y < canvas->height; y++) {
        uint8_t *out = image->bytes + 3 * ((size_t)(top + y) * image->width + left);
        for (int32_t x = 0; x < canvas->width; x++) {
            vec3s color = pixel_color(canvas, x, y);
            for (int channel = 0; channel < 3; channel++) {
                *out++ = to_srgb(color.raw[channel]);
            }
        }
    }
}

static double focal_length(const sn_canvas *canvas, const sn_camera *camera) {
    return canvas->height / (2.0 * camera->spread);
}

sn_spot sn_project(const sn_canvas *canvas, const sn_camera *camera, vec3s point) {
    double scale = focal_length(canvas, camera) / point.z;
    return (sn_spot){canvas->width / 2.0 + point.x * scale, canvas->height / 2.0 - point.y * scale};
}

vec3s sn_ray(const sn_canvas *canvas, const sn_camera *camera, sn_spot spot) {
    double focal = focal_length(canvas, camera);
    vec3s ray = sn_moved(camera->forward, camera->right, (float)((spot.x - canvas->width / 2.0) / focal));
    return sn_moved(ray, camera->up, (float)((canvas->height / 2.0 - spot.y) / focal));
}

/* The samples whose centres lie in a rectangle; the ends are one past the last. */
typedef struct window {
    int32_t first_column, end_column, first_row, end_row;
} window;

static int32_t sample_after(double position, int32_t samples, int32_t pixels) {
    double sample = ceil(position * samples - 0.5);
    return sample > 0 ? (int32_t)fmin(sample, (double)pixels * samples) : 0;
}

static window window_around(const sn_canvas *canvas, const sn_spot *spots, int count, double margin) {
    sn_spot low = spots[0];
    sn_spot high = spots[0];
    for (int i = 1; i < count; i++) {
        low = (sn_spot){fmin(low.x, spots[i].x), fmin(low.y, spots[i].y)};
        high = (sn_spot){fmax(high.x, spots[i].x), fmax(high.y, spots[i].y)};
    }
    return (window){sample_after(low.x - margin, canvas->samples, canvas->width),
                    sample_after(high.x + margin, canvas->samples, canvas->width),
                    sample_after(low.y - margin, canvas->samples, canvas->height),
                    sample_after(high.y + margin, canvas->samples, canvas->height)};
}

static sn_spot sample_centre(const sn_canvas *canvas, int32_t column, int32_t row) {
    return (sn_spot){(column + 0.5) / canvas->samples, (row + 0.5) / canvas->samples};
}

/* Twice the signed area. Swapping `a` and `b` negates it exactly, so neighbouring triangles leave no gap. */
static double area(sn_spot from, sn_spot a, sn_spot b) {
    return (a.x - from.x) * (b.y - from.y) - (a.y - from.y) * (b.x - from.x);
}

/* A corner of what is left of a triangle after clipping. */
typedef struct corner {
    vec3s point, shares;
} corner;

static void fill(sn_canvas *canvas, const sn_camera *camera, const corner corners[3], sn_shader *shader,
                 const void *context) {
    sn_spot spots[3];
    for (int i = 0; i < 3; i++) {
        spots[i] = sn_project(canvas, camera, corners[i].point);
    }
    const double whole = area(spots[0], spots[1], spots[2]);
    if (whole == 0 || !isfinite(whole)) {
        return;
    }
    const double scales[3] = {1 / (whole * corners[0].point.z), 1 / (whole * corners[1].point.z),
                              1 / (whole * corners[2].point.z)};
    const window box = window_around(canvas, spots, 3, 0);
    for (int32_t row = box.first_row; row < box.end_row; row++) {
        for (int32_t column = box.first_column; column < box.end_column; column++) {
            sn_spot at = sample_centre(canvas, column, row);
            double a = area(at, spots[1], spots[2]) * scales[0];
            double b = area(at, spots[2], spots[0]) * scales[1];
            double c = area(at, spots[0], spots[1]) * scales[2];
            double nearness = a + b + c;
            size_t index = sn_sample_index(canvas, column, row);
            if (a < 0 || b < 0 || c < 0 || !(nearness > canvas->nearness[index])) {
                continue;
            }
            canvas->nearness[index] = (float)nearness;
            if (shader) {
                vec3s shares = glms_vec3_scale(corners[0].shares, (float)(a / nearness));
                shares = sn_moved(shares, corners[1].shares, (float)(b / nearness));
                shares = sn_moved(shares, corners[2].shares, (float)(c / nearness));
                canvas->colors[index] = shader(context, shares);
            }
        }
    }
}

static corner cut(corner kept, corner lost, float depth) {
    float part = (kept.point.z - depth) / (kept.point.z - lost.point.z);
    corner result = {glms_vec3_lerp(kept.point, lost.point, part),
                     glms_vec3_lerp(kept.shares, lost.shares, part)};
    result.point.z = depth;
    return result;
}

void sn_draw_triangle(sn_canvas *canvas, const sn_camera *camera, const vec3s corners[3], sn_shader *shader,
                      const void *context) {
    const corner whole[3] = {{corners[0], {{1, 0, 0}}}, {corners[1], {{0, 1, 0}}}, {corners[2], {{0, 0, 1}}}};
    corner left[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        corner here = whole[i];
        corner next = whole[(i + 1) % 3];
        bool here_kept = here.point.z >= camera->nearest;
        if (here_kept) {
            left[count++] = here;
        }
        if (here_kept != (next.point.z >= camera->nearest)) {
            left[count++] = here_kept ? cut(here, next, camera->nearest) : cut(next, here, camera->nearest);
        }
    }
    for (int i = 2; i < count; i++) {
        fill(canvas, camera, (corner[]){left[0], left[i - 1], left[i]}, shader, context);
    }
}

void sn_draw_stroke(sn_canvas *canvas, sn_spot from, sn_spot to, double radius, vec3s color) {
    const sn_spot run = {to.x - from.x, to.y - from.y};
    const double length_squared = run.x * run.x + run.y * run.y;
    const window box = window_around(canvas, (sn_spot[]){from, to}, 2, radius);
    for (int32_t row = box.first_row; row < box.end_row; row++) {
        for (int32_t column = box.first_column; column < box.end_column; column++) {
            sn_spot at = sample_centre(canvas, column, row);
            double along = (at.x - from.x) * run.x + (at.y - from.y) * run.y;
            double part = along > 0 ? fmin(along / length_squared, 1) : 0;
            sn_spot off = {at.x - from.x - part * run.x, at.y - from.y - part * run.y};
            if (off.x * off.x + off.y * off.y <= radius * radius) {
                canvas->colors[sn_sample_index(canvas, column, row)] = color;
            }
        }
    }
}

void sn_draw_box(sn_canvas *canvas, sn_spot top_left, sn_spot bottom_right, vec3s color) {
    const window box = window_around(canvas, (sn_spot[]){top_left, bottom_right}, 2, 0);
    for (int32_t row = box.first_row; row < box.end_row; row++) {
        for (int32_t column = box.first_column; column < box.end_column; column++) {
            canvas->colors[sn_sample_index(canvas, column, row)] = color;
        }
    }
}
