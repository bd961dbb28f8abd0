/* What an ik rule may ask beyond a plain goal. It is worked into the goal first, on one lane, so that the
 * solvers and their plain uses know nothing of it. */
#ifndef SN_REACH_OPTIONS_H
#define SN_REACH_OPTIONS_H

#include "kernels/view.h"

typedef struct sn_reach_options {
    sn_vector_input offset, rotation_offset;
    bool has_rotation_offset;
    sn_path kept_tip; /* to the tip, if that keeps its rotation in the model */

    /* The sphere that the goal is held within. */
    sn_frame center_frame;
    sn_vector_input center;
} sn_reach_options;

/* The same chain, with constants in model space for all its inputs. A radius of next to 0 holds nothing. */
sn_reach sn_settle_reach(const sn_view *view, const sn_reach *reach, const sn_reach_options *options,
                         float radius);

/* For a chain of one bone: the local transform that puts it on the goal. */
sn_trs sn_place_on_goal(const sn_view *view, const sn_reach *reach);

#endif
