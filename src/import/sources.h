/* An animator with all the files that it names, read but not yet converted. */
#ifndef SN_SOURCES_H
#define SN_SOURCES_H

#include "export/quote.h"
#include "import/moves.h"
#include "import/rig.h"

typedef struct sn_source {
    const char *path;
    sn_xml *root;
    const sn_move_file *moves; /* NULL if it has none */
    bool is_open;              /* its sub-animators are being read */
} sn_source;

typedef struct sn_old_files {
    sn_arena *arena;
    const char *data_root; /* or NULL */
    int32_t animator_count, animation_count;
    sn_source **animators; /* the first is the one that was asked for */
    sn_move_file **animations;
    sn_names animator_paths, animation_paths;
    sn_rig rig;
    sn_name_list morphs;   /* the engine has them in its model, so these are all that the files mention */
    const char *rest_clip; /* the name of a clip without keys, if a rule has asked for one */
    sn_names clip_names;
    sn_name_list paths; /* of every file that was read */
} sn_old_files;

sn_old_files sn_read_sources(sn_arena *arena, const char *path, const char *data_root);

/* What a sub-animator rule runs, or NULL if that is missing. */
const sn_source *sn_sub_animator(const sn_old_files *sources, const sn_xml *rule);

/* A clip that gives the rest pose, which the model then gets. */
const char *sn_rest_clip(sn_old_files *sources);

/* What the model calls a morph. */
const char *sn_morph_name(const sn_old_files *sources, int32_t morph);

#endif
