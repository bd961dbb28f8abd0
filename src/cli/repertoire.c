#include "cli/repertoire.h"

#include <ctype.h>
#include <stdlib.h>

bool sn_starts_a_word(const char *start, const char *name) {
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        const bool in_word =
            (const char *)at != name && isalpha(at[-1]) && !(islower(at[-1]) && isupper(*at));
        size_t same = 0;
        while (start[same] && tolower(at[same]) == start[same]) {
            same++;
        }
        if (!in_word && !start[same]) {
            return true;
        }
    }
    return false;
}

/* Each list ends with NULL. */
static const char *const gait_words[] = {"walk",   "run",    "jog",    "sprint", "trot",   "stroll",
                                         "gallop", "canter", "strafe", "sneak",  "crouch", NULL};
static const char *const pace_words[] = {"slow", "fast", NULL};
static const char *const idle_words[] = {"idle", "stand", "breath", NULL};
static const char *const crouch_words[] = {"crouch", "sneak", NULL};
static const char *const action_words[] = {
    "jump", "fall", "land",  "roll",  "dodge", "dash",  "slide", "swim",    "climb", "crawl",
    "push", "pull", "turn",  "start", "stop",  "enter", "exit",  "attack",  "hit",   "punch",
    "kick", "danc", "death", "die",   "sit",   "lie",   "kneel", "standup", "pose",  NULL};

/* The first of the words that the name has, or SINEW_NONE. */
static int word_in(const char *const *words, const char *name) {
    for (int i = 0; words[i]; i++) {
        if (sn_starts_a_word(words[i], name)) {
            return i;
        }
    }
    return SINEW_NONE;
}

static bool has_word(const char *const *words, const char *name) {
    return word_in(words, name) != SINEW_NONE;
}

/* The shortest name is the plainest: "Walk" rather than "Walk_Formal". */
static int compare_plainness(const void *left, const void *right) {
    const char *a = ((const sn_chosen *)left)->clip->name;
    const char *b = ((const sn_chosen *)right)->clip->name;
    const int longer = (strlen(a) > strlen(b)) - (strlen(a) < strlen(b));
    return longer ? longer : strcmp(a, b);
}

static int stance_of(const sn_chosen *own) {
    return has_word(crouch_words, own->clip->name) || own->gait.height < 0.65F ? SN_CROUCHED : SN_UPRIGHT;
}

/* Feet that come down together are hopping or shuffling. */
static bool is_gait(const sn_walker *walker, const sn_gait *gait) {
    if (gait->cycles == 0 || gait->speed < 0.2F * walker->leg_length) {
        return false;
    }
    const float period = gait->stride / gait->speed;
    const float apart =
        fmodf(fabsf(gait->feet[0].contacts[0].middle - gait->feet[1].contacts[0].middle), period) / period;
    return walker->leg_count > 2 || (apart > 0.2F && apart < 0.8F);
}

/* Two at much the same speed, or two styles of one gait, would only blur each other. */
static bool are_alike(const sn_chosen *a, const sn_chosen *b) {
    const int word = word_in(gait_words, a->clip->name);
    return fmaxf(a->gait.speed, b->gait.speed) < 1.25F * fminf(a->gait.speed, b->gait.speed) ||
           (word != SINEW_NONE && word == word_in(gait_words, b->clip->name) &&
            word_in(pace_words, a->clip->name) == word_in(pace_words, b->clip->name));
}

static void offer_gait(sn_repertoire *chosen, const sn_chosen *own) {
    sn_way *way = &chosen->ways[stance_of(own)][(lroundf(own->gait.direction / 45) + SN_WAYS) % SN_WAYS];
    bool is_new = way->count < SN_MOST_GAITS;
    for (int i = 0; i < way->count; i++) {
        is_new &= !are_alike(own, &way->gaits[i]);
    }
    if (is_new) {
        int at = way->count++;
        for (; at > 0 && way->gaits[at - 1].gait.speed > own->gait.speed; at--) {
            way->gaits[at] = way->gaits[at - 1];
        }
        way->gaits[at] = *own;
    }
}

static bool stands_still(const sn_walker *walker, const sn_gait *gait) {
    bool stands = gait->loops && !gait->travels && gait->speed == 0 && gait->height > 0.8F;
    for (int leg = 0; leg < walker->leg_count; leg++) {
        stands &= gait->feet[leg].count == 1 && gait->feet[leg].contacts[0].down == gait->start;
    }
    return stands;
}

static void choose_idles(const sn_walker *walker, const sn_chosen *clips, int32_t count,
                         sn_repertoire *chosen) {
    for (int word = 0; word < (int)SN_COUNT(idle_words); word++) {
        for (const sn_chosen *own = clips; own < clips + count; own++) {
            const char *name = own->clip->name;
            const bool is_crouch = has_word(crouch_words, name);
            const bool fits = idle_words[word] ? sn_starts_a_word(idle_words[word], name) &&
                                                     !own->gait.travels && own->gait.cycles == 0
                                               : stands_still(walker, &own->gait) ||
                                                     (is_crouch && own->gait.loops && own->gait.speed == 0);
            sn_chosen *idle = &chosen->idles[is_crouch ? SN_CROUCHED : SN_UPRIGHT];
            if (fits && !idle->clip) {
                *idle = *own;
            }
        }
    }
}

const sn_repertoire *sn_choose_repertoire(const sn_walker *walker, const sinew_animator *animator,
                                          sn_arena *arena) {
    if (walker->leg_count == 0) {
        return NULL;
    }
    sn_chosen *clips = SN_NEW(arena, sn_chosen, sinew_clip_count(animator));
    int32_t count = 0;
    for (sinew_clip clip = 0; clip < sinew_clip_count(animator); clip++) {
        const sinew_clip_info *info = sinew_get_clip(animator, clip);
        if (!has_word(action_words, info->name) && info->duration > 0) {
            clips[count++] = (sn_chosen){info, sn_measure_gait(walker, animator, clip, arena)};
        }
    }
    qsort(clips, (size_t)count, sizeof *clips, compare_plainness);
    sn_repertoire *chosen = SN_NEW(arena, sn_repertoire, 1);
    const sn_way *ahead = &chosen->ways[SN_UPRIGHT][SN_AHEAD];
    /* Clips whose names say nothing count only if those that do are not enough. */
    for (int by_name = 1; by_name >= 0 && ahead->count == 0; by_name--) {
        for (const sn_chosen *own = clips; own < clips + count; own++) {
            if (has_word(gait_words, own->clip->name) == by_name && is_gait(walker, &own->gait)) {
                offer_gait(chosen, own);
            }
        }
    }
    choose_idles(walker, clips, count, chosen);
    return ahead->count > 0 ? chosen : NULL;
}
