/* Paths as text, and keeping them within a folder. All are UTF-8, and take `\` for `/`. */
#ifndef SN_PATHS_H
#define SN_PATHS_H

#include "base/load.h"

/* The same for all spellings of a path: no "." or "..", unless they lead it, and a `/` after each part.
 * `beside` may be NULL. */
const char *sn_path_key(sn_arena *arena, const char *beside, const char *path);

/* `path` spelled as `folder` and the way down from there, or NULL if it is not spelled as within it. With
 * `on_disk` one may be absolute and the other relative. It asks the disk nothing about `path`, which could
 * name another machine. */
const char *sn_spelled_within(sn_arena *arena, const char *folder, const char *path, bool on_disk);

/* Whether no symbolic link takes such a path out of the folder, or nowhere. The file need not exist. */
bool sn_leads_within(const char *folder, const char *path);

#endif
