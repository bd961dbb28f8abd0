/* Random stacks of rules against a plain evaluator, which skips no work and shares no memory. In local space
 * each part of each bone, and each morph, goes its own way, so the evaluator takes one such lane at a time.
 */
#include <string.h>

#include "support/clip_player.h"
#include "support/harness.h"
#include "support/plain_pose.h"
#include "support/tiny_gltf.h"

enum { BONES = 19, MORPHS = 10, BONE_LANES = 3 * BONES, LANES = BONE_LANES + MORPHS };
enum { POSITION, ROTATION, SCALE, WEIGHT };
enum { FULL_CLIP, MORPH_CLIP, BONE_CLIP, CLIPS = 6, CONTROLLERS = 3, MOST_RULES = 256 };
enum { ANIMATION, DIFFERENCE, PREVIOUS, STORED, MORPH, BLEND, GROUP, SELECT };

static const char *const paths[] = {"translation", "rotation", "scale"};
static const char *const channel_names[] = {"position", "rotation", "scale"};

/* A constant, or that times a controller. */
typedef struct target {
    double factor;
    int controller;
} target;

typedef struct rule {
    int type, detail, clip, reference;
    bool enabled, overlay, keep, has_clock, from_rest, crossfades;
    target weight, time, reference_time, place, values[MORPHS];
    double threshold, mask[LANES];
    struct rule *children, *next;
} rule;

/* Every clip takes 1 s from its first key to its second. */
static struct {
    uint64_t seed;
    int parents[BONES];
    plain rest[LANES], keys[CLIPS][LANES][2];
    bool keyed[CLIPS][LANES];

    rule rules[MOST_RULES];
    int rule_count;
    bool is_fine[BONES];

    double controllers[CONTROLLERS], seconds;
    int detail;
    bool has_stored;
    plain previous[LANES], stored[LANES];
    bool is_torn[LANES]; /* it has come near half a turn, where rounding picks the way round */
} world;

static int below(int count) {
    return (int)(random_next(&world.seed) % (uint32_t)count);
}

static bool one_in(int count) {
    return below(count) == 0;
}

static int kind_of(int lane) {
    return lane < BONE_LANES ? lane % 3 : WEIGHT;
}

static int width_of(int lane) {
    return (const int[]){3, 4, 3, 1}[kind_of(lane)];
}

static const char *joined(const char *list, const char *item) {
    return text("%s%s%s", list, *list ? "," : "", item);
}

/* ---- The model */

static plain near_to(plain middle, int lane, float spread) {
    const plain value = plain_random(&world.seed, middle, spread);
    return kind_of(lane) == ROTATION ? plain_unit(value) : value;
}

static const char *morph_numbers(const plain *first, size_t stride, const char *between) {
    const char *numbers = plain_text(*first, 1, "");
    for (size_t morph = 1; morph < MORPHS; morph++) {
        numbers = text("%s%s%s", numbers, between, plain_text(first[morph * stride], 1, ""));
    }
    return numbers;
}

static const char *random_nodes(void) {
    const bool is_scaled = one_in(2);
    for (int lane = 0; lane < LANES; lane++) {
        world.rest[lane] = kind_of(lane) == SCALE ? near_to((plain){{1, 1, 1}}, lane, is_scaled ? 0.2F : 0)
                                                  : near_to((plain){{0}}, lane, 1);
    }
    for (int bone = 0; bone < BONES; bone++) {
        world.parents[bone] = bone > 0 ? below(bone) : SINEW_NONE;
    }
    const char *nodes = "";
    for (int bone = 0; bone < BONES; bone++) {
        const char *children = "";
        for (int child = bone + 1; child < BONES; child++) {
            children = world.parents[child] == bone ? joined(children, text("%d", child)) : children;
        }
        const plain *rest = &world.rest[3 * bone];
        nodes = joined(nodes, text("{%s'children':[%s],'translation':[%s],'rotation':[%s],'scale':[%s]}",
                                   bone == 0 ? "'mesh':0," : "", children, plain_text(rest[POSITION], 3, ","),
                                   plain_text(rest[ROTATION], 4, ","), plain_text(rest[SCALE], 3, ",")));
    }
    return nodes;
}

