/* The two playbacks are mixed with each other first, and then into the pose. So when a third comes, their mix
 * can be frozen without a jump. Bones and morphs are mixed apart, as a clip may have only one of the two. */
#include <float.h>

#include "animator/carrying.h"
#include "animator/model_space.h"
#include "animator/players.h"
#include "animator/saved.h"
#include "animator/shares.h"
#include "animator/slots.h"

enum { CLIPS, FADE_IN, FADE_OUT, ADDITIVE, SPACE };

static const sn_key own_keys[] = {
    [CLIPS] = {"clips", SN_KIND_LIST,
               .help = "The clips that it may play. Listing them spares the work that others would need.",
               .otherwise = "all", .item = &(const sn_key){.name = "clip", .kind = SN_KIND_CLIP},
               .most = SN_MAX_CLIPS},
    [FADE_IN] = {"fade_in", SN_KIND_NUMBER, .help = "Unless the game gives another.", .unit = "seconds",
                 .defaults = {0.1}, .high = FLT_MAX},
    [FADE_OUT] = {"fade_out", SN_KIND_NUMBER, .help = "The same. It is over when the clip ends.",
                  .unit = "seconds", .defaults = {0.2}, .high = FLT_MAX},
    [ADDITIVE] = {"additive", SN_KIND_BOOLEAN,
                  .help = "Adds each clip minus its first pose, as for a recoil or a flinch."},
    [SPACE] = SN_LAYER_SPACE_KEY,
};

enum { BONES, MORPHS };
enum { OLDER, NEWER, NEITHER };

typedef struct slot_inputs {
    sn_parts shares[2];  /* for bones and for morphs */
    float weights[2][2]; /* the same, for the pose */
    float clips[2];      /* + 1; 0 for the frozen pose */
} slot_inputs;

typedef struct slot {
    sn_slot *shared;
    uint32_t inputs, players[2];
    bool is_additive;
    const sn_sampler *const *samplers; /* per clip */
    sn_blocks blocks;                  /* that it samples */
    const sn_model_space *space;       /* NULL in local space */
    uint32_t morph_rows;
    uint32_t scratch[2], clip_scratch, reference_scratch;
    const struct slot **fullest; /* as it is prepared for the fullest level */
} slot;

static sn_blocks part_of(const slot *self, const sn_blocks *all, int part) {
    const float *weights = all->weights;
    const uint32_t bones = all->rotation_count + all->row_count - self->morph_rows;
    return part == BONES
               ? (sn_blocks){all->rotation_count, all->row_count - self->morph_rows, all->at, weights}
               : (sn_blocks){0, self->morph_rows, all->at + bones,
                             weights ? weights + (size_t)bones * SN_ROW : NULL};
}

/* What is to be added is given as an offset from rest. */
static void sample(const slot *self, const sn_run *run, int which, float *result) {
    const slot_inputs *shown = (const slot_inputs *)(const void *)(run->inputs + self->inputs);
    const sn_slot_numbers *own = SN_AMONG(const sn_slot_numbers, run->numbers, self->shared->numbers);
    const sn_sampler *sampler =
        shown->clips[which] > 0 ? self->samplers[(uint32_t)shown->clips[which] - 1] : NULL;
    const float seconds = (float)(which == OLDER ? own->older : own->newer).leg.to;
    if (!sampler) {
        run->kernels->copy(&self->blocks, run->inputs + self->shared->frozen, result);
    } else if (!self->is_additive) {
        sn_sample(run->kernels, sampler, seconds, result);
    } else {
        float *clip = run->scratch + self->clip_scratch;
        float *reference = run->scratch + self->reference_scratch;
        sn_sample(run->kernels, sampler, seconds, clip);
        sn_sample(run->kernels, sampler, 0, reference);
        run->kernels->copy(&self->blocks, run->rest, result);
        run->kernels->add_inside(&self->blocks, 1, clip, reference, result);
    }
}

