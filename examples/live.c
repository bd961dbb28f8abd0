/* A game without a window, for the editor to attach to: two characters walk about until the program is
 * stopped. It prints the address to open. Usage: live [ANIMATOR [SECONDS]] */
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <sinew/live.h>
#include <sinew/sinew.h>

enum { WALKERS = 2, FRAMES_PER_SECOND = 60 };

static volatile sig_atomic_t is_stopped;

static void stop(int which) {
    (void)which;
    is_stopped = 1;
}

typedef struct walker {
    const char *name;
    float speed, turning;
    sinew_instance *instance;
    sinew_locomotion *legs;
} walker;

static void walk(walker *self, sinew_live *link, float seconds, float dt) {
    const float heading = self->turning * seconds;
    const sinew_wish wish = {
        .speed = self->speed, .direction = heading, .look_x = heading + 30 * sinf(seconds)};
    sinew_locomotion_wish(self->legs, &wish);
    sinew_locomotion_update(self->legs, dt);
    sinew_locomotion_apply(self->legs, self->instance); /* sets every controller that has a feed */

    const sinew_body body = sinew_locomotion_body(self->legs);
    sinew_live_update(link, self->instance, dt, &body.transform);
}

static void run(sinew_reloader *files, sinew_live *link, walker *walkers, float duration) {
    const float dt = 1.0F / FRAMES_PER_SECOND;
    for (long frame = 0; !is_stopped && (float)frame * dt < duration; frame++) {
        sinew_error error;
        if (sinew_live_poll(link, &error) == SINEW_RELOAD_FAILED) {
            (void)fprintf(stderr, "%s\n", error.message);
        }
        for (int i = 0; i < WALKERS; i++) {
            sinew_reloader_catch_up(files, walkers[i].instance); /* if true, look handles up again */
            walk(&walkers[i], link, (float)frame * dt, dt);
        }
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / FRAMES_PER_SECOND}, NULL);
    }
}

int main(int argc, char **argv) {
    (void)signal(SIGINT, stop);
    (void)signal(SIGTERM, stop);
    sinew_error error;
    sinew_reloader *files =
        sinew_reloader_create(argc > 1 ? argv[1] : "animators/explorer.json", NULL, NULL, &error);
    sinew_live *link = files ? sinew_live_start(files, NULL, &error) : NULL;
    walker walkers[WALKERS] = {{.name = "hero", .speed = 1.25F, .turning = 20}, {.name = "guard"}};
    bool is_ready = link != NULL;
    for (int i = 0; is_ready && i < WALKERS; i++) {
        walkers[i].instance = sinew_instance_create(sinew_reloader_animator(files), NULL);
        walkers[i].legs = sinew_locomotion_create(NULL);
        is_ready = walkers[i].legs && sinew_live_watch(link, walkers[i].instance, walkers[i].name);
    }
    if (is_ready) {
        puts(sinew_live_address(link));
        (void)fflush(stdout);
        run(files, link, walkers, argc > 2 ? strtof(argv[2], NULL) : INFINITY);
    } else {
        (void)fprintf(stderr, "%s\n", link ? "out of memory" : error.message);
    }

    if (!sinew_live_stop(link, &error)) {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    for (int i = 0; i < WALKERS; i++) {
        sinew_locomotion_destroy(walkers[i].legs);
        sinew_instance_destroy(walkers[i].instance);
    }
    sinew_reloader_destroy(files);
    return is_ready ? 0 : 1;
}
