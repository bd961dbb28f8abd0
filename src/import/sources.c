#include "import/sources.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/limits.h"
#include "base/near_files.h"
#include "export/quote.h"
#include "export/system.h"

/* ---- Finding files */

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* The same for all paths to one file. */
static const char *identity(sn_arena *arena, const char *path) {
    const char *found = sn_file_identity(arena, path);
    return found ? found : path;
}

static bool starts_at_root(const char *path) {
    return path[0] == '/' || path[0] == '\\';
}

/* Without a data root, the nearest folder above the file that has the path serves as one. With `or_near`, so
 * does one that has a path which looks like it. */
static const char *resolve(const sn_old_files *sources, const sn_xml *element, bool or_near) {
    const char *file = element->place.file;
    const char *path = element->text;
    sn_arena *arena = sources->arena;
    if (!starts_at_root(path)) {
        return sn_path_beside(arena, file, path);
    }
    path += strspn(path, "/\\");
    if (sources->data_root) {
        return sn_path_beside(arena, sn_format(arena, "%s/", sources->data_root), path);
    }
    const char *folder = sn_path_beside(arena, file, "./");
    for (const char *below = ""; strcmp(below, identity(arena, folder)) != 0 && strlen(folder) < 4096;) {
        const char *candidate = sn_path_beside(arena, folder, path);
        if (is_file(candidate) || (or_near && *sn_missing_file_hint(arena, candidate))) {
            return candidate;
        }
        below = identity(arena, folder);
        folder = sn_format(arena, "%s../", folder);
    }
    return "";
}

/* The file that an element names, or NULL. */
static const char *find_file(const sn_old_files *sources, const sn_xml *element) {
    const char *path = element && *element->text ? resolve(sources, element, false) : "";
    return is_file(path) ? path : NULL;
}

static const char *not_found(const sn_old_files *sources, const sn_xml *element) {
    if (starts_at_root(element->text) && !sources->data_root) {
        return sn_format(sources->arena, "there is no file \"%.300s\" (--root says where \"/\" is)",
                         element->text);
    }
    return sn_format(sources->arena, "there is no file \"%.300s\"", resolve(sources, element, false));
}

static const char *near_file(const sn_old_files *sources, const sn_xml *element) {
    const char *path = element ? resolve(sources, element, true) : "";
    return sn_missing_file_hint(sources->arena, path);
}

static sn_bytes read_input(sn_old_files *sources, const char *path, uint64_t limit) {
    sn_list_name(sources->arena, &sources->paths, path);
    return sn_read_named_file(sources->arena, path, limit, &(sn_place){.file = path});
}

/* ---- Reading them */

static const sn_move_file *read_animation(sn_old_files *sources, sn_xml *element) {
    sn_arena *arena = sources->arena;
    const char *path = find_file(sources, element);
    if (!path) {
        if (element && *element->text) {
            sn_xml_warn(element, "%s, so its moves are left out%s", not_found(sources, element),
                        near_file(sources, element));
        }
        return NULL;
    }
    const char *key = identity(arena, path);
    if (sn_names_add(&sources->animation_paths, arena, key, sources->animation_count)) {
        sn_move_file *moves = SN_NEW(arena, sn_move_file, 1);
        *moves = sn_read_moves(arena, read_input(sources, path, SN_MAX_MODEL_BYTES), path);
        sources->animations =
            sn_grow(arena, sources->animations, (size_t)sources->animation_count, sizeof(sn_move_file *));
        sources->animations[sources->animation_count++] = moves;
        for (int32_t i = 0; i < moves->morphs.count; i++) {
            sn_list_name(arena, &sources->morphs, moves->morphs.names[i]);
        }
    }
    return sources->animations[sn_names_find(&sources->animation_paths, key)];
}

const sn_source *sn_sub_animator(const sn_old_files *sources, const sn_xml *rule) {
    const char *path = find_file(sources, sn_xml_child(rule, "pathAnimator"));
    const int32_t index =
        path ? sn_names_find(&sources->animator_paths, identity(sources->arena, path)) : SINEW_NONE;
    return index == SINEW_NONE ? NULL : sources->animators[index];
}

static void read_animator(sn_old_files *sources, const char *path, int depth);

static void read_sub_animator(sn_old_files *sources, sn_xml *rule, int depth) {
    sn_xml *element = sn_xml_child(rule, "pathAnimator");
    const char *path = find_file(sources, element);
    const sn_source *known = sn_sub_animator(sources, rule);
    if (known && known->is_open) {
        sn_fail(rule->load, SINEW_ERROR_VALUE, &element->place, "\"%.300s\" would run itself without end",
                element->text);
    }
    if (!path) {
        sn_xml_warn(element ? element : rule, "%s, so the rule gives the rest pose%s",
                    element && *element->text ? not_found(sources, element) : "no animator is named",
                    near_file(sources, element));
    } else if (!known) {
        sn_check_limit(rule->load, &rule->place, depth + 1, SN_MAX_NESTING, "levels of rules within rules");
        read_animator(sources, path, depth + 1);
    }
}

