#include "support/animating.h"

#include <stdlib.h>
#include <string.h>

#include "support/clip_player.h"
#include "support/tiny_gltf.h"

enum { MOST_KEPT = 256 };

static sinew_animator *animators[MOST_KEPT];
static sinew_instance *instances[MOST_KEPT];
static int kept_count;

static void destroy_kept(void) {
    while (kept_count-- > 0) {
        sinew_instance_destroy(instances[kept_count]);
        sinew_animator_destroy(animators[kept_count]);
    }
}

static actor keep_actor(sinew_animator *own, const sinew_animator *animator,
                        const sinew_instance_options *options) {
    ck_assert(kept_count < MOST_KEPT && (kept_count > 0 || atexit(destroy_kept) == 0));
    const actor doll = {animator, sinew_instance_create(animator, options)};
    ck_assert_ptr_nonnull(doll.instance);
    animators[kept_count] = own;
    instances[kept_count++] = doll.instance;
    return doll;
}

const char *one_channel_clip(const char *name, int node, const char *path, const char *times,
                             const char *values) {
    return text("{'name':'%s','channels':[{'sampler':0,'target':{'node':%d,'path':'%s'}}],"
                "'samplers':[{'input':<SCALAR f32 %s>,'output':<%s>}]}",
                name, node, path, times, values);
}

static const char doll_parts[] =
    "'nodes':[{'name':'hips','children':[1,3]},{'name':'spine','translation':[0,1,0],'children':[2]},"
    "{'name':'head','translation':[0,1,0]},{'name':'leg','translation':[0,-1,0]},{'name':'face','mesh':0}],"
    "'skins':[{'joints':[0,1,2,3]}],"
    "'meshes':[{'weights':[0,0.25],'extras':{'targetNames':['smile','blink']},'primitives':[{'mode':0,"
    "'attributes':{'POSITION':<VEC3 f32 0 0 0>},"
    "'targets':[{'POSITION':<VEC3 f32 1 0 0>},{'POSITION':<VEC3 f32 0 1 0>}]}]}]";

static const char clip_ten[] =
    "{'name':'Ten','samplers':[{'input':<SCALAR f32 0>,'output':<VEC3 f32 10 0 0>}],'channels':["
    "{'sampler':0,'target':{'node':0,'path':'translation'}},"
    "{'sampler':0,'target':{'node':1,'path':'translation'}},"
    "{'sampler':0,'target':{'node':2,'path':'translation'}},"
    "{'sampler':0,'target':{'node':3,'path':'translation'}}]}";

static const char clip_all[] = "{'name':'All','samplers':["
                               "{'input':<SCALAR f32 0>,'output':<VEC3 f32 4 0 0>},"
                               "{'input':<SCALAR f32 0>,'output':<VEC4 f32 0 0.70710678 0 0.70710678>},"
                               "{'input':<SCALAR f32 0>,'output':<VEC3 f32 2 2 2>},"
                               "{'input':<SCALAR f32 0>,'output':<SCALAR f32 1 1>}],'channels':["
                               "{'sampler':0,'target':{'node':0,'path':'translation'}},"
                               "{'sampler':1,'target':{'node':0,'path':'rotation'}},"
                               "{'sampler':2,'target':{'node':0,'path':'scale'}},"
                               "{'sampler':3,'target':{'node':4,'path':'weights'}}]}";

const char *write_doll(const char *more_clips) {
    return write_text(
        "doll.gltf",
        tiny_gltf(
            text("%s,'animations':[%s,%s,%s,%s,%s,%s,%s%s%s]", doll_parts,
                 one_channel_clip("Slide", 0, "translation", "0 1", "VEC3 f32 0 0 0 10 0 0"),
                 one_channel_clip("Turn", 0, "rotation", "0 2", "VEC4 f32 0 0 0 1 0 0.70710678 0 0.70710678"),
                 one_channel_clip("Grow", 0, "scale", "0 1", "VEC3 f32 1 1 1 3 3 3"),
                 one_channel_clip("Smile", 4, "weights", "0 1", "SCALAR f32 0 0.5 1 0.5"), clip_ten,
                 one_channel_clip("Five", 0, "translation", "0", "VEC3 f32 5 0 0"), clip_all,
                 more_clips ? "," : "", more_clips ? more_clips : "")));
}

actor animate_model(const char *model_path, const char *members) {
    const char *file = json(text("{'model':'%s','precision':0,%s}", model_path, members));
    sinew_error error;
    sinew_animator *animator =
        sinew_animator_load_memory(file, strlen(file), temp_path("hero.json"), NULL, &error);
    ck_assert_msg(animator, "%s", error.message);
    return keep_actor(animator, animator, NULL);
}

actor animate(const char *members) {
    return animate_model(write_doll(NULL), members);
}

actor animate_rules(const char *rules) {
    const actor doll = animate(text("'controllers':{'c':{}},'rules':[%s]", rules));
    sinew_update(doll.instance, 0);
    return doll;
}

actor another_actor(actor first, const sinew_instance_options *options) {
    return keep_actor(NULL, first.animator, options);
}

sinew_controller controller_named(actor doll, const char *name) {
    const sinew_controller controller = sinew_find_controller(doll.animator, name);
    ck_assert_msg(controller != SINEW_NONE, "there is no controller %s", name);
    return controller;
}

float value_of(actor doll, const char *controller) {
    return sinew_value(doll.instance, controller_named(doll, controller));
}

void show_with(actor doll, const char *controller, float value) {
    ck_assert(sinew_set(doll.instance, controller_named(doll, controller), value));
    sinew_update(doll.instance, 0);
}

sinew_transform local_of(actor doll, const char *bone) {
    const sinew_bone index = sinew_find_bone(sinew_animator_model(doll.animator), bone);
    ck_assert_msg(index != SINEW_NONE, "there is no bone %s", bone);
    return sinew_local_pose(doll.instance)[index];
}

float x_of(actor doll, const char *bone) {
    return local_of(doll, bone).position[0];
}

float morph_of(actor doll, int32_t morph) {
    return sinew_morph_weights(doll.instance)[morph];
}

double degrees_from_yaw(actor doll, const char *bone, double degrees) {
    const double half = degrees * acos(-1) / 360;
    const sinew_transform local = local_of(doll, bone);
    return degrees_between(local.rotation, (const float[4]){0, (float)sin(half), 0, (float)cos(half)});
}

static void note_problem(void *user, const sinew_error *problem) {
    load_report *report = user;
    report->errors += problem->status != SINEW_WARNING;
    report->warnings += problem->status == SINEW_WARNING;
    const char *folder = temp_path("");
    const size_t skipped = strncmp(problem->message, folder, strlen(folder)) == 0 ? strlen(folder) : 0;
    report->messages = text("%s%s\n", report->messages, problem->message + skipped);
}

load_report try_animator(const char *quoted_json) {
    load_report report = {.messages = ""};
    const char *file = json(quoted_json);
    write_doll(NULL);
    sinew_animator *animator = sinew_animator_load_memory(
        file, strlen(file), temp_path("hero.json"),
        &(sinew_load_options){.report = note_problem, .report_user = &report}, &report.first);
    report.loaded = animator != NULL;
    sinew_animator_destroy(animator);
    ck_assert_msg(report.loaded == (report.errors == 0), "%s", report.messages);
    return report;
}
