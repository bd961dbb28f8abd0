/* Which changes a reloader sees, what it says of them, and what it frees. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "support/animating.h"
#include "support/ledger.h"

typedef struct account {
    ledger memory;
    int reports;
} account;

static void count_report(void *user, const sinew_error *problem) {
    ((account *)user)->reports += problem->status != SINEW_WARNING;
}

static sinew_load_options counted(account *book) {
    return (sinew_load_options){
        .allocator = LEDGER_ALLOCATOR(&book->memory), .report = count_report, .report_user = book};
}

static const char *hero_with(const char *rules) {
    return json(text("{'model':'doll.gltf','precision':0,'rules':[%s]}", rules));
}

static const char *hips_at(int x) {
    return text("{'type':'set_state','bones':['hips'],'position':[%d,0,0]}", x);
}

static sinew_reloader *watch(const char *content, account *book) {
    const sinew_load_options load = counted(book);
    sinew_error error;
    write_doll(NULL);
    sinew_reloader *reloader = sinew_reloader_create(
        write_text("hero.json", content), &load, &(sinew_reloader_options){.fade = SINEW_NO_FADE}, &error);
    ck_assert_msg(reloader, "%s", error.message);
    return reloader;
}

static float newest_x(const sinew_reloader *reloader) {
    const actor doll = {sinew_reloader_animator(reloader),
                        sinew_instance_create(sinew_reloader_animator(reloader), NULL)};
    sinew_update(doll.instance, 0);
    const float x = x_of(doll, "hips");
    sinew_instance_destroy(doll.instance);
    return x;
}

static void expect_x(sinew_reloader *reloader, float x) {
    sinew_error error = {.status = SINEW_OK};
    ck_assert_msg(sinew_reloader_poll(reloader, &error) == SINEW_RELOAD_LOADED, "%s", error.message);
    ck_assert_int_eq(sinew_reloader_poll(reloader, NULL), SINEW_RELOAD_UNCHANGED);
    assert_near(newest_x(reloader), x, 1e-6);
}

static void expect_failure(sinew_reloader *reloader, const char *words) {
    const sinew_animator *before = sinew_reloader_animator(reloader);
    sinew_error error;
    ck_assert_int_eq(sinew_reloader_poll(reloader, &error), SINEW_RELOAD_FAILED);
    assert_contains(error.message, words);
    ck_assert_int_eq(sinew_reloader_poll(reloader, NULL), SINEW_RELOAD_UNCHANGED);
    ck_assert_ptr_eq(sinew_reloader_animator(reloader), before);
}

static void finish(sinew_reloader *reloader, const account *book) {
    sinew_reloader_destroy(reloader);
    ck_assert_int_eq(book->memory.blocks, 0);
    ck_assert_uint_eq(book->memory.bytes, 0);
}

START_TEST(edits_of_one_size_and_one_moment_are_each_seen) {
    account book = {.reports = 0};
    sinew_reloader *reloader = watch(hero_with(hips_at(0)), &book);
    for (int i = 1; i < 30; i++) {
        write_text("hero.json", hero_with(hips_at(i % 10)));
        expect_x(reloader, (float)(i % 10));
    }
    const long calls = book.memory.requests;
    write_text("hero.json", hero_with(hips_at(9)));
    ck_assert_int_eq(sinew_reloader_poll(reloader, NULL), SINEW_RELOAD_UNCHANGED);
    ck_assert_int_eq(book.memory.requests, calls);
    finish(reloader, &book);
}
END_TEST

START_TEST(a_file_whose_time_is_put_back_is_seen) {
    account book = {.reports = 0};
    sinew_reloader *reloader = watch(hero_with(hips_at(1)), &book);
    struct stat before;
    ck_assert_int_eq(stat(temp_path("hero.json"), &before), 0);
    nanosleep(&(struct timespec){.tv_nsec = 70000000}, NULL);
    ck_assert_int_eq(sinew_reloader_poll(reloader, NULL), SINEW_RELOAD_UNCHANGED);
    const char *path = write_text("hero.json", hero_with(hips_at(2)));
    ck_assert_int_eq(utimensat(AT_FDCWD, path, (struct timespec[2]){before.st_atim, before.st_mtim}, 0), 0);
    expect_x(reloader, 2);
    finish(reloader, &book);
}
END_TEST

START_TEST(broken_missing_and_newly_named_files_are_told_once_and_watched) {
    account book = {.reports = 0};
    sinew_reloader *reloader = watch(hero_with(hips_at(1)), &book);
    write_bytes("hero.json", hero_with(hips_at(2)), 30);
    expect_failure(reloader, "hero.json:1:");
    ck_assert_int_eq(book.reports, 1);
    ck_assert_int_eq(remove(temp_path("hero.json")), 0);
    expect_failure(reloader, "cannot read");
    assert_near(newest_x(reloader), 1, 1e-6);
    ck_assert_int_eq(rename(write_text("hero.tmp", hero_with(hips_at(3))), temp_path("hero.json")), 0);
    expect_x(reloader, 3);

    write_text("hero.json", hero_with("{'type':'animator','file':'later.json'}"));
    expect_failure(reloader, "later.json");
    write_text("later.json", json(text("{'rules':[%s]}", hips_at(4))));
    expect_x(reloader, 4);
    write_text("later.json", json(text("{'rules':[%s]}", hips_at(5))));
    expect_x(reloader, 5);
    finish(reloader, &book);
}
END_TEST

START_TEST(a_library_its_buffer_and_the_model_are_watched) {
    account book = {.reports = 0};
    write_bytes("keys.bin", (const float[]){0, 6, 0, 0}, 16);
    write_text(
        "more.gltf",
        json("{'asset':{'version':'2.0'},'nodes':[{'name':'hips'}],"
             "'buffers':[{'uri':'keys.bin','byteLength':16}],'bufferViews':[{'buffer':0,'byteLength':16}],"
             "'accessors':[{'bufferView':0,'componentType':5126,'count':1,'type':'SCALAR'},"
             "{'bufferView':0,'byteOffset':4,'componentType':5126,'count':1,'type':'VEC3'}],"
             "'animations':[{'name':'More','samplers':[{'input':0,'output':1}],"
             "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]}"));
    sinew_reloader *reloader = watch(json("{'model':'doll.gltf','precision':0,'libraries':['more.gltf'],'"
                                          "rules':[{'type':'animation','clip':'More'}]}"),
                                     &book);
    write_bytes("keys.bin", (const float[]){0, 7, 0, 0}, 8);
    expect_failure(reloader, "more.gltf");
    write_bytes("keys.bin", (const float[]){0, 7, 0, 0}, 16);
    expect_x(reloader, 7);
    write_doll(one_channel_clip("Other", 0, "translation", "0", "VEC3 f32 1 0 0"));
    expect_x(reloader, 7);
    ck_assert_int_ne(sinew_find_clip(sinew_reloader_animator(reloader), "Other"), SINEW_NONE);
    finish(reloader, &book);
}
END_TEST

typedef struct host {
    const char *hero, *doll;
    uint64_t stamp;
    int opened, closed;
    int opens_to_gap; /* counts down to one open that finds nothing */
} host;

