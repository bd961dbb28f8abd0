/* Builds the tree that shares are worked out in, from the rules as they are prepared. */
#include <stdlib.h>

#include "animator/masking.h"
#include "animator/shares.h"

typedef struct sn_masked_flow {
    sn_flow *flow;
    sn_blocks blocks;
} sn_masked_flow;

void sn_flow_as(const sn_preparing *prep, sn_flow flow) {
    sn_flow *own = prep->flow;
    if (own) {
        flow.gate = own->gate;
        flow.count = own->count;
        flow.children = own->children;
        *own = flow;
    }
}

sn_flow *sn_open_flow(sn_preparing *prep, sn_flow flow) {
    sn_flow *outer = prep->flow;
    if (outer) {
        flow.gate = (sn_gate){.weight = {SN_INPUT_ONE, 1}};
        prep->flow = SN_COPY(prep->keep, sn_flow, &flow, 1);
        outer->children = sn_grow(prep->keep, outer->children, outer->count, sizeof(sn_flow *));
        outer->children[outer->count++] = prep->flow;
    }
    return outer;
}

void sn_close_flow(sn_preparing *prep, sn_flow *outer, const sn_blocks *blocks) {
    const sn_blocks *live = &prep->level->live;
    if (outer && blocks &&
        (blocks->weights || blocks->rotation_count < live->rotation_count ||
         blocks->row_count < live->row_count)) {
        *SN_PUSH(prep->scratch, prep->masked_flows, prep->masked_flow_count) =
            (sn_masked_flow){prep->flow, *blocks};
    }
    prep->flow = outer;
}

void sn_add_clip_flow(sn_preparing *prep, uint32_t player, const sn_blocks *blocks) {
    sn_flow *outer = sn_open_flow(prep, (sn_flow){.kind = SN_FLOW_CLIP, .at = player});
    sn_close_flow(prep, outer, &(sn_blocks){blocks->rotation_count, blocks->row_count, blocks->at, NULL});
}

void sn_begin_flows(sn_preparing *prep) {
    if (prep->playing->reporter_count > 0) {
        prep->flow = SN_COPY(prep->keep, sn_flow, &(sn_flow){.kind = SN_FLOW_CHAIN}, 1);
    }
}

typedef struct lane {
    uint32_t at, column;
    float weight;
} lane;

static int compare_lanes(const void *left, const void *right) {
    const lane *a = left;
    const lane *b = right;
    if (a->column != b->column) {
        return a->column > b->column ? 1 : -1;
    }
    return a->weight != b->weight ? (a->weight > b->weight) - (a->weight < b->weight)
                                  : (a->at > b->at) - (a->at < b->at);
}

/* For lanes that are in order but for their weights. Those of weight 0, which are most, stay in order. */
static void sort_by_weight(lane *all, uint32_t count, lane *spare) {
    uint32_t plain = 0;
    uint32_t weighed = 0;
    for (uint32_t i = 0; i < count; i++) {
        *(all[i].weight == 0 ? &all[plain++] : &spare[weighed++]) = all[i];
    }
    qsort(spare, weighed, sizeof *spare, compare_lanes);
    while (weighed > 0) {
        const bool takes_plain = plain > 0 && compare_lanes(&all[plain - 1], &spare[weighed - 1]) > 0;
        all[--count] = takes_plain ? all[--plain] : spare[--weighed];
    }
}

/* Parts each column by the weights of its lanes, which are sorted. Returns how many columns there are then.
 */
static uint32_t split_columns(lane *all, uint32_t count) {
    lane before = all[0];
    uint32_t column = 0;
    for (lane *own = all; own < all + count; own++) {
        column += own->column != before.column || own->weight != before.weight;
        before = *own;
        own->column = column;
    }
    return column + 1;
}

/* Morphs get a weight of 1, so that they can be parted from bones. */
static uint32_t list_lanes(const sn_preparing *prep, lane *all) {
    const sn_skeleton *skeleton = prep->skeleton;
    const sn_blocks *live = &prep->level->live;
    uint32_t count = 0;
    for (uint32_t i = 0; i < (live->rotation_count + live->row_count) * SN_ROW; i++) {
        const uint32_t at = live->at[i / SN_ROW] + i % SN_ROW;
        const bool is_morph = at >= skeleton->morphs_at;
        if (is_morph ? at - skeleton->morphs_at < (uint32_t)skeleton->morph_count
                     : sn_bone_of(at) < skeleton->bone_count) {
            all[count++] = (lane){at, 0, is_morph};
        }
    }
    return count;
}

