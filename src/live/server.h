/* Serves the page on the loopback address, with CivetWeb, and carries letters between sockets and mailboxes.
 *
 * Each page that connects is announced to the inbox by a letter whose sender is the page's outbox. After the
 * letter that says it has left, that outbox is the reader's to destroy. */
#ifndef SN_SERVER_H
#define SN_SERVER_H

#include <sinew/loading.h>

#include "live/mailbox.h"

typedef struct sn_server sn_server;

/* Port 0 takes a free one. NULL, with the cause in `error`, if it cannot listen. */
sn_server *sn_server_start(int32_t port, sn_mailbox *inbox, sinew_error *error);

/* Returns once every page has left. Takes NULL too. */
void sn_server_stop(sn_server *server);

const char *sn_server_address(const sn_server *server);

#endif
