#include "mesh.h"

#include <string.h>

/* Linear RGBA. */
static const float colours[PAINT_COUNT][4] = {
    [SKIN] = {0.72F, 0.45F, 0.28F, 1},     [SHIRT] = {0.02F, 0.36F, 0.42F, 1},
    [TROUSERS] = {0.06F, 0.08F, 0.14F, 1}, [ACCENT] = {0.9F, 0.24F, 0.04F, 1},
    [WHITE] = {0.88F, 0.87F, 0.83F, 1},    [DARK] = {0.05F, 0.028F, 0.02F, 1},
    [LIPS] = {0.42F, 0.17F, 0.11F, 1},     [STEEL] = {0.2F, 0.22F, 0.25F, 1},
    [LIGHT] = {1, 0.85F, 0.3F, 1}};

static section section_between(section a, section b, float t) {
    return (section){glm_lerp(a.y, b.y, t),
                     glm_lerp(a.half_width, b.half_width, t),
                     glm_lerp(a.half_depth, b.half_depth, t),
                     glm_lerp(a.x, b.x, t),
                     glm_lerp(a.z, b.z, t),
                     glm_lerp(a.slope, b.slope, t)};
}

/* Cuts every corner of the outline once (Chaikin's method); the ends stay. */
static tube rounded(sn_arena *arena, tube shape) {
    const section *given = shape.sections;
    size_t last = shape.section_count - 1;
    section *sections = SN_NEW(arena, section, 2 * last);
    sections[0] = given[0];
    for (size_t i = 1; i < last; i++) {
        sections[2 * i - 1] = section_between(given[i], given[i - 1], 0.25F);
        sections[2 * i] = section_between(given[i], given[i + 1], 0.25F);
    }
    sections[2 * last - 1] = given[last];
    shape.sections = sections;
    shape.section_count = 2 * last;
    return shape;
}

static void weigh(vertex *point, const tube *shape, float y, body_side side) {
    point->bones[0] = (uint16_t)sided(shape->bone, side);
    point->weights[0] = 1;
    for (size_t i = 0; i < SN_COUNT(shape->handovers) && shape->handovers[i].overlap > 0; i++) {
        handover next = shape->handovers[i];
        float share = glm_smoothstep(next.y - next.overlap, next.y + next.overlap, y);
        point->bones[i + 1] = (uint16_t)sided(next.bone, side);
        point->weights[i + 1] = point->weights[i] * share;
        point->weights[i] *= 1 - share;
    }
}

static int corners_of(const tube *shape, size_t ring) {
    return shape->sections[ring].half_width > 0 ? shape->sides : 1;
}

static void add_ring(mesh *target, const tube *shape, size_t ring, body_side side) {
    const section cut = shape->sections[ring];
    const frame axes = {euler(shape->angles), shape->origin};
    for (int i = 0; i < corners_of(shape, ring); i++) {
        float across = sine((float)i / (float)shape->sides);
        float forward = cosine((float)i / (float)shape->sides);
        float power = 2 / (1 - shape->squareness); /* of a superellipse */
        float radius = powf(powf(fabsf(across), power) + powf(fabsf(forward), power), -1 / power);
        float depth = cut.half_depth * radius * forward;
        vec3s local = xyz(cut.x + cut.half_width * radius * across, cut.y + cut.slope * depth, cut.z + depth);
        vertex *point = SN_PUSH(target->arena, target->vertices, target->vertex_count);
        point->position = sided_point(frame_point(axes, local), side);
        weigh(point, shape, local.y, side);
    }
}

/* Leaves out the triangles that collapse where a tube closes. */
static void add_triangle(mesh *target, paint colour, body_side side, uint32_t a, uint32_t b, uint32_t c) {
    if (a != b && b != c && c != a) {
        *SN_PUSH(target->arena, target->triangles, target->triangle_count) =
            (triangle){{a, side == LEFT ? b : c, side == LEFT ? c : b}, colour};
    }
}

