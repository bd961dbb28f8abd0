/* A pack's nodes, skins and meshes, read as a scene with all that scene.h promises. */
#include "base/limits.h"
#include "formats/pack_reader.h"

enum { LEAST_NODE_BYTES = 57, LEAST_MORPH_BYTES = 9, SURFACE_BYTES = 28, JOINT_BYTES = 52 };

static uint32_t *take_indices(sn_pack_reader *in, uint64_t count, uint32_t limit, sn_arena *arena) {
    uint32_t *indices = sn_take_array(in, count, sizeof *indices, arena);
    uint32_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        faults |= indices[i] >= limit;
    }
    sn_pack_require(in, !faults, "an index is out of range");
    return indices;
}

static sn_morph_target read_morph(sn_pack_reader *in, uint32_t vertex_count, sn_arena *keep) {
    sn_morph_target morph = {.name = sn_take_name(in, keep)};
    morph.count = sn_take_u32(in);
    const bool has_normals = sn_take_byte(in, 1);
    morph.vertices = take_indices(in, morph.count, vertex_count, keep);
    for (uint32_t i = 1; i < morph.count; i++) {
        sn_pack_require(in, morph.vertices[i - 1] < morph.vertices[i], "a morph's vertices are out of order");
    }
    morph.positions = sn_take_floats(in, 3 * (uint64_t)morph.count, keep);
    morph.normals = has_normals ? sn_take_floats(in, 3 * (uint64_t)morph.count, keep) : NULL;
    return morph;
}

/* Returns how many joints a skin needs for them. */
static int32_t read_influences(sn_pack_reader *in, sn_geometry *geometry, sn_arena *keep) {
    geometry->influence_count = sn_take_count(in, SN_MAX_BONES, 0);
    sn_pack_require(in, geometry->influence_count % 4 == 0, "influences do not come in fours");
    if (geometry->influence_count == 0) {
        return 0;
    }
    const uint64_t count = (uint64_t)geometry->vertex_count * (uint64_t)geometry->influence_count;
    const uint16_t *joints = geometry->joints = sn_take_array(in, count, sizeof(uint16_t), keep);
    const float *weights = geometry->weights = sn_take_floats(in, count, keep);
    int32_t last = 0;
    uint32_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        last = joints[i] > last ? joints[i] : last;
        faults |= (uint32_t)(weights[i] < 0) | (uint32_t)(weights[i] > 1);
    }
    sn_pack_require(in, !faults, "a vertex's weight is not from 0 to 1");
    return last + 1;
}

static int32_t read_geometry(sn_pack_reader in, sn_geometry *geometry, sn_arena *keep) {
    geometry->vertex_count = (uint32_t)sn_take_count(&in, INT32_MAX, 0);
    geometry->positions = sn_take_floats(&in, 3 * (uint64_t)geometry->vertex_count, keep);
    geometry->normals = sn_take_floats(&in, 3 * (uint64_t)geometry->vertex_count, keep);
    const int32_t joints_needed = read_influences(&in, geometry, keep);
    geometry->triangle_count = sn_take_u32(&in);
    geometry->triangles =
        take_indices(&in, 3 * (uint64_t)geometry->triangle_count, geometry->vertex_count, keep);
    geometry->morph_count = sn_take_count(&in, SN_MAX_MORPHS, LEAST_MORPH_BYTES);
    sn_morph_target *morphs = SN_NEW(keep, sn_morph_target, geometry->morph_count);
    for (int32_t i = 0; i < geometry->morph_count; i++) {
        morphs[i] = read_morph(&in, geometry->vertex_count, keep);
    }
    geometry->morphs = morphs;
    return joints_needed;
}

static const sn_bytes *read_images(const sn_pack *pack, sn_arena *keep, sn_arena *scratch) {
    sn_bytes *images = SN_NEW(scratch, sn_bytes, pack->counts[SN_IMAGE_SECTION]);
    for (int32_t i = 0; i < pack->counts[SN_IMAGE_SECTION]; i++) {
        sn_pack_reader in = sn_pack_section(pack, SN_IMAGE_SECTION, i);
        images[i].size = sn_take_u32(&in);
        images[i].data = sn_take_array(&in, images[i].size, 1, keep);
    }
    return images;
}

static void read_look(sn_pack_reader in, const sn_bytes *images, sn_geometry *geometry, sn_arena *keep) {
    geometry->surface_count = sn_take_count(&in, INT32_MAX, SURFACE_BYTES);
    sn_surface *surfaces = SN_NEW(keep, sn_surface, geometry->surface_count);
    uint64_t end = 0;
    for (sn_surface *surface = surfaces; surface < surfaces + geometry->surface_count; surface++) {
        surface->first_triangle = sn_take_u32(&in);
        surface->triangle_count = sn_take_u32(&in);
        sn_pack_require(&in, surface->first_triangle >= end, "surfaces overlap");
        end = (uint64_t)surface->first_triangle + surface->triangle_count;
        sn_pack_require(&in, end <= geometry->triangle_count, "a surface has triangles that its mesh lacks");
        sn_take_floats_into(&in, 4, surface->color);
        const int32_t image = sn_take_index(&in, in.pack->counts[SN_IMAGE_SECTION]);
        if (image != SINEW_NONE) {
            surface->image = images[image].data;
            surface->image_size = images[image].size;
        }
    }
    geometry->surfaces = surfaces;
    const uint64_t vertices = geometry->vertex_count;
    geometry->uvs = sn_take_byte(&in, 1) ? sn_take_floats(&in, 2 * vertices, keep) : NULL;
    geometry->colors = sn_take_byte(&in, 1) ? sn_take_floats(&in, 3 * vertices, keep) : NULL;
}

