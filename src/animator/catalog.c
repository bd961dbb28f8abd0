/* The tables of clips and sockets, which rules and games look names up in. */
#include <inttypes.h>

#include "animator/stages.h"
#include "model/root_path.h"
#include "model/root_strip.h"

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

typedef struct sn_clip_catalog {
    sn_root_stripper stripper; /* if there is a root bone */
} sn_clip_catalog;

/* Where the clips of one glTF file start among the animator's, as a sinew_clip. */
static const void **listing_of(const sn_preparing *prep, sn_clip_set set) {
    static const char kind[] = "clip set";
    return sn_memo_entry(prep->memo, (sn_memo_key){kind, .of = {set.items}});
}

sinew_clip sn_add_clip(const sn_preparing *prep, const sn_clip *clip, const char *name,
                       const sn_place *place) {
    sinew_animator *animator = prep->animator;
    const sinew_clip index = animator->all_clip_count++;
    sn_check_limit(prep->load, place, (uint64_t)animator->all_clip_count, SN_MAX_CLIPS, "clips");
    animator->clips = sn_grow(prep->keep, animator->clips, (size_t)index, sizeof(sn_clip *));
    animator->clip_name_list = sn_grow(prep->keep, animator->clip_name_list, (size_t)index, sizeof(char *));
    animator->clips[index] = clip;
    animator->clip_name_list[index] = name;
    return index;
}

/* Returns the first of them. */
static sinew_clip add_set(const sn_preparing *prep, sn_clip_set set, const sn_value *library) {
    sn_clip_catalog *catalog = prep->clip_catalog;
    const sinew_clip first = prep->animator->all_clip_count;
    const void **listing = listing_of(prep, set);
    *listing = *listing ? *listing : SN_COPY(prep->scratch, sinew_clip, &first, 1);
    for (int32_t i = 0; i < set.count; i++) {
        const sn_clip *clip = &set.items[i];
        if (prep->animator->root_bone != SINEW_NONE && !clip->is_left_out) {
            clip = sn_strip_root(&catalog->stripper, clip, prep->keep, prep->scratch);
        }
        sn_add_clip(prep, clip, prefixed_name(prep->keep, set, i, library), library ? library->place : NULL);
    }
    return first;
}

static void add_clips(const sn_preparing *prep, sn_clip_set set, const sn_value *library) {
    sinew_animator *animator = prep->animator;
    const sinew_clip first = set.count > 0 ? add_set(prep, set, library) : 0;
    bool warned = !library;
    for (sinew_clip clip = first; clip < first + set.count; clip++) {
        const char *name = sn_clip_name(animator, clip);
        if (name && !sn_names_add(&animator->clip_names, prep->keep, name, clip)) {
            if (!warned && sn_names_find(&animator->clip_names, name) < first) {
                warn_of_same_name(prep, library, name, clip);
                warned = true;
            }
            animator->clip_name_list[clip] = NULL;
        }
    }
}

void sn_give_clip_handles(const sn_preparing *prep) {
    sinew_animator *animator = prep->animator;
    animator->clip_count = animator->clip_number_count = animator->all_clip_count;
    for (sinew_clip clip = 0; clip < animator->clip_count; clip++) {
        prep->clip_infos[clip].source = SINEW_NONE;
        if (!sn_clip_name(animator, clip)) {
            animator->clip_name_list[clip] = sn_name_by_number(&animator->clip_names, prep->keep, clip);
            sn_names_add(&animator->clip_names, prep->keep, sn_clip_name(animator, clip), clip);
        }
    }
}

static void describe_clip(const sn_preparing *prep, sinew_clip index) {
    const sn_clip *clip = prep->animator->clips[index];
    sinew_clip_event *events = SN_NEW(prep->keep, sinew_clip_event, clip->event_count);
    for (uint32_t i = 0; i < clip->event_count; i++) {
        const sn_clip_event *event = &clip->events[i];
        events[i] =
            (sinew_clip_event){sinew_event_name(prep->animator, event->id), event->id, (float)event->seconds};
    }
    const sn_motion way =
        clip->root_path ? sn_path_motion(clip->root_path, 0, clip->duration) : (sn_motion){0};
    sinew_clip_info *info = &prep->clip_infos[index];
    info->name = sn_clip_name(prep->animator, index);
    info->duration = clip->duration;
    info->bytes = clip->bytes;
    info->event_count = (int32_t)clip->event_count;
    info->events = events;
    info->root_travel[0] = (float)way.x;
    info->root_travel[2] = (float)way.z;
    info->root_turn = (float)way.degrees;
}

static void choose_root_bone(const sn_preparing *prep, const sn_value *root_motion) {
    sinew_animator *animator = prep->animator;
    const sn_value *name = root_motion->given ? &root_motion->items[SN_ROOT_MOTION_BONE] : NULL;
    animator->root_bone = name && name->text ? sn_resolve_bone(prep, name->text, name->place) : SINEW_NONE;
    if (animator->root_bone == SINEW_NONE) {
        return;
    }
    prep->clip_catalog->stripper =
        (sn_root_stripper){sn_root_tracer_for(sn_kernels_for(SINEW_SIMD_BEST), prep->skeleton,
                                              animator->root_bone, prep->scratch),
                           sn_flag(&root_motion->items[SN_ROOT_MOTION_HEADING]), animator->model->size};
    prep->needed_from[animator->root_bone] = 0;
    sn_declare_moves(prep, animator->root_bone);
}