/* Writes the blocks' weights, times `factor`, into an array that is shaped like a pose. */
static void spread(const sn_blocks *blocks, float factor, float *weights) {
    for (uint32_t i = 0; i < (blocks->rotation_count + blocks->row_count) * SN_ROW; i++) {
        weights[blocks->at[i / SN_ROW] + i % SN_ROW] = blocks->weights ? blocks->weights[i] * factor : factor;
    }
}

/* Flows with the same blocks share their mask, which is found for the first of them. */
static const sn_flow *first_with_blocks(const sn_preparing *prep, const sn_masked_flow *own) {
    static const char kind[] = "masked flow";
    const sn_blocks *blocks = &own->blocks;
    const sn_memo_key key = {kind,
                             {blocks->at, blocks->weights},
                             {blocks->rotation_count, blocks->row_count, own->flow->changing_mask != 0}};
    return sn_memo_first(prep->memo, key, own->flow);
}

static void find_columns(const sn_preparing *prep, float *weights, sn_flows *flows) {
    lane *all = SN_NEW(prep->scratch, lane, prep->skeleton->pose_floats);
    const uint32_t count = list_lanes(prep, all);
    lane *spare = SN_NEW(prep->scratch, lane, count);
    qsort(all, count, sizeof *all, compare_lanes);
    flows->column_count = count > 0 ? split_columns(all, count) : 0;
    for (uint32_t i = 0; i < prep->masked_flow_count && flows->column_count < count; i++) {
        if (first_with_blocks(prep, &prep->masked_flows[i]) != prep->masked_flows[i].flow) {
            continue;
        }
        spread(&prep->masked_flows[i].blocks, 1, weights);
        for (lane *own = all; own < all + count; own++) {
            /* The game may give each bone another weight. */
            const bool changes =
                prep->masked_flows[i].flow->changing_mask && weights[own->at] == SN_CHANGEABLE;
            own->weight = changes ? 2 + (float)sn_bone_of(own->at) : weights[own->at];
        }
        sort_by_weight(all, count, spare);
        flows->column_count = split_columns(all, count);
        spread(&prep->masked_flows[i].blocks, 0, weights);
    }
    uint32_t *places = SN_NEW(prep->keep, uint32_t, flows->column_count);
    const uint32_t root = sn_bone_at(prep->animator->root_bone);
    for (const lane *own = all; own < all + count; own++) {
        places[own->column] = own->at;
        if (prep->animator->root_bone != SINEW_NONE &&
            (own->at == root || own->at == root + SN_POSITION_AT)) {
            flows->root_columns[own->at == root] = own->column;
        }
    }
    flows->lanes = places;
}

void sn_end_flows(sn_preparing *prep) {
    if (!prep->flow) {
        return;
    }
    sn_flows *flows = SN_NEW(prep->keep, sn_flows, 1);
    float *weights = SN_NEW(prep->scratch, float, prep->skeleton->pose_floats);
    flows->top = prep->flow;
    flows->shares = sn_new_inputs(prep, prep->playing->player_count * (sizeof(sn_shares) / sizeof(float)));
    find_columns(prep, weights, flows);
    for (uint32_t i = 0; i < prep->masked_flow_count; i++) {
        const sn_flow *first = first_with_blocks(prep, &prep->masked_flows[i]);
        if (first != prep->masked_flows[i].flow) {
            prep->masked_flows[i].flow->mask = first->mask;
            continue;
        }
        float *mask = SN_NEW(prep->keep, float, flows->column_count);
        spread(&prep->masked_flows[i].blocks, 1, weights);
        for (uint32_t column = 0; column < flows->column_count; column++) {
            mask[column] = weights[flows->lanes[column]];
        }
        spread(&prep->masked_flows[i].blocks, 0, weights);
        prep->masked_flows[i].flow->mask = mask;
    }
    prep->playing->flows = flows;
    prep->flow = NULL;
}
