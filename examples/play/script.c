#include "script.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RATE 60
#define SPACE " \t\r\n"

typedef struct step {
    float seconds, look_x, look_y;
    const char *keys, *picture;
} step;

static bool read_number(const char *word, float *number) {
    char *end = NULL;
    *number = word ? strtof(word, &end) : 0;
    return word && !*end && fabsf(*number) <= 3600;
}

static bool read_step(char *line, step *next) {
    if (!read_number(strtok(line, SPACE), &next->seconds) ||
        !read_number(strtok(NULL, SPACE), &next->look_x) ||
        !read_number(strtok(NULL, SPACE), &next->look_y)) {
        return false;
    }
    next->keys = strtok(NULL, SPACE);
    next->picture = strtok(NULL, SPACE);
    return next->seconds >= 0 && next->keys && !next->keys[strspn(next->keys, "wasdrcve-")] &&
           !strtok(NULL, SPACE);
}

static void play_step(const step *next, game *state) {
    const float frames = fmaxf(1, roundf(next->seconds * RATE));
    input keys = {.forward = strchr(next->keys, 'w'),
                  .back = strchr(next->keys, 's'),
                  .left = strchr(next->keys, 'a'),
                  .right = strchr(next->keys, 'd'),
                  .run = strchr(next->keys, 'r'),
                  .crouch = strchr(next->keys, 'c'),
                  .use = strchr(next->keys, 'e'),
                  .switch_view = strchr(next->keys, 'v'),
                  .turn_left = remainderf(next->look_x - state->look_x, 360) / frames,
                  .turn_up = (next->look_y - state->look_y) / frames};
    for (int frame = 0; frame < (int)frames; frame++) {
        game_update(state, &keys, 1.0F / RATE);
        keys.use = keys.switch_view = false;
    }
    log_state(state);
}

static bool take_picture(const char *path, const game *state, const renderer *painter, SDL_Window *window) {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window, &width, &height);
    renderer_draw(painter, state, width, height);
    const bool saved = window_save_picture(window, path);
    SDL_GL_SwapWindow(window);
    return saved;
}

bool script_replay(const char *path, game *state, const renderer *painter, SDL_Window *window) {
    FILE *file = fopen(path, "r");
    if (!file) {
        (void)fprintf(stderr, "%s: %s\n", path, strerror(errno));
        return false;
    }
    const char *fault = NULL;
    char line[4096];
    int number = 0;
    while (!fault && fgets(line, sizeof line, file)) {
        step next;
        number++;
        line[strcspn(line, "#")] = 0;
        if (!line[strspn(line, SPACE)]) {
            continue;
        }
        if (!read_step(line, &next)) {
            fault = "expected SECONDS LOOK_X LOOK_Y KEYS [PICTURE], with keys out of wasdrcve, or -";
            break;
        }
        play_step(&next, state);
        if (next.picture && !take_picture(next.picture, state, painter, window)) {
            fault = SDL_GetError();
        }
    }
    if (fault || ferror(file)) {
        fault = fault ? fault : strerror(errno);
        (void)fprintf(stderr, "%s:%d: %s\n", path, number, fault);
    }
    (void)fclose(file);
    return !fault;
}

static void log_vector(const char *name, vec4s value) {
    printf("\"%s\": [%.3f, %.3f, %.3f], ", name, value.x, value.y, value.z);
}

void log_state(const game *state) {
    printf("{");
    log_vector("position", state->player.placement.col[3]);
    log_vector("eye", glms_vec4(state->eye, 1));
    log_vector("beam", state->player.flashlight.col[2]);
    printf("\"heading\": %.1f, \"typed\": \"%s\", \"door\": %.2f}\n", state->player.body.heading,
           state->pad.typed, state->level.door_opening);
}
