#include "live/document.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "export/quote.h"
#include "export/save.h"
#include "export/system.h"
#include "formats/pack.h"
#include "reload/disk.h"

enum { MOST_KEPT_FILES = 1000 };

typedef struct reading {
    sn_load load;
    sn_document *document;
    uint64_t digest;
} reading;

static void take_text(sn_document *document, sn_load *load, sn_bytes file) {
    sn_json_source source = {.arena = &load->scratch, .path = document->path};
    document->is_pack = sn_is_pack(file);
    document->encoding = sn_encoding_of(file);
    sn_json_decode(&source, document->is_pack ? (sn_bytes){0} : file);
    document->is_garbled = document->is_pack;
    for (size_t at = 0, length = 0; at < source.size; at += length) {
        length = source.text[at] ? sn_utf8_length(source.text + at) : 0;
        if (length == 0) {
            document->is_garbled = true;
            source.text[at++] = '?';
        }
    }
    document->text = strdup((const char *)source.text);
}

static void read_text(void *context) {
    reading *job = context;
    const sn_bytes file =
        sn_read_named_file(&job->load.scratch, job->document->path, SN_MAX_ANIMATOR_BYTES, NULL);
    take_text(job->document, &job->load, file);
    job->digest = job->document->text ? sn_digest(file) : 0;
}

static bool set_stamp(sn_document *document, uint64_t digest) {
    char before[SN_STAMP_SIZE];
    memcpy(before, document->stamp, sizeof before);
    (void)snprintf(document->stamp, sizeof document->stamp, "%016" PRIx64, digest);
    return strcmp(before, document->stamp) != 0;
}

bool sn_read_document(sn_document *document) {
    sn_free_document(document);
    const sn_file_observer observer = sn_watchlist_observer(&document->file);
    reading job = {.document = document};
    const sinew_load_options options = {.files = document->file.host,
                                        .confine_to = document->file.confine_to};
    sn_load_begin(&job.load, document->path, &options, NULL);
    job.load.observer = &observer;
    sn_try(&job.load, read_text, &job);
    sn_load_end(&job.load);
    return set_stamp(document, job.digest);
}

bool sn_document_has_changed(sn_document *document) {
    return (!document->file.files || sn_watchlist_has_changed(&document->file)) && sn_read_document(document);
}

void sn_free_document(sn_document *document) {
    sn_watchlist_clear(&document->file);
    free(document->text);
    document->text = NULL;
    document->is_garbled = false;
}

static uint8_t *put_unit(uint8_t *out, uint32_t unit, bool is_big_endian) {
    out[!is_big_endian] = (uint8_t)(unit >> 8);
    out[is_big_endian] = (uint8_t)unit;
    return out + 2;
}

/* `text` is sound UTF-8. */
static sn_bytes encoded(sn_arena *arena, const char *text, sn_encoding encoding) {
    const char *marked = sn_format(arena, "%s%s", encoding.has_mark ? "\xEF\xBB\xBF" : "", text);
    const uint8_t *at = (const uint8_t *)marked;
    if (!encoding.is_utf16) {
        return (sn_bytes){at, strlen(marked)};
    }
    uint8_t *start = SN_NEW(arena, uint8_t, 2 * strlen(marked) + 2);
    uint8_t *out = start;
    while (*at) {
        const size_t length = sn_utf8_length(at);
        uint32_t code = *at++ & (length > 1 ? 0x7FU >> length : 0x7FU);
        for (size_t i = 1; i < length; i++) {
            code = code << 6 | (*at++ & 0x3FU);
        }
        if (code >= 0x10000) {
            out = put_unit(out, 0xD800 + ((code - 0x10000) >> 10), encoding.is_big_endian);
            code = 0xDC00 + (code & 0x3FF);
        }
        out = put_unit(out, code, encoding.is_big_endian);
    }
    return (sn_bytes){start, (size_t)(out - start)};
}

static void need_disk(const sn_document *document, sn_load *load) {
    if (document->file.host.open) {
        sn_fail(
            load, SINEW_ERROR_FILE, NULL,
            "the game reads its files in a way of its own, so nothing can be written; copy the text instead");
    }
}

void sn_write_document(sn_document *document, sn_load *load, const char *text) {
    need_disk(document, load);
    if (document->is_garbled) {
        sn_fail(load, SINEW_ERROR_FILE, NULL,
                "the file has bytes that are not UTF-8 or UTF-16, which saving would lose; convert it first");
    }
    if (!document->text && sn_file_exists(document->path)) {
        sn_fail(load, SINEW_ERROR_FILE, NULL, "the file is there but cannot be read, so it is not replaced");
    }
    const sn_bytes content = encoded(&load->scratch, text, document->encoding);
    sn_save_file(load, document->path, content);
    /* It is read at the next look, where a write that another program has made since shows as a change. */
    sn_watchlist_clear(&document->file);
    free(document->text);
    document->text = strdup(text);
    set_stamp(document, sn_digest(content));
}

const char *sn_keep_beside(const sn_document *document, sn_load *load, const char *text) {
    need_disk(document, load);
    sn_arena *arena = &load->scratch;
    const char *stem = sn_file_stem(arena, document->path);
    const int folder_length = (int)(sn_file_name(document->path) - document->path);
    for (int number = 1; number <= MOST_KEPT_FILES; number++) {
        const char *path =
            sn_format(arena, "%.*s%s.draft-%d.json", folder_length, document->path, stem, number);
        if (!sn_file_exists(path)) {
            sn_save_file(load, path, encoded(arena, text, document->encoding));
            return path;
        }
    }
    sn_fail(load, SINEW_ERROR_LIMIT, NULL, "there are %d kept drafts already", MOST_KEPT_FILES);
}
