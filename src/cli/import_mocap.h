/* The half of `sinew import` that is for FBX and BVH. */
#ifndef SN_IMPORT_MOCAP_H
#define SN_IMPORT_MOCAP_H

#include "cli/call.h"
#include "mocap/mocap.h"

sn_mocap_file sn_open_import(sn_call *call, const char *path);

/* `first` is the call's first file. */
void sn_run_mocap_import(sn_call *call, sn_mocap_file first);

#endif
