#include "errors.h"

#include <float.h>
#include <lauxlib.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_COMPARED = 96 };

void snl_fail(lua_State *lua, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    luaL_error(lua, "%s", message);
    abort();
}

void snl_fail_type(lua_State *lua, int index, const char *what, const char *expected) {
    const bool is_nil = lua_isnoneornil(lua, index);
    snl_fail(lua, "%s must be %s, not %s%s", what, expected, is_nil ? "" : "a ",
             is_nil ? "nil" : luaL_typename(lua, index));
}

static bool same_letter(char a, char b) {
    return a == b || ((a ^ b) == 'a' - 'A' && (a | b) >= 'a' && (a | b) <= 'z');
}

static size_t least_of(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours, whatever the letters' case. */
static size_t edits_between(const char *a, size_t a_length, const char *b, size_t b_length) {
    unsigned char edits[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = least_of(least_of(edits[i - 1][j], edits[i][j - 1]) + 1,
                                edits[i - 1][j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0U : 1U));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
                best = least_of(best, edits[i - 2][j - 2] + 1U);
            }
            edits[i][j] = (unsigned char)best;
        }
    }
    return edits[a_length][b_length];
}

void snl_consider(snl_guess *guess, const char *candidate) {
    const size_t length = strlen(candidate);
    const size_t wrong_length = strlen(guess->wrong);
    const size_t used = strlen(guess->known);
    if (used + length + sizeof ", " <= sizeof guess->known) {
        (void)snprintf(guess->known + used, sizeof guess->known - used, "%s%s", used ? ", " : "", candidate);
    } else {
        guess->has_more = true;
    }
    if (length <= LONGEST_COMPARED && wrong_length <= LONGEST_COMPARED) {
        const size_t distance = edits_between(guess->wrong, wrong_length, candidate, length);
        if (distance <= (wrong_length + 2) / 3 && (!guess->nearest || distance < guess->distance)) {
            guess->nearest = candidate;
            guess->distance = distance;
        }
    }
}

void snl_fail_guess(lua_State *lua, const snl_guess *guess, const char *noun) {
    if (guess->nearest) {
        snl_fail(lua, "no %s \"%.200s\"; did you mean \"%s\"?", noun, guess->wrong, guess->nearest);
    }
    snl_fail(lua, "no %s \"%.200s\"; there are %s%s%s", noun, guess->wrong,
             guess->known[0] ? "these: " : "none", guess->known, guess->has_more ? " and more" : "");
}

const char *snl_text(lua_State *lua, int index, const char *what) {
    if (lua_type(lua, index) != LUA_TSTRING) {
        snl_fail_type(lua, index, what, "a string");
    }
    size_t length;
    const char *text = lua_tolstring(lua, index, &length);
    if (strlen(text) != length) {
        snl_fail(lua, "%s must not hold a zero byte", what);
    }
    return text;
}

float snl_number(lua_State *lua, int index, const char *what) {
    if (lua_type(lua, index) != LUA_TNUMBER) {
        snl_fail_type(lua, index, what, "a number");
    }
    const double number = lua_tonumber(lua, index);
    if (!isfinite(number)) {
        snl_fail(lua, "%s must be finite, not %s", what, isnan(number) ? "NaN" : "infinite");
    }
    if (fabs(number) > FLT_MAX) {
        snl_fail(lua, "%s must fit a 32-bit float, and %g does not", what, number);
    }
    return (float)number;
}

float snl_number_or(lua_State *lua, int index, const char *what, float absent) {
    return lua_isnoneornil(lua, index) ? absent : snl_number(lua, index, what);
}

float snl_amount(lua_State *lua, int index, const char *what) {
    const float number = snl_number(lua, index, what);
    if (number < 0) {
        snl_fail(lua, "%s must be 0 or more, not %g", what, number);
    }
    return number;
}

lua_Integer snl_integer(lua_State *lua, int index, const char *what, lua_Integer least, lua_Integer most) {
    const float number = snl_number(lua, index, what);
    int is_whole;
    const lua_Integer whole = lua_tointegerx(lua, index, &is_whole);
    if (!is_whole || whole < least || whole > most) {
        snl_fail(lua, "%s must be a whole number from %.0f to %.0f, not %g", what, (double)least,
                 (double)most, number);
    }
    return whole;
}

int snl_choice(lua_State *lua, int index, const char *what, const char *const *choices) {
    snl_guess guess = {.wrong = snl_text(lua, index, what)};
    for (int i = 0; choices[i]; i++) {
        if (strcmp(choices[i], guess.wrong) == 0) {
            return i;
        }
    }
    for (; *choices; choices++) {
        snl_consider(&guess, *choices);
    }
    snl_fail_guess(lua, &guess, what);
}
