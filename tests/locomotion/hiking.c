#include "hiking.h"

#include <stdio.h>
#include <stdlib.h>

enum { HEEL, BALL, TOE, ANKLE, MARKS };
enum { WALKER, TWIN };
enum { SOLE_SAMPLES = 40 };

/* A point that is fixed to a bone. The sole is `height` below it. */
typedef struct mark {
    sinew_bone bone;
    point local;
    double height;
    point was[2];
} mark;

typedef struct contact {
    bool was_down[2]; /* the heel, and the ball */
    point slid;
} contact;

typedef struct foot {
    mark marks[MARKS];
    contact planted, touching;
} foot;

static point origin_of(const sinew_mat3x4 *matrix) {
    return point_through(matrix, (point){0, 0, 0});
}

static mark mark_at(const sinew_mat3x4 *rest, sinew_bone bone, point place) {
    const sinew_transform frame = sinew_decompose(&rest[bone]);
    const point local =
        turn_point(turn_inverse(turn_of(frame.rotation)), point_sub(place, origin_of(&rest[bone])));
    return (mark){.bone = bone, .local = point_scaled(local, 1 / frame.scale[0]), .height = place.y};
}

static void mark_foot(const hiker *who, sinew_instance *unmoved, char side, mark marks[MARKS]) {
    const sinew_model *model = sinew_animator_model(sinew_instance_animator(unmoved));
    const sinew_bone tip = sinew_find_bone(model, text("%sfoot.%c", who->prefix, side));
    const sinew_bone toe = sinew_find_bone(model, text("%stoe.%c", who->prefix, side));
    const sinew_mat3x4 *rest = sinew_model_pose(unmoved);
    const point ankle = origin_of(&rest[tip]);
    marks[HEEL] = mark_at(rest, tip, (point){ankle.x, 0, ankle.z + who->heel});
    marks[BALL] = mark_at(rest, toe, origin_of(&rest[toe]));
    marks[TOE] = mark_at(rest, toe, (point){ankle.x, 0, ankle.z + who->toe});
    marks[ANKLE] = mark_at(rest, tip, ankle);
}

typedef struct outing {
    terrain land;
    sinew_instance *instances[2];
    sinew_body body;
    double dt;
    bool has_moved, counts;
    hike worst;
} outing;

/* The twin stays on its level floor. */
static point world_point(const outing *now, int which, const mark *at) {
    const sinew_transform *place = &now->body.transform;
    const point own = point_through(&sinew_model_pose(now->instances[which])[at->bone], at->local);
    const point origin = {place->position[0], which == WALKER ? place->position[1] : 0, place->position[2]};
    return point_add(origin, turn_point(turn_of(place->rotation), own));
}

static void watch_jolt(outing *now, mark *at) {
    const point places[2] = {world_point(now, WALKER, at), world_point(now, TWIN, at)};
    const double apart =
        point_distance(point_sub(places[WALKER], at->was[WALKER]), point_sub(places[TWIN], at->was[TWIN]));
    now->worst.jolt = fmax(now->worst.jolt, now->has_moved ? apart / now->dt : 0);
    at->was[WALKER] = places[WALKER];
    at->was[TWIN] = places[TWIN];
}

static double height_over_ground(const outing *now, point place) {
    const double slope = place.z > now->land.start ? now->land.slope : 0;
    return (place.y - terrain_height(&now->land, place.x, place.z)) / hypot(1, slope);
}

static double clearance(const outing *now, const mark *at) {
    return height_over_ground(now, world_point(now, WALKER, at)) - at->height;
}

/* A heel may hang over the brink of a step, so it is the nearest part of the sole that counts. */
static double sole_clearance(const outing *now, const mark marks[MARKS]) {
    const point heel = world_point(now, WALKER, &marks[HEEL]);
    const point way = point_sub(world_point(now, WALKER, &marks[BALL]), heel);
    double least = INFINITY;
    for (int i = 0; i <= SOLE_SAMPLES; i++) {
        const double share = (double)i / SOLE_SAMPLES;
        least = fmin(least, height_over_ground(now, point_add(heel, point_scaled(way, share))) -
                                share * marks[BALL].height);
    }
    return least;
}

/* Follows one contact as it passes from heel to ball, and returns how far it has slid so far. */
static double watch_contact(const outing *now, const mark marks[MARKS], const bool down[2], contact *touch) {
    const int held = down[BALL] && touch->was_down[BALL] ? BALL : HEEL;
    if (down[held] && touch->was_down[held]) {
        const point move = point_sub(world_point(now, WALKER, &marks[held]), marks[held].was[WALKER]);
        touch->slid = point_add(touch->slid, (point){move.x, 0, move.z});
    } else if (!down[HEEL] && !down[BALL]) {
        touch->slid = (point){0, 0, 0};
    }
    touch->was_down[HEEL] = down[HEEL];
    touch->was_down[BALL] = down[BALL];
    return now->counts ? point_length(touch->slid) : 0;
}

