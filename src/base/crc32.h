/* The CRC-32 of zlib and PNG. */
#ifndef SN_CRC32_H
#define SN_CRC32_H

#include <stddef.h>
#include <stdint.h>

uint32_t sn_crc32(const uint8_t *bytes, size_t size);

#endif
