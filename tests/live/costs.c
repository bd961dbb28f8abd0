/* A benchmark, and no test: what a link costs a game, and how soon a page sees what it has asked for. */
#define _GNU_SOURCE /* NOLINT: the system's own name */

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "live/browser.h"
#include "live/link.h"

enum { ROUNDS = 200, UPDATES = 100, MOST_FRAMES = 100000 };

static const char *shooter(void) {
    return source_path("tests/data/quaternius_shooter.json");
}

static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 3000000}, NULL);
}

static double seconds_on(clockid_t clock) {
    struct timespec now = {0};
    (void)clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Returns the median. */
static double print(const char *what, double *seconds, size_t count) {
    qsort(seconds, count, sizeof *seconds, compare);
    printf("%-40s median %9.2f us, 95%% within %9.2f us, worst %9.2f us\n", what, seconds[count / 2] * 1e6,
           seconds[count * 95 / 100] * 1e6, seconds[count - 1] * 1e6);
    (void)fflush(stdout);
    return seconds[count / 2];
}

/* ---- A page */

static const char *override_for(int round) {
    return json(
        text("{'type': 'override', 'id': %d, 'controller': 'speed', 'value': %d}", round + 1, round % 6));
}

/* The last one goes back to the file, so that no draft is kept. */
static const char *edit_for(int round) {
    const char *smooth = round + 1 < ROUNDS ? text("\"smooth\": 0.15%03d", round + 1) : "\"smooth\": 0.15";
    return text("{\"type\": \"edit\", \"id\": %d, \"base\": \"\", \"text\": %s}", round + 1,
                quoted(replaced(read_file(shooter(), NULL), "\"smooth\": 0.15", smooth)));
}

/* The processor's time is that of all threads, the page's among them, and hardly depends on other programs.
 */
static void time_requests(const char *what, const sinew_live *live, const char *(*request_for)(int round)) {
    const int socket = open_socket(site_at(sinew_live_address(live)));
    double waited[ROUNDS];
    double worked[ROUNDS];
    await_frame(socket, 0);
    for (int round = 0; round < ROUNDS; round++) {
        const char *request = request_for(round);
        waited[round] = -seconds_on(CLOCK_MONOTONIC);
        worked[round] = -seconds_on(CLOCK_PROCESS_CPUTIME_ID);
        send_text(socket, request);
        await_frame(socket, round + 1);
        worked[round] += seconds_on(CLOCK_PROCESS_CPUTIME_ID);
        waited[round] += seconds_on(CLOCK_MONOTONIC);
        nap();
    }
    print(text("%s to its pose, by the clock", what), waited, ROUNDS);
    print(text("%s to its pose, processor", what), worked, ROUNDS);
    close(socket);
}

START_TEST(from_a_request_to_its_pose) {
    sinew_error news;
    sinew_live *live = sn_live_start_alone(shooter(), NULL, NULL, 0, &news);
    ck_assert_msg(live, "%s", news.message);
    time_requests("an override", live, override_for);
    time_requests("an edit", live, edit_for);
    ck_assert(!sn_live_stop(live, &news));
}
END_TEST

/* ---- A game */

typedef struct game {
    sinew_reloader *files;
    sinew_instance *hero;
    sinew_live *live;
    _Atomic bool is_over;
    size_t frame_count, wait_count;
    double seconds[MOST_FRAMES];
} game;

static double time_updates(const char *what, game *self) {
    for (int round = 0; round < ROUNDS; round++) {
        sinew_live_poll(self->live, NULL);
        const double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
        for (int i = 0; i < UPDATES; i++) {
            sinew_live_update(self->live, self->hero, 1.0F / 60, NULL);
        }
        self->seconds[round] = (seconds_on(CLOCK_THREAD_CPUTIME_ID) - start) / UPDATES;
        nap();
    }
    return print(what, self->seconds, ROUNDS);
}

/* How often this thread has gone to sleep, where the system counts that. */
static size_t waits_so_far(void) {
    struct rusage usage = {0};
#ifdef RUSAGE_THREAD
    (void)getrusage(RUSAGE_THREAD, &usage);
#endif
    return (size_t)usage.ru_nvcsw;
}

static void *run_frames(void *context) {
    game *self = context;
    while (!self->is_over) {
        const size_t waits = waits_so_far();
        const double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
        sinew_live_poll(self->live, NULL);
        sinew_reloader_catch_up(self->files, self->hero);
        sinew_live_update(self->live, self->hero, 1.0F / 60, NULL);
        if (self->frame_count < MOST_FRAMES) {
            self->seconds[self->frame_count++] = seconds_on(CLOCK_THREAD_CPUTIME_ID) - start;
            self->wait_count += waits_so_far() != waits;
        }
        nap();
    }
    return NULL;
}

static void time_frames_under_edits(game *self) {
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, run_frames, self), 0);
    time_requests("a game's edit", self->live, edit_for);
    self->is_over = true;
    pthread_join(thread, NULL);
    print("poll, catch up and update, under edits", self->seconds, self->frame_count);
#ifdef RUSAGE_THREAD
    printf("the game's thread slept in %zu of %zu frames\n", self->wait_count, self->frame_count);
#endif
}

START_TEST(in_a_game) {
    static game self;
    self.files = sinew_reloader_create(shooter(), NULL, NULL, NULL);
    self.hero = sinew_instance_create(sinew_reloader_animator(self.files), NULL);
    const double plain = time_updates("an update, without a link", &self);
    self.live = sinew_live_start(self.files, NULL, NULL);
    ck_assert(sinew_live_watch(self.live, self.hero, "hero"));
    const double watched = time_updates("an update, watched", &self);
    const int socket = open_socket(site_at(sinew_live_address(self.live)));
    await_notice(socket, "loaded");
    const double picked = time_updates("an update, picked by a page", &self);
    await_frame(socket, 0);
    close(socket);
    printf("a watched update takes %.2f times as long, and a picked one %.2f times\n", watched / plain,
           picked / plain);
    time_frames_under_edits(&self);
    sinew_live_stop(self.live, NULL);
    sinew_instance_destroy(self.hero);
    sinew_reloader_destroy(self.files);
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    tcase_add_test(tests, from_a_request_to_its_pose);
    tcase_add_test(tests, in_a_game);
}
