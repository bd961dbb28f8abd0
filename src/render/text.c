#include "render/text.h"

#include <stb_easy_font.h>

#define SCALE (4.0 / 3) /* pixels to a dot of the font */
#define BOLDER 0.4      /* pixels added to the width of each stroke */

enum { MOST_STROKES = 32 };

typedef struct font_vertex {
    float x, y, z;
    uint8_t color[4];
} font_vertex;

typedef struct letter {
    char text[2]; /* empty for the later bytes of a UTF-8 character */
} letter;

static letter letter_for(char byte) {
    const unsigned char code = (unsigned char)byte;
    if ((code & 0xC0) == 0x80) {
        return (letter){""};
    }
    return (letter){{(char)(code >= ' ' && code <= '~' ? code : '?')}};
}

double sn_text_width(const char *text) {
    double widest = 0;
    double width = 0;
    for (; *text; text++) {
        letter shown = letter_for(*text);
        width = *text == '\n' ? 0 : width + SCALE * stb_easy_font_width(shown.text);
        widest = fmax(widest, width);
    }
    return widest;
}

static void draw_letter(sn_canvas *canvas, sn_spot at, letter shown, vec3s color) {
    font_vertex strokes[MOST_STROKES][4];
    int count = stb_easy_font_print(0, 0, shown.text, NULL, strokes, sizeof strokes);
    for (int i = 0; i < count; i++) {
        sn_draw_box(canvas, (sn_spot){at.x + SCALE * strokes[i][0].x, at.y + SCALE * strokes[i][0].y},
                    (sn_spot){at.x + SCALE * strokes[i][2].x + BOLDER, at.y + SCALE * strokes[i][2].y},
                    color);
    }
}

void sn_draw_text(sn_canvas *canvas, sn_spot top_left, const char *text, vec3s color) {
    for (sn_spot at = top_left; *text; text++) {
        if (*text == '\n') {
            at = (sn_spot){top_left.x, at.y + SN_LINE_HEIGHT};
            continue;
        }
        letter shown = letter_for(*text);
        draw_letter(canvas, at, shown, color);
        at.x += SCALE * stb_easy_font_width(shown.text);
    }
}
