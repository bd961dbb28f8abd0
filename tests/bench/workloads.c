/* What is measured: the character, the workloads and the crowd's inputs. */
#include "bench.h"

const bench_rig bench_quaternius = {
    .name = "quaternius",
    .file = "assets/characters/AnimationLibrary_Godot_Standard.gltf",
    .clips = {"Walk_Loop", "Jog_Fwd_Loop", "Sprint_Loop", "Idle_Loop", "Idle_Talking_Loop"},
    .head = "DEF-head",
    .legs = {{"DEF-thigh.L", "DEF-shin.L", "DEF-foot.L", {-1, 0, 0}, {0.1F, 0.5F, 2}},
             {"DEF-thigh.R", "DEF-shin.R", "DEF-foot.R", {-1, 0, 0}, {-0.1F, 0.5F, 2}}},
    .foot_height = 0.3F,
};

const bench_rig bench_knight = {
    .name = "knight",
    .file = "assets/characters/Knight.glb",
    .clips = {"Walking_A", "Running_A", "Running_B", "Idle", "Interact"},
    .head = "head",
    .legs = {{"upperleg.l", "lowerleg.l", "foot.l", {-1, 0, 0}, {0.1F, 0.5F, 2}},
             {"upperleg.r", "lowerleg.r", "foot.r", {-1, 0, 0}, {-0.1F, 0.5F, 2}}},
    .foot_height = 0.26F,
};

const bench_workload bench_workloads[] = {
    [BENCH_W1] = {.name = "W1", .animator = "w1.json"},
    [BENCH_W2] = {.name = "W2", .animator = "w2.json", .mixes = true, .palette = true},
    [BENCH_W3] = {.name = "W3", .animator = "w3.json", .mixes = true, .solves = true, .palette = true},
    [BENCH_W4] = {.name = "W4", .animator = "w4.json", .seeks = true},
};

typedef struct dice {
    int32_t character;
    uint32_t draws;
} dice;

static float between(dice *from, float low, float high) {
    return low + (high - low) * bench_random(from->character, ++from->draws);
}

static void point_near(dice *from, float x, float y, float z, float spread, float point[3]) {
    point[0] = between(from, x - spread, x + spread);
    point[1] = between(from, y - spread, y + spread);
    point[2] = between(from, z - spread, z + spread);
}

bench_character bench_make_character(const bench_rig *rig, int32_t index) {
    dice from = {index, UINT32_MAX / 2}; /* far from the draws that frames use */
    bench_character character = {0};
    /* Clips come in no order that a branch predictor could learn. A character alone walks. */
    int clip = index == 0 ? BENCH_WALK : (int)between(&from, 0, BENCH_IDLE + 1);
    character.clip = (float)clip;
    character.phase = between(&from, 0, 1);
    /* No weight is 0 or 1, where a side could skip work. */
    for (int gait = 0; gait < BENCH_GAIT_COUNT; gait++) {
        character.gaits[gait] = between(&from, 0.1F, 0.9F);
    }
    character.talk = between(&from, 0.1F, 0.9F);
    point_near(&from, 0, 1.6F, 3, 1, character.look);
    point_near(&from, 0.15F, rig->foot_height, 0, 0.1F, character.feet[0]);
    point_near(&from, -0.15F, rig->foot_height, 0, 0.1F, character.feet[1]);
    character.speed = between(&from, -2, 4);
    character.stance = between(&from, 0, 1) < 0.25F ? 1 : 0;
    character.turning = between(&from, -90, 90);
    character.look_x = between(&from, -90, 90);
    character.look_y = between(&from, -80, 80);
    return character;
}
