/* Sets off, breaks into a run and ducks, looking around all the while. The game sets controllers and nothing
 * else: there is no clip or bone name in this file.
 *
 *     build/examples/flashlight animators/flashlight.json */
#include <stdio.h>

#include <sinew/sinew.h>

int main(int argc, char **argv) {
    sinew_error error;
    const char *path = argc > 1 ? argv[1] : "animators/flashlight.json";
    sinew_animator *animator = sinew_animator_load(path, NULL, &error);
    if (!animator) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    sinew_controller speed = sinew_find_controller(animator, "speed");
    sinew_controller stance = sinew_find_controller(animator, "stance");
    sinew_controller look_x = sinew_find_controller(animator, "look_x");
    sinew_controller look_y = sinew_find_controller(animator, "look_y");
    sinew_socket flashlight = sinew_find_socket(animator, "flashlight");
    sinew_instance *hero = sinew_instance_create(animator, NULL);

    for (int frame = 0; hero && frame <= 240; frame++) {
        float seconds = (float)frame / 60;
        sinew_set(hero, speed, seconds);
        sinew_set(hero, stance, seconds > 3 ? 1 : 0);
        sinew_set(hero, look_x, 60 - 30 * seconds);
        sinew_set(hero, look_y, 10 * seconds - 20);
        sinew_update(hero, 1.0F / 60);

        /* A game would draw with sinew_palette(hero, 0), and put its light here. */
        sinew_mat3x4 light;
        if (frame % 30 == 0 && sinew_socket_pose(hero, flashlight, &light)) {
            printf("%.1f s: the light is at %5.2f %5.2f %5.2f and shines along %5.2f %5.2f %5.2f\n", seconds,
                   light.m[0][3], light.m[1][3], light.m[2][3], light.m[0][2], light.m[1][2], light.m[2][2]);
        }
    }

    int status = hero ? 0 : 1;
    sinew_instance_destroy(hero);
    sinew_animator_destroy(animator);
    return status;
}
