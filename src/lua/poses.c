/* Reading an instance's pose, storing poses, and masks. */
#include <string.h>

#include "classes.h"
#include "errors.h"
#include "names.h"
#include "tables.h"

static const sinew_model *model_of(const sinew_instance *instance) {
    return sinew_animator_model(sinew_instance_animator(instance));
}

static const void *need_output(lua_State *lua, const void *output) {
    if (!output) {
        snl_fail(lua, "the instance was made for crowds, and has no pose of its own");
    }
    return output;
}

static sinew_mat3x4 named_socket(lua_State *lua) {
    sinew_instance *instance = snl_instance(lua, 1);
    sinew_mat3x4 matrix;
    need_output(lua, sinew_socket_pose(instance, snl_find(lua, 2, instance, SNL_SOCKET), &matrix) ? &matrix
                                                                                                  : NULL);
    return matrix;
}

static sinew_mat3x4 named_bone(lua_State *lua) {
    sinew_instance *instance = snl_instance(lua, 1);
    const sinew_mat3x4 *pose = need_output(lua, sinew_model_pose(instance));
    return pose[snl_find(lua, 2, instance, SNL_BONE)];
}

static int push_transform(lua_State *lua, sinew_transform transform) {
    snl_push_numbers(lua, transform.position, 3);
    snl_push_numbers(lua, transform.rotation, 4);
    snl_push_numbers(lua, transform.scale, 3);
    return 10;
}

static int socket_pose(lua_State *lua) {
    const sinew_mat3x4 matrix = named_socket(lua);
    return push_transform(lua, sinew_decompose(&matrix));
}

static int bone_pose(lua_State *lua) {
    const sinew_mat3x4 matrix = named_bone(lua);
    return push_transform(lua, sinew_decompose(&matrix));
}

static int local_bone(lua_State *lua) {
    sinew_instance *instance = snl_instance(lua, 1);
    const sinew_transform *pose = need_output(lua, sinew_local_pose(instance));
    return push_transform(lua, pose[snl_find(lua, 2, instance, SNL_BONE)]);
}

/* Into the table on top of the stack. Raw, so no finalizer can run. */
static void put_matrix(lua_State *lua, const sinew_mat3x4 *matrix, lua_Integer before) {
    sinew_mat4 columns;
    sinew_to_mat4(matrix, 1, &columns);
    for (int i = 0; i < 16; i++) {
        lua_pushnumber(lua, columns.m[i / 4][i % 4]);
        lua_rawseti(lua, -2, before + i + 1);
    }
}

static int push_matrix(lua_State *lua, sinew_mat3x4 matrix) {
    snl_push_result_table(lua, 3, 16);
    put_matrix(lua, &matrix, 0);
    return 1;
}

static int socket_matrix(lua_State *lua) {
    return push_matrix(lua, named_socket(lua));
}

static int bone_matrix(lua_State *lua) {
    return push_matrix(lua, named_bone(lua));
}

static int palette(lua_State *lua) {
    snl_instance(lua, 1);
    lua_settop(lua, 3);
    const int32_t skin = lua_isnil(lua, 2) ? 0 : (int32_t)snl_integer(lua, 2, "the skin", 1, INT32_MAX) - 1;
    snl_push_result_table(lua, 3, 0);
    sinew_instance *instance = snl_instance(lua, 1);
    const sinew_skin_info *info = sinew_get_skin(model_of(instance), skin);
    if (!info) {
        snl_fail(lua, "no skin %d; the model has %d", (int)skin + 1,
                 (int)sinew_skin_count(model_of(instance)));
    }
    const sinew_mat3x4 *matrices = need_output(lua, sinew_palette(instance, skin));
    lua_Integer length = 0;
    for (int32_t joint = 0; joint < info->joint_count; joint++, length += 16) {
        put_matrix(lua, &matrices[joint], length);
    }
    for (lua_Integer stale = (lua_Integer)lua_rawlen(lua, -1); stale > length; stale--) {
        lua_pushnil(lua);
        lua_rawseti(lua, -2, stale);
    }
    return 1;
}

