#include "fuzz/exercise.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/host.h"

enum { FRAMES = 5, MOST_STIRRED = 24, MOST_SKINNED_VERTICES = 1000, CROWD = 3 };

/* Has a sanitizer check that the memory is there. */
static void touch(const void *memory, size_t size) {
    static volatile uint8_t sink;
    if (memory && size > 0) {
        sink = ((const uint8_t *)memory)[0];
        sink = sink ^ ((const uint8_t *)memory)[size - 1];
    }
}

static void touch_text(const char *text) {
    REQUIRE(text);
    touch(text, strlen(text) + 1);
}

static float any_number(uint64_t *seed, float low, float high) {
    static const float extremes[] = {0, 1e-45F, 1e-20F, -1, 86400, 1e9F, -1e20F, FLT_MAX, INFINITY, NAN};
    if (draw(seed, 24) == 0) {
        return extremes[draw(seed, SN_COUNT(extremes))];
    }
    const float share = fminf(fmaxf((float)draw(seed, 1400) / 1000 - 0.2F, 0), 1);
    return low * (1 - share) + high * share;
}

static void stir_controller(sinew_instance *instance, sinew_controller controller, uint64_t *seed) {
    const sinew_controller_info *info = sinew_get_controller(sinew_instance_animator(instance), controller);
    const float value = any_number(seed, info->min, info->max);
    (draw(seed, 4) ? sinew_set : sinew_advance)(instance, controller, value);
    float vector[4];
    for (int i = 0; i < info->vector_size; i++) {
        vector[i] = any_number(seed, -1, 2);
    }
    if (info->vector_size == 4) {
        sinew_set_rotation(instance, controller, vector[0], vector[1], vector[2], vector[3]);
    } else if (info->vector_size == 3) {
        sinew_set_vector(instance, controller, vector[0], vector[1], vector[2]);
    }
}

static bool cast_on_slope(void *user, const sinew_ray *ray, sinew_hit *hit) {
    (void)user;
    *hit = (sinew_hit){ray->origin[1] - 0.2F * ray->origin[0], {-0.2F, 1, 0}};
    return true;
}

/* A handle that is out of range is refused, so each deed is tried whatever the animator has. */
static void give_order(sinew_instance *instance, uint64_t *seed) {
    const sinew_animator *animator = sinew_instance_animator(instance);
    const sinew_clip clip = (sinew_clip)draw(seed, sinew_clip_count(animator));
    const sinew_machine machine = (sinew_machine)draw(seed, sinew_machine_count(animator));
    const sinew_slot slot = (sinew_slot)draw(seed, sinew_slot_count(animator));
    const sinew_snapshot snapshot = (sinew_snapshot)draw(seed, sinew_snapshot_count(animator));
    const sinew_bone bone = (sinew_bone)draw(seed, sinew_bone_count(sinew_animator_model(animator)));
    const float amount = any_number(seed, 0, 1);
    switch (draw(seed, 10)) {
    case 0:
        sinew_set_state(instance, machine, (sinew_state)draw(seed, sinew_state_count(animator, machine)),
                        amount);
        break;
    case 1:
    case 2:
        sinew_play(instance, slot, clip,
                   &(sinew_play_options){.speed = any_number(seed, -2, 2), .skip = amount});
        break;
    case 3:
        sinew_stop(instance, slot, amount);
        break;
    case 4:
        sinew_capture(instance, snapshot);
        break;
    case 5:
        sinew_store_frame(instance, snapshot, clip, amount);
        break;
    case 6:
        sinew_set_mask_branch(instance, (sinew_mask)draw(seed, sinew_mask_count(animator)), bone, amount);
        break;
    case 7:
        sinew_set_detail(instance, (int32_t)draw(seed, 5));
        break;
    case 8:
        sinew_set_transform(instance, &(sinew_transform){{amount, 0, 1}, {0, amount, 0, 1}, {1, 1, 1}});
        break;
    default:
        sinew_set_ground(instance, &(sinew_ground){cast_on_slope, NULL});
    }
}

void stir_and_update(sinew_instance *instance, uint64_t *seed) {
    const int32_t count = sinew_controller_count(sinew_instance_animator(instance));
    for (int32_t i = 0; i < count && i < MOST_STIRRED; i++) {
        stir_controller(instance, (sinew_controller)draw(seed, count), seed);
    }
    for (int i = 0; i < 4; i++) {
        give_order(instance, seed);
    }
    sinew_update(instance, any_number(seed, 0, 0.4F));
}

