/* The public calls, over sockets, with a game on a thread of its own. */
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include <sinew/live.h>

#include "live/browser.h"

static sinew_reloader *files;
static sinew_live *live;
static site server;
static pthread_t game;
static _Atomic bool is_over;
static _Atomic float hero_x;

static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

static void *run_game(void *unused) {
    sinew_instance *hero = sinew_instance_create(sinew_reloader_animator(files), NULL);
    sinew_live_watch(live, hero, "hero");
    while (!is_over) {
        sinew_live_poll(live, NULL);
        sinew_reloader_catch_up(files, hero);
        sinew_set(hero, sinew_find_controller(sinew_instance_animator(hero), "place"), 1);
        sinew_live_update(live, hero, 0.001F, NULL);
        hero_x = sinew_model_pose(hero)[0].m[0][3];
        nap();
    }
    sinew_live_forget(live, hero);
    sinew_instance_destroy(hero);
    return unused;
}

static void start_game(void) {
    is_over = false;
    ck_assert_int_eq(pthread_create(&game, NULL, run_game, NULL), 0);
}

static void stop_game(void) {
    is_over = true;
    pthread_join(game, NULL);
}

static void set_up(void) {
    sinew_error error;
    files = sinew_reloader_create(write_hero(slider), NULL, NULL, NULL);
    live = sinew_live_start(files, NULL, &error);
    ck_assert_msg(live, "%s", error.message);
    server = site_at(sinew_live_address(live));
    start_game();
}

static void tear_down(void) {
    stop_game();
    ck_assert(sinew_live_stop(live, NULL));
    sinew_reloader_destroy(files);
}

static const char *get(const char *target, const char *host, const char *more) {
    return answer_to(server, text("GET %s HTTP/1.1\r\nHost: %s\r\n%s", target, host, more));
}

static const char *ours(const char *name) {
    return text("%s:%d", name, server.port);
}

static const char *with_token(const char *path) {
    return text("%s?%s", path, server.query);
}

START_TEST(the_page_is_served_with_strict_headers) {
    static const char *const paths[] = {"/", "/editor.js", "/editor.css"};
    static const char *const types[] = {"text/html", "text/javascript", "text/css"};
    static const char *const headers[] = {"HTTP/1.1 200",
                                          "default-src 'none'; script-src 'self';",
                                          "frame-ancestors 'none'",
                                          "Referrer-Policy: no-referrer",
                                          "nosniff",
                                          "Cache-Control: no-store"};
    for (size_t i = 0; i < SN_COUNT(paths); i++) {
        const char *answer = get(with_token(paths[i]), ours(i ? "localhost" : "127.0.0.1"), "");
        assert_contains(answer, types[i]);
        for (size_t header = 0; header < SN_COUNT(headers); header++) {
            assert_contains(answer, headers[header]);
        }
    }
    assert_contains(get(with_token("/"), ours("localhost"), ""), with_token("src=\"editor.js"));
}
END_TEST

static void assert_status(const char *answer, int status) {
    assert_contains(answer, text("HTTP/1.1 %d", status));
    ck_assert_ptr_null(strstr(answer, server.query));
}

START_TEST(strangers_are_refused) {
    static const char *const paths[] = {"/", "/editor.js", "/editor.css", "/socket"};
    const char *host = ours("127.0.0.1");
    const int length = (int)strlen(server.query);
    for (size_t i = 0; i < SN_COUNT(paths); i++) {
        const char *more = i == 3 ? upgrade : "";
        const char *target = with_token(paths[i]);
        assert_contains(get(target, host, text("Origin: http://%s\r\n%s", host, more)),
                        i == 3 ? " 101 " : " 200 ");
        assert_status(get(paths[i], host, more), 403);
        assert_status(get(text("%s?%.*s", paths[i], length - 1, server.query), host, more), 403);
        assert_status(get(text("%s?%.*sx", paths[i], length - 1, server.query), host, more), 403);
        assert_status(get(text("%s0", target), host, more), 403);
        const char *const hosts[] = {ours("sinew.example"), "127.0.0.1", "127.0.0.1:1",
                                     text("%s.example", host)};
        for (size_t other = 0; other < SN_COUNT(hosts); other++) {
            assert_status(get(target, hosts[other], more), 403);
            assert_status(get(target, host, text("Origin: http://%s\r\n%s", hosts[other], more)), 403);
        }
        assert_status(get(target, host, text("Origin: null\r\n%s", more)), 403);
        assert_status(get(target, host, text("Origin: https://%s\r\n%s", host, more)), 403);
        assert_status(answer_to(server, text("GET %s HTTP/1.1\r\n%s", target, more)), 403);
    }
    static const char *const methods[] = {"POST", "PUT", "DELETE", "OPTIONS", "HEAD"};
    for (size_t i = 0; i < SN_COUNT(methods); i++) {
        assert_status(
            answer_to(server, text("%s %s HTTP/1.1\r\nHost: %s\r\n", methods[i], with_token("/"), host)),
            405);
    }
    assert_status(get(with_token("/hero.json"), host, ""), 404);
    assert_status(get(with_token("/../hero.json"), host, ""), 404);
    assert_status(get(with_token("/socket"), host, ""), 400);
    assert_status(get(with_token("/socket"), host, "Upgrade: websocket\r\n"), 404);
}
END_TEST

