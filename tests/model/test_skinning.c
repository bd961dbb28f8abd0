#include "support/clip_player.h"
#include "support/harness.h"
#include "support/plain_pose.h"
#include "support/tiny_gltf.h"

enum { POSITIONS, NORMALS, MORPH_POSITIONS, MORPH_NORMALS, WEIGHTS, ARRAYS, MOST_VERTICES = 19 };

/* It stays square to the surface: the cross product of two tangents, each carried by the matrix. */
static plain carried_normal(const plain columns[3], plain normal) {
    plain sum = {{0}};
    for (int axis = 0; axis < 3; axis++) {
        sum = plain_sum(sum, 1, plain_product(columns[(axis + 1) % 3], columns[(axis + 2) % 3]),
                        normal.v[axis]);
    }
    sum.v[3] = 0;
    return sum;
}

/* Joint j is at x = j, and turned by a third of a turn about (1, 1, 1) j times, which moves each axis on by
 * j. */
START_TEST(a_mesh_of_any_size_is_morphed_and_then_skinned) {
    const int count = _i + 1;
    uint64_t seed = (uint64_t)_i;
    plain data[MOST_VERTICES][ARRAYS];
    const char *numbers[ARRAYS] = {"", "", "", "", ""};
    const char *joints = "";
    for (int vertex = 0; vertex < count; vertex++) {
        joints = text("%s %d %d 0 0", joints, vertex % 3, (vertex + 1) % 3);
        for (int array = 0; array < ARRAYS; array++) {
            plain *own = &data[vertex][array];
            *own = plain_random(&seed, (plain){{0.5, 0.5, 0.5}}, 0.5F);
            own->v[3] = 0;
            *own = array == NORMALS ? plain_unit(*own) : *own;
            *own = array == WEIGHTS ? (plain){{own->v[0], 1 - own->v[0]}} : *own;
            numbers[array] = text("%s %s", numbers[array], plain_text(*own, array == WEIGHTS ? 4 : 3, " "));
        }
    }
    clip_player player = open_tiny_player(
        text("'nodes':[{},{'translation':[1,0,0],'rotation':[0.5,0.5,0.5,0.5]},"
             "{'translation':[2,0,0],'rotation':[0.5,0.5,0.5,-0.5]},{'mesh':0,'skin':0,'weights':[0.75]}],"
             "'skins':[{'joints':[0,1,2]}],'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':<VEC3 "
             "f32%s>,"
             "'NORMAL':<VEC3 f32%s>,'JOINTS_0':<VEC4 u8%s>,'WEIGHTS_0':<VEC4 f32%s>},"
             "'targets':[{'POSITION':<VEC3 f32%s>,'NORMAL':<VEC3 f32%s>}]}]}]",
             numbers[POSITIONS], numbers[NORMALS], joints, numbers[WEIGHTS], numbers[MORPH_POSITIONS],
             numbers[MORPH_NORMALS]),
        true);
    float positions[3 * MOST_VERTICES + 1] = {0};
    float normals[3 * MOST_VERTICES + 1] = {0};
    ck_assert(sinew_skin_mesh(player.instance, 0, positions, normals));
    ck_assert(positions[3 * count] == 0 && normals[3 * count] == 0);
    for (int vertex = 0; vertex < count; vertex++) {
        const plain *own = data[vertex];
        plain position = {{0}};
        plain columns[3] = {{{0}}};
        for (int i = 0; i < 6; i++) {
            const int joint = (vertex + i / 3) % 3;
            const int axis = (i + joint) % 3;
            const double weight = own[WEIGHTS].v[i / 3];
            position.v[axis] += weight * (own[POSITIONS].v[i % 3] + 0.75 * own[MORPH_POSITIONS].v[i % 3] +
                                          (axis == 0) * joint);
            columns[i % 3].v[axis] += weight;
        }
        const plain normal = carried_normal(columns, plain_sum(own[NORMALS], 1, own[MORPH_NORMALS], 0.75));
        for (int axis = 0; axis < 3; axis++) {
            assert_near(positions[3 * vertex + axis], position.v[axis], 1e-5);
            assert_near(normals[3 * vertex + axis], plain_unit(normal).v[axis], 1e-5);
        }
    }
    close_player(&player);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_mesh_of_any_size_is_morphed_and_then_skinned, 0, 19);
}
