/* The legs and arms of real characters, while their first clip plays. */
#include "support/exact.h"
#include "support/rig.h"

static const struct limb {
    const char *file, *root, *tip;
} limbs[] = {{"AnimationLibrary_Godot_Standard.gltf", "DEF-thigh.L", "DEF-foot.L"},
             {"AnimationLibrary_Godot_Standard.gltf", "DEF-upper_arm.L", "DEF-hand.L"},
             {"Knight.glb", "upperleg.l", "foot.l"},
             {"Knight.glb", "upperarm.l", "hand.l"},
             {"Fox.glb", "b_LeftLeg01_015", "b_LeftFoot02_018"},
             {"Fox.glb", "b_LeftUpperArm_09", "b_LeftHand_011"},
             {"mannequiny-0.3.0.glb", "thigh.l", "foot.l"},
             {"mannequiny-0.3.0.glb", "upperarm.l", "hand.l"},
             {"RobotExpressive.glb", "UpperArm.L", "Palm2.L"}};

static point origin_of(sinew_instance *instance, sinew_bone bone) {
    return point_through(&sinew_model_pose(instance)[bone], (point){0, 0, 0});
}

START_TEST(a_limb_reaches_all_round) {
    const struct limb *limb = &limbs[_i];
    sinew_animator *animator = rig_animator(
        shared_path(text("assets/characters/%s", limb->file)),
        text("'precision': 0, 'controllers': {'goal': {'vector': [0, 0, 0]}, 'pole': {'vector': [0, 0, 0]}},"
             " 'rules': [{'type': 'animation', 'clip': '#0'},"
             " {'type': 'ik', 'root': '%s', 'tip': '%s', 'goal': 'goal', 'pole': 'pole', 'weight': 'goal'}]",
             limb->root, limb->tip),
        NULL);
    const sinew_model *model = sinew_animator_model(animator);
    const sinew_bone root = sinew_find_bone(model, limb->root);
    const sinew_bone tip = sinew_find_bone(model, limb->tip);
    const sinew_controller goal = sinew_find_controller(animator, "goal");
    sinew_instance *instance = sinew_instance_create(animator, NULL);
    uint64_t seed = 1;
    for (int trial = 0; trial < 200; trial++) {
        sinew_set(instance, goal, 0);
        sinew_update(instance, 0.03F);
        double length = 0;
        for (sinew_bone bone = tip; bone != root; bone = sinew_get_bone(model, bone)->parent) {
            length += point_distance(origin_of(instance, bone),
                                     origin_of(instance, sinew_get_bone(model, bone)->parent));
        }
        const point start = origin_of(instance, root);
        const point way = trial % 4 ? point_random(&seed, 0.5F, 0.95F) : point_random(&seed, 1.1F, 3);
        const point at = point_add(start, point_scaled(way, length));
        const point pole = point_add(start, point_scaled(point_random(&seed, 1, 2), length));
        sinew_set(instance, goal, 1);
        sinew_set_vector(instance, goal, (float)at.x, (float)at.y, (float)at.z);
        sinew_set_vector(instance, sinew_find_controller(animator, "pole"), (float)pole.x, (float)pole.y,
                         (float)pole.z);
        sinew_update(instance, 0);
        if (trial % 4) {
            assert_point(origin_of(instance, tip), at, 2e-4 * length);
        } else {
            /* Mannequiny's clips stretch its limbs, so their length changes a little as they straighten. */
            assert_near(point_degrees(point_sub(origin_of(instance, tip), start), way), 0, 0.02);
            assert_near(point_distance(origin_of(instance, tip), start), length, 0.03 * length);
        }
    }
    sinew_instance_destroy(instance);
    sinew_animator_destroy(animator);
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    tcase_add_loop_test(tests, a_limb_reaches_all_round, 0, sizeof limbs / sizeof *limbs);
}
