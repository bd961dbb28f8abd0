/* Finds when feet are on the ground, and from that how fast the ground goes by. */
#include <float.h>
#include <stdlib.h>

#include "cli/walker.h"
#include "math/functions.h"

/* A moment of a clip. Lengths are in legs. */
typedef struct moment {
    sn_vec3 hips, root;
    sn_vec3 joints[SN_MOST_LEGS][2]; /* ankle and toe; Y is the lift from the stance */
} moment;

/* One foot, from a moment to the next. */
typedef struct footing {
    float lift;
    sn_vec3 velocity; /* level, and of whichever joint is lower */
    bool is_down;
} footing;

typedef struct study {
    const sn_walker *walker;
    const sinew_animator *animator;
    const sn_clip *clip;
    float *pose;
    sn_trs *locals;
    sn_placed *placed;

    int count; /* of steps; there is one more moment */
    float step;
    moment *moments;
    footing *footings; /* leg by leg */
} study;

static sn_vec3 level(sn_vec3 v) {
    return (sn_vec3){v.x, 0, v.z};
}

static sn_vec3 in_legs(const study *self, sinew_bone bone) {
    return vec3_bounded(vec3_scale(sn_position_of(self->placed, bone), 1 / self->walker->leg_length));
}

static moment moment_at(const study *self, float seconds) {
    const sn_walker *walker = self->walker;
    const sn_stance *stance = &walker->body.stance;
    sn_sample(self->animator->kernels, &self->clip->changes, seconds, self->pose);
    for (sinew_bone bone = 0; bone < walker->body.count; bone++) {
        self->locals[bone] = sn_trs_in(self->pose, bone);
    }
    sn_place_all(stance->skeleton, self->locals, self->placed);
    moment now = {.hips = in_legs(self, walker->hips)};
    if (walker->human.is_upright && walker->human.bones[SN_ROOT] != SINEW_NONE) {
        now.root = in_legs(self, walker->human.bones[SN_ROOT]);
    }
    for (int i = 0; i < 2 * walker->leg_count; i++) {
        const sn_walker_leg *leg = &walker->legs[i / 2];
        const sinew_bone bone = i % 2 && leg->toe != SINEW_NONE ? leg->toe : leg->foot;
        now.joints[i / 2][i % 2] = in_legs(self, bone);
        now.joints[i / 2][i % 2].y -= sn_position_of(stance->placed, bone).y / walker->leg_length;
    }
    return now;
}

/* How far the feet are from where they were, apart from the travel of the hips. */
static float gap_between(const study *self, const moment *a, const moment *b) {
    float gap = fabsf(b->hips.y - a->hips.y);
    for (int leg = 0; leg < self->walker->leg_count; leg++) {
        const sn_vec3 moved = vec3_sub(b->joints[leg][0], a->joints[leg][0]);
        gap = fmaxf(gap, vec3_length(vec3_sub(moved, level(vec3_sub(b->hips, a->hips)))));
    }
    return gap;
}

/* Some exporters put the first key one frame in, which makes a loop halt there. */
static float find_start(const study *self) {
    static const float rates[] = {24, 25, 30, 60};
    const moment first = moment_at(self, 0);
    for (size_t i = 0; i < SN_COUNT(rates) && self->clip->duration > 0.2F; i++) {
        const moment held = moment_at(self, 1 / rates[i] - 1e-5F);
        const moment next = moment_at(self, 1.1F / rates[i]);
        if (gap_between(self, &first, &held) < 1e-5F && gap_between(self, &first, &next) > 1e-3F) {
            return 1 / rates[i];
        }
    }
    return 0;
}

