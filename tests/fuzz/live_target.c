/* A link's session, with mailboxes in place of sockets. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/host.h"
#include "fuzz/stock.h"
#include "fuzz/targets.h"
#include "live/state.h"

#define TICK_SECONDS 0.06

typedef struct studio {
    sn_tap tap;
    sn_session *session;
    sn_mailbox *pages[2];
    sinew_instance *hero; /* if it is a game's */
    double now;
    bool has_refused;
} studio;

static void send_receipt(studio *self, sn_mailbox *page, const cJSON *frame) {
    char receipt[64];
    (void)snprintf(receipt, sizeof receipt, "{\"taken\": %.0f}",
                   cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(frame, "number")));
    sn_session_receive(self->session, page, receipt, strlen(receipt));
}

static void read_notices(studio *self, sn_mailbox *page) {
    for (sn_letter *letter; sn_mailbox_look(page).size > 0 && (letter = sn_mailbox_take(page, 0));) {
        cJSON *notice = cJSON_ParseWithLengthOpts(letter->text, letter->size + 1, NULL, true);
        const char *type = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(notice, "type"));
        REQUIRE(type);
        if (strcmp(type, "refused") == 0) {
            sinew_error refusal = {.status = SINEW_ERROR_VALUE};
            (void)snprintf(refusal.message, sizeof refusal.message, "request: error: %.500s", letter->text);
            disk_options().report(NULL, &refusal);
            self->has_refused = true;
        } else if (strcmp(type, "frame") == 0) {
            send_receipt(self, page, notice);
        }
        cJSON_Delete(notice);
        free(letter);
    }
}

static void tick(studio *self) {
    if (self->hero) {
        sn_tap_poll(&self->tap, NULL);
        sinew_reloader_catch_up(self->tap.reloader, self->hero);
        if (self->tap.picked) {
            sn_tap_update(&self->tap, sn_tap_obey(&self->tap, (float)TICK_SECONDS), NULL);
        }
    }
    self->now += TICK_SECONDS;
    sn_session_work(self->session, self->now);
    read_notices(self, self->pages[0]);
    read_notices(self, self->pages[1]);
}

static void send_request(studio *self, sn_mailbox *page, sn_bytes request) {
    static const char word[] = "STAMP";
    const uint8_t *found = find_text(request, word);
    const size_t before = found ? (size_t)(found - request.data) : request.size;
    const size_t after = found ? request.size - before - strlen(word) : 0;
    const size_t length = found ? SN_STAMP_SIZE - 1 : 0;
    uint8_t *bytes = malloc(before + length + after + (request.size == 0));
    REQUIRE(bytes);
    memcpy(bytes, request.data, before);
    memcpy(bytes + before, self->session->document.stamp, length);
    memcpy(bytes + before + length, request.data + request.size - after, after);
    sn_session_receive(self->session, page, (const char *)bytes, before + length + after);
    free(bytes);
}

static void converse(studio *self, const fuzz_input *input) {
    bool has_other = false;
    sn_session_join(self->session, self->pages[0]);
    tick(self);
    for (const fuzz_part *part = input->parts + 1; part < input->parts + input->count; part++) {
        if (strcmp(part->name, "disk") == 0) {
            write_scratch("hero.json", part->content);
        } else if (strcmp(part->name, "leave") == 0) {
            sn_session_leave(self->session, self->pages[1]);
            has_other = false;
        } else if (strcmp(part->name, "other") == 0) {
            if (!has_other) {
                sn_session_join(self->session, self->pages[1]);
            }
            has_other = true;
            send_request(self, self->pages[1], part->content);
        } else if (strcmp(part->name, "game") != 0) {
            send_request(self, self->pages[0], part->content);
        }
        tick(self);
    }
    tick(self);
    sn_session_rescue(self->session, &(sinew_error){0});
}

bool fuzz_live(const fuzz_input *input) {
    static const char *const stocked[] = {"doll.glb", "library.glb", "doll_part.json"};
    for (size_t i = 0; i < SN_COUNT(stocked); i++) {
        write_scratch(stocked[i], stock_file(stocked[i]));
    }
    write_scratch("hero.json", input->parts[0].content);
    const sinew_load_options options = disk_options();
    const bool is_game = part_named(input, "game");
    studio self = {.pages = {sn_mailbox_create(), sn_mailbox_create()}};
    sinew_error error;
    sinew_reloader *reloader = (is_game ? sinew_reloader_create : sn_empty_reloader)(
        scratch_path("hero.json"), &options, NULL, &error);
    if (reloader) {
        REQUIRE(self.pages[0] && self.pages[1] && sn_tap_open(&self.tap, reloader, is_game));
        self.hero = is_game ? sinew_instance_create(sinew_reloader_animator(reloader), NULL) : NULL;
        REQUIRE(!self.hero || sn_tap_watch(&self.tap, self.hero, "hero"));
        self.session = sn_session_create(&self.tap, NULL, &error);
        if (self.session) {
            converse(&self, input);
        }
        sn_session_destroy(self.session);
        sn_tap_close(&self.tap);
    }
    sinew_instance_destroy(self.hero);
    sinew_reloader_destroy(reloader);
    sn_mailbox_destroy(self.pages[0]);
    sn_mailbox_destroy(self.pages[1]);
    empty_scratch();
    return self.now > 0 && !self.has_refused;
}
