#include "fuzz/seeds.h"

#include <glob.h>
#include <string.h>

#include "animator/rule.h"
#include "export/pack.h"
#include "fuzz/exercise.h"
#include "fuzz/host.h"
#include "fuzz/stock.h"
#include "import/engine_files.h"
#include "retarget/body.h"
#include "support/rig_rules.h"
#include "support/tiny_gltf.h"

static sn_bytes bytes_of(const char *content) {
    return (sn_bytes){(const uint8_t *)content, strlen(content)};
}

static sn_bytes bytes_at(const char *path) {
    sn_bytes file = {0};
    file.data = (const uint8_t *)read_file(path, &file.size);
    return file;
}

static sn_bytes joined(sn_bytes first, sn_bytes second) {
    uint8_t *both = (uint8_t *)text("%*s", (int)(first.size + second.size), "");
    memcpy(both, first.data, first.size);
    memcpy(both + first.size, second.data, second.size);
    return (sn_bytes){both, first.size + second.size};
}

static sn_bytes with_part(sn_bytes input, const char *name, sn_bytes part) {
    return joined(joined(input, bytes_of(text(PART_OPENING "%s" PART_CLOSING, name))), part);
}

/* Without comments and spaces, so that it can be changed as a tree. */
static const char *plain_json(const char *content) {
    char *copy = (char *)text("%s", content);
    cJSON_Minify(copy);
    return copy;
}

static const char *printed(const cJSON *tree) {
    char *own = cJSON_PrintUnformatted(tree);
    const char *kept = text("%s", own);
    cJSON_free(own);
    return kept;
}

void give_files(const char *pattern, input_taker *take) {
    glob_t found;
    const int status = glob(source_path(pattern), 0, NULL, &found);
    ck_assert(status == 0 || status == GLOB_NOMATCH);
    for (size_t i = 0; status == 0 && i < found.gl_pathc; i++) {
        take(sn_file_name(found.gl_pathv[i]), bytes_at(found.gl_pathv[i]));
    }
    globfree(&found);
}

static void give_doll_rules(input_taker *take) {
    cJSON *doll = (cJSON *)json_text(plain_json(read_file(stock_animator_names[0], NULL)));
    cJSON *rules = cJSON_DetachItemFromObject(doll, "rules");
    const char *members = printed(doll);
    for (int i = 0; i < cJSON_GetArraySize(rules); i++) {
        cJSON *rule = cJSON_GetArrayItem(rules, i);
        cJSON_DeleteItemFromObject(rule, "weight");
        take(text("doll_%d", i), bytes_of(text("{\"rules\":[%s],%s", printed(rule), members + 1)));
    }
    cJSON_Delete(rules);
}

/* Libraries whose bones are matched by their roles. */
static void give_humanoids(input_taker *take) {
    static const scheme names = {
        {"Left", "Right"},
        "hips=Hips; spine=Spine; chest=Spine1; neck=Neck; head=Head; shoulder=%Shoulder<chest; arm=%Arm;"
        "forearm=%ForeArm; hand=%Hand; thigh=%UpLeg<hips; shin=%Leg; foot=%Foot; toe=%ToeBase"};
    const sn_bytes file = bytes_of(json("{'model':'mannequin.glb','libraries':[{'file':'body.gltf',"
                                        "'prefix':'body/','retarget':true}],'rules':[]}"));
    uint64_t seed = 1;
    for (int i = 0; i < 3; i++) {
        const char *body = read_file(write_body("body.gltf", &names, random_build(&seed)), NULL);
        take(text("humanoid_%d", i), with_part(file, "body.gltf", bytes_of(body)));
    }
}

static void give_animators(input_taker *take) {
    for (int i = 0; i < STOCK_ANIMATORS; i++) {
        take(sn_file_name(stock_animator_names[i]),
             bytes_of(plain_json(read_file(stock_animator_names[i], NULL))));
    }
    give_doll_rules(take);
    give_humanoids(take);
    for (const sn_rule_type *const *type = sn_rule_types; *type; type++) {
        take((*type)->name,
             bytes_of(text("{\"model\":\"mannequin.glb\",%s", plain_json((*type)->example) + 1)));
    }
    for (int i = 0; rig_rules[i]; i++) {
        const char *members = rig_members(rig_rules[i]);
        const sn_bytes file = bytes_of(
            plain_json(json(text("{'model': 'figure.glb', 'root_motion': {'bone': 'hips'}, %s}", members))));
        take(text("figure_%d", i), strstr(members, "inner.json")
                                       ? with_part(file, "inner.json", bytes_at(temp_path("inner.json")))
                                       : file);
    }
}

