#include "normalmap/props.h"

#include "atlas/pad.h"
#include "model/model.h"

#include <stdio.h>

static const double RING_TUBE = 0.4;

double random_between(unsigned *seed, double low, double high) {
    return low + (high - low) * rand_r(seed) / RAND_MAX;
}

/* ---- The high-poly ---- */

static double length_of(vector v) {
    return sqrt(vector_dot(v, v));
}

/* Given how far a point lies outside each of three pairs of faces. */
static double rounded_distance(vector outside, double bevel) {
    vector q = vector_add(outside, (vector){1, 1, 1}, bevel);
    return length_of((vector){fmax(q.x, 0), fmax(q.y, 0), fmax(q.z, 0)}) +
           fmin(fmax(q.x, fmax(q.y, q.z)), 0) - bevel;
}

static double drum_radius(const prop *shape, double height_share) {
    return shape->size.x + (shape->size.z - shape->size.x) * height_share;
}

static double body_distance(const prop *shape, vector p) {
    vector size = shape->size;
    double from_axis = sqrt(p.x * p.x + p.z * p.z);
    switch (shape->shape) {
    case PROP_DRUM:
        return rounded_distance((vector){from_axis - drum_radius(shape, p.y / size.y / 2 + 0.5),
                                         fabs(p.y) - size.y, -1},
                                shape->bevel);
    case PROP_BOX:
        return rounded_distance(
            (vector){fabs(p.x) - size.x, fabs(p.y) - size.y, fabs(p.z) - size.z}, shape->bevel);
    case PROP_BALL:
        return 0.8 * (length_of((vector){p.x / size.x, p.y / size.y, p.z / size.z}) - 1);
    default:
        return length_of((vector){from_axis - size.x, p.y, 0}) - RING_TUBE;
    }
}

/* A smooth hill of height 1 at x = 0, which ends at x = 1. */
static double hill(double x) {
    return x * x < 1 ? (1 - x * x) * (1 - x * x) : 0;
}

static double detail_height(const prop *shape, vector p) {
    double height = 0;
    if (shape->groove_depth) {
        /* Slanted planes, so that the grooves cross the map in all directions. */
        const double planes[] = {p.x + 0.6 * p.y + 0.3 * p.z, 0.7 * p.x - p.y + 0.8 * p.z};
        for (size_t i = 0; i < COUNT_OF(planes); i++)
            height -= shape->groove_depth * hill((planes[i] - 0.7 * round(planes[i] / 0.7)) / 0.09);
    }
    if (shape->wave_slope)
        height += shape->wave_slope / 20 *
                  (sin(13 * p.x + 9 * p.y - 5 * p.z) + sin(-7 * p.x + 11 * p.y + 12 * p.z + 1) +
                   sin(15 * p.x - 14 * p.y + 17 * p.z + 2));
    for (int i = 0; shape->bolt_radius && i < PROP_BOLT_COUNT; i++) {
        vector away = vector_add(p, shape->bolts[i], -1);
        if (vector_dot(away, away) < shape->bolt_radius * shape->bolt_radius)
            height += 0.45 * shape->bolt_radius * hill(length_of(away) / shape->bolt_radius);
    }
    return height;
}

static vector gradient(double (*field)(const prop *, vector), const prop *shape, vector p) {
    const double step = 1e-6, here = field(shape, p);
    return vector_scale((vector){field(shape, (vector){p.x + step, p.y, p.z}) - here,
                                 field(shape, (vector){p.x, p.y + step, p.z}) - here,
                                 field(shape, (vector){p.x, p.y, p.z + step}) - here},
                        1 / step);
}

/* Moves a point onto the body along `direction`, or by the shortest way if that is zero. */
static vector project(const prop *shape, vector p, vector direction) {
    if (vector_is_zero(direction))
        direction = vector_unit(gradient(body_distance, shape, p));
    for (int step = 0; step < 8; step++)
        p = vector_add(p, direction, -body_distance(shape, p));
    return p;
}

static vector true_normal(const prop *shape, vector on_body) {
    vector normal = vector_unit(gradient(body_distance, shape, on_body));
    return vector_unit(
        vector_add(normal, vector_across(gradient(detail_height, shape, on_body), normal), -1));
}

/* ---- The low-poly, as patches that each become a UV island ---- */

typedef struct patch_point {
    vector position;
    double u, v; /* within the unit circle, so that the island can be turned freely */
} patch_point;

static int patch_count(const prop *shape) {
    return shape->shape == PROP_DRUM || shape->shape == PROP_RING ? 4 : 6;
}

