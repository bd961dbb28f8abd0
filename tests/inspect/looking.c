#include "looking.h"

#include <string.h>

static watched latest;

static void release_latest(void) {
    sinew_instance_destroy(latest.doll.instance);
    sn_inspection_destroy(latest.seen);
    sn_inspected_destroy((sn_inspected *)latest.inspected);
    latest = (watched){.seen = NULL};
}

watched watch(const char *members) {
    const char *file = json(text("{'model':'%s','precision':0,%s}", write_player(), members));
    sinew_error error;
    release_latest();
    latest.inspected = sn_inspected_load(
        temp_path("hero.json"), &(sn_bytes){(const uint8_t *)file, strlen(file)}, NULL, NULL, &error);
    ck_assert_msg(latest.inspected, "%s", error.message);
    latest.doll =
        (actor){latest.inspected->animator, sinew_instance_create(latest.inspected->animator, NULL)};
    latest.seen = sn_inspection_create(latest.inspected);
    look_after(latest, 0);
    return latest;
}

void look_after(watched own, float dt) {
    sinew_update(own.doll.instance, dt);
    ck_assert(sn_inspect(own.seen, own.doll.instance));
}

static sinew_bone bone_named(watched own, const char *name) {
    const sinew_bone bone =
        name ? sinew_find_bone(sinew_animator_model(own.doll.animator), name) : SINEW_NONE;
    ck_assert(!name || bone != SINEW_NONE);
    return bone;
}

sn_cause cause_for(watched own, int32_t rule, const char *bone) {
    return sn_cause_of(own.seen, rule, bone_named(own, bone));
}

const char *note_for(watched own, int32_t rule, const char *bone) {
    const sn_cause cause = cause_for(own, rule, bone);
    char note[SN_NOTE_SIZE];
    return text("%s", sn_note_of(own.seen, rule, cause.idle, cause.blamed, note));
}

float rest_share_of(watched own, const char *bone) {
    return own.seen->rest_shares[bone_named(own, bone)];
}
