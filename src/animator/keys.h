/* The keys of an animator file, but for those of each rule type. The enums index a value's items. */
#ifndef SN_KEYS_H
#define SN_KEYS_H

#include "animator/description.h"

#define SN_FILE_VERSION 1

enum {
    SN_FILE_VERSION_KEY,
    SN_FILE_MODEL,
    SN_FILE_LIBRARIES,
    SN_FILE_PRECISION,
    SN_FILE_CLIPS,
    SN_FILE_ROOT_MOTION,
    SN_FILE_MASKS,
    SN_FILE_RUNTIME_MASKS,
    SN_FILE_FINE_BONES,
    SN_FILE_SOCKETS,
    SN_FILE_CONTROLLERS,
    SN_FILE_LINKS,
    SN_FILE_RULES
};

enum { SN_LIBRARY_FILE, SN_LIBRARY_PREFIX, SN_LIBRARY_RETARGET };

enum { SN_CLIP_EVENTS, SN_CLIP_FROM, SN_CLIP_RANGE };
enum { SN_EVENT_NAME, SN_EVENT_TIME };

enum { SN_ROOT_MOTION_BONE, SN_ROOT_MOTION_HEADING };

enum { SN_SOCKET_BONE, SN_SOCKET_POSITION, SN_SOCKET_ROTATION };

enum {
    SN_CONTROLLER_RANGE,
    SN_CONTROLLER_WRAP,
    SN_CONTROLLER_VALUE,
    SN_CONTROLLER_FROZEN,
    SN_CONTROLLER_SMOOTH,
    SN_CONTROLLER_TRIGGER,
    SN_CONTROLLER_FEED,
    SN_CONTROLLER_VECTOR,
    SN_CONTROLLER_ROTATION
};
enum {
    SN_FEED_TIME,
    SN_FEED_SPEED,
    SN_FEED_SIGNED_SPEED,
    SN_FEED_DIRECTION,
    SN_FEED_DISTANCE,
    SN_FEED_SIGNED_DISTANCE,
    SN_FEED_LOOK_X,
    SN_FEED_LOOK_Y,
    SN_FEED_TURNING,
    SN_FEED_TURN_IN_PLACE,
    SN_FEED_STANCE,
    SN_FEED_TILT_OFFSET,
    SN_FEED_TILT_X,
    SN_FEED_TILT_Y,
    SN_FEED_VELOCITY_X,
    SN_FEED_VELOCITY_Z,
    SN_FEED_MOVING,
    SN_FEED_TURNING_IN_PLACE,
    SN_FEED_COUNT
};

enum {
    SN_LINK_CONTROLLER,
    SN_LINK_STATE,
    SN_LINK_BONE,
    SN_LINK_MORPH,
    SN_LINK_COMPONENT,
    SN_LINK_RANGE,
    SN_LINK_CURVE,
    SN_LINK_ABOVE,
    SN_LINK_BELOW,
    SN_LINK_INTERPOLATION,
    SN_LINK_REPEAT,
    SN_LINK_WRAP_OUTPUT
};
enum { SN_CURVE_LINEAR, SN_CURVE_STEP, SN_CURVE_BEZIER };
enum { SN_POINT_AT, SN_POINT_IN, SN_POINT_OUT };

/* Each is followed by its Y and its Z. */
enum { SN_COMPONENT_POSITION = 0, SN_COMPONENT_ROTATION = 3, SN_COMPONENT_SCALE = 6 };

enum {
    SN_RULE_NAME,
    SN_RULE_ENABLED,
    SN_RULE_DETAIL,
    SN_RULE_WEIGHT,
    SN_RULE_INVERT_WEIGHT,
    SN_RULE_MODE,
    SN_RULE_BONES,
    SN_RULE_MORPHS,
    SN_RULE_CHANNELS,
    SN_RULE_OWN_KEYS /* where those of its type begin */
};
enum { SN_MODE_BLEND, SN_MODE_OVERLAY };

/* For the `space` of a rule that works on local rotations unless told otherwise. */
enum { SN_SPACE_LOCAL, SN_SPACE_MODEL };
extern const char *const sn_space_words[];

#define SN_LAYER_SPACE_KEY                                                                                   \
    {                                                                                                        \
        "space", SN_KIND_WORD,                                                                               \
            .help = "In `model` space its bones take the rotations that they have in its result as seen "    \
                    "from outside, whatever the bones above them do.",                                       \
            .words = sn_space_words                                                                          \
    }

/* The keys of every rule that plays a clip. */
enum { SN_MISSING_REST, SN_MISSING_KEEP };
extern const char *const sn_missing_words[];

#define SN_TIME_KEY                                                                                          \
    {                                                                                                        \
        "time", SN_KIND_FRACTION, .help = "Where the clip is, from 0 to 1.",                                 \
                                  .otherwise = "it plays on its own clock"                                   \
    }
#define SN_SPEED_KEY                                                                                         \
    {                                                                                                        \
        "speed", SN_KIND_QUANTITY, .help = "How fast its own clock runs; below 0 is backwards.",             \
                                   .before_pose = true, .defaults = {                                        \
                                       1                                                                     \
                                   }                                                                         \
    }
#define SN_LOOP_KEY                                                                                          \
    {                                                                                                        \
        "loop", SN_KIND_BOOLEAN, .help = "With false its own clock stops at the clip's ends.", .defaults = { \
            1                                                                                                \
        }                                                                                                    \
    }
#define SN_MISSING_KEY                                                                                       \
    {                                                                                                        \
        "missing", SN_KIND_WORD, .help = "What the clip has no keys for goes to rest, or is kept as it is.", \
                                 .words = sn_missing_words                                                   \
    }

extern const sn_key sn_file_key, sn_link_key, sn_point_key, sn_rule_key;

#endif
