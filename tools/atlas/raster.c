#include "atlas/raster.h"

#include "base/parallel.h"

/* Threads share out the map in bands of rows. */
enum { MOST_BANDS = 64, LEAST_BAND_ROWS = 64, PRECEDENCES = 4 };

/* In texels. A facet that reaches less far than this into a texel does not touch it. */
static const double LEAST_OVERLAP = 0.01;

/* Whole texels from `first` up to, but not including, `end`. */
typedef struct texel_range {
    int first, end;
} texel_range;

/* Widens `span` to the places where the facet's edges cross the line at `y`. Both facets of an edge
 * get the very same number, so no texel is lost between them. */
static void add_crossings(const facet *triangle, double y, double span[2]) {
    for (int i = 0; i < 3; i++) {
        const float *a = triangle->corners[i], *b = triangle->corners[(i + 1) % 3];
        const float *top = a[1] < b[1] ? a : b, *bottom = a[1] < b[1] ? b : a;
        if (y < top[1] || y >= bottom[1])
            continue;
        double x =
            top[0] + (y - top[1]) * ((double)bottom[0] - top[0]) / ((double)bottom[1] - top[1]);
        span[0] = lesser(span[0], x);
        span[1] = greater(span[1], x);
    }
}

/* The texels whose centres lie between two coordinates, or the texels that the span touches. */
static texel_range texels_between(double least, double most, bool touched) {
    if (!(least < most))
        return (texel_range){0, 0};
    if (touched)
        return (texel_range){(int)floor(least + LEAST_OVERLAP), (int)ceil(most - LEAST_OVERLAP)};
    return (texel_range){(int)ceil(least - 0.5), (int)ceil(most - 0.5)};
}

static texel_range rows_of(const facet *triangle, bool touched) {
    return texels_between(facet_least(triangle, 1), facet_most(triangle, 1), touched);
}

static texel_range columns_of(const facet *triangle, int y, bool touched) {
    double span[2] = {INFINITY, -INFINITY};
    add_crossings(triangle, touched ? y + LEAST_OVERLAP : y + 0.5, span);
    if (touched)
        add_crossings(triangle, y + 1 - LEAST_OVERLAP, span);
    for (int i = 0; touched && i < 3; i++) {
        if (triangle->corners[i][1] > y && triangle->corners[i][1] < y + 1) {
            span[0] = lesser(span[0], triangle->corners[i][0]);
            span[1] = greater(span[1], triangle->corners[i][0]);
        }
    }
    return texels_between(span[0], span[1], touched);
}

void atlas_scan(const atlas *layout, uint32_t index,
                void (*visit)(void *user, uint32_t index, int x, int y), void *user) {
    texel_range rows = rows_of(&layout->facets[index], false);
    for (int y = rows.first; y < rows.end; y++) {
        texel_range columns = columns_of(&layout->facets[index], y, false);
        for (int x = columns.first; x < columns.end; x++)
            visit(user, index, wrap_around(x, layout->width), wrap_around(y, layout->height));
    }
}

/* Of the facets on one texel, that with the highest precedence owns it. Artists move the copies
 * that must not be baked out of the first UV square. Otherwise the unmirrored facet is the
 * original. */
static int precedence(const atlas *layout, const facet *triangle) {
    bool moved = facet_most(triangle, 0) <= 0 || facet_least(triangle, 0) >= layout->width ||
                 facet_most(triangle, 1) <= 0 || facet_least(triangle, 1) >= layout->height;
    return 2 * !moved + !triangle->mirrored;
}

typedef struct queued_facet {
    uint32_t index;
    texel_range rows; /* that it touches */
} queued_facet;

typedef struct rasterising {
    atlas *layout;
    queued_facet *queue; /* by precedence, so the first facet to claim a texel keeps it */
    int band_count;
    bool touched; /* facets claim the texels that they touch, and not only their centres */
    size_t covered[MOST_BANDS];
    bool overlaps[MOST_BANDS];
} rasterising;

static texel_range band_rows(const rasterising *work, size_t band) {
    int height = work->layout->height;
    return (texel_range){(int)band * height / work->band_count,
                         ((int)band + 1) * height / work->band_count};
}

