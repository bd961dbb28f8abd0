/* Editing, saving, changes on disk, and the files that a draft may name. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "live/studio.h"

static studio room;
static page artist;
static const char *stamp;

static void begin(const char *path) {
    open_alone(&room, path);
    artist = join(&room);
    stamp = text_of(expect(&artist, "hello"), "base");
    expect(&artist, "loaded");
}

static void end(void) {
    leave(&artist);
    close_studio(&room);
}

/* Its root stands at `x`. */
static const char *standing_at(int x) {
    return text(
        "{'model': 'puppet.gltf', 'precision': 0, 'controllers': {'x': {'range': [0, 4], 'value': %d}},\n"
        " 'rules': [{'type': 'animation', 'clip': 'Slide', 'time': 'x'}]}",
        x);
}

static const char *first_problem(void) {
    return text_of(item_of(expect(&artist, "loaded"), "problems", 0), "message");
}

START_TEST(an_edit_shows_at_once_and_an_error_keeps_the_last) {
    begin(write_hero(standing_at(1)));
    page other = join(&room);
    ask(&artist, "'type': 'pause', 'paused': true");
    ask_edit(&artist, standing_at(2));
    ck_assert_int_eq((int)number_of(expect(&artist, "loaded"), "id"), artist.last_id);
    assert_near(root_x(fresh_frame(&artist)), 2, 1e-6);
    ck_assert_str_eq(text_of(expect(&other, "draft"), "text"), json(standing_at(2)));
    ck_assert(number_of(expect(&other, "loaded"), "id") == 0);

    ask_edit(&artist, replaced(standing_at(3), "Slide", "Glide"));
    const cJSON *problem = item_of(expect(&artist, "loaded"), "problems", 0);
    ck_assert(number_of(problem, "line") == 2 && number_of(problem, "column") == 42);
    ck_assert(!cJSON_HasObjectItem(problem, "file") && !strstr(text_of(problem, "message"), "rules["));
    assert_contains(text_of(problem, "message"), "\"Glide\"");
    assert_near(root_x(fresh_frame(&artist)), 2, 1e-6);
    ck_assert_ptr_null(last_notice(&other, "model"));
    leave(&other);
    end();
}
END_TEST

START_TEST(of_edits_that_wait_only_the_last_is_loaded) {
    begin(write_hero(standing_at(1)));
    for (int id = 1; id <= 3; id++) {
        const char *edit = json(
            text("{'type': 'edit', 'id': %d, 'base': '', 'text': %s}", id, quoted(json(standing_at(id)))));
        sn_session_receive(room.session, artist.outbox, edit, strlen(edit));
    }
    pass(&room, 0);
    ck_assert(number_of(expect(&artist, "outline"), "revision") == 2);
    ck_assert(number_of(expect(&artist, "loaded"), "id") == 3);
    end();
}
END_TEST

START_TEST(a_preview_runs_until_its_page_leaves) {
    begin(write_hero(standing_at(1)));
    page other = join(&room);
    ask(&other, text("'type': 'edit', 'base': '%s', 'text': %s, 'preview': %s", stamp,
                     quoted(json(standing_at(1))), quoted(json(standing_at(3)))));
    pass(&room, 0.02);
    assert_near(root_x(fresh_frame(&other)), 3, 1e-6);
    leave(&other);
    pass(&room, 0.02);
    assert_near(root_x(fresh_frame(&artist)), 1, 1e-6);
    end();
}
END_TEST

START_TEST(a_broken_file_opens_with_its_model_and_can_be_mended) {
    open_alone(&room, write_hero(replaced(standing_at(1), "Slide", "Glide")));
    artist = join(&room);
    expect(&artist, "model");
    assert_contains(first_problem(), "Glide");
    ask(&artist, "'type': 'reset'");
    expect_refusal(&artist, "no instance");
    ask_edit(&artist, standing_at(2));
    assert_near(root_x(fresh_frame(&artist)), 2, 1e-6);
    end();
}
END_TEST

START_TEST(saving_keeps_the_mode_and_a_link) {
    const char *real = write_hero(standing_at(1));
    struct stat status;
    ck_assert(chmod(real, 0640) == 0 && symlink("hero.json", temp_path("link.json")) == 0);
    begin(temp_path("link.json"));
    page other = join(&room);
    ck_assert_int_eq(link(real, temp_path("old.json")), 0);
    ask_save(&artist, standing_at(2), stamp);
    const char *saved = text_of(expect(&artist, "saved"), "stamp");
    /* The old file is replaced whole, and never written to. */
    ck_assert_str_eq(read_file(temp_path("old.json"), NULL), json(standing_at(1)));
    ck_assert_str_eq(read_file(real, NULL), json(standing_at(2)));
    ck_assert(lstat(temp_path("link.json"), &status) == 0 && S_ISLNK(status.st_mode));
    ck_assert(stat(real, &status) == 0 && (status.st_mode & 0777) == 0640);
    ck_assert_str_ne(saved, stamp);
    ck_assert_str_eq(text_of(expect(&other, "disk"), "stamp"), saved);
    pass(&room, 1);
    ck_assert_ptr_null(next_notice(&artist, "disk"));
    ask_save(&artist, standing_at(3), saved);
    expect(&artist, "saved");
    leave(&other);
    end();
}
END_TEST

