/* The animators of `sinew new`, driven by the locomotion helper. SINEW_SHOW_FIGURES=1 prints how feet slide.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sinew/locomotion.h>
#include <sinew/sinew.h>

#include "cli/command.h"
#include "export/gltf_write.h"
#include "formats/gltf.h"
#include "support/exact.h"

#define QUATERNIUS "characters/AnimationLibrary_Godot_Standard.gltf"

enum { RATE = 120, FRAMES = 4 * RATE };

typedef struct move {
    float speed, direction, stance;
} move;

static const struct walker {
    const char *model, *library;
    const char *feet[2], *head;
    const char *clips, *unwanted; /* with ; after each */
    move moves[6];
    double most_slides[2]; /* as written, and by the clips alone, whose own feet are seldom still */
} walkers[] = {
    {QUATERNIUS,
     NULL,
     {"DEF-toe.L", "DEF-toe.R"},
     "DEF-head",
     "Idle_Loop;Walk_Loop;Jog_Fwd_Loop;Sprint_Loop;Crouch_Idle_Loop;Crouch_Fwd_Loop;",
     "Walk_Formal_Loop;Push_Loop;Swim_Fwd_Loop;",
     {{0.5F, 0, 0}, {1.1F, 0, 0}, {3, 0, 0}, {6, 0, 0}, {1, 180, 0}, {0.7F, 0, 1}},
     {0.02, 0.3}},
    {"characters/Knight.glb",
     NULL,
     {"toes.l", "toes.r"},
     "head",
     "Idle;Walking_A;Running_A;Walking_Backwards;Running_Strafe_Left;Running_Strafe_Right;",
     "Walking_B;Dodge_Left;",
     {{0.4F, 0, 0}, {0.75F, 0, 0}, {2, 0, 0}, {4.5F, 0, 0}, {0.7F, 180, 0}, {3, 60, 0}},
     {0.02, 0.3}},
    {NULL,
     NULL,
     {"toe.L", "toe.R"},
     "head",
     "Idle;Walk;Run;Run_Back;Crouch_Idle;Crouch_Walk;",
     "Turn_Left;Roll;",
     {{0.6F, 0, 0}, {1.25F, 0, 0}, {3, 0, 0}, {2, 180, 0}, {1, 0, 1}, {1, 0, 0.5F}},
     {0.02, 0.1}},
    {"characters/mannequiny-0.3.0.glb",
     NULL,
     {"ball.l", "ball.r"},
     "head",
     "idle;run cycle;",
     "dash;",
     {{3, 0, 0}, {7, 0, 0}},
     {0.02, 0.3}},
    {"characters/mannequiny-0.3.0.glb",
     QUATERNIUS,
     {"ball.l", "ball.r"},
     "head",
     "idle;AnimationLibrary_Godot_Standard:Walk_Loop;",
     "",
     {{1.1F, 0, 0}},
     {0.02, 0.1}},
    {"characters/RobotExpressive.glb",
     NULL,
     {"Foot.L", "Foot.R"},
     "Head",
     "Idle;Walking;Running;",
     "WalkJump;",
     {{4, 0, 0}, {6.5F, 0, 0}},
     {0.35, 0.35}},
    {"khronos/CesiumMan.gltf", NULL, {"#10", "#6"}, "#20", "#0;", "", {{0.8F, 0, 0}}, {0.02, 0.3}},
    {"characters/Fox.glb",
     NULL,
     {"b_LeftHand_011", "b_RightFoot02_022"},
     "b_Head_05",
     "Survey;Walk;Run;",
     "",
     {{60, 0, 0}, {110, 0, 0}, {180, 0, 0}},
     {0.25, 0.7}},
};

static const char *made_for(const struct walker *who) {
    const char *model =
        who->model ? shared_path(text("assets/%s", who->model)) : source_path("animators/mannequin.glb");
    if (who->library) {
        output_of(SINEW("new", model, "-o", "hero.json", "--force", "--library",
                        shared_path(text("assets/%s", who->library))));
    } else {
        output_of(SINEW("new", model, "-o", "hero.json", "--force"));
    }
    return read_file(temp_path("hero.json"), NULL);
}

static void refuse_message(void *context, const sinew_error *problem) {
    (void)context;
    ck_abort_msg("%s", problem->message);
}

