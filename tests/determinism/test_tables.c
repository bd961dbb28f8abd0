/* What a load works out for root motion, cuts and blend spaces has the same bits everywhere. */
#include <inttypes.h>

#include "animator/triangles.h"
#include "support/rig.h"
#include "support/stripping.h"

/* A failure prints the new value: pin it only if every compiler and processor gives the same one. */
static const uint64_t pinned_hash = 0x97942B54AC9CDF3DU;

static uint64_t hash;

static void add_bytes(const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)data)[i]) * 0x100000001B3U;
    }
}

static void add_root_motion(const char *model, bool exact, const char *keys) {
    stripping both = open_stripping(model, exact,
                                    text("'root_motion':{%s},'clips':{'a':{'from':'cubic','range':[0.1,0.9]},"
                                         "'b':{'from':'swift','range':[0.1,0.4]}}",
                                         keys));
    for (sinew_clip clip = 0; clip < sinew_clip_count(both.stripped.animator); clip++) {
        const float duration = sinew_get_clip(both.stripped.animator, clip)->duration;
        for (int i = 0; i < 7; i++) {
            const float seconds = duration * (float)i / 7;
            const sinew_mat3x4 left = stripped_root(&both, clip, seconds);
            const sn_motion way = sn_motion_times(motion_of(&both, clip, seconds, duration), i + 1);
            add_bytes(&left, sizeof left);
            add_bytes(&way, sizeof way);
        }
    }
    close_stripping(&both);
}

static void add_triangles(void) {
    uint64_t seed = 3;
    float points[40][2];
    for (size_t i = 0; i < 2 * SN_COUNT(points); i++) {
        points[i / 2][i % 2] = random_between(&seed, -1, 1);
    }
    sn_load load;
    sn_load_begin(&load, NULL, NULL, NULL);
    for (uint32_t count = 2; count <= SN_COUNT(points); count += 19) {
        const sn_triangles *triangles =
            sn_triangulate((const float(*)[2])points, count, &load.scratch, &load.scratch);
        for (int i = 0; i < 200; i++) {
            const float x = random_between(&seed, -1.5F, 1.5F);
            const sn_corners corners = sn_corners_at(triangles, x, random_between(&seed, -1.5F, 1.5F));
            add_bytes(&corners, sizeof corners);
        }
    }
    sn_load_end(&load);
}

START_TEST(the_tables_give_the_pinned_hash) {
    const rig figure = rig_figure(7);
    const char *model = rig_write(&figure);
    add_root_motion(model, false, "'bone':'hips'");
    add_root_motion(model, true, "'bone':'chest'");
    add_root_motion(model, false, "'bone':'spine','heading':false");
    add_triangles();
    ck_assert_msg(hash == pinned_hash, "the tables give 0x%016" PRIX64 ", not the pinned hash", hash);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_tables_give_the_pinned_hash);
}
