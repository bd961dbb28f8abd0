#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/json.h"
#include "support/harness.h"

static sn_load load;
static sinew_error error;
static sn_json document;

static void parse_step(void *context) {
    document = sn_json_parse(&load.scratch, *(const sn_bytes *)context, "a.json");
}

static void begin(void) {
    sn_load_begin(&load, "a.json", NULL, &error);
}

static void end(void) {
    sn_load_end(&load);
}

static bool parse_bytes(const void *data, size_t size) {
    end();
    begin();
    return sn_try(&load, parse_step, &(sn_bytes){data, size});
}

static const cJSON *parse(const char *content) {
    ck_assert_msg(parse_bytes(content, strlen(content)), "%s", error.message);
    return document.root;
}

static void assert_at(const sn_place *place, int line, int column) {
    ck_assert_int_eq(place->line, line);
    ck_assert_int_eq(place->column, column);
}

START_TEST(comments_and_trailing_commas_load) {
    const cJSON *root = parse(json("// a\n{'a': [1, /* ] */ 2, ], /* \xE9 */ 'b': True, // x\r}// end"));
    ck_assert_int_eq(cJSON_GetArraySize(root), 2);
    ck_assert_int_eq(cJSON_GetArraySize(root->child), 2);
    ck_assert(root->child->child->next->valuedouble == 2);
    ck_assert(cJSON_IsTrue(root->child->next));
}
END_TEST

START_TEST(strings_keep_spaces_and_slashes_after_an_escaped_backslash) {
    const cJSON *item = parse(json("['a\\\\', 'left arm', 'a//b /* c */', '\\ud83d\\ude00\\u00e9']"))->child;
    ck_assert_str_eq(item->valuestring, "a\\");
    ck_assert_str_eq(item->next->valuestring, "left arm");
    ck_assert_str_eq(item->next->next->valuestring, "a//b /* c */");
    ck_assert_str_eq(item->next->next->next->valuestring, "\xF0\x9F\x98\x80\xC3\xA9");
}
END_TEST

START_TEST(repeated_keys_are_all_kept_with_their_case_and_place) {
    const cJSON *member = parse(json("{'a': 1, 'A': 2, 'a': 3}"))->child;
    ck_assert_str_eq(member->next->string, "A");
    assert_at(sn_json_key_place(&document, member->next->next), 1, 18);
}
END_TEST

START_TEST(every_encoding_loads) {
    static const uint16_t units[] = {0xFEFF, '[', '"', 0xE9, 0xD83D, 0xDE00, '"', ',', '7', ']'};
    bool big_endian = _i & 1;
    size_t skipped = _i & 2;
    uint8_t bytes[sizeof units];
    for (size_t i = 0; i < SN_COUNT(units); i++) {
        bytes[2 * i + big_endian] = (uint8_t)units[i];
        bytes[2 * i + !big_endian] = (uint8_t)(units[i] >> 8);
    }
    ck_assert(parse_bytes(bytes + skipped, sizeof bytes - skipped));
    ck_assert_str_eq(document.root->child->valuestring, "\xC3\xA9\xF0\x9F\x98\x80");
    assert_at(sn_json_place(&document, document.root->child->next), 1, 7);

    bytes[10 + !big_endian] = 0x30;
    ck_assert(!parse_bytes(bytes + skipped, sizeof bytes - skipped));
    assert_contains(error.message, "a.json:1:4: error: the text is not valid UTF-16");

    assert_at(sn_json_place(&document, parse("\xEF\xBB\xBF[7]")->child), 1, 2);
}
END_TEST

START_TEST(places_count_characters_with_any_line_ends) {
    const char *eol = (const char *[]){"\n", "\r\n", "\r"}[_i];
    const cJSON *root =
        parse(json(text("{/*%s*/%s'\xC3\xA9': [10.5, /* \xE2\x82\xAC */ {'b': 1}]}", eol, eol)));
    const cJSON *b = root->child->child->next->child;
    assert_at(sn_json_key_place(&document, b), 3, 22);
    sn_report(&load, SINEW_ERROR_VALUE, sn_json_place(&document, b), "why");
    ck_assert_str_eq(error.message, "a.json:3:27: error: \xC3\xA9[1].b: why");
}
END_TEST

START_TEST(every_item_of_one_long_line_has_its_place) {
    enum { COUNT = 500000 };
    char *content = calloc(1, 5 * COUNT + 3);
    content[0] = '[';
    for (size_t i = 0; i < COUNT; i++) {
        memcpy(content + 1 + 5 * i, "\"\xC3\xA9\",]", 7);
    }
    const cJSON *root = parse(content);
    free(content);
    int right = 0;
    for (const cJSON *item = root->child; item; item = item->next) {
        const sn_place *place = sn_json_place(&document, item);
        right += place->index == right && place->column == 2 + 4 * right;
    }
    ck_assert_int_eq(right, COUNT);
}
END_TEST

