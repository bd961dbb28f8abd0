/* A node's meshes as one geometry, with its skin.
 *
 * assimp gives a vertex for each corner of a face. Each becomes a row of all its numbers, and equal rows
 * become one vertex: assimp's own joining overlooks weights and morphs. */
#include <math.h>
#include <string.h>

#include "base/hash.h"
#include "export/quote.h"
#include "math/functions.h"
#include "math/transform.h"
#include "mocap/reading.h"

/* Where a row has what. Influences follow, as joint and weight, and then morphs, as position and normal. */
enum { POSITION = 0, NORMAL = 3, UV = 6, COLOR = 8, INFLUENCES = 11, MORPH_WIDTH = 6 };

typedef struct builder {
    sn_reading *reading;
    sn_arena *brief;
    int32_t node;
    const struct aiMesh **parts;
    uint32_t part_count;

    sn_geometry geometry;
    bool has_uvs, has_colors;
    sinew_mat3x4 to_node; /* from the file's vertices */
    size_t morphs_at, width;
    float *rows;
    uint32_t *slots; /* a hash table of 1 + a row's number */
    size_t slot_count;

    int32_t joint_count;
    int32_t *joints, *node_joints; /* the second is 1 + the joint that a node is */
    sinew_mat3x4 *inverse_binds;
} builder;

static int32_t joint_of(builder *self, const struct aiBone *bone) {
    const sn_reading *reading = self->reading;
    const int32_t node = sn_names_find(&reading->node_names, bone->mName.data);
    if (node == SINEW_NONE) {
        sn_fail(self->brief->load, SINEW_ERROR_NAME, &reading->place,
                "a skin has the joint \"%.200s\", which is not in the scene",
                sn_printable(self->brief, bone->mName.data));
    }
    if (self->node_joints[node] == 0) {
        sinew_mat3x4 bind = sn_matrix_from_assimp(&bone->mOffsetMatrix);
        const float unit = reading->origins[node].unit;
        for (int row = 0; row < 3; row++) {
            for (int column = 0; column < 4; column++) {
                bind.m[row][column] *= column == 3 ? unit : unit / reading->origins[self->node].unit;
            }
            sn_need_finite(reading, bind.m[row], 4, "the bind pose", reading->nodes[node].name);
        }
        self->joints[self->joint_count] = node;
        self->inverse_binds[self->joint_count++] = bind;
        self->node_joints[node] = self->joint_count;
    }
    return self->node_joints[node] - 1;
}

/* Returns the most influences that a vertex of the part has, and writes them unless `out` is NULL. */
static int32_t list_influences(builder *self, const struct aiMesh *part, float *out) {
    int32_t *counts = SN_NEW(self->brief, int32_t, part->mNumVertices);
    int32_t most = 0;
    for (uint32_t i = 0; i < part->mNumBones; i++) {
        const struct aiBone *bone = part->mBones[i];
        const int32_t joint = joint_of(self, bone);
        for (uint32_t at = 0; at < bone->mNumWeights; at++) {
            const struct aiVertexWeight *weight = &bone->mWeights[at];
            if (!(weight->mWeight > 0) || weight->mVertexId >= part->mNumVertices) {
                continue;
            }
            const int32_t place = counts[weight->mVertexId]++;
            most = place < most ? most : place + 1;
            if (out) {
                float *pair = out + 2 * ((size_t)weight->mVertexId * self->geometry.influence_count + place);
                pair[0] = (float)joint;
                pair[1] = weight->mWeight;
            }
        }
    }
    return most;
}

static void put_point(const builder *self, const struct aiVector3D *point, float *out) {
    for (int row = 0; row < 3; row++) {
        const float *m = self->to_node.m[row];
        out[row] = (m[0] * point->x + m[1] * point->y + m[2] * point->z + m[3]) *
                   self->reading->origins[self->node].unit;
    }
}

/* The offset is a rotation and scales, so over its squared scales it is its own inverse transpose. */
static void put_normal(const builder *self, const struct aiVector3D *normal, float *out) {
    const float(*m)[4] = self->to_node.m;
    const float given[3] = {normal->x, normal->y, normal->z};
    float turned[3] = {0};
    for (int column = 0; column < 3; column++) {
        const float squared =
            m[0][column] * m[0][column] + m[1][column] * m[1][column] + m[2][column] * m[2][column];
        for (int row = 0; row < 3; row++) {
            turned[row] += m[row][column] * given[column] / squared;
        }
    }
    if (isfinite(turned[0] + turned[1] + turned[2]) && sn_normalize(turned, 3)) {
        memcpy(out, turned, sizeof turned);
    }
}

