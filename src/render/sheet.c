#include "render/sheet.h"

#include <string.h>

#include "render/text.h"

enum { TEXT_MARGIN = 6, GAP_GREY = 48, SHEET_WIDTH = 1500 };

static const vec3s ink_color = {{0.01F, 0.01F, 0.015F}};
static const vec3s paper_color = {{0.9F, 0.9F, 0.9F}};

typedef struct cloud {
    vec3s *points;
    size_t count;
} cloud;

/* Whether the character goes so far that it would be a speck to a camera that stood still. */
static bool travels_far(const sn_shot *shots, int32_t shot_count, float size) {
    bool far = false;
    for (int32_t i = 1; i < shot_count; i++) {
        far |= glms_vec3_distance(shots[i].origin, shots->origin) > 2 * size;
    }
    return far;
}

/* Every point of the shots that is drawn; for a camera that `follows`, from each shot's origin. */
static cloud gather(sn_arena *arena, const sn_figure *figure, const sn_shot *shots, int32_t shot_count,
                    bool skeleton, bool follows) {
    const int32_t joint_count = skeleton ? figure->joint_count : 0;
    uint64_t each = figure->vertex_count + joint_count + shots->marker_count;
    cloud all = {SN_NEW(arena, vec3s, each * shot_count), 0};
    for (const sn_shot *shot = shots; shot < shots + shot_count; shot++) {
        const size_t first = all.count;
        for (size_t i = 0; i < figure->vertex_count; i++) {
            all.points[all.count++] = shot->positions[i];
        }
        for (int32_t i = 0; i < joint_count; i++) {
            all.points[all.count++] = sn_origin_of(&shot->bones[figure->joints[i].bone]);
        }
        for (int32_t i = 0; i < shots->marker_count; i++) {
            all.points[all.count++] = shot->markers[i].point;
        }
        for (size_t i = first; follows && i < all.count; i++) {
            all.points[i] = glms_vec3_sub(all.points[i], shot->origin);
        }
    }
    return all;
}

/* Fills in the columns and the frames' size where they were left open. `shape` is width over height. */
static void lay_out(sn_sheet_options *options, int32_t shot_count, float shape) {
    shape = options->width ? (float)options->width / (float)options->height : glm_clamp(shape, 0.72F, 1.5F);
    if (options->columns == 0) {
        int32_t rows = (int32_t)fmaxf(roundf(sqrtf((float)shot_count * shape / 1.5F)), 1);
        options->columns = (shot_count + rows - 1) / rows;
    }
    options->columns = options->columns < shot_count ? options->columns : shot_count;
    if (options->width == 0) {
        float width = glm_clamp((float)SHEET_WIDTH / (float)options->columns, 200, 720 * sqrtf(shape));
        options->width = (int32_t)width;
        options->height = (int32_t)(width / shape);
    }
}

static sn_image blank_sheet(sn_arena *arena, const sn_sheet_options *options, int32_t shot_count) {
    int32_t rows = (shot_count + options->columns - 1) / options->columns;
    sn_image sheet = {.width = options->columns * (options->width + SN_FRAME_GAP) - SN_FRAME_GAP,
                      .height = SN_TITLE_HEIGHT + rows * (options->height + SN_FRAME_GAP) - SN_FRAME_GAP};
    uint64_t pixels = (uint64_t)sheet.width * sheet.height;
    sheet.bytes = memset(SN_NEW(arena, uint8_t, 3 * pixels), GAP_GREY, 3 * pixels);
    return sheet;
}

static void draw_title(sn_arena *arena, sn_image *sheet, const char *title, const sn_stage *stage) {
    sn_canvas strip =
        sn_canvas_make(arena, sheet->width < SHEET_WIDTH ? sheet->width : SHEET_WIDTH, SN_TITLE_HEIGHT, 3);
    /* GAP_GREY, in linear light. */
    sn_draw_box(&strip, (sn_spot){0, 0}, (sn_spot){strip.width, strip.height}, glms_vec3_broadcast(0.0296F));
    const char *text = sn_format(arena, "%s    grid %g", title, stage->spacing);
    if (stage->ground != 0) {
        text = sn_format(arena, "%s at height %.3g", text, stage->ground);
    }
    sn_draw_text(&strip, (sn_spot){TEXT_MARGIN, TEXT_MARGIN + 1}, text, paper_color);
    sn_resolve_canvas(&strip, sheet, 0, 0);
}

/* Clears the place of a text, so that it can be read over a compass or a close-up. */
static void draw_paper(sn_canvas *canvas, double top, const char *text) {
    double bottom = top + SN_LINE_HEIGHT + TEXT_MARGIN;
    for (const char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n')) {
        bottom += SN_LINE_HEIGHT;
    }
    sn_draw_box(canvas, (sn_spot){0, top}, (sn_spot){sn_text_width(text) + 2 * TEXT_MARGIN, bottom},
                paper_color);
}

/* Adding 0 turns -0 into 0. */
static double rounded_degrees(float radians) {
    return round(glm_deg(radians) * 10.0) / 10 + 0.0;
}

