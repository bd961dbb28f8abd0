#include "formats/gltf.h"

#include <string.h>

#include "base/limits.h"
#include "formats/gltf_reader.h"
#include "formats/pack.h"

/* glTF 1 needs no "asset", and has objects where glTF 2 has arrays. */
static _Noreturn void refuse_other_json(sn_gltf_reader *reader) {
    const cJSON *root = reader->json.root;
    if (cJSON_IsObject(cJSON_GetObjectItemCaseSensitive(root, "nodes"))) {
        sn_gltf_fail(reader, SINEW_ERROR_UNSUPPORTED, root, "this is glTF 1; export it as glTF 2.0");
    }
    const bool is_animator = cJSON_IsObject(root) && cJSON_GetObjectItemCaseSensitive(root, "rules");
    sn_gltf_fail(reader, SINEW_ERROR_SYNTAX, root, "this is %s, not glTF 2.0: it has no \"asset\"",
                 is_animator ? "an animator" : "other JSON");
}

/* A file of any version can be read if it says that 2.0 is enough. */
static void check_version(sn_gltf_reader *reader) {
    const cJSON *root = reader->json.root;
    const cJSON *asset = cJSON_IsObject(root) ? sn_gltf_object(reader, root, "asset") : NULL;
    if (!asset) {
        refuse_other_json(reader);
    }
    const cJSON *version = sn_gltf_required(reader, asset, "version");
    const cJSON *least = sn_gltf_member(reader, asset, "minVersion");
    double needed = 0;
    if (sn_parse_number(sn_gltf_string(reader, least, ""), &needed) && needed > 2) {
        sn_gltf_fail(reader, SINEW_ERROR_UNSUPPORTED, least,
                     "the file needs glTF %.20s; export it as glTF 2.0", least->valuestring);
    }
    const char *given = cJSON_IsNumber(version) ? sn_format(reader->scratch, "%.0f", version->valuedouble)
                                                : sn_gltf_string(reader, version, "");
    if (needed != 2 && strcmp(given, "2") != 0 && strncmp(given, "2.", 2) != 0) {
        sn_gltf_fail(reader, SINEW_ERROR_UNSUPPORTED, version, "this is glTF %.20s; export it as glTF 2.0",
                     given);
    }
}

static bool can_load_with(const char *extension) {
    static const char *const known[] = {"KHR_mesh_quantization",     "KHR_animation_pointer",
                                        "KHR_node_visibility",       "KHR_node_hoverability",
                                        "KHR_node_selectability",    "GODOT_single_root",
                                        "KHR_draco_mesh_compression"};
    /* Extensions about looks or metadata cannot change a pose, whoever defines them. */
    static const char *const harmless[] = {"_materials_", "_texture_", "_lights_", "_packing_",
                                           "_technique",  "KHR_blend", "KHR_xmp"};
    for (size_t i = 0; i < SN_COUNT(known); i++) {
        if (strcmp(extension, known[i]) == 0) {
            return true;
        }
    }
    for (size_t i = 0; i < SN_COUNT(harmless); i++) {
        if (strstr(extension, harmless[i])) {
            return true;
        }
    }
    return false;
}

static void check_extensions(sn_gltf_reader *reader) {
    const cJSON *required = sn_gltf_array(reader, reader->json.root, "extensionsRequired");
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, required) {
        const char *name = sn_gltf_string(reader, item, "");
        bool meshopt =
            strcmp(name, "EXT_meshopt_compression") == 0 || strcmp(name, "KHR_meshopt_compression") == 0;
        if (meshopt ? !sn_gltf_has_meshopt() : !can_load_with(name)) {
            sn_gltf_fail(reader, SINEW_ERROR_UNSUPPORTED, item, "the file requires the extension %.80s, %s",
                         name,
                         meshopt ? "and sinew was built without meshoptimizer"
                                 : "which sinew does not read; export it without");
        }
    }
}

