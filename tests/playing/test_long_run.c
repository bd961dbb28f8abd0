/* Time does not wear out. */
#include "support/playing.h"

/* A clock of its own, a shared phase and a controller each move one bone, and the first fires events. The
 * float nearest to 1/60 is what each step adds. */
START_TEST(a_loop_keeps_its_speed_for_150_hours) {
    enum { STEPS = 150 * 3600 * 60 };
    const float dt = 1.0F / 60;
    const actor doll =
        play_with("'clips':{'Walk':{'events':[{'name':'a','time':0.5}]}},'controllers':{'t':{'wrap':true,'"
                  "feed':'time'}},"
                  "'rules':[{'type':'animation','clip':'Walk'},"
                  "{'type':'blend_space','x':0,'bones':['leg'],'points':[{'at':0,'clip':'Long'}]},"
                  "{'type':'animation','clip':'Slide','time':'t','bones':['hips']}]");
    int64_t count = 0;
    for (int step = 0; step < STEPS; step++) {
        sinew_update(doll.instance, dt);
        count += sinew_event_count(doll.instance);
    }
    ck_assert_int_eq(count, 150 * 3600);
    for (int step = STEPS; step < STEPS + 3; step++, sinew_update(doll.instance, dt)) {
        const double seconds = (double)dt * step;
        assert_near(x_of(doll, "spine"), fmod(seconds, 1), 1e-6);
        assert_near(x_of(doll, "leg"), fmod(seconds, 2) / 2, 1e-6);
        assert_near(x_of(doll, "hips"), fmod(seconds, 1) * 10, 1e-5);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_loop_keeps_its_speed_for_150_hours);
}
