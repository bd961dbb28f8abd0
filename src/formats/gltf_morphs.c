/* Morph targets: their names, and the vertices that they move. */
#include <string.h>

#include "base/limits.h"
#include "formats/gltf_mesh.h"

/* `extras` is the user's, so anything there that is not a name is passed over. */
static void take_names(sn_gltf_reader *reader, const cJSON *owner, sn_morph_target *morphs, int32_t count) {
    const cJSON *extras = sn_gltf_member(reader, owner, "extras");
    const cJSON *names = cJSON_IsObject(extras) ? sn_gltf_member(reader, extras, "targetNames") : NULL;
    const cJSON *item = names && cJSON_IsArray(names) ? names->child : NULL;
    for (int32_t i = 0; i < count && item; i++, item = item->next) {
        if (!morphs[i].name) {
            morphs[i].name = sn_gltf_name(reader->keep, item);
        }
    }
}

static void name_morphs(sn_gltf_reader *reader, const cJSON *mesh, sn_geometry *geometry) {
    const cJSON *primitives = sn_gltf_array(reader, mesh, "primitives");
    const cJSON *primitive = NULL;
    cJSON_ArrayForEach (primitive, primitives) {
        const cJSON *targets = sn_gltf_array(reader, primitive, "targets");
        int32_t count = cJSON_GetArraySize(targets);
        sn_gltf_check_limit(reader, targets, (uint64_t)count, SN_MAX_MORPHS, "morphs");
        geometry->morph_count = count > geometry->morph_count ? count : geometry->morph_count;
    }
    if (geometry->morph_count == 0) {
        return;
    }
    sn_morph_target *morphs = SN_NEW(reader->keep, sn_morph_target, geometry->morph_count);
    take_names(reader, mesh, morphs, geometry->morph_count);
    cJSON_ArrayForEach (primitive, primitives) {
        take_names(reader, primitive, morphs, geometry->morph_count);
    }
    geometry->morphs = morphs;
}

void sn_gltf_read_morph_names(sn_gltf_reader *reader) {
    reader->geometries = SN_NEW(reader->keep, sn_geometry, reader->meshes.count);
    for (int32_t i = 0; i < reader->meshes.count; i++) {
        name_morphs(reader, reader->meshes.items[i], &reader->geometries[i]);
    }
}

/* A morph that is being gathered. While `vertices` is NULL it is only measured. */
typedef struct gathered_morph {
    uint32_t count;
    bool has_normals;
    uint32_t *vertices;
    float *positions, *normals;
} gathered_morph;

static sn_gltf_deltas target_deltas(sn_gltf_reader *reader, const sn_gltf_primitive *primitive,
                                    const cJSON *target, const char *name) {
    sn_gltf_accessor *accessor = sn_gltf_attribute(reader, primitive, target, name, SN_VEC3 | SN_REALS);
    return accessor ? *sn_gltf_deltas_of(reader, accessor) : (sn_gltf_deltas){0};
}

static uint32_t next_vertex(const sn_gltf_deltas *deltas) {
    return deltas->count > 0 ? deltas->indices[0] : UINT32_MAX;
}

/* Takes the first delta off the list if it is that vertex's, and puts it in a slot of `out`, if any. */
static void take_delta(sn_gltf_deltas *deltas, uint32_t vertex, float *out, size_t slot) {
    if (deltas->count == 0 || deltas->indices[0] != vertex) {
        return;
    }
    if (out) {
        memcpy(out + 3 * slot, deltas->values, 3 * sizeof *out);
    }
    *deltas = (sn_gltf_deltas){deltas->count - 1, deltas->indices + 1, deltas->values + 3};
}

static void gather_target(sn_gltf_reader *reader, const sn_gltf_primitive *primitive, const cJSON *target,
                          gathered_morph *morph) {
    sn_gltf_deltas positions = target_deltas(reader, primitive, target, "POSITION");
    sn_gltf_deltas normals = target_deltas(reader, primitive, target, "NORMAL");
    sn_gltf_spend(reader, target, 2 * ((uint64_t)positions.count + normals.count));
    morph->has_normals |= normals.count > 0;
    for (; positions.count > 0 || normals.count > 0; morph->count++) {
        uint32_t vertex =
            next_vertex(next_vertex(&positions) < next_vertex(&normals) ? &positions : &normals);
        if (morph->vertices) {
            morph->vertices[morph->count] = primitive->first_vertex + vertex;
        }
        take_delta(&positions, vertex, morph->positions, morph->count);
        take_delta(&normals, vertex, morph->normals, morph->count);
    }
}

static void gather(sn_gltf_reader *reader, const sn_gltf_mesh *mesh, gathered_morph *morphs) {
    for (int32_t i = 0; i < mesh->primitive_count; i++) {
        const cJSON *targets = sn_gltf_array(reader, mesh->primitives[i].item, "targets");
        gathered_morph *morph = morphs;
        const cJSON *target = NULL;
        cJSON_ArrayForEach (target, targets) {
            gather_target(reader, &mesh->primitives[i], target, morph++);
        }
    }
}

void sn_gltf_read_morphs(sn_gltf_reader *reader, const sn_gltf_mesh *mesh) {
    const int32_t count = mesh->geometry->morph_count;
    gathered_morph *gathered = SN_NEW(reader->scratch, gathered_morph, count);
    gather(reader, mesh, gathered);
    /* The array is our own, made along with the names. */
    sn_morph_target *morphs = (sn_morph_target *)mesh->geometry->morphs;
    for (int32_t i = 0; i < count; i++) {
        gathered_morph *morph = &gathered[i];
        morph->vertices = SN_NEW(reader->keep, uint32_t, morph->count);
        morph->positions = SN_NEW(reader->keep, float, 3 * (uint64_t)morph->count);
        morph->normals = morph->has_normals ? SN_NEW(reader->keep, float, 3 * (uint64_t)morph->count) : NULL;
        morphs[i] = (sn_morph_target){morphs[i].name, morph->count, morph->vertices, morph->positions,
                                      morph->normals};
        morph->count = 0;
    }
    gather(reader, mesh, gathered);
}
