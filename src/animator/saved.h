/* What a saved block holds, as planned at load. All of an instance's numbers and inputs are saved, and a
 * block is refused unless they are finite. What is declared here is saved smaller, or checked more closely.
 */
#ifndef SN_SAVED_H
#define SN_SAVED_H

#include "animator/preparing.h"

/* The fields of a block's header, by their first byte. The checksum covers all that follows it. */
enum {
    SN_BLOCK_MAGIC = 0,
    SN_BLOCK_SIZE = 4,
    SN_BLOCK_CHECKSUM = 8,
    SN_BLOCK_FINGERPRINT = 16,
    SN_BLOCK_DETAIL = 24,
    SN_BLOCK_NEXT_DETAIL = 28,
    SN_BLOCK_POSE_INTERVAL = 32,
    SN_BLOCK_PHASE = 36,
    SN_BLOCK_NUMBERS = 40
};

typedef enum sn_sheet_kind {
    SN_SHEET_POSE,
    SN_SHEET_MASK,
    SN_SHEET_SCRATCH /* any inputs that an update writes before it reads them, which are never saved */
} sn_sheet_kind;

/* Write and check the fields up to the fingerprint, which a locomotion's block has too. */
void sn_seal_block(unsigned char *block, size_t size, uint64_t fingerprint);
bool sn_is_sealed(const unsigned char *block, size_t size, uint64_t fingerprint);

/* Whole rows of inputs, of which only those that differ from the usual are saved. While it is not used none
 * is, and restoring makes it the usual. */
typedef struct sn_sheet {
    sn_sheet_kind kind;
    uint32_t first, count;
    const float *usual;
    bool (*is_used)(const void *owner, const sinew_instance *instance); /* NULL if it always is */
    const void *owner;
} sn_sheet;

/* For a value that indexes anything, or that a loop counts by. */
typedef struct sn_bound {
    bool is_input; /* else a number */
    bool is_whole;
    uint32_t index;
    double low, high;
    double left_out; /* a value between those that is refused too, unless it is 0 */
    uint32_t at;     /* in a block; planning fills it in */
} sn_bound;

typedef struct sn_input_run {
    uint32_t first, count;
} sn_input_run;

typedef struct sn_save_plan {
    uint32_t run_count, sheet_count, bound_count;
    sn_input_run *runs; /* the inputs outside the sheets */
    sn_sheet *sheets;
    sn_bound *bounds;
    size_t sheets_at; /* in a block */
} sn_save_plan;

/* ---- saved_plan.c: in a rule's `declare` */

/* A new instance has the usual values in it. */
void sn_declare_sheet(const sn_preparing *prep, sn_sheet sheet);

void sn_declare_saved_pose(const sn_preparing *prep, uint32_t first,
                           bool (*is_used)(const void *owner, const sinew_instance *instance),
                           const void *owner);

void sn_declare_bound(const sn_preparing *prep, sn_bound bound);

/* The usual bounds. Whole ones start at 0. */
void sn_bound_number(const sn_preparing *prep, uint32_t number, double low, double high);
void sn_bound_whole_number(const sn_preparing *prep, uint32_t number, uint32_t most);
void sn_bound_whole_input(const sn_preparing *prep, uint32_t input, uint32_t most);
void sn_bound_weight(const sn_preparing *prep, uint32_t input);

/* Both come last in a load. */
void sn_plan_saving(const sn_preparing *prep);
uint64_t sn_fingerprint(const sn_preparing *prep);

void sn_start_sheets(sinew_instance *instance);

/* ---- saved_playing.c */

/* For an sn_parts. */
void sn_bound_parts(const sn_preparing *prep, uint32_t parts, uint32_t branch_count);

void sn_declare_saved_playing(const sn_preparing *prep);

/* The last update's events end a block. Writing returns their size, and only measures if `to` is NULL.
 * Checking and reading come after those of the numbers. */
size_t sn_saved_events_bound(const sinew_animator *animator);
size_t sn_write_events(const sinew_instance *instance, unsigned char *to);
bool sn_check_events(const sinew_animator *animator, const unsigned char *block, const unsigned char *from,
                     size_t size);
void sn_read_events(sinew_instance *instance, const unsigned char *from);

#endif
