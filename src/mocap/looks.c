/* Base colours and their images. */
#include <string.h>

#include <assimp/material.h>

#include "base/limits.h"
#include "export/quote.h"
#include "formats/strangers.h"
#include "mocap/reading.h"

#include <sys/stat.h>

/* A material calls its own image "*N". Where several share one, only the first holds it, and the others give
 * a path. */
static const struct aiTexture *embedded_image(const sn_reading *reading, const char *path) {
    const struct aiScene *found = reading->found;
    const int32_t number = *path == '*' ? sn_numbered_name(sn_format(reading->arena, "#%s", path + 1),
                                                           (int32_t)found->mNumTextures)
                                        : SINEW_NONE;
    if (number != SINEW_NONE) {
        return found->mTextures[number];
    }
    const struct aiTexture *namesake = NULL;
    for (uint32_t i = 0; i < found->mNumTextures; i++) {
        const char *own = found->mTextures[i]->mFilename.data;
        if (strcmp(path, own) == 0) {
            return found->mTextures[i];
        }
        if (!namesake && strcmp(sn_file_name(path), sn_file_name(own)) == 0) {
            namesake = found->mTextures[i];
        }
    }
    return namesake;
}

/* The path is often one of the artist's machine, so its last part is tried beside the file too. */
static sn_bytes image_on_disk(const sn_reading *reading, const char *path) {
    const char *const tries[] = {path, sn_file_name(path)};
    for (size_t i = 0; i < SN_COUNT(tries); i++) {
        const char *beside = sn_path_beside(reading->arena, reading->file->path, tries[i]);
        struct stat status;
        if (stat(beside, &status) == 0 && S_ISREG(status.st_mode)) {
            return sn_read_named_file(reading->arena, beside, SN_MAX_MODEL_BYTES, &reading->place);
        }
    }
    return (sn_bytes){0};
}

static sn_bytes image_at(sn_reading *reading, const char *path) {
    const int32_t known = sn_names_find(&reading->images, path);
    if (known != SINEW_NONE) {
        return reading->image_data[known];
    }
    const struct aiTexture *texture = embedded_image(reading, path);
    const char *name = texture ? texture->mFilename.data : path;
    /* Without a height, it is a whole file of mWidth bytes. */
    sn_bytes image =
        texture && texture->mHeight == 0
            ? (sn_bytes){SN_COPY(reading->arena, uint8_t, texture->pcData, texture->mWidth), texture->mWidth}
            : image_on_disk(reading, name);
    if (!sn_is_png_or_jpeg(image)) {
        const sn_stranger *stranger = sn_stranger_of(image);
        sn_report(reading->arena->load, SINEW_WARNING, &reading->place,
                  "the image \"%.300s\" is %s, so its surfaces get a plain colour%s%s",
                  sn_printable(reading->arena, name), image.data ? "not PNG or JPEG" : "missing",
                  stranger ? ": it is " : "", stranger ? stranger->what : "");
        image = (sn_bytes){0};
    }
    sn_names_add(&reading->images, reading->arena, sn_copy_text(reading->arena, path), reading->image_count);
    *SN_PUSH(reading->arena, reading->image_data, reading->image_count) = image;
    return image;
}

sn_surface sn_read_look(sn_reading *reading, uint32_t material) {
    sn_surface surface = {.color = {1, 1, 1, 1}};
    if (!reading->gives_model || material >= reading->found->mNumMaterials) {
        return surface;
    }
    const struct aiMaterial *found = reading->found->mMaterials[material];
    struct aiString path;
    /* The second is where the physical materials of Maya and 3ds Max have it. */
    if (aiGetMaterialString(found, AI_MATKEY_TEXTURE_DIFFUSE(0), &path) == aiReturn_SUCCESS ||
        aiGetMaterialString(found, AI_MATKEY_TEXTURE(aiTextureType_BASE_COLOR, 0), &path) ==
            aiReturn_SUCCESS) {
        const sn_bytes image = image_at(reading, path.data);
        surface.image = image.data;
        surface.image_size = image.size;
    }
    /* In FBX an image replaces the colour, where in glTF they multiply. */
    struct aiColor4D color;
    if (!surface.image && aiGetMaterialColor(found, AI_MATKEY_COLOR_DIFFUSE, &color) == aiReturn_SUCCESS) {
        memcpy(surface.color, (float[]){color.r, color.g, color.b}, sizeof(float[3]));
    }
    return surface;
}
