/* Finds the same piece of state in two versions of a file. No key has a rule's position in it, so inserting
 * and moving rules changes none. */
#include "animator/carrying.h"
#include "animator/machines.h"
#include "animator/stages.h"
#include "base/files.h"
#include "base/hash.h"

static uint64_t hash_files(uint64_t hash, const sn_scope *scope) {
    for (; scope; scope = scope->outer) {
        hash = sn_hash_text(hash, sn_file_name(scope->file->path));
    }
    return hash;
}

static uint64_t hash_states(uint64_t hash, const sn_preparing *prep) {
    sinew_state state = prep->state.index;
    for (sinew_machine at = prep->state.is_open ? prep->state.machine : SINEW_NONE; at != SINEW_NONE;) {
        const sn_machine *machine = prep->playing->machines[at];
        hash = sn_hash_text(hash, machine->states[state].name);
        state = machine->outer_state;
        at = machine->outer;
    }
    return hash;
}

/* Enough of a rule's keys to tell it from a neighbour with the same clip. Long lists count by their start. */
static uint64_t hash_looks(uint64_t hash, const sn_value *value, int depth) {
    enum { MOST_ITEMS = 24 };
    hash = sn_hash_text(sn_hash_text(hash, value->text), value->name);
    hash = sn_hash_numbers(hash, value->numbers, 1, sizeof(double));
    for (int32_t i = 0; depth > 0 && !value->text && i < value->count && i < MOST_ITEMS; i++) {
        hash = value->items[i].given ? hash_looks(hash, &value->items[i], depth - 1) : sn_hash_word(hash, 0);
    }
    return hash;
}

void sn_declare_carried(const sn_preparing *prep, sn_carried carried, const char *sort, const char *subject) {
    if (!prep->enabled) {
        return;
    }
    const char *name = prep->rule->items[SN_RULE_NAME].text;
    const uint64_t file = hash_files(sn_hash_text(sn_hash_word(0, carried.kind), sort), prep->scope);
    const uint64_t place = hash_states(file, prep);
    const uint64_t alike = sn_hash_text(place, subject);
    const uint64_t among_names = sn_hash_word(alike, prep->rule_names);
    const uint64_t keys[SN_CARRY_KEYS] = {hash_looks(among_names, prep->rule, 3),
                                          name ? among_names : 0,
                                          name ? sn_hash_text(file, name) : 0,
                                          among_names,
                                          alike,
                                          carried.kind == SN_CARRIED_CLOCK ? 0 : place};
    memcpy(carried.keys, keys, sizeof keys);
    *SN_PUSH(prep->keep, prep->animator->carried, prep->animator->carried_count) = carried;
}

void sn_declare_carried_clock(const sn_preparing *prep, int32_t clip, uint32_t number, uint32_t entry,
                              bool loops) {
    const sn_carried clock = {SN_CARRIED_CLOCK, number, entry, .loops = loops,
                              .duration = clip != SINEW_NONE ? prep->animator->clips[clip]->duration : 1};
    sn_declare_carried(prep, clock, NULL, clip != SINEW_NONE ? prep->animator->clips[clip]->name : NULL);
}

/* Each search starts after the last pair, so that equals pair off in order, and an unedited file takes one
 * look for each. */
static void pair_by(int key, const sinew_animator *from, const sinew_animator *to, uint32_t *pairs,
                    bool *is_taken) {
    uint32_t start = 0;
    for (uint32_t is = 0; is < to->carried_count; is++) {
        const sn_carried *own = &to->carried[is];
        for (uint32_t i = 0; i < from->carried_count && !pairs[is] && own->keys[key]; i++) {
            const uint32_t was = (start + i) % from->carried_count;
            if (!is_taken[was] && from->carried[was].keys[key] == own->keys[key] &&
                from->carried[was].kind == own->kind) {
                is_taken[was] = true;
                pairs[is] = was + 1;
            }
        }
        start = pairs[is] ? pairs[is] : start;
    }
}

uint32_t *sn_pair_carried(const sinew_animator *from, const sinew_animator *to, sinew_allocator allocator) {
    sn_carving carving = {0};
    SN_CARVE(&carving, uint32_t, to->carried_count + 1);
    SN_CARVE(&carving, bool, from->carried_count);
    if (!sn_carving_allocate(&carving, allocator)) {
        return NULL;
    }
    uint32_t *pairs = SN_CARVE(&carving, uint32_t, to->carried_count + 1);
    bool *is_taken = SN_CARVE(&carving, bool, from->carried_count);
    for (int key = 0; key < SN_CARRY_KEYS; key++) {
        pair_by(key, from, to, pairs, is_taken);
    }
    return pairs;
}