START_TEST(it_listens_on_the_loopback_address_alone) {
    int count = 0;
    for (int file = 0; file < 256; file++) {
        struct sockaddr_in address = {0};
        int listens = 0;
        if (getsockopt(file, SOL_SOCKET, SO_ACCEPTCONN, &listens, &(socklen_t){sizeof listens}) == 0 &&
            listens && getsockname(file, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0 &&
            ntohs(address.sin_port) == server.port) {
            ck_assert(address.sin_family == AF_INET && address.sin_addr.s_addr == htonl(INADDR_LOOPBACK));
            count++;
        }
    }
    ck_assert_int_eq(count, 1);
}
END_TEST

static int open_page(void) {
    const int socket = open_socket(server);
    await_frame(socket, 0);
    return socket;
}

START_TEST(a_page_moves_the_game_and_gives_it_back) {
    const int socket = open_page();
    const char *request = json("{'type': 'override', 'id': 1, 'controller': 'place', 'value': 3}");
    ck_assert(send_frame(socket, TEXT, request, 10) && send_frame(socket, LAST | PING, "hi", 2));
    ck_assert_ptr_nonnull(read_until(socket, PONG, "hi"));
    ck_assert(send_frame(socket, CONTINUED, request + 10, 0));
    ck_assert(send_frame(socket, LAST | CONTINUED, request + 10, strlen(request) - 10));
    assert_near(root_x(await_frame(socket, 1)), 3, 1e-6);

    for (int id = 2; id <= 20; id++) {
        const char *draft =
            replaced(slider, "'time': 'place'", text("'time': 'place', 'weight': %de-2", 70 - id));
        send_text(socket, text("{\"type\": \"edit\", \"id\": %d, \"base\": \"\", \"text\": %s}", id,
                               quoted(json(draft))));
        assert_near(root_x(await_frame(socket, id)), 0.03 * (70 - id), 1e-5);
    }
    send_text(socket, json("{'type': 'sweep', 'id': 21}"));
    await_notice(socket, "swept");
    close(socket);
    while (hero_x != 0.5F) {
        nap();
    }
}
END_TEST

START_TEST(what_breaks_the_rules_of_a_socket_closes_it) {
    static const int openings[] = {LAST | BINARY, LAST | CONTINUED, LAST | 3};
    for (size_t i = 0; i < SN_COUNT(openings); i++) {
        const int socket = open_socket(server);
        send_frame(socket, openings[i], "{}", 2);
        ck_assert_ptr_null(read_until(socket, PONG, ""));
        close(socket);
    }
    enum { PIECE = SN_LONGEST_REQUEST / 4 };
    char *piece = calloc(PIECE, 1);
    const int socket = open_socket(server);
    for (int i = 0; i < 5; i++) {
        send_frame(socket, i == 0 ? TEXT : CONTINUED, piece, PIECE);
    }
    send_frame(socket, LAST | PING, "", 0);
    ck_assert_ptr_null(read_until(socket, PONG, ""));
    close(socket);
    free(piece);
}
END_TEST

START_TEST(a_page_that_stops_reading_holds_up_no_other) {
    enum { PADDING = 1 << 20, EDITS = 12 }; /* more than the system's buffers take */
    const int sleeper = open_socket(server);
    const int socket = open_page();
    const char *draft = quoted(json(slider));
    for (int id = 1; id <= EDITS; id++) {
        send_text(socket, text("{\"type\": \"edit\", \"id\": %d, \"base\": \"\", \"text\": \"%*s%s}", id,
                               PADDING + id, "", draft + 1));
        await_frame(socket, id);
    }
    send_text(socket, json("{'type': 'override', 'id': 99, 'controller': 'place', 'value': 3}"));
    assert_near(root_x(await_frame(socket, 99)), 3, 1e-6);
    while (root_x(await_frame(sleeper, 0)) != 3) { /* it catches up when it wakes */
    }
    close(sleeper);
    close(socket);
}
END_TEST

START_TEST(a_ninth_page_is_refused_while_files_are_still_served) {
    int sockets[8];
    for (size_t i = 0; i < SN_COUNT(sockets); i++) {
        sockets[i] = open_socket(server);
        await_notice(sockets[i], "loaded");
    }
    assert_status(get(with_token("/socket"), ours("localhost"), upgrade), 503);
    assert_contains(get(with_token("/"), ours("localhost"), ""), "HTTP/1.1 200");
    for (size_t i = 0; i < SN_COUNT(sockets); i++) {
        close(sockets[i]);
    }
}
END_TEST

/* A thread of the link's that took this signal would end the process. */
START_TEST(signals_are_left_to_the_game) {
    const int socket = open_page();
    stop_game();
    sigset_t awaited;
    sigset_t before;
    int which = 0;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &awaited, &before);
    ck_assert(!sigismember(&before, SIGUSR1));
    ck_assert(kill(getpid(), SIGUSR1) == 0 && sigwait(&awaited, &which) == 0 && which == SIGUSR1);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    start_game();
    close(socket);
}
END_TEST

