#include <float.h>

#include "animator/legs.h"
#include "animator/masking.h"
#include "animator/stepping.h"

enum { HIPS, LEGS, LOCK, PITCH, CONTACT, STANDING };

static const sn_key own_keys[] = {
    [HIPS] = {"hips", SN_KIND_BONE, .help = "The bone that the legs hang from. It is lowered and pitched.",
              .required = true},
    [LEGS] = {"legs", SN_KIND_LIST, .help = "Any number of them.", .required = true, .item = &sn_leg_key,
              .most = SN_MAX_BONES},
    [LOCK] = {"lock", SN_KIND_BOOLEAN,
              .help = "Keeps planted feet still in the world, and steers the others over steps. Every update "
                      "then works out the pose."},
    [PITCH] = {"pitch", SN_KIND_FRACTION, .help = "How much of the slope ahead the body takes.",
               .otherwise = "1 if the legs stand behind one another, else 0"},
    [CONTACT] = {"contact", SN_KIND_NUMBER,
                 .help = "With `lock`: a slow foot that is lower than this is planted.",
                 .unit = "model units", .otherwise = "2% of the leg", .high = FLT_MAX},
    [STANDING] = {"standing", SN_KIND_CLIP, .help = "A clip that starts with all feet flat on the floor.",
                  .otherwise = "the rest pose has them so"},
};

typedef struct feet {
    sinew_bone hips;
    sn_path above_hips;
    float hips_weight;
    unsigned hips_channels;
    int32_t leg_count;
    sn_standing_leg *legs;
    bool is_long; /* its legs stand behind one another */
    sn_target pitch;
    float contact;
    bool locks;
    sn_history history;
} feet;

/* The history: this, and then a step for each leg. */
typedef struct carriage {
    float rise, slope; /* of the hips */
    sn_vec3 velocity;
} carriage;

/* A leg's part of the work memory. */
typedef struct stance {
    sn_posed_leg posed;
    sn_footing footing;
    sn_quat turn;
    sn_vec3 goal;
    bool is_planted;
} stance;

/* The solver's memory comes after. */
static size_t stances_bytes(const feet *self) {
    return ((size_t)self->leg_count * sizeof(stance) / SN_ALIGNMENT + 1) * SN_ALIGNMENT;
}

static sn_patch given_ground(const sn_standing_leg *leg, const sn_view *view, sn_vec3 spot) {
    const float *inputs = *view->inputs;
    sn_vec3 normal = view_vector_input(view, &leg->normal);
    spot.y = lanes_clamp(sn_read(inputs, leg->ground), -SN_MOST_VALUE, SN_MOST_VALUE);
    return (sn_patch){spot, sn_standable(normal)};
}

static void set_footing(stance *leg, const sn_footing *footing) {
    leg->footing = *footing;
    leg->turn = sn_footing_turn(&leg->posed.foot, footing);
    leg->goal = sn_footing_point(&leg->posed.foot, footing, leg->turn, leg->posed.tip);
    leg->goal.y += footing->hover;
}

/* Rise over run along +Z: that of the line through a long body's feet, or else of the ground under them. */
static float slope_under(const feet *self, const stance *legs) {
    sn_vec3 middle = {0, 0, 0};
    sn_vec3 normal = {0, 0, 0};
    for (int32_t i = 0; i < self->leg_count; i++) {
        middle = sn_ahead(middle, legs[i].footing.patch.point, 1 / (float)self->leg_count);
        normal = vec3_add(normal, legs[i].footing.patch.normal);
    }
    float rise = 0;
    float run = 0;
    for (int32_t i = 0; i < self->leg_count; i++) {
        const sn_vec3 spot = vec3_sub(legs[i].footing.patch.point, middle);
        rise += spot.z * spot.y;
        run += spot.z * spot.z;
    }
    return lanes_clamp(self->is_long ? rise / fmaxf(run, 1e-30F) : -normal.z / normal.y, -1, 1);
}

static sn_quat pitch_of(const feet *self, const sn_run *run, float slope) {
    const sn_vec3 ahead = {0, 0, 1};
    const sn_quat whole = quat_between(ahead, vec3_direction((sn_vec3){0, slope, 1}, ahead), ahead);
    return quat_slerp(quat_identity(), whole, sn_read(run->inputs, self->pitch));
}

static sn_vec3 pitched_root(const stance *leg, sn_vec3 hips, sn_quat pitch) {
    return vec3_add(hips, quat_rotate(pitch, vec3_sub(leg->posed.root, hips)));
}

