/* The rig and all moves as one glTF scene. */
#ifndef SN_IMPORT_MODEL_H
#define SN_IMPORT_MODEL_H

#include "import/sources.h"

sn_scene sn_imported_scene(const sn_old_files *sources);

#endif
