/* Saves and restores an instance. A block is a header, the numbers, the inputs outside the sheets, the
 * sheets, a switch's fade (its pose, and if that is used its numbers), and the last update's events. */
#include <sinew/saving.h>

#include <float.h>

#include "animator/fade.h"
#include "animator/sheets.h"
#include "base/hash.h"

/* The last byte is the version of the format. */
static const unsigned char magic[4] = {'s', 'n', 'w', 1};

enum { FADE_BYTES = SN_FADE_NUMBERS * sizeof(double) };

static bool is_fading(const void *owner, const sinew_instance *instance) {
    (void)owner;
    return instance->is_fading;
}

static sn_sheet fade_sheet(const sinew_animator *animator) {
    const sn_skeleton *skeleton = &animator->model->skeleton;
    return (sn_sheet){SN_SHEET_POSE, animator->input_count, skeleton->pose_floats, skeleton->rest, is_fading,
                      NULL};
}

static uint64_t checksum(const unsigned char *block, size_t size) {
    return sn_hash_numbers(0, block + SN_BLOCK_FINGERPRINT, size - SN_BLOCK_FINGERPRINT, 1);
}

#define PUT(block, at, type, value)                                                                          \
    sn_copy_little_endian((block) + (at), &(type){value}, sizeof(type), sizeof(type))
#define GET(block, at, type) (*(type *)got(&(type){0}, (block) + (at), sizeof(type)))

SN_INLINE void *got(void *value, const unsigned char *from, size_t width) {
    sn_copy_little_endian(value, from, width, width);
    return value;
}

void sn_seal_block(unsigned char *block, size_t size, uint64_t fingerprint) {
    memcpy(block + SN_BLOCK_MAGIC, magic, sizeof magic);
    PUT(block, SN_BLOCK_SIZE, uint32_t, (uint32_t)size);
    PUT(block, SN_BLOCK_FINGERPRINT, uint64_t, fingerprint);
    PUT(block, SN_BLOCK_CHECKSUM, uint64_t, checksum(block, size));
}

bool sn_is_sealed(const unsigned char *block, size_t size, uint64_t fingerprint) {
    return memcmp(block + SN_BLOCK_MAGIC, magic, sizeof magic) == 0 &&
           GET(block, SN_BLOCK_SIZE, uint32_t) == size &&
           GET(block, SN_BLOCK_FINGERPRINT, uint64_t) == fingerprint &&
           GET(block, SN_BLOCK_CHECKSUM, uint64_t) == checksum(block, size);
}

/* ---- Saving */

/* Returns the block's size. With a NULL block it only measures. */
static size_t write_varying_state(const sinew_instance *instance, unsigned char *block) {
    const sn_save_plan *plan = instance->animator->saving;
    const sn_sheet fade = fade_sheet(instance->animator);
    size_t size = plan->sheets_at;
    for (uint32_t i = 0; i <= plan->sheet_count; i++) {
        size += sn_write_sheet(i < plan->sheet_count ? &plan->sheets[i] : &fade, instance,
                               block ? block + size : NULL);
    }
    if (block && instance->is_fading) {
        sn_copy_little_endian(block + size, sn_fade_numbers(instance), FADE_BYTES, sizeof(double));
    }
    size += instance->is_fading ? FADE_BYTES : 0;
    return size + sn_write_events(instance, block ? block + size : NULL);
}

static void write_plain_state(const sinew_instance *instance, unsigned char *block) {
    const sinew_animator *animator = instance->animator;
    const sn_save_plan *plan = animator->saving;
    PUT(block, SN_BLOCK_DETAIL, int32_t, instance->detail);
    PUT(block, SN_BLOCK_NEXT_DETAIL, int32_t, instance->next_detail);
    PUT(block, SN_BLOCK_POSE_INTERVAL, uint32_t, instance->pose_interval);
    PUT(block, SN_BLOCK_PHASE, float, instance->phase);
    unsigned char *to = block + SN_BLOCK_NUMBERS;
    sn_copy_little_endian(to, instance->numbers, animator->number_count * sizeof(double), sizeof(double));
    to += animator->number_count * sizeof(double);
    for (const sn_input_run *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        sn_copy_little_endian(to, instance->inputs + run->first, run->count * sizeof(float), sizeof(float));
        to += run->count * sizeof(float);
    }
}

size_t sinew_save_bound(const sinew_animator *animator) {
    const sn_save_plan *plan = animator->saving;
    const sn_sheet fade = fade_sheet(animator);
    size_t size = plan->sheets_at + sn_sheet_bound(&fade) + FADE_BYTES + sn_saved_events_bound(animator);
    for (uint32_t i = 0; i < plan->sheet_count; i++) {
        size += sn_sheet_bound(&plan->sheets[i]);
    }
    return size;
}

size_t sinew_save(const sinew_instance *instance, void *block, size_t capacity) {
    if (!block || capacity < sinew_save_bound(instance->animator)) {
        const size_t needed = write_varying_state(instance, NULL);
        if (!block || capacity < needed) {
            return needed;
        }
    }
    unsigned char *bytes = block;
    const size_t size = write_varying_state(instance, bytes);
    write_plain_state(instance, bytes);
    sn_seal_block(bytes, size, instance->animator->fingerprint);
    return size;
}

/* ---- Checking. A block is read twice, so that one that is refused changes nothing. */

static bool has_sound_header(const sinew_animator *animator, const unsigned char *block, size_t size) {
    const uint32_t interval = GET(block, SN_BLOCK_POSE_INTERVAL, uint32_t);
    return sn_is_sealed(block, size, animator->fingerprint) && GET(block, SN_BLOCK_DETAIL, int32_t) >= 0 &&
           GET(block, SN_BLOCK_NEXT_DETAIL, int32_t) >= 0 && interval >= 1 &&
           interval <= SN_MOST_POSE_INTERVAL && isfinite(GET(block, SN_BLOCK_PHASE, float));
}

