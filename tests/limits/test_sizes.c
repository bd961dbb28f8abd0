/* Each limit of docs/limits.md, and memory that grows in step with the file. The files are the host's own. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sinew/sinew.h>

#include "support/harness.h"
#include "support/ledger.h"

#define MIB ((size_t)1 << 20)

/* ---- Files, and a load under a cap */

enum { MOST_FILES = 16 };

typedef struct host {
    int file_count;
    struct file {
        const char *path, *content;
        size_t size;
    } files[MOST_FILES];
    ledger memory;
    uint64_t memory_limit;
} host;

static host the_host;

static struct file *put(const char *path, const char *quoted) {
    struct file *file = the_host.files;
    while (file < the_host.files + the_host.file_count && strcmp(file->path, path) != 0) {
        file++;
    }
    ck_assert(file < the_host.files + MOST_FILES);
    the_host.file_count += file == the_host.files + the_host.file_count;
    *file = (struct file){path, json(quoted), strlen(quoted)};
    return file;
}

static bool open_file(void *user, const char *path, const void **data, size_t *size) {
    const host *self = user;
    for (const struct file *file = self->files; file < self->files + self->file_count; file++) {
        if (strcmp(file->path, path) == 0) {
            *data = file->content;
            *size = file->size;
            return true;
        }
    }
    return false;
}

static sinew_error load(size_t cap) {
    const sinew_load_options options = {.allocator = LEDGER_ALLOCATOR(&the_host.memory),
                                        .files = {open_file, NULL, &the_host},
                                        .memory_limit = the_host.memory_limit};
    sinew_error error;
    the_host.memory = (ledger){.cap = cap};
    sinew_animator_destroy(sinew_animator_load("hero.json", &options, &error));
    ck_assert_uint_eq(the_host.memory.bytes, 0);
    return error;
}

/* Returns the most that it held. */
static size_t assert_loads(void) {
    const sinew_error error = load(1024 * MIB);
    ck_assert_msg(error.status == SINEW_OK, "%s", error.message);
    return the_host.memory.peak;
}

/* Running into the cap would give SINEW_ERROR_MEMORY instead. */
static void assert_refused(size_t cap_mib, const char *place, const char *limit) {
    const sinew_error error = load(cap_mib * MIB);
    ck_assert_msg(error.status == SINEW_ERROR_LIMIT, "%s", error.message);
    assert_contains(error.message, place);
    assert_contains(error.message, limit);
}

/* With commas between them, and each @ replaced by the item's number. */
static const char *list(int count, const char *item) {
    char *all = malloc((size_t)count * 5 * (strlen(item) + 1) + 1);
    char *end = all;
    for (int i = 0; i < count; i++) {
        for (const char *letter = item; *letter; letter++) {
            if (*letter == '@') {
                end += snprintf(end, sizeof "99999", "%d", i % 100000);
            } else {
                *end++ = *letter;
            }
        }
        *end++ = ',';
    }
    end[count > 0 ? -1 : 0] = '\0';
    const char *kept = text("%s", all);
    free(all);
    return kept;
}

/* Each clip moves the first bone for so many seconds. */
static void put_model(int bones, int morphs, int clips, float seconds) {
    static float numbers[] = {0, 0, 0, 0, 0, 1, 0, 0};
    numbers[1] = seconds;
    *put("m.bin", "") = (struct file){"m.bin", (const char *)numbers, sizeof numbers};
    const char *mesh = text(",'meshes':[{'primitives':[{'attributes':{'POSITION':1},'targets':[%s]}]}]",
                            list(morphs, "{'POSITION':1}"));
    put("m.gltf", text("{'asset':{'version':'2.0'},'buffers':[{'uri':'m.bin','byteLength':32}],"
                       "'bufferViews':[{'buffer':0,'byteLength':32}],"
                       "'accessors':[{'bufferView':0,'type':'SCALAR','componentType':5126,'count':2},"
                       "{'bufferView':0,'byteOffset':8,'type':'VEC3','componentType':5126,'count':2}],"
                       "'nodes':[{'name':'root'%s}%s%s],'animations':[%s]%s}",
                       morphs ? ",'mesh':0" : "", bones > 1 ? "," : "", list(bones - 1, "{'name':'b@'}"),
                       list(clips, "{'name':'c@','samplers':[{'input':0,'output':1}],"
                                   "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}"),
                       morphs ? mesh : ""));
}

