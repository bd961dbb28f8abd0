/* Walks up to a keypad under one animator and types a code under another. The game hands the last pose over
 * and sets three controllers; the fade and the IK are the animator's business.
 *
 *     build/examples/keypad animators/flashlight.json animators/keypad.json */
#include <stdio.h>

#include <sinew/sinew.h>

#define DT (1.0F / 60)

static void run(sinew_instance *hero, int frames, sinew_controller moving, float rate) {
    for (int frame = 0; frame < frames; frame++) {
        sinew_advance(hero, moving, rate * DT);
        sinew_update(hero, DT);
    }
}

static void type_code(const sinew_animator *keypad, sinew_instance *hero, const char *code) {
    sinew_controller action = sinew_find_controller(keypad, "action");
    sinew_controller key = sinew_find_controller(keypad, "key");
    sinew_controller press = sinew_find_controller(keypad, "press");
    sinew_socket fingertip = sinew_find_socket(keypad, "fingertip");

    run(hero, 60, action, 1); /* to the pad */
    for (const char *digit = code; *digit; digit++) {
        int row = (*digit - '1') / 3;
        int column = (*digit - '1') % 3;
        float x = -0.075F - 0.045F * (float)column;
        float y = 1.3875F - 0.045F * (float)row;
        sinew_set_vector(hero, key, x, y, 0.56F);
        sinew_set(hero, press, 0);
        run(hero, 20, action, 0);

        sinew_mat3x4 tip;
        if (sinew_socket_pose(hero, fingertip, &tip)) {
            printf("key %c is at %.4f %.4f 0.5600, the fingertip at %.4f %.4f %.4f\n", *digit, x, y,
                   tip.m[0][3], tip.m[1][3], tip.m[2][3]);
        }
        run(hero, 10, action, 0);
    }
    run(hero, 60, action, 1); /* and back */
}

static sinew_animator *load(const char *path, const sinew_animator *sharing) {
    sinew_error error;
    sinew_load_options options = {.model = sharing ? sinew_animator_model(sharing) : NULL};
    sinew_animator *animator = sinew_animator_load(path, &options, &error);
    if (!animator) {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    return animator;
}

int main(int argc, char **argv) {
    sinew_animator *walk = load(argc > 1 ? argv[1] : "animators/flashlight.json", NULL);
    sinew_animator *keypad = walk ? load(argc > 2 ? argv[2] : "animators/keypad.json", walk) : NULL;
    sinew_instance *walker = keypad ? sinew_instance_create(walk, NULL) : NULL;
    sinew_instance *typist = walker ? sinew_instance_create(keypad, NULL) : NULL;
    int status = typist ? 0 : 1;

    if (typist) {
        run(walker, 45, sinew_find_controller(walk, "speed"), 1);
        sinew_store_pose(typist, sinew_find_snapshot(keypad, "before"), sinew_local_pose(walker),
                         sinew_morph_weights(walker));
        type_code(keypad, typist, "1937");
    }

    sinew_instance_destroy(typist);
    sinew_instance_destroy(walker);
    sinew_animator_destroy(keypad);
    sinew_animator_destroy(walk);
    return status;
}