static bool open_hosted(void *user, const char *path, const void **data, size_t *size) {
    host *own = user;
    const char *content = strcmp(path, "hero.json") == 0 ? own->hero : own->doll;
    content = --own->opens_to_gap == 0 ? NULL : content;
    *data = content;
    *size = content ? strlen(content) : 0;
    own->opened += content != NULL;
    return content != NULL;
}

static void close_hosted(void *user, const void *data, size_t size) {
    (void)data;
    (void)size;
    ((host *)user)->closed++;
}

static uint64_t stamp_hosted(void *user, const char *path) {
    (void)path;
    return ((host *)user)->stamp;
}

START_TEST(the_hosts_files_are_watched_with_or_without_stamps) {
    account book = {.reports = 0};
    host own = {.hero = hero_with(hips_at(1)), .doll = read_file(write_doll(NULL), NULL)};
    sinew_load_options load = counted(&book);
    load.files = (sinew_files){open_hosted, close_hosted, &own};
    sinew_reloader *reloader = sinew_reloader_create(
        "hero.json", &load, &(sinew_reloader_options){.stamp = _i ? stamp_hosted : NULL}, NULL);
    const int opened = own.opened;
    const long calls = book.memory.requests;
    ck_assert_int_eq(sinew_reloader_poll(reloader, NULL), SINEW_RELOAD_UNCHANGED);
    ck_assert_int_eq(own.opened - opened, _i ? 0 : 2);
    ck_assert_int_eq(book.memory.requests, calls);
    own.hero = NULL;
    own.stamp++;
    expect_failure(reloader, "the host has no such file");
    own.hero = hero_with(hips_at(2));
    own.stamp++;
    expect_x(reloader, 2);
    ck_assert_int_eq(own.opened, own.closed);
    finish(reloader, &book);
}
END_TEST

