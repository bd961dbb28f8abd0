/* Saving, restoring and resetting. test_random_replays.c has the properties on random animators. */
#include <stdlib.h>
#include <string.h>

#include "animator/saved.h"
#include "base/hash.h"
#include "support/animating.h"
#include "support/ledger.h"
#include "support/random_animator.h"
#include "support/rig.h"
#include "support/rig_rules.h"
#include "support/saved.h"

static const char slide[] = "'controllers': {'c': {'value': 1}},"
                            "'rules': [{'type': 'animation', 'clip': 'Slide', 'weight': 'c'}]";

static void restore(actor doll, const saved *block) {
    ck_assert(sinew_restore(doll.instance, block->bytes, block->size));
}

START_TEST(a_restore_shows_the_saved_moment_and_keeps_what_was_set_since) {
    const actor doll = animate(slide);
    sinew_update(doll.instance, 0.25F);
    sinew_set(doll.instance, 0, 0.5F);
    const saved block = save(doll.instance);
    sinew_set(doll.instance, 0, 1);
    sinew_update(doll.instance, 0.5F);
    assert_near(x_of(doll, "hips"), 7.5, 1e-5);
    restore(doll, &block);
    assert_near(x_of(doll, "hips"), 2.5, 1e-5);
    sinew_update(doll.instance, 0.25F);
    assert_near(x_of(doll, "hips"), 2.5, 1e-5);
}
END_TEST

START_TEST(the_level_of_detail_is_saved) {
    const actor doll = animate("'rules': [{'type': 'animation', 'clip': 'Five', 'detail': 2}]");
    const actor other = another_actor(doll, NULL);
    sinew_set_detail(doll.instance, 1);
    sinew_update(doll.instance, 0);
    sinew_set_detail(doll.instance, 2);
    const saved block = save(doll.instance);
    sinew_set_detail(other.instance, 0);
    restore(other, &block);
    assert_near(x_of(other, "hips"), 0, 0);
    sinew_update(other.instance, 0);
    assert_near(x_of(other, "hips"), 5, 0);
}
END_TEST

START_TEST(a_block_is_written_only_if_it_fits) {
    const actor doll = animate(slide);
    const size_t size = sinew_save(doll.instance, NULL, 0);
    unsigned char room[256];
    ck_assert_uint_le(size, 80);
    ck_assert_uint_le(size, sinew_save_bound(doll.animator));
    memset(room, 0xAB, sizeof room);
    ck_assert_uint_eq(sinew_save(doll.instance, room, size - 1), size);
    for (size_t i = 0; i < sizeof room; i++) {
        ck_assert_uint_eq(room[i], 0xAB);
    }
    ck_assert_uint_eq(sinew_save(doll.instance, room + 1, size), size);
    ck_assert_uint_eq(room[size + 1], 0xAB);
    ck_assert(sinew_restore(doll.instance, room + 1, sizeof room - 1));
}
END_TEST

START_TEST(a_block_is_little_endian) {
    const actor doll = animate(slide);
    sinew_set_detail(doll.instance, 0x01020304);
    sinew_set(doll.instance, 0, 0.75F);
    const saved block = save(doll.instance);
    ck_assert_mem_eq(block.bytes, "snw\1", 4);
    ck_assert_mem_eq(block.bytes + SN_BLOCK_NEXT_DETAIL, "\4\3\2\1", 4);
    ck_assert_mem_eq(block.bytes + SN_BLOCK_NUMBERS, "\0\0\0\0\0\0\xE8\x3F", 8);
}
END_TEST

START_TEST(a_stored_pose_takes_room_only_while_it_can_show) {
    const actor doll = animate("'rules': [{'type': 'snapshot', 'id': 0}]");
    const actor other = another_actor(doll, NULL);
    const size_t empty = save(doll.instance).size;
    sinew_store_frame(doll.instance, 0, sinew_find_clip(doll.animator, "Five"), 0);
    sinew_update(doll.instance, 0);
    const size_t one = save(doll.instance).size;
    ck_assert_uint_gt(one, empty);
    ck_assert_uint_le(one, empty + 40);
    sinew_store_frame(doll.instance, 0, sinew_find_clip(doll.animator, "Slide"), 1);
    const saved both = save(doll.instance);
    ck_assert_uint_eq(both.size, 2 * one - empty);
    restore(other, &both);
    assert_near(x_of(other, "hips"), 5, 0);
    sinew_update(other.instance, 0);
    assert_near(x_of(other, "hips"), 10, 0);
    ck_assert_uint_eq(save(other.instance).size, one);
}
END_TEST

