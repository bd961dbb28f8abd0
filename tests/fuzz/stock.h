/* Our own files, for inputs to lean on. Each is loaded once and kept. Those of tests/data/version_1 never
 * change, so a find that names them keeps its meaning. */
#ifndef FUZZ_STOCK_H
#define FUZZ_STOCK_H

#include <sinew/sinew.h>

#include "base/files.h"

/* Without data if there is no such file. */
sn_bytes stock_file(const char *name);

/* The large model that an animator mentions, which would take too long to load each time; or NULL. */
const sinew_model *stock_model(sn_bytes animator);

enum { STOCK_ANIMATORS = 6 };

extern const char *const stock_animator_names[STOCK_ANIMATORS];
const sinew_animator *stock_animator(int number);

#endif
