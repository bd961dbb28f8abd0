#include <string.h>

#include "base/names.h"
#include "formats/json_source.h"
#include "mocap/mocap.h"

enum { BYTES_LOOKED_AT = 4096 };

sn_mocap_kind sn_mocap_kind_of(sn_arena *arena, sn_bytes file) {
    sn_json_source start = {.arena = arena};
    sn_json_decode(&start, (sn_bytes){file.data, file.size < BYTES_LOOKED_AT ? file.size : BYTES_LOOKED_AT});
    const char *text = (const char *)start.text;
    text += strspn(text, " \t\r\n");
    if (sn_same_word(sn_format(arena, "%.9s", text), "HIERARCHY")) {
        return SN_BVH;
    }
    const bool is_fbx = strncmp(text, "Kaydara FBX", 11) == 0 || strncmp(text, "; FBX", 5) == 0 ||
                        (*text != '<' && strstr(text, "FBXHeaderExtension:"));
    return is_fbx ? SN_FBX : SN_NOT_MOCAP;
}
