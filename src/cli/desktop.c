#include "cli/desktop.h"

#if defined(SINEW_HAS_EDITOR) && defined(_WIN32)

#include <windows.h>

#include <shellapi.h>

static HANDLE interrupted;

static BOOL WINAPI note_interruption(DWORD kind) {
    (void)kind;
    return SetEvent(interrupted);
}

void sn_catch_interruptions(void) {
    interrupted = CreateEventA(NULL, TRUE, FALSE, NULL);
    SetConsoleCtrlHandler(note_interruption, TRUE);
}

void sn_await_interruption(void) {
    WaitForSingleObject(interrupted, INFINITE);
}

bool sn_open_browser(const char *address) {
    return (INT_PTR)ShellExecuteA(NULL, "open", address, NULL, NULL, SW_SHOWNORMAL) > 32;
}

#elif defined(SINEW_HAS_EDITOR)

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __APPLE__
#define OPENER "open"
#else
#define OPENER "xdg-open"
#endif

extern char **environ;

static sigset_t interruptions(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGINT);
    sigaddset(&set, SIGTERM);
    sigaddset(&set, SIGHUP);
    return set;
}

void sn_catch_interruptions(void) {
    const sigset_t set = interruptions();
    pthread_sigmask(SIG_BLOCK, &set, NULL);
}

void sn_await_interruption(void) {
    const sigset_t set = interruptions();
    int which = 0;
    sigwait(&set, &which);
}

/* The browser gets a group and signals of its own, so that it outlives Ctrl+C, and none of our output. */
bool sn_open_browser(const char *address) {
    char *words[] = {OPENER, (char *)address, NULL};
    sigset_t none;
    sigset_t all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_t files;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    posix_spawn_file_actions_init(&files);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
    }
    pid_t child = 0;
    const bool has_started = posix_spawnp(&child, OPENER, &files, &attributes, words, environ) == 0;
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    return has_started;
}

#endif
