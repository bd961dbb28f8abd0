/* Which of a library's bones drives each of the model's, and how. */
#ifndef SN_MATCH_H
#define SN_MATCH_H

#include "retarget/humanoid.h"

typedef struct sn_drive {
    sinew_bone from;   /* theirs, or SINEW_NONE if it keeps its stance */
    sinew_bone toward; /* a spine of another length takes `share` of the way from `from` to this */
    float share;
    int role; /* or SINEW_NONE */

    sinew_bone aim, their_aim; /* it points at the one as `from` does at the other; or SINEW_NONE */
    sn_quat alignment;         /* in model space, from our stance to theirs */
    bool travels;              /* it moves as `from` does, to scale */
    sinew_bone carrier;        /* it moves with this bone rather than with its parent; or SINEW_NONE */
} sn_drive;

typedef struct sn_match {
    const sn_anatomy *ours, *theirs;
    bool is_humanoid;
    sn_humanoid our_roles, their_roles;
    sn_drive *drives; /* by our bone */
    sn_quat facing;   /* from their model's space to ours */
    float scale;      /* our lengths over theirs */
} sn_match;

typedef struct sn_match_request {
    const sn_value *retarget; /* the library's key */
    const char *our_file, *their_file;
} sn_match_request;

/* Gives up if a name is unknown or a limb has no partner. */
sn_match sn_match_bones(const sn_anatomy *ours, const sn_anatomy *theirs, const sn_match_request *request,
                        sn_arena *arena);

/* ---- align.c */

/* Given who drives whom, finds the facing, the scale and the rest of each drive. */
void sn_align(sn_match *match, sn_arena *arena);

/* The shortest turn between two vectors of any length; none if either has no length. */
sn_quat sn_swing(sn_vec3 from, sn_vec3 to);

#endif