START_TEST(a_file_that_is_gone_at_any_moment_of_a_poll_is_picked_up) {
    host own = {.hero = hero_with(hips_at(1)), .doll = read_file(write_doll(NULL), NULL)};
    const sinew_load_options load = {.files = {open_hosted, close_hosted, &own}};
    sinew_reloader *reloader = sinew_reloader_create("hero.json", &load, NULL, NULL);
    for (int gap = 1; gap < 8; gap++) {
        own.hero = hero_with(hips_at(gap + 1));
        own.opens_to_gap = gap;
        for (int poll = 0; poll < 3; poll++) {
            sinew_reloader_poll(reloader, NULL);
        }
        assert_near(newest_x(reloader), gap + 1, 1e-6);
    }
    sinew_reloader_destroy(reloader);
}
END_TEST

START_TEST(a_version_lasts_as_long_as_anything_has_it) {
    account book = {.reports = 0};
    sinew_reloader *reloader = watch(hero_with(hips_at(1)), &book);
    sinew_animator *kept = sinew_reloader_keep(reloader);
    sinew_instance *forgotten = sinew_instance_create(kept, NULL);
    sinew_workspace *workspace = sinew_workspace_create(kept, NULL);
    sinew_animator_destroy(kept);
    for (int x = 2; x < 5; x++) {
        write_text("hero.json", hero_with(hips_at(x)));
        expect_x(reloader, (float)x);
    }
    sinew_reloader_destroy(reloader);
    reloader = watch(hero_with(hips_at(5)), &book);
    ck_assert(!sinew_reloader_catch_up(reloader, forgotten) && !sinew_reloader_catch_up(reloader, NULL));
    ck_assert(!sinew_reloader_catch_up(reloader, animate_rules("").instance));
    sinew_update(forgotten, 0);
    assert_near(x_of((actor){sinew_instance_animator(forgotten), forgotten}, "hips"), 1, 1e-6);
    sinew_instance_destroy(forgotten);
    sinew_workspace_destroy(workspace);
    finish(reloader, &book);
}
END_TEST

START_TEST(a_lack_of_memory_is_told_once_and_tried_again) {
    account book = {.reports = 0};
    sinew_reloader *reloader = watch(hero_with(hips_at(0)), &book);
    sinew_instance *hero = sinew_instance_create(sinew_reloader_animator(reloader), NULL);
    bool has_moved = false;
    for (int allowed = 0; !has_moved; allowed++) {
        write_text("hero.json", hero_with(hips_at(allowed + 1)));
        ledger_allow(&book.memory, allowed);
        const bool failed = sinew_reloader_poll(reloader, NULL) == SINEW_RELOAD_FAILED;
        has_moved = !failed && sinew_reloader_catch_up(reloader, hero);
        const int reports = book.reports;
        ck_assert_int_eq(sinew_reloader_poll(reloader, NULL), SINEW_RELOAD_UNCHANGED);
        ck_assert_int_eq(book.reports, reports);
        book.memory.refuses_from = 0;
        ck_assert_int_eq(sinew_reloader_poll(reloader, NULL),
                         failed ? SINEW_RELOAD_LOADED : SINEW_RELOAD_UNCHANGED);
        ck_assert(sinew_reloader_catch_up(reloader, hero) != has_moved);
    }
    sinew_instance_destroy(hero);
    finish(reloader, &book);
}
END_TEST

