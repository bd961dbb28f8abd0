/* Has assimp read a file, and runs the steps that convert it. */
#include <math.h>
#include <string.h>

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include "export/quote.h"
#include "formats/json_source.h"
#include "mocap/guard.h"
#include "mocap/reading.h"

enum { BYTES_READ_IN_A_SECOND = 16 << 20 };

static void release_scene(void *holder) {
    aiReleaseImport(*(const struct aiScene **)holder);
}

static bool is_binary(sn_bytes file) {
    return file.size >= 7 && memcmp(file.data, "Kaydara", 7) == 0;
}

static sn_bytes content_for_assimp(sn_reading *reading, sn_arena *brief) {
    const sn_mocap_file *file = reading->file;
    if (file->kind == SN_BVH) {
        reading->bvh = sn_tidy_bvh(brief, file->content, file->path);
        return reading->bvh.text;
    }
    if (is_binary(file->content)) {
        return file->content;
    }
    sn_json_source text = {.arena = brief, .path = file->path};
    sn_json_decode(&text, file->content);
    for (uint8_t *at = text.text; at < text.text + text.size; at++) {
        *at = *at == '\r' && at[1] != '\n' ? '\n' : *at;
    }
    return (sn_bytes){text.text, text.size};
}

static _Noreturn void refuse(const sn_reading *reading) {
    const char *cause = aiGetErrorString();
    if (strstr(cause, "old format version")) {
        sn_fail(reading->arena->load, SINEW_ERROR_UNSUPPORTED, &reading->place,
                "this FBX is older than 2011, which assimp cannot read; export it in a later version");
    }
    sn_fail(reading->arena->load, SINEW_ERROR_SYNTAX, &reading->place,
            "the file is damaged or cut short; assimp says: %.300s", sn_printable(reading->arena, cause));
}

/* Pivots are kept, and folded in later: told to drop them, assimp leaves them out of the keys. */
static void run_assimp(sn_reading *reading, sn_arena *brief) {
    const sn_bytes content = content_for_assimp(reading, brief);
    const struct aiScene **holder = SN_NEW(brief, const struct aiScene *, 1);
    sn_arena_defer(brief, release_scene, (void *)holder);
    sn_check_limit(brief->load, &reading->place, content.size, UINT32_MAX, "bytes");
    sn_begin_guard(sn_format(brief,
                             "%s: error: the file is damaged, in a way that stops assimp; export it again\n",
                             sn_printable(brief, reading->file->path)));
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_OPTIMIZE_EMPTY_ANIMATION_CURVES, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_EMBEDDED_TEXTURES_LEGACY_NAMING, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    *holder = aiImportFileFromMemoryWithProperties((const char *)content.data, (unsigned)content.size,
                                                   aiProcess_Triangulate,
                                                   reading->file->kind == SN_BVH ? "bvh" : "fbx", settings);
    aiReleasePropertyStore(settings);
    sn_end_guard();
    reading->found = *holder;
    if (!reading->found || !reading->found->mRootNode) {
        refuse(reading);
    }
}

sn_reading sn_read_mocap(sn_arena *arena, const sn_mocap_file *file, const sn_mocap_options *options,
                         bool gives_model) {
    sn_reading reading = {.arena = arena,
                          .file = file,
                          .options = options,
                          .place = {.file = file->path},
                          .gives_model = gives_model};
    sn_arena *brief = sn_arena_child(arena);
    if (file->content.size > BYTES_READ_IN_A_SECOND) {
        sn_progress_announce(sn_format(arena, "reading %s, %u MB", sn_printable(arena, file->path),
                                       (unsigned)(file->content.size / 1000000)));
    }
    run_assimp(&reading, brief);
    if (file->kind == SN_FBX) {
        reading.quirks = sn_find_quirks();
    }
    sn_read_space(&reading);
    sn_read_nodes(&reading);
    sn_read_meshes(&reading);
    sn_read_takes(&reading);
    if (file->kind == SN_BVH && gives_model) {
        sn_stand_bvh(&reading);
    }
    sn_arena_free(brief);
    reading.found = NULL;
    return reading;
}

void sn_need_finite(const sn_reading *reading, const float *numbers, size_t count, const char *what,
                    const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i])) {
            sn_fail(reading->arena->load, SINEW_ERROR_VALUE, &reading->place,
                    "%s of \"%.200s\" has a number that is not finite", what, name ? name : "");
        }
    }
}
