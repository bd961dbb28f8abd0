#include "live/guard.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/names.h"
#include "base/system.h"
#include "formats/animator_files.h"
#include "formats/gltf.h"
#include "formats/json.h"
#include "formats/pack.h"

/* A path counts as it is spelled, since with links "a/../b" need not be "b". */
typedef struct sn_allowed {
    struct sn_allowed *next;
    bool is_animator;
    char path[];
} sn_allowed;

static bool is_allowed(const sn_guard *guard, const char *path, bool is_animator) {
    const sn_allowed *file = guard->allowed;
    while (file && (file->is_animator != is_animator || strcmp(file->path, path) != 0)) {
        file = file->next;
    }
    return file != NULL;
}

static void allow(sn_guard *guard, const char *path, bool is_animator) {
    sn_allowed *file = malloc(sizeof *file + strlen(path) + 1);
    if (file) {
        *file = (sn_allowed){guard->allowed, is_animator};
        memcpy(file->path, path, strlen(path) + 1);
        guard->allowed = file;
    }
}

void sn_guard_free(sn_guard *guard) {
    while (guard->allowed) {
        sn_allowed *file = guard->allowed;
        guard->allowed = file->next;
        free(file);
    }
}

/* It is read in a load of its own, whose errors nobody sees. */
typedef struct sniffing {
    sn_load load;
    bool is_animator, is_right;
} sniffing;

static void sniff(void *context) {
    sniffing *job = context;
    sn_arena *arena = &job->load.scratch;
    const char *path = job->load.path;
    const sn_bytes file =
        sn_read_named_file(arena, path, job->is_animator ? SN_MAX_ANIMATOR_BYTES : SN_MAX_MODEL_BYTES, NULL);
    if (sn_is_pack(file)) {
        job->is_right = true;
    } else if (job->is_animator) {
        job->is_right = cJSON_IsArray(cJSON_GetObjectItem(sn_json_parse(arena, file, path).root, "rules"));
    } else {
        /* A page can have its text kept in a file, but never under these endings: glTF names further files.
         */
        const char *ending = strrchr(path, '.');
        job->is_right =
            ending && (sn_same_word(ending, ".glb") || sn_same_word(ending, ".gltf")) && sn_is_gltf(file);
    }
}

static bool is_harmless(const sn_guard *guard, const char *folder, const char *path, bool is_animator) {
    sniffing job = {.is_animator = is_animator};
    sn_load_begin(&job.load, path, &(sinew_load_options){.files = guard->host, .confine_to = folder}, NULL);
    sn_try(&job.load, sniff, &job);
    sn_load_end(&job.load);
    return job.is_right;
}

void sn_admit(sn_guard *guard, sn_load *load, const sn_value *name) {
    sn_arena *arena = &load->scratch;
    const char *path = sn_path_beside(arena, name->place->file, name->text);
    const bool is_animator = name->key->kind == SN_KIND_ANIMATOR;
    const bool is_on_disk = !guard->host.open;
    if (!name->text[0] || is_allowed(guard, path, is_animator)) {
        return;
    }
    const char *folder = sn_path_beside(arena, guard->path, "");
    if (guard->is_trusting || is_harmless(guard, folder, path, is_animator)) {
        allow(guard, path, is_animator);
        return;
    }
    /* Its load will say that it is missing, and watch for it. It may not be saved: a page could then have a
     * text of its own kept under that name, and so trusted. */
    guard->has_doubts = true;
    if (is_on_disk && !strstr(name->text, "..") && sn_spelled_within(arena, folder, path, false) &&
        sn_leads_within(folder, path) && !sn_file_exists(path)) {
        return;
    }
    sn_fail(
        load, SINEW_ERROR_FILE, name->place,
        "\"%.200s\" is not %s within this animator's folder; to use a file from elsewhere, name it in the "
        "animator on disk",
        name->text, is_animator ? "an animator" : "a glTF file");
}
