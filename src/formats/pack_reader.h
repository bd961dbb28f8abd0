/* Takes checked values from one section of a pack: what the pack_* files share. All give up on a bad one. */
#ifndef SN_PACK_READER_H
#define SN_PACK_READER_H

#include "formats/pack.h"

typedef struct sn_pack_reader {
    const sn_pack *pack;
    sn_section_kind kind;
    int32_t number;
    sn_bytes left;
} sn_pack_reader;

sn_pack_reader sn_pack_section(const sn_pack *pack, sn_section_kind kind, int32_t number);

_Noreturn void sn_pack_refuse(const sn_pack_reader *in, const char *fault);

static inline void sn_pack_require(const sn_pack_reader *in, bool holds, const char *fault) {
    if (!holds) {
        sn_pack_refuse(in, fault);
    }
}

const uint8_t *sn_take_bytes(sn_pack_reader *in, uint64_t count, size_t size);

/* Numbers of `size` bytes each, in this machine's order. Memory is taken only if the section has them. */
void *sn_take_array(sn_pack_reader *in, uint64_t count, size_t size, sn_arena *arena);

uint32_t sn_take_u32(sn_pack_reader *in);
uint8_t sn_take_byte(sn_pack_reader *in, uint8_t most);

/* Of things that follow, each of at least `least_bytes`. */
int32_t sn_take_count(sn_pack_reader *in, uint32_t most, size_t least_bytes);

/* Below `count`, or SINEW_NONE. */
int32_t sn_take_index(sn_pack_reader *in, int32_t count);

/* These are finite. */
void sn_take_floats_into(sn_pack_reader *in, size_t count, float *floats);
float *sn_take_floats(sn_pack_reader *in, uint64_t count, sn_arena *arena);
double sn_take_double(sn_pack_reader *in);

/* NULL if it is empty. */
const char *sn_take_name(sn_pack_reader *in, sn_arena *arena);

void sn_require_rotation(const sn_pack_reader *in, const float rotation[4]);

/* The model without its clips. */
sinew_model *sn_pack_body(const sn_pack *pack, sn_arena *keep, sn_arena *scratch);

#endif
