/* The committed mannequin is what its program makes. If not, run
 * build/make_mannequin animators/mannequin.glb */
#include <sys/wait.h>
#include <unistd.h>

#include "same_scene.h"

static int make_mannequin(const char *path) {
    pid_t child = fork();
    if (child == 0) {
        execl(MAKE_MANNEQUIN, MAKE_MANNEQUIN, path, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void compare_with_committed(sn_arena *arena, const void *path) {
    sn_scene committed = read_scene(arena, source_path("animators/mannequin.glb"));
    sn_scene made = read_scene(arena, path);
    assert_same_scene(&committed, &made, 1e-4);
}

START_TEST(the_committed_file_is_up_to_date) {
    const char *path = temp_path("mannequin.glb");
    ck_assert_int_eq(make_mannequin(path), 0);
    with_arena(compare_with_committed, path);
}
END_TEST

START_TEST(the_program_reports_failure) {
    ck_assert_int_eq(make_mannequin(temp_path("absent/mannequin.glb")), 1);
    ck_assert_int_eq(make_mannequin(NULL), 2);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_committed_file_is_up_to_date);
    tcase_add_test(tests, the_program_reports_failure);
}
