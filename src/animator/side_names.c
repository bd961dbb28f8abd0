/* Finds partners by their names. */
#include "animator/sides.h"

typedef struct pairing {
    sn_arena *arena;
    int32_t count;
    const char **names; /* NULL for one that takes no part */
    int32_t *partners;
} pairing;

static bool is_free(const pairing *job, int32_t index) {
    return index != SINEW_NONE && job->names[index] && job->partners[index] == SINEW_NONE;
}

static void join(const pairing *job, int32_t one, int32_t other) {
    job->partners[one] = other;
    job->partners[other] = one;
}

/* An entry's `index` is that of its value. Its name is looked up again. */
static void join_listed(const sn_preparing *prep, const pairing *job, const sn_value *pairs) {
    for (int32_t i = 0; i < pairs->count; i++) {
        const sn_value *pair = &pairs->items[i];
        const int32_t ends[2] = {pairs->key->names == SN_KIND_BONE
                                     ? sn_find_bone(prep->skeleton, pair->name)
                                     : sn_next_morph(prep->skeleton, pair->name, SINEW_NONE),
                                 pair->index};
        for (int end = 0; end < 2; end++) {
            if (job->partners[ends[end]] != SINEW_NONE && job->partners[ends[end]] != ends[1 - end]) {
                sn_report(prep->load, SINEW_ERROR_VALUE, pair->place, "\"%.200s\" already has a partner",
                          end ? pair->text : pair->name);
            }
        }
        join(job, ends[0], ends[1]);
    }
}

/* ---- A file's own patterns */

typedef struct pattern {
    bool open_start, open_end;
    const char *text; /* between the stars */
} pattern;

static pattern pattern_of(sn_arena *arena, const char *written) {
    pattern result = {.open_start = written[0] == '*'};
    written += result.open_start;
    const size_t length = strlen(written);
    result.open_end = length > 0 && written[length - 1] == '*';
    result.text = sn_format(arena, "%.*s", (int)length - result.open_end, written);
    return result;
}

/* Where in the name the pattern's text is, or NULL. */
static const char *match(const pattern *wanted, const char *name) {
    if (wanted->open_start && wanted->open_end) {
        return strstr(name, wanted->text);
    }
    const size_t length = strlen(wanted->text);
    const size_t whole = strlen(name);
    if (whole < length || (!wanted->open_start && !wanted->open_end && whole > length)) {
        return NULL;
    }
    const char *at = wanted->open_start ? name + whole - length : name;
    return memcmp(at, wanted->text, length) == 0 ? at : NULL;
}

bool sn_check_side_patterns(const sn_preparing *prep, const sn_value *patterns) {
    bool good = true;
    for (int32_t i = 0; i < patterns->count; i++) {
        const sn_value *sides = patterns->items[i].items;
        const pattern left = pattern_of(prep->scratch, sides[SN_PATTERN_LEFT].text);
        const pattern right = pattern_of(prep->scratch, sides[SN_PATTERN_RIGHT].text);
        if (strchr(left.text, '*') || strchr(right.text, '*') || left.open_start != right.open_start ||
            left.open_end != right.open_end) {
            sn_report(prep->load, SINEW_ERROR_VALUE, patterns->items[i].place,
                      "a * goes at the start, the end or both, and alike in \"left\" and \"right\"");
            good = false;
        }
    }
    return good;
}

static void join_by_pattern(const pairing *job, const sn_names *index, const sn_value *sides) {
    const pattern left = pattern_of(job->arena, sides[SN_PATTERN_LEFT].text);
    const pattern right = pattern_of(job->arena, sides[SN_PATTERN_RIGHT].text);
    for (int32_t one = 0; one < job->count; one++) {
        const char *name = job->names[one];
        const char *at = is_free(job, one) ? match(&left, name) : NULL;
        if (!at) {
            continue;
        }
        const char *wanted =
            sn_format(job->arena, "%.*s%s%s", (int)(at - name), name, right.text, at + strlen(left.text));
        const int32_t other = sn_names_find(index, wanted);
        if (is_free(job, other) && other != one) {
            join(job, one, other);
        }
    }
}

