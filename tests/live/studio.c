#include "live/studio.h"

#include <stdlib.h>
#include <string.h>

#include "inspect/writer.h"
#include "reload/reloader.h"

const char *const slider =
    "{'model': 'puppet.gltf', 'precision': 0, // a comment\n"
    " 'controllers': {'place': {'range': [0, 4]}, 'turn': {'range': [0, 90], 'smooth': 0.5},\n"
    "   'goal': {'vector': [1, 1, 0]}, 'ice': {'frozen': true}, 'go': {'trigger': true},\n"
    "   'clock': {'range': [0, 100], 'feed': 'time'}, 'speed': {'range': [0, 9], 'feed': 'speed'}},\n"
    " 'clips': {'Push': {'events': [{'name': 'shove', 'time': 0.05}]}},\n"
    " 'sockets': {'eye': {'bone': 'hand', 'position': [0, 0, 0.5]}},\n"
    " 'rules': [{'type': 'animation', 'clip': 'Slide', 'time': 'place'},\n"
    "   {'type': 'state_machine', 'name': 'mood', 'initial': 'calm', 'states': {'calm': [], 'wild': []},\n"
    "    'transitions': [{'from': 'calm', 'to': 'wild', 'when': 'go'}]},\n"
    "   {'type': 'slot', 'name': 'act', 'clips': ['Push']}]}\n";

const char *write_hero(const char *animator) {
    write_puppet();
    return write_text("hero.json", json(animator));
}

const char *copy_animator(const char *name) {
    size_t size = 0;
    const char *model = read_file(source_path("animators/mannequin.glb"), &size);
    write_bytes("mannequin.glb", model, size);
    return write_text(name, read_file(source_path(text("animators/%s", name)), NULL));
}

static void open_session(studio *self, sinew_reloader *files, bool is_game) {
    sinew_error error = {0};
    ck_assert_ptr_nonnull(files);
    *self = (studio){.files = files, .now = 1};
    ck_assert(sn_tap_open(&self->tap, files, is_game));
    self->session = sn_session_create(&self->tap, NULL, &error);
    ck_assert_msg(self->session, "%s", error.message);
}

void open_alone(studio *self, const char *path) {
    open_session(self, sn_empty_reloader(path, NULL, NULL, NULL), false);
}

void open_for_game(studio *self, const char *path, const sinew_load_options *options) {
    sinew_error error;
    sinew_reloader *files = sinew_reloader_create(path, options, NULL, &error);
    ck_assert_msg(files, "%s", error.message);
    open_session(self, files, true);
}

void close_studio(studio *self) {
    sn_session_destroy(self->session);
    sn_tap_close(&self->tap);
    sinew_reloader_destroy(self->files);
}

void pass(studio *self, double seconds) {
    self->now += seconds;
    for (int round = 0; sn_session_work(self->session, self->now) <= 0; round++) {
        ck_assert_msg(round < 100, "the session never rests");
    }
}

page join(studio *self) {
    const page visitor = {self, sn_mailbox_create(), 0};
    sn_session_join(self->session, visitor.outbox);
    pass(self, 0);
    return visitor;
}

void leave(page *self) {
    sn_session_leave(self->at->session, self->outbox);
    sn_mailbox_destroy(self->outbox);
    pass(self->at, 0);
}

static void send_request(page *self, const char *fields) {
    const char *request = text("{\"id\": %d, %s}", ++self->last_id, fields);
    sn_session_receive(self->at->session, self->outbox, request, strlen(request));
    pass(self->at, 0);
}

void ask(page *self, const char *fields) {
    send_request(self, json(fields));
}

void ask_edit(page *self, const char *draft) {
    send_request(self, text("\"type\": \"edit\", \"base\": \"0\", \"text\": %s", quoted(json(draft))));
}

void ask_save(page *self, const char *draft, const char *stamp) {
    send_request(self,
                 text("\"type\": \"save\", \"over\": \"%s\", \"text\": %s", stamp, quoted(json(draft))));
}

