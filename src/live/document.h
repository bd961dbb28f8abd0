/* The animator file as it was last read: the only file that a link replaces. Each function that takes a load
 * gives up with the cause. */
#ifndef SN_DOCUMENT_H
#define SN_DOCUMENT_H

#include "formats/json_source.h"
#include "reload/watch.h"

enum { SN_STAMP_SIZE = 17 };

typedef struct sn_document {
    const char *path;
    sn_watchlist file;
    char stamp[SN_STAMP_SIZE];
    char *text; /* UTF-8; NULL while there is no file */
    sn_encoding encoding;
    bool is_garbled; /* it has bytes that are no text, which a page cannot give back */
    bool is_pack;
} sn_document;

/* Reads the file again, and returns whether its stamp is another. One that cannot be read counts as none. */
bool sn_read_document(sn_document *document);

/* The same, but it reads only if the file's times say so. */
bool sn_document_has_changed(sn_document *document);

void sn_free_document(sn_document *document);

/* In the encoding that the file has. */
void sn_write_document(sn_document *document, sn_load *load, const char *text);

/* Writes a new file beside it, and returns that one's path. */
const char *sn_keep_beside(const sn_document *document, sn_load *load, const char *text);

#endif
