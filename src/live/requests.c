/* Checks a page's requests and carries them out. */
#include "animator/slots.h"
#include "live/fields.h"

#define LARGEST_ID 1e15
#define LARGEST_NUMBER 1e30
#define LONGEST_STEP 60.0
#define HIGHEST_PACE 100.0
#define HIGHEST_SPEED 1e6

static const sinew_animator *running(sn_request *self) {
    if (!self->session->running) {
        SN_REFUSE(self, "no animator is running");
    }
    return self->session->running->animator;
}

static int32_t found(sn_request *self, const char *key, int32_t handle) {
    if (handle == SINEW_NONE) {
        SN_REFUSE(self, "there is no %s \"%.200s\"", key, sn_text_at(self, key));
    }
    return handle;
}

static sinew_clip clip_at(sn_request *self) {
    return found(self, "clip", sinew_find_clip(running(self), sn_text_at(self, "clip")));
}

static void remember(sn_request *self, char **place, const char *text) {
    if (!sn_replace_text(place, text)) {
        SN_REFUSE(self, "out of memory");
    }
}

static void command(sn_request *self, sn_command_to_game command) {
    if (!self->session->picked) {
        SN_REFUSE(self, "there is no instance");
    }
    if (!sn_command_game(self->session, command)) {
        SN_REFUSE(self, "the game is not updating the instance");
    }
}

/* ---- The file */

static void edit(sn_request *self) {
    const char *text = sn_text_at(self, "text");
    const char *base = sn_text_at(self, "base");
    const char *preview = sn_field(self, "preview") ? sn_text_at(self, "preview") : NULL;
    sn_edit(self->session, &self->load, self->page, self->id, text, base, preview);
}

static void save(sn_request *self) {
    const char *text = sn_text_at(self, "text");
    sn_save(self->session, &self->load, self->page, text, sn_text_at(self, "over"));
    sn_put_text(sn_begin_answer(self->session, "saved", self->id), "stamp", self->session->document.stamp);
    sn_tell(self->session, self->page);
}

static void keep(sn_request *self) {
    const char *path = sn_keep(self->session, &self->load, sn_text_at(self, "text"));
    sn_put_text(sn_begin_answer(self->session, "kept", self->id), "file", path);
    sn_tell(self->session, self->page);
}

static void sweep(sn_request *self) {
    sn_ask_for_sweep(self->session, &self->load, self->page, self->id);
}

/* ---- The instance */

static void pick(sn_request *self) {
    const uint32_t id = (uint32_t)sn_whole_at(self, "instance", 0, UINT32_MAX);
    const sn_roster *roster = self->session->roster;
    for (size_t i = 0; roster && i < roster->count; i++) {
        if (roster->items[i].id == id) {
            self->session->favourite = id;
            sn_follow_roster(self->session);
            return;
        }
    }
    SN_REFUSE(self, "there is no such instance");
}

static void read_vector(sn_request *self, const sinew_controller_info *info, sn_override *setting) {
    const cJSON *array = sn_field(self, "vector");
    const int size = cJSON_IsArray(array) ? cJSON_GetArraySize(array) : 0;
    if (info->vector_size == 0) {
        SN_REFUSE(self, "the controller \"%.200s\" has no vector", info->name);
    }
    if (size != 3 && size != info->vector_size) {
        SN_REFUSE(self, "\"vector\" must be an array of %s numbers", info->vector_size == 4 ? "3 or 4" : "3");
    }
    bool is_zero = true;
    for (const cJSON *item = array->child; item; item = item->next) {
        const float number = (float)sn_number_within(self, item, "vector", -LARGEST_NUMBER, LARGEST_NUMBER);
        setting->vector[setting->vector_size++] = number;
        is_zero &= number == 0;
    }
    if (size == 4 && is_zero) {
        SN_REFUSE(self, "\"vector\" cannot be a quaternion of length 0");
    }
}

