/* An instance: one character's controllers, clocks and pose. One thread at a time may use it.
 * Nothing here allocates or locks, but for creating, switching and destroying. What a function is given by
 * pointer is copied, unless it says otherwise. Lengths are in the model's units. */
#ifndef SINEW_INSTANCE_H
#define SINEW_INSTANCE_H

#include <sinew/loading.h>

/* All zero, or a NULL pointer, gives the defaults. */
typedef struct sinew_instance_options {
    sinew_allocator allocator; /* the animator's by default */
    float phase;               /* where looping clocks start, as a fraction of their clips */
    /* Holds its state and no outputs, for sinew_pose_crowd alone: the output functions below give NULL or
     * false. */
    bool crowd;
    uint64_t reserved[8]; /* leave zero */
} sinew_instance_options;

/* The caller owns the instance, and the animator must last as long as the instance has it. Threads may create
 * instances of one animator at once, if the allocator allows. Returns NULL if memory runs out. Until its
 * first update an instance shows the rest pose. */
SINEW_API sinew_instance *sinew_instance_create(const sinew_animator *animator,
                                                const sinew_instance_options *options);

/* Takes NULL too. */
SINEW_API void sinew_instance_destroy(sinew_instance *instance);

/* The bytes that the instance took from its allocator. */
SINEW_API size_t sinew_instance_size(const sinew_instance *instance);

/* The animator that it was created with or last switched to, which it does not own. */
SINEW_API const sinew_animator *sinew_instance_animator(const sinew_instance *instance);

/* All zero, or a NULL pointer, gives the defaults. */
typedef struct sinew_switch_options {
    float fade;             /* seconds over which the old pose gives way, evenly; 0 cuts at the next update */
    float phase;            /* where looping clocks start, as a fraction of their clips */
    bool reset_controllers; /* starts them all at their first values, instead of keeping them by name */
    /* For an edited version of the same file: clocks, shared phases, times in states, fades and one-shots go
     * on from where they are, instead of starting again. */
    bool carry_on;
    uint64_t reserved[8]; /* leave zero */
} sinew_switch_options;

/* Gives an instance another animator, or its own afresh. It shows the pose that it had until the next update,
 * and then fades from that; a switch during a fade starts from the pose as it is. Controllers, stored poses,
 * changed masks and machines' states are kept by name, and so are bones and morphs if the model is another.
 *
 * The new animator must last as long as the instance has it, and the old one is no longer needed. The
 * instance takes the new one's handles and workspaces, and output arrays must be asked for again. Both
 * animators are only read, so other threads may go on using them. It allocates from the instance's allocator.
 * Returns false, and changes nothing, if memory runs out, `animator` is NULL, `fade` is negative, or an
 * option is not finite. */
SINEW_API bool sinew_switch(sinew_instance *instance, const sinew_animator *animator,
                            const sinew_switch_options *options);

/* ---- Inputs. They show after the next update. A setter returns false, and changes nothing, for an unknown
 * handle, a value that is not finite, a rotation of length 0, a controller of another kind, or the value of a
 * frozen one. */

/* A jump to a value in the controller's own units, clamped or wrapped into its range. A controller with
 * `smooth` follows the value over the next updates. */
SINEW_API bool sinew_set(sinew_instance *instance, sinew_controller controller, float value);

/* Travel by a signed amount, across any number of wraps. It is never smoothed. */
SINEW_API bool sinew_advance(sinew_instance *instance, sinew_controller controller, float delta);

/* For a controller with a `vector`. With a `rotation` it takes degrees about X, Y and Z, as Ry·Rx·Rz. */
SINEW_API bool sinew_set_vector(sinew_instance *instance, sinew_controller controller, float x, float y,
                                float z);

/* For a controller with a `rotation`: a quaternion of any length but 0. */
SINEW_API bool sinew_set_rotation(sinew_instance *instance, sinew_controller controller, float x, float y,
                                  float z, float w);

/* Brings every controller with `smooth` to what it was set to, at once, and has the next update put springs
 * at rest and plant locked feet anew: for spawning and teleporting. */
SINEW_API void sinew_settle(sinew_instance *instance);

/* The controller's value, as far as smoothing has brought it; 0 for an unknown handle. */
SINEW_API float sinew_value(const sinew_instance *instance, sinew_controller controller);

/* Places the model in the world, for springs, feet and rules that are `relative_to` it. Outputs stay in model
 * space. */
SINEW_API bool sinew_set_transform(sinew_instance *instance, const sinew_transform *transform);

/* The level of detail, from 0 up. Rules and `fine_bones` that the animator marks with a higher one are left
 * out. False if it is negative. */
#define SINEW_FULL_DETAIL INT32_MAX
SINEW_API bool sinew_set_detail(sinew_instance *instance, int32_t detail);

/* Each fills a snapshot: with the last update's pose, whatever was set since; with a clip's pose at a time in
 * seconds; or with one local transform per bone and one weight per morph (NULL: those at rest). */
SINEW_API bool sinew_capture(sinew_instance *instance, sinew_snapshot snapshot);
SINEW_API bool sinew_store_frame(sinew_instance *instance, sinew_snapshot snapshot, sinew_clip clip,
                                 float seconds);
SINEW_API bool sinew_store_pose(sinew_instance *instance, sinew_snapshot snapshot,
                                const sinew_transform *local_pose, const float *morph_weights);

/* Has an instance's rules start from the pose of `below` instead of the rest pose, and mixes their result
 * over that by a weight, held within 0 to 1. It copies the pose of the last update of `below`, and keeps no
 * pointer: so each frame update `below`, call this, update `layer`, and read the outputs of `layer`. NULL
 * stands for the rest pose. No other thread may use either instance during the call.
 *
 * False unless the animator of `layer` was loaded with the option `layer`, both models have the same bones
 * and morphs, and `below` was made without the option `crowd`. */
SINEW_API bool sinew_layer_over(sinew_instance *layer, sinew_instance *below, float weight);

/* Moves time on by `dt` seconds (0 if negative or not finite) and takes in the inputs. */
SINEW_API void sinew_update(sinew_instance *instance, float dt);

/* ---- Outputs. Each is worked out when first asked for, from the inputs as the last update saw them.
 * Arrays belong to the instance and are good until its next update or switch. */

/* One per bone, relative to its parent. */
SINEW_API const sinew_transform *sinew_local_pose(sinew_instance *instance);

/* One per bone, from the bone's frame to model space. */
SINEW_API const sinew_mat3x4 *sinew_model_pose(sinew_instance *instance);

/* One per joint of a skin: its model pose times its inverse bind matrix. NULL for an unknown skin. */
SINEW_API const sinew_mat3x4 *sinew_palette(sinew_instance *instance, int32_t skin);

/* One per morph of the model. */
SINEW_API const float *sinew_morph_weights(sinew_instance *instance);

/* From the socket's frame, which looks along +Z with +Y up, to model space. False for an unknown socket. */
SINEW_API bool sinew_socket_pose(sinew_instance *instance, sinew_socket socket, sinew_mat3x4 *out);

/* Morphs and skins a mesh on the CPU, into model space: three floats per vertex in `positions`, and in
 * `normals` unless that is NULL. Normals have length 1, or 0 where the mesh has none. False for an unknown
 * mesh. */
SINEW_API bool sinew_skin_mesh(sinew_instance *instance, int32_t mesh, float *positions, float *normals);

#endif
