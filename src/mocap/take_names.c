/* What a person called a take, less what programs have added. */
#include <stdio.h>
#include <string.h>

#include "export/quote.h"
#include "mocap/take.h"

bool sn_is_stock_name(const char *name) {
    static const char *const stock[] = {"",      "Take",      "Default Take", "Unreal Take",   "mixamo.com",
                                        "Scene", "Motion",    "Animation",    "AnimStack",     "Action",
                                        "Layer", "BaseLayer", "Base Layer",   "ArmatureAction"};
    char word[32] = {0};
    size_t length = strlen(name);
    while (length > 0 && strchr("0123456789 ._", name[length - 1])) {
        length--;
    }
    if (length >= sizeof word || (length == 0 && *name)) {
        return false;
    }
    (void)snprintf(word, sizeof word, "%.*s", (int)length, name);
    for (size_t i = 0; i < SN_COUNT(stock); i++) {
        if (sn_same_word(word, stock[i])) {
            return true;
        }
    }
    return false;
}

/* Blender writes "Armature|Walk", and adds a part each time that a file passes through it. */
const char *sn_name_of_take(const sn_take *self) {
    const sn_reading *reading = self->reading;
    char *name = sn_copy_text(reading->arena, sn_distinct_name(self->brief, self->found->mName.data));
    for (char *bar = strrchr(name, '|'); bar; bar = strrchr(name, '|')) {
        *bar = '\0';
        if (!strchr(name, '|') ||
            (!sn_is_stock_name(bar + 1) && sn_names_find(&reading->node_names, bar + 1) == SINEW_NONE)) {
            return bar + 1;
        }
    }
    return name;
}
