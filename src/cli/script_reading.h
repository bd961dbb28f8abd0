/* What the files that read a script share. Each function reports what is wrong, and carries on. */
#ifndef SN_SCRIPT_READING_H
#define SN_SCRIPT_READING_H

#include "base/names.h"
#include "cli/script.h"
#include "formats/json.h"

typedef struct sn_script_reader {
    sn_json json;
    sn_arena *arena;
    const sn_subject *subject;
    sinew_instance *trial; /* to try actions on */
    bool *has_warned;      /* of a block that is another animator's */
} sn_script_reader;

void SN_PRINTF(3, 4)
    sn_script_complain(const sn_script_reader *in, const cJSON *item, const char *format, ...);
bool sn_script_expect(const sn_script_reader *in, const cJSON *item, bool is_right, const char *wanted);

/* Puts the member for each of `keys` in `found`, which starts as all NULL, and reports the others. */
void sn_script_members(const sn_script_reader *in, const cJSON *object, const char *const *keys, size_t count,
                       const cJSON **found);

/* False for a member whose key is among those `seen`. */
bool sn_script_is_new(const sn_script_reader *in, const cJSON *member, sn_names *seen);

/* `absent` for NULL, and after an error. */
double sn_script_number(const sn_script_reader *in, const cJSON *item, double absent);

/* The handle that a string names, and the one that a member's key does. */
int32_t sn_script_name(const sn_script_reader *in, const cJSON *item, sn_name_kind kind);
int32_t sn_script_key(const sn_script_reader *in, const cJSON *member, sn_name_kind kind);

/* ---- script_playing.c. Each takes the value of a step's key, or NULL. */

void sn_read_set_mask(const sn_script_reader *in, const cJSON *object, sn_script_step *step);
void sn_read_set_state(const sn_script_reader *in, const cJSON *object, sn_script_step *step);
void sn_read_stop(const sn_script_reader *in, const cJSON *object, sn_script_step *step);
void sn_read_play(const sn_script_reader *in, const cJSON *object, sn_script_step *step);

/* ---- script_recorded.c. The same. */

void sn_read_place(const sn_script_reader *in, const cJSON *array, sn_script_step *step);
void sn_read_restore(const sn_script_reader *in, const cJSON *text, sn_script_step *step);

#endif