void add_tube(mesh *target, const tube *shape, body_side side) {
    const tube outline = shape->sharp ? *shape : rounded(target->arena, *shape);
    uint32_t below = target->vertex_count;
    add_ring(target, &outline, 0, side);
    for (size_t ring = 1; ring < outline.section_count; ring++) {
        uint32_t above = target->vertex_count;
        add_ring(target, &outline, ring, side);
        uint32_t lower = (uint32_t)corners_of(&outline, ring - 1);
        uint32_t upper = (uint32_t)corners_of(&outline, ring);
        for (uint32_t i = 0; i < (uint32_t)outline.sides; i++) {
            uint32_t a = below + i % lower;
            uint32_t c = above + (i + 1) % upper;
            add_triangle(target, outline.colour, side, a, below + (i + 1) % lower, c);
            add_triangle(target, outline.colour, side, a, c, above + i % upper);
        }
        below = above;
    }
}

void add_ellipsoid(mesh *target, tube shape, vec3s radii, body_side side) {
    enum { BANDS = 5 };
    section sections[BANDS + 1] = {{.y = -radii.y}, [BANDS] = {.y = radii.y}};
    for (int i = 1; i < BANDS; i++) {
        float turns = 0.5F * (float)i / BANDS;
        sections[i] = (section){.y = -radii.y * cosine(turns),
                                .half_width = radii.x * sine(turns),
                                .half_depth = radii.z * sine(turns)};
    }
    shape.sections = sections;
    shape.section_count = SN_COUNT(sections);
    shape.sharp = true;
    add_tube(target, &shape, side);
}

/* Each face has its own corners, to keep the edges crisp. */
void add_box(mesh *target, paint colour, vec3s middle, vec3s half_size) {
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        uint32_t first = target->vertex_count;
        for (int corner = 0; corner < 4; corner++) {
            vec3s signs;
            signs.raw[axis] = face % 2 ? -1 : 1;
            signs.raw[(axis + 1) % 3] = corner % 2 ? 1 : -1;
            signs.raw[(axis + 2) % 3] = corner / 2 ? 1 : -1;
            vertex *point = SN_PUSH(target->arena, target->vertices, target->vertex_count);
            point->position = glms_vec3_add(middle, glms_vec3_mul(signs, half_size));
        }
        body_side winding = face % 2 ? RIGHT : LEFT;
        add_triangle(target, colour, winding, first, first + 1, first + 3);
        add_triangle(target, colour, winding, first, first + 3, first + 2);
    }
}

void bend_to_rest(mesh *target) {
    const pose straight = straight_pose();
    const pose rest = rest_pose();
    for (vertex *point = target->vertices; point < target->vertices + target->vertex_count; point++) {
        vec3s bent = glms_vec3_zero();
        for (int i = 0; i < INFLUENCES; i++) {
            vec3s local = glms_vec3_sub(point->position, model_frame(&straight, point->bones[i]).position);
            vec3s moved = frame_point(model_frame(&rest, point->bones[i]), local);
            bent = glms_vec3_muladds(moved, point->weights[i], bent);
        }
        point->position = bent;
    }
}

float lowest_point(const mesh *skin, const pose *body) {
    const pose rest = rest_pose();
    frame moves[BONE_COUNT];
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        moves[bone] = frame_within(model_frame(body, bone), frame_inverse(model_frame(&rest, bone)));
    }
    float lowest = INFINITY;
    for (const vertex *point = skin->vertices; point < skin->vertices + skin->vertex_count; point++) {
        float height = 0;
        for (int i = 0; i < INFLUENCES; i++) {
            height += point->weights[i] * frame_point(moves[point->bones[i]], point->position).y;
        }
        lowest = fminf(lowest, height);
    }
    return lowest;
}

