/* The parts of meshopt compression that we decode ourselves. Both follow KHR_meshopt_compression. */
#ifndef SN_GLTF_MESHOPT_H
#define SN_GLTF_MESHOPT_H

#include "base/files.h"

#define SN_MESHOPT_V1_HEADER 0xA1

/* Version 1 of the ATTRIBUTES mode, which is newer than the meshoptimizer of most systems. `stride` is a
 * multiple of 4, up to 256. False if the data is damaged. */
bool sn_meshopt_decode_v1(uint8_t *out, size_t count, size_t stride, sn_bytes data);

/* Undoes a filter in place. meshoptimizer's own filters round differently from one processor to the next.
 * False if there is no such filter for that stride. */
bool sn_meshopt_unfilter(const char *filter, uint8_t *data, size_t count, size_t stride);

#endif
