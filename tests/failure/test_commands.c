/* The commands while memory runs out, on a full disk, and with files that are cut short. Each run fails if it
 * leaks. */
#include <string.h>

#include "failure/heap.h"
#include "failure/running.h"
#include "import/engine_files.h"

#ifdef SINEW_HAS_EDITOR
#include <stdlib.h>

#include "live/state.h"
#endif

static const char *const old_files[] = {"out", "out.json", "out.glb"};

static const struct command {
    const char *line;
    const char *result; /* the file that it writes, or the larger one */
} commands[] = {
    {"pack hero.json --strip -o out", "out"},
    {"bake hero.json --script steps.json -o out", "out"},
    {"bake hero.json --clip Push -o out", "out"},
    {"render hero.json --size 32x32 -o out", "out"},
    {"new puppet.gltf --force -o out.json", "out.json"},
    {"import in.deanimator -o out.json", "out.glb"},
    {"play hero.json --script steps.json --json", "stdout"},
    {"info hero.json", "stdout"},
    {"info puppet.gltf --json", "stdout"},
    {"explain hero.json --bone hand", "stdout"},
    {"explain hero.json --json", "stdout"},
    {"check hero.json --sweep --confine .", "stdout"},
#ifdef SINEW_HAS_ASSIMP
    {"import arm.bvh -o out.glb", "out.glb"},
    {"import crane.fbx -o out.glb", "out.glb"},
#endif
};

static void write_inputs(void) {
    write_puppet();
    write_text("hero.json", json("// A hero\n{'model': 'puppet.gltf', 'controllers': {'t': {}},\n"
                                 " 'rules': [{'type': 'animator', 'file': 'inner.json', 'weight': 't'}]}"));
    write_text("inner.json", json("{'rules': [{'type': 'animation', 'clip': 'Slide', 'time': 0.5}]}"));
    write_text("steps.json", json("{'steps': [{'set': {'t': 1}, 'dt': 1e-1, 'repeat': 2}]}"));
    write_robot(true);
    write_animator("in.deanimator", "<ruleAnimation><moveName>slide</moveName></ruleAnimation>");
    write_text("arm.bvh", read_file(source_path("tests/data/arm.bvh"), NULL));
    write_text("crane.fbx", read_file(source_path("tests/data/crane.fbx"), NULL));
}

static void write_old_files(void) {
    for (size_t i = 0; i < SN_COUNT(old_files); i++) {
        write_text(old_files[i], "old");
    }
}

static void assert_failed(ending failed, const char *line, const char *cause) {
    ck_assert_msg(failed.status == 1 && strstr(failed.err, cause), "%s: exit status %d: %s", line,
                  failed.status, failed.err);
    for (size_t i = 0; i < SN_COUNT(old_files); i++) {
        ck_assert_str_eq(read_file(temp_path(old_files[i]), NULL), "old");
    }
    assert_no_draft();
}

static const struct command *command;

static void run_short_of_memory(void) {
    const ending result = run_command(command->line, RLIM_INFINITY);
    if (result.lacked_memory) {
        assert_failed(result, command->line, "memory");
    } else {
        ck_assert_msg(result.status == 0, "%s: %s", command->line, result.err);
        write_old_files();
    }
}

START_TEST(memory_may_run_out_anywhere) {
    command = &commands[_i];
    write_inputs();
    refuse_each_allocation(run_short_of_memory);
}
END_TEST

/* The guard allocates from the command's load while the animator's is running. */
START_TEST(memory_may_run_out_while_the_output_is_guarded) {
    command = &(struct command){"bake empty.json -o out", "out"};
    write_text("one.gltf", json("{'asset': {'version': '2.0'}, 'nodes': [{}]}"));
    write_text("empty.json", json("{'model': 'one.gltf'}"));
    spare_no_allocation_of_ours();
    refuse_each_allocation(run_short_of_memory);
}
END_TEST

START_TEST(the_disk_may_be_full) {
    const char *line = commands[_i].line;
    size_t size = 0;
    write_inputs();
    ck_assert_int_eq(run_command(line, RLIM_INFINITY).status, 0);
    read_file(temp_path(commands[_i].result), &size);
    write_old_files();
    const size_t rooms[] = {0, size / 2, size - 1};
    for (size_t i = 0; i < SN_COUNT(rooms); i++) {
        assert_failed(run_command(line, rooms[i]), line, "cannot write");
    }
}
END_TEST