static void put_morphs(const builder *self, const struct aiMesh *part, uint32_t vertex, float *row) {
    for (uint32_t i = 0; i < part->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *shape = part->mAnimMeshes[i];
        float *moved = row + self->morphs_at + (size_t)i * MORPH_WIDTH;
        memcpy(moved, row, MORPH_WIDTH * sizeof *row);
        if (shape->mVertices && vertex < shape->mNumVertices) {
            put_point(self, &shape->mVertices[vertex], moved + POSITION);
        }
        if (shape->mNormals && part->mNormals && vertex < shape->mNumVertices) {
            put_normal(self, &shape->mNormals[vertex], moved + NORMAL);
        }
        for (int at = 0; at < MORPH_WIDTH; at++) {
            moved[at] -= row[at];
        }
    }
}

static void fill_row(const builder *self, const struct aiMesh *part, uint32_t vertex, float *row) {
    put_point(self, &part->mVertices[vertex], row + POSITION);
    if (part->mNormals) {
        put_normal(self, &part->mNormals[vertex], row + NORMAL);
    }
    if (part->mTextureCoords[0]) {
        row[UV] = part->mTextureCoords[0][vertex].x;
        row[UV + 1] = 1 - part->mTextureCoords[0][vertex].y;
    }
    const struct aiColor4D color =
        part->mColors[0] ? part->mColors[0][vertex] : (struct aiColor4D){1, 1, 1, 1};
    memcpy(row + COLOR, (float[]){color.r, color.g, color.b}, sizeof(float[3]));
    put_morphs(self, part, vertex, row);
    sn_need_finite(self->reading, row, self->width, "a vertex", self->reading->nodes[self->node].name);
}

/* Keeps the row after the last unless there is an equal one, and returns its number. */
static uint32_t keep_row(builder *self) {
    const float *row = self->rows + self->geometry.vertex_count * self->width;
    size_t slot = sn_hash_numbers(0, row, self->width, sizeof *row) % self->slot_count;
    for (; self->slots[slot] != 0; slot = (slot + 1) % self->slot_count) {
        const void *other = self->rows + (self->slots[slot] - 1) * self->width;
        if (memcmp(other, (const void *)row, self->width * sizeof *row) == 0) {
            return self->slots[slot] - 1;
        }
    }
    self->slots[slot] = ++self->geometry.vertex_count;
    return self->slots[slot] - 1;
}

static sn_surface add_part(builder *self, const struct aiMesh *part, uint32_t *triangles) {
    const size_t pairs = 2 * (size_t)self->geometry.influence_count;
    float *influences = SN_NEW(self->brief, float, (uint64_t)part->mNumVertices *pairs + 1);
    uint32_t *numbers = SN_NEW(self->brief, uint32_t, part->mNumVertices);
    list_influences(self, part, influences);
    for (uint32_t i = 0; i < part->mNumVertices; i++) {
        float *row = self->rows + self->geometry.vertex_count * self->width;
        memset(row, 0, self->width * sizeof *row);
        memcpy(row + INFLUENCES, influences + i * pairs, pairs * sizeof *row);
        fill_row(self, part, i, row);
        numbers[i] = keep_row(self);
    }
    sn_surface surface = sn_read_look(self->reading, part->mMaterialIndex);
    surface.first_triangle = self->geometry.triangle_count;
    const bool is_mirrored = sinew_decompose(&self->to_node).scale[0] < 0;
    for (uint32_t i = 0; i < part->mNumFaces; i++) {
        const struct aiFace *face = &part->mFaces[i];
        if (face->mNumIndices == 3) {
            uint32_t *corners = triangles + (size_t)self->geometry.triangle_count++ * 3;
            for (int corner = 0; corner < 3; corner++) {
                corners[is_mirrored ? 2 - corner : corner] = numbers[face->mIndices[corner]];
            }
            surface.triangle_count++;
        }
    }
    return surface;
}

static const float *column_of(const builder *self, size_t at, size_t width) {
    float *values = SN_NEW(self->reading->arena, float, (uint64_t)self->geometry.vertex_count *width);
    for (size_t i = 0; i < self->geometry.vertex_count; i++) {
        memcpy(values + i * width, self->rows + i * self->width + at, width * sizeof *values);
    }
    return values;
}

