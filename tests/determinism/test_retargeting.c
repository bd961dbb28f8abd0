/* Retargeting gives the same bits everywhere. Its files are made from fixed numbers, without libm. */
#include <inttypes.h>
#include <string.h>

#include "support/animating.h"
#include "support/tiny_gltf.h"

/* A failure prints the new value: pin it only if every compiler and processor gives the same one. */
static const uint64_t pinned_hash = 0x2C9982431DE74996U;

static const char *random_turn(uint64_t *seed, float most, const char *between) {
    const float x = random_between(seed, -most, most);
    const float y = random_between(seed, -most, most);
    const float z = random_between(seed, -most, most);
    return text("%.9g%s%.9g%s%.9g%s1", x, between, y, between, z, between);
}

/* Node 0 is the hips, and each limb has three nodes from 2 on. */
static const char *write_humanoid(const char *file, uint64_t seed, float arm_drop, float shin) {
    static const char *const names[] = {"upper_arm", "forearm", "hand", "thigh", "shin", "foot"};
    const char *nodes = "{'name':'hips','translation':[0,0.9,0],'children':[1,5,11]},{'name':'chest','"
                        "translation':[0,0.4,0],'children':[2,8]}";
    const char *samplers = "";
    const char *channels = "";
    for (int i = 0; i < 12; i++) {
        const int part = i % 6;
        const float x = (part < 3 ? 0.25F : (float)(part == 3) * 0.1F) * (i < 6 ? 1.0F : -1.0F);
        const float heights[] = {0.1F, -arm_drop, -arm_drop, 0, shin - 0.8F, -shin};
        nodes = text("%s,{'name':'%s.%c','translation':[%.9g,%.9g,0],'rotation':[%s]%s}", nodes, names[part],
                     i < 6 ? 'L' : 'R', x, heights[part], random_turn(&seed, 0.03F, ","),
                     i % 3 < 2 ? text(",'children':[%d]", i + 3) : "");
    }
    for (int node = 0; node < 14; node++) {
        const char *first = random_turn(&seed, 0.2F, " ");
        const char *last = random_turn(&seed, 0.6F, " ");
        samplers = text("%s%s{'input':<SCALAR f32 0 0.5>,'output':<VEC4 f32 %s %s>}", samplers,
                        node ? "," : "", first, last);
        channels = text("%s%s{'sampler':%d,'target':{'node':%d,'path':'rotation'}}", channels,
                        node ? "," : "", node, node);
    }
    return write_text(
        file, tiny_gltf(text("'nodes':[%s],'animations':[{'name':'%s','samplers':[%s],'channels':[%s]}]",
                             nodes, file, samplers, channels)));
}

START_TEST(a_retargeted_clip_has_the_pinned_hash) {
    write_humanoid("theirs.gltf", 1, 0, 0.4F);
    const actor hero = animate_model(write_humanoid("ours.gltf", 2, 0.2F, 0.3F),
                                     "'libraries': {'file': 'theirs.gltf', 'retarget': true}, 'rules': "
                                     "[{'type': 'animation', 'clip': 'theirs.gltf'}]");
    uint64_t hash = 0;
    for (int frame = 0; frame < 20; frame++) {
        uint32_t bits[14 * 12];
        sinew_update(hero.instance, 0.023F);
        memcpy(bits, sinew_model_pose(hero.instance), sizeof bits);
        for (size_t i = 0; i < SN_COUNT(bits); i++) {
            hash = (hash ^ bits[i]) * 0x9E3779B97F4A7C15U;
            hash ^= hash >> 29;
        }
    }
    ck_assert_msg(hash == pinned_hash, "the hash is 0x%016" PRIX64, hash);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_retargeted_clip_has_the_pinned_hash);
}