static bool is_planted(const outing *now, const mark *at, bool is_lowest) {
    const point twin = world_point(now, TWIN, at);
    const double speed = hypot(twin.x - at->was[TWIN].x, twin.z - at->was[TWIN].z) / now->dt;
    return is_lowest && twin.y - at->height < 0.01 && speed < 0.05 + 0.3 * now->body.speed;
}

/* Returns whether it is planted. */
static bool watch_foot(outing *now, foot *one) {
    mark *marks = one->marks;
    const double heel = world_point(now, TWIN, &marks[HEEL]).y;
    const double ball = world_point(now, TWIN, &marks[BALL]).y - marks[BALL].height;
    const bool planted[2] = {is_planted(now, &marks[HEEL], heel < ball + 0.005),
                             is_planted(now, &marks[BALL], ball < heel + 0.005)};
    const bool touches[2] = {clearance(now, &marks[HEEL]) < 0.003, clearance(now, &marks[BALL]) < 0.003};
    const bool on_heel = planted[HEEL];
    const bool on_ball = planted[BALL];
    now->worst.slide = fmax(now->worst.slide, watch_contact(now, marks, planted, &one->planted));
    now->worst.scuff = fmax(now->worst.scuff, watch_contact(now, marks, touches, &one->touching));
    for (int i = HEEL; i <= TOE; i++) {
        /* A clip may have its toes in the floor, which is not the ground's doing. */
        const double posed =
            fmin(world_point(now, TWIN, &marks[i]).y - marks[i].height - fmin(heel, ball), 0);
        now->worst.depth = fmax(now->worst.depth, posed - clearance(now, &marks[i]));
        marks[i].was[WALKER] = world_point(now, WALKER, &marks[i]);
        marks[i].was[TWIN] = world_point(now, TWIN, &marks[i]);
    }
    if ((on_heel || on_ball) && now->counts) {
        now->worst.gap =
            fmax(now->worst.gap, fabs(on_ball ? clearance(now, &marks[BALL]) : sole_clearance(now, marks)));
    }
    watch_jolt(now, &marks[ANKLE]);
    return on_heel || on_ball;
}

static sinew_animator *animator_of(const hiker *who) {
    static sinew_animator *loaded;
    sinew_error error;
    if (!loaded) {
        const sinew_load_options options = {
            .model = who->model ? sinew_model_load(shared_path(who->model), NULL, &error) : NULL};
        loaded = sinew_animator_load(source_path(who->path), &options, &error);
    }
    ck_assert_msg(loaded, "%s", error.message);
    return loaded;
}

hike go_hiking(const hiker *who, terrain land, sinew_wish (*wish_at)(double seconds, double speed),
               double speed, int rate, double warm_up, double seconds) {
    const sinew_animator *animator = animator_of(who);
    outing now = {.land = land, .dt = 1.0 / rate};
    sinew_locomotion *legs = sinew_locomotion_create(
        &(sinew_locomotion_options){.ground = ground_of(&now.land), .limit_look = true});
    now.instances[WALKER] = sinew_instance_create(animator, NULL);
    now.instances[TWIN] = sinew_instance_create(animator, NULL);
    sinew_set(now.instances[TWIN], sinew_find_controller(animator, "airborne"), 1);
    sinew_settle(now.instances[TWIN]);
    foot feet[2] = {0};
    mark hips = {.bone = sinew_find_bone(sinew_animator_model(animator), text("%ships", who->prefix))};
    int planted[2] = {0, 0};
    mark_foot(who, now.instances[WALKER], 'L', feet[0].marks);
    mark_foot(who, now.instances[WALKER], 'R', feet[1].marks);
    for (int frame = 0; frame < (warm_up + seconds) * rate; frame++) {
        const sinew_wish wish = wish_at(frame * now.dt, speed);
        sinew_locomotion_wish(legs, &wish);
        sinew_locomotion_update(legs, (float)now.dt);
        sinew_locomotion_apply_to_all(legs, now.instances, 2);
        sinew_update(now.instances[WALKER], (float)now.dt);
        sinew_update(now.instances[TWIN], (float)now.dt);
        now.body = sinew_locomotion_body(legs);
        now.counts = frame >= warm_up * rate;
        for (int side = 0; side < 2; side++) {
            planted[side] += watch_foot(&now, &feet[side]) && now.counts;
        }
        watch_jolt(&now, &hips);
        now.has_moved = true;
    }
    now.worst.planted = fmin(planted[0], planted[1]) / (seconds * rate);
    sinew_instance_destroy(now.instances[WALKER]);
    sinew_instance_destroy(now.instances[TWIN]);
    sinew_locomotion_destroy(legs);
    return now.worst;
}

static const char *const land_names[] = {"slope up", "slope down", "stairs up", "stairs down"};

static terrain land_of(int index, double start) {
    const double sign = index % 2 ? -1 : 1;
    return index < 2 ? (terrain){.start = start, .slope = sign * tan(20 * acos(-1) / 180)}
                     : (terrain){.start = start, .rise = sign * 0.2, .tread = 0.3};
}

