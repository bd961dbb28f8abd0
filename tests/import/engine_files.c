#include "import/engine_files.h"

#include <string.h>

typedef struct bytes {
    uint8_t data[512];
    size_t size;
} bytes;

static void add_number(bytes *file, uint32_t number, int size) {
    for (int i = 0; i < size; i++) {
        file->data[file->size++] = (uint8_t)(number >> 8 * i);
    }
}

static void add_text(bytes *file, const char *content) {
    while (*content) {
        add_number(file, (uint8_t)*content++, 1);
    }
}

static void add_name(bytes *file, const char *name) {
    add_number(file, (uint32_t)strlen(name), 1);
    add_text(file, name);
}

/* 16-bit keys at the start and the end, or with no flags none. */
static void add_track(bytes *file, uint32_t flags, int count, const uint16_t *values) {
    add_number(file, flags, 1);
    for (int i = 0; i < count; i++) {
        add_number(file, values[i], 2);
    }
}

static void start_move(bytes *file, const char *name) {
    add_name(file, name);
    add_number(file, 0x40000000, 4); /* 2.0F */
    add_number(file, 1, 2);
}

static void write_moves(bool with_morphs) {
    bytes file = {0};
    add_text(&file, "Drag[en]gine Animation  ");
    add_number(&file, 2, 2);
    add_number(&file, 2, 2);
    add_name(&file, "base");
    add_name(&file, "arm");
    add_number(&file, with_morphs ? 2 : 0, 2);
    if (with_morphs) {
        add_name(&file, "smile");
        add_name(&file, "frown");
    }
    add_number(&file, 2, 2);
    start_move(&file, "slide");
    add_track(&file, 1, 6, (const uint16_t[]){0, 0, 0, 0, 0, 2000});
    add_track(&file, 0, 0, NULL);
    if (with_morphs) {
        add_track(&file, 1, 2, (const uint16_t[]){0, 1000});
        add_track(&file, 1, 2, (const uint16_t[]){250, 250});
    }
    start_move(&file, "turn");
    add_track(&file, 0, 0, NULL);
    add_track(&file, 2, 6, (const uint16_t[]){0, 0, 0, 0, 12000, 0});
    add_number(&file, 0, with_morphs ? 2 : 0);
    write_bytes("robot.deanim", file.data, file.size);
}

void write_robot(bool with_morphs) {
    write_text("robot.derig", "<rig><bone name='base'/>"
                              "<bone name='arm'><parent>base</parent><position y='1'/></bone>"
                              "<bone name='hand'><parent>arm</parent><position z='1'/></bone>"
                              "<bone name='finger'><parent>hand</parent><position z='1'/></bone>"
                              "<bone name='L_Lamp'><parent>base</parent><position x='1'/></bone>"
                              "<bone name='R_Lamp'><parent>base</parent><position x='-1'/></bone></rig>");
    write_moves(with_morphs);
}

void write_animator(const char *name, const char *content) {
    write_text(name,
               text("<animator><rig>robot.derig</rig><animation>robot.deanim</animation>\n%s\n</animator>",
                    content));
}

outcome import(const char *content) {
    write_animator("in.deanimator", content);
    return SINEW("import", "in.deanimator", "-o", "out.json");
}

const cJSON *played(const char *steps) {
    write_text("exact.json", text("{\"precision\": 0,%s", read_file(temp_path("out.json"), NULL) + 1));
    write_text("steps.json", json(text("{'steps': [%s]}", steps)));
    const char *lines = output_of(SINEW("play", "exact.json", "--script", "steps.json", "--json"));
    return json_line(lines, count_lines(lines) - 1);
}
