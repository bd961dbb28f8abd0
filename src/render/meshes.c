#include "render/figure.h"

/* One triangle, ready to shade. */
typedef struct facet {
    const sn_drawing *drawing;
    const sn_texture *texture;
    vec3s points[3], normals[3], colors[3];
    vec3s u, v; /* per corner */
} facet;

static vec3s mixed(const vec3s values[3], vec3s shares) {
    return sn_moved(sn_moved(glms_vec3_scale(values[0], shares.x), values[1], shares.y), values[2], shares.z);
}

/* The sun, the sky and a lamp at the camera, with a little gloss so that dark surfaces show their shape. */
static vec3s lit(const sn_drawing *drawing, vec3s color, vec3s normal) {
    vec3s to_camera = glms_vec3_negate(drawing->camera.forward);
    float sun = glm_max(glms_vec3_dot(normal, drawing->stage->light), 0);
    float lamp = glm_max(glms_vec3_dot(normal, to_camera), 0);
    float sky = 0.5F + 0.5F * normal.y;
    vec3s halfway = glms_vec3_normalize(glms_vec3_add(drawing->stage->light, to_camera));
    float gloss = glm_max(glms_vec3_dot(normal, halfway), 0);
    for (int i = 0; i < 4; i++) {
        gloss *= gloss;
    }
    return glms_vec3_adds(glms_vec3_scale(color, 0.07F + 0.14F * sky + 0.56F * sun + 0.32F * lamp),
                          0.04F * gloss);
}

static vec3s shade(const void *context, vec3s shares) {
    const facet *face = context;
    const sn_drawing *drawing = face->drawing;
    vec3s color = mixed(face->colors, shares);
    if (face->texture) {
        color = glms_vec3_mul(color, sn_texture_color(face->texture, glms_vec3_dot(face->u, shares),
                                                      glms_vec3_dot(face->v, shares)));
    }
    color = lit(drawing, color, glms_vec3_normalize(mixed(face->normals, shares)));
    /* A mesh that lies on the ground must not flicker in and out of it. */
    float ground = drawing->stage->ground - 1e-4F * drawing->stage->size;
    bool sunk = mixed(face->points, shares).y < ground && drawing->camera.eye.y > ground;
    return sunk ? sn_seen_through_ground(color) : color;
}

static bool is_mirrored(const sinew_mat3x4 *frame) {
    const float(*m)[4] = frame->m;
    vec3s across = glms_vec3_cross(sn_direction(SN_VEC3(m[0][0], m[0][1], m[0][2])),
                                   sn_direction(SN_VEC3(m[1][0], m[1][1], m[1][2])));
    return glms_vec3_dot(across, SN_VEC3(m[2][0], m[2][1], m[2][2])) < 0;
}

/* Fills in missing normals and turns all of them to the side that the camera sees. Returns whether that is
 * the front, which the mesh's normals tell if it has any, and else the order of the corners. */
static bool face_the_camera(facet *face, bool mirrored) {
    vec3s front =
        sn_direction(glms_vec3_cross(sn_direction(glms_vec3_sub(face->points[1], face->points[0])),
                                     sn_direction(glms_vec3_sub(face->points[2], face->points[0]))));
    float agreement = glms_vec3_dot(front, mixed(face->normals, glms_vec3_one()));
    if (agreement == 0 ? mirrored : agreement < 0) {
        front = glms_vec3_negate(front);
    }
    bool seen = glms_vec3_dot(front, glms_vec3_sub(face->drawing->camera.eye, face->points[0])) >= 0;
    for (int i = 0; i < 3; i++) {
        vec3s normal = glms_vec3_norm2(face->normals[i]) > 0 ? face->normals[i] : front;
        face->normals[i] = seen ? normal : glms_vec3_negate(normal);
    }
    return seen;
}

static facet facet_of(const sn_drawing *drawing, const sn_figure_piece *piece, int32_t surface,
                      size_t triangle) {
    const sn_geometry *geometry = piece->geometry;
    const float *color = geometry->surfaces[surface].color;
    facet face = {.drawing = drawing, .texture = geometry->uvs ? piece->textures[surface] : NULL};
    for (int i = 0; i < 3; i++) {
        size_t vertex = geometry->triangles[3 * triangle + i];
        face.points[i] = drawing->shot->positions[piece->first_vertex + vertex];
        face.normals[i] = drawing->shot->normals[piece->first_vertex + vertex];
        for (int channel = 0; channel < 3; channel++) {
            face.colors[i].raw[channel] =
                color[channel] * (geometry->colors ? geometry->colors[3 * vertex + channel] : 1);
        }
        if (face.texture) {
            face.u.raw[i] = geometry->uvs[2 * vertex];
            face.v.raw[i] = geometry->uvs[2 * vertex + 1];
        }
    }
    return face;
}

static void draw_surface(const sn_drawing *drawing, const sn_figure_piece *piece, int32_t surface,
                         bool fronts_only) {
    const sn_surface *run = &piece->geometry->surfaces[surface];
    const bool mirrored = is_mirrored(&drawing->shot->bones[piece->bone]);
    for (size_t i = 0; i < run->triangle_count; i++) {
        facet face = facet_of(drawing, piece, surface, run->first_triangle + i);
        if (face_the_camera(&face, mirrored) || !fronts_only) {
            vec3s corners[3];
            for (int corner = 0; corner < 3; corner++) {
                corners[corner] = sn_camera_space(&drawing->camera, face.points[corner]);
            }
            sn_draw_triangle(drawing->canvas, &drawing->camera, corners, shade, &face);
        }
    }
}

void sn_draw_meshes(const sn_drawing *drawing, bool fronts_only) {
    for (int32_t i = 0; i < drawing->figure->piece_count; i++) {
        const sn_figure_piece *piece = &drawing->figure->pieces[i];
        for (int32_t surface = 0; surface < piece->geometry->surface_count; surface++) {
            draw_surface(drawing, piece, surface, fronts_only);
        }
    }
}

void sn_draw_shadow(const sn_drawing *drawing) {
    for (int32_t i = 0; i < drawing->figure->piece_count; i++) {
        const sn_figure_piece *piece = &drawing->figure->pieces[i];
        const vec3s *positions = drawing->shot->positions + piece->first_vertex;
        for (size_t triangle = 0; triangle < piece->geometry->triangle_count; triangle++) {
            vec3s corners[3];
            for (int corner = 0; corner < 3; corner++) {
                vec3s point = positions[piece->geometry->triangles[3 * triangle + corner]];
                corners[corner] = sn_camera_space(&drawing->camera, sn_shadow_of(drawing->stage, point));
            }
            sn_draw_triangle(drawing->canvas, &drawing->camera, corners, NULL, NULL);
        }
    }
}
