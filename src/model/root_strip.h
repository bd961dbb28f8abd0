/* Takes a bone's way over the ground out of a clip. */
#ifndef SN_ROOT_STRIP_H
#define SN_ROOT_STRIP_H

#include "model/root_trace.h"

typedef struct sn_root_stripper {
    sn_root_tracer tracer;
    bool takes_heading;
    float model_size;
} sn_root_stripper;

/* A copy whose poses, moved along its `root_path`, are the clip's; or the clip, if it needs no change. */
const sn_clip *sn_strip_root(const sn_root_stripper *stripper, const sn_clip *clip, sn_arena *keep,
                             sn_arena *scratch);

#endif
