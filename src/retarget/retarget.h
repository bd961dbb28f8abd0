/* Makes another skeleton's clips into the model's own, at load. */
#ifndef SN_RETARGET_H
#define SN_RETARGET_H

#include "animator/description.h"
#include "model/model.h"

typedef struct sn_matched_bone {
    sinew_bone ours;
    const char *role;   /* NULL if it has none */
    const char *theirs; /* NULL for a role that they lack */
    const char *toward; /* NULL unless it turns partly as this bone of theirs too */
} sn_matched_bone;

/* What an animator remembers of a retargeted library, to show it. */
typedef struct sn_retargeted {
    const struct sn_retargeted *next;
    const char *file;
    float scale;
    int32_t bone_count;
    const sn_matched_bone *bones;
} sn_retargeted;

/* `retarget` is the library's key. Gives up if the skeletons do not match. Fills in `record`, but for its
 * `next`, from `keep`. */
sn_clip_set sn_retarget_clips(const sn_scene *scene, const char *path, const sinew_model *model,
                              const sn_value *retarget, float precision, sn_retargeted *record,
                              sn_arena *keep, sn_arena *scratch);

#endif
