/* Puts each animator file together, and the whole import. */
#include <string.h>

#include "base/limits.h"
#include "export/gltf_write.h"
#include "export/quote.h"
#include "import/converting.h"
#include "import/model.h"

/* Nested sub-animators can be connected in more ways than there is time for. */
enum { MOST_FILES = 1000 };

sn_converting sn_start_converting(sn_importing *import, const sn_source *source, int depth) {
    sn_converting file = {.import = import, .arena = import->arena, .source = source, .depth = depth};
    sn_read_controllers(&file);
    return file;
}

static sn_bytes convert_file(sn_converting *file, const char *model) {
    sn_item *links = sn_convert_links(file);
    sn_item *rules = sn_convert_rules(file, file->source->root);
    sn_item *root = sn_object(file->arena);
    sn_put_double(root, "version", 1);
    sn_put_string(root, "comment", sn_format(file->arena, "From %s", sn_file_name(file->source->path)));
    sn_put_string(root, "model", model);
    if (file->uses_mask) {
        sn_put(sn_put(root, "masks", sn_object(file->arena)), SN_ANIMATED_MASK,
               sn_bone_names(file->import, &file->import->bones));
    }
    sn_put_filled(root, "controllers", sn_convert_controllers(file));
    sn_put_filled(root, "links", links);
    sn_put(root, "rules", rules);
    sn_xml_skip(file->source->root, "display rig bone vertexPositionSet");
    sn_xml_warn_of_unknown(file->source->root);
    return sn_document_text(root);
}

static const char *add_file(sn_importing *import, const char *name, sn_bytes content) {
    *SN_PUSH(import->arena, import->result.files, import->result.count) = (sn_imported_file){name, content};
    return name;
}

/* Names are told apart without their case, as some file systems do. */
static const char *inner_file_name(sn_importing *import, const sn_source *source) {
    char *stem =
        sn_copy_text(import->arena, sn_printable(import->arena, sn_file_stem(import->arena, source->path)));
    char *lower = sn_copy_text(import->arena, stem);
    for (char *at = lower; *at; at++) {
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    }
    const char *number = sn_unique_name(import->arena, &import->file_names, lower) + strlen(lower);
    return sn_format(import->arena, "%s.%s%s.json", import->stem, stem, number);
}

static const char *use_key(const sn_converting *file) {
    char *live = SN_NEW(file->arena, char, file->controller_count + 1);
    for (int32_t i = 0; i < file->controller_count; i++) {
        live[i] = file->controllers[i].is_live ? '+' : '-';
    }
    return sn_format(file->arena, "%s %s", live, file->source->path);
}

sn_converted sn_convert_inner(sn_converting *file) {
    sn_importing *import = file->import;
    const char *key = use_key(file);
    if (sn_names_find(&import->use_keys, key) == SINEW_NONE) {
        file->is_inner = true;
        const sn_bytes text = convert_file(file, NULL);
        sn_check_limit(file->arena->load, NULL, (uint64_t)import->use_count + 1, MOST_FILES, "sub-animators");
        sn_names_add(&import->use_keys, import->arena, key, import->use_count);
        *SN_PUSH(import->arena, import->uses, import->use_count) =
            (sn_converted){add_file(import, inner_file_name(import, file->source), text), file->controllers,
                           file->reads_pose};
    }
    return import->uses[sn_names_find(&import->use_keys, key)];
}

static bool rules_may_scale(const sn_xml *parent) {
    for (const sn_xml *child = parent->children; child; child = child->next) {
        const bool sets_size = strcmp(child->name, "enableSize") == 0 && sn_xml_as_flag(child->text) &&
                               sn_is_listed(parent->name, "ruleBoneTransformator ruleStateManipulator");
        const bool limits_size =
            sn_is_listed(child->name, "enableScaleMin enableScaleMax") && *child->attributes;
        if (sets_size || limits_size || rules_may_scale(child)) {
            return true;
        }
    }
    return false;
}

static bool may_scale(const sn_old_files *sources) {
    bool scales = false;
    for (int32_t i = 0; i < sources->animator_count; i++) {
        scales = scales || rules_may_scale(sources->animators[i]->root);
    }
    for (int32_t i = 0; i < sources->animation_count; i++) {
        scales = scales || sn_moves_scale(sources->animations[i]);
    }
    return scales;
}

sn_imported sn_import_animator(sn_arena *arena, const char *path, const char *data_root, const char *name) {
    sn_importing import = {.arena = arena,
                           .sources = sn_read_sources(arena, path, data_root),
                           .stem = sn_file_stem(arena, name)};
    import.never_scales = !may_scale(&import.sources);
    sn_read_animated(&import);
    const char *model = sn_format(arena, "%s.glb", import.stem);
    sn_converting file = sn_start_converting(&import, import.sources.animators[0], 0);
    const sn_bytes text = convert_file(&file, model);
    if (arena->load->error_count > 0) {
        sn_give_up(arena->load);
    }
    const sn_scene scene = sn_imported_scene(&import.sources);
    add_file(&import, model, sn_gltf_write(&scene, arena));
    add_file(&import, name, text);
    import.result.inputs = import.sources.paths;
    return import.result;
}
