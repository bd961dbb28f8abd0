#include <float.h>

#include "support/rig_actor.h"

static const point origin = {0, 0, 0};

/* b0 holds the others, which lie along -Z, 0.5 apart. */
static rig_actor tail_of(int bones, const char *keys) {
    const rig chain = rig_chain(bones + 1, 0, 0, -0.5F);
    const rig_actor self =
        actor_open(&chain, false, text("{'type':'spring','bones':['b1/'],'weight':'weight',%s}", keys));
    sinew_update(self.instance, 0);
    return self;
}

static void step_at(const rig_actor *self, double x, double yaw, float dt) {
    sinew_transform place = {{(float)x, 0, 0}, {0}, {1, 1, 1}};
    turn_store(turn_euler(0, yaw, 0), place.rotation);
    sinew_set_transform(self->instance, &place);
    sinew_update(self->instance, dt);
}

static point end_of(const rig_actor *self, const char *bone) {
    return actor_point(self, bone, (point){0, 0, -0.5});
}

/* For small swings x'' = -k x - c x', from x = 0 and x' = -v. */
START_TEST(swings_as_a_damped_spring) {
    rig_actor self = tail_of(1, "'stiffness':40,'damping':3");
    const double pace = sqrt(40 - 1.5 * 1.5);
    for (int frame = 1; frame <= 120; frame++) {
        const double t = frame / 60.0;
        step_at(&self, 0.2 * t, 0, 1.0F / 60);
        assert_near(end_of(&self, "b1").x, -0.2 / pace * exp(-1.5 * t) * sin(pace * t), 0.001);
    }
    actor_close(&self);
}
END_TEST

/* The spring pulls towards the posed end, so at rest the bone points at that plus force over stiffness. */
START_TEST(gravity_and_drag_hold_it_aside) {
    rig_actor self = tail_of(1, "'stiffness':40,'gravity':[0,-10,0],'drag':2");
    for (int frame = 1; frame <= 300; frame++) {
        step_at(&self, frame / 60.0, 180, 1.0F / 60);
    }
    const point line = point_sub(end_of(&self, "b1"), actor_origin(&self, "b1"));
    assert_near(point_degrees(line, (point){2.0 / 40, -10.0 / 40, -0.5}), 0, 0.5);
    actor_set(&self, "weight", 0);
    step_at(&self, 5, 180, 1.0F / 60);
    assert_point(end_of(&self, "b1"), ((point){0, 0, -1}), 1e-6);
    actor_close(&self);

    self = tail_of(4, "'stiffness':0,'damping':6,'gravity':[0,-10,0]");
    for (int frame = 0; frame < 600; frame++) {
        sinew_update(self.instance, 1.0F / 30);
    }
    assert_point(end_of(&self, "b4"), ((point){0, -2, -0.5}), 0.002);
    actor_close(&self);
}
END_TEST

START_TEST(one_number_for_gravity_pulls_down) {
    rig_actor self = tail_of(1, _i ? "'stiffness':40,'gravity':10" : "'stiffness':40,'gravity':-10");
    sinew_update(self.instance, 4);
    const point line = point_sub(end_of(&self, "b1"), actor_origin(&self, "b1"));
    assert_near(point_degrees(line, (point){0, -10.0 / 40, -0.5}), 0, 0.5);
    actor_close(&self);
}
END_TEST

START_TEST(hardly_depends_on_the_frame_rate) {
    static const int rates[] = {240, 30, 60, 150};
    point ends[SN_COUNT(rates)][30];
    double swing = 0;
    for (size_t i = 0; i < SN_COUNT(rates); i++) {
        rig_actor self = tail_of(4, "'gravity':[0,-3,0]");
        for (int frame = 1; frame <= 3 * rates[i]; frame++) {
            const double t = (double)frame / rates[i];
            step_at(&self, 0.4 * (1 - cos(5 * t)), 20 * (1 - cos(3 * t)), 1.0F / (float)rates[i]);
            if (frame % (rates[i] / 10) == 0) {
                const int at = frame / (rates[i] / 10) - 1;
                ends[i][at] = end_of(&self, "b4");
                assert_point(ends[i][at], ends[0][at], 0.02);
                swing = fmax(swing, fabs(ends[i][at].x));
            }
        }
        actor_close(&self);
    }
    ck_assert(swing > 0.25);
}
END_TEST

START_TEST(a_teleport_does_not_stir_it) {
    rig_actor self = tail_of(4, "'stiffness':100");
    step_at(&self, 1000, 120, 1.0F / 60);
    step_at(&self, 1000, 120, 1.0F / 60);
    assert_point(end_of(&self, "b4"), ((point){0, 0, -2.5}), 1e-5);
    step_at(&self, 1000.5, 0, 1.0F / 60);
    ck_assert(point_distance(end_of(&self, "b4"), (point){0, 0, -2.5}) > 0.1);
    sinew_settle(self.instance);
    step_at(&self, 1000.75, 0, 1.0F / 60);
    assert_point(end_of(&self, "b4"), ((point){0, 0, -2.5}), 1e-5);
    actor_close(&self);
}
END_TEST

START_TEST(keeps_its_lengths_and_comes_to_rest_after_anything) {
    static const char *const kinds[] = {"'drag':0", "'stiffness':1e30,'damping':0",
                                        "'stiffness':20,'damping':1"};
    static const float steps[] = {0, 1e-30F, 1e-5F, 0.004F, 0.016F, 0.016F, 0.1F, 3, FLT_MAX};
    uint64_t seed = 11;
    rig_actor self = tail_of(8, kinds[_i]);
    for (int frame = 0; frame < 200; frame++) {
        const double x = random_between(&seed, -1, 1) * (frame % 50 == 20 ? 1e30 : 1);
        step_at(&self, x, random_between(&seed, -180, 180), steps[random_next(&seed) % SN_COUNT(steps)]);
        assert_near(point_distance(actor_origin(&self, "b8"), actor_origin(&self, "b7")), 0.5, 1e-5);
        assert_point(actor_origin(&self, "b0"), origin, 0);
    }
    for (int frame = 0; frame < 1500; frame++) {
        step_at(&self, 0, 0, 0.05F);
    }
    assert_point(end_of(&self, "b8"), ((point){0, 0, -4.5}), 1e-3);
    actor_close(&self);
}
END_TEST

START_TEST(needs_its_bones) {
    const rig chain = rig_chain(2, 0, 1, 0);
    assert_contains(rig_error(rig_write(&chain), "'rules':[{'type':'spring'}]"), "\"bones\" is missing");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, swings_as_a_damped_spring);
    tcase_add_test(tests, gravity_and_drag_hold_it_aside);
    tcase_add_loop_test(tests, one_number_for_gravity_pulls_down, 0, 2);
    tcase_add_test(tests, hardly_depends_on_the_frame_rate);
    tcase_add_test(tests, a_teleport_does_not_stir_it);
    tcase_add_loop_test(tests, keeps_its_lengths_and_comes_to_rest_after_anything, 0, 3);
    tcase_add_test(tests, needs_its_bones);
}
