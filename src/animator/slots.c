/* A game's calls for one-shots. */
#include "animator/slots.h"

#include <sinew/playing.h>

int32_t sinew_slot_count(const sinew_animator *animator) {
    return animator->plan.playing ? (int32_t)animator->plan.playing->slot_count : 0;
}

static const sn_slot *slot_of(const sinew_animator *animator, sinew_slot slot) {
    return slot >= 0 && slot < sinew_slot_count(animator) ? animator->plan.playing->slots[slot] : NULL;
}

sinew_slot sinew_find_slot(const sinew_animator *animator, const char *name) {
    return animator->plan.playing ? sn_names_find(&animator->plan.playing->slot_names, name) : SINEW_NONE;
}

const char *sinew_slot_name(const sinew_animator *animator, sinew_slot slot) {
    const sn_slot *own = slot_of(animator, slot);
    return own ? own->label.name : NULL;
}

static double fade_of(float asked, double usual) {
    return asked == 0 ? usual : fmax(asked, 0);
}

/* Fades that would overlap are shortened, so that a short clip still shows in full. A clip of one pose lasts
 * for its fades. */
static sn_slot_playback playback_of(const sn_slot *slot, double duration, const sinew_play_options *options) {
    sn_slot_playback playback = {.entry = SN_WAITING,
                                 .speed = options->speed != 0 ? options->speed : 1,
                                 .weight = options->weight != 0 ? lanes_clamp(options->weight, 0, 1) : 1,
                                 .fade_in = fade_of(options->fade_in, slot->fade_in),
                                 .fade_out = fade_of(options->fade_out, slot->fade_out)};
    const double skipped = fmin(fmax(options->skip, 0), duration);
    const double fades = playback.fade_in + playback.fade_out;
    playback.leg.from = playback.leg.to = playback.speed > 0 ? skipped : duration - skipped;
    playback.seconds = duration > 0 ? (duration - skipped) / fabs(playback.speed) : fades;
    if (fades > playback.seconds) {
        playback.fade_in *= playback.seconds / fades;
        playback.fade_out *= playback.seconds / fades;
    }
    return playback;
}

bool sinew_play(sinew_instance *instance, sinew_slot slot, sinew_clip clip,
                const sinew_play_options *options) {
    const sinew_animator *animator = instance->animator;
    const sinew_play_options chosen = options ? *options : (sinew_play_options){.speed = 0};
    const sn_slot *own = slot_of(animator, slot);
    if (!own || clip < 0 || clip >= animator->clip_count || own->plays[clip] == 0 ||
        !isfinite((double)chosen.fade_in + chosen.fade_out + chosen.speed + chosen.skip + chosen.weight)) {
        return false;
    }
    sn_slot_numbers *numbers = SN_AMONG(sn_slot_numbers, instance->numbers, own->numbers);
    numbers->next = playback_of(own, animator->clips[own->plays[clip] - 1]->duration, &chosen);
    numbers->next.clip = own->plays[clip];
    numbers->next.handle = clip;
    return true;
}

bool sinew_stop(sinew_instance *instance, sinew_slot slot, float fade) {
    const sn_slot *own = slot_of(instance->animator, slot);
    if (!own || !(fade >= 0 && fade < INFINITY)) {
        return false;
    }
    sn_slot_numbers *numbers = SN_AMONG(sn_slot_numbers, instance->numbers, own->numbers);
    numbers->next.clip = 0;
    numbers->stops = 1;
    numbers->next_stop_seconds = fade;
    return true;
}

sinew_clip sinew_playing(const sinew_instance *instance, sinew_slot slot) {
    const sn_slot *own = slot_of(instance->animator, slot);
    if (!own) {
        return SINEW_NONE;
    }
    const sn_slot_numbers *numbers = SN_AMONG(const sn_slot_numbers, instance->numbers, own->numbers);
    if (numbers->next.clip != 0) {
        return (sinew_clip)numbers->next.handle;
    }
    return numbers->newer.age < numbers->newer.seconds ? (sinew_clip)numbers->newer.handle : SINEW_NONE;
}
