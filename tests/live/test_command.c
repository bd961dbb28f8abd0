/* sinew edit, and the example that the editor attaches to. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "live/browser.h"

typedef struct program {
    pid_t id;
    site server;
} program;

/* Its only programs are those in the temporary folder, so no real browser starts. */
static program start(const char *const *words) {
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    const pid_t id = fork();
    if (id == 0) {
        if (chdir(temp_path("")) == 0 && dup2(ends[1], 1) >= 0 && freopen("messages", "w", stderr) &&
            setenv("PATH", temp_path(""), 1) == 0) {
            execv(text("%s/%s", SINEW_BUILD_DIR, words[0]), (char *const *)words);
        }
        _exit(1);
    }
    char line[200] = {0};
    close(ends[1]);
    ck_assert_msg(read(ends[0], line, sizeof line - 1) > 0, "%s", read_file(temp_path("messages"), NULL));
    close(ends[0]);
    return (program){id, site_at(line)};
}

#define START(...) start((const char *const[]){__VA_ARGS__, NULL})

/* Returns its messages. */
static const char *stop(program running, int by) {
    int status = 0;
    ck_assert(kill(running.id, by) == 0 && waitpid(running.id, &status, 0) == running.id);
    const char *messages = read_file(temp_path("messages"), NULL);
    ck_assert_msg(WIFEXITED(status) && WEXITSTATUS(status) == 0, "status %d: %.1500s", status, messages);
    return messages;
}

START_TEST(stopping_keeps_unsaved_edits) {
    write_hero("{ broken");
    const program editor = START("sinew", "edit", "hero.json", "--no-open");
    const int socket = open_socket(editor.server);
    ck_assert_int_eq(count_of(await_notice(socket, "loaded"), "problems"), 1);
    send_text(socket,
              text("{\"type\": \"edit\", \"id\": 1, \"base\": \"\", \"text\": %s}", quoted(json(slider))));
    await_frame(socket, 1);
    const char *kept = text("hero.draft-%d.json", _i + 1);
    assert_contains(stop(editor, _i ? SIGINT : SIGTERM), text("unsaved edits are kept in %s", kept));
    ck_assert_str_eq(read_file(temp_path(kept), NULL), json(slider));
    ck_assert_str_eq(read_file(temp_path("hero.json"), NULL), "{ broken");
    close(socket);
}
END_TEST

START_TEST(a_model_starts_an_animator_that_only_saving_writes) {
    write_puppet();
    ck_assert(make_folder(temp_path("new")));
    program editor = START("sinew", "edit", "puppet.gltf", "-o", "new/own.json", "--no-open");
    ck_assert_ptr_null(strstr(stop(editor, SIGTERM), "kept"));
    ck_assert_int_ne(access(temp_path("new/own.json"), F_OK), 0);

    editor = START("sinew", "edit", "puppet.gltf", "-o", "new/own.json", "--no-open");
    const int socket = open_socket(editor.server);
    const cJSON *hello = await_notice(socket, "hello");
    ck_assert(cJSON_IsNull(member(member(hello, "disk"), "text")));
    await_frame(socket, 0);
    send_text(socket, text("{\"type\": \"save\", \"id\": 1, \"over\": \"%s\", \"text\": %s}",
                           text_of(hello, "base"), quoted(text_of(hello, "draft"))));
    await_notice(socket, "saved");
    close(socket);
    stop(editor, SIGTERM);
    assert_contains(read_file(temp_path("new/own.json"), NULL), "\"../puppet.gltf\"");
    output_of(SINEW("check", "new/own.json"));
}
END_TEST

START_TEST(the_animator_beside_a_model_is_opened_in_the_browser) {
    write_puppet();
    const char *script = "#!/bin/sh\nprintf %s \"$1\" >opened\n";
    ck_assert(chmod(write_text("xdg-open", script), 0700) == 0 &&
              chmod(write_text("open", script), 0700) == 0);
    write_text("opened", "");
    const program editor = START("sinew", "edit", "puppet.gltf");
    const int socket = open_socket(editor.server);
    ck_assert_str_eq(text_of(await_notice(socket, "hello"), "draft"),
                     read_file(temp_path("puppet.json"), NULL));
    while (!*read_file(temp_path("opened"), NULL)) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    ck_assert_str_eq(site_at(read_file(temp_path("opened"), NULL)).query, editor.server.query);
    assert_refused(SINEW("edit", "puppet.json", "--no-open", "--port", text("%d", editor.server.port)), 1,
                   "cannot listen");
    close(socket);
    stop(editor, SIGTERM);
}
END_TEST

START_TEST(bad_calls_are_refused) {
    write_puppet();
    output_of(SINEW("pack", "puppet.json", "-o", "puppet.sinew"));
    assert_refused(SINEW("edit", "puppet.sinew", "--no-open"), 1, "a pack cannot be edited");
    assert_refused(SINEW("edit", "absent.json", "--no-open"), 1, "cannot read");
    assert_refused(SINEW("edit", "puppet.json", "--no-open", "-o", "other.json"), 2, "is for a model");
    assert_refused(SINEW("edit", "puppet.gltf", "--no-open", "-o", "puppet.gltf"), 2, "would replace");
    assert_refused(SINEW("edit", "puppet.json", "--no-open", "--port", "65536"), 2, "--port");
}
END_TEST

/* It alone links as a game does, with the core's copy in the link beside its own. */
START_TEST(the_example_takes_an_edit) {
    const char *path = copy_animator("flashlight.json");
    const program game = START("examples/live", "flashlight.json");
    const int socket = open_socket(game.server);
    await_frame(socket, 0);
    const char *draft = replaced(read_file(path, NULL), "\"range\": [-4, 4]", "\"range\": [-4, 0.5]");
    send_text(socket, text("{\"type\": \"edit\", \"id\": 1, \"base\": \"\", \"text\": %s}", quoted(draft)));
    send_text(socket, json("{'type': 'override', 'id': 2, 'controller': 'speed', 'value': 3}"));
    ck_assert(controller_value(await_frame(socket, 2), 0) == 0.5);
    send_text(socket, json("{'type': 'pick', 'id': 3, 'instance': 2}"));
    ck_assert(controller_value(await_frame(socket, 3), 0) == 0);
    close(socket);
    stop(game, SIGTERM);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, stopping_keeps_unsaved_edits, 0, 2);
    tcase_add_test(tests, a_model_starts_an_animator_that_only_saving_writes);
    tcase_add_test(tests, the_animator_beside_a_model_is_opened_in_the_browser);
    tcase_add_test(tests, bad_calls_are_refused);
    tcase_add_test(tests, the_example_takes_an_edit);
}
