/* Real characters' clips on each other. SINEW_SHOW_FIGURES=1 prints the worst cases. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "retarget/pairing.h"

enum { ARM, FOREARM, HAND, THIGH, SHIN, FOOT, JOINTS };
enum { QUATERNIUS, MANNEQUINY, KNIGHT, MANNEQUIN, ROBOT, CESIUM_MAN, RIGGED_FIGURE, QUANTIZED };

static const struct character {
    const char *file;
    const char *joints[2][JOINTS];
    double yaw;
    const char *standing[6]; /* clips that keep a foot on the floor */
} characters[] = {
#define SIDES(left, right, a, b, c, d, e, f)                                                                 \
    {                                                                                                        \
        {a left, b left, c left, d left, e left, f left}, {                                                  \
            a right, b right, c right, d right, e right, f right                                             \
        }                                                                                                    \
    }
#define RIGIFY                                                                                               \
    SIDES(".L", ".R", "DEF-upper_arm", "DEF-forearm", "DEF-hand", "DEF-thigh", "DEF-shin", "DEF-foot")
    {"characters/AnimationLibrary_Godot_Standard.gltf",
     RIGIFY,
     0,
     {"Idle_Loop", "Walk_Loop", "Crouch_Idle_Loop", "Crouch_Fwd_Loop", "Punch_Cross", "Dance_Loop"}},
    {"characters/mannequiny-0.3.0.glb",
     SIDES(".l", ".r", "upperarm", "lowerarm", "hand", "thigh", "calf", "foot"),
     0,
     {"idle", "fight_idle"}},
    {"characters/Knight.glb",
     SIDES(".l", ".r", "upperarm", "lowerarm", "wrist", "upperleg", "lowerleg", "foot"),
     0,
     {"Idle", "Walking_A"}},
    {NULL,
     SIDES(".L", ".R", "arm", "forearm", "hand", "thigh", "shin", "foot"),
     0,
     {"Idle", "Walk", "Crouch_Walk"}},
    {"characters/RobotExpressive.glb",
     SIDES(".L", ".R", "UpperArm", "LowerArm", "Palm2", "UpperLeg", "LowerLeg", "Foot"),
     0,
     {"Idle"}},
    {"khronos/CesiumMan.gltf",
     {{"#16", "#17", "#18", "#7", "#8", "#9"}, {"#13", "#14", "#15", "#3", "#4", "#5"}},
     90,
     {NULL}},
    {"khronos/RiggedFigure.glb",
     {{"#16", "#17", "#18", "#7", "#8", "#9"}, {"#13", "#14", "#15", "#3", "#4", "#5"}},
     0,
     {NULL}},
    {"gltfpack/AnimationLibrary_quantized.glb", RIGIFY, 0, {"Idle_Loop", "Walk_Loop"}},
};

static const int trials[][2] = {
    {MANNEQUINY, QUATERNIUS}, {KNIGHT, QUATERNIUS},     {MANNEQUIN, QUATERNIUS},
    {ROBOT, QUATERNIUS},      {CESIUM_MAN, QUATERNIUS}, {RIGGED_FIGURE, MANNEQUINY},
    {QUATERNIUS, KNIGHT},     {QUATERNIUS, MANNEQUINY}, {KNIGHT, MANNEQUIN},
    {MANNEQUIN, ROBOT},       {MANNEQUIN, CESIUM_MAN},  {MANNEQUINY, RIGGED_FIGURE},
    {MANNEQUIN, QUANTIZED},
};

static const char *path_of(const struct character *who) {
    return who->file ? shared_path(text("assets/%s", who->file)) : source_path("animators/mannequin.glb");
}

typedef struct body {
    const clip_player *player;
    turn to_front;
    sinew_bone joints[2][JOINTS];
} body;

static body body_of(const clip_player *player, const struct character *who) {
    body found = {.player = player, .to_front = turn_euler(0, -who->yaw, 0)};
    for (int i = 0; i < 2 * JOINTS; i++) {
        found.joints[i % 2][i / 2] = bone_named(player, who->joints[i % 2][i / 2]);
    }
    return found;
}

static point limb_of(const body *who, int side, int joint) {
    return turn_point(who->to_front,
                      span_of(who->player, who->joints[side][joint], who->joints[side][joint + 1]));
}

static double leg_length(const body *who) {
    return point_length(limb_of(who, 0, THIGH)) + point_length(limb_of(who, 0, SHIN));
}

