/* The crowd call writes the bits that single instances give, and nothing else. */
#include <string.h>

#include "support/rig.h"
#include "support/rig_rules.h"

enum { CHARACTERS = 37, MOST_OUTPUTS = 4, ROUNDS = 42, UNTOUCHED = 0xA5 };
enum { BUFFER_FLOATS = CHARACTERS * (16 * RIG_MOST_BONES + 8) + 16 };

/* Each member of the crowd has a twin that is given the same inputs. */
typedef struct twins {
    sinew_animator *animator;
    sinew_workspace *workspace;
    sinew_instance *members[CHARACTERS], *singles[CHARACTERS];
    uint64_t seed;
} twins;

static float actual[MOST_OUTPUTS][BUFFER_FLOATS];
static float expected[MOST_OUTPUTS][BUFFER_FLOATS];

static twins make_twins(const char *model, const char *members, sinew_simd simd) {
    twins self = {.animator = rig_animator(model, members, &(sinew_load_options){.simd = simd}), .seed = 3};
    self.workspace = sinew_workspace_create(self.animator, NULL);
    for (int i = 0; i < CHARACTERS; i++) {
        sinew_instance_options options = {.phase = (float)i / CHARACTERS};
        self.singles[i] = sinew_instance_create(self.animator, &options);
        options.crowd = i % 5 != 0;
        self.members[i] = sinew_instance_create(self.animator, &options);
    }
    return self;
}

static void destroy_twins(twins *self) {
    for (int i = 0; i < CHARACTERS; i++) {
        sinew_instance_destroy(self->members[i]);
        sinew_instance_destroy(self->singles[i]);
    }
    sinew_workspace_destroy(self->workspace);
    sinew_animator_destroy(self->animator);
}

static uint32_t below(twins *self, size_t bound) {
    return random_next(&self->seed) % (uint32_t)bound;
}

static void update_twins(twins *self) {
    const bool mixed = below(self, 2);
    const uint32_t common = below(self, 5);
    for (int i = 0; i < CHARACTERS; i++) {
        const int32_t detail = (int32_t)(mixed ? below(self, 5) : common);
        const uint64_t start = random_next(&self->seed);
        for (int twin = 0; twin < 2; twin++) {
            sinew_instance *instance = twin ? self->singles[i] : self->members[i];
            uint64_t seed = start;
            rig_stir(self->animator, instance, &seed);
            sinew_set_detail(instance, detail == 4 ? SINEW_FULL_DETAIL : detail);
            sinew_update(instance, 0.03F);
        }
        /* What is set after an update does not show before the next. */
        sinew_set_detail(self->members[i], 0);
    }
}

static sinew_output random_output(twins *self, float *buffer) {
    const int32_t skins = sinew_skin_count(sinew_animator_model(self->animator));
    sinew_output output = {.kind = (sinew_output_kind)(skins > 0 ? below(self, 4) : 1 + below(self, 3))};
    output.skin = (int32_t)below(self, 2);
    output.as_4x4 = below(self, 2);
    output.memory = buffer + below(self, 8);
    if (below(self, 2)) {
        output.stride = sinew_output_size(self->animator, &output) + below(self, 8) * sizeof(float);
    }
    return output;
}

static void compare_output(twins *self, const sinew_crowd *crowd, int32_t index, size_t first, size_t count) {
    const sinew_output *output = &crowd->outputs[index];
    const size_t size = sinew_output_size(self->animator, output);
    const size_t stride = (output->stride ? output->stride : size) / sizeof(float);
    const size_t start = (size_t)((float *)output->memory - actual[index]);
    memset(expected[index], UNTOUCHED, sizeof expected[index]);
    for (size_t i = first; i < first + count; i++) {
        if (crowd->instances[i]) {
            rig_single_output(self->animator, self->singles[i], output, expected[index] + start + i * stride);
        }
    }
    const uint8_t *got = (const uint8_t *)actual[index];
    const uint8_t *wanted = (const uint8_t *)expected[index];
    if (memcmp(got, wanted, sizeof actual[index]) != 0) {
        size_t at = 0;
        while (got[at] == wanted[at]) {
            at++;
        }
        at /= sizeof(float);
        ck_abort_msg(
            "instruction set %d, kind %d, 4x4 %d, range %zu+%zu, stride %zu floats: float %zu is %.9g, "
            "not %.9g",
            sinew_animator_simd(self->animator), output->kind, output->as_4x4, first, count, stride,
            at - start, actual[index][at], expected[index][at]);
    }
}

static void compare_round(twins *self, size_t count) {
    sinew_instance *listed[CHARACTERS];
    const bool has_gaps = below(self, 3) == 0;
    for (int i = 0; i < CHARACTERS; i++) {
        listed[i] = has_gaps && below(self, 4) == 0 ? NULL : self->members[i];
    }
    sinew_output outputs[MOST_OUTPUTS];
    const sinew_crowd crowd = {
        .instances = listed, .outputs = outputs, .output_count = 1 + (int32_t)below(self, MOST_OUTPUTS)};
    for (int32_t i = 0; i < crowd.output_count; i++) {
        outputs[i] = random_output(self, actual[i]);
        memset(actual[i], UNTOUCHED, sizeof actual[i]);
    }
    const size_t first = below(self, CHARACTERS - count + 1);
    ck_assert(sinew_pose_crowd(self->workspace, &crowd, first, count));
    for (int32_t i = 0; i < crowd.output_count; i++) {
        compare_output(self, &crowd, i, first, count);
    }
}

