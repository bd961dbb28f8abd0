/* `confine_to` with the host's own files, where only the spelling of a path counts. */
#include <string.h>

#include <sinew/sinew.h>

#include "support/harness.h"

#define PLAIN_MODEL "{'asset':{'version':'2.0'},'nodes':[{}]}"
#define WITH_BUFFER                                                                                          \
    "{'asset':{'version':'2.0'},'nodes':[{'mesh':0}],'buffers':[{'uri':'%s','byteLength':12}],"              \
    "'bufferViews':[{'buffer':0,'byteLength':12}],"                                                          \
    "'accessors':[{'bufferView':0,'type':'VEC3','componentType':5126,'count':1}],"                           \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]}"

/* It has a file of every name, so only the confinement can refuse one. */
typedef struct host {
    const char *animator, *model;
    const char *asked; /* each path, and a space */
} host;

static bool open_any(void *user, const char *path, const void **data, size_t *size) {
    host *self = user;
    self->asked = text("%s%s ", self->asked, path);
    *data = strstr(path, "hero.json") ? self->animator : json(PLAIN_MODEL);
    *data = strstr(path, "inner.json") ? "{}" : *data;
    *data = strstr(path, "m.gltf") && self->model ? self->model : *data;
    *size = strlen(*data);
    return true;
}

static sinew_error load(host *self, const char *folder, const char *path) {
    const sinew_load_options options = {.files = {open_any, NULL, self}, .confine_to = folder};
    sinew_error error;
    self->asked = "";
    sinew_animator *animator = sinew_animator_load(path, &options, &error);
    ck_assert((animator != NULL) == (error.status == SINEW_OK));
    sinew_animator_destroy(animator);
    return error;
}

/* As JSON has them. */
static const char *const outside[] = {"../x",
                                      "..\\\\x",
                                      "sub/../../x",
                                      "../ab/x",
                                      "./../../../mods/a/x",
                                      "/x",
                                      "/mods/a/x",
                                      "\\\\x",
                                      "C:/x",
                                      "C:\\\\mods\\\\a\\\\x",
                                      "C:x",
                                      "x:stream",
                                      "//machine/share/x",
                                      "\\\\\\\\machine\\\\share\\\\x",
                                      "\\\\\\\\?\\\\C:\\\\x",
                                      "%2e%2e/x",
                                      "%2E%2e%2Fx",
                                      "..%5cx",
                                      "%252e%252e/x",
                                      ".. /x",
                                      ".../x",
                                      "..",
                                      "."};

START_TEST(no_way_of_naming_a_file_leads_outside) {
    static const char *const uses[] = {"{'model':'%s'}", "{'model':'m.gltf','libraries':['%s']}",
                                       "{'model':'m.gltf','rules':[{'type':'animator','file':'%s'}]}"};
    for (size_t i = 0; i < SN_COUNT(outside); i++) {
        for (size_t use = 0; use <= SN_COUNT(uses); use++) {
            host self = {json("{'model':'m.gltf'}"), json(text(WITH_BUFFER, outside[i])), NULL};
            if (use < SN_COUNT(uses)) {
                const char *slot = strstr(uses[use], "%s");
                self.animator =
                    json(text("%.*s%s%s", (int)(slot - uses[use]), uses[use], outside[i], slot + 2));
                self.model = NULL;
            }
            const sinew_error error = load(&self, "mods/a", "mods/a/hero.json");
            ck_assert_msg(strstr(error.message, "confined to") || strstr(error.message, "nothing is fetched"),
                          "%s: %s", outside[i], error.message);
            ck_assert_str_eq(self.asked, use == 0 ? "mods/a/hero.json " : "mods/a/hero.json mods/a/m.gltf ");
        }
    }
}
END_TEST

START_TEST(a_nul_does_not_cut_a_path_short) {
    host self = {json("{'model':'m.gltf\\u0000/../../x'}"), NULL, NULL};
    ck_assert_int_ne(load(&self, "mods/a", "mods/a/hero.json").status, SINEW_OK);
    ck_assert_str_eq(self.asked, "mods/a/hero.json ");
    self = (host){json("{'model':'m.gltf'}"), json(text(WITH_BUFFER, "x%00.bin")), NULL};
    assert_contains(load(&self, "mods/a", "mods/a/hero.json").message, "is not a file's name");
}
END_TEST

START_TEST(the_host_is_asked_for_the_plain_way_down) {
    static const char *const folders[][3] = {
        {"mods/a", "mods/a/hero.json", "mods/a/"},
        {"mods/a/", "./mods//a/hero.json", "mods/a/"},
        {"", "hero.json", ""},
        {".", "hero.json", ""},
        {"../a", "../a/hero.json", "../a/"},
        {"/", "/hero.json", "/"},
        {"C:/mods", "C:\\mods\\hero.json", "C:/mods/"},
        {"//machine/mods", "//machine/mods/hero.json", "//machine/mods/"}};
    host self = {
        json("{'model':'sub\\\\..\\\\m.gltf','rules':[{'type':'animator','file':'./sub/inner.json'}]}"),
        json(text(WITH_BUFFER, "sub/../100%25%20wool..bin")), NULL};
    for (size_t i = 0; i < SN_COUNT(folders); i++) {
        const char *at = folders[i][2];
        ck_assert_str_eq(load(&self, folders[i][0], folders[i][1]).message, "");
        ck_assert_str_eq(self.asked,
                         text("%shero.json %ssub/inner.json %sm.gltf %s100%% wool..bin ", at, at, at, at));
    }
}
END_TEST

START_TEST(the_first_file_is_confined_too) {
    static const char *const pairs[][2] = {{"mods/a", "mods/ab/hero.json"},
                                           {"mods/a", "hero.json"},
                                           {"", "../hero.json"},
                                           {"", "/hero.json"},
                                           {"", "C:/hero.json"},
                                           {"..", "../../hero.json"},
                                           {"/mods", "//mods/hero.json"}};
    for (size_t i = 0; i < SN_COUNT(pairs); i++) {
        host self = {"{}", NULL, NULL};
        ck_assert_int_eq(load(&self, pairs[i][0], pairs[i][1]).status, SINEW_ERROR_FILE);
        ck_assert_str_eq(self.asked, "");
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, no_way_of_naming_a_file_leads_outside);
    tcase_add_test(tests, a_nul_does_not_cut_a_path_short);
    tcase_add_test(tests, the_host_is_asked_for_the_plain_way_down);
    tcase_add_test(tests, the_first_file_is_confined_too);
}
