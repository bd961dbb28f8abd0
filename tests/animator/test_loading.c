/* Libraries, shared models, and the host's callbacks. */
#include <string.h>

#include "support/animating.h"
#include "support/ledger.h"
#include "support/tiny_gltf.h"

/* Its clip Slide holds `bone` at x = 7, and its clip Wag moves a tail. */
static const char *library_for(const char *bone) {
    return tiny_gltf(text("'nodes':[{'name':'tail'},{'name':'%s'}],'animations':[%s,%s]", bone,
                          one_channel_clip("Slide", 1, "translation", "0", "VEC3 f32 7 0 0"),
                          one_channel_clip("Wag", 0, "translation", "0", "VEC3 f32 7 0 0")));
}

START_TEST(a_library_matches_bones_by_name_and_loses_a_clash) {
    const actor doll =
        animate(text("'libraries':[{'file':'%s','prefix':'%s'}],'rules':[{'type':'animation','clip':'%s'}]",
                     write_text("more.gltf", library_for("head")), _i ? "x." : "", _i ? "x.Slide" : "#7"));
    sinew_update(doll.instance, 0);
    assert_near(x_of(doll, "head"), 7, 0);
    assert_near(x_of(doll, "spine"), 0, 0);
    ck_assert_int_eq(sinew_find_clip(doll.animator, "Slide"), 0);
    ck_assert_int_eq(sinew_find_clip(doll.animator, _i ? "x.Wag" : "Wag"), 8);
}
END_TEST

START_TEST(one_library_needs_no_brackets) {
    write_text("more.gltf", library_for("head"));
    const actor doll =
        animate(_i ? "'libraries':{'file':'more.gltf','prefix':'x.'}" : "'libraries':'more.gltf'");
    ck_assert_int_eq(sinew_find_clip(doll.animator, _i ? "x.Wag" : "Wag"), 8);
}
END_TEST

START_TEST(some_unmatched_bones_are_a_warning_and_all_an_error) {
    write_text("some.gltf", library_for("head"));
    write_text("none.gltf", library_for("Head"));
    const load_report some = try_animator("{'model':'doll.gltf','libraries':['.\\\\some.gltf']}");
    ck_assert(some.loaded && some.warnings == 2);
    assert_contains(some.messages, "lacks 1 of the bones");
    assert_contains(some.messages, "an earlier file has a clip \"Slide\" too");
    assert_contains(try_animator("{'model':'doll.gltf','libraries':['none.gltf']}").first.message,
                    "none of the bones");
}
END_TEST

typedef struct host {
    const char *model, *library, *animator;
    int open_files;
    ledger memory;
} host;

static bool open_file(void *user, const char *path, const void **data, size_t *size) {
    host *own = user;
    const char *const paths[] = {"pak/hero.json", "pak/doll.gltf", "pak/clips/more.gltf"};
    for (size_t i = 0; i < SN_COUNT(paths); i++) {
        if (strcmp(path, paths[i]) == 0) {
            *data = (const char *[]){own->animator, own->model, own->library}[i];
            *size = strlen(*data);
            own->open_files++;
            return true;
        }
    }
    return false;
}

static void close_file(void *user, const void *data, size_t size) {
    ck_assert_uint_eq(strlen(data), size);
    ((host *)user)->open_files--;
}

static sinew_load_options start_host(host *own) {
    *own = (host){
        read_file(write_doll(NULL), NULL), library_for("head"),
        json("{'model':'doll.gltf','libraries':['clips\\\\more.gltf'],'fine_bones':['leg'],'rules':["
             "{'type':'blend','rules':[{'type':'difference','clip':'All'}]},{'type':'snapshot','id':1}]}"),
        .open_files = 0};
    return (sinew_load_options){.allocator = LEDGER_ALLOCATOR(&own->memory),
                                .files = {open_file, close_file, own}};
}

START_TEST(each_allocation_may_fail_without_a_leak) {
    host own;
    const sinew_load_options options = start_host(&own);
    int failing = 0;
    do {
        own.memory = (ledger){.refuses_only = ++failing};
        sinew_error error;
        sinew_animator *animator = sinew_animator_load("pak/hero.json", &options, &error);
        sinew_instance *instance = sinew_instance_create(animator, NULL);
        sinew_workspace *workspace = sinew_workspace_create(animator, NULL);
        ck_assert_int_eq(error.status, animator ? SINEW_OK : SINEW_ERROR_MEMORY);
        ck_assert((instance && workspace) == (own.memory.requests < failing));
        sinew_workspace_destroy(workspace);
        sinew_instance_destroy(instance);
        sinew_animator_destroy(animator);
        ck_assert(own.memory.bytes == 0 && own.open_files == 0);
    } while (own.memory.requests >= failing);
    ck_assert_int_gt(failing, 5);
}
END_TEST

START_TEST(a_load_stops_at_its_memory_limit) {
    host own;
    sinew_load_options options = start_host(&own);
    options.memory_limit = 10000;
    sinew_error error;
    ck_assert(!sinew_animator_load("pak/hero.json", &options, &error));
    ck_assert(error.status == SINEW_ERROR_LIMIT && own.memory.bytes == 0 && own.open_files == 0);
}
END_TEST

START_TEST(libraries_do_not_change_a_shared_model) {
    host own;
    sinew_load_options options = start_host(&own);
    sinew_model *model = sinew_model_load("pak/doll.gltf", &options, NULL);
    options.model = model;
    sinew_animator *first = sinew_animator_load("pak/hero.json", &options, NULL);
    sinew_animator *second = sinew_animator_load_memory("{}", 2, NULL, &options, NULL);
    ck_assert(first && second && sinew_animator_model(first) == model &&
              sinew_animator_model(second) == model);
    ck_assert(sinew_clip_count(first) == 9 && sinew_clip_count(second) == 7);
    sinew_animator_destroy(first);
    sinew_animator_destroy(second);
    sinew_model_destroy(model);
    ck_assert_uint_eq(own.memory.bytes, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_library_matches_bones_by_name_and_loses_a_clash, 0, 2);
    tcase_add_loop_test(tests, one_library_needs_no_brackets, 0, 2);
    tcase_add_test(tests, some_unmatched_bones_are_a_warning_and_all_an_error);
    tcase_add_test(tests, each_allocation_may_fail_without_a_leak);
    tcase_add_test(tests, a_load_stops_at_its_memory_limit);
    tcase_add_test(tests, libraries_do_not_change_a_shared_model);
}