/* A vertex without any weight follows the first joint. */
static void unpack_influences(builder *self) {
    const size_t count = self->geometry.influence_count;
    uint16_t *joints = SN_NEW(self->reading->arena, uint16_t, self->geometry.vertex_count * count);
    float *weights = SN_NEW(self->reading->arena, float, self->geometry.vertex_count *count);
    for (size_t vertex = 0; vertex < self->geometry.vertex_count; vertex++) {
        const float *pairs = self->rows + vertex * self->width + INFLUENCES;
        double sum = 0;
        for (size_t i = 0; i < count; i++) {
            sum += pairs[2 * i + 1];
        }
        for (size_t i = 0; i < count; i++) {
            joints[vertex * count + i] = (uint16_t)pairs[2 * i];
            weights[vertex * count + i] = (float)(sum > 0 ? pairs[2 * i + 1] / sum : i == 0);
        }
    }
    self->geometry.joints = joints;
    self->geometry.weights = weights;
}

/* assimp calls a morph CHANNEL.SHAPE, and most programs end the channel's name with the shape's. */
static const char *morph_name(sn_arena *arena, const char *given) {
    const char *name = sn_distinct_name(arena, given);
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        const size_t length = strlen(dot + 1);
        if (length > 0 && length <= (size_t)(dot - name) && memcmp(dot - length, dot + 1, length) == 0) {
            return sn_copy_text(arena, dot + 1);
        }
    }
    return sn_copy_text(arena, name);
}

static sn_morph_target unpack_morph(const builder *self, uint32_t index) {
    sn_arena *arena = self->reading->arena;
    const float *first = self->rows + self->morphs_at + (size_t)index * MORPH_WIDTH;
    sn_morph_target morph = {0};
    uint32_t *vertices = NULL;
    for (uint32_t i = 0; i < self->geometry.vertex_count; i++) {
        const float *delta = first + i * self->width;
        bool moves = false;
        for (int at = 0; at < MORPH_WIDTH; at++) {
            moves = moves || fabsf(delta[at]) > (at < NORMAL ? 0 : 1e-5F);
        }
        if (moves) {
            *SN_PUSH(arena, vertices, morph.count) = i;
        }
    }
    float *positions = SN_NEW(arena, float, (uint64_t)morph.count * 3);
    float *normals = SN_NEW(arena, float, (uint64_t)morph.count * 3);
    for (size_t i = 0; i < morph.count; i++) {
        memcpy(positions + 3 * i, first + vertices[i] * self->width + POSITION, sizeof(float[3]));
        memcpy(normals + 3 * i, first + vertices[i] * self->width + NORMAL, sizeof(float[3]));
    }
    for (uint32_t i = 0; i < self->part_count && !morph.name; i++) {
        if (index < self->parts[i]->mNumAnimMeshes) {
            morph.name = morph_name(arena, self->parts[i]->mAnimMeshes[index]->mName.data);
        }
    }
    morph.vertices = vertices;
    morph.positions = positions;
    morph.normals = normals;
    return morph;
}

static void unpack_rows(builder *self) {
    sn_geometry *geometry = &self->geometry;
    geometry->positions = column_of(self, POSITION, 3);
    geometry->normals = column_of(self, NORMAL, 3);
    geometry->uvs = self->has_uvs ? column_of(self, UV, 2) : NULL;
    geometry->colors = self->has_colors ? column_of(self, COLOR, 3) : NULL;
    if (geometry->influence_count > 0) {
        unpack_influences(self);
    }
    sn_morph_target *morphs = SN_NEW(self->reading->arena, sn_morph_target, geometry->morph_count);
    for (int32_t i = 0; i < geometry->morph_count; i++) {
        morphs[i] = unpack_morph(self, i);
    }
    geometry->morphs = morphs;
}

