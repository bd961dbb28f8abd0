#include <string.h>

#include "support/placement.h"
#include "support/tiny_gltf.h"

static const point across = {1, 0, 0};

/* In model space: the middle first, then the pairs. */
static const struct {
    const char *name, *parent;
    point at;
} layout[] = {{"b0", NULL, {0, 1, 0}},
              {"b1", "b0", {0, 1.5, 0.1}},
              {"other", "b1", {0, 1.8, 0}},
              {"arm.L", "b1", {0.2, 1.5, 0}},
              {"arm.R", "b1", {-0.2, 1.5, 0}},
              {"hand.L", "arm.L", {0.7, 1.4, 0}},
              {"hand.R", "arm.R", {-0.7, 1.4, 0}}};
enum { BONES = SN_COUNT(layout), FIRST_PAIR = 3 };

static int partner_of(int bone) {
    return bone < FIRST_PAIR ? bone : FIRST_PAIR + ((bone - FIRST_PAIR) ^ 1);
}

typedef enum figure_kind { SCALED, RIGHT_IS_NEGATIVE, UNSCALED } figure_kind;

/* Symmetric in its joints, while each bone has axes and a size of its own. */
static rig crooked_figure(uint64_t seed, turn heading, figure_kind kind) {
    rig figure = {0};
    placement models[BONES];
    for (int bone = 0; bone < BONES; bone++) {
        sinew_transform *rest = rig_add(&figure, layout[bone].name, layout[bone].parent, 0, 0, 0);
        const double size = (kind == UNSCALED ? 1 : random_between(&seed, 0.7F, 1.4F)) *
                            (kind == RIGHT_IS_NEGATIVE && layout[bone].at.x < 0 ? -1.0 : 1.0);
        models[bone] =
            (placement){turn_point(heading, layout[bone].at), turn_random(&seed), {size, size, size}};
        const placement parent = bone ? models[figure.bones[bone].parent] : no_placement;
        const turn back = turn_inverse(parent.rotation);
        placement_store(
            (placement){point_scaled(turn_point(back, point_sub(models[bone].position, parent.position)),
                                     1 / parent.scale.x),
                        turn_mul(back, models[bone].rotation),
                        point_scaled(models[bone].scale, 1 / parent.scale.x)},
            rest);
    }
    return figure;
}

static rig_actor open_rule(const char *keys) {
    const rig figure = crooked_figure(1, no_placement.rotation, SCALED);
    return actor_open(&figure, true, text("{'type': 'mirror'%s}", keys));
}

/* Call while `before` is still the rest pose. */
static void note_rest(rig_actor *self, affine rest[BONES]) {
    for (int bone = 0; bone < BONES; bone++) {
        rest[bone] = model_before(self, layout[bone].name);
    }
}

/* What is skinned to a bone goes where the image of what is skinned to its partner does. */
static void assert_image(rig_actor *self, const affine rest[BONES], int bone, affine plane,
                         affine rest_plane) {
    const int partner = partner_of(bone);
    const affine moved = affine_mul(model_before(self, layout[partner].name), affine_inverse(rest[partner]));
    assert_affine(model_after(self, layout[bone].name),
                  affine_mul(affine_mul(plane, moved), affine_mul(rest_plane, rest[bone])));
}

START_TEST(the_skin_is_reflected_whatever_the_axes_and_the_heading) {
    const turn heading = _i / 2 == 2 ? turn_euler(0, 0, 90) : turn_euler(0, _i / 2 ? 90 : 0, 0);
    const affine plane = affine_reflection(turn_point(heading, across));
    const rig figure = crooked_figure((uint64_t)_i, heading, (figure_kind)(_i % 2));
    rig_actor self = actor_open(&figure, true, "{'type': 'mirror'}");
    affine rest[BONES];
    note_rest(&self, rest);
    uint64_t seed = 2;
    for (int trial = 0; trial < 50; trial++) {
        actor_pose(&self);
        for (int bone = 0; bone < BONES; bone++) {
            assert_image(&self, rest, bone, plane, plane);
        }
        actor_scatter(&self, &seed, true);
        self.before[trial % BONES].scale[0] *= trial % 2 ? -1 : 1;
    }
    actor_close(&self);
}
END_TEST

START_TEST(the_rest_pose_stays_as_it_is_at_any_weight) {
    const rig figure = crooked_figure(3, no_placement.rotation, (figure_kind)(_i % 3));
    rig_actor self = actor_open(&figure, _i / 3, "{'type': 'mirror', 'weight': 0.5}");
    actor_pose(&self);
    for (int bone = 0; bone < BONES; bone++) {
        assert_placement(after_of(&self, layout[bone].name), rest_of(&self, layout[bone].name));
    }
    actor_close(&self);
}
END_TEST

