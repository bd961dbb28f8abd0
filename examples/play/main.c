/* A walk in the dark, over hills and stairs, to a door with a keypad. `./run play` starts it, and hero.c is
 * the part to read first. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "script.h"

#define LONGEST_FRAME 0.1F
#define LONGEST_STEP 0.02F /* so that no step carries the body through a wall */

typedef struct settings {
    const char *script, *animators;
    int width, height;
    bool is_live;
} settings;

static bool read_size(const char *text, settings *chosen) {
    char *end = NULL;
    const long width = strtol(text, &end, 10);
    const long height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    chosen->width = (int)width;
    chosen->height = (int)height;
    return !*end && width > 0 && width <= 8192 && height > 0 && height <= 8192;
}

static bool read_settings(int argc, char **argv, settings *chosen) {
    for (int i = 1; i < argc; i++) {
        const bool has_value = i + 1 < argc;
        if (strcmp(argv[i], "--live") == 0) {
            chosen->is_live = true;
        } else if (has_value && strcmp(argv[i], "--script") == 0) {
            chosen->script = argv[++i];
        } else if (has_value && strcmp(argv[i], "--animators") == 0) {
            chosen->animators = argv[++i];
        } else if (!has_value || strcmp(argv[i], "--size") != 0 || !read_size(argv[++i], chosen)) {
            return false;
        }
    }
    return !(chosen->is_live && chosen->script); /* a replay takes no edits */
}

static bool play(game *state, renderer *painter, SDL_Window *window) {
    printf("Find the house, climb the stairs and open the door.\n%s\n", key_help);
    (void)fflush(stdout);
    SDL_SetRelativeMouseMode(SDL_TRUE);
    SDL_GL_SetSwapInterval(1);
    Uint64 before = SDL_GetPerformanceCounter();
    for (input keys; window_read_input(&keys);) {
        const Uint64 now = SDL_GetPerformanceCounter();
        const float dt = fminf((float)(now - before) / (float)SDL_GetPerformanceFrequency(), LONGEST_FRAME);
        const int steps = 1 + (int)(dt / LONGEST_STEP);
        before = now;
        const bool has_reloaded = hero_reload(&state->player);
        for (int i = 0; i < steps; i++) {
            game_update(state, &keys, dt / (float)steps);
            keys.use = keys.switch_view = false;
            keys.turn_left = keys.turn_up = 0;
        }
        const sinew_model *model = sinew_animator_model(sinew_instance_animator(state->player.instance));
        if ((has_reloaded || model != painter->model) && !renderer_set_model(painter, model)) {
            return false;
        }
        int width = 0;
        int height = 0;
        SDL_GL_GetDrawableSize(window, &width, &height);
        renderer_draw(painter, state, width, height);
        SDL_GL_SwapWindow(window);
    }
    log_state(state);
    return true;
}

static bool run(game *state, const settings *chosen) {
    SDL_Window *window = window_open(chosen->width, chosen->height);
    if (!window) {
        (void)fprintf(stderr, "play: no window with OpenGL 3.3: %s\n", SDL_GetError());
        return false;
    }
    renderer painter;
    bool fine = renderer_create(&painter, sinew_animator_model(state->player.walking));
    if (fine && chosen->script) {
        fine = script_replay(chosen->script, state, &painter, window);
    } else if (fine) {
        fine = play(state, &painter, window);
    }
    window_close(window);
    return fine;
}

int main(int argc, char **argv) {
    settings chosen = {.animators = ANIMATOR_FOLDER, .width = 1280, .height = 720};
    if (!read_settings(argc, argv, &chosen)) {
        (void)fprintf(stderr,
                      "usage: play [--size WIDTHxHEIGHT] [--script FILE | --live] [--animators FOLDER]\n%s\n",
                      key_help);
        return 2;
    }
    game state;
    const bool fine = game_create(&state, chosen.animators) &&
                      (!chosen.is_live || hero_go_live(&state.player)) && run(&state, &chosen);
    game_destroy(&state);
    return fine ? 0 : 1;
}