/* Returns the mix of the playbacks, or NULL if neither shows. */
static float *mix_playbacks(const slot *self, const sn_run *run) {
    const float(*weights)[2] = ((const slot_inputs *)(const void *)(run->inputs + self->inputs))->weights;
    const bool has_older = weights[BONES][OLDER] + weights[MORPHS][OLDER] > 0;
    const bool has_newer = weights[BONES][NEWER] + weights[MORPHS][NEWER] > 0;
    float *mix = run->scratch + self->scratch[0];
    if (!has_older && !has_newer) {
        return NULL;
    }
    sample(self, run, has_older ? OLDER : NEWER, mix);
    if (has_older && has_newer) {
        float *newer = run->scratch + self->scratch[1];
        sample(self, run, NEWER, newer);
        for (int part = BONES; part <= MORPHS; part++) {
            const sn_blocks blocks = part_of(self, &self->blocks, part);
            if (weights[part][NEWER] > 0) {
                run->kernels->blend(&blocks,
                                    weights[part][NEWER] / (weights[part][OLDER] + weights[part][NEWER]),
                                    newer, mix);
            }
        }
    }
    return mix;
}

static void evaluate(const sn_rule *rule, const sn_run *run, float weight, float *pose) {
    const slot *self = rule->data;
    const float(*weights)[2] = ((const slot_inputs *)(const void *)(run->inputs + self->inputs))->weights;
    float *mix = mix_playbacks(self, run);
    for (int part = BONES; mix && part <= MORPHS; part++) {
        const sn_rule own = {
            .blocks = part_of(self, &rule->blocks, part), .mask = rule->mask, .overlay = rule->overlay};
        const float total = weight * lanes_clamp(weights[part][OLDER] + weights[part][NEWER], 0, 1);
        if (total > 0 && self->is_additive) {
            run->kernels->add_inside(&own.blocks, total, mix, run->rest, pose);
        } else if (total > 0 && self->space && part == BONES) {
            sn_mix_in_model_space(&own, run, self->space, total, mix, pose);
        } else if (total > 0) {
            sn_mix(&own, run, total, mix, pose);
        }
    }
}

/* ---- In an update */

static double ramp(double seconds, double fade) {
    return seconds < fade ? seconds / fade : 1;
}

static double envelope_at(const sn_slot_playback *playback, double age) {
    return playback->weight * ramp(age, playback->fade_in) *
           ramp(playback->seconds - age, playback->fade_out);
}

static double unstopped(const sn_slot_numbers *own) {
    return own->stop_seconds > 0 ? own->stop_left / own->stop_seconds : 1;
}

static void scale_all(sn_slot_numbers *own, double factor) {
    own->older.weight *= factor;
    own->newer.weight *= factor;
    own->frozen_weights[BONES] *= factor;
    own->frozen_weights[MORPHS] *= factor;
    own->stop_seconds = 0;
}

static void clear(sn_slot_numbers *own) {
    *own = (sn_slot_numbers){.next = own->next};
}

static void take_next(const slot *self, sinew_instance *instance, sn_slot_numbers *own) {
    const slot_inputs *shown = (const slot_inputs *)(const void *)(instance->inputs + self->inputs);
    const bool is_crowded =
        (own->older.clip != 0 || own->frozen_weights[BONES] + own->frozen_weights[MORPHS] > 0) &&
        shown->weights[BONES][OLDER] + shown->weights[MORPHS][OLDER] > 0;
    scale_all(own, unstopped(own));
    if (is_crowded && *self->fullest) {
        sn_run run = sn_run_of(instance, &instance->outputs->room);
        run.inputs = instance->inputs;
        run.kernels->copy(&(*self->fullest)->blocks, mix_playbacks(*self->fullest, &run),
                          instance->inputs + self->shared->frozen);
    }
    for (int part = BONES; part <= MORPHS; part++) {
        own->frozen_weights[part] =
            is_crowded ? shown->weights[part][OLDER] + shown->weights[part][NEWER] : 0;
    }
    own->older = is_crowded ? (sn_slot_playback){.clip = 0} : own->newer;
    own->newer = own->next;
    own->next.clip = 0;
}

/* Returns its weight for events and root motion. In the update that ends it that is the greatest that it had,
 * or else its last events would never fire. */