/* Its JSON, which can then be changed as a tree, and its buffer as a part. */
static sn_bytes taken_apart(sn_bytes glb) {
    enum { LENGTH_AT = 12, JSON_AT = 20, CHUNK_HEADER = 8 };
    const size_t length = glb.data[LENGTH_AT] | (size_t)glb.data[LENGTH_AT + 1] << 8;
    const size_t buffer_at = JSON_AT + length + CHUNK_HEADER;
    const cJSON *tree = json_text(text("%.*s", (int)length, (const char *)glb.data + JSON_AT));
    cJSON_AddStringToObject(member(tree, "buffers")->child, "uri", "data.bin");
    return with_part(bytes_of(printed(tree)), "data.bin",
                     (sn_bytes){glb.data + buffer_at, glb.size - buffer_at});
}

/* What the stock models lack. */
static const char *const small_models[] = {
    "'nodes': [{'name': 'a', 'matrix': [0,2,0,0, -2,0,0,0, 0,0,2,0, 1,2,3,1], 'children': [1]}, {'name': "
    "'b'}],"
    "'scene': 0, 'scenes': [{'nodes': [0]}], 'animations': [{'channels': ["
    " {'sampler': 0, 'target': {'node': 1, 'path': 'rotation'}},"
    " {'sampler': 1, 'target': {'node': 0, 'path': 'translation'}}], 'samplers': ["
    " {'input': <SCALAR f32 0 0.5 2>, 'output': <VEC4 i16n 0 0 0 32767  0 32767 0 0  20000 0 0 20000>},"
    " {'input': <SCALAR f32 0 1>, 'interpolation': 'CUBICSPLINE',"
    "  'output': <VEC3 f32 0 0 0  0 0 0  1 0 1  0 1 0  1 0 2  0 0 0>}]}]",
    "'nodes': [{'mesh': 0, 'weights': [0.5]}], 'meshes': [{'extras': {'targetNames': ['wide']}, "
    "'primitives': ["
    " {'mode': 5, 'attributes': {'POSITION': <VEC3 i16n 0 0 0  9 0 0  0 9 0  9 9 0>,"
    "  'COLOR_0': <VEC4 u8n 1 2 3 4  1 2 3 4  1 2 3 4  1 2 3 4>}, 'targets': [{'POSITION':"
    "  <{'type': 'VEC3', 'componentType': 5126, 'count': 4, 'sparse': {'count': 2, 'indices':"
    "   {'componentType': 5121, 'bufferView': <view u8 1 3>}, 'values': {'bufferView': <view f32 1 0 0  0 1 "
    "0>}}}>}]}]}]",
    "'nodes': [{'mesh': 0, 'skin': 0}, {'children': [2]}, {}], 'skins': [{'joints': [1, 2]}],"
    "'meshes': [{'primitives': [{'mode': 6, 'material': 0, 'indices': <SCALAR u8 0 1 2>, 'attributes': {"
    " 'POSITION': <VEC3 f32 0 0 0  1 0 0  0 1 0>, 'TEXCOORD_0': <VEC2 u16n 0 0  9 0  0 9>,"
    " 'JOINTS_0': <VEC4 u8 0 1 0 0  1 0 0 0  0 0 0 0>, 'WEIGHTS_0': <VEC4 u8n 99 99 0 0  255 0 0 0  0 0 0 0>,"
    " 'JOINTS_1': <VEC4 u16 1 0 0 0  0 0 0 0  1 0 0 0>, 'WEIGHTS_1': <VEC4 f32 0.2 0 0 0  0 0 0 0  1 0 0 "
    "0>}}]}],"
    "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1], 'baseColorTexture': {'index': "
    "0,"
    " 'extensions': {'KHR_texture_transform': {'offset': [0, 1], 'scale': [2, 2], 'rotation': 1}}}}}],"
    "'textures': [{'source': 0}], 'images': [{'uri': 'data:image/png;base64,iVBORw0KGgoAAAAA'}]"};

static void give_models(input_taker *take) {
    static const char *const stocked[] = {"doll.glb", "library.glb"};
    for (size_t i = 0; i < SN_COUNT(stocked); i++) {
        take(stocked[i], stock_file(stocked[i]));
        take(text("%s_apart", stocked[i]), taken_apart(stock_file(stocked[i])));
    }
    for (int i = 0; i < (int)SN_COUNT(small_models); i++) {
        take(text("small_%d.gltf", i), bytes_of(tiny_gltf(small_models[i])));
        take(text("small_%d_apart", i), taken_apart(tiny_glb(small_models[i])));
    }
#ifdef SINEW_HAS_MESHOPT
    give_files("tests/fuzz/seeds/meshopt/*", take);
#endif
}

typedef struct packing {
    sn_load load;
    sn_bytes file;
} packing;

static void pack(void *context) {
    packing *job = context;
    job->file = joined(sn_pack_animator(&job->load, job->file, false), bytes_of(""));
}

