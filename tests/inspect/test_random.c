/* Random animators that nest all rule types: an ordinary instance, and a twin that is looked at. */
#include <string.h>

#include "animator/instance.h"
#include "inspect/messages.h"
#include "support/random_animator.h"
#include "support/rig.h"
#include "support/saved.h"

enum { SEEDS = 2, ANIMATORS = 20, FRAMES = 16 };

static const char *file;

static void require(bool holds, const char *what, int frame) {
    if (!holds) {
        ck_abort_msg("%s in frame %d of %.1800s", what, frame, strstr(file, "\"rules\""));
    }
}

static void step(sinew_instance *instance, uint64_t seed) {
    if (random_next(&seed) % 20 == 0) {
        sinew_switch(instance, sinew_instance_animator(instance), &(sinew_switch_options){.fade = 0.2F});
    }
    random_input(instance, &seed);
    sinew_layer_over(instance, NULL, 1);
    sinew_update(instance, random_between(&seed, 0, 0.15F));
}

/* The short cuts that tracing does without only change roundings. */
static float gap_of_trace(const sn_inspection *seen) {
    const sn_inspected *inspected = seen->inspected;
    int32_t last = inspected->rule_count - 1;
    while (inspected->rules[last].parent != SINEW_NONE) {
        last = inspected->rules[last].parent;
    }
    float most = 0;
    for (sinew_bone bone = 0; bone < inspected->animator->hierarchy.bone_count; bone++) {
        const sinew_transform a = sn_pose_get(seen->rules[last].after, bone);
        const sinew_transform b = sn_pose_get(seen->pose, bone);
        float agreement = 0;
        for (int i = 0; i < 4; i++) {
            agreement += a.rotation[i] * b.rotation[i];
            most = fmaxf(most, fabsf(a.position[i % 3] - b.position[i % 3]));
        }
        most = fmaxf(most, fabsf(1 - fabsf(agreement)));
    }
    return most;
}

static void check_shares(const sn_inspection *seen, int frame) {
    for (int32_t i = 0; i < seen->inspected->rule_count; i++) {
        const sn_rule_state *rule = &seen->rules[i];
        const int32_t parent = seen->inspected->rules[i].parent;
        const float most = parent != SINEW_NONE ? seen->rules[parent].shown : 1;
        require(rule->shown >= 0 && rule->shown <= most + 1e-5F, "a rule shows more than what holds it",
                frame);
        require(rule->idle == SN_WORKS || rule->shown == 0, "an idle rule shows", frame);
        require(rule->idle != SN_HIDDEN || rule->blamed > i, "an earlier rule hides a later one", frame);
    }
}

static void check_twins(const sinew_animator *plain, const sn_inspected *inspected, uint64_t seed) {
    const size_t matrices = (size_t)plain->hierarchy.bone_count * sizeof(sinew_mat3x4);
    sinew_instance *alone = sinew_instance_create(plain, NULL);
    sinew_instance *twin = sinew_instance_create(inspected->animator, NULL);
    sinew_instance *restored = sinew_instance_create(inspected->animator, NULL);
    sn_inspection *seen = sn_inspection_create(inspected);
    sn_writer writer = {.text = NULL};
    require(sinew_instance_size(alone) == sinew_instance_size(twin), "an instance has another size", 0);
    for (int frame = 0; frame < FRAMES; frame++) {
        step(alone, seed + 1000 * (uint64_t)frame);
        step(twin, seed + 1000 * (uint64_t)frame);
        const saved block = save(alone);
        require(sinew_restore(restored, block.bytes, block.size), "a block is refused", frame);
        const sinew_instance *const all[] = {restored, alone, twin};
        for (int i = 0; i < 3; i++) {
            require(sn_inspect(seen, all[i]), "an instance is refused", frame);
            require(memcmp(seen->model, sinew_model_pose(alone), matrices) == 0, "the pose has other bits",
                    frame);
        }
        require(same_blocks(save(twin), block), "inspecting changes the state", frame);
        require(outputs_hash(twin) == outputs_hash(alone), "inspecting changes the outputs", frame);
        if (!twin->is_fading && twin->detail >= SN_MAX_BONE_DETAIL) {
            require(gap_of_trace(seen) < 1e-4F, text("the trace is off by %g", gap_of_trace(seen)), frame);
        }
        check_shares(seen, frame);
        sn_writer_clear(&writer);
        sn_put_causes(&writer, NULL, seen, frame);
        require(!writer.failed, "the causes cannot be written", frame);
    }
    sn_writer_free(&writer);
    sn_inspection_destroy(seen);
    sinew_instance_destroy(restored);
    sinew_instance_destroy(twin);
    sinew_instance_destroy(alone);
}

START_TEST(inspecting_gives_the_same_bits_and_changes_nothing) {
    const rig figure = rig_figure(7);
    sinew_model *model = sinew_model_load(rig_write(&figure), NULL, NULL);
    uint64_t seed = (uint64_t)_i;
    for (int i = 0; i < ANIMATORS; i++) {
        file = random_animator(&seed);
        const sinew_load_options options = {.model = model, .layer = i % 4 == 3};
        const sn_bytes bytes = {(const uint8_t *)file, strlen(file)};
        sinew_animator *plain =
            sinew_animator_load_memory(file, bytes.size, temp_path("random.json"), &options, NULL);
        sn_inspected *inspected = sn_inspected_load(temp_path("random.json"), &bytes, &options, NULL, NULL);
        ck_assert(plain && inspected);
        check_twins(plain, inspected, seed);
        sn_inspected_destroy(inspected);
        sinew_animator_destroy(plain);
    }
    sinew_model_destroy(model);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, inspecting_gives_the_same_bits_and_changes_nothing, 0, SEEDS);
}
