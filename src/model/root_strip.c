/* At each key the bone's model pose is split into a place on the ground and what is left. Both are joined by
 * straight lines, so keys are added until their product follows the clip in between as well. */
#include "model/root_strip.h"

#include "math/functions.h"
#include "model/pairs.h"
#include "model/root_path.h"

#define UPRIGHT_DEGREES 0.5
#define TUMBLING_DEGREES 120.0

/* Less than these is the rounding of keys. Lengths are shares of the model's size. */
#define NOISE_DEGREES 0.005
#define NOISE_LENGTH 5e-6

/* How far the product may stray between keys. */
#define STRAY_DEGREES 0.01
#define STRAY_LENGTH 2e-5

/* A clip that goes farther is left as it is. */
#define FARTHEST 1e30

enum { MOST_HALVINGS = 10, MOST_BONES_TRACED = 1 << 19 };

typedef struct root_key {
    sn_root_sample sample;
    double position[3]; /* in model space */
    sn_quat rotation;
    double twist, tilt; /* degrees from rest: about Y, and away from it */

    bool is_split;
    double split_degrees; /* the heading that it was split by */
    sn_motion place;
    float left_position[3]; /* local */
    sn_quat left_rotation;
    bool is_settled; /* the span to the next key follows the clip, and neither key has changed since */
} root_key;

typedef struct stripping {
    const sn_root_stripper *stripper;
    sn_sampler sampler;
    double rest_position[3];
    sn_quat rest_rotation;
    uint32_t count;
    root_key *keys;
    bool was_upright; /* when they were last split */
} stripping;

static sn_quat turn_about_y(double degrees) {
    double sine;
    double cosine;
    sn_sin_cos_degrees(degrees / 2, &sine, &cosine);
    return (sn_quat){0, (float)sine, 0, (float)cosine};
}

static double length_of(double x, double y, double z) {
    return sqrt(x * x + y * y + z * z);
}

static bool is_within_degrees(sn_quat a, sn_quat b, double degrees) {
    const sn_quat between = quat_mul(quat_inverse(a), b);
    return length_of(between.x, between.y, between.z) <= degrees * (SN_PI / 360);
}

/* Enough to compare with, but not yet to split. */
static void probe_at(const stripping *job, float seconds, root_key *key) {
    sn_trace_root(&job->stripper->tracer, &job->sampler, seconds, &key->sample);
    sn_position_in_model(key->sample.parent, key->sample.local_position, key->position);
    key->rotation = sn_rotation_in_model(key->sample.parent, key->sample.local_rotation);
}

static void find_angles(const stripping *job, root_key *key) {
    const sn_quat q = quat_mul(key->rotation, quat_inverse(job->rest_rotation));
    const double twist = 2 * sn_atan2_degrees(q.y, q.w);
    key->twist = fabs(twist) <= 180 ? twist : remainder(twist, 360);
    key->tilt = 2 * sn_atan2_degrees(length_of(q.x, 0, q.z), length_of(q.y, 0, q.w));
}

/* ---- Splitting the keys */

/* While the bone tumbles its twist means nothing, so the heading goes evenly from the last that is known to
 * the next, or is held if there is only one. */
static void unwrap_headings(const stripping *job) {
    root_key *const end = job->keys + job->count;
    root_key *known = NULL;
    for (root_key *key = job->keys; key < end; key++) {
        const double last = known ? known->place.degrees : 0;
        key->place.degrees = last;
        if (key->tilt > TUMBLING_DEGREES) {
            continue;
        }
        key->place.degrees = key->twist + 360 * floor((last - key->twist) / 360 + 0.5);
        for (root_key *gap = known ? known + 1 : job->keys; gap < key; gap++) {
            const double share = known ? ((double)gap->sample.seconds - known->sample.seconds) /
                                             ((double)key->sample.seconds - known->sample.seconds)
                                       : 1;
            gap->place.degrees = last + (key->place.degrees - last) * share;
        }
        known = key;
    }
}

static void find_headings(const stripping *job, bool is_upright) {
    if (!job->stripper->takes_heading) {
        return;
    }
    unwrap_headings(job);
    const double first = job->keys[0].place.degrees;
    const double kept = is_upright && fabs(first) > NOISE_DEGREES ? 0 : first;
    bool turns = false;
    for (uint32_t i = 0; i < job->count; i++) {
        turns |= fabs(job->keys[i].place.degrees - first) > NOISE_DEGREES;
    }
    for (uint32_t i = 0; i < job->count; i++) {
        job->keys[i].place.degrees = (turns ? job->keys[i].place.degrees : first) - kept;
    }
}

