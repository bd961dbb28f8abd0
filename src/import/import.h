/* Turns a Drag[en]gine animator, with all that it names, into sinew's files. */
#ifndef SN_IMPORT_H
#define SN_IMPORT_H

#include "import/moves.h"

typedef struct sn_imported_file {
    const char *name; /* all are in one folder */
    sn_bytes content;
} sn_imported_file;

typedef struct sn_imported {
    int32_t count;
    sn_imported_file *files; /* the animator is the last */
    sn_name_list inputs;     /* paths */
} sn_imported;

/* `name` is the animator's new file name, which those of the others start like. `data_root` may be NULL.
 * Gives up over errors. */
sn_imported sn_import_animator(sn_arena *arena, const char *path, const char *data_root, const char *name);

#endif
