/* A sheet of labelled frames. */
#ifndef SN_SHEET_H
#define SN_SHEET_H

#include "export/progress.h"
#include "render/figure.h"

#define SN_MAX_FRAMES 400
#define SN_MIN_FRAME_SIDE 16
#define SN_MAX_FRAME_SIDE 2048
#define SN_MAX_SHEET_PIXELS 64000000 /* of all frames together */

/* In pixels: the title's strip at the top, and the lines between frames. */
#define SN_TITLE_HEIGHT 24
#define SN_FRAME_GAP 2

typedef struct sn_sheet_options {
    const char *title;
    int32_t width, height; /* of one frame; 0 to suit the character and the number of frames */
    int32_t columns;       /* 0 for about as many as rows */
    float yaw, pitch;      /* where the camera stands, as in sn_heading */
    sinew_socket socket;   /* to look through instead, or SINEW_NONE */
    sinew_bone zoom;       /* to keep in the middle, or SINEW_NONE */
    float span;            /* the height of a zoomed view; 0 for a third of the character's size */
    sn_progress *progress; /* or NULL */
    bool skeleton;         /* a figure without meshes shows it anyway */
} sn_sheet_options;

/* Draws 1 to SN_MAX_FRAMES shots. `rest` is not drawn: it settles the ground and the grid. */
sn_image sn_draw_sheet(sn_arena *arena, const sn_figure *figure, const sn_shot *rest, const sn_shot *shots,
                       int32_t shot_count, const sn_sheet_options *options);

#endif
