/* What a switch with `carry_on` takes from one animator's state to another's. Each piece is noted at load,
 * with keys by which its counterpart in an edited file is found. */
#ifndef SN_CARRYING_H
#define SN_CARRYING_H

#include "animator/instance.h"
#include "animator/preparing.h"

typedef enum sn_carried_kind {
    SN_CARRIED_CLOCK,
    SN_CARRIED_PHASE,
    SN_CARRIED_MACHINE,
    SN_CARRIED_SLOT,
    SN_CARRIED_CONTROLLER, /* of an inner file */
    SN_CARRIED_NUMBERS
} sn_carried_kind;

enum { SN_CARRY_KEYS = 6 };

#define SN_NO_NUMBER UINT32_MAX

typedef struct sn_carried {
    sn_carried_kind kind;
    uint32_t at;    /* a clock's number, if it has one; the first of the numbers; or a handle */
    uint32_t entry; /* of a clock, if it has one */
    uint32_t count; /* of numbers */
    double duration;
    bool loops;
    const struct sn_phase *phase;
    uint64_t keys[SN_CARRY_KEYS]; /* the surest first; 0 matches nothing */
} sn_carried;

/* ---- carried_keys.c */

/* For the rule at hand. Only pieces of one kind and `sort` are paired, and first those with one `subject`,
 * such as a clip's name. Both may be NULL. */
void sn_declare_carried(const sn_preparing *prep, sn_carried carried, const char *sort, const char *subject);

/* `clip` may be SINEW_NONE, and the numbers SN_NO_NUMBER. */
void sn_declare_carried_clock(const sn_preparing *prep, int32_t clip, uint32_t number, uint32_t entry,
                              bool loops);

/* For each piece of `to`, 1 + the index of its counterpart, or 0; to be given to sn_release_carved. NULL if
 * memory runs out. */
uint32_t *sn_pair_carried(const sinew_animator *from, const sinew_animator *to, sinew_allocator allocator);

/* ---- carrying.c */

void sn_keep_controller(const sinew_instance *old, sinew_controller was, sinew_instance *next,
                        sinew_controller is);

/* What it has been advanced by since the last update, for a controller that is kept. */
void sn_carry_travel(const sinew_instance *old, sinew_controller was, sinew_instance *next,
                     sinew_controller is);

void sn_carry_on(const sinew_instance *old, sinew_instance *next, const uint32_t *pairs);

#endif
