#include "formats/animator_values.h"

#include <math.h>

#include "base/names.h"
#include "math/functions.h"

void sn_report_expected(const sn_json *json, const cJSON *item, const char *expected) {
    sn_report(json->load, SINEW_ERROR_VALUE, sn_json_place(json, item), "expected %s, but this is %s",
              expected, sn_json_describe(item));
}

static void read_boolean(const sn_json *json, const cJSON *item, sn_value *value) {
    const char *word = cJSON_IsString(item) ? item->valuestring : "";
    if (cJSON_IsBool(item) || sn_same_word(word, "true") || sn_same_word(word, "false")) {
        value->numbers[0] = cJSON_IsTrue(item) || sn_same_word(word, "true");
    } else {
        sn_report_expected(json, item, "true or false");
    }
}

void sn_read_bounded_number(const sn_json *json, const cJSON *item, sn_value *value) {
    const sn_key *key = value->key;
    double number = 0;
    if (!sn_json_number(json, item, &number)) {
        return;
    }
    const bool bounded = key->low != 0 || key->high != 0;
    if (key->kind == SN_KIND_WHOLE && number != floor(number)) {
        sn_report(json->load, SINEW_ERROR_VALUE, value->place, "must be a whole number");
    } else if (bounded && number < key->low && key->high >= INT32_MAX) {
        sn_report(json->load, SINEW_ERROR_VALUE, value->place, "must be at least %.10g", key->low);
    } else if (bounded && (number < key->low || number > key->high)) {
        sn_report(json->load, SINEW_ERROR_VALUE, value->place, "must be from %.10g to %.10g", key->low,
                  key->high);
    } else {
        value->numbers[0] = number;
    }
}

/* Returns how many there are, or 0 after an error. */
static int read_numbers(const sn_json *json, const cJSON *item, int fewest, int most, const char *expected,
                        sn_value *value) {
    if (!cJSON_IsArray(item)) {
        sn_report_expected(json, item, expected);
        return 0;
    }
    const int count = cJSON_GetArraySize(item);
    if (count < fewest || count > most) {
        sn_report(json->load, SINEW_ERROR_VALUE, value->place, "expected %s, but this has %d item%s%s",
                  expected, count, count == 1 ? "" : "s", count > most ? sn_json_comma_hint(json, item) : "");
        return 0;
    }
    sn_json_doubt_commas(json, item, sn_json_is_odd_quaternion(item));
    bool all_read = true;
    double *number = value->numbers;
    for (const cJSON *child = item->child; child; child = child->next) {
        all_read &= sn_json_number(json, child, number);
        /* Rounded here, for good: GCC 12 drops a pair of casts to float and back when it vectorises them. */
        const volatile float rounded = (float)*number;
        *number++ = rounded;
    }
    return all_read ? count : 0;
}

static void read_range(const sn_json *json, const cJSON *item, sn_value *value) {
    if (read_numbers(json, item, 2, 2, "two numbers, [min, max]", value) &&
        value->numbers[0] > value->numbers[1]) {
        sn_report(json->load, SINEW_ERROR_VALUE, value->place, "its min is greater than its max");
    }
}

static void read_span(const sn_json *json, const cJSON *item, sn_value *value) {
    if (!cJSON_IsNumber(item) && !cJSON_IsString(item)) {
        value->width = read_numbers(json, item, 1, 2, "a number, or two in brackets", value);
    } else if (sn_json_number(json, item, value->numbers)) {
        value->width = 1;
    }
    value->numbers[1] = value->width == 1 ? value->numbers[0] : value->numbers[1];
}

static void keep_unit_length(const sn_json *json, float *floats, int count, const char *what,
                             sn_value *value) {
    if (!sn_normalize(floats, count)) {
        sn_report(json->load, SINEW_ERROR_VALUE, value->place, "%s cannot be all zeros", what);
    }
    for (int i = 0; i < count; i++) {
        value->numbers[i] = floats[i];
    }
}

static void read_direction(const sn_json *json, const cJSON *item, sn_value *value) {
    if (read_numbers(json, item, 3, 3, "a direction, [x, y, z]", value)) {
        float direction[3];
        sn_numbers(value, 3, direction);
        keep_unit_length(json, direction, 3, "a direction", value);
    }
}

static void read_rotation(const sn_json *json, const cJSON *item, sn_value *value) {
    const int count = read_numbers(json, item, 3, 4, "three angles in degrees, or a quaternion", value);
    float rotation[4];
    sn_numbers(value, 4, rotation);
    if (count == 3) {
        sn_rotation_from_degrees((const float[3]){rotation[0], rotation[1], rotation[2]}, rotation);
    }
    if (count > 0) {
        keep_unit_length(json, rotation, 4, "a quaternion", value);
    }
}

