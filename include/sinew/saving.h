/* An instance as a block of bytes: for rollback, replays and saved games.
 * A block is the same on every machine, and needs no alignment. One thread at a time may use an instance. */
#ifndef SINEW_SAVING_H
#define SINEW_SAVING_H

#include <sinew/types.h>

/* Writes all that decides an instance's outputs, now and later, with what was set since its last update.
 * Returns the block's size in bytes, and writes nothing unless `capacity` is at least that: so NULL and 0 ask
 * for the size. It varies with what the instance holds. Equal states give equal bytes. */
SINEW_API size_t sinew_save(const sinew_instance *instance, void *block, size_t capacity);

/* The most bytes that sinew_save can need for any instance of an animator. */
SINEW_API size_t sinew_save_bound(const sinew_animator *animator);

/* Brings an instance to a saved moment: its outputs are those of then, without an update, and must be asked
 * for again. `size` may be more than the block's own, and the block is not kept. It may come from any
 * instance, single or for crowds, whose animator has the same fingerprint.
 *
 * Returns false, and changes nothing, for a block of another animator or one that is cut or damaged. It does
 * not allocate, but for one case: an instance that was never switched takes room, once, for a block that was
 * saved during the fade of a sinew_switch. If memory runs out there, it returns false too. */
SINEW_API bool sinew_restore(sinew_instance *instance, const void *block, size_t size);

/* A hash of what an animator means: its keys and those of the files that it runs, its skeleton and its clips.
 * Paths, comments, spelling, meshes and the instruction set do not count. */
SINEW_API uint64_t sinew_animator_fingerprint(const sinew_animator *animator);

/* Makes an instance as it would be if just created for the animator that it has now, without allocating. Its
 * outputs must be asked for again. The first keeps its phase. The second takes another, as a fraction of its
 * clips; one that is not finite counts as 0. */
SINEW_API void sinew_reset(sinew_instance *instance);
SINEW_API void sinew_reset_to_phase(sinew_instance *instance, float phase);

#endif
