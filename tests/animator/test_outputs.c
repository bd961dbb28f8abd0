#include <string.h>

#include "support/animating.h"

static void assert_matrix(const sinew_mat3x4 *matrix, const float expected[12]) {
    for (int i = 0; i < 12; i++) {
        assert_near(matrix->m[i / 4][i % 4], expected[i], 1e-5);
    }
}

START_TEST(an_instance_is_at_rest_until_its_first_update) {
    const actor doll = animate("'controllers':{'c':{'value':1}},'rules':[{'type':'animation','clip':'All'},"
                               "{'type':'morph','values':{'smile':1},'weight':'c'}]");
    const sinew_model *model = sinew_animator_model(doll.animator);
    for (sinew_bone bone = 0; bone < sinew_bone_count(model); bone++) {
        ck_assert_mem_eq(&sinew_local_pose(doll.instance)[bone], &sinew_get_bone(model, bone)->rest,
                         sizeof(sinew_transform));
    }
    assert_near(morph_of(doll, SMILE), 0, 0);
    assert_near(morph_of(doll, BLINK), 0.25, 0);
    assert_matrix(&sinew_palette(doll.instance, 0)[2], (const float[12]){1, 0, 0, 0, 0, 1, 0, 2, 0, 0, 1, 0});
}
END_TEST

START_TEST(a_socket_follows_its_bone) {
    const actor doll = animate("'sockets':{'plain':{'bone':'head'},"
                               "'lamp':{'bone':'head','position':[0,0,1],'rotation':[90,90,0]}},"
                               "'rules':[{'type':'animation','clip':'All'}]");
    sinew_update(doll.instance, 0);
    sinew_mat3x4 matrix;
    ck_assert(sinew_socket_pose(doll.instance, sinew_find_socket(doll.animator, "plain"), &matrix));
    assert_matrix(&matrix, (const float[12]){0, 0, 2, 4, 0, 2, 0, 4, -2, 0, 0, 0});
    /* Twice Ry(180)·Rx(90). */
    ck_assert(sinew_socket_pose(doll.instance, sinew_find_socket(doll.animator, "lamp"), &matrix));
    assert_matrix(&matrix, (const float[12]){-2, 0, 0, 6, 0, 0, -2, 4, 0, -2, 0, 0});
    ck_assert(!sinew_socket_pose(doll.instance, 2, &matrix));
    ck_assert(!sinew_socket_pose(doll.instance, SINEW_NONE, &matrix));
    ck_assert(!sinew_palette(doll.instance, 1) && !sinew_palette(doll.instance, SINEW_NONE));
}
END_TEST

static const char busy[] =
    "'controllers':{'c':{},'s':{'smooth':0.2},'v':{'vector':[0,1,1]}},'fine_bones':['leg'],'rules':["
    "{'type':'animation','clip':'Turn'},{'type':'animation','clip':'Ten','weight':['c',0.1],'detail':1},"
    "{'type':'snapshot','id':'held','weight':'s'},{'type':'difference','clip':'Smile','time':'c'},"
    "{'type':'ik','root':'hips','tip':'head','goal':'v','relative_to':'world'}";

static void change_every_input(sinew_instance *instance, uint64_t seed) {
    const float x = random_between(&seed, 0, 1);
    ck_assert(sinew_set(instance, 0, x) && sinew_advance(instance, 1, x - 0.5F));
    ck_assert(sinew_set(instance, 1, 1 - x) && sinew_set_vector(instance, 2, x, 1, 1));
    ck_assert(sinew_set_transform(instance, &(sinew_transform){{0, x, 0}, {0, x, 0, 1}, {1, 1, 1}}));
    ck_assert(sinew_set_detail(instance, (int32_t)(random_next(&seed) % 2)));
    for (uint32_t calls = random_next(&seed) % 3; calls > 0; calls--) {
        ck_assert(random_next(&seed) % 2 ? sinew_capture(instance, 0) : sinew_store_frame(instance, 0, 0, x));
    }
}

/* One instance is read after every update. The other is read now and then, and only once its next inputs are
 * in. */
START_TEST(outputs_are_those_of_the_last_update_whatever_was_read_or_set) {
    const actor eager = animate(text("%s%s]", busy, _i ? ",{'type':'snapshot','weight':0.5}" : ""));
    const actor lazy = another_actor(eager, NULL);
    uint64_t seed = 1;
    for (int frame = 0; frame < 200; frame++) {
        sinew_update(eager.instance, 0.05F);
        sinew_update(lazy.instance, 0.05F);
        sinew_mat3x4 pose[5];
        memcpy(pose, sinew_model_pose(eager.instance), sizeof pose);
        const float smile = morph_of(eager, SMILE);
        const uint64_t inputs = random_next(&seed);
        change_every_input(eager.instance, inputs);
        change_every_input(lazy.instance, inputs);
        ck_assert_mem_eq(sinew_model_pose(eager.instance), pose, sizeof pose);
        if (random_next(&seed) % 3 == 0) {
            ck_assert_mem_eq(sinew_model_pose(lazy.instance), pose, sizeof pose);
            assert_near(morph_of(lazy, SMILE), smile, 0);
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_instance_is_at_rest_until_its_first_update);
    tcase_add_test(tests, a_socket_follows_its_bone);
    tcase_add_loop_test(tests, outputs_are_those_of_the_last_update_whatever_was_read_or_set, 0, 2);
}
