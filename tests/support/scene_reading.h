/* Runs the glTF reader by itself. A scene lasts until the next one is read. */
#ifndef TESTS_SCENE_READING_H
#define TESTS_SCENE_READING_H

#include "formats/gltf.h"

typedef struct scene_reading {
    bool loaded;
    sn_scene scene;
    sinew_error error;
    int warning_count;
    sinew_error last_warning;
} scene_reading;

/* `options` may be NULL. A scene that loads is checked against what sn_scene promises. */
scene_reading try_scene(sn_bytes file, const char *path, sn_gltf_extent extent,
                        const sinew_load_options *options);

/* Reads all of a file that is called temp_path("a.gltf"). */
scene_reading try_scene_text(const char *content);

/* The same for tiny_gltf(members), which must load. */
sn_scene tiny_scene(const char *members);

void release_scene(void);

/* Compares with numbers in a string, as in "0 0.5 1". */
#define assert_floats(actual, expected) check_floats(actual, expected, __FILE__, __LINE__)
void check_floats(const float *actual, const char *expected, const char *file, int line);

#endif
