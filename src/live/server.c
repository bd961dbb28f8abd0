#include "live/server.h"

#include <civetweb.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

#include "base/names.h"
#include "editor/page.h"
#include "live/door.h"
#include "live/session.h"
#include "live/system.h"
#include "live/text.h"

/* A socket takes one of CivetWeb's threads for as long as it is open, so two are left for files. */
#define THREAD_COUNT "10"
enum { MOST_PAGES = 8, LAST_FRAGMENT = 0x80, OPCODE_BITS = 0x0F, LONGEST_SHORT_FRAME = 125 };

struct sn_server {
    struct mg_context *context;
    sn_mailbox *inbox;
    sn_door door;
    _Atomic bool is_open; /* the door knows its port */
    _Atomic bool is_stopped;
    _Atomic int page_count;
    char address[96];
};

/* ---- Files */

static int respond(struct mg_connection *connection, int status, const char *type, const void *body,
                   size_t size) {
    const sn_server *server = mg_get_user_context_data(connection);
    const int port = server->is_open ? server->door.port : 0;
    /* The model's textures are decoded from blobs. The page asks for itself to learn if its token holds. */
    mg_printf(
        connection,
        "HTTP/1.1 %d %s\r\nContent-Type: %s; charset=utf-8\r\nContent-Length: %lu\r\n%s"
        "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
        "img-src data: blob:; connect-src 'self' ws://127.0.0.1:%d ws://localhost:%d; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'\r\n"
        "Cross-Origin-Resource-Policy: same-origin\r\nReferrer-Policy: no-referrer\r\n"
        "X-Content-Type-Options: nosniff\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n",
        status, mg_get_response_code_text(connection, status), type, (unsigned long)size,
        status == 405 ? "Allow: GET\r\n" : "", port, port);
    mg_write(connection, body, size);
    return status;
}

static int refuse(struct mg_connection *connection, int status, const char *why) {
    return respond(connection, status, "text/plain", why, strlen(why));
}

static int send_page(struct mg_connection *connection, const char *token) {
    char page[1024];
    (void)snprintf(
        page, sizeof page,
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>sinew</title>\n"
        "<link rel=\"icon\" href=\"data:,\">\n<link rel=\"stylesheet\" href=\"editor.css?token=%s\">\n"
        "</head>\n<body>\n<div id=\"app\"></div>\n"
        "<script type=\"module\" src=\"editor.js?token=%s\"></script>\n</body>\n</html>\n",
        token, token);
    return respond(connection, 200, "text/html", page, strlen(page));
}

/* 0 lets CivetWeb make a socket of it. */
static int let_socket_in(struct mg_connection *connection, const sn_server *server) {
    const char *upgrade = mg_get_header(connection, "Upgrade");
    if (!upgrade || !sn_same_word(upgrade, "websocket")) {
        return refuse(connection, 400, "This is a WebSocket.\n");
    }
    return server->page_count < MOST_PAGES ? 0 : refuse(connection, 503, "Too many pages are open.\n");
}

/* Every request comes here first. */
static int begin_request(struct mg_connection *connection) {
    const struct mg_request_info *info = mg_get_request_info(connection);
    const sn_server *server = mg_get_user_context_data(connection);
    const sn_visit visit = {info->request_method, info->local_uri_raw, info->query_string,
                            mg_get_header(connection, "Host"), mg_get_header(connection, "Origin")};
    switch (server->is_open ? sn_route_of(&server->door, &visit) : SN_REFUSE_TOKEN) {
    case SN_ROUTE_PAGE:
        return send_page(connection, server->door.token);
    case SN_ROUTE_SCRIPT:
        return respond(connection, 200, "text/javascript", sn_editor_script, sn_editor_script_size);
    case SN_ROUTE_STYLE:
        return respond(connection, 200, "text/css", sn_editor_style, sn_editor_style_size);
    case SN_ROUTE_SOCKET:
        return let_socket_in(connection, server);
    case SN_REFUSE_HOST:
        return refuse(connection, 403, "This server answers to 127.0.0.1 and localhost alone.\n");
    case SN_REFUSE_ORIGIN:
        return refuse(connection, 403, "This server answers its own page alone.\n");
    case SN_REFUSE_TOKEN:
        return refuse(connection, 403, "Open the whole address that sinew printed, with its token.\n");
    case SN_REFUSE_METHOD:
        return refuse(connection, 405, "This server takes GET alone.\n");
    default:
        return refuse(connection, 404, "There is no such file.\n");
    }
}

