/* The animator for a model that walks, from its measured gaits. */
#include "animator/chain_limits.h"
#include "cli/new.h"
#include "cli/output.h"
#include "math/functions.h"

typedef struct writer {
    sn_arena *arena;
    const sn_walker *walker;
    const sn_repertoire *chosen;
    int stance_count;
    bool strafes;           /* it has gaits ahead, behind and to both sides, in every stance */
    const char *sync_names; /* of the events that line the gaits up */
} writer;

/* Adds to a list that has a line for each item. */
static void add(const writer *out, const char **list, int depth, const char *item) {
    *list = sn_format(out->arena, "%s%s\n%*s%s", *list, **list ? "," : "", 2 * depth, "", item);
}

static const char *bone_name(const writer *out, sinew_bone bone) {
    return sn_quoted(out->arena, out->walker->body.stance.skeleton->bones[bone].name);
}

/* A gait that halts at its start is played as a cut without that. */
static const char *clip_name(const writer *out, const sn_chosen *own) {
    return sn_quoted(out->arena, own->gait.start > 0 ? sn_format(out->arena, "%s cycle", own->clip->name)
                                                     : own->clip->name);
}

static bool has_ways(const sn_way *ways, int first, int last) {
    bool any = false;
    for (int way = first; way <= last; way++) {
        any |= ways[way].count > 0;
    }
    return any;
}

static bool is_used(const writer *out, int way) {
    return out->strafes || way == SN_AHEAD || way == SN_BEHIND;
}

/* Calls `visit` for each gait that the animator plays. */
static void visit_gaits(const writer *out, void (*visit)(const writer *, const sn_chosen *, void *),
                        void *context) {
    for (int i = 0; i < out->stance_count * SN_WAYS; i++) {
        const sn_way *way = &out->chosen->ways[i / SN_WAYS][i % SN_WAYS];
        for (int gait = 0; gait < way->count && is_used(out, i % SN_WAYS); gait++) {
            visit(out, &way->gaits[gait], context);
        }
    }
}

/* ---- Clips */

static const char *event(const writer *out, const char *name, const sn_chosen *own, float seconds) {
    const double latest = own->clip->duration - own->gait.start - 0.002;
    return sn_format(out->arena, "{\"name\": \"%s\", \"time\": %.3f}", name,
                     fmax(0, fmin(seconds - own->gait.start, latest)));
}

static void add_clip(const writer *out, const sn_chosen *own, void *list) {
    const sn_gait *gait = &own->gait;
    const bool is_biped = out->walker->leg_count == 2;
    const char *events = "";
    for (int leg = 0; leg < out->walker->leg_count; leg++) {
        for (const sn_contact *contact = gait->feet[leg].contacts;
             contact < gait->feet[leg].contacts + gait->cycles; contact++) {
            const char *line = event(out, "footstep", own, contact->down);
            if (is_biped || leg == 0) {
                const char *side = leg == SN_LEFT ? "left" : "right";
                line = sn_format(out->arena, "%s, %s", line,
                                 event(out, is_biped ? side : "stride", own, contact->middle));
            }
            add(out, &events, 3, line);
        }
    }
    const char *cut =
        gait->start > 0 ? sn_format(out->arena, "\"from\": %s, \"range\": [%.6g, %.9g], ",
                                    sn_quoted(out->arena, own->clip->name), gait->start, own->clip->duration)
                        : "";
    add(out, list, 2, sn_format(out->arena, "%s: {%s\"events\": [%s]}", clip_name(out, own), cut, events));
}

typedef struct extremes {
    float fastest;
    bool travels, hips_travel;
} extremes;

static void widen(const writer *out, const sn_chosen *own, void *context) {
    extremes *all = context;
    (void)out;
    all->fastest = fmaxf(all->fastest, own->gait.speed);
    all->travels |= own->gait.travels;
    all->hips_travel |= own->gait.travels && !own->gait.root_travels;
}

/* ---- The blend spaces */

static const char *idle_point(const writer *out, int stance) {
    const sn_chosen *idle = &out->chosen->idles[stance];
    if (idle->clip) {
        return sn_format(out->arena, "{\"at\": 0, \"clip\": %s, \"stride\": 0, \"sync\": false}",
                         sn_quoted(out->arena, idle->clip->name));
    }
    const sn_chosen *slowest = out->chosen->ways[stance][SN_AHEAD].gaits;
    const char *name = sn_quoted(out->arena, slowest->clip->name);
    return sn_format(
        out->arena,
        "{\"at\": 0, \"stride\": 0, \"sync\": false, \"comment\": \"No idle clip was found, so two frames "
        "stand in.\", \"rules\": ["
        "{\"type\": \"animation\", \"clip\": %s, \"time\": %.3f}, {\"type\": \"animation\", "
        "\"clip\": %s, \"time\": %.3f, \"weight\": 0.5}]}",
        name, slowest->gait.feet[0].contacts[0].middle / slowest->clip->duration, name,
        slowest->gait.feet[1].contacts[0].middle / slowest->clip->duration);
}

