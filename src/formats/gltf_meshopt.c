/* Buffer views compressed with EXT_meshopt_compression or KHR_meshopt_compression. */
#include "formats/gltf_meshopt.h"

#include <inttypes.h>
#include <string.h>

#include "formats/gltf_reader.h"

#ifdef SINEW_HAS_MESHOPT
#include <meshoptimizer.h>

bool sn_gltf_has_meshopt(void) {
    return true;
}

static bool decode(const char *mode, uint8_t *out, size_t count, size_t stride, sn_bytes data) {
    if (strcmp(mode, "TRIANGLES") == 0) {
        return meshopt_decodeIndexBuffer(out, count, stride, data.data, data.size) == 0;
    }
    if (strcmp(mode, "INDICES") == 0) {
        return meshopt_decodeIndexSequence(out, count, stride, data.data, data.size) == 0;
    }
    if (data.size > 0 && data.data[0] == SN_MESHOPT_V1_HEADER) {
        return sn_meshopt_decode_v1(out, count, stride, data);
    }
    return meshopt_decodeVertexBuffer(out, count, stride, data.data, data.size) == 0;
}

/* meshoptimizer asserts these rules rather than checking them. */
static bool fits_mode(const char *mode, uint32_t count, uint32_t stride) {
    if (strcmp(mode, "ATTRIBUTES") == 0) {
        return stride > 0 && stride <= 256 && stride % 4 == 0;
    }
    bool indices = strcmp(mode, "INDICES") == 0 || (strcmp(mode, "TRIANGLES") == 0 && count % 3 == 0);
    return indices && (stride == 2 || stride == 4);
}

sn_bytes sn_gltf_decompress(sn_gltf_reader *reader, const cJSON *extension) {
    const char *mode = sn_gltf_string(reader, sn_gltf_required(reader, extension, "mode"), "");
    const char *filter = sn_gltf_string(reader, sn_gltf_member(reader, extension, "filter"), "NONE");
    uint32_t count = sn_gltf_whole(reader, sn_gltf_required(reader, extension, "count"), 0);
    uint32_t stride = sn_gltf_whole(reader, sn_gltf_required(reader, extension, "byteStride"), 0);
    if (!fits_mode(mode, count, stride)) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, extension,
                     "there is no mode \"%.40s\" for %" PRIu32 " elements of %" PRIu32 " bytes", mode, count,
                     stride);
    }
    sn_bytes data = sn_gltf_buffer_range(reader, extension);
    uint64_t size = (uint64_t)count * stride;
    sn_gltf_spend(reader, extension, size / sizeof(float));
    uint8_t *out = sn_allocate(reader->scratch, size, 1, _Alignof(uint32_t));
    if (!decode(mode, out, count, stride, data)) {
        sn_gltf_fail(reader, SINEW_ERROR_SYNTAX, extension, "the compressed data is damaged");
    }
    if (!sn_meshopt_unfilter(filter, out, count, stride)) {
        sn_gltf_fail(reader, SINEW_ERROR_VALUE, extension,
                     "there is no filter \"%.40s\" for elements of %" PRIu32 " bytes", filter, stride);
    }
    return (sn_bytes){out, (size_t)size};
}

#else

bool sn_gltf_has_meshopt(void) {
    return false;
}

sn_bytes sn_gltf_decompress(sn_gltf_reader *reader, const cJSON *extension) {
    sn_gltf_fail(reader, SINEW_ERROR_UNSUPPORTED, extension,
                 "the file needs meshopt decompression, and sinew was built without meshoptimizer");
}

#endif
