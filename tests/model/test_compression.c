#include "support/clip_player.h"
#include "support/harness.h"
#include "support/plain_pose.h"
#include "support/tiny_gltf.h"

enum { BONES = 6 };

/* A scale is the same along all axes, so there is no shear. */
static const char *random_sampler(uint64_t *seed, int channel, bool on_grid) {
    const uint32_t interpolation = random_next(seed) % 3;
    const int width = channel == 1 ? 4 : 3;
    const char *shape = channel == 3 ? "SCALAR" : text("VEC%d", width);
    const char *times = "";
    const char *values = "";
    float time = 0;
    for (uint32_t keys = 2 + random_next(seed) % 5; keys > 0; keys--) {
        time += on_grid ? (float)(1 + random_next(seed) % 4) / 24 : random_between(seed, 0.005F, 0.2F);
        plain value = plain_random(seed, (plain){{0, 0, 0, 1}}, 0.8F);
        const double scale = 1 + value.v[0] / 4;
        value = channel == 2 ? (plain){{scale, scale, scale}} : value;
        const char *tangent =
            interpolation == 2
                ? plain_text(plain_random(seed, (plain){{0}}, channel == 2 ? 0 : 2), width, " ")
                : "";
        times = text("%s %.9g", times, (double)time);
        values = text("%s %s %s %s", values, tangent,
                      plain_text(channel == 1 ? plain_unit(value) : value, width, " "), tangent);
    }
    return text("{'interpolation':'%s','input':<SCALAR f32%s>,'output':<%s f32%s>}",
                (const char *[]){"LINEAR", "STEP", "CUBICSPLINE"}[interpolation], times, shape, values);
}

/* A chain that is 5 long at rest, with three morphs on its root. */
static const char *random_chain(uint64_t *seed, bool on_grid) {
    const char *nodes = "";
    const char *samplers = "";
    const char *channels = "";
    for (int bone = 0, count = 0; bone < BONES; bone++) {
        nodes = text("%s{%s'translation':[0,1,0],'children':[%s]},", nodes, bone == 0 ? "'mesh':0," : "",
                     bone + 1 < BONES ? text("%d", bone + 1) : "");
        for (int channel = 0; channel < (bone == 0 ? 4 : 3); channel++) {
            if (channel % 2 == 1 || random_next(seed) % 3 == 0) {
                samplers = text("%s%s,", samplers, random_sampler(seed, channel, on_grid));
                channels = text("%s{'sampler':%d,'target':{'node':%d,'path':'%s'}},", channels, count++, bone,
                                (const char *[]){"translation", "rotation", "scale", "weights"}[channel]);
            }
        }
    }
    return tiny_gltf(text("'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':<VEC3 f32 0 0 "
                          "0>},'targets':[{'POSITION':0},{'POSITION':0},{'POSITION':0}]}]}],"
                          "'nodes':[%s],'animations':[{'samplers':[%s],'channels':[%s]}]",
                          nodes, samplers, channels));
}

START_TEST(random_clips_stay_within_their_precision) {
    uint64_t seed = (uint64_t)_i;
    const float precision = (const float[]){1, 0.1F, 10}[_i % 3];
    const char *path = write_text("chain.gltf", random_chain(&seed, _i % 2 == 0));
    clip_player exact = open_player(path, &(sinew_load_options){.exact = true});
    clip_player packed = open_player(path, &(sinew_load_options){.precision = precision});
    pose_gap gap = {0};
    for (int i = 0; i < 300; i++) {
        const float seconds = random_between(&seed, 0, 1.2F);
        show_frame(&exact, 0, seconds);
        show_frame(&packed, 0, seconds);
        widen_gap(&gap, exact.model, packed.instance, exact.instance);
    }
    assert_within_precision(gap, BONES - 1, precision);
    close_player(&packed);
    close_player(&exact);
}
END_TEST

START_TEST(an_exact_clip_gives_its_keys_bit_for_bit) {
    clip_player player = open_tiny_player(
        "'nodes':[{}],'animations':[{'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}],'"
        "samplers':["
        "{'input':<SCALAR f32 0 0.3 0.7>,'output':<VEC3 f32 1e-7 0 0 12345.678 0 0 -0.1 0 0>}]}]",
        true);
    for (int key = 0; key < 3; key++) {
        show_frame(&player, 0, (const float[]){0, 0.3F, 0.7F}[key]);
        const float expected = (const float[]){1e-7F, 12345.678F, -0.1F}[key];
        assert_near(sinew_local_pose(player.instance)->position[0], expected, 0);
    }
    close_player(&player);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, random_clips_stay_within_their_precision, 0, 60);
    tcase_add_test(tests, an_exact_clip_gives_its_keys_bit_for_bit);
}
