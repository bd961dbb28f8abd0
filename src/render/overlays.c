#include "render/figure.h"
#include "render/text.h"

static const vec3s outline_color = {{0.01F, 0.01F, 0.02F}};
static const vec3s bone_color = {{1, 0.85F, 0.2F}};
static const vec3s joint_color = {{1, 1, 1}};
static const vec3s marker_color = {{0.85F, 0.01F, 0.55F}};

static void draw_line(const sn_drawing *drawing, vec3s from, vec3s to, double radius, vec3s color) {
    const sn_camera *camera = &drawing->camera;
    vec3s a = sn_camera_space(camera, from);
    vec3s b = sn_camera_space(camera, to);
    vec3s far_end = a.z > b.z ? a : b;
    vec3s near_end = a.z > b.z ? b : a;
    if (far_end.z < camera->nearest) {
        return;
    }
    if (near_end.z < camera->nearest) {
        near_end =
            glms_vec3_lerp(far_end, near_end, (far_end.z - camera->nearest) / (far_end.z - near_end.z));
    }
    sn_draw_stroke(drawing->canvas, sn_project(drawing->canvas, camera, far_end),
                   sn_project(drawing->canvas, camera, near_end), radius, color);
}

static void draw_bones(const sn_drawing *drawing, double radius, vec3s line, vec3s dot) {
    const sn_figure *figure = drawing->figure;
    const sinew_mat3x4 *bones = drawing->shot->bones;
    for (const sn_figure_joint *joint = figure->joints; joint < figure->joints + figure->joint_count;
         joint++) {
        if (joint->parent != SINEW_NONE) {
            draw_line(drawing, sn_origin_of(&bones[joint->parent]), sn_origin_of(&bones[joint->bone]), radius,
                      line);
        }
    }
    for (const sn_figure_joint *joint = figure->joints; joint < figure->joints + figure->joint_count;
         joint++) {
        vec3s point = sn_origin_of(&bones[joint->bone]);
        draw_line(drawing, point, point, radius + 0.8, dot);
    }
}

/* +Z, where a socket looks, is the long one. */
static void draw_axes(const sn_drawing *drawing, const sinew_mat3x4 *frame) {
    vec3s origin = sn_origin_of(frame);
    for (int axis = 0; axis < 3; axis++) {
        vec3s direction = sn_direction(SN_VEC3(frame->m[0][axis], frame->m[1][axis], frame->m[2][axis]));
        float length = drawing->stage->size * (axis == 2 ? 0.18F : 0.06F);
        draw_line(drawing, origin, sn_moved(origin, direction, length), 1, sn_axis_color(axis));
    }
}

void sn_draw_skeleton(const sn_drawing *drawing) {
    draw_bones(drawing, 1.5, outline_color, outline_color);
    draw_bones(drawing, 0.7, bone_color, joint_color);
    for (int32_t i = 0; i < drawing->shot->socket_count; i++) {
        draw_axes(drawing, &drawing->shot->sockets[i]);
    }
}

void sn_draw_markers(const sn_drawing *drawing) {
    for (int32_t i = 0; i < drawing->shot->marker_count; i++) {
        const sn_marker *marker = &drawing->shot->markers[i];
        vec3s seen = sn_camera_space(&drawing->camera, marker->point);
        if (seen.z >= drawing->camera.nearest) {
            sn_spot at = sn_project(drawing->canvas, &drawing->camera, seen);
            sn_draw_stroke(drawing->canvas, at, at, 3.5, joint_color);
            sn_draw_stroke(drawing->canvas, at, at, 2.5, marker_color);
            sn_draw_text(drawing->canvas, (sn_spot){at.x + 6, at.y - SN_LINE_HEIGHT}, marker->name,
                         marker_color);
        }
    }
}
