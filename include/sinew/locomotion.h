/* Locomotion: from a player's wish to a place, a heading, a velocity and the values of an animator's
 * controllers. One thread at a time may use one. Nothing here allocates or locks, but for creating and
 * destroying.
 *
 * Units are metres, seconds and degrees. A heading of 0 faces +Z, and horizontal angles grow to the left:
 * 90 faces +X. A function that returns false has changed nothing, as it was given a value that is not finite.
 */
#ifndef SINEW_LOCOMOTION_H
#define SINEW_LOCOMOTION_H

#include <sinew/ground.h>
#include <sinew/loading.h>
#include <sinew/playing.h>

typedef struct sinew_locomotion sinew_locomotion;

/* What the body turns to while it moves. */
typedef enum sinew_facing {
    SINEW_FACE_LOOK,   /* where it looks, as in a shooter */
    SINEW_FACE_TRAVEL, /* where it goes. The look stays within its limits, and never turns the body */
    SINEW_FACE_FREELY  /* only as far as sinew_locomotion_turn asks */
} sinew_facing;

typedef enum sinew_tilting {
    SINEW_TILT_BY_NORMAL,  /* one ray, under the body */
    SINEW_TILT_BY_CORNERS, /* four rays around it, which suits stairs and long bodies */
    SINEW_TILT_LEVEL,      /* goes back to level */
    SINEW_TILT_FROZEN      /* stays as it is */
} sinew_tilting;

/* In an option, this stands for a 0 that is meant, as 0 gives the default. */
#define SINEW_ZERO (-1.0F)

/* A value follows its goal, and gets 98% of the way in about `time`. How fast it gathers speed is limited, to
 * what suits a change by `range`. */
typedef struct sinew_smoothing {
    float time, range;
} sinew_smoothing;

/* All zero, or a NULL pointer, gives the defaults, which are in brackets. */
typedef struct sinew_locomotion_options {
    sinew_allocator allocator;
    sinew_ground ground; /* (none: the height is the game's, and there is no tilt) */
    float scale;         /* of the model in the world (1). Feeds are in the world's units */

    sinew_facing facing;
    bool body_relative;    /* a wish's angles count from the body and turn with it, as for a vehicle */
    bool no_turning;       /* the heading stays, and the look keeps within its limits */
    bool no_turn_in_place; /* a standing body does not step round after the look */
    bool limit_look;       /* a look past its limits stops there, instead of dragging the body round */
    bool keep_height;      /* the height is the game's, and does not follow the ground */
    bool root_motion;      /* only sinew_locomotion_move and sinew_locomotion_place change the position */

    sinew_smoothing look_x, look_y, direction; /* (at once, 90) */
    sinew_smoothing velocity;                  /* (0.5, 4) */
    sinew_smoothing stance;                    /* (0.5, 1) */
    sinew_smoothing tilt;                      /* (0.5, 30) */

    float look_left, look_right, look_up, look_down; /* limits (90 each) */
    float turn_time;                                 /* about what a quarter turn takes (1) */
    float turn_in_place_left, turn_in_place_right;   /* the look from which it starts (70 each) */
    float turn_in_place_time;                        /* for its quarter turn (1) */

    sinew_tilting tilting;
    float tilt_left, tilt_right, tilt_up, tilt_down; /* limits (30 each) */
    float tilt_width, tilt_length;                   /* between the four rays (0.4, 0.6) */
    float step_height;                               /* how far up and down the ground is looked for (0.5) */
    uint64_t reserved[8];                            /* leave zero */
} sinew_locomotion_options;

/* Stands at the origin and faces +Z. The caller owns it, and `ground` must last as long. NULL if memory runs
 * out, or an option is not finite or not of its enum.
 */
SINEW_API sinew_locomotion *sinew_locomotion_create(const sinew_locomotion_options *options);

/* Takes NULL too. */
SINEW_API void sinew_locomotion_destroy(sinew_locomotion *locomotion);

/* Replaces all options but the allocator. False for those that creating refuses. */
SINEW_API bool sinew_locomotion_configure(sinew_locomotion *locomotion,
                                          const sinew_locomotion_options *options);

