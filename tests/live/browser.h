/* Talks to a link that the test has started, byte by byte: CivetWeb's own client can neither split a message
 * nor stop reading. */
#ifndef TESTS_BROWSER_H
#define TESTS_BROWSER_H

#include "live/studio.h"

typedef struct site {
    int port;
    const char *query; /* token=... */
} site;

site site_at(const char *address);

/* Sends a request's lines, and returns the connection. */
int visit(site server, const char *lines);

/* The whole answer to such a request, or of a socket its header. */
const char *answer_to(site server, const char *lines);

/* The lines that ask for a WebSocket, from after the Host. */
extern const char *const upgrade;

int open_socket(site server);

enum { CONTINUED = 0, TEXT = 1, BINARY = 2, PING = 9, PONG = 10, LAST = 0x80 };

/* False if the server has hung up. */
bool send_frame(int socket, int bits, const char *data, size_t size);
void send_text(int socket, const char *message);

/* The next frame that starts with `start`, or NULL once the socket closes. */
const char *read_until(int socket, int opcode, const char *start);
const cJSON *await_notice(int socket, const char *type);
const cJSON *await_frame(int socket, int seen);

#endif
