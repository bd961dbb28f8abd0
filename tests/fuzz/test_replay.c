/* Runs the fuzzers' targets without libFuzzer. With SINEW_FUZZ_FOLDER set it also leaves the seeds and finds
 * there, in a folder for each target, and the dictionary. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/seeds.h"
#include "fuzz/targets.h"
#include "support/harness.h"

static const fuzz_target *target;
static int seed_count;

static void leave_for_fuzzer(const char *name, const void *data, size_t size) {
    const char *folder = getenv("SINEW_FUZZ_FOLDER");
    if (folder) {
        make_folder(text("%s/%s", folder, target->name));
        FILE *file = fopen(text("%s/%s", folder, name), "wb");
        ck_assert(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    }
}

/* A seed that its reader refuses would leave the fuzzer at the door. */
static void take_seed(const char *name, sn_bytes input) {
    leave_for_fuzzer(text("%s/%s", target->name, name), input.data, input.size);
    ck_assert_msg(run_target(target, input), "the seed %s/%s is refused; SINEW_FUZZ_MESSAGES=1 tells why",
                  target->name, name);
    seed_count++;
}

START_TEST(each_seed_is_taken) {
    target = &fuzz_targets[_i];
    seed_count = 0;
    give_seeds(target->name, take_seed);
    ck_assert_int_gt(seed_count, 1);
}
END_TEST

START_TEST(the_dictionary_has_keys_and_words_from_every_depth) {
    const char *words = key_dictionary();
    assert_contains(words, "\"libraries\"\n");
    assert_contains(words, "\"blend_space\"\n");
    assert_contains(words, "\"inertial\"\n");
    target = fuzz_targets;
    leave_for_fuzzer("keys", words, strlen(words));
}
END_TEST

static void take_find(const char *name, sn_bytes input) {
    printf("%s/%s\n", target->name, name);
    (void)fflush(stdout);
    leave_for_fuzzer(text("%s/find_%s", target->name, name), input.data, input.size);
    run_target(target, input);
}

/* Some show only under the sanitizers. */
START_TEST(no_find_breaks_a_promise_again) {
    target = &fuzz_targets[_i];
    give_files(text("tests/fuzz/finds/%s/*", target->name), take_find);
}
END_TEST

void add_tests(TCase *tests) {
    int count = 0;
    while (fuzz_targets[count].name) {
        count++;
    }
    tcase_add_loop_test(tests, each_seed_is_taken, 0, count);
    tcase_add_test(tests, the_dictionary_has_keys_and_words_from_every_depth);
    tcase_add_loop_test(tests, no_find_breaks_a_promise_again, 0, count);
}
