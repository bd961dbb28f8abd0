/* A session without sockets or threads, on a clock that the test moves. JSON is written with ' for ". */
#ifndef TESTS_STUDIO_H
#define TESTS_STUDIO_H

#include <sinew/sinew.h>

#include "cli/command.h"
#include "live/session.h"

typedef struct studio {
    sinew_reloader *files;
    sn_tap tap;
    sn_session *session;
    double now;
} studio;

typedef struct page {
    studio *at;
    sn_mailbox *outbox;
    int last_id;
} page;

/* For the puppet of cli/command.h: its root is as far along X as "place" says, from 0 to 4. */
extern const char *const slider;

/* Writes the puppet's model, and `animator` as hero.json, whose path it returns. */
const char *write_hero(const char *animator);

/* Copies one of our animators, with the mannequin, to the temporary folder. */
const char *copy_animator(const char *name);

void open_alone(studio *self, const char *path);
void open_for_game(studio *self, const char *path, const sinew_load_options *options);
void close_studio(studio *self);

/* Moves the clock on, and lets the session work. */
void pass(studio *self, double seconds);

page join(studio *self);
void leave(page *self);

/* Each sends a request and lets the session work. `fields` are those beside the id. */
void ask(page *self, const char *fields);
void ask_edit(page *self, const char *draft);
void ask_save(page *self, const char *draft, const char *stamp);

/* What a page sends once it has taken this notice; NULL unless it is a frame. */
const char *receipt_for(const char *notice);

/* Takes the waiting notices up to the first of a type, or all of them for the last one. NULL if there is
 * none. */
const cJSON *next_notice(page *self, const char *type);
const cJSON *last_notice(page *self, const char *type);

/* The same, but there must be one. */
const cJSON *expect(page *self, const char *type);
void expect_refusal(page *self, const char *part);

/* The frame that shows all that the page has asked for. */
const cJSON *fresh_frame(page *self);

const char *text_of(const cJSON *object, const char *key);
double number_of(const cJSON *object, const char *key);
const cJSON *item_of(const cJSON *object, const char *key, int index);
int count_of(const cJSON *object, const char *key);

/* Of a member in base64. */
float packed_float(const cJSON *object, const char *key, size_t index);

/* Where a frame has the first bone, along X. */
double root_x(const cJSON *frame);
double controller_value(const cJSON *frame, int index);

/* As a JSON string. */
const char *quoted(const char *plain);

/* `whole` with the first `part` replaced. */
const char *replaced(const char *whole, const char *part, const char *other);

#endif
