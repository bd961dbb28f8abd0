#include "support/exact.h"

static sinew_mat3x4 compose(const sinew_transform *parts) {
    sinew_mat3x4 matrix;
    for (int column = 0; column < 3; column++) {
        const point unit = {column == 0, column == 1, column == 2};
        const point axis = turn_point(turn_of(parts->rotation), point_scaled(unit, parts->scale[column]));
        matrix.m[0][column] = (float)axis.x;
        matrix.m[1][column] = (float)axis.y;
        matrix.m[2][column] = (float)axis.z;
        matrix.m[column][3] = parts->position[column];
    }
    return matrix;
}

START_TEST(the_parts_of_a_matrix_rebuild_it) {
    static const float sizes[] = {1, 2.5F, -1, -0.3F, 0, 1e-25F, 1e25F};
    uint64_t seed = 1;
    for (int trial = 0; trial < 5000; trial++) {
        sinew_transform given = {{1, -2, 3}, {0}, {0}};
        const turn any = turn_random(&seed);
        turn_store(trial % 4 ? any : turn_euler(trial / 4 % 4 * 90, trial / 16 % 4 * 90, 0), given.rotation);
        double volume = 1;
        for (int axis = 0; axis < 3; axis++) {
            volume *= given.scale[axis] = sizes[random_next(&seed) % 7];
        }
        const sinew_mat3x4 matrix = compose(&given);
        const sinew_transform parts = sinew_decompose(&matrix);
        const sinew_mat3x4 again = compose(&parts);
        for (int i = 0; i < 12; i++) {
            assert_near(again.m[i / 4][i % 4], matrix.m[i / 4][i % 4],
                        i % 4 == 3 ? 0 : 1e-6 * fabsf(given.scale[i % 4]));
        }
        assert_near(point_length(turn_point(turn_of(parts.rotation), (point){1, 0, 0})), 1, 1e-6);
        ck_assert((parts.scale[0] < 0) == (volume < 0) && parts.scale[1] >= 0 && parts.scale[2] >= 0);
    }
}
END_TEST

START_TEST(sheared_and_collapsed_matrices_give_unit_rotations) {
    uint64_t seed = 2;
    for (int trial = 0; trial < 5000; trial++) {
        sinew_mat3x4 matrix;
        for (int i = 0; i < 12; i++) {
            matrix.m[i / 4][i % 4] = (float)(random_next(&seed) % 3) - 1;
        }
        const sinew_transform parts = sinew_decompose(&matrix);
        assert_near(point_length(turn_point(turn_of(parts.rotation), (point){1, 0, 0})), 1, 1e-6);
    }
}
END_TEST

START_TEST(a_product_of_composed_transforms_applies_the_inner_one_first) {
    uint64_t seed = 3;
    for (int trial = 0; trial < 100; trial++) {
        sinew_transform outer = {{1, -2, 3}, {0}, {2, 0.5F, -1}};
        sinew_transform inner = {{0.5F, 4, -1}, {0}, {1, 3, 0.25F}};
        turn_store(turn_random(&seed), outer.rotation);
        turn_store(turn_random(&seed), inner.rotation);
        const sinew_mat3x4 given[2] = {sinew_compose(&outer), sinew_compose(&inner)};
        const sinew_mat3x4 product = sinew_multiply(&given[0], &given[1]);
        const sinew_mat3x4 left = compose(&outer);
        const sinew_mat3x4 right = compose(&inner);
        for (int i = 0; i < 12; i++) {
            double expected = i % 4 == 3 ? left.m[i / 4][3] : 0;
            for (int k = 0; k < 3; k++) {
                expected += (double)left.m[i / 4][k] * right.m[k][i % 4];
            }
            assert_near(product.m[i / 4][i % 4], expected, 1e-5);
        }
    }
}
END_TEST

START_TEST(a_4x4_matrix_is_column_major) {
    const sinew_mat3x4 in[2] = {{{{0}}}, {{{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}}}};
    const sinew_mat4 expected[3] = {{{{0}, {0}, {0}, {0, 0, 0, 1}}},
                                    {{{1, 5, 9, 0}, {2, 6, 10, 0}, {3, 7, 11, 0}, {4, 8, 12, 1}}},
                                    {{{7}}}};
    sinew_mat4 out[3] = {{{{7}}}, {{{7}}}, {{{7}}}};
    sinew_to_mat4(in, 2, out);
    ck_assert_mem_eq(out, expected, sizeof out);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_parts_of_a_matrix_rebuild_it);
    tcase_add_test(tests, sheared_and_collapsed_matrices_give_unit_rotations);
    tcase_add_test(tests, a_product_of_composed_transforms_applies_the_inner_one_first);
    tcase_add_test(tests, a_4x4_matrix_is_column_major);
}
