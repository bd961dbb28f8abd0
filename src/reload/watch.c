#include "reload/watch.h"

#include <string.h>

#include "base/paths.h"
#include "reload/disk.h"

typedef struct sn_watched {
    struct sn_watched *next;
    sn_stamp stamp; /* from before the digest was taken */
    uint64_t digest;
    char path[];
} sn_watched;

static size_t size_for(const char *path) {
    return sizeof(sn_watched) + strlen(path) + 1;
}

static sn_stamp stamp_of(const sn_watchlist *list, const char *path) {
    if (list->host_stamp) {
        return (sn_stamp){list->host_stamp(list->host.user, path), true};
    }
    return list->host.open ? (sn_stamp){0, false} : sn_disk_stamp(path);
}

static uint64_t digest_of(const sn_watchlist *list, const char *path) {
    const sinew_files *host = &list->host;
    const void *data = NULL;
    size_t size = 0;
    if (!host->open) {
        return !list->confine_to || sn_leads_within(list->confine_to, path) ? sn_disk_digest(path) : 0;
    }
    if (!host->open(host->user, path, &data, &size)) {
        return 0;
    }
    const uint64_t digest = sn_digest((sn_bytes){data, size});
    if (host->close) {
        host->close(host->user, data, size);
    }
    return digest;
}

/* This digest stands if the file is too large to load. */
static void note_path(void *user, const char *path) {
    sn_watchlist *list = user;
    sn_watched *file = list->allocator.allocate(list->allocator.user, size_for(path));
    if (!file) {
        list->is_incomplete = true;
        return;
    }
    file->next = list->files;
    file->stamp = stamp_of(list, path);
    file->digest = digest_of(list, path);
    memcpy(file->path, path, strlen(path) + 1);
    list->files = file;
}

/* The file may have been written or removed meanwhile, and what counts is what the load saw. */
static void note_bytes(void *user, const sn_bytes *bytes) {
    const sn_watchlist *list = user;
    if (!list->is_incomplete) {
        list->files->digest = bytes ? sn_digest(*bytes) : 0;
    }
}

sn_file_observer sn_watchlist_observer(sn_watchlist *list) {
    return (sn_file_observer){.before = note_path, .after = note_bytes, .user = list};
}

bool sn_watchlist_has_changed(const sn_watchlist *list) {
    for (sn_watched *file = list->files; file; file = file->next) {
        const sn_stamp stamp = stamp_of(list, file->path);
        /* What keeps a file from being read, such as another program's lock, may not show in its stamp. */
        const bool is_sure = file->stamp.is_settled && (file->digest != 0 || list->host_stamp);
        if ((!is_sure || stamp.value != file->stamp.value) && digest_of(list, file->path) != file->digest) {
            return true;
        }
        file->stamp = stamp;
    }
    return false;
}

void sn_watchlist_clear(sn_watchlist *list) {
    while (list->files) {
        sn_watched *file = list->files;
        list->files = file->next;
        list->allocator.release(list->allocator.user, file, size_for(file->path));
    }
    list->is_incomplete = false;
}