/* These alone can overflow, and the rules allow for that. */
static bool is_made_of_targets(const sn_update_plan *plan, uint32_t input) {
    bool found = false;
    for (uint32_t i = 0; i < plan->product_count; i++) {
        found |= plan->products[i].input == input;
    }
    for (uint32_t i = 0; i < plan->inversion_count; i++) {
        found |= plan->inversions[i].input == input;
    }
    return found;
}

static bool has_finite_state(const sinew_animator *animator, const unsigned char *block) {
    const sn_save_plan *plan = animator->saving;
    const unsigned char *from = block + SN_BLOCK_NUMBERS;
    for (uint32_t i = 0; i < animator->number_count; i++, from += sizeof(double)) {
        if (!isfinite(GET(from, 0, double))) {
            return false;
        }
    }
    for (const sn_input_run *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        for (uint32_t i = 0; i < run->count; i++, from += sizeof(float)) {
            if (!isfinite(GET(from, 0, float)) && !is_made_of_targets(&animator->plan, run->first + i)) {
                return false;
            }
        }
    }
    return true;
}

static bool is_within_bounds(const sn_save_plan *plan, const unsigned char *block) {
    for (const sn_bound *bound = plan->bounds; bound < plan->bounds + plan->bound_count; bound++) {
        const double value = bound->is_input ? GET(block, bound->at, float) : GET(block, bound->at, double);
        if (!(value >= bound->low && value <= bound->high) || (value == bound->left_out && value != 0) ||
            (bound->is_whole && value != (double)(int64_t)value)) {
            return false;
        }
    }
    return true;
}

static bool is_sound_fade(const unsigned char *from) {
    const double share = GET(from, SN_FADE_SHARE * sizeof(double), double);
    const double seconds = GET(from, SN_FADE_SECONDS * sizeof(double), double);
    return share > 0 && share <= 1 && seconds >= 0 && seconds <= FLT_MAX;
}

static bool has_sound_varying_state(const sinew_animator *animator, const unsigned char *block, size_t size,
                                    bool *fades) {
    const sn_save_plan *plan = animator->saving;
    const sn_sheet fade = fade_sheet(animator);
    const unsigned char *from = block + plan->sheets_at;
    const unsigned char *end = block + size;
    for (uint32_t i = 0; from && i < plan->sheet_count; i++) {
        from = sn_check_sheet(&plan->sheets[i], &animator->model->skeleton, from, end);
    }
    *fades = from && from < end && *from;
    from = from ? sn_check_sheet(&fade, &animator->model->skeleton, from, end) : NULL;
    if (from && *fades) {
        from = end - from >= FADE_BYTES && is_sound_fade(from) ? from + FADE_BYTES : NULL;
    }
    return from && sn_check_events(animator, block, from, (size_t)(end - from));
}

/* ---- Restoring */

static void read_state(sinew_instance *instance, const unsigned char *block) {
    const sinew_animator *animator = instance->animator;
    const sn_save_plan *plan = animator->saving;
    instance->detail = GET(block, SN_BLOCK_DETAIL, int32_t);
    instance->next_detail = GET(block, SN_BLOCK_NEXT_DETAIL, int32_t);
    instance->pose_interval = GET(block, SN_BLOCK_POSE_INTERVAL, uint32_t) & SN_MOST_POSE_INTERVAL;
    instance->phase = GET(block, SN_BLOCK_PHASE, float);
    const unsigned char *from = block + SN_BLOCK_NUMBERS;
    sn_copy_little_endian(instance->numbers, from, animator->number_count * sizeof(double), sizeof(double));
    from += animator->number_count * sizeof(double);
    for (const sn_input_run *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        sn_copy_little_endian(instance->inputs + run->first, from, run->count * sizeof(float), sizeof(float));
        from += run->count * sizeof(float);
    }
    for (uint32_t i = 0; i < plan->sheet_count; i++) {
        from = sn_read_sheet(&plan->sheets[i], instance, from);
    }
    if (instance->is_fading) {
        const sn_sheet fade = fade_sheet(animator);
        from = sn_read_sheet(&fade, instance, from);
        sn_copy_little_endian(sn_fade_numbers(instance), from, FADE_BYTES, sizeof(double));
    }
    sn_read_events(instance, from + (instance->is_fading ? FADE_BYTES : SN_UNUSED_SHEET_BYTES));
}

bool sinew_restore(sinew_instance *instance, const void *block, size_t size) {
    const sinew_animator *animator = instance->animator;
    const unsigned char *bytes = block;
    if (!block || size < animator->saving->sheets_at) {
        return false;
    }
    const size_t own_size = GET(bytes, SN_BLOCK_SIZE, uint32_t);
    bool fades = false;
    if (own_size > size || own_size < animator->saving->sheets_at ||
        !has_sound_header(animator, bytes, own_size) || !has_finite_state(animator, bytes) ||
        !is_within_bounds(animator->saving, bytes) ||
        !has_sound_varying_state(animator, bytes, own_size, &fades)) {
        return false;
    }
    if (fades && !instance->was_switched) {
        sinew_instance roomy = *instance;
        if (!sn_allocate_switched_state(&roomy, sn_carved_allocator(instance))) {
            return false;
        }
        *instance = roomy;
    }
    instance->is_fading = fades;
    instance->is_stale = true;
    read_state(instance, bytes);
    return true;
}