#define BYTES(literal) literal, sizeof(literal) - 1

/* Each is {} before, and {"é😀"} after. */
static const struct {
    const char *before;
    size_t before_size;
    const char *after;
    size_t after_size;
} encodings[] = {
    {BYTES("\xEF\xBB\xBF{}"), BYTES("\xEF\xBB\xBF{\"\xC3\xA9\xF0\x9F\x98\x80\"}")},
    {BYTES("\xFF\xFE{\0}\0"), BYTES("\xFF\xFE{\0\"\0\xE9\0\x3D\xD8\0\xDE\"\0}\0")},
    {BYTES("\xFE\xFF\0{\0}"), BYTES("\xFE\xFF\0{\0\"\0\xE9\xD8\x3D\xDE\0\0\"\0}")},
    {BYTES("{\0}\0"), BYTES("{\0\"\0\xE9\0\x3D\xD8\0\xDE\"\0}\0")},
};

START_TEST(saving_keeps_the_encoding) {
    const char *path = write_bytes("hero.json", encodings[_i].before, encodings[_i].before_size);
    begin(path);
    ask_save(&artist, "{'\xC3\xA9\xF0\x9F\x98\x80'}", stamp);
    expect(&artist, "saved");
    size_t size = 0;
    const char *saved = read_file(path, &size);
    ck_assert_uint_eq(size, encodings[_i].after_size);
    ck_assert_mem_eq(saved, encodings[_i].after, size);
    end();
}
END_TEST

START_TEST(bytes_that_are_no_text_are_not_saved_over) {
    begin(write_text("hero.json", "{} // caf\xE9"));
    ask_save(&artist, "{}", stamp);
    expect_refusal(&artist, "not UTF-8");
    end();
}
END_TEST

START_TEST(a_clean_draft_follows_the_disk) {
    begin(write_hero(standing_at(1)));
    write_hero(standing_at(2));
    pass(&room, 0.11);
    ck_assert_str_eq(text_of(expect(&artist, "disk"), "text"), json(standing_at(2)));
    pass(&room, 0.02);
    assert_near(root_x(fresh_frame(&artist)), 2, 1e-6);
    ck_assert_int_eq(remove(temp_path("hero.json")), 0);
    pass(&room, 0.11);
    const cJSON *disk = expect(&artist, "disk");
    ck_assert(cJSON_IsNull(member(disk, "text")));
    ask_save(&artist, standing_at(2), text_of(disk, "stamp"));
    ck_assert_str_eq(read_file(temp_path("hero.json"), NULL), json(standing_at(2)));
    end();
}
END_TEST

START_TEST(when_both_sides_change_nothing_is_lost) {
    sinew_error news;
    begin(write_hero(standing_at(1)));
    ck_assert(!sn_session_rescue(room.session, &news));
    ask_edit(&artist, standing_at(2));
    write_hero(standing_at(3));
    ask_save(&artist, standing_at(2), stamp);
    ck_assert_str_eq(text_of(expect(&artist, "disk"), "text"), json(standing_at(3)));
    expect_refusal(&artist, "changed on disk");
    ck_assert_str_eq(read_file(temp_path("hero.json"), NULL), json(standing_at(3)));
    pass(&room, 0.2);
    assert_near(root_x(fresh_frame(&artist)), 2, 1e-6);

    ask(&artist, "'type': 'keep', 'text': 'mine'");
    ck_assert_str_eq(text_of(expect(&artist, "kept"), "file"), temp_path("hero.draft-1.json"));
    ck_assert(sn_session_rescue(room.session, &news) && news.status == SINEW_OK);
    ck_assert_str_eq(read_file(temp_path("hero.draft-1.json"), NULL), "mine");
    ck_assert_str_eq(read_file(news.message, NULL), json(standing_at(2)));
    end();
}
END_TEST

static const char *running(const char *file) {
    return text("{'model': 'puppet.gltf', 'rules': [{'type': 'animator', 'file': '%s'}]}", file);
}

START_TEST(inner_files_and_the_model_are_watched) {
    write_text("inner.json", json(standing_at(1)));
    begin(write_hero(running("inner.json")));
    write_text("inner.json", json(replaced(standing_at(1), "Slide", "Glide")));
    pass(&room, 0.11);
    ck_assert_str_eq(text_of(item_of(expect(&artist, "loaded"), "problems", 0), "file"),
                     temp_path("inner.json"));
    write_puppet_with_clips("puppet.gltf", "'Glide'", "'Push'", "''");
    pass(&room, 0.11);
    expect(&artist, "model");
    ck_assert_int_eq(count_of(expect(&artist, "loaded"), "problems"), 0);
    end();
}
END_TEST

static int opened_models;

