/* Properties of random animators that nest all rule types. */
#include <string.h>

#include "support/random_animator.h"
#include "support/rig.h"
#include "support/saved.h"

enum { SEEDS = 2, ANIMATORS = 12, FRAMES = 24 };

static sinew_model *model;
static const char *file;

/* One in four is a layer. */
static sinew_animator *load(sinew_simd simd) {
    sinew_error error;
    sinew_animator *animator = sinew_animator_load_memory(
        file, strlen(file), temp_path("random.json"),
        &(sinew_load_options){.model = model, .simd = simd, .layer = strlen(file) % 4 == 0}, &error);
    ck_assert_msg(animator, "%s", error.message);
    return animator;
}

static void require(bool holds, const char *what, int frame) {
    if (!holds) {
        ck_abort_msg("%s in frame %d of %.1800s", what, frame, strstr(file, "\"rules\""));
    }
}

static void for_random_animators(uint64_t seed,
                                 void (*check)(const sinew_animator *animator, uint64_t seed)) {
    const rig figure = rig_figure(7);
    model = sinew_model_load(rig_write(&figure), NULL, NULL);
    for (int i = 0; i < ANIMATORS; i++) {
        file = random_animator(&seed);
        sinew_animator *animator = load(SINEW_SIMD_BEST);
        check(animator, seed);
        sinew_animator_destroy(animator);
    }
    sinew_model_destroy(model);
}

/* Half a frame each, so that a block can be saved with inputs waiting. */
static void set_inputs(sinew_instance *instance, uint64_t seed, int frame) {
    seed += 1000 * (uint64_t)frame;
    if (random_next(&seed) % 40 == 0) {
        sinew_switch(instance, sinew_instance_animator(instance), &(sinew_switch_options){.fade = 0.2F});
    }
    random_input(instance, &seed);
    sinew_layer_over(instance, NULL, random_between(&seed, 0, 2));
}

static void update(sinew_instance *instance, uint64_t seed, int frame) {
    seed -= 1000 * (uint64_t)frame;
    sinew_update(instance, random_between(&seed, -0.02F, 0.15F));
}

static void check_replay(const sinew_animator *animator, uint64_t seed) {
    sinew_animator *again = load(SINEW_SIMD_SCALAR);
    sinew_instance *first = sinew_instance_create(animator, &(sinew_instance_options){.phase = 0.3F});
    saved blocks[FRAMES];
    uint64_t hashes[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        update(first, seed, frame);
        set_inputs(first, seed, frame);
        blocks[frame] = save(first);
        hashes[frame] = outputs_hash(first);
        require(blocks[frame].size <= sinew_save_bound(animator), "a block passes its bound", frame);
    }
    for (int start = 0; start < FRAMES; start += 3) {
        sinew_instance *fresh = sinew_instance_create(again, NULL);
        sinew_instance *instance = start % 2 ? fresh : first;
        require(sinew_restore(instance, blocks[start].bytes, blocks[start].size), "a block is refused",
                start);
        for (int frame = start; frame < FRAMES && frame < start + 6; frame++) {
            if (frame > start) {
                update(instance, seed, frame);
                set_inputs(instance, seed, frame);
            }
            require(outputs_hash(instance) == hashes[frame], "a replay has other outputs", frame);
            require(same_blocks(save(instance), blocks[frame]), "a replay saves other bytes", frame);
        }
        sinew_instance_destroy(fresh);
    }
    sinew_instance_destroy(first);
    sinew_animator_destroy(again);
}

START_TEST(restoring_and_replaying_gives_the_same_bits) {
    for_random_animators((uint64_t)_i, check_replay);
}
END_TEST

static void check_reading(const sinew_animator *animator, uint64_t seed) {
    sinew_instance *seen = sinew_instance_create(animator, NULL);
    sinew_instance *unseen = sinew_instance_create(animator, NULL);
    /* The unseen one has had another life, too. */
    for (int frame = 0; frame < 5; frame++) {
        set_inputs(unseen, seed + 1, frame);
        update(unseen, seed + 1, frame);
    }
    outputs_hash(unseen);
    sinew_reset(unseen);
    for (int frame = 0; frame < FRAMES; frame++) {
        const uint64_t before = outputs_hash(seen);
        uint64_t own = seed;
        random_input(seen, &own);
        random_input(unseen, &seed);
        require(outputs_hash(seen) == before, "an input shows before the update", frame);
        require(frame % 8 || outputs_hash(unseen) == before, "reading changes outputs", frame);
        update(seen, seed, frame);
        update(unseen, seed, frame);
        outputs_hash(seen);
        require(same_blocks(save(seen), save(unseen)), "reading or a reset changes a block", frame);
    }
    sinew_instance_destroy(seen);
    sinew_instance_destroy(unseen);
}

