/* However a span of time is cut into frames, a random animator gives the same events and the same travel. */
#include <string.h>

#include "support/playing.h"

enum { TICKS = 1024, MOST_EVENTS = 1024 };

static const char *const clips[] = {"Ahead", "Left", "Aside", "Walk", "Run", "Long"};
static const double durations[] = {1, 1, 1, 1, 0.6, 2};

static const char *random_clip(uint64_t *seed) {
    return clips[random_next(seed) % SN_COUNT(clips)];
}

static double any(uint64_t *seed, float low, float high) {
    return random_between(seed, low, high);
}

static const char *random_events(uint64_t *seed) {
    const char *list = "";
    for (size_t i = 0; i < SN_COUNT(clips); i++) {
        const double first = random_next(seed) % 3 ? any(seed, 0, 0.4F) : 0;
        const bool swaps = random_next(seed) % 2;
        list = text("%s'%s':{'events':[{'name':'%s','time':%.9g},{'name':'%s','time':%.9g},{'name':'x','time'"
                    ":%.9g}]},",
                    list, clips[i], swaps ? "l" : "r", first * durations[i], swaps ? "r" : "l",
                    any(seed, 0.5F, 0.9F) * durations[i],
                    (random_next(seed) % 3 ? any(seed, 0, 1) : 1) * durations[i]);
    }
    return list;
}

static const char *random_link(uint64_t *seed) {
    static const char *const shapes[] = {"linear", "step", "bezier"};
    const char *controller = random_next(seed) % 2 ? "round" : "pushed";
    const uint32_t shape = random_next(seed) % 4;
    const char *points = "";
    for (uint32_t left = 2 + random_next(seed) % 4; left > 0; left--) {
        const double x = any(seed, -0.2F, 1.7F);
        const double y = any(seed, -0.3F, 1.6F);
        const double handle = any(seed, -2, 2);
        points = text(shape == 2 ? "%s{'at':[%g,%g],'out':[0.1,%g]}," : "%s[%g,%g],", points, x, y, handle);
    }
    const char *curve = shape < 3 ? text("'interpolation':'%s','curve':[%s],", shapes[shape], points) : "";
    const uint32_t repeat = 1 + random_next(seed) % 3;
    return text("{'controller':'%s',%s'repeat':%u,'wrap_output':%s}", controller, curve, repeat,
                random_next(seed) % 3 ? "false" : "true");
}

static const char *random_pace(uint64_t *seed) {
    switch (random_next(seed) % 4) {
    case 0:
        return text("'time':%s,", random_link(seed));
    case 1:
        return text("'speed':%g,", any(seed, -3, 3));
    default:
        return "";
    }
}

static const char *random_rules(uint64_t *seed, int depth);

static const char *random_space(uint64_t *seed, int depth) {
    const bool is_flat = random_next(seed) % 2;
    const char *points = "";
    for (int i = 0; i < 3; i++) {
        const char *at = is_flat ? text("[%d,%d]", i % 2, i / 2) : text("%d", i);
        const char *what = random_next(seed) % 3 ? text("'clip':'%s'", random_clip(seed))
                                                 : text("'rules':%s", random_rules(seed, depth + 1));
        const double stride = any(seed, 0.5F, 2);
        points = text("%s{'at':%s,%s,'stride':%g,'sync':%s},", points, at, what, stride,
                      random_next(seed) % 5 ? "true" : "false");
    }
    const char *pace = random_next(seed) % 4 ? random_pace(seed) : "'distance':'pushed',";
    const char *sync = random_next(seed) % 2 ? "'sync':['l','r']," : "";
    const char *y = is_flat ? text("'y':%g,", any(seed, -0.2F, 1)) : "";
    return text("'type':'blend_space',%s%s%s'x':%g,'points':[%s]", pace, sync, y, any(seed, -0.2F, 2),
                points);
}

static const char *random_rule(uint64_t *seed, int depth) {
    const uint32_t kind = random_next(seed) % (depth < 2 ? 8 : 4);
    if (kind < 4) {
        const char *pace = random_next(seed) % 8 ? random_pace(seed) : "'loop':false,";
        return text("'type':'%s',%s'clip':'%s'", kind ? "animation" : "difference", pace, random_clip(seed));
    }
    if (kind == 4) {
        return text("'type':'state_machine','states':{'only':%s}", random_rules(seed, depth + 1));
    }
    return kind == 5 ? text("'type':'blend','rules':%s", random_rules(seed, depth + 1))
                     : random_space(seed, depth);
}

