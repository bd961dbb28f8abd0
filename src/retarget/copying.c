#include "retarget/copying.h"

#include "math/functions.h"
#include "model/track.h"

/* ---- Their pose */

static sn_quat sample_rotation(const sn_scene_track *source, float seconds) {
    sn_track track = {0, 4, 4, source->key_count, source->interpolation, source->times, source->values};
    float keys[2][4];
    /* Slerp wants keys of length 1, which a file's need not have. */
    if (track.interpolation == SN_LINEAR) {
        const uint32_t key = sn_key_before(track.times, track.key_count, seconds);
        track.key_count = key + 1 < track.key_count ? 2 : 1;
        for (uint32_t i = 0; i < track.key_count; i++) {
            memcpy(keys[i], sn_track_key(&track, key + i), sizeof keys[i]);
            sn_normalize(keys[i], 4);
        }
        track.times += key;
        track.values = keys[0];
    }
    float value[4];
    sn_track_sample(&track, seconds, value);
    return sn_normalize(value, 4) ? quat_all(value) : quat_identity();
}

static sn_vec3 sample_vector(const sn_scene_track *source, float seconds) {
    float value[3];
    for (int i = 0; i < 3; i++) {
        const sn_track track = {
            0, 1, 3, source->key_count, source->interpolation, source->times, source->values + i};
        sn_track_sample(&track, seconds, &value[i]);
    }
    return vec3_all(value);
}

static void pose_theirs(const sn_copying *copying, const sn_scene_clip *clip, float seconds) {
    const sn_skeleton *skeleton = copying->match->theirs->stance.skeleton;
    for (sinew_bone bone = 0; bone < skeleton->bone_count; bone++) {
        copying->their_locals[bone] = sn_trs_in(skeleton->rest, bone);
    }
    for (const sn_scene_track *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        sn_trs *local = &copying->their_locals[skeleton->node_bones[track->node]];
        if (track->channel == SN_ROTATION) {
            local->rotation = sample_rotation(track, seconds);
        } else if (track->channel != SN_WEIGHTS) {
            *(track->channel == SN_POSITION ? &local->position : &local->scale) =
                sample_vector(track, seconds);
        }
    }
    sn_place_all(skeleton, copying->their_locals, copying->their_placed);
}

/* How one of their bones has turned from its stance, in our model's space. */
static sn_quat their_turn(const sn_copying *copying, sinew_bone bone) {
    const sn_match *match = copying->match;
    const sn_quat turn = quat_mul(copying->their_placed[bone].rotation,
                                  quat_inverse(match->theirs->stance.placed[bone].rotation));
    return quat_mul(quat_mul(match->facing, turn), quat_inverse(match->facing));
}

/* ---- Our pose */

static sn_quat driven_rotation(const sn_copying *copying, sinew_bone bone) {
    const sn_match *match = copying->match;
    const sn_drive *drive = &match->drives[bone];
    const sn_placed *stance = match->ours->stance.placed;
    sn_quat turn = their_turn(copying, drive->from);
    if (drive->toward != SINEW_NONE) {
        turn = quat_slerp(turn, their_turn(copying, drive->toward), drive->share);
    }
    turn = quat_mul(turn, drive->alignment);
    /* Their joints may slide as well as turn. */
    if (drive->aim != SINEW_NONE) {
        const sn_vec3 wanted =
            quat_rotate(match->facing, sn_span(copying->their_placed, drive->from, drive->their_aim));
        turn = quat_mul(sn_swing(quat_rotate(turn, sn_span(stance, bone, drive->aim)), wanted), turn);
    }
    return quat_mul(turn, stance[bone].rotation);
}

static void move_to(const sn_placed *parent, sn_vec3 position, sn_trs *local) {
    sn_matrix inverse;
    if (sn_invert(&parent->matrix, &inverse)) {
        const sn_vec3 moved = matrix_point(&inverse, position);
        local->position = isfinite(moved.x + moved.y + moved.z) ? moved : local->position;
    }
}

static sn_vec3 to_our_scale(const sn_match *match, sn_vec3 their_move) {
    return vec3_scale(quat_rotate(match->facing, their_move), match->scale);
}

