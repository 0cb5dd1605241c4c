/* One subject under several materials, side by side, each above its name. */
#include "pictures/picture.h"

#include "image/label.h"

enum { SMALLEST_CELL = 32, SMALLEST_TYPE = 10 };

typedef struct layout {
    int columns;
    int cell_width, cell_height;
    int left, top; /* of the first cell */
    int type_size, caption_height;
} layout;

static int smaller(int a, int b) {
    return a < b ? a : b;
}

/* The grid whose cells hold the largest square. */
static layout lay_out(int width, int height, int count) {
    layout best = {0};
    for (int columns = 1; columns <= count; columns++) {
        int rows = (count + columns - 1) / columns;
        if (smaller(width / columns, height / rows) > smaller(best.cell_width, best.cell_height))
            best = (layout){columns, width / columns, height / rows, .left = width % columns / 2,
                            .top = height % rows / 2};
    }
    best.type_size = smaller(best.cell_width, best.cell_height) / 20;
    best.type_size = best.type_size < SMALLEST_TYPE ? SMALLEST_TYPE : best.type_size;
    best.caption_height = label_cell(best.type_size).height * 3 / 2;
    return best;
}

static void paste(image *sheet, const image *cell, int left, int top) {
    for (int y = 0; y < cell->height; y++) {
        for (int x = 0; x < cell->width; x++) {
            float texel[4];
            image_get(cell, x, y, texel);
            image_set(sheet, left + x, top + y, texel);
        }
    }
}

/* A long name gets smaller type, and at worst the next caption covers its end. */
static void draw_caption(image *sheet, const layout *grid, const char *name, int left, int top) {
    label_fill(sheet, left, top, grid->cell_width, grid->caption_height,
               (label_color){32, 32, 36, 255});
    int size = grid->type_size;
    while (size > SMALLEST_TYPE && label_measure(name, size).width > grid->cell_width)
        size--;
    label_extent extent = label_measure(name, size);
    label_draw(sheet, left + (grid->cell_width - smaller(extent.width, grid->cell_width)) / 2,
               top + (grid->caption_height - extent.height) / 2, name, size,
               (label_color){240, 240, 240, 255});
}

bool sheet_capture(const sheet_desc *desc, image *sheet, veneer_error *error) {
    *sheet = (image){.width = desc->frame->width, .height = desc->frame->height, .channels = 4};
    layout grid = lay_out(sheet->width, sheet->height, (int)desc->count);
    if (smaller(grid.cell_width, grid.cell_height) < SMALLEST_CELL)
        return fail(error, "--size %dx%d: too small for a sheet of %zu materials", sheet->width,
                    sheet->height, desc->count);
    bool drawn = image_allocate(sheet, error);
    if (drawn && !desc->frame->transparent)
        label_fill(sheet, 0, 0, sheet->width, sheet->height, (label_color){32, 32, 36, 255});
    for (int i = 0; drawn && i < (int)desc->count; i++) {
        veneer_frame frame = *desc->frame;
        frame.width = grid.cell_width;
        frame.height = grid.cell_height - grid.caption_height;
        turntable_pose(desc->scenes[i], desc->turn, &frame);
        image cell;
        drawn = picture_capture(desc->scenes[i], &frame, &cell, error);
        int left = grid.left + i % grid.columns * grid.cell_width;
        int top = grid.top + i / grid.columns * grid.cell_height;
        if (drawn) {
            paste(sheet, &cell, left, top);
            draw_caption(sheet, &grid, desc->labels[i], left, top + frame.height);
        }
        image_free(&cell);
    }
    return drawn;
}
