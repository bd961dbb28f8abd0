/* Catches what the example's own vertex shader makes of the mannequin. */
#include "example.h"

#include "play/game.h"
#include "play/meshes.h"
#include "play/window.h"

typedef struct vertex {
    vec3s position, normal;
} vertex;

static void use_catching_program(mat4s placement) {
    const GLuint program = make_depth_program();
    ck_assert(program);
    glTransformFeedbackVaryings(program, 2, (const char *const[]){"position", "normal"},
                                GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    glUniformMatrix4fv(uniform("placement"), 1, GL_FALSE, placement.raw[0]);
}

static const vertex *skin_on_gpu(sinew_instance *instance, const sinew_model *model, int32_t index) {
    const uint32_t count = sinew_get_mesh(model, index)->vertex_count;
    gpu_mesh mesh;
    GLuint buffer = 0;
    ck_assert(mesh_upload_from_model(&mesh, model, index));
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, (GLsizeiptr)(count * sizeof(vertex)), NULL, GL_STATIC_READ);
    mesh_pose(&mesh, instance, index);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, (GLsizei)count);
    glEndTransformFeedback();
    const vertex *caught = glMapBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, GL_READ_ONLY);
    ck_assert_int_eq(glGetError(), GL_NO_ERROR);
    return caught;
}

START_TEST(the_gpu_skins_as_sinew_does) {
    static vec3s positions[8192];
    static vec3s normals[8192];
    SDL_Window *window = window_open(16, 16);
    game state;
    ck_assert(window && game_create(&state, source_path("animators")));
    /* It ends in the middle of a blink. */
    for (int frame = 0; frame < 230; frame++) {
        game_update(&state, &(input){.forward = true, .crouch = true, .turn_left = 0.5F}, 1.0F / 60);
    }
    const sinew_model *model = sinew_animator_model(state.player.walking);
    const mat4s placement = state.player.placement;
    use_catching_program(placement);
    int morphed = 0;
    for (int32_t i = 0; i < sinew_mesh_count(model); i++) {
        const sinew_mesh_info *mesh = sinew_get_mesh(model, i);
        ck_assert(mesh->vertex_count <= 8192 &&
                  sinew_skin_mesh(state.player.instance, i, positions->raw, normals->raw));
        morphed += sinew_morph_weights(state.player.instance)[mesh->first_morph] > 0.5F;
        const vertex *caught = skin_on_gpu(state.player.instance, model, i);
        for (uint32_t v = 0; v < mesh->vertex_count; v++) {
            assert_near(glms_vec3_distance(caught[v].position, glms_mat4_mulv3(placement, positions[v], 1)),
                        0, 1e-5);
            assert_near(glms_vec3_distance(caught[v].normal, glms_mat4_mulv3(placement, normals[v], 0)), 0,
                        1e-4);
        }
    }
    ck_assert_int_eq(morphed, 2); /* the eyelids, which are skinned, and the torch, which is rigid */
    game_destroy(&state);
    window_close(window);
}
END_TEST

void add_skinning_tests(TCase *tests) {
    tcase_add_test(tests, the_gpu_skins_as_sinew_does);
}
