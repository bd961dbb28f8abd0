/* Text beyond ASCII: UTF-8, and characters that are taken for others. No locale has a say in any of it. */
#ifndef SN_CHARACTERS_H
#define SN_CHARACTERS_H

#include "base/load.h"

/* The length of the valid UTF-8 character at `at`, or 0. */
size_t sn_utf8_length(const uint8_t *at);

/* The Unicode character of a byte in Windows-1252, which includes Latin-1. */
uint32_t sn_from_windows_1252(uint8_t byte);

/* Whether two names differ in nothing but letter case, Unicode form, and what cannot be seen. */
bool sn_look_alike(const char *a, const char *b);

/* What tells two names apart where the eye may not, as a sentence after a space, or "". */
const char *sn_unseen_difference(sn_arena *arena, const char *first, const char *second);

/* What an editor, a web page or a merge has left at `at`, and how to mend it, or NULL. */
const char *sn_stray_text(const char *at);

/* The end of a message about a word that is not what it should be: "; " and the first such cause, or "". */
const char *sn_stray_hint(sn_arena *arena, const char *word);

#define SN_DECIMAL_ADVICE "write decimals with a point, as in 1.5, not with a comma"

/* The end of a message about text that is no number: the cause, if it is a common one. */
const char *sn_number_hint(sn_arena *arena, const char *text);

#endif
