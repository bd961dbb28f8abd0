#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/characters.h"
#include "formats/json.h"
#include "import/xml.h"

sn_xml *sn_xml_find(sn_xml *from, const char *name) {
    while (from && strcmp(from->name, name) != 0) {
        from = from->next;
    }
    if (from) {
        from->is_known = true;
    }
    return from;
}

static void skip_all(sn_xml *element) {
    element->is_known = true;
    for (sn_xml *child = element->children; child; child = child->next) {
        skip_all(child);
    }
}

sn_xml *sn_xml_child(const sn_xml *parent, const char *name) {
    sn_xml *last = NULL;
    if (parent) {
        SN_XML_EACH(child, parent, name) {
            if (last) {
                skip_all(last);
            }
            last = child;
        }
    }
    return last;
}

const char *sn_xml_attribute(const sn_xml *element, const char *name) {
    for (const char **pair = element ? element->attributes : NULL; pair && *pair; pair += 2) {
        if (strcmp(pair[0], name) == 0) {
            return pair[1];
        }
    }
    return NULL;
}

const char *sn_xml_required(const sn_xml *element, const char *attribute) {
    const char *value = sn_xml_attribute(element, attribute);
    if (!value || !*value) {
        sn_fail(element->load, SINEW_ERROR_VALUE, &element->place, "<%s> needs the attribute \"%s\"",
                element->name, attribute);
    }
    return value;
}

bool sn_xml_as_flag(const char *text) {
    return text && sn_is_listed(text, "true yes 1");
}

bool sn_xml_checked_flag(sn_xml *element, const char *text) {
    const bool is_true = sn_xml_as_flag(text);
    if (!is_true && text && *text && !sn_same_word(text, "false") && !sn_same_word(text, "no") &&
        strcmp(text, "0") != 0) {
        sn_xml_warn(element, "the engine takes \"%.100s\" as false, and so does the result; true is \"true\"",
                    text);
    }
    return is_true;
}

double sn_xml_as_number(const sn_xml *element, const char *text) {
    double number = 0;
    if (text && *text && (!sn_parse_number(text, &number) || fabs(number) > FLT_MAX)) {
        sn_report(element->load, SINEW_ERROR_VALUE, &element->place,
                  "<%s> has \"%.100s\" where a number such as 1.5 belongs%s", element->name, text,
                  sn_number_hint(&element->load->scratch, text));
        return 0;
    }
    return number;
}

int32_t sn_xml_as_whole(const sn_xml *element, const char *text) {
    const double number = sn_xml_as_number(element, text);
    if (number != floor(number) || fabs(number) > INT32_MAX) {
        sn_report(element->load, SINEW_ERROR_VALUE, &element->place,
                  "<%s> has \"%.100s\" where a whole number belongs", element->name, text);
        return 0;
    }
    return (int32_t)number;
}

int sn_xml_as_word(const sn_xml *element, const char *text, const char *const *words) {
    for (int i = 0; words[i]; i++) {
        if (strcmp(words[i], text) == 0) {
            return i;
        }
    }
    const char *list = words[0];
    for (int i = 1; words[i]; i++) {
        list = sn_format(&element->load->scratch, "%s%s %s", list, words[i + 1] ? "," : " or", words[i]);
    }
    sn_report(element->load, SINEW_ERROR_VALUE, &element->place, "<%s> has \"%.100s\", but takes %s",
              element->name, text, list);
    return 0;
}

const char *sn_xml_text(const sn_xml *parent, const char *name, const char *absent) {
    const sn_xml *child = sn_xml_child(parent, name);
    return child ? child->text : absent;
}

bool sn_xml_flag(const sn_xml *parent, const char *name, bool absent) {
    sn_xml *child = sn_xml_child(parent, name);
    return child ? sn_xml_checked_flag(child, child->text) : absent;
}

double sn_xml_number(const sn_xml *parent, const char *name, double absent) {
    const sn_xml *child = sn_xml_child(parent, name);
    return child ? sn_xml_as_number(child, child->text) : absent;
}

int32_t sn_xml_whole(const sn_xml *parent, const char *name, int32_t absent) {
    const sn_xml *child = sn_xml_child(parent, name);
    return child ? sn_xml_as_whole(child, child->text) : absent;
}

sn_triple sn_xml_triple(const sn_xml *parent, const char *name, double absent) {
    static const char *const axes[] = {"x", "y", "z"};
    const sn_xml *child = sn_xml_child(parent, name);
    sn_triple triple;
    for (int i = 0; i < 3; i++) {
        triple.v[i] = child ? sn_xml_as_number(child, sn_xml_attribute(child, axes[i])) : absent;
    }
    return triple;
}

int sn_xml_word(const sn_xml *parent, const char *name, const char *const *words, int absent) {
    const sn_xml *child = sn_xml_child(parent, name);
    return child ? sn_xml_as_word(child, child->text, words) : absent;
}

void sn_xml_warn(sn_xml *element, const char *format, ...) {
    char message[1024];
    va_list list;
    va_start(list, format);
    (void)vsnprintf(message, sizeof message, format, list);
    va_end(list);
    if (sn_names_find(&element->warnings, message) == SINEW_NONE) {
        sn_arena *arena = &element->load->scratch;
        sn_names_add(&element->warnings, arena, sn_copy_text(arena, message), 0);
        sn_report(element->load, SINEW_WARNING, &element->place, "%s", message);
    }
}

bool sn_is_listed(const char *name, const char *names) {
    while (*names) {
        const size_t length = strcspn(names, " ");
        if (strncmp(names, name, length) == 0 && !name[length]) {
            return true;
        }
        names += length + (names[length] == ' ');
    }
    return false;
}

void sn_xml_skip(const sn_xml *parent, const char *names) {
    for (sn_xml *child = parent->children; child; child = child->next) {
        if (sn_is_listed(child->name, names)) {
            skip_all(child);
        }
    }
}

void sn_xml_warn_of_unknown(sn_xml *element) {
    for (sn_xml *child = element->children; child; child = child->next) {
        if (child->is_known) {
            sn_xml_warn_of_unknown(child);
        } else {
            sn_xml_warn(child, "<%.100s> means nothing in <%s>, and is left out", child->name, element->name);
        }
    }
}
