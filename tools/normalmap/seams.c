#include "normalmap/seams.h"

#include "normalmap/green.h"

enum { REACH = 3, MOST_TAPS = 4 * REACH * REACH, MOST_PROBES = 4096, LEAST_SPACING = 4 };

typedef struct reading {
    const image *picture;
    const atlas *layout;
    map_kind kind;
    map_encoding encoding;
} reading;

typedef struct tap {
    int x, y;
    vector direction, offset; /* the offset is (1, right, down) from the spot on the seam */
    double weight;
} tap;

/* The texels of one island around a spot on its border. */
static int find_taps(const reading *map, uint32_t island, const float place[2], tap *taps) {
    int count = 0, left = (int)roundf(place[0]) - REACH, top = (int)roundf(place[1]) - REACH;
    for (int i = 0; i < MOST_TAPS; i++) {
        int x = left + i % (2 * REACH), y = top + i / (2 * REACH);
        vector offset = {1, x + 0.5 - place[0], y + 0.5 - place[1]};
        double nearness = 1 - hypot(offset.y, offset.z) / REACH;
        const facet *owner = nearness > 0 ? atlas_owner(map->layout, x, y) : NULL;
        if (!owner || owner->island != island)
            continue;
        x = wrap_around(x, map->layout->width);
        y = wrap_around(y, map->layout->height);
        vector direction = encoding_direction(map->encoding, map->picture, x, y);
        if (!vector_is_zero(direction))
            taps[count++] = (tap){x, y, direction, offset, nearness * nearness};
    }
    return count;
}

/* No texel's centre lies on the seam, and the relief between would read as error. These weights
 * give the value there of a plane fitted to the taps by least squares. */
static void weigh_for_extrapolation(tap *taps, int count) {
    const double stiffness = 0.01; /* for islands too thin to show a slope */
    vector rows[3] = {{0}, {0, stiffness, 0}, {0, 0, stiffness}};
    for (int i = 0; i < count; i++) {
        rows[0] = vector_add(rows[0], taps[i].offset, taps[i].weight);
        rows[1] = vector_add(rows[1], taps[i].offset, taps[i].weight * taps[i].offset.y);
        rows[2] = vector_add(rows[2], taps[i].offset, taps[i].weight * taps[i].offset.z);
    }
    vector first_of_inverse = vector_cross(rows[1], rows[2]); /* but for a positive factor */
    for (int i = 0; i < count; i++)
        taps[i].weight *= vector_dot(first_of_inverse, taps[i].offset);
}

static bool read_side(const reading *map, const facet *triangle, const float place[2],
                      vector normals[BASIS_COUNT][2]) {
    tap taps[MOST_TAPS];
    int count = find_taps(map, triangle->island, place, taps);
    weigh_for_extrapolation(taps, count);
    for (const tap *each = taps; each < taps + count; each++) {
        const facet *owner = atlas_owner(map->layout, each->x, each->y);
        for (map_basis basis = 0; basis < BASIS_COUNT; basis++) {
            frame axes = atlas_frame(map->layout, owner, each->x, each->y, basis);
            for (int directx = 0; directx < 2; directx++) {
                vector normal = each->direction;
                if (map->kind == KIND_TANGENT) {
                    normal.y *= directx ? -1 : 1;
                    normal = frame_to_object(&axes, normal);
                }
                normals[basis][directx] = vector_add(normals[basis][directx], normal, each->weight);
            }
        }
    }
    return count >= 4;
}

static float degrees_between(vector a, vector b) {
    vector across = vector_cross(a, b);
    return (float)(atan2(sqrt(vector_dot(across, across)), vector_dot(a, b)) * 180 / M_PI);
}

static bool probe_seam(const reading *map, const shared_edge *edge, double along,
                       seam_probe *probe) {
    vector normals[2][BASIS_COUNT][2] = {0}, own[2];
    for (int side = 0; side < 2; side++) {
        const facet *triangle = &map->layout->facets[edge->facets[side]];
        int start = edge->ends[side][0], end = edge->ends[side][1];
        for (int axis = 0; axis < 2; axis++)
            probe->places[side][axis] = (float)(triangle->corners[start][axis] * (1 - along) +
                                                triangle->corners[end][axis] * along);
        own[side] = vector_add(vector_scale(vector_load(triangle->normals[start]), 1 - along),
                               vector_load(triangle->normals[end]), along);
        if (!read_side(map, triangle, probe->places[side], normals[side]))
            return false;
    }
    for (map_basis basis = 0; basis < BASIS_COUNT; basis++)
        for (int directx = 0; directx < 2; directx++)
            probe->degrees[basis][directx] =
                degrees_between(normals[0][basis][directx], normals[1][basis][directx]);
    probe->crease_degrees = edge->hard ? degrees_between(own[0], own[1]) : 0;
    return true;
}

