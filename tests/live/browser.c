#include "live/browser.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

const char *const upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

site site_at(const char *address) {
    static const char start[] = "http://127.0.0.1:";
    char *rest = NULL;
    ck_assert_msg(strncmp(address, start, strlen(start)) == 0, "the address is %s", address);
    const int port = (int)strtol(address + strlen(start), &rest, 10);
    ck_assert(port > 0 && strncmp(rest, "/?token=", 8) == 0);
    return (site){port, text("%.*s", (int)strcspn(rest + 2, "\n"), rest + 2)};
}

static bool send_all(int socket, const void *data, size_t size) {
    return send(socket, data, size, MSG_NOSIGNAL) == (ssize_t)size;
}

static bool read_all(int socket, void *data, size_t size) {
    return size == 0 || recv(socket, data, size, MSG_WAITALL) == (ssize_t)size;
}

int visit(site server, const char *lines) {
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons((uint16_t)server.port),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int connection = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert_int_eq(connect(connection, (const struct sockaddr *)&address, sizeof address), 0);
    ck_assert_int_eq(setsockopt(connection, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)), 0);
    ck_assert(send_all(connection, text("%s\r\n", lines), strlen(lines) + 2));
    return connection;
}

static const char *read_answer(int connection) {
    char answer[4096] = {0};
    for (size_t size = 0; size + 1 < sizeof answer && read_all(connection, answer + size, 1); size++) {
        if (strncmp(answer, "HTTP/1.1 101", 12) == 0 && strstr(answer, "\r\n\r\n")) {
            break;
        }
    }
    return text("%s", answer);
}

const char *answer_to(site server, const char *lines) {
    const int connection = visit(server, lines);
    const char *answer = read_answer(connection);
    close(connection);
    return answer;
}

int open_socket(site server) {
    const int connection = visit(server, text("GET /socket?%s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\n%s",
                                              server.query, server.port, upgrade));
    assert_contains(read_answer(connection), "HTTP/1.1 101");
    return connection;
}

/* The mask is all zero. */
bool send_frame(int socket, int bits, const char *data, size_t size) {
    unsigned char header[14] = {(unsigned char)bits, (unsigned char)(0x80 | (size < 126 ? size : 127))};
    for (int i = 0; i < 8 && size >= 126; i++) {
        header[2 + i] = (unsigned char)((uint64_t)size >> (56 - 8 * i));
    }
    return send_all(socket, header, size < 126 ? 6 : 14) && send_all(socket, data, size);
}

void send_text(int socket, const char *message) {
    ck_assert(send_frame(socket, LAST | TEXT, message, strlen(message)));
}

const char *read_until(int socket, int opcode, const char *start) {
    const char *found = NULL;
    unsigned char header[10];
    while (!found && read_all(socket, header, 2)) {
        const size_t more = header[1] == 127 ? 8 : 2 * (size_t)(header[1] == 126);
        size_t size = more ? 0 : header[1];
        ck_assert(read_all(socket, header + 2, more));
        for (size_t i = 0; i < more; i++) {
            size = size << 8 | header[2 + i];
        }
        ck_assert(more == (size > UINT16_MAX ? 8 : 2 * (size_t)(size > 125))); /* as browsers insist */
        char *data = calloc(size + 1, 1);
        if (read_all(socket, data, size) && header[0] == (LAST | opcode) &&
            strncmp(data, start, strlen(start)) == 0) {
            found = text("%s", data);
        }
        const char *receipt = receipt_for(data);
        if (receipt) {
            send_frame(socket, LAST | TEXT, receipt, strlen(receipt));
        }
        free(data);
    }
    return found;
}

const cJSON *await_notice(int socket, const char *type) {
    const char *notice = read_until(socket, TEXT, text("{\"type\":\"%s\"", type));
    ck_assert_msg(notice, "the socket closed before a notice \"%s\"", type);
    return json_text(notice);
}

const cJSON *await_frame(int socket, int seen) {
    const cJSON *frame = await_notice(socket, "frame");
    while (number_of(frame, "seen") < seen) {
        frame = await_notice(socket, "frame");
    }
    return frame;
}
