/* Resolves the rules of a file that an `animator` rule runs. Each use has its own copy of the file's links
 * and rules, and its own controllers, so that it shares no state with another. */
#include "animator/carrying.h"
#include "animator/runtime_masks.h"
#include "animator/stages.h"
#include "base/files.h"

/* Resolving writes into a value, but never into a curve's points. Returns how many it holds. */
static uint64_t copy_items(sn_arena *arena, sn_value *value) {
    uint64_t values = (uint64_t)value->count;
    if (value->count > 0 && value->key != &sn_link_key.members.items[SN_LINK_CURVE]) {
        value->items = SN_COPY(arena, sn_value, value->items, value->count);
        for (int32_t i = 0; i < value->count; i++) {
            values += copy_items(arena, &value->items[i]);
        }
    }
    return values;
}

/* Masks, sockets and clips are the same in every use. */
static void list_once(sn_preparing *prep, sn_inner_file *file) {
    sn_value *keys = file->description->items;
    if (file->is_listed) {
        return;
    }
    file->is_listed = true;
    sn_list_names(prep, &keys[SN_FILE_LINKS], &file->link_names);
    sn_list_names(prep, &keys[SN_FILE_MASKS], &file->mask_names);
    sn_list_names(prep, &keys[SN_FILE_CONTROLLERS], &file->controller_names);
    sn_list_inner_clips(prep, file);
    const bool enabled = prep->enabled;
    prep->enabled = false;
    prep->mask_names = file->mask_names;
    sn_resolve_inner_masks(prep);
    sn_resolve(prep, &keys[SN_FILE_SOCKETS]);
    prep->enabled = enabled;
    file->sockets = sn_sockets_of(prep, &keys[SN_FILE_SOCKETS], &file->socket_names);
}

/* Per controller of the file, the entry of `connect` that names it, or NULL. */
static const sn_value **match_connections(const sn_preparing *prep, const sn_inner_file *file,
                                          const sn_value *connect) {
    const sn_value **matched =
        SN_NEW(prep->scratch, const sn_value *, file->description->items[SN_FILE_CONTROLLERS].count);
    for (int32_t i = 0; i < connect->count; i++) {
        const sn_value *entry = &connect->items[i];
        const int32_t controller = sn_names_find(&file->controller_names, entry->name);
        if (controller != SINEW_NONE) {
            matched[controller] = entry;
        } else if (!sn_names_are_lost(prep, SN_FILE_CONTROLLERS)) {
            sn_report(prep->load, SINEW_ERROR_NAME, entry->name_place, "%s has no controller \"%.200s\"%s",
                      sn_file_name(file->path), entry->name,
                      sn_did_you_mean(prep->load, entry->name, &file->controller_names));
        }
    }
    return matched;
}

/* Returns their names. The animator's are still the outer file's. */
static sn_names connect_controllers(const sn_preparing *prep, const sn_value *name, const sn_value *connect) {
    const sn_value *controllers = &name->file->description->items[SN_FILE_CONTROLLERS];
    const sn_value **matched = match_connections(prep, name->file, connect);
    sn_names names = {0};
    for (int32_t i = 0; i < controllers->count; i++) {
        const sn_value *own = &controllers->items[i];
        const sn_value namesake = {.place = name->place,
                                   .index = sinew_find_controller(prep->animator, own->name)};
        const int32_t known = prep->animator->all_controller_count;
        const sinew_controller controller =
            sn_add_inner_controller(prep, own, matched[i] ? matched[i] : &namesake);
        sn_names_add(&names, prep->scratch, own->name, controller);
        if (controller >= known) {
            sn_declare_carried(prep, (sn_carried){SN_CARRIED_CONTROLLER, .at = (uint32_t)controller},
                               own->name, sn_file_name(name->file->path));
        }
    }
    return names;
}

static void check_clip_names(const sn_preparing *prep, const sn_scope *scope) {
    for (int32_t i = 0; i < scope->clips->count; i++) {
        const sn_value *entry = &scope->clips->items[i];
        if (sn_names_find(&scope->asked_clips, entry->name) == SINEW_NONE &&
            sn_names_find(&scope->file->clip_names, entry->name) == SINEW_NONE) {
            sn_report(prep->load, SINEW_ERROR_NAME, entry->name_place, "%s names no clip \"%.200s\"%s",
                      sn_file_name(scope->file->path), entry->name,
                      sn_did_you_mean(prep->load, entry->name, &scope->asked_clips));
        }
    }
}

