/* A bone's new model matrix is the plane's reflection, times its partner's matrix, times a reflection of its
 * own that makes it right-handed again. Where its parent is the partner of its partner's parent the plane
 * cancels out, so only the top of each mirrored branch needs model space. */
#include "animator/masking.h"
#include "animator/shares.h"
#include "animator/sides.h"

enum { AXIS, RELATIVE_TO, PATTERNS, PAIRS, MORPH_PAIRS, FLIP };

static const sn_key pattern_keys[] = {
    [SN_PATTERN_LEFT] = {"left", SN_KIND_TEXT, .help = "Such as `L_*`, `*.L` or `*_left_*`. Case matters.",
                         .required = true},
    [SN_PATTERN_RIGHT] = {"right", SN_KIND_TEXT, .help = "The same for the other side.", .required = true},
};

static const sn_key pattern_key = {"pattern", SN_KIND_OBJECT,
                                   .help = "Two names are partners if each `*` stands for the same in both.",
                                   .members = SN_KEYS(pattern_keys)};

static const sn_key own_keys[] = {
    [AXIS] = {"axis", SN_KIND_DIRECTION, .help = "The direction that is reversed, square to the mirror.",
              .otherwise = "from left to right"},
    [RELATIVE_TO] = {"relative_to", SN_KIND_FRAME,
                     .help = "The mirror goes through its origin, and `axis` is measured from it.",
                     .otherwise = "the model"},
    [PATTERNS] = {"patterns", SN_KIND_LIST,
                  .help = "How the names of left and right bones and morphs differ. They are tried in order.",
                  .otherwise = "Left and Right, or L and R, in any place and case", .item = &pattern_key},
    [PAIRS] = {"pairs", SN_KIND_MAP, .help = "Partners that their names do not give away, by bone.",
               .otherwise = "none", .item = &(const sn_key){.name = "bone", .kind = SN_KIND_BONE},
               .names = SN_KIND_BONE},
    [MORPH_PAIRS] = {"morph_pairs", SN_KIND_MAP, .help = "The same for morphs.", .otherwise = "none",
                     .item = &(const sn_key){.name = "morph", .kind = SN_KIND_MORPH}, .names = SN_KIND_MORPH},
    [FLIP] = {"flip", SN_KIND_DIRECTION,
              .help = "The direction that is reversed in every bone's own frame. With it, what only one side "
                      "has is mirrored too, instead of staying on its parent.",
              .otherwise = "found for each bone from the bind pose"},
};

typedef struct image {
    sinew_bone bone, partner;
    float weight;
    /* With a mask that the game may change, a bone has one image for when this, its parent, is in the mask,
     * and one for when it is not. Else it is SINEW_NONE. */
    sinew_bone depends_on;
    sn_likeness own, parents;
    /* For the top of a branch. These two count from 1 in the tree, where 0 is the model. */
    bool is_top, parent_is_mirrored;
    int32_t partners_parent, parent; /* if the parent is mirrored, its partner */
} image;

typedef struct morph_image {
    uint32_t at, partner_at;
} morph_image;

typedef struct mirror {
    sn_placing placing;
    const int32_t *partners, *morph_partners; /* only while it is prepared */
    bool scaled;                              /* false if every scale is 1 when it runs */
    sn_frame frame;
    sn_vec3 normal;
    uint32_t before_scratch;
    sn_tree above; /* what the tops need */
    int32_t count, morph_count;
    image *images;
    morph_image *morphs;
} mirror;

static sn_matrix plane_reflection(const mirror *self, const sn_view *view) {
    const sn_vec3 origin = frame_leave(view, &self->frame, (sn_vec3){0, 0, 0}, true);
    const sn_vec3 normal =
        vec3_direction(vec3_bounded(frame_leave(view, &self->frame, self->normal, false)), self->normal);
    return sn_matrix_of(&(sn_trs){
        vec3_scale(normal, 2 * vec3_dot(origin, normal)), sn_reflection(normal).rotation, {-1, -1, -1}});
}

static sn_trs times_likeness(const sn_trs *local, const sn_likeness *likeness) {
    const sn_facing facing = sn_facing_of(local);
    const sn_vec3 sizes = sn_sizes_along(sn_sizes_of(local->scale), likeness->facing.rotation);
    return (sn_trs){
        vec3_add(local->position, quat_rotate(local->rotation, vec3_mul(local->scale, likeness->origin))),
        quat_mul(facing.rotation, likeness->facing.rotation),
        vec3_scale(vec3_mul(sizes, likeness->sizes), facing.sign * likeness->facing.sign)};
}

