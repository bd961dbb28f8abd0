#include <inttypes.h>
#include <string.h>

#include "base/names.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/playback.h"
#include "render/png.h"
#include "render/posing.h"
#include "render/sheet.h"

enum { DEFAULT_FRAMES = 12, MOST_LABELLED_CONTROLLERS = 5 };

typedef struct shoot {
    sn_call *call;
    const sn_playback *playback;
    sn_figure figure;
    int32_t wanted, taken;
    sn_shot *shots;
    const float **values; /* per shot, those of all controllers */
} shoot;

static void read_view(sn_call *call, sn_sheet_options *options) {
    static const struct {
        const char *name;
        float yaw, pitch;
    } views[] = {{"front", 0, 6}, {"side", 90, 6}, {"back", 180, 6}, {"top", 0, 90}};
    const char *text = sn_given(call, "--view");
    if (!text) {
        return;
    }
    for (size_t i = 0; i < SN_COUNT(views); i++) {
        if (sn_same_word(views[i].name, text)) {
            options->yaw = views[i].yaw;
            options->pitch = views[i].pitch;
            return;
        }
    }
    const sn_number_list angles = sn_parse_numbers(call, text, ',');
    if (angles.count != 2) {
        sn_bad_call(call, "--view takes front, side, back, top or YAW,PITCH in degrees, not \"%s\"", text);
    }
    options->yaw = remainderf(angles.values[0], 360);
    options->pitch = remainderf(angles.values[1], 360);
}

static bool is_side(float pixels) {
    return pixels >= SN_MIN_FRAME_SIDE && pixels <= SN_MAX_FRAME_SIDE && pixels == floorf(pixels);
}

static void read_size(sn_call *call, sn_sheet_options *options) {
    const char *text = sn_given(call, "--size");
    if (!text) {
        return;
    }
    const sn_number_list sides = sn_parse_numbers(call, text, strchr(text, 'X') ? 'X' : 'x');
    if (sides.count != 2 || !is_side(sides.values[0]) || !is_side(sides.values[1])) {
        sn_bad_call(call, "--size takes WIDTHxHEIGHT, each from %d to %d, not \"%s\"", SN_MIN_FRAME_SIDE,
                    SN_MAX_FRAME_SIDE, text);
    }
    options->width = (int32_t)sides.values[0];
    options->height = (int32_t)sides.values[1];
}

/* All that needs no file. */
static sn_sheet_options read_options(sn_call *call) {
    sn_refuse_both(call, "--socket", "--view");
    sn_refuse_both(call, "--socket", "--zoom");
    sn_refuse_without(call, "--span", "--zoom");
    sn_sheet_options options = {.yaw = 35,
                                .pitch = 15,
                                .columns = sn_given_whole(call, "--columns", 1, SN_MAX_FRAMES, 0),
                                .span = sn_given_amount(call, "--span", 0),
                                .skeleton = sn_given(call, "--skeleton") != NULL};
    read_view(call, &options);
    read_size(call, &options);
    return options;
}

static const char *title_of(sn_call *call, const sn_subject *subject) {
    static const char *const shown[][2] = {
        {"--clip", "clip "}, {"--set", ""}, {"--detail", "detail "}, {"--socket", "through "}};
    const char *title = sn_file_name(subject->path);
    for (int32_t i = 0; i < call->argument_count; i++) {
        const sn_argument *argument = &call->arguments[i];
        for (size_t j = 0; j < SN_COUNT(shown); j++) {
            if (strcmp(argument->option->name, shown[j][0]) == 0) {
                title = sn_format(call->arena, "%.200s    %s%s", title, shown[j][1], argument->value);
            }
        }
    }
    return sn_printable(call->arena, title);
}

static void add_markers(const shoot *session, sn_shot *shot) {
    const sinew_animator *animator = session->playback->subject.animator;
    sn_marker *markers = NULL;
    for (sinew_controller i = 0; i < sinew_controller_count(animator); i++) {
        const sinew_controller_info *controller = sinew_get_controller(animator, i);
        const float *point = session->playback->vectors[i];
        if (controller->vector_size == 3) {
            *SN_PUSH(session->call->arena, markers, shot->marker_count) =
                (sn_marker){controller->name, SN_VEC3(point[0], point[1], point[2])};
        }
    }
    shot->markers = markers;
}

/* Evenly from the first update to the last; the last alone if there is to be one frame. */
static uint64_t next_update_to_show(const shoot *session) {
    const uint64_t last = session->playback->update_count - 1;
    const uint64_t gaps = (uint64_t)session->wanted - 1;
    return gaps == 0 ? last : (last * session->taken + gaps / 2) / gaps;
}

static void take_shot(void *context, sn_moment moment) {
    shoot *session = context;
    if (moment.update != next_update_to_show(session)) {
        return;
    }
    sn_arena *arena = session->call->arena;
    const sn_playback *playback = session->playback;
    const sinew_animator *animator = playback->subject.animator;
    sn_shot *shot = &session->shots[session->taken];
    *shot = sn_shot_of(arena, &session->figure, animator, playback->instance);
    shot->label = sn_format(arena, "%" PRIu64 ":  %.3f s%s", moment.update + 1, moment.seconds,
                            sn_activities(arena, playback, "\n"));
    if (sn_given(session->call, "--markers")) {
        add_markers(session, shot);
    }
    if (sinew_root_motion_bone(animator) != SINEW_NONE) {
        sn_place_shot(arena, &session->figure, playback->subject.model, &playback->place, shot);
        shot->label = sn_format(arena, "%s\nat %.2f, %.2f", shot->label, shot->origin.x, shot->origin.z);
    }
    float *values = SN_NEW(arena, float, sinew_controller_count(animator));
    for (sinew_controller i = 0; i < sinew_controller_count(animator); i++) {
        values[i] = sinew_value(playback->instance, i);
    }
    session->values[session->taken++] = values;
}

