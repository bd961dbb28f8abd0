/* For rules that move, turn and scale bones one by one, and set morphs: frames, offsets from rest, and
 * mixing one result into the pose. All of it works on one lane. */
#ifndef SN_PLACING_H
#define SN_PLACING_H

#include "animator/preparing.h"
#include "math/matrix.h"

/* A set of a bone's channels. */
enum { SN_MOVES = 1 << SN_POSITION, SN_TURNS = 1 << SN_ROTATION, SN_SCALES = 1 << SN_SCALE };
enum { SN_PLACES = SN_MOVES | SN_TURNS | SN_SCALES };

/* Far beyond any use, and small enough to add up and to square. */
#define SN_MOST_VALUE 1e15F

typedef struct sn_placing {
    /* The rule sets these before it is declared. */
    unsigned channels;
    bool sets_morphs;
    bool needs_parents; /* their model matrices */

    sn_tree tree;
    uint32_t morph_count;
    const uint32_t *morphs; /* places in a pose */
} sn_placing;

/* Narrows the channels to the rule's own, and makes live just what it can change. */
void sn_declare_placing(const sn_preparing *prep, const sn_value *rule, sn_placing *placing);

/* Warns of a key for morphs, if it is given, in a rule that lists only bones. */
void sn_check_reaches_morphs(const sn_preparing *prep, const sn_value *rule, const sn_value *key);

void sn_prepare_placing(sn_preparing *prep, sn_selection *selection, sn_rule *rule, sn_placing *placing);

/* Changes `local` into a rule's result for a bone, and returns the channels that count. `parent` is in model
 * space, and is there only with `needs_parents`. */
typedef unsigned sn_place_bone(const void *context, const sn_matrix *parent, const sn_trs *rest,
                               sn_trs *local);

/* Mixes in each bone's result, parents first, so that each sees what became of those above it. */
void sn_place_bones(const sn_rule *rule, const sn_run *run, const sn_placing *placing, float weight,
                    float *pose, sn_place_bone *place, const void *context);

/* A channel that sizes beyond a float have spoilt is left as it is. */
void sn_mix_bone(const sn_rule *rule, const sn_run *run, sinew_bone bone, unsigned channels,
                 const sn_trs *result, float weight, float *pose);

void sn_mix_morph(const sn_rule *rule, const sn_run *run, uint32_t at, float value, float weight,
                  float *pose);

SN_INLINE sn_trs sn_trs_in(const float *pose, sinew_bone bone) {
    return view_trs(&(sn_view){(float *)pose, NULL, false}, bone);
}

SN_INLINE sn_trs sn_no_offset(void) {
    return (sn_trs){{0, 0, 0}, quat_identity(), {1, 1, 1}};
}

/* A bone's own scale is best left out of a matrix that is split again: it may be 0 or negative, and it just
 * multiplies the scale that comes out. */
SN_INLINE sn_matrix sn_unscaled_matrix(const sn_trs *trs) {
    return matrix_from_parts(trs->position, trs->rotation);
}

SN_INLINE sn_vec3 sn_column(const sn_matrix *matrix, int column) {
    return (sn_vec3){matrix->m[0][column], matrix->m[1][column], matrix->m[2][column]};
}

/* ---- frames.c */

/* An offset is a position along the bone's axes at rest, a rotation after its rest rotation, and a factor on
 * its rest scale. */
sn_trs sn_offset_from_rest(const sn_trs *rest, const sn_trs *local);
sn_trs sn_rest_with_offset(const sn_trs *rest, const sn_trs *offset);

sn_matrix sn_matrix_of(const sn_trs *trs);
sn_matrix sn_matrix_mul(const sn_matrix *a, const sn_matrix *b);

/* False if the matrix is flat, or beyond a float. */
bool sn_invert(const sn_matrix *matrix, sn_matrix *inverse);

/* Shear is lost, and a mirrored matrix gets a negative X scale. */
sn_trs sn_split(const sn_matrix *matrix);

/* These go to model space. */
sn_matrix sn_child_matrix(const sn_matrix *parent, const float *pose, sinew_bone bone);
sn_matrix sn_bone_matrix(const sn_skeleton *skeleton, const float *pose, sinew_bone bone);
sn_matrix sn_path_matrix(const sn_view *view, const sn_path *path);
sn_matrix sn_frame_matrix(const sn_view *view, const sn_frame *frame);

/* Fills and returns `matrices`: the model's first, then one for each bone of the tree. */
const sn_matrix *sn_tree_matrices(const sn_tree *tree, const float *pose, sn_matrix *matrices);

/* A rotation done any number of times, backwards below 0. */
sn_quat sn_rotation_times(sn_quat rotation, float times);

sn_quat sn_rotation_of_angles(sn_vec3 degrees);
sn_vec3 sn_angles_of_rotation(sn_quat rotation);

SN_INLINE sn_vec3 sn_between(sn_vec3 from, sn_vec3 to, float share) {
    return share == 1 ? to : vec3_add(from, vec3_scale(vec3_sub(to, from), share));
}

/* An input that is already worked out. */
SN_INLINE sn_vector_input sn_fixed_vector(sn_vec3 v) {
    return (sn_vector_input){0, {v.x, v.y, v.z, 0}};
}

#endif