static void read_text(const sn_json *json, const cJSON *item, const char *expected, sn_value *value) {
    if (cJSON_IsString(item)) {
        value->text = item->valuestring;
    } else {
        sn_report_expected(json, item, expected);
    }
}

static void read_word(const sn_json *json, const cJSON *item, sn_value *value, sn_arena *arena) {
    const char *const *words = value->key->words;
    sn_suggestion suggestion = {.load = json->load, .wrong = cJSON_IsString(item) ? item->valuestring : ""};
    for (int32_t i = 0; words[i]; i++) {
        if (sn_same_word(suggestion.wrong, words[i])) {
            value->text = words[i];
            value->index = i;
            return;
        }
    }
    const char *choices = "";
    for (int32_t i = 0; words[i]; i++) {
        const char *joint = words[i + 1] ? ", " : " or ";
        choices = sn_format(arena, "%s%s\"%s\"", choices, i == 0 ? "" : joint, words[i]);
        sn_suggest(&suggestion, words[i]);
    }
    if (cJSON_IsString(item)) {
        sn_report(json->load, SINEW_ERROR_VALUE, value->place, "expected %s, but this is \"%.200s\"%s",
                  choices, suggestion.wrong, sn_suggestion_text(&suggestion));
    } else {
        sn_report_expected(json, item, choices);
    }
}

static void read_id(const sn_json *json, const cJSON *item, sn_value *value, sn_arena *arena) {
    const double number = item->valuedouble;
    if (!cJSON_IsNumber(item)) {
        read_text(json, item, "a name or a whole number", value);
    } else if (number == floor(number) && fabs(number) <= INT32_MAX) {
        value->text = sn_format(arena, "%ld", (long)number);
    } else {
        sn_report(json->load, SINEW_ERROR_VALUE, value->place,
                  "must be a name, or a whole number of 32 bits");
    }
}

static void read_connection(const sn_json *json, const cJSON *item, sn_value *value) {
    static const char expected[] = "a controller's name, a number, a vector, a rotation or null";
    if (cJSON_IsString(item)) {
        value->text = item->valuestring;
        value->is_numeral = sn_parse_number(value->text, value->numbers);
    } else if (cJSON_IsNumber(item)) {
        value->width = sn_json_number(json, item, value->numbers) ? 1 : 0;
    } else if (cJSON_IsArray(item) && cJSON_GetArraySize(item) == 4) {
        read_rotation(json, item, value);
        value->width = 4;
    } else if (!cJSON_IsNull(item)) {
        value->width = read_numbers(json, item, 3, 3, expected, value);
    }
}

void sn_read_plain_value(const sn_json *json, const cJSON *item, sn_value *value, sn_arena *arena) {
    const sn_kind kind = value->key->kind;
    if ((kind == SN_KIND_VECTOR_INPUT || kind == SN_KIND_ROTATION_INPUT) && cJSON_IsString(item)) {
        value->text = item->valuestring;
        return;
    }
    if (value->key->or_downward && cJSON_IsNumber(item)) {
        sn_read_bounded_number(json, item, value);
        value->numbers[1] = -fabsf((float)value->numbers[0]);
        value->numbers[0] = value->numbers[2] = 0;
        return;
    }
    switch (kind) {
    case SN_KIND_BOOLEAN:
        read_boolean(json, item, value);
        break;
    case SN_KIND_NUMBER:
    case SN_KIND_WHOLE:
        sn_read_bounded_number(json, item, value);
        break;
    case SN_KIND_RANGE:
        read_range(json, item, value);
        break;
    case SN_KIND_SPAN:
        read_span(json, item, value);
        break;
    case SN_KIND_POINT:
        read_numbers(json, item, 2, 2, "a point, [x, y]", value);
        break;
    case SN_KIND_VECTOR:
        read_numbers(json, item, 3, 3, "three numbers, [x, y, z]", value);
        break;
    case SN_KIND_VECTOR_INPUT:
        read_numbers(json, item, 3, 3, "three numbers or a controller's name", value);
        break;
    case SN_KIND_DIRECTION:
        read_direction(json, item, value);
        break;
    case SN_KIND_ROTATION:
    case SN_KIND_ROTATION_INPUT:
        read_rotation(json, item, value);
        break;
    case SN_KIND_WORD:
    case SN_KIND_LIST:
        read_word(json, item, value, arena);
        break;
    case SN_KIND_CONNECTION:
        read_connection(json, item, value);
        break;
    case SN_KIND_ID:
        read_id(json, item, value, arena);
        break;
    default:
        read_text(json, item,
                  kind == SN_KIND_FILE || kind == SN_KIND_ANIMATOR ? "a path in quotes" : "a name in quotes",
                  value);
        break;
    }
}