const char *receipt_for(const char *notice) {
    static const char start[] = "{\"type\":\"frame\",\"number\":";
    const bool is_frame = strncmp(notice, start, strlen(start)) == 0;
    return is_frame ? text("{\"taken\": %ld}", strtol(notice + strlen(start), NULL, 10)) : NULL;
}

const cJSON *next_notice(page *self, const char *type) {
    const char *start = text("{\"type\":\"%s\"", type);
    const cJSON *found = NULL;
    for (sn_letter *letter = NULL; !found && (letter = sn_mailbox_take(self->outbox, 0)); free(letter)) {
        found = strncmp(letter->text, start, strlen(start)) == 0 ? json_text(letter->text) : NULL;
        const char *receipt = receipt_for(letter->text);
        if (receipt) {
            sn_session_receive(self->at->session, self->outbox, receipt, strlen(receipt));
        }
    }
    return found;
}

const cJSON *last_notice(page *self, const char *type) {
    const cJSON *last = NULL;
    for (const cJSON *next = NULL; (next = next_notice(self, type));) {
        last = next;
    }
    return last;
}

const cJSON *expect(page *self, const char *type) {
    const cJSON *notice = next_notice(self, type);
    ck_assert_msg(notice, "there is no notice \"%s\" after request %d", type, self->last_id);
    return notice;
}

void expect_refusal(page *self, const char *part) {
    const cJSON *refusal = expect(self, "refused");
    assert_contains(text_of(refusal, "message"), part);
    ck_assert_int_eq((int)number_of(refusal, "id"), self->last_id);
}

const cJSON *fresh_frame(page *self) {
    const cJSON *frame = last_notice(self, "frame");
    pass(self->at, 0); /* one may have been held back for that */
    const cJSON *later = last_notice(self, "frame");
    frame = later ? later : frame;
    ck_assert_msg(frame, "there is no frame after request %d", self->last_id);
    ck_assert_int_eq((int)number_of(frame, "seen"), self->last_id);
    return frame;
}

const char *text_of(const cJSON *object, const char *key) {
    ck_assert_msg(cJSON_IsString(member(object, key)), "\"%s\" is no string", key);
    return member(object, key)->valuestring;
}

double number_of(const cJSON *object, const char *key) {
    ck_assert_msg(cJSON_IsNumber(member(object, key)), "\"%s\" is no number", key);
    return member(object, key)->valuedouble;
}

const cJSON *item_of(const cJSON *object, const char *key, int index) {
    const cJSON *item = cJSON_GetArrayItem(member(object, key), index);
    ck_assert_msg(item, "\"%s\" has no item %d", key, index);
    return item;
}

int count_of(const cJSON *object, const char *key) {
    return cJSON_GetArraySize(member(object, key));
}

float packed_float(const cJSON *object, const char *key, size_t index) {
    sn_load load;
    char wrong = 0;
    float number = 0;
    sn_load_begin(&load, NULL, NULL, NULL);
    const sn_bytes bytes = sn_decode_base64(&load.scratch, text_of(object, key), &wrong);
    ck_assert(!wrong && bytes.size >= (index + 1) * sizeof number);
    memcpy(&number, bytes.data + index * sizeof number, sizeof number);
    sn_load_end(&load);
    return number;
}

double root_x(const cJSON *frame) {
    return packed_float(frame, "pose", 3);
}

double controller_value(const cJSON *frame, int index) {
    return number_of(item_of(frame, "controllers", index), "value");
}

const char *quoted(const char *plain) {
    sn_writer writer = {0};
    sn_put_text(&writer, NULL, plain);
    const char *result = text("%s", writer.text);
    sn_writer_free(&writer);
    return result;
}

const char *replaced(const char *whole, const char *part, const char *other) {
    const char *at = strstr(whole, part);
    ck_assert_msg(at, "there is no %s", part);
    return text("%.*s%s%s", (int)(at - whole), whole, other, at + strlen(part));
}
