/* XML as a tree with the place of every element, and Drag[en]gine's ways to write values in it. */
#ifndef SN_XML_H
#define SN_XML_H

#include "base/files.h"
#include "base/names.h"

typedef struct sn_xml {
    sn_load *load;
    const char *name;
    const char *text;        /* trimmed, with single spaces inside */
    const char **attributes; /* names and values in turn, then NULL */
    struct sn_xml *children, *next;
    sn_place place;
    bool is_known; /* something has asked for it */
    sn_names warnings;
} sn_xml;

typedef struct sn_triple {
    double v[3];
} sn_triple;

/* Gives up unless the file is XML whose outermost element is `root`. */
sn_xml *sn_xml_parse(sn_arena *arena, sn_bytes file, const char *path, const char *root);

/* The first element called `name` from `from` on, or NULL. */
sn_xml *sn_xml_find(sn_xml *from, const char *name);

#define SN_XML_EACH(child, parent, name)                                                                     \
    for (sn_xml * (child) = sn_xml_find((parent)->children, name); child;                                    \
         (child) = sn_xml_find((child)->next, name))

/* The last child of that name, or NULL. Here and below, `parent` may be NULL. */
sn_xml *sn_xml_child(const sn_xml *parent, const char *name);

/* The value of such a child, or `absent`. A value that is not of its kind is reported as an error. */
const char *sn_xml_text(const sn_xml *parent, const char *name, const char *absent);
bool sn_xml_flag(const sn_xml *parent, const char *name, bool absent);
double sn_xml_number(const sn_xml *parent, const char *name, double absent);
int32_t sn_xml_whole(const sn_xml *parent, const char *name, int32_t absent);
sn_triple sn_xml_triple(const sn_xml *parent, const char *name, double absent);
int sn_xml_word(const sn_xml *parent, const char *name, const char *const *words, int absent);

/* NULL if there is none. */
const char *sn_xml_attribute(const sn_xml *element, const char *name);
const char *sn_xml_required(const sn_xml *element, const char *attribute); /* gives up instead */

/* These read a text of `element`, which is its own or an attribute's. NULL is false or 0. `words` ends with
 * NULL, and the result is an index into it. */
bool sn_xml_as_flag(const char *text);
bool sn_xml_checked_flag(sn_xml *element, const char *text); /* warns of "True", which is false */
double sn_xml_as_number(const sn_xml *element, const char *text);
int32_t sn_xml_as_whole(const sn_xml *element, const char *text);
int sn_xml_as_word(const sn_xml *element, const char *text, const char *const *words);

/* Warns once about an element, however often its file is converted. */
void sn_xml_warn(sn_xml *element, const char *format, ...) SN_PRINTF(2, 3);

/* Whether `names`, which has spaces between them, includes this one. */
bool sn_is_listed(const char *name, const char *names);

/* Counts the children with these names, and all in them, as known. */
void sn_xml_skip(const sn_xml *parent, const char *names);

/* Warns about the elements under this one that nothing has asked for. */
void sn_xml_warn_of_unknown(sn_xml *element);

#endif
