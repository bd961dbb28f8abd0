/* Building meshes from tubes that are drawn through cross-sections. */
#ifndef MANNEQUIN_MESH_H
#define MANNEQUIN_MESH_H

#include "model/scene.h"
#include "skeleton.h"

typedef enum paint { SKIN, SHIRT, TROUSERS, ACCENT, WHITE, DARK, LIPS, STEEL, LIGHT, PAINT_COUNT } paint;

enum { INFLUENCES = 4 };

typedef struct vertex {
    vec3s position;
    vec3s morph; /* how far the mesh's one morph moves it */
    uint16_t bones[INFLUENCES];
    float weights[INFLUENCES];
} vertex;

typedef struct triangle {
    uint32_t corners[3];
    paint colour;
} triangle;

typedef struct mesh {
    sn_arena *arena;
    vertex *vertices;
    triangle *triangles;
    uint32_t vertex_count, triangle_count;
} mesh;

/* A cross-section at height `y`. One with no width closes the tube. */
typedef struct section {
    float y;
    float half_width, half_depth;
    float x, z;  /* its middle */
    float slope; /* how much it rises towards the front */
} section;

/* Where along a tube the next bone takes over, and how far to either side the two share the skin. */
typedef struct handover {
    int bone;
    float y, overlap;
} handover;

typedef struct tube {
    const section *sections; /* from the bottom up */
    size_t section_count;
    paint colour;
    int sides;
    float squareness;      /* 0 for ellipses, towards 1 for rectangles */
    bool sharp;            /* through the sections as they are, instead of rounding them off */
    vec3s origin, angles;  /* where the tube's own axes lie */
    int bone;              /* of its bottom */
    handover handovers[3]; /* going up; unused ones have no overlap */
} tube;

#define SECTIONS(array) .sections = (array), .section_count = SN_COUNT(array)

/* Shapes are given for the left side, and mirrored for the right. */
void add_tube(mesh *target, const tube *shape, body_side side);
void add_ellipsoid(mesh *target, tube shape, vec3s radii, body_side side);
void add_box(mesh *target, paint colour, vec3s middle, vec3s half_size);

/* Skins the mesh from the straight pose into the rest pose. */
void bend_to_rest(mesh *target);

/* The height of the lowest vertex, when a mesh in the rest pose is skinned into another. */
float lowest_point(const mesh *skin, const pose *body);

/* With smooth normals, and a surface for each paint. */
sn_geometry finish_mesh(const mesh *source, const char *morph_name, bool skinned);

#endif