/* Returns how many joints each needs. */
static const int32_t *read_geometries(const sn_pack *pack, sn_scene *scene, sn_arena *keep,
                                      sn_arena *scratch) {
    scene->geometry_count = pack->counts[SN_MESH_SECTION];
    sn_geometry *geometries = SN_NEW(scratch, sn_geometry, scene->geometry_count);
    int32_t *joints_needed = SN_NEW(scratch, int32_t, scene->geometry_count);
    const sn_bytes *images = pack->load->options.appearance ? read_images(pack, keep, scratch) : NULL;
    for (int32_t i = 0; i < scene->geometry_count; i++) {
        joints_needed[i] = read_geometry(sn_pack_section(pack, SN_MESH_SECTION, i), &geometries[i], keep);
        if (images) {
            read_look(sn_pack_section(pack, SN_LOOK_SECTION, i), images, &geometries[i], keep);
        }
    }
    scene->geometries = geometries;
    return joints_needed;
}

static void read_skins(const sn_pack *pack, sn_scene *scene, sn_arena *scratch) {
    scene->skin_count = pack->counts[SN_SKIN_SECTION];
    sn_scene_skin *skins = SN_NEW(scratch, sn_scene_skin, scene->skin_count);
    for (int32_t i = 0; i < scene->skin_count; i++) {
        sn_pack_reader in = sn_pack_section(pack, SN_SKIN_SECTION, i);
        const int32_t count = skins[i].joint_count = sn_take_count(&in, SN_MAX_BONES, JOINT_BYTES);
        sn_pack_require(&in, count > 0, "a skin has no joints");
        skins[i].joints =
            (const int32_t *)take_indices(&in, (uint64_t)count, (uint32_t)scene->node_count, scratch);
        skins[i].inverse_binds = (const void *)sn_take_floats(&in, 12 * (uint64_t)count, scratch);
    }
    scene->skins = skins;
}

static sn_scene_node read_node(sn_pack_reader *in, const sn_scene *scene, const int32_t *joints_needed,
                               sn_arena *scratch) {
    sn_scene_node node = {.name = sn_take_name(in, scratch)};
    node.parent = sn_take_index(in, scene->node_count);
    sn_take_floats_into(in, 3, node.rest.position);
    sn_take_floats_into(in, 4, node.rest.rotation);
    sn_take_floats_into(in, 3, node.rest.scale);
    sn_require_rotation(in, node.rest.rotation);
    node.geometry = sn_take_index(in, scene->geometry_count);
    node.skin = sn_take_index(in, scene->skin_count);
    node.hidden = sn_take_byte(in, 1);
    const int32_t needed = node.geometry == SINEW_NONE ? 0 : joints_needed[node.geometry];
    sn_pack_require(in,
                    node.skin == SINEW_NONE || (needed > 0 && needed <= scene->skins[node.skin].joint_count),
                    "a node's skin does not fit its mesh");
    if (node.geometry != SINEW_NONE) {
        node.weights = sn_take_floats(in, (uint64_t)scene->geometries[node.geometry].morph_count, scratch);
    }
    return node;
}

/* A climb that meets its own trail is a cycle. One that meets an earlier trail has reached the top. */
static void refuse_cycles(const sn_pack_reader *in, const sn_scene *scene, sn_arena *scratch) {
    int32_t *trails = SN_NEW(scratch, int32_t, scene->node_count);
    for (int32_t start = 0; start < scene->node_count; start++) {
        int32_t node = start;
        for (; node != SINEW_NONE && trails[node] == 0; node = scene->nodes[node].parent) {
            trails[node] = start + 1;
        }
        sn_pack_require(in, node == SINEW_NONE || trails[node] != start + 1, "a node is its own ancestor");
    }
}

sinew_model *sn_pack_body(const sn_pack *pack, sn_arena *keep, sn_arena *scratch) {
    sn_pack_reader in = sn_pack_section(pack, SN_NODES_SECTION, 0);
    float size = 0;
    sn_take_floats_into(&in, 1, &size);
    sn_pack_require(&in, size > 1e-20F && size < 1e20F, "the model's size is out of range");
    sn_scene scene = {.node_count = sn_take_count(&in, SN_MAX_BONES, LEAST_NODE_BYTES)};
    read_skins(pack, &scene, scratch);
    const int32_t *joints_needed = read_geometries(pack, &scene, keep, scratch);
    sn_scene_node *nodes = SN_NEW(scratch, sn_scene_node, scene.node_count);
    for (int32_t i = 0; i < scene.node_count; i++) {
        nodes[i] = read_node(&in, &scene, joints_needed, scratch);
    }
    scene.nodes = nodes;
    refuse_cycles(&in, &scene, scratch);
    sinew_model *model = sn_model_body(&scene, pack->path, 0, keep, scratch);
    model->size = size;
    return model;
}

sinew_model *sn_pack_model(sn_pack *pack, sn_arena *keep, sn_arena *scratch) {
    sinew_model *model = sn_pack_body(pack, keep, scratch);
    pack->fitted = model;
    model->clips = sn_pack_clips(pack, 0, model, NULL, keep, scratch);
    return model;
}