static const char *gait_point(const writer *out, const sn_chosen *own, float sign) {
    return sn_format(out->arena, "{\"at\": %.4g, \"clip\": %s, \"stride\": %.4g}", sign * own->gait.speed,
                     clip_name(out, own), own->gait.stride);
}

/* `keys` are more keys, each followed by a comma. */
static const char *space(const writer *out, const char *axis, const char *keys, const char *points) {
    return sn_format(out->arena, "{\"type\": \"blend_space\", \"x\": \"%s\",%s \"points\": [%s]}", axis, keys,
                     points);
}

static const char *point_of_rule(const writer *out, double at, const char *rule) {
    return sn_format(out->arena, "{\"at\": %.4g, \"rules\": [%s]}", at, rule);
}

/* Without gaits for going backwards, the slowest one ahead plays in reverse. */
static const char *speed_space(const writer *out, int stance, int way, const char *keys, int depth) {
    const sn_way *ways = out->chosen->ways[stance];
    const char *points = "";
    for (int i = ways[SN_BEHIND].count - 1; i >= 0 && !out->strafes; i--) {
        const sn_chosen *own = &ways[SN_BEHIND].gaits[i];
        add(out, &points, depth + 1,
            sn_format(out->arena, "{\"at\": %.4g, \"clip\": %s, \"stride\": %.4g}", -own->gait.speed,
                      clip_name(out, own), -own->gait.stride));
    }
    if (!out->strafes && ways[SN_BEHIND].count == 0) {
        add(out, &points, depth + 1, gait_point(out, ways[SN_AHEAD].gaits, -1));
    }
    add(out, &points, depth + 1, idle_point(out, stance));
    for (int i = 0; i < ways[way].count; i++) {
        add(out, &points, depth + 1, gait_point(out, &ways[way].gaits[i], 1));
    }
    return space(out, "speed", keys, points);
}

/* The directions that it has gaits for, from behind round to behind. Returns the count. */
static int list_directions(const sn_way *ways, int numbers[SN_WAYS + 1], float degrees[SN_WAYS + 1]) {
    int count = 0;
    for (int i = -SN_BEHIND; i <= SN_BEHIND; i++) {
        numbers[count] = (i + SN_WAYS) % SN_WAYS;
        degrees[count] =
            i % SN_BEHIND == 0 ? 45.0F * (float)i : roundf(ways[numbers[count]].gaits[0].gait.direction);
        count += ways[numbers[count]].count > 0 && (count == 0 || degrees[count] > degrees[count - 1]);
    }
    return count;
}

static const char *stance_space(const writer *out, int stance, const char *keys, int depth) {
    if (!out->strafes) {
        return speed_space(out, stance, SN_AHEAD, keys, depth);
    }
    int ways[SN_WAYS + 1];
    float degrees[SN_WAYS + 1];
    const int count = list_directions(out->chosen->ways[stance], ways, degrees);
    const char *points = "";
    for (int i = 0; i < count; i++) {
        add(out, &points, depth + 1,
            point_of_rule(out, degrees[i], speed_space(out, stance, ways[i], "", depth + 1)));
    }
    return space(out, "direction", keys, points);
}

/* Half of one step and half of another at an angle to it make a shorter step, so they must come faster. */
static const char *diagonal_link(const writer *out) {
    int ways[SN_WAYS + 1];
    float degrees[SN_WAYS + 1];
    const int count = list_directions(out->chosen->ways[SN_UPRIGHT], ways, degrees);
    const char *curve = "[-180, 1]";
    for (int i = 1; i < count; i++) {
        double sine;
        double cosine;
        sn_sin_cos_degrees((degrees[i] - degrees[i - 1]) / 2, &sine, &cosine);
        curve = sn_format(out->arena, "%s, [%g, %.3g], [%g, 1]", curve, (degrees[i] + degrees[i - 1]) / 2,
                          1 / fmax(cosine, 0.7), degrees[i]);
    }
    return sn_format(out->arena,
                     "  \"links\": {\n    \"diagonal\": {\"comment\": \"Steps between two directions are "
                     "shorter, so they come faster.\",\n"
                     "      \"controller\": \"direction\", \"curve\": [%s]}\n  },\n",
                     curve);
}

