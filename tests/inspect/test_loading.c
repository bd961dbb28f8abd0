#include <sinew/rules.h>
#include <string.h>

#include "looking.h"
#include "support/ledger.h"

typedef struct host {
    int open_files, told_files;
} host;

static bool open_file(void *user, const char *path, const void **data, size_t *size) {
    ((host *)user)->open_files++;
    *data = read_file(path, size);
    return true;
}

static void close_file(void *user, const void *data, size_t size) {
    ((host *)user)->open_files--;
    memset((void *)data, '?', size);
}

static void tell(void *user, const char *path) {
    ((host *)user)->told_files += path != NULL;
}

static void ignore(void *user, const sn_bytes *bytes) {
    (void)user;
    (void)bytes;
}

static const char *write_hero(void) {
    write_text("part.json", json("{'rules':[{'type':'animation','name':'five','clip':'Five'}]}"));
    return write_text(
        "hero.json",
        json(text("{'model':'%s','rules':[{'type':'animator','file':'part.json'}]}", write_doll(""))));
}

START_TEST(nothing_is_held_of_the_host_even_when_memory_runs_out) {
    const char *path = write_hero();
    for (long allowed = 0;; allowed++) {
        host self = {0};
        ledger memory = {.refuses_from = allowed + 1};
        const sinew_load_options options = {
            LEDGER_ALLOCATOR(&memory), {open_file, close_file, &self}, .report = NULL};
        sinew_error error;
        sn_inspected *inspected =
            sn_inspected_load(path, NULL, &options, &(sn_file_observer){tell, ignore, &self, NULL}, &error);
        sn_inspection *inspection = inspected ? sn_inspection_create(inspected) : NULL;
        ck_assert_int_eq(self.open_files, 0);
        ck_assert_int_eq(error.status, inspected ? SINEW_OK : SINEW_ERROR_MEMORY);
        ck_assert(!inspected ||
                  (self.told_files == 3 && strcmp(inspected->rules[1].label, "\"five\" (animation)") == 0));
        const bool is_done = inspection != NULL;
        sn_inspection_destroy(inspection);
        sn_inspected_destroy(inspected);
        ck_assert_int_eq(memory.blocks, 0);
        if (is_done) {
            break;
        }
    }
}
END_TEST

START_TEST(the_animator_can_be_taken) {
    sn_inspected *inspected = sn_inspected_load(write_hero(), NULL, NULL, NULL, NULL);
    sinew_animator *animator = inspected->animator;
    inspected->animator = NULL;
    sn_inspected_destroy(inspected);
    const actor doll = {animator, sinew_instance_create(animator, NULL)};
    sinew_update(doll.instance, 0);
    assert_near(x_of(doll, "hips"), 5, 1e-3);
    sinew_instance_destroy(doll.instance);
    sinew_animator_destroy(animator);
}
END_TEST

START_TEST(errors_are_those_of_any_load) {
    const char *path = write_text(
        "bad.json",
        json(text("{'model':'%s',\n'rules':[{'type':'animation','clip':'Fvie'}]}", write_doll(""))));
    sinew_error ours;
    sinew_error usual;
    ck_assert(!sn_inspected_load(path, NULL, NULL, NULL, &ours) && !sinew_animator_load(path, NULL, &usual));
    ck_assert_str_eq(ours.message, usual.message);
    ck_assert_int_eq(ours.line, 2);
}
END_TEST

START_TEST(an_instance_of_another_file_is_refused) {
    const watched own = watch("'rules':[{'type':'animation','clip':'Slide'}]");
    ck_assert(!sn_inspect(own.seen, animate("'controllers':{'c':{}},'rules':[]").instance));
}
END_TEST

static void lift(sinew_rule *rule, const void *data, const double *state) {
    (void)data;
    (void)state;
    sinew_transform hips = sinew_rule_local(rule, 0);
    hips.position[1] += 2;
    sinew_rule_set_local(rule, 0, &hips);
}

START_TEST(a_games_rule_is_seen_after_its_table_is_gone) {
    char name[] = "game.lift";
    const sinew_rule_type type = {.name = name, .evaluate = lift};
    const sinew_load_options options = {.rule_types = (const sinew_rule_type *[]){&type, NULL}};
    const char *path = write_text(
        "own.json", json(text("{'model':'%s','rules':[{'type':'game.lift','weight':0.5}]}", write_doll(""))));
    sn_inspected *inspected = sn_inspected_load(path, NULL, &options, NULL, NULL);
    name[0] = '?';
    const watched own = {{inspected->animator, sinew_instance_create(inspected->animator, NULL)},
                         inspected,
                         sn_inspection_create(inspected)};
    look_after(own, 0);
    ck_assert_str_eq(inspected->rules[0].description->type->name, "game.lift");
    assert_near(sn_cause_of(own.seen, 0, 0).moved, 1, 1e-6);
    sinew_instance_destroy(own.doll.instance);
    sn_inspection_destroy(own.seen);
    sn_inspected_destroy(inspected);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, nothing_is_held_of_the_host_even_when_memory_runs_out);
    tcase_add_test(tests, the_animator_can_be_taken);
    tcase_add_test(tests, errors_are_those_of_any_load);
    tcase_add_test(tests, an_instance_of_another_file_is_refused);
    tcase_add_test(tests, a_games_rule_is_seen_after_its_table_is_gone);
}
