/* On the mannequin, whose ankles are 0.08 above the floor and 0.85 below its hip joints. */

#include "support/rig_actor.h"
#include "support/terrain.h"

static const point up = {0, 1, 0};
static rig_actor doll;

static void close_doll(void) {
    sinew_instance_destroy(doll.instance);
    sinew_animator_destroy(doll.animator);
    doll = (rig_actor){0};
}

static const char *members(const char *keys, const char *left, const char *right) {
    return text(
        "'controllers':{'left':{'range':[-1e38,1e38]},'right':{'range':[-9,9]},'strength':{'value':1},"
        "'normal':{'vector':[0,1,0]}},'rules':[{'type':'feet','hips':'hips','weight':'strength',%s"
        "'legs':[{'root':'thigh.L','tip':'foot.L'%s},{'root':'thigh.R','tip':'foot.R'%s}]}]",
        keys, left, right);
}

static void open_doll(const char *keys, bool casts) {
    close_doll();
    doll.animator = rig_animator(
        source_path("animators/mannequin.glb"),
        members(keys, casts ? "" : ",'ground':'left','normal':'normal'", casts ? "" : ",'ground':'right'"),
        NULL);
    doll.model = sinew_animator_model(doll.animator);
    doll.instance = sinew_instance_create(doll.animator, NULL);
}

static void stand_at(double z, double yaw, terrain *land, float dt) {
    sinew_transform place = {{0, (float)terrain_height(land, 0, z), (float)z}, {0}, {1, 1, 1}};
    const sinew_ground ground = ground_of(land);
    turn_store(turn_euler(0, yaw, 0), place.rotation);
    sinew_set_transform(doll.instance, &place);
    sinew_set_ground(doll.instance, &ground);
    sinew_update(doll.instance, dt);
}

START_TEST(lifts_each_foot_and_lowers_the_hips) {
    uint64_t seed = 3;
    for (int round = 0; round < 20; round++) {
        open_doll(round % 2 ? "'lock':true," : "", false);
        const double left = random_between(&seed, -0.3F, 0.3F);
        const double right = random_between(&seed, -0.3F, 0.3F);
        const double weight = round % 4 < 2 ? 1 : 0.5;
        actor_set(&doll, "left", left);
        actor_set(&doll, "right", right);
        actor_set(&doll, "weight", weight);
        sinew_update(doll.instance, 0);
        assert_point(actor_origin(&doll, "foot.L"), ((point){0.09, 0.08 + weight * left, 0}), 1e-4);
        assert_point(actor_origin(&doll, "foot.R"), ((point){-0.09, 0.08 + weight * right, 0}), 1e-4);
        assert_point(actor_origin(&doll, "hips"), ((point){0, 0.98 + weight * fmin(left, right), 0}), 1e-4);
        assert_turn(actor_facing(&doll, "foot.L"), turn_euler(0, 0, 0), 0.01);
        ck_assert(actor_origin(&doll, left > right ? "shin.L" : "shin.R").z > 0);
    }
}
END_TEST

START_TEST(tilts_the_foot_and_pitches_the_body) {
    open_doll("'pitch':1,", false);
    const point normal = turn_point(turn_euler(-20, 0, 0), up);
    actor_set_point(&doll, "normal", point_scaled(normal, 3));
    sinew_update(doll.instance, 0);
    assert_turn(actor_facing(&doll, "foot.L"), turn_euler(-20, 0, 0), 0.01);
    assert_point(actor_origin(&doll, "foot.L"), ((point){0.09, 0.08, 0}), 1e-4);
    assert_turn(actor_facing(&doll, "hips"), turn_euler(-10, 0, 0), 0.01);
    assert_point(actor_origin(&doll, "foot.R"), ((point){-0.09, 0.08, 0}), 1e-4);
}
END_TEST