static void put_hero(const char *members) {
    put("hero.json", text("{'model':'m.gltf',%s}", members));
}

static void start(void) {
    the_host = (host){0};
    put_model(1, 0, 1, 1);
    put_hero("'rules':[]");
}

#define PLAY "{'type':'animation','clip':'c0'}"
#define MACHINE "'rules':[{'type':'state_machine','states':{"

/* ---- The model */

START_TEST(most_bones) {
    put_model(32767, 0, 1, 1);
    assert_loads();
    put_model(32768, 0, 1, 1);
    assert_refused(16, "m.gltf:1:", "nodes: 32768 bones are past the limit of 32767");
}
END_TEST

START_TEST(most_morphs) {
    put_model(1, 32767, 1, 1);
    assert_loads();
    put_model(1, 32768, 1, 1);
    assert_refused(16, "m.gltf:1:", "targets: 32768 morphs are past the limit of 32767");
}
END_TEST

START_TEST(hours) {
    put_model(1, 0, 1, 86400);
    assert_loads();
    put_model(1, 0, 1, 86401);
    assert_refused(1, "animations[0].samplers[0].input", "limit of 24 hours");
}
END_TEST

/* The host claims more than it has, so a load that read on would be caught by the sanitizers. */
START_TEST(file_sizes) {
    put("m.gltf", "{")->size = 2048 * MIB + 1;
    assert_refused(1, "hero.json:1:10: error: model", "\"m.gltf\" is larger than the limit of 2048 MiB");
    put("hero.json", "{")->size = 64 * MIB + 1;
    assert_refused(1, "hero.json", "larger than the limit of 64 MiB");
}
END_TEST

/* ---- The animator */

static const struct counted {
    const char *before, *item, *after;
    int most;
    bool is_cheap; /* at the limit */
    const char *place;
} counted[] = {{"'clips':{", "'d@':{'from':'c0'}", "}", 65534, true, "clips"}, /* and the model's one */
               {"'controllers':{", "'k@':{}", "}", 65535, true, "controllers"},
               {"'controllers':{'k':{}},'links':{", "'l@':{'controller':'k'}", "}", 65535, true, "links"},
               {"'rules':[", "{'type':'snapshot'}", "]", 65535, true, "rules"},
               {MACHINE, "'s@':[]", "}}]", 65535, false, "rules[0].states"},
               {MACHINE "'s':[]},'transitions':[", "{'to':'s'}", "]}]", 65535, false, "rules[0].transitions"},
               {"'rules':[{'type':'blend_space','x':0,'points':[", "{'at':@,'clip':'c0'}", "]}]", 65535,
                false, "rules[0].points"}};

START_TEST(counts) {
    const struct counted *own = &counted[_i];
    if (own->is_cheap) {
        put_hero(text("%s%s%s", own->before, list(own->most, own->item), own->after));
        assert_loads();
    }
    put_hero(text("%s%s%s", own->before, list(65536, own->item), own->after));
    assert_refused(64, text("error: %s", own->place), "past the limit of 65535");
}
END_TEST

START_TEST(clips_of_all_libraries_count_together) {
    put_model(1, 0, 256, 1);
    put_hero(text("'libraries':[%s]", list(255, "{'file':'m.gltf','prefix':'p@'}")));
    assert_refused(4, "error: libraries", "65536 clips are past the limit of 65535");
}
END_TEST

static void put_nested(int levels) {
    const char *rule = PLAY;
    for (int level = 1; level < levels; level++) {
        rule = text("{'type':'group','rules':[%s]}", rule);
    }
    put_hero(text("'rules':[%s]", rule));
}

START_TEST(nesting) {
    put_nested(64);
    assert_loads();
    put_nested(65);
    assert_refused(1, "hero.json:1:", "past the limit of 64");
}
END_TEST