/* How far below its root a leg reaches at its goal. As nothing helps a foot that is far out to the side, that
 * counts as no farther than `widest`, in lengths of the leg. */
static float depth_of_reach(const stance *leg, float length, sn_vec3 root, float widest) {
    const sn_vec3 span = vec3_sub(leg->posed.tip, leg->posed.root);
    const float longest = fmaxf(vec3_length(span), 0.985F * length);
    const float aside = fminf(vec3_length(sn_level_part(vec3_sub(leg->goal, root))),
                              fmaxf(vec3_length(sn_level_part(span)), widest * length));
    return sqrtf(fmaxf(longest * longest - aside * aside, 0));
}

/* Of the hips. */
typedef struct rises {
    float easy; /* at which no leg has to be longer than in the pose */
    float most; /* at which every leg still reaches */
} rises;

static rises find_rises(const feet *self, const stance *legs, sn_vec3 hips, sn_quat pitch) {
    rises found = {FLT_MAX, FLT_MAX};
    for (int32_t i = 0; i < self->leg_count; i++) {
        const sn_vec3 root = pitched_root(&legs[i], hips, pitch);
        const bool is_planted = self->locks && legs[i].is_planted;
        const float depth =
            depth_of_reach(&legs[i], self->legs[i].length, root, is_planted ? SN_WIDEST_REACH : 0.85F);
        found.easy = fminf(found.easy, legs[i].footing.patch.point.y - (root.y - legs[i].posed.root.y));
        found.most = fminf(found.most, legs[i].goal.y + depth - root.y);
    }
    return found;
}

/* A foot that is out of reach is raised. Left to the solver it would come nearer, and into a riser. */
static void raise_into_reach(const feet *self, const sn_run *run, const carriage *body, sn_vec3 hips,
                             stance *legs) {
    const sn_quat pitch = pitch_of(self, run, body->slope);
    for (int32_t i = 0; i < self->leg_count; i++) {
        const sn_vec3 root = pitched_root(&legs[i], hips, pitch);
        const float lowest =
            root.y + body->rise - depth_of_reach(&legs[i], self->legs[i].length, root, 0.97F);
        legs[i].goal.y = fmaxf(legs[i].goal.y, lowest);
    }
}

static void advance_steps(const feet *self, const sn_run *run, const sn_view *view, bool is_new,
                          carriage *body, stance *legs) {
    const sn_commit *commit = run->commit;
    sn_footstep *steps = (sn_footstep *)(body + 1);
    int32_t in_the_air = 0;
    for (int32_t i = 0; i < self->leg_count; i++) {
        in_the_air += steps[i].is_planted == 0;
    }
    for (int32_t i = 0; i < self->leg_count; i++) {
        const sn_standing_leg *leg = &self->legs[i];
        const sn_foot *foot = &legs[i].posed.foot;
        const sn_stepping now = {.commit = commit,
                                 .terrain = {leg->casts && commit->ground.cast ? &commit->ground : NULL,
                                             &commit->world, given_ground(leg, view, foot->spot),
                                             leg->length},
                                 .sole = leg->sole,
                                 .home = leg->home,
                                 .velocity = body->velocity,
                                 .contact = self->contact >= 0 ? self->contact : 0.02F * leg->length,
                                 .may_shuffle = in_the_air == 0,
                                 .foot = *foot};
        if (is_new) {
            sn_start_step(&now, &steps[i]);
        } else if (sn_advance_step(&now, &steps[i]) && self->leg_count == 2) {
            sn_learn_from(&steps[i], &steps[1 - i]);
        }
        in_the_air += steps[i].is_planted == 0;
        set_footing(&legs[i], &steps[i].footing);
        legs[i].is_planted = steps[i].is_planted != 0;
    }
}