/* ---- Sockets. CivetWeb's thread reads each, and one of our own writes, so a slow page holds up no other. */

typedef struct channel {
    struct mg_connection *connection;
    sn_mailbox *outbox;
    sn_letter *farewell; /* made beforehand, as leaving must not fail */
    pthread_t writer;
    sn_text message;
    bool is_fragmented;
    _Atomic bool has_left;
} channel;

static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
}

/* CivetWeb gives a write up after its request timeout, and has no call to hang up. A page that had only been
 * paused would be left waiting for the rest of a frame, so this goes on until the page has left. */
static bool write_all(const channel *self, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const int count = mg_write(self->connection, (const char *)bytes + done, size - done);
        done += count > 0 ? (size_t)count : 0;
        if (done < size && self->has_left) {
            return false;
        }
        if (count <= 0) {
            nap();
        }
    }
    return true;
}

/* RFC 6455, section 5.2. */
static bool write_frame(const channel *self, int opcode, const char *data, size_t size) {
    unsigned char header[10] = {(unsigned char)(LAST_FRAGMENT | opcode), (unsigned char)size};
    size_t length_bytes = 0;
    if (size > LONGEST_SHORT_FRAME) {
        length_bytes = size > UINT16_MAX ? 8 : 2;
        header[1] = size > UINT16_MAX ? 127 : 126;
    }
    for (size_t i = 0; i < length_bytes; i++) {
        header[1 + length_bytes - i] = (unsigned char)((uint64_t)size >> 8 * i);
    }
    return write_all(self, header, 2 + length_bytes) && write_all(self, data, size);
}

static void *write_letters(void *context) {
    const channel *self = context;
    bool is_whole = true;
    while (is_whole && !sn_mailbox_look(self->outbox).is_closed) {
        sn_letter *letter = sn_mailbox_take(self->outbox, 60);
        if (letter) {
            const int opcode =
                letter->kind == SN_LETTER_PONG ? MG_WEBSOCKET_OPCODE_PONG : MG_WEBSOCKET_OPCODE_TEXT;
            is_whole = write_frame(self, opcode, letter->text, letter->size);
        }
        free(letter);
    }
    /* The page's answer ends the reader. */
    if (is_whole) {
        write_frame(self, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, "", 0);
    }
    return NULL;
}

static void open_socket(struct mg_connection *connection, void *user) {
    sn_server *server = user;
    channel *self = calloc(1, sizeof *self);
    sn_mailbox *outbox = sn_mailbox_create();
    sn_letter *greeting = sn_letter_create(SN_LETTER_JOIN, outbox, "", 0);
    sn_letter *farewell = sn_letter_create(SN_LETTER_LEAVE, outbox, "", 0);
    if (self && outbox && greeting && farewell) {
        *self = (channel){.connection = connection, .outbox = outbox, .farewell = farewell};
        if (pthread_create(&self->writer, NULL, write_letters, self) == 0) {
            server->page_count++;
            mg_set_user_connection_data(connection, self);
            sn_mailbox_put(server->inbox, greeting);
            return;
        }
    }
    mg_set_user_connection_data(connection, NULL);
    mg_websocket_write(connection, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, "", 0);
    free(self);
    free(greeting);
    free(farewell);
    sn_mailbox_destroy(outbox);
}

static bool pass_on(sn_server *server, channel *self) {
    sn_letter *letter =
        sn_letter_create(SN_LETTER_TEXT, self->outbox, self->message.bytes, self->message.size);
    self->message.size = 0;
    if (letter) {
        sn_mailbox_await_room(server->inbox, SN_LONGEST_REQUEST);
        sn_mailbox_put(server->inbox, letter);
    }
    return letter != NULL;
}

/* 0 closes the socket. */
static int read_frame(struct mg_connection *connection, int bits, char *data, size_t size, void *user) {
    channel *self = mg_get_user_connection_data(connection);
    const int opcode = bits & OPCODE_BITS;
    if (!self || sn_mailbox_look(self->outbox).is_closed) {
        return 0;
    }
    if (opcode == MG_WEBSOCKET_OPCODE_PING && size <= LONGEST_SHORT_FRAME) {
        sn_mailbox_put(self->outbox, sn_letter_create(SN_LETTER_PONG, NULL, data, size));
        return 1;
    }
    if (opcode == MG_WEBSOCKET_OPCODE_PONG) {
        return 1;
    }
    if (opcode != (self->is_fragmented ? MG_WEBSOCKET_OPCODE_CONTINUATION : MG_WEBSOCKET_OPCODE_TEXT) ||
        size > SN_LONGEST_REQUEST - self->message.size || !sn_append_bytes(&self->message, data, size)) {
        return 0;
    }
    self->is_fragmented = !(bits & LAST_FRAGMENT);
    return self->is_fragmented || pass_on(user, self);
}

