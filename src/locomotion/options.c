/* Making a locomotion, and filling in its options. */
#include <math.h>

#include "animator/memory.h"
#include "locomotion/locomotion.h"

/* Returns whether the option was finite. */
static bool fill(float *option, float otherwise) {
    const bool is_finite = isfinite(*option);
    *option = *option == 0 ? otherwise : (float)sn_clamp(*option, 0, SN_FARTHEST);
    return is_finite;
}

static bool fill_defaults(sinew_locomotion_options *options) {
    const struct {
        float *option;
        float otherwise;
    } defaults[] = {{&options->scale, 1},
                    {&options->look_x.time, 0},
                    {&options->look_x.range, 90},
                    {&options->look_y.time, 0},
                    {&options->look_y.range, 90},
                    {&options->direction.time, 0},
                    {&options->direction.range, 90},
                    {&options->velocity.time, 0.5F},
                    {&options->velocity.range, 4},
                    {&options->stance.time, 0.5F},
                    {&options->stance.range, 1},
                    {&options->tilt.time, 0.5F},
                    {&options->tilt.range, 30},
                    {&options->look_left, 90},
                    {&options->look_right, 90},
                    {&options->look_up, 90},
                    {&options->look_down, 90},
                    {&options->turn_time, 1},
                    {&options->turn_in_place_left, 70},
                    {&options->turn_in_place_right, 70},
                    {&options->turn_in_place_time, 1},
                    {&options->tilt_left, 30},
                    {&options->tilt_right, 30},
                    {&options->tilt_up, 30},
                    {&options->tilt_down, 30},
                    {&options->tilt_width, 0.4F},
                    {&options->tilt_length, 0.6F},
                    {&options->step_height, 0.5F}};
    bool is_sound =
        (unsigned)options->facing <= SINEW_FACE_FREELY && (unsigned)options->tilting <= SINEW_TILT_FROZEN;
    for (size_t i = 0; i < SN_COUNT(defaults); i++) {
        is_sound &= fill(defaults[i].option, defaults[i].otherwise);
    }
    return is_sound;
}

bool sinew_locomotion_configure(sinew_locomotion *locomotion, const sinew_locomotion_options *options) {
    sinew_locomotion_options chosen = options ? *options : (sinew_locomotion_options){.scale = 0};
    if (!fill_defaults(&chosen)) {
        return false;
    }
    locomotion->options = chosen;
    return true;
}

sinew_locomotion *sinew_locomotion_create(const sinew_locomotion_options *options) {
    sinew_locomotion made = {.body = {.heading = 0}};
    sn_carving carving = {0};
    SN_CARVE(&carving, sinew_locomotion, 1);
    if (!sinew_locomotion_configure(&made, options) ||
        !sn_carving_allocate(&carving, sn_allocator_or_default(made.options.allocator))) {
        return NULL;
    }
    sinew_locomotion *locomotion = SN_CARVE(&carving, sinew_locomotion, 1);
    *locomotion = made;
    return locomotion;
}

void sinew_locomotion_destroy(sinew_locomotion *locomotion) {
    sn_release_carved(locomotion);
}
