/* One long run through every rule has the same bits whatever works it out. */
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "animator/keys.h"
#include "animator/rule.h"
#include "support/rig.h"
#include "support/rig_rules.h"

/* Any change to the arithmetic on the way to a pose, or to the rig and its rules, changes this. A failure
 * prints the new value: pin it only if every way of running gives the same one. */
static const uint64_t pinned_hash = 0x202CCABA30EB232BU;

enum { CHARACTERS = 27, FRAMES = 30, MOST_THREADS = 3, SLOT_FLOATS = 16 * RIG_MOST_BONES };

static const sinew_output kinds[] = {{.kind = SINEW_OUTPUT_PALETTE},
                                     {.kind = SINEW_OUTPUT_PALETTE, .skin = 1, .as_4x4 = true},
                                     {.kind = SINEW_OUTPUT_SOCKETS},
                                     {.kind = SINEW_OUTPUT_MORPH_WEIGHTS},
                                     {.kind = SINEW_OUTPUT_MODEL_POSE}};
enum { KINDS = sizeof kinds / sizeof *kinds };

typedef struct run {
    const sinew_animator *animator;
    bool as_crowd;
    sinew_instance *instances[CHARACTERS];
    uint64_t seeds[CHARACTERS], hashes[CHARACTERS];
    sinew_output outputs[KINDS];
    float results[KINDS][CHARACTERS][SLOT_FLOATS];
} run;

typedef struct job {
    run *run;
    size_t first, count;
    bool failed;
} job;

static uint64_t mixed(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

/* False if a value is not finite: such bits differ between processors, and would hide the others. */
static bool add_floats(uint64_t *hash, const void *values, size_t size) {
    bool finite = true;
    for (size_t at = 0; at < size; at += sizeof(float)) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)values + at, sizeof bits);
        finite &= (bits >> 23 & 0xFF) != 0xFF;
        *hash = mixed(*hash, bits);
    }
    return finite;
}

static bool is_skinned(size_t character) {
    return character % 4 == 0;
}

static bool add_reports(uint64_t *hash, const sinew_instance *instance) {
    const sinew_motion motion = sinew_root_motion(instance);
    bool good = add_floats(hash, &motion, sizeof motion);
    sinew_event event;
    for (int32_t i = 0; sinew_get_event(instance, i, &event); i++) {
        const float values[] = {(float)event.id, event.weight, event.moment};
        good &= add_floats(hash, values, sizeof values);
    }
    return good;
}

static bool add_character(run *self, size_t index, int32_t output_count) {
    uint64_t *hash = &self->hashes[index];
    sinew_instance *instance = self->instances[index];
    bool good = add_reports(hash, instance);
    for (int32_t i = 0; i < output_count; i++) {
        if (!self->as_crowd) {
            rig_single_output(self->animator, instance, &kinds[i], self->results[i][index]);
        }
        good &= add_floats(hash, self->results[i][index], sinew_output_size(self->animator, &kinds[i]));
    }
    for (int32_t mesh = 0; mesh < 2 && is_skinned(index); mesh++) {
        float vertices[2][3 * RIG_VERTICES];
        good &= sinew_skin_mesh(instance, mesh, vertices[0], vertices[1]) &&
                add_floats(hash, vertices, sizeof vertices);
    }
    if (is_skinned(index)) {
        const size_t bones = (size_t)sinew_bone_count(sinew_animator_model(self->animator));
        good &= add_floats(hash, sinew_local_pose(instance), bones * sizeof(sinew_transform));
    }
    return good;
}

/* Only a layer takes the second call. */
static bool switch_and_layer(run *self, size_t index) {
    sinew_instance *instance = self->instances[index];
    const float amount = random_between(&self->seeds[index], 0, 1.5F);
    const sinew_switch_options options = {.fade = amount / 8, .phase = amount};
    sinew_layer_over(instance, is_skinned(index) ? instance : NULL, amount);
    return random_next(&self->seeds[index]) % 16 > 0 || sinew_switch(instance, self->animator, &options);
}

static void *work(void *argument) {
    job *own = argument;
    run *self = own->run;
    sinew_workspace *workspace = sinew_workspace_create(self->animator, NULL);
    for (int frame = 0; frame < FRAMES; frame++) {
        /* Without the model pose a crowd leaves fine bones out altogether. */
        const sinew_crowd crowd = {
            .instances = self->instances, .outputs = self->outputs, .output_count = KINDS - frame % 2};
        for (size_t i = own->first; i < own->first + own->count; i++) {
            rig_stir(self->animator, self->instances[i], &self->seeds[i]);
            own->failed |= !switch_and_layer(self, i);
            sinew_set_detail(self->instances[i], (int32_t)(random_next(&self->seeds[i]) % 6));
            sinew_update(self->instances[i], random_between(&self->seeds[i], 0, 0.1F));
        }
        own->failed |= self->as_crowd && !sinew_pose_crowd(workspace, &crowd, own->first, own->count);
        for (size_t i = own->first; i < own->first + own->count; i++) {
            own->failed |= !add_character(self, i, crowd.output_count);
        }
    }
    sinew_workspace_destroy(workspace);
    return NULL;
}

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
/* Without threads the jobs run one after the other. */
#define start_thread(thread, own) ((void)(thread), work(own), 0)
#define join_thread(thread) 0
#else
#define start_thread(thread, own) pthread_create(thread, NULL, work, own)
#define join_thread(thread) pthread_join(thread, NULL)
#endif