START_TEST(twice_gives_the_original) {
    static const char *const keys[] = {"", ", 'axis': [1, 2, 3]", ", 'flip': [0, 1, 0]",
                                       ", 'bones': ['arm.L/', 'arm.R/'], 'relative_to': 'other'"};
    rig_actor self = open_rule(text("%s}, {'type': 'mirror'%s", keys[_i], keys[_i]));
    uint64_t seed = 4;
    for (int trial = 0; trial < 50; trial++) {
        actor_scatter(&self, &seed, true);
        actor_pose(&self);
        for (int bone = 0; bone < BONES; bone++) {
            assert_placement(after_of(&self, layout[bone].name), before_of(&self, layout[bone].name));
        }
    }
    actor_close(&self);
}
END_TEST

START_TEST(the_mirror_stands_in_any_frame) {
    rig_actor self = open_rule(text(", 'axis': [1, 2, -2], 'relative_to': '%s'", frame_names[_i]));
    affine rest[BONES];
    note_rest(&self, rest);
    uint64_t seed = 5;
    for (int trial = 0; trial < 50; trial++) {
        actor_scatter(&self, &seed, true);
        const affine frame = frame_before(&self, _i, &seed);
        const affine plane =
            affine_mul(frame, affine_mul(affine_reflection((point){1, 2, -2}), affine_inverse(frame)));
        actor_pose(&self);
        for (int bone = 0; bone < BONES; bone++) {
            assert_image(&self, rest, bone, plane, affine_reflection(across));
        }
    }
    actor_close(&self);
}
END_TEST

START_TEST(one_arm_takes_after_the_other_across_the_chest) {
    rig_actor self = open_rule(text(", 'bones': ['arm.L/'], 'relative_to': '%s'", _i ? "socket" : "b1"));
    affine rest[BONES];
    note_rest(&self, rest);
    uint64_t seed = 6;
    actor_scatter(&self, &seed, true);
    actor_pose(&self);
    const affine chest = affine_mul(model_before(&self, "b1"), affine_inverse(rest[1]));
    affine upright = affine_reflection(across);
    if (_i) {
        const placement socket = {{0.1, 0.2, 0.3}, no_placement.rotation, {1, 1, 1}};
        upright.origin.x = 2 * affine_mul(rest[1], affine_of(socket)).origin.x;
    }
    const affine plane = affine_mul(chest, affine_mul(upright, affine_inverse(chest)));
    for (int bone = 0; bone < BONES; bone++) {
        if (layout[bone].at.x > 0) {
            assert_image(&self, rest, bone, plane, affine_reflection(across));
        } else {
            assert_placement(after_of(&self, layout[bone].name), before_of(&self, layout[bone].name));
        }
    }
    actor_close(&self);
}
END_TEST

START_TEST(flip_reverses_one_axis_of_every_bone_and_keeps_uneven_scales) {
    rig_actor self = open_rule(", 'flip': [0, 0, 1], 'axis': [0, 1, 0]");
    uint64_t seed = 7;
    for (int trial = 0; trial < 50; trial++) {
        actor_scatter(&self, &seed, false);
        actor_pose(&self);
        for (int bone = 0; bone < BONES; bone++) {
            const affine image = affine_mul(affine_reflection((point){0, 1, 0}),
                                            model_before(&self, layout[partner_of(bone)].name));
            assert_affine(model_after(&self, layout[bone].name),
                          affine_mul(image, affine_reflection((point){0, 0, 1})));
        }
    }
    actor_close(&self);
}
END_TEST

START_TEST(partners_may_hang_from_different_bones) {
    rig figure = rig_chain(2, 0, 1, 0);
    rig_add(&figure, "wing.L", "b0", 1, 2, 0);
    rig_add(&figure, "wing.R", "b1", -1, 1, 0);
    rig_actor self = actor_open(&figure, true, "{'type': 'mirror'}");
    uint64_t seed = 8;
    actor_scatter(&self, &seed, true);
    actor_pose(&self);
    const affine plane = affine_reflection(across);
    assert_affine(model_after(&self, "wing.L"),
                  affine_mul(plane, affine_mul(model_before(&self, "wing.R"), plane)));
    assert_affine(model_after(&self, "wing.R"),
                  affine_mul(plane, affine_mul(model_before(&self, "wing.L"), plane)));
    actor_close(&self);
}
END_TEST

