#include "fuzz/stock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/host.h"

#define FROZEN SINEW_SOURCE_DIR "/tests/data/version_1/"
#define SHIPPED SINEW_SOURCE_DIR "/animators/"

static sn_bytes read_whole(const char *path) {
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fseek(file, 0, SEEK_END) == 0);
    const size_t size = (size_t)ftell(file);
    uint8_t *data = malloc(size);
    REQUIRE(data && fseek(file, 0, SEEK_SET) == 0 && fread(data, 1, size, file) == size && fclose(file) == 0);
    return (sn_bytes){data, size};
}

sn_bytes stock_file(const char *name) {
    static const char *const paths[] = {FROZEN "doll.glb",   FROZEN "doll_part.json",   FROZEN "library.glb",
                                        FROZEN "figure.glb", FROZEN "figure_part.json", SHIPPED "look.json"};
    static sn_bytes files[SN_COUNT(paths)];
    for (size_t i = 0; i < SN_COUNT(paths); i++) {
        if (strcmp(sn_file_name(paths[i]), name) == 0) {
            files[i] = files[i].data ? files[i] : read_whole(paths[i]);
            return files[i];
        }
    }
    return (sn_bytes){0};
}

const sinew_model *stock_model(sn_bytes animator) {
    static const char *const paths[] = {SHIPPED "mannequin.glb", FROZEN "figure.glb"};
    static sinew_model *models[SN_COUNT(paths)];
    for (size_t i = 0; i < SN_COUNT(paths); i++) {
        if (find_text(animator, sn_file_name(paths[i]))) {
            models[i] = models[i] ? models[i] : sinew_model_load(paths[i], NULL, NULL);
            REQUIRE(models[i]);
            return models[i];
        }
    }
    return NULL;
}

const char *const stock_animator_names[STOCK_ANIMATORS] = {FROZEN "doll.json",     FROZEN "figure.json",
                                                           SHIPPED "shooter.json", SHIPPED "explorer.json",
                                                           SHIPPED "sentry.json",  SHIPPED "flashlight.json"};

const sinew_animator *stock_animator(int number) {
    static sinew_animator *animators[STOCK_ANIMATORS];
    if (!animators[number]) {
        const char *path = stock_animator_names[number];
        const sn_bytes file = read_whole(path);
        animators[number] =
            sinew_animator_load(path, &(sinew_load_options){.model = stock_model(file)}, NULL);
        free((void *)file.data);
        REQUIRE(animators[number]);
    }
    return animators[number];
}
