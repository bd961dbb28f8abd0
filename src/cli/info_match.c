/* The part of `sinew info` on humanoid roles and retargeted libraries. */
#include <inttypes.h>
#include <stdio.h>

#include "cli/info.h"
#include "cli/output.h"
#include "retarget/humanoid.h"
#include "retarget/retarget.h"

/* The trunk comes first, and a wrist that is the hand itself is left out. Returns the count. */
static int list_roles(const sn_humanoid *human, int roles[SN_ROLE_COUNT]) {
    int count = 0;
    for (int i = 0; i < SN_ROLE_COUNT && human->is_upright; i++) {
        const int role = (i + SN_ROOT) % SN_ROLE_COUNT;
        if (human->bones[role] != SINEW_NONE && sn_role_of(human, human->bones[role]) == role) {
            roles[count++] = role;
        }
    }
    return count;
}

static void print_library_text(sn_arena *arena, const sinew_model *model, const sn_retargeted *library) {
    printf("\nRetargeted from %s (lengths times %.3g)\n", sn_printable(arena, library->file), library->scale);
    for (const sn_matched_bone *bone = library->bones; bone < library->bones + library->bone_count; bone++) {
        printf("  %-20s %-24s %s%s", bone->role ? bone->role : "",
               sn_printable(arena, sinew_get_bone(model, bone->ours)->name),
               bone->theirs ? "from " : "has no partner",
               bone->theirs ? sn_printable(arena, bone->theirs) : "");
        printf("%s%s\n", bone->toward ? " and " : "", bone->toward ? sn_printable(arena, bone->toward) : "");
    }
}

void sn_print_match_text(sn_arena *arena, const sn_subject *subject) {
    const sn_humanoid *human = &subject->walker->human;
    int roles[SN_ROLE_COUNT];
    const int count = subject->animator->retargeted ? 0 : list_roles(human, roles);
    if (count > 0) {
        printf("\nHumanoid (legs %.3g long)\n", human->leg_length);
    }
    for (int i = 0; i < count; i++) {
        printf("  %-20s %s\n", sn_role_name(arena, roles[i]),
               sn_printable(arena, sinew_get_bone(subject->model, human->bones[roles[i]])->name));
    }
    for (const sn_retargeted *library = subject->animator->retargeted; library; library = library->next) {
        print_library_text(arena, subject->model, library);
    }
}

static const char *quoted_or_null(sn_arena *arena, const char *text) {
    return text ? sn_quoted(arena, text) : "null";
}

static void print_library_json(sn_arena *arena, const sinew_model *model, const sn_retargeted *library) {
    printf("{\"file\": %s, \"scale\": ", sn_quoted(arena, library->file));
    sn_print_number(library->scale);
    printf(", \"bones\": [");
    for (int32_t i = 0; i < library->bone_count; i++) {
        const sn_matched_bone *bone = &library->bones[i];
        printf("%s{\"name\": %s, \"role\": %s, \"from\": %s, \"and\": %s}", sn_comma(i),
               sn_quoted(arena, sinew_get_bone(model, bone->ours)->name), quoted_or_null(arena, bone->role),
               quoted_or_null(arena, bone->theirs), quoted_or_null(arena, bone->toward));
    }
    printf("]}");
}

void sn_print_match_json(sn_arena *arena, const sn_subject *subject) {
    const sn_humanoid *human = &subject->walker->human;
    int roles[SN_ROLE_COUNT];
    const int count = list_roles(human, roles);
    printf(", \"humanoid\": %s", count > 0 ? "{" : "null");
    for (int i = 0; i < count; i++) {
        printf("%s\"%s\": %s", sn_comma(i), sn_role_name(arena, roles[i]),
               sn_quoted(arena, sinew_get_bone(subject->model, human->bones[roles[i]])->name));
    }
    printf("%s, \"retargeted\": [", count > 0 ? "}" : "");
    for (const sn_retargeted *library = subject->animator->retargeted; library; library = library->next) {
        print_library_json(arena, subject->model, library);
        printf("%s", library->next ? ", " : "");
    }
    printf("]");
}
