/* The files that an animator names: other animators, and glTF files of clips. Each is read once. */
#ifndef SN_ANIMATOR_FILES_H
#define SN_ANIMATOR_FILES_H

#include "animator/animator.h"
#include "base/files.h"
#include "base/paths.h"
#include "retarget/retarget.h"

/* A file's bytes, in an arena to be freed once they are read. */
typedef struct sn_named_file {
    sn_arena *arena;
    const char *path;
    sn_bytes bytes;
} sn_named_file;

/* `name` is a path, from the folder of the file that it stands in. Gives up if it cannot be read. */
sn_named_file sn_open_named(sn_load *load, const sn_value *name, uint64_t limit);

/* A model, or with a `model` a file of clips for that, as an animator names it. */
typedef struct sn_order {
    const sn_value *name;
    float precision;
    const sinew_model *model;
    const sn_value *retarget; /* NULL unless it is on */
} sn_order;

typedef struct sn_supply {
    const sinew_model *model;
    sn_clip_set clips;
    sn_retargeted retargeted;
} sn_supply;

/* Stands between a load and the files that it names. Both functions may give up. */
typedef struct sn_supplier {
    /* Called by sn_open_named. */
    void (*admit)(void *user, sn_load *load, const sn_value *name);
    /* What it returns must outlive the animator. */
    sn_supply (*supply)(void *user, sn_load *load, const sn_order *order);
    void *user;
} sn_supplier;

/* Reads the file into `keep`, unless the load has a supplier. Gives up on a bad one. */
sn_supply sn_fill_order(const sn_order *order, sn_arena *keep);

/* Reads what the `animator` rules name, and what those files name in turn, into `sources`. Gives up if all
 * their uses together are past a limit. */
void sn_read_inner_files(sn_load *load, sn_sources *sources);

/* Reads the libraries, and the clips of the inner files. A bad one is reported and left out. */
void sn_read_clip_files(sn_arena *keep, sn_sources *sources);

#endif
