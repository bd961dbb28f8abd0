/* A torch, a keypad and a gun, so that pictures of the animators explain themselves. Each is shrunk to a
 * point until the morph of its name is set to 1. */
#ifndef MANNEQUIN_PROPS_H
#define MANNEQUIN_PROPS_H

#include "mesh.h"

/* The torch lies in the right fist, this many degrees from the thumb's side towards the fingers. */
#define TORCH_TILT 50.0F

/* The middle of the keys' faces. */
#define PAD_X (-0.12F)
#define PAD_Y 1.32F
#define PAD_Z 0.56F

/* The gun's own frame has its origin in the grip, and the barrel along +Z. These lie that far along it. */
#define GUN_MAGAZINE 0.11F
#define GUN_FOREGRIP 0.215F
#define GUN_BUTT (-0.25F)

/* Where a fist holds an upright grip, in the hand's frame. */
frame grip_in_hand(body_side side);

/* In the right hand's frame. */
sn_geometry make_torch(sn_arena *arena);
sn_geometry make_gun(sn_arena *arena);

/* In model space. */
sn_geometry make_pad(sn_arena *arena);

#endif
