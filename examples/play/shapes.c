#include "shapes.h"

#include <string.h>

#include "world.h"

enum { SIDE = 129 };

static uint32_t *add_quad(uint32_t *triangles, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    memcpy(triangles, (uint32_t[6]){a, b, c, a, c, d}, sizeof(uint32_t[6]));
    return triangles + 6;
}

/* The grid is fine where the player can go, and coarse towards the horizon. */
static float grid_line(uint32_t index) {
    const float t = 2 * (float)index / (SIDE - 1) - 1;
    return WORLD_RADIUS * (1.1F * t + 2 * powf(t, 15));
}

gpu_mesh make_hills(void) {
    static vec3s positions[SIDE * SIDE];
    static vec3s normals[SIDE * SIDE];
    static uint32_t triangles[6 * (SIDE - 1) * (SIDE - 1)];
    uint32_t *next = triangles;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const float x = grid_line(i % SIDE);
        const float z = grid_line(i / SIDE);
        positions[i] = (vec3s){{x, hill_height(x, z), z}};
        normals[i] = hill_normal(x, z);
        if (i % SIDE > 0 && i / SIDE > 0) {
            next = add_quad(next, i, i - SIDE, i - SIDE - 1, i - 1);
        }
    }
    return mesh_upload(&(sinew_mesh_info){.vertex_count = SIDE * SIDE,
                                          .positions = positions->raw,
                                          .normals = normals->raw,
                                          .triangle_count = 2 * (SIDE - 1) * (SIDE - 1),
                                          .triangles = triangles});
}

gpu_mesh make_cube(void) {
    float positions[24][3] = {{0}};
    float normals[24][3] = {{0}};
    uint32_t triangles[36];
    for (uint32_t face = 0; face < 6; face++) {
        const uint32_t axis = face / 2;
        const uint32_t high = face % 2;
        const uint32_t first = 4 * face;
        for (uint32_t corner = 0; corner < 4; corner++) {
            positions[first + corner][axis] = (float)high;
            positions[first + corner][(axis + 2 - high) % 3] = corner == 1 || corner == 2;
            positions[first + corner][(axis + 1 + high) % 3] = corner >= 2;
            normals[first + corner][axis] = high ? 1 : -1;
        }
        add_quad(triangles + 6 * face, first, first + 1, first + 2, first + 3);
    }
    return mesh_upload(&(sinew_mesh_info){.vertex_count = 24,
                                          .positions = positions[0],
                                          .normals = normals[0],
                                          .triangle_count = 12,
                                          .triangles = triangles});
}
