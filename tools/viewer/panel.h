/* A box of text to lay over the picture. It is painted again only when its text or room changes. */
#pragma once

#include "image/label.h"

typedef enum tone { TONE_PLAIN, TONE_DIM, TONE_TITLE, TONE_GOOD, TONE_WARNING, TONE_ERROR } tone;

typedef struct panel_room {
    int text_size;
    int width, height; /* the most that it may take */
} panel_room;

/* Zero is empty. */
typedef struct panel {
    text rows, painted_rows; /* each is a tone, then a key and a value that end with NULs */
    panel_room painted_room;
    image picture;
} panel;

/* Adds a row. Keys make a column of their own, and a row whose key is "" spans both. */
PRINTF_LIKE(4) void panel_add(panel *box, tone shade, const char *key, const char *format, ...);
/* The picture of the rows added since the last call, or NULL if there is nothing to show. Long rows
 * wrap, and those that do not fit are left out. */
const image *panel_paint(panel *box, panel_room room);
void panel_free(panel *box);