/* A cross in the middle, and where it points in degrees. */
static void draw_sight(sn_arena *arena, sn_canvas *canvas, const sn_camera *camera) {
    const sn_spot middle = {canvas->width / 2.0, canvas->height / 2.0};
    sn_draw_stroke(canvas, (sn_spot){middle.x - 9, middle.y}, (sn_spot){middle.x + 9, middle.y}, 0.7,
                   ink_color);
    sn_draw_stroke(canvas, (sn_spot){middle.x, middle.y - 9}, (sn_spot){middle.x, middle.y + 9}, 0.7,
                   ink_color);
    const vec3s ahead = camera->forward;
    const char *text = sn_format(arena, "yaw %.1f  pitch %.1f", rounded_degrees(atan2f(ahead.x, ahead.z)),
                                 rounded_degrees(atan2f(ahead.y, hypotf(ahead.x, ahead.z))));
    const double top = canvas->height - SN_LINE_HEIGHT - TEXT_MARGIN;
    draw_paper(canvas, top, text);
    sn_draw_text(canvas, (sn_spot){TEXT_MARGIN, top + TEXT_MARGIN}, text, ink_color);
}

static void draw_frame(sn_arena *arena, sn_drawing drawing, const sn_sheet_options *options) {
    const sn_shot *shot = drawing.shot;
    const bool through_socket = options->socket != SINEW_NONE;
    if (through_socket) {
        /* About 10 cm for a person, which cuts away the face around a camera between the eyes. */
        drawing.camera = sn_camera_through(&shot->sockets[options->socket], drawing.stage->size / 18);
    } else if (options->zoom != SINEW_NONE) {
        sn_camera_centre(&drawing.camera, sn_origin_of(&shot->bones[options->zoom]),
                         options->span > 0 ? options->span : drawing.stage->size / 3);
    }
    sn_clear_depth(drawing.canvas);
    sn_draw_shadow(&drawing);
    sn_draw_stage(drawing.canvas, &drawing.camera, drawing.stage);
    sn_draw_meshes(&drawing, through_socket);
    if (options->skeleton) {
        sn_draw_skeleton(&drawing);
    }
    sn_draw_markers(&drawing);
    if (through_socket) {
        draw_sight(arena, drawing.canvas, &drawing.camera);
    }
    if (through_socket || options->zoom != SINEW_NONE) {
        draw_paper(drawing.canvas, 0, shot->label);
    }
    sn_draw_text(drawing.canvas, (sn_spot){TEXT_MARGIN, TEXT_MARGIN}, shot->label, ink_color);
}

static sn_stage stage_for(sn_arena *arena, const sn_figure *figure, const sn_shot *rest,
                          const sn_sheet_options *options) {
    sn_shot unmarked = *rest;
    unmarked.marker_count = 0;
    cloud at_rest = gather(arena, figure, &unmarked, 1, figure->vertex_count == 0, false);
    sn_stage stage = sn_stage_for(at_rest.points, at_rest.count, options->yaw);
    stage.compass = options->socket != SINEW_NONE;
    return stage;
}

sn_image sn_draw_sheet(sn_arena *arena, const sn_figure *figure, const sn_shot *rest, const sn_shot *shots,
                       int32_t shot_count, const sn_sheet_options *options) {
    sn_sheet_options settled = *options;
    settled.skeleton = options->skeleton || figure->vertex_count == 0;
    const sn_stage stage = stage_for(arena, figure, rest, options);
    const bool follows = travels_far(shots, shot_count, stage.size);
    const cloud drawn = gather(arena, figure, shots, shot_count, settled.skeleton, follows);
    sn_camera camera = sn_camera_from(options->yaw, options->pitch);
    float shape = options->zoom != SINEW_NONE ? 1 : sn_camera_shape(&camera, drawn.points, drawn.count);
    lay_out(&settled, shot_count, stage.compass ? 4.0F / 3 : shape);
    sn_camera_fit(&camera, drawn.points, drawn.count, (float)settled.width / (float)settled.height,
                  stage.size);

    sn_image sheet = blank_sheet(arena, &settled, shot_count);
    draw_title(arena, &sheet, options->title, &stage);
    /* Large frames need less smoothing, and would need much memory for it. */
    int32_t samples = settled.width * settled.height > 1000000 ? 2 : 3;
    sn_canvas canvas = sn_canvas_make(arena, settled.width, settled.height, samples);
    for (int32_t i = 0; i < shot_count; i++) {
        sn_progress_show(options->progress, "drawing", i, shot_count);
        sn_drawing drawing = {&canvas, camera, &stage, figure, &shots[i]};
        drawing.camera.eye = sn_moved(camera.eye, shots[i].origin, follows ? 1 : 0);
        draw_frame(arena, drawing, &settled);
        sn_resolve_canvas(&canvas, &sheet, i % settled.columns * (settled.width + SN_FRAME_GAP),
                          SN_TITLE_HEIGHT + i / settled.columns * (settled.height + SN_FRAME_GAP));
    }
    return sheet;
}
