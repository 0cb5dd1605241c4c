/* Conservative rasterisation of a polygon into rows of bits. One bitmap takes the cells near an
 * edge, and another takes the inside by the even-odd rule. */
#include "unwrap/stencil.h"

enum { WORD_BITS = 64 };

typedef struct bitmaps {
    uint64_t *edges, *inside;
    size_t row_words;
} bitmaps;

static void set_bits(uint64_t *row, int first, int last) {
    for (int word = first / WORD_BITS; word <= last / WORD_BITS; word++)
        row[word] |= (word == first / WORD_BITS ? UINT64_MAX << first % WORD_BITS : UINT64_MAX) &
                     (word == last / WORD_BITS ? UINT64_MAX >> (WORD_BITS - 1 - last % WORD_BITS)
                                               : UINT64_MAX);
}

static void toggle_bits_from(uint64_t *row, size_t row_words, int first) {
    row[first / WORD_BITS] ^= UINT64_MAX << first % WORD_BITS;
    for (size_t word = (size_t)first / WORD_BITS + 1; word < row_words; word++)
        row[word] = ~row[word];
}

/* `low` is not above `high`. */
static void draw_edge(const bitmaps *cells, point2 low, point2 high, double margin) {
    double rise = high.y - low.y, slope = rise > 0 ? (high.x - low.x) / rise : 0;
    for (int row = (int)(low.y - margin); row <= (int)(high.y + margin); row++) {
        double from = row - margin > low.y ? low.x + slope * (row - margin - low.y) : low.x;
        double to = row + 1 + margin < high.y ? low.x + slope * (row + 1 + margin - low.y) : high.x;
        size_t start = (size_t)row * cells->row_words;
        set_bits(cells->edges + start, (int)(lesser(from, to) - margin),
                 (int)(greater(from, to) + margin));
        if (low.y <= row + 0.5 && row + 0.5 < high.y)
            toggle_bits_from(cells->inside + start, cells->row_words,
                             (int)(low.x + slope * (row + 0.5 - low.y)));
    }
}

/* Each row ends with a clear bit, so every run ends within it. */
static void list_runs(stencil *shape, const bitmaps *cells) {
    double row_sum = 0, cell_count = 0;
    shape->runs.count = 0;
    for (int row = 0; row < shape->height; row++) {
        int first = 0;
        uint64_t carried = 0;
        for (size_t word = 0; word < cells->row_words; word++) {
            size_t at = (size_t)row * cells->row_words + word;
            uint64_t set = cells->edges[at] | cells->inside[at];
            for (uint64_t changes = set ^ (set << 1 | carried); changes; changes &= changes - 1) {
                int bit = __builtin_ctzll(changes), column = (int)word * WORD_BITS + bit;
                if (set >> bit & 1) {
                    first = column;
                    continue;
                }
                *ARRAY_PUSH(shape->runs) = (cell_run){row, first, column - 1};
                row_sum += (double)row * (column - first);
                cell_count += column - first;
            }
            carried = set >> (WORD_BITS - 1);
        }
    }
    shape->mean_row = row_sum / cell_count;
}

bool stencil_draw(stencil *shape, const segment_list *outline, point2 transform, double margin,
                  int most_cells) {
    static const double ROUNDING_ROOM = 1e-6;
    point2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < outline->count; i++) {
        point2 at = point_rotate(outline->items[i].from, transform);
        low = (point2){lesser(low.x, at.x), lesser(low.y, at.y)};
        high = (point2){greater(high.x, at.x), greater(high.y, at.y)};
    }
    point2 border = {margin + ROUNDING_ROOM, margin + ROUNDING_ROOM};
    point2 extent = point_add(point_between(low, high), border, 2);
    if (!(greater(extent.x, extent.y) < most_cells))
        return false;
    shape->width = (int)extent.x + 1;
    shape->height = (int)extent.y + 1;
    shape->offset = point_between(low, border);
    size_t row_words = (size_t)shape->width / WORD_BITS + 1;
    size_t words = row_words * (size_t)shape->height;
    while (shape->bits.capacity < 2 * words)
        shape->bits.items =
            memory_double(shape->bits.items, &shape->bits.capacity, sizeof(uint64_t));
    memset(shape->bits.items, 0, 2 * words * sizeof(uint64_t));
    bitmaps cells = {shape->bits.items, shape->bits.items + words, row_words};
    for (const segment *edge = outline->items; edge < outline->items + outline->count; edge++) {
        point2 from = point_add(point_rotate(edge->from, transform), shape->offset, 1);
        point2 to = point_add(point_rotate(edge->to, transform), shape->offset, 1);
        draw_edge(&cells, from.y < to.y ? from : to, from.y < to.y ? to : from, margin);
    }
    list_runs(shape, &cells);
    return true;
}

void stencil_free(stencil *shape) {
    free(shape->runs.items);
    free(shape->bits.items);
}
