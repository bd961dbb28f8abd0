#include <string.h>

#include "reference.h"

enum { LINE_WIDTH = 118, INDENT = 2 };

/* These return the width of what they lay out, and write it unless they are only measuring. */
static int put(const char *text, bool measuring) {
    return measuring ? (int)strlen(text) : printf("%s", text);
}

static int put_plain(const cJSON *value, bool measuring) {
    char *text = cJSON_PrintUnformatted(value);
    const int width = put(text, measuring);
    cJSON_free(text);
    return width;
}

static int put_key(const cJSON *member, bool measuring) {
    const cJSON key = {.type = cJSON_String, .valuestring = member->string};
    const int width = put_plain(&key, measuring);
    return width + put(": ", measuring);
}

static int put_line(const cJSON *value, bool measuring) {
    if (!value->child) {
        return put_plain(value, measuring);
    }
    const bool is_object = cJSON_IsObject(value);
    int width = put(is_object ? "{" : "[", measuring);
    for (const cJSON *child = value->child; child; child = child->next) {
        width += is_object ? put_key(child, measuring) : 0;
        width += put_line(child, measuring);
        width += put(child->next ? ", " : "", measuring);
    }
    return width + put(is_object ? "}" : "]", measuring);
}

static void put_lines(const cJSON *value, int indent, int column) {
    const bool is_object = cJSON_IsObject(value);
    const bool holds_objects = cJSON_GetArraySize(value) > 1 && !is_object && cJSON_IsObject(value->child) &&
                               cJSON_GetArraySize(value->child) > 1;
    if (!value->child || (indent > 0 && !holds_objects && column + put_line(value, true) < LINE_WIDTH)) {
        put_line(value, false);
        return;
    }
    puts(is_object ? "{" : "[");
    for (const cJSON *child = value->child; child; child = child->next) {
        int start = printf("%*s", indent + INDENT, "");
        start += is_object ? put_key(child, false) : 0;
        put_lines(child, indent + INDENT, start);
        puts(child->next ? "," : "");
    }
    printf("%*s%s", indent, "", is_object ? "}" : "]");
}

void print_json(const cJSON *value) {
    put_lines(value, 0, 0);
    putchar('\n');
}

void print_json_line(const cJSON *value) {
    put_line(value, false);
}