static const struct {
    const char *content;
    int line, column;
    const char *cause;
} faults[] = {
    {"", 1, 1, "empty"},
    {" // nothing\n", 1, 1, "empty"},
    {"{} junk", 1, 4, "after the end"},
    {"[01]", 1, 2, "leading zeros"},
    {"[1.]", 1, 2, "after its point"},
    {"[-.5]", 1, 2, "starts with a digit"},
    {"[+1]", 1, 2, "starts with a digit"},
    {"[1e]", 1, 3, "no unit or suffix"},
    {"[90deg]", 1, 4, "no unit or suffix"},
    {"[NaN]", 1, 2, "must be finite"},
    {"[-Infinity]", 1, 2, "must be finite"},
    {"[Walk]", 1, 2, "as in \"Walk\""},
    {"{\"a\": 1,5}", 1, 8, "with a point"},
    {"{'a': 1}", 1, 2, "single quotes"},
    {"{\xE2\x80\x9Cx\xE2\x80\x9D: 1}", 1, 2, "curly quotes"},
    {"[\"x\xE2\x80\x9D]", 1, 2, "curly quote"},
    {"{\n  speed: 1}", 2, 3, "as in \"speed\""},
    {"{\"a\": 1\r\n \"b\": 2}", 2, 2, "comma is missing"},
    {"{\"a\" = 1}", 1, 6, "':' after the key"},
    {"[1,,2]", 1, 4, "expected a value, not ','"},
    {"[,]", 1, 2, "expected a value"},
    {"{\"a\": [1}", 1, 9, "close the '[' on line 1"},
    {"\n{\"a\":\n", 3, 1, "before the '{' on line 2 is closed"},
    {"[\"a\nb\"]", 1, 2, "not closed"},
    {"[\"a", 1, 2, "not closed"},
    {"[\"a\\\"]", 1, 2, "backslash before a quote"},
    {"[\"a\tb\"]", 1, 4, "a tab"},
    {"[1 /* a */ /*/", 1, 12, "never closed"},
    {"[\"models\\hero.glb\"]", 1, 9, "in a path write /"},
    {"[\"C:\\users\"]", 1, 5, "in a path write /"},
    {"[\"a\\u0000b\"]", 1, 4, "\\u0000"},
    {"[\"\\ud800x\"]", 1, 3, "half of a character"},
    {"[\"\\udc00\"]", 1, 3, "half of a character"},
    {"[\"caf\xE9\"]", 1, 6, "not valid UTF-8"},
    {"[\"\xC0\xAF\"]", 1, 3, "not valid UTF-8"},
    {"[\"\xED\xA0\x80\"]", 1, 3, "not valid UTF-8"},
    {"[\xC2\xA0]", 1, 2, "no-break space"},
    {"[\x01]", 1, 2, "byte 0x01"},
    {"# a\n{}", 1, 1, "a comment starts with"},
    {"{\n<<<<<<< HEAD\n}", 2, 1, "merge conflict"},
    {"<?xml?>", 1, 1, "XML"},
    {"version https://git-lfs.github.com/spec/v1\n", 1, 1, "Git LFS"},
};

START_TEST(faults_name_their_place_and_cause) {
    ck_assert(!parse_bytes(faults[_i].content, strlen(faults[_i].content)));
    assert_contains(error.message, text("a.json:%d:%d: error: ", faults[_i].line, faults[_i].column));
    assert_contains(error.message, faults[_i].cause);
    ck_assert_int_eq(error.status, SINEW_ERROR_SYNTAX);
}
END_TEST

START_TEST(a_nul_does_not_end_the_text) {
    ck_assert(!parse_bytes("{}\0x", 4));
    assert_contains(error.message, "after the end");
}
END_TEST

START_TEST(zeros_may_follow_the_text) {
    ck_assert(parse_bytes("[7]", sizeof "[7]"));
    ck_assert(document.root->child->valuedouble == 7);
    ck_assert(parse_bytes("[7]\n\0\0", 7));
    ck_assert(parse_bytes((const uint16_t[]){'[', '7', ']', 0}, 8));
    ck_assert(!parse_bytes("[7\0", 4));
    ck_assert(!parse_bytes("\0\0", 3));
    assert_contains(error.message, "empty");
}
END_TEST

START_TEST(nesting_has_a_limit) {
    char content[4000];
    memset(content, '[', sizeof content);
    ck_assert(!parse_bytes(content, sizeof content));
    ck_assert_int_eq(error.status, SINEW_ERROR_LIMIT);
    assert_contains(error.message, "a.json:1:513: error: the nesting");
    memset(content + 512, ']', 512);
    ck_assert(parse_bytes(content, 1024));
}
END_TEST

START_TEST(the_tree_counts_against_the_memory_limit) {
    const char *content = text("[\"%0100000d\"]", 0);
    sn_load_begin(&load, NULL, &(sinew_load_options){.memory_limit = 180000}, &error);
    ck_assert(!sn_try(&load, parse_step, &(sn_bytes){(const uint8_t *)content, strlen(content)}));
    ck_assert_int_eq(error.status, SINEW_ERROR_LIMIT);
    parse(content);
    end();
    ck_assert_uint_eq(load.bytes_held, 0);
}
END_TEST

