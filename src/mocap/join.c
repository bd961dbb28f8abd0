/* One model from several files: the first one's nodes, moved by the takes of all. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "export/quote.h"
#include "math/transform.h"
#include "mocap/reading.h"

typedef struct joiner {
    sn_arena *arena;
    const sn_reading *model;
    int32_t clip_count;
    sn_scene_clip *clips;
    sn_names clip_names;
} joiner;

static sinew_mat3x4 below(const sinew_mat3x4 *frames, int32_t parent, const sinew_transform *local) {
    const sinew_mat3x4 matrix = sinew_compose(local);
    return parent == SINEW_NONE ? matrix : sinew_multiply(&frames[parent], &matrix);
}

/* ---- Matching nodes */

/* Without a namespace such as "mixamorig:", which changes from one export to the next. */
static const char *plain_name(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

/* For each of our nodes, theirs or SINEW_NONE. */
static const int32_t *match_nodes(sn_arena *arena, const sn_scene *ours, const sn_scene *theirs) {
    sn_names names[2] = {0};
    for (int32_t i = 0; i < theirs->node_count; i++) {
        if (theirs->nodes[i].name) {
            sn_names_add(&names[0], arena, theirs->nodes[i].name, i);
            sn_names_add(&names[1], arena, plain_name(theirs->nodes[i].name), i);
        }
    }
    int32_t *matches = SN_NEW(arena, int32_t, ours->node_count);
    bool *is_taken = SN_NEW(arena, bool, theirs->node_count);
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < ours->node_count; i++) {
            const char *name = ours->nodes[i].name;
            if (pass == 0 || matches[i] == SINEW_NONE) {
                const int32_t found =
                    sn_names_find(&names[pass], name && pass == 1 ? plain_name(name) : name);
                matches[i] = found == SINEW_NONE || is_taken[found] ? SINEW_NONE : found;
            }
            if (matches[i] != SINEW_NONE) {
                is_taken[matches[i]] = true;
            }
        }
    }
    return matches;
}

static bool hangs_alike(const sn_scene *ours, const sn_scene *theirs, const int32_t *matches, int32_t node) {
    const int32_t parent = ours->nodes[node].parent;
    const int32_t their_parent = theirs->nodes[matches[node]].parent;
    return parent == SINEW_NONE ? their_parent == SINEW_NONE
                                : their_parent != SINEW_NONE && their_parent == matches[parent];
}

