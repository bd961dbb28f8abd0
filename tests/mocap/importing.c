#include "mocap/importing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void need_assimp(void) {
    if (!HAS_ASSIMP) {
        puts("skipped: the command was built without assimp");
        exit(77);
    }
}

const cJSON *bones_at(const char *clip, double seconds) {
    const outcome run = SINEW("play", "out.glb", "--json", "--precision", "0", clip ? "--clip" : NULL, clip,
                              "--time", text("%g", seconds));
    return member(json_line(output_of(run), 0), "bones");
}

void assert_at(const cJSON *bones, const char *name, double x, double y, double z) {
    const cJSON *bone = member(bones, name);
    const double at[3] = {number_at(bone, 0), number_at(bone, 1), number_at(bone, 2)};
    ck_assert_msg(hypot(hypot(at[0] - x, at[1] - y), at[2] - z) < 1e-4, "%s is at %g, %g, %g, not %g, %g, %g",
                  name, at[0], at[1], at[2], x, y, z);
}

const char *names_of(const char *list) {
    const char *names = "";
    const cJSON *item = NULL;
    const cJSON *items = member(json_text(output_of(SINEW("info", "out.glb", "--json"))), list);
    cJSON_ArrayForEach (item, items) {
        names = text("%s%s ", names, member(item, "name")->valuestring);
    }
    return names;
}

const char *replaced(const char *whole, const char *from, const char *to) {
    const char *done = "";
    assert_contains(whole, from);
    for (const char *at = strstr(whole, from); at; at = strstr(whole, from)) {
        done = text("%s%.*s%s", done, (int)(at - whole), whole, to);
        whole = at + strlen(from);
    }
    return text("%s%s", done, whole);
}
