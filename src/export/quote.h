/* Names from files, made fit to be written out. */
#ifndef SN_QUOTE_H
#define SN_QUOTE_H

#include "base/names.h"

/* As a JSON string, with its quotes. It has no control characters, so it is safe on a terminal too. */
const char *sn_quoted(sn_arena *arena, const char *text);

/* For a person: control characters, and bytes that are not UTF-8, become `?`. */
const char *sn_printable(sn_arena *arena, const char *text);

/* Whether it has none of those. */
bool sn_is_printable(const char *text);

/* For a name to be found by: each such byte becomes `%` and two hex digits, so that names stay apart. */
const char *sn_distinct_name(sn_arena *arena, const char *text);

/* `wish`, or that with a number after it, which `taken` then has. */
const char *sn_unique_name(sn_arena *arena, sn_names *taken, const char *wish);

/* A file's name without its folder and ending. */
const char *sn_file_stem(sn_arena *arena, const char *path);

#endif
