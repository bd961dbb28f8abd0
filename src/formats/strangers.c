#include "formats/strangers.h"

#include <string.h>

#define FBX "an FBX file; \"sinew import\" converts it"
#define EXPORT "; export it as .glb or .gltf"
#define WEB_PAGE "an HTML page, not the file itself; download the raw file"

static const sn_stranger strangers[] = {
    {"version https://git-lfs", SN_STAND_IN, "a Git LFS pointer, not the file itself; run \"git lfs pull\""},
    {"<!DOCTYPE html", SN_STAND_IN, WEB_PAGE},
    {"<!DOCTYPE HTML", SN_STAND_IN, WEB_PAGE},
    {"<!doctype html", SN_STAND_IN, WEB_PAGE},
    {"<html>", SN_STAND_IN, WEB_PAGE},
    {"<html ", SN_STAND_IN, WEB_PAGE},
    {"Kaydara FBX", SN_OTHER_MODEL, FBX},
    {"; FBX", SN_OTHER_MODEL, FBX},
    {"HIERARCHY", SN_OTHER_MODEL, "a BVH file; \"sinew import\" converts it"},
    {"BLENDER", SN_OTHER_MODEL, "a Blender file" EXPORT},
    {"\x28\xB5\x2F\xFD", SN_OTHER_MODEL, "compressed with Zstandard, as Blender's own files are" EXPORT},
    {"PXR-USDC", SN_OTHER_MODEL, "a USD file" EXPORT},
    {"#usda", SN_OTHER_MODEL, "a USD file" EXPORT},
    {"# Blender", SN_OTHER_MODEL, "an OBJ file" EXPORT},
    {"mtllib ", SN_OTHER_MODEL, "an OBJ file" EXPORT},
    {"//Maya ASCII", SN_OTHER_MODEL, "a Maya file" EXPORT},
    {"Drag[en]gine Animation", SN_OTHER_FILE,
     "a Drag[en]gine animation; \"sinew import\" converts the .deanimator that names it"},
    {"PK\x03\x04", SN_OTHER_FILE, "a ZIP archive; unpack it first"},
    {"7z\xBC\xAF", SN_OTHER_FILE, "a 7-Zip archive; unpack it first"},
    {"Rar!", SN_OTHER_FILE, "a RAR archive; unpack it first"},
    {"\x1F\x8B", SN_OTHER_FILE, "compressed with gzip; unpack it first"},
    {"{\\rtf", SN_OTHER_FILE, "rich text (RTF); save it as plain text"},
    {"\x89PNG", SN_OTHER_FILE, "a PNG picture"},
    {"\xFF\xD8\xFF", SN_OTHER_FILE, "a JPEG picture"},
};

const sn_stranger *sn_stranger_of(sn_bytes file) {
    static const sn_stranger apple_double = {
        "\0\5\x16\7\0\2\0\0", SN_STAND_IN,
        "what macOS notes about a file; name the one without \"._\" in front"};
    if (sn_starts_with(file, apple_double.start, 8)) {
        return &apple_double;
    }
    size_t blank = sn_starts_with(file, "\xEF\xBB\xBF", 3) ? 3 : 0;
    while (blank < file.size && file.data[blank] && strchr(" \t\r\n", file.data[blank])) {
        blank++;
    }
    for (const sn_stranger *each = strangers; blank < file.size && each < strangers + SN_COUNT(strangers);
         each++) {
        if (sn_starts_with((sn_bytes){file.data + blank, file.size - blank}, each->start,
                           strlen(each->start))) {
            return each;
        }
    }
    return NULL;
}

void sn_refuse_stranger(sn_load *load, sn_bytes file, const sn_place *place) {
    const sn_stranger *stranger = sn_stranger_of(file);
    if (stranger) {
        sn_fail(load, stranger->kind == SN_STAND_IN ? SINEW_ERROR_SYNTAX : SINEW_ERROR_UNSUPPORTED, place,
                "this is %s", stranger->what);
    }
    size_t zeros = 0;
    while (zeros < file.size && file.data[zeros] == 0) {
        zeros++;
    }
    if (zeros == file.size) {
        sn_fail(load, SINEW_ERROR_SYNTAX, place, "the file is empty%s",
                zeros > 1 ? " but for zeros, as after a copy that failed" : "");
    }
}

const char *sn_line_end_damage(sn_bytes file, uint64_t size) {
    if (file.size <= size) {
        return NULL;
    }
    uint64_t line_ends = 0;
    for (size_t i = 0; i < file.size; i++) {
        if (file.data[i] == '\n' && (i == 0 || file.data[i - 1] != '\r')) {
            return NULL;
        }
        line_ends += file.data[i] == '\n';
    }
    const bool may_be_padding = file.size - size < 4 && file.size % 4 == 0;
    return line_ends < file.size - size || may_be_padding
               ? NULL
               : "the data was copied as text, which gave it Windows line ends; copy it again as binary "
                 "(in .gitattributes: *.glb binary, *.bin binary)";
}
