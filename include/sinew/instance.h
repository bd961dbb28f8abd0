/* An instance: one character's controllers, clocks and pose. One thread at a time may use it.
 * Nothing here allocates or locks, but for creating and destroying. */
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

/* The animator must outlive the instance. Returns NULL if memory runs out. Until its first update an
 * instance shows the rest pose. */
SINEW_API sinew_instance *sinew_instance_create(const sinew_animator *animator,
                                                const sinew_instance_options *options);

/* Takes NULL too. */
SINEW_API void sinew_instance_destroy(sinew_instance *instance);

/* The bytes that the instance took from its allocator. */
SINEW_API size_t sinew_instance_size(const sinew_instance *instance);

/* ---- Inputs. They show after the next update. A setter returns false, and changes nothing, for an unknown
 * handle, a value that is not finite, or the value of a frozen controller. */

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

/* Brings every controller with `smooth` to what it was set to, at once: for spawning and teleporting. */
SINEW_API void sinew_settle(sinew_instance *instance);

/* The controller's value, as far as smoothing has brought it; 0 for an unknown handle. */
SINEW_API float sinew_value(const sinew_instance *instance, sinew_controller controller);

/* Places the model in the world, for rules that are `relative_to` it. Outputs stay in model space. */
SINEW_API bool sinew_set_transform(sinew_instance *instance, const sinew_transform *transform);

/* The level of detail, from 0 up. Rules and `fine_bones` that the animator marks with a higher one are left
 * out. */
#define SINEW_FULL_DETAIL INT32_MAX
SINEW_API bool sinew_set_detail(sinew_instance *instance, int32_t detail);

/* Each fills a snapshot: with the last update's pose, whatever was set since; with a clip's pose at a time in
 * seconds; or with one local transform per bone and one weight per morph (NULL: those at rest). */
SINEW_API bool sinew_capture(sinew_instance *instance, sinew_snapshot snapshot);
SINEW_API bool sinew_store_frame(sinew_instance *instance, sinew_snapshot snapshot, sinew_clip clip,
                                 float seconds);
SINEW_API bool sinew_store_pose(sinew_instance *instance, sinew_snapshot snapshot,
                                const sinew_transform *local_pose, const float *morph_weights);

/* Moves time on by `dt` seconds (0 if negative or not finite) and takes in the inputs. */
SINEW_API void sinew_update(sinew_instance *instance, float dt);

/* ---- Outputs. Each is worked out when first asked for, from the inputs as the last update saw them.
 * Arrays belong to the instance and are good until its next update. */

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
