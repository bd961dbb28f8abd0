#include "live/fields.h"

const cJSON *sn_field(const sn_request *self, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(self->fields, key);
}

bool sn_is_null(const sn_request *self, const char *key) {
    return cJSON_IsNull(sn_field(self, key));
}

const char *sn_text_at(sn_request *self, const char *key) {
    const char *text = cJSON_GetStringValue(sn_field(self, key));
    if (!text) {
        SN_REFUSE(self, "\"%s\" must be a string", key);
    }
    return text;
}

double sn_number_within(sn_request *self, const cJSON *item, const char *key, double low, double high) {
    if (!item || !cJSON_IsNumber(item) || !(item->valuedouble >= low && item->valuedouble <= high)) {
        SN_REFUSE(self, "\"%s\" must be a number from %g to %g", key, low, high);
    }
    return item->valuedouble;
}

float sn_number_at(sn_request *self, const char *key, double low, double high) {
    return (float)sn_number_within(self, sn_field(self, key), key, low, high);
}

double sn_whole_at(sn_request *self, const char *key, double low, double high) {
    const double number = sn_number_within(self, sn_field(self, key), key, low, high);
    if (number != floor(number)) {
        SN_REFUSE(self, "\"%s\" must be a whole number", key);
    }
    return number;
}

int32_t sn_handle_at(sn_request *self, const char *key, int32_t count) {
    const double handle = sn_whole_at(self, key, 0, INT32_MAX);
    if (handle >= count) {
        SN_REFUSE(self, "there is no %s %.0f", key, handle);
    }
    return (int32_t)handle;
}
