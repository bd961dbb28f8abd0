/* Decides which HTTP requests are let in. It knows no sockets. */
#ifndef SN_DOOR_H
#define SN_DOOR_H

#include <stdbool.h>

enum { SN_TOKEN_LENGTH = 32 };

typedef struct sn_door {
    int port;
    char token[SN_TOKEN_LENGTH + 1];
} sn_door;

/* Each is NULL if the request lacks it. */
typedef struct sn_visit {
    const char *method, *path, *query, *host, *origin;
} sn_visit;

typedef enum sn_route {
    SN_ROUTE_PAGE,
    SN_ROUTE_SCRIPT,
    SN_ROUTE_STYLE,
    SN_ROUTE_SOCKET,
    SN_REFUSE_HOST,
    SN_REFUSE_ORIGIN,
    SN_REFUSE_TOKEN,
    SN_REFUSE_METHOD,
    SN_REFUSE_PATH
} sn_route;

/* False if the system gives no random bytes. */
bool sn_make_token(sn_door *door);

sn_route sn_route_of(const sn_door *door, const sn_visit *visit);

#endif