/* The same matrix with the signs of the bone's own scale, so that a fade does not pass through no size. */
static void match_signs(sn_trs *result, sn_vec3 own_scale) {
    const sn_facing facing = sn_facing_of(result);
    const bool same_hand = facing_of_scale(own_scale).sign == facing.sign;
    const sn_vec3 signs = same_hand ? vec3_signs(own_scale) : (sn_vec3){facing.sign, 1, 1};
    result->rotation = quat_mul(facing.rotation, facing_of_scale(signs).rotation);
    result->scale = vec3_mul(sn_sizes_of(result->scale), signs);
}

/* From the frame of the partner's parent into that of the bone's. False if that is flat. */
static bool carry_top(const image *one, const sn_matrix *plane, const sn_matrix *above, sn_trs *result) {
    sn_matrix parent = above[one->parent];
    if (one->parent_is_mirrored) {
        const sn_likeness *likeness = &one->parents;
        const sn_matrix own = sn_matrix_of(&(sn_trs){likeness->origin, likeness->facing.rotation,
                                                     vec3_scale(likeness->sizes, likeness->facing.sign)});
        parent = sn_matrix_mul(&parent, &own);
        parent = sn_matrix_mul(plane, &parent);
    }
    sn_matrix inverse;
    if (!sn_invert(&parent, &inverse)) {
        return false;
    }
    sn_matrix matrix = sn_unscaled_matrix(result);
    matrix = sn_matrix_mul(&above[one->partners_parent], &matrix);
    matrix = sn_matrix_mul(plane, &matrix);
    matrix = sn_matrix_mul(&inverse, &matrix);
    const sn_vec3 scale = result->scale;
    *result = sn_split(&matrix);
    result->scale = vec3_mul(result->scale, scale);
    return true;
}

SN_INLINE void carry_below(const sn_likeness *parent, bool scaled, sn_trs *result) {
    const sn_facing facing = parent->facing;
    result->position =
        vec3_scale(quat_unrotate(facing.rotation, vec3_sub(result->position, parent->origin)), facing.sign);
    result->rotation = quat_mul(quat_inverse(facing.rotation), result->rotation);
    if (scaled) {
        const sn_vec3 shrink = vec3_reciprocal(parent->sizes);
        result->position = vec3_mul(result->position, shrink);
        result->scale =
            vec3_scale(vec3_mul(result->scale, sn_sizes_along(shrink, result->rotation)), facing.sign);
    }
}

static float weight_now(const sn_rule *rule, const sn_run *run, const image *one) {
    const bool applies =
        one->depends_on == SINEW_NONE ||
        one->parent_is_mirrored == (sn_bone_weight(rule, run->inputs, one->depends_on, 1) > 0);
    return applies ? sn_bone_weight(rule, run->inputs, one->bone, one->weight) : 0;
}

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const mirror *self = rule->data;
    float *before = run->scratch + self->before_scratch;
    sn_copy_pose(run, pose, before);
    if (run->level->fine.rotation_count > 0) {
        run->kernels->blend(&run->level->fine, 1, run->rest, before);
    }
    const sn_view view = sn_view_of(run, before);
    const sn_matrix plane = plane_reflection(self, &view);
    const sn_matrix *above = sn_tree_matrices(&self->above, before, run->work);

    for (int32_t i = 0; i < self->count; i++) {
        const image *one = &self->images[i];
        const float share = weight_now(rule, run, one);
        if (share == 0) {
            continue;
        }
        sn_trs result = view_trs(&view, one->partner);
        const bool has_signs = self->scaled || one->is_top;
        if (has_signs) {
            result = times_likeness(&result, &one->own);
        } else {
            result.position = vec3_add(result.position, quat_rotate(result.rotation, one->own.origin));
            result.rotation = quat_mul(result.rotation, one->own.facing.rotation);
        }
        if (!one->is_top) {
            carry_below(&one->parents, self->scaled, &result);
        } else if (!carry_top(one, &plane, above, &result)) {
            continue;
        }
        if (has_signs) {
            match_signs(&result, view_trs(&view, one->bone).scale);
        }
        result.rotation = quat_normalize(result.rotation);
        sn_mix_bone(rule, run, one->bone, self->placing.channels, &result, weight * share, pose);
    }
    for (int32_t i = 0; i < self->morph_count; i++) {
        sn_mix_morph(rule, run, self->morphs[i].at, before[self->morphs[i].partner_at], weight, pose);
    }
}

