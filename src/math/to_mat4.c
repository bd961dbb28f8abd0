/* From rows to columns, on the vector unit that every processor of the build's architecture has. */
#include <sinew/types.h>

#if defined(__GNUC__) && defined(__x86_64__)
#define SN_LANES_SSE2
#elif defined(__GNUC__) && defined(__aarch64__)
#define SN_LANES_NEON
#endif
#include "math/lanes.h"

void sinew_to_mat4(const sinew_mat3x4 *in, size_t count, sinew_mat4 *out) {
    for (size_t i = 0; i < count; i++) {
#if LANE_COUNT == 4
        lanes rows[4] = {
            lanes_load(in[i].m[0]), lanes_load(in[i].m[1]), lanes_load(in[i].m[2]), {0, 0, 0, 1}};
        lanes_transpose4(rows);
        SN_UNROLL
        for (int column = 0; column < 4; column++) {
            lanes_store(out[i].m[column], rows[column]);
        }
#else
        for (int column = 0; column < 4; column++) {
            for (int row = 0; row < 3; row++) {
                out[i].m[column][row] = in[i].m[row][column];
            }
            out[i].m[column][3] = column == 3 ? 1.0F : 0.0F;
        }
#endif
    }
}
