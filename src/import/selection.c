/* The bones and morphs that an animator names. */
#include <ctype.h>
#include <string.h>

#include "import/converting.h"

typedef struct kind {
    const char *element, *word;
    const sn_names *names;
    int32_t count;
    const bool *is_there; /* NULL while the animator's own list is read */
    const sn_subset *all;
} kind;

static kind bones_of(const sn_importing *import) {
    const sn_rig *rig = &import->sources.rig;
    return (kind){"bone", "bone", &rig->names, rig->count, import->has_bone, &import->bones};
}

static kind morphs_of(const sn_importing *import) {
    const sn_name_list *morphs = &import->sources.morphs;
    return (kind){"vertexPositionSet", "vertex position set", &morphs->table,
                  morphs->count,       import->has_morph,     &import->morphs};
}

static int32_t find(kind of, sn_xml *element) {
    if (!element || !*element->text) {
        return SINEW_NONE;
    }
    const int32_t found = sn_names_find(of.names, element->text);
    if (found == SINEW_NONE) {
        sn_xml_warn(element, "this is left out, as the rig has no %s \"%.200s\"%s", of.word, element->text,
                    sn_did_you_mean(element->load, element->text, of.names));
    } else if (of.is_there && !of.is_there[found]) {
        sn_xml_warn(element, "this is left out, as the animator's own list lacks the %s \"%.200s\"", of.word,
                    element->text);
        return SINEW_NONE;
    }
    return found;
}

static sn_subset read_list(sn_arena *arena, kind of, const sn_xml *parent) {
    sn_subset list = {0};
    sn_names seen = {0};
    SN_XML_EACH(element, parent, of.element) {
        const int32_t found = find(of, element);
        list.is_listed = true;
        if (found != SINEW_NONE && sn_names_add(&seen, arena, element->text, 0)) {
            *SN_PUSH(arena, list.items, list.count) = found;
        }
    }
    return list.is_listed ? list : (sn_subset){false, of.all->count, of.all->items};
}

static bool *read_own_list(const sn_importing *import, kind of, sn_subset *list) {
    *list = (sn_subset){.count = of.count, .items = SN_NEW(import->arena, int32_t, of.count)};
    for (int32_t i = 0; i < of.count; i++) {
        list->items[i] = i;
    }
    *list = read_list(import->arena, of, import->sources.animators[0]->root);
    bool *is_there = SN_NEW(import->arena, bool, of.count);
    for (int32_t i = 0; i < list->count; i++) {
        is_there[list->items[i]] = true;
    }
    return is_there;
}

void sn_read_animated(sn_importing *import) {
    import->has_bone = read_own_list(import, bones_of(import), &import->bones);
    import->has_morph = read_own_list(import, morphs_of(import), &import->morphs);
}

sn_subset sn_listed_bones(const sn_importing *import, const sn_xml *parent) {
    return read_list(import->arena, bones_of(import), parent);
}

sn_subset sn_listed_morphs(const sn_importing *import, const sn_xml *parent) {
    return read_list(import->arena, morphs_of(import), parent);
}

int32_t sn_named_bone(const sn_importing *import, sn_xml *element) {
    return find(bones_of(import), element);
}

int32_t sn_named_morph(const sn_importing *import, sn_xml *element) {
    return find(morphs_of(import), element);
}

const char *sn_rig_bone_name(const sn_importing *import, int32_t bone) {
    return bone == SINEW_NONE ? NULL : import->sources.rig.bones[bone].name;
}

/* A bone that is listed with all below it stands for them, as "name/". */
sn_item *sn_bone_names(const sn_importing *import, const sn_subset *bones) {
    enum { SHORT_LIST = 6 };
    typedef struct branch {
        bool is_listed, has_gap, has_children;
    } branch;
    const sn_rig *rig = &import->sources.rig;
    sn_item *names = sn_array(import->arena);
    if (bones->is_listed && bones->count <= SHORT_LIST) {
        for (int32_t i = 0; i < bones->count; i++) {
            sn_put_string(names, NULL, rig->bones[bones->items[i]].name);
        }
        return names;
    }
    sn_arena *brief = sn_arena_child(import->arena);
    branch *branches = SN_NEW(brief, branch, rig->count + 1) + 1; /* SINEW_NONE has one too */
    for (int32_t i = 0; i < bones->count; i++) {
        branches[bones->items[i]].is_listed = true;
    }
    branches[SINEW_NONE].has_gap = true;
    for (int32_t bone = rig->count - 1; bone >= 0; bone--) {
        branch *own = &branches[bone];
        own->has_gap |=
            !own->is_listed ||
            sn_names_find(&rig->names, sn_format(brief, "%s/", rig->bones[bone].name)) != SINEW_NONE;
        branches[rig->bones[bone].parent].has_gap |= own->has_gap;
        branches[rig->bones[bone].parent].has_children = true;
    }
    for (int32_t i = 0; i < bones->count; i++) {
        const sn_rig_bone *bone = &rig->bones[bones->items[i]];
        const branch *own = &branches[bones->items[i]];
        if (branches[bone->parent].has_gap) {
            sn_put_string(
                names, NULL,
                sn_format(brief, "%s%s", bone->name, own->has_children && !own->has_gap ? "/" : ""));
        }
    }
    sn_arena_free(brief);
    return names;
}

sn_item *sn_morph_names(const sn_importing *import, const sn_subset *morphs) {
    sn_item *names = sn_array(import->arena);
    for (int32_t i = 0; i < morphs->count; i++) {
        sn_put_string(names, NULL, sn_morph_name(&import->sources, morphs->items[i]));
    }
    return names;
}

const char *sn_frame_word(const sn_importing *import, const char *word) {
    char *spelled = sn_copy_text(import->arena, word);
    for (char *at = spelled; *at && sn_names_find(&import->sources.rig.names, spelled) != SINEW_NONE; at++) {
        *at = (char)toupper((unsigned char)*at);
    }
    return spelled;
}
