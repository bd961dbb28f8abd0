#include "support/playing.h"

static const char *moving(const char *name, int node, const char *times, const char *values) {
    return one_channel_clip(name, node, "translation", times, text("VEC3 f32 %s", values));
}

const char *write_player(void) {
    enum { HIPS, SPINE, HEAD, LEG };
    static const char aside[] =
        "{'name':'Aside','samplers':[{'input':<SCALAR f32 0 1>,'output':<VEC3 f32 0 0 0 2 0 0>},"
        "{'input':<SCALAR f32 0>,'output':<VEC4 f32 0 0.70710678 0 0.70710678>}],'channels':["
        "{'sampler':0,'target':{'node':0,'path':'translation'}},{'sampler':1,'target':{'node':0,'path':'"
        "rotation'}}]}";
    return write_doll(
        text("%s,%s,%s,%s,%s,%s,%s,%s", moving("Ahead", HIPS, "0 1", "0 0 0 0 0 2"), aside,
             moving("Left", HIPS, "0 1", "0 0 0 3 0 0"), moving("Walk", SPINE, "0 1", "0 1 0 1 1 0"),
             moving("Run", HEAD, "0 0.6", "0 1 0 1 1 0"), moving("Long", LEG, "0 2", "0 -1 0 1 -1 0"),
             moving("Minus", HIPS, "0", "-4 0 0"), moving("Zero", HIPS, "0", "0 0 0")));
}

actor play_with(const char *members) {
    return animate_model(write_player(), members);
}

static const char *listed_events(actor doll, bool with_details) {
    const char *list = "";
    sinew_event event;
    for (int32_t i = 0; sinew_get_event(doll.instance, i, &event); i++) {
        list = with_details ? text("%s%s:%s:%.3g ", list, event.name, event.clip_name, (double)event.weight)
                            : text("%s%s ", list, event.name);
    }
    return list;
}

const char *event_names(actor doll) {
    return listed_events(doll, false);
}

const char *event_details(actor doll) {
    return listed_events(doll, true);
}

const char *events_after(actor doll, float dt) {
    sinew_update(doll.instance, dt);
    return event_names(doll);
}

void advance(actor doll, const char *controller, float delta) {
    ck_assert(sinew_advance(doll.instance, controller_named(doll, controller), delta));
}

const char *state_of(actor doll, const char *machine) {
    const sinew_machine handle = sinew_find_machine(doll.animator, machine);
    ck_assert_int_ne(handle, SINEW_NONE);
    return sinew_state_name(doll.animator, handle, sinew_current_state(doll.instance, handle));
}
