/* The animators that the manual shows load without a word, and pose the mannequin. */
#include <glob.h>
#include <string.h>
#include <unistd.h>

#include <sinew/sinew.h>

#include "animator/rule.h"
#include "support/harness.h"

static void refuse(void *where, const sinew_error *problem) {
    ck_abort_msg("%s: %s", (const char *)where, problem->message);
}

static void check_animator(const char *where, const char *content, const sinew_model *model) {
    const sinew_load_options options = {.report = refuse, .report_user = (void *)where, .model = model};
    sinew_animator *animator = sinew_animator_load_memory(
        content, strlen(content), source_path("animators/example.json"), &options, NULL);
    ck_assert_ptr_nonnull(animator);
    sinew_instance *instance = sinew_instance_create(animator, NULL);
    sinew_update(instance, 0.25F);
    const sinew_mat3x4 *pose = sinew_model_pose(instance);
    for (sinew_bone bone = 0; bone < sinew_bone_count(sinew_animator_model(animator)); bone++) {
        ck_assert(isfinite(pose[bone].m[1][3]));
    }
    sinew_instance_destroy(instance);
    sinew_animator_destroy(animator);
}

START_TEST(each_rule_type_has_an_example_of_itself) {
    sinew_model *model = sinew_model_load(source_path("animators/mannequin.glb"), NULL, NULL);
    ck_assert_ptr_nonnull(model);
    for (const sn_rule_type *const *type = sn_rule_types; *type; type++) {
        ck_assert_msg((*type)->example, "%s has no example", (*type)->name);
        assert_contains((*type)->example, text("\"type\": \"%s\"", (*type)->name));
        check_animator((*type)->name, (*type)->example, model);
    }
    sinew_model_destroy(model);
}
END_TEST

/* A block of JSON that names a model is a whole animator. Returns how many the page has. */
static int check_page(const char *path) {
    int count = 0;
    const char *page = read_file(path, NULL);
    for (const char *fence = strstr(page, "\n```json"); fence; fence = strstr(fence + 1, "\n```json")) {
        const char *start = strchr(fence + 1, '\n');
        const char *end = start ? strstr(start, "\n```") : NULL;
        ck_assert_msg(end, "%s: a block has no end", path);
        const char *block = text("%.*s", (int)(end - start), start);
        if (strstr(block, "\"model\":")) {
            check_animator(text("%s, animator %d", path, ++count), block, NULL);
        }
    }
    return count;
}

START_TEST(the_animators_of_the_manual_load) {
    ck_assert_int_gt(check_page(source_path("README.md")), 0);
    glob_t pages;
    ck_assert(chdir(source_path("docs")) == 0 && glob("*.md", 0, NULL, &pages) == 0);
    int count = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        count += check_page(pages.gl_pathv[i]);
    }
    globfree(&pages);
    ck_assert_int_gt(count, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_rule_type_has_an_example_of_itself);
    tcase_add_test(tests, the_animators_of_the_manual_load);
}