/* Positions and scales are keyed rarely, so that which of their blocks can change depends on the stack. */
static const char *random_clip(int clip) {
    const bool has_morphs = clip <= MORPH_CLIP || (clip > BONE_CLIP && one_in(2));
    const char *samplers = "";
    const char *channels = "";
    int count = 0;
    for (int lane = 0; lane < LANES; lane++) {
        const bool is_bone_keyed = lane == ROTATION || one_in(kind_of(lane) == ROTATION ? 2 : 16);
        const bool keyed = lane < BONE_LANES ? clip != MORPH_CLIP && is_bone_keyed : has_morphs;
        plain *keys = world.keys[clip][lane];
        world.keyed[clip][lane] = keyed;
        keys[0] = keyed && !one_in(5) ? near_to(world.rest[lane], lane, 0.3F) : world.rest[lane];
        keys[1] = keyed && !one_in(3) ? near_to(world.rest[lane], lane, 0.3F) : keys[0];
        if (keyed && lane < BONE_LANES) {
            const int width = width_of(lane);
            const plain second = plain_sum(keys[1], width == 4 && one_in(2) ? -1 : 1, keys[1], 0);
            samplers =
                joined(samplers, text("{'input':0,'output':<VEC%d f32 %s %s>}", width,
                                      plain_text(keys[0], width, " "), plain_text(second, width, " ")));
            channels = joined(channels, text("{'sampler':%d,'target':{'node':%d,'path':'%s'}}", count++,
                                             lane / 3, paths[lane % 3]));
        }
    }
    if (has_morphs) {
        const plain *keys = &world.keys[clip][0][0] + 2 * BONE_LANES;
        samplers = joined(samplers, text("{'input':0,'output':<SCALAR f32 %s %s>}",
                                         morph_numbers(keys, 2, " "), morph_numbers(keys + 1, 2, " ")));
        channels = joined(channels, text("{'sampler':%d,'target':{'node':0,'path':'weights'}}", count));
    }
    return text("{'samplers':[%s],'channels':[%s]}", samplers, channels);
}

static sinew_model *random_model(void) {
    const char *nodes = random_nodes();
    const char *clips = "";
    for (int clip = 0; clip < CLIPS; clip++) {
        clips = joined(clips, random_clip(clip));
    }
    const char *file = tiny_gltf(text(
        "'extras':<SCALAR f32 0 1>,'nodes':[%s],'meshes':[{'weights':[%s],'primitives':[{'mode':0,"
        "'attributes':{'POSITION':<VEC3 f32 0 0 0>},'targets':[%s]}]}],'animations':[%s]",
        nodes, morph_numbers(&world.rest[BONE_LANES], 1, ","), repeated("{'POSITION':1}", MORPHS), clips));
    sinew_error error;
    sinew_model *model =
        sinew_model_load_memory(file, strlen(file), NULL, &(sinew_load_options){.exact = true}, &error);
    ck_assert_msg(model, "%s", error.message);
    return model;
}

/* ---- The stack */

static const char *random_target(target *chosen, const double *factors, int count) {
    chosen->factor = factors[below(count)];
    chosen->controller = one_in(2) ? below(CONTROLLERS) : SINEW_NONE;
    return chosen->controller == SINEW_NONE ? text("%g", chosen->factor)
                                            : text("['c%d',%g]", chosen->controller, chosen->factor);
}

static const char *random_fraction(target *chosen) {
    return random_target(chosen, (const double[]){1, 0.5, 0.125, 0}, 4);
}

