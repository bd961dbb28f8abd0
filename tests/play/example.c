#include "example.h"

#include <sys/wait.h>
#include <unistd.h>

#include "play/window.h"

/* In a child, as a driver's threads would not survive Check's own forks. */
static bool lacks_opengl(void) {
    int status = 0;
    const pid_t child = fork();
    if (child == 0) {
        _exit(SDL_Init(SDL_INIT_VIDEO) != 0 ||
              !SDL_GL_CreateContext(SDL_CreateWindow("", 0, 0, 16, 16, SDL_WINDOW_OPENGL)));
    }
    return waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 1;
}

void add_tests(TCase *tests) {
    if (lacks_opengl()) {
        puts("skipped: there is no software OpenGL (libgl1-mesa-dri)");
        exit(77);
    }
    add_replay_tests(tests);
    add_skinning_tests(tests);
}
