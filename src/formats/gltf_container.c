/* Telling glTF from other files, and taking a .glb apart. */
#include <inttypes.h>
#include <string.h>

#include "formats/gltf_reader.h"
#include "formats/strangers.h"

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

static sn_bytes glb_body(sn_gltf_reader *reader, sn_bytes file) {
    if (file.size < GLB_HEADER_BYTES) {
        sn_gltf_fail(reader, SINEW_ERROR_SYNTAX, NULL, "the file is cut short within its GLB header");
    }
    uint32_t version = sn_little_u32(file.data + 4);
    uint32_t length = sn_little_u32(file.data + 8);
    if (version != 2) {
        sn_gltf_fail(reader, SINEW_ERROR_UNSUPPORTED, NULL,
                     "this is binary glTF version %" PRIu32 "; export it as glTF 2.0", version);
    }
    if (length > file.size) {
        sn_gltf_fail(reader, SINEW_ERROR_SYNTAX, NULL,
                     "the file is cut short: it has %" PRIu64 " bytes of the %" PRIu32
                     " that its header gives",
                     (uint64_t)file.size, length);
    }
    const char *damage = sn_line_end_damage(file, length);
    if (damage) {
        sn_gltf_fail(reader, SINEW_ERROR_SYNTAX, NULL, "%s", damage);
    }
    return (sn_bytes){file.data + GLB_HEADER_BYTES,
                      length < GLB_HEADER_BYTES ? 0 : length - GLB_HEADER_BYTES};
}

static sn_bytes split_glb(sn_gltf_reader *reader, sn_bytes file) {
    sn_bytes json = {0};
    for (sn_bytes rest = glb_body(reader, file); rest.size >= CHUNK_HEADER_BYTES;) {
        sn_bytes chunk = {rest.data + CHUNK_HEADER_BYTES, sn_little_u32(rest.data)};
        if (chunk.size > rest.size - CHUNK_HEADER_BYTES) {
            sn_gltf_fail(reader, SINEW_ERROR_SYNTAX, NULL,
                         "the GLB chunk at byte %" PRIu64 " runs past the end of the file",
                         (uint64_t)(rest.data - file.data));
        }
        if (!json.data && memcmp(rest.data + 4, "JSON", 4) == 0) {
            json = chunk;
        } else if (!reader->binary_chunk.data && memcmp(rest.data + 4, "BIN", 4) == 0) {
            reader->binary_chunk = chunk;
        }
        rest = (sn_bytes){chunk.data + chunk.size, rest.size - CHUNK_HEADER_BYTES - chunk.size};
    }
    if (!json.data) {
        sn_gltf_fail(reader, SINEW_ERROR_SYNTAX, NULL, "the GLB file has no JSON chunk");
    }
    return json;
}

sn_bytes sn_gltf_unpack(sn_gltf_reader *reader, sn_bytes file) {
    return sn_starts_with(file, "glTF", 4) ? split_glb(reader, file) : file;
}

/* Walks JSON that may be broken, in UTF-8 or UTF-16, without allocating. */
typedef struct skimmer {
    sn_bytes file;
    size_t at;
    bool wide, big_endian;
} skimmer;

enum { END = -1, LONGEST_KEY = 24 };

static int next_unit(skimmer *skim) {
    if (skim->at + skim->wide >= skim->file.size) {
        return END;
    }
    const uint8_t *at = skim->file.data + skim->at;
    skim->at += 1U + skim->wide;
    return skim->wide ? at[!skim->big_endian] << 8 | at[skim->big_endian] : *at;
}

/* The next character outside spaces and comments. */
static int next_token(skimmer *skim) {
    for (;;) {
        int c = next_unit(skim);
        if (c == '/') {
            bool block = next_unit(skim) == '*';
            int before = 0;
            while ((c = next_unit(skim)) != END &&
                   !(block ? before == '*' && c == '/' : c == '\n' || c == '\r')) {
                before = c;
            }
        } else if (c == END || c > ' ') {
            return c;
        }
    }
}

/* Keeps the start of the string, between spaces. */
static void skim_string(skimmer *skim, char word[LONGEST_KEY + 3]) {
    size_t length = 0;
    word[length++] = ' ';
    for (int c = next_unit(skim); c != END && c != '"'; c = next_unit(skim)) {
        c = c == '\\' ? next_unit(skim) : c;
        if (length <= LONGEST_KEY) {
            word[length++] = (char)(c > ' ' && c < 0x7F ? c : '?');
        }
    }
    memcpy(word + length, " ", 2);
}

/* The first top-level key that only one of the two kinds has decides. */
static bool has_gltf_keys(skimmer *skim) {
    char key[LONGEST_KEY + 3] = "?";
    int64_t depth = 0;
    for (int c = next_token(skim); c != END; c = next_token(skim)) {
        if (c == '"') {
            skim_string(skim, key);
        } else if (depth == 1 && c == ':' && strstr(" model rules controllers links libraries ", key)) {
            return false;
        } else if (depth == 1 && (c == '{' || c == '[') &&
                   strstr(" asset accessors bufferViews buffers meshes nodes scenes skins extensionsUsed ",
                          key)) {
            return true;
        }
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
    }
    return false;
}

bool sn_is_gltf(sn_bytes file) {
    /* Other kinds of model count, so that the reader can say what they are. */
    const sn_stranger *stranger = sn_stranger_of(file);
    if (sn_starts_with(file, "glTF", 4) || stranger) {
        return !stranger || stranger->kind == SN_OTHER_MODEL;
    }
    if (file.size < 2) {
        return false;
    }
    skimmer skim = {.file = file, .big_endian = file.data[0] == 0 || sn_starts_with(file, "\xFE\xFF", 2)};
    skim.wide = skim.big_endian || file.data[1] == 0 || sn_starts_with(file, "\xFF\xFE", 2);
    return has_gltf_keys(&skim);
}
