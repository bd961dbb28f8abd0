/* From a loaded model and its instances to what a sheet is drawn from. */
#ifndef SN_POSING_H
#define SN_POSING_H

#include <sinew/sinew.h>

#include "render/figure.h"

/* `file` is the glTF file or pack that the model was loaded from, which has the colours and textures. */
sn_figure sn_figure_of(sn_arena *arena, const sinew_model *model, sn_bytes file, const char *path);

/* Copies an instance's pose. The shot has no label and no markers. */
sn_shot sn_shot_of(sn_arena *arena, const sn_figure *figure, const sinew_animator *animator,
                   sinew_instance *instance);

/* Moves and turns all of a shot to a place in the world, whose scale is ignored. */
void sn_place_shot(sn_arena *arena, const sn_figure *figure, const sinew_model *model,
                   const sinew_transform *place, sn_shot *shot);

#endif
