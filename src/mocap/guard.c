#include "mocap/guard.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

static const int faults[] = {SIGSEGV, SIGABRT, SIGFPE, SIGILL};
enum { FAULT_COUNT = sizeof faults / sizeof *faults };

static const char *last_words;
static size_t last_words_length;

static void give_up(int fault) {
    (void)fault;
    (void)!write(STDERR_FILENO, last_words, (unsigned)last_words_length);
    _exit(1);
}

#ifdef _WIN32

static void (*former[FAULT_COUNT])(int);

static void catch_faults(void) {
    for (int i = 0; i < FAULT_COUNT; i++) {
        former[i] = signal(faults[i], give_up);
    }
}

void sn_end_guard(void) {
    for (int i = 0; i < FAULT_COUNT; i++) {
        (void)signal(faults[i], former[i]);
    }
}

#else

static struct sigaction former[FAULT_COUNT];
static stack_t former_stack;

/* The handler has a stack of its own, as a cycle of nodes uses up the program's. */
static void catch_faults(void) {
    static char stack[1 << 16];
    const struct sigaction action = {.sa_handler = give_up, .sa_flags = SA_ONSTACK};
    (void)sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, &former_stack);
    for (int i = 0; i < FAULT_COUNT; i++) {
        (void)sigaction(faults[i], &action, &former[i]);
    }
}

void sn_end_guard(void) {
    for (int i = 0; i < FAULT_COUNT; i++) {
        (void)sigaction(faults[i], &former[i], NULL);
    }
    (void)sigaltstack(&former_stack, NULL);
}

#endif

void sn_begin_guard(const char *message) {
    last_words = message;
    last_words_length = strlen(message);
    catch_faults();
}