/* Looks in rules and links too. */
static void list_mentions(sn_arena *arena, const sn_xml *parent, const char *elements, sn_name_list *list) {
    for (const sn_xml *child = parent->children; child; child = child->next) {
        if (sn_is_listed(child->name, elements) && *child->text) {
            sn_list_name(arena, list, child->text);
        } else if (strncmp(child->name, "rule", 4) == 0 || strcmp(child->name, "link") == 0) {
            list_mentions(arena, child, elements, list);
        }
    }
}

static void read_sub_animators(sn_old_files *sources, const sn_xml *parent, int depth) {
    for (sn_xml *child = parent->children; child; child = child->next) {
        if (strcmp(child->name, "ruleSubAnimator") == 0) {
            read_sub_animator(sources, child, depth);
        } else if (strcmp(child->name, "ruleGroup") == 0) {
            read_sub_animators(sources, child, depth + 1);
        }
    }
}

static void read_animator(sn_old_files *sources, const char *path, int depth) {
    static const char morph_elements[] = "vertexPositionSet foreignVertexPositionSet";
    sn_arena *arena = sources->arena;
    sn_source *source = SN_NEW(arena, sn_source, 1);
    source->path = path;
    source->root = sn_xml_parse(arena, read_input(sources, path, SN_MAX_ANIMATOR_BYTES), path, "animator");
    sn_names_add(&sources->animator_paths, arena, identity(arena, path), sources->animator_count);
    sources->animators =
        sn_grow(arena, sources->animators, (size_t)sources->animator_count, sizeof(sn_source *));
    sources->animators[sources->animator_count++] = source;
    source->moves = read_animation(sources, sn_xml_child(source->root, "animation"));
    list_mentions(arena, source->root, morph_elements, &sources->morphs);
    source->is_open = true;
    read_sub_animators(sources, source->root, depth);
    source->is_open = false;
}

static void invent_rig(sn_old_files *sources) {
    static const char bone_elements[] =
        "bone targetBone inputBone foreignBone trackBone mirrorBone solverBone reachBone";
    sn_name_list names = {0};
    for (int32_t i = 0; i < sources->animator_count; i++) {
        const sn_move_file *moves = sources->animators[i]->moves;
        for (int32_t bone = 0; moves && bone < moves->bones.count; bone++) {
            sn_list_name(sources->arena, &names, moves->bones.names[bone]);
        }
        list_mentions(sources->arena, sources->animators[i]->root, bone_elements, &names);
    }
    for (int32_t i = 0; i < names.count; i++) {
        if (*names.names[i]) {
            sn_add_bone(sources->arena, &sources->rig, names.names[i]);
        }
    }
}

static void read_rig(sn_old_files *sources, sn_xml *root) {
    sn_xml *element = sn_xml_child(root, "rig");
    const char *path = find_file(sources, element);
    if (path) {
        sources->rig = sn_read_rig(sources->arena, read_input(sources, path, SN_MAX_ANIMATOR_BYTES), path);
    } else if (element && *element->text) {
        sn_fail(root->load, SINEW_ERROR_FILE, &element->place, "%s, and the rig is needed%s",
                not_found(sources, element), near_file(sources, element));
    } else {
        sn_xml_warn(root, "the animator names no rig, so its bones have no parents and rest at the origin");
        invent_rig(sources);
    }
    if (sources->rig.count == 0) { /* clips and morphs need a node to belong to */
        sn_add_bone(sources->arena, &sources->rig, "root");
    }
}

/* A move keeps its name, unless an earlier animation has one of that name too. */
static void name_clips(sn_old_files *sources) {
    sn_arena *arena = sources->arena;
    for (int32_t i = 0; i < sources->animation_count; i++) {
        const sn_move_file *file = sources->animations[i];
        for (sn_move *move = file->moves; move < file->moves + file->names.count; move++) {
            const char *wish = *move->name ? move->name : "unnamed";
            if (i > 0 && sn_names_find(&sources->clip_names, wish) != SINEW_NONE) {
                wish = sn_format(arena, "%s.%s", sn_file_stem(arena, file->path), wish);
            }
            move->clip = sn_unique_name(arena, &sources->clip_names, sn_printable(arena, wish));
            if (i == 0 && strcmp(move->clip, move->name) != 0) {
                sn_report(arena->load, SINEW_WARNING, &(sn_place){.file = file->path},
                          "the move \"%s\" becomes the clip \"%s\"", move->name, move->clip);
            }
        }
    }
    sn_check_limit(arena->load, NULL, sources->clip_names.count, SN_MAX_CLIPS, "clips");
}

const char *sn_rest_clip(sn_old_files *sources) {
    if (!sources->rest_clip) {
        sources->rest_clip = sn_unique_name(sources->arena, &sources->clip_names, "rest");
    }
    return sources->rest_clip;
}

const char *sn_morph_name(const sn_old_files *sources, int32_t morph) {
    const char *name = sources->morphs.names[morph];
    const bool is_fit = *name && sn_is_printable(name);
    return is_fit ? name : sn_name_by_number(&sources->morphs.table, sources->arena, morph);
}

sn_old_files sn_read_sources(sn_arena *arena, const char *path, const char *data_root) {
    sn_old_files sources = {.arena = arena, .data_root = data_root};
    read_animator(&sources, path, 0);
    read_rig(&sources, sources.animators[0]->root);
    name_clips(&sources);
    sn_check_limit(arena->load, NULL, (uint64_t)sources.morphs.count, SN_MAX_MORPHS, "morphs");
    return sources;
}