/* Only earlier rules can have changed a scale, unless the pose comes from another update or instance. */
static bool may_meet_scales(const sn_preparing *prep) {
    bool scaled = prep->animator->plan.previous_pose != NULL || prep->load->options.layer;
    for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
        scaled |= sn_may_be_scaled(prep, bone);
    }
    return scaled;
}

static bool has_any(const int32_t *partners, int32_t count) {
    while (count > 0 && partners[count - 1] == SINEW_NONE) {
        count--;
    }
    return count > 0;
}

static void declare(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data) {
    mirror *self = data;
    const bool wants_pairs =
        sn_check_side_patterns(prep, &keys[PATTERNS]) && (!keys[PATTERNS].given || keys[PATTERNS].count > 0);
    self->partners = sn_bone_partners(prep, &keys[PAIRS], &keys[PATTERNS]);
    self->morph_partners = sn_morph_partners(prep, &keys[MORPH_PAIRS], &keys[PATTERNS]);
    self->scaled = may_meet_scales(prep);
    self->placing = (sn_placing){.channels = self->scaled ? SN_PLACES : SN_MOVES | SN_TURNS,
                                 .sets_morphs = has_any(self->morph_partners, prep->skeleton->morph_count)};
    if (!has_any(self->partners, prep->skeleton->bone_count) && !self->placing.sets_morphs && wants_pairs) {
        sn_report(prep->load, SINEW_WARNING, rule->place,
                  "no names pair up as left and right, so each bone is its own partner; give \"patterns\" or "
                  "\"pairs\", or \"patterns\": [] if that is meant");
    }
    sn_declare_placing(prep, rule, &self->placing);
}

static sinew_bone partner_of(const mirror *self, sinew_bone bone) {
    return bone == SINEW_NONE || self->partners[bone] == SINEW_NONE ? bone : self->partners[bone];
}

/* Per bone, its weight. A sword in one hand or on one hip has no mirror image, so it stays there. */
static const float *mirrored_bones(const sn_preparing *prep, const mirror *self, const bool *aside,
                                   bool one_sided_too) {
    const int32_t count = prep->skeleton->bone_count;
    const int32_t *parents = prep->skeleton->parents;
    /* Both by bone + 1. */
    bool *on_a_side = SN_NEW(prep->temporary, bool, count + 1);
    bool *leads_to_pair = SN_NEW(prep->temporary, bool, count + 1);
    for (sinew_bone bone = count - 1; bone >= 0; bone--) {
        leads_to_pair[bone + 1] |= self->partners[bone] != SINEW_NONE;
        leads_to_pair[parents[bone] + 1] |= leads_to_pair[bone + 1];
    }
    for (sinew_bone bone = 0; bone < count; bone++) {
        on_a_side[bone + 1] = on_a_side[parents[bone] + 1] || partner_of(self, bone) != bone ||
                              (aside[bone] && !leads_to_pair[bone + 1]);
    }
    float *weights = SN_NEW(prep->temporary, float, count);
    for (int32_t i = 0; i < self->placing.tree.count; i++) {
        const sn_tree_bone *entry = &self->placing.tree.bones[i];
        if (one_sided_too || !on_a_side[entry->joint.bone + 1] || leads_to_pair[entry->joint.bone + 1]) {
            weights[entry->joint.bone] = entry->weight;
        }
    }
    return weights;
}

/* Turns the bones that the tops refer to into entries of a tree. */
static void prepare_tops(sn_preparing *prep, mirror *self) {
    /* Both by bone + 1. */
    float *needed = SN_NEW(prep->temporary, float, prep->skeleton->bone_count + 1);
    int32_t *entries = SN_NEW(prep->temporary, int32_t, prep->skeleton->bone_count + 1);
    for (int32_t i = 0; i < self->count; i++) {
        if (self->images[i].is_top) {
            needed[self->images[i].parent + 1] = needed[self->images[i].partners_parent + 1] = 1;
        }
    }
    self->above = sn_tree_of(prep, needed + 1);
    for (int32_t i = 0; i < self->above.count; i++) {
        entries[self->above.bones[i].joint.bone + 1] = i + 1;
    }
    for (int32_t i = 0; i < self->count; i++) {
        self->images[i].parent = entries[self->images[i].parent + 1];
        self->images[i].partners_parent = entries[self->images[i].partners_parent + 1];
    }
    sn_need_work(prep, ((size_t)self->above.count + 1) * sizeof(sn_matrix));
}

static sn_vec3 direction_of(const sn_value *key) {
    return (sn_vec3){(float)key->numbers[0], (float)key->numbers[1], (float)key->numbers[2]};
}

