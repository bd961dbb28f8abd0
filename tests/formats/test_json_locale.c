/* A game may set any locale. Where the system lacks one of these two, it is compiled for the test. */
#include <locale.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "formats/json.h"
#include "inspect/writer.h"
#include "support/harness.h"
#include "support/scene_reading.h"

extern char **environ;

/* The decimal mark of the first is a comma, and that of the second takes two bytes. */
static const char *const locales[] = {"de_DE", "ps_AF"};

static bool set_locale(const char *name) {
    return setlocale(LC_NUMERIC, text("%s.UTF-8", name)) != NULL;
}

static void compile_locale(const char *name) {
    const char *folder = temp_path(text("%s.UTF-8", name));
    const char *arguments[] = {"localedef", "-i", name, "-f", "UTF-8", folder, NULL};
    pid_t child = 0;
    int status = 0;
    ck_assert_int_eq(posix_spawnp(&child, arguments[0], NULL, NULL, (char *const *)arguments, environ), 0);
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(setenv("LOCPATH", temp_path(""), 1), 0);
}

START_TEST(numbers_are_read_and_written_the_same) {
    if (!set_locale(locales[_i])) {
        compile_locale(locales[_i]);
        ck_assert(set_locale(locales[_i]));
    }
    ck_assert_str_ne(localeconv()->decimal_point, ".");
    scene_reading reading = try_scene_text(json(
        "{'asset': {'version': '2.0'}, 'nodes': [{'translation': [1.5, -0.10000000149011612, '2.5e-1']}]}"));
    ck_assert_msg(reading.loaded, "%s", reading.error.message);
    const float *position = reading.scene.nodes[0].rest.position;
    ck_assert(position[0] == 1.5F && position[1] == -0.1F && position[2] == 0.25F);
    double number = 0;
    ck_assert(sn_parse_number("1.5", &number) && number == 1.5);
    ck_assert(!sn_parse_number("1,5", &number));
    char written[SN_NUMBER_SIZE];
    ck_assert_str_eq(sn_number_text(-1.5e-9, 7, written), "-1.5e-09");
    ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "C"));
}
END_TEST

void add_tests(TCase *tests) {
    if (access("/usr/share/i18n/locales/ps_AF", R_OK) != 0) {
        puts("skipped: the sources of the locales are not installed (package locales)");
        exit(77);
    }
    tcase_add_loop_test(tests, numbers_are_read_and_written_the_same, 0, SN_COUNT(locales));
}
