#include "support/saved.h"

#include "base/hash.h"
#include "support/harness.h"

saved save(const sinew_instance *instance) {
    saved block = {.size = sinew_save(instance, NULL, 0)};
    block.bytes = (unsigned char *)text("%*s", (int)block.size, "");
    if (sinew_save(instance, block.bytes, block.size) != block.size) {
        ck_abort_msg("a block has another size than was asked for");
    }
    return block;
}

bool same_blocks(saved a, saved b) {
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

static uint64_t with_floats(uint64_t hash, const void *floats, size_t size) {
    for (size_t i = 0; i < size / sizeof(float); i++) {
        hash = isfinite(((const float *)floats)[i]) ? hash : 0;
    }
    return hash ? sn_hash_numbers(hash, floats, size / sizeof(float), sizeof(float)) : 0;
}

static uint64_t with_happenings(uint64_t hash, const sinew_instance *instance) {
    const sinew_animator *animator = sinew_instance_animator(instance);
    const sinew_motion motion = sinew_root_motion(instance);
    sinew_event event;
    hash = with_floats(hash, &motion, sizeof motion);
    for (int32_t i = 0; sinew_get_event(instance, i, &event); i++) {
        const float floats[] = {(float)strlen(event.name),
                                (float)strlen(event.clip_name),
                                (float)event.id,
                                (float)event.clip,
                                event.weight,
                                event.moment};
        hash = with_floats(hash, floats, sizeof floats);
    }
    for (sinew_machine i = 0; i < sinew_machine_count(animator); i++) {
        const float floats[] = {(float)sinew_current_state(instance, i), sinew_state_time(instance, i)};
        hash = with_floats(hash, floats, sizeof floats);
    }
    return with_floats(hash, &(float){(float)sinew_dropped_events(instance)}, sizeof(float));
}

uint64_t outputs_hash(sinew_instance *instance) {
    const sinew_model *model = sinew_animator_model(sinew_instance_animator(instance));
    const size_t bones = (size_t)sinew_bone_count(model);
    uint64_t hash = with_floats(with_happenings(1, instance), sinew_local_pose(instance),
                                bones * sizeof(sinew_transform));
    hash = with_floats(hash, sinew_model_pose(instance), bones * sizeof(sinew_mat3x4));
    return with_floats(hash, sinew_morph_weights(instance), (size_t)sinew_morph_count(model) * sizeof(float));
}