START_TEST(a_fade_from_a_switch_is_saved_and_alone_allocates) {
    const actor ten = animate("'rules': [{'type': 'animation', 'clip': 'Ten'}]");
    const actor five = animate("'rules': [{'type': 'animation', 'clip': 'Five'}]");
    static ledger memory;
    const actor fresh =
        another_actor(five, &(sinew_instance_options){.allocator = LEDGER_ALLOCATOR(&memory)});
    sinew_update(ten.instance, 0);
    sinew_switch(ten.instance, five.animator, &(sinew_switch_options){.fade = 1});
    sinew_update(ten.instance, 0.2F);
    const saved fading = save(ten.instance);
    sinew_update(ten.instance, 1);
    const saved faded = save(ten.instance);
    memory = (ledger){.refuses_from = 1};
    restore(fresh, &faded);
    ck_assert_int_eq(memory.requests, 0);
    ck_assert(!sinew_restore(fresh.instance, fading.bytes, fading.size));
    ck_assert(same_blocks(save(fresh.instance), faded));

    memory = (ledger){0};
    for (int again = 0; again < 2; again++) {
        restore(fresh, &fading);
        assert_near(x_of(fresh, "hips"), 9, 1e-5);
        assert_near(x_of(fresh, "leg"), 8, 1e-5);
        sinew_update(fresh.instance, 0.2F);
        assert_near(x_of(fresh, "hips"), 8, 1e-5);
        restore(fresh, &faded);
        assert_near(x_of(fresh, "leg"), 0, 0);
    }
    sinew_reset(fresh.instance);
    ck_assert_int_eq(memory.requests, 1);
    sinew_switch(ten.instance, ten.animator, NULL);
}
END_TEST

START_TEST(another_animators_instance_refuses_a_block) {
    static const char *const others[] = {
        "'controllers': {'c': {'value': 1}}, 'rules': [{'type': 'animation', 'clip': 'Grow', 'weight': 'c'}]",
        "'controllers': {'d': {'value': 1}}, 'rules': [{'type': 'animation', 'clip': 'Slide', 'weight': "
        "'d'}]",
        "'controllers': {'c': {'value': 1, 'range': [0, 2]}},"
        "'rules': [{'type': 'animation', 'clip': 'Slide', 'weight': 'c'}]",
        "'controllers': {'c': {'value': 1}}, 'rules': [{'type': 'difference', 'clip': 'Slide', 'weight': "
        "'c'}]",
        "'controllers': {'c': {'value': 1}},"
        "'rules': [{'type': 'animation', 'clip': 'Slide', 'weight': 'c', 'bones': []}]"};
    const saved block = save(animate(slide).instance);
    for (size_t i = 0; i < SN_COUNT(others); i++) {
        const actor other = animate(others[i]);
        sinew_update(other.instance, 0.3F);
        const saved before = save(other.instance);
        ck_assert_msg(!sinew_restore(other.instance, block.bytes, block.size), "%s", others[i]);
        ck_assert(same_blocks(save(other.instance), before));
    }
}
END_TEST

static uint64_t fingerprint_of(const rig *figure, const char *name, const char *members,
                               const sinew_load_options *options) {
    size_t size = 0;
    const char *model = read_file(rig_write(figure), &size);
    sinew_animator *animator = rig_animator(write_bytes(name, model, size), members, options);
    const uint64_t fingerprint = sinew_animator_fingerprint(animator);
    sinew_animator_destroy(animator);
    return fingerprint;
}

static uint64_t fingerprint_with_inner(const rig *figure, const char *name, const char *inner) {
    write_text(name, json(inner));
    return fingerprint_of(figure, "a.gltf", text("'rules': [{'type': 'animator', 'file': '%s'}]", name),
                          NULL);
}