static float *smooth_normals(const mesh *source) {
    float *normals = SN_NEW(source->arena, float, source->vertex_count * 3);
    for (uint32_t i = 0; i < source->triangle_count; i++) {
        const uint32_t *corners = source->triangles[i].corners;
        vec3s origin = source->vertices[corners[0]].position;
        vec3s area = glms_vec3_cross(glms_vec3_sub(source->vertices[corners[1]].position, origin),
                                     glms_vec3_sub(source->vertices[corners[2]].position, origin));
        for (int corner = 0; corner < 3; corner++) {
            float *normal = normals + corners[corner] * 3;
            glm_vec3_add(normal, area.raw, normal);
        }
    }
    for (uint32_t i = 0; i < source->vertex_count; i++) {
        glm_vec3_normalize(normals + i * 3);
    }
    return normals;
}

static void sort_into_surfaces(const mesh *source, sn_geometry *geometry) {
    uint32_t *triangles = SN_NEW(source->arena, uint32_t, source->triangle_count * 3);
    sn_surface *surfaces = SN_NEW(source->arena, sn_surface, PAINT_COUNT);
    for (paint colour = SKIN; colour < PAINT_COUNT; colour++) {
        sn_surface surface = {.first_triangle = geometry->triangle_count};
        memcpy(surface.color, colours[colour], sizeof surface.color);
        for (const triangle *face = source->triangles; face < source->triangles + source->triangle_count;
             face++) {
            if (face->colour == colour) {
                memcpy(triangles + 3 * geometry->triangle_count++, face->corners, sizeof face->corners);
                surface.triangle_count++;
            }
        }
        if (surface.triangle_count > 0) {
            surfaces[geometry->surface_count++] = surface;
        }
    }
    geometry->triangles = triangles;
    geometry->surfaces = surfaces;
}

static const sn_morph_target *gather_morph(const mesh *source, const char *name) {
    uint32_t *vertices = SN_NEW(source->arena, uint32_t, source->vertex_count);
    float *deltas = SN_NEW(source->arena, float, source->vertex_count * 3);
    sn_morph_target morph = {.name = name, .vertices = vertices, .positions = deltas};
    for (uint32_t i = 0; i < source->vertex_count; i++) {
        if (glms_vec3_norm(source->vertices[i].morph) > 0) {
            memcpy(deltas + morph.count * 3, source->vertices[i].morph.raw, sizeof(vec3));
            vertices[morph.count++] = i;
        }
    }
    return SN_COPY(source->arena, sn_morph_target, &morph, 1);
}

static void gather_influences(const mesh *source, sn_geometry *geometry) {
    uint16_t *joints = SN_NEW(source->arena, uint16_t, source->vertex_count * INFLUENCES);
    float *weights = SN_NEW(source->arena, float, source->vertex_count *INFLUENCES);
    for (uint32_t i = 0; i < source->vertex_count; i++) {
        memcpy(joints + i * INFLUENCES, source->vertices[i].bones, sizeof source->vertices[i].bones);
        memcpy(weights + i * INFLUENCES, source->vertices[i].weights, sizeof source->vertices[i].weights);
    }
    geometry->influence_count = INFLUENCES;
    geometry->joints = joints;
    geometry->weights = weights;
}

sn_geometry finish_mesh(const mesh *source, const char *morph_name, bool skinned) {
    float *positions = SN_NEW(source->arena, float, source->vertex_count * 3);
    for (uint32_t i = 0; i < source->vertex_count; i++) {
        memcpy(positions + i * 3, source->vertices[i].position.raw, sizeof(vec3));
    }
    sn_geometry geometry = {.vertex_count = source->vertex_count,
                            .positions = positions,
                            .normals = smooth_normals(source),
                            .morph_count = 1,
                            .morphs = gather_morph(source, morph_name)};
    sort_into_surfaces(source, &geometry);
    if (skinned) {
        gather_influences(source, &geometry);
    }
    return geometry;
}
