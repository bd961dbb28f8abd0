/* Each bone has a weight at its end, which a spring pulls towards where the pose has that end. As none is
 * pulled towards another, a swing cannot grow along a chain. */
#include "animator/history.h"
#include "animator/masking.h"
#include "animator/placing.h"
#include "animator/stages.h"

enum { STIFFNESS, DAMPING, GRAVITY, DRAG };

static const sn_key own_keys[] = {
    [STIFFNESS] = {"stiffness", SN_KIND_QUANTITY,
                   .help =
                       "How hard a chain's first bone is pulled back to the pose. The second has half of it, "
                       "the third a third.",
                   .unit = "1/s²", .defaults = {150}},
    [DAMPING] = {"damping", SN_KIND_QUANTITY,
                 .help = "How fast a swing dies down. At twice the root of the stiffness nothing overshoots.",
                 .unit = "1/s", .defaults = {10}},
    [GRAVITY] = {"gravity", SN_KIND_VECTOR_INPUT,
                 .help = "A pull in the world, or a wind. One number, of either sign, pulls straight down.",
                 .unit = "world units/s²", .or_downward = true},
    [DRAG] = {"drag", SN_KIND_QUANTITY,
              .help = "How much the air holds it back, so that it trails at a steady speed.", .unit = "1/s"},
};

/* An update is cut into steps this short, so that the frame rate hardly matters. A long one takes longer
 * steps, and no more than its last seconds. */
#define STEPS_A_SECOND 240.0F
#define MOST_SECONDS 4.0F
enum { MOST_STEPS = 120 };

/* A bone's history, in model space. */
typedef struct bob {
    sn_vec3 posed_start, posed_end;
    sn_vec3 place, velocity;
    sn_vec3 line; /* from the bone's start, at length 1; 0 while it does not swing */
} bob;

typedef struct spring {
    sn_placing placing;
    sn_target stiffness, damping, drag;
    sn_vector_input gravity;
    const int32_t *bobs; /* per bone: which is its own, or SINEW_NONE */
    const sn_vec3 *ends; /* per bone, in its own frame */
    int32_t bob_count;
    sn_history history;
} spring;

/* A bone of the tree during one update. Entry 0 is the model, as among the tree's matrices. */
typedef struct strand {
    sn_vec3 start, end; /* as posed now */
    sn_vec3 start_velocity, end_velocity;
    float depth; /* in its chain, from 1; 0 if it does not swing */
    int32_t bob;
} strand;

typedef struct forces {
    float stiffness, damping, drag;
    sn_vec3 gravity;
} forces;

static sn_vec3 plus(sn_vec3 base, sn_vec3 v, float times) {
    return vec3_add(base, vec3_scale(v, times));
}

/* One implicit step, which is stable however stiff the spring. `left` is the time from its end to the
 * update's. */
static void swing(const forces *all, const strand *own, const strand *above, float dt, float left,
                  bob *bobs) {
    bob *weight = &bobs[own->bob];
    const sn_vec3 end = plus(own->end, own->end_velocity, -left);
    sn_vec3 start = plus(own->start, own->start_velocity, -left);
    sn_vec3 start_velocity = own->start_velocity;
    if (above->depth > 0) {
        start =
            vec3_add(start, vec3_sub(bobs[above->bob].place, plus(above->end, above->end_velocity, -left)));
        start_velocity = vec3_add(start_velocity, vec3_sub(bobs[above->bob].velocity, above->end_velocity));
    }
    const float stiffness = all->stiffness / own->depth;
    const float damping = all->damping / sqrtf(own->depth);
    const sn_vec3 pull =
        plus(plus(all->gravity, vec3_sub(end, weight->place), stiffness), own->end_velocity, damping);
    const sn_vec3 velocity =
        vec3_scale(plus(weight->velocity, pull, dt), 1 / (1 + (damping + all->drag + stiffness * dt) * dt));
    weight->line = vec3_direction(vec3_sub(plus(weight->place, velocity, dt), start), weight->line);
    weight->place = plus(start, weight->line, vec3_length(vec3_sub(own->end, own->start)));
    weight->velocity =
        vec3_add(start_velocity, vec3_across(vec3_sub(velocity, start_velocity), weight->line));
}

static forces forces_of(const spring *self, const sn_run *run, const sn_view *view) {
    const sn_trs *world = &run->commit->world;
    const sn_vec3 gravity =
        quat_unrotate(world->rotation, vec3_bounded(view_vector_input(view, &self->gravity)));
    return (forces){lanes_clamp(sn_read(run->inputs, self->stiffness), 0, 1e9F),
                    lanes_clamp(sn_read(run->inputs, self->damping), 0, 1e9F),
                    lanes_clamp(sn_read(run->inputs, self->drag), 0, 1e9F),
                    vec3_mul(gravity, vec3_reciprocal(world->scale))};
}

