/* `space: model` of the rules that play clips or hold others. */
#include <string.h>

#include "support/rig_actor.h"

enum { BONES = 6, TRIALS = 60 };

static const char *const names[BONES] = {"b0", "b1", "b2", "b3", "b4", "b5"};

static const struct {
    const char *bones;
    double weights[BONES];
} masks[] = {{"['b0/']", {1, 1, 1, 1, 1, 1}},
             {"['b2/']", {0, 0, 1, 1, 1, 1}},
             {"['b1', 'b2', 'b4']", {0, 1, 1, 0, 1, 0}},
             {"{'b1': 0.3, 'b2/': 1, 'b4': 0.6}", {0, 0.3, 1, 1, 0.6, 1}}};
enum { MASKS = sizeof masks / sizeof *masks };

static rig_actor open_chain(const char *rule) {
    rig chain = rig_chain(BONES, 0, 0.3F, 0);
    uint64_t seed = chain.seed = 11;
    for (int bone = 0; bone < BONES; bone++) {
        rig_random_rotation(&seed, 1, chain.bones[bone].rest.rotation);
    }
    return actor_open(&chain, true, text("{%s, 'time': 'amount', 'channels': ['rotation']}", rule));
}

/* The clip's local rotations, as the same rule in local space gives them. */
static void sample(rig_actor *player, double time, turn locals[BONES]) {
    actor_set(player, "amount", time);
    actor_solve(player);
    for (int bone = 0; bone < BONES; bone++) {
        locals[bone] = actor_local(player, names[bone]);
    }
}

static void play_over_a_random_pose(rig_actor *self, uint64_t *seed, double time, double weight) {
    actor_scramble(self, seed, 120);
    actor_set(self, "amount", time);
    actor_set(self, "weight", weight);
    actor_solve(self);
}

START_TEST(masked_bones_go_to_the_clips_rotations_as_seen_from_outside) {
    rig_actor player = open_chain("'type': 'animation', 'clip': 'swift'");
    rig_actor self = open_chain(
        text("'type': 'animation', 'clip': 'swift', 'space': 'model', 'weight': 'weight', 'bones': %s",
             masks[_i].bones));
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        const double time = random_between(&seed, 0, 1);
        const double weight = trial % 2 ? 1 : random_between(&seed, 0, 1);
        turn locals[BONES];
        sample(&player, time, locals);
        play_over_a_random_pose(&self, &seed, time, weight);
        turn old = {0, 0, 0, 1};
        turn clip = old;
        for (int bone = 0; bone < BONES; bone++) {
            old = turn_mul(old, turn_of(actor_before(&self, names[bone])->rotation));
            clip = turn_mul(clip, locals[bone]);
            if (masks[_i].weights[bone] > 0) {
                assert_turn(actor_facing(&self, names[bone]),
                            turn_slerp(old, clip, weight * masks[_i].weights[bone]), 0.01);
            } else {
                ck_assert(actor_kept(&self, names[bone]));
            }
        }
    }
    actor_close(&player);
    actor_close(&self);
}
END_TEST

/* The test above shows that an animation is right. */
START_TEST(a_layer_is_mixed_in_as_its_one_clip_would_be) {
    static const char *const layers[] = {
        "'type': 'group', 'rules': [{'type': 'animation', 'clip': 'swift'}]",
        "'type': 'group', 'start': 'masked', 'rules': [{'type': 'animation', 'clip': 'swift'}]",
        "'type': 'animator', 'file': 'swift.json'",
        "'type': 'state_machine', 'states': {'only': [{'type': 'animation', 'clip': 'swift'}]}",
        "'type': 'blend_space', 'x': 0, 'points': [{'at': 0, 'clip': 'swift'}, {'at': 1, 'clip': 'cubic'}]",
        "'type': 'slot', 'fade_in': 0, 'fade_out': 0"};
    rig chain = rig_chain(BONES, 0, 0.3F, 0);
    uint64_t seed = chain.seed = 11;
    write_text("swift.json", json("{'rules': [{'type': 'animation', 'clip': 'swift'}]}"));
    const char *keys =
        text("'space': 'model', 'weight': 'weight', 'channels': ['rotation'], 'bones': %s", masks[_i].bones);
    for (size_t i = 0; i < SN_COUNT(layers); i++) {
        rig_actor both[] = {
            actor_open(&chain, true, text("{'type': 'animation', 'clip': 'swift', %s}", keys)),
            actor_open(&chain, true, text("{%s, %s}", layers[i], keys))};
        sinew_play(both[1].instance, 0, sinew_find_clip(both[1].animator, "swift"), NULL);
        for (int trial = 0; trial < 6; trial++, random_next(&seed)) {
            for (int which = 0; which < 2; which++) {
                uint64_t own = seed;
                sinew_update(both[which].instance, 0.05F);
                play_over_a_random_pose(&both[which], &own, 0, trial % 2 ? 1 : 0.1 + 0.2 * trial);
            }
            for (int bone = 0; bone < BONES; bone++) {
                assert_turn(actor_facing(&both[1], names[bone]), actor_facing(&both[0], names[bone]), 0.01);
            }
        }
        actor_close(&both[0]);
        actor_close(&both[1]);
    }
}
END_TEST