static void override(sn_request *self) {
    const sinew_animator *animator = running(self);
    const sinew_controller_info *info = sinew_get_controller(
        animator, found(self, "controller", sinew_find_controller(animator, sn_text_at(self, "controller"))));
    sn_override setting = {.controller = sn_controller_hash(info->name),
                           .has_value = sn_field(self, "value") != NULL};
    if (setting.has_value) {
        setting.value = sn_number_at(self, "value", -LARGEST_NUMBER, LARGEST_NUMBER);
    }
    if (sn_field(self, "vector")) {
        read_vector(self, info, &setting);
    } else if (!setting.has_value && info->trigger) {
        setting = (sn_override){.controller = setting.controller, .has_value = true, .value = info->max};
    } else if (!setting.has_value) {
        SN_REFUSE(self, "there must be a \"value\" or a \"vector\"");
    }
    if (setting.has_value && info->frozen) {
        SN_REFUSE(self, "the controller \"%.200s\" is frozen", info->name);
    }
    command(self, (sn_command_to_game){SN_DO_OVERRIDE, .setting = setting});
}

/* The name need not be known, as an edit may just have taken it away. */
static void release(sn_request *self) {
    if (sn_field(self, "controller")) {
        const uint64_t hash = sn_controller_hash(sn_text_at(self, "controller"));
        command(self, (sn_command_to_game){SN_DO_RELEASE, .setting.controller = hash});
    } else {
        command(self, (sn_command_to_game){.deed = SN_DO_RELEASE_ALL});
    }
}

static void set_paused(sn_request *self) {
    if (!cJSON_IsBool(sn_field(self, "paused"))) {
        SN_REFUSE(self, "\"paused\" must be true or false");
    }
    command(self, (sn_command_to_game){.deed = cJSON_IsTrue(sn_field(self, "paused")) ? SN_DO_PAUSE
                                                                                      : SN_DO_RESUME});
}

static void step(sn_request *self) {
    command(self, (sn_command_to_game){SN_DO_STEP, .amount = sn_number_at(self, "dt", 0, LONGEST_STEP)});
}

static void pace(sn_request *self) {
    command(self, (sn_command_to_game){SN_DO_PACE, .amount = sn_number_at(self, "factor", 0, HIGHEST_PACE)});
}

static void reset(sn_request *self) {
    command(self, (sn_command_to_game){.deed = SN_DO_RESET});
}

static void set_state(sn_request *self) {
    const sinew_machine machine = sn_handle_at(self, "machine", sinew_machine_count(running(self)));
    const sinew_state state = sn_handle_at(self, "state", sinew_state_count(running(self), machine));
    command(self, (sn_command_to_game){SN_DO_SET_STATE, .owner = machine, .member = state});
}

static void play(sn_request *self) {
    const sinew_slot slot = sn_handle_at(self, "slot", sinew_slot_count(running(self)));
    const sinew_clip clip = clip_at(self);
    if (running(self)->plan.playing->slots[slot]->plays[clip] == 0) {
        SN_REFUSE(self, "the slot's \"clips\" leave \"%.200s\" out", sn_text_at(self, "clip"));
    }
    command(self, (sn_command_to_game){SN_DO_PLAY, .owner = slot, .member = clip});
}

static void drive(sn_request *self) {
    sn_session *session = self->session;
    const bool is_driven = !sn_is_null(self, "wish");
    if (session->tap->is_game) {
        SN_REFUSE(self, "the game drives its own instances");
    }
    if (is_driven) {
        self->fields = sn_field(self, "wish");
        if (!cJSON_IsObject(self->fields)) {
            SN_REFUSE(self, "\"wish\" must be an object or null");
        }
        const sinew_wish wish = {.speed = sn_number_at(self, "speed", -HIGHEST_SPEED, HIGHEST_SPEED),
                                 .direction =
                                     sn_number_at(self, "direction", -LARGEST_NUMBER, LARGEST_NUMBER),
                                 .look_x = sn_number_at(self, "look_x", -LARGEST_NUMBER, LARGEST_NUMBER),
                                 .look_y = sn_number_at(self, "look_y", -LARGEST_NUMBER, LARGEST_NUMBER),
                                 .stance = sn_number_at(self, "stance", -LARGEST_NUMBER, LARGEST_NUMBER)};
        session->puppet.wish = wish;
    }
    session->puppet.is_driven = is_driven;
    session->driver = self->page;
    session->has_news_for_puppet = true;
}

