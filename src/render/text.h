/* Labels, in stb_easy_font. A character outside ASCII is drawn as `?`. */
#ifndef SN_TEXT_H
#define SN_TEXT_H

#include "render/canvas.h"

#define SN_LINE_HEIGHT 16 /* pixels */

/* Of the longest line, in pixels. */
double sn_text_width(const char *text);

/* Starts a new line at each `\n`. */
void sn_draw_text(sn_canvas *canvas, sn_spot top_left, const char *text, vec3s color);

#endif