START_TEST(reading_outputs_changes_nothing_and_a_reset_leaves_nothing) {
    for_random_animators(100 + (uint64_t)_i, check_reading);
}
END_TEST

static void check_wild_input(const sinew_animator *animator, uint64_t seed) {
    sinew_instance *instance = sinew_instance_create(animator, NULL);
    for (int frame = 0; frame < 2 * FRAMES; frame++) {
        wild_input(instance, &seed);
        sinew_update(instance, frame % 2 ? wild_number(&seed) : 0.02F);
        require(outputs_hash(instance) != 0, "an output is not finite", frame);
        const saved block = save(instance);
        require(sinew_restore(instance, block.bytes, block.size), "a block is refused", frame);
    }
    sinew_instance_destroy(instance);
}

START_TEST(wild_input_leaves_outputs_finite_and_blocks_sound) {
    for_random_animators(200 + (uint64_t)_i, check_wild_input);
}
END_TEST

static void check_crowd(const sinew_animator *animator, uint64_t seed) {
    enum { COUNT = 3 };
    static sinew_mat3x4 poses[COUNT][RIG_MOST_BONES];
    const sinew_output output = {.kind = SINEW_OUTPUT_MODEL_POSE, .memory = poses, .stride = sizeof *poses};
    sinew_workspace *workspace = sinew_workspace_create(animator, NULL);
    sinew_instance *singles[COUNT];
    sinew_instance *members[COUNT];
    for (int i = 0; i < COUNT; i++) {
        singles[i] = sinew_instance_create(animator, NULL);
        members[i] = sinew_instance_create(animator, &(sinew_instance_options){.crowd = true});
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < 2 * COUNT; i++) {
            sinew_instance *instance = (i < COUNT ? singles : members)[i % COUNT];
            set_inputs(instance, seed + (uint64_t)(i % COUNT), frame);
            update(instance, seed + (uint64_t)(i % COUNT), frame);
        }
        const saved block = save(singles[0]);
        require(sinew_restore(members[0], block.bytes, block.size), "a block is refused", frame);
        sinew_pose_crowd(
            workspace, &(sinew_crowd){.instances = members, .outputs = &output, .output_count = 1}, 0, COUNT);
        for (int i = 0; i < COUNT; i++) {
            const void *pose = poses[i];
            require(memcmp(pose, sinew_model_pose(singles[i]), sinew_output_size(animator, &output)) == 0,
                    "a crowd has another pose", frame);
            require(sinew_dropped_events(members[i]) > 0 || same_blocks(save(members[i]), save(singles[i])),
                    "a crowd instance saves other bytes", frame);
        }
    }
    for (int i = 0; i < COUNT; i++) {
        sinew_instance_destroy(singles[i]);
        sinew_instance_destroy(members[i]);
    }
    sinew_workspace_destroy(workspace);
}

START_TEST(crowd_calls_equal_single_calls) {
    for_random_animators(300 + (uint64_t)_i, check_crowd);
}
END_TEST

static void check_carrying(const sinew_animator *animator, uint64_t seed) {
    file = random_animator(&seed);
    sinew_animator *other = load(SINEW_SIMD_BEST);
    sinew_instance *instance = sinew_instance_create(animator, &(sinew_instance_options){.phase = 0.7F});
    for (int frame = 0; frame < 2 * FRAMES; frame++) {
        random_input(instance, &seed);
        if (frame % 2 == 0) {
            const sinew_switch_options options = {.fade = 0.1F, .carry_on = true};
            ck_assert(sinew_switch(instance, frame / 8 % 2 ? other : animator, &options));
        } else {
            sinew_update(instance, random_between(&seed, 0, 0.3F));
        }
        require(outputs_hash(instance) != 0, "an output is not finite", frame);
        const saved block = save(instance);
        require(sinew_restore(instance, block.bytes, block.size), "a block is refused", frame);
    }
    sinew_instance_destroy(instance);
    sinew_animator_destroy(other);
}

START_TEST(carrying_on_in_any_other_animator_leaves_a_sound_state) {
    for_random_animators(400 + (uint64_t)_i, check_carrying);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, restoring_and_replaying_gives_the_same_bits, 0, SEEDS);
    tcase_add_loop_test(tests, reading_outputs_changes_nothing_and_a_reset_leaves_nothing, 0, SEEDS);
    tcase_add_loop_test(tests, wild_input_leaves_outputs_finite_and_blocks_sound, 0, SEEDS);
    tcase_add_loop_test(tests, carrying_on_in_any_other_animator_leaves_a_sound_state, 0, SEEDS);
    tcase_add_loop_test(tests, crowd_calls_equal_single_calls, 0, SEEDS);
}