static bool changes(const shoot *session, sinew_controller controller) {
    for (int32_t i = 1; i < session->taken; i++) {
        if (session->values[i][controller] != session->values[0][controller]) {
            return true;
        }
    }
    return false;
}

/* Smoothing leaves a controller a hair away from 0 for a long time. */
static float tidy_value(const shoot *session, int32_t frame, sinew_controller controller) {
    float largest = 0;
    for (int32_t i = 0; i < session->taken; i++) {
        largest = fmaxf(largest, fabsf(session->values[i][controller]));
    }
    const float value = session->values[frame][controller];
    return fabsf(value) < largest / 1000 ? 0 : value;
}

/* Adds a line to each label for the first few controllers that tell the frames apart. */
static void label_controllers(const shoot *session) {
    sn_arena *arena = session->call->arena;
    const sinew_animator *animator = session->playback->subject.animator;
    int32_t lines = 0;
    for (sinew_controller i = 0; i < sinew_controller_count(animator) && lines < MOST_LABELLED_CONTROLLERS;
         i++) {
        if (changes(session, i)) {
            lines++;
            const char *name = sn_printable(arena, sinew_get_controller(animator, i)->name);
            for (int32_t frame = 0; frame < session->taken; frame++) {
                sn_shot *shot = &session->shots[frame];
                shot->label =
                    sn_format(arena, "%s\n%.40s %.3g", shot->label, name, tidy_value(session, frame, i));
            }
        }
    }
}

static int32_t frame_count(sn_call *call, const sn_playback *playback, const sn_sheet_options *options) {
    if (playback->update_count == 0) {
        sn_fail(call->load, SINEW_ERROR_VALUE, &(sn_place){.file = sn_given(call, "--script")},
                "the script makes no update, so there is nothing to draw");
    }
    const int32_t usual = sn_given(call, "--time") ? SN_MAX_FRAMES : DEFAULT_FRAMES;
    const int32_t most = sn_given_whole(call, "--frames", 1, SN_MAX_FRAMES, usual);
    const int32_t count = playback->update_count < (uint64_t)most ? (int32_t)playback->update_count : most;
    if ((int64_t)count * options->width * options->height > SN_MAX_SHEET_PIXELS) {
        sn_bad_call(call, "%d frames of that size are more than a picture's %d pixels", (int)count,
                    SN_MAX_SHEET_PIXELS);
    }
    return count;
}

static void render(sn_call *call) {
    const char *output = sn_required(call, "--output", "-o OUT.png");
    sn_guard_output(call, output);
    sn_progress progress = sn_progress_start();
    sn_sheet_options options = read_options(call);
    options.progress = &progress;
    sn_playback playback =
        sn_start_playback(call, sn_given_whole(call, "--frames", 1, SN_MAX_FRAMES, DEFAULT_FRAMES));
    const sn_subject *subject = &playback.subject;
    sn_check_guard(call);
    options.socket = sn_look_up_argument(call, subject, SN_SOCKET_NAME, sn_given(call, "--socket"));
    options.zoom = sn_look_up_argument(call, subject, SN_BONE_NAME, sn_given(call, "--zoom"));
    options.title = title_of(call, subject);

    shoot session = {.call = call, .playback = &playback, .wanted = frame_count(call, &playback, &options)};
    const sn_model_file file = sn_model_file_of(call->arena, subject);
    session.figure = sn_figure_of(call->arena, subject->model, file.content, file.path);
    session.shots = SN_NEW(call->arena, sn_shot, session.wanted);
    session.values = SN_NEW(call->arena, const float *, session.wanted);
    const sn_shot rest = sn_shot_of(call->arena, &session.figure, subject->animator, playback.instance);
    sn_run_playback(&playback, take_shot, &session);
    label_controllers(&session);

    const sn_image sheet =
        sn_draw_sheet(call->arena, &session.figure, &rest, session.shots, session.taken, &options);
    sn_write_file(call, output, sn_encode_png(call->arena, sheet));
}

static const sn_option render_options[] = {
    {"--output", "-o", "OUT.png", "the picture to write", false},
    {"--frames", NULL, "N", "how many updates to show, evenly from first to last (12)", false},
    {"--view", NULL, "VIEW", "front, side, back, top, or the camera's YAW,PITCH in degrees (35,15)", false},
    {"--skeleton", NULL, NULL, "draw the joints and the sockets' axes over the mesh", false},
    {"--markers", NULL, NULL, "mark each vector controller as a point in model space", false},
    {"--zoom", NULL, "BONE", "follow this bone from close by", false},
    {"--span", NULL, "UNITS", "the height of the zoomed view (a third of the character's size)", false},
    {"--socket", NULL, "NAME", "look through this socket, along its +Z", false},
    {"--size", NULL, "WxH", "the size of each frame in pixels", false},
    {"--columns", NULL, "N", "frames to a row", false},
    {0},
};

const sn_command sn_render_command = {
    .name = "render",
    .usage = "FILE [OPTION]... -o OUT.png",
    .summary = "Draws the skinned character as a sheet of frames",
    .examples = "  sinew render hero.glb --clip Walk --view side -o walk.png\n"
                "  sinew render hero.json --script steps.json --skeleton -o steps.png\n"
                "  sinew render hero.json --set reach=1 --zoom hand.R --markers -o hand.png\n"
                "  sinew render hero.json --set look_x=40 --socket camera -o view.png\n",
    .shared_options = sn_playback_options,
    .options = render_options,
    .run = render,
};