void read_outputs(sinew_instance *instance) {
    const sinew_animator *animator = sinew_instance_animator(instance);
    const sinew_model *model = sinew_animator_model(animator);
    touch(sinew_local_pose(instance), sinew_bone_count(model) * sizeof(sinew_transform));
    touch(sinew_model_pose(instance), sinew_bone_count(model) * sizeof(sinew_mat3x4));
    touch(sinew_morph_weights(instance), sinew_morph_count(model) * sizeof(float));
    for (int32_t i = 0; i < sinew_skin_count(model); i++) {
        touch(sinew_palette(instance, i), sinew_get_skin(model, i)->joint_count * sizeof(sinew_mat3x4));
    }
    for (sinew_socket i = 0; i < sinew_socket_count(animator); i++) {
        REQUIRE(sinew_socket_pose(instance, i, &(sinew_mat3x4){0}));
    }
    for (sinew_machine i = 0; i < sinew_machine_count(animator); i++) {
        touch_text(sinew_state_name(animator, i, sinew_current_state(instance, i)));
    }
    for (sinew_slot i = 0; i < sinew_slot_count(animator); i++) {
        REQUIRE(sinew_playing(instance, i) < sinew_clip_count(animator));
    }
    sinew_event event;
    for (int32_t i = 0; sinew_get_event(instance, i, &event); i++) {
        touch_text(event.name);
        touch_text(event.clip_name);
    }
}

static void skin_meshes(sinew_instance *instance) {
    static float positions[3 * MOST_SKINNED_VERTICES];
    static float normals[3 * MOST_SKINNED_VERTICES];
    const sinew_model *model = sinew_animator_model(sinew_instance_animator(instance));
    for (int32_t i = 0; i < sinew_mesh_count(model); i++) {
        const uint32_t count = sinew_get_mesh(model, i)->vertex_count;
        if (count <= MOST_SKINNED_VERTICES) {
            const size_t unused = 3 * (size_t)(MOST_SKINNED_VERTICES - count); /* so an overrun shows */
            REQUIRE(sinew_skin_mesh(instance, i, positions + unused, normals + unused));
        }
    }
}

static sn_bytes saved_block(const sinew_instance *instance) {
    const size_t size = sinew_save(instance, NULL, 0);
    uint8_t *block = malloc(size);
    REQUIRE(block && sinew_save(instance, block, size) == size);
    REQUIRE(size <= sinew_save_bound(sinew_instance_animator(instance)));
    return (sn_bytes){block, size};
}

/* It may take memory only for the fade of a switch, and then the twin has been switched too. */
static void copy_state(const sinew_instance *instance, sinew_instance *twin) {
    const sn_bytes block = saved_block(instance);
    REQUIRE(sinew_restore(twin, block.data, block.size));
    const sn_bytes again = saved_block(twin);
    REQUIRE(again.size == block.size && memcmp(again.data, block.data, block.size) == 0);
    free((void *)block.data);
    free((void *)again.data);
}

/* A crowd of twins gives the instance's own pose. */
static void pose_twins(sinew_instance *instance, sinew_instance *twin, sinew_workspace *workspace) {
    sinew_output output = {.kind = SINEW_OUTPUT_MODEL_POSE};
    const size_t size = sinew_output_size(sinew_instance_animator(instance), &output);
    float *poses = output.memory = malloc(CROWD * size + 1);
    sinew_instance *const twins[CROWD] = {twin, twin, twin};
    REQUIRE(poses);
    if (size > 0) {
        REQUIRE(sinew_pose_crowd(workspace, &(sinew_crowd){twins, &output, .output_count = 1}, 0, CROWD));
        const float *own = (const float *)sinew_model_pose(instance);
        for (size_t i = 0; i < size / sizeof(float); i++) {
            REQUIRE(own[i] == poses[i] || !isfinite(own[i]) || !isfinite(poses[i]));
        }
    }
    free(poses);
}

static void exercise_animator(const sinew_animator *animator, uint64_t seed) {
    sinew_instance *instance = sinew_instance_create(animator, NULL);
    sinew_instance *twin = sinew_instance_create(animator, &(sinew_instance_options){.crowd = true});
    sinew_workspace *workspace = sinew_workspace_create(animator, NULL);
    bool has_memory = instance && twin && workspace;
    for (int frame = 0; has_memory && frame < FRAMES; frame++) {
        stir_and_update(instance, &seed);
        read_outputs(instance);
        if (frame == FRAMES - 2) {
            const sinew_switch_options options = {.fade = 0.5F, .carry_on = draw(&seed, 2)};
            copy_state(instance, twin);
            pose_twins(instance, twin, workspace);
            has_memory = sinew_switch(instance, animator, &options) && sinew_switch(twin, animator, &options);
        }
    }
    if (has_memory) {
        copy_state(instance, twin);
        skin_meshes(instance);
    }
    sinew_workspace_destroy(workspace);
    sinew_instance_destroy(twin);
    sinew_instance_destroy(instance);
}