START_TEST(a_turn_above_the_mask_reaches_its_bones) {
    const rig chain = rig_chain(BONES, 0, 0.3F, 0);
    rig_actor self =
        actor_open(&chain, false,
                   "{'type': 'group', 'space': 'model', 'bones': ['b2/'], 'rules': ["
                   " {'type': 'bone_rotator', 'bones': ['b0'], 'axis': [0, 1, 0], 'angle': 90}]}");
    sinew_update(self.instance, 0);
    assert_point(actor_direction(&self, "b1", (point){0, 0, 1}), ((point){0, 0, 1}), 1e-5);
    assert_point(actor_direction(&self, "b5", (point){0, 0, 1}), ((point){1, 0, 0}), 1e-5);
    actor_close(&self);
}
END_TEST

START_TEST(a_mirror_above_the_mask_mirrors_the_clip_too) {
    rig_actor player = open_chain("'type': 'animation', 'clip': 'swift'");
    rig_actor self = open_chain("'type': 'animation', 'clip': 'swift', 'space': 'model', 'bones': ['b3/']");
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        actor_before(&self, names[trial % 5])->scale[trial % 3] *= -1;
        memcpy(player.before, self.before, sizeof player.before);
        turn locals[BONES];
        sample(&player, 0.4, locals);
        play_over_a_random_pose(&self, &seed, 0.4, 1);
        assert_point(actor_direction(&self, "b5", (point){1, 2, 3}),
                     actor_direction(&player, "b5", (point){1, 2, 3}), 1e-4);
    }
    actor_close(&player);
    actor_close(&self);
}
END_TEST

/* With l, r and g a bone's model-space rotations in the clip, the reference and the pose, and lp, rp and gp
 * its parent's, its local rotation goes towards gp⁻¹·rp·lp⁻¹·l·r⁻¹·g. Unmasked bones rest in both clips. */
START_TEST(a_difference_turns_bones_as_seen_from_outside) {
    rig_actor player = open_chain("'type': 'animation', 'clip': 'swift'");
    rig_actor self =
        open_chain(text("'type': 'difference', 'clip': 'swift', 'reference_time': 0.25, 'space': 'model',"
                        " 'weight': 'weight', 'bones': %s",
                        masks[_i].bones));
    turn reference[BONES];
    sample(&player, 0.25, reference);
    uint64_t seed = 3;
    for (int trial = 0; trial < TRIALS; trial++) {
        const double time = trial ? random_between(&seed, 0, 1) : 0.25;
        const double weight = trial % 2 ? 1 : random_between(&seed, 0, 2);
        turn clip[BONES];
        sample(&player, time, clip);
        play_over_a_random_pose(&self, &seed, time, weight);
        turn l = {0, 0, 0, 1};
        turn r = l;
        turn g = l;
        for (int bone = 0; bone < BONES; bone++) {
            const double mask = masks[_i].weights[bone];
            const turn rest =
                turn_of(sinew_get_bone(self.model, sinew_find_bone(self.model, names[bone]))->rest.rotation);
            const turn old = turn_of(actor_before(&self, names[bone])->rotation);
            const turn above = turn_mul(turn_inverse(g), turn_mul(r, turn_inverse(l)));
            l = turn_mul(l, mask > 0 ? clip[bone] : rest);
            r = turn_mul(r, mask > 0 ? reference[bone] : rest);
            g = turn_mul(g, old);
            const turn whole = turn_mul(above, turn_mul(l, turn_mul(turn_inverse(r), g)));
            assert_turn(actor_local(&self, names[bone]), turn_slerp(old, whole, weight * mask), 0.01);
        }
    }
    actor_close(&player);
    actor_close(&self);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, masked_bones_go_to_the_clips_rotations_as_seen_from_outside, 0, MASKS);
    tcase_add_loop_test(tests, a_layer_is_mixed_in_as_its_one_clip_would_be, 0, MASKS);
    tcase_add_test(tests, a_turn_above_the_mask_reaches_its_bones);
    tcase_add_test(tests, a_mirror_above_the_mask_mirrors_the_clip_too);
    tcase_add_loop_test(tests, a_difference_turns_bones_as_seen_from_outside, 0, MASKS);
}