/* ---- What this page is shown */

static void show_clip(sn_request *self) {
    const float time = sn_number_at(self, "time", -LARGEST_NUMBER, LARGEST_NUMBER);
    const char *name = sn_is_null(self, "clip") ? NULL : sinew_get_clip(running(self), clip_at(self))->name;
    remember(self, &self->page->clip, name);
    self->page->clip_time = time;
}

static void rewind_to(sn_request *self) {
    if (!sn_is_null(self, "behind")) {
        self->page->behind = sn_number_within(self, sn_field(self, "behind"), "behind", 0, LARGEST_NUMBER);
    }
    self->page->is_rewinding = !sn_is_null(self, "behind");
}

static void explain(sn_request *self) {
    const char *name = sn_is_null(self, "bone") ? NULL : sn_text_at(self, "bone");
    if (name) {
        found(self, "bone", sinew_find_bone(running(self)->model, name));
    }
    remember(self, &self->page->bone, name);
    self->page->explanation_due = 0;
}

static void script(sn_request *self) {
    sn_session *session = self->session;
    sn_take_records(session);
    if (!session->timeline.newest) {
        SN_REFUSE(self, "nothing has been recorded yet");
    }
    sn_text text = {0};
    const bool is_written = sn_write_script(&session->timeline, &text);
    if (is_written) {
        sn_put_text(sn_begin_answer(session, "script", self->id), "text", text.bytes);
        sn_tell(session, self->page);
    }
    free(text.bytes);
    if (!is_written) {
        SN_REFUSE(self, "out of memory");
    }
}

static const struct {
    const char *type;
    void (*handle)(sn_request *self);
} handlers[] = {{"edit", edit},        {"save", save},           {"keep", keep},
                {"pick", pick},        {"override", override},   {"release", release},
                {"pause", set_paused}, {"step", step},           {"pace", pace},
                {"reset", reset},      {"set_state", set_state}, {"play", play},
                {"drive", drive},      {"show_clip", show_clip}, {"rewind", rewind_to},
                {"script", script},    {"explain", explain},     {"sweep", sweep}};

static void handle(void *context) {
    sn_request *self = context;
    if (self->bytes.size > SN_LONGEST_REQUEST) {
        SN_REFUSE(self, "the request is too long");
    }
    self->fields = sn_json_parse(&self->load.scratch, self->bytes, NULL).root;
    if (!cJSON_IsObject(self->fields)) {
        SN_REFUSE(self, "a request must be an object");
    }
    /* A receipt is no request: a frame that answered it would call for the next. */
    if (sn_field(self, "taken")) {
        sn_page *page = self->page;
        page->frames_taken = sn_whole_at(self, "taken", page->frames_taken, page->frames_sent);
        return;
    }
    self->id = sn_whole_at(self, "id", 1, LARGEST_ID);
    const char *type = sn_text_at(self, "type");
    for (size_t i = 0; i < SN_COUNT(handlers); i++) {
        if (strcmp(handlers[i].type, type) == 0) {
            /* The others may name what the edit before them has made. */
            if (handlers[i].handle != edit) {
                sn_load_waiting_edit(self->session);
            }
            handlers[i].handle(self);
            return;
        }
    }
    SN_REFUSE(self, "there is no request \"%.200s\"", type);
}

void sn_handle_request(sn_session *session, sn_page *page, sn_bytes bytes) {
    sn_request self = {.session = session, .page = page, .bytes = bytes};
    sinew_error error;
    sn_load_begin(&self.load, "request", NULL, &error);
    if (!sn_try(&self.load, handle, &self)) {
        sn_refuse(session, page, self.id, sn_problem_gist(&error));
    }
    sn_load_end(&self.load);
    if (self.id > 0) {
        sn_await(session, page, self.id);
    }
}
