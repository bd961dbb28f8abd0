/* Writes JSON text, alike in any locale. Commas see to themselves.
 *
 * Each function takes the `key` that the value has in an object, or NULL within an array and at the top. */
#ifndef SN_WRITER_H
#define SN_WRITER_H

#include "base/load.h"

/* All zero is an empty one that uses malloc. Once memory runs out it is `failed`, and takes no more. */
typedef struct sn_writer {
    sinew_allocator allocator;
    char *text; /* ended by NUL; NULL until something is written */
    size_t size, capacity;
    bool failed;
} sn_writer;

/* Empties it, and keeps its memory. */
void sn_writer_clear(sn_writer *writer);
void sn_writer_free(sn_writer *writer);

void sn_begin_object(sn_writer *writer, const char *key);
void sn_end_object(sn_writer *writer);
void sn_begin_array(sn_writer *writer, const char *key);
void sn_end_array(sn_writer *writer);

/* NULL is null. Bytes that are not UTF-8 become U+FFFD. */
void sn_put_text(sn_writer *writer, const char *key, const char *text);
void sn_put_sized_text(sn_writer *writer, const char *key, const char *text, size_t size);

void sn_put_bool(sn_writer *writer, const char *key, bool value);

/* What a float holds gets 7 digits, and others 15. NaN is 0, and an infinity is the largest float. */
void sn_put_number(sn_writer *writer, const char *key, double number);
void sn_put_floats(sn_writer *writer, const char *key, const float *numbers, size_t count);

/* The bytes as they lie in memory, in base64. */
void sn_put_packed(sn_writer *writer, const char *key, const void *bytes, size_t size);

/* The keys and indices that lead to a place from the top of its file. */
void sn_put_path(sn_writer *writer, const char *key, const sn_place *place);

/* A value that is JSON already. */
void sn_put_json(sn_writer *writer, const char *key, const char *json);

/* A finite number with up to `digits` digits, at most 17, and always a point for its fraction. Returns
 * `text`. */
enum { SN_NUMBER_SIZE = 40 };
const char *sn_number_text(double number, int digits, char text[SN_NUMBER_SIZE]);

#endif