static sn_gltf_list limited_list(sn_gltf_reader *reader, const char *key, const char *noun, uint64_t limit,
                                 const char *what) {
    const cJSON *array = sn_gltf_array(reader, reader->json.root, key);
    sn_gltf_check_limit(reader, array, (uint64_t)cJSON_GetArraySize(array), limit, what);
    return sn_gltf_list_of(reader, reader->json.root, key, noun);
}

static void list_data(sn_gltf_reader *reader) {
    const cJSON *root = reader->json.root;
    reader->buffers = sn_gltf_list_of(reader, root, "buffers", "buffer");
    uint64_t bytes = 0;
    for (int32_t i = 0; i < reader->buffers.count; i++) {
        const cJSON *length = sn_gltf_member(reader, reader->buffers.items[i], "byteLength");
        bytes += sn_gltf_whole(reader, length, 0);
        sn_gltf_check_limit(reader, length, bytes, SN_MAX_MODEL_BYTES, "bytes of buffers");
    }
    reader->views = sn_gltf_list_of(reader, root, "bufferViews", "buffer view");
    reader->accessors = sn_gltf_list_of(reader, root, "accessors", "accessor");
    reader->buffer_data = SN_NEW(reader->scratch, sn_gltf_data, reader->buffers.count);
    reader->view_data = SN_NEW(reader->scratch, sn_gltf_data, reader->views.count);
    reader->accessor_data = SN_NEW(reader->scratch, struct sn_gltf_accessor *, reader->accessors.count);
    if (reader->extent == SN_GLTF_APPEARANCE) {
        sn_gltf_list_looks(reader);
    }
}

sn_scene sn_gltf_read(sn_bytes file, const char *path, sn_gltf_extent extent, sn_arena *keep,
                      sn_arena *scratch) {
    sn_gltf_reader reader = {.load = scratch->load,
                             .path = path,
                             .extent = extent,
                             .keep = keep,
                             .scratch = scratch,
                             .brief = sn_arena_child(scratch),
                             .input_bytes = file.size};
    sn_check_limit(reader.load, &(sn_place){.file = path}, file.size, SN_MAX_MODEL_BYTES, "bytes in a model");
    if (sn_is_pack(file)) {
        sn_gltf_fail(&reader, SINEW_ERROR_VALUE, NULL, "this is a pack, where a glTF file is needed");
    }
    static const sn_json_dialect dialect = {
        .is_exported = true,
        .caps = {{"nodes", SN_MAX_BONES, "bones"}, {"animations", SN_MAX_CLIPS, "clips"}}};
    /* The tree is the largest thing in most loads, so what comes after it gets its memory. */
    sn_arena *tree = sn_arena_child(scratch);
    reader.json = sn_json_parse_as(tree, sn_gltf_unpack(&reader, file), path, &dialect);
    check_version(&reader);
    check_extensions(&reader);

    reader.nodes = limited_list(&reader, "nodes", "node", SN_MAX_BONES, "bones");
    sn_gltf_list animations = limited_list(&reader, "animations", "animation", SN_MAX_CLIPS, "clips");
    reader.skins = sn_gltf_list_of(&reader, reader.json.root, "skins", "skin");
    reader.meshes = sn_gltf_list_of(&reader, reader.json.root, "meshes", "mesh");
    list_data(&reader);

    sn_gltf_read_morph_names(&reader);
    sn_gltf_read_nodes(&reader);
    sn_gltf_read_skins(&reader);
    sn_gltf_read_meshes(&reader);
    const sn_scene_clip *clips = sn_gltf_read_clips(&reader, &animations);
    sn_arena_free(tree);
    return (sn_scene){.node_count = reader.nodes.count,
                      .skin_count = reader.skins.count,
                      .geometry_count = reader.meshes.count,
                      .clip_count = animations.count,
                      .nodes = reader.scene_nodes,
                      .skins = reader.scene_skins,
                      .geometries = reader.geometries,
                      .clips = clips};
}
