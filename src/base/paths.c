#include "base/paths.h"

#include <string.h>

#include "base/files.h"
#include "base/names.h"
#include "base/system.h"

const char *sn_path_key(sn_arena *arena, const char *beside, const char *path) {
    const char *part = sn_path_beside(arena, beside, path);
    char *key = SN_NEW(arena, char, strlen(part) + 2);
    size_t length = 0;
    size_t fixed = 0; /* what ".." cannot take back */
    if (*part == '/' || *part == '\\') {
        key[length++] = '/';
        fixed = length;
    }
    while (*part) {
        const size_t size = strcspn(part, "/\\");
        const bool goes_up = size == 2 && part[0] == '.' && part[1] == '.';
        if (goes_up && length > fixed) {
            do {
                length--;
            } while (length > fixed && key[length - 1] != '/');
        } else if (size > 1 || (size == 1 && part[0] != '.')) {
            memcpy(key + length, part, size);
            length += size;
            key[length++] = '/';
            fixed = goes_up ? length : fixed;
        }
        part += size + (part[size] != '\0');
    }
    key[length] = '\0';
    return key;
}

/* Two slashes in front name a machine. */
static bool is_remote(const char *path) {
    return strspn(path, "/\\") > 1;
}

/* A host may pass a path on to something that reads these as dots and slashes. */
static bool has_escaped_step(const char *path) {
    for (const char *at = strchr(path, '%'); at; at = strchr(at + 1, '%')) {
        const char code[3] = {at[1], (char)(at[1] ? at[2] : 0)};
        if (sn_same_word(code, "2e") || sn_same_word(code, "2f") || sn_same_word(code, "5c") ||
            strncmp(at, "%252", 4) == 0 || strncmp(at, "%255", 4) == 0) {
            return true;
        }
    }
    return false;
}

/* Of the end of a key. Windows drops dots and spaces from the end of a name, and after a colon reads a drive
 * or a stream. */
static bool only_goes_down(const char *way) {
    for (const char *part = way; *part; part = strchr(part, '/') + 1) {
        if (part[strspn(part, ". ")] == '/') {
            return false;
        }
    }
    return !strchr(way, ':') && !has_escaped_step(way);
}

/* `here` is a file in the folder that relative paths start from, or NULL. */
static const char *way_down(sn_arena *arena, const char *here, const char *folder, const char *path) {
    const char *start = sn_path_key(arena, here, folder);
    const char *key = sn_path_key(arena, here, path);
    const bool is_below = strncmp(key, start, strlen(start)) == 0 && is_remote(folder) == is_remote(path);
    return is_below && only_goes_down(key + strlen(start)) ? key + strlen(start) : NULL;
}

static const char *way_down_on_disk(sn_arena *arena, const char *folder, const char *path) {
    const char *current = sn_real_path(arena, ".");
    const char *here = current ? sn_format(arena, "%s/.", current) : NULL;
    const char *way = way_down(arena, here, folder, path);
    const char *real = way ? NULL : sn_real_path(arena, folder[0] ? folder : ".");
    return real ? way_down(arena, here, real, path) : way;
}

const char *sn_spelled_within(sn_arena *arena, const char *folder, const char *path, bool on_disk) {
    const char *way = way_down(arena, NULL, folder, path);
    if (!way && on_disk) {
        way = way_down_on_disk(arena, folder, path);
    }
    if (!way || !way[0]) {
        return NULL;
    }
    const char *start = strcmp(folder, ".") == 0 ? "" : folder;
    return sn_format(arena, "%s%s%.*s", start, *sn_file_name(start) ? "/" : "", (int)strlen(way) - 1, way);
}

bool sn_leads_within(const char *folder, const char *path) {
    char start[SN_LONGEST_PATH];
    char part[SN_LONGEST_PATH];
    char real[SN_LONGEST_PATH];
    if (strlen(path) >= sizeof part || !sn_resolve_path(folder[0] ? folder : ".", start)) {
        return false;
    }
    /* What is missing is judged by the folder that it would be in, so no answer tells what exists outside. */
    memcpy(part, path, strlen(path) + 1);
    while (!sn_resolve_path(part[0] ? part : ".", real)) {
        if (!part[0] || sn_file_exists(part)) {
            return false;
        }
        char *slash = strrchr(part, '/');
        if (slash == part && part[1]) {
            part[1] = '\0';
        } else {
            *(slash ? slash : part) = '\0';
        }
    }
    const size_t length = strlen(start);
    return strncmp(real, start, length) == 0 &&
           (real[length] == '/' || real[length] == '\0' || start[length - 1] == '/');
}
