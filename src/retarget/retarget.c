#include "retarget/retarget.h"

#include "base/files.h"
#include "model/compress.h"
#include "model/pairs.h"
#include "retarget/copying.h"
#include "retarget/key_times.h"

/* A clip as poses of our skeleton. */
typedef struct frames {
    sn_key_times times;
    sn_trs *locals; /* frame by frame */
} frames;

static frames copy_frames(const sn_copying *copying, const sn_scene_clip *clip, sn_key_times times,
                          const frames *known, sn_arena *arena) {
    const size_t count = (size_t)copying->match->ours->count;
    const frames copied = {times, SN_NEW(arena, sn_trs, (uint64_t)times.count * count)};
    for (uint32_t frame = 0, old = 0; frame < times.count; frame++) {
        if (old < known->times.count && known->times.seconds[old] == times.seconds[frame]) {
            memcpy(copied.locals + frame * count, known->locals + old++ * count, count * sizeof(sn_trs));
        } else {
            sn_copy_frame(copying, clip, times.seconds[frame], copied.locals + frame * count);
        }
    }
    return copied;
}

/* Whether, halfway from a frame to the next, a limb is over 2 degrees from where it should be. Our bones take
 * the short way between their keys, which on a swift turn is not the way that theirs take. */
static bool strays(const sn_copying *copying, const sn_scene_clip *clip, const frames *copied, uint32_t frame,
                   sn_trs *exact, sn_placed *placed) {
    const sn_anatomy *ours = copying->match->ours;
    const sn_trs *from = copied->locals + (size_t)frame * ours->count;
    const sn_trs *to = from + ours->count;
    const float *seconds = copied->times.seconds + frame;
    bool is_swift = false;
    for (sinew_bone bone = 0; bone < ours->count; bone++) {
        is_swift |= fabsf(quat_dot(from[bone].rotation, to[bone].rotation)) < 0.996F;
    }
    if (!is_swift || seconds[1] - seconds[0] < 1e-3F) {
        return false;
    }
    sn_copy_frame(copying, clip, (seconds[0] + seconds[1]) / 2, exact);
    for (sinew_bone bone = 0; bone < ours->count; bone++) {
        const sn_trs halfway = {sn_between(from[bone].position, to[bone].position, 0.5F),
                                quat_slerp(from[bone].rotation, to[bone].rotation, 0.5F), from[bone].scale};
        placed[bone] = sn_place_below(sn_placed_parent(ours->stance.skeleton, placed, bone), &halfway);
    }
    for (sinew_bone bone = 0; bone < ours->count; bone++) {
        const sinew_bone aim = copying->match->drives[bone].aim;
        if (aim != SINEW_NONE &&
            sn_swing(sn_span(placed, bone, aim), sn_span(copying->placed, bone, aim)).w < 0.99985F) {
            return true;
        }
    }
    return false;
}

static frames frames_of(const sn_copying *copying, const sn_scene_clip *clip, sn_key_times times,
                        sn_arena *arena) {
    enum { MOST_HALVINGS = 2 };
    sn_trs *exact = SN_NEW(arena, sn_trs, copying->match->ours->count);
    sn_placed *placed = SN_NEW(arena, sn_placed, copying->match->ours->count);
    frames copied = copy_frames(copying, clip, times, &(frames){.locals = NULL}, arena);
    for (int halving = 0; halving < MOST_HALVINGS && !copied.times.are_steps; halving++) {
        bool any = false;
        for (uint32_t frame = 0; frame + 1 < copied.times.count && !any; frame++) {
            any = strays(copying, clip, &copied, frame, exact, placed);
        }
        if (!any) {
            break;
        }
        copied = copy_frames(copying, clip, sn_halve_key_times(copied.times, arena), &copied, arena);
    }
    return copied;
}

/* ---- From frames to tracks */

static bool are_alike(const float *a, const float *b, int32_t width, float noise) {
    bool alike = true;
    for (int32_t i = 0; i < width; i++) {
        alike &= fabsf(a[i] - b[i]) <= noise;
    }
    return alike;
}

