#include "reference.h"

cJSON *default_of(const sn_key *key) {
    if (key->required || key->otherwise) {
        return NULL;
    }
    switch (key->kind) {
    case SN_KIND_BOOLEAN:
        return cJSON_CreateBool(key->defaults[0] != 0);
    case SN_KIND_NUMBER:
    case SN_KIND_WHOLE:
    case SN_KIND_FRACTION:
    case SN_KIND_QUANTITY:
        return cJSON_CreateNumber(key->defaults[0]);
    case SN_KIND_RANGE:
    case SN_KIND_SPAN:
    case SN_KIND_POINT:
        return cJSON_CreateDoubleArray(key->defaults, 2);
    case SN_KIND_VECTOR:
    case SN_KIND_DIRECTION:
    case SN_KIND_VECTOR_INPUT:
        return cJSON_CreateDoubleArray(key->defaults, 3);
    case SN_KIND_ROTATION:
    case SN_KIND_ROTATION_INPUT:
        return cJSON_CreateDoubleArray(key->defaults, 4);
    case SN_KIND_WORD:
        return cJSON_CreateString(key->words[0]);
    default:
        stop(key->name, "a key of this kind must be `required`, or say what holds `otherwise`");
    }
}
