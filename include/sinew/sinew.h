/* sinew: skeletal animation driven by controllers, links and rules.
 *
 * Space is glTF's: right-handed, +Y up, characters face +Z, in the model file's own units.
 * Models and animators never change once loaded, so any number of threads may share them.
 * One thread at a time may use an instance. The library has no global mutable state. */
#ifndef SINEW_H
#define SINEW_H

#include <sinew/animator.h>
#include <sinew/crowd.h>
#include <sinew/ground.h>
#include <sinew/instance.h>
#include <sinew/loading.h>
#include <sinew/locomotion.h>
#include <sinew/masks.h>
#include <sinew/model.h>
#include <sinew/playing.h>
#include <sinew/reload.h>
#include <sinew/rules.h>
#include <sinew/saving.h>
#include <sinew/types.h>

#endif