static const char *random_rules(uint64_t *seed, int depth) {
    static const char *const masks[] = {"", "", "'bones':['spine/'],", "'bones':{'hips/':0.5,'leg':1},"};
    const char *list = "";
    for (uint32_t left = 1 + random_next(seed) % 3; left > 0; left--) {
        const char *mask = masks[random_next(seed) % SN_COUNT(masks)];
        const double weight = any(seed, 0, 1.2F);
        list = text("%s{%s'weight':%g,%s},", list, mask, weight, random_rule(seed, depth));
    }
    return text("[%s]", list);
}

typedef struct record {
    int counts[16][3]; /* by clip and name */
    double weights[16][3];
    int total;
    double x, z;
} record;

/* Ticks of 1/256 s are exact as floats, so all cuts add up to the same. Returns false if the order is wrong.
 */
static bool play_span(actor doll, uint64_t *seed, uint32_t longest, float push, record *all) {
    bool is_ordered = true;
    *all = (record){.total = 0};
    sinew_reset(doll.instance);
    for (uint32_t left = TICKS; left > 0;) {
        const uint32_t wanted = longest < TICKS ? random_next(seed) % (longest + 1) : left;
        const uint32_t ticks = wanted < left ? wanted : left;
        sinew_advance(doll.instance, sinew_find_controller(doll.animator, "pushed"),
                      push * (float)ticks / 256);
        sinew_update(doll.instance, (float)ticks / 256);
        float moment = 0;
        sinew_event event;
        for (int32_t i = 0; sinew_get_event(doll.instance, i, &event); i++) {
            is_ordered &= event.moment >= moment && event.moment <= 1;
            moment = event.moment;
            all->counts[event.clip][event.id]++;
            all->weights[event.clip][event.id] += event.weight;
            all->total++;
        }
        all->x += sinew_root_motion(doll.instance).move[0];
        all->z += sinew_root_motion(doll.instance).move[2];
        left -= ticks;
    }
    return is_ordered;
}

START_TEST(frames_of_any_length_give_the_same) {
    int events = 0;
    double travel = 0;
    for (uint64_t round = 0; round < 25; round++) {
        uint64_t seed = (uint64_t)_i * 1000 + round;
        const char *entries = random_events(&seed);
        const char *members = text("'root_motion':{'bone':'hips'},'clips':{%s},'controllers':{"
                                   "'round':{'range':[0,1.5],'wrap':true,'feed':'time'},"
                                   "'pushed':{'range':[0,1.5],'value':0.25,'wrap':%s}},'rules':%s",
                                   entries, round % 3 ? "true" : "false", random_rules(&seed, 0));
        const actor doll = play_with(members);
        const float push = round % 2 ? 1.25F : -0.75F;
        record whole;
        record cut;
        ck_assert(play_span(doll, &seed, TICKS, push, &whole));
        ck_assert_int_lt(whole.total, MOST_EVENTS);
        for (uint32_t longest = 3; longest < TICKS; longest *= 6) {
            ck_assert(play_span(doll, &seed, longest, push, &cut));
            ck_assert_msg(memcmp(whole.counts, cut.counts, sizeof cut.counts) == 0,
                          "%d events against %d, seed %d", cut.total, whole.total, _i * 1000 + (int)round);
            double worst = fabs(cut.x - whole.x) + fabs(cut.z - whole.z);
            for (int i = 0; i < 16 * 3; i++) {
                worst = fmax(worst, fabs(cut.weights[i / 3][i % 3] - whole.weights[i / 3][i % 3]));
            }
            ck_assert_msg(worst < 1e-4, "%g apart, seed %d", worst, _i * 1000 + (int)round);
        }
        events += whole.total;
        travel += fabs(whole.x) + fabs(whole.z);
    }
    ck_assert(events > 100 && travel > 5);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, frames_of_any_length_give_the_same, 0, 12);
}
