/* The mirror rule. Its patterns are kept where they find the engine's pairs; otherwise those are listed. */
#include <string.h>

#include "import/rules.h"

enum { FIRST, LAST, MIDDLE };

typedef struct pattern {
    const char *first, *second;
    int type;
} pattern;

typedef struct pairing {
    sn_arena *arena;
    const sn_names *index;
    int32_t count;
    const char **names;
    const sn_subset *listed;
} pairing;

static const char *match(const char *name, const char *text, int type) {
    if (type == MIDDLE) {
        return strstr(name, text);
    }
    const size_t length = strlen(text);
    const size_t whole = strlen(name);
    const char *at = type == LAST && whole >= length ? name + whole - length : name;
    return strncmp(at, text, length) == 0 ? at : NULL;
}

static int32_t counterpart(const pairing *job, const pattern *sides, const char *name, bool as_engine) {
    const char *at = match(name, sides->first, sides->type);
    if (!at) {
        return SINEW_NONE;
    }
    const char *other =
        sn_format(job->arena, "%.*s%s%s", (int)(at - name), name, sides->second, at + strlen(sides->first));
    const bool is_second = !match(other, sides->first, sides->type) &&
                           match(other, sides->second, sides->type) == other + (at - name);
    return is_second || !as_engine ? sn_names_find(job->index, other) : SINEW_NONE;
}

/* Each one's partner, which may be itself. The engine looks only among what the rule lists. */
static const int32_t *find_partners(const pairing *job, const pattern *patterns, int32_t count,
                                    bool as_engine) {
    int32_t *partners = SN_NEW(job->arena, int32_t, job->count);
    for (int32_t i = 0; i < job->count; i++) {
        partners[i] = as_engine ? SINEW_NONE : i;
    }
    for (int32_t i = 0; i < job->listed->count; i++) {
        partners[job->listed->items[i]] = job->listed->items[i];
    }
    for (int32_t i = 0; i < count; i++) {
        for (int32_t one = 0; one < job->count; one++) {
            const int32_t other = partners[one] == one
                                      ? counterpart(job, &patterns[i], job->names[one], as_engine)
                                      : SINEW_NONE;
            if (other != SINEW_NONE && partners[other] == other) {
                partners[one] = other;
                partners[other] = one;
            }
        }
    }
    return partners;
}

/* Fills `pairs`, and returns whether sinew would find the same by the patterns. */
static bool list_pairs(const pairing *job, const pattern *patterns, int32_t count, sn_item *pairs) {
    const int32_t *engine = find_partners(job, patterns, count, true);
    const int32_t *ours = find_partners(job, patterns, count, false);
    bool are_same = true;
    for (int32_t i = 0; i < job->listed->count; i++) {
        const int32_t one = job->listed->items[i];
        are_same = are_same && engine[one] == ours[one];
        sn_put_string(pairs, job->names[one], engine[one] > one ? job->names[engine[one]] : NULL);
    }
    return are_same;
}

static sn_item *written_pattern(sn_arena *arena, const pattern *sides) {
    const char *before = sides->type == FIRST ? "" : "*";
    const char *after = sides->type == LAST ? "" : "*";
    sn_item *out = sn_object(arena);
    sn_put_string(out, "left", sn_format(arena, "%s%s%s", before, sides->first, after));
    sn_put_string(out, "right", sn_format(arena, "%s%s%s", before, sides->second, after));
    return out;
}

static void put_partners(const sn_old_rule *rule) {
    static const char *const types[] = {[FIRST] = "first", [LAST] = "last", [MIDDLE] = "middle", NULL};
    const sn_old_files *sources = &rule->import->sources;
    sn_item *written = sn_array(rule->arena);
    pattern *patterns = NULL;
    int32_t count = 0;
    bool patterns_serve = true;
    SN_XML_EACH(element, rule->element, "matchName") {
        const pattern sides = {sn_xml_required(element, "first"), sn_xml_required(element, "second"),
                               sn_xml_as_word(element, sn_xml_required(element, "type"), types)};
        *SN_PUSH(rule->arena, patterns, count) = sides;
        sn_put(written, NULL, written_pattern(rule->arena, &sides));
        patterns_serve = patterns_serve && !strchr(sides.first, '*') && !strchr(sides.second, '*');
    }
    sn_arena *brief = sn_arena_child(rule->arena);
    const pairing bones = {brief, &sources->rig.names, sources->rig.count,
                           SN_NEW(brief, const char *, sources->rig.count), &rule->bones};
    const pairing morphs = {brief, &sources->morphs.table, sources->morphs.count,
                            SN_NEW(brief, const char *, sources->morphs.count), &rule->morphs};
    for (int32_t i = 0; i < bones.count; i++) {
        bones.names[i] = sn_rig_bone_name(rule->import, i);
    }
    for (int32_t i = 0; i < morphs.count; i++) {
        morphs.names[i] = sn_morph_name(sources, i);
    }
    sn_item *bone_pairs = sn_object(rule->arena);
    sn_item *morph_pairs = sn_object(rule->arena);
    patterns_serve &= list_pairs(&bones, patterns, count, bone_pairs);
    patterns_serve &= list_pairs(&morphs, patterns, count, morph_pairs);
    sn_arena_free(brief);
    if (patterns_serve && bone_pairs->count + morph_pairs->count > 0) {
        sn_put(rule->keys, "patterns", written);
    } else {
        sn_put(rule->keys, "patterns", sn_array(rule->arena));
        sn_put_filled(rule->keys, "pairs", bone_pairs);
        sn_put_filled(rule->keys, "morph_pairs", morph_pairs);
    }
}

void sn_convert_mirror(sn_old_rule *rule) {
    static const char *const axes[] = {"x", "y", "z", NULL};
    sn_triple axis = {{0}};
    axis.v[sn_xml_word(rule->element, "mirrorAxis", axes, 0)] = 1;
    sn_put(rule->keys, "axis", sn_vector(rule->arena, axis));
    const int32_t bone = sn_named_bone(rule->import, sn_xml_child(rule->element, "mirrorBone"));
    sn_put_string(rule->keys, "relative_to", sn_rig_bone_name(rule->import, bone));
    sn_put(rule->keys, "flip", sn_vector(rule->arena, (sn_triple){{1, 0, 0}}));
    put_partners(rule);
}
