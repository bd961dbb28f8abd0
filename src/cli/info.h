/* The two forms of `sinew info`. */
#ifndef SN_INFO_H
#define SN_INFO_H

#include "cli/subject.h"

void sn_print_info_text(sn_arena *arena, const sn_subject *subject);
void sn_print_info_json(sn_arena *arena, const sn_subject *subject);

#endif