static const char *move_rule(const writer *out) {
    const char *keys = sn_format(out->arena,
                                 " \"name\": \"move\",\n"
                                 "      \"comment\": \"Each clip sits at the speed that it was measured at. "
                                 "Time by speed is distance, and a cycle passes with each stride of it. If "
                                 "feet skate forwards, shorten that clip's stride.\",\n"
                                 "      \"distance\": \"time\", \"speed\": %s, \"sync\": [%s],",
                                 out->strafes ? "[\"speed\", \"diagonal\"]" : "\"speed\"", out->sync_names);
    if (out->stance_count == 1) {
        return stance_space(out, SN_UPRIGHT, keys, 2);
    }
    const char *points = "";
    for (int stance = 0; stance < SN_STANCES; stance++) {
        add(out, &points, 3, point_of_rule(out, stance, stance_space(out, stance, "", 3)));
    }
    return space(out, "stance", keys, points);
}

/* ---- Facing, looking and standing */

static void add_facing(const writer *out, const char **rules) {
    const sn_walker *walker = out->walker;
    const double degrees = round(sn_atan2_degrees(-walker->forward.x, walker->forward.z));
    sinew_bone top = walker->hips;
    while (walker->body.stance.skeleton->parents[top] != SINEW_NONE) {
        top = walker->body.stance.skeleton->parents[top];
    }
    if (degrees != 0) {
        add(out, rules, 2,
            sn_format(out->arena,
                      "{\"type\": \"bone_rotator\", \"name\": \"face\", \"comment\": \"The model does not "
                      "face +Z by itself.\",\n"
                      "      \"bones\": [%s], \"axis\": [0, 1, 0], \"angle\": %g}",
                      bone_name(out, top), degrees));
    }
}

static void add_look(const writer *out, const char **controllers, const char **rules) {
    const sn_walker *walker = out->walker;
    const sinew_bone *roles = walker->human.bones;
    sinew_bone bones[] = {roles[SN_CHEST], roles[SN_NECK], roles[SN_HEAD]};
    if (!walker->human.is_upright) {
        bones[0] = SINEW_NONE;
        bones[1] = sn_find_part(&walker->body, SN_PART_NECK, SN_MIDDLE, SINEW_NONE);
        bones[2] = sn_find_part(&walker->body, SN_PART_HEAD, SN_MIDDLE, SINEW_NONE);
    }
    const char *list = "";
    for (size_t i = 0; i < SN_COUNT(bones) && bones[2] != SINEW_NONE; i++) {
        /* A bone that the head does not hang from would keep its share of the turn from it. */
        if (i == 2 || (bones[i] != SINEW_NONE &&
                       sn_steps_between(walker->body.stance.skeleton, bones[i], bones[2]) > 0)) {
            list = sn_format(out->arena, "%s%s%s", list, *list ? ", " : "", bone_name(out, bones[i]));
        }
    }
    if (!*list) {
        return;
    }
    add(out, controllers, 2,
        "\"look_x\": {\"range\": [-90, 90], \"feed\": \"look_x\", \"comment\": \"degrees to the left\"}");
    add(out, controllers, 2,
        "\"look_y\": {\"range\": [-80, 80], \"feed\": \"look_y\", \"comment\": \"degrees up\"}");
    add(out, rules, 2,
        sn_format(
            out->arena,
            "{\"type\": \"bone_rotator\", \"name\": \"look up\", \"comment\": \"The bones share the turn "
            "equally.\",\n"
            "      \"bones\": [%s], \"axis\": [-1, 0, 0], \"angle\": [-80, 80], \"amount\": \"look_y\"}",
            list));
    add(out, rules, 2,
        sn_format(out->arena,
                  "{\"type\": \"bone_rotator\", \"name\": \"look aside\",\n"
                  "      \"bones\": [%s], \"axis\": [0, 1, 0], \"angle\": [-90, 90], \"amount\": \"look_x\"}",
                  list));
}

