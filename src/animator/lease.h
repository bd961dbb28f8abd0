/* Counts the users of an animator that nobody owns: a version of a reloader. Others have no lease. */
#ifndef SN_LEASE_H
#define SN_LEASE_H

#include "animator/animator.h"

/* Instances of one animator may be made and destroyed on several threads at once. */
#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
typedef volatile long sn_count;
#define SN_COUNT_UP(count) _InterlockedIncrement(count)
#define SN_COUNT_DOWN(count) _InterlockedDecrement(count)
#else
#if defined(__STDC_NO_ATOMICS__) || defined(__TINYC__)
typedef long sn_count;
#else
typedef _Atomic long sn_count;
#endif
#define SN_COUNT_UP(count) (++*(count))
#define SN_COUNT_DOWN(count) (--*(count))
#endif

typedef struct sn_lease {
    sn_count users;
    void *lender;
    void (*end)(struct sn_lease *lease); /* frees the animator and the lease */
    sinew_animator *animator;
} sn_lease;

/* Returns whether there is a lease, which must then be left. */
static inline bool sn_join_lease(const sinew_animator *animator) {
    if (animator->lease) {
        SN_COUNT_UP(&animator->lease->users);
    }
    return animator->lease != NULL;
}

static inline void sn_leave_lease(const sinew_animator *animator) {
    sn_lease *lease = animator->lease;
    if (SN_COUNT_DOWN(&lease->users) == 0) {
        lease->end(lease);
    }
}

#endif