static double play_on(const sinew_animator *animator, sn_slot_playback *playback, double dt) {
    if (playback->age >= playback->seconds && playback->entry != SN_WAITING) {
        *playback = (sn_slot_playback){.clip = 0};
    }
    if (playback->clip == 0) {
        return 0;
    }
    const double before = playback->age;
    const bool ends = before + dt >= playback->seconds - SN_NEARLY;
    const double duration = animator->clips[(uint32_t)playback->clip - 1]->duration;
    playback->age = ends ? playback->seconds : before + dt;
    sn_walk_on(&playback->leg, ends ? copysign(2 * duration, playback->speed) : dt * playback->speed,
               duration, false);
    sn_note_move(&playback->entry, dt > 0 || ends);
    return envelope_at(playback,
                       ends ? fmin(fmax(before, playback->fade_in), playback->seconds) : playback->age);
}

static bool has_part(const sinew_animator *animator, const sn_slot_playback *playback, int part) {
    const sn_clip *clip = playback->clip != 0 ? animator->clips[(uint32_t)playback->clip - 1] : NULL;
    return clip && (part == MORPHS ? clip->has_morph_keys : clip->has_bone_keys || !clip->has_morph_keys);
}

static void take_requests(const slot *self, sinew_instance *instance, sn_slot_numbers *own) {
    if (own->stops != 0 && own->next_stop_seconds == 0) {
        clear(own);
    } else if (own->stops != 0 && (own->stop_seconds == 0 || own->next_stop_seconds < own->stop_left)) {
        scale_all(own, unstopped(own));
        own->stop_left = own->stop_seconds = own->next_stop_seconds;
    }
    own->stops = 0;
    if (own->next.clip != 0) {
        take_next(self, instance, own);
    }
}

static void update(const void *data, sinew_instance *instance, double dt) {
    const slot *self = data;
    const sinew_animator *animator = instance->animator;
    sn_slot_numbers *own = SN_AMONG(sn_slot_numbers, instance->numbers, self->shared->numbers);
    slot_inputs *shown = (slot_inputs *)(void *)(instance->inputs + self->inputs);
    if (own->newer.clip + own->next.clip + own->stops == 0 && shown->shares[BONES].weights[NEITHER] == 1) {
        return;
    }
    take_requests(self, instance, own);
    if (own->stop_seconds > 0 && (own->stop_left -= dt) <= SN_NEARLY) {
        clear(own);
    }
    const double played[2] = {play_on(animator, &own->older, dt), play_on(animator, &own->newer, dt)};
    const double left = 1 - ramp(own->newer.age, own->newer.fade_in);
    if (left == 0) {
        own->older = (sn_slot_playback){.clip = 0};
        own->frozen_weights[BONES] = own->frozen_weights[MORPHS] = 0;
    }
    for (int part = BONES; part <= MORPHS; part++) {
        const double frozen = own->frozen_weights[part];
        const float older =
            (float)(left * unstopped(own) * (has_part(animator, &own->older, part) ? played[OLDER] : frozen));
        const float newer =
            (float)(unstopped(own) * (has_part(animator, &own->newer, part) ? played[NEWER] : 0));
        shown->shares[part] = (sn_parts){{OLDER, NEWER, NEITHER}, {older, newer, 1 - older - newer}};
        shown->weights[part][OLDER] = own->older.age < own->older.seconds || frozen > 0 ? older : 0;
        shown->weights[part][NEWER] = own->newer.age < own->newer.seconds ? newer : 0;
    }
    shown->clips[OLDER] = (float)own->older.clip;
    shown->clips[NEWER] = (float)own->newer.clip;
}

/* ---- At load */

static uint32_t add_playback(sn_preparing *prep, uint32_t at) {
    sn_rewinds *legs = &prep->playing->legs;
    *SN_PUSH(prep->keep, legs->items, legs->count) = (sn_rewind){at + SN_LEG_TO, at};
    sn_player player = {.clip = SINEW_NONE,
                        .clip_number = SN_NUMBER_OF(at, sn_slot_playback, clip),
                        .leg = at,
                        .entry = SN_NUMBER_OF(at, sn_slot_playback, entry),
                        .has_legs = true,
                        .is_in_slot = true};
    return sn_add_player(prep, player);
}

