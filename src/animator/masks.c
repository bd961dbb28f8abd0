/* Selections of bones and morphs: from their names to a weight for each. */
#include "animator/masking.h"
#include "animator/stages.h"

static void resolve_entry(const sn_preparing *prep, sn_value *entry) {
    const size_t length = strlen(entry->name);
    const char *name = entry->name;
    if (prep->skeleton && length > 1 && name[length - 1] == '/' &&
        sn_find_bone(prep->skeleton, name) == SINEW_NONE) {
        name = sn_format(prep->scratch, "%.*s", (int)length - 1, name);
        entry->branch = true;
    }
    entry->index = sn_resolve_bone(prep, name, entry->name_place);
}

static void report_unknown_mask(const sn_preparing *prep, const sn_value *bones) {
    const char *name = bones->text;
    const size_t length = strlen(name);
    const char *bone =
        sn_format(prep->scratch, "%.*s", (int)length - (length > 1 && name[length - 1] == '/'), name);
    const bool is_bone = prep->skeleton && sn_find_bone(prep->skeleton, bone) != SINEW_NONE;
    sn_report(prep->load, SINEW_ERROR_NAME, bones->place, "there is no mask \"%.200s\"%s", name,
              is_bone ? sn_format(prep->scratch, "; did you mean the bone, as [\"%s\"]?", name)
                      : sn_did_you_mean(prep->load, name, &prep->mask_names));
}

/* A mask may be another's name in turn. Where that leads nowhere, the fault is reported at the mask. */
static void resolve_mask_name(const sn_preparing *prep, sn_value *bones) {
    const sn_value *masks = prep->sources->description->items[SN_FILE_MASKS].items;
    const sn_value *mask = bones;
    for (int depth = 0; mask->text && depth < SN_MAX_NESTING; depth++) {
        const int32_t next = sn_names_find(&prep->mask_names, mask->text);
        if (next == SINEW_NONE) {
            if (mask == bones && !sn_names_are_lost(prep, SN_FILE_MASKS)) {
                report_unknown_mask(prep, bones);
            }
            bones->broken = true;
            return;
        }
        mask = &masks[next];
        bones->target.input = bones->target.input ? bones->target.input : mask->target.input;
        if (mask->broken) {
            bones->broken = true;
            return;
        }
    }
    if (mask->text) {
        sn_report(prep->load, SINEW_ERROR_VALUE, bones->place, "the mask \"%.200s\" never comes to any bones",
                  bones->text);
        return;
    }
    bones->items = mask->items;
    bones->count = mask->count;
}

void sn_resolve_bones(const sn_preparing *prep, sn_value *bones) {
    if (bones->text) {
        resolve_mask_name(prep, bones);
        return;
    }
    for (int32_t i = 0; i < bones->count; i++) {
        resolve_entry(prep, &bones->items[i]);
    }
}

float *sn_bone_numbers(const sn_skeleton *skeleton, const sn_value *bones, sn_arena *arena) {
    float *numbers = SN_NEW(arena, float, skeleton->bone_count);
    bool *starts_branch = SN_NEW(arena, bool, skeleton->bone_count);
    for (int32_t i = 0; i < bones->count; i++) {
        if (bones->items[i].branch) {
            numbers[bones->items[i].index] = sn_number(&bones->items[i]);
            starts_branch[bones->items[i].index] = true;
        }
    }
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        if (!starts_branch[bone] && skeleton->parents[bone] != SINEW_NONE) {
            numbers[bone] = numbers[skeleton->parents[bone]];
        }
    }
    for (int32_t i = 0; i < bones->count; i++) {
        if (!bones->items[i].branch) {
            numbers[bones->items[i].index] = sn_number(&bones->items[i]);
        }
    }
    return numbers;
}

static const bool *listed_morphs(const sn_preparing *prep, const sn_value *morphs) {
    bool *listed = SN_NEW(prep->temporary, bool, prep->skeleton->morph_count);
    sn_names seen = {0};
    for (int32_t i = 0; i < morphs->count; i++) {
        const sn_value *name = &morphs->items[i];
        if (!sn_names_add(&seen, prep->temporary, name->text, i)) {
            continue;
        }
        for (int32_t morph = name->index; morph != SINEW_NONE;
             morph = sn_next_morph(prep->skeleton, name->text, morph)) {
            listed[morph] = true;
        }
    }
    return listed;
}

sn_selection sn_selection_of(const sn_preparing *prep, const sn_value *rule) {
    const sn_value *bones = &rule->items[SN_RULE_BONES];
    const sn_value *morphs = &rule->items[SN_RULE_MORPHS];
    const sn_value *channels = &rule->items[SN_RULE_CHANNELS];
    sn_selection selection = {.any_bones = bones->given || !morphs->given,
                              .any_morphs = morphs->given || !bones->given,
                              .channels = {!channels->given, !channels->given, !channels->given},
                              .bones = bones->given ? sn_bone_numbers(prep->skeleton, bones, prep->temporary)
                                                    : NULL,
                              .morphs = morphs->given ? listed_morphs(prep, morphs) : NULL};
    if (bones->target.input) {
        selection.bones = sn_changeable_weights(prep);
    }
    for (int32_t i = 0; i < channels->count; i++) {
        selection.channels[channels->items[i].index] = true;
    }
    return selection;
}
