#include "base/files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/near_files.h"
#include "base/paths.h"
#include "base/system.h"

typedef struct open_file {
    sinew_files host;
    bool host_opened, may_be_pipe;
    const void *data;
    size_t size;
    FILE *stream;
} open_file;

static void close_file(void *context) {
    open_file *file = context;
    if (file->host_opened && file->host.close) {
        file->host.close(file->host.user, file->data, file->size);
    }
    if (file->stream) {
        (void)fclose(file->stream);
        file->stream = NULL;
    }
}

static _Noreturn void cannot_read(sn_load *load, const char *path, const sn_place *named_at,
                                  const char *why) {
    if (load->observer) {
        load->observer->after(load->observer->user, NULL);
    }
    sn_fail(load, SINEW_ERROR_FILE, named_at, "cannot read \"%s\": %s", path, why);
}

static void check_size(sn_load *load, const char *path, uint64_t size, uint64_t limit,
                       const sn_place *named_at) {
    if (size > limit) {
        sn_fail(load, SINEW_ERROR_LIMIT, named_at, "\"%s\" is larger than the limit of %" PRIu64 " MiB", path,
                limit >> 20);
    }
}

/* No text starts as a pack does. One stands wherever an animator may, but is as large as a model. */
static uint64_t limit_for(int first_byte, uint64_t limit) {
    return first_byte == 0x89 && limit == SN_MAX_ANIMATOR_BYTES ? SN_MAX_MODEL_BYTES : limit;
}

static uint64_t limit_of(sn_bytes file, uint64_t limit) {
    return file.size > limit ? limit_for(file.data[0], limit) : limit;
}

/* 0 for a pipe, which cannot tell. */
static uint64_t size_hint(FILE *stream) {
    if (fseek(stream, 0, SEEK_END) != 0) {
        return 0;
    }
    long size = ftell(stream);
    return fseek(stream, 0, SEEK_SET) == 0 && size > 0 ? (uint64_t)size : 0;
}

static sn_bytes read_from_disk(sn_arena *arena, open_file *file, const char *path, uint64_t limit,
                               const sn_place *named_at) {
    const char *why = NULL;
    file->stream = sn_open_plain_file(arena, path, file->may_be_pipe, &why);
    if (!file->stream) {
        why = sn_copy_text(arena, why);
        cannot_read(arena->load, path, named_at,
                    sn_format(arena, "%s%s", why, sn_missing_file_hint(arena, path)));
    }
    uint64_t room = size_hint(file->stream);
    limit = limit_for(ungetc(getc(file->stream), file->stream), limit);
    sn_bytes bytes = {0};
    while (!ferror(file->stream)) {
        check_size(arena->load, path, room, limit, named_at);
        uint8_t *data = SN_NEW(arena, uint8_t, room + 1);
        if (bytes.size > 0) {
            memcpy(data, bytes.data, bytes.size);
        }
        bytes.data = data;
        bytes.size += fread(data + bytes.size, 1, (size_t)room + 1 - bytes.size, file->stream);
        if (feof(file->stream)) {
            close_file(file);
            return bytes;
        }
        room = room < limit && 2 * bytes.size > limit ? limit : 2 * bytes.size;
    }
    cannot_read(arena->load, path, named_at, strerror(errno));
}

static sn_bytes read_file(sn_arena *arena, const char *path, uint64_t limit, const sn_place *named_at,
                          bool may_be_pipe) {
    open_file *file = SN_NEW(arena, open_file, 1);
    file->may_be_pipe = may_be_pipe;
    file->host = arena->load->options.files;
    sn_arena_defer(arena, close_file, file);
    if (!file->host.open) {
        return read_from_disk(arena, file, path, limit, named_at);
    }
    file->host_opened = file->host.open(file->host.user, path, &file->data, &file->size);
    if (!file->host_opened) {
        cannot_read(arena->load, path, named_at, "the host has no such file");
    }
    const sn_bytes bytes = {file->data, file->size};
    check_size(arena->load, path, bytes.size, limit_of(bytes, limit), named_at);
    return bytes;
}

static _Noreturn void refuse_outside(sn_load *load, const char *path, const sn_place *named_at) {
    sn_fail(load, SINEW_ERROR_FILE, named_at,
            "cannot read \"%.400s\": it is not within \"%.400s\", the folder that loading is confined to",
            path, load->options.confine_to);
}

static sn_bytes read_observed(sn_arena *arena, const char *named, uint64_t limit, const sn_place *named_at,
                              bool may_be_pipe) {
    sn_load *load = arena->load;
    const char *folder = load->options.confine_to;
    const bool on_disk = !load->options.files.open;
    const char *path = folder ? sn_spelled_within(arena, folder, named, on_disk) : named;
    if (!path) {
        refuse_outside(load, named, named_at);
    }
    /* A link that leads outside is watched, as it may become a file. */
    if (load->observer) {
        load->observer->before(load->observer->user, path);
    }
    if (folder && on_disk && !sn_leads_within(folder, path)) {
        refuse_outside(load, named, named_at);
    }
    const sn_bytes bytes = read_file(arena, path, limit, named_at, may_be_pipe && !folder);
    if (load->observer) {
        load->observer->after(load->observer->user, &bytes);
    }
    return bytes;
}

sn_bytes sn_read_file(sn_arena *arena, const char *path, uint64_t limit, const sn_place *named_at) {
    return read_observed(arena, path, limit, named_at, true);
}

sn_bytes sn_read_named_file(sn_arena *arena, const char *path, uint64_t limit, const sn_place *named_at) {
    return read_observed(arena, path, limit, named_at, false);
}

sn_bytes sn_given_or_read(sn_arena *arena, const sn_bytes *given, uint64_t limit) {
    const char *path = arena->load->path;
    if (given ? !given->data : !path) {
        sn_fail(arena->load, SINEW_ERROR_FILE, NULL, "the %s is NULL", given ? "data" : "path");
    }
    if (!given) {
        return sn_read_file(arena, path, limit, NULL);
    }
    check_size(arena->load, path ? path : "<memory>", given->size, limit_of(*given, limit), NULL);
    return *given;
}

const char *sn_file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}

char *sn_path_beside(sn_arena *arena, const char *file, const char *path) {
    bool has_drive = path[0] && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
    bool absolute = path[0] == '/' || path[0] == '\\' || has_drive;
    int folder_length = file && !absolute ? (int)(sn_file_name(file) - file) : 0;
    char *joined = sn_format(arena, "%.*s%s", folder_length, file ? file : "", path);
    for (char *at = joined + folder_length; *at; at++) {
        if (*at == '\\') {
            *at = '/';
        }
    }
    return joined;
}
