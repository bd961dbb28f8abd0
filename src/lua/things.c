#include "things.h"

#include <stdlib.h>

static size_t bucket_of(const void *native) {
    return (size_t)(((uint64_t)(uintptr_t)native * 0x9E3779B97F4A7C15U) >> 32) % SNL_BUCKETS;
}

static void destroy(snl_kind kind, void *native) {
    switch (kind) {
    case SNL_ANIMATOR:
        sinew_animator_destroy(native);
        break;
    case SNL_INSTANCE:
        sinew_instance_destroy(native);
        break;
    case SNL_LOCOMOTION:
        sinew_locomotion_destroy(native);
        break;
    }
}

snl_thing *snl_add_thing(snl_binding *binding, snl_kind kind, void *native, bool is_owned) {
    snl_thing *thing = native ? malloc(sizeof *thing) : NULL;
    if (!thing) {
        destroy(kind, is_owned ? native : NULL);
        return NULL;
    }
    snl_thing **first = &binding->buckets[bucket_of(native)];
    *thing = (snl_thing){
        .kind = kind, .native = native, .is_owned = is_owned, .users = 1, .next = *first, .link = first};
    if (*first) {
        (*first)->link = &thing->next;
    }
    *first = thing;
    return thing;
}

snl_thing *snl_find_thing(const snl_binding *binding, const void *native) {
    snl_thing *thing = native ? binding->buckets[bucket_of(native)] : NULL;
    while (thing && thing->native != native) {
        thing = thing->next;
    }
    return thing;
}

void snl_need(snl_thing *thing, snl_thing *needed) {
    snl_thing *before = thing->needs;
    thing->needs = needed;
    if (needed) {
        needed->users++;
    }
    if (before) {
        snl_release(before);
    }
}

static void end(snl_thing *thing) {
    destroy(thing->kind, thing->is_owned ? thing->native : NULL);
    thing->native = NULL;
    snl_need(thing, NULL);
}

void snl_release(snl_thing *thing) {
    if (--thing->users > 0) {
        return;
    }
    end(thing);
    *thing->link = thing->next;
    if (thing->next) {
        thing->next->link = thing->link;
    }
    free(thing);
}

static snl_thing *first_that_needs(snl_thing *in_bucket, const snl_thing *needed) {
    while (in_bucket && in_bucket->needs != needed) {
        in_bucket = in_bucket->next;
    }
    return in_bucket;
}

void snl_revoke(snl_binding *binding, snl_thing *thing) {
    thing->users++;
    for (size_t i = 0; thing->kind == SNL_ANIMATOR && i < SNL_BUCKETS; i++) {
        /* Revoking one may free others, so each search starts again. */
        for (snl_thing *user; (user = first_that_needs(binding->buckets[i], thing)) != NULL;) {
            snl_revoke(binding, user);
        }
    }
    end(thing);
    snl_release(thing);
}

/* Lua does not finalize what finalizers make during lua_close, so things may be left over. */
void snl_close_binding(snl_binding *binding) {
    binding->is_closed = true;
    for (size_t i = 0; i < SNL_BUCKETS; i++) {
        while (binding->buckets[i]) {
            snl_thing *thing = binding->buckets[i];
            thing->users++;
            snl_revoke(binding, thing);
            thing->users = 1;
            snl_release(thing);
        }
    }
}