/* Two arms of one shape, whose nodes have origins and sizes of their own, and a hand below each. */
START_TEST(rigid_meshes_are_reflected_wherever_their_origins_are) {
    const char *model = write_text(
        "pieces.gltf",
        tiny_gltf("'nodes':[{'name':'arm.L','translation':[1,0,0],'children':[2]},"
                  "{'name':'arm.R','translation':[-1,0,0],'children':[3]},"
                  "{'name':'sleeve.L','translation':[0,1,0],'scale':[2,2,2],'mesh':0,'children':[4]},"
                  "{'name':'sleeve.R','translation':[4,0,3],'mesh':1,'children':[5]},"
                  "{'name':'hand.L','translation':[1,0,0]},{'name':'hand.R','translation':[-6,1,-3]}],"
                  "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':<VEC3 f32 0.5 0 0>}}]},"
                  "{'primitives':[{'mode':0,'attributes':{'POSITION':<VEC3 f32 -5 1 -3>}}]}]"));
    sinew_animator *animator = rig_animator(
        model,
        "'rules': [{'type': 'set_state', 'bones': ['arm.L'], 'angles': [0, 0, 90]}, {'type': 'mirror'}]",
        NULL);
    sinew_instance *instance = sinew_instance_create(animator, NULL);
    sinew_update(instance, 0);
    float vertex[3];
    ck_assert(sinew_skin_mesh(instance, 0, vertex, NULL));
    assert_point(point_of(vertex), ((point){2, 1, 0}), 1e-5);
    ck_assert(sinew_skin_mesh(instance, 1, vertex, NULL));
    assert_point(point_of(vertex), ((point){0, 1, 0}), 1e-5);
    const sinew_bone hand = sinew_find_bone(sinew_animator_model(animator), "hand.R");
    assert_point(affine_of_matrix(&sinew_model_pose(instance)[hand]).origin, ((point){0, 2, 0}), 1e-5);
    sinew_instance_destroy(instance);
    sinew_animator_destroy(animator);
}
END_TEST

START_TEST(what_only_one_side_has_stays_there_unless_it_is_its_own_partner) {
    rig figure = rig_chain(2, 0.001F, 1, 0);
    rig_add(&figure, "hand.L", "b1", 1, 0, 0);
    rig_add(&figure, "hand.R", "b1", -1, 0, 0);
    rig_add(&figure, "tail", "b0", 0.01F, 0, -1);
    rig_add(&figure, "sword", "hand.R", 0, 0.1F, 0);
    rig_add(&figure, "scabbard", "b0", 0.3F, 0, 0);
    rig_add(&figure, "tassel", "scabbard", -0.3F, 0, 0);
    rig_add(&figure, "ball", NULL, 2, 0, 0);
    rig_actor self = actor_open(&figure, true, "{'type': 'mirror', 'pairs': {'ball': 'ball'}}");
    uint64_t seed = 9;
    actor_scatter(&self, &seed, true);
    actor_pose(&self);
    const affine plane = affine_reflection(across);
    for (int i = 4; i < figure.count; i++) {
        const char *bone = figure.bones[i].name;
        if (strcmp(bone, "tail") == 0 || strcmp(bone, "ball") == 0) {
            assert_affine(model_after(&self, bone),
                          affine_mul(plane, affine_mul(model_before(&self, bone), plane)));
        } else {
            assert_placement(after_of(&self, bone), before_of(&self, bone));
        }
    }
    actor_close(&self);
}
END_TEST

START_TEST(a_layer_mirrors_the_scales_of_the_pose_below) {
    const rig figure = crooked_figure(1, no_placement.rotation, UNSCALED);
    rig_actor below =
        actor_open(&figure, false, "{'type': 'set_state', 'bones': ['arm.L'], 'scale': [2, 2, 2]}");
    rig_actor layer = {.animator = rig_animator(rig_write(&figure), "'rules': [{'type': 'mirror'}]",
                                                &(sinew_load_options){.layer = true})};
    layer.model = sinew_animator_model(layer.animator);
    layer.instance = sinew_instance_create(layer.animator, NULL);
    actor_pose(&below);
    ck_assert(sinew_layer_over(layer.instance, below.instance, 1));
    actor_pose(&layer);
    assert_point(after_of(&layer, "arm.L").scale, ((point){1, 1, 1}), 1e-5);
    assert_point(after_of(&layer, "arm.R").scale, ((point){2, 2, 2}), 1e-5);
    actor_close(&layer);
    actor_close(&below);
}
END_TEST

