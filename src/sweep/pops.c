/* Turns each controller through its range, and halves every stretch in which the pose does not go straight,
 * until only a jump can be left. */
#include "base/hash.h"
#include "sweep/survey.h"
#include "sweep/trials.h"
#include "sweep/words.h"

enum { MOST_DEPTH = 26, MOST_POSES = 20000, MOST_POPS = 24, VARIANTS = 2 };

/* A jump of one notice leaves the middle of its stretch half a notice off the line. */
#define STRAIGHT 0.3F

/* A flip is a change of so many notices within this share of a range. */
#define FLIP_NOTICES 8
#define FLIP_WIDTH (1.0 / 500)

#define CLIFF_NOTICES 2

/* A pop is so many times what the stretches beside it have. */
#define STANDING_OUT 5

typedef struct line {
    sn_sweeping *sweep;
    const sn_setting *setting;
    int32_t dial;
    int32_t poses, pops;
    float *ends[2], *beside[2], *middles[MOST_DEPTH];
} line;

static void pose_at(line *job, float value, float *figure) {
    sn_turn_dial(job->sweep, job->dial, value);
    sn_take_figure(job->sweep, figure);
    job->poses++;
}

static bool stands_out(line *job, float from, float to, float apart) {
    const sn_dial *dial = &job->sweep->dials[job->dial];
    const double width = (double)to - from;
    for (int side = -4; side <= 4; side += 8) {
        if (from + side * width >= dial->min && to + side * width <= dial->top) {
            pose_at(job, (float)(from + side * width), job->beside[0]);
            pose_at(job, (float)(to + side * width), job->beside[1]);
            if (apart < STANDING_OUT * sn_apart(job->sweep, job->beside[0], job->beside[1])) {
                return false;
            }
        }
    }
    return true;
}

static bool report(line *job, float from, float to, bool is_sudden) {
    job->pops++;
    sn_report_pop(job->sweep, &(sn_pop){job->setting, job->dial, from, to, is_sudden});
    return true;
}

static bool is_on_cliff(const sn_dial *dial, float from, float to) {
    bool any = false;
    for (int32_t i = 0; i < dial->cliff_count; i++) {
        any |= from < dial->cliffs[i].to && to > dial->cliffs[i].from;
    }
    return any;
}

/* Returns whether there is a pop between the two. */
static bool hunt(line *job, float from, const float *before, float to, const float *after, int depth) {
    sn_sweeping *sweep = job->sweep;
    const sn_dial *dial = &sweep->dials[job->dial];
    const double width = (double)to - from;
    const float apart = sn_apart(sweep, before, after);
    if (apart < 1 && depth > 0) {
        return false;
    }
    if (width <= 1.5 * dial->hair || depth == MOST_DEPTH) {
        return apart >= 1 && stands_out(job, from, to, apart) && report(job, from, to, true);
    }
    sweep->is_cut_short |= job->poses >= MOST_POSES;
    if (job->poses >= MOST_POSES || job->pops >= MOST_POPS || !sn_spend(sweep, 0)) {
        return false;
    }
    const float middle = (float)(from + width / 2);
    float *between = job->middles[depth];
    pose_at(job, middle, between);
    if (sn_off_line(sweep, before, between, after) < STRAIGHT) {
        return false;
    }
    const bool is_early = hunt(job, from, before, middle, between, depth + 1);
    if (hunt(job, middle, between, to, after, depth + 1) || is_early) {
        return true;
    }
    const double flip_width = FLIP_WIDTH * ((double)dial->top - dial->min);
    return apart >= FLIP_NOTICES && width <= flip_width && width > flip_width / 2 &&
           !is_on_cliff(dial, from, to) && stands_out(job, from, to, apart) && report(job, from, to, false);
}

static float apart_at(line *job, float from, float to) {
    pose_at(job, from, job->ends[0]);
    pose_at(job, to, job->ends[1]);
    return sn_apart(job->sweep, job->ends[0], job->ends[1]);
}