static void compare_everywhere(const rig *character, const char *members) {
    const char *model = rig_write(character);
    for (sinew_simd simd = SINEW_SIMD_SCALAR; simd <= SINEW_SIMD_NEON; simd++) {
        if (!sinew_simd_available(simd)) {
            continue;
        }
        twins self = make_twins(model, members, simd);
        compare_round(&self, CHARACTERS); /* before any update */
        for (size_t round = 0; round < ROUNDS; round++) {
            update_twins(&self);
            compare_round(&self, round < CHARACTERS ? round : CHARACTERS);
        }
        destroy_twins(&self);
    }
}

START_TEST(with_every_rule) {
    const rig figure = rig_figure(1);
    compare_everywhere(&figure, rig_members(rig_every_rule(_i)));
}
END_TEST

#define CLIPS                                                                                                \
    "{'type': 'animation', 'clip': 'gentle'}, {'type': 'animation', 'clip': 'swift', 'weight': 'a'},"        \
    "{'type': 'animation', 'clip': 'cubic', 'weight': {'controller': 'b', 'above': 0.7}}"
#define SOLVERS                                                                                              \
    "{'type': 'track_to', 'bones': ['head'], 'goal': 'ahead', 'up': [0, 1, 0], 'weight': 'c'},"              \
    "{'type': 'ik', 'root': 'thigh.L', 'tip': 'foot.L', 'goal': 'ground', 'pole': 'ahead', 'weight': 'd'},"  \
    "{'type': 'ik', 'root': 'thigh.R', 'tip': 'foot.R', 'goal': 'ground', 'weight': 'e'},"                   \
    "{'type': 'ik', 'root': 'f10.L', 'tip': 'f12.L', 'goal': 'ahead', 'weight': 'f', 'detail': 2},"          \
    "{'type': 'ik', 'root': 'arm.R', 'tip': 'hand.R', 'relative_to': 'ring', 'goal_rotation': 'turn',"       \
    " 'weight': 'g', 'detail': 1}"

static const char *const stacks[] = {
    "",
    CLIPS,
    SOLVERS,
    CLIPS "," SOLVERS,
    SOLVERS ", {'type': 'animation', 'clip': 'sparse', 'weight': 'h'}",
    "{'type': 'animation', 'clip': 'sparse', 'missing': 'keep', 'weight': 'h', 'bones': "
    "['hand.R/']}," SOLVERS,
    "{'type': 'snapshot', 'id': 0, 'weight': 'a'}, {'type': 'snapshot', 'weight': 'b'}," SOLVERS};

START_TEST(with_few_rules) {
    const rig figure = rig_figure(2);
    compare_everywhere(&figure, rig_members(stacks[_i]));
}
END_TEST

START_TEST(with_scaled_mirrored_and_flattened_bones) {
    static const float scales[][3] = {{2, 2, 2}, {-1, 1, 1}, {1, -0.5F, -2}, {0, 0, 0}, {1, 0, 1}};
    rig figure = rig_figure(3);
    for (int bone = 1; bone < figure.count; bone += 4) {
        memcpy(figure.bones[bone].rest.scale, scales[(bone / 4 + _i) % 5], sizeof scales[0]);
    }
    compare_everywhere(&figure, rig_members(CLIPS "," SOLVERS));
}
END_TEST

/* The clip stretches the forearm, the root of this chain, in some instances of a row and not in others. */
START_TEST(with_stretched_limbs) {
    const rig figure = rig_figure(4);
    compare_everywhere(
        &figure,
        rig_members("{'type': 'animation', 'clip': 'stretchy', 'weight': 'a'},"
                    "{'type': 'ik', 'root': 'forearm.L', 'tip': 'f00.L', 'goal': 'ahead', 'weight': 'b'}"));
}
END_TEST

/* Straight limbs take other branches than bent ones, and here both lie in one row. */
START_TEST(with_any_number_of_bones) {
    static const int counts[] = {3, 7, 8, 9, 17};
    const rig chain = rig_chain(counts[_i], 0, 0.3F, 0);
    compare_everywhere(
        &chain,
        "'controllers': {'a': {}, 'b': {'vector': [0, 0.3, 0]}}, 'rules': ["
        "{'type': 'bone_rotator', 'bones': ['b1'], 'axis': [1, 0, 0], 'angle': [0, 180], 'amount': 'a'},"
        "{'type': 'ik', 'root': 'b0', 'tip': 'b2', 'goal': 'b', 'weight': 'b'}]");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, with_every_rule, 0, 2);
    tcase_add_loop_test(tests, with_few_rules, 0, sizeof stacks / sizeof *stacks);
    tcase_add_loop_test(tests, with_scaled_mirrored_and_flattened_bones, 0, 3);
    tcase_add_test(tests, with_stretched_limbs);
    tcase_add_loop_test(tests, with_any_number_of_bones, 0, 5);
}
