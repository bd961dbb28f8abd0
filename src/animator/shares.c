#include "animator/shares.h"

#include "animator/fade.h"
#include "animator/masking.h"

typedef struct pouring {
    const float *inputs;
    int32_t detail;
    uint32_t column;
    sinew_bone bone; /* one of the column, which is the only one if a mask may change */
    bool is_morph;
    int root_channel; /* -1 while the largest shares are sought */
    sn_shares *shares;
} pouring;

static sn_share part_of(sn_share share, float part) {
    return (sn_share){share.whole * part, share.sideways * part};
}

static sn_share sum_of(sn_share a, sn_share b) {
    return (sn_share){a.whole + b.whole, a.sideways + b.sideways};
}

static float weight_of(const pouring *job, const sn_flow *flow, float most) {
    if (job->detail < flow->gate.detail) {
        return 0;
    }
    const float weight = lanes_clamp(sn_read(job->inputs, flow->gate.weight), 0, most);
    if (!flow->mask) {
        return weight;
    }
    const float share = flow->mask[job->column];
    const bool changes = flow->changing_mask && share == SN_CHANGEABLE;
    return weight * (changes ? job->inputs[flow->changing_mask + (uint32_t)job->bone] : share);
}

static void credit(const pouring *job, const sn_flow *flow, sn_share share) {
    if (flow->at == 0) {
        return;
    }
    sn_shares *own = &job->shares[flow->at - 1];
    if (job->root_channel >= 0) {
        own->root[job->root_channel] = share;
    } else if (share.whole > own->largest) {
        own->largest = share.whole;
    }
}

static sn_share pour(const pouring *job, const sn_flow *flow, sn_share share);
static sn_share pour_within(const pouring *job, const sn_flow *flow, sn_share share);

static sn_share pour_chain(const pouring *job, const sn_flow *flow, sn_share share) {
    for (uint32_t i = flow->count; i > 0 && share.whole > 0; i--) {
        share = pour(job, flow->children[i - 1], share);
    }
    return share;
}

static sn_share pour_average(const pouring *job, const sn_flow *flow, sn_share share) {
    float total = 0;
    for (uint32_t i = 0; i < flow->count; i++) {
        total += weight_of(job, flow->children[i], SN_MOST_AVERAGED);
    }
    if (total == 0) {
        return share;
    }
    const float divisor = total > flow->threshold ? total : flow->threshold;
    sn_share through = part_of(share, 1 - total / divisor);
    for (uint32_t i = 0; i < flow->count; i++) {
        const float weight = weight_of(job, flow->children[i], SN_MOST_AVERAGED);
        if (weight > 0) {
            through = sum_of(through, pour_within(job, flow->children[i], part_of(share, weight / divisor)));
        }
    }
    return through;
}

static sn_share pour_parts(const pouring *job, const sn_flow *flow, sn_parts parts, sn_share share) {
    sn_share through = {0, 0};
    for (int i = 0; i < 3; i++) {
        const uint32_t branch = (uint32_t)parts.branches[i];
        if (parts.weights[i] > 0 && branch < flow->count) {
            through = sum_of(through, pour(job, flow->children[branch], part_of(share, parts.weights[i])));
        }
    }
    return through;
}

static sn_parts parts_of(const pouring *job, const sn_flow *flow) {
    const float count = (float)flow->count;
    const float place = lanes_clamp(sn_read(job->inputs, flow->place), 0, 1);
    if (flow->kind == SN_FLOW_CHOICE) {
        return (sn_parts){{lanes_clamp(place * count, 0, count - 1)}, {1}};
    }
    if (flow->kind == SN_FLOW_CROSSFADE) {
        const float first = floorf(place * (count - 1));
        const float next = place * (count - 1) - first;
        return (sn_parts){{first, first + 1}, {1 - next, next}};
    }
    sn_parts parts;
    const bool second = flow->kind == SN_FLOW_SLOT && job->is_morph;
    memcpy(&parts, job->inputs + flow->at + (second ? SN_PARTS_FLOATS : 0), sizeof parts);
    return parts;
}

/* Shares out a rule's own result, and returns what the pose so far has in it. */
static sn_share pour_within(const pouring *job, const sn_flow *flow, sn_share share) {
    if (flow->adds && job->root_channel >= 0) {
        return share;
    }
    sn_share through = {0, 0};
    switch (flow->kind) {
    case SN_FLOW_PASS:
        return share;
    case SN_FLOW_COVER:
        break;
    case SN_FLOW_STORE:
        through = job->inputs[flow->at] != 0 ? through : share;
        break;
    case SN_FLOW_CLIP:
        credit(job, flow, share);
        break;
    case SN_FLOW_MIRROR:
        through = (sn_share){share.whole, -share.sideways};
        break;
    case SN_FLOW_CHAIN:
        through = pour_chain(job, flow, share);
        break;
    case SN_FLOW_AVERAGE:
        through = pour_average(job, flow, share);
        break;
    default:
        through = pour_parts(job, flow, parts_of(job, flow), share);
        break;
    }
    return flow->adds ? share : part_of(through, flow->from_rest ? 0 : 1);
}

/* The same for the pose after the rule. */
static sn_share pour(const pouring *job, const sn_flow *flow, sn_share share) {
    const float weight = flow->kind == SN_FLOW_PASS ? 0 : weight_of(job, flow, 1);
    if (weight == 0) {
        return share;
    }
    const sn_share through = pour_within(job, flow, part_of(share, weight));
    return flow->adds ? share : sum_of(part_of(share, 1 - weight), through);
}

/* A layer's weight and the fade from a switch come after all the rules. */
static void pour_column(const sinew_instance *instance, uint32_t column, int root_channel) {
    const sinew_animator *animator = instance->animator;
    const sn_flows *flows = animator->plan.playing->flows;
    const pouring job = {.inputs = instance->inputs,
                         .detail = instance->detail,
                         .column = column,
                         .bone = sn_bone_of(flows->lanes[column]),
                         .is_morph = flows->lanes[column] >= animator->model->skeleton.morphs_at,
                         .root_channel = root_channel,
                         .shares = sn_shares_of(instance)};
    float whole = animator->below ? 1 - instance->inputs[sn_share_below_at(animator)] : 1;
    whole *= instance->is_fading ? 1 - (float)sn_fade_numbers(instance)[SN_FADE_SHARE] : 1;
    pour_chain(&job, flows->top, (sn_share){whole, whole});
}

void sn_find_largest_shares(sinew_instance *instance) {
    const sn_playing *playing = instance->animator->plan.playing;
    sn_shares *shares = sn_shares_of(instance);
    for (uint32_t i = 0; i < playing->reporter_count; i++) {
        shares[playing->reporters[i]].largest = 0;
    }
    for (uint32_t column = 0; column < playing->flows->column_count; column++) {
        pour_column(instance, column, -1);
    }
}

void sn_find_root_shares(sinew_instance *instance) {
    const sn_playing *playing = instance->animator->plan.playing;
    const uint32_t *columns = playing->flows->root_columns;
    sn_shares *shares = sn_shares_of(instance);
    for (uint32_t i = 0; i < playing->reporter_count; i++) {
        memset(shares[playing->reporters[i]].root, 0, sizeof shares->root);
    }
    pour_column(instance, columns[0], 0);
    if (columns[1] != columns[0]) {
        pour_column(instance, columns[1], 1);
        return;
    }
    for (uint32_t i = 0; i < playing->reporter_count; i++) {
        shares[playing->reporters[i]].root[1] = shares[playing->reporters[i]].root[0];
    }
}