static void scan(line *job, const sn_setting *setting, int32_t index) {
    sn_sweeping *sweep = job->sweep;
    const sn_dial *dial = &sweep->dials[index];
    if (!dial->is_continuous || !sn_spend(sweep, 2 * (uint64_t)sweep->dial_count) ||
        !sn_is_new(sweep, "line", sn_hash_setting(sweep, setting, index))) {
        return;
    }
    job->setting = setting;
    job->dial = index;
    job->poses = job->pops = 0;
    sn_enter(sweep, setting);
    for (int32_t i = 0; i < dial->stop_count && sn_spend(sweep, 0); i++) {
        pose_at(job, dial->stops[i], job->ends[i % 2]);
        if (!sn_is_finite_figure(sweep, job->ends[i % 2])) {
            sn_report_no_number(sweep,
                                sn_format(sweep->arena, " where %s is %s%s", sn_dial_text(sweep, index),
                                          sn_value_text(sweep, index, dial->stops[i]),
                                          sn_setting_text(sweep, setting, index)));
            return;
        }
        if (i > 0) {
            hunt(job, dial->stops[i - 1], job->ends[(i - 1) % 2], dial->stops[i], job->ends[i % 2], 0);
        }
    }
    for (int32_t i = 0; i < dial->cliff_count && sn_spend(sweep, 0); i++) {
        if (apart_at(job, dial->cliffs[i].from, dial->cliffs[i].to) >= CLIFF_NOTICES) {
            report(job, dial->cliffs[i].from, dial->cliffs[i].to, false);
        }
    }
    if (sweep->animator->controllers[index].wrap && apart_at(job, dial->top, dial->min) >= 1) {
        report(job, dial->top, dial->min, true);
    }
}

/* A jump may be nothing at the witness: where an amount is 0, or two clips start alike. */
static void vary(const sn_sweeping *sweep, int32_t rule, const sn_list *read, int variant,
                 sn_setting *setting) {
    const sn_swept_rule *own = &sweep->rules[rule];
    setting->seconds = 0.37F * (float)variant;
    for (int32_t i = 0; i < read->count; i++) {
        const sn_dial *dial = &sweep->dials[read->items[i]];
        bool weighs = false;
        for (int32_t k = 0; k < own->use_count; k++) {
            weighs |= own->uses[k].target == sn_weight_of(sweep, rule) &&
                      sn_dial_of(sweep, own->uses[k].controller) == read->items[i];
        }
        if (!weighs && dial->is_continuous) {
            setting->values[read->items[i]] =
                dial->min + (dial->top - dial->min) * (variant == 1 ? 0.875F : 0.25F);
        }
    }
}

/* Solvers, limits and links from bones can jump by what the rules before them do. */
static bool reacts_to_pose(const sn_sweeping *sweep, int32_t rule) {
    static const char *const types[] = {"ik", "track_to", "limit", "copy"};
    bool reacts = sweep->inspected->rules[rule].description->step_count > 0;
    for (size_t i = 0; i < SN_COUNT(types); i++) {
        reacts |= sn_is_type(sweep, rule, types[i]);
    }
    return reacts;
}

static void scan_all(line *job, const sn_setting *setting, const sn_list *dials) {
    for (int32_t i = 0; i < dials->count && setting; i++) {
        scan(job, setting, dials->items[i]);
    }
}

/* The rounds go from the likeliest pops to the least likely, in case there is no time for all. */
void sn_find_pops(sn_sweeping *sweep) {
    const sn_inspected *inspected = sweep->inspected;
    line job = {sweep, .ends = {sn_new_figure(sweep), sn_new_figure(sweep)},
                .beside = {sn_new_figure(sweep), sn_new_figure(sweep)}};
    sn_list *read = SN_NEW(sweep->arena, sn_list, inspected->rule_count);
    sn_setting *varied = sn_new_setting(sweep, &sweep->first);
    sn_list earlier = {0};
    for (int depth = 0; depth < MOST_DEPTH; depth++) {
        job.middles[depth] = sn_new_figure(sweep);
    }
    for (int32_t rule = 0; rule < inspected->rule_count; rule++) {
        sn_add_read_dials(sweep, rule, &read[rule]);
        scan_all(&job, sweep->rules[rule].witness.setting, &read[rule]);
    }
    for (int variant = 1; variant <= VARIANTS; variant++) {
        for (int32_t rule = 0; rule < inspected->rule_count && sn_spend(sweep, 0); rule++) {
            if (sweep->rules[rule].witness.setting) {
                sn_copy_setting(sweep, sweep->rules[rule].witness.setting, varied);
                vary(sweep, rule, &read[rule], variant, varied);
                scan_all(&job, varied, &read[rule]);
            }
        }
    }
    for (int32_t i = 0; i < inspected->branch_count; i++) {
        scan_all(&job, sweep->branches[i].setting, &read[inspected->branches[i].rule]);
    }
    for (int32_t rule = 0; rule < inspected->rule_count && sn_spend(sweep, 0); rule++) {
        scan_all(&job, reacts_to_pose(sweep, rule) ? sweep->rules[rule].witness.setting : NULL, &earlier);
        sn_add_read_dials(sweep, rule, &earlier);
    }
}
