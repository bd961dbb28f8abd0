#include "live/door.h"

#include <stdio.h>
#include <string.h>

#include "base/names.h"
#include "live/system.h"

enum { HTTP_PORT = 80 };

bool sn_make_token(sn_door *door) {
    unsigned char secret[SN_TOKEN_LENGTH / 2];
    if (!sn_random_bytes(secret, sizeof secret)) {
        return false;
    }
    for (size_t i = 0; i < sizeof secret; i++) {
        (void)snprintf(door->token + 2 * i, 3, "%02x", secret[i]);
    }
    return true;
}

/* Any other name may be a site's own, which it has pointed at this machine. */
static bool is_our_host(const sn_door *door, const char *host) {
    static const char *const names[] = {"127.0.0.1", "localhost"};
    bool found = false;
    for (size_t i = 0; host && i < SN_COUNT(names); i++) {
        char whole[32];
        (void)snprintf(whole, sizeof whole, "%s:%d", names[i], door->port);
        found |= sn_same_word(host, whole) || (door->port == HTTP_PORT && sn_same_word(host, names[i]));
    }
    return found;
}

static bool is_origin_of(const char *host, const char *origin) {
    static const char scheme[] = "http://";
    return strncmp(origin, scheme, strlen(scheme)) == 0 && sn_same_word(origin + strlen(scheme), host);
}

/* It takes as long however much of the token is right. */
static bool has_token(const sn_door *door, const char *query) {
    static const char key[] = "token=";
    if (!query || strncmp(query, key, strlen(key)) != 0 ||
        strcspn(query, "&") != strlen(key) + SN_TOKEN_LENGTH) {
        return false;
    }
    volatile unsigned differences = 0;
    for (size_t i = 0; i < SN_TOKEN_LENGTH; i++) {
        differences |= (unsigned char)(query[strlen(key) + i] ^ door->token[i]);
    }
    return differences == 0;
}

sn_route sn_route_of(const sn_door *door, const sn_visit *visit) {
    static const char *const paths[] = {[SN_ROUTE_PAGE] = "/",
                                        [SN_ROUTE_SCRIPT] = "/editor.js",
                                        [SN_ROUTE_STYLE] = "/editor.css",
                                        [SN_ROUTE_SOCKET] = "/socket"};
    if (!is_our_host(door, visit->host)) {
        return SN_REFUSE_HOST;
    }
    if (visit->origin && !is_origin_of(visit->host, visit->origin)) {
        return SN_REFUSE_ORIGIN;
    }
    if (!has_token(door, visit->query)) {
        return SN_REFUSE_TOKEN;
    }
    if (!visit->method || strcmp(visit->method, "GET") != 0) {
        return SN_REFUSE_METHOD;
    }
    for (size_t i = 0; visit->path && i < SN_COUNT(paths); i++) {
        if (strcmp(visit->path, paths[i]) == 0) {
            return (sn_route)i;
        }
    }
    return SN_REFUSE_PATH;
}
