/* The mannequin's clips, each a function from time to a pose. */
#ifndef MANNEQUIN_CLIPS_H
#define MANNEQUIN_CLIPS_H

#include "mesh.h"
#include "posing.h"

enum { FRAMES_PER_SECOND = 30 };

typedef struct motion {
    const char *name;
    int frames; /* there is one more key than this */
    pose (*pose_at)(const struct motion *clip, float seconds);
    const void *settings;
    float direction; /* 1 or -1 for forward or back, left or right, up or down; else 0 */
} motion;

typedef struct motion_list {
    const motion *motions;
    size_t count;
} motion_list;

/* Walking, running and turning. In all of them the left foot is halfway through its time on the ground at
 * the start, and the right foot at the middle. */
motion_list gaits(void);

/* More of the same kind, which come later in the file: the fastest, and those between the others. */
motion_list sprint(void);
motion_list more_gaits(void);

/* Standing, looking and pressing a button. */
motion_list actions(void);

/* Aiming, shooting, reloading and being hit. */
motion_list gunplay(void);

/* A jump in three parts, a roll and a death. */
motion_list stunts(void);

/* Keys at every frame for what moves, one for what is held, none for what stays at rest. Bones are nodes. */
sn_scene_clip record(sn_arena *arena, const motion *clip, const mesh *skin, int32_t face_node);

#endif
