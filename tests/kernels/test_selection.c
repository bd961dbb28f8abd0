/* Other tests compare the instruction sets that there are, and would pass with none but plain C. */
#include <sinew/sinew.h>

#include "support/harness.h"

static sinew_simd widest_of_this_processor(void) {
#if defined(__GNUC__) && defined(__aarch64__)
    return SINEW_SIMD_NEON;
#elif defined(__GNUC__) && defined(__x86_64__)
    ck_assert(sinew_simd_available(SINEW_SIMD_SSE2));
    return __builtin_cpu_supports("avx2") ? SINEW_SIMD_AVX2 : SINEW_SIMD_SSE2;
#else
    return SINEW_SIMD_SCALAR;
#endif
}

START_TEST(an_animator_takes_the_widest_instruction_set) {
    sinew_animator *animator = sinew_animator_load(source_path("animators/keypad.json"), NULL, NULL);
    ck_assert_ptr_nonnull(animator);
    ck_assert_int_eq(sinew_animator_simd(animator), widest_of_this_processor());
    sinew_animator_destroy(animator);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_animator_takes_the_widest_instruction_set);
}
