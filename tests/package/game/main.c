/* The smallest game. It is both C and C++, and prints a hash of every palette, so that builds can be compared
 * bit for bit. */
#include <stdio.h>

#include <sinew/sinew.h>

static uint32_t hash_palette(uint32_t hash, const sinew_mat3x4 *palette, int32_t joint_count) {
    const unsigned char *bytes = (const unsigned char *)palette;
    for (size_t i = 0; i < (size_t)joint_count * sizeof *palette; i++) {
        hash = (hash ^ bytes[i]) * 16777619U;
    }
    return hash;
}

int main(void) {
    sinew_error error;
    sinew_animator *animator = sinew_animator_load("hero.json", NULL, &error);
    if (!animator) {
        return puts(error.message), 1;
    }
    sinew_controller speed = sinew_find_controller(animator, "speed");
    sinew_instance *hero = sinew_instance_create(animator, NULL);
    int32_t joint_count = sinew_get_skin(sinew_animator_model(animator), 0)->joint_count;

    uint32_t hash = 0;
    uint32_t previous = 0;
    int frames_that_moved = 0;
    for (int frame = 0; hero && frame < 120; frame++) {
        sinew_set(hero, speed, 1.25F);
        sinew_update(hero, 1.0F / 60);
        const sinew_mat3x4 *palette = sinew_palette(hero, 0);

        uint32_t current = hash_palette(0, palette, joint_count);
        frames_that_moved += current != previous;
        previous = current;
        hash = hash_palette(hash, palette, joint_count);
    }
    printf("%d frames moved; their hash is %lx\n", frames_that_moved, (unsigned long)hash);

    sinew_instance_destroy(hero);
    sinew_animator_destroy(animator);
    return frames_that_moved == 120 ? 0 : 1;
}
