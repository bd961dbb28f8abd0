/* The files that an animator names: other animators, and glTF files of clips. Each is read once. */
#ifndef SN_ANIMATOR_FILES_H
#define SN_ANIMATOR_FILES_H

#include "animator/animator.h"
#include "base/files.h"

/* A file's bytes, in an arena to be freed once they are read. */
typedef struct sn_named_file {
    sn_arena *arena;
    const char *path;
    sn_bytes bytes;
} sn_named_file;

/* `name` is a path, from the folder of the file that it stands in. Gives up if it cannot be read. */
sn_named_file sn_open_named(sn_load *load, const sn_value *name, uint64_t limit);

/* The same for all spellings of a path. `beside` may be NULL. */
const char *sn_path_key(sn_arena *arena, const char *beside, const char *path);

/* Reads what the `animator` rules name, and what those files name in turn, into `sources`. Gives up if all
 * their uses together are past a limit. */
void sn_read_inner_files(sn_load *load, sn_sources *sources);

/* Reads the libraries, and the clips of the inner files. A bad one is reported and left out. */
void sn_read_clip_files(sn_arena *keep, sn_sources *sources);

#endif
