/* JSON to be written, laid out as a person would. */
#ifndef SN_IMPORT_DOCUMENT_H
#define SN_IMPORT_DOCUMENT_H

#include "import/xml.h"

typedef struct sn_item {
    sn_arena *arena;
    const char *text; /* as it is written; NULL for an array or an object */
    bool is_object;
    int32_t count;
    struct sn_item_member *members;
} sn_item;

sn_item *sn_object(sn_arena *arena);
sn_item *sn_array(sn_arena *arena);
sn_item *sn_string(sn_arena *arena, const char *text);

/* With the fewest digits that give the same float. */
sn_item *sn_numeral(sn_arena *arena, double number);
sn_item *sn_whole(sn_arena *arena, int32_t number);
sn_item *sn_pair(sn_arena *arena, double first, double second);
sn_item *sn_vector(sn_arena *arena, sn_triple triple);

/* These add a member to an object, or with a NULL key an item to an array. A NULL value adds nothing. */
sn_item *sn_put(sn_item *parent, const char *key, sn_item *value);
void sn_put_string(sn_item *parent, const char *key, const char *text);
void sn_put_double(sn_item *parent, const char *key, double number);
void sn_put_flag(sn_item *parent, const char *key, bool flag);

/* Adds an array or an object unless it is empty. */
void sn_put_filled(sn_item *parent, const char *key, sn_item *value);

/* Adds all of another object's members. */
void sn_put_members(sn_item *parent, const sn_item *from);

sn_bytes sn_document_text(const sn_item *root);

#endif
