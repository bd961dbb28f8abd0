/* The editor's page as it was built. Neither array ends in a NUL. */
#ifndef SN_EDITOR_PAGE_H
#define SN_EDITOR_PAGE_H

#include <stddef.h>

extern const unsigned char sn_editor_script[], sn_editor_style[];
extern const size_t sn_editor_script_size, sn_editor_style_size;

#endif