static void give_packs(input_taker *take) {
    give_files("tests/data/version_1/*.sinew", take);
    for (int i = 0; i < (int)SN_COUNT(small_models); i++) {
        write_text("small.gltf", tiny_gltf(small_models[i]));
        packing job = {.file =
                           bytes_of(json(text("{'model': 'small.gltf', 'precision': %d,"
                                              " 'root_motion': {'bone': '#0'},"
                                              " 'rules': [{'type': 'snapshot', 'id': 0}, {'type': 'slot'}]}",
                                              i % 2)))};
        sinew_error error;
        sn_load_begin(&job.load, temp_path("small.json"), NULL, &error);
        ck_assert_msg(sn_try(&job.load, pack, &job), "%s", error.message);
        sn_load_end(&job.load);
        take(text("small_%d", i), job.file);
    }
}

static void give_blocks(input_taker *take) {
    static uint8_t input[1 << 16];
    for (int number = 0; number < STOCK_ANIMATORS; number++) {
        sinew_instance *instance = sinew_instance_create(stock_animator(number), NULL);
        uint64_t seed = (uint64_t)number;
        input[0] = (uint8_t)number;
        for (int frame = 0; frame < 8; frame++) {
            ck_assert(frame != 6 ||
                      sinew_switch(instance, stock_animator(number), &(sinew_switch_options){.fade = 1}));
            stir_and_update(instance, &seed);
            const size_t size = sinew_save(instance, input + 1, sizeof input - 1);
            ck_assert_uint_lt(size, sizeof input);
            if (frame % 2) {
                take(text("animator_%d_%d", number, frame), (sn_bytes){input, size + 1});
            }
        }
        sinew_instance_destroy(instance);
    }
    sinew_locomotion *locomotion = sinew_locomotion_create(NULL);
    sinew_locomotion_wish(locomotion, &(sinew_wish){.speed = 2, .direction = 40, .look_x = 100});
    sinew_locomotion_update(locomotion, 0.2F);
    input[0] = STOCK_ANIMATORS;
    take("locomotion", (sn_bytes){input, 1 + sinew_locomotion_save(locomotion, input + 1, sizeof input - 1)});
    sinew_locomotion_destroy(locomotion);
}

static const char *in_base64(const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *encoded = (char *)text("%*s", (int)(size * 8 + 5) / 6, "");
    for (size_t bit = 0; bit < size * 8; bit += 6) {
        const unsigned pair = (unsigned)bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0U);
        encoded[bit / 6] = digits[pair >> (10 - bit % 8) & 63];
    }
    return encoded;
}

static void give_scripts(input_taker *take) {
    uint8_t block[4096];
    sinew_instance *doll = sinew_instance_create(stock_animator(0), NULL);
    const size_t size = sinew_save(doll, block, sizeof block);
    sinew_instance_destroy(doll);
    ck_assert_uint_le(size, sizeof block);
    take("restore", bytes_of(text("{\"steps\":[{\"restore\":\"%s\"},{}]}", in_base64(block, size))));

    static const char *const names[] = {"flashlight", "sentry", "shooter"};
    for (size_t i = 0; i < SN_COUNT(names); i++) {
        const char *script =
            plain_json(read_file(source_path(text("animators/%s.steps.json", names[i])), NULL));
        take(names[i], bytes_of(text("{\"comment\":\"%s.json\",%s", names[i], script + 1)));
    }
}

/* The first line of the rules, with any other, is the content of one animator. */
static void give_engine_files(input_taker *take) {
    const char *lines = read_file(source_path("tests/fuzz/seeds/engine_rules.xml"), NULL);
    const char *first = text("%.*s", (int)strcspn(lines, "\n"), lines);
    write_robot(true);
    for (int number = 1; *(lines = strchr(lines, '\n') + 1); number++) {
        write_animator("in", text("%s\n%.*s", first, (int)strcspn(lines, "\n"), lines));
        write_animator("inner", text("%s\n<ruleAnimation><moveName>turn</moveName></ruleAnimation>", first));
        sn_bytes input = bytes_at(temp_path("in"));
        input = find_text(input, "inner") ? with_part(input, "inner", bytes_at(temp_path("inner"))) : input;
        input = with_part(input, "robot.derig", bytes_at(source_path("tests/fuzz/seeds/engine_rig.xml")));
        take(text("rules_%d", number), with_part(input, "robot.deanim", bytes_at(temp_path("robot.deanim"))));
    }
}

static void give_recordings(input_taker *take) {
    const sn_bytes arm = bytes_at(source_path("tests/data/arm.bvh"));
    take("arm", arm);
    take("two_arms", with_part(arm, "wave.bvh", arm));
}

void give_seeds(const char *target, input_taker *take) {
    static const struct {
        const char *target;
        void (*give)(input_taker *take);
    } makers[] = {{"animator", give_animators}, {"script", give_scripts},          {"gltf", give_models},
                  {"pack", give_packs},         {"dragengine", give_engine_files}, {"saved", give_blocks},
                  {"bvh", give_recordings}};
    for (size_t i = 0; i < SN_COUNT(makers); i++) {
        if (strcmp(makers[i].target, target) == 0) {
            makers[i].give(take);
        }
    }
    give_files(text("tests/fuzz/seeds/%s/*", target), take);
}
