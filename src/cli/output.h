/* Writing: names and numbers as text, standard output, and files. */
#ifndef SN_OUTPUT_H
#define SN_OUTPUT_H

#include "base/files.h"
#include "cli/call.h"

/* As a JSON string, with its quotes. It has no control characters, so it is safe on a terminal too. */
const char *sn_quoted(sn_arena *arena, const char *text);

/* For a person: control characters, and bytes that are not UTF-8, become `?`. */
const char *sn_printable(sn_arena *arena, const char *text);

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

/* Refuses to have an output replace an input, which may be NULL. */
void sn_protect_input(sn_call *call, const char *input, const char *output);

bool sn_file_exists(const char *path);

/* How to reach the file `target` from the folder of the file `from`. Both folders must exist. */
const char *sn_relative_path(sn_call *call, const char *from, const char *target);

#endif