static void claim_row(rasterising *work, size_t band, uint32_t index, int y) {
    const atlas *layout = work->layout;
    uint32_t *row = layout->owners + (size_t)wrap_around(y, layout->height) * (size_t)layout->width;
    texel_range columns = columns_of(&layout->facets[index], y, work->touched);
    int claimed = 0;
    for (int x = columns.first; x < columns.end; x++) {
        uint32_t *owner = &row[wrap_around(x, layout->width)];
        claimed += !*owner;
        *owner = *owner ? *owner : index + 1;
    }
    work->covered[band] += (size_t)claimed;
    if (!work->touched && claimed < columns.end - columns.first)
        work->overlaps[band] = true;
}

static void claim_band(void *shared, size_t band) {
    rasterising *work = shared;
    int height = work->layout->height;
    texel_range own = band_rows(work, band);
    for (size_t i = 0; i < work->layout->facet_count; i++) {
        texel_range rows = work->queue[i].rows;
        /* A facet may lie in several repeats of the map. */
        for (int top = rows.first - wrap_around(rows.first, height); top < rows.end; top += height)
            for (int y = rows.first > top + own.first ? rows.first : top + own.first;
                 y < rows.end && y < top + own.end; y++)
                claim_row(work, band, work->queue[i].index, y);
    }
}

/* Owners are numbered as in the atlas. */
static bool is_same_island(const atlas *layout, uint32_t owner, uint32_t beside) {
    return beside == owner || !beside ||
           layout->facets[beside - 1].island == layout->facets[owner - 1].island;
}

static void mark_inside(void *shared, size_t band) {
    const rasterising *work = shared;
    const atlas *layout = work->layout;
    texel_range rows = band_rows(work, band);
    size_t width = (size_t)layout->width;
    for (int y = rows.first; y < rows.end; y++) {
        const uint32_t *row = layout->owners + (size_t)y * width;
        const uint32_t *below = y + 1 < layout->height ? row + width : row;
        uint8_t *inside = layout->inside + (size_t)y * width;
        for (size_t x = 0; x < width; x++)
            inside[x] = row[x] && is_same_island(layout, row[x], below[x]) &&
                        (x + 1 == width || is_same_island(layout, row[x], row[x + 1]));
    }
}

/* A facet that holds no texel's centre still gets the texel that it lies in, if that is free. */
static void claim_middle(atlas *layout, uint32_t index) {
    const float(*corners)[2] = layout->facets[index].corners;
    int x = (int)floorf((corners[0][0] + corners[1][0] + corners[2][0]) / 3);
    int y = (int)floorf((corners[0][1] + corners[1][1] + corners[2][1]) / 3);
    uint32_t *owner =
        &layout->owners[(size_t)wrap_around(y, layout->height) * (size_t)layout->width +
                        (size_t)wrap_around(x, layout->width)];
    layout->covered += !*owner;
    *owner = *owner ? *owner : index + 1;
}

static void queue_facets(rasterising *work) {
    const atlas *layout = work->layout;
    size_t count = 0;
    for (int rank = PRECEDENCES - 1; rank >= 0 && count < layout->facet_count; rank--)
        for (uint32_t i = 0; i < layout->facet_count; i++)
            if (precedence(layout, &layout->facets[i]) == rank)
                work->queue[count++] = (queued_facet){i, rows_of(&layout->facets[i], true)};
}

bool raster_fill(atlas *layout, bool conservative, veneer_error *error) {
    size_t texels = (size_t)layout->width * (size_t)layout->height;
    rasterising work = {
        .layout = layout,
        .queue = memory_try(layout->facet_count, sizeof(queued_facet), error),
        .band_count = (int)clamped(floor((double)layout->height / LEAST_BAND_ROWS), 1, MOST_BANDS)};
    layout->owners = memory_try(texels, sizeof *layout->owners, error);
    layout->inside = conservative ? NULL : memory_try(texels, 1, error);
    bool ready = work.queue && layout->owners && (conservative || layout->inside);
    if (ready) {
        size_t bands = (size_t)work.band_count;
        queue_facets(&work);
        parallel_for(bands, claim_band, &work);
        parallel_for(conservative ? 0 : bands, mark_inside, &work);
        for (size_t i = 0; i < layout->facet_count; i++)
            claim_middle(layout, work.queue[i].index);
        work.touched = true;
        parallel_for(conservative ? bands : 0, claim_band, &work);
        for (size_t band = 0; band < bands; band++) {
            layout->covered += work.covered[band];
            layout->overlaps |= work.overlaps[band];
        }
    }
    free(work.queue);
    return ready;
}
