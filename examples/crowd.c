/* 10,000 mannequins on OpenMP threads, or on one without OpenMP. Those far from the camera get less detail
 * and are posed less often.
 *
 *     build/examples/crowd animators/flashlight.json 10000 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <sinew/sinew.h>

/* A job is a multiple of 8 characters, which sinew poses together. The crowd is 100 m deep. */
enum { FRAMES = 60, JOB = 64, DEPTH = 100, MOST = 1000000 };

typedef struct scene {
    sinew_animator *animator;
    sinew_controller speed, stance, look_x;
    int count;
    sinew_instance **people;
    sinew_output palettes;
} scene;

static bool populate(scene *world) {
    world->speed = sinew_find_controller(world->animator, "speed");
    world->stance = sinew_find_controller(world->animator, "stance");
    world->look_x = sinew_find_controller(world->animator, "look_x");
    /* A game would map a GPU buffer here. */
    world->palettes.memory = calloc(world->count, sinew_output_size(world->animator, &world->palettes));
    world->people = calloc(world->count, sizeof(sinew_instance *));
    bool made = world->people && world->palettes.memory;
    for (int i = 0; made && i < world->count; i++) {
        const sinew_instance_options options = {.crowd = true, .phase = (float)(i % 97) / 97};
        world->people[i] = sinew_instance_create(world->animator, &options);
        made = world->people[i] != NULL;
    }
    return made;
}

/* Everyone is updated in every frame, which is cheap and keeps them in time. Only posing is spared. */
static void update_person(const scene *world, int index, int frame) {
    sinew_instance *person = world->people[index];
    const int metres_away = index * DEPTH / world->count;
    sinew_set_detail(person, metres_away < 15 ? SINEW_FULL_DETAIL : 0);
    sinew_set_pose_interval(person, 1 + metres_away / 30);
    sinew_set(person, world->speed, (float)(index % 17) / 4);
    sinew_set(person, world->stance, index % 10 == 0 ? 1 : 0);
    sinew_set(person, world->look_x, (float)(index % 120 + frame - 90));
    sinew_update(person, 1.0F / 60);
}

/* Each thread runs this, and takes its share of every frame's jobs. Returns how many of them failed. */
static int play(const scene *world) {
    sinew_workspace *workspace = sinew_workspace_create(world->animator, NULL);
    int failures = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        const sinew_crowd crowd = {world->people, &world->palettes, .output_count = 1, .frame = frame};
#pragma omp for schedule(dynamic)
        for (int first = 0; first < world->count; first += JOB) {
            const int end = first + JOB < world->count ? first + JOB : world->count;
            for (int i = first; i < end; i++) {
                update_person(world, i, frame);
            }
            failures += !workspace || !sinew_pose_crowd(workspace, &crowd, first, end - first);
        }
        /* All palettes are ready here: a game would draw them. */
    }
    sinew_workspace_destroy(workspace);
    return failures;
}

static double milliseconds(void) {
    struct timespec now;
    return timespec_get(&now, TIME_UTC) ? (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6 : 0;
}

static bool play_and_report(const scene *world) {
    int threads = 0;
    int failures = 0;
    const double start = milliseconds();
#pragma omp parallel reduction(+ : threads, failures)
    {
        threads++;
        failures += play(world);
    }
    printf("%d characters, %d thread(s): %.2f ms a frame\n", world->count, threads,
           (milliseconds() - start) / FRAMES);

    const unsigned char *bytes = world->palettes.memory;
    const size_t size = world->count * sinew_output_size(world->animator, &world->palettes);
    unsigned long long checksum = 0;
    for (size_t i = 0; i < size; i++) {
        checksum = checksum * 31 + bytes[i];
    }
    printf("checksum of the palettes, the same on any number of threads: %016llx\n", checksum);
    return failures == 0;
}

int main(int argc, char **argv) {
    const long count = argc > 2 ? strtol(argv[2], NULL, 10) : 10000;
    if (count < 1 || count > MOST) {
        (void)fprintf(stderr, "usage: crowd [ANIMATOR [COUNT]], with a count from 1 to %d\n", MOST);
        return 2;
    }
    sinew_error error;
    scene world = {.count = (int)count, .palettes = {.kind = SINEW_OUTPUT_PALETTE}};
    world.animator = sinew_animator_load(argc > 1 ? argv[1] : "animators/flashlight.json", NULL, &error);
    const bool played = world.animator && populate(&world) && play_and_report(&world);
    if (!played) {
        (void)fprintf(stderr, "%s\n",
                      world.animator ? "out of memory, or the model has no skin" : error.message);
    }

    for (int i = 0; world.people && i < world.count; i++) {
        sinew_instance_destroy(world.people[i]);
    }
    free(world.people);
    free(world.palettes.memory);
    sinew_animator_destroy(world.animator);
    return played ? 0 : 1;
}