START_TEST(works_inside_other_rules) {
    static const char *const wraps[][2] = {{"{'type':'group','rules':[", "]}"},
                                           {"{'type':'blend','rules':[", "]}"},
                                           {"{'type':'state_machine','initial':'a','states':{'a':[", "]}}"}};
    const char *rule = text("{'type':'feet','hips':'hips','lock':%s,'legs':[{'root':'thigh.L','tip':'foot.L',"
                            "'ground':0.2},{'root':'thigh.R','tip':'foot.R','ground':-0.1}]}",
                            _i % 2 ? "true" : "false");
    doll.animator = rig_animator(source_path("animators/mannequin.glb"),
                                 text("'rules':[%s%s%s]", wraps[_i / 2][0], rule, wraps[_i / 2][1]), NULL);
    doll.model = sinew_animator_model(doll.animator);
    doll.instance = sinew_instance_create(doll.animator, NULL);
    for (int frame = 0; frame < 3; frame++) {
        sinew_update(doll.instance, 0.1F * (float)frame);
        assert_point(actor_origin(&doll, "foot.L"), ((point){0.09, 0.28, 0}), 1e-4);
        assert_point(actor_origin(&doll, "foot.R"), ((point){-0.09, -0.02, 0}), 1e-4);
    }
}
END_TEST

START_TEST(finds_the_ground_by_rays) {
    terrain hill = {.start = -50, .slope = 0.3};
    open_doll(_i ? "'lock':true," : "", true);
    stand_at(4, 90, &hill, 0);
    ck_assert(_i || hill.rays == 2);
    /* Facing +X, its left is downhill. */
    const point normal = point_unit((point){0.3, 1, 0});
    assert_near(point_dot(actor_origin(&doll, "foot.L"), normal), 0.08, 1e-4);
    assert_near(point_dot(actor_origin(&doll, "foot.R"), normal), 0.08, 1e-4);
    assert_near(point_degrees(actor_direction(&doll, "foot.R", up), normal), 0, 0.01);

    sinew_set_ground(doll.instance, NULL);
    hill.rays = 0;
    sinew_update(doll.instance, 1);
    assert_near(actor_origin(&doll, "foot.L").y, 0.08, 1e-4);
    ck_assert(hill.rays == 0);
}
END_TEST

START_TEST(a_locked_foot_stays_until_it_is_left_behind) {
    terrain floor = {0};
    open_doll("'lock':true,", true);
    stand_at(0, 0, &floor, 0);
    for (int frame = 1; frame <= 20; frame++) {
        stand_at(frame * 0.01, frame, &floor, 1.0F / 60);
        const point foot = turn_point(turn_euler(0, frame, 0), actor_origin(&doll, "foot.L"));
        assert_point(foot, ((point){0.09, 0.08, -0.01 * frame}), 1e-4);
        assert_turn(actor_facing(&doll, "foot.L"), turn_euler(0, -frame, 0), 0.01);
    }
    /* Once the body rests, they step back under it, one at a time. */
    double highest = 0;
    for (int frame = 0; frame < 60; frame++) {
        stand_at(0.2, 20, &floor, 1.0F / 60);
        const double left = actor_origin(&doll, "foot.L").y;
        assert_near(fmin(left, actor_origin(&doll, "foot.R").y), 0.08, 0.003);
        highest = fmax(highest, left);
    }
    ck_assert(highest > 0.11);
    assert_point(actor_origin(&doll, "foot.L"), ((point){0.09, 0.08, 0}), 0.01);
    assert_point(actor_origin(&doll, "foot.R"), ((point){-0.09, 0.08, 0}), 0.01);

    stand_at(500, 0, &floor, 1.0F / 60);
    assert_point(actor_origin(&doll, "foot.L"), ((point){0.09, 0.08, 0}), 1e-4);
}
END_TEST