static void close_socket(const struct mg_connection *connection, void *user) {
    sn_server *server = user;
    channel *self = mg_get_user_connection_data(connection);
    if (self) {
        mg_set_user_connection_data(connection, NULL);
        self->has_left = true;
        sn_mailbox_close(self->outbox);
        pthread_join(self->writer, NULL);
        sn_mailbox_put(server->inbox, self->farewell);
        server->page_count--;
        free(self->message.bytes);
        free(self);
    }
}

/* ---- Listening */

static int keep_quiet(const struct mg_connection *connection, const char *message) {
    (void)connection;
    (void)message;
    return 1;
}

static bool listen_on(sn_server *server, int32_t port) {
    char address[32];
    (void)snprintf(address, sizeof address, "127.0.0.1:%d", (int)port);
    const char *options[] = {"listening_ports",
                             address,
                             "num_threads",
                             THREAD_COUNT,
                             "tcp_nodelay",
                             "1",
                             "request_timeout_ms",
                             "5000",
                             "websocket_timeout_ms",
                             "100",
                             "enable_keep_alive",
                             "no",
                             NULL};
    const struct mg_callbacks callbacks = {.begin_request = begin_request, .log_message = keep_quiet};
    struct mg_server_port bound;
    /* CivetWeb takes a wait that a signal has cut short for a broken connection. */
    const sn_signal_mask signals = sn_block_signals();
    server->context = mg_start(&callbacks, server, options);
    sn_restore_signals(&signals);
    if (!server->context || mg_get_server_ports(server->context, 1, &bound) != 1) {
        return false;
    }
    mg_set_websocket_handler(server->context, "/socket", NULL, open_socket, read_frame, close_socket, server);
    server->door.port = bound.port;
    server->is_open = true;
    (void)snprintf(server->address, sizeof server->address, "http://127.0.0.1:%d/?token=%s", bound.port,
                   server->door.token);
    return true;
}

sn_server *sn_server_start(int32_t port, sn_mailbox *inbox, sinew_error *error) {
    sn_server *server = calloc(1, sizeof *server);
    if (!server) {
        *error = (sinew_error){SINEW_ERROR_MEMORY, .message = "out of memory"};
        return NULL;
    }
    server->inbox = inbox;
    mg_init_library(MG_FEATURES_WEBSOCKET);
    if (!mg_check_feature(MG_FEATURES_WEBSOCKET)) {
        *error =
            (sinew_error){SINEW_ERROR_UNSUPPORTED, .message = "this CivetWeb was built without WebSockets"};
    } else if (!sn_make_token(&server->door)) {
        *error = (sinew_error){SINEW_ERROR_UNSUPPORTED, .message = "the system gives no random numbers"};
    } else if (port < 0 || port > UINT16_MAX || !listen_on(server, port)) {
        *error = (sinew_error){.status = SINEW_ERROR_VALUE};
        (void)snprintf(error->message, sizeof error->message, "cannot listen on port %d; is it taken?",
                       (int)port);
    } else {
        return server;
    }
    sn_server_stop(server);
    return NULL;
}

static void *knock(void *context) {
    const sn_server *server = context;
    struct mg_connection *visit = NULL;
    char unwanted[64];
    do {
        nap();
        visit = server->is_stopped
                    ? NULL
                    : mg_connect_client("127.0.0.1", server->door.port, 0, unwanted, sizeof unwanted);
        mg_close_connection(visit);
    } while (visit);
    return NULL;
}

/* CivetWeb 1.15 would sleep on for two seconds, unless somebody comes to its port. */
static void stop_listening(sn_server *server) {
    pthread_t knocker;
    const bool knocks = server->is_open && sn_start_thread(&knocker, knock, server);
    mg_stop(server->context);
    server->is_stopped = true;
    if (knocks) {
        pthread_join(knocker, NULL);
    }
}

void sn_server_stop(sn_server *server) {
    if (server) {
        if (server->context) {
            stop_listening(server);
        }
        mg_exit_library();
        free(server);
    }
}

const char *sn_server_address(const sn_server *server) {
    return server->address;
}
