#include "normalmap/patches.h"

#include "normalmap/area.h"

enum { SCALES_SEARCHED = 3 };

/* A window of tiles must vote this strongly to be a patch. Its tiles, and those around it, belong
 * to the patch if they agree. */
static const double CLEAR_VOTE = 0.55, UNANIMOUS_VOTE = 0.75, AGREEING_VOTE = 0.35;

/* What is known of each of the finest tiles. The bits for DirectX are these, shifted left by 1. */
enum { MARK_CLEAR = 1, MARK_VISITED = 4, MARK_UNANIMOUS = 16 };

/* The vote of a square of tiles, less what features along one diagonal could cast by chance. */
static double window_vote(const curl_scale *scale, int left, int top, int side) {
    float energy = 0, vote = 0, lean = 0;
    for (int y = top; y < top + side; y++) {
        for (int x = left; x < left + side; x++) {
            const curl_tile *tile = &scale->tiles[y * scale->width + x];
            energy += tile->energy;
            vote += tile->energy * tile->detail;
            lean += tile->energy * tile->lean;
        }
    }
    float proven = fabsf(vote) - 0.6f * fabsf(lean);
    return energy > 0 && proven > 0 ? copysignf(proven, vote) / energy : 0;
}

static bool agrees(const curl_tile *tile, bool directx) {
    return (directx ? -tile->detail : tile->detail) > AGREEING_VOTE;
}

/* Marks the finest tiles under a window that vote as the window does. */
static void mark_window(const curl_scale *finest, int left, int top, int side, double vote,
                        uint8_t *marks) {
    bool directx = vote < 0;
    int mark = MARK_CLEAR | (fabs(vote) > UNANIMOUS_VOTE ? MARK_UNANIMOUS : 0);
    for (int y = top; y < top + side && y < finest->height; y++)
        for (int x = left; x < left + side && x < finest->width; x++)
            if (agrees(&finest->tiles[y * finest->width + x], directx))
                marks[y * finest->width + x] |= mark << directx;
}

static void try_window(const curl_votes *votes, int level, int x, int y, int side, uint8_t *marks) {
    double vote = window_vote(&votes->scales[level], x, y, side);
    if (fabs(vote) > CLEAR_VOTE)
        mark_window(votes->scales, x << level, y << level, side << level, vote, marks);
}

static bool is_clear(const curl_scale *scale, int x, int y) {
    return fabsf(scale->tiles[y * scale->width + x].detail) > CLEAR_VOTE;
}

/* Tries a tile, and the squares of 2x2 tiles in which it is the first clear one. Those can hold a
 * feature that the tiles split. */
static void try_windows_of(const curl_votes *votes, int level, int x, int y, uint8_t *marks) {
    const curl_scale *scale = &votes->scales[level];
    try_window(votes, level, x, y, 1, marks);
    for (int place = 0; place < 4; place++) {
        int left = x - place % 2, top = y - place / 2;
        bool is_first = left >= 0 && top >= 0 && left + 1 < scale->width && top + 1 < scale->height;
        for (int earlier = 0; is_first && earlier < place; earlier++)
            is_first = !is_clear(scale, left + earlier % 2, top + earlier / 2);
        if (is_first)
            try_window(votes, level, left, top, 2, marks);
    }
}

/* A window votes no more strongly than its strongest tile, so most need no sum. */
static void mark_clear_windows(const curl_votes *votes, uint8_t *marks) {
    for (int level = 0; level < SCALES_SEARCHED; level++)
        for (int y = 0; y < votes->scales[level].height; y++)
            for (int x = 0; x < votes->scales[level].width; x++)
                if (is_clear(&votes->scales[level], x, y))
                    try_windows_of(votes, level, x, y, marks);
}

typedef struct patch_search {
    const curl_scale *finest;
    const atlas *layout;
    const bool *charts;
    uint8_t *marks;
    int *stack; /* has room for every tile */
} patch_search;

/* Zero for a tile whose centre lies outside the charts that are searched. */
static double tile_area(const patch_search *search, int tile, const bool *charts) {
    if (!search->layout)
        return 1;
    int x = tile % search->finest->width * CURL_TILE + CURL_TILE / 2;
    int y = tile / search->finest->width * CURL_TILE + CURL_TILE / 2;
    const facet *owner = atlas_owner(search->layout, x, y);
    return owner && (!charts || charts[owner->chart]) ? texel_surface_area(search->layout, x, y)
                                                      : 0;
}

/* Flood fills from a clear tile over all the neighbours that vote the same way. */
static void measure_patch(const patch_search *search, int first, bool directx, patch_total *total) {
    const curl_scale *finest = search->finest;
    uint8_t *marks = search->marks;
    int count = 0, tiles_before = total->tiles;
    bool is_unanimous = false;
    search->stack[count++] = first;
    marks[first] |= MARK_VISITED << directx;
    while (count) {
        int tile = search->stack[--count];
        double area = tile_area(search, tile, search->charts);
        total->detail_share += area;
        if (area > 0 && marks[tile] & MARK_CLEAR << directx) {
            total->share += area;
            total->tiles++;
            is_unanimous |= marks[tile] & MARK_UNANIMOUS << directx;
        }
        for (int i = 0; i < 9; i++) {
            int x = tile % finest->width + i % 3 - 1, y = tile / finest->width + i / 3 - 1;
            int next = y * finest->width + x;
            if (x < 0 || y < 0 || x >= finest->width || y >= finest->height ||
                marks[next] & MARK_VISITED << directx || !agrees(&finest->tiles[next], directx))
                continue;
            marks[next] |= MARK_VISITED << directx;
            search->stack[count++] = next;
        }
    }
    total->count += total->tiles > tiles_before;
    total->unanimous_count += is_unanimous;
}

green_patches patches_find(const curl_votes *votes, const atlas *layout, const bool *charts) {
    int tile_count = votes->scales[0].width * votes->scales[0].height;
    patch_search search = {votes->scales, layout, charts, memory_take((size_t)tile_count, 1),
                           memory_take((size_t)tile_count, sizeof *search.stack)};
    mark_clear_windows(votes, search.marks);
    patch_total totals[2] = {0};
    double area = layout ? 0 : tile_count;
    for (int tile = 0; layout && tile < tile_count; tile++)
        area += tile_area(&search, tile, NULL);
    for (int tile = 0; tile < tile_count; tile++) {
        for (int directx = 0; search.marks[tile] && directx < 2; directx++)
            if ((search.marks[tile] >> directx & (MARK_CLEAR | MARK_VISITED)) == MARK_CLEAR)
                measure_patch(&search, tile, directx, &totals[directx]);
    }
    for (int directx = 0; area > 0 && directx < 2; directx++) {
        totals[directx].share /= area;
        totals[directx].detail_share /= area;
    }
    free(search.marks);
    free(search.stack);
    return (green_patches){totals[0], totals[1]};
}

/* The published maps in the test data have wrong patches on up to 0.15% of their area, and at most
 * one of those is unanimous. */
bool patches_are_significant(patch_total total) {
    return total.unanimous_count >= 3 || (total.tiles >= 3 && total.share > 0.0025);
}
