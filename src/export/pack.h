/* Writing packs, as docs/packs.md defines them. What these return is in the scratch memory of the load. */
#ifndef SN_EXPORT_PACK_H
#define SN_EXPORT_PACK_H

#include "base/files.h"

/* Packs the animator `file`, which is at the load's path, and gives up on its errors. With `strips`, clips
 * that no rule names are left out. */
sn_bytes sn_pack_animator(sn_load *load, sn_bytes file, bool strips);

/* The same pack with other JSON for its outermost animator. */
sn_bytes sn_pack_with_description(sn_load *load, sn_bytes pack, const char *json);

#endif
