/* Runs, reloads and rolls, with events and root motion. Then it goes back to a saved frame and plays the same
 * again, as a network game does when an input comes late.
 *
 *     build/examples/shooter animators/shooter.json */
#include <stdio.h>
#include <stdlib.h>

#include <sinew/sinew.h>

enum { SAVED_FRAME = 60, LAST_FRAME = 270 };

static void play(const sinew_animator *animator, sinew_instance *hero, int from, int to) {
    sinew_controller speed = sinew_find_controller(animator, "speed");
    sinew_controller roll = sinew_find_controller(animator, "roll");
    sinew_slot hands = sinew_find_slot(animator, "hands");
    sinew_clip reload = sinew_find_clip(animator, "Reload");
    sinew_transform place = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

    for (int frame = from; frame < to; frame++) {
        sinew_set(hero, speed, 4);
        sinew_set(hero, roll, frame == 150 ? 1 : 0);
        if (frame == 50) {
            sinew_play(hero, hands, reload, NULL);
        }
        sinew_update(hero, 1.0F / 60);

        sinew_apply_motion(&place, sinew_root_motion(hero));
        sinew_event event;
        for (int i = 0; sinew_get_event(hero, i, &event); i++) {
            printf("frame %d: %s, from %s\n", frame, event.name, event.clip_name);
        }
    }
    printf("rolled %.1f m by frame %d\n", place.position[2], to);
}

int main(int argc, char **argv) {
    sinew_error error;
    sinew_animator *animator =
        sinew_animator_load(argc > 1 ? argv[1] : "animators/shooter.json", NULL, &error);
    if (!animator) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    sinew_instance *hero = sinew_instance_create(animator, NULL);
    size_t size = 0;
    void *saved = NULL;
    bool restored = false;
    if (hero) {
        play(animator, hero, 0, SAVED_FRAME);
        size = sinew_save(hero, NULL, 0);
        saved = malloc(size);
    }
    if (saved) {
        sinew_save(hero, saved, size);
        play(animator, hero, SAVED_FRAME, LAST_FRAME);
        restored = sinew_restore(hero, saved, size);
        printf("back to frame %d\n", SAVED_FRAME);
        play(animator, hero, SAVED_FRAME, LAST_FRAME);
    }

    free(saved);
    sinew_instance_destroy(hero);
    sinew_animator_destroy(animator);
    return restored ? 0 : 1;
}