static double worst_limb(const pairing *pair, const body *ours, const body *theirs) {
    static const int limbs[] = {ARM, FOREARM, THIGH, SHIN};
    double worst = 0;
    for (sinew_clip clip = 0; clip < sinew_clip_count(pair->theirs.animator); clip++) {
        if (strcmp(sinew_get_clip(pair->theirs.animator, clip)->name, "Blink") == 0) {
            continue; /* it has only morph keys */
        }
        /* A step that shares no multiple with the keys. */
        for (int step = 0; (float)step * 0.0173F <= sinew_get_clip(pair->theirs.animator, clip)->duration;
             step++) {
            show_both(pair, clip, (float)step * 0.0173F);
            for (int i = 0; i < 8; i++) {
                const double degrees =
                    point_degrees(limb_of(ours, i % 2, limbs[i / 2]), limb_of(theirs, i % 2, limbs[i / 2]));
                worst = degrees <= worst ? worst : degrees;
            }
        }
    }
    return worst;
}

/* A robot's feet are rigid meshes on its bones, but so are a knight's swords. Its hands reach the floor. */
static bool is_part_of_body(const sinew_model *model, const sinew_mesh_info *mesh) {
    const sinew_bone parent = sinew_get_bone(model, mesh->bone)->parent;
    return (mesh->skin != SINEW_NONE && !strstr(sinew_get_bone(model, mesh->bone)->name, "Hand")) ||
           (parent != SINEW_NONE && strstr(sinew_get_bone(model, parent)->name, "Foot"));
}

/* The height of each foot's lowest vertex, as a share of the leg. A vertex goes with the nearer ankle. */
static void find_soles(const body *who, double soles[2]) {
    static float positions[3 * 20000];
    const sinew_model *model = sinew_animator_model(who->player->animator);
    const point ankles[2] = {joint_at(who->player, who->joints[0][FOOT]),
                             joint_at(who->player, who->joints[1][FOOT])};
    soles[0] = soles[1] = leg_length(who);
    for (int32_t mesh = 0; mesh < sinew_mesh_count(model); mesh++) {
        const sinew_mesh_info *info = sinew_get_mesh(model, mesh);
        const size_t count = is_part_of_body(model, info) ? info->vertex_count : 0;
        ck_assert(count == 0 || (count <= SN_COUNT(positions) / 3 &&
                                 sinew_skin_mesh(who->player->instance, mesh, positions, NULL)));
        for (const float *at = positions; at < positions + 3 * count; at += 3) {
            if (at[1] < soles[0] || at[1] < soles[1]) {
                const int side =
                    point_distance(point_of(at), ankles[1]) < point_distance(point_of(at), ankles[0]);
                soles[side] = fmin(soles[side], at[1]);
            }
        }
    }
    soles[0] /= leg_length(who);
    soles[1] /= leg_length(who);
}

typedef struct footing {
    double lowest;  /* how far our lowest point is from the floor, beyond theirs */
    double planted; /* how far any foot is above the floor while theirs is on it */
} footing;

static footing worst_footing(const pairing *pair, const body *ours, const body *theirs,
                             const char *const *clips) {
    enum { STEPS = 13 };
    footing worst = {0};
    for (int i = 0; i < 6 && clips[i]; i++) {
        const sinew_clip clip = sinew_find_clip(pair->theirs.animator, clips[i]);
        for (int step = 0; step < STEPS; step++) {
            double our[2];
            double their[2];
            show_both(pair, clip,
                      sinew_get_clip(pair->theirs.animator, clip)->duration * (float)step / STEPS);
            find_soles(ours, our);
            find_soles(theirs, their);
            worst.lowest = fmax(worst.lowest, fabs(fmin(our[0], our[1])) - fabs(fmin(their[0], their[1])));
            for (int side = 0; side < 2; side++) {
                worst.planted = fmax(worst.planted, their[side] < 0.005 ? our[side] : 0);
            }
        }
    }
    return worst;
}

START_TEST(limbs_point_as_theirs_do_and_feet_are_on_the_floor) {
    const struct character *model = &characters[trials[_i][0]];
    const struct character *library = &characters[trials[_i][1]];
    pairing pair = open_pairing(path_of(model), path_of(library), "true");
    const body ours = body_of(&pair.ours, model);
    const body theirs = body_of(&pair.theirs, library);
    const double degrees = worst_limb(&pair, &ours, &theirs);
    const footing gap = worst_footing(&pair, &ours, &theirs, library->standing);
    if (getenv("SINEW_SHOW_FIGURES")) {
        printf("%s on %s: limbs %.2f degrees, lowest point %.3f, planted foot %.3f\n",
               strrchr(path_of(library), '/') + 1, strrchr(path_of(model), '/') + 1, degrees,
               gap.lowest * leg_length(&ours), gap.planted * leg_length(&ours));
        (void)fflush(stdout);
    }
    assert_near(degrees, 0, 5);
    assert_near(gap.lowest, 0, 0.03);
    close_pairing(&pair);
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    tcase_add_loop_test(tests, limbs_point_as_theirs_do_and_feet_are_on_the_floor, 0, SN_COUNT(trials));
}
