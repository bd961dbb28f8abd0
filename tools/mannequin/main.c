/* Makes the mannequin: make_mannequin animators/mannequin.glb */
#include <stdio.h>
#include <string.h>

#include "body.h"
#include "clips.h"
#include "export/gltf_write.h"
#include "export/save.h"
#include "props.h"

/* The bones are the first nodes. */
enum { BODY_NODE = BONE_COUNT, TORCH_NODE, PAD_NODE, GUN_NODE, NODE_COUNT };
enum { BODY_MESH, TORCH_MESH, PAD_MESH, GUN_MESH };

static const sn_scene_node *make_nodes(sn_arena *arena) {
    const sinew_transform identity = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    const pose rest = rest_pose();
    sn_scene_node *nodes = SN_NEW(arena, sn_scene_node, NODE_COUNT);
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        const vec3s offset = bone_offset(bone);
        nodes[bone] = (sn_scene_node){bone_name(arena, bone), bone_parent(bone), identity,
                                      .geometry = SINEW_NONE, .skin = SINEW_NONE};
        memcpy(nodes[bone].rest.position, offset.raw, sizeof offset.raw);
        memcpy(nodes[bone].rest.rotation, rest.rotations[bone].raw, sizeof(versor));
    }
    nodes[BODY_NODE] = (sn_scene_node){"body", SINEW_NONE, identity, BODY_MESH, .skin = 0};
    nodes[TORCH_NODE] =
        (sn_scene_node){"torch", sided(HAND, RIGHT), identity, TORCH_MESH, .skin = SINEW_NONE};
    nodes[PAD_NODE] = (sn_scene_node){"pad", SINEW_NONE, identity, PAD_MESH, .skin = SINEW_NONE};
    nodes[GUN_NODE] = (sn_scene_node){"gun", sided(HAND, RIGHT), identity, GUN_MESH, .skin = SINEW_NONE};
    return nodes;
}

static sinew_mat3x4 inverse_of(frame space) {
    frame back = frame_inverse(space);
    mat3s axes = glms_quat_mat3(back.rotation);
    sinew_mat3x4 inverse;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            inverse.m[row][column] = axes.raw[column][row];
        }
        inverse.m[row][3] = back.position.raw[row];
    }
    return inverse;
}

static sn_scene_skin make_skin(sn_arena *arena) {
    const pose rest = rest_pose();
    int32_t *joints = SN_NEW(arena, int32_t, BONE_COUNT);
    sinew_mat3x4 *inverse_binds = SN_NEW(arena, sinew_mat3x4, BONE_COUNT);
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        joints[bone] = bone;
        inverse_binds[bone] = inverse_of(model_frame(&rest, bone));
    }
    return (sn_scene_skin){BONE_COUNT, joints, inverse_binds};
}

static void add_clips(sn_arena *arena, const mesh *body, sn_scene *scene) {
    const motion_list lists[] = {actions(), gaits(), sprint(), gunplay(), stunts(), more_gaits()};
    sn_scene_clip *clips = NULL;
    for (size_t list = 0; list < SN_COUNT(lists); list++) {
        for (size_t i = 0; i < lists[list].count; i++) {
            *SN_PUSH(arena, clips, scene->clip_count) =
                record(arena, &lists[list].motions[i], body, BODY_NODE);
        }
    }
    scene->clips = clips;
}

static void write_mannequin(void *context) {
    sn_load *load = context;
    sn_arena *arena = &load->scratch;
    const sn_scene_skin skin = make_skin(arena);
    const mesh body = make_body(arena);
    const sn_geometry geometries[] = {[BODY_MESH] = finish_mesh(&body, "blink", true),
                                      [TORCH_MESH] = make_torch(arena),
                                      [PAD_MESH] = make_pad(arena),
                                      [GUN_MESH] = make_gun(arena)};
    sn_scene scene = {.node_count = NODE_COUNT,
                      .nodes = make_nodes(arena),
                      .skin_count = 1,
                      .skins = &skin,
                      .geometry_count = SN_COUNT(geometries),
                      .geometries = geometries};
    add_clips(arena, &body, &scene);
    sn_save_file(load, load->path, sn_gltf_write(&scene, arena));
}

int main(int argc, char **argv) {
    if (argc != 2 || argv[1][0] == '-') {
        (void)fputs("usage: make_mannequin OUT.glb\n", stderr);
        return 2;
    }
    sinew_error error;
    sn_load load;
    sn_load_begin(&load, argv[1], NULL, &error);
    bool written = sn_try(&load, write_mannequin, &load);
    sn_load_end(&load);
    if (!written) {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    return written ? 0 : 1;
}
