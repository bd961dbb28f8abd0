/* The file that a command works on: an animator or a model. */
#ifndef SN_SUBJECT_H
#define SN_SUBJECT_H

#include <sinew/sinew.h>

#include "base/files.h"
#include "cli/call.h"

/* The only snapshot of a clip viewer: an animator whose one rule shows what is stored there. */
#define SN_VIEWED_SNAPSHOT 0

typedef struct sn_subject {
    const char *path;
    sn_bytes file;
    bool is_model;
    const sinew_model *model;
    const sinew_animator *animator; /* for a model, a clip viewer */
    const struct sn_walker *walker; /* NULL unless the command has looked for its legs */
} sn_subject;

/* Gives up on a bad file, with all its errors printed. The subject lasts until `arena` is freed. */
sn_subject sn_load_subject(sn_call *call, sn_arena *arena, const char *path);

/* Gives a model the animator in `text`, as though that stood in the file `path`. Gives up on an error. */
void sn_swap_animator(sn_call *call, sn_subject *subject, const char *text, const char *path);

/* Swaps an animator for a clip viewer with the same clips and sockets. */
void sn_view_clips(sn_call *call, sn_subject *subject);

typedef struct sn_model_file {
    const char *path;
    sn_bytes content;
} sn_model_file;

/* The glTF file or the pack that has the model. An animator's glTF is read again. */
sn_model_file sn_model_file_of(sn_arena *arena, const sn_subject *subject);

/* It lasts until `arena` is freed. */
sinew_instance *sn_make_instance(sn_arena *arena, const sn_subject *subject);

typedef enum sn_name_kind {
    SN_BONE_NAME,
    SN_CLIP_NAME,
    SN_CONTROLLER_NAME,
    SN_SOCKET_NAME,
    SN_MASK_NAME,
    SN_MACHINE_NAME,
    SN_SLOT_NAME,
    SN_SNAPSHOT_NAME
} sn_name_kind;

int32_t sn_find_name(const sn_subject *subject, sn_name_kind kind, const char *name);

/* The same. An unknown name is an error at `place`, with a suggestion, and gives SINEW_NONE. */
int32_t sn_look_up(sn_load *load, const sn_subject *subject, sn_name_kind kind, const char *name,
                   const sn_place *place);

/* The same for a name on the command line, where an unknown one is a bad call. NULL gives SINEW_NONE. */
int32_t sn_look_up_argument(sn_call *call, const sn_subject *subject, sn_name_kind kind, const char *name);

#endif