static const char *figures(const char *what, hike worst) {
    const char *line =
        text("%s: gap %.1f mm, slide %.1f mm, scuff %.1f mm, depth %.1f mm, jolt %.1f m/s, planted %.0f%%",
             what, 1000 * worst.gap, 1000 * worst.slide, 1000 * worst.scuff, 1000 * worst.depth, worst.jolt,
             100 * worst.planted);
    if (getenv("SINEW_SHOW_FIGURES")) {
        puts(line);
        (void)fflush(stdout);
    }
    return line;
}

static sinew_wish straight_on(double seconds, double speed) {
    (void)seconds;
    return (sinew_wish){.speed = (float)speed};
}

/* A pop is a jump within one frame, so its speed would grow with the frame rate. */
static double most_jolt(double speed) {
    return 5 + 3.5 * speed;
}

static bool keeps_the_bounds(hike worst, double speed) {
    return worst.gap < 0.01 && worst.slide < 0.01 && worst.scuff < 0.01 && worst.depth < 0.01 &&
           worst.jolt < most_jolt(speed);
}

void check_hikes(const hiker *who, int speed_index) {
    static const double speeds[HIKING_SPEEDS] = {0.3, 0.55, 0.9, 1.25, 1.7, 2.2, 2.8, 3.4, 4};
    static const int rates[] = {30, 60, 240};
    const double speed = speeds[speed_index];
    const char *failure = NULL;
    for (int i = 0; i < 12; i++) {
        const double warm_up = 1 + 1.5 / speed;
        const hike worst = go_hiking(who, land_of(i / 3, speed * warm_up + 0.037 * i), straight_on, speed,
                                     rates[i % 3], warm_up, 4 + 2 / speed);
        const char *line =
            figures(text("%s at %g m/s and %d Hz", land_names[i / 3], speed, rates[i % 3]), worst);
        failure =
            keeps_the_bounds(worst, speed) && worst.planted > (speed < 1.3 ? 0.4 : 0.1) ? failure : line;
    }
    ck_assert_msg(!failure, "%s", failure);
}

static float chosen_heading;

static sinew_wish aslant(double seconds, double speed) {
    (void)seconds;
    return (sinew_wish){.speed = (float)speed, .direction = chosen_heading, .look_x = chosen_heading};
}

void check_random_hikes(const hiker *who) {
    const char *wanted = getenv("SINEW_HIKES");
    const long count = wanted ? strtol(wanted, NULL, 10) : 36;
    const char *failure = NULL;
    int misses = 0;
    uint64_t seed = 6;
    for (long i = 0; i < count; i++) {
        const double speed = random_between(&seed, 0.3F, 4);
        const double warm_up = 1 + 1.5 / speed;
        const int rate = 30 << random_next(&seed) % 3;
        const int index = (int)(i % 6 < 4 ? i % 6 : i % 6 - 2);
        chosen_heading = random_next(&seed) % 2 ? random_between(&seed, -45, 45) : 0;
        terrain land = land_of(index, speed * warm_up * cos(chosen_heading * acos(-1) / 180) +
                                          random_between(&seed, 0, 1));
        land.tread = index < 2 ? 0 : random_between(&seed, 0.26F, 0.4F);
        const hike worst = go_hiking(who, land, aslant, speed, rate, warm_up, 3 + 2 / speed);
        const char *line = figures(text("%s, treads of %.2f m, heading %.0f, at %.2f m/s and %d Hz",
                                        land_names[index], land.tread, chosen_heading, speed, rate),
                                   worst);
        if (!keeps_the_bounds(worst, speed) || worst.planted < 0.1) {
            failure = line;
            misses++;
        }
    }
    ck_assert_msg(!failure, "%d of %ld miss, as does: %s", misses, count, failure);
}

/* Every 1.5 s another wish, all on the rising ground. */
static sinew_wish wandering(double seconds, double speed) {
    static const float wishes[][2] = {{1, 0},      {0, 0}, {0.5F, 40}, {1, -50},    {0, -50}, {0, 30},
                                      {-0.5F, 30}, {1, 0}, {0.3F, 80}, {0.5F, 160}, {0, 160}};
    const float *wish = wishes[(size_t)(seconds / 1.5) % SN_COUNT(wishes)];
    return (sinew_wish){.speed = wish[0] * (float)speed, .direction = wish[1], .look_x = wish[1]};
}

void check_wandering(const hiker *who) {
    const char *failure = NULL;
    for (int i = 0; i < 8; i++) {
        const double speed = i % 2 ? 3 : 1.25;
        const hike worst = go_hiking(who, land_of(i / 2, 0.5), wandering, speed, 120, 0, 16.5);
        const char *line = figures(text("wandering, %s, at up to %g m/s", land_names[i / 2], speed), worst);
        failure = worst.depth < 0.01 && worst.scuff < 0.01 && worst.jolt < most_jolt(speed) ? failure : line;
    }
    ck_assert_msg(!failure, "%s", failure);
}
