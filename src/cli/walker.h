/* A model as something that walks: its legs, and how its clips move them. */
#ifndef SN_WALKER_H
#define SN_WALKER_H

#include "retarget/humanoid.h"

enum { SN_MOST_LEGS = 8, SN_MOST_CONTACTS = 64 };

typedef struct sn_walker_leg {
    sinew_bone root, foot, toe; /* the toe may be SINEW_NONE */
} sn_walker_leg;

typedef struct sn_walker {
    sn_anatomy body;
    sn_humanoid human;
    int leg_count; /* 0 if it does not walk. A humanoid's left comes first */
    sn_walker_leg legs[SN_MOST_LEGS];
    sinew_bone hips;
    float leg_length;
    sn_vec3 forward;
} sn_walker;

/* A humanoid's legs, or the chains of any other skinned creature that end near the floor. */
sn_walker sn_walker_of(const sinew_model *model, sn_arena *arena);

/* In seconds. One that goes on over the end of a loop has `up` before `down`. */
typedef struct sn_contact {
    float down, middle, up;
} sn_contact;

typedef struct sn_gait {
    float start;       /* seconds for which the clip stands still before its first key */
    bool loops;        /* it ends in the pose that it starts in */
    bool travels;      /* its hips leave their place */
    bool root_travels; /* and a humanoid's root bone takes them there */
    float height;      /* of the hips on average, as a share of that in the stance */

    float speed;     /* over the ground, in model units a second */
    float direction; /* degrees to the left of forwards */
    int cycles;      /* steps of each foot; 0 unless all take as many */
    float stride;    /* covered in one cycle, or else in the whole clip */
    struct sn_footfalls {
        int count;
        sn_contact contacts[SN_MOST_CONTACTS];
    } feet[SN_MOST_LEGS];
} sn_gait;

/* The walker must have legs. */
sn_gait sn_measure_gait(const sn_walker *walker, const sinew_animator *animator, sinew_clip clip,
                        sn_arena *arena);

#endif