static uint64_t add_run(uint64_t hash, const sinew_animator *animator, bool as_crowd, size_t thread_count) {
    static run self;
    self = (run){.animator = animator, .as_crowd = as_crowd};
    for (size_t i = 0; i < KINDS; i++) {
        self.outputs[i] = kinds[i];
        self.outputs[i].memory = self.results[i];
        self.outputs[i].stride = sizeof self.results[i][0];
    }
    for (size_t i = 0; i < CHARACTERS; i++) {
        const sinew_instance_options options = {.phase = (float)i / CHARACTERS,
                                                .crowd = as_crowd && !is_skinned(i)};
        self.instances[i] = sinew_instance_create(animator, &options);
        self.seeds[i] = 1000 + i;
    }
    job jobs[MOST_THREADS];
    pthread_t threads[MOST_THREADS];
    for (size_t i = 0; i < thread_count; i++) {
        const size_t first = CHARACTERS * i / thread_count;
        jobs[i] = (job){&self, first, CHARACTERS * (i + 1) / thread_count - first, false};
        ck_assert_int_eq(start_thread(&threads[i], &jobs[i]), 0);
    }
    for (size_t i = 0; i < thread_count; i++) {
        ck_assert_int_eq(join_thread(threads[i]), 0);
        ck_assert_msg(!jobs[i].failed, "an output was refused, or is not finite");
    }
    for (size_t i = 0; i < CHARACTERS; i++) {
        hash = mixed(hash, self.hashes[i]);
        sinew_instance_destroy(self.instances[i]);
    }
    return hash;
}

/* Returns the hash that single and crowd calls agree on. Threads are varied for the best instruction set,
 * unless SINEW_ONE_THREAD is set, for builds that are slow and have no bearing on threads. */
static uint64_t hash_with(const char *model, sinew_simd simd) {
    const sinew_load_options options = {.simd = simd, .max_events = 8};
    sinew_animator *animators[] = {
        rig_animator(model, rig_members(rig_every_rule(true)),
                     &(sinew_load_options){.simd = simd, .layer = true, .max_events = 8}),
        rig_animator(model, rig_members(rig_every_rule(false)), &options),
        rig_animator(
            model,
            text("'precision': 0, 'root_motion': {'bone': 'hips'}, %s", rig_members(rig_every_rule(false))),
            &options)};
    const size_t ways = simd == SINEW_SIMD_BEST && !getenv("SINEW_ONE_THREAD") ? 2 * MOST_THREADS : 2;
    uint64_t first = 0;
    for (size_t way = 0; way < ways; way++) {
        uint64_t hash = 0;
        for (size_t i = 0; i < SN_COUNT(animators); i++) {
            hash = add_run(hash, animators[i], way % 2, 1 + way / 2);
        }
        first = way == 0 ? hash : first;
        ck_assert_msg(hash == first, "instruction set %d: %s calls on %zu threads differ from single on one",
                      simd, way % 2 ? "crowd" : "single", 1 + way / 2);
    }
    for (size_t i = 0; i < SN_COUNT(animators); i++) {
        sinew_animator_destroy(animators[i]);
    }
    return first;
}

/* SINEW_ONE_SIMD leaves out all but the best instruction set, for builds that are slow and add nothing on the
 * others. */
START_TEST(every_way_of_running_gives_the_pinned_hash) {
    const rig figure = rig_figure(7);
    const char *model = rig_write(&figure);
    const uint64_t hash = hash_with(model, SINEW_SIMD_BEST);
    sinew_animator *plain = rig_animator(model, "'rules': []", NULL);
    const sinew_simd best = sinew_animator_simd(plain);
    sinew_animator_destroy(plain);
    for (sinew_simd simd = SINEW_SIMD_SCALAR; simd < best && !getenv("SINEW_ONE_SIMD"); simd++) {
        ck_assert_msg(!sinew_simd_available(simd) || hash_with(model, simd) == hash,
                      "instruction set %d differs from the best", simd);
    }
    ck_assert_msg(hash == pinned_hash, "every way of running gives 0x%016" PRIX64 ", not the pinned hash",
                  hash);
}
END_TEST

/* `start` is how the rules to look in begin. */
static void assert_used(const char *start, const char *part) {
    const char *const *rule = rig_rules;
    while (*rule && !(strncmp(*rule, start, strlen(start)) == 0 && strstr(*rule, part))) {
        rule++;
    }
    ck_assert_msg(*rule, "rig_rules has no rule %s ... with %s", start, part);
}

static void assert_keys_used(const char *start, sn_keys keys) {
    for (const sn_key *key = keys.items; key < keys.items + keys.count; key++) {
        assert_used(start, text("'%s':", key->name));
        for (const char *const *word = key->words; word && *word; word++) {
            assert_used(start, text("'%s': '%s'", key->name, *word));
        }
    }
}

START_TEST(the_run_has_every_rule_type_and_key) {
    assert_keys_used("{", sn_rule_key.members);
    for (const sn_rule_type *const *type = sn_rule_types; *type; type++) {
        const char *start = text("{'type': '%s'", (*type)->name);
        assert_used(start, "");
        assert_keys_used(start, (*type)->keys);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_way_of_running_gives_the_pinned_hash);
    tcase_add_test(tests, the_run_has_every_rule_type_and_key);
}