START_TEST(reading_restoring_and_crowds_change_nothing) {
    terrain stairs = {.rise = 0.2, .tread = 0.3};
    open_doll("'lock':true,", true);
    sinew_instance *const instances[2] = {
        doll.instance, sinew_instance_create(doll.animator, &(sinew_instance_options){.crowd = true})};
    sinew_instance *restored = sinew_instance_create(doll.animator, NULL);
    sinew_workspace *workspace = sinew_workspace_create(doll.animator, NULL);
    static unsigned char block[4096];
    static sinew_mat3x4 matrices[2 * RIG_MOST_BONES];
    const size_t bytes = (size_t)sinew_bone_count(doll.model) * sizeof *matrices;
    for (int frame = 0; frame < 90; frame++) {
        for (int i = 1; i >= 0; i--) {
            doll.instance = instances[i];
            stand_at(frame * 0.007, frame * 0.3, &stairs, 1.0F / 60);
        }
        stairs.rays = 0;
        const sinew_output output = {.kind = SINEW_OUTPUT_MODEL_POSE, .memory = matrices};
        const sinew_crowd crowd = {.instances = instances + 1, .outputs = &output, .output_count = 1};
        ck_assert(sinew_pose_crowd(workspace, &crowd, 0, 1));
        ck_assert(sinew_restore(restored, block, sinew_save(instances[1], block, sizeof block)));
        ck_assert_mem_eq(sinew_model_pose(restored), matrices, bytes);
        ck_assert_mem_eq(sinew_model_pose(doll.instance), matrices, bytes);
        ck_assert(stairs.rays == 0);
    }
    sinew_workspace_destroy(workspace);
    sinew_instance_destroy(restored);
    sinew_instance_destroy(instances[1]);
}
END_TEST

START_TEST(survives_any_input) {
    static const float values[] = {0, 0, 1e-30F, 0.016F, 0.3F, -1, 50, 1e38F, -1e38F};
    terrain stairs = {.rise = 0.2, .tread = 0.3, .side_slope = 3};
    uint64_t seed = 8;
    open_doll(_i % 2 ? "'lock':true," : "", _i >= 2);
    for (int round = 0; round < 1000; round++) {
        float v[8];
        for (int i = 0; i < 8; i++) {
            v[i] = values[random_next(&seed) % SN_COUNT(values)];
        }
        const sinew_ground ground = ground_of(&stairs);
        actor_set(&doll, "left", v[0]);
        actor_set_point(&doll, "normal", (point){v[1], v[2], v[3]});
        sinew_set_transform(
            doll.instance,
            &(sinew_transform){{0, v[4], v[5]}, {v[1], v[2], 0, 1}, {1, round % 3 ? 1 : v[6], 1}});
        sinew_set_ground(doll.instance, &ground);
        sinew_update(doll.instance, v[7]);
        ck_assert(
            isfinite(point_length(actor_origin(&doll, "toe.L")) + point_length(actor_origin(&doll, "head"))));
    }
}
END_TEST

START_TEST(says_what_is_wrong) {
    static const char *const cases[][2] = {
        {"'legs':[]", "needs at least one leg"},
        {"'legs':[{'root':'root','tip':'foot.L'}]", "is not below the hips"},
        {"'legs':[{'root':'shin.L','tip':'foot.L'}]", "is not two or more bones below the root"},
        {"'legs':[{'root':'thigh.L','tip':'foot.L','toe':'toe.R'}]", "is not a child of the tip"},
        {"'legs':[{'root':'thigh.L','tip':'foot.L','sole':[0,0]}]", "the sole has no length"},
        {"'legs':[{'root':'thigh.L','tip':'foot.L'}],'mode':'overlay'", "cannot be an overlay"}};
    for (size_t i = 0; i < SN_COUNT(cases); i++) {
        assert_contains(rig_error(source_path("animators/mannequin.glb"),
                                  text("'rules':[{'type':'feet','hips':'hips',%s}]", cases[i][0])),
                        cases[i][1]);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, close_doll);
    tcase_add_test(tests, lifts_each_foot_and_lowers_the_hips);
    tcase_add_test(tests, tilts_the_foot_and_pitches_the_body);
    tcase_add_loop_test(tests, works_inside_other_rules, 0, 6);
    tcase_add_loop_test(tests, finds_the_ground_by_rays, 0, 2);
    tcase_add_test(tests, a_locked_foot_stays_until_it_is_left_behind);
    tcase_add_test(tests, reading_restoring_and_crowds_change_nothing);
    tcase_add_loop_test(tests, survives_any_input, 0, 4);
    tcase_add_test(tests, says_what_is_wrong);
}
