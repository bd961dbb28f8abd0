#include <string.h>

#include "animator/keys.h"
#include "animator/rule.h"
#include "fuzz/seeds.h"
#include "support/harness.h"

static const char *with_word(const char *lines, const char *word) {
    const char *line = word ? text("\"%s\"\n", word) : "";
    return strstr(lines, line) ? lines : text("%s%s", lines, line);
}

static const char *with_key(const char *lines, const sn_key *key) {
    lines = with_word(lines, key->name);
    for (const char *const *word = key->words; word && *word; word++) {
        lines = with_word(lines, *word);
    }
    for (int32_t i = 0; i < key->members.count; i++) {
        lines = with_key(lines, &key->members.items[i]);
    }
    return key->item ? with_key(lines, key->item) : lines;
}

const char *key_dictionary(void) {
    const sn_key *const tops[] = {&sn_file_key, &sn_link_key, &sn_point_key, &sn_rule_key};
    const char *lines = "";
    for (size_t i = 0; i < SN_COUNT(tops); i++) {
        lines = with_key(lines, tops[i]);
    }
    for (const sn_rule_type *const *type = sn_rule_types; *type; type++) {
        lines = with_key(lines, &(sn_key){.name = (*type)->name, .members = (*type)->keys});
    }
    return lines;
}
