/* assimp crashes on some damaged files. While a guard stands, that ends the program with `message` on
 * standard error and the exit status of a bad file. Nothing has been written by then. */
#ifndef SN_MOCAP_GUARD_H
#define SN_MOCAP_GUARD_H

/* One at a time, on one thread. The message must last until the guard ends. */
void sn_begin_guard(const char *message);
void sn_end_guard(void);

#endif