START_TEST(a_fingerprint_is_of_meaning_alone) {
    rig figure = rig_figure(7);
    const char *plain = "'rules': [{'type': 'animation', 'clip': 'swift', 'mode': 'overlay'}]";
    const char *respelt =
        "'comment': 'hello', 'version': 1, /* the same */"
        "'Rules': [{'mode': 'OVERLAY', 'clip': 'swift', 'type': 'Animation', 'extras': 3},]";
    const uint64_t first = fingerprint_of(&figure, "a.gltf", plain, NULL);
    ck_assert(fingerprint_of(&figure, "b.gltf", respelt, &(sinew_load_options){.simd = SINEW_SIMD_SCALAR}) ==
              first);
    ck_assert(fingerprint_of(&figure, "a.gltf", plain, &(sinew_load_options){.layer = true}) != first);
    ck_assert(fingerprint_of(&figure, "a.gltf", text("'precision': 0, %s", plain), NULL) != first);

    const char *inner = text("{%s}", plain);
    const uint64_t outer = fingerprint_with_inner(&figure, "one.json", inner);
    ck_assert(fingerprint_with_inner(&figure, "two.json", inner) == outer);
    ck_assert(fingerprint_with_inner(&figure, "one.json",
                                     "{'rules': [{'type': 'animation', 'clip': 'swift'}]}") != outer);

    figure.seed++;
    ck_assert(fingerprint_of(&figure, "a.gltf", plain, NULL) != first);
    figure.seed--;
    figure.bones[3].rest.position[0] += 0.01F;
    ck_assert(fingerprint_of(&figure, "a.gltf", plain, NULL) != first);
}
END_TEST

/* CI runs this with other compilers and processors. If it changes, so must the version in a block's header,
 * unless the clips or the arithmetic have. */
START_TEST(a_block_has_the_same_bytes_everywhere) {
    const rig figure = rig_figure(7);
    sinew_animator *animator = rig_animator(
        rig_write(&figure),
        "'masks': {'arm': ['arm.L/']}, 'runtime_masks': ['arm'], 'controllers': {'a': {'smooth': 0.1}},"
        "'rules': [{'type': 'animation', 'clip': 'swift'}, {'type': 'snapshot', 'bones': 'arm', 'weight': "
        "'a'}]",
        NULL);
    sinew_instance *instance = sinew_instance_create(animator, NULL);
    sinew_set(instance, 0, 0.5F);
    sinew_set_mask_bone(instance, 0, 1, 0.25F);
    sinew_update(instance, 0.125F);
    const saved block = save(instance);
    ck_assert_uint_eq(sn_hash_numbers(0, block.bytes, block.size, 1), UINT64_C(0xAB1C4B59FD7A8B50));
    sinew_instance_destroy(instance);
    sinew_animator_destroy(animator);
}
END_TEST

START_TEST(a_cut_or_damaged_block_is_refused) {
    const actor doll = animate("'controllers': {'c': {}}, 'rules': [{'type': 'animation', 'clip': 'Slide'},"
                               "{'type': 'snapshot', 'weight': 0.5}]");
    sinew_update(doll.instance, 0.3F);
    const saved block = save(doll.instance);
    sinew_update(doll.instance, 0.3F);
    const saved before = save(doll.instance);
    int taken = sinew_restore(doll.instance, NULL, block.size);
    for (size_t size = 0; size < block.size; size++) {
        unsigned char *cut = malloc(size + 1);
        taken += sinew_restore(doll.instance, memcpy(cut + 1, block.bytes, size), size);
        free(cut);
    }
    for (size_t bit = 0; bit < 8 * block.size; bit++) {
        block.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        taken += sinew_restore(doll.instance, block.bytes, block.size);
        block.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
    }
    ck_assert_int_eq(taken, 0);
    ck_assert(same_blocks(save(doll.instance), before));
}
END_TEST

static void sign(unsigned char *block, uint32_t size) {
    const uint64_t checksum =
        sn_hash_numbers(0, block + SN_BLOCK_FINGERPRINT, size - SN_BLOCK_FINGERPRINT, 1);
    sn_copy_little_endian(block + SN_BLOCK_SIZE, &size, sizeof size, sizeof size);
    sn_copy_little_endian(block + SN_BLOCK_CHECKSUM, &checksum, sizeof checksum, sizeof checksum);
}

static void forge(unsigned char *block, size_t size, size_t plain_size, uint64_t *seed) {
    static const double wild[] = {NAN, INFINITY, -1, 0, 1, 2, 3, 0.5, 77, 1e9, -1e9, 3e38, 1e-40, 1e300};
    const size_t span =
        (random_next(seed) % 4 && plain_size < size ? plain_size : size) - SN_BLOCK_DETAIL - sizeof(double);
    const size_t at = SN_BLOCK_DETAIL + random_next(seed) % span;
    const double number = wild[random_next(seed) % SN_COUNT(wild)];
    const float input = number > 3e38 ? INFINITY : (float)number;
    switch (random_next(seed) % 5) {
    case 0:
        block[at] = (unsigned char)random_next(seed);
        break;
    case 1:
    case 2:
        sn_copy_little_endian(block + at / 8 * 8, &number, sizeof number, sizeof number);
        break;
    default:
        sn_copy_little_endian(block + at / 4 * 4, &input, sizeof input, sizeof input);
    }
}