START_TEST(starting_says_why_it_fails) {
    sinew_error error;
    ck_assert_ptr_null(sinew_live_start(files, NULL, &error));
    assert_contains(error.message, "has a link already");
    ck_assert_ptr_null(sinew_live_start(NULL, NULL, NULL));

    sinew_reloader *second = sinew_reloader_create(temp_path("hero.json"), NULL, NULL, NULL);
    ck_assert_ptr_null(sinew_live_start(second, &(sinew_live_options){.port = server.port}, &error));
    assert_contains(error.message, text("cannot listen on port %d", server.port));
    sinew_live *other = sinew_live_start(second, NULL, NULL);
    ck_assert_str_ne(site_at(sinew_live_address(other)).query, server.query);
    ck_assert(sinew_live_stop(other, NULL));
    sinew_reloader_destroy(second);
}
END_TEST

START_TEST(stopping_says_if_edits_cannot_be_kept) {
    const int socket = open_page();
    send_text(socket, text("{\"type\": \"edit\", \"id\": 1, \"base\": \"\", \"text\": \" %s}",
                           quoted(json(slider)) + 1));
    await_frame(socket, 1);
    close(socket);
    stop_game();
    const char *folder = temp_path("");
    const char *elsewhere = text("%.*s-moved", (int)strlen(folder) - 1, folder);
    ck_assert_int_eq(rename(folder, elsewhere), 0);
    sinew_error error;
    const bool is_kept = sinew_live_stop(live, &error);
    ck_assert_int_eq(rename(elsewhere, folder), 0);
    ck_assert(!is_kept);
    assert_contains(error.message, "hero.draft-1.json");
    live = NULL;
    start_game();
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_page_is_served_with_strict_headers);
    tcase_add_test(tests, strangers_are_refused);
    tcase_add_test(tests, a_page_moves_the_game_and_gives_it_back);
    tcase_add_test(tests, what_breaks_the_rules_of_a_socket_closes_it);
    tcase_add_test(tests, a_page_that_stops_reading_holds_up_no_other);
    tcase_add_test(tests, it_listens_on_the_loopback_address_alone);
    tcase_add_test(tests, a_ninth_page_is_refused_while_files_are_still_served);
    tcase_add_test(tests, signals_are_left_to_the_game);
    tcase_add_test(tests, starting_says_why_it_fails);
    tcase_add_test(tests, stopping_says_if_edits_cannot_be_kept);
}
