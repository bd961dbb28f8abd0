/* The most that a load takes. docs/limits.md lists the same figures. */
#ifndef SN_LIMITS_H
#define SN_LIMITS_H

#include <stdint.h>

#define SN_MAX_BONES 32767
#define SN_MAX_MORPHS 32767
#define SN_MAX_CLIPS 65535
#define SN_MAX_CONTROLLERS 65535
#define SN_MAX_LINKS 65535
#define SN_MAX_RULES 65535
#define SN_MAX_STATES 65535
#define SN_MAX_TRANSITIONS 65535
#define SN_MAX_POINTS 65535
#define SN_MAX_EVENTS 65535
#define SN_MAX_NESTING 64
#define SN_MAX_BONE_DETAIL 3
#define SN_MAX_CLIP_SECONDS 86400
#define SN_MAX_ANIMATOR_BYTES (UINT64_C(64) << 20)
#define SN_MAX_MODEL_BYTES (UINT64_C(2) << 30)
#define SN_MAX_INSTANCE_BYTES (UINT64_C(1) << 30)
#define SN_MAX_PAIRS (UINT64_C(1) << 27)
#define SN_DEFAULT_MEMORY_LIMIT (UINT64_C(4) << 30)

#endif
