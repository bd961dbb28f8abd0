/* Prints, as JSON, what each stage of one animator's life costs: milliseconds of processor time, and bytes.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <sinew/sinew.h>

enum { FRAMES = 4 };

typedef struct usage {
    size_t now, most;
} usage;

static void *allocate(void *user, size_t size) {
    usage *bytes = user;
    bytes->now += size;
    bytes->most = bytes->now > bytes->most ? bytes->now : bytes->most;
    return malloc(size);
}

static void release(void *user, void *block, size_t size) {
    ((usage *)user)->now -= size;
    free(block);
}

static void ignore(void *user, const sinew_error *problem) {
    (void)user;
    (void)problem;
}

static void lap(const char *stage, clock_t *since) {
    printf(", \"%s\": %.3f", stage, 1e3 * (double)(clock() - *since) / CLOCKS_PER_SEC);
    *since = clock();
}

static void frame(sinew_instance *instance) {
    sinew_update(instance, 0.3F);
    (void)sinew_model_pose(instance);
}

static void play(const sinew_reloader *reloader, clock_t *since) {
    const sinew_animator *animator = sinew_reloader_animator(reloader);
    sinew_instance *instance = sinew_instance_create(animator, NULL);
    const size_t room = sinew_save_bound(animator);
    void *block = malloc(room);
    if (!instance || !block) {
        exit(EXIT_FAILURE);
    }
    frame(instance);
    lap("first", since);
    for (int i = 0; i < FRAMES; i++) {
        frame(instance);
    }
    lap("frames", since);
    const bool restored = sinew_restore(instance, block, sinew_save(instance, block, room));
    lap("save", since);
    const bool switched =
        sinew_switch(instance, animator, &(sinew_switch_options){.fade = 1, .carry_on = true});
    lap("switch", since);
    if (!restored || !switched) {
        exit(EXIT_FAILURE);
    }
    printf(", \"instance_bytes\": %lu", (unsigned long)sinew_instance_size(instance));
    free(block);
    sinew_instance_destroy(instance);
}

int main(int argc, char **argv) {
    usage bytes = {0};
    const sinew_load_options options = {
        .allocator = {allocate, release, &bytes}, .report = ignore, .memory_limit = 1 << 30};
    sinew_error error;
    clock_t since = clock();
    sinew_reloader *reloader = sinew_reloader_create(argc > 1 ? argv[1] : NULL, &options, NULL, &error);
    printf("{\"load_bytes\": %lu", (unsigned long)bytes.most);
    lap("load", &since);
    if (reloader) {
        play(reloader, &since);
        since = clock();
        (void)sinew_reloader_poll(reloader, &error);
        lap("poll", &since);
        sinew_reloader_destroy(reloader);
    } else {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    puts("}");
    return EXIT_SUCCESS;
}
