/* The command as a function. */
#ifndef SN_PROGRAM_H
#define SN_PROGRAM_H

/* `words` are those after the program's name, ended by NULL. Returns the exit status. */
int sn_run_program(char **words);

#endif