/* `stand` is where the bone stays. */
static void split_key(root_key *key, const double stand[3]) {
    const sn_root_sample *sample = &key->sample;
    const double degrees = key->place.degrees;
    const sn_motion swung = sn_motion_then((sn_motion){0, 0, degrees}, (sn_motion){stand[0], stand[2], 0});
    key->place = (sn_motion){key->position[0] - swung.x, key->position[2] - swung.z, degrees};

    memcpy(key->left_position, sample->local_position, sizeof key->left_position);
    sn_move_in_parent(sample->parent,
                      (const double[3]){stand[0] - key->position[0], 0, stand[2] - key->position[2]},
                      key->left_position);
    key->left_rotation =
        degrees == 0 ? sample->local_rotation
                     : sn_rotation_in_parent(sample->parent, quat_mul(turn_about_y(-degrees), key->rotation));
}

/* New keys may change the headings and the stand, and so the keys that were there. */
static void split_keys(stripping *job) {
    bool is_upright = true;
    for (uint32_t i = 0; i < job->count; i++) {
        is_upright &= job->keys[i].tilt <= UPRIGHT_DEGREES;
    }
    find_headings(job, is_upright);
    for (uint32_t i = 0; i < job->count; i++) {
        root_key *key = &job->keys[i];
        const double degrees = key->place.degrees;
        if (key->is_split && is_upright == job->was_upright && degrees == key->split_degrees &&
            !signbit(degrees) == !signbit(key->split_degrees)) {
            continue;
        }
        split_key(key, is_upright ? job->rest_position : job->keys[0].position);
        key->is_split = true;
        key->split_degrees = degrees;
        key->is_settled = job->keys[i > 0 ? i - 1 : 0].is_settled = false;
    }
    job->was_upright = is_upright;
}

/* ---- Adding keys */

static double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

/* What a sample cannot resolve: the last bits of a position, and the steps of time between frames. */
static double blur_between(const stripping *job, const root_key *from, const root_key *to) {
    const double *a = from->position;
    const double *b = to->position;
    const double steps = job->sampler.grid.frame_keys > 0 ? 1.0 / SN_FRACTION_ONE : 0;
    return 1e-6 * length_of(a[0], a[1], a[2]) +
           (1e-6 + steps) * length_of(b[0] - a[0], b[1] - a[1], b[2] - a[2]);
}

/* Whether the product of a key and the next follows the clip at a time between them. */
static bool follows(const stripping *job, const root_key *from, const root_key *real) {
    const root_key *to = from + 1;
    const sn_parent_frame *parent = real->sample.parent;
    const double share = ((double)real->sample.seconds - from->sample.seconds) /
                         ((double)to->sample.seconds - from->sample.seconds);
    const sn_motion place = {mix(from->place.x, to->place.x, share), mix(from->place.z, to->place.z, share),
                             mix(from->place.degrees, to->place.degrees, share)};
    float local[3];
    for (int axis = 0; axis < 3; axis++) {
        local[axis] = (float)mix(from->left_position[axis], to->left_position[axis], share);
    }
    double left[3];
    sn_position_in_model(parent, local, left);
    const sn_motion moved = sn_motion_then(place, (sn_motion){left[0], left[2], 0});
    const double gap =
        length_of(moved.x - real->position[0], left[1] - real->position[1], moved.z - real->position[2]);

    const sn_quat rotation =
        sn_rotation_in_model(parent, quat_slerp(from->left_rotation, to->left_rotation, (float)share));
    return gap <= STRAY_LENGTH * job->stripper->model_size + blur_between(job, from, to) &&
           is_within_degrees(quat_mul(turn_about_y(place.degrees), rotation), real->rotation, STRAY_DEGREES);
}

static float time_into(const root_key *key, float parts) {
    return key[0].sample.seconds + (key[1].sample.seconds - key[0].sample.seconds) / parts;
}

/* A curve that eases in and out crosses the straight line halfway, so the first quarter is tried too. */
static bool span_follows(const stripping *job, const root_key *key) {
    const float half = time_into(key, 2);
    if (half <= key[0].sample.seconds || half >= key[1].sample.seconds) {
        return true;
    }
    root_key probes[2];
    probe_at(job, half, &probes[0]);
    probe_at(job, time_into(key, 4), &probes[1]);
    return follows(job, key, &probes[0]) && follows(job, key, &probes[1]);
}

