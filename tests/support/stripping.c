#include "support/stripping.h"

#include <string.h>

#include "animator/animator.h"
#include "support/harness.h"

enum { SAMPLES = 97 };

stripping open_stripping(const char *model_path, bool exact, const char *members) {
    stripping both = {.whole = open_player(model_path, &(sinew_load_options){.exact = exact})};
    const char *file = json(text("{%s,'rules':[{'type':'snapshot','id':0}]}", members));
    sinew_error error;
    both.stripped.animator = sinew_animator_load_memory(
        file, strlen(file), NULL, &(sinew_load_options){.model = both.whole.model}, &error);
    ck_assert_msg(both.stripped.animator, "%s", error.message);
    both.stripped.instance = sinew_instance_create(both.stripped.animator, NULL);
    return both;
}

void close_stripping(stripping *both) {
    close_player(&both->stripped);
    close_player(&both->whole);
}

sn_motion motion_of(const stripping *both, sinew_clip clip, double from, double to) {
    const sn_root_path *path = both->stripped.animator->clips[clip]->root_path;
    return path ? sn_path_motion(path, from, to) : (sn_motion){0};
}

static sinew_mat3x4 root_of(const stripping *both, const clip_player *player, sinew_clip clip,
                            float seconds) {
    show_frame(player, clip, seconds);
    return sinew_model_pose(player->instance)[sinew_root_motion_bone(both->stripped.animator)];
}

sinew_mat3x4 stripped_root(const stripping *both, sinew_clip clip, float seconds) {
    return root_of(both, &both->stripped, clip, seconds);
}

static sinew_mat3x4 moved(sn_motion motion, sinew_mat3x4 pose) {
    const double sine = sin(motion.degrees * acos(-1) / 180);
    const double cosine = cos(motion.degrees * acos(-1) / 180);
    for (int i = 0; i < 4; i++) {
        const double x = pose.m[0][i];
        const double z = pose.m[2][i];
        pose.m[0][i] = (float)(x * cosine + z * sine + (i == 3 ? motion.x : 0));
        pose.m[2][i] = (float)(z * cosine - x * sine + (i == 3 ? motion.z : 0));
    }
    return pose;
}

/* The move and turn that best take one pose to the other. */
static sn_motion motion_between(sinew_mat3x4 from, sinew_mat3x4 to) {
    double sine = 0;
    double cosine = 0;
    for (int i = 0; i < 3; i++) {
        sine += (double)from.m[2][i] * to.m[0][i] - (double)from.m[0][i] * to.m[2][i];
        cosine += (double)from.m[0][i] * to.m[0][i] + (double)from.m[2][i] * to.m[2][i];
    }
    const double degrees = atan2(sine, cosine) * 180 / acos(-1);
    from = moved((sn_motion){0, 0, degrees}, from);
    return (sn_motion){to.m[0][3] - from.m[0][3], to.m[2][3] - from.m[2][3], degrees};
}

static double column_gap(const sinew_mat3x4 *a, const sinew_mat3x4 *b, int i) {
    return hypotf(hypotf(a->m[0][i] - b->m[0][i], a->m[1][i] - b->m[1][i]), a->m[2][i] - b->m[2][i]);
}

void assert_nothing_is_lost(const stripping *both, sinew_clip clip, double length, double degrees) {
    const sinew_clip_info *info = sinew_get_clip(both->whole.animator, clip);
    const sn_motion start =
        motion_between(stripped_root(both, clip, 0), root_of(both, &both->whole, clip, 0));
    for (int i = 0; i <= SAMPLES; i++) {
        const float seconds = info->duration * ((float)i / SAMPLES);
        const sinew_mat3x4 whole = root_of(both, &both->whole, clip, seconds);
        const sinew_mat3x4 joined =
            moved(start, moved(motion_of(both, clip, 0, seconds), stripped_root(both, clip, seconds)));
        for (int column = 0; column < 4; column++) {
            const double axis = column_gap(&whole, &(sinew_mat3x4){{{0}}}, column);
            const double gap = column_gap(&whole, &joined, column);
            if (!(gap <= (column == 3 ? length : axis * degrees * acos(-1) / 180))) {
                ck_abort_msg("%s at %g s: column %d is %g out", info->name, seconds, column, gap);
            }
        }
    }
}
