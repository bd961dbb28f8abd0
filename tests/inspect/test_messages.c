#include <cjson/cJSON.h>
#include <sinew/rules.h>

#include "inspect/messages.h"
#include "looking.h"

static sn_writer writer;

/* Empties the writer. */
static const char *written(void) {
    cJSON *parsed = cJSON_ParseWithOpts(writer.text, NULL, true);
    ck_assert_msg(parsed && !writer.failed, "not JSON: %.500s", writer.text);
    cJSON_Delete(parsed);
    const char *copy = text("%s", writer.text);
    sn_writer_free(&writer);
    return copy;
}

START_TEST(any_number_and_any_text_is_json) {
    sn_begin_array(&writer, NULL);
    sn_put_floats(&writer, NULL, (const float[]){0.1F, -0.0F, NAN, -INFINITY, 16777216, 1.5e-9F}, 6);
    sn_put_number(&writer, NULL, 100000.001);
    sn_put_text(&writer, NULL, "[\"\\\n\x01\xc3\xa9\xff{");
    sn_put_sized_text(&writer, NULL, "a\0\xc3\xa9", 3);
    sn_put_text(&writer, NULL, NULL);
    sn_end_array(&writer);
    ck_assert_str_eq(written(), "[[0.1,0,0,-3.40282346638529e+38,16777216,1.5e-09],100000.001,"
                                "\"[\\\"\\\\\\n\\u0001\xc3\xa9\\ufffd{\",\"a\\u0000\\ufffd\",null]");
}
END_TEST

/* From RFC 4648. */
START_TEST(bytes_are_base64) {
    sn_begin_array(&writer, NULL);
    for (size_t size = 0; size <= 6; size++) {
        sn_put_packed(&writer, NULL, "foobar", size);
    }
    sn_put_packed(&writer, NULL, "\xfb\xff\xfe", 3);
    sn_end_array(&writer);
    ck_assert_str_eq(written(), json("['','Zg==','Zm8=','Zm9v','Zm9vYg==','Zm9vYmE=','Zm9vYmFy','+//+']"));
}
END_TEST

static void do_nothing(sinew_rule *rule, const void *data, const double *state) {
    (void)rule;
    (void)data;
    (void)state;
}

START_TEST(tables_have_the_games_types) {
    const sinew_rule_type sway = {.name = "game.sway", .evaluate = do_nothing};
    sn_put_tables(&writer, NULL,
                  &(sinew_load_options){.rule_types = (const sinew_rule_type *[]){&sway, NULL}});
    const char *tables = written();
    assert_contains(tables, json("{'name':'game.sway','help':'','keys':[]}]}"));
    assert_contains(tables, json("{'name':'repeat','kind':'whole','help':"));
    assert_contains(tables, json("'defaults':[1],'bounds':[1,2147483647]}"));
    assert_contains(tables, json("'names':'bone','or_boolean':true}"));
}
END_TEST

START_TEST(outline_frame_and_causes_follow_the_file) {
    write_text("part.json", json("{'links':{'own':{'morph':'smile'}},'rules':[{'type':'slot'}]}"));
    const watched own = watch(
        "'controllers':{'c':{'range':[0,4],'value':1}},'Rules':[{'type':'state_machine','states':{'a':["
        "{'type':'blend_space','x':0.5,'y':0,'weight':{'controller':'c'},'points':[{'at':[0,0],'clip':'Ten'},"
        "{'at':[1,0],'clip':'Ten'},{'at':[0,1],'clip':'Ten'}]}],'b':[]}},"
        "{'type':'animator','file':'part.json'},{'type':'slot','clips':['Five']}]");
    sn_begin_object(&writer, NULL);
    sn_put_outline_members(&writer, own.inspected);
    sn_end_object(&writer);
    const char *outline = written();
    assert_contains(outline,
                    json("'rules':[{'path':['Rules',0],'type':'state_machine','machine':{'handle':0,"
                         "'states':['a','b']}},{'path':['Rules',0,'states','a',0],'type':'blend_space',"
                         "'triangles':[["));
    assert_contains(outline,
                    json("{'path':['Rules',1],'type':'animator'},{'path':['Rules',2],'type':'slot',"
                         "'slot':{'handle':1,'clips':['Five']}}],'links':[{'path':['Rules',0,'states','a',0,"
                         "'weight'],'range':[0,4],'samples':'AAAAAAAAgDs")); /* 0 and 1/256 */

    sn_begin_object(&writer, NULL);
    sn_put_frame_members(&writer, own.seen);
    sn_end_object(&writer);
    ck_assert_str_eq(written(), json("{'rules':[{'weight':1,'effective':1,'playing':{'clip':'Ten','time':0},"
                                     "'machine':{'state':0,'time':0,'weights':[1,0]}},"
                                     "{'weight':0.25,'effective':0.25,'playing':{'clip':'Ten','time':0},"
                                     "'space':{'x':0.5,'y':0,'weights':[0.5,0.5,0]}},"
                                     "{'weight':1,'effective':1},{'weight':1,'effective':1}],"
                                     "'links':[{'source':1,'output':0.25}]}"));

    sn_put_causes(&writer, NULL, own.seen, sinew_find_bone(own.doll.animator->model, "hips"));
    const char *causes = written();
    assert_contains(causes,
                    json("'depth':1,'weight':0.25,'factors':[{'label':'link','value':0.25,'source':'c = 1',"
                         "'path':['Rules',0,'states','a',0,'weight']}],'held_by':0,'moved':2.5,'turned':0,"));
    assert_contains(causes, json("{'label':'slot','path':['Rules',1],'depth':1,"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, any_number_and_any_text_is_json);
    tcase_add_test(tests, bytes_are_base64);
    tcase_add_test(tests, tables_have_the_games_types);
    tcase_add_test(tests, outline_frame_and_causes_follow_the_file);
}
