/* What a game reads from a model to draw it. */
#include <string.h>

#include <sinew/sinew.h>

#include "support/harness.h"
#include "support/tiny_gltf.h"

/* One mesh on two nodes: the first has a skin, the second is rigid. */
static sinew_model *load(bool appearance) {
    const char *file = tiny_gltf(
        "'nodes':[{},{},{'mesh':0,'skin':0},{'mesh':0}],'skins':[{'joints':[0,1]}],"
        "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0.25,0.5,0.75,1]}}],"
        "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':<VEC3 f32 0 0 0 1 0 0 0 2 0>,"
        "'NORMAL':<VEC3 f32 0 0 1 0 0 1 0 0 1>,'JOINTS_0':<VEC4 u8 0 0 0 0 1 0 0 0 0 1 0 0>,"
        "'WEIGHTS_0':<VEC4 f32 1 0 0 0 1 0 0 0 0.75 0.25 0 0>,'TEXCOORD_0':<VEC2 f32 0 0 1 0 0 0.5>,"
        "'COLOR_0':<VEC3 f32 1 0 0 0 1 0 0 0 0.5>},'targets':[{'POSITION':<VEC3 f32 0 0 0 0 0 3 0 0 "
        "0>}]}]}]");
    sinew_error error;
    sinew_model *model = sinew_model_load_memory(file, strlen(file), NULL,
                                                 &(sinew_load_options){.appearance = appearance}, &error);
    ck_assert_msg(model, "%s", error.message);
    return model;
}

START_TEST(vertices_and_morphs_are_the_files) {
    sinew_model *model = load(false);
    const sinew_mesh_info *skinned = sinew_get_mesh(model, 0);
    ck_assert(skinned->positions[7] == 2 && skinned->normals[8] == 1);
    ck_assert_int_eq(skinned->influence_count, 4);
    ck_assert(skinned->joints[4] == 1 && skinned->joints[9] == 1 && skinned->weights[9] == 0.25F);
    const sinew_mesh_info *rigid = sinew_get_mesh(model, 1);
    ck_assert(rigid->positions[7] == 2 && rigid->influence_count == 0 && !rigid->joints && !rigid->weights);

    const sinew_morph_target *target = sinew_get_morph_target(model, 1, 0);
    ck_assert(target->count == 1 && target->vertices[0] == 1 && target->positions[2] == 3 &&
              !target->normals);
    ck_assert(!sinew_get_morph_target(model, 1, 1) && !sinew_get_morph_target(model, 1, -1) &&
              !sinew_get_morph_target(model, 2, 0));
    ck_assert(skinned->surface_count == 0 && !skinned->uvs && !skinned->colors &&
              !sinew_get_surface(model, 0, 0));
    sinew_model_destroy(model);
}
END_TEST

START_TEST(appearance_is_kept_on_request) {
    sinew_model *model = load(true);
    const sinew_mesh_info *mesh = sinew_get_mesh(model, 0);
    ck_assert(mesh->surface_count == 1 && mesh->uvs[5] == 0.5F && mesh->colors[8] == 0.5F);
    const sinew_surface *surface = sinew_get_surface(model, 0, 0);
    ck_assert(surface->first_triangle == 0 && surface->triangle_count == 1);
    ck_assert(surface->color[0] == 0.25F && surface->color[2] == 0.75F && !surface->image);
    ck_assert(!sinew_get_surface(model, 0, 1) && !sinew_get_surface(model, 0, -1) &&
              !sinew_get_surface(model, -1, 0));
    sinew_model_destroy(model);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, vertices_and_morphs_are_the_files);
    tcase_add_test(tests, appearance_is_kept_on_request);
}
