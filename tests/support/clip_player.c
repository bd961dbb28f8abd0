#include "support/clip_player.h"

#include <string.h>

#include "support/harness.h"
#include "support/tiny_gltf.h"

clip_player open_player(const char *path, const sinew_load_options *options) {
    sinew_load_options shared = options ? *options : (sinew_load_options){0};
    sinew_error error;
    clip_player player = {.model = sinew_model_load(path, &shared, &error)};
    ck_assert_msg(player.model, "%s", error.message);
    shared.model = player.model;
    const char *animator = json("{'rules': [{'type': 'snapshot', 'id': 0}]}");
    player.animator = sinew_animator_load_memory(animator, strlen(animator), NULL, &shared, &error);
    ck_assert_msg(player.animator, "%s", error.message);
    player.instance = sinew_instance_create(player.animator, NULL);
    ck_assert_ptr_nonnull(player.instance);
    return player;
}

clip_player open_tiny_player(const char *members, bool exact) {
    return open_player(write_text("tiny.gltf", tiny_gltf(members)), &(sinew_load_options){.exact = exact});
}

void close_player(clip_player *player) {
    sinew_instance_destroy(player->instance);
    sinew_animator_destroy(player->animator);
    sinew_model_destroy(player->model);
}

void show_frame(const clip_player *player, sinew_clip clip, float seconds) {
    ck_assert(sinew_store_frame(player->instance, sinew_find_snapshot(player->animator, "0"), clip, seconds));
    sinew_update(player->instance, 0);
}

sinew_bone bone_of_node(const sinew_model *model, int32_t node) {
    for (sinew_bone bone = 0; bone < sinew_bone_count(model); bone++) {
        if (sinew_get_bone(model, bone)->node == node) {
            return bone;
        }
    }
    return SINEW_NONE;
}

double degrees_between(const float a[4], const float b[4]) {
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (int i = 0; i < 4; i++) {
        ab += (double)a[i] * b[i];
        aa += (double)a[i] * a[i];
        bb += (double)b[i] * b[i];
    }
    double cosine = fabs(ab) / sqrt(aa * bb);
    return 360 / acos(-1) * acos(cosine > 1 ? 1 : cosine);
}
