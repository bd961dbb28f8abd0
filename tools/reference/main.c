/* make_reference schema|manual. `./run generate` puts the two where they belong. */
#include <stdlib.h>
#include <string.h>

#include "reference.h"

void stop(const char *subject, const char *fault) {
    (void)fprintf(stderr, "make_reference: %s: %s\n", subject, fault);
    exit(EXIT_FAILURE);
}

/* cJSON would leave out what it has no memory for, and carry on. */
static void *allocate_or_stop(size_t size) {
    void *block = malloc(size);
    if (!block) {
        stop("cJSON", "out of memory");
    }
    return block;
}

int main(int argc, char **argv) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate_or_stop, free});
    if (argc == 2 && strcmp(argv[1], "schema") == 0) {
        print_schema();
    } else if (argc == 2 && strcmp(argv[1], "manual") == 0) {
        print_manual();
    } else {
        (void)fputs("usage: make_reference schema|manual\n", stderr);
        return 2;
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        stop("standard output", "cannot be written");
    }
    return EXIT_SUCCESS;
}