/* ---- The usual ways */

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static bool starts_with(const char *text, const char *lower) {
    for (; *lower && (*text == *lower || *text == *lower - 'a' + 'A'); lower++) {
        text++;
    }
    return !*lower;
}

/* A word for a side counts anywhere, and its letter where that stands alone: arm.L, armL, LArm, lArm. */
static size_t side_length(const char *name, const char *at) {
    if (starts_with(at, "left") || starts_with(at, "right")) {
        return starts_with(at, "l") ? 4 : 5;
    }
    const bool after_lower = at > name && is_lower(at[-1]);
    const bool after_upper = at > name && is_upper(at[-1]);
    if (*at == 'l' || *at == 'r') {
        return !after_lower && !after_upper && !is_lower(at[1]);
    }
    return (*at == 'L' || *at == 'R') && !after_upper && !is_lower(at[1]);
}

/* A name may speak of a side more than once, as "L_lookLeft" and "R_lookRight" or "R_lookLeft" do. */
typedef enum swapping { SWAP_NONE, SWAP_ALL, SWAP_FIRST, SWAP_LAST } swapping;

/* No name in a file has these bytes, as they are not UTF-8. */
#define LEFT_MARK '\xFE'
#define RIGHT_MARK '\xFF'

static void swap_mark(char *mark) {
    *mark = *mark == LEFT_MARK ? RIGHT_MARK : LEFT_MARK;
}

/* Some exporters end each name with its node's number: "LeftArm_09" and "RightArm_033". */
static void cut_number(char *key) {
    char *last = strrchr(key, '_');
    if (last && last[1] && strspn(last + 1, "0123456789") == strlen(last + 1)) {
        *last = '\0';
    }
}

/* The name with a mark for each side that it speaks of, or NULL if there is none. */
static const char *marked(sn_arena *arena, const char *name, swapping swap, bool numbered) {
    char *key = SN_NEW(arena, char, strlen(name) + 1);
    char *last = NULL;
    char *out = key;
    for (const char *at = name; *at; out++) {
        const size_t length = side_length(name, at);
        *out = *at;
        if (length > 0) {
            *out = starts_with(at, "l") ? LEFT_MARK : RIGHT_MARK;
            if (swap == SWAP_ALL || (swap == SWAP_FIRST && !last)) {
                swap_mark(out);
            }
            last = out;
        }
        at += length > 0 ? length : 1;
    }
    if (last && swap == SWAP_LAST) {
        swap_mark(last);
    }
    if (numbered) {
        cut_number(key);
    }
    return last ? key : NULL;
}

static void join_usual(const pairing *job, swapping swap, bool numbered) {
    sn_names index = {0};
    for (int32_t one = 0; one < job->count; one++) {
        const char *key = is_free(job, one) ? marked(job->arena, job->names[one], SWAP_NONE, numbered) : NULL;
        if (key) {
            sn_names_add(&index, job->arena, key, one);
        }
    }
    for (int32_t one = 0; one < job->count; one++) {
        if (is_free(job, one)) {
            const int32_t other = sn_names_find(&index, marked(job->arena, job->names[one], swap, numbered));
            if (is_free(job, other)) {
                join(job, one, other);
            }
        }
    }
}

/* ---- Sides that run into the name, as in "lfemur" and "legFL" */

enum { LONGEST_GUESSED_NAME = 100 };

static bool hang_alike(const sn_skeleton *skeleton, const pairing *job, sinew_bone one, sinew_bone other) {
    const sinew_bone parent = skeleton->parents[one];
    return parent != SINEW_NONE &&
           (parent == skeleton->parents[other] ||
            (skeleton->parents[other] != SINEW_NONE && job->partners[parent] == skeleton->parents[other]));
}

