#include "renderer.h"

#include <stdio.h>
#include <string.h>

#include "shapes.h"

#define SHADOW_SIZE 1024

static const vec3s black = {{0, 0, 0}};
static const vec3s up = {{0, 1, 0}};
static const vec3s lamp_position = {{-0.9F, TERRACE_HEIGHT + 2.3F, WALL_Z - 0.45F}};

static GLuint make_shadow_buffer(void) {
    GLuint texture = 0;
    GLuint buffer = 0;
    glActiveTexture(GL_TEXTURE0 + SHADOW_TEXTURE_UNIT);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_SIZE, SHADOW_SIZE, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glActiveTexture(GL_TEXTURE0 + MORPH_TEXTURE_UNIT);
    glGenFramebuffers(1, &buffer);
    glBindFramebuffer(GL_FRAMEBUFFER, buffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return buffer;
}

bool renderer_set_model(renderer *self, const sinew_model *model) {
    if (sinew_mesh_count(model) > MAX_MESHES) {
        (void)fprintf(stderr, "play: the model has more than %d meshes\n", MAX_MESHES);
        return false;
    }
    for (int i = 0; i < MAX_MESHES; i++) {
        mesh_delete(&self->character[i]);
    }
    self->model = model;
    bool ready = true;
    for (int32_t i = 0; ready && i < sinew_mesh_count(model); i++) {
        ready = mesh_upload_from_model(&self->character[i], model, i);
    }
    return ready;
}

bool renderer_create(renderer *self, const sinew_model *model) {
    *self = (renderer){.lit_program = make_lit_program(),
                       .depth_program = make_depth_program(),
                       .shadow_buffer = make_shadow_buffer(),
                       .hills = make_hills(),
                       .cube = make_cube()};
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    return self->lit_program && self->depth_program && renderer_set_model(self, model);
}

static void set_vector(const char *name, vec3s value) {
    glUniform3fv(uniform(name), 1, value.raw);
}

static void set_matrix(const char *name, mat4s value) {
    glUniformMatrix4fv(uniform(name), 1, GL_FALSE, value.raw[0]);
}

static void draw_box(const renderer *self, box shape, vec3s glow) {
    const vec3s size = glms_vec3_sub(shape.high, shape.low);
    set_vector("color", shape.color);
    set_vector("glow", glow);
    mesh_place(&self->cube,
               &(sinew_mat3x4){
                   {{size.x, 0, 0, shape.low.x}, {0, size.y, 0, shape.low.y}, {0, 0, size.z, shape.low.z}}});
    mesh_draw(0, self->cube.triangle_count);
}

static box box_around(vec3s middle, float x, float y, float z, vec3s color) {
    return (box){glms_vec3_sub(middle, (vec3s){{x, y, z}}), glms_vec3_add(middle, (vec3s){{x, y, z}}), color};
}

static vec3s lamp_color(const game *state) {
    return glms_vec3_lerp((vec3s){{0.6F, 0.3F, 0.12F}}, (vec3s){{4, 3, 1.8F}}, state->level.door_opening);
}

static void draw_keypad(const renderer *self, const keypad *pad) {
    const vec3s middle = glms_vec3_center(keypad_key('5'), keypad_key('8'));
    draw_box(self,
             box_around(glms_vec3_add(middle, (vec3s){{0, 0, 0.024F}}), 0.08F, 0.102F, 0.018F,
                        (vec3s){{0.1F, 0.11F, 0.13F}}),
             black);
    for (const char *key = KEYPAD_KEYS; *key; key++) {
        const vec3s place = glms_vec3_add(keypad_key(*key), (vec3s){{0, 0, 0.004F}});
        draw_box(self, box_around(place, 0.017F, 0.017F, 0.004F, black),
                 strchr(pad->typed, *key) ? (vec3s){{0.1F, 1.6F, 0.3F}} : (vec3s){{0.9F, 0.4F, 0.06F}});
    }
}

static void draw_level(const renderer *self, const game *state) {
    set_matrix("placement", glms_mat4_identity());
    glUniform1f(uniform("tiling"), 0);
    draw_keypad(self, &state->pad);
    draw_box(self, box_around(lamp_position, 0.09F, 0.06F, 0.09F, black), lamp_color(state));
    draw_box(self,
             box_around(glms_vec3_add(lamp_position, (vec3s){{0, 0.08F, 0.17F}}), 0.11F, 0.02F, 0.28F, black),
             black);
    glUniform1f(uniform("tiling"), 2);
    for (int i = 0; i < state->level.box_count; i++) {
        draw_box(self, state->level.boxes[i], black);
    }
    set_vector("color", (vec3s){{0.2F, 0.32F, 0.12F}});
    mesh_place(&self->hills, &(sinew_mat3x4){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}});
    mesh_draw(0, self->hills.triangle_count);
    /* The sky is a box that is inside out, and so far off that only mist is seen. */
    draw_box(self, box_around(state->eye, -70, -70, -70, black), black);
}

