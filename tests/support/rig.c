#include "support/rig.h"

#include <string.h>

sinew_transform *rig_add(rig *self, const char *name, const char *parent, float x, float y, float z) {
    int above = self->count - 1;
    while (above >= 0 && !(parent && strcmp(self->bones[above].name, parent) == 0)) {
        above--;
    }
    ck_assert(self->count < RIG_MOST_BONES && (above >= 0 || !parent));
    self->bones[self->count] = (struct rig_bone){name, above, {{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}}};
    return &self->bones[self->count++].rest;
}

rig rig_chain(int count, float x, float y, float z) {
    rig self = {0};
    rig_add(&self, "b0", NULL, 0, 0, 0);
    for (int i = 1; i < count; i++) {
        rig_add(&self, text("b%d", i), self.bones[i - 1].name, x, y, z);
    }
    return self;
}

static void add_side(rig *self, char side, float x) {
    static const struct {
        const char *name, *parent;
        float x, y, z;
    } bones[] = {{"eye", "head", 0.03F, 0.1F, 0.1F}, {"arm", "chest", 0.2F, 0.1F, 0},
                 {"forearm", NULL, 0.3F, 0, 0},      {"hand", NULL, 0.25F, 0, 0},
                 {"thigh", "hips", 0.1F, 0, 0},      {"shin", NULL, 0, -0.45F, 0},
                 {"foot", NULL, 0, -0.45F, 0},       {"toe", NULL, 0, -0.05F, 0.15F}};
    for (size_t i = 0; i < sizeof bones / sizeof *bones; i++) {
        rig_add(self, text("%s.%c", bones[i].name, side),
                bones[i].parent ? bones[i].parent : self->bones[self->count - 1].name, x * bones[i].x,
                bones[i].y, bones[i].z);
    }
    for (int i = 0; i < 9; i++) {
        rig_add(self, text("f%d%d.%c", i / 3, i % 3, side),
                i % 3 ? self->bones[self->count - 1].name : text("hand.%c", side), x * 0.04F, 0,
                0.002F * (float)i);
    }
}

rig rig_figure(uint64_t seed) {
    rig self = {.seed = seed};
    rig_add(&self, "hips", NULL, 0, 1, 0);
    rig_add(&self, "spine", "hips", 0, 0.15F, 0);
    rig_add(&self, "chest", "spine", 0, 0.2F, 0);
    rig_add(&self, "neck", "chest", 0, 0.2F, 0);
    rig_add(&self, "head", "neck", 0, 0.1F, 0);
    for (int i = 0; i < 5; i++) {
        rig_add(&self, text("tail%d", i), i ? text("tail%d", i - 1) : "hips", 0, 0, -0.15F);
    }
    add_side(&self, 'L', 1);
    add_side(&self, 'R', -1);
    for (int i = 0; i < self.count; i++) {
        rig_random_rotation(&seed, 0.1F, self.bones[i].rest.rotation);
    }
    return self;
}

static sinew_animator *load(const char *model_path, const char *members, const sinew_load_options *options,
                            sinew_error *error) {
    const char *content = json(text("{'model': '%s', %s}", strrchr(model_path, '/') + 1, members));
    return sinew_animator_load_memory(content, strlen(content), text("%s.json", model_path), options, error);
}

sinew_animator *rig_animator(const char *model_path, const char *members, const sinew_load_options *options) {
    sinew_error error;
    sinew_animator *animator = load(model_path, members, options, &error);
    ck_assert_msg(animator, "%s", error.message);
    return animator;
}

const char *rig_error(const char *model_path, const char *members) {
    sinew_error error;
    ck_assert_msg(!load(model_path, members, NULL, &error), "this loads: %s", members);
    return text("%s", error.message);
}

void rig_random_rotation(uint64_t *seed, float spread, float rotation[4]) {
    float squared = 0;
    for (int i = 0; i < 4; i++) {
        rotation[i] = i == 3 && spread < 1 ? 1 : random_between(seed, -spread, spread);
        squared += rotation[i] * rotation[i];
    }
    for (int i = 0; i < 4; i++) {
        rotation[i] /= sqrtf(squared);
    }
}

