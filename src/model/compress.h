/* Compresses clips to within a bound in model space. */
#ifndef SN_COMPRESS_H
#define SN_COMPRESS_H

#include "model/clip.h"

/* Where the tracks of a file's clips go in the skeleton that plays them. */
typedef struct sn_binding {
    const sn_skeleton *skeleton;
    const sn_skeleton *source; /* the file's own; may be the same */
    const sinew_bone *bones;   /* ours for each of the source's, or SINEW_NONE */
    /* A source morph drives first_morphs[it], then next_morphs[that] and so on, until SINEW_NONE. */
    const int32_t *first_morphs, *next_morphs;
} sn_binding;

/* Matches bones and morphs by name. */
sn_binding sn_bind(const sn_skeleton *skeleton, const sn_skeleton *source, sn_arena *scratch);

/* `size` is the length that the tolerance of positions is a share of. */
sn_clip sn_compress_clip(const sn_scene_clip *clip, const sn_binding *binding, float size, float precision,
                         sn_arena *keep, sn_arena *scratch);
sn_clip_set sn_compress_clips(const sn_scene *scene, const sn_binding *binding, float size, float precision,
                              sn_arena *keep, sn_arena *scratch);

#endif