START_TEST(a_fan_out_is_counted_and_not_made) {
    enum { FILES = 12 };
    for (int file = 0; file < FILES; file++) {
        put(text("%d.json", file),
            text("{'rules':[%s]}", list(10, text("{'type':'animator','file':'%d.json'}", file + 1))));
    }
    put(text("%d.json", FILES), "{'rules':[" PLAY "]}");
    put_hero("'rules':[{'type':'animator','file':'0.json'}]");
    assert_refused(
        2, ".json:1:", "rules, with those of each use of another animator, are past the limit of 65535");
}
END_TEST

static const struct cycle {
    const char *members, *message;
} cycles[] = {{"'rules':[{'type':'animator','file':'hero.json'}]", "error: rules[0].file: "},
              {"'rules':[{'type':'animator','file':'back.json'}]", "back.json:1:"},
              {"'clips':{'a':{'from':'b'},'b':{'from':'a'}}", "clips.b.from: \"b\" would be cut from itself"},
              {"'masks':{'a':'b','b':'a'}", "masks.a: the mask \"b\" never comes to any bones"}};

START_TEST(a_cycle_is_an_error) {
    put("back.json", "{'rules':[{'type':'animator','file':'./hero.json'}]}");
    put_hero(cycles[_i].members);
    const sinew_error error = load(MIB);
    ck_assert_msg(error.status == SINEW_ERROR_VALUE, "%s", error.message);
    assert_contains(error.message, cycles[_i].message);
}
END_TEST

/* A stored pose has two buffers of ten floats for each bone: 625 KiB here, and 1 GiB holds 1,677 of them. */
START_TEST(an_instance) {
    put_model(8000, 0, 1, 1);
    put_hero(text("'rules':[%s]", list(1678, "{'type':'snapshot','id':@}")));
    assert_refused(32, "error: rules[1677]: ", "bytes per instance are past the limit of 1073741824");
}
END_TEST

START_TEST(the_hosts_memory_limit) {
    put_hero(text("'rules':[%s]", list(1000, PLAY)));
    const size_t peak = assert_loads();
    the_host.memory_limit = 2 * peak;
    assert_loads();
    the_host.memory_limit = peak / 2;
    const sinew_error error = load((size_t)the_host.memory_limit);
    ck_assert_int_eq(error.status, SINEW_ERROR_LIMIT);
    assert_contains(error.message,
                    text("hero.json: error: loading needs more memory than the limit of %lu bytes",
                         (unsigned long)the_host.memory_limit));
}
END_TEST

/* ---- Pairs, of which there may be 2^27 */

#define PAIRS "are past the limit of 134217728"

START_TEST(clips_by_bones) {
    put_model(16384, 0, 8193, 1);
    assert_refused(64, "8193 x 16384 pairs of a clip and a bone", PAIRS);
}
END_TEST

/* The model's clip counts as one rule does. */
START_TEST(rules_by_bones) {
    put_model(16384, 0, 1, 1);
    put_hero(text("'rules':[%s]", list(8191, PLAY)));
    assert_loads();
    put_hero(text("'rules':[%s]", list(8192, PLAY)));
    assert_refused(64, "error: rules[8191]: 1 x 16384 pairs of a rule and a bone", PAIRS);
}
END_TEST

static const struct last_straw {
    int rules_before;
    const char *rule, *pairs;
} last_straws[] = {{8190, "{'type':'slot','clips':['c0']}", "a slot and a clip"},
                   {8190, "{'type':'slot'}", "a slot's clip and a bone"},
                   {8190, "{'type':'mirror'}", "a mirror's pattern and a letter"},
                   {8190, "{'type':'track_to','bones':['b1'],'goal':[0,0,1],'relative_to':'b2'}",
                    "a bone that a rule places"},
                   {8191, "{'type':'animator','file':'inner.json'}", "a use of a file"}};

START_TEST(all_pairs_count_together) {
    const struct last_straw *own = &last_straws[_i];
    put_model(16384, 0, 1, 1);
    put("inner.json", "{'rules':[" PLAY "]}");
    put_hero(text("'rules':[%s,%s]", list(own->rules_before, PLAY), own->rule));
    assert_refused(64, own->pairs, "after 134217728 other pairs, " PAIRS);
}
END_TEST