static float distance(const float *a, const float *b) {
    return hypotf(hypotf(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

static bool differ(const sinew_transform *a, const sinew_transform *b) {
    static const float zero[3] = {0};
    float agreement = 0;
    for (int i = 0; i < 4; i++) {
        agreement += a->rotation[i] * b->rotation[i];
    }
    return fabsf(agreement) < 0.999999F || distance(a->scale, b->scale) > 1e-3F ||
           distance(a->position, b->position) > 1e-3F * distance(a->position, zero) + 1e-5F;
}

static bool moves(const sn_reading *file, const sn_recording *take, int32_t node,
                  const sinew_transform *from) {
    const size_t morphs = sn_node_morph_count(&file->scene, node);
    for (size_t i = 0; i < morphs * take->frame_count; i++) {
        if (take->weights[node][i] != 0) {
            return true;
        }
    }
    for (uint32_t frame = 0; frame < take->frame_count; frame++) {
        if (differ(from, &sn_recorded_pose(take, frame)[node])) {
            return true;
        }
    }
    return false;
}

static void check_fit(const joiner *self, const sn_reading *file, const int32_t *matches) {
    static const float zero[3] = {0};
    const sn_scene *ours = &self->model->scene;
    const char *model = sn_printable(self->arena, sn_file_name(self->model->file->path));
    int32_t matched = 0;
    int32_t compared = 0;
    int32_t unlike = 0;
    bool *is_used = SN_NEW(self->arena, bool, file->scene.node_count);
    for (int32_t i = 0; i < ours->node_count; i++) {
        if (matches[i] == SINEW_NONE) {
            continue;
        }
        matched++;
        is_used[matches[i]] = true;
        const float *offset = ours->nodes[i].rest.position;
        if (ours->nodes[i].parent != SINEW_NONE && hangs_alike(ours, &file->scene, matches, i)) {
            compared++;
            unlike += distance(offset, file->nodes[matches[i]].rest.position) > 0.2F * distance(offset, zero);
        }
    }
    static const char advice[] = "import it by itself, and name it in \"libraries\" with \"retarget\": true";
    if (matched == 0) {
        sn_fail(self->arena->load, SINEW_ERROR_NAME, &file->place, "it has no bone of %s; %s", model, advice);
    }
    if (2 * unlike > compared) {
        sn_report(self->arena->load, SINEW_WARNING, &file->place,
                  "its bones have other lengths or axes than those of %s, so its clips will distort that; %s",
                  model, advice);
    }
    int32_t lost = 0;
    const char *example = NULL;
    for (int32_t node = 0; node < file->scene.node_count; node++) {
        if (!is_used[node] && file->nodes[node].name &&
            moves(file, &file->takes[0], node, &file->nodes[node].rest) && lost++ == 0) {
            example = file->nodes[node].name;
        }
    }
    if (example) {
        sn_report(self->arena->load, SINEW_WARNING, &file->place,
                  "%s has no \"%.200s\"%s, whose keys are left out", model, example,
                  lost > 1 ? sn_format(self->arena, " and %d more", (int)lost - 1) : "");
    }
}

/* ---- Moving takes over */

static void copy_weights(const sn_scene *ours, const sn_scene *theirs, int32_t node, int32_t their_node,
                         const sn_recording *from, const sn_recording *to) {
    const size_t count = sn_node_morph_count(ours, node);
    const size_t their_count = sn_node_morph_count(theirs, their_node);
    for (size_t pair = 0; pair < count * their_count; pair++) {
        const size_t morph = pair / their_count;
        const size_t their_morph = pair % their_count;
        if (strcmp(ours->geometries[ours->nodes[node].geometry].morphs[morph].name,
                   theirs->geometries[theirs->nodes[their_node].geometry].morphs[their_morph].name) == 0) {
            for (size_t frame = 0; frame < from->frame_count; frame++) {
                to->weights[node][frame * count + morph] =
                    from->weights[their_node][frame * their_count + their_morph];
            }
        }
    }
}

/* Each matched node goes where theirs is in model space, whatever hangs between it and the top. */
static sn_recording moved_over(sn_arena *arena, const sn_scene *ours, const sn_scene *theirs,
                               const int32_t *matches, const sn_recording *take) {
    sn_recording made = sn_recording_make(arena, ours, take->name, take->frame_count);
    sinew_mat3x4 *frames = SN_NEW(arena, sinew_mat3x4, ours->node_count);
    sinew_mat3x4 *their_frames = SN_NEW(arena, sinew_mat3x4, theirs->node_count);
    for (uint32_t frame = 0; frame < take->frame_count; frame++) {
        sinew_transform *pose = sn_recorded_pose(&made, frame);
        const sinew_transform *their_pose = sn_recorded_pose(take, frame);
        for (int32_t i = 0; i < theirs->node_count; i++) {
            their_frames[i] = below(their_frames, theirs->nodes[i].parent, &their_pose[i]);
        }
        for (int32_t i = 0; i < ours->node_count; i++) {
            const int32_t parent = ours->nodes[i].parent;
            if (matches[i] != SINEW_NONE && hangs_alike(ours, theirs, matches, i)) {
                pose[i] = their_pose[matches[i]];
            } else if (matches[i] != SINEW_NONE) {
                const sinew_mat3x4 inverse =
                    parent == SINEW_NONE ? sn_identity : sn_inverse_of(&frames[parent]);
                const sinew_mat3x4 local = sinew_multiply(&inverse, &their_frames[matches[i]]);
                pose[i] = sinew_decompose(&local);
            }
            frames[i] = below(frames, parent, &pose[i]);
        }
    }
    for (int32_t i = 0; i < ours->node_count; i++) {
        if (matches[i] != SINEW_NONE) {
            copy_weights(ours, theirs, i, matches[i], take, &made);
        }
    }
    made.times = take->times;
    return made;
}

/* ---- Clips */

/* "hero@walk.fbx" is how Unity's users name a file of clips. */
static const char *clip_name(joiner *self, const sn_reading *file, const sn_recording *take) {
    const char *stem = sn_printable(self->arena, sn_file_stem(self->arena, file->file->path));
    const char *at = strrchr(stem, '@');
    const char *name = at && at[1] ? at + 1 : stem;
    if (file->take_count > 1) {
        name = *take->name ? take->name : name;
    } else if (file == self->model && !sn_is_stock_name(take->name)) {
        name = take->name;
    }
    return sn_unique_name(self->arena, &self->clip_names, name);
}

static void add_clip(joiner *self, const sn_reading *file, const sn_recording *take) {
    sn_check_limit(self->arena->load, &file->place, self->clip_count + 1, SN_MAX_CLIPS, "clips");
    sn_scene_clip clip = sn_recorded_clip(self->arena, &self->model->scene, take);
    clip.name = clip_name(self, file, take);
    *SN_PUSH(self->arena, self->clips, self->clip_count) = clip;
}

/* Exporters leave a take in a file that was meant to have none. Alone, one that holds a pose is kept. */
static bool is_left_over(const sn_reading *file, const sn_recording *take, bool is_alone) {
    bool is_still = file->file->kind == SN_FBX && sn_is_stock_name(take->name);
    for (int32_t node = 0; node < take->node_count && is_still; node++) {
        is_still = !moves(file, take, node, is_alone ? &file->nodes[node].rest : &take->poses[node]);
    }
    return is_still;
}

static void add_file(joiner *self, const sn_mocap_file *file, const sn_mocap_options *options) {
    sn_arena *brief = sn_arena_child(self->arena);
    const sn_reading reading = sn_read_mocap(brief, file, options, false);
    if (reading.take_count == 0) {
        sn_fail(brief->load, SINEW_ERROR_VALUE, &reading.place,
                "it has no animation; the file with the skeleton and meshes comes first");
    }
    const int32_t *matches = match_nodes(brief, &self->model->scene, &reading.scene);
    check_fit(self, &reading, matches);
    for (int32_t i = 0; i < reading.take_count; i++) {
        sn_recording take =
            moved_over(brief, &self->model->scene, &reading.scene, matches, &reading.takes[i]);
        take.times = SN_COPY(self->arena, float, take.times, take.frame_count);
        take.name = sn_copy_text(self->arena, take.name);
        add_clip(self, &reading, &take);
    }
    sn_arena_free(brief);
}

/* Other programs see a skeleton only where there is a skin, so each tree of bare nodes gets one. */
static void add_bare_skins(sn_arena *arena, sn_scene *scene) {
    sinew_mat3x4 *frames = SN_NEW(arena, sinew_mat3x4, scene->node_count);
    sinew_mat3x4 *inverses = SN_NEW(arena, sinew_mat3x4, scene->node_count);
    int32_t *nodes = SN_NEW(arena, int32_t, scene->node_count);
    sn_scene_skin *skins = NULL;
    int32_t top = 0;
    for (int32_t i = 0; i < scene->node_count; i++) { /* a tree's nodes follow its top */
        top = scene->nodes[i].parent == SINEW_NONE ? i : top;
        frames[i] = below(frames, scene->nodes[i].parent, &scene->nodes[i].rest);
        inverses[i] = sn_inverse_of(&frames[i]);
        nodes[i] = i;
        if (i > top && (i + 1 == scene->node_count || scene->nodes[i + 1].parent == SINEW_NONE)) {
            *SN_PUSH(arena, skins, scene->skin_count) =
                (sn_scene_skin){i + 1 - top, nodes + top, inverses + top};
        }
    }
    scene->skins = skins;
}

sn_scene sn_import_mocap(sn_arena *arena, const sn_mocap_file *files, int32_t count,
                         const sn_mocap_options *options) {
    const sn_reading model = sn_read_mocap(arena, &files[0], options, true);
    joiner self = {.arena = arena, .model = &model};
    for (int32_t i = 0; i < model.take_count; i++) {
        if (!is_left_over(&model, &model.takes[i], count == 1)) {
            add_clip(&self, &model, &model.takes[i]);
        }
    }
    for (int32_t i = 1; i < count; i++) {
        sn_progress_show(options->progress, "joining files", i, count);
        add_file(&self, &files[i], options);
    }
    sn_scene scene = model.scene;
    scene.clips = self.clips;
    scene.clip_count = self.clip_count;
    if (scene.geometry_count == 0) {
        add_bare_skins(arena, &scene);
    }
    return scene;
}