static void draw_character(const renderer *self, const hero *player) {
    const sinew_model *model = sinew_animator_model(sinew_instance_animator(player->instance));
    set_matrix("placement", player->placement);
    set_vector("glow", black);
    glUniform1f(uniform("tiling"), 0);
    for (int32_t i = 0; i < sinew_mesh_count(model); i++) {
        const sinew_mesh_info *mesh = sinew_get_mesh(model, i);
        if (mesh->morph_count > 0 && strcmp(sinew_morph_name(model, mesh->first_morph), "pad") == 0) {
            continue; /* the mannequin brings a keypad of its own, and this level has one */
        }
        mesh_pose(&self->character[i], player->instance, i);
        for (int32_t part = 0; part < mesh->surface_count; part++) {
            const sinew_surface *surface = sinew_get_surface(model, i, part);
            glUniform3fv(uniform("color"), 1, surface->color);
            mesh_draw(surface->first_triangle, surface->triangle_count);
        }
    }
}

static void draw_scene(const renderer *self, const game *state, mat4s view) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    set_matrix("view", view);
    draw_character(self, &state->player);
    draw_level(self, state);
}

void renderer_draw(const renderer *self, const game *state, int width, int height) {
    const mat4s torch = state->player.flashlight;
    const vec3s torch_position = glms_vec3(torch.col[3]);
    const vec3s torch_direction = glms_vec3(torch.col[2]);
    const mat4s torch_view =
        glms_mat4_mul(glms_perspective(glm_rad(56), 1, 0.1F, 60),
                      glms_look(torch_position, torch_direction, glms_vec3(torch.col[1])));
    glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_buffer);
    glViewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
    glUseProgram(self->depth_program);
    glEnable(GL_POLYGON_OFFSET_FILL); /* or surfaces would shadow themselves */
    glPolygonOffset(2, 4);
    draw_scene(self, state, torch_view);
    glDisable(GL_POLYGON_OFFSET_FILL);

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, width, height);
    glUseProgram(self->lit_program);
    glUniform1i(uniform("shadows"), SHADOW_TEXTURE_UNIT);
    set_matrix("torch_view", torch_view);
    set_vector("torch_position", torch_position);
    set_vector("torch_direction", torch_direction);
    set_vector("torch_color", glms_vec3_scale((vec3s){{75, 68, 54}}, state->beam));
    set_vector("lamp_position", lamp_position);
    set_vector("lamp_color", lamp_color(state));
    set_vector("eye", state->eye);
    const mat4s lens = glms_perspective(glm_rad(state->view == FIRST_PERSON ? 70 : 50),
                                        (float)width / (float)height, 0.08F, 150);
    draw_scene(self, state, glms_mat4_mul(lens, glms_look(state->eye, state->gaze, up)));
}
