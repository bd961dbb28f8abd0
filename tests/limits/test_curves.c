/* Cubic keys that many tracks share must not make a small file slow to load. */
#include "model/model.h"
#include "support/harness.h"
#include "support/tiny_gltf.h"

enum { KEYS = 160, MANY_NODES = 320 };

/* Each node eases from x = 0 to 0.02 and back, a second each way. */
static sinew_model *easing_model(int node_count) {
    const char *times = "";
    const char *values = "";
    for (int key = 0; key < KEYS; key += 2) {
        times = text("%s %d %d", times, key, key + 1);
        values = text("%s 0 0 0  0 0 0  0 0 0  0 0 0  0.02 0 0  0 0 0", values);
    }
    const char *channels = "";
    for (int node = 0; node < node_count; node++) {
        channels = text("%s%s{'sampler':0,'target':{'node':%d,'path':'translation'}}", channels,
                        node > 0 ? "," : "", node);
    }
    const sn_bytes file = tiny_glb(
        text("'nodes':[%s],'animations':[{'channels':[%s],'samplers':[{'interpolation':'CUBICSPLINE',"
             "'input':<SCALAR f32%s>,'output':<VEC3 f32%s>}]}]",
             repeated("{}", node_count), channels, times, values));
    sinew_error error;
    sinew_model *model = sinew_model_load_memory(file.data, file.size, "easing.glb", NULL, &error);
    ck_assert_msg(model, "%s", error.message);
    return model;
}

START_TEST(curves_get_frames_only_in_step_with_the_file) {
    const int node_count = _i ? MANY_NODES : SN_ROW;
    sinew_model *model = easing_model(node_count);
    const sn_sampler *clip = &model->clips.items[0].changes;
    ck_assert_uint_eq(clip->track_count, _i ? node_count : 0);

    float pose[MANY_NODES / SN_ROW * SN_GROUP] = {0};
    sn_sample(sn_kernels_for(SINEW_SIMD_BEST), clip, 0.25, pose);
    assert_near(pose[sn_bone_at(node_count - 1) + SN_POSITION_AT], 0.02 * (3.0 / 16 - 2.0 / 64), 0.0005);
    sinew_model_destroy(model);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, curves_get_frames_only_in_step_with_the_file, 0, 2);
}