static sinew_animator *load(const char *content) {
    return sinew_animator_load_memory(content, strlen(content), temp_path("hero.json"),
                                      &(sinew_load_options){.report = refuse_message}, NULL);
}

static void assert_plays(const char *content, const char *clips, bool expected) {
    for (const char *at = clips; *at; at = strchr(at, ';') + 1) {
        const char *use = text("\"clip\": \"%.*s\"", (int)strcspn(at, ";"), at);
        ck_assert_msg((strstr(content, use) != NULL) == expected, "%s is %s", use,
                      expected ? "missing" : "there");
    }
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median velocity of a low foot along the way, as a share of the body's: 1 if it never steps. The floor
 * is not taken from its very lowest, as some clips dig their toes in as they lift them. */
static double slide_of(const point *track, move wish) {
    const point way = turn_point(turn_euler(0, wish.direction, 0), (point){0, 0, 1});
    double heights[FRAMES];
    double speeds[FRAMES];
    int count = 0;
    for (int i = 0; i < FRAMES; i++) {
        heights[i] = track[i].y;
    }
    qsort(heights, FRAMES, sizeof *heights, compare);
    const double low = heights[FRAMES / 10] + 0.1 * (heights[FRAMES - 1] - heights[0]);
    for (int i = 1; i < FRAMES; i++) {
        if (track[i].y <= low) {
            speeds[count++] = point_dot(point_sub(track[i], track[i - 1]), way) * RATE;
        }
    }
    qsort(speeds, (size_t)count, sizeof *speeds, compare);
    return fabs(speeds[count / 2]) / wish.speed;
}

static double slide_in(const sinew_animator *animator, const struct walker *who, move wish) {
    static point tracks[2][FRAMES];
    sinew_instance *hero = sinew_instance_create(animator, NULL);
    sinew_locomotion *body = sinew_locomotion_create(NULL);
    sinew_locomotion_wish(
        body, &(sinew_wish){.speed = wish.speed, .direction = wish.direction, .stance = wish.stance});
    sinew_locomotion_settle(body);
    for (int frame = -RATE; frame < FRAMES; frame++) {
        sinew_locomotion_update(body, 1.0F / RATE);
        sinew_locomotion_apply(body, hero);
        sinew_update(hero, 1.0F / RATE);
        const sinew_transform place = sinew_locomotion_body(body).transform;
        for (int side = 0; side < 2 && frame >= 0; side++) {
            const sinew_bone foot = sinew_find_bone(sinew_animator_model(animator), who->feet[side]);
            const point at = point_through(&sinew_model_pose(hero)[foot], (point){0, 0, 0});
            tracks[side][frame] =
                point_add(point_of(place.position), turn_point(turn_of(place.rotation), at));
        }
    }
    sinew_locomotion_destroy(body);
    sinew_instance_destroy(hero);
    return fmax(slide_of(tracks[0], wish), slide_of(tracks[1], wish));
}

static void assert_looks(const sinew_animator *animator, const struct walker *who) {
    const sinew_bone head = sinew_find_bone(sinew_animator_model(animator), who->head);
    sinew_instance *hero = sinew_instance_create(animator, NULL);
    sinew_update(hero, 0);
    const turn ahead = turn_of(sinew_decompose(&sinew_model_pose(hero)[head]).rotation);
    for (int up = 0; up < 2; up++) {
        sinew_set(hero, sinew_find_controller(animator, "look_x"), up ? 0 : 50);
        sinew_set(hero, sinew_find_controller(animator, "look_y"), up ? 30 : 0);
        sinew_update(hero, 0);
        assert_turn(turn_of(sinew_decompose(&sinew_model_pose(hero)[head]).rotation),
                    turn_mul(turn_euler(up ? -30 : 0, up ? 0 : 50, 0), ahead), 1);
    }
    sinew_instance_destroy(hero);
}

START_TEST(it_walks_without_skating_and_looks_around) {
    const struct walker *who = &walkers[_i];
    const char *content = made_for(who);
    json_text(content);
    assert_plays(content, who->clips, true);
    assert_plays(content, who->unwanted, false);
    /* The lock would hide wrong strides, so they are also measured without it. */
    const char *lock = strstr(content, "\"lock\": true");
    sinew_animator *animators[] = {
        load(content),
        load(lock ? text("%.*s\"weight\": 0%s", (int)(lock - content), content, lock + 12) : content)};
    for (const move *wish = who->moves; wish < who->moves + SN_COUNT(who->moves) && wish->speed > 0; wish++) {
        const double slides[] = {slide_in(animators[0], who, *wish), slide_in(animators[1], who, *wish)};
        if (getenv("SINEW_SHOW_FIGURES")) {
            printf("%s at %g towards %g, stance %g: feet slide at %.0f%% of that, and %.0f%% by the clips "
                   "alone\n",
                   who->model ? who->model : "mannequin", wish->speed, wish->direction, wish->stance,
                   100 * slides[0], 100 * slides[1]);
            (void)fflush(stdout);
        }
        assert_near(slides[0], 0, who->most_slides[0]);
        assert_near(slides[1], 0, who->most_slides[1]);
    }
    assert_looks(animators[0], who);
    sinew_animator_destroy(animators[0]);
    sinew_animator_destroy(animators[1]);
}
END_TEST

/* With no helper, setting the speed is all that it takes. */
START_TEST(speed_alone_makes_it_step) {
    made_for(&walkers[2]);
    write_text("steps.json", json("{'steps': [{'dt': 10.67}]}"));
    const char *line =
        output_of(SINEW("play", "hero.json", "--set", "speed=1.25", "--script", "steps.json", "--json"));
    int steps = 0;
    for (const cJSON *event = member(json_line(line, 0), "events")->child; event; event = event->next) {
        steps += strcmp(member(event, "name")->valuestring, "footstep") == 0;
    }
    ck_assert_int_eq(steps, 20);
}
END_TEST

/* Writes the mannequin with only its walk, which has no name and takes the root forwards. */
static void write_travelling_walk(void *context) {
    sn_arena *arena = &((sn_load *)context)->scratch;
    const char *path = source_path("animators/mannequin.glb");
    sn_scene scene =
        sn_gltf_read(sn_read_file(arena, path, UINT32_MAX, NULL), path, SN_GLTF_APPEARANCE, arena, arena);
    while (strcmp(scene.clips->name, "Walk") != 0) {
        scene.clips++;
    }
    int32_t root = 0;
    while (strcmp(scene.nodes[root].name, "root") != 0) {
        root++;
    }
    const float times[] = {0, scene.clips->duration};
    const float places[] = {0, 0, 0, 0, 0, 1.25F * times[1]};
    sn_scene_track *tracks = SN_NEW(arena, sn_scene_track, scene.clips->track_count + 1);
    sn_scene_clip walk = {NULL, times[1], 1, .tracks = tracks};
    tracks[0] = (sn_scene_track){root, SN_POSITION, SN_LINEAR, 3, 2, times, places};
    for (int32_t i = 0; i < scene.clips->track_count; i++) {
        if (scene.clips->tracks[i].node != root) {
            tracks[walk.track_count++] = scene.clips->tracks[i];
        }
    }
    scene.clips = &walk;
    scene.clip_count = 1;
    const sn_bytes file = sn_gltf_write(&scene, arena);
    write_bytes("going.glb", file.data, file.size);
}

START_TEST(a_nameless_clip_that_travels_is_found_and_kept_on_the_spot) {
    sn_load writing;
    sn_load_begin(&writing, NULL, NULL, NULL);
    ck_assert(sn_try(&writing, write_travelling_walk, &writing));
    sn_load_end(&writing);
    output_of(SINEW("new", "going.glb", "-o", "hero.json", "--force"));
    const char *content = read_file(temp_path("hero.json"), NULL);
    assert_contains(content, "\"root_motion\": {\"bone\": \"root\"");
    sinew_animator *animator = load(content);
    assert_near(slide_in(animator, &walkers[2], (move){1.25F, 0, 0}), 0, 0.05);
    sinew_animator_destroy(animator);
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    tcase_add_loop_test(tests, it_walks_without_skating_and_looks_around, 0, SN_COUNT(walkers));
    tcase_add_test(tests, speed_alone_makes_it_step);
    tcase_add_test(tests, a_nameless_clip_that_travels_is_found_and_kept_on_the_spot);
}