static void follow_feet(const study *self) {
    for (int leg = 0; leg < self->walker->leg_count; leg++) {
        for (int i = 0; i < self->count; i++) {
            const sn_vec3 *from = self->moments[i].joints[leg];
            const sn_vec3 *to = self->moments[i + 1].joints[leg];
            const int lower = from[1].y + to[1].y < from[0].y + to[0].y + 0.02F;
            self->footings[leg * self->count + i] =
                (footing){fminf(from[0].y + to[0].y, from[1].y + to[1].y) / 2,
                          vec3_scale(level(vec3_sub(to[lower], from[lower])), 1 / self->step), false};
        }
    }
}

static int compare(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static float median(float *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare);
    return count > 0 ? values[count / 2] : 0;
}

/* Of the feet that are down. Rolling from heel to toe would drag a mean down. */
static sn_vec3 median_velocity(const study *self, sn_arena *arena) {
    const int all = self->count * self->walker->leg_count;
    float *xs = SN_NEW(arena, float, all);
    float *zs = SN_NEW(arena, float, all);
    int count = 0;
    for (const footing *foot = self->footings; foot < self->footings + all; foot++) {
        xs[count] = foot->velocity.x;
        zs[count] = foot->velocity.z;
        count += foot->is_down;
    }
    return (sn_vec3){median(xs, count), 0, median(zs, count)};
}

/* A foot is down while it is low and goes with the ground, whose velocity is that of most low feet: one that
 * swings low is past quickly. Returns that velocity. `carried` is that of the hips. */
static sn_vec3 find_ground(const study *self, sn_vec3 carried, sn_arena *arena) {
    const int all = self->count * self->walker->leg_count;
    float floors[SN_MOST_LEGS] = {0};
    for (int leg = 0; leg < self->walker->leg_count; leg++) {
        footing *feet = self->footings + leg * self->count;
        float lowest = FLT_MAX;
        for (int i = 0; i < self->count; i++) {
            lowest = fminf(lowest, feet[i].lift);
        }
        /* Feet that dip into the floor are on it well before their lowest, and swimmers' never are. */
        floors[leg] = lowest > -0.15F && lowest < 0.25F ? fmaxf(lowest, fminf(0, lowest + 0.05F)) : -FLT_MAX;
        for (int i = 0; i < self->count; i++) {
            feet[i].is_down = feet[i].lift < floors[leg] + 0.015F;
        }
    }
    const sn_vec3 ground = median_velocity(self, arena);
    for (int i = 0; i < all; i++) {
        footing *foot = &self->footings[i];
        foot->is_down = foot->lift < floors[i / self->count] + 0.03F &&
                        vec3_length(vec3_sub(foot->velocity, ground)) <
                            0.4F * vec3_length(vec3_sub(ground, carried)) + 0.25F;
    }
    return median_velocity(self, arena);
}

/* Makes runs of `is_down` that last no more than `most` steps like their neighbours. */
static void absorb_runs(footing *feet, int count, bool loops, bool is_down, int most) {
    for (int first = loops ? 0 : 1; first < count; first++) {
        if (feet[first].is_down != is_down || feet[(first + count - 1) % count].is_down == is_down) {
            continue;
        }
        int length = 1;
        while (feet[(first + length) % count].is_down == is_down) {
            length++;
        }
        for (int i = 0; i < length && length <= most && (loops || first + length < count); i++) {
            feet[(first + i) % count].is_down = !is_down;
        }
    }
}

/* A foot that stutters without leaving the floor has not taken a step. */
static void list_contacts(const study *self, const sn_gait *gait, footing *feet, struct sn_footfalls *falls) {
    const int count = self->count;
    absorb_runs(feet, count, gait->loops, false,
                (int)(fminf(0.35F, 0.2F * (float)count * self->step) / self->step));
    absorb_runs(feet, count, gait->loops, true, (int)(0.02F / self->step));
    bool is_ever_up = false;
    for (int i = 0; i < count; i++) {
        is_ever_up |= !feet[i].is_down;
    }
    for (int first = 0; first < count && falls->count < SN_MOST_CONTACTS; first++) {
        const bool wraps = gait->loops && is_ever_up;
        if (!feet[first].is_down || ((first > 0 || wraps) && feet[(first + count - 1) % count].is_down)) {
            continue;
        }
        int end = first + 1;
        while ((end < count || wraps) && feet[end % count].is_down) {
            end++;
        }
        falls->contacts[falls->count++] =
            (sn_contact){gait->start + (float)first * self->step,
                         gait->start + (float)((first + end) % (2 * count)) / 2 * self->step,
                         gait->start + (float)(end > count ? end - count : end) * self->step};
    }
}