/* Such a name alone proves little, so the two must also hang from one bone or from partners. */
static void guess_partner(const sn_skeleton *skeleton, const pairing *job, sinew_bone one) {
    static const char *const sides[][2] = {{"l", "r"}, {"L", "R"}, {"lf", "rt"}, {"Lf", "Rt"}};
    char wanted[LONGEST_GUESSED_NAME + 1];
    const char *name = job->names[one];
    const size_t size = strlen(name) + 1;
    for (size_t i = 0; i < SN_COUNT(sides) && size <= sizeof wanted; i++) {
        for (const char *at = strstr(name, sides[i][0]); at; at = strstr(at + 1, sides[i][0])) {
            memcpy(wanted, name, size);
            memcpy(wanted + (at - name), sides[i][1], strlen(sides[i][1]));
            const sinew_bone other = sn_names_find(&skeleton->bone_names, wanted);
            if (is_free(job, one) && is_free(job, other) && hang_alike(skeleton, job, one, other)) {
                join(job, one, other);
            }
        }
    }
}

/* ---- Bones and morphs */

static pairing start_pairing(const sn_preparing *prep, int32_t count) {
    sn_arena *arena = sn_arena_child(prep->scratch);
    const pairing job = {arena, count, SN_NEW(arena, const char *, count),
                         SN_NEW(prep->scratch, int32_t, count)};
    for (int32_t i = 0; i < count; i++) {
        job.partners[i] = SINEW_NONE;
    }
    return job;
}

static void join_by_names(const pairing *job, const sn_names *index, const sn_value *patterns) {
    uint64_t letters = 0;
    for (int32_t i = 0; i < job->count; i++) {
        letters += 1 + (job->names[i] ? strlen(job->names[i]) : 0);
    }
    sn_count_pairs(job->arena->load, patterns->given ? patterns->place : NULL,
                   patterns->given ? (uint64_t)patterns->count : 1, letters,
                   "a mirror's pattern and a letter of a name");
    for (int32_t i = 0; i < patterns->count; i++) {
        join_by_pattern(job, index, patterns->items[i].items);
    }
    if (!patterns->given) {
        join_usual(job, SWAP_ALL, false);
        join_usual(job, SWAP_LAST, false);
        join_usual(job, SWAP_FIRST, false);
        join_usual(job, SWAP_ALL, true);
    }
}

const int32_t *sn_bone_partners(const sn_preparing *prep, const sn_value *pairs, const sn_value *patterns) {
    const sn_skeleton *skeleton = prep->skeleton;
    const pairing job = start_pairing(prep, skeleton->bone_count);
    for (sinew_bone bone = 0; bone < job.count; bone++) {
        job.names[bone] = skeleton->bones[bone].name;
    }
    join_listed(prep, &job, pairs);
    join_by_names(&job, &skeleton->bone_names, patterns);
    for (sinew_bone bone = 0; bone < job.count && !patterns->given; bone++) {
        guess_partner(skeleton, &job, bone);
    }
    sn_arena_free(job.arena);
    return job.partners;
}

static bool is_first_of_its_name(const sn_skeleton *skeleton, int32_t morph) {
    return sn_names_find(&skeleton->morph_names, skeleton->morphs[morph].name) == morph;
}

/* Names are paired by their first morphs. Each other takes the partner on its own mesh, if there is one. */
const int32_t *sn_morph_partners(const sn_preparing *prep, const sn_value *pairs, const sn_value *patterns) {
    const sn_skeleton *skeleton = prep->skeleton;
    const sn_morph *morphs = skeleton->morphs;
    const pairing job = start_pairing(prep, skeleton->morph_count);
    for (int32_t morph = 0; morph < job.count; morph++) {
        job.names[morph] = is_first_of_its_name(skeleton, morph) ? morphs[morph].name : NULL;
    }
    join_listed(prep, &job, pairs);
    join_by_names(&job, &skeleton->morph_names, patterns);
    for (int32_t first = 0; first < job.count; first++) {
        const int32_t partner = job.partners[first];
        if (partner == SINEW_NONE || !is_first_of_its_name(skeleton, first)) {
            continue;
        }
        for (int32_t own = first, other = partner; own != SINEW_NONE; own = morphs[own].same_name) {
            while (morphs[other].bone < morphs[own].bone && morphs[other].same_name != SINEW_NONE) {
                other = morphs[other].same_name;
            }
            if (own == first || job.partners[own] == SINEW_NONE) {
                job.partners[own] = morphs[other].bone == morphs[own].bone ? other : partner;
            }
        }
    }
    sn_arena_free(job.arena);
    return job.partners;
}
