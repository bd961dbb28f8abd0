/* What a bone's name says about it, in the usual naming schemes. */
#ifndef SN_BONE_NAMES_H
#define SN_BONE_NAMES_H

#include <stdbool.h>
#include <stdint.h>

typedef enum sn_side { SN_LEFT, SN_RIGHT, SN_MIDDLE } sn_side;

/* "Arm", "leg" and "shoulder" mean different bones in different schemes, so the hierarchy decides. */
typedef enum sn_part {
    SN_PART_NONE,
    SN_PART_ROOT,
    SN_PART_HIP,
    SN_PART_SPINE,
    SN_PART_NECK,
    SN_PART_HEAD,
    SN_PART_CLAVICLE,
    SN_PART_SHOULDER,
    SN_PART_ARM,
    SN_PART_UPPER_ARM,
    SN_PART_FOREARM,
    SN_PART_WRIST,
    SN_PART_HAND,
    SN_PART_LEG,
    SN_PART_THIGH,
    SN_PART_SHIN,
    SN_PART_FOOT,
    SN_PART_TOE,
    SN_PART_THUMB /* and the four fingers after it */
} sn_part;

typedef struct sn_bone_name {
    sn_part part;
    sn_side side;
    bool is_helper;        /* a control, a twist bone or the marker of an end. It has no part */
    int32_t other_letters; /* the fewer, the surer the part */
} sn_bone_name;

sn_bone_name sn_read_bone_name(const char *name);

#endif
