/* A queue of messages between the link's own threads. The game's thread never touches one. */
#ifndef SN_MAILBOX_H
#define SN_MAILBOX_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum sn_letter_kind {
    SN_LETTER_TEXT,
    SN_LETTER_PONG,
    SN_LETTER_JOIN,
    SN_LETTER_LEAVE
} sn_letter_kind;

/* Whoever takes one frees it. */
typedef struct sn_letter {
    struct sn_letter *next;
    sn_letter_kind kind;
    struct sn_mailbox *sender; /* where answers go */
    size_t size;
    char text[]; /* with a NUL added */
} sn_letter;

typedef struct sn_mailbox sn_mailbox;

/* Each gives NULL if memory runs out. */
sn_mailbox *sn_mailbox_create(void);
sn_letter *sn_letter_create(sn_letter_kind kind, sn_mailbox *sender, const char *text, size_t size);

/* Takes NULL too. */
void sn_mailbox_destroy(sn_mailbox *box);

/* Frees the letter if the box is closed. NULL, for a letter that could not be made, closes the box. */
void sn_mailbox_put(sn_mailbox *box, sn_letter *letter);

/* The oldest letter, or NULL once `seconds` have passed or the box is closed and empty. */
sn_letter *sn_mailbox_take(sn_mailbox *box, double seconds);

/* Waits until the box holds no more than `size` bytes, or is closed. */
void sn_mailbox_await_room(sn_mailbox *box, size_t size);

void sn_mailbox_close(sn_mailbox *box);

typedef struct sn_mailbox_state {
    size_t size; /* of the letters that wait */
    bool is_closed;
} sn_mailbox_state;

sn_mailbox_state sn_mailbox_look(sn_mailbox *box);

#endif
