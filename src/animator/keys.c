#include "animator/keys.h"

#include <float.h>

#include "base/limits.h"

const char *const sn_space_words[] = {[SN_SPACE_LOCAL] = "local", [SN_SPACE_MODEL] = "model", NULL};
const char *const sn_missing_words[] = {[SN_MISSING_REST] = "rest", [SN_MISSING_KEEP] = "keep", NULL};

static const sn_key their_bone_key = {"bone", SN_KIND_TEXT,
                                      .help = "The library's bone that drives it, or \"\" for none."};

static const sn_key library_keys[] = {
    [SN_LIBRARY_FILE] = {"file", SN_KIND_FILE,
                         .help = "A glTF file. Its bones and morphs match the model's by name.",
                         .required = true},
    [SN_LIBRARY_PREFIX] = {"prefix", SN_KIND_TEXT, .help = "Goes in front of the name of each of its clips.",
                           .otherwise = "none"},
    [SN_LIBRARY_RETARGET] =
        {"retarget", SN_KIND_MAP,
         .help = "Fits its clips to a model with another skeleton. `true` matches two humanoids. Pairs from "
                 "our bones to theirs mend that match, or match any other creatures.",
         .otherwise = "false", .item = &their_bone_key, .names = SN_KIND_BONE, .or_boolean = true},
};

static const sn_key event_keys[] = {
    [SN_EVENT_NAME] = {"name", SN_KIND_TEXT,
                       .help = "What the game knows it by. Many events may have one name.", .required = true},
    [SN_EVENT_TIME] = {"time", SN_KIND_NUMBER, .help = "Where it is, from the clip's start.",
                       .unit = "seconds", .required = true, .high = FLT_MAX},
};

static const sn_key event_key = {"event", SN_KIND_OBJECT,
                                 .help = "A moment of a clip that the game is told of.",
                                 .members = SN_KEYS(event_keys)};

static const sn_key clip_keys[] = {
    [SN_CLIP_EVENTS] = {"events", SN_KIND_LIST, .help = "Its events, in any order.",
                        .otherwise = "none; a cut has those of its source", .item = &event_key},
    [SN_CLIP_FROM] = {"from", SN_KIND_CLIP, .help = "Makes it a new clip, cut from this one.",
                      .otherwise = "it is a clip of the model or a library"},
    [SN_CLIP_RANGE] = {"range", SN_KIND_RANGE, .help = "The part of `from` that it plays.", .unit = "seconds",
                       .otherwise = "all of it"},
};

static const sn_key root_motion_keys[] = {
    [SN_ROOT_MOTION_BONE] = {"bone", SN_KIND_BONE,
                             .help = "The bone that carries the character over the ground.",
                             .required = true},
    [SN_ROOT_MOTION_HEADING] = {"heading", SN_KIND_BOOLEAN,
                                .help = "With false its turning stays in the pose.", .defaults = {1}},
};

static const sn_key socket_keys[] = {
    [SN_SOCKET_BONE] = {"bone", SN_KIND_BONE, .help = "The bone that it follows.", .required = true},
    [SN_SOCKET_POSITION] = {"position", SN_KIND_VECTOR, .help = "Its place in the bone's frame.",
                            .unit = "model units"},
    [SN_SOCKET_ROTATION] = {"rotation", SN_KIND_ROTATION,
                            .help = "Its rotation in the bone's frame. It looks along +Z.",
                            .defaults = {0, 0, 0, 1}},
};

static const char *const feeds[] = {[SN_FEED_TIME] = "time",
                                    [SN_FEED_SPEED] = "speed",
                                    [SN_FEED_SIGNED_SPEED] = "signed_speed",
                                    [SN_FEED_DIRECTION] = "direction",
                                    [SN_FEED_DISTANCE] = "distance",
                                    [SN_FEED_SIGNED_DISTANCE] = "signed_distance",
                                    [SN_FEED_LOOK_X] = "look_x",
                                    [SN_FEED_LOOK_Y] = "look_y",
                                    [SN_FEED_TURNING] = "turning",
                                    [SN_FEED_TURN_IN_PLACE] = "turn_in_place",
                                    [SN_FEED_STANCE] = "stance",
                                    [SN_FEED_TILT_OFFSET] = "tilt_offset",
                                    [SN_FEED_TILT_X] = "tilt_x",
                                    [SN_FEED_TILT_Y] = "tilt_y",
                                    [SN_FEED_VELOCITY_X] = "velocity_x",
                                    [SN_FEED_VELOCITY_Z] = "velocity_z",
                                    [SN_FEED_MOVING] = "moving",
                                    [SN_FEED_TURNING_IN_PLACE] = "turning_in_place",
                                    NULL};

