/* Reading packs. docs/packs.md defines the format: what is numbered here is fixed for ever. */
#ifndef SN_PACK_H
#define SN_PACK_H

#include "base/files.h"
#include "model/model.h"

#define SN_PACK_SIGNATURE "\x89SINEW\r\n"

enum {
    SN_PACK_VERSION = 1,
    SN_PACK_CHECKSUM_AT = 8,
    SN_PACK_VERSION_AT = 12, /* the checksum covers all from here on */
    SN_PACK_SIZE_AT = 16,
    SN_PACK_HEADER_BYTES = 24,
    SN_PACK_TAG_BYTES = 4
};

typedef enum sn_section_kind {
    SN_ANIMATOR_SECTION,
    SN_NODES_SECTION,
    SN_SKIN_SECTION,
    SN_MESH_SECTION,
    SN_CLIPS_SECTION,
    SN_LOOK_SECTION,
    SN_IMAGE_SECTION,
    SN_SECTION_KINDS
} sn_section_kind;

extern const char *const sn_section_tags[SN_SECTION_KINDS];

enum { SN_PACK_LANES = 8 };

/* What a band animates. Positions and scales have three each, for X, Y and Z. */
enum { SN_BAND_ROTATION = 0, SN_BAND_POSITION = 1, SN_BAND_SCALE = 4, SN_BAND_MORPH = 7 };

enum { SN_BAND_AT_REST, SN_BAND_STILL, SN_BAND_STRAIGHT, SN_BAND_SPHERICAL };
enum { SN_PACKED_LINEAR, SN_PACKED_STEP, SN_PACKED_CUBIC };

/* A pack whose checksum holds, cut into sections. It points into the file. */
typedef struct sn_pack {
    sn_load *load;
    const char *path;
    int32_t counts[SN_SECTION_KINDS];
    sn_bytes *sections[SN_SECTION_KINDS];
    const sinew_model *fitted; /* a model that its clips are known to fit */
} sn_pack;

/* Whether a file is meant as a pack. It may be damaged, even in its signature. */
bool sn_is_pack(sn_bytes file);

/* These give up on a bad pack. `path` may be NULL. */
sn_pack *sn_pack_open(sn_arena *arena, sn_bytes file, const char *path);

/* The JSON of an animator. The outermost is number 0. */
sn_bytes sn_pack_description(const sn_pack *pack, int32_t number);

/* The section that a description means by a path, such as "#2". */
int32_t sn_pack_section_named(const sn_pack *pack, sn_section_kind kind, const char *name,
                              const sn_place *place);

/* The same for all spellings of that path, and unlike any file's sn_path_key: "hero.sinew#2". */
const char *sn_pack_member_name(sn_arena *arena, const sn_pack *pack, sn_section_kind kind, const char *name);

/* With its own clips, which are set 0. */
sinew_model *sn_pack_model(sn_pack *pack, sn_arena *keep, sn_arena *scratch);

/* Also gives up, at `named_at`, if there are clips and `model` has another skeleton than the pack's. */
sn_clip_set sn_pack_clips(sn_pack *pack, int32_t number, const sinew_model *model, const sn_place *named_at,
                          sn_arena *keep, sn_arena *scratch);

#endif