static void pose_bone(const sn_copying *copying, sinew_bone bone, sn_vec3 hips_shift, sn_trs *local) {
    const sn_match *match = copying->match;
    const sn_drive *drive = &match->drives[bone];
    const sn_stance *stance = &match->ours->stance;
    const sn_placed *parent = sn_placed_parent(stance->skeleton, copying->placed, bone);
    *local = stance->locals[bone];
    if (drive->from != SINEW_NONE) {
        const sn_quat rotation = quat_mul(quat_inverse(parent->rotation), driven_rotation(copying, bone));
        local->rotation = quat_normalize(quat_mul(rotation, quat_inverse(sn_turn_of_scale(local->scale))));
    }
    if (drive->travels) {
        const sn_vec3 moved = vec3_sub(sn_position_of(copying->their_placed, drive->from),
                                       sn_position_of(match->theirs->stance.placed, drive->from));
        const sn_vec3 position = vec3_add(sn_position_of(stance->placed, bone), to_our_scale(match, moved));
        move_to(parent, drive->role == SN_HIPS ? vec3_add(position, hips_shift) : position, local);
    } else if (drive->carrier != SINEW_NONE) {
        const sn_quat turn = quat_mul(copying->placed[drive->carrier].rotation,
                                      quat_inverse(stance->placed[drive->carrier].rotation));
        const sn_vec3 offset = quat_rotate(turn, sn_span(stance->placed, drive->carrier, bone));
        move_to(parent, vec3_add(sn_position_of(copying->placed, drive->carrier), offset), local);
    }
    copying->placed[bone] = sn_place_below(parent, local);
}

/* ---- Standing on the floor */

static sn_vec3 between_thighs(const sn_humanoid *human, const sn_placed *placed) {
    return sn_between(sn_position_of(placed, human->bones[SN_THIGH]),
                      sn_position_of(placed, human->bones[sn_role(SN_RIGHT, SN_THIGH)]), 0.5F);
}

static float lowest_sole(const sn_soles *soles, const sn_placed *placed) {
    return fminf(sn_sole_height(soles, placed, SN_LEFT), sn_sole_height(soles, placed, SN_RIGHT));
}

static float their_lift(const sn_copying *copying) {
    return lowest_sole(&copying->their_soles, copying->their_placed) - copying->their_floor;
}

/* From 1 on the floor to 0 well away from it. */
static float groundedness(const sn_copying *copying) {
    return lanes_clamp((0.5F - fabsf(their_lift(copying)) / copying->match->their_roles.leg_length) / 0.4F, 0,
                       1);
}

/* The height of the hip joints over the soles, were the legs straight. */
static float standing_height(const sn_anatomy *body, const sn_humanoid *human) {
    return vec3_dot(sn_position_of(body->stance.placed, human->bones[SN_FOOT]), human->up) - human->floor +
           human->leg_length;
}

/* The hip joints move as theirs do, to scale. Near the floor the feet decide the height instead, as legs of
 * other proportions bend to other lengths. */
static sn_vec3 find_hips_shift(const sn_copying *copying) {
    const sn_match *match = copying->match;
    const sn_humanoid *ours = &match->our_roles;
    const sn_humanoid *theirs = &match->their_roles;
    const sn_vec3 their_hips = between_thighs(theirs, copying->their_placed);
    const sn_vec3 moved = vec3_sub(their_hips, between_thighs(theirs, match->theirs->stance.placed));
    const sn_vec3 wanted =
        vec3_add(between_thighs(ours, match->ours->stance.placed), to_our_scale(match, moved));
    const sn_vec3 hips = between_thighs(ours, copying->placed);

    const float their_drop =
        standing_height(match->theirs, theirs) - (vec3_dot(their_hips, theirs->up) - copying->their_floor);
    const float by_hips = copying->our_floor + standing_height(match->ours, ours) -
                          match->scale * their_drop - vec3_dot(hips, ours->up);
    const float by_feet = copying->our_floor + match->scale * their_lift(copying) -
                          lowest_sole(&copying->our_soles, copying->placed);
    return vec3_add(vec3_across(vec3_sub(wanted, hips), ours->up),
                    vec3_scale(ours->up, by_hips + (by_feet - by_hips) * groundedness(copying)));
}

