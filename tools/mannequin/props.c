#include "props.h"

#define KEY_SPACING 0.045F

/* Normals are taken from the full-sized shape, and then the morph takes over its positions. */
static sn_geometry finish_shrunk(mesh *prop, const char *name) {
    for (uint32_t i = 0; i < prop->vertex_count; i++) {
        prop->vertices[i].morph = prop->vertices[i].position;
    }
    sn_geometry geometry = finish_mesh(prop, name, false);
    geometry.positions = SN_NEW(prop->arena, float, prop->vertex_count * 3);
    return geometry;
}

sn_geometry make_torch(sn_arena *arena) {
    static const section barrel[] = {{-0.075F, 0, 0, 0, 0, 0},
                                     {-0.072F, 0.016F, 0.016F, 0, 0, 0},
                                     {0.09F, 0.016F, 0.016F, 0, 0, 0},
                                     {0.125F, 0.03F, 0.03F, 0, 0, 0},
                                     {0.145F, 0.031F, 0.031F, 0, 0, 0}};
    static const section lamp[] = {
        {0.145F, 0.031F, 0.031F, 0, 0, 0}, {0.16F, 0.031F, 0.031F, 0, 0, 0}, {0.16F, 0, 0, 0, 0, 0}};
    mesh torch = {.arena = arena};
    tube part = {SECTIONS(barrel),
                 .colour = STEEL,
                 .sides = 12,
                 .sharp = true,
                 .origin = {{0.03F, -0.085F, 0}},
                 .angles = {{90 + TORCH_TILT, 0, 0}}};
    add_tube(&torch, &part, LEFT);
    part.sections = lamp;
    part.section_count = SN_COUNT(lamp);
    part.colour = LIGHT;
    add_tube(&torch, &part, LEFT);
    return finish_shrunk(&torch, "torch");
}

frame grip_in_hand(body_side side) {
    return (frame){euler(xyz(90, 0, 0)), sided_point(xyz(-0.03F, -0.085F, 0), side)};
}

sn_geometry make_gun(sn_arena *arena) {
    mesh gun = {.arena = arena};
    add_box(&gun, DARK, xyz(0, 0, 0), xyz(0.013F, 0.055F, 0.017F));
    add_box(&gun, DARK, xyz(0, 0, GUN_FOREGRIP), xyz(0.013F, 0.055F, 0.015F));
    add_box(&gun, ACCENT, xyz(0, -0.01F, GUN_MAGAZINE), xyz(0.011F, 0.065F, 0.022F));
    add_box(&gun, STEEL, xyz(0, 0.082F, 0.085F), xyz(0.02F, 0.028F, 0.175F));
    add_box(&gun, DARK, xyz(0, 0.09F, 0.34F), xyz(0.009F, 0.009F, 0.08F));
    add_box(&gun, DARK, xyz(0, 0.075F, GUN_BUTT + 0.08F), xyz(0.014F, 0.03F, 0.08F));
    add_box(&gun, ACCENT, xyz(0, 0.122F, 0.06F), xyz(0.008F, 0.012F, 0.035F));
    for (uint32_t i = 0; i < gun.vertex_count; i++) {
        gun.vertices[i].position = frame_point(grip_in_hand(RIGHT), gun.vertices[i].position);
    }
    return finish_shrunk(&gun, "gun");
}

sn_geometry make_pad(sn_arena *arena) {
    mesh pad = {.arena = arena};
    add_box(&pad, STEEL, xyz(PAD_X, PAD_Y, PAD_Z + 0.018F), xyz(0.08F, 0.102F, 0.012F));
    add_box(&pad, STEEL, xyz(PAD_X, PAD_Y / 2, PAD_Z + 0.04F), xyz(0.012F, PAD_Y / 2, 0.01F));
    add_box(&pad, STEEL, xyz(PAD_X, 0.006F, PAD_Z + 0.04F), xyz(0.08F, 0.006F, 0.08F));
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 3; column++) {
            vec3s middle = xyz(PAD_X + KEY_SPACING * (float)(1 - column),
                               PAD_Y + KEY_SPACING * (1.5F - (float)row), PAD_Z + 0.004F);
            add_box(&pad, LIGHT, middle, xyz(0.017F, 0.017F, 0.004F));
        }
    }
    return finish_shrunk(&pad, "pad");
}
