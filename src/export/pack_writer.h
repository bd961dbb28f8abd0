/* A pack in the making: what the pack* files share. */
#ifndef SN_PACK_WRITER_H
#define SN_PACK_WRITER_H

#include "animator/animator.h"
#include "formats/pack.h"

typedef struct sn_pack_writer {
    sn_arena *arena;
    sn_arena *buffer_arena;
    uint8_t *bytes;
    size_t size, room;
} sn_pack_writer;

/* It starts with a header, which sn_pack_seal fills in. */
sn_pack_writer sn_pack_begin(sn_arena *arena);
sn_bytes sn_pack_seal(sn_pack_writer *out);

/* Numbers of `size` bytes each. */
void sn_put_array(sn_pack_writer *out, const void *numbers, size_t count, size_t size);

void sn_put_f32s(sn_pack_writer *out, const float *floats, size_t count);
void sn_put_u32(sn_pack_writer *out, uint32_t number);
void sn_put_i32(sn_pack_writer *out, int32_t number);
void sn_put_byte(sn_pack_writer *out, uint32_t byte);

/* NULL is written as empty. */
void sn_put_name(sn_pack_writer *out, const char *name);

/* Both leave room for a length. sn_put_end takes what they return, and fills it in. */
size_t sn_put_length(sn_pack_writer *out);
size_t sn_put_section(sn_pack_writer *out, sn_section_kind kind);
void sn_put_end(sn_pack_writer *out, size_t start);

void sn_put_model(sn_pack_writer *out, const sinew_model *model);
void sn_put_clips(sn_pack_writer *out, sn_clip_set clips, const sn_skeleton *skeleton);

/* The sets of clips that descriptions have named so far, each once. */
typedef struct sn_set_list {
    int32_t count;
    sn_clip_set *items;
} sn_set_list;

/* Writes every animator of `sources`, which must not be prepared yet, and lists their sets. */
sn_set_list sn_put_descriptions(sn_pack_writer *out, const sn_sources *sources);

#endif
