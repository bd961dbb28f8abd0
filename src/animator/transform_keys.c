#include "animator/transform_keys.h"

#include "math/functions.h"

const sn_key sn_sweep_keys[] = {
    [SN_SWEEP_TO] = {"to", SN_KIND_VECTOR_INPUT, .help = "The value at an amount of 1.", .required = true},
    [SN_SWEEP_FROM] = {"from", SN_KIND_VECTOR, .help = "The value at an amount of 0."},
    [SN_SWEEP_AMOUNT] = SN_SWEEP_AMOUNT_KEY,
};

const sn_key sn_scale_sweep_keys[] = {
    [SN_SWEEP_TO] = {"to", SN_KIND_VECTOR_INPUT, .help = "The scale at an amount of 1.", .required = true},
    [SN_SWEEP_FROM] = {"from", SN_KIND_VECTOR, .help = "The scale at an amount of 0.", .defaults = {1, 1, 1}},
    [SN_SWEEP_AMOUNT] = SN_SWEEP_AMOUNT_KEY,
};

sn_target sn_sweep_amount(const sn_value *keys, const sn_value *sweep) {
    const sn_value *own = &sweep->items[SN_SWEEP_AMOUNT];
    return own->given ? own->target : keys[SN_TRANSFORM_AMOUNT].target;
}

static sn_sweep sweep_of(const sn_value *keys, int key) {
    sn_sweep sweep = {0};
    if (keys[key].given) {
        sweep.to = sn_vector_input_of(&keys[key].items[SN_SWEEP_TO]);
        sweep.amount = sn_sweep_amount(keys, &keys[key]);
        sn_numbers(&keys[key].items[SN_SWEEP_FROM], 3, sweep.from);
    }
    return sweep;
}

sn_transform_input sn_declare_transform(const sn_preparing *prep, const sn_value *keys) {
    const sn_value *axis = &keys[SN_TRANSFORM_AXIS];
    const sn_value *angle = &keys[SN_TRANSFORM_ANGLE];
    sn_transform_input input = {.channels = (keys[SN_TRANSFORM_POSITION].given ? SN_MOVES : 0) |
                                            (keys[SN_TRANSFORM_SCALE].given ? SN_SCALES : 0),
                                .position = sweep_of(keys, SN_TRANSFORM_POSITION),
                                .angles = sweep_of(keys, SN_TRANSFORM_ANGLES),
                                .scale = sweep_of(keys, SN_TRANSFORM_SCALE),
                                .rotation = sn_vector_input_of(&keys[SN_TRANSFORM_ROTATION]),
                                .from_angle = angle->numbers[0],
                                .to_angle = angle->numbers[1],
                                .amount = keys[SN_TRANSFORM_AMOUNT].target};
    sn_numbers(axis, 3, input.axis);
    for (int key = SN_TRANSFORM_ANGLES; key <= SN_TRANSFORM_AXIS; key++) {
        if (keys[key].given && (input.channels & SN_TURNS)) {
            sn_report(prep->load, SINEW_ERROR_VALUE, keys[key].place, "\"%s\" already gives the turn",
                      keys[input.turn_key].key->name);
        } else if (keys[key].given) {
            input.channels |= SN_TURNS;
            input.turn_key = key;
        }
    }
    if (axis->given != angle->given) {
        sn_report(prep->load, SINEW_ERROR_VALUE, (axis->given ? axis : angle)->place,
                  "\"%s\" is missing: it goes with this", (axis->given ? angle : axis)->key->name);
    }
    return input;
}

static sn_vec3 read_sweep(const sn_view *view, const sn_sweep *sweep) {
    const float amount = lanes_clamp(sn_read(*view->inputs, sweep->amount), 0, 1);
    return sn_between(vec3_bounded(vec3_all(sweep->from)), vec3_bounded(view_vector_input(view, &sweep->to)),
                      amount);
}

static sn_quat read_turn(const sn_view *view, const sn_transform_input *input) {
    if (input->turn_key == SN_TRANSFORM_ANGLES) {
        return sn_rotation_of_angles(read_sweep(view, &input->angles));
    }
    const float amount = lanes_clamp(sn_read(*view->inputs, input->amount), 0, 1);
    if (input->turn_key == SN_TRANSFORM_ROTATION) {
        return sn_rotation_times(view_rotation_input(view, &input->rotation), amount);
    }
    double sine = 0;
    double cosine = 1;
    sn_sin_cos_degrees((input->from_angle + (input->to_angle - input->from_angle) * amount) / 2, &sine,
                       &cosine);
    return quat_from_parts(vec3_scale(vec3_all(input->axis), (float)sine), (float)cosine);
}

void sn_read_transform(const sn_run *run, const sn_transform_input *input, sn_trs *transform) {
    const sn_view view = sn_view_of(run, NULL);
    if (input->channels & SN_MOVES) {
        transform->position = read_sweep(&view, &input->position);
    }
    if (input->channels & SN_TURNS) {
        transform->rotation = read_turn(&view, input);
    }
    if (input->channels & SN_SCALES) {
        transform->scale = read_sweep(&view, &input->scale);
    }
}