static const char *random_bones(double weights[BONES]) {
    const char *entries = "";
    double branches[BONES];
    for (int bone = 0; bone < BONES; bone++) {
        branches[bone] = bone > 0 ? branches[world.parents[bone]] : 0;
        if (one_in(bone > 0 ? 8 : 2)) {
            branches[bone] = one_in(2) ? 1 : below(4) / 4.0;
            entries = joined(entries, text("'#%d/':%g", bone, branches[bone]));
        }
        weights[bone] = branches[bone];
        if (one_in(10)) {
            weights[bone] = below(3) / 2.0;
            entries = joined(entries, text("'#%d':%g", bone, weights[bone]));
        }
    }
    return text("'bones':{%s},", entries);
}

static const char *random_mask(double mask[LANES]) {
    const bool lists_bones = one_in(4);
    const bool lists_morphs = one_in(8);
    const int channels = one_in(6) ? below(8) : 7;
    double weights[BONES];
    const char *keys = lists_bones ? random_bones(weights) : "";
    const char *morphs = "";
    for (int lane = 0; lane < BONE_LANES; lane++) {
        mask[lane] = (channels >> lane % 3 & 1) * (lists_bones ? weights[lane / 3] : !lists_morphs);
    }
    for (int morph = 0; morph < MORPHS; morph++) {
        const bool listed = lists_morphs && one_in(2);
        mask[BONE_LANES + morph] = lists_morphs ? listed : !lists_bones;
        morphs = listed ? joined(morphs, text("'#%d'", morph)) : morphs;
    }
    const char *names = "";
    for (int channel = 0; channel < 3; channel++) {
        names = channels >> channel & 1 ? joined(names, text("'%s'", channel_names[channel])) : names;
    }
    return text("%s%s%s", keys, lists_morphs ? text("'morphs':[%s],", morphs) : "",
                channels < 7 ? text("'channels':[%s],", names) : "");
}

static bool plays(const rule *own, int clip, int lane) {
    return world.keyed[clip][own->keep || lane >= BONE_LANES ? lane : ROTATION];
}

static const char *random_clip_keys(rule *own) {
    own->clip = below(CLIPS);
    own->reference = below(CLIPS);
    own->keep = one_in(5);
    own->has_clock = one_in(3);
    for (int lane = 0; lane < LANES; lane++) {
        own->mask[lane] *=
            plays(own, own->clip, lane) || (own->type == SELECT && plays(own, own->reference, lane));
    }
    const char *keys =
        text("'missing':'%s','%s':%s", own->keep ? "keep" : "rest", own->has_clock ? "speed" : "time",
             own->has_clock ? "1" : random_fraction(&own->time));
    if (own->type == ANIMATION) {
        return text("'type':'animation','clip':'#%d',%s", own->clip, keys);
    }
    if (own->type == SELECT) {
        return text("'type':'select','clips':['#%d','#%d'],'choice':%s,%s", own->clip, own->reference,
                    random_fraction(&own->place), keys);
    }
    return text("'type':'difference','clip':'#%d',%s,'reference':'#%d','reference_time':%s", own->clip, keys,
                own->reference, random_fraction(&own->reference_time));
}

static const char *random_morph_keys(rule *own) {
    const char *values = "";
    memset(own->mask, 0, BONE_LANES * sizeof *own->mask);
    for (int morph = 0; morph < MORPHS; morph++) {
        if (one_in(4)) {
            values = joined(values, text("'#%d':%s", morph, random_fraction(&own->values[morph])));
        } else {
            own->mask[BONE_LANES + morph] = 0;
        }
    }
    return text("'type':'morph','values':{%s}", values);
}

static const char *random_rules(rule **first, int depth);

static const char *random_blend_keys(rule *own, int depth) {
    own->threshold = (const double[]){0.1, 0.1, 0, 1.5}[below(4)];
    const char *children = random_rules(&own->children, depth + 1);
    return text("'type':'blend','threshold':%g,'rules':[%s]", own->threshold, children);
}