void sn_resolve_inner(sn_preparing *prep, sn_value *name, const sn_value *connect, const sn_value *clips) {
    sn_inner_file *file = name->file;
    if (!file) {
        name->broken = true;
        prep->lost_files++;
        return;
    }
    const sn_preparing outer = *prep;
    const sn_names outer_controllers = prep->animator->controller_names;
    sn_sources sources = *prep->sources;
    sources.description = file->description;
    sources.has_all_clips &= !sn_names_are_lost(prep, SN_FILE_CLIPS);
    sources.has_all_clips &= file->has_all_clips && !(clips->broken && clips->count == 0);
    prep->sources = &sources;
    prep->lost_files += file->description->broken;
    list_once(prep, file);

    sn_scope scope = {.outer = outer.scope, .file = file, .clips = clips};
    sn_list_names(prep, clips, &scope.renamed_clips);
    sn_value use = *file->description;
    use.items = SN_COPY(prep->scratch, sn_value, use.items, use.count);
    uint64_t values = (uint64_t)use.items[SN_FILE_CLIPS].count;
    values += copy_items(prep->scratch, &use.items[SN_FILE_LINKS]);
    values += copy_items(prep->scratch, &use.items[SN_FILE_RULES]);
    sn_count_pairs(prep->load, name->place, 1, values, "a use of a file and a value in it");
    sources.description = &use;
    prep->animator->controller_names = connect_controllers(prep, name, connect);
    prep->link_names = file->link_names;
    prep->mask_names = file->mask_names;
    prep->scope = &scope;
    prep->file_states = (sn_file_states){.link_count = 0};
    sn_read_clip_entries(prep);
    prep->enabled = false;
    sn_resolve(prep, &use.items[SN_FILE_LINKS]);
    prep->enabled = outer.enabled;
    sn_resolve(prep, &use.items[SN_FILE_RULES]);
    sn_resolve_state_links(prep);
    name->items = &use.items[SN_FILE_RULES];
    if (prep->lost_files == outer.lost_files) {
        check_clip_names(prep, &scope);
    }

    prep->animator->controller_names = outer_controllers;
    prep->sources = outer.sources;
    prep->link_names = outer.link_names;
    prep->mask_names = outer.mask_names;
    prep->scope = outer.scope;
    prep->file_states = outer.file_states;
}

static int32_t renaming_of(const sn_preparing *prep, sn_scope *scope, const char *name) {
    if (scope->clips->count > 0) {
        sn_names_add(&scope->asked_clips, prep->scratch, name, 0);
    }
    return sn_names_find(&scope->renamed_clips, name);
}

bool sn_is_clip_renamed(const sn_preparing *prep, const char *name) {
    return prep->scope && renaming_of(prep, prep->scope, name) != SINEW_NONE;
}

/* A clip may be asked for by its name or its number, so versions go by its index. */
static const char *version_key(const sn_preparing *prep, sinew_clip clip) {
    return sn_format(prep->scratch, "%ld", (long)clip);
}

void sn_add_private_version(const sn_preparing *prep, sinew_clip clip, sinew_clip version) {
    sn_names_add(&prep->scope->private_versions, prep->scratch, version_key(prep, clip), version);
}

static sinew_clip find_clip_from(const sn_preparing *prep, sn_scope *scope, const char *name, bool *is_news) {
    if (!scope) {
        return sn_find_outer_clip(prep->animator, name);
    }
    const int32_t renamed = renaming_of(prep, scope, name);
    if (renamed != SINEW_NONE) {
        *is_news = false;
        return scope->clips->items[renamed].index;
    }
    sinew_clip clip = sn_names_find(&scope->cut_names, name);
    clip = clip != SINEW_NONE ? clip : sn_names_find(&scope->file->clip_names, name);
    if (clip == SINEW_NONE) {
        const int32_t numbered = sn_numbered_name(name, scope->file->clip_count);
        clip = numbered != SINEW_NONE ? scope->file->clips[numbered]
                                      : find_clip_from(prep, scope->outer, name, is_news);
    }
    const sinew_clip version = scope->private_versions.count > 0
                                   ? sn_names_find(&scope->private_versions, version_key(prep, clip))
                                   : SINEW_NONE;
    return version != SINEW_NONE ? version : clip;
}

sinew_clip sn_find_clip(const sn_preparing *prep, const char *name, bool *is_news) {
    return find_clip_from(prep, prep->scope, name, is_news);
}

const sinew_socket_info *sn_find_socket(const sn_preparing *prep, const char *name) {
    for (const sn_scope *scope = prep->scope; scope; scope = scope->outer) {
        const sinew_socket own = sn_names_find(&scope->file->socket_names, name);
        if (own != SINEW_NONE) {
            return &scope->file->sockets[own];
        }
    }
    return sinew_get_socket(prep->animator, sinew_find_socket(prep->animator, name));
}