/* In an inner file a name may stand for another clip than the game's handle of that name does. */
static const int32_t *listed_clips(const sn_preparing *prep, const sn_value *clips) {
    const sinew_animator *animator = prep->animator;
    sn_count_pairs(prep->load, clips->place, 1, (uint64_t)animator->clip_count, "a slot and a clip");
    int32_t *plays = SN_NEW(prep->keep, int32_t, animator->clip_count);
    for (const sn_value *clip = clips->items; clip < SN_END(clips->items, clips->count); clip++) {
        const sinew_clip handle =
            clip->index < animator->clip_count ? clip->index : sinew_find_clip(animator, clip->text);
        if (handle != SINEW_NONE) {
            plays[handle] = clip->index + 1;
        } else {
            sn_report(prep->load, SINEW_ERROR_NAME, clip->place,
                      "a game can only ask for the clips of the outermost file, which lacks this one");
        }
    }
    return plays;
}

static const int32_t *all_clips(const sn_preparing *prep) {
    static const char kind[] = "all clips";
    const sinew_animator *animator = prep->animator;
    const void **known = sn_memo_entry(prep->memo, (sn_memo_key){kind, .numbers = {prep->enabled}});
    if (!*known) {
        int32_t *plays = SN_NEW(prep->keep, int32_t, animator->clip_count);
        for (sinew_clip clip = 0; clip < animator->clip_count; clip++) {
            plays[clip] = clip + 1;
            /* A cut that failed has no clip, and the load goes on to find more errors. */
            if (prep->enabled && animator->clips[clip]) {
                sn_clip_mark_blocks(animator->clips[clip], prep->live_rows);
            }
        }
        *known = plays;
    }
    return *known;
}

static void declare_saved(const sn_preparing *prep, const slot *self) {
    const uint32_t numbers = self->shared->numbers;
    const uint32_t clip_count = (uint32_t)prep->animator->all_clip_count;
    const uint32_t playbacks[] = {SN_NUMBER_OF(numbers, sn_slot_numbers, older),
                                  SN_NUMBER_OF(numbers, sn_slot_numbers, newer),
                                  SN_NUMBER_OF(numbers, sn_slot_numbers, next)};
    for (size_t i = 0; i < SN_COUNT(playbacks); i++) {
        sn_bound_whole_number(prep, SN_NUMBER_OF(playbacks[i], sn_slot_playback, clip), clip_count);
        sn_bound_whole_number(prep, SN_NUMBER_OF(playbacks[i], sn_slot_playback, handle),
                              (uint32_t)prep->animator->clip_count - 1);
        sn_bound_number(prep, SN_NUMBER_OF(playbacks[i], sn_slot_playback, leg.to), 0, SN_MAX_CLIP_SECONDS);
    }
    for (uint32_t i = 0; i < 2; i++) {
        sn_bound_parts(prep, SN_INPUT_OF(self->inputs, slot_inputs, shares) + i * SN_PARTS_FLOATS,
                       NEITHER + 1);
        sn_bound_whole_input(prep, SN_INPUT_OF(self->inputs, slot_inputs, clips) + i, clip_count);
    }
}

/* A one-shot plays on while the state that its slot is in is over, so that it is not found waiting later. */
static void declare(sn_preparing *prep, const sn_value *rule, const sn_value *keys, void *data) {
    sn_playing *playing = prep->playing;
    slot *self = data;
    sn_slot *shared = SN_NEW(prep->keep, sn_slot, 1);
    shared->label = sn_label_of(prep, rule, &prep->file_states.slot_names, (int32_t)playing->slot_count);
    shared->numbers = SN_NEW_NUMBERS(prep, sn_slot_numbers);
    shared->fade_in = keys[FADE_IN].numbers[0];
    shared->fade_out = keys[FADE_OUT].numbers[0];
    shared->plays = keys[CLIPS].given ? listed_clips(prep, &keys[CLIPS]) : all_clips(prep);
    *self = (slot){.shared = shared,
                   .inputs = sn_new_inputs(prep, sizeof(slot_inputs) / sizeof(float)),
                   .is_additive = sn_flag(&keys[ADDITIVE]),
                   .fullest = SN_NEW(prep->keep, const slot *, 1)};
    self->players[OLDER] = add_playback(prep, SN_NUMBER_OF(shared->numbers, sn_slot_numbers, older));
    self->players[NEWER] = add_playback(prep, SN_NUMBER_OF(shared->numbers, sn_slot_numbers, newer));
    sn_declare_carried(prep, (sn_carried){SN_CARRIED_SLOT, .at = playing->slot_count}, NULL, NULL);
    playing->slots = sn_grow(prep->keep, playing->slots, playing->slot_count, sizeof(sn_slot *));
    playing->slots[playing->slot_count++] = shared;
    playing->poses_in_update = true;
    declare_saved(prep, self);
    if (self->is_additive && keys[SPACE].index == SN_SPACE_MODEL) {
        sn_report(prep->load, SINEW_ERROR_VALUE, keys[SPACE].place,
                  "an \"additive\" slot works in local space");
    }
    *SN_PUSH(prep->keep, playing->updaters, playing->updater_count) =
        (sn_updater){update, SN_COPY(prep->keep, slot, self, 1), SN_INPUT_ONE};
}