/* It is the sanitizers that see most of what can go wrong here. */
START_TEST(a_forged_block_is_refused_or_runs) {
    enum { TRIALS = 600 };
    const rig figure = rig_figure(7);
    uint64_t seed = (uint64_t)_i;
    const char *file = _i ? random_animator(&seed) : text("{%s}", rig_members(rig_every_rule(true)));
    sinew_animator *animator =
        rig_animator(rig_write(&figure), text("%.*s", (int)strlen(file) - 2, file + 1), NULL);
    sinew_instance *source = sinew_instance_create(animator, NULL);
    sinew_instance *victim = sinew_instance_create(animator, NULL);
    saved block = {0};
    int taken = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        if (trial % 20 == 0) {
            random_input(source, &seed);
            ck_assert(trial % 200 || sinew_switch(source, animator, &(sinew_switch_options){.fade = 0.2F}));
            sinew_update(source, 0.1F);
            block = save(source);
        }
        const uint32_t size = (uint32_t)block.size - (trial % 16 ? 0 : random_next(&seed) % 16);
        unsigned char *forged = memcpy(malloc(size), block.bytes, size);
        for (uint32_t left = 1 + random_next(&seed) % 3; left > 0; left--) {
            forge(forged, size, animator->saving->sheets_at, &seed);
        }
        sign(forged, size);
        if (sinew_restore(victim, forged, size)) {
            taken++;
            outputs_hash(victim);
            sinew_update(victim, 0.05F);
            outputs_hash(victim);
        }
        free(forged);
    }
    ck_assert(taken > TRIALS / 20 && taken < TRIALS * 19 / 20);
    sinew_instance_destroy(source);
    sinew_instance_destroy(victim);
    sinew_animator_destroy(animator);
}
END_TEST

static const char walker[] =
    "'root_motion': {'bone': 'hips'}, 'clips': {'Slide': {'events': [{'name': 'step', 'time': 0.5}]}},"
    "'controllers': {'go': {}}, 'rules': [{'type': 'state_machine', 'name': 'body', 'states': {"
    " 'stand': [{'type': 'animation', 'clip': 'Ten'}], 'walk': [{'type': 'animation', 'clip': 'Slide'}]},"
    " 'transitions': [{'to': 'walk', 'when': 'go', 'fade': 'frozen', 'duration': 0.25}]}]";

START_TEST(a_frozen_pose_takes_room_only_during_its_fade) {
    const actor doll = animate(walker);
    const actor other = another_actor(doll, NULL);
    sinew_update(doll.instance, 0);
    const size_t standing = save(doll.instance).size;
    sinew_set(doll.instance, 0, 1);
    sinew_update(doll.instance, 0.1F);
    const saved fading = save(doll.instance);
    ck_assert_uint_gt(fading.size, standing);
    restore(other, &fading);
    assert_near(x_of(other, "leg"), 6, 1e-5);
    sinew_update(other.instance, 0.2F);
    ck_assert_uint_eq(save(other.instance).size, standing);
}
END_TEST

START_TEST(the_last_updates_events_and_root_motion_are_saved) {
    const actor doll = animate(walker);
    const actor other = another_actor(doll, &(sinew_instance_options){.crowd = _i});
    sinew_set_state(doll.instance, 0, 1, 0);
    sinew_update(doll.instance, 20);
    const saved block = save(doll.instance);
    restore(other, &block);
    sinew_event event;
    ck_assert_int_eq(sinew_event_count(other.instance), _i ? 16 : 20);
    ck_assert_uint_eq(sinew_dropped_events(other.instance), _i ? 4 : 0);
    ck_assert(sinew_get_event(other.instance, 2, &event));
    ck_assert_str_eq(event.name, "step");
    assert_near(event.moment, 2.5 / 20, 1e-6);
    assert_near(sinew_root_motion(other.instance).move[0], 200, 1e-3);
    ck_assert_int_eq(sinew_current_state(other.instance, 0), 1);
    sinew_reset(other.instance);
    ck_assert_int_eq(sinew_event_count(other.instance) + sinew_current_state(other.instance, 0), 0);
    assert_near(sinew_root_motion(other.instance).move[0], 0, 0);
}
END_TEST