/* Halves each span that strays. False if none does. */
static bool add_keys(stripping *job, sn_arena *arena) {
    root_key *const last = job->keys + job->count - 1;
    uint32_t count = job->count;
    for (root_key *key = job->keys; key < last; key++) {
        key->is_settled = key->is_settled || span_follows(job, key);
        count += !key->is_settled;
    }
    if (count == job->count) {
        return false;
    }
    root_key *const keys = SN_NEW(arena, root_key, count);
    root_key *next = keys;
    for (const root_key *key = job->keys; key <= last; key++) {
        *next++ = *key;
        if (key < last && !key->is_settled) {
            probe_at(job, time_into(key, 2), next);
            find_angles(job, next++);
        }
    }
    job->keys = keys;
    job->count = count;
    return true;
}

static bool is_in_reach(const stripping *job) {
    bool is_near = length_of(job->rest_position[0], job->rest_position[1], job->rest_position[2]) < FARTHEST;
    for (const root_key *key = job->keys; key < job->keys + job->count; key++) {
        is_near &= length_of(key->position[0], key->position[1], key->position[2]) < FARTHEST;
    }
    return is_near;
}

static void count_keys(const stripping *job, sn_load *load) {
    sn_count_pairs(load, NULL, job->count, (uint64_t)job->stripper->tracer.depth,
                   "a key of root motion and a bone above the root");
}

static void find_keys(stripping *job, float duration, sn_arena *work) {
    const sn_root_tracer *tracer = &job->stripper->tracer;
    const float *times = sn_root_key_times(tracer, &job->sampler, duration, &job->count, work);
    count_keys(job, work->load);
    sn_arena *arenas[] = {sn_arena_child(work), sn_arena_child(work)};
    job->keys = SN_NEW(arenas[1], root_key, job->count);
    for (uint32_t i = 0; i < job->count; i++) {
        probe_at(job, times[i], &job->keys[i]);
    }
    for (uint32_t i = 0; i < job->count; i++) {
        find_angles(job, &job->keys[i]);
    }
    split_keys(job);
    for (int pass = 0; pass < MOST_HALVINGS; pass++) {
        sn_arena_free(arenas[pass % 2]);
        if ((uint64_t)job->count * (uint64_t)tracer->depth > MOST_BONES_TRACED ||
            !add_keys(job, arenas[pass % 2])) {
            return;
        }
        count_keys(job, work->load);
        split_keys(job);
    }
}

/* ---- Writing the clip */

static bool ever_leaves(const stripping *job, sn_motion place) {
    bool leaves = false;
    for (const root_key *key = job->keys; key < job->keys + job->count; key++) {
        leaves |= key->place.degrees != place.degrees ||
                  length_of(key->place.x - place.x, 0, key->place.z - place.z) >
                      NOISE_LENGTH * job->stripper->model_size;
    }
    return leaves;
}

static const sn_root_path *path_of(const stripping *job, sn_arena *keep, sn_arena *work) {
    double *times = SN_NEW(work, double, job->count);
    sn_motion *places = SN_NEW(work, sn_motion, job->count);
    for (uint32_t i = 0; i < job->count; i++) {
        times[i] = job->keys[i].sample.seconds;
        places[i] = job->keys[i].place;
        /* A step comes where a clock, rounded to a float, makes the pose take it. */
        if (i > 1 && nextafterf(job->keys[i].sample.seconds, 0) == job->keys[i - 1].sample.seconds) {
            times[i - 1] = times[i] = (times[i - 1] + times[i]) / 2;
        }
    }
    return sn_path_through(times, places, job->count, keep);
}

/* Parts 0 to 2 are the axes of the position. */
enum { ROTATION_PART = 3, PARTS };

/* Whether what is left at a key is the same, in one part, as a local position and rotation. */
static bool leaves_same(const stripping *job, const root_key *key, int part, const float *position,
                        sn_quat rotation) {
    if (part == ROTATION_PART) {
        return is_within_degrees(key->left_rotation, rotation, NOISE_DEGREES);
    }
    const double(*m)[4] = key->sample.parent->matrix;
    const double gap = fabs((double)key->left_position[part] - position[part]) *
                       length_of(m[0][part], m[1][part], m[2][part]);
    return gap <= NOISE_LENGTH * job->stripper->model_size;
}

typedef struct writing {
    sn_clip *clip;
    sn_track *tracks;
    sn_keyed_block *keyed;
    const float *times; /* of the keys, once a track needs them */
    sn_arena *keep;
} writing;