static double seam_length(const atlas *layout, const shared_edge *edge) {
    const facet *triangle = &layout->facets[edge->facets[0]];
    const float *start = triangle->corners[edge->ends[0][0]],
                *end = triangle->corners[edge->ends[0][1]];
    return hypotf(end[0] - start[0], end[1] - start[1]);
}

/* A hard edge should be continuous only if the map was baked from a surface that is. */
static void drop_true_creases(seam_fit *fit) {
    size_t hard = 0, rounded = 0, kept = 0;
    for (size_t i = 0; i < fit->probes.count; i++) {
        const seam_probe *probe = &fit->probes.items[i];
        const float *degrees = probe->degrees[BASIS_FILE];
        hard += probe->crease_degrees > 0;
        rounded += fminf(degrees[0], degrees[1]) < probe->crease_degrees / 2;
    }
    for (size_t i = 0; i < fit->probes.count; i++)
        if (rounded * 4 > hard * 3 || fit->probes.items[i].crease_degrees == 0)
            fit->probes.items[kept++] = fit->probes.items[i];
    fit->probes.count = kept;
}

/* From -1 to 1, so that no probe outvotes the rest. Rounding to 8 bits moves a normal by 0.2. */
static double advantage(double degrees, double rival_degrees) {
    return (rival_degrees - degrees) / (rival_degrees + degrees + 0.4);
}

/* The score, or zero unless it is significant and the advantage is worth having. */
static double clear_score(tally votes, size_t count, double least_advantage) {
    double score = tally_score(votes);
    return fabs(score) > 5 && fabs(votes.sum) > least_advantage * (double)count ? score : 0;
}

seam_fit seams_probe(const image *picture, const atlas *layout, map_kind kind,
                     map_encoding encoding) {
    reading map = {picture, layout, kind, encoding};
    seam_fit fit = {0};
    double total = 0;
    for (size_t i = 0; i < layout->edges.seams.count; i++)
        total += seam_length(layout, &layout->edges.seams.items[i]);
    double spacing = fmax(LEAST_SPACING, total / MOST_PROBES), ahead = spacing / 2;
    for (size_t i = 0; i < layout->edges.seams.count; i++) {
        double length = seam_length(layout, &layout->edges.seams.items[i]);
        while (ahead < length) {
            seam_probe probe;
            if (probe_seam(&map, &layout->edges.seams.items[i], ahead / length, &probe))
                *ARRAY_PUSH(fit.probes) = probe;
            ahead += spacing;
        }
        ahead -= length;
    }
    drop_true_creases(&fit);
    tally votes = {0};
    for (size_t i = 0; i < fit.probes.count; i++) {
        const float *degrees = fit.probes.items[i].degrees[BASIS_FILE];
        tally_add(&votes, advantage(degrees[0], degrees[1]));
    }
    fit.green_score = clear_score(votes, fit.probes.count, 0.2);
    return fit;
}

void seams_compare_bases(seam_fit *fit, bool directx) {
    double best = 0;
    fit->basis = BASIS_FILE;
    for (map_basis basis = 0; basis < BASIS_COUNT; basis++) {
        tally votes = {0};
        fit->degrees[basis] = 0;
        for (size_t i = 0; i < fit->probes.count; i++) {
            const seam_probe *probe = &fit->probes.items[i];
            double degrees = probe->degrees[basis][directx];
            fit->degrees[basis] += degrees / (double)fit->probes.count;
            tally_add(&votes, advantage(degrees, probe->degrees[BASIS_FILE][directx]));
        }
        if (clear_score(votes, fit->probes.count, 0.03) > 0 && votes.sum > best &&
            fit->degrees[basis] < fit->degrees[BASIS_FILE]) {
            best = votes.sum;
            fit->basis = basis;
        }
    }
}

static int ascending(const void *a, const void *b) {
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

seam_error seams_error(const seam_fit *fit, bool directx) {
    size_t count = fit->probes.count;
    float *degrees = memory_take(count, sizeof *degrees);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += degrees[i] = fit->probes.items[i].degrees[BASIS_FILE][directx];
    qsort(degrees, count, sizeof *degrees, ascending);
    seam_error found = {sum / (double)count, degrees[count / 2]};
    free(degrees);
    return found;
}
