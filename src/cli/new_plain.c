/* The animator for a model that does not walk, from the names of its clips alone. */
#include <string.h>

#include "cli/new.h"
#include "cli/output.h"

/* A gait's number is the speed that it plays at. */
enum { IDLE, WALK, RUN, GAIT_COUNT, MOST_WORDS = 3 };

static const struct {
    const char *name;
    const char *words[MOST_WORDS]; /* that its clip's name may have, the best first */
} gaits[GAIT_COUNT] = {{"idle", {"idle", "stand"}}, {"walk", {"walk"}}, {"run", {"run", "jog", "sprint"}}};

/* The file in parts. Each list has a line for each item. */
typedef struct draft {
    sn_arena *arena;
    const char *comment;
    const char *controllers, *links, *rules;
} draft;

static void add(const draft *file, const char **list, const char *item) {
    *list = sn_format(file->arena, "%s%s\n    %s", *list, **list ? "," : "", item);
}

/* The shortest name is the plainest: "Walk" rather than "Walk_Backwards". A clip beats a single pose. */
static bool is_plainer(const sinew_clip_info *clip, const sinew_clip_info *other) {
    if ((clip->duration > 0) != (other->duration > 0)) {
        return clip->duration > 0;
    }
    return strlen(clip->name) < strlen(other->name);
}

/* NULL if no clip's name fits. */
static const sinew_clip_info *clip_for(const sinew_animator *animator, int gait) {
    const sinew_clip_info *best = NULL;
    for (int word = 0; word < MOST_WORDS && gaits[gait].words[word] && !best; word++) {
        for (sinew_clip i = 0; i < sinew_clip_count(animator); i++) {
            const sinew_clip_info *clip = sinew_get_clip(animator, i);
            if (sn_starts_a_word(gaits[gait].words[word], clip->name) && (!best || is_plainer(clip, best))) {
                best = clip;
            }
        }
    }
    return best;
}

static void add_link(draft *file, const char *name, const char *curve) {
    add(file, &file->links,
        sn_format(file->arena, "\"%s\": {\"controller\": \"speed\", \"curve\": %s}", name, curve));
}

static void add_animation(draft *file, const char *name, const sinew_clip_info *clip, const char *more_keys) {
    add(file, &file->rules,
        sn_format(file->arena, "{\"type\": \"animation\", \"name\": \"%s\", \"clip\": %s%s}", name,
                  sn_quoted(file->arena, clip->name), more_keys));
}

/* Both clips then go through their cycles at one rate, whatever the speed, so their steps stay together. */
static bool add_paces(draft *file, const sinew_clip_info *walk, const sinew_clip_info *run) {
    const double ratio = walk && run && run->duration > 0 ? (double)walk->duration / run->duration : 0;
    if (ratio < 0.25 || ratio > 4 || ratio == 1) {
        return false;
    }
    add_link(file, "walk_pace", sn_format(file->arena, "[[1, 1], [2, %.6g]]", ratio));
    add_link(file, "run_pace", sn_format(file->arena, "[[1, %.6g], [2, 1]]", 1 / ratio));
    file->comment = sn_format(file->arena, "%s The pace links keep walk and run in step.", file->comment);
    return true;
}

static void draft_gaits(draft *file, const sinew_clip_info *const clips[GAIT_COUNT], int slowest,
                        int fastest) {
    sn_arena *arena = file->arena;
    file->comment = "Rules apply in order: as speed rises, each clip fades in over those before it.";
    const bool paced = add_paces(file, clips[WALK], clips[RUN]);
    const char *meaning = "";
    for (int gait = slowest, previous = slowest; gait <= fastest; gait++) {
        if (!clips[gait]) {
            continue;
        }
        const char *name = gaits[gait].name;
        const char *keys = paced && gait != IDLE ? sn_format(arena, ", \"speed\": \"%s_pace\"", name) : "";
        if (gait != slowest) {
            add_link(file, sn_format(arena, "%s_weight", name),
                     sn_format(arena, "[[%d, 0], [%d, 1]]", previous, gait));
            keys = sn_format(arena, ", \"weight\": \"%s_weight\"%s", name, keys);
        }
        add_animation(file, name, clips[gait], keys);
        meaning = sn_format(arena, "%s%s%s at %d", meaning, sn_comma(gait - slowest), name, gait);
        previous = gait;
    }
    add(file, &file->controllers,
        sn_format(arena, "\"speed\": {\"range\": [%d, %d], \"smooth\": 0.15, \"comment\": \"%s\"}", slowest,
                  fastest, meaning));
}

static void draft_turn(draft *file, const sinew_model *model) {
    file->comment = "The model has no clips. \\\"libraries\\\" can bring some in from other files.";
    if (sinew_bone_count(model) == 0) {
        return;
    }
    const sinew_skin_info *skin = sinew_get_skin(model, 0);
    sinew_bone top = skin && skin->joint_count > 0 ? skin->joints[0] : 0;
    while (sinew_get_bone(model, top)->parent != SINEW_NONE) {
        top = sinew_get_bone(model, top)->parent;
    }
    add(file, &file->controllers, "\"turn\": {\"range\": [-180, 180], \"comment\": \"degrees\"}");
    add(file, &file->rules,
        sn_format(
            file->arena,
            "{\"type\": \"bone_rotator\", \"bones\": [%s], \"axis\": [0, 1, 0], \"angle\": [-180, 180], "
            "\"amount\": \"turn\"}",
            sn_quoted(file->arena, sinew_get_bone(model, top)->name)));
}

static draft draft_for(sn_arena *arena, const sn_subject *subject) {
    draft file = {arena, "Plays one clip in a loop. `sinew info` lists them all.", "", "", ""};
    const sinew_clip_info *clips[GAIT_COUNT];
    int slowest = GAIT_COUNT;
    int fastest = -1;
    for (int gait = 0; gait < GAIT_COUNT; gait++) {
        clips[gait] = clip_for(subject->animator, gait);
        if (clips[gait]) {
            slowest = gait < slowest ? gait : slowest;
            fastest = gait;
        }
    }
    if (slowest < fastest) {
        draft_gaits(&file, clips, slowest, fastest);
    } else if (slowest == fastest) {
        add_animation(&file, gaits[slowest].name, clips[slowest], "");
    } else if (sinew_clip_count(subject->animator) > 0) {
        add_animation(&file, "play", sinew_get_clip(subject->animator, 0), "");
    } else {
        draft_turn(&file, subject->model);
    }
    return file;
}

static const char *closed(const draft *file, const char *list) {
    return *list ? sn_format(file->arena, "%s\n  ", list) : "";
}

const char *sn_plain_animator(const sn_subject *subject, const char *sources, sn_arena *arena) {
    const draft file = draft_for(arena, subject);
    return sn_format(arena,
                     "{\n  \"version\": 1,\n  \"comment\": \"%s\",\n%s"
                     "  \"controllers\": {%s},\n  \"links\": {%s},\n  \"rules\": [%s]\n}\n",
                     file.comment, sources, closed(&file, file.controllers), closed(&file, file.links),
                     closed(&file, file.rules));
}
