#include "export/save.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "export/system.h"

enum { MOST_DRAFTS = 100 };

_Noreturn static void fail(sn_load *load, const char *path, int cause) {
    const sn_place place = {.file = path};
    sn_fail(load, SINEW_ERROR_FILE, &place, "cannot write the file: %s", strerror(cause));
}

void sn_save_file(sn_load *load, const char *path, sn_bytes content) {
    const char *draft = NULL;
    FILE *file = NULL;
    for (int number = 1; !file; number++) {
        draft = sn_format(&load->scratch, "%s.part%d", path, number);
        file = sn_create_file(draft);
        if (!file && (errno != EEXIST || number == MOST_DRAFTS)) {
            fail(load, path, errno);
        }
    }
    bool written = fwrite(content.data, 1, content.size, file) == content.size;
    if (fclose(file) != 0 || !written || !sn_replace_file(draft, path)) {
        int cause = errno;
        (void)remove(draft);
        fail(load, path, cause);
    }
}
