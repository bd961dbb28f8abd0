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
    case SNL_RELOADER:
        sinew_reloader_destroy(native);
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

static void visit_all(snl_binding *binding, void (*visit)(snl_thing *)) {
    for (size_t i = 0; i < SNL_BUCKETS; i++) {
        for (snl_thing *thing = binding->buckets[i], *next; thing; thing = next) {
            next = thing->next;
            visit(thing);
        }
    }
}

static void hold(snl_thing *thing) {
    thing->users++;
}

/* All things are held, so the lists stay as they are. */
static void end_with_dependents(snl_binding *binding, snl_thing *thing) {
    for (size_t i = 0; thing->kind == SNL_ANIMATOR && thing->native && i < SNL_BUCKETS; i++) {
        for (snl_thing *other = binding->buckets[i]; other; other = other->next) {
            if (other->needs == thing) {
                end_with_dependents(binding, other);
            }
        }
    }
    end(thing);
}

void snl_revoke(snl_binding *binding, snl_thing *thing) {
    if (thing->kind != SNL_ANIMATOR) {
        end(thing);
        return;
    }
    visit_all(binding, hold);
    end_with_dependents(binding, thing);
    visit_all(binding, snl_release);
}

static void discard(snl_thing *thing) {
    free(thing);
}

/* Lua does not finalize what finalizers make during lua_close, so things may be left over. */
void snl_close_binding(snl_binding *binding) {
    visit_all(binding, hold);
    for (size_t i = 0; i < SNL_BUCKETS; i++) {
        for (snl_thing *thing = binding->buckets[i]; thing; thing = thing->next) {
            end_with_dependents(binding, thing);
        }
    }
    visit_all(binding, discard);
    *binding = (snl_binding){.is_closed = true};
}