static void stir_controller(const sinew_controller_info *info, sinew_instance *instance,
                            sinew_controller controller, uint64_t *seed) {
    const uint32_t choice = random_next(seed) % 6;
    const float value = random_between(seed, info->min, info->max);
    if (choice == 0) {
        sinew_advance(instance, controller, value - info->max / 2);
    } else {
        const float choices[] = {0, info->min, info->min, info->max, value, value};
        sinew_set(instance, controller, choices[choice]);
    }
    float v[4];
    for (int i = 0; i < 4; i++) {
        v[i] = info->vector[i] + random_between(seed, -0.5F, 0.5F);
    }
    if (info->vector_size == 3) {
        sinew_set_vector(instance, controller, v[0], v[1], v[2]);
    } else if (info->vector_size == 4 && choice % 2) {
        sinew_set_vector(instance, controller, 200 * v[0], 200 * v[1], 200 * v[2]);
    } else if (info->vector_size == 4) {
        sinew_set_rotation(instance, controller, v[0], v[1], v[2], v[3]);
    }
}

void rig_stir(const sinew_animator *animator, sinew_instance *instance, uint64_t *seed) {
    for (sinew_controller i = 0; i < sinew_controller_count(animator); i++) {
        stir_controller(sinew_get_controller(animator, i), instance, i, seed);
    }
    sinew_transform place;
    rig_random_rotation(seed, 0.3F, place.rotation);
    for (int i = 0; i < 3; i++) {
        place.position[i] = random_between(seed, -0.2F, 0.2F);
        place.scale[i] = random_between(seed, 0.8F, 1.2F);
    }
    sinew_set_transform(instance, &place);
    for (sinew_snapshot i = 0; i < sinew_snapshot_count(animator); i++) {
        const uint32_t choice = random_next(seed) % 32;
        if (choice < 4) {
            sinew_capture(instance, i);
        } else if (choice - 4 < (uint32_t)sinew_clip_count(animator)) {
            sinew_store_frame(instance, i, (sinew_clip)(choice - 4), random_between(seed, 0, 1));
        }
    }
    for (sinew_slot i = 0; i < sinew_slot_count(animator); i++) {
        const sinew_play_options options = {.speed = random_between(seed, -3, 3)};
        sinew_play(instance, i, (sinew_clip)(random_next(seed) % 16), &options);
    }
    for (sinew_machine i = 0; i < sinew_machine_count(animator); i++) {
        const float fade = random_between(seed, 0, 0.3F);
        sinew_set_state(instance, i, (sinew_state)(random_next(seed) % 24), fade);
    }
    const uint32_t bones = (uint32_t)sinew_bone_count(sinew_animator_model(animator));
    for (sinew_mask i = 0; i < sinew_mask_count(animator); i++) {
        const sinew_bone bone = (sinew_bone)(random_next(seed) % bones);
        sinew_set_mask_branch(instance, i, bone, random_between(seed, -1, 2));
    }
}

void rig_single_output(const sinew_animator *animator, sinew_instance *instance, const sinew_output *output,
                       void *memory) {
    const sinew_model *model = sinew_animator_model(animator);
    sinew_mat3x4 sockets[RIG_MOST_BONES];
    const sinew_mat3x4 *matrices = sockets;
    int32_t count = 0;
    switch (output->kind) {
    case SINEW_OUTPUT_MORPH_WEIGHTS:
        memcpy(memory, sinew_morph_weights(instance), (size_t)sinew_morph_count(model) * sizeof(float));
        return;
    case SINEW_OUTPUT_PALETTE:
        matrices = sinew_palette(instance, output->skin);
        count = sinew_get_skin(model, output->skin)->joint_count;
        break;
    case SINEW_OUTPUT_MODEL_POSE:
        matrices = sinew_model_pose(instance);
        count = sinew_bone_count(model);
        break;
    case SINEW_OUTPUT_SOCKETS:
        while (count < RIG_MOST_BONES && sinew_socket_pose(instance, count, &sockets[count])) {
            count++;
        }
        break;
    }
    if (output->as_4x4) {
        sinew_to_mat4(matrices, (size_t)count, memory);
    } else {
        memcpy(memory, matrices, (size_t)count * sizeof *matrices);
    }
}