static int blocks_left, blocks_held;

static void *rationed_malloc(size_t size) {
    if (blocks_left-- <= 0) {
        return NULL;
    }
    blocks_held++;
    return malloc(size);
}

static void counted_free(void *block) {
    blocks_held--;
    free(block);
}

START_TEST(a_hosts_cjson_hooks_stay_in_use_and_may_fail) {
    const char *content = json("{'a': ['b', 1]}");
    cJSON_InitHooks(&(cJSON_Hooks){rationed_malloc, counted_free});
    int ration = 0;
    for (; blocks_left = ration, !parse_bytes(content, strlen(content)); ration++) {
        ck_assert_int_eq(error.status, SINEW_ERROR_MEMORY);
    }
    ck_assert_int_gt(ration, 0);
    end();
    ck_assert_int_eq(blocks_held, 0);
    cJSON_InitHooks(NULL);
}
END_TEST

START_TEST(numbers_are_checked_for_range_and_kind) {
    static const char *const wrong[][2] = {
        {"1e999", "too large"},    {"-1e39", "too large"},  {"'1e39'", "too large"},
        {"'1,5'", "with a point"}, {"'nan'", "not \"nan"},  {"''", "expected a number"},
        {"'0x10'", "not \"0x10"},  {"[1]", "not an array"}, {"null", "not null"}};
    double number = 0;
    for (size_t i = 0; i < SN_COUNT(wrong); i++) {
        ck_assert(!sn_json_number(&document, parse(json(wrong[i][0])), &number));
        assert_contains(error.message, wrong[i][1]);
    }
    ck_assert(sn_json_number(&document, parse("1.9"), &number) && number == 1.9);
    ck_assert(sn_json_number(&document, parse("\" +.5e1 \""), &number) && number == 5);
    ck_assert(sn_json_number(&document, parse("3.4028235e38"), &number) && number == FLT_MAX);
    ck_assert(parse(text("1%0100d.0e-100", 0))->valuedouble == 1);
    ck_assert(parse(text("9007199254740993.%060d", 1))->valuedouble == 9007199254740994.0);
    ck_assert(!sn_parse_number("1e999", &number) && !sn_parse_number("1 2", &number));
    ck_assert(!sn_parse_number(".", &number) && !sn_parse_number("1e", &number));
}
END_TEST

START_TEST(numbers_agree_with_strtod) {
    uint64_t seed = 1;
    for (int i = 0; i < 50000; i++) {
        char digits[96];
        double value = ldexp(random_between(&seed, -1, 1), (int)(random_next(&seed) % 160) - 80) / 3;
        (void)snprintf(digits, sizeof digits, i % 2 ? "%.*g" : "%.*f", i % 25, value);
        if (!sn_parse_number(digits, &value) || value != strtod(digits, NULL)) {
            ck_abort_msg("%s was read as %.17g", digits, value);
        }
    }
}
END_TEST

START_TEST(mutated_text_loads_or_has_a_syntax_error) {
    const char *whole =
        json("{'a': [1.5e3, -2, true, null,], /* \xC3\xA9 */ 'b\\u00e9\\n': {'c': '\\\\'}} // d");
    size_t size = strlen(whole);
    uint64_t seed = 2;
    for (int i = 0; i < 20000; i++) {
        char content[128];
        memcpy(content, whole, size + 1);
        content[random_next(&seed) % size] = (char)random_next(&seed);
        content[random_next(&seed) % size] = whole[random_next(&seed) % size];
        bool loaded = parse_bytes(content, i % 2 ? size : random_next(&seed) % size);
        if (!loaded && (error.status != SINEW_ERROR_SYNTAX || error.line < 1)) {
            ck_abort_msg("%s", error.message);
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, begin, end);
    tcase_add_test(tests, comments_and_trailing_commas_load);
    tcase_add_test(tests, strings_keep_spaces_and_slashes_after_an_escaped_backslash);
    tcase_add_test(tests, repeated_keys_are_all_kept_with_their_case_and_place);
    tcase_add_loop_test(tests, every_encoding_loads, 0, 4);
    tcase_add_loop_test(tests, places_count_characters_with_any_line_ends, 0, 3);
    tcase_add_test(tests, every_item_of_one_long_line_has_its_place);
    tcase_add_loop_test(tests, faults_name_their_place_and_cause, 0, SN_COUNT(faults));
    tcase_add_test(tests, a_nul_does_not_end_the_text);
    tcase_add_test(tests, zeros_may_follow_the_text);
    tcase_add_test(tests, nesting_has_a_limit);
    tcase_add_test(tests, the_tree_counts_against_the_memory_limit);
    tcase_add_test(tests, a_hosts_cjson_hooks_stay_in_use_and_may_fail);
    tcase_add_test(tests, numbers_are_checked_for_range_and_kind);
    tcase_add_test(tests, numbers_agree_with_strtod);
    tcase_add_test(tests, mutated_text_loads_or_has_a_syntax_error);
}
