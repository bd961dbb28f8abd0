/* A rule of the game's own: its bones sway, as fast and as far as the file and the controllers say.
 *
 *     build/examples/own_rule animators/mannequin.glb */
#include <math.h>
#include <stdio.h>

#include <sinew/sinew.h>

#define PI 3.14159265358979

enum { AXIS, ANGLE, RATE, KEY_COUNT };
enum { CYCLE, STATE_COUNT };

static const sinew_key keys[KEY_COUNT] = {
    [AXIS] = {"axis", SINEW_KEY_DIRECTION, .help = "What each bone turns about, in its own frame.",
              .required = true},
    [ANGLE] = {"angle", SINEW_KEY_NUMBER, .help = "How far, to each side.", .unit = "degrees",
               .defaults = {10}, .high = 90},
    [RATE] = {"rate", SINEW_KEY_QUANTITY, .help = "How often.", .unit = "sways a second", .defaults = {1}},
};

/* Each instance has its own state, which is saved, restored and reloaded with the rest of it. */
static void update(sinew_rule *rule, const void *data, double *state, float dt) {
    (void)data;
    state[CYCLE] = fmod(state[CYCLE] + dt * sinew_rule_number(rule, RATE), 1);
}

/* The weight, the mask and the mode are sinew's to see to. */
static void evaluate(sinew_rule *rule, const void *data, const double *state) {
    (void)data;
    const double half = sinew_rule_number(rule, ANGLE) * sin(2 * PI * state[CYCLE]) * PI / 360;
    const float s = (float)sin(half);
    const float c = (float)cos(half);
    float a[3];
    sinew_rule_vector(rule, AXIS, a);

    int32_t count = 0;
    const sinew_bone *bones = sinew_rule_selection(rule, &count);
    for (int32_t i = 0; i < count; i++) {
        const sinew_transform before = sinew_rule_local(rule, bones[i]);
        const float *q = before.rotation;
        sinew_transform after = before;
        after.rotation[0] = c * q[0] + s * (q[3] * a[0] + q[1] * a[2] - q[2] * a[1]);
        after.rotation[1] = c * q[1] + s * (q[3] * a[1] + q[2] * a[0] - q[0] * a[2]);
        after.rotation[2] = c * q[2] + s * (q[3] * a[2] + q[0] * a[1] - q[1] * a[0]);
        after.rotation[3] = c * q[3] - s * (q[0] * a[0] + q[1] * a[1] + q[2] * a[2]);
        sinew_rule_set_local(rule, bones[i], &after);
    }
}

static const sinew_rule_type sway = {.name = "game.sway",
                                     .keys = keys,
                                     .key_count = KEY_COUNT,
                                     .changes = SINEW_CHANGES_ROTATIONS,
                                     .state_count = STATE_COUNT,
                                     .update = update,
                                     .evaluate = evaluate};

static const char file[] =
    "{\"controllers\": {\"dizzy\": {}},"
    " \"rules\": [{\"type\": \"game.sway\", \"bones\": [\"spine\", \"chest\", \"neck\"],"
    "            \"axis\": [0, 0, 1], \"angle\": 8, \"rate\": 0.5, \"weight\": \"dizzy\"}]}";

int main(int argc, char **argv) {
    sinew_error error;
    sinew_model *model = sinew_model_load(argc > 1 ? argv[1] : "animators/mannequin.glb", NULL, &error);
    const sinew_rule_type *const types[] = {&sway, NULL};
    const sinew_load_options options = {.model = model, .rule_types = types};
    sinew_animator *animator =
        model ? sinew_animator_load_memory(file, sizeof file - 1, "dizzy.json", &options, &error) : NULL;
    if (!animator) {
        (void)fprintf(stderr, "%s\n", error.message);
        sinew_model_destroy(model);
        return 1;
    }
    const sinew_bone head = sinew_find_bone(model, "head");
    const sinew_controller dizzy = sinew_find_controller(animator, "dizzy");
    sinew_instance *hero = sinew_instance_create(animator, NULL);

    for (int step = 0; hero && head != SINEW_NONE && step <= 4; step++) {
        sinew_set(hero, dizzy, 1);
        sinew_update(hero, step > 0 ? 0.5F : 0);
        const sinew_mat3x4 *at = &sinew_model_pose(hero)[head];
        printf("%.1f s: the head is at %6.3f %6.3f %6.3f\n", step * 0.5, at->m[0][3], at->m[1][3],
               at->m[2][3]);
    }

    const int status = hero ? 0 : 1;
    sinew_instance_destroy(hero);
    sinew_animator_destroy(animator);
    sinew_model_destroy(model);
    return status;
}
