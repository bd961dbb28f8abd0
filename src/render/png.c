#include "render/png.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

typedef struct png_file {
    uint8_t *data;
    size_t size;
} png_file;

static void free_png(void *file) {
    free(((png_file *)file)->data);
}

/* stb hands over the whole file at once. An arena might jump out past stb's own clean-up, hence malloc. */
static void keep_png(void *context, void *data, int size) {
    png_file *file = context;
    *file = (png_file){malloc((size_t)size), (size_t)size};
    if (file->data) {
        memcpy(file->data, data, file->size);
    }
}

sn_bytes sn_encode_png(sn_arena *arena, sn_image image) {
    png_file *file = SN_NEW(arena, png_file, 1);
    sn_arena_defer(arena, free_png, file);
    if (!stbi_write_png_to_func(keep_png, file, image.width, image.height, 3, image.bytes, 0) ||
        !file->data) {
        sn_fail(arena->load, SINEW_ERROR_MEMORY, NULL, "out of memory");
    }
    return (sn_bytes){file->data, file->size};
}