static void read_mesh(const sinew_model *model, int32_t index) {
    const sinew_mesh_info *mesh = sinew_get_mesh(model, index);
    const size_t vertices = mesh->vertex_count;
    REQUIRE(sinew_get_bone(model, mesh->bone));
    REQUIRE(mesh->first_morph + mesh->morph_count <= sinew_morph_count(model));
    touch(mesh->positions, 3 * vertices * sizeof(float));
    touch(mesh->normals, 3 * vertices * sizeof(float));
    touch(mesh->uvs, 2 * vertices * sizeof(float));
    touch(mesh->colors, 3 * vertices * sizeof(float));
    touch(mesh->weights, mesh->influence_count * vertices * sizeof(float));
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        REQUIRE(mesh->triangles[i] < vertices);
    }
    for (size_t i = 0; i < mesh->influence_count * vertices; i++) {
        REQUIRE(mesh->joints[i] < sinew_get_skin(model, mesh->skin)->joint_count);
    }
    for (int32_t i = 0; i < mesh->morph_count; i++) {
        const sinew_morph_target *target = sinew_get_morph_target(model, index, i);
        REQUIRE(target->count == 0 || target->vertices[target->count - 1] < vertices);
        touch(target->positions, 3 * sizeof(float) * target->count);
        touch(target->normals, 3 * sizeof(float) * target->count);
    }
    for (int32_t i = 0; i < mesh->surface_count; i++) {
        const sinew_surface *surface = sinew_get_surface(model, index, i);
        REQUIRE((uint64_t)surface->first_triangle + surface->triangle_count <= mesh->triangle_count);
        touch(surface->image, surface->image_size);
    }
}

static void read_model(const sinew_model *model) {
    for (sinew_bone i = 0; i < sinew_bone_count(model); i++) {
        REQUIRE(sinew_get_bone(model, i)->parent < i);
        REQUIRE(sinew_find_bone(model, sinew_get_bone(model, i)->name) == i);
    }
    for (int32_t i = 0; i < sinew_morph_count(model); i++) {
        touch_text(sinew_morph_name(model, i));
    }
    for (int32_t i = 0; i < sinew_mesh_count(model); i++) {
        read_mesh(model, i);
    }
}

#define PLAYING_RULES "{\"type\": \"snapshot\", \"id\": 0}, {\"type\": \"slot\"}"

/* The last fits any model, and the others are tried first in turn. */
static const char *const animators_of_any_model[] = {
    "{\"root_motion\": {\"bone\": \"#0\"}, \"rules\": [" PLAYING_RULES ","
    " {\"type\": \"animation\", \"clip\": \"#0\", \"weight\": 0.5}]}",
    "{\"libraries\": [{\"file\": \"input\", \"prefix\": \"own/\"}], \"rules\": [" PLAYING_RULES ","
    " {\"type\": \"spring\", \"bones\": [\"#0/\"]}]}",
    "{\"libraries\": [{\"file\": \"input\", \"prefix\": \"own/\", "
    " \"retarget\": {\"#0\": \"#0\", \"#1\": \"#1\"}}],"
    " \"rules\": [" PLAYING_RULES ", {\"type\": \"mirror\", \"weight\": 0.5}]}",
    "{\"rules\": [" PLAYING_RULES "]}"};

static bool exercise_with(const char *text, const sinew_load_options *options, uint64_t seed) {
    sinew_animator *animator = sinew_animator_load_memory(text, strlen(text), NULL, options, NULL);
    if (animator) {
        exercise_animator(animator, seed);
    }
    sinew_animator_destroy(animator);
    return animator != NULL;
}

static void exercise_model(const sinew_model *model, const sinew_load_options *options, uint64_t seed) {
    const size_t last = SN_COUNT(animators_of_any_model) - 1;
    sinew_load_options sharing = *options;
    sharing.model = model;
    read_model(model);
    if (!exercise_with(animators_of_any_model[draw(&seed, last)], &sharing, seed)) {
        exercise_with(animators_of_any_model[last], &sharing, seed);
    }
}

bool exercise_animator_file(const char *path, const sinew_load_options *options, uint64_t seed) {
    sinew_error error;
    sinew_animator *animator = sinew_animator_load(path, options, &error);
    REQUIRE((animator != NULL) == (error.status == SINEW_OK));
    if (animator && !options->model) {
        read_model(sinew_animator_model(animator));
    }
    if (animator) {
        exercise_animator(animator, seed);
    }
    sinew_animator_destroy(animator);
    return animator != NULL;
}

bool exercise_model_file(const char *path, const sinew_load_options *options, uint64_t seed) {
    sinew_error error;
    sinew_model *model = sinew_model_load(path, options, &error);
    REQUIRE((model != NULL) == (error.status == SINEW_OK));
    if (model) {
        exercise_model(model, options, seed);
    }
    sinew_model_destroy(model);
    return model != NULL;
}