static const sn_key controller_keys[] = {
    [SN_CONTROLLER_RANGE] = {"range", SN_KIND_RANGE, .help = "Its least and greatest value.",
                             .defaults = {0, 1}},
    [SN_CONTROLLER_WRAP] = {"wrap", SN_KIND_BOOLEAN,
                            .help = "Goes round from max to min, instead of stopping at the ends."},
    [SN_CONTROLLER_VALUE] = {"value", SN_KIND_NUMBER, .help = "Its first value, brought into the range."},
    [SN_CONTROLLER_FROZEN] = {"frozen", SN_KIND_BOOLEAN,
                              .help = "Keeps its first value. Its vector or rotation can still be set."},
    [SN_CONTROLLER_SMOOTH] = {"smooth", SN_KIND_NUMBER,
                              .help = "Follows what is set, with this time constant.", .unit = "seconds",
                              .high = FLT_MAX},
    [SN_CONTROLLER_TRIGGER] = {"trigger", SN_KIND_BOOLEAN, .help = "Goes back to min after each update."},
    [SN_CONTROLLER_FEED] =
        {"feed", SN_KIND_WORD,
         .help = "With `time`, each update advances it by dt. The others are outputs of a locomotion.",
         .otherwise = "none", .words = feeds},
    [SN_CONTROLLER_VECTOR] = {"vector", SN_KIND_VECTOR,
                              .help = "Gives it a vector too, with this first value.", .otherwise = "none"},
    [SN_CONTROLLER_ROTATION] = {"rotation", SN_KIND_ROTATION,
                                .help = "Gives it a rotation too, with this first value.",
                                .otherwise = "none"},
};

static const char *const interpolations[] = {
    [SN_CURVE_LINEAR] = "linear", [SN_CURVE_STEP] = "step", [SN_CURVE_BEZIER] = "bezier", NULL};

static const char *const components[] = {"position_x", "position_y", "position_z", "rotation_x", "rotation_y",
                                         "rotation_z", "scale_x",    "scale_y",    "scale_z",    NULL};

static const sn_key point_keys[] = {
    [SN_POINT_AT] = {"at", SN_KIND_POINT, .help = "Where it is.", .required = true},
    [SN_POINT_IN] = {"in", SN_KIND_POINT,
                     .help = "For `bezier`: the handle towards the point before, as an offset from this one, "
                             "so its x is 0 or less.",
                     .otherwise = "level, a third of the way"},
    [SN_POINT_OUT] = {"out", SN_KIND_POINT,
                      .help = "For `bezier`: the handle towards the next point, as an offset from this one. "
                              "Handles that overlap in x are shortened.",
                      .otherwise = "level, a third of the way"},
};

const sn_key sn_point_key = {"point", SN_KIND_OBJECT, .help = "A point of a curve.",
                             .members = SN_KEYS(point_keys), .shorthand = true};