START_TEST(a_thousand_reloads_good_and_broken_leak_nothing) {
    static const char rules[] =
        "{'type':'state_machine','states':{'a':[{'type':'animation','clip':'Slide'}]}},"
        "{'type':'slot'},{'type':'animation','clip':'%s','weight':0.%04d}";
    account book = {.reports = 0};
    uint64_t seed = 7;
    sinew_reloader *reloader = watch(hero_with(""), &book);
    sinew_instance *pair[2];
    for (int i = 0; i < 2; i++) {
        pair[i] =
            sinew_instance_create(sinew_reloader_animator(reloader), &(sinew_instance_options){.crowd = i});
    }
    long steady_blocks = 0;
    for (int i = 0; i < 1000; i++) {
        const char *content = hero_with(text(rules, i % 4 == 1 ? "Absent" : "Turn", i + 1));
        write_bytes("hero.json", content,
                    i % 4 == 3 ? random_next(&seed) % strlen(content) : strlen(content));
        const bool is_good = i % 2 == 0;
        ck_assert_int_eq(sinew_reloader_poll(reloader, NULL),
                         is_good ? SINEW_RELOAD_LOADED : SINEW_RELOAD_FAILED);
        for (int k = 0; k < 2; k++) {
            ck_assert(sinew_reloader_catch_up(reloader, pair[k]) == is_good);
            sinew_update(pair[k], 0.01F);
        }
        steady_blocks = i == 2 ? book.memory.blocks : steady_blocks;
        ck_assert(!is_good || i < 2 || book.memory.blocks == steady_blocks);
    }
    assert_near(sinew_state_time(pair[1], 0), 10, 1e-3);
    sinew_instance_destroy(pair[0]);
    sinew_instance_destroy(pair[1]);
    finish(reloader, &book);
}
END_TEST

START_TEST(a_first_load_that_fails_gives_no_reloader) {
    account book = {.reports = 0};
    const sinew_load_options load = counted(&book);
    sinew_error error;
    ck_assert(!sinew_reloader_create(temp_path("absent.json"), &load, NULL, &error));
    assert_contains(error.message, "absent.json");
    ck_assert(!sinew_reloader_create(NULL, &load, NULL, NULL));
    ck_assert(!sinew_reloader_create("a.json", &load, &(sinew_reloader_options){.fade = NAN}, &error));
    assert_contains(error.message, "fade");
    finish(NULL, &book);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, edits_of_one_size_and_one_moment_are_each_seen);
    tcase_add_test(tests, a_file_whose_time_is_put_back_is_seen);
    tcase_add_test(tests, broken_missing_and_newly_named_files_are_told_once_and_watched);
    tcase_add_test(tests, a_library_its_buffer_and_the_model_are_watched);
    tcase_add_loop_test(tests, the_hosts_files_are_watched_with_or_without_stamps, 0, 2);
    tcase_add_test(tests, a_file_that_is_gone_at_any_moment_of_a_poll_is_picked_up);
    tcase_add_test(tests, a_version_lasts_as_long_as_anything_has_it);
    tcase_add_test(tests, a_lack_of_memory_is_told_once_and_tried_again);
    tcase_add_test(tests, a_thousand_reloads_good_and_broken_leak_nothing);
    tcase_add_test(tests, a_first_load_that_fails_gives_no_reloader);
}
