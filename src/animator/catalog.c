/* The tables of clips and sockets, which rules and games look names up in. */
#include <inttypes.h>

#include "animator/stages.h"

void sn_list_names(const sn_preparing *prep, const sn_value *map, sn_names *names) {
    for (int32_t i = 0; i < map->count; i++) {
        sn_names_add(names, prep->scratch, map->items[i].name, i);
    }
}

/* The name that an animator file has for a clip of a set, or NULL. */
static const char *prefixed_name(sn_arena *arena, sn_clip_set set, int32_t index, const sn_value *library) {
    const char *prefix = library ? library->items[SN_LIBRARY_PREFIX].text : NULL;
    const char *name = set.items[index].name;
    if (!prefix || !*prefix) {
        return name;
    }
    return name ? sn_format(arena, "%s%s", prefix, name) : sn_format(arena, "%s#%" PRId32, prefix, index);
}

static void warn_of_same_name(const sn_preparing *prep, const sn_value *library, const char *name,
                              int32_t number) {
    sn_report(prep->load, SINEW_WARNING, library->place,
              "an earlier file has a clip \"%.200s\" too, so this one's is \"#%" PRId32
              "\"; a \"prefix\" would tell them apart",
              name, number);
}

typedef struct clip_list {
    const sn_preparing *prep;
    sinew_clip_info *infos;
} clip_list;

static void add_clips(const clip_list *list, sn_clip_set set, const sn_value *library) {
    sinew_animator *animator = list->prep->animator;
    sn_arena *keep = list->prep->keep;
    const int32_t first = animator->clip_count;
    bool warned = false;
    for (int32_t i = 0; i < set.count; i++) {
        const sn_clip *clip = &set.items[i];
        const char *name = prefixed_name(keep, set, i, library);
        if (name && !sn_names_add(&animator->clip_names, keep, name, animator->clip_count)) {
            if (library && !warned && sn_names_find(&animator->clip_names, name) < first) {
                warn_of_same_name(list->prep, library, name, animator->clip_count);
                warned = true;
            }
            name = NULL;
        }
        list->infos[animator->clip_count] = (sinew_clip_info){name, clip->duration, clip->bytes};
        animator->clips[animator->clip_count++] = clip;
    }
}

void sn_list_clips(sn_preparing *prep) {
    const sn_sources *sources = prep->sources;
    const sn_value *libraries = &sources->description->items[SN_FILE_LIBRARIES];
    sinew_animator *animator = prep->animator;
    if (!sources->model) {
        return;
    }
    uint64_t count = (uint64_t)sources->model->clips.count + sources->inner_clip_count;
    for (int32_t i = 0; i < libraries->count; i++) {
        count += (uint64_t)sources->libraries[i].count;
    }
    sn_check_limit(prep->load, libraries->place, count, SN_MAX_CLIPS, "clips");
    const clip_list list = {prep, SN_NEW(prep->keep, sinew_clip_info, count)};
    animator->clip_infos = list.infos;
    animator->clips = SN_NEW(prep->keep, const sn_clip *, count);
    add_clips(&list, sources->model->clips, NULL);
    for (int32_t i = 0; i < libraries->count; i++) {
        if (sources->libraries[i].count > 0) {
            add_clips(&list, sources->libraries[i], &libraries->items[i]);
        }
    }
    animator->all_clip_count = animator->clip_count;
    for (sinew_clip clip = 0; clip < animator->clip_count; clip++) {
        if (!list.infos[clip].name) {
            list.infos[clip].name = sn_name_by_number(&animator->clip_names, prep->keep, clip);
            sn_names_add(&animator->clip_names, prep->keep, list.infos[clip].name, clip);
        }
    }
}

/* Where a set starts among the animator's clips. It is added if it is not there yet. */
static sinew_clip first_of(sinew_animator *animator, sn_clip_set set) {
    sinew_clip first = 0;
    while (first < animator->all_clip_count && animator->clips[first] != set.items) {
        first++;
    }
    for (int32_t i = animator->all_clip_count - first; i < set.count; i++) {
        animator->clips[animator->all_clip_count++] = &set.items[i];
    }
    return first;
}

static void add_inner_clips(const sn_preparing *prep, sn_inner_file *file, sn_clip_set set,
                            const sn_value *library) {
    const sinew_clip first = set.count > 0 ? first_of(prep->animator, set) : 0;
    bool warned = !library;
    sn_check_limit(prep->load, file->description->place, (uint64_t)file->clip_count + (uint64_t)set.count,
                   SN_MAX_CLIPS, "clips");
    for (int32_t i = 0; i < set.count; i++) {
        const char *name = prefixed_name(prep->scratch, set, i, library);
        if (name && !sn_names_add(&file->clip_names, prep->scratch, name, first + i) && !warned) {
            const sinew_clip other = sn_names_find(&file->clip_names, name);
            warned = other < first || other >= first + set.count;
            if (warned) {
                warn_of_same_name(prep, library, name, file->clip_count);
            }
        }
        *SN_PUSH(prep->scratch, file->clips, file->clip_count) = first + i;
    }
}

void sn_list_inner_clips(const sn_preparing *prep, sn_inner_file *file) {
    const sn_value *libraries = &file->description->items[SN_FILE_LIBRARIES];
    add_inner_clips(prep, file, file->model_clips, NULL);
    for (int32_t i = 0; i < libraries->count; i++) {
        add_inner_clips(prep, file, file->libraries[i], &libraries->items[i]);
    }
}

const sinew_socket_info *sn_sockets_of(const sn_preparing *prep, const sn_value *sockets, sn_names *names) {
    sinew_socket_info *infos = SN_NEW(prep->keep, sinew_socket_info, sockets->count);
    for (sinew_socket i = 0; i < sockets->count; i++) {
        const sn_value *keys = sockets->items[i].items;
        infos[i] = (sinew_socket_info){sn_copy_text(prep->keep, sockets->items[i].name),
                                       keys[SN_SOCKET_BONE].index,
                                       {.scale = {1, 1, 1}}};
        sn_numbers(&keys[SN_SOCKET_POSITION], 3, infos[i].offset.position);
        sn_numbers(&keys[SN_SOCKET_ROTATION], 4, infos[i].offset.rotation);
        sn_names_add(names, prep->keep, infos[i].name, i);
    }
    return infos;
}