static sn_likeness likeness_of(const mirror *self, const sn_value *flip, const sn_symmetry *symmetry,
                               sinew_bone bone) {
    const sn_vec3 ones = {1, 1, 1};
    if (flip->given) {
        return (sn_likeness){.facing = sn_reflection(direction_of(flip)), .sizes = ones};
    }
    sn_likeness likeness = symmetry->likenesses[bone];
    likeness.sizes = self->scaled ? likeness.sizes : ones;
    return likeness;
}

static void prepare_images(sn_preparing *prep, const sn_value *flip, const sn_symmetry *symmetry,
                           bool mask_changes, mirror *self) {
    const int32_t *parents = prep->skeleton->parents;
    const float *weights = mirrored_bones(prep, self, symmetry->aside, flip->given);
    for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
        if (weights[bone] == 0) {
            continue;
        }
        image one = {.bone = bone,
                     .partner = partner_of(self, bone),
                     .weight = weights[bone],
                     .depends_on = SINEW_NONE,
                     .own = likeness_of(self, flip, symmetry, bone),
                     .parent = parents[bone],
                     .partners_parent = parents[partner_of(self, bone)],
                     .is_top = true};
        if (one.parent != SINEW_NONE && weights[one.parent] > 0) {
            if (mask_changes) {
                one.depends_on = one.parent;
                *SN_PUSH(prep->keep, self->images, self->count) = one;
            }
            one.parent_is_mirrored = true;
            one.parents = likeness_of(self, flip, symmetry, one.parent);
            one.parent = partner_of(self, one.parent);
            one.is_top = one.parent != one.partners_parent;
        }
        *SN_PUSH(prep->keep, self->images, self->count) = one;
    }
    prepare_tops(prep, self);
}

/* In the frame of `relative_to`. */
static sn_vec3 left_to_right(const mirror *self, const sn_value *frame, const sn_symmetry *symmetry) {
    if (self->frame.path.count == 0) {
        return symmetry->normal;
    }
    const sn_vec3 normal = symmetry->normals[frame->index];
    return self->frame.socket ? quat_unrotate(quat_all(self->frame.socket->rotation), normal) : normal;
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    mirror *self = rule->data;
    const sn_skeleton *skeleton = prep->skeleton;
    bool *swapped = SN_NEW(prep->temporary, bool, skeleton->morph_count);
    for (int32_t morph = 0; morph < skeleton->morph_count && selection->any_morphs; morph++) {
        const int32_t partner = self->morph_partners[morph];
        swapped[morph] = partner != SINEW_NONE && (!selection->morphs || selection->morphs[morph]);
        if (swapped[morph]) {
            *SN_PUSH(prep->keep, self->morphs, self->morph_count) =
                (morph_image){skeleton->morphs_at + morph, skeleton->morphs_at + partner};
        }
    }
    selection->morphs = swapped;
    sn_prepare_placing(prep, selection, rule, &self->placing);

    self->frame = sn_frame_of(prep, &keys[RELATIVE_TO]);
    const bool axis_is_models = keys[AXIS].given && self->frame.path.count == 0;
    const sn_symmetry symmetry = sn_find_symmetry(
        prep, self->partners, axis_is_models ? direction_of(&keys[AXIS]) : (sn_vec3){1, 0, 0});
    self->normal =
        keys[AXIS].given ? direction_of(&keys[AXIS]) : left_to_right(self, &keys[RELATIVE_TO], &symmetry);
    prepare_images(prep, &keys[FLIP], &symmetry, rule->mask != 0, self);
    /* Root motion changes sides with the body, which a mirror in a bone's frame leaves where it is. */
    if (self->frame.path.count == 0 && self->normal.x * self->normal.x > 0.5F) {
        sn_flow_as(prep, (sn_flow){.kind = SN_FLOW_MIRROR});
    }
    self->before_scratch = sn_scratch_pose(prep);
    rule->evaluate = evaluate;
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"left_handed": {"value": 1}},
    "rules": [
        {"type": "animation", "clip": "Walk"},
        {"type": "mirror", "weight": "left_handed"}]});
/* clang-format on */

const sn_rule_type sn_mirror_rule = {
    .name = "mirror",
    .help = "Swaps left and right, whatever the bones' axes. Each of its bones and morphs takes after its "
            "partner, which need not be listed; a bone in the middle is its own.",
    .keys = SN_KEYS(own_keys),
    .example = example,
    .data_size = sizeof(mirror),
    .declare = declare,
    .prepare = prepare};
