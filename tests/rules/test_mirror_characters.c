/* The walks of real characters, mirrored with no keys given. */
#include <stdlib.h>
#include <string.h>

#include "support/placement.h"

/* `left` and `right` are how the names differ. */
static const struct character {
    const char *file, *clip, *left, *right;
    int pairs;
} characters[] = {{"characters/AnimationLibrary_Godot_Standard.gltf", "Walk_Loop", ".L", ".R", 23},
                  {"gltfpack/AnimationLibrary_quantized.glb", "Walk_Loop", ".L", ".R", 23},
                  {"characters/Knight.glb", "Walking_A", ".l", ".r", 18},
                  {"characters/mannequiny-0.3.0.glb", "run", ".l", ".r", 20},
                  {"characters/Fox.glb", "Walk", "b_Left", "b_Right", 7}};

enum { FRAMES = 40 };

typedef struct walker {
    sinew_animator *animator;
    const sinew_model *model;
    sinew_instance *instance;
} walker;

static walker open_walker(const struct character *character, int mirrors) {
    const char *rules = text("{'type': 'animation', 'clip': '%s'}", character->clip);
    for (int i = 0; i < mirrors; i++) {
        rules = text("%s, {'type': 'mirror'}", rules);
    }
    sinew_animator *animator =
        rig_animator(shared_path(text("assets/%s", character->file)), text("'rules': [%s]", rules), NULL);
    return (walker){animator, sinew_animator_model(animator), sinew_instance_create(animator, NULL)};
}

static void close_walker(walker self) {
    sinew_instance_destroy(self.instance);
    sinew_animator_destroy(self.animator);
}

static affine model_of(walker self, sinew_bone bone) {
    return affine_of_matrix(&sinew_model_pose(self.instance)[bone]);
}

/* The fox's names end in the numbers of their nodes. */
static bool are_left_and_right(const struct character *character, const char *left, const char *right) {
    const char *side = strstr(left, character->left);
    if (!side) {
        return false;
    }
    const char *rest = side + strlen(character->left);
    const char *start =
        text("%.*s%s%.*s", (int)(side - left), left, character->right, (int)strcspn(rest, "_"), rest);
    return strncmp(right, start, strlen(start)) == 0;
}

/* By joint of the skin. */
static int *joint_partners(const struct character *character, const sinew_model *model) {
    const sinew_skin_info *skin = sinew_get_skin(model, 0);
    int *partners = calloc((size_t)skin->joint_count, sizeof *partners);
    int pairs = 0;
    for (int i = 0; i < skin->joint_count; i++) {
        partners[i] = i;
    }
    for (int i = 0; i < skin->joint_count; i++) {
        for (int k = 0; k < skin->joint_count; k++) {
            if (are_left_and_right(character, sinew_get_bone(model, skin->joints[i])->name,
                                   sinew_get_bone(model, skin->joints[k])->name)) {
                partners[i] = k;
                partners[k] = i;
                pairs++;
            }
        }
    }
    ck_assert_int_eq(pairs, character->pairs);
    return partners;
}

static double size_of(walker self) {
    double size = 0;
    for (sinew_bone bone = 0; bone < sinew_bone_count(self.model); bone++) {
        size = fmax(size, point_length(model_of(self, bone).origin));
    }
    return size;
}

static affine unit_axes(affine a) {
    return (affine){{point_unit(a.axes[0]), point_unit(a.axes[1]), point_unit(a.axes[2])}, {0, 0, 0}};
}

/* Each of these is bound with its left towards +X, so a palette's matrix is reflected on both sides. */
START_TEST(joints_and_skin_are_reflected) {
    const walker plain = open_walker(&characters[_i], 0);
    const walker mirrored = open_walker(&characters[_i], 1);
    const sinew_skin_info *skin = sinew_get_skin(plain.model, 0);
    int *partners = joint_partners(&characters[_i], plain.model);
    const affine plane = affine_reflection((point){1, 0, 0});
    double lopsidedness = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        sinew_update(plain.instance, 0.037F);
        sinew_update(mirrored.instance, 0.037F);
        const double size = size_of(plain);
        for (int i = 0; i < skin->joint_count; i++) {
            const point image = affine_mul(plane, model_of(plain, skin->joints[partners[i]])).origin;
            assert_point(model_of(mirrored, skin->joints[i]).origin, image, 1e-5 * size);
            const affine moved = affine_of_matrix(&sinew_palette(plain.instance, 0)[partners[i]]);
            assert_affine(unit_axes(affine_of_matrix(&sinew_palette(mirrored.instance, 0)[i])),
                          unit_axes(affine_mul(plane, affine_mul(moved, plane))));
            lopsidedness =
                fmax(lopsidedness, point_distance(model_of(plain, skin->joints[i]).origin, image) / size);
        }
    }
    ck_assert(lopsidedness > 0.1);
    free(partners);
    close_walker(plain);
    close_walker(mirrored);
}
END_TEST

START_TEST(twice_gives_the_original) {
    const walker plain = open_walker(&characters[_i], 0);
    const walker twice = open_walker(&characters[_i], 2);
    for (int frame = 0; frame < FRAMES; frame++) {
        sinew_update(plain.instance, 0.037F);
        sinew_update(twice.instance, 0.037F);
        const double size = size_of(plain);
        for (sinew_bone bone = 0; bone < sinew_bone_count(plain.model); bone++) {
            assert_point(model_of(twice, bone).origin, model_of(plain, bone).origin, 1e-5 * size);
            const placement actual = placement_of(&sinew_local_pose(twice.instance)[bone]);
            const placement expected = placement_of(&sinew_local_pose(plain.instance)[bone]);
            assert_turn(actual.rotation, expected.rotation, 0.001);
            assert_point(actual.scale, expected.scale, 1e-5);
        }
    }
    close_walker(plain);
    close_walker(twice);
}
END_TEST

void add_tests(TCase *tests) {
    need_shared_files();
    tcase_add_loop_test(tests, joints_and_skin_are_reflected, 0, SN_COUNT(characters));
    tcase_add_loop_test(tests, twice_gives_the_original, 0, SN_COUNT(characters));
}
