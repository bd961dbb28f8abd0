/* What the parts of an animator's conversion share. */
#ifndef SN_CONVERTING_H
#define SN_CONVERTING_H

#include "import/document.h"
#include "import/import.h"
#include "import/sources.h"

/* Bones or morphs, by their numbers, in the order of the file. */
typedef struct sn_subset {
    bool is_listed; /* false if the file lists none, which means all */
    int32_t count;
    int32_t *items;
} sn_subset;

typedef struct sn_importing {
    sn_arena *arena;
    sn_old_files sources;
    const char *stem;
    sn_subset bones, morphs; /* the outermost animator's lists; all else is missing to rules */
    bool *has_bone, *has_morph;
    bool never_scales; /* then the scale channel makes no difference */
    sn_names file_names, use_keys;
    int32_t use_count;
    struct sn_converted *uses;
    sn_imported result;
} sn_importing;

/* What a controller's vector means. Each is mirrored in its own way. */
typedef enum sn_vector_use { SN_AS_POSITION, SN_AS_ROTATION, SN_AS_SCALE, SN_VECTOR_USES } sn_vector_use;

typedef struct sn_old_controller {
    sn_xml *element;
    const char *old_name, *name;
    double min, max;
    bool is_live;                      /* false in a sub-animator that has nothing connected to it */
    const char *names[SN_VECTOR_USES]; /* of the controllers that hold its vector for each use, or NULL */
} sn_old_controller;

typedef struct sn_old_link {
    const char *name;              /* of a link or a controller; NULL if it has no source */
    sn_old_controller *controller; /* or NULL */
    double least, most;            /* of its results */
} sn_old_link;

/* One animator file. A sub-animator is converted once for each set of connected controllers. */
typedef struct sn_converting {
    sn_importing *import;
    sn_arena *arena;
    const sn_source *source;
    bool is_inner, uses_mask;
    bool has_posed;  /* a top-level rule so far changes bones */
    bool reads_pose; /* by a link, its own or a sub-animator's */
    int depth;       /* of the rule being converted */
    sn_names names;  /* of controllers and links */
    int32_t controller_count, link_count, rule_count;
    sn_old_controller *controllers;
    sn_old_link *links;
} sn_converting;

typedef struct sn_converted {
    const char *file_name;
    const sn_old_controller *controllers;
    bool reads_pose;
} sn_converted;

/* ---- animator.c */

/* Reads a file's controllers, which are all live. */
sn_converting sn_start_converting(sn_importing *import, const sn_source *source, int depth);
sn_converted sn_convert_inner(sn_converting *file);

/* ---- controllers.c */

void sn_read_controllers(sn_converting *file);

/* NULL for a number that no controller has. */
sn_old_controller *sn_controller_at(const sn_converting *file, sn_xml *element, int32_t number);

/* The name of the controller that holds the vector for this use. */
const char *sn_use_vector(sn_converting *file, sn_old_controller *controller, sn_vector_use use);

/* After the rules, which decide what the vectors are. */
sn_item *sn_convert_controllers(sn_converting *file);

/* ---- links.c */

sn_item *sn_convert_links(sn_converting *file);

/* ---- curve.c */

/* A link's input goes from `from` to `to` as the engine's goes from 0 to 1. */
typedef struct sn_curve_input {
    double from, to;
    bool repeats;
} sn_curve_input;

/* Adds the keys for the link's curve unless that changes nothing, and notes its least and greatest result. */
void sn_put_curve(sn_item *out, sn_xml *element, sn_curve_input input, sn_old_link *link);

/* ---- selection.c */

#define SN_ANIMATED_MASK "animated"

/* Fills in the import's lists from the outermost animator. */
void sn_read_animated(sn_importing *import);

sn_subset sn_listed_bones(const sn_importing *import, const sn_xml *parent);
sn_subset sn_listed_morphs(const sn_importing *import, const sn_xml *parent);

/* The bone or morph that an element names, or SINEW_NONE, with a warning if it names a missing one.
 * `element` may be NULL. */
int32_t sn_named_bone(const sn_importing *import, sn_xml *element);
int32_t sn_named_morph(const sn_importing *import, sn_xml *element);

/* NULL for SINEW_NONE. */
const char *sn_rig_bone_name(const sn_importing *import, int32_t bone);

sn_item *sn_bone_names(const sn_importing *import, const sn_subset *bones);
sn_item *sn_morph_names(const sn_importing *import, const sn_subset *morphs);

/* "model" or "world", spelled so that no bone is mistaken for it. */
const char *sn_frame_word(const sn_importing *import, const char *word);

/* ---- rules.c */

sn_item *sn_convert_rules(sn_converting *file, const sn_xml *parent);

#endif