static patch_point cube_point(const prop *shape, int face, double s, double t) {
    double at[3], sign = face % 2 ? -1 : 1;
    at[face / 2] = sign;
    at[(face / 2 + 1) % 3] = sign * (2 * s - 1);
    at[(face / 2 + 2) % 3] = 2 * t - 1;
    vector p = {at[0], at[1], at[2]};
    p = shape->shape == PROP_BALL ? vector_unit(p) : p;
    return (patch_point){{p.x * shape->size.x, p.y * shape->size.y, p.z * shape->size.z},
                         1.4 * (s - 0.5),
                         1.4 * (t - 0.5)};
}

/* A drum has two half walls and two caps. A ring has four quarters. */
static patch_point patch_at(const prop *shape, int patch, double s, double t) {
    if (shape->shape == PROP_RING) {
        double around = (patch + s) * M_PI / 2, tube = 2 * M_PI * t;
        double radius = shape->size.x + RING_TUBE * cos(tube);
        return (patch_point){{radius * sin(around), RING_TUBE * sin(tube), radius * cos(around)},
                             1.0 * (s - 0.5),
                             1.7 * (t - 0.5)};
    }
    if (shape->shape != PROP_DRUM)
        return cube_point(shape, patch, s, t);
    if (patch < 2) {
        double around = (patch + s) * M_PI, radius = drum_radius(shape, t);
        return (patch_point){
            {radius * sin(around), (2 * t - 1) * shape->size.y, radius * cos(around)},
            1.65 * (s - 0.5),
            1.1 * (t - 0.5)};
    }
    double sign = patch == 2 ? 1 : -1, around = sign * 2 * M_PI * s, share = 1 - t;
    double radius = share * drum_radius(shape, patch == 2);
    return (patch_point){{radius * sin(around), sign * shape->size.y, radius * cos(around)},
                         0.8 * share * sin(sign * around),
                         -0.8 * share * cos(around)};
}

static void patch_grid(const prop *shape, int patch, int *columns, int *rows) {
    *columns = *rows = shape->segments;
    if (shape->shape == PROP_RING)
        *rows = 2 * shape->segments + 2;
    if (shape->shape == PROP_DRUM) {
        *columns = patch < 2 ? shape->segments : 2 * shape->segments;
        *rows = 1;
    }
}

prop prop_random(prop_shape kind, unsigned *seed) {
    static const int segment_ranges[][2] = {{4, 14}, {1, 2}, {3, 8}, {3, 7}};
    prop shape = {.shape = kind};
    shape.segments =
        (int)random_between(seed, segment_ranges[kind][0], segment_ranges[kind][1] + 0.99);
    shape.size.x = random_between(seed, 0.8, 1.1);
    shape.size.y = random_between(seed, 0.7, 1.2);
    shape.size.z = rand_r(seed) % 2 ? shape.size.x : random_between(seed, 0.7, 1);
    shape.bevel = rand_r(seed) % 5 ? random_between(seed, 0.03, 0.2) : 0.004;
    shape.groove_depth = rand_r(seed) % 4 ? random_between(seed, 0.01, 0.03) : 0;
    shape.wave_slope = rand_r(seed) % 2 ? random_between(seed, 0.02, 0.15) : 0;
    shape.bolt_radius = rand_r(seed) % 4 ? random_between(seed, 0.12, 0.2) : 0;
    shape.skewed = rand_r(seed) % 2;
    shape.layout_seed = (unsigned)rand_r(seed);
    for (int i = 0; i < PROP_BOLT_COUNT; i++) {
        double s = random_between(seed, 0.15, 0.85), t = random_between(seed, 0.15, 0.85);
        shape.bolts[i] =
            project(&shape, patch_at(&shape, i % patch_count(&shape), s, t).position, (vector){0});
    }
    return shape;
}

/* Rounded, so that patches meet in exactly the same positions. */
static void write_position(FILE *file, vector p) {
    fprintf(file, "v %g %g %g\n", round(p.x * 1e4) / 1e4 + 0, round(p.y * 1e4) / 1e4 + 0,
            round(p.z * 1e4) / 1e4 + 0);
}

static void write_faces(FILE *file, int first, int columns, int rows, bool is_cap,
                        bool has_normals) {
    for (int i = 0; i < columns * rows; i++) {
        int corner = first + i / columns * (columns + 1) + i % columns;
        const int corners[] = {corner, corner + 1, corner + columns + 2, corner + columns + 1};
        fprintf(file, "f");
        for (int j = 0; j < (is_cap ? 3 : 4); j++) {
            fprintf(file, " %d/%d", corners[j], corners[j]);
            if (has_normals)
                fprintf(file, "/%d", corners[j]);
        }
        fprintf(file, "\n");
    }
}

