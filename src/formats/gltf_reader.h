/* What the parts of the glTF reader share. Every function here gives up on a bad file. */
#ifndef SN_GLTF_READER_H
#define SN_GLTF_READER_H

#include <math.h>

#include "base/names.h"
#include "formats/gltf.h"
#include "formats/json.h"

/* An array of objects, ready for access by index. */
typedef struct sn_gltf_list {
    const char *noun; /* of one item, for messages */
    int32_t count;
    const cJSON **items;
} sn_gltf_list;

/* Bytes that are read when they are first needed. */
typedef struct sn_gltf_data {
    bool ready;
    sn_bytes bytes;
    uint32_t stride; /* of a buffer view; 0 if its elements are packed */
} sn_gltf_data;

typedef struct sn_gltf_reader {
    sn_load *load;
    const char *path;
    sn_gltf_extent extent;
    sn_arena *keep, *scratch;
    sn_arena *brief; /* emptied by whoever uses it, before they return */

    sn_json json;
    sn_bytes binary_chunk;
    sn_gltf_list buffers, views, accessors, nodes, skins, meshes, materials, textures, images;

    sn_gltf_data *buffer_data, *view_data, *image_data;
    struct sn_gltf_accessor **accessor_data;
    sn_names file_paths; /* to indices in `files` */
    sn_bytes *files;
    int32_t file_count;

    uint64_t input_bytes, work_done, cubic_keys;
    bool warned_of_draco;
    sinew_error setback; /* of the latest attempt */

    sn_scene_node *scene_nodes;
    sn_scene_skin *scene_skins;
    sn_geometry *geometries;
} sn_gltf_reader;

/* 0 for a quaternion that is too near to 0, or too long, to be normalised in floats. */
static inline double sn_gltf_rotation_length(const float q[4]) {
    double squared = 0;
    for (int i = 0; i < 4; i++) {
        squared += (double)q[i] * q[i];
    }
    return squared > 1e-30 && squared < 1e30 ? sqrt(squared) : 0;
}

/* gltf_fields.c. An `object` may be NULL, and a member that is null counts as absent. */

_Noreturn void sn_gltf_fail(sn_gltf_reader *reader, sinew_status status, const cJSON *at, const char *format,
                            ...) SN_PRINTF(4, 5);
void sn_gltf_check_limit(sn_gltf_reader *reader, const cJSON *at, uint64_t count, uint64_t limit,
                         const char *what);

/* Accounts for `values` about to be made or visited. A small file can describe a huge model, by leaving out
 * zeros or by using the same data many times; this keeps time and memory in step with its size. */
void sn_gltf_spend(sn_gltf_reader *reader, const cJSON *at, uint64_t values);

/* Runs `step` without reporting its errors; false if it gave up. Running out of memory still ends the load.
 */
bool sn_gltf_attempt(sn_gltf_reader *reader, void (*step)(void *context), void *context);

/* Why the latest attempt gave up: its message without the file and the line. */
const char *sn_gltf_last_cause(const sn_gltf_reader *reader);

/* NULL if absent. */
const cJSON *sn_gltf_member(sn_gltf_reader *reader, const cJSON *object, const char *key);
const cJSON *sn_gltf_object(sn_gltf_reader *reader, const cJSON *object, const char *key);
const cJSON *sn_gltf_array(sn_gltf_reader *reader, const cJSON *object, const char *key);
const cJSON *sn_gltf_extension(sn_gltf_reader *reader, const cJSON *object, const char *name);
const char *sn_gltf_name(sn_arena *arena, const cJSON *item);

const cJSON *sn_gltf_required(sn_gltf_reader *reader, const cJSON *object, const char *key);
sn_gltf_list sn_gltf_list_of(sn_gltf_reader *reader, const cJSON *object, const char *key, const char *noun);

/* These take an item, and give `absent` or SINEW_NONE, or leave `out` alone, for NULL. */
const char *sn_gltf_string(sn_gltf_reader *reader, const cJSON *item, const char *absent);
uint32_t sn_gltf_whole(sn_gltf_reader *reader, const cJSON *item, uint32_t absent);
float sn_gltf_float(sn_gltf_reader *reader, const cJSON *item, float absent);
int32_t sn_gltf_index(sn_gltf_reader *reader, const cJSON *item, const sn_gltf_list *list);
void sn_gltf_vector(sn_gltf_reader *reader, const cJSON *item, int count, float *out);

/* gltf_container.c */

/* Returns the JSON, and notes the binary chunk of a .glb. */
sn_bytes sn_gltf_unpack(sn_gltf_reader *reader, sn_bytes file);

/* gltf_buffers.c */

sn_bytes sn_gltf_uri(sn_gltf_reader *reader, const cJSON *uri);

/* The part of a buffer that the `buffer`, `byteOffset` and `byteLength` of `object` name. */
sn_bytes sn_gltf_buffer_range(sn_gltf_reader *reader, const cJSON *object);

const sn_gltf_data *sn_gltf_view(sn_gltf_reader *reader, const cJSON *index);

/* gltf_meshopt.c */

bool sn_gltf_has_meshopt(void);
sn_bytes sn_gltf_decompress(sn_gltf_reader *reader, const cJSON *extension);

/* The parts of the scene, in the order in which they are read. */

void sn_gltf_list_looks(sn_gltf_reader *reader);
void sn_gltf_read_morph_names(sn_gltf_reader *reader);
void sn_gltf_read_nodes(sn_gltf_reader *reader);
void sn_gltf_read_skins(sn_gltf_reader *reader);
void sn_gltf_read_meshes(sn_gltf_reader *reader);
const sn_scene_clip *sn_gltf_read_clips(sn_gltf_reader *reader, const sn_gltf_list *animations);

#endif
