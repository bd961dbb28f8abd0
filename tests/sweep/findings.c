#include "sweep/findings.h"

#include <sinew/model.h>
#include <string.h>

static void gather(void *user, const sinew_error *problem) {
    findings *found = user;
    found->first = found->count++ == 0 ? *problem : found->first;
    found->lines = text("%s%s\n", found->lines, problem->message);
}

static findings sweep(const char *data, const char *path, sn_sweep_options options) {
    findings found = {.lines = ""};
    options.load.report = gather;
    options.load.report_user = &found;
    found.end = sn_sweep(data, data ? strlen(data) : 0, path, &options);
    return found;
}

findings sweep_file(const char *path, const sn_sweep_options *options) {
    return sweep(NULL, path, options ? *options : (sn_sweep_options){.go_on = NULL});
}

findings sweep_keys(const char *keys, const sn_sweep_options *options) {
    return sweep(json(text("{'model': 'mannequin.glb', %s}", keys)), source_path("animators/hero.json"),
                 options ? *options : (sn_sweep_options){.go_on = NULL});
}

void check_plant(const plant *planted) {
    const findings found = sweep_keys(planted->keys, NULL);
    ck_assert_msg(found.end == SN_SWEEP_DONE && found.count == (planted->words[0] != NULL), "%s\ngives:\n%s",
                  planted->keys, found.lines);
    for (size_t i = 0; i < SN_COUNT(planted->words) && planted->words[i]; i++) {
        assert_contains(found.lines, json(planted->words[i]));
    }
}