static void advance(const feet *self, const sn_run *run, const sn_view *view, sn_vec3 hips, stance *legs) {
    bool is_new = false;
    carriage *body = sn_open_history(run, &self->history, &is_new);
    if (!body) {
        return;
    }
    const sn_commit *commit = run->commit;
    const sn_vec3 left_behind = sn_column(&commit->carry, 3);
    is_new |= commit->has_jumped;
    if (commit->dt > 1e-5F) {
        const sn_vec3 velocity = vec3_scale(sn_level_part(left_behind), -1 / commit->dt);
        body->velocity = sn_between(body->velocity, velocity, sn_follow_share(commit->dt, 0.01F));
    }
    advance_steps(self, run, view, is_new, body, legs);

    /* The hips move smoothly in the world, however the model's origin steps. */
    body->slope += (slope_under(self, legs) - body->slope) * (is_new ? 1 : sn_follow_share(commit->dt, 0.1F));
    const rises rise = find_rises(self, legs, hips, pitch_of(self, run, body->slope));
    float easy = rise.easy;
    /* They start down before a foot that makes for lower ground gets there. */
    for (int32_t i = 0; i < self->leg_count && !self->is_long; i++) {
        const sn_footstep *step = (const sn_footstep *)(body + 1) + i;
        const float level = step->footing.patch.point.y;
        easy = step->is_planted != 0
                   ? easy
                   : fminf(easy, level + 0.4F * fmaxf(step->anchor.y - level, -self->legs[i].length));
    }
    const float was = is_new ? easy : body->rise + left_behind.y;
    /* A foot that is far ahead waits for them, and does not jerk them down. */
    const float fall = (4 * self->legs->length + 2 * vec3_length(body->velocity)) * commit->dt;
    const float most = is_new ? rise.most : fmaxf(rise.most, was - fall);
    body->rise = fminf(was + (easy - was) * sn_follow_share(commit->dt, 0.05F), most);
    sn_close_history(run, &self->history);
}

/* False if there is nothing to show. */
static bool recall(const feet *self, const sn_run *run, carriage *body, stance *legs) {
    const carriage *shown = sn_shown_history(run, &self->history);
    for (int32_t i = 0; shown && i < self->leg_count; i++) {
        set_footing(&legs[i], &((const sn_footstep *)(shown + 1))[i].footing);
    }
    *body = shown ? *shown : *body;
    return shown != NULL;
}

static carriage follow_ground(const feet *self, const sn_run *run, const sn_view *view, sn_vec3 hips,
                              stance *legs) {
    for (int32_t i = 0; i < self->leg_count; i++) {
        const sn_posed_leg *posed = &legs[i].posed;
        sn_footing footing = {given_ground(&self->legs[i], view, posed->tip), posed->foot.heading, 0, 0};
        /* The ground was found under the ankle, which tilting must not move off it. */
        set_footing(&legs[i], &footing);
        const sn_vec3 spot = vec3_add(footing.patch.point, vec3_sub(posed->tip, legs[i].goal));
        const float ground = footing.patch.point.y;
        footing.patch.point = (sn_vec3){spot.x, sn_height_on(&footing.patch, spot), spot.z};
        set_footing(&legs[i], &footing);
        if (!self->legs[i].casts) {
            /* A file's own height is the lift, at any tilt. */
            legs[i].goal.y = posed->tip.y + ground;
            legs[i].footing.patch.point.y = ground;
        }
    }
    carriage body = {.slope = slope_under(self, legs)};
    const rises rise = find_rises(self, legs, hips, pitch_of(self, run, body.slope));
    body.rise = fminf(rise.easy, rise.most);
    return body;
}

static void move_hips(const sn_rule *rule, const sn_run *run, const sn_matrix *parent, const carriage *body,
                      float weight, float *pose) {
    const feet *self = rule->data;
    const sn_view view = sn_view_of(run, pose);
    sn_trs local = sn_trs_in(pose, self->hips);
    sn_matrix inverse;
    if (sn_invert(parent, &inverse)) {
        const sn_quat facing = path_facing(&view, &self->above_hips).rotation;
        const sn_quat pitch =
            quat_mul(quat_inverse(facing), quat_mul(pitch_of(self, run, body->slope), facing));
        local.position = sn_ahead(local.position, sn_column(&inverse, 1), body->rise);
        local.rotation = quat_normalize(quat_mul(pitch, local.rotation));
        sn_mix_bone(rule, run, self->hips, self->hips_channels, &local,
                    weight * sn_bone_weight(rule, run->inputs, self->hips, self->hips_weight), pose);
    }
}

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const feet *self = rule->data;
    const sn_view view = sn_view_of(run, pose);
    stance *legs = run->work;
    for (int32_t i = 0; i < self->leg_count; i++) {
        legs[i].posed = sn_read_leg(&self->legs[i], &view);
    }
    const sn_matrix parent = sn_path_matrix(&view, &self->above_hips);
    const sn_vec3 hips = matrix_point(&parent, sn_trs_in(pose, self->hips).position);
    carriage body = {0};
    if (self->locks) {
        advance(self, run, &view, hips, legs);
        if (!recall(self, run, &body, legs)) {
            return;
        }
    } else {
        body = follow_ground(self, run, &view, hips, legs);
    }
    raise_into_reach(self, run, &body, hips, legs);
    move_hips(rule, run, &parent, &body, weight, pose);
    for (int32_t i = 0; i < self->leg_count; i++) {
        const sn_posed_leg *posed = &legs[i].posed;
        const sn_quat rotation = quat_mul(quat_slerp(quat_identity(), legs[i].turn, weight), posed->rotation);
        sn_place_leg(&self->legs[i], rule, run, sn_between(posed->tip, legs[i].goal, weight), rotation,
                     (char *)run->work + stances_bytes(self), pose);
    }
}

