/* Checks a page's requests and carries them out. Each is handled as one load, whose error is the refusal. */
#include "animator/slots.h"
#include "live/state.h"

#define LARGEST_ID 1e15
#define LARGEST_NUMBER 1e30
#define LONGEST_STEP 60.0
#define HIGHEST_PACE 100.0
#define HIGHEST_SPEED 1e6

typedef struct request {
    sn_load load;
    sn_session *session;
    sn_page *page;
    sn_bytes bytes;
    const cJSON *fields;
    double id;
} request;

#define REFUSE(self, ...) sn_fail(&(self)->load, SINEW_ERROR_VALUE, NULL, __VA_ARGS__)

/* ---- Fields */

static const cJSON *field(const request *self, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(self->fields, key);
}

static bool is_null(const request *self, const char *key) {
    return cJSON_IsNull(field(self, key));
}

static const char *text_at(request *self, const char *key) {
    const char *text = cJSON_GetStringValue(field(self, key));
    if (!text) {
        REFUSE(self, "\"%s\" must be a string", key);
    }
    return text;
}

static double within(request *self, const cJSON *item, const char *key, double low, double high) {
    if (!item || !cJSON_IsNumber(item) || !(item->valuedouble >= low && item->valuedouble <= high)) {
        REFUSE(self, "\"%s\" must be a number from %g to %g", key, low, high);
    }
    return item->valuedouble;
}

static float number_at(request *self, const char *key, double low, double high) {
    return (float)within(self, field(self, key), key, low, high);
}

static double whole_at(request *self, const char *key, double low, double high) {
    const double number = within(self, field(self, key), key, low, high);
    if (number != floor(number)) {
        REFUSE(self, "\"%s\" must be a whole number", key);
    }
    return number;
}

static int32_t handle_at(request *self, const char *key, int32_t count) {
    const double handle = whole_at(self, key, 0, INT32_MAX);
    if (handle >= count) {
        REFUSE(self, "there is no %s %.0f", key, handle);
    }
    return (int32_t)handle;
}

static const sinew_animator *running(request *self) {
    if (!self->session->running) {
        REFUSE(self, "no animator is running");
    }
    return self->session->running->animator;
}

static int32_t found(request *self, const char *key, int32_t handle) {
    if (handle == SINEW_NONE) {
        REFUSE(self, "there is no %s \"%.200s\"", key, text_at(self, key));
    }
    return handle;
}

static sinew_clip clip_at(request *self) {
    return found(self, "clip", sinew_find_clip(running(self), text_at(self, "clip")));
}

static void remember(request *self, char **place, const char *text) {
    char *copy = text ? strdup(text) : NULL;
    if (text && !copy) {
        REFUSE(self, "out of memory");
    }
    free(*place);
    *place = copy;
}

static void command(request *self, sn_command_to_game command) {
    if (!self->session->picked) {
        REFUSE(self, "there is no instance");
    }
    if (!sn_command_game(self->session, command)) {
        REFUSE(self, "the game is not updating the instance");
    }
}

/* ---- The file */

static void edit(request *self) {
    const char *text = text_at(self, "text");
    const char *base = text_at(self, "base");
    const char *preview = field(self, "preview") ? text_at(self, "preview") : NULL;
    sn_edit(self->session, &self->load, self->page, self->id, text, base, preview);
}

static void save(request *self) {
    const char *text = text_at(self, "text");
    sn_save(self->session, &self->load, self->page, text, text_at(self, "over"));
    sn_put_text(sn_begin_answer(self->session, "saved", self->id), "stamp", self->session->document.stamp);
    sn_tell(self->session, self->page);
}

static void keep(request *self) {
    const char *path = sn_keep(self->session, &self->load, text_at(self, "text"));
    sn_put_text(sn_begin_answer(self->session, "kept", self->id), "file", path);
    sn_tell(self->session, self->page);
}

static void sweep(request *self) {
    sn_ask_for_sweep(self->session, &self->load, self->page, self->id);
}

/* ---- The instance */

