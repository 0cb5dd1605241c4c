#include "bake/projection.h"

#include "atlas/facet.h"
#include "base/parallel.h"

enum { PROBE_COUNT = 16384, LEAST_PROBES = 4, MOST_LAYERS = 8, PROBE_JOBS = 64 };

/* In diagonals of the low-poly's bounds. */
static const double FARTHEST = 0.25;         /* that the high-poly is looked for */
static const double FARTHEST_FLOATER = 0.03; /* that a detail floats over the surface */
static const double STEP = 1e-5;             /* past a face, so as not to hit it again */

static size_t triangle_number(const projection *rig, const low_point *point) {
    const cage_part *parts = rig->cage.parts;
    return (size_t)(parts[point->part].positions - parts[0].positions) / 3 + point->triangle;
}

/* From a point on the low-poly to where its ray starts. */
static ray outward_ray(const projection *rig, const low_point *point) {
    const cage_part *part = &rig->cage.parts[point->part];
    size_t first = 3 * (size_t)point->triangle;
    vector outward = weights_blend(point->weights, part->outward + first);
    return (ray){weights_blend(point->weights, part->positions + first), vector_unit(outward),
                 rig->has_cage ? sqrt(vector_dot(outward, outward)) : rig->distance,
                 rig->lows.parts.items[point->part].group};
}

static ray advanced(ray from, double distance) {
    from.origin = vector_add(from.origin, from.direction, distance);
    from.length -= distance;
    return from;
}

static ray reversed(ray from, double length) {
    return (ray){from.origin, vector_scale(from.direction, -1), length, from.group};
}

/* Half the way to the low-poly's next surface, as between two fingers, or the ray's length. */
static double room_along(const projection *rig, ray out) {
    out.length *= 2;
    ray_hit hit = ray_trace(rig->low_scene, advanced(out, 10 * STEP * rig->lows.diagonal));
    return (hit_faces(&hit, vector_scale(out.direction, -1)) ? hit.distance : out.length) / 2;
}

/* The height of the high-poly's nearest surface that faces the ray's way, or NaN. */
static double surface_height(const projection *rig, ray out) {
    double step = STEP * rig->lows.diagonal;
    ray_hit below = ray_trace(rig->high_scene, reversed(advanced(out, step), rig->depth));
    ray_hit above = ray_trace(rig->high_scene, out);
    double height = hit_faces(&below, out.direction) ? step - below.distance : NAN;
    if (hit_faces(&above, out.direction) && !(above.distance > fabs(height)))
        height = above.distance;
    return height;
}

/* The height of a detail that floats over the surface or is sunk into it, or zero. The ray leaves
 * such a shell without having entered it. */
static double floater_height(const projection *rig, ray out, double surface) {
    double from = fmax(surface, 0) + 2 * STEP * rig->lows.diagonal;
    out.length = fmin(out.length, FARTHEST_FLOATER * rig->lows.diagonal);
    ray_hit hit =
        from < out.length ? ray_trace(rig->high_scene, advanced(out, from)) : (ray_hit){0};
    return hit_faces(&hit, out.direction) ? from + hit.distance : 0;
}

typedef struct gaps {
    double above, below, floating; /* the greatest */
    double mean;
} gaps;

typedef struct probing {
    const projection *rig;
    double area;  /* of the low-poly */
    float *rooms; /* the least, for each triangle */
    gaps found[PROBE_JOBS];
} probing;

static double area_of(float (*corners)[3]) {
    vector across = vector_cross(vector_between(corners[0], corners[1]),
                                 vector_between(corners[0], corners[2]));
    return sqrt(vector_dot(across, across)) / 2;
}

static void probe_triangle(probing *work, size_t job, low_point point) {
    const projection *rig = work->rig;
    size_t number = triangle_number(rig, &point);
    double share = area_of(rig->cage.parts[0].positions + 3 * number) / work->area;
    work->rooms[number] = INFINITY;
    int count = LEAST_PROBES + (int)(share * PROBE_COUNT);
    gaps *found = &work->found[job];
    for (int i = 0; i < count; i++) {
        /* Near each corner, and then the R2 sequence folded into the triangle. */
        double u = i < 3 ? 0.02 + 0.94 * (i == 0) : fmod(i * 0.7548776662, 1);
        double v = i < 3 ? 0.02 + 0.94 * (i == 1) : fmod(i * 0.5698402910, 1);
        point.weights[0] = u + v > 1 ? 1 - u : u;
        point.weights[1] = u + v > 1 ? 1 - v : v;
        point.weights[2] = fabs(1 - u - v);
        ray out = outward_ray(rig, &point);
        if (rig->low_scene) {
            out.length = room_along(rig, out);
            work->rooms[number] = fminf(work->rooms[number], (float)out.length);
        }
        double height = surface_height(rig, out);
        if (!isnan(height))
            *found = (gaps){fmax(found->above, height), fmax(found->below, -height),
                            fmax(found->floating, floater_height(rig, out, height)),
                            found->mean + fabs(height) * share / count};
    }
}

static void probe_share(void *shared, size_t job) {
    probing *work = shared;
    const part_list *lows = &work->rig->lows;
    for (uint32_t part = 0; part < lows->parts.count; part++)
        for (uint32_t i = (uint32_t)(job + part) % PROBE_JOBS;
             i < lows->parts.items[part].triangles->index_count / 3; i += PROBE_JOBS)
            probe_triangle(work, job, (low_point){.part = part, .triangle = i});
}

