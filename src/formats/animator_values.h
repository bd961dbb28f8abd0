/* Reading the values of an animator file that hold no others. */
#ifndef SN_ANIMATOR_VALUES_H
#define SN_ANIMATOR_VALUES_H

#include "animator/description.h"
#include "formats/json.h"

/* These fill in a value that has its key and place, or report why not. */
void sn_read_plain_value(const sn_json *json, const cJSON *item, sn_value *value, sn_arena *arena);
void sn_read_bounded_number(const sn_json *json, const cJSON *item, sn_value *value);

void sn_report_expected(const sn_json *json, const cJSON *item, const char *expected);

#endif
