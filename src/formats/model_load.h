/* Loading a model, and clips for one, from glTF. A model may also come from a pack. */
#ifndef SN_MODEL_LOAD_H
#define SN_MODEL_LOAD_H

#include "base/files.h"
#include "model/model.h"

/* Both give up on a bad file. What they return is in `keep`. */
sinew_model *sn_model_read(sn_bytes file, const char *path, float precision, sn_arena *keep,
                           sn_arena *scratch);

/* Another file's clips, bound to `model` by name. `named_at` is where the file is asked for. */
sn_clip_set sn_library_read(sn_bytes file, const char *path, const sinew_model *model, float precision,
                            const sn_place *named_at, sn_arena *keep, sn_arena *scratch);

/* sinew_model_load_memory, which tells of every file that it reads. */
sinew_model *sn_model_read_observed(sn_bytes file, const char *path, const sinew_load_options *options,
                                    const sn_file_observer *observer);

#endif