/* Measures how far apart the surfaces are, and so finds the distance if none was given. */
static bool probe(projection *rig, veneer_error *error) {
    size_t count = rig->cage.corner_count / 3;
    probing work = {.rig = rig, .area = 1e-30, .rooms = memory_try(count, sizeof(float), error)};
    rig->crowded = memory_try(count, sizeof *rig->crowded, error);
    bool ready = work.rooms && rig->crowded;
    for (size_t i = 0; i < count; i++)
        work.area += area_of(rig->cage.parts[0].positions + 3 * i);
    parallel_for(ready ? PROBE_JOBS : 0, probe_share, &work);
    gaps all = {0};
    for (const gaps *each = work.found; each < work.found + PROBE_JOBS; each++)
        all = (gaps){fmax(all.above, each->above), fmax(all.below, each->below),
                     fmax(all.floating, each->floating), all.mean + each->mean};
    double least = 100 * STEP * rig->lows.diagonal;
    rig->relief = fmax(fmax(all.above, all.below), all.floating) + least;
    /* A rare peak is left to search_on, as rays that start far out meet more that is not theirs. */
    if (rig->low_scene)
        rig->distance = 1.1 * fmax(fmin(all.above, 8 * all.mean), all.floating) + least;
    for (size_t i = 0; ready && i < count; i++)
        rig->crowded[i] = work.rooms[i] < fmin(2 * rig->distance, 0.99 * rig->depth);
    free(work.rooms);
    return ready;
}

bool projection_begin(const projection_desc *desc, projection *made, veneer_error *error) {
    *made = (projection){.has_cage = desc->cage != NULL};
    parts_pair(desc->low, desc->high, &made->lows, &made->highs);
    if (!(made->lows.diagonal > 0 && made->highs.diagonal > 0))
        return fail(error, "the %s-poly has no size", made->lows.diagonal > 0 ? "high" : "low");
    if (fmax(made->lows.diagonal, made->highs.diagonal) > 1e15)
        return fail(error, "the models are too large to trace rays in");
    bool finds_distance = desc->distance < 0 && !desc->cage;
    made->depth = fmax(FARTHEST * made->lows.diagonal, 2 * desc->distance);
    made->distance = finds_distance ? made->depth : desc->distance;
    if (!cage_build(&made->lows, &made->cage, error))
        return false;
    if (desc->cage && !cage_fit(&made->cage, desc->cage, desc->low, error))
        return fail_within(error, "%s", desc->cage_label);
    made->high_scene = ray_scene_create(&made->highs, error);
    if (made->high_scene && finds_distance)
        made->low_scene = ray_scene_create(&made->lows, error);
    return made->high_scene && (made->low_scene || !finds_distance) && probe(made, error);
}

void projection_free(projection *rig) {
    ray_scene_free(rig->high_scene);
    ray_scene_free(rig->low_scene);
    cage_free(&rig->cage);
    free(rig->crowded);
    free(rig->lows.parts.items);
    free(rig->highs.parts.items);
    *rig = (projection){0};
}

/* For a ray that met no face's front first. The distance is negative if behind the ray's start. */
static ray_hit search_on(const projection *rig, ray in, ray_hit hit) {
    /* It began inside the high-poly if the probes missed a peak, or there was no room. */
    ray out = reversed(in, rig->depth);
    ray_hit exit = ray_trace(rig->high_scene, out);
    exit = hit_faces(&exit, out.direction) ? (exit.distance *= -1, exit) : (ray_hit){0};
    /* Or the back of an open or intersecting shell hides the surface. */
    double gone = 0;
    for (int layer = 0; layer < MOST_LAYERS && hit.part && !hit_faces(&hit, out.direction);
         layer++) {
        gone += hit.distance + STEP * rig->lows.diagonal;
        hit = ray_trace(rig->high_scene, advanced(in, fmin(gone, in.length)));
    }
    if (!hit_faces(&hit, out.direction))
        return exit;
    hit.distance += gone;
    return exit.part && -exit.distance < hit.distance ? exit : hit;
}

static vector shading_normal(const ray_hit *hit) {
    const mesh *triangles = hit->part->triangles;
    vector sum = {0};
    for (size_t i = 0; i < 3; i++) {
        uint32_t vertex = triangles->indices[3 * (size_t)hit->triangle + i];
        sum = vector_add(sum, vector_load(triangles->normals[vertex]), hit->weights[i]);
    }
    return part_normal_to_world(hit->part, sum);
}

void project_points(const projection *rig, const low_point *points, size_t count,
                    high_point *found) {
    ray rays[RAY_BATCH];
    ray_hit hits[RAY_BATCH];
    for (size_t i = 0; i < count; i++) {
        ray out = outward_ray(rig, &points[i]);
        double start =
            rig->crowded[triangle_number(rig, &points[i])] ? room_along(rig, out) : out.length;
        found[i].height = start += STEP * rig->lows.diagonal;
        rays[i] = reversed(advanced(out, start), rig->low_scene ? start + rig->depth : INFINITY);
    }
    if (count)
        rays_trace(rig->high_scene, rays, count, true, hits);
    for (size_t i = 0; i < count; i++) {
        high_point *point = &found[i];
        bool front = hit_faces(&hits[i], vector_scale(rays[i].direction, -1));
        ray_hit other = front ? hits[i] : search_on(rig, rays[i], hits[i]);
        /* A given distance or cage is obeyed, as other bakers obey it: the first face is taken. */
        point->hit = rig->low_scene ? other : hits[i];
        point->missed =
            rig->low_scene ? !other.part : !front || hits[i].distance - point->height > rig->depth;
        point->behind = !front && point->missed && (hits[i].part || other.part);
        if (!point->hit.part)
            continue;
        point->position = vector_add(rays[i].origin, rays[i].direction, point->hit.distance);
        point->normal = shading_normal(&point->hit);
        point->height -= point->hit.distance;
    }
}