static void pick(request *self) {
    const uint32_t id = (uint32_t)whole_at(self, "instance", 0, UINT32_MAX);
    const sn_roster *roster = self->session->roster;
    for (size_t i = 0; roster && i < roster->count; i++) {
        if (roster->items[i].id == id) {
            self->session->favourite = id;
            sn_follow_roster(self->session);
            return;
        }
    }
    REFUSE(self, "there is no such instance");
}

static void read_vector(request *self, const sinew_controller_info *info, sn_override *setting) {
    const cJSON *array = field(self, "vector");
    const int size = cJSON_IsArray(array) ? cJSON_GetArraySize(array) : 0;
    if (info->vector_size == 0) {
        REFUSE(self, "the controller \"%.200s\" has no vector", info->name);
    }
    if (size != 3 && size != info->vector_size) {
        REFUSE(self, "\"vector\" must be an array of %s numbers", info->vector_size == 4 ? "3 or 4" : "3");
    }
    bool is_zero = true;
    for (const cJSON *item = array->child; item; item = item->next) {
        const float number = (float)within(self, item, "vector", -LARGEST_NUMBER, LARGEST_NUMBER);
        setting->vector[setting->vector_size++] = number;
        is_zero &= number == 0;
    }
    if (size == 4 && is_zero) {
        REFUSE(self, "\"vector\" cannot be a quaternion of length 0");
    }
}

static void override(request *self) {
    const sinew_animator *animator = running(self);
    const sinew_controller_info *info = sinew_get_controller(
        animator, found(self, "controller", sinew_find_controller(animator, text_at(self, "controller"))));
    sn_override setting = {.controller = sn_controller_hash(info->name),
                           .has_value = field(self, "value") != NULL};
    if (setting.has_value) {
        setting.value = number_at(self, "value", -LARGEST_NUMBER, LARGEST_NUMBER);
    }
    if (field(self, "vector")) {
        read_vector(self, info, &setting);
    } else if (!setting.has_value && info->trigger) {
        setting = (sn_override){.controller = setting.controller, .has_value = true, .value = info->max};
    } else if (!setting.has_value) {
        REFUSE(self, "there must be a \"value\" or a \"vector\"");
    }
    if (setting.has_value && info->frozen) {
        REFUSE(self, "the controller \"%.200s\" is frozen", info->name);
    }
    command(self, (sn_command_to_game){SN_DO_OVERRIDE, .setting = setting});
}

/* The name need not be known, as an edit may just have taken it away. */
static void release(request *self) {
    if (field(self, "controller")) {
        const uint64_t hash = sn_controller_hash(text_at(self, "controller"));
        command(self, (sn_command_to_game){SN_DO_RELEASE, .setting.controller = hash});
    } else {
        command(self, (sn_command_to_game){.deed = SN_DO_RELEASE_ALL});
    }
}

static void set_paused(request *self) {
    if (!cJSON_IsBool(field(self, "paused"))) {
        REFUSE(self, "\"paused\" must be true or false");
    }
    command(self,
            (sn_command_to_game){.deed = cJSON_IsTrue(field(self, "paused")) ? SN_DO_PAUSE : SN_DO_RESUME});
}

static void step(request *self) {
    command(self, (sn_command_to_game){SN_DO_STEP, .amount = number_at(self, "dt", 0, LONGEST_STEP)});
}

static void pace(request *self) {
    command(self, (sn_command_to_game){SN_DO_PACE, .amount = number_at(self, "factor", 0, HIGHEST_PACE)});
}

static void reset(request *self) {
    command(self, (sn_command_to_game){.deed = SN_DO_RESET});
}

static void set_state(request *self) {
    const sinew_machine machine = handle_at(self, "machine", sinew_machine_count(running(self)));
    const sinew_state state = handle_at(self, "state", sinew_state_count(running(self), machine));
    command(self, (sn_command_to_game){SN_DO_SET_STATE, .owner = machine, .member = state});
}

