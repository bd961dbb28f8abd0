/* The part of `sinew info` on gaits. */
#include <stdio.h>

#include "cli/info.h"
#include "cli/output.h"

static const char *foot_name(const sn_walker *walker, int leg) {
    return walker->body.stance.skeleton->bones[walker->legs[leg].foot].name;
}

void sn_print_gait_text(sn_arena *arena, const sn_subject *subject, sinew_clip clip) {
    const sn_walker *walker = subject->walker;
    const sn_gait gait =
        walker->leg_count > 0 ? sn_measure_gait(walker, subject->animator, clip, arena) : (sn_gait){0};
    if (!(gait.speed > 0 && (gait.cycles > 0 || (gait.travels && gait.stride > walker->leg_length)))) {
        return;
    }
    printf("    ground speed %.3g towards %ld degrees, %s %.3g, %s\n", gait.speed, lroundf(gait.direction),
           gait.cycles > 0 ? "stride" : "distance", gait.stride, gait.travels ? "travelling" : "in place");
    for (int leg = 0; leg < walker->leg_count && gait.cycles > 0; leg++) {
        printf("    %s is down", sn_printable(arena, foot_name(walker, leg)));
        for (int i = 0; i < gait.feet[leg].count; i++) {
            printf("%s from %.2f to %.2f s", i > 0 ? "," : "", gait.feet[leg].contacts[i].down,
                   gait.feet[leg].contacts[i].up);
        }
        printf("\n");
    }
}

void sn_print_gait_json(sn_arena *arena, const sn_subject *subject, sinew_clip clip) {
    const sn_walker *walker = subject->walker;
    if (walker->leg_count == 0) {
        return;
    }
    const sn_gait gait = sn_measure_gait(walker, subject->animator, clip, arena);
    printf(", \"gait\": {\"speed\": ");
    sn_print_number(gait.speed);
    printf(", \"direction\": ");
    sn_print_number(gait.direction);
    printf(", \"stride\": ");
    sn_print_number(gait.stride);
    printf(", \"cycles\": %d, \"travels\": %s, \"contacts\": {", gait.cycles,
           gait.travels ? "true" : "false");
    for (int leg = 0; leg < walker->leg_count; leg++) {
        printf("%s%s: [", sn_comma(leg), sn_quoted(arena, foot_name(walker, leg)));
        for (int i = 0; i < gait.feet[leg].count; i++) {
            printf("%s", sn_comma(i));
            sn_print_numbers((const float[]){gait.feet[leg].contacts[i].down, gait.feet[leg].contacts[i].up},
                             2);
        }
        printf("]");
    }
    printf("}}");
}
