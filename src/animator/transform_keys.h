/* The keys with which a rule describes a position, a rotation and a scale. */
#ifndef SN_TRANSFORM_KEYS_H
#define SN_TRANSFORM_KEYS_H

#include "animator/placing.h"

/* They come first among the rule's own. */
enum {
    SN_TRANSFORM_POSITION,
    SN_TRANSFORM_ANGLES,
    SN_TRANSFORM_ROTATION,
    SN_TRANSFORM_AXIS,
    SN_TRANSFORM_ANGLE,
    SN_TRANSFORM_SCALE,
    SN_TRANSFORM_AMOUNT,
    SN_TRANSFORM_KEY_COUNT
};

/* The members of a value that goes from one to another. */
enum { SN_SWEEP_TO, SN_SWEEP_FROM, SN_SWEEP_AMOUNT, SN_SWEEP_KEY_COUNT };

extern const sn_key sn_sweep_keys[SN_SWEEP_KEY_COUNT], sn_scale_sweep_keys[SN_SWEEP_KEY_COUNT];

/* clang-format off */
#define SN_SWEEP_AMOUNT_KEY                                                                                  \
    {"amount", SN_KIND_FRACTION, .help = "How far along it is, from 0 to 1.",                                \
     .otherwise = "the rule's `amount`"}

#define SN_TRANSFORM_KEYS                                                                                    \
    {"position", SN_KIND_OBJECT, .help = "A move, in model units.", .otherwise = "none",                     \
     .members = SN_KEYS(sn_sweep_keys), .shorthand = true},                                                  \
    {"angles", SN_KIND_OBJECT, .help = "A turn in degrees about X, Y and Z, composed as Ry·Rx·Rz.",          \
     .otherwise = "none", .members = SN_KEYS(sn_sweep_keys), .shorthand = true},                             \
    {"rotation", SN_KIND_ROTATION_INPUT, .help = "Instead of `angles`: a turn that is taken the short way.", \
     .otherwise = "none"},                                                                                   \
    {"axis", SN_KIND_DIRECTION,                                                                              \
     .help = "Instead of either: what `angle` turns about, counter-clockwise as seen from its tip.",         \
     .otherwise = "none"},                                                                                   \
    {"angle", SN_KIND_SPAN, .help = "The turn about `axis` at an amount of 0 and of 1, or one for both.",    \
     .unit = "degrees", .otherwise = "none"},                                                                \
    {"scale", SN_KIND_OBJECT, .help = "A factor for each axis.", .otherwise = "none",                        \
     .members = SN_KEYS(sn_scale_sweep_keys), .shorthand = true},                                            \
    {"amount", SN_KIND_FRACTION, .help = "How far each of these is taken, from 0 to 1.", .defaults = {1}}
/* clang-format on */

typedef struct sn_sweep {
    sn_vector_input to;
    float from[3];
    sn_target amount;
} sn_sweep;

typedef struct sn_transform_input {
    unsigned channels; /* those that are given */
    int turn_key;      /* which of the three gives the rotation */
    sn_sweep position, angles, scale;
    sn_vector_input rotation;
    float axis[3];
    double from_angle, to_angle;
    sn_target amount;
} sn_transform_input;

sn_transform_input sn_declare_transform(const sn_preparing *prep, const sn_value *keys);

/* A sweep's own amount, or else the rule's. */
sn_target sn_sweep_amount(const sn_value *keys, const sn_value *sweep);

/* Overwrites the channels that are given. */
void sn_read_transform(const sn_run *run, const sn_transform_input *input, sn_trs *transform);

#endif
