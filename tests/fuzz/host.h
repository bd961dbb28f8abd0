/* What a target's loads run in: capped memory, files in memory, and a scratch folder. */
#ifndef FUZZ_HOST_H
#define FUZZ_HOST_H

#include <sinew/sinew.h>

#include "fuzz/input.h"

#define REQUIRE(holds) ((holds) ? (void)0 : break_promise(#holds, __FILE__, __LINE__))
_Noreturn void break_promise(const char *what, const char *file, int line);

/* Loads get capped memory, and no files but the input's parts and the stock. Each message is checked, and is
 * printed if SINEW_FUZZ_MESSAGES is set. */
sinew_load_options host_options(const fuzz_input *input);

size_t capped_bytes_held(void);

/* The same for readers that need a disk: they get no files but those in the scratch folder. */
sinew_load_options disk_options(void);

/* It is made in TMPDIR at first use, and removed at exit. A path lasts until the next call. */
const char *scratch_folder(void);
const char *scratch_path(const char *name);
void write_scratch(const char *name, sn_bytes content);
void empty_scratch(void);

#endif
