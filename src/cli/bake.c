#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/playback.h"
#include "export/bare_scene.h"
#include "export/gltf_write.h"
#include "export/progress.h"
#include "export/recording.h"

enum { CLIP_KEYS_PER_SECOND = 60 };

typedef struct baker {
    sn_call *call;
    const sn_playback *playback;
    bool travels;
    sn_recording recording; /* its frame_count is that of the keys so far */
    sn_progress progress;
} baker;

/* A place turns about Y alone, so this stays a plain transform. */
static sinew_transform placed(const sinew_transform *place, sinew_transform local) {
    const float y = place->rotation[1];
    const float w = place->rotation[3];
    const float cosine = w * w - y * y;
    const float sine = 2 * w * y;
    const float *p = local.position;
    const float *q = local.rotation;
    return (sinew_transform){
        {place->position[0] + cosine * p[0] + sine * p[2], place->position[1] + p[1],
         place->position[2] + cosine * p[2] - sine * p[0]},
        {w * q[0] + y * q[2], w * q[1] + y * q[3], w * q[2] - y * q[0], w * q[3] - y * q[1]},
        {local.scale[0], local.scale[1], local.scale[2]}};
}

/* Key times must rise, so an update that takes no time replaces the key before it. */
static uint32_t frame_at(baker *self, float seconds) {
    sn_recording *recording = &self->recording;
    const float latest = recording->frame_count > 0 ? recording->times[recording->frame_count - 1] : -1;
    if (seconds < latest) {
        sn_bad_call(self->call, "--time must not fall, as it does from %g to %g", latest, seconds);
    }
    if (seconds > latest) {
        recording->times[recording->frame_count++] = seconds;
    }
    return recording->frame_count - 1;
}

static void record(void *context, sn_moment moment) {
    baker *self = context;
    const sn_playback *playback = self->playback;
    const sinew_model *model = playback->subject.model;
    const uint32_t frame = frame_at(self, (float)fmax(moment.seconds, 0));
    const sinew_transform *pose = sinew_local_pose(playback->instance);
    for (sinew_bone i = 0; i < sinew_bone_count(model); i++) {
        const sinew_bone_info *bone = sinew_get_bone(model, i);
        sn_recorded_pose(&self->recording, frame)[bone->node] =
            self->travels && bone->parent == SINEW_NONE ? placed(&playback->place, pose[i]) : pose[i];
    }
    const float *weights = sinew_morph_weights(playback->instance);
    for (int32_t i = 0; i < sinew_mesh_count(model); i++) {
        const sinew_mesh_info *mesh = sinew_get_mesh(model, i);
        const size_t count = mesh->morph_count;
        if (count > 0) {
            memcpy(self->recording.weights[sinew_get_bone(model, mesh->bone)->node] + frame * count,
                   weights + mesh->first_morph, count * sizeof *weights);
        }
    }
    sn_progress_show(&self->progress, "baking", moment.update + 1, playback->update_count);
}

static uint64_t most_keys(const sn_script *script) {
    uint64_t count = 0;
    for (int32_t i = 0; i < script->step_count; i++) {
        count += script->steps[i].dt > 0 ? script->steps[i].repeat : 1;
    }
    return count;
}

/* The model as its file has it, with the looks that the animator did not load. Its rest pose is the loaded
 * one, so that a bone which no rule moves needs no keys. */
static sn_scene scene_of(sn_call *call, const sn_subject *subject) {
    const sn_model_file file = sn_model_file_of(call->arena, subject);
    sn_scene scene = sn_bare_scene(call->arena, file.content, file.path);
    sn_scene_node *nodes = SN_COPY(call->arena, sn_scene_node, scene.nodes, scene.node_count);
    if (scene.node_count == 0 || scene.node_count != sinew_bone_count(subject->model)) {
        sn_fail(call->load, SINEW_ERROR_VALUE, &(sn_place){.file = file.path},
                scene.node_count == 0 ? "the model has no nodes to bake" : "the file changed while in use");
    }
    for (sinew_bone i = 0; i < scene.node_count; i++) {
        nodes[sinew_get_bone(subject->model, i)->node].rest = sinew_get_bone(subject->model, i)->rest;
    }
    scene.nodes = nodes;
    return scene;
}

static const char *clip_name(sn_call *call, const sn_playback *playback, const char *output) {
    const char *name = sn_given(call, "--name");
    if (!name && playback->clip != SINEW_NONE) {
        return sinew_get_clip(playback->subject.animator, playback->clip)->name;
    }
    return sn_printable(call->arena, name ? name : sn_file_stem(call->arena, output));
}

static void bake(sn_call *call) {
    const char *output = sn_required(call, "--output", "-o OUT.glb");
    sn_guard_output(call, output);
    const sn_progress progress = sn_progress_start();
    sn_playback playback = sn_start_playback(call, 1);
    sn_check_guard(call);
    if (playback.clip != SINEW_NONE) {
        const float duration = sinew_get_clip(playback.subject.animator, playback.clip)->duration;
        sn_sample_clip(call, &playback, (int32_t)ceil(duration * (double)CLIP_KEYS_PER_SECOND - 0.01) + 1);
    }
    if (playback.update_count == 0) {
        sn_fail(call->load, SINEW_ERROR_VALUE, &(sn_place){.file = sn_given(call, "--script")},
                "the script makes no update, so there is nothing to bake");
    }

    sn_scene scene = scene_of(call, &playback.subject);
    baker self = {.call = call,
                  .playback = &playback,
                  .travels = !sn_given(call, "--in-place"),
                  .recording = sn_recording_make(call->arena, &scene, clip_name(call, &playback, output),
                                                 most_keys(&playback.script)),
                  .progress = progress};
    self.recording.frame_count = 0;
    sn_run_playback(&playback, record, &self);
    if (self.recording.frame_count == 1 && playback.update_count > 1) {
        sn_report(call->load, SINEW_WARNING, &sn_the_command,
                  "no time passes between the %" PRIu64
                  " updates, so only the last is kept; give steps a \"dt\"",
                  playback.update_count);
    }

    const sn_scene_clip clip = sn_recorded_clip(call->arena, &scene, &self.recording);
    scene.clips = &clip;
    scene.clip_count = 1;
    sn_write_file(call, output, sn_gltf_write(&scene, call->arena));
}

static const sn_option options[] = {
    {"--output", "-o", "OUT.glb", "the model to write, with the updates as its only clip", false},
    {"--name", NULL, "NAME", "the clip's name; by default that of --clip, or of the output", false},
    {"--in-place", NULL, NULL, "leave root motion out, so that the character stays at the origin", false},
    {0},
};

const sn_command sn_bake_command = {
    .name = "bake",
    .usage = "FILE [OPTION]... -o OUT.glb",
    .summary = "Writes an animator's updates as a glTF clip, with the model's skins and meshes",
    .examples = "  sinew bake hero.json --script steps.json -o take.glb\n"
                "  sinew bake hero.json --script steps.json --in-place --name Patrol -o patrol.glb\n"
                "  sinew bake hero.json --clip Dance -o dance.glb\n",
    .shared_options = sn_playback_options,
    .options = options,
    .run = bake,
};
