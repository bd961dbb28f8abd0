/* The two forms of `sinew info`. */
#ifndef SN_INFO_H
#define SN_INFO_H

#include "cli/subject.h"
#include "cli/walker.h"

void sn_print_info_text(sn_arena *arena, const sn_subject *subject);
void sn_print_info_json(sn_arena *arena, const sn_subject *subject);

/* The JSON is members of an object, each after a comma. */
void sn_print_match_text(sn_arena *arena, const sn_subject *subject);
void sn_print_match_json(sn_arena *arena, const sn_subject *subject);
void sn_print_gait_text(sn_arena *arena, const sn_subject *subject, sinew_clip clip);
void sn_print_gait_json(sn_arena *arena, const sn_subject *subject, sinew_clip clip);

#endif
