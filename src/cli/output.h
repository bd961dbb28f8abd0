/* Writing: names and numbers as text, standard output, and files. */
#ifndef SN_OUTPUT_H
#define SN_OUTPUT_H

#include "base/files.h"
#include "cli/call.h"
#include "export/quote.h"
#include "export/save.h"
#include "export/system.h"

/* JSON with nine significant digits, which give the float back exactly; null for one that is not finite. */
void sn_print_number(float number);
void sn_print_numbers(const float *numbers, int32_t count);

/* Position, rotation and scale, as an array of ten. */
void sn_print_transform(const sinew_transform *transform);

/* ", " before all but the first item of a list. */
const char *sn_comma(int32_t index);

/* Gives up if standard output cannot be written. */
void sn_flush_output(sn_call *call);

/* Replaces a file whole or not at all, and gives up if it cannot. */
void sn_write_file(sn_call *call, const char *path, sn_bytes content);

/* The same for files that belong together: none is replaced until all are written. */
void sn_write_files(sn_call *call, const sn_output *outputs, int32_t count);

/* Refuses to have an output replace an input, which may be NULL. */
void sn_protect_input(sn_call *call, const char *input, const char *output);

/* The same for every file that the call reads from now on, however that is named. sn_write_files refuses,
 * or before long work sn_check_guard. Reading that takes long shows as progress. */
void sn_guard_output(sn_call *call, const char *output);
void sn_check_guard(sn_call *call);

/* `output`, or if that is a folder, a file in it with the name of the call's first file and this `ending`. */
const char *sn_output_path(sn_call *call, const char *output, const char *ending);

bool sn_is_folder(const char *path);

/* How to reach the file `target` from the folder of the file `from`. Both folders must exist. */
const char *sn_relative_path(sn_call *call, const char *from, const char *target);

#endif