/* A masked start differs from the pose so far only in lanes that the group leaves alone. */
static const char *random_group_keys(rule *own, int depth) {
    const int start = below(4);
    own->from_rest = start == 0;
    own->crossfades = one_in(3);
    const char *crossfade = own->crossfades ? text("'crossfade':%s,", random_fraction(&own->place)) : "";
    return text("'type':'group','start':'%s',%s'rules':[%s]",
                (const char *[]){"rest", "masked", "pose", "pose"}[start], crossfade,
                random_rules(&own->children, depth + 1));
}

static const char *random_rule(rule *own, int depth) {
    static const int types[] = {ANIMATION,  ANIMATION, ANIMATION, ANIMATION, ANIMATION, DIFFERENCE,
                                DIFFERENCE, MORPH,     PREVIOUS,  STORED,    SELECT,    BLEND,
                                BLEND,      BLEND,     GROUP,     GROUP,     GROUP,     GROUP};
    *own = (rule){.type = types[below(depth < 3 ? 18 : 11)]};
    own->type = own->type == STORED && one_in(2) ? ANIMATION : own->type;
    own->enabled = !one_in(12);
    own->overlay = one_in(8);
    own->detail = one_in(8) ? 1 + below(2) : 0;
    const char *weight = random_target(&own->weight, (const double[]){1, 1, 1, 1.5, 0.5, 0.0625}, 6);
    const char *keys =
        text("'enabled':%s,'mode':'%s','detail':%d,'weight':%s,%s", own->enabled ? "true" : "false",
             own->overlay ? "overlay" : "blend", own->detail, weight, random_mask(own->mask));
    switch (own->type) {
    case PREVIOUS:
        return text("{%s'type':'snapshot'}", keys);
    case STORED:
        return text("{%s'type':'snapshot','id':0}", keys);
    case MORPH:
        return text("{%s%s}", keys, random_morph_keys(own));
    case BLEND:
        return text("{%s%s}", keys, random_blend_keys(own, depth));
    case GROUP:
        return text("{%s%s}", keys, random_group_keys(own, depth));
    default:
        return text("{%s%s}", keys, random_clip_keys(own));
    }
}

static const char *random_rules(rule **first, int depth) {
    const char *rules = "";
    for (int left = 1 + below(depth == 0 ? 5 : 3); left > 0; left--) {
        *first = &world.rules[world.rule_count++];
        rules = joined(rules, random_rule(*first, depth));
        first = &(*first)->next;
    }
    return rules;
}

static const char *random_animator(rule **first) {
    const char *fine = "";
    for (int bone = 1; bone < BONES; bone++) {
        world.is_fine[bone] = world.is_fine[world.parents[bone]] || one_in(5);
        fine = world.is_fine[bone] ? joined(fine, text("'#%d'", bone)) : fine;
    }
    world.rule_count = 0;
    return json(text("{'controllers':{'c0':{},'c1':{},'c2':{}},'fine_bones':[%s],'rules':[%s]}", fine,
                     random_rules(first, 0)));
}

/* ---- The plain evaluator */

static double read_target(target own) {
    return own.factor * (own.controller == SINEW_NONE ? 1 : world.controllers[own.controller]);
}

static double watched_dot(int lane, plain a, plain b) {
    world.is_torn[lane] |= fabs(plain_dot(a, b)) < 0.01;
    return plain_dot(a, b);
}

static plain towards(int lane, plain from, plain to, double t) {
    if (kind_of(lane) != ROTATION) {
        return plain_sum(from, 1 - t, to, t);
    }
    watched_dot(lane, from, to);
    return plain_slerp(from, to, t);
}

/* A difference turns a bone in its own frame, and an overlay in its parent's. */
static plain added(int lane, plain pose, plain source, plain reference, double times, bool inside) {
    if (kind_of(lane) != ROTATION) {
        return plain_sum(pose, 1, plain_sum(source, 1, reference, -1), times);
    }
    watched_dot(lane, source, reference);
    const plain undo = plain_inverse(reference);
    return inside ? plain_product(pose, plain_power(plain_product(undo, source), times))
                  : plain_product(plain_power(plain_product(source, undo), times), pose);
}

