#include "import/document.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "export/quote.h"

enum { WIDTH = 110, INDENT = 2 };

typedef struct sn_item_member {
    const char *label; /* the key with its quotes and colon, or "" */
    const sn_item *value;
} sn_item_member;

static sn_item *new_item(sn_arena *arena, const char *text, bool is_object) {
    const sn_item item = {.arena = arena, .text = text, .is_object = is_object};
    return SN_COPY(arena, sn_item, &item, 1);
}

sn_item *sn_object(sn_arena *arena) {
    return new_item(arena, NULL, true);
}

sn_item *sn_array(sn_arena *arena) {
    return new_item(arena, NULL, false);
}

sn_item *sn_string(sn_arena *arena, const char *text) {
    return text ? new_item(arena, sn_quoted(arena, text), false) : NULL;
}

/* The command never sets a locale, so the decimal mark is a point. */
sn_item *sn_numeral(sn_arena *arena, double number) {
    const double most = 3.4e38; /* FLT_MAX itself would be rounded up past a float */
    const float wanted = (float)fmin(fmax(number, -most), most) + 0.0F;
    char text[32];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, wanted);
        if ((float)strtod(text, NULL) == wanted) {
            break;
        }
    }
    return new_item(arena, sn_copy_text(arena, text), false);
}

sn_item *sn_whole(sn_arena *arena, int32_t number) {
    return new_item(arena, sn_format(arena, "%ld", (long)number), false);
}

sn_item *sn_pair(sn_arena *arena, double first, double second) {
    sn_item *pair = sn_array(arena);
    sn_put_double(pair, NULL, first);
    sn_put_double(pair, NULL, second);
    return pair;
}

sn_item *sn_vector(sn_arena *arena, sn_triple triple) {
    sn_item *vector = sn_pair(arena, triple.v[0], triple.v[1]);
    sn_put_double(vector, NULL, triple.v[2]);
    return vector;
}

sn_item *sn_put(sn_item *parent, const char *key, sn_item *value) {
    if (value) {
        const char *label = key ? sn_format(parent->arena, "%s: ", sn_quoted(parent->arena, key)) : "";
        *SN_PUSH(parent->arena, parent->members, parent->count) = (sn_item_member){label, value};
    }
    return value;
}

void sn_put_string(sn_item *parent, const char *key, const char *text) {
    sn_put(parent, key, sn_string(parent->arena, text));
}

void sn_put_double(sn_item *parent, const char *key, double number) {
    sn_put(parent, key, sn_numeral(parent->arena, number));
}

void sn_put_flag(sn_item *parent, const char *key, bool flag) {
    sn_put(parent, key, new_item(parent->arena, flag ? "true" : "false", false));
}

void sn_put_filled(sn_item *parent, const char *key, sn_item *value) {
    sn_put(parent, key, value->count > 0 ? value : NULL);
}

void sn_put_members(sn_item *parent, const sn_item *from) {
    for (int32_t i = 0; i < from->count; i++) {
        *SN_PUSH(parent->arena, parent->members, parent->count) = from->members[i];
    }
}

/* ---- Layout */

typedef struct page {
    sn_arena *arena;
    char *text;
    size_t size, line_start;
} page;

static void write_text(page *out, const char *text) {
    while (*text) {
        *SN_PUSH(out->arena, out->text, out->size) = *text++;
    }
}

static void start_line(page *out, int depth) {
    write_text(out, "\n");
    out->line_start = out->size;
    for (int i = 0; i < depth * INDENT; i++) {
        write_text(out, " ");
    }
}

/* On one line. Counting stops once it is too long for any. */
static size_t width_of(const sn_item *item) {
    size_t width = item->text ? strlen(item->text) : 2;
    for (int32_t i = 0; i < item->count && width <= WIDTH; i++) {
        width += (i > 0 ? 2 : 0) + strlen(item->members[i].label) + width_of(item->members[i].value);
    }
    return width;
}

static bool fits(const page *out, const sn_item *item, size_t before) {
    return out->size - out->line_start + before + width_of(item) < WIDTH;
}

static bool holds_objects(const sn_item *item) {
    for (int32_t i = 0; i < item->count; i++) {
        if (item->members[i].value->is_object) {
            return true;
        }
    }
    return false;
}

/* The file and its sections always have a line for each member. Long lists of names or points fill lines. */
static void write_item(page *out, const sn_item *item, int depth) {
    if (item->text) {
        write_text(out, item->text);
        return;
    }
    const bool is_flat = item->count == 0 || (depth > 1 && fits(out, item, 0));
    const bool fills = !item->is_object && !holds_objects(item);
    write_text(out, item->is_object ? "{" : "[");
    for (int32_t i = 0; i < item->count; i++) {
        const sn_item_member *member = &item->members[i];
        write_text(out, i > 0 ? "," : "");
        if (is_flat || (fills && i > 0 && fits(out, member->value, 1))) {
            write_text(out, i > 0 ? " " : "");
        } else {
            start_line(out, depth + 1);
        }
        write_text(out, member->label);
        write_item(out, member->value, depth + 1);
    }
    if (!is_flat) {
        start_line(out, depth);
    }
    write_text(out, item->is_object ? "}" : "]");
}

sn_bytes sn_document_text(const sn_item *root) {
    page out = {.arena = root->arena};
    write_item(&out, root, 0);
    write_text(&out, "\n");
    return (sn_bytes){(const uint8_t *)out.text, out.size};
}
