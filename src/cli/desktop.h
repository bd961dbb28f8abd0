/* What a command that keeps running needs of the system. */
#ifndef SN_DESKTOP_H
#define SN_DESKTOP_H

#include <stdbool.h>

/* Call before starting any thread. From then on Ctrl+C, or a request to end, only ends the wait below. */
void sn_catch_interruptions(void);
void sn_await_interruption(void);

/* Hands an address to the user's browser, without a shell, and does not wait for it. */
bool sn_open_browser(const char *address);

#endif