static const sn_key link_keys[] = {
    [SN_LINK_CONTROLLER] = {"controller", SN_KIND_CONTROLLER, .help = "The controller that it reads.",
                            .otherwise = "it needs a `state`, a `bone` or a `morph`"},
    [SN_LINK_STATE] = {"state", SN_KIND_TEXT,
                       .help = "Instead of a controller: the weight of a state, as `machine/state`.",
                       .otherwise = "none"},
    [SN_LINK_BONE] = {"bone", SN_KIND_BONE,
                      .help = "Instead of a controller: a bone, as the rules before have left it.",
                      .otherwise = "none"},
    [SN_LINK_MORPH] = {"morph", SN_KIND_MORPH,
                       .help = "Instead of a controller: a morph's weight, as the rules before have left it.",
                       .otherwise = "none"},
    [SN_LINK_COMPONENT] =
        {"component", SN_KIND_WORD,
         .help = "What it reads of the bone, from rest and along the bone's own axes at rest: "
                 "how far it has moved, the degrees that it has turned, or the factor on its scale.",
         .otherwise = "none; a `bone` needs one", .words = components},
    [SN_LINK_RANGE] = {"range", SN_KIND_RANGE,
                       .help = "Holds the source within these values, in its own units.",
                       .otherwise = "the controller's; none for a bone or a morph"},
    [SN_LINK_CURVE] = {"curve", SN_KIND_LIST,
                       .help =
                           "Points [x, y], with x in the source's units. It is flat beyond its ends, and at "
                           "equal x the later point wins.",
                       .otherwise = "0 to 1 over the range; without a range, the source itself",
                       .item = &sn_point_key},
    [SN_LINK_ABOVE] = {"above", SN_KIND_NUMBER, .help = "Instead of a curve: 1 above this value, else 0.",
                       .otherwise = "none"},
    [SN_LINK_BELOW] = {"below", SN_KIND_NUMBER, .help = "Instead of a curve: 1 below this value, else 0.",
                       .otherwise = "none"},
    [SN_LINK_INTERPOLATION] = {"interpolation", SN_KIND_WORD,
                               .help = "Joins the points by straight lines, holds each until the next, or "
                                       "bends the lines by the points' handles.",
                               .words = interpolations},
    [SN_LINK_REPEAT] = {"repeat", SN_KIND_WHOLE,
                        .help = "Runs through the curve this many times over the range.", .defaults = {1},
                        .low = 1, .high = INT32_MAX},
    [SN_LINK_WRAP_OUTPUT] = {"wrap_output", SN_KIND_BOOLEAN,
                             .help = "Keeps only the result's fraction, so that 1 becomes 0."},
};

const sn_key sn_link_key = {"link", SN_KIND_OBJECT,
                            .help = "Turns a controller, a state, a bone or a morph into a rule's input.",
                            .members = SN_KEYS(link_keys)};

static const char *const modes[] = {[SN_MODE_BLEND] = "blend", [SN_MODE_OVERLAY] = "overlay", NULL};

/* In the order of sn_channel. */
static const char *const channels[] = {"position", "rotation", "scale", NULL};

static const sn_key rule_keys[] = {
    [SN_RULE_NAME] = {"name", SN_KIND_TEXT,
                      .help = "A label for people. Games find a machine or a slot by it.",
                      .otherwise = "none"},
    [SN_RULE_ENABLED] = {"enabled", SN_KIND_BOOLEAN, .help = "With false it is checked, but does nothing.",
                         .defaults = {1}},
    [SN_RULE_DETAIL] = {"detail", SN_KIND_WHOLE,
                        .help = "It is left out for an instance whose level of detail is lower.",
                        .high = INT32_MAX},
    [SN_RULE_WEIGHT] =
        {"weight", SN_KIND_FRACTION,
         .help =
             "How much of it shows, from 0 to 1. Additive rules, overlays and a blend's children may pass 1.",
         .defaults = {1}},
    [SN_RULE_INVERT_WEIGHT] =
        {"invert_weight", SN_KIND_BOOLEAN,
         .help = "Takes 1 minus the whole of `weight`, so that it shows unless that holds."},
    [SN_RULE_MODE] =
        {"mode", SN_KIND_WORD,
         .help = "Goes from the pose so far towards its result, or adds its result's offset from rest.",
         .words = modes},
    [SN_RULE_BONES] = {"bones", SN_KIND_BONES,
                       .help = "The bones that it may change, each by a weight from 0 to 1.",
                       .otherwise = "all, or none if it lists `morphs`", .high = 1},
    [SN_RULE_MORPHS] = {"morphs", SN_KIND_LIST, .help = "The morphs that it may change.",
                        .otherwise = "all, or none if it lists `bones`",
                        .item = &(const sn_key){.name = "morph", .kind = SN_KIND_MORPH}},
    [SN_RULE_CHANNELS] = {"channels", SN_KIND_LIST, .help = "What it may change of a bone.",
                          .otherwise = "all",
                          .item =
                              &(const sn_key){.name = "channel", .kind = SN_KIND_WORD, .words = channels}},
};

const sn_key sn_rule_key = {"rule", SN_KIND_RULE, .help = "One step from the rest pose to the final one.",
                            .members = SN_KEYS(rule_keys)};

