/* Reading whole files, from disk or through the host. */
#ifndef SN_FILES_H
#define SN_FILES_H

#include "base/bytes.h"
#include "base/load.h"

/* Is told of each file before it is opened, and then of its bytes, or with NULL that there are none to be
 * had. For one that is past a limit, or that a link leads out of `confine_to`, there is no second call. */
typedef struct sn_file_observer {
    void (*before)(void *user, const char *path);
    void (*after)(void *user, const sn_bytes *bytes);
    void *user;
    const struct sn_supplier *supplier; /* or NULL; see formats/animator_files.h */
} sn_file_observer;

/* The bytes last until `arena` is freed. Gives up if the file cannot be read or is over `limit` bytes, with
 * an error at `named_at`: the place that names the file, or NULL. */
sn_bytes sn_read_file(sn_arena *arena, const char *path, uint64_t limit, const sn_place *named_at);

/* The same for a path that stands in a file. Only the user may name a pipe, which can keep a load waiting. */
sn_bytes sn_read_named_file(sn_arena *arena, const char *path, uint64_t limit, const sn_place *named_at);

/* The file that a load starts from: the bytes that the caller gave, or with NULL those at the load's path. */
sn_bytes sn_given_or_read(sn_arena *arena, const sn_bytes *given, uint64_t limit);

/* `path` as seen from the folder of `file`, which may be NULL. A `\` in `path` becomes `/`. */
char *sn_path_beside(sn_arena *arena, const char *file, const char *path);

/* What follows the last `/` or `\`. */
const char *sn_file_name(const char *path);

#endif
