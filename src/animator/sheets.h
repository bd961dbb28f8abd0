/* A sheet in a saved block: a byte for whether it is used, and then for each ten rows two bytes that say
 * which of them follow. Lanes past the last bone or morph are left out, as they hold whatever the kernels
 * left. */
#ifndef SN_SHEETS_H
#define SN_SHEETS_H

#include "animator/saved.h"

enum { SN_UNUSED_SHEET_BYTES = 1 };

/* Returns the size. With a NULL `to` it only measures. */
size_t sn_write_sheet(const sn_sheet *sheet, const sinew_instance *instance, unsigned char *to);

size_t sn_sheet_bound(const sn_sheet *sheet);

/* Returns where it ends, or NULL if it passes `end` or holds what no instance can. */
const unsigned char *sn_check_sheet(const sn_sheet *sheet, const sn_skeleton *skeleton,
                                    const unsigned char *from, const unsigned char *end);

/* For one that has been checked. Returns where it ends. */
const unsigned char *sn_read_sheet(const sn_sheet *sheet, sinew_instance *instance,
                                   const unsigned char *from);

#endif