static strand follow_pose(const sn_commit *commit, const sn_matrix *matrix, sn_vec3 own_end, float seconds,
                          bob *weight) {
    strand posed = {.start = sn_column(matrix, 3), .end = matrix_point(matrix, own_end)};
    const sn_vec3 start = matrix_point(&commit->carry, weight->posed_start);
    const sn_vec3 end = matrix_point(&commit->carry, weight->posed_end);
    const sn_vec3 posed_line = vec3_direction(vec3_sub(posed.end, posed.start), (sn_vec3){0, 1, 0});
    weight->place = matrix_point(&commit->carry, weight->place);
    weight->velocity = matrix_direction(&commit->carry, weight->velocity);
    if (vec3_dot(weight->line, weight->line) == 0) {
        *weight = (bob){.place = posed.end, .line = posed_line};
    } else if (seconds > 0) {
        posed.start_velocity = vec3_scale(vec3_sub(posed.start, start), 1 / seconds);
        posed.end_velocity = vec3_scale(vec3_sub(posed.end, end), 1 / seconds);
    } else {
        /* What changes in no time takes the weight along. */
        const sn_vec3 was = vec3_direction(vec3_sub(end, start), posed_line);
        const sn_quat turn = quat_between(was, posed_line, vec3_any_across(was));
        weight->line =
            vec3_direction(quat_rotate(turn, matrix_direction(&commit->carry, weight->line)), posed_line);
        weight->place = vec3_add(weight->place, vec3_sub(posed.end, end));
    }
    weight->posed_start = posed.start;
    weight->posed_end = posed.end;
    return posed;
}

static float weight_of(const sn_rule *rule, const sn_run *run, const sn_tree_bone *entry) {
    return sn_bone_weight(rule, run->inputs, entry->joint.bone, entry->weight);
}

/* Masks and levels of detail decide from update to update which bones swing. */
static void list_strands(const sn_rule *rule, const sn_run *run, const float *pose, float seconds, bob *bobs,
                         strand *strands) {
    const spring *self = rule->data;
    const sn_tree *tree = &self->placing.tree;
    const sn_matrix *matrices = sn_tree_matrices(tree, pose, run->work);
    int32_t next = 0;
    strands[0].depth = 0;
    for (int32_t i = 1; i <= tree->count; i++) {
        const sn_tree_bone *entry = &tree->bones[i - 1];
        const sinew_bone bone = entry->joint.bone;
        strands[i].depth = 0;
        if (weight_of(rule, run, entry) > 0) {
            memset(bobs + next, 0, (size_t)(self->bobs[bone] - next) * sizeof *bobs);
            next = self->bobs[bone];
            strands[i] = follow_pose(run->commit, &matrices[i], self->ends[bone], seconds, &bobs[next]);
            strands[i].depth = strands[entry->parent].depth + 1;
            strands[i].bob = next++;
        }
    }
    memset(bobs + next, 0, (size_t)(self->bob_count - next) * sizeof *bobs);
}

static void advance(const sn_rule *rule, const sn_run *run, float *pose) {
    const spring *self = rule->data;
    const sn_tree *tree = &self->placing.tree;
    bool is_new = false;
    bob *bobs = sn_open_history(run, &self->history, &is_new);
    if (!bobs) {
        return;
    }
    const float seconds = run->commit->dt > 1e-6F ? fminf(run->commit->dt, MOST_SECONDS) : 0;
    strand *strands = (strand *)((sn_matrix *)run->work + tree->count + 1);
    list_strands(rule, run, pose, seconds, bobs, strands);
    const sn_view view = sn_view_of(run, pose);
    const forces all = forces_of(self, run, &view);
    const int count = (int)lanes_clamp(ceilf(seconds * STEPS_A_SECOND - 0.001F), 1, MOST_STEPS);
    const float dt = seconds / (float)count;
    for (int left = count - 1; left >= 0 && seconds > 0; left--) {
        for (int32_t i = 1; i <= tree->count; i++) {
            if (strands[i].depth > 0) {
                swing(&all, &strands[i], &strands[tree->bones[i - 1].parent], dt, dt * (float)left, bobs);
            }
        }
    }
    sn_close_history(run, &self->history);
}