static void put_value(const sn_trs *local, sn_channel channel, const float *near, float *value) {
    if (channel == SN_POSITION) {
        vec3_put(value, local->position);
        return;
    }
    const sn_quat q = near && quat_dot(local->rotation, quat_all(near)) < 0 ? quat_scale(local->rotation, -1)
                                                                            : local->rotation;
    memcpy(value, (const float[]){q.x, q.y, q.z, q.w}, 4 * sizeof(float));
}

/* False if it would only repeat the rest pose. */
static bool make_track(const sn_skeleton *skeleton, const frames *copied, sinew_bone bone,
                       sn_scene_track *track, sn_arena *arena) {
    const int32_t width = track->channel == SN_ROTATION ? 4 : 3;
    const sinew_transform *transform = &skeleton->bones[bone].rest;
    const float *rest = track->channel == SN_ROTATION ? transform->rotation : transform->position;
    const float noise = track->channel == SN_ROTATION ? 2e-6F : 1e-4F * vec3_length(vec3_all(rest));
    float *values = SN_NEW(arena, float, (uint64_t)copied->times.count *width);
    bool moves = false;
    for (size_t frame = 0; frame < copied->times.count; frame++) {
        float *value = values + frame * width;
        put_value(&copied->locals[frame * skeleton->bone_count + bone], track->channel,
                  frame > 0 ? value - width : rest, value);
        /* Sizes beyond a float may have spoilt it. */
        if (!are_alike(value, value, width, 0)) {
            memcpy(value, rest, (size_t)width * sizeof(float));
        }
        moves |= !are_alike(value, values, width, noise);
    }
    track->interpolation = copied->times.are_steps && moves ? SN_STEP : SN_LINEAR;
    track->width = width;
    track->key_count = moves ? copied->times.count : 1;
    track->times = copied->times.seconds;
    track->values = values;
    return moves || !are_alike(values, rest, width, noise);
}

/* Our bones follow their nodes in the numbering, so that their morph tracks can be bound as they are. */
static sn_scene_clip retarget_clip(const sn_copying *copying, const sn_scene_clip *clip, sn_key_times times,
                                   sn_arena *arena) {
    const sn_match *match = copying->match;
    sn_scene_track *tracks = SN_NEW(arena, sn_scene_track, clip->track_count + 2 * match->ours->count);
    bool *is_keyed = SN_NEW(arena, bool, match->theirs->count + 1) + 1;
    int32_t count = 0;
    for (const sn_scene_track *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        if (track->channel == SN_WEIGHTS) {
            tracks[count++] = *track;
        } else {
            is_keyed[match->theirs->stance.skeleton->node_bones[track->node]] = true;
        }
    }
    const frames copied = frames_of(copying, clip, times, arena);
    for (sinew_bone bone = 0; bone < match->ours->count && copied.times.count > 0; bone++) {
        for (sn_channel channel = SN_POSITION; channel <= SN_ROTATION; channel++) {
            const sn_drive *drive = &match->drives[bone];
            tracks[count] = (sn_scene_track){.node = match->theirs->count + bone, .channel = channel};
            const bool differs =
                make_track(match->ours->stance.skeleton, &copied, bone, &tracks[count], arena);
            count += differs || (is_keyed[drive->from] && (channel == SN_ROTATION || drive->travels));
        }
    }
    return (sn_scene_clip){clip->name, clip->duration, count, tracks, clip->has_excess_curves};
}

static sn_binding bind_both(const sn_skeleton *ours, const sn_skeleton *theirs, sn_arena *arena) {
    sn_binding binding = sn_bind(ours, theirs, arena);
    sn_skeleton *both = SN_COPY(arena, sn_skeleton, theirs, 1);
    const int32_t count = theirs->bone_count + ours->bone_count;
    sinew_bone *node_bones = SN_NEW(arena, sinew_bone, count);
    sinew_bone *bones = SN_NEW(arena, sinew_bone, count);
    for (int32_t node = 0; node < count; node++) {
        const bool is_theirs = node < theirs->bone_count;
        node_bones[node] = is_theirs ? theirs->node_bones[node] : node;
        bones[node] = is_theirs ? SINEW_NONE : node - theirs->bone_count;
    }
    both->node_bones = node_bones;
    binding.source = both;
    binding.bones = bones;
    return binding;
}