static void play(request *self) {
    const sinew_slot slot = handle_at(self, "slot", sinew_slot_count(running(self)));
    const sinew_clip clip = clip_at(self);
    if (running(self)->plan.playing->slots[slot]->plays[clip] == 0) {
        REFUSE(self, "the slot's \"clips\" leave \"%.200s\" out", text_at(self, "clip"));
    }
    command(self, (sn_command_to_game){SN_DO_PLAY, .owner = slot, .member = clip});
}

static void drive(request *self) {
    sn_session *session = self->session;
    const bool is_driven = !is_null(self, "wish");
    if (session->tap->is_game) {
        REFUSE(self, "the game drives its own instances");
    }
    if (is_driven) {
        self->fields = field(self, "wish");
        if (!cJSON_IsObject(self->fields)) {
            REFUSE(self, "\"wish\" must be an object or null");
        }
        const sinew_wish wish = {.speed = number_at(self, "speed", -HIGHEST_SPEED, HIGHEST_SPEED),
                                 .direction = number_at(self, "direction", -LARGEST_NUMBER, LARGEST_NUMBER),
                                 .look_x = number_at(self, "look_x", -LARGEST_NUMBER, LARGEST_NUMBER),
                                 .look_y = number_at(self, "look_y", -LARGEST_NUMBER, LARGEST_NUMBER),
                                 .stance = number_at(self, "stance", -LARGEST_NUMBER, LARGEST_NUMBER)};
        session->puppet.wish = wish;
    }
    session->puppet.is_driven = is_driven;
    session->driver = self->page;
    session->has_news_for_puppet = true;
}

/* ---- What this page is shown */

static void show_clip(request *self) {
    const float time = number_at(self, "time", -LARGEST_NUMBER, LARGEST_NUMBER);
    const char *name = is_null(self, "clip") ? NULL : sinew_get_clip(running(self), clip_at(self))->name;
    remember(self, &self->page->clip, name);
    self->page->clip_time = time;
}

static void rewind_to(request *self) {
    if (!is_null(self, "behind")) {
        self->page->behind = within(self, field(self, "behind"), "behind", 0, LARGEST_NUMBER);
    }
    self->page->is_rewinding = !is_null(self, "behind");
}

static void explain(request *self) {
    const char *name = is_null(self, "bone") ? NULL : text_at(self, "bone");
    if (name) {
        found(self, "bone", sinew_find_bone(running(self)->model, name));
    }
    remember(self, &self->page->bone, name);
    self->page->explanation_due = 0;
}

static void script(request *self) {
    sn_session *session = self->session;
    sn_take_records(session);
    if (!session->timeline.newest) {
        REFUSE(self, "nothing has been recorded yet");
    }
    sn_text text = {0};
    const bool is_written = sn_write_script(&session->timeline, &text);
    if (is_written) {
        sn_put_text(sn_begin_answer(session, "script", self->id), "text", text.bytes);
        sn_tell(session, self->page);
    }
    free(text.bytes);
    if (!is_written) {
        REFUSE(self, "out of memory");
    }
}

static const struct {
    const char *type;
    void (*handle)(request *self);
} handlers[] = {{"edit", edit},        {"save", save},           {"keep", keep},
                {"pick", pick},        {"override", override},   {"release", release},
                {"pause", set_paused}, {"step", step},           {"pace", pace},
                {"reset", reset},      {"set_state", set_state}, {"play", play},
                {"drive", drive},      {"show_clip", show_clip}, {"rewind", rewind_to},
                {"script", script},    {"explain", explain},     {"sweep", sweep}};

static void handle(void *context) {
    request *self = context;
    if (self->bytes.size > SN_LONGEST_REQUEST) {
        REFUSE(self, "the request is too long");
    }
    self->fields = sn_json_parse(&self->load.scratch, self->bytes, NULL).root;
    if (!cJSON_IsObject(self->fields)) {
        REFUSE(self, "a request must be an object");
    }
    self->id = whole_at(self, "id", 1, LARGEST_ID);
    const char *type = text_at(self, "type");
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
    REFUSE(self, "there is no request \"%.200s\"", type);
}

void sn_handle_request(sn_session *session, sn_page *page, sn_bytes bytes) {
    request self = {.session = session, .page = page, .bytes = bytes};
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
