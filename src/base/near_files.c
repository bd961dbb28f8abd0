#include "base/near_files.h"

#include <string.h>

#include "base/characters.h"
#include "base/names.h"
#include "base/paths.h"

#if defined(__unix__) || defined(__APPLE__)
#include <dirent.h>

enum { WORK_PER_ENTRY = 2000, LONGEST_NAME = 1024 };

/* The entry of `folder` that is `name`, or else one that looks like it, or NULL. */
static const char *find_entry(sn_arena *arena, const char *folder, const char *name) {
    char found[LONGEST_NAME] = "";
    DIR *listing = sn_may_suggest(arena->load, WORK_PER_ENTRY) ? opendir(*folder ? folder : ".") : NULL;
    if (!listing) {
        return NULL;
    }
    for (const struct dirent *entry = readdir(listing);
         entry && strcmp(found, name) != 0 && sn_may_suggest(arena->load, WORK_PER_ENTRY);
         entry = readdir(listing)) {
        const char *own = entry->d_name;
        /* ".. " must not lead out of the folder. */
        const bool is_alike = strspn(own, ".") < strlen(own) && sn_look_alike(own, name);
        if ((is_alike || strcmp(own, name) == 0) && strlen(own) < sizeof found) {
            memcpy(found, own, strlen(own) + 1);
        }
    }
    (void)closedir(listing);
    return *found ? sn_copy_text(arena, found) : NULL;
}

const char *sn_missing_file_hint(sn_arena *arena, const char *path) {
    if (path[0] && path[1] == ':' && path[2] == '/') {
        return "; this is a path on a Windows drive, so give one from the file that names it";
    }
    const char *found = "";
    const char *difference = "";
    for (const char *at = path; *at && strlen(path) < LONGEST_NAME;) {
        const char *name = sn_format(arena, "%.*s", (int)strcspn(at, "/"), at);
        const char *entry = *name ? find_entry(arena, found, name) : name;
        if (!entry) {
            return "";
        }
        at += strlen(name);
        found = sn_format(arena, "%s%s%s", found, entry, *at ? "/" : "");
        difference = *difference ? difference : sn_unseen_difference(arena, name, entry);
        at += *at == '/';
    }
    const char *confine_to = arena->load->options.confine_to;
    if (!*found || strcmp(found, path) == 0 || (confine_to && !sn_leads_within(confine_to, found))) {
        return "";
    }
    return sn_format(arena, "; did you mean \"%s\"?%s", found, difference);
}

#else

/* Windows minds no letter case, and other systems may have no folders to list. */
const char *sn_missing_file_hint(sn_arena *arena, const char *path) {
    (void)arena;
    (void)path;
    return "";
}

#endif
