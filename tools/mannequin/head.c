/* Sections are {y, half width, half depth, x, z, slope}. */
#include "body.h"

#define EYE_HEIGHT 1.682F

static void add_skull(mesh *body) {
    static const section neck[] = {{1.48F, 0.046F, 0.046F, 0, -0.014F, 0},
                                   {1.54F, 0.047F, 0.05F, 0, -0.008F, 0},
                                   {1.59F, 0.047F, 0.051F, 0, -0.002F, 0},
                                   {1.65F, 0.055F, 0.058F, 0, -0.002F, 0}};
    static const section skull[] = {{1.578F, 0, 0, 0, 0.045F, 0},
                                    {1.578F, 0.04F, 0.052F, 0, 0.046F, -0.35F},
                                    {1.612F, 0.064F, 0.08F, 0, 0.024F, -0.2F},
                                    {1.655F, 0.074F, 0.094F, 0, 0.01F, 0},
                                    {1.7F, 0.078F, 0.097F, 0, 0.006F, 0},
                                    {1.745F, 0.075F, 0.096F, 0, 0.005F, 0},
                                    {1.78F, 0.045F, 0.06F, 0, 0.002F, 0},
                                    {1.785F, 0, 0, 0, 0, 0}};
    static const section hair[] = {
        {1.688F, 0.066F, 0.08F, 0, 0.004F, 0.6F},   {1.69F, 0.085F, 0.104F, 0, 0.004F, 0.56F},
        {1.738F, 0.088F, 0.112F, 0, 0.006F, 0.34F}, {1.78F, 0.07F, 0.094F, 0, 0.008F, 0.15F},
        {1.803F, 0.036F, 0.05F, 0, 0.006F, 0.05F},  {1.805F, 0, 0, 0, 0.004F, 0}};
    add_tube(body,
             &(tube){SECTIONS(neck), .colour = SKIN, .sides = 14, .bone = CHEST,
                     .handovers = {{NECK, 1.52F, 0.03F}, {HEAD, 1.6F, 0.04F}}},
             LEFT);
    add_tube(body, &(tube){SECTIONS(skull), .colour = SKIN, .sides = 20, .squareness = 0.12F, .bone = HEAD},
             LEFT);
    add_tube(body, &(tube){SECTIONS(hair), .colour = DARK, .sides = 20, .squareness = 0.12F, .bone = HEAD},
             LEFT);
}

/* An ellipsoid that lies on the face, with its poles in front and behind so that its outline is smooth. */
static void add_feature(mesh *body, paint colour, vec3s middle, vec3s radii, float yaw, body_side side) {
    const tube shape = {
        .colour = colour, .sides = 10, .origin = middle, .angles = {{90, yaw, 0}}, .bone = HEAD};
    add_ellipsoid(body, shape, xyz(radii.x, radii.z, radii.y), side);
}

/* Has the blink flatten the vertices from `first` on to a line, widen them and push them into the face. */
static void close_with_blink(mesh *body, uint32_t first, vec3s middle, float widening, float depth) {
    for (vertex *point = body->vertices + first; point < body->vertices + body->vertex_count; point++) {
        vec3s offset = glms_vec3_sub(point->position, middle);
        float slant = middle.x > 0 ? -0.3F : 0.3F;
        point->morph =
            xyz(offset.x * widening, -0.8F * offset.y - 0.003F, offset.x * widening * slant - depth);
    }
}

static void add_eye(mesh *body, body_side side) {
    const vec3s white = xyz(0.032F, EYE_HEIGHT, 0.0945F);
    const vec3s pupil = xyz(0.0315F, EYE_HEIGHT, 0.099F);
    uint32_t first = body->vertex_count;
    add_feature(body, WHITE, white, xyz(0.0155F, 0.0095F, 0.006F), 18, side);
    close_with_blink(body, first, sided_point(white, side), 0, 0.006F);
    first = body->vertex_count;
    add_feature(body, DARK, pupil, xyz(0.0085F, 0.009F, 0.0035F), 15, side);
    close_with_blink(body, first, sided_point(pupil, side), 1, 0.001F);
    add_feature(body, DARK, xyz(0.034F, EYE_HEIGHT + 0.023F, 0.0945F), xyz(0.018F, 0.0036F, 0.005F), 22,
                side);
}

/* The corners go up in a smile, and back to follow the face. */
static void add_mouth(mesh *body) {
    uint32_t first = body->vertex_count;
    add_feature(body, LIPS, xyz(0, 1.619F, 0.1F), xyz(0.026F, 0.004F, 0.005F), 0, LEFT);
    for (vertex *point = body->vertices + first; point < body->vertices + body->vertex_count; point++) {
        float sideways = point->position.x * point->position.x;
        point->position.y += 9 * sideways;
        point->position.z -= 5 * sideways;
    }
}

void add_head(mesh *body) {
    static const section nose[] = {{1.642F, 0, 0, 0, 0.104F, 0},
                                   {1.643F, 0.018F, 0.02F, 0, 0.104F, 0.15F},
                                   {1.662F, 0.012F, 0.018F, 0, 0.102F, 0},
                                   {1.695F, 0.007F, 0.008F, 0, 0.095F, 0}};
    add_skull(body);
    add_tube(body, &(tube){SECTIONS(nose), .colour = SKIN, .sides = 8, .bone = HEAD}, LEFT);
    add_mouth(body);
    for (body_side side = LEFT; side <= RIGHT; side++) {
        add_eye(body, side);
        add_feature(body, SKIN, xyz(0.078F, 1.668F, 0.004F), xyz(0.015F, 0.025F, 0.008F), 68, side);
    }
}
