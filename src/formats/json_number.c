/* Decimal numbers, read without regard to the locale. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/json_source.h"

enum { KEPT_DIGITS = 40, EXACT_DIGITS = 15 };

/* The number is `digits` times ten to the `exponent`. */
typedef struct decimal {
    char digits[KEPT_DIGITS + 32];
    int count;
    int64_t exponent;
} decimal;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static const char *read_digits(const char *at, decimal *number) {
    for (; is_digit(*at); at++) {
        if (number->count == KEPT_DIGITS) {
            /* What is dropped must still tip a tie. */
            if (*at != '0' && number->digits[KEPT_DIGITS - 1] == '0') {
                number->digits[KEPT_DIGITS - 1] = '1';
            }
            number->exponent++;
        } else if (number->count > 0 || *at != '0') {
            number->digits[number->count++] = *at;
        }
    }
    return at;
}

static const char *read_exponent(const char *start, decimal *number) {
    if (*start != 'e' && *start != 'E') {
        return start;
    }
    const char *at = start + 1 + (start[1] == '-' || start[1] == '+');
    if (!is_digit(*at)) {
        return start;
    }
    int64_t size = 0;
    for (; is_digit(*at); at++) {
        size = size > UINT32_MAX ? size : size * 10 + (*at - '0');
    }
    number->exponent += start[1] == '-' ? -size : size;
    return at;
}

static double to_double(decimal *number) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (number->count == 0) {
        return 0;
    }
    /* Clinger's short cut: both factors are exact, so one rounding gives the nearest double. */
    if (number->count <= EXACT_DIGITS && llabs(number->exponent) < (long long)SN_COUNT(powers)) {
        int64_t whole = 0;
        for (int i = 0; i < number->count; i++) {
            whole = whole * 10 + (number->digits[i] - '0');
        }
        double power = powers[llabs(number->exponent)];
        return number->exponent < 0 ? (double)whole / power : (double)whole * power;
    }
    /* With no decimal mark in the text, strtod is the same in every locale. */
    (void)snprintf(number->digits + number->count, sizeof number->digits - (size_t)number->count, "e%lld",
                   (long long)number->exponent);
    return strtod(number->digits, NULL);
}

const char *sn_read_decimal(const char *text, double *number) {
    const char *at = text + (*text == '-' || *text == '+');
    if (!is_digit(at[*at == '.'])) {
        return NULL;
    }
    decimal parts = {.count = 0};
    at = read_digits(at, &parts);
    if (*at == '.') {
        const char *fraction = at + 1;
        at = read_digits(fraction, &parts);
        parts.exponent -= at - fraction;
    }
    at = read_exponent(at, &parts);
    double size = to_double(&parts);
    *number = *text == '-' ? -size : size;
    return at;
}

static bool read_whole_text(const char *text, double *number) {
    static const char spaces[] = " \t\r\n";
    const char *end = sn_read_decimal(text + strspn(text, spaces), number);
    return end && end[strspn(end, spaces)] == '\0';
}

bool sn_parse_number(const char *text, double *number) {
    double value = 0;
    if (!read_whole_text(text, &value) || !isfinite(value)) {
        return false;
    }
    *number = value;
    return true;
}

static const sn_json_mark *mark_of(const sn_json *json, const cJSON *item) {
    return sn_json_mark_at(json->source, item->valueint);
}

const char *sn_json_comma_hint(const sn_json *json, const cJSON *array) {
    for (const cJSON *item = array->child; item; item = item->next) {
        if (mark_of(json, item)->may_be_decimals) {
            return "; " SN_DECIMAL_ADVICE;
        }
    }
    return "";
}

void sn_json_doubt_commas(const sn_json *json, const cJSON *array, bool is_unlikely) {
    const cJSON *doubtful = NULL;
    bool has_spaces = false;
    for (const cJSON *item = array->child ? array->child->next : NULL; item; item = item->next) {
        const sn_json_mark *mark = mark_of(json, item);
        has_spaces |= json->source->text[mark->offset - 1] != ',';
        if (mark->may_be_decimals && item->valuedouble != 0 && !doubtful) {
            doubtful = item;
        }
    }
    if (doubtful && (has_spaces || is_unlikely)) {
        sn_report(json->load, SINEW_WARNING, sn_json_place(json, doubtful),
                  "this is read as a number of its own; put a space before it, or " SN_DECIMAL_ADVICE);
    }
}

bool sn_json_is_odd_quaternion(const cJSON *array) {
    double squared = 0;
    for (const cJSON *item = array->child; item; item = item->next) {
        squared += item->valuedouble * item->valuedouble;
    }
    return cJSON_GetArraySize(array) == 4 && squared > 4; /* [1,1,1,1] is a third of a turn */
}

bool sn_json_number(const sn_json *json, const cJSON *item, double *number) {
    double value = item->valuedouble;
    if (cJSON_IsString(item)) {
        if (!read_whole_text(item->valuestring, &value)) {
            sn_report(json->load, SINEW_ERROR_VALUE, sn_json_place(json, item),
                      "expected a number, not \"%.80s\"%s", item->valuestring,
                      sn_number_hint(&json->load->scratch, item->valuestring));
            return false;
        }
    } else if (!cJSON_IsNumber(item)) {
        sn_report(json->load, SINEW_ERROR_VALUE, sn_json_place(json, item), "expected a number, not %s",
                  sn_json_describe(item));
        return false;
    }
    if (isnan(value)) {
        sn_report(json->load, SINEW_ERROR_VALUE, sn_json_place(json, item),
                  "this is NaN or infinite; numbers must be finite");
        return false;
    }
    /* The largest float, printed with 8 or 9 digits, reads as a little more than itself. */
    if (fabs(value) >= 0x1.ffffffp127) {
        sn_report(json->load, SINEW_ERROR_VALUE, sn_json_place(json, item),
                  "the number is too large; the most is about 3.4e38");
        return false;
    }
    *number = fabs(value) > FLT_MAX ? copysign(FLT_MAX, value) : value;
    return true;
}
