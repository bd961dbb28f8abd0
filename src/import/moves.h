/* A .deanim: clips, which the engine calls moves. Values are offsets from rest, in glTF's space. */
#ifndef SN_MOVES_H
#define SN_MOVES_H

#include "import/space.h"
#include "model/scene.h"

typedef struct sn_move_key {
    double frame;
    sn_triple value; /* degrees for a rotation; a weight is the first number */
} sn_move_key;

/* Frames never fall. Without keys it stays at rest. */
typedef struct sn_move_track {
    uint32_t count;
    sn_move_key *keys;
} sn_move_track;

typedef struct sn_move {
    const char *name;
    const char *clip; /* its name in the model, which is given later */
    double duration;
    uint32_t frame_count;  /* the frame at `duration` */
    sn_move_track *bones;  /* position, rotation and scale for each */
    sn_move_track *morphs; /* one for each */
} sn_move;

typedef struct sn_name_list {
    int32_t count;
    const char **names;
    sn_names table;
} sn_name_list;

typedef struct sn_move_file {
    const char *path;
    sn_name_list bones, morphs, names;
    sn_move *moves; /* one for each of `names` */
} sn_move_file;

/* Gives up on a damaged file. */
sn_move_file sn_read_moves(sn_arena *arena, sn_bytes file, const char *path);

bool sn_stays_at(const sn_move_track *track, double neutral);

/* Whether any move scales a bone. */
bool sn_moves_scale(const sn_move_file *file);

/* False, and no change, if the list has the name. */
bool sn_list_name(sn_arena *arena, sn_name_list *list, const char *name);

#endif