static plain sample(int lane, int clip, double seconds) {
    return towards(lane, world.keys[clip][lane][0], world.keys[clip][lane][1], seconds);
}

/* A blend covers what any of its children does. So does a group, unless its start alone has an effect. */
static bool covers(const rule *own, int lane) {
    bool any = own->type == GROUP ? own->from_rest != own->overlay : own->type != BLEND;
    for (const rule *child = own->children; child; child = child->next) {
        any |= covers(child, lane);
    }
    return any && own->enabled && own->mask[lane] > 0;
}

static double weight_of(const rule *own, int lane, double most) {
    return covers(own, lane) && world.detail >= own->detail
               ? fmin(read_target(own->weight), most) * own->mask[lane]
               : 0;
}

static plain apply(const rule *own, int lane, plain pose, double weight);

static plain after(const rule *own, int lane, plain pose) {
    return apply(own, lane, pose,
                 weight_of(own, lane, own->overlay || own->type == DIFFERENCE ? INFINITY : 1));
}

static plain after_all(const rule *first, int lane, plain pose) {
    for (const rule *own = first; own; own = own->next) {
        pose = after(own, lane, pose);
    }
    return pose;
}

static plain crossfade(const rule *own, int lane, plain pose) {
    int gaps = 0;
    for (const rule *child = own->children->next; child; child = child->next) {
        gaps++;
    }
    const double place = read_target(own->place) * gaps;
    const double share = place - floor(place);
    const rule *child = own->children;
    for (int passed = 0; passed < (int)place && child->next; passed++) {
        child = child->next;
    }
    const plain first = after(child, lane, pose);
    return share > 0 && child->next ? towards(lane, first, after(child->next, lane, pose), share) : first;
}

static void gather(int lane, plain *sum, double *total, plain value, double weight) {
    const bool opposed =
        *total > 0 && kind_of(lane) == ROTATION && watched_dot(lane, plain_unit(*sum), value) < 0;
    *sum = plain_sum(*sum, 1, value, opposed ? -weight : weight);
    *total += weight;
}

static plain average(const rule *own, int lane, plain pose) {
    plain sum = {{0}};
    double total = 0;
    for (const rule *child = own->children; child; child = child->next) {
        const double weight = weight_of(child, lane, INFINITY);
        if (weight > 0) {
            gather(lane, &sum, &total, apply(child, lane, pose, 1), weight);
        }
    }
    if (total == 0) {
        return pose;
    }
    gather(lane, &sum, &total, pose, fmax(own->threshold - total, 0));
    return kind_of(lane) == ROTATION ? plain_unit(sum) : plain_sum(sum, 1 / total, sum, 0);
}

static plain apply(const rule *own, int lane, plain pose, double weight) {
    const int clip = own->type == SELECT && read_target(own->place) >= 0.5 ? own->reference : own->clip;
    if (weight == 0 || (own->type == STORED && !world.has_stored) ||
        (own->type == SELECT && !plays(own, clip, lane))) {
        return pose;
    }
    const double seconds = own->has_clock ? fmod(world.seconds, 1) : read_target(own->time);
    plain result = own->type == STORED ? world.stored[lane] : world.previous[lane];
    if (own->type == ANIMATION || own->type == SELECT) {
        result = sample(lane, clip, seconds);
    } else if (own->type == DIFFERENCE) {
        result = added(lane, pose, sample(lane, own->clip, seconds),
                       sample(lane, own->reference, read_target(own->reference_time)),
                       own->overlay ? 1 : weight, true);
    } else if (own->type == MORPH) {
        result = (plain){{read_target(own->values[lane - BONE_LANES])}};
    } else if (own->type == BLEND) {
        result = average(own, lane, pose);
    } else if (own->type == GROUP) {
        const plain start = own->from_rest ? world.rest[lane] : pose;
        result = own->crossfades ? crossfade(own, lane, start) : after_all(own->children, lane, start);
    }
    if (own->overlay) {
        return added(lane, pose, result, world.rest[lane], weight, false);
    }
    return own->type == DIFFERENCE ? result : towards(lane, pose, result, weight);
}

