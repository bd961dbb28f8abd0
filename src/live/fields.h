/* A request's fields. It is handled as one load, whose error is the refusal. */
#ifndef SN_FIELDS_H
#define SN_FIELDS_H

#include "live/state.h"

typedef struct sn_request {
    sn_load load;
    sn_session *session;
    sn_page *page;
    sn_bytes bytes;
    const cJSON *fields;
    double id;
} sn_request;

#define SN_REFUSE(self, ...) sn_fail(&(self)->load, SINEW_ERROR_VALUE, NULL, __VA_ARGS__)

/* NULL if it is absent. */
const cJSON *sn_field(const sn_request *self, const char *key);
bool sn_is_null(const sn_request *self, const char *key);

/* These refuse the request unless the field is what they return. A handle is below `count`. */
const char *sn_text_at(sn_request *self, const char *key);
double sn_number_within(sn_request *self, const cJSON *item, const char *key, double low, double high);
float sn_number_at(sn_request *self, const char *key, double low, double high);
double sn_whole_at(sn_request *self, const char *key, double low, double high);
int32_t sn_handle_at(sn_request *self, const char *key, int32_t count);

#endif
