/* Making packs, and comparing them with their sources. */
#ifndef TESTS_PACKING_H
#define TESTS_PACKING_H

#include <sinew/sinew.h>

#include "base/files.h"
#include "support/harness.h"

typedef struct packed {
    const char *path;
    sn_bytes bytes;
    const char *warnings;
} packed;

/* Writes temp_path(name). */
packed pack_file(const char *source, const char *name, bool strips);

/* It must load. `options` may be NULL. */
sinew_animator *load_file(const char *path, const sinew_load_options *options);

/* The first error of a file that must not load. */
const char *refusal_of(const char *path, const sinew_load_options *options);

/* Puts the size and the checksum right, as a forger would. */
void reseal(uint8_t *bytes, size_t size);

/* All that the model API gives. */
void assert_same_models(const sinew_model *a, const sinew_model *b);

/* The bits of every output under the same random input. Each also goes on from the other's saved blocks. */
void assert_same_animators(const sinew_animator *a, const sinew_animator *b, int frames);

/* The same under controllers alone, for animators whose clips have other handles. */
void assert_same_poses(const sinew_animator *a, const sinew_animator *b, int frames);

#endif
