/* Each command is one file, one line here and one in program.c's table. */
#ifndef SN_COMMANDS_H
#define SN_COMMANDS_H

#include "cli/call.h"

extern const sn_command sn_play_command;
extern const sn_command sn_render_command;
extern const sn_command sn_bake_command;
extern const sn_command sn_info_command;
extern const sn_command sn_check_command;
extern const sn_command sn_explain_command;
extern const sn_command sn_edit_command;
extern const sn_command sn_new_command;
extern const sn_command sn_import_command;
extern const sn_command sn_pack_command;

#endif