static plain evaluate(const rule *first, int lane) {
    const bool is_left_out = world.detail == 0 && lane < BONE_LANES && world.is_fine[lane / 3];
    return is_left_out ? world.rest[lane] : after_all(first, lane, world.rest[lane]);
}

/* ---- The comparison */

static plain lane_in(sinew_instance *instance, const sinew_model *model, int lane) {
    if (lane >= BONE_LANES) {
        return plain_from(sinew_morph_weights(instance) + lane - BONE_LANES, 1);
    }
    const sinew_transform *local = &sinew_local_pose(instance)[bone_of_node(model, lane / 3)];
    return plain_from((const float *const[]){local->position, local->rotation, local->scale}[lane % 3],
                      width_of(lane));
}

static bool is_near(int lane, plain actual, plain expected) {
    const double sign = kind_of(lane) == ROTATION && plain_dot(actual, expected) < 0 ? -1 : 1;
    bool near = true;
    for (int i = 0; i < width_of(lane); i++) {
        near &= fabs(sign * actual.v[i] - expected.v[i]) <= 1e-4 * (1 + fabs(expected.v[i]));
    }
    return near;
}

static void take_random_step(sinew_instance *instance) {
    for (int i = 0; i < CONTROLLERS; i++) {
        world.controllers[i] = one_in(2) ? (float)below(2) : random_between(&world.seed, 0, 1);
        sinew_set(instance, i, (float)world.controllers[i]);
    }
    world.detail = below(4);
    sinew_set_detail(instance, world.detail);
    if (one_in(3) && sinew_capture(instance, 0)) {
        world.has_stored = true;
        memcpy(world.stored, world.previous, sizeof world.stored);
    }
    const float dt = random_between(&world.seed, 0, 0.5F);
    world.seconds += dt;
    sinew_update(instance, dt);
}

/* Returns how many lanes it compared. Each step starts from the library's last pose, so no error builds up.
 */
static int compare_stack(const sinew_model *model, int steps) {
    rule *first = NULL;
    const char *file = random_animator(&first);
    sinew_load_options options = {.model = model, .simd = (sinew_simd)below(SINEW_SIMD_NEON + 1)};
    options.simd = sinew_simd_available(options.simd) ? options.simd : SINEW_SIMD_BEST;
    sinew_error error;
    sinew_animator *animator = sinew_animator_load_memory(file, strlen(file), NULL, &options, &error);
    ck_assert_msg(animator, "%s", error.message);
    sinew_instance *instance = sinew_instance_create(animator, NULL);
    world.seconds = 0;
    world.has_stored = false;
    memcpy(world.previous, world.rest, sizeof world.previous);
    int compared = 0;
    for (int step = 0; step < steps; step++) {
        take_random_step(instance);
        for (int lane = 0; lane < LANES; lane++) {
            world.is_torn[lane] = false;
            const plain expected = evaluate(first, lane);
            const plain actual = world.previous[lane] = lane_in(instance, model, lane);
            if (!world.is_torn[lane] && !is_near(lane, actual, expected)) {
                ck_abort_msg("step %d, lane %d is %s, not %s, in %.1800s", step, lane,
                             plain_text(actual, 4, " "), plain_text(expected, 4, " "), file);
            }
            compared += !world.is_torn[lane];
        }
    }
    sinew_instance_destroy(instance);
    sinew_animator_destroy(animator);
    return compared;
}

START_TEST(a_stack_gives_what_its_rules_say) {
    enum { STACKS = 100, STEPS = 6 };
    world.seed = (uint64_t)_i;
    sinew_model *model = random_model();
    int compared = 0;
    for (int stack = 0; stack < STACKS; stack++) {
        compared += compare_stack(model, STEPS);
    }
    ck_assert_int_gt(compared, STACKS * STEPS * LANES * 99 / 100);
    sinew_model_destroy(model);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_stack_gives_what_its_rules_say, 0, 16);
}
