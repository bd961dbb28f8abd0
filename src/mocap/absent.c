/* In place of the rest of this folder, for a build without assimp. */
#include "mocap/mocap.h"

sn_scene sn_import_mocap(sn_arena *arena, const sn_mocap_file *files, int32_t count,
                         const sn_mocap_options *options) {
    (void)count;
    (void)options;
    sn_fail(arena->load, SINEW_ERROR_UNSUPPORTED, &(sn_place){.file = files->path},
            "this is %s file, and sinew was built without assimp, which reads those; "
            "install it (libassimp-dev on Debian and Ubuntu) and build again",
            files->kind == SN_FBX ? "an FBX" : "a BVH");
}