static void sum_up(const study *self, sn_vec3 velocity, sn_gait *gait) {
    const sn_walker *walker = self->walker;
    const sn_vec3 left = vec3_cross((sn_vec3){0, 1, 0}, walker->forward);
    const bool moves = vec3_length(velocity) > 0.08F;
    gait->speed = moves ? vec3_length(velocity) * walker->leg_length : 0;
    gait->direction =
        moves ? (float)sn_atan2_degrees(vec3_dot(velocity, left), vec3_dot(velocity, walker->forward)) : 0;
    gait->cycles = moves && gait->loops ? gait->feet[0].count : 0;
    for (int leg = 0; leg < walker->leg_count; leg++) {
        gait->cycles = gait->feet[leg].count == gait->cycles ? gait->cycles : 0;
    }
    gait->stride =
        gait->speed * (float)self->count * self->step / (float)(gait->cycles > 0 ? gait->cycles : 1);
    const float standing = sn_position_of(walker->body.stance.placed, walker->hips).y / walker->leg_length;
    for (int i = 0; i < self->count; i++) {
        gait->height += self->moments[i].hips.y / fmaxf(standing, 0.1F) / (float)self->count;
    }
}

sn_gait sn_measure_gait(const sn_walker *walker, const sinew_animator *animator, sinew_clip clip,
                        sn_arena *arena) {
    const sn_skeleton *skeleton = walker->body.stance.skeleton;
    sn_gait gait = {.start = 0};
    if (!(animator->clips[clip]->duration > 1e-3F) || !animator->clips[clip]->has_bone_keys) {
        return gait;
    }
    sn_arena *work = sn_arena_child(arena);
    study self = {.walker = walker,
                  .animator = animator,
                  .clip = animator->clips[clip],
                  .pose = sn_copy(work, skeleton->rest, skeleton->pose_floats, sizeof(float), SN_ALIGNMENT),
                  .locals = SN_NEW(work, sn_trs, skeleton->bone_count),
                  .placed = SN_NEW(work, sn_placed, skeleton->bone_count)};
    gait.start = find_start(&self);
    const float duration = self.clip->duration - gait.start;
    self.count = (int)lanes_clamp(duration * 120 + 0.5F, 16, 4096);
    self.step = duration / (float)self.count;
    self.moments = SN_NEW(work, moment, self.count + 1);
    self.footings = SN_NEW(work, footing, self.count * walker->leg_count);
    for (int i = 0; i <= self.count; i++) {
        self.moments[i] = moment_at(&self, gait.start + (float)i * self.step);
    }
    const sn_vec3 travel = level(vec3_sub(self.moments[self.count].hips, self.moments[0].hips));
    gait.loops = gap_between(&self, &self.moments[0], &self.moments[self.count]) < 0.25F;
    gait.travels = vec3_length(travel) > 0.15F;
    gait.root_travels = vec3_length(vec3_sub(self.moments[self.count].root, self.moments[0].root)) > 0.15F;

    follow_feet(&self);
    const sn_vec3 carried = vec3_scale(travel, gait.travels ? 1 / duration : 0);
    const sn_vec3 ground = find_ground(&self, carried, work);
    for (int leg = 0; leg < walker->leg_count; leg++) {
        list_contacts(&self, &gait, self.footings + leg * self.count, &gait.feet[leg]);
    }
    sum_up(&self, gait.travels ? carried : vec3_scale(ground, -1), &gait);
    sn_arena_free(work);
    return gait;
}