static bool open_counting(void *user, const char *path, const void **data, size_t *size) {
    (void)user;
    opened_models += strstr(path, ".gltf") != NULL;
    *data = read_file(path, size);
    return true;
}

static uint64_t never_changing(void *user, const char *path) {
    return (user != NULL) + (path != NULL);
}

START_TEST(edits_share_what_is_loaded_and_a_hosts_files_are_not_written) {
    const char *animator =
        "{'model': 'puppet.gltf', 'libraries': [{'file': 'more.gltf', 'prefix': 'x'}], 'rules': []}";
    write_puppet_with_clips("more.gltf", "'A'", "'B'", "'C'");
    room.files =
        sinew_reloader_create(write_hero(animator), &(sinew_load_options){.files.open = open_counting},
                              &(sinew_reloader_options){.stamp = never_changing}, NULL);
    ck_assert(room.files && sn_tap_open(&room.tap, room.files, true));
    room.session = sn_session_create(&room.tap, NULL, &(sinew_error){0});
    artist = join(&room);
    stamp = text_of(expect(&artist, "hello"), "base");
    opened_models = 0;
    ask_edit(&artist, replaced(animator, "'x'", "'y'"));
    ck_assert_str_eq(text_of(item_of(last_notice(&artist, "outline"), "clips", 3), "name"), "yA");
    ck_assert_int_eq(opened_models, 0);
    ask_save(&artist, animator, stamp);
    expect_refusal(&artist, "nothing can be written");
    end();
}
END_TEST

static void assert_forbidden(const char *draft) {
    ask_edit(&artist, draft);
    const cJSON *loaded = expect(&artist, "loaded");
    ck_assert_int_eq(count_of(loaded, "problems"), 1);
    assert_contains(text_of(item_of(loaded, "problems", 0), "message"), "within this animator's folder");
    ask_save(&artist, draft, stamp);
    expect_refusal(&artist, "not saved");
}

START_TEST(a_draft_names_only_the_animators_own_files) {
    ck_assert(make_folder(temp_path("art")));
    write_puppet();
    write_puppet_with_clips("other.gltf", "'A'", "'B'", "'C'");
    write_text("outside.json", json("{'rules': []}"));
    write_text("art/inside.json", json("{'rules': []}"));
    write_text("art/notes.json", json("{'password': 'swordfish'}"));
    write_text("art/gltf.json", read_file(temp_path("other.gltf"), NULL));
    ck_assert_int_eq(symlink("../outside.json", temp_path("art/link.json")), 0);
    const char *base = "{'model': '../puppet.gltf', 'libraries': [], 'rules': []}";
    begin(write_text("art/hero.json", json(base)));

    const char *const animators[] = {"notes.json", "../outside.json", temp_path("outside.json"),
                                     "link.json",  "../absent.json",  "."};
    for (size_t i = 0; i < SN_COUNT(animators); i++) {
        assert_forbidden(replaced(running(animators[i]), "puppet", "../puppet"));
    }
    assert_forbidden(replaced(base, "../puppet.gltf", "../other.gltf"));
    assert_forbidden(replaced(base, "../puppet.gltf", "notes.json"));
    assert_forbidden(replaced(base, "[]", "['../other.gltf']"));
    assert_forbidden(replaced(base, "[]", "['gltf.json']"));

    ask_edit(&artist, replaced(running("inside.json"), "puppet", "../puppet"));
    ck_assert_int_eq(count_of(expect(&artist, "loaded"), "problems"), 0);
    ask_edit(&artist, replaced(running("soon.json"), "puppet", "../puppet"));
    assert_contains(first_problem(), "cannot read");
    ask_save(&artist, replaced(running("hero.draft-1.json"), "puppet", "../puppet"), stamp);
    expect_refusal(&artist, "not saved");

    write_text("art/hero.json", json(replaced(base, "puppet", "other")));
    pass(&room, 0.11);
    ask_edit(&artist, replaced(base, "puppet", "other"));
    ck_assert_int_eq(count_of(last_notice(&artist, "loaded"), "problems"), 0);
    end();
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_edit_shows_at_once_and_an_error_keeps_the_last);
    tcase_add_test(tests, of_edits_that_wait_only_the_last_is_loaded);
    tcase_add_test(tests, a_preview_runs_until_its_page_leaves);
    tcase_add_test(tests, a_broken_file_opens_with_its_model_and_can_be_mended);
    tcase_add_test(tests, saving_keeps_the_mode_and_a_link);
    tcase_add_loop_test(tests, saving_keeps_the_encoding, 0, SN_COUNT(encodings));
    tcase_add_test(tests, bytes_that_are_no_text_are_not_saved_over);
    tcase_add_test(tests, a_clean_draft_follows_the_disk);
    tcase_add_test(tests, when_both_sides_change_nothing_is_lost);
    tcase_add_test(tests, inner_files_and_the_model_are_watched);
    tcase_add_test(tests, edits_share_what_is_loaded_and_a_hosts_files_are_not_written);
    tcase_add_test(tests, a_draft_names_only_the_animators_own_files);
}