/* A longer foot than theirs would plough through the floor, so its toes bend up, or else all of it. */
static void keep_tip_up(const sn_copying *copying, int side, sn_trs *locals) {
    const sn_match *match = copying->match;
    const sn_humanoid *ours = &match->our_roles;
    const sn_sole_point tip = copying->our_soles.tips[side];
    if (tip.bone == SINEW_NONE) {
        return;
    }
    const sinew_bone toe = ours->bones[sn_role(side, SN_TOE)];
    const sinew_bone bone = tip.bone == toe || sn_hangs_from(match->ours, tip.bone, toe)
                                ? toe
                                : ours->bones[sn_role(side, SN_FOOT)];
    const float depth = copying->our_floor + fminf(0, match->scale * their_lift(copying)) -
                        sn_point_height(&copying->our_soles, copying->placed, tip);
    const sn_quat turned =
        quat_mul(copying->placed[bone].rotation, quat_inverse(match->ours->stance.placed[bone].rotation));
    const sn_vec3 level_ahead = vec3_cross(quat_rotate(turned, ours->left), ours->up);
    const sn_vec3 ahead = vec3_direction(level_ahead, ours->forward);
    const sn_vec3 reach = vec3_sub(matrix_point(&copying->placed[tip.bone].matrix, tip.local),
                                   sn_position_of(copying->placed, bone));
    const sn_vec3 now = {vec3_dot(reach, ahead), vec3_dot(reach, ours->up), 0};
    const float length = vec3_length(now);
    if (!(depth > 0 && length > 0 && now.y < 0)) {
        return;
    }
    const float height = fminf(now.y + depth, 0);
    const float out = lanes_sqrt(fmaxf(length * length - height * height, 0));
    const sn_quat lift = sn_swing(vec3_add(vec3_scale(ahead, now.x), vec3_scale(ours->up, now.y)),
                                  vec3_add(vec3_scale(ahead, out), vec3_scale(ours->up, height)));
    /* Not so for a foot on its side, or on its instep, as in kneeling. */
    const float share = groundedness(copying) * vec3_dot(level_ahead, level_ahead) *
                        lanes_clamp(2 + 2.5F * now.x / length, 0, 1);
    const sn_quat above = sn_placed_parent(match->ours->stance.skeleton, copying->placed, bone)->rotation;
    const sn_quat turn =
        quat_mul(quat_mul(quat_inverse(above), quat_slerp(quat_identity(), lift, share)), above);
    locals[bone].rotation = quat_normalize(quat_mul(turn, locals[bone].rotation));
}

void sn_copy_frame(const sn_copying *copying, const sn_scene_clip *clip, float seconds, sn_trs *locals) {
    pose_theirs(copying, clip, seconds);
    sn_vec3 hips_shift = {0, 0, 0};
    for (int pass = 0; pass <= copying->match->is_humanoid; pass++) {
        hips_shift = pass > 0 ? find_hips_shift(copying) : hips_shift;
        for (int32_t i = 0; i < copying->match->ours->count; i++) {
            pose_bone(copying, copying->order[i], hips_shift, &locals[copying->order[i]]);
        }
    }
    for (int side = SN_LEFT; side <= SN_RIGHT && copying->match->is_humanoid; side++) {
        keep_tip_up(copying, side, locals);
    }
}

/* ---- Starting */

/* A carrier that itself waits for the bone is given up. */
static const sinew_bone *order_bones(const sn_match *match, sn_arena *arena) {
    const int32_t count = match->ours->count;
    sinew_bone *order = SN_NEW(arena, sinew_bone, count);
    bool *is_listed = SN_NEW(arena, bool, count + 1) + 1;
    is_listed[SINEW_NONE] = true;
    for (int32_t listed = 0; listed < count;) {
        const int32_t before = listed;
        sinew_bone first_waiting = SINEW_NONE;
        for (sinew_bone bone = 0; bone < count; bone++) {
            if (is_listed[bone] || !is_listed[match->ours->stance.skeleton->parents[bone]]) {
                continue;
            }
            if (is_listed[match->drives[bone].carrier]) {
                is_listed[bone] = true;
                order[listed++] = bone;
            } else if (first_waiting == SINEW_NONE) {
                first_waiting = bone;
            }
        }
        if (listed == before) {
            match->drives[first_waiting].carrier = SINEW_NONE;
        }
    }
    return order;
}

/* Motion capture rests with its hips at the origin, yet walks on a floor through the origin. */
static float find_their_floor(const sn_copying *copying, const sn_scene *scene) {
    const sn_humanoid *theirs = &copying->match->their_roles;
    int32_t votes = 0;
    for (int32_t i = 0; i < scene->clip_count && theirs->floor != 0; i++) {
        pose_theirs(copying, &scene->clips[i], scene->clips[i].duration / 2);
        const float sole = lowest_sole(&copying->their_soles, copying->their_placed);
        votes += fabsf(sole - theirs->floor) < fabsf(sole) ? 1 : -1;
    }
    return votes > 0 ? theirs->floor : 0;
}

sn_copying sn_start_copying(const sn_match *match, const sn_scene *scene, sn_arena *arena) {
    sn_copying copying = {.match = match,
                          .order = order_bones(match, arena),
                          .their_locals = SN_NEW(arena, sn_trs, match->theirs->count),
                          .their_placed = SN_NEW(arena, sn_placed, match->theirs->count),
                          .placed = SN_NEW(arena, sn_placed, match->ours->count)};
    if (match->is_humanoid) {
        copying.our_soles = sn_find_soles(match->ours, &match->our_roles);
        copying.their_soles = sn_find_soles(match->theirs, &match->their_roles);
        const float floor = match->our_roles.floor;
        copying.our_floor = match->ours->stance.model->skin_count > 0 && floor < 0 ? floor : 0;
        copying.their_floor = find_their_floor(&copying, scene);
    }
    return copying;
}