static const float *standing_pose(const sn_preparing *prep, const sn_value *clip) {
    const sn_skeleton *skeleton = prep->skeleton;
    if (!clip->given || !prep->animator->kernels) {
        return skeleton->rest;
    }
    float *pose = sn_copy(prep->scratch, skeleton->rest, skeleton->pose_floats, sizeof(float), SN_CACHE_LINE);
    sn_sample(prep->animator->kernels, &sn_clip_of(prep, clip)->changes, 0, pose);
    return pose;
}

static void declare(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data) {
    feet *self = data;
    self->hips = keys[HIPS].index;
    self->locks = sn_flag(&keys[LOCK]);
    self->contact = keys[CONTACT].given ? sn_number(&keys[CONTACT]) : -1;
    self->leg_count = keys[LEGS].count;
    self->legs = SN_NEW(prep->scratch, sn_standing_leg, self->leg_count);
    if (self->leg_count == 0) {
        sn_report(prep->load, SINEW_ERROR_VALUE, keys[LEGS].place, "needs at least one leg");
    }
    if (keys[CONTACT].given && !self->locks) {
        sn_report(prep->load, SINEW_WARNING, keys[CONTACT].place, "has no effect without \"lock\"");
    }
    if (rule->items[SN_RULE_MODE].index == SN_MODE_OVERLAY) {
        sn_report(prep->load, SINEW_ERROR_VALUE, rule->items[SN_RULE_MODE].place,
                  "\"feet\" corrects the pose so far, and cannot be an overlay");
    }
    const float *standing = standing_pose(prep, &keys[STANDING]);
    for (int32_t i = 0; i < self->leg_count; i++) {
        sn_standing_leg *leg = &self->legs[i];
        sn_declare_leg(prep, &keys[LEGS].items[i], &keys[HIPS], standing, self->locks, leg);
        self->is_long |= fabsf(leg->root_ahead - self->legs->root_ahead) > 0.4F * leg->length;
    }
    self->pitch = keys[PITCH].given ? keys[PITCH].target : (sn_target){SN_INPUT_ONE, self->is_long};
    if (prep->enabled) {
        sn_declare_moves(prep, self->hips);
    }
    if (self->locks) {
        self->history =
            sn_declare_history(prep, sizeof(carriage) + (size_t)self->leg_count * sizeof(sn_footstep));
    }
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    (void)keys;
    feet *self = rule->data;
    self->hips_channels =
        (selection->channels[SN_POSITION] ? SN_MOVES : 0) | (selection->channels[SN_ROTATION] ? SN_TURNS : 0);
    selection->any_morphs = selection->channels[SN_SCALE] = false;
    rule->blocks = sn_selected_blocks(prep, selection);
    rule->evaluate = evaluate;
    self->hips_weight = selection->bones ? selection->bones[self->hips] : 1;
    self->above_hips = sn_path_to(prep, prep->skeleton->parents[self->hips]);
    self->legs =
        sn_copy(prep->keep, self->legs, (size_t)self->leg_count, sizeof(sn_standing_leg), sizeof(double));
    const float *weights = sn_turn_weights(prep, selection);
    for (int32_t i = 0; i < self->leg_count; i++) {
        const size_t bytes = sn_prepare_leg(prep, rule, weights, &self->legs[i]);
        sn_need_work(prep, stances_bytes(self) + bytes);
    }
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"step": {"range": [-1, 1], "value": -0.2}},
    "rules": [{"type": "feet", "hips": "hips", "legs": [
        {"root": "thigh.L", "tip": "foot.L", "ground": "step"}, {"root": "thigh.R", "tip": "foot.R", "ground": 0}]}]});
/* clang-format on */

const sn_rule_type sn_feet_rule = {
    .name = "feet",
    .help = "Puts feet on uneven ground: lifts and tilts each, and lowers the hips to reach.",
    .keys = SN_KEYS(own_keys),
    .example = example,
    .data_size = sizeof(feet),
    .declare = declare,
    .prepare = prepare};