/* False if the bone has no direction. */
static bool aim(const sn_matrix *parent, sn_vec3 end, sn_vec3 line, sn_trs *local) {
    sn_matrix inverse;
    if (!sn_invert(parent, &inverse)) {
        return false;
    }
    const sn_vec3 from =
        vec3_direction(quat_rotate(local->rotation, vec3_mul(local->scale, end)), (sn_vec3){0, 0, 0});
    const sn_vec3 to = vec3_direction(matrix_direction(&inverse, line), from);
    local->rotation =
        quat_normalize(quat_mul(quat_between(from, to, vec3_any_across(from)), local->rotation));
    return vec3_dot(from, from) > 0;
}

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const spring *self = rule->data;
    advance(rule, run, pose);
    const bob *bobs = sn_shown_history(run, &self->history);
    sn_matrix *matrices = run->work;
    matrices[0] = matrix_identity();
    for (int32_t i = 0; bobs && i < self->placing.tree.count; i++) {
        const sn_tree_bone *entry = &self->placing.tree.bones[i];
        const sinew_bone bone = entry->joint.bone;
        const float share = weight * weight_of(rule, run, entry);
        sn_trs local = sn_trs_in(pose, bone);
        if (share > 0 &&
            aim(&matrices[entry->parent], self->ends[bone], bobs[self->bobs[bone]].line, &local)) {
            sn_mix_bone(rule, run, bone, SN_TURNS, &local, share, pose);
        }
        matrices[i + 1] = sn_child_matrix(&matrices[entry->parent], pose, bone);
    }
}

/* A bone ends at the child that the longest chain starts with. One without any goes on as it came. */
static const sn_vec3 *find_ends(const sn_preparing *prep) {
    static const char kind[] = "ends";
    const void **known = sn_memo_entry(prep->memo, (sn_memo_key){.kind = kind});
    if (*known) {
        return *known;
    }
    const sn_skeleton *skeleton = prep->skeleton;
    sn_vec3 *ends = SN_NEW(prep->keep, sn_vec3, skeleton->bone_count);
    int32_t *lengths = SN_NEW(prep->temporary, int32_t, skeleton->bone_count);
    for (sinew_bone bone = skeleton->bone_count - 1; bone >= 0; bone--) {
        const sinew_bone parent = skeleton->parents[bone];
        const sn_trs rest = sn_trs_in(skeleton->rest, bone);
        if (lengths[bone] == 0) {
            ends[bone] = vec3_mul(quat_unrotate(rest.rotation, rest.position), vec3_reciprocal(rest.scale));
        }
        if (parent != SINEW_NONE && lengths[bone] + 1 >= lengths[parent] &&
            vec3_dot(rest.position, rest.position) > 0) {
            lengths[parent] = lengths[bone] + 1;
            ends[parent] = rest.position;
        }
    }
    *known = ends;
    return ends;
}

static void list_bobs(const sn_preparing *prep, const sn_value *rule, spring *self) {
    sn_preparing briefly = *prep;
    briefly.temporary = sn_arena_child(prep->scratch);
    const float *weights = sn_selection_of(&briefly, rule).bones;
    int32_t *bobs = SN_NEW(prep->keep, int32_t, prep->skeleton->bone_count);
    for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
        bobs[bone] = !weights || weights[bone] > 0 ? self->bob_count++ : SINEW_NONE;
    }
    self->bobs = bobs;
    self->ends = find_ends(&briefly);
    sn_arena_free(briefly.temporary);
}

static void declare(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data) {
    spring *self = data;
    if (!rule->items[SN_RULE_BONES].given) {
        sn_report(prep->load, SINEW_ERROR_VALUE, rule->place,
                  "\"bones\" is missing: list the chains that swing");
        return;
    }
    self->placing = (sn_placing){.channels = SN_TURNS, .needs_parents = true};
    self->stiffness = keys[STIFFNESS].target;
    self->damping = keys[DAMPING].target;
    self->drag = keys[DRAG].target;
    self->gravity = sn_vector_input_of(&keys[GRAVITY]);
    sn_declare_placing(prep, rule, &self->placing);
    list_bobs(prep, rule, self);
    self->history = sn_declare_history(prep, (size_t)self->bob_count * sizeof(bob));
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    (void)keys;
    spring *self = rule->data;
    sn_prepare_placing(prep, selection, rule, &self->placing);
    sn_need_work(prep, ((size_t)self->placing.tree.count + 1) * (sizeof(sn_matrix) + sizeof(strand)));
    rule->evaluate = evaluate;
}

/* clang-format off */
static const char example[] = SN_JSON({
    "rules": [{"type": "animation", "clip": "Jump"},
              {"type": "spring", "bones": ["forearm.L", "hand.L"], "stiffness": 200, "gravity": [0, -9.8, 0]}]});
/* clang-format on */

const sn_rule_type sn_spring_rule = {
    .name = "spring",
    .help = "Lets the listed bones lag and swing in the world: tails, hair and antennae.",
    .keys = SN_KEYS(own_keys),
    .example = example,
    .data_size = sizeof(spring),
    .declare = declare,
    .prepare = prepare};