/* The normal of the curved patch itself, whatever patches adjoin it. */
static void write_patch_normal(FILE *file, const prop *shape, int patch, double s, double t) {
    const double step = 1e-4;
    t = fmin(t, 1 - 2 * step); /* a cap's centre is one point */
    vector across = vector_add(patch_at(shape, patch, s + step, t).position,
                               patch_at(shape, patch, s - step, t).position, -1);
    vector up = vector_add(patch_at(shape, patch, s, t + step).position,
                           patch_at(shape, patch, s, t - step).position, -1);
    vector normal = vector_unit(vector_cross(across, up));
    fprintf(file, "vn %.4f %.4f %.4f\n", normal.x, normal.y, normal.z);
}

static void write_low_poly(const prop *shape, prop_edges edges, const char *path) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    unsigned seed = shape->layout_seed;
    int count = patch_count(shape), cells = count > 4 ? 3 : 2, first = 1;
    int first_cell = rand_r(&seed) % (cells * cells), cell_step = rand_r(&seed) % 2 ? 5 : 7;
    for (int patch = 0; patch < count; patch++) {
        int columns, rows, cell = (first_cell + patch * cell_step) % (cells * cells);
        double turn =
            rand_r(&seed) % 3 ? rand_r(&seed) % 4 * M_PI / 2 : random_between(&seed, 0, 6);
        double scale = random_between(&seed, 0.4, 0.48);
        double center_u = cell % cells + random_between(&seed, scale, 1 - scale);
        double center_v = floor((double)cell / cells) + random_between(&seed, scale, 1 - scale);
        patch_grid(shape, patch, &columns, &rows);
        for (int row = 0; row <= rows; row++) {
            for (int column = 0; column <= columns; column++) {
                patch_point at =
                    patch_at(shape, patch, (double)column / columns, (double)row / rows);
                write_position(file, at.position);
                if (edges == EDGES_SPLIT)
                    write_patch_normal(file, shape, patch, (double)column / columns,
                                       (double)row / rows);
                fprintf(file, "vt %.5f %.5f\n",
                        (center_u + scale * (cos(turn) * at.u - sin(turn) * at.v)) / cells,
                        (center_v + scale * (sin(turn) * at.u + cos(turn) * at.v)) / cells);
            }
        }
        bool is_cap = shape->shape == PROP_DRUM && patch >= 2;
        fprintf(file, "s %d\n", edges != EDGES_FLAT);
        write_faces(file, first, columns, rows, is_cap, edges == EDGES_SPLIT);
        first += (columns + 1) * (rows + 1);
    }
    assert_int_equal(fclose(file), 0);
}

atlas prop_lay_out(const prop *shape, prop_edges edges, const char *path, int side) {
    write_low_poly(shape, edges, path);
    veneer_error error;
    model *loaded = model_load(path, &error);
    assert_ok(loaded, error);
    atlas layout;
    assert_ok(atlas_build(&(atlas_part){.triangles = &loaded->parts[0].triangles}, 1, side, side,
                          &layout, &error),
              error);
    model_free(loaded);
    return layout;
}

image prop_bake(const prop *shape, const atlas *layout, int padding) {
    int side = layout->width;
    atlas smooth = shape->skewed ? prop_lay_out(shape, EDGES_SMOOTH, "cage.obj", side) : (atlas){0};
    image map = blank_map(side, side, 3, IMAGE_U16);
    uint8_t *filled = memory_take((size_t)side, (size_t)side);
    for (int i = 0; i < side * side; i++) {
        const facet *owner = atlas_owner(layout, i % side, i / side);
        if (!owner)
            continue;
        double weights[3];
        atlas_weights(layout, owner, i % side, i / side, weights);
        vector ray = {0};
        if (shape->skewed)
            ray =
                vector_unit(weights_blend(weights, smooth.facets[owner - layout->facets].normals));
        vector normal =
            true_normal(shape, project(shape, weights_blend(weights, owner->positions), ray));
        frame axes = facet_frame(owner, weights, BASIS_FILE);
        set_normal(&map, i % side, i / side, frame_to_tangent(&axes, normal));
        filled[i] = true;
    }
    veneer_error error;
    assert_ok(pad_islands(&map, filled, padding, &error), error);
    free(filled);
    atlas_free(&smooth);
    return map;
}