/* Clips that a pack leaves out, and their cuts, move behind those that have handles. */
static void hide_left_out(const sn_preparing *prep) {
    sinew_animator *animator = prep->animator;
    const int32_t count = animator->clip_number_count;
    for (int32_t number = 0; number < count; number++) {
        animator->clip_count -= animator->clips[number] && animator->clips[number]->is_left_out;
    }
    if (animator->clip_count == count) {
        return;
    }
    const sn_clip **clips = SN_COPY(prep->scratch, const sn_clip *, animator->clips, count);
    const char **names = SN_COPY(prep->scratch, const char *, animator->clip_name_list, count);
    const sinew_clip_info *infos = SN_COPY(prep->scratch, sinew_clip_info, prep->clip_infos, count);
    sinew_clip *indices = SN_NEW(prep->keep, sinew_clip, count);
    sinew_clip next[2] = {0, animator->clip_count};
    for (int32_t number = 0; number < count; number++) {
        indices[number] = next[clips[number] && clips[number]->is_left_out]++;
    }
    animator->clips_by_number = indices;
    for (int32_t number = 0; number < count; number++) {
        animator->clips[indices[number]] = clips[number];
        animator->clip_name_list[indices[number]] = names[number];
        prep->clip_infos[indices[number]] = infos[number];
        prep->clip_infos[indices[number]].source = sn_clip_by_number(animator, infos[number].source);
    }
}

void sn_list_clips(sn_preparing *prep) {
    const sn_sources *sources = prep->sources;
    const sn_value *file = sources->description->items;
    const sn_value *libraries = &file[SN_FILE_LIBRARIES];
    prep->clip_catalog = SN_NEW(prep->scratch, sn_clip_catalog, 1);
    choose_root_bone(prep, &file[SN_FILE_ROOT_MOTION]);
    if (!sources->model) {
        return;
    }
    uint64_t count = (uint64_t)sources->model->clips.count + sources->inner_clip_count;
    for (int32_t i = 0; i < libraries->count; i++) {
        count += (uint64_t)sources->libraries[i].count;
    }
    sn_check_limit(prep->load, libraries->place, count, SN_MAX_CLIPS, "clips");
    prep->clip_infos = SN_NEW(prep->keep, sinew_clip_info, count + (uint64_t)file[SN_FILE_CLIPS].count);
    prep->animator->clip_infos = prep->clip_infos;
    add_clips(prep, sources->model->clips, NULL);
    for (int32_t i = 0; i < libraries->count; i++) {
        add_clips(prep, sources->libraries[i], &libraries->items[i]);
    }
    sn_read_clip_entries(prep);
    hide_left_out(prep);
    for (sinew_clip clip = 0; clip < prep->animator->clip_count; clip++) {
        if (prep->animator->clips[clip]) {
            describe_clip(prep, clip);
        }
    }
}

/* Where a set starts among the animator's clips. It is added if it is not there yet. */
static sinew_clip first_of(const sn_preparing *prep, sn_clip_set set, const sn_value *library) {
    const sinew_clip *listed = *listing_of(prep, set);
    if (listed) {
        return *listed;
    }
    const sinew_clip first = add_set(prep, set, library);
    const char **names = prep->animator->clip_name_list + first;
    for (int32_t i = 0; i < set.count; i++) {
        names[i] = names[i] ? names[i] : sn_format(prep->keep, "#%" PRId32, i);
    }
    return first;
}

static bool is_in_set(const sinew_animator *animator, sinew_clip clip, int32_t first, int32_t count) {
    if (!animator->clips_by_number) {
        return clip >= first && clip < first + count;
    }
    int32_t number = first;
    while (number < first + count && sn_clip_by_number(animator, number) != clip) {
        number++;
    }
    return number < first + count;
}

static void add_inner_clips(const sn_preparing *prep, sn_inner_file *file, sn_clip_set set,
                            const sn_value *library) {
    const sinew_clip first = set.count > 0 ? first_of(prep, set, library) : 0;
    bool warned = !library;
    sn_check_limit(prep->load, file->description->place, (uint64_t)file->clip_count + (uint64_t)set.count,
                   SN_MAX_CLIPS, "clips");
    for (int32_t i = 0; i < set.count; i++) {
        const char *name = prefixed_name(prep->scratch, set, i, library);
        const sinew_clip clip = sn_clip_by_number(prep->animator, first + i);
        if (name && !sn_names_add(&file->clip_names, prep->scratch, name, clip) && !warned) {
            const sinew_clip other = sn_names_find(&file->clip_names, name);
            warned = !is_in_set(prep->animator, other, first, set.count);
            if (warned) {
                warn_of_same_name(prep, library, name, file->clip_count);
            }
        }
        *SN_PUSH(prep->scratch, file->clips, file->clip_count) = clip;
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