/* Slots that play the same clips on the same blocks share these. */
static const sn_sampler *const *samplers_for(const sn_preparing *prep, const slot *self,
                                             const sn_value *clips) {
    static const char kind[] = "samplers";
    const sinew_animator *animator = prep->animator;
    const sn_blocks *blocks = &self->blocks;
    const int32_t *plays = self->shared->plays;
    const void **known = sn_memo_entry(
        prep->memo, (sn_memo_key){kind, {plays, blocks->at}, {blocks->rotation_count, blocks->row_count}});
    if (*known) {
        return (const sn_sampler *const *)*known;
    }
    sn_count_pairs(prep->load, clips->place, (uint64_t)(clips->given ? clips->count : animator->clip_count),
                   (uint64_t)prep->skeleton->bone_count + (uint64_t)prep->skeleton->morph_count,
                   "a slot's clip and a bone or morph");
    const sn_sampler **samplers = SN_NEW(prep->keep, const sn_sampler *, animator->all_clip_count);
    for (sinew_clip handle = 0; handle < animator->clip_count; handle++) {
        const sn_value clip = {.index = plays[handle] - 1};
        if (clip.index != SINEW_NONE) {
            samplers[clip.index] = sn_sampler_for(prep, &clip, blocks, NULL);
        }
    }
    *known = (const void *)samplers;
    return samplers;
}

static void prepare(sn_preparing *prep, const sn_value *keys, sn_selection *selection, sn_rule *rule) {
    slot *self = rule->data;
    rule->blocks = self->blocks = sn_selected_blocks(prep, selection);
    if (keys[SPACE].index == SN_SPACE_MODEL) {
        const sn_model_space space = sn_plan_model_space(prep, selection, rule);
        self->space = SN_COPY(prep->keep, sn_model_space, &space, 1);
        const sn_blocks wider = sn_with_rotations_of(prep, &rule->blocks, &space.all);
        self->blocks = sn_shared_blocks(prep, &wider);
    }
    rule->evaluate = evaluate;
    self->blocks.weights = NULL;
    self->morph_rows = sn_morph_row_count(prep, &rule->blocks);
    self->scratch[0] = sn_scratch_pose(prep);
    self->scratch[1] = sn_scratch_pose(prep);
    self->clip_scratch = self->is_additive ? sn_scratch_pose(prep) : 0;
    self->reference_scratch = self->is_additive ? sn_scratch_pose(prep) : 0;
    self->samplers = samplers_for(prep, self, &keys[CLIPS]);
    *self->fullest = *self->fullest ? *self->fullest : self;

    sn_flow_as(prep, (sn_flow){.kind = SN_FLOW_SLOT, .at = self->inputs, .adds = self->is_additive});
    sn_add_clip_flow(prep, self->players[OLDER], &prep->level->live);
    sn_add_clip_flow(prep, self->players[NEWER], &prep->level->live);
    sn_close_flow(prep, sn_open_flow(prep, (sn_flow){.kind = SN_FLOW_PASS}), NULL);
}

static sn_insides insides(const void *data) {
    return (sn_insides){.slot = ((const slot *)data)->shared};
}

/* clang-format off */
static const char example[] = SN_JSON({
    "rules": [
        {"type": "animation", "clip": "Walk"},
        {"type": "slot", "name": "gesture", "bones": ["chest/"], "clips": ["Press"]}]});
/* clang-format on */

const sn_rule_type sn_slot_rule = {
    .name = "slot",
    .help = "Plays what the game asks for by `sinew_play`, once, fading in and out.",
    .keys = SN_KEYS(own_keys),
    .example = example,
    .data_size = sizeof(slot),
    .declare = declare,
    .prepare = prepare,
    .insides = insides};
