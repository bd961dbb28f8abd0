#include "animator/masking.h"
#include "math/functions.h"

enum { AXIS, ANGLE, AMOUNT, SPACE, SPREAD };
enum { MODEL, LOCAL };

static const char *const spaces[] = {[MODEL] = "model", [LOCAL] = "local", NULL};

static const sn_key own_keys[] = {
    [AXIS] = {"axis", SN_KIND_DIRECTION,
              .help = "What the bones turn about, counter-clockwise as seen from its tip.", .required = true},
    [ANGLE] = {"angle", SN_KIND_SPAN, .help = "The turn at an amount of 0 and of 1, or one turn for both.",
               .unit = "degrees", .required = true},
    [AMOUNT] = {"amount", SN_KIND_FRACTION,
                .help = "How far from the first angle to the second, from 0 to 1.", .defaults = {1}},
    [SPACE] = {"space", SN_KIND_WORD, .help = "Whose axis it is: the actor's, or each bone's own.",
               .words = spaces},
    [SPREAD] = {"spread", SN_KIND_BOOLEAN,
                .help = "Shares the angle equally among the bones, instead of giving each all.",
                .defaults = {1}},
};

typedef struct bone_rotator {
    sn_tree tree;
    const sn_turned *turned; /* one for each bone of the tree */
    float axis[3];
    bool is_local;
    int32_t changing_bones; /* how many may share the angle, if only the mask of the moment says which do */
    double from, to;        /* half of each bone's angle */
    sn_target amount;
} bone_rotator;

static double half_angle(const sn_rule *rule, const sn_run *run) {
    const bone_rotator *self = rule->data;
    const double amount = lanes_clamp(sn_read(run->inputs, self->amount), 0, 1);
    const double angle = self->from + (self->to - self->from) * amount;
    int32_t sharing = 0;
    for (sinew_bone bone = 0; bone < self->changing_bones; bone++) {
        sharing += sn_bone_weight(rule, run->inputs, bone, 1) > 0;
    }
    return sharing > 1 ? angle / sharing : angle;
}

/* Turning about the axis leaves it where it is, so it can be carried down the tree as the bones turn. */
static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const bone_rotator *self = rule->data;
    const sn_view view = sn_view_of(run, pose);
    double sine = 0;
    double cosine = 1;
    sn_sin_cos_degrees(half_angle(rule, run), &sine, &cosine);

    sn_vec3 *axes = run->work;
    axes[0] = vec3_all(self->axis);
    for (int32_t i = 0; i < self->tree.count; i++) {
        const sn_tree_bone *bone = &self->tree.bones[i];
        const sn_trs local = view_trs(&view, bone->joint.bone);
        const sn_quat flip = bone->joint.scaled ? facing_of_scale(local.scale).rotation : quat_identity();
        sn_vec3 axis = self->is_local ? axes[0] : quat_unrotate(local.rotation, axes[bone->parent]);
        const float share = sn_bone_weight(rule, run->inputs, bone->joint.bone, bone->weight);
        if (share > 0) {
            const sn_quat turn = quat_from_parts(vec3_scale(axis, (float)sine), (float)cosine);
            view_turn(&view, &self->turned[i], quat_normalize(quat_mul(local.rotation, turn)),
                      weight * share);
        }
        if (rule->overlay) {
            axis = quat_unrotate(view_trs(&view, bone->joint.bone).rotation, axes[bone->parent]);
        }
        axes[i + 1] = bone->joint.scaled ? quat_unrotate(flip, axis) : axis;
    }
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    bone_rotator *self = rule->data;
    sn_select_rotations(selection);
    rule->blocks = sn_selected_blocks(prep, selection);
    self->tree = sn_tree_of(prep, sn_turn_weights(prep, selection));
    sn_turned *turned = SN_NEW(prep->keep, sn_turned, self->tree.count);
    for (int32_t i = 0; i < self->tree.count; i++) {
        turned[i] = sn_turned_bone(prep, rule, self->tree.bones[i].joint.bone, 1);
    }
    /* Fine bones count too, so that the others turn alike at every level of detail. */
    int32_t sharing = 0;
    for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
        sharing += !selection->bones || selection->bones[bone] > 0;
    }
    const double share = sn_flag(&keys[SPREAD]) && !rule->mask && sharing > 0 ? 0.5 / sharing : 0.5;
    self->changing_bones = sn_flag(&keys[SPREAD]) && rule->mask ? sharing : 0;
    self->turned = turned;
    self->from = keys[ANGLE].numbers[0] * share;
    self->to = keys[ANGLE].numbers[1] * share;
    self->amount = keys[AMOUNT].target;
    self->is_local = keys[SPACE].index == LOCAL;
    sn_numbers(&keys[AXIS], 3, self->axis);
    sn_need_work(prep, ((size_t)self->tree.count + 1) * sizeof(sn_vec3));
    rule->evaluate = evaluate;
}

/* clang-format off */
static const char example[] = SN_JSON({
    "controllers": {"look_x": {"range": [-90, 90]}},
    "rules": [{"type": "bone_rotator", "bones": ["spine", "neck", "head"],
               "axis": [0, 1, 0], "angle": [-90, 90], "amount": "look_x"}]});
/* clang-format on */

const sn_rule_type sn_bone_rotator_rule = {
    .name = "bone_rotator",
    .help = "Turns each of its bones in place, about an axis of the actor.",
    .keys = SN_KEYS(own_keys),
    .example = example,
    .data_size = sizeof(bone_rotator),
    .prepare = prepare};