/* The rule needs legs that are chains of bones. */
static void add_feet(const writer *out, const char **rules) {
    const sn_walker *walker = out->walker;
    const sn_skeleton *skeleton = walker->body.stance.skeleton;
    const char *legs = "";
    for (const sn_walker_leg *leg = walker->legs; leg < walker->legs + walker->leg_count; leg++) {
        if (sn_steps_between(skeleton, walker->hips, leg->root) < 1 ||
            sn_steps_between(skeleton, leg->root, leg->foot) < 2) {
            return;
        }
        const bool has_toe = leg->toe != SINEW_NONE && skeleton->parents[leg->toe] == leg->foot;
        add(out, &legs, 3,
            sn_format(out->arena, "{\"root\": %s, \"tip\": %s%s%s}", bone_name(out, leg->root),
                      bone_name(out, leg->foot), has_toe ? ", \"toe\": " : "",
                      has_toe ? bone_name(out, leg->toe) : ""));
    }
    const sinew_clip_info *idle = out->chosen->idles[SN_UPRIGHT].clip;
    add(out, rules, 2,
        sn_format(out->arena,
                  "{\"type\": \"feet\", \"name\": \"feet\",\n"
                  "      \"comment\": \"Puts the feet on the game's ground, and holds planted ones still. "
                  "For a crowd, drop the lock.\",\n"
                  "      \"hips\": %s, \"lock\": true, %s\"legs\": [%s]}",
                  bone_name(out, walker->hips),
                  idle ? sn_format(out->arena, "\"standing\": %s, ", sn_quoted(out->arena, idle->name)) : "",
                  legs));
}

static const char *moving_controllers(const writer *out, float fastest) {
    const char *list = "";
    const double most = 1.5 * fastest;
    if (out->strafes) {
        add(out, &list, 2,
            sn_format(out->arena,
                      "\"speed\": {\"range\": [0, %.2g], \"feed\": \"speed\", \"comment\": \"model units a "
                      "second\"}",
                      most));
        add(out, &list, 2,
            "\"direction\": {\"range\": [-180, 180], \"wrap\": true, \"feed\": \"direction\", \"comment\": "
            "\"of travel, in degrees to the left\"}");
    } else {
        add(out, &list, 2,
            sn_format(out->arena,
                      "\"speed\": {\"range\": [%.2g, %.2g], \"feed\": \"signed_speed\", \"comment\": \"model "
                      "units a second; below 0 is backwards\"}",
                      -most, most));
    }
    if (out->stance_count > 1) {
        add(out, &list, 2,
            "\"stance\": {\"feed\": \"stance\", \"comment\": \"0 is upright and 1 crouched\"}");
    }
    add(out, &list, 2, "\"time\": {\"wrap\": true, \"feed\": \"time\", \"comment\": \"runs by itself\"}");
    return list;
}

const char *sn_walker_animator(const sn_walker *walker, const sn_repertoire *repertoire, const char *sources,
                               sn_arena *arena) {
    writer out = {.arena = arena,
                  .walker = walker,
                  .chosen = repertoire,
                  .stance_count = repertoire->ways[SN_CROUCHED][SN_AHEAD].count > 0 ? SN_STANCES : 1,
                  .strafes = true,
                  .sync_names = walker->leg_count == 2 ? "\"left\", \"right\"" : "\"stride\""};
    for (int stance = 0; stance < out.stance_count; stance++) {
        const sn_way *ways = repertoire->ways[stance];
        out.strafes &= ways[SN_BEHIND].count > 0 && has_ways(ways, 1, SN_BEHIND - 1) &&
                       has_ways(ways, SN_BEHIND + 1, SN_WAYS - 1);
    }
    const char *clips = "";
    extremes all = {.fastest = 0};
    visit_gaits(&out, add_clip, (void *)&clips);
    visit_gaits(&out, widen, &all);

    const char *controllers = moving_controllers(&out, all.fastest);
    const char *rules = "";
    add(&out, &rules, 2, move_rule(&out));
    add_facing(&out, &rules);
    add_look(&out, &controllers, &rules);
    add_feet(&out, &rules);
    const char *root_motion =
        !all.travels
            ? ""
            : sn_format(arena,
                        "  \"root_motion\": {\"bone\": %s, \"heading\": false, \"comment\": \"Keeps the "
                        "clips that travel on the spot.\"},\n",
                        bone_name(&out, all.hips_travel ? walker->hips : walker->human.bones[SN_ROOT]));
    return sn_format(arena,
                     "{\n  \"version\": 1,\n"
                     "  \"comment\": \"Set the controllers, or let sinew_locomotion_apply feed them. %s"
                     "Clips fire a footstep as each foot lands; their other events keep them in step.\",\n"
                     "%s%s  \"controllers\": {%s\n  },\n%s  \"rules\": [%s\n  ],\n  \"clips\": {%s\n  }\n}\n",
                     out.strafes ? "" : "It has no steps to the side, so have it face where it goes. ",
                     sources, root_motion, controllers, out.strafes ? diagonal_link(&out) : "", rules, clips);
}
