/* What the pages of one link share: the draft, the picked instance and its timeline. It speaks
 * src/editor/link/protocol.ts, and knows no sockets: a page is a mailbox for the notices that it is sent.
 * It is for one thread at a time, and meets the game's only on the tap's bridge. */
#ifndef SN_SESSION_H
#define SN_SESSION_H

#include "live/mailbox.h"
#include "live/tap.h"

enum { SN_LONGEST_REQUEST = 16 << 20 };

typedef struct sn_session sn_session;

/* Reads and loads the reloader's file, which may be broken; without one the draft is `blank`. Unless the tap
 * is a game's, the session runs a puppet on it. NULL, with the cause in `error`, for a pack, or if there is
 * neither a file nor a `blank`. */
sn_session *sn_session_create(sn_tap *tap, const char *blank, sinew_error *error);

/* Takes NULL too. */
void sn_session_destroy(sn_session *session);

/* The mailbox must last until the page leaves. The session closes that of a page which it gives up on. */
void sn_session_join(sn_session *session, sn_mailbox *outbox);
void sn_session_leave(sn_session *session, sn_mailbox *outbox);

/* Takes any bytes. */
void sn_session_receive(sn_session *session, sn_mailbox *outbox, const char *request, size_t size);

/* Call after any of the above, and again within the seconds that it returns. It loads the last edit, looks at
 * the disk, and sends frames. `now` is in seconds. */
double sn_session_work(sn_session *session, double now);

/* Writes unsaved edits to a new file. Returns whether there were any, and then `news` has that file's path
 * or, with a status other than SINEW_OK, why it failed. */
bool sn_session_rescue(sn_session *session, sinew_error *news);

#endif
