/* Imports to out.glb, and looks at the result. */
#ifndef TESTS_IMPORTING_H
#define TESTS_IMPORTING_H

#include "cli/command.h"

/* Call from add_tests: skips the whole program in a build without assimp. */
void need_assimp(void);

#define IMPORT(...) SINEW("import", "-o", "out.glb", __VA_ARGS__)

/* The `bones` that `play` prints for a clip of out.glb, or with a NULL clip for its rest pose. */
const cJSON *bones_at(const char *clip, double seconds);

void assert_at(const cJSON *bones, const char *name, double x, double y, double z);

/* The names in one of the lists of `info`, each with a space after it. */
const char *names_of(const char *list);

/* With every `from` replaced. There must be one. */
const char *replaced(const char *whole, const char *from, const char *to);

#endif
