/* A .glb in the making: its JSON, and the binary data that accessors point into. Whatever cannot get memory
 * gives up the load. */
#ifndef SN_GLB_H
#define SN_GLB_H

#include <cjson/cJSON.h>

#include "base/files.h"
#include "model/scene.h"

enum { SN_GLB_BYTE = 5121, SN_GLB_SHORT = 5123, SN_GLB_INT = 5125, SN_GLB_FLOAT = 5126 };
enum { SN_GLB_NO_TARGET = 0, SN_GLB_VERTICES = 34962, SN_GLB_INDICES = 34963 };

/* A top-level array, which the file gets with its first item. */
typedef struct sn_glb_list {
    const char *key;
    cJSON *array;
    int32_t count;
} sn_glb_list;

typedef struct sn_glb {
    sn_arena *arena; /* for all that is needed only while writing */
    cJSON *root;
    sn_glb_list views, accessors, meshes, materials, textures, images;
    sn_bytes *pieces; /* of the binary chunk; each starts at a multiple of 4 */
    size_t piece_count;
    uint64_t size;
    const uint8_t **image_data; /* of each image so far, to write a shared one once */
    size_t image_count;
} sn_glb;

sn_glb sn_glb_make(sn_arena *arena);

/* The whole file. */
sn_bytes sn_glb_finish(sn_glb *glb, sn_arena *keep);

/* Each adds a member to an object or, with a NULL key, an item to an array. Keys are not copied. */
cJSON *sn_glb_object(sn_glb *glb, cJSON *parent, const char *key);
cJSON *sn_glb_array(sn_glb *glb, cJSON *parent, const char *key);
void sn_glb_number(sn_glb *glb, cJSON *parent, const char *key, double number);
void sn_glb_floats(sn_glb *glb, cJSON *parent, const char *key, const float *numbers, int32_t count);
void sn_glb_text(sn_glb *glb, cJSON *parent, const char *key, const char *text); /* nothing for NULL */

/* A new object at the end of a list. */
cJSON *sn_glb_push(sn_glb *glb, sn_glb_list *list);

/* Adds to the binary chunk and returns the offset. The data must last until the file is finished. */
uint64_t sn_glb_append(sn_glb *glb, const void *data, size_t size);

/* Returns the index of a new view on all that was appended from `offset` on. */
int32_t sn_glb_view(sn_glb *glb, uint64_t offset, int32_t target);

/* An accessor that has no data yet, of `count` elements with `width` components: 1 to 4, or 16. */
cJSON *sn_glb_accessor(sn_glb *glb, int32_t component, int32_t width, uint64_t count);

/* The same with data, in a view of its own. */
cJSON *sn_glb_data(sn_glb *glb, const void *data, int32_t component, int32_t width, uint64_t count,
                   int32_t target);

/* Gives an accessor the `min` and `max` of `count` elements, at least one, of up to 4 floats. */
void sn_glb_bounds(sn_glb *glb, cJSON *accessor, const float *values, int32_t width, uint64_t count);

/* Adds the next mesh, with its materials. */
void sn_glb_mesh(sn_glb *glb, const sn_geometry *geometry);

#endif
