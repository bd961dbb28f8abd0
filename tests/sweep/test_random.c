/* Seeded animators with rules of every type: what the sweep says can never show does not, in random play. */
#include <stdlib.h>
#include <string.h>

#include "animator/keys.h"
#include "inspect/inspect.h"
#include "support/random_animator.h"
#include "support/rig.h"
#include "sweep/findings.h"

enum { ANIMATORS = 12, FRAMES = 100 };

static bool is_said_never_to_show(const findings *found, const sn_place *place) {
    const char *line = strstr(found->lines, text("%s:%d:%d: ", place->file, place->line, place->column));
    const char *words = line ? strstr(line, "can never show") : NULL;
    return words && words < strchr(line, '\n');
}

static void check_play(const sn_inspected *inspected, const findings *found, uint64_t seed) {
    sinew_instance *instance = sinew_instance_create(inspected->animator, NULL);
    sn_inspection *inspection = sn_inspection_create(inspected);
    bool *has_shown = calloc((size_t)inspected->rule_count, sizeof *has_shown);
    for (int frame = 0; frame < FRAMES; frame++) {
        rig_stir(inspected->animator, instance, &seed);
        /* Long enough for fades to end. */
        sinew_update(instance, 10);
        sn_inspect(inspection, instance);
        for (int32_t rule = 0; rule < inspected->rule_count; rule++) {
            has_shown[rule] |=
                inspection->rules[rule].shown > 0.01F && inspected->rules[rule].outermost == rule;
        }
    }
    for (int32_t rule = 0; rule < inspected->rule_count; rule++) {
        const sn_rule_info *info = &inspected->rules[rule];
        /* The play forces states that no transition leads to. */
        const bool is_in_branch =
            info->branch != SINEW_NONE && inspected->rules[info->parent].machine == SINEW_NONE;
        const bool is_said =
            is_said_never_to_show(found, info->description->place) ||
            is_said_never_to_show(found, info->description->items[SN_RULE_WEIGHT].place) ||
            (is_in_branch && is_said_never_to_show(found, inspected->branches[info->branch].place));
        ck_assert_msg(!(has_shown[rule] && is_said), "%s at column %d shows, but:\n%.3000s", info->label,
                      info->description->place->column, found->lines);
    }
    free(has_shown);
    sn_inspection_destroy(inspection);
    sinew_instance_destroy(instance);
}

START_TEST(nothing_that_shows_is_said_never_to) {
    const rig figure = rig_figure(7);
    sinew_model *model = sinew_model_load(rig_write(&figure), NULL, NULL);
    const sn_sweep_options options = {.load.model = model, .effort = 0.02F};
    uint64_t seed = 41;
    int claims = 0;
    for (int i = 0; i < ANIMATORS; i++) {
        const char *path = write_text("random.json", random_animator(&seed));
        const findings found = sweep_file(path, &options);
        ck_assert_msg(found.end == SN_SWEEP_DONE || found.end == SN_SWEEP_CUT_SHORT, "%s", found.lines);
        sn_inspected *inspected = sn_inspected_load(path, NULL, &options.load, NULL, NULL);
        check_play(inspected, &found, seed);
        sn_inspected_destroy(inspected);
        claims += strstr(found.lines, "can never show") != NULL;
    }
    ck_assert_int_ge(claims, ANIMATORS / 4);
    sinew_model_destroy(model);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, nothing_that_shows_is_said_never_to);
}