static const sn_key library_key = {"library", SN_KIND_OBJECT, .help = "A file of more clips.",
                                   .members = SN_KEYS(library_keys), .shorthand = true};

static const sn_key clip_key = {"clip", SN_KIND_OBJECT,
                                .help = "What glTF cannot say of a clip, or a new clip cut from another.",
                                .members = SN_KEYS(clip_keys)};

static const sn_key mask_key = {"mask", SN_KIND_BONES, .help = "A selection of bones.", .high = 1};

static const sn_key socket_key = {"socket", SN_KIND_OBJECT,
                                  .help = "A frame on a bone, for a camera or a prop.",
                                  .members = SN_KEYS(socket_keys)};

static const sn_key controller_key = {"controller", SN_KIND_OBJECT, .help = "A value that the game sets.",
                                      .members = SN_KEYS(controller_keys)};

static const sn_key file_keys[] = {
    [SN_FILE_VERSION_KEY] = {"version", SN_KIND_WHOLE, .help = "The version of this format.", .defaults = {1},
                             .low = 1, .high = SN_FILE_VERSION},
    [SN_FILE_MODEL] = {"model", SN_KIND_FILE,
                       .help = "The glTF file with the skeleton, its clips and any meshes.",
                       .otherwise = "the game must give one"},
    [SN_FILE_LIBRARIES] = {"libraries", SN_KIND_LIST, .help = "Files of more clips.", .otherwise = "none",
                           .item = &library_key, .most = SN_MAX_CLIPS},
    [SN_FILE_PRECISION] = {"precision", SN_KIND_NUMBER,
                           .help = "A factor on how far compression may move a clip; 0 keeps it exact.",
                           .defaults = {1}, .high = FLT_MAX},
    [SN_FILE_CLIPS] = {"clips", SN_KIND_MAP, .help = "Events and cuts, by the clip's name.",
                       .otherwise = "none", .item = &clip_key, .names = SN_KIND_TEXT, .most = SN_MAX_CLIPS},
    [SN_FILE_ROOT_MOTION] =
        {"root_motion", SN_KIND_OBJECT,
         .help = "A bone whose travel and turning leave the pose, and are reported by each update.",
         .otherwise = "none", .members = SN_KEYS(root_motion_keys), .shorthand = true},
    [SN_FILE_MASKS] = {"masks", SN_KIND_MAP, .help = "Selections of bones, by name.", .otherwise = "none",
                       .item = &mask_key, .names = SN_KIND_TEXT},
    [SN_FILE_RUNTIME_MASKS] = {"runtime_masks", SN_KIND_LIST,
                               .help = "The masks that the game may change, by `sinew_set_mask`.",
                               .otherwise = "none",
                               .item = &(const sn_key){.name = "mask", .kind = SN_KIND_TEXT},
                               .most = SN_MAX_RULES},
    [SN_FILE_FINE_BONES] =
        {"fine_bones", SN_KIND_BONES,
         .help = "Bones that stay at rest for an instance whose level of detail is lower than their "
                 "number, which is 1 in a list.",
         .otherwise = "none", .high = SN_MAX_BONE_DETAIL},
    [SN_FILE_SOCKETS] = {"sockets", SN_KIND_MAP, .help = "Frames for cameras and props, by name.",
                         .otherwise = "none", .item = &socket_key, .names = SN_KIND_TEXT},
    [SN_FILE_CONTROLLERS] = {"controllers", SN_KIND_MAP, .help = "The values that the game sets, by name.",
                             .otherwise = "none", .item = &controller_key, .names = SN_KIND_TEXT,
                             .most = SN_MAX_CONTROLLERS},
    [SN_FILE_LINKS] = {"links", SN_KIND_MAP, .help = "Curves that give the rules their inputs, by name.",
                       .otherwise = "none", .item = &sn_link_key, .names = SN_KIND_TEXT,
                       .most = SN_MAX_LINKS},
    [SN_FILE_RULES] = {"rules", SN_KIND_LIST, .help = "Applied in order, starting from the rest pose.",
                       .otherwise = "none", .item = &sn_rule_key, .most = SN_MAX_RULES},
};

const sn_key sn_file_key = {"animator", SN_KIND_OBJECT, .help = "A sinew animator.",
                            .members = SN_KEYS(file_keys)};