/* Each of these clips has two keys, and would get 4,097 frames. */
START_TEST(retargeted_frames_by_bones) {
    put_model(1000, 0, 33, 3600);
    put_hero("'libraries':[{'file':'m.gltf','prefix':'p','retarget':{'root':'root'}}]");
    assert_refused(8, "m.gltf: error: 4098 x 1000 pairs of a retargeted frame and a bone", PAIRS);
}
END_TEST

START_TEST(patterns_by_states) {
    put_hero(text(MACHINE "%s},'transitions':[{'from':[%s],'to':'state_number_0'}]}]",
                  list(2000, "'state_number_@':[]"), list(4200, "'*r*@'")));
    assert_refused(16, "error: rules[0].transitions: 4200 x ", PAIRS);
}
END_TEST

START_TEST(clips_by_events_to_line_up) {
    enum { COUNT = 11586 };
    put_hero(text("'clips':{'c0':{'events':[%s]},%s},"
                  "'rules':[{'type':'blend_space','x':0,'sync':[%s],'points':[%s]}]",
                  list(COUNT, "{'name':'e@','time':0}"), list(COUNT, "'d@':{'from':'c0','range':[0.5,1]}"),
                  list(COUNT, "'e@'"), list(COUNT, "{'at':@,'clip':'d@'}")));
    assert_refused(64, "error: rules[0].sync: ", PAIRS);
}
END_TEST

/* ---- Products that take no more memory than their two sides */

static void masks_by_rules(int count) {
    put_model(count, 0, 1, 1);
    put_hero(text("'masks':{'m':{%s}},'rules':[%s]", list(count - 1, "'b@':0.5"),
                  list(count, "{'type':'animation','clip':'c0','bones':'m'}")));
}

static void slots_by_clips(int count) {
    put_model(1, 0, count, 1);
    put_hero(text("'rules':[%s]", list(count, "{'type':'slot','name':'s@'}")));
}

static void points_by_events(int count) {
    put_hero(text(
        "'clips':{'c0':{'events':[%s]}},'rules':[{'type':'blend_space','x':0,'sync':[%s],'points':[%s]}]",
        list(count, "{'name':'e@','time':@e-4}"), list(count, "'e@'"), list(count, "{'at':@,'clip':'c0'}")));
}

static void wildcards_by_states(int count) {
    put_hero(text(MACHINE "%s},'transitions':[%s]}]", list(8 * count, "'s@':[]"),
                  list(8 * count, "{'from':'*','to':'s@'}")));
}

static void (*const products[])(int count) = {masks_by_rules, slots_by_clips, points_by_events,
                                              wildcards_by_states};

START_TEST(eight_times_both_sides_take_about_eight_times_the_memory) {
    products[_i](250);
    const size_t usual = assert_loads();
    products[_i](2000);
    ck_assert_uint_le(assert_loads(), 9 * usual);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, start, NULL);
    tcase_add_test(tests, most_bones);
    tcase_add_test(tests, most_morphs);
    tcase_add_test(tests, hours);
    tcase_add_test(tests, file_sizes);
    tcase_add_loop_test(tests, counts, 0, SN_COUNT(counted));
    tcase_add_test(tests, clips_of_all_libraries_count_together);
    tcase_add_test(tests, nesting);
    tcase_add_test(tests, a_fan_out_is_counted_and_not_made);
    tcase_add_loop_test(tests, a_cycle_is_an_error, 0, SN_COUNT(cycles));
    tcase_add_test(tests, an_instance);
    tcase_add_test(tests, the_hosts_memory_limit);
    tcase_add_test(tests, clips_by_bones);
    tcase_add_test(tests, rules_by_bones);
    tcase_add_loop_test(tests, all_pairs_count_together, 0, SN_COUNT(last_straws));
    tcase_add_test(tests, retargeted_frames_by_bones);
    tcase_add_test(tests, patterns_by_states);
    tcase_add_test(tests, clips_by_events_to_line_up);
    tcase_add_loop_test(tests, eight_times_both_sides_take_about_eight_times_the_memory, 0,
                        SN_COUNT(products));
}