static float *keep_floats(const writing *out, size_t count) {
    out->clip->bytes += count * sizeof(float);
    return SN_NEW(out->keep, float, count);
}

static void put_track(const writing *out, sn_track track) {
    sn_clip *clip = out->clip;
    uint32_t i = 0;
    while (i < clip->changes.track_count && out->tracks[i].at != track.at) {
        i++;
    }
    clip->changes.track_count += i == clip->changes.track_count;
    out->tracks[i] = track;

    i = 0;
    while (i < clip->keyed_count && out->keyed[i].row != track.at / SN_ROW) {
        i++;
    }
    clip->keyed_count += i == clip->keyed_count;
    out->keyed[i] = (sn_keyed_block){track.at / SN_ROW & 0xFFFFFFU,
                                     (out->keyed[i].lanes | 1U << track.at % SN_ROW) & 0xFFU};
}

static const float *times_of(const stripping *job, writing *out) {
    if (!out->times) {
        float *times = keep_floats(out, job->count);
        for (uint32_t i = 0; i < job->count; i++) {
            times[i] = job->keys[i].sample.seconds;
        }
        out->times = times;
    }
    return out->times;
}

static void write_part(const stripping *job, writing *out, int part) {
    static const float at_once = 0;
    bool is_as_it_was = true;
    bool is_constant = true;
    for (const root_key *key = job->keys; key < job->keys + job->count; key++) {
        is_as_it_was &= leaves_same(job, key, part, key->sample.local_position, key->sample.local_rotation);
        is_constant &= leaves_same(job, key, part, job->keys->left_position, job->keys->left_rotation);
    }
    if (is_as_it_was) {
        return;
    }
    const uint32_t count = is_constant ? 1 : job->count;
    const uint32_t width = part == ROTATION_PART ? 4 : 1;
    float *values = keep_floats(out, (size_t)count * width);
    for (size_t i = 0; i < count; i++) {
        const sn_quat q = job->keys[i].left_rotation;
        const float rotation[] = {q.x, q.y, q.z, q.w};
        memcpy(values + i * width, part == ROTATION_PART ? rotation : &job->keys[i].left_position[part],
               width * sizeof(float));
    }
    const sn_root_tracer *tracer = &job->stripper->tracer;
    const uint32_t at = sn_bone_at(tracer->chain[tracer->depth - 1]) +
                        (part == ROTATION_PART ? SN_ROTATION_AT : SN_POSITION_AT + (uint32_t)part * SN_ROW);
    put_track(out, (sn_track){at, (int32_t)width, width, count, SN_LINEAR,
                              is_constant ? &at_once : times_of(job, out), values});
}

static sn_clip *write_clip(const stripping *job, const sn_clip *clip, sn_arena *keep) {
    writing out = {.clip = SN_COPY(keep, sn_clip, clip, 1),
                   .tracks = SN_NEW(keep, sn_track, clip->changes.track_count + PARTS),
                   .keyed = SN_NEW(keep, sn_keyed_block, clip->keyed_count + PARTS),
                   .keep = keep};
    out.clip->changes.tracks =
        memcpy(out.tracks, clip->changes.tracks, clip->changes.track_count * sizeof(sn_track));
    out.clip->keyed = memcpy(out.keyed, clip->keyed, clip->keyed_count * sizeof(sn_keyed_block));
    for (int part = 0; part < PARTS; part++) {
        write_part(job, &out, part);
    }
    return out.clip;
}

const sn_clip *sn_strip_root(const sn_root_stripper *stripper, const sn_clip *clip, sn_arena *keep,
                             sn_arena *scratch) {
    const sn_root_tracer *tracer = &stripper->tracer;
    sn_arena *work = sn_arena_child(scratch);
    const sn_root_sample rest = sn_start_tracing(tracer, work);
    stripping job = {.stripper = stripper,
                     .sampler = sn_sampler_for_blocks(clip, &tracer->blocks, tracer->skeleton, work, work),
                     .rest_rotation = sn_rotation_in_model(rest.parent, rest.local_rotation)};
    sn_position_in_model(rest.parent, rest.local_position, job.rest_position);
    find_keys(&job, clip->duration, work);
    if (is_in_reach(&job) && ever_leaves(&job, (sn_motion){0})) {
        sn_clip *stripped = write_clip(&job, clip, keep);
        stripped->root_path = ever_leaves(&job, job.keys[0].place) ? path_of(&job, keep, work) : NULL;
        clip = stripped;
    }
    sn_arena_free(work);
    return clip;
}