/* Other tests cut glTF files, packs, saved blocks and a .deanim. */
static const struct {
    const char *line, *file;
    size_t spare; /* bytes at its end without which it is still whole */
} cuts[] = {
    {"pack hero.json -o out", "hero.json", 0},
    {"pack hero.json -o out", "inner.json", 0},
    {"pack hero.json -o out", "puppet.bin", 0},
    {"bake hero.json --script steps.json -o out", "steps.json", 0},
    {"import in.deanimator -o out.json", "in.deanimator", 0},
    {"import in.deanimator -o out.json", "robot.derig", 0},
#ifdef SINEW_HAS_ASSIMP
    {"import arm.bvh -o out.glb", "arm.bvh", 2}, /* its last line ends with 90 */
#endif
};

START_TEST(a_file_may_be_cut_short_anywhere) {
    size_t size = 0;
    write_inputs();
    ck_assert_int_eq(run_command(cuts[_i].line, RLIM_INFINITY).status, 0);
    const char *whole = read_file(temp_path(cuts[_i].file), &size);
    write_old_files();
    for (size_t kept = 0; kept + cuts[_i].spare < size; kept++) {
        write_bytes(cuts[_i].file, whole, kept);
        assert_failed(run_command(cuts[_i].line, RLIM_INFINITY),
                      text("%d bytes of %s", (int)kept, cuts[_i].file), ": error: ");
    }
}
END_TEST

#ifdef SINEW_HAS_EDITOR
static int count_refusals(sn_mailbox *page, const char *cause) {
    int count = 0;
    for (sn_letter *letter; (letter = sn_mailbox_take(page, 0)); free(letter)) {
        count += strstr(letter->text, "\"refused\"") && strstr(letter->text, cause);
    }
    return count;
}

START_TEST(the_editor_loses_nothing_on_a_full_disk) {
    static const char *const requests[] = {"edit", "save", "keep"};
    write_inputs();
    const char *path = temp_path("hero.json");
    const char *old = read_file(path, NULL);
    sinew_error error;
    sn_tap tap;
    sinew_reloader *reloader = sn_empty_reloader(path, NULL, NULL, &error);
    ck_assert(sn_tap_open(&tap, reloader, false));
    sn_session *session = sn_session_create(&tap, NULL, &error);
    sn_mailbox *page = sn_mailbox_create();
    sn_session_join(session, page);

    leave_room(1);
    for (size_t i = 0; i < SN_COUNT(requests); i++) {
        const char *request = json(text("{'id': 1, 'type': '%s', 'text': '{ }', 'base': '%s', 'over': '%s'}",
                                        requests[i], session->document.stamp, session->document.stamp));
        sn_session_receive(session, page, request, strlen(request));
    }
    const bool had_edits = sn_session_rescue(session, &error);
    leave_room(RLIM_INFINITY);
    ck_assert(had_edits && error.status == SINEW_ERROR_FILE);
    ck_assert_int_eq(count_refusals(page, "cannot write the file"), 2);
    ck_assert_str_eq(read_file(path, NULL), old);
    assert_no_draft();

    ck_assert(sn_session_rescue(session, &error) && error.status == SINEW_OK);
    ck_assert_str_eq(read_file(error.message, NULL), "{ }");
    sn_session_destroy(session);
    sn_mailbox_destroy(page);
    sn_tap_close(&tap);
    sinew_reloader_destroy(reloader);
}
END_TEST
#endif

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, memory_may_run_out_anywhere, 0, SN_COUNT(commands));
    tcase_add_test(tests, memory_may_run_out_while_the_output_is_guarded);
    tcase_add_loop_test(tests, the_disk_may_be_full, 0, SN_COUNT(commands));
    tcase_add_loop_test(tests, a_file_may_be_cut_short_anywhere, 0, SN_COUNT(cuts));
#ifdef SINEW_HAS_EDITOR
    tcase_add_test(tests, the_editor_loses_nothing_on_a_full_disk);
#endif
}
