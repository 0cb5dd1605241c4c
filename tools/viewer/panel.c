#include "viewer/panel.h"

#include "base/memory.h"

#include <string.h>

static const label_color backdrop = {20, 22, 27, 246}, key_color = {140, 184, 240, 255};
static const label_color tone_colors[] = {
    [TONE_PLAIN] = {226, 229, 234, 255},  [TONE_DIM] = {146, 153, 165, 255},
    [TONE_TITLE] = {255, 214, 140, 255},  [TONE_GOOD] = {140, 220, 150, 255},
    [TONE_WARNING] = {255, 196, 80, 255}, [TONE_ERROR] = {255, 120, 110, 255},
};

typedef struct row {
    tone shade;
    const char *key;
    text value; /* wrapped */
    int indent, top;
} row;

typedef struct layout {
    ARRAY(row) rows;
    int width, height;
    bool cut_short;
} layout;

static void add_field(text *rows, const char *string) {
    text_add_printable(rows, string);
    text_add_bytes(rows, "", 1);
}

void panel_add(panel *box, tone shade, const char *key, const char *format, ...) {
    text value = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vadd(&value, format, arguments);
    va_end(arguments);
    text_add_bytes(&box->rows, &(char){(char)shade}, 1);
    add_field(&box->rows, key);
    add_field(&box->rows, text_string(&value));
    text_free(&value);
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static const char *value_after(const char *key) {
    return key + strlen(key) + 1;
}

static layout lay_out(const text *rows, int size, int width, int height) {
    layout made = {0};
    label_extent cell = label_cell(size);
    int key_width = 0;
    for (const char *at = rows->bytes; at < rows->bytes + rows->size;) {
        *ARRAY_PUSH(made.rows) = (row){.shade = (tone)at[0], .key = at + 1};
        key_width = larger(key_width, label_measure(at + 1, size).width + 2 * cell.width);
        at = value_after(value_after(at + 1));
    }
    for (row *line = made.rows.items; line < made.rows.items + made.rows.count; line++) {
        line->indent = line->key[0] ? key_width : 0;
        line->top = made.height;
        label_wrap(&line->value, value_after(line->key), size, width - line->indent);
        label_extent extent = label_measure(text_string(&line->value), size);
        made.width = smaller(width, larger(made.width, line->indent + extent.width));
        /* An empty row is a small gap. */
        made.height += line->key[0] || line->value.size ? extent.height : cell.height / 2;
    }
    made.cut_short = made.height > height;
    made.height = smaller(made.height, height);
    return made;
}

static void paint_rows(image *picture, const layout *placed, int size, int left, int top) {
    /* Drawn on a shorter picture, the text stops where the mark of its being cut begins. */
    image upper = *picture;
    int line_height = label_cell(size).height;
    if (placed->cut_short) {
        upper.height = top + placed->height - line_height;
        label_draw(picture, left, upper.height, "…", size, tone_colors[TONE_DIM]);
    }
    for (size_t i = 0; i < placed->rows.count; i++) {
        const row *line = &placed->rows.items[i];
        label_draw(&upper, left, top + line->top, line->key, size, key_color);
        label_draw(&upper, left + line->indent, top + line->top, text_string(&line->value), size,
                   tone_colors[line->shade]);
    }
}

static void paint(panel *box, panel_room room) {
    int across = room.text_size * 3 / 4, down = room.text_size * 2 / 5;
    image_free(&box->picture);
    if (!box->rows.size || room.width < 2 * across + 4 * room.text_size ||
        room.height < 2 * down + label_cell(room.text_size).height)
        return;
    layout placed =
        lay_out(&box->rows, room.text_size, room.width - 2 * across, room.height - 2 * down);
    image *picture = &box->picture;
    *picture = (image){placed.width + 2 * across, placed.height + 2 * down, 4, IMAGE_U8, NULL};
    picture->pixels = memory_take((size_t)picture->width * picture->height, 4);
    label_fill(picture, 0, 0, picture->width, picture->height, backdrop);
    tone first = (tone)box->rows.bytes[0];
    if (first >= TONE_GOOD)
        label_fill(picture, 0, 0, room.text_size / 4, picture->height, tone_colors[first]);
    paint_rows(picture, &placed, room.text_size, across, down);
    for (size_t i = 0; i < placed.rows.count; i++)
        text_free(&placed.rows.items[i].value);
    free(placed.rows.items);
}

const image *panel_paint(panel *box, panel_room room) {
    if (box->rows.size != box->painted_rows.size ||
        memcmp(text_string(&box->rows), text_string(&box->painted_rows), box->rows.size) != 0 ||
        memcmp(&room, &box->painted_room, sizeof room) != 0)
        paint(box, room);
    text_free(&box->painted_rows);
    box->painted_rows = box->rows;
    box->painted_room = room;
    box->rows = (text){0};
    return box->picture.pixels ? &box->picture : NULL;
}

void panel_free(panel *box) {
    text_free(&box->rows);
    text_free(&box->painted_rows);
    image_free(&box->picture);
}