static const char *their_name(const sn_match *match, sinew_bone bone, sn_arena *keep) {
    return bone == SINEW_NONE ? NULL : sn_copy_text(keep, match->theirs->stance.skeleton->bones[bone].name);
}

static void record_match(const sn_match *match, const char *file, sn_retargeted *record, sn_arena *keep) {
    sn_matched_bone *bones = SN_NEW(keep, sn_matched_bone, match->ours->count);
    *record = (sn_retargeted){.file = sn_copy_text(keep, file), .scale = match->scale, .bones = bones};
    for (sinew_bone bone = 0; bone < match->ours->count; bone++) {
        const sn_drive *drive = &match->drives[bone];
        if (drive->from != SINEW_NONE || drive->role != SINEW_NONE) {
            bones[record->bone_count++] = (sn_matched_bone){
                bone, drive->role == SINEW_NONE ? NULL : sn_role_name(keep, drive->role),
                their_name(match, drive->from, keep), their_name(match, drive->toward, keep)};
        }
    }
}

/* Per clip. They are all found first, so that too many are refused before any is copied. */
static const sn_key_times *all_key_times(const sn_scene *scene, const char *path, const sinew_model *model,
                                         sn_arena *scratch) {
    const int32_t ours = model->skeleton.bone_count;
    const uint64_t bones = (uint64_t)(ours > scene->node_count ? ours : scene->node_count);
    sn_key_times *times = SN_NEW(scratch, sn_key_times, scene->clip_count);
    sn_arena *work = sn_arena_child(scratch);
    for (int32_t i = 0; i < scene->clip_count; i++) {
        times[i] = sn_key_times_of(&scene->clips[i], work);
        sn_count_pairs(scratch->load, &(sn_place){.file = path}, (uint64_t)times[i].count + 1, bones,
                       "a retargeted frame and a bone");
        times[i].seconds = SN_COPY(scratch, float, times[i].seconds, times[i].count);
        sn_arena_free(work);
    }
    return times;
}

sn_clip_set sn_retarget_clips(const sn_scene *scene, const char *path, const sinew_model *model,
                              const sn_value *retarget, float precision, sn_retargeted *record,
                              sn_arena *keep, sn_arena *scratch) {
    const sn_key_times *times = all_key_times(scene, path, model, scratch);
    sn_scene without_clips = *scene;
    without_clips.clip_count = 0;
    const sinew_model *library = sn_model_build(&without_clips, path, 0, scratch, scratch);
    const sn_anatomy theirs = sn_anatomy_of(library, scratch);
    const sn_anatomy ours = sn_anatomy_of(model, scratch);
    const sn_match_request request = {retarget, model->path ? sn_file_name(model->path) : "the model",
                                      sn_file_name(path)};
    const sn_match match = sn_match_bones(&ours, &theirs, &request, scratch);
    record_match(&match, request.their_file, record, keep);

    const sn_copying copying = sn_start_copying(&match, scene, scratch);
    const sn_binding binding = bind_both(&model->skeleton, &library->skeleton, scratch);
    sn_clip *clips = SN_NEW(keep, sn_clip, scene->clip_count);
    sn_arena *work = sn_arena_child(scratch);
    for (int32_t i = 0; i < scene->clip_count; i++) {
        const sn_scene_clip clip = retarget_clip(&copying, &scene->clips[i], times[i], work);
        clips[i] = sn_compress_clip(&clip, &binding, model->size, precision, keep, work);
        sn_arena_free(work);
    }
    return (sn_clip_set){scene->clip_count, clips};
}