START_TEST(a_switch_keeps_states_by_name) {
    const actor other =
        animate("'rules': [{'type': 'state_machine', 'name': 'face', 'states': {'a': [], 'walk': []}},"
                " {'type': 'state_machine', 'name': 'body', 'states': {'sit': [], 'lie': [],"
                " 'walk': [{'type': 'animation', 'clip': 'Five'}]}}]");
    const actor doll = animate(walker);
    sinew_set_state(doll.instance, 0, 1, 0);
    if (_i) {
        sinew_update(doll.instance, 0);
    }
    sinew_switch(doll.instance, other.animator, NULL);
    ck_assert_int_eq(sinew_current_state(doll.instance, 1), _i ? 2 : 0);
    sinew_update(doll.instance, 0);
    ck_assert_int_eq(sinew_current_state(doll.instance, 0), 0);
    ck_assert_int_eq(sinew_current_state(doll.instance, 1), 2);
    assert_near(x_of(doll, "hips"), 5, 0);
}
END_TEST

START_TEST(a_reset_is_as_if_just_created) {
    const actor made = animate(slide);
    const actor doll = another_actor(made, &(sinew_instance_options){.phase = 0.25F});
    const saved created = save(doll.instance);
    sinew_set(doll.instance, 0, 0.5F);
    sinew_set_detail(doll.instance, 0);
    sinew_set_pose_interval(doll.instance, INT32_MAX);
    sinew_update(doll.instance, 0.5F);
    assert_near(x_of(doll, "hips"), 3.75, 1e-5);
    sinew_reset(doll.instance);
    ck_assert(same_blocks(save(doll.instance), created));
    assert_near(x_of(doll, "hips"), 0, 0);
    sinew_update(doll.instance, 0);
    assert_near(x_of(doll, "hips"), 2.5, 1e-5);
    sinew_reset_to_phase(doll.instance, 0.75F);
    sinew_reset(doll.instance);
    sinew_update(doll.instance, 0);
    assert_near(x_of(doll, "hips"), 7.5, 1e-5);
    sinew_reset_to_phase(doll.instance, NAN);
    ck_assert(same_blocks(save(doll.instance), save(another_actor(made, NULL).instance)));
}
END_TEST

START_TEST(a_pose_that_has_overflowed_is_restored) {
    const actor doll =
        animate_rules("{'type':'snapshot','id':0},{'type':'snapshot','id':0,'mode':'overlay'}");
    const sinew_model *model = sinew_animator_model(doll.animator);
    sinew_transform far[16];
    memcpy(far, sinew_local_pose(doll.instance), sinew_bone_count(model) * sizeof *far);
    far[sinew_find_bone(model, "hips")].position[0] = 3e38F;
    ck_assert(sinew_store_pose(doll.instance, 0, far, NULL));
    sinew_update(doll.instance, 0);
    ck_assert(sinew_capture(doll.instance, 0));
    sinew_update(doll.instance, 0);
    ck_assert(!isfinite(x_of(doll, "hips")));
    unsigned char block[4096];
    const actor twin = another_actor(doll, NULL);
    ck_assert(sinew_restore(twin.instance, block, sinew_save(doll.instance, block, sizeof block)));
    ck_assert(!isfinite(x_of(twin, "hips")));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_pose_that_has_overflowed_is_restored);
    tcase_add_test(tests, a_restore_shows_the_saved_moment_and_keeps_what_was_set_since);
    tcase_add_test(tests, the_level_of_detail_is_saved);
    tcase_add_test(tests, a_block_is_written_only_if_it_fits);
    tcase_add_test(tests, a_block_is_little_endian);
    tcase_add_test(tests, a_stored_pose_takes_room_only_while_it_can_show);
    tcase_add_test(tests, a_fade_from_a_switch_is_saved_and_alone_allocates);
    tcase_add_test(tests, another_animators_instance_refuses_a_block);
    tcase_add_test(tests, a_fingerprint_is_of_meaning_alone);
    tcase_add_test(tests, a_block_has_the_same_bytes_everywhere);
    tcase_add_test(tests, a_cut_or_damaged_block_is_refused);
    tcase_add_loop_test(tests, a_forged_block_is_refused_or_runs, 0, 5);
    tcase_add_test(tests, a_frozen_pose_takes_room_only_during_its_fade);
    tcase_add_loop_test(tests, the_last_updates_events_and_root_motion_are_saved, 0, 2);
    tcase_add_loop_test(tests, a_switch_keeps_states_by_name, 0, 2);
    tcase_add_test(tests, a_reset_is_as_if_just_created);
}