static const struct {
    const char *left, *right, *keys;
    bool paired;
} names[] = {
    {"arm.L", "arm.R", "", true},
    {"thigh_l", "thigh_r", "", true},
    {"DEF-arm.L.001", "DEF-arm.R.001", "", true},
    {"mixamorig:LeftArm", "mixamorig:RightArm", "", true},
    {"LEFT_ARM", "RIGHT_ARM", "", true},
    {"upperarmleft", "upperarmright", "", true},
    {"Bip01 L Thigh", "Bip01 R Thigh", "", true},
    {"J_Bip_L_Hand", "J_Bip_R_Hand", "", true},
    {"LHipJoint", "RHipJoint", "", true},
    {"lShldr", "rShldr", "", true},
    {"HandL", "HandR", "", true},
    {"b_LeftLeg01_015", "b_RightLeg01_019", "", true},
    {"l_upright", "r_upright", "", true},
    {"Bright_L", "Bright_R", "", true},
    {"lclavicle", "rclavicle", "", true},
    {"leg_FL", "leg_FR", "", true},
    {"Lf_arm", "Rt_arm", "", true},
    {"arm.L", "leg.R", "", false},
    {"arm1.L", "arm2.R", "", false},
    {"port_fin", "starboard_fin", "", false},
    {"port_fin", "starboard_fin", ", 'patterns': [{'left': 'port*', 'right': 'starboard*'}]", true},
    {"fin_g", "fin_d", ", 'patterns': [{'left': 'x*', 'right': 'y*'}, {'left': '*g', 'right': '*d'}]", true},
    {"a_g_1", "a_d_1", ", 'patterns': [{'left': '*_g_*', 'right': '*_d_*'}]", true},
    {"a_g_1", "a_d_1", ", 'patterns': [{'left': '*_g', 'right': '*_d'}]", false},
    {"a.g", "a.d", ", 'patterns': [{'left': '*.G', 'right': '*.D'}]", false},
    {"arm.L", "arm.R", ", 'patterns': []", false},
    {"hook", "hand", ", 'pairs': {'hook': 'hand'}", true},
    {"hook", "hand", ", 'pairs': {'hook': 'hand', 'hand': 'hook'}", true},
    {"arm.L", "arm.R", ", 'pairs': {'arm.L': 'arm.L'}", false},
};

START_TEST(partners_are_found_by_name) {
    rig figure = rig_chain(1, 0, 0, 0);
    rig_add(&figure, names[_i].left, "b0", 1, 0, 0);
    rig_add(&figure, names[_i].right, "b0", -1, 0, 0);
    rig_actor self = actor_open(&figure, true, text("{'type': 'mirror'%s}", names[_i].keys));
    actor_before(&self, names[_i].left)->position[1] = 3;
    actor_before(&self, names[_i].right)->position[1] = 5;
    actor_pose(&self);
    assert_near(after_of(&self, names[_i].left).position.y, names[_i].paired ? 5 : 3, 1e-5);
    assert_near(after_of(&self, names[_i].right).position.y, names[_i].paired ? 3 : 5, 1e-5);
    actor_close(&self);
}
END_TEST

START_TEST(a_letter_within_a_word_pairs_only_bones_that_hang_alike) {
    rig figure = rig_chain(2, 0, 0, 0);
    rig_add(&figure, "lfemur", "b0", 1, 0, 0);
    rig_add(&figure, "rfemur", "b0", -1, 0, 0);
    rig_add(&figure, "ltibia", "lfemur", 0, -1, 0);
    rig_add(&figure, "rtibia", "rfemur", 0, -2, 0);
    rig_add(&figure, "lock", "b0", 0, 3, 0);
    rig_add(&figure, "rock", "b1", 0, 4, 0);
    rig_actor self = actor_open(&figure, false, "{'type': 'mirror'}");
    actor_pose(&self);
    assert_near(after_of(&self, "ltibia").position.y, -2, 1e-5);
    assert_near(after_of(&self, "lock").position.y, 3, 1e-5);
    actor_close(&self);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_skin_is_reflected_whatever_the_axes_and_the_heading, 0, 6);
    tcase_add_loop_test(tests, the_rest_pose_stays_as_it_is_at_any_weight, 0, 6);
    tcase_add_loop_test(tests, twice_gives_the_original, 0, 4);
    tcase_add_loop_test(tests, the_mirror_stands_in_any_frame, 0, FRAME_COUNT);
    tcase_add_loop_test(tests, one_arm_takes_after_the_other_across_the_chest, 0, 2);
    tcase_add_test(tests, flip_reverses_one_axis_of_every_bone_and_keeps_uneven_scales);
    tcase_add_test(tests, partners_may_hang_from_different_bones);
    tcase_add_test(tests, rigid_meshes_are_reflected_wherever_their_origins_are);
    tcase_add_test(tests, what_only_one_side_has_stays_there_unless_it_is_its_own_partner);
    tcase_add_test(tests, a_layer_mirrors_the_scales_of_the_pose_below);
    tcase_add_loop_test(tests, partners_are_found_by_name, 0, SN_COUNT(names));
    tcase_add_test(tests, a_letter_within_a_word_pairs_only_bones_that_hang_alike);
}
