/* A benchmark, and no test: what a link costs a game, and how soon a page sees what it has asked for. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "live/browser.h"
#include "live/link.h"
#include "live/system.h"

enum { ROUNDS = 200, UPDATES = 100 };

static const char *shooter(void) {
    return source_path("tests/data/quaternius_shooter.json");
}

static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 3000000}, NULL);
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print(const char *what, double *seconds, double scale, const char *unit) {
    qsort(seconds, ROUNDS, sizeof *seconds, compare);
    printf("%-30s median %8.2f %s, 95%% within %8.2f %s\n", what, seconds[ROUNDS / 2] * scale, unit,
           seconds[ROUNDS * 95 / 100] * scale, unit);
    (void)fflush(stdout);
}

static const char *edit(int id, const char *draft) {
    return text("{\"type\": \"edit\", \"id\": %d, \"base\": \"\", \"text\": %s}", id, quoted(draft));
}

START_TEST(from_a_request_to_its_frame) {
    sinew_error news;
    sinew_live *live = sn_live_start_alone(shooter(), NULL, NULL, 0, &news);
    const int socket = open_socket(site_at(sinew_live_address(live)));
    const char *draft = read_file(shooter(), NULL);
    double seconds[2][ROUNDS];
    await_frame(socket, 0);
    for (int id = 1; id <= 2 * ROUNDS; id++) {
        const int round = (id - 1) % ROUNDS;
        /* The last edit goes back to the file, so that no draft is kept. */
        const char *smooth = round + 1 < ROUNDS ? text("\"smooth\": 0.15%03d", round) : "\"smooth\": 0.15";
        const char *request =
            id > ROUNDS ? edit(id, replaced(draft, "\"smooth\": 0.15", smooth))
                        : json(text("{'type': 'override', 'id': %d, 'controller': 'speed', 'value': %d}", id,
                                    id % 6));
        const double start = sn_now();
        send_text(socket, request);
        await_frame(socket, id);
        seconds[id > ROUNDS][round] = sn_now() - start;
        nap();
    }
    print("an override, to its frame", seconds[0], 1e3, "ms");
    print("an edit, to its frame", seconds[1], 1e3, "ms");
    close(socket);
    ck_assert(!sn_live_stop(live, &news));
}
END_TEST

static void time_updates(const char *what, sinew_live *live, sinew_instance *hero) {
    double seconds[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        sinew_live_poll(live, NULL);
        const double start = sn_now();
        for (int i = 0; i < UPDATES; i++) {
            sinew_live_update(live, hero, 1.0F / 60, NULL);
        }
        seconds[round] = (sn_now() - start) / UPDATES;
        nap();
    }
    print(what, seconds, 1e9, "ns");
}

START_TEST(an_update_in_a_game) {
    sinew_reloader *files = sinew_reloader_create(shooter(), NULL, NULL, NULL);
    sinew_instance *hero = sinew_instance_create(sinew_reloader_animator(files), NULL);
    time_updates("an update, without a link", NULL, hero);
    sinew_live *live = sinew_live_start(files, NULL, NULL);
    ck_assert(sinew_live_watch(live, hero, "hero"));
    time_updates("an update, watched", live, hero);
    const int socket = open_socket(site_at(sinew_live_address(live)));
    await_notice(socket, "loaded");
    time_updates("an update, picked by a page", live, hero);
    await_frame(socket, 0);
    close(socket);
    sinew_live_stop(live);
    sinew_instance_destroy(hero);
    sinew_reloader_destroy(files);
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    tcase_add_test(tests, from_a_request_to_its_frame);
    tcase_add_test(tests, an_update_in_a_game);
}