/* ---- Every frame: wish, update, apply. */

/* `direction` and `look_x` are headings in the world, unless the option `body_relative` is set. */
typedef struct sinew_wish {
    float speed; /* below 0 is away from the direction */
    float direction;
    float look_x;
    float look_y;         /* up from level */
    float stance;         /* by custom 0 is upright and 1 crouched */
    uint64_t reserved[4]; /* leave zero */
} sinew_wish;

/* It holds until the next. NULL cancels the input: it asks to stop, look ahead, stand upright and turn no
 * more. */
SINEW_API bool sinew_locomotion_wish(sinew_locomotion *locomotion, const sinew_wish *wish);

/* Moves time on by `dt` (0 if negative or not finite): turns, travels, and finds the ground. */
SINEW_API void sinew_locomotion_update(sinew_locomotion *locomotion, float dt);

/* Gives an instance its place in the world, the ground for its `feet`, and the value of every controller with
 * a `feed`. Call it before sinew_update. Distances and times are those since it was last called, so it may
 * follow any number of updates. The instance keeps the ground, as after sinew_set_ground, but no pointer to
 * the locomotion. */
SINEW_API void sinew_locomotion_apply(sinew_locomotion *locomotion, sinew_instance *instance);

/* The same for a character that is made of several instances, such as layers. */
SINEW_API void sinew_locomotion_apply_to_all(sinew_locomotion *locomotion, sinew_instance *const *instances,
                                             size_t count);

/* ---- Corrections. Positions and velocities are three floats, in the world. */

/* Puts the body where the game's physics, or a teleport, has it. */
SINEW_API bool sinew_locomotion_place(sinew_locomotion *locomotion, const float *position);

/* For a body that a wall has slowed. Its Y is not used. */
SINEW_API bool sinew_locomotion_set_velocity(sinew_locomotion *locomotion, const float *velocity);

/* Faces a heading at once, and ends any turn. The look and the direction turn with the body. */
SINEW_API bool sinew_locomotion_set_heading(sinew_locomotion *locomotion, float heading);

/* Moves and turns the body by what sinew_root_motion gives. */
SINEW_API bool sinew_locomotion_move(sinew_locomotion *locomotion, sinew_motion motion);

/* Adds to what the body still has to turn. */
SINEW_API bool sinew_locomotion_turn(sinew_locomotion *locomotion, float degrees);

/* Has the body turn to where it looks, in place of any other turn. */
SINEW_API void sinew_locomotion_face_look(sinew_locomotion *locomotion);

/* Halts at once: no velocity, no wish to move, and no turn. */
SINEW_API void sinew_locomotion_stop(sinew_locomotion *locomotion);

SINEW_API void sinew_locomotion_cancel_turn_in_place(sinew_locomotion *locomotion);

/* Brings the look, direction, velocity, stance and tilt to their goals at once: for spawning. */
SINEW_API void sinew_locomotion_settle(sinew_locomotion *locomotion);

/* ---- Outputs */

typedef struct sinew_body {
    sinew_transform transform; /* the model's place in the world, to draw it with */
    float velocity[3];
    float heading; /* from -180 up to 180 */
    float speed, signed_speed;
    float direction, look_x; /* from the body */
    float look_y;
    float turning; /* degrees a second, over the last update */
    float stance;
    float tilt_offset;    /* of the ground above the position */
    float tilt_x, tilt_y; /* above 0 where the ground is higher to the left, and ahead */
    bool is_moving;       /* it wishes to */
    bool is_turning_in_place;
    bool is_on_ground;    /* the last ray under it met the ground */
    uint64_t reserved[4]; /* zero */
} sinew_body;

SINEW_API sinew_body sinew_locomotion_body(const sinew_locomotion *locomotion);

/* ---- Saving. These work as sinew_save and sinew_restore do. A block always has the same size, and holds all
 * but the options. Restoring returns false for one that is cut, damaged or not a locomotion's. */

SINEW_API size_t sinew_locomotion_save(const sinew_locomotion *locomotion, void *block, size_t capacity);
SINEW_API bool sinew_locomotion_restore(sinew_locomotion *locomotion, const void *block, size_t size);

#endif
