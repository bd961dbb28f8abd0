#include "retarget/pairing.h"

#include <string.h>

pairing open_pairing(const char *model, const char *library, const char *retarget) {
    const char *file =
        json(text("{'model': '%s', 'libraries': {'file': '%s', 'prefix': 'their ', 'retarget': %s},"
                  " 'rules': [{'type': 'snapshot', 'id': 0}]}",
                  model, library, retarget));
    pairing pair = {.theirs = open_player(library, &(sinew_load_options){.exact = true})};
    sinew_error error;
    pair.ours.animator = sinew_animator_load_memory(file, strlen(file), NULL, NULL, &error);
    ck_assert_msg(pair.ours.animator, "%s", error.message);
    pair.ours.instance = sinew_instance_create(pair.ours.animator, NULL);
    pair.first_clip = sinew_clip_count(pair.ours.animator) - sinew_clip_count(pair.theirs.animator);
    return pair;
}

void close_pairing(pairing *pair) {
    close_player(&pair->ours);
    close_player(&pair->theirs);
}

void show_both(const pairing *pair, sinew_clip clip, float seconds) {
    show_frame(&pair->ours, pair->first_clip + clip, seconds);
    show_frame(&pair->theirs, clip, seconds);
}

sinew_bone bone_named(const clip_player *player, const char *name) {
    const sinew_bone bone = sinew_find_bone(sinew_animator_model(player->animator), name);
    ck_assert_msg(bone != SINEW_NONE, "there is no bone %s", name);
    return bone;
}

point joint_at(const clip_player *player, sinew_bone bone) {
    return point_through(&sinew_model_pose(player->instance)[bone], (point){0, 0, 0});
}

point span_of(const clip_player *player, sinew_bone from, sinew_bone to) {
    return point_sub(joint_at(player, to), joint_at(player, from));
}