static int morph(lua_State *lua) {
    sinew_instance *instance = snl_instance(lua, 1);
    const int32_t found = snl_find(lua, 2, instance, SNL_MORPH);
    const float *weights = need_output(lua, sinew_morph_weights(instance));
    return snl_push_numbers(lua, &weights[found], 1);
}

/* ---- Snapshots */

static int capture(lua_State *lua) {
    sinew_instance *instance = snl_instance(lua, 1);
    sinew_capture(instance, snl_find(lua, 2, instance, SNL_SNAPSHOT));
    return 0;
}

static int store_frame(lua_State *lua) {
    sinew_instance *instance = snl_instance(lua, 1);
    const sinew_snapshot snapshot = snl_find(lua, 2, instance, SNL_SNAPSHOT);
    const sinew_clip clip = snl_find(lua, 3, instance, SNL_CLIP);
    if (!sinew_store_frame(instance, snapshot, clip, snl_number_or(lua, 4, "the time", 0))) {
        snl_fail(lua, "the clip \"%s\" cannot be stored", lua_tostring(lua, 3));
    }
    return 0;
}

static bool have_same_bones(const sinew_model *a, const sinew_model *b) {
    bool same = sinew_bone_count(a) == sinew_bone_count(b) && sinew_morph_count(a) == sinew_morph_count(b);
    for (sinew_bone bone = 0; same && a != b && bone < sinew_bone_count(a); bone++) {
        same = strcmp(sinew_get_bone(a, bone)->name, sinew_get_bone(b, bone)->name) == 0;
    }
    return same;
}

static int store_pose(lua_State *lua) {
    sinew_instance *instance = snl_instance(lua, 1);
    const sinew_snapshot snapshot = snl_find(lua, 2, instance, SNL_SNAPSHOT);
    sinew_instance *other = snl_instance(lua, 3);
    if (!have_same_bones(model_of(instance), model_of(other))) {
        snl_fail(lua, "the two instances must have the same bones and morphs");
    }
    if (!sinew_store_pose(instance, snapshot, need_output(lua, sinew_local_pose(other)),
                          sinew_morph_weights(other))) {
        snl_fail(lua, "the other instance's pose is not finite");
    }
    return 0;
}

/* ---- Masks */

static int change_mask(lua_State *lua, bool (*change)(sinew_instance *, sinew_mask, sinew_bone, float)) {
    sinew_instance *instance = snl_instance(lua, 1);
    const sinew_mask mask = snl_find(lua, 2, instance, SNL_MASK);
    const sinew_bone bone = snl_find(lua, 3, instance, SNL_BONE);
    change(instance, mask, bone, snl_number(lua, 4, "the weight"));
    return 0;
}

static int set_mask_bone(lua_State *lua) {
    return change_mask(lua, sinew_set_mask_bone);
}

static int set_mask_branch(lua_State *lua) {
    return change_mask(lua, sinew_set_mask_branch);
}

static int reset_mask(lua_State *lua) {
    sinew_instance *instance = snl_instance(lua, 1);
    sinew_set_mask(instance, snl_find(lua, 2, instance, SNL_MASK), NULL);
    return 0;
}

static int mask_weight(lua_State *lua) {
    const sinew_instance *instance = snl_instance(lua, 1);
    const float *weights = sinew_mask_weights(instance, snl_find(lua, 2, instance, SNL_MASK));
    return snl_push_numbers(lua, &weights[snl_find(lua, 3, instance, SNL_BONE)], 1);
}

const luaL_Reg snl_pose_methods[] = {{"socket", socket_pose},
                                     {"socket_matrix", socket_matrix},
                                     {"bone", bone_pose},
                                     {"bone_matrix", bone_matrix},
                                     {"local_bone", local_bone},
                                     {"palette", palette},
                                     {"morph", morph},
                                     {"capture", capture},
                                     {"store_frame", store_frame},
                                     {"store_pose", store_pose},
                                     {"set_mask_bone", set_mask_bone},
                                     {"set_mask_branch", set_mask_branch},
                                     {"reset_mask", reset_mask},
                                     {"mask_weight", mask_weight},
                                     {NULL, NULL}};
