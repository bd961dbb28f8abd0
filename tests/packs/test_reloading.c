/* A reloader watches a pack as it does any file. */
#include "packs/packing.h"

START_TEST(a_half_written_pack_is_refused_and_a_whole_one_loaded) {
    const packed first = pack_file(source_path("animators/sentry.json"), "hero.pack", true);
    sinew_reloader *reloader = sinew_reloader_create(first.path, NULL, NULL, NULL);
    ck_assert_ptr_nonnull(reloader);
    ck_assert_int_eq(sinew_find_socket(sinew_reloader_animator(reloader), "fingertip"), SINEW_NONE);

    const packed next = pack_file(source_path("animators/keypad.json"), "next.pack", true);
    write_bytes("hero.pack", next.bytes.data, next.bytes.size / 2);
    ck_assert_int_eq(sinew_reloader_poll(reloader, NULL), SINEW_RELOAD_FAILED);
    ck_assert_int_eq(sinew_reloader_poll(reloader, NULL), SINEW_RELOAD_UNCHANGED);
    write_bytes("hero.pack", next.bytes.data, next.bytes.size);
    ck_assert_int_eq(sinew_reloader_poll(reloader, NULL), SINEW_RELOAD_LOADED);
    ck_assert_int_ne(sinew_find_socket(sinew_reloader_animator(reloader), "fingertip"), SINEW_NONE);
    sinew_reloader_destroy(reloader);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_half_written_pack_is_refused_and_a_whole_one_loaded);
}
