#include "render/figure.h"
#include "render/text.h"

static const vec3s outline_color = {{0.01F, 0.01F, 0.02F}};
static const vec3s bone_color = {{1, 0.85F, 0.2F}};
static const vec3s joint_color = {{1, 1, 1}};
static const vec3s marker_color = {{0.85F, 0.01F, 0.55F}};

static void draw_line(const sn_setting *setting, vec3s from, vec3s to, double radius, vec3s color) {
    const sn_camera *camera = &setting->camera;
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
    sn_draw_stroke(setting->canvas, sn_project(setting->canvas, camera, far_end),
                   sn_project(setting->canvas, camera, near_end), radius, color);
}

static void draw_bones(const sn_setting *setting, double radius, vec3s line, vec3s dot) {
    const sn_figure *figure = setting->figure;
    const sinew_mat3x4 *bones = setting->shot->bones;
    for (const sn_figure_joint *joint = figure->joints; joint < figure->joints + figure->joint_count;
         joint++) {
        if (joint->parent != SINEW_NONE) {
            draw_line(setting, sn_origin_of(&bones[joint->parent]), sn_origin_of(&bones[joint->bone]), radius,
                      line);
        }
    }
    for (const sn_figure_joint *joint = figure->joints; joint < figure->joints + figure->joint_count;
         joint++) {
        vec3s point = sn_origin_of(&bones[joint->bone]);
        draw_line(setting, point, point, radius + 0.8, dot);
    }
}

/* +Z, where a socket looks, is the long one. */
static void draw_axes(const sn_setting *setting, const sinew_mat3x4 *frame) {
    vec3s origin = sn_origin_of(frame);
    for (int axis = 0; axis < 3; axis++) {
        vec3s direction = sn_direction(SN_VEC3(frame->m[0][axis], frame->m[1][axis], frame->m[2][axis]));
        float length = setting->stage->size * (axis == 2 ? 0.18F : 0.06F);
        draw_line(setting, origin, sn_moved(origin, direction, length), 1, sn_axis_color(axis));
    }
}

void sn_draw_skeleton(const sn_setting *setting) {
    draw_bones(setting, 1.5, outline_color, outline_color);
    draw_bones(setting, 0.7, bone_color, joint_color);
    for (int32_t i = 0; i < setting->shot->socket_count; i++) {
        draw_axes(setting, &setting->shot->sockets[i]);
    }
}

void sn_draw_markers(const sn_setting *setting) {
    for (int32_t i = 0; i < setting->shot->marker_count; i++) {
        const sn_marker *marker = &setting->shot->markers[i];
        vec3s seen = sn_camera_space(&setting->camera, marker->point);
        if (seen.z >= setting->camera.nearest) {
            sn_spot at = sn_project(setting->canvas, &setting->camera, seen);
            sn_draw_stroke(setting->canvas, at, at, 3.5, joint_color);
            sn_draw_stroke(setting->canvas, at, at, 2.5, marker_color);
            sn_draw_text(setting->canvas, (sn_spot){at.x + 6, at.y - SN_LINE_HEIGHT}, marker->name,
                         marker_color);
        }
    }
}