static void build_geometry(builder *self) {
    sn_geometry *geometry = &self->geometry;
    uint64_t vertex_count = 0;
    uint64_t face_count = 0;
    for (uint32_t i = 0; i < self->part_count; i++) {
        const struct aiMesh *part = self->parts[i];
        const int32_t influences = (list_influences(self, part, NULL) + 3) / 4 * 4;
        geometry->influence_count =
            influences > geometry->influence_count ? influences : geometry->influence_count;
        if (part->mNumAnimMeshes > (uint32_t)geometry->morph_count) {
            geometry->morph_count = (int32_t)part->mNumAnimMeshes;
        }
        self->has_uvs = self->has_uvs || part->mTextureCoords[0];
        self->has_colors = self->has_colors || part->mColors[0];
        vertex_count += part->mNumVertices;
        face_count += part->mNumFaces;
    }
    const bool is_offset = geometry->influence_count > 0 && self->reading->quirks.binds_have_mesh_offset;
    self->to_node = is_offset ? sn_identity : self->reading->origins[self->node].mesh_offset;
    self->morphs_at = INFLUENCES + 2 * (size_t)geometry->influence_count;
    self->width = self->morphs_at + (size_t)geometry->morph_count * MORPH_WIDTH;
    self->rows = SN_NEW(self->brief, float, vertex_count * self->width);
    self->slot_count = (size_t)(2 * vertex_count + 1);
    self->slots = SN_NEW(self->brief, uint32_t, self->slot_count);

    uint32_t *triangles = SN_NEW(self->reading->arena, uint32_t, face_count * 3);
    sn_surface *surfaces = SN_NEW(self->reading->arena, sn_surface, self->part_count);
    for (uint32_t i = 0; i < self->part_count; i++) {
        surfaces[geometry->surface_count++] = add_part(self, self->parts[i], triangles);
    }
    geometry->triangles = triangles;
    geometry->surfaces = surfaces;
    unpack_rows(self);
}

/* assimp lists a channel's shapes in a row, and gives a weight other than 1 only where it has several. Those
 * share the channel's name, unless the mesh has several materials. */
static void find_in_betweens(const builder *self) {
    sn_reading *reading = self->reading;
    const struct aiMesh *part = self->parts[0];
    bool *is_in_between = SN_NEW(reading->arena, bool, self->geometry.morph_count);
    bool has_any = false;
    for (uint32_t i = 0; i + 1 < part->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *shape = part->mAnimMeshes[i];
        const struct aiAnimMesh *next = part->mAnimMeshes[i + 1];
        is_in_between[i] = shape->mWeight != 1 && shape->mWeight == next->mWeight &&
                           (self->part_count > 1 || strcmp(shape->mName.data, next->mName.data) == 0);
        has_any = has_any || is_in_between[i];
    }
    reading->origins[self->node].is_in_between = is_in_between;
    if (has_any) {
        sn_report(reading->arena->load, SINEW_WARNING, &reading->place,
                  "\"%.200s\" has in-between shapes, which become morphs without keys; bake them on export",
                  sn_printable(self->brief, reading->origins[self->node].node->mName.data));
    }
}

static builder start_builder(sn_reading *reading, int32_t node) {
    const struct aiNode *found = reading->origins[node].node;
    sn_arena *brief = sn_arena_child(reading->arena);
    const builder self = {.reading = reading,
                          .brief = brief,
                          .node = node,
                          .parts = SN_NEW(brief, const struct aiMesh *, found->mNumMeshes),
                          .part_count = found->mNumMeshes,
                          .joints = SN_NEW(brief, int32_t, reading->scene.node_count),
                          .node_joints = SN_NEW(brief, int32_t, reading->scene.node_count),
                          .inverse_binds = SN_NEW(brief, sinew_mat3x4, reading->scene.node_count)};
    for (uint32_t i = 0; i < found->mNumMeshes; i++) {
        self.parts[i] = reading->found->mMeshes[found->mMeshes[i]];
    }
    return self;
}

void sn_read_meshes(sn_reading *reading) {
    sn_arena *arena = reading->arena;
    sn_scene *scene = &reading->scene;
    sn_geometry *geometries = NULL;
    sn_scene_skin *skins = NULL;
    for (int32_t node = 0; node < scene->node_count; node++) {
        if (reading->origins[node].node->mNumMeshes == 0) {
            continue;
        }
        builder self = start_builder(reading, node);
        build_geometry(&self);
        find_in_betweens(&self);
        reading->nodes[node].geometry = scene->geometry_count;
        *SN_PUSH(arena, geometries, scene->geometry_count) = self.geometry;
        if (self.geometry.influence_count > 0) {
            reading->nodes[node].skin = scene->skin_count;
            *SN_PUSH(arena, skins, scene->skin_count) =
                (sn_scene_skin){self.joint_count, SN_COPY(arena, int32_t, self.joints, self.joint_count),
                                SN_COPY(arena, sinew_mat3x4, self.inverse_binds, self.joint_count)};
        }
        sn_arena_free(self.brief);
        sn_progress_show(reading->options->progress, "converting meshes", node + 1, scene->node_count);
    }
    scene->geometries = geometries;
    scene->skins = skins;
}
