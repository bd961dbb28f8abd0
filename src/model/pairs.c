#include "model/pairs.h"

#include <inttypes.h>

#include "base/limits.h"

void sn_count_pairs(sn_load *load, const sn_place *place, uint64_t these, uint64_t those, const char *what) {
    if (these > 0 && those > (SN_MAX_PAIRS - load->pairs) / these) {
        sn_fail(load, SINEW_ERROR_LIMIT, place,
                "%" PRIu64 " x %" PRIu64 " pairs of %s, after %" PRIu64
                " other pairs, are past the limit of %" PRIu64,
                these, those, what, load->pairs, SN_MAX_PAIRS);
    }
    load->pairs += these * those;
}
