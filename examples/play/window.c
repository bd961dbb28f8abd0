#include "window.h"

#include "gl.h"

#define DEGREES_A_PIXEL 0.15F

const char key_help[] =
    "mouse: look   W A S D: walk   Shift: run   C: crouch   V: view   E: use the keypad   Esc: quit";

SDL_Window *window_open(int width, int height) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return NULL;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window = SDL_CreateWindow(key_help, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                          height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    if (window && !SDL_GL_CreateContext(window)) {
        SDL_DestroyWindow(window);
        return NULL;
    }
    return window;
}

void window_close(SDL_Window *window) {
    SDL_GL_DeleteContext(SDL_GL_GetCurrentContext());
    SDL_DestroyWindow(window);
    SDL_Quit();
}

bool window_read_input(input *keys) {
    bool quit = false;
    *keys = (input){0};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_MOUSEMOTION) {
            keys->turn_left -= DEGREES_A_PIXEL * (float)event.motion.xrel;
            keys->turn_up -= DEGREES_A_PIXEL * (float)event.motion.yrel;
        } else if (event.type == SDL_KEYDOWN && !event.key.repeat) {
            keys->use |= event.key.keysym.scancode == SDL_SCANCODE_E;
            keys->switch_view ^= event.key.keysym.scancode == SDL_SCANCODE_V;
            quit |= event.key.keysym.scancode == SDL_SCANCODE_ESCAPE;
        }
        quit |= event.type == SDL_QUIT;
    }
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    keys->forward = held[SDL_SCANCODE_W];
    keys->back = held[SDL_SCANCODE_S];
    keys->left = held[SDL_SCANCODE_A];
    keys->right = held[SDL_SCANCODE_D];
    keys->run = held[SDL_SCANCODE_LSHIFT] || held[SDL_SCANCODE_RSHIFT];
    keys->crouch = held[SDL_SCANCODE_C];
    return !quit;
}

bool window_save_picture(SDL_Window *window, const char *path) {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window, &width, &height);
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    if (!picture) {
        return false;
    }
    for (int row = 0; row < height; row++) { /* OpenGL's rows go upwards */
        glReadPixels(0, height - 1 - row, width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (Uint8 *)picture->pixels + row * picture->pitch);
    }
    const bool saved = SDL_SaveBMP(picture, path) == 0;
    SDL_FreeSurface(picture);
    return saved;
}
