#include "render/texture.h"

#include <limits.h>
#include <stb_image.h>

enum { LONGEST_SIDE = 16384 };

struct sn_texture {
    int width, height;
    uint8_t *bytes; /* sRGB, three to a texel */
    float linear[256];
};

static void free_texels(void *texture) {
    stbi_image_free(((sn_texture *)texture)->bytes);
}

const sn_texture *sn_texture_decode(sn_arena *arena, sn_bytes file) {
    sn_texture *texture = SN_NEW(arena, sn_texture, 1);
    int channels = 0;
    /* glTF has no other formats, so stb's other decoders never see a model's bytes. */
    if (!sn_is_png_or_jpeg(file) || file.size > INT_MAX ||
        !stbi_info_from_memory(file.data, (int)file.size, &texture->width, &texture->height, &channels) ||
        texture->width > LONGEST_SIDE || texture->height > LONGEST_SIDE) {
        return NULL;
    }
    sn_arena_defer(arena, free_texels, texture);
    texture->bytes =
        stbi_load_from_memory(file.data, (int)file.size, &texture->width, &texture->height, &channels, 3);
    for (int i = 0; i < 256; i++) {
        float encoded = (float)i / 255;
        texture->linear[i] = encoded <= 0.04045F ? encoded / 12.92F : powf((encoded + 0.055F) / 1.055F, 2.4F);
    }
    return texture->bytes ? texture : NULL;
}

/* The two texels around a coordinate, and the second one's share. */
typedef struct neighbours {
    int first, second;
    float share;
} neighbours;

static neighbours around(float coordinate, int size) {
    float position = (isfinite(coordinate) ? coordinate - floorf(coordinate) : 0) * (float)size - 0.5F;
    int before = (int)floorf(position);
    return (neighbours){(before + size) % size, (before + 1) % size, position - (float)before};
}

static vec3s texel(const sn_texture *texture, int column, int row) {
    const uint8_t *bytes = texture->bytes + 3 * ((size_t)row * texture->width + column);
    return SN_VEC3(texture->linear[bytes[0]], texture->linear[bytes[1]], texture->linear[bytes[2]]);
}

vec3s sn_texture_color(const sn_texture *texture, float u, float v) {
    neighbours x = around(u, texture->width);
    neighbours y = around(v, texture->height);
    return glms_vec3_lerp(
        glms_vec3_lerp(texel(texture, x.first, y.first), texel(texture, x.second, y.first), x.share),
        glms_vec3_lerp(texel(texture, x.first, y.second), texel(texture, x.second, y.second), x.share),
        y.share);
}
