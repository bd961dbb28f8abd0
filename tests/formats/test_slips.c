/* Names, paths and numbers that look right and are not: the message must say why. */
#include <string.h>

#include "base/characters.h"
#include "support/animating.h"

/* A name in the file, how it is typed elsewhere, and what tells them apart. */
static const char *const look_alikes[][3] = {
    {"Speed", "SPEED", "They differ in letter case"},
    {"\xD0\xB1\xD0\xB5\xD0\xB3", "\xD0\x91\xD0\x95\xD0\x93", "They differ in letter case"},
    {"\xC3\xA9t\xC3\xA9", "e\xCC\x81te\xCC\x81", "The first has an accent that is stored apart"},
    {"e\xCC\x81te\xCC\x81", "\xC3\xA9t\xC3\xA9", "The second has an accent that is stored apart"},
    {"\xED\x8C\x94", "\xE1\x84\x91\xE1\x85\xA1\xE1\x86\xAF", "The first has a syllable"},
    {"x y", "x\xC2\xA0y", "The first has a no-break space"},
    {"x-y", "x\xE2\x80\x93y", "The first has a dash"},
    {"x", "x\xE2\x80\x8B", "The first has an invisible character"},
    {"x ", "x", "The second has a space at its end"}};

START_TEST(a_name_that_looks_right_is_told_apart) {
    const char *const *row = look_alikes[_i];
    const load_report report = try_animator(text(
        "{'model':'doll.gltf','controllers':{'%s':{}},'links':{'l':{'controller':'%s'}}}", row[0], row[1]));
    assert_contains(report.first.message, text("did you mean \"%s\"? %s", row[0], row[2]));
}
END_TEST

START_TEST(a_path_that_looks_right_is_told_apart) {
    const char *const *row = look_alikes[_i];
    const char *folder = temp_path(text("%d", _i));
    ck_assert(make_folder(folder));
    write_text(text("%d/a.%s", _i, row[0]), json("{'asset':{'version':'2.0'},'nodes':[{}]}"));
    const load_report report = try_animator(text("{'model':'%d\\\\a.%s'}", _i, row[1]));
#ifdef __linux__
    assert_contains(report.first.message, text("/a.%s\"? %s", row[0], row[2]));
#else
    /* Other systems may take the one for the other, or list no folder. */
    ck_assert(report.loaded || report.first.status == SINEW_ERROR_FILE);
#endif
}
END_TEST

START_TEST(other_names_do_not_look_alike) {
    ck_assert(!sn_look_alike("arm.L", "arm.R") && !sn_look_alike("a b", "ab") && !sn_look_alike("a", "ab"));
    ck_assert(!sn_look_alike("e\xCC\x81", "e") && !sn_look_alike("\xC3\xA9", "\xC3\xA8"));
    ck_assert_ptr_null(strstr(try_animator("{'model':'dolly.gltf'}").first.message, "did you mean"));
}
END_TEST

static const char *const slips[][2] = {
    {"{'controllers':{'c':{'smooth':0,5}}}", "write decimals with a point"},
    {"{'controllers':{'c':{'smooth':'0,5'}}}", "write decimals with a point"},
    {"{'controllers':{'c':{'range':[0, 1,5]}}}", "3 items; write decimals with a point"},
    {"{'controllers':{'c':{'range':[0,05, 1]}}}", "write decimals with a point"},
    {"{'controllers':{'c':{'rotation':[0, 22,5, 0]}}}",
     "warning: controllers.c.rotation[2]: this is read as a number"},
    {"{'controllers':{'c':{'value':\xE2\x88\x92"
     "1}}}",
     "type a plain -"},
    {"{'controllers':{'c':{'value':'\xE2\x88\x92"
     "1'}}}",
     "type a plain -"},
    {"{'controllers':{'c':{'rotation':[0,22,5,0]}}}", "warning: controllers.c.rotation[1]: this is read as"},
    {"{'controllers':{'c':{}},'rules':[{'type':'slot','weight':['c', 0,5]}]}",
     "rules[0].weight[2]: this is read"},
    {"{'rules':[{'type':'slot','weight':[0,5]}]}", "rules[0].weight[1]: this is read"},
    {"{'rules':[{'type':'slot','weight':'0,5'}]}", "write decimals with a point"},
    {"{'steps':[]}", "this is a script"},
    {"{'controllers':{'c':{'value':NaN}}}", "numbers must be finite"},
    {"{'rules'\xEF\xBC\x9A[]}", "full-width"},
    {"```json\n{}\n```", "Markdown"},
    {"{}\n>>>>>>> main", "merge conflict"},
    {"{\\rtf1\\ansi", "save it as plain text"},
    {"<?xml version='1.0'?><animator/>", "\"sinew import\" converts a .deanimator"}};

START_TEST(a_slip_is_named) {
    assert_contains(try_animator(slips[_i][0]).messages, slips[_i][1]);
}
END_TEST

START_TEST(numbers_with_even_spacing_are_not_doubted) {
    const load_report report = try_animator(
        "{'model':'doll.gltf','controllers':{'a':{'rotation':[0,22,5]},'b':{'vector':[0, 22, 5]},"
        "'c':{'rotation':[0,1,0,1]}}}");
    ck_assert_str_eq(report.messages, "");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_name_that_looks_right_is_told_apart, 0, SN_COUNT(look_alikes));
    tcase_add_loop_test(tests, a_path_that_looks_right_is_told_apart, 0, SN_COUNT(look_alikes));
    tcase_add_test(tests, other_names_do_not_look_alike);
    tcase_add_loop_test(tests, a_slip_is_named, 0, SN_COUNT(slips));
    tcase_add_test(tests, numbers_with_even_spacing_are_not_doubted);
}
