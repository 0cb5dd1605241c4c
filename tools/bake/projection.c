#include "bake/projection.h"

#include "atlas/facet.h"
#include "bake/survey.h"
#include "base/parallel.h"
#include "base/text.h"

/* Surfaces coincide within this share of the low-poly's diagonal, and this share of their distance
 * from the origin, which is a few steps of a float. */
static const double TOLERANCE = 1e-5, FLOAT_TOLERANCE = 4e-7;
/* Embree ignores triangles with coordinates much beyond this. */
static const double LARGEST_SIZE = 1e15;

static bool has_ungrouped_part(const part_list *list) {
    for (size_t i = 0; i < list->parts.count; i++)
        if (list->parts.items[i].group == GROUP_ANY)
            return true;
    return false;
}

/* The steps that need nothing but the placed parts, and so run side by side. */
enum { STEP_HIGH_SCENE, STEP_SHELLS, STEP_LOW_SCENE, STEP_CAGE, STEP_COUNT };

typedef struct preparing {
    const projection_desc *desc;
    projection *rig;
    bool done[STEP_COUNT];
    veneer_error errors[STEP_COUNT];
} preparing;

static bool make_scene(const part_list *list, const part_list *seen_from, ray_scene **scene,
                       veneer_error *error) {
    *scene = ray_scene_create(list, error);
    return *scene && (!has_ungrouped_part(seen_from) || ray_scene_join_groups(*scene, error));
}

static bool make_cage(const projection_desc *desc, projection *rig, veneer_error *error) {
    return cage_build(&rig->lows, &rig->cage, error) &&
           (!desc->cage || cage_fit(&rig->cage, desc->cage, desc->low, error) ||
            fail_within(error, "%s", desc->cage_label));
}

static void prepare(void *shared, size_t step) {
    preparing *work = shared;
    projection *rig = work->rig;
    veneer_error *error = &work->errors[step];
    if (step == STEP_HIGH_SCENE)
        work->done[step] = make_scene(&rig->highs, &rig->lows, &rig->pair.high_scene, error);
    else if (step == STEP_SHELLS)
        work->done[step] = shells_find(&rig->highs, &rig->shells, error);
    else if (step == STEP_LOW_SCENE)
        work->done[step] = make_scene(&rig->lows, &rig->highs, &rig->pair.low_scene, error) &&
                           shells_find(&rig->lows, &rig->low_shells, error);
    else
        work->done[step] = make_cage(work->desc, rig, error);
}

static void measure_bounds(projection *rig) {
    const vector *low = rig->lows.bounds, *high = rig->highs.bounds;
    rig->bounds[0] = (vector){lesser(low[0].x, high[0].x), lesser(low[0].y, high[0].y),
                              lesser(low[0].z, high[0].z)};
    rig->bounds[1] = (vector){greater(low[1].x, high[1].x), greater(low[1].y, high[1].y),
                              greater(low[1].z, high[1].z)};
    rig->pair.tolerance = TOLERANCE * rig->lows.diagonal +
                          FLOAT_TOLERANCE * greater(vector_length(low[0]), vector_length(low[1]));
}

static bool refuse_part(const part_list *lows, const char *typed, veneer_error *error) {
    const char **names = memory_take(lows->parts.count, sizeof *names);
    for (size_t i = 0; i < lows->parts.count; i++)
        names[i] = part_label(&lows->parts.items[i]);
    char hint[512];
    text_suggest(hint, typed, names, lows->parts.count);
    free((void *)names);
    return fail(error, "--distance: the low-poly has no part \"%s\"; %s", typed, hint);
}

static bool list_distances(const projection_desc *desc, projection *rig, veneer_error *error) {
    const part_list *lows = &rig->lows;
    rig->distances = memory_take(lows->parts.count, sizeof *rig->distances);
    for (size_t i = 0; i < lows->parts.count; i++)
        rig->distances[i] = desc->distance;
    for (size_t given = 0; given < desc->part_distance_count; given++) {
        const part_distance *own = &desc->part_distances[given];
        bool is_known = false;
        for (size_t i = 0; i < lows->parts.count; i++) {
            if (text_same_letters(part_label(&lows->parts.items[i]), own->part)) {
                rig->distances[i] = own->distance;
                is_known = true;
            }
        }
        if (!is_known)
            return refuse_part(lows, own->part, error);
    }
    return true;
}

bool projection_begin(const projection_desc *desc, projection *made, veneer_error *error) {
    *made = (projection){.pair = {.lows = &made->lows,
                                  .highs = &made->highs,
                                  .shells = &made->shells,
                                  .low_shells = &made->low_shells},
                         .finds_distance = desc->distance < 0 && !desc->cage,
                         .smoothed_rays = desc->smoothed_rays};
    if (!parts_pair(desc->low, desc->high, &made->lows, &made->highs, error) ||
        !list_distances(desc, made, error))
        return false;
    if (!(made->lows.diagonal > 0 && made->highs.diagonal > 0))
        return fail(error, "the %s-poly has no size", made->lows.diagonal > 0 ? "high" : "low");
    if (greater(made->lows.diagonal, made->highs.diagonal) > LARGEST_SIZE)
        return fail(error, "the models are too large to trace rays in");
    measure_bounds(made);

    preparing work = {.desc = desc, .rig = made};
    parallel_for(STEP_COUNT, prepare, &work);
    for (size_t step = 0; step < STEP_COUNT; step++) {
        if (!work.done[step]) {
            *error = work.errors[step];
            return false;
        }
    }
    return survey_shells(&made->pair, &made->highs, &made->shells, error) &&
           (!made->finds_distance || made->smoothed_rays ||
            creases_build(&made->pair, &made->cage, &made->creases, error));
}

void projection_free(projection *rig) {
    ray_scene_free(rig->pair.high_scene);
    ray_scene_free(rig->pair.low_scene);
    creases_free(&rig->creases);
    cage_free(&rig->cage);
    shells_free(&rig->shells);
    shells_free(&rig->low_shells);
    parts_free(&rig->lows);
    parts_free(&rig->highs);
    free(rig->distances);
    *rig = (projection){0};
}

static size_t first_corner(const projection *rig, const low_point *point) {
    return 3 * (size_t)(rig->lows.parts.items[point->part].first_triangle + point->triangle);
}

static vector position_of(const projection *rig, const low_point *point) {
    return weights_blend(point->weights, rig->cage.positions + first_corner(rig, point));
}

void projection_aim(const projection *rig, const low_point *point, probe *aimed) {
    size_t corner = first_corner(rig, point);
    aimed->part = &rig->lows.parts.items[point->part];
    aimed->triangle = point->triangle;
    aimed->position = position_of(rig, point);
    if (rig->smoothed_rays) {
        aimed->normal = vector_unit(part_face_normal(aimed->part, point->triangle));
        aimed->outside = vector_unit(weights_blend(point->weights, rig->cage.outward + corner));
        aimed->inside = aimed->outside;
    } else {
        aimed->normal =
            vector_unit(weights_blend(point->weights, rig->creases.faces.normals + corner));
        creases_aim(&rig->creases, aimed);
    }
}

static void find_distances(const projection *rig, const low_point *points, const probe *const *aims,
                           size_t count, high_point *found) {
    probe probes[RAY_BATCH];
    for (size_t i = 0; i < count; i++) {
        if (aims[i]) {
            probes[i] = *aims[i];
            probes[i].position = position_of(rig, &points[i]);
        } else {
            projection_aim(rig, &points[i], &probes[i]);
        }
    }
    if (count)
        layers_choose(&rig->pair, probes, count, found);
    /* A ray that misses in a crease's band has passed a high-poly that has shrunk away, as one does
     * when it is subdivided. Elsewhere it has gone through a hole. */
    for (size_t i = 0; i < count && !rig->smoothed_rays; i++)
        if (found[i].missed && !vector_is_zero(vector_minus(probes[i].inside, probes[i].normal)))
            layers_find_nearest(&rig->pair, &probes[i], &found[i]);
}

static bool finds_distance_for(const projection *rig, const low_point *point) {
    return rig->finds_distance && rig->distances[point->part] < 0;
}

/* For a point with a given distance or cage. Returns how far out along `outward` its ray starts. */
static double given_start(const projection *rig, const low_point *point, vector *outward) {
    vector offset = weights_blend(point->weights, rig->cage.outward + first_corner(rig, point));
    double distance = rig->distances[point->part];
    *outward = vector_unit(offset);
    return (distance < 0 ? vector_length(offset) : distance) + rig->pair.tolerance;
}

void projection_ray_ends(const projection *rig, const low_point *point, vector *start,
                         vector *surface) {
    vector outward;
    double height = rig->pair.reach;
    if (finds_distance_for(rig, point)) {
        probe aimed;
        projection_aim(rig, point, &aimed);
        outward = aimed.outside;
    } else {
        height = given_start(rig, point, &outward);
    }
    *surface = position_of(rig, point);
    *start = vector_add(*surface, outward, height);
}

static void obey_distance(const projection *rig, uint32_t group, const low_point *points,
                          size_t count, high_point *found) {
    ray rays[RAY_BATCH];
    ray_hit hits[RAY_BATCH];
    for (size_t i = 0; i < count; i++) {
        vector position = position_of(rig, &points[i]), outward;
        double start = given_start(rig, &points[i], &outward);
        rays[i] = (ray){vector_add(position, outward, start), vector_scale(outward, -1), INFINITY};
        found[i].height = start;
    }
    if (count)
        rays_trace(rig->pair.high_scene, group, rays, count, true, hits);
    for (size_t i = 0; i < count; i++) {
        double depth =
            greater(SEARCH_DISTANCE * rig->lows.diagonal, 2 * rig->distances[points[i].part]);
        high_point *point = &found[i];
        point->hit = hits[i];
        if (hits[i].part) {
            point->position = vector_add(rays[i].origin, rays[i].direction, hits[i].distance);
            point->height -= hits[i].distance;
            point->behind = !hits[i].front;
        } else {
            /* An open surface has no back to meet, but it lies behind the ray's start. */
            ray back = {rays[i].origin, vector_scale(rays[i].direction, -1), depth};
            ray_hit passed = ray_trace(rig->pair.high_scene, group, back);
            point->behind = passed.part && !passed.front;
        }
        point->missed = !hits[i].part || point->behind || point->height < -depth;
    }
}

static vector shading_normal(const projection *rig, const low_point *from, const ray_hit *hit) {
    const mesh *triangles = hit->part->triangles;
    vector normal = {0};
    for (size_t i = 0; i < 3; i++) {
        uint32_t vertex = triangles->indices[3 * (size_t)hit->triangle + i];
        normal = vector_add(normal, vector_load(hit->part->normals[vertex]), hit->weights[i]);
    }
    normal = vector_unit(normal);
    /* A face that is wound the wrong way may have its normals either way. */
    bool takes_back = !hit->front && finds_distance_for(rig, from);
    if (!takes_back && !part_has_mark(hit->part, hit->triangle, MARK_TURNED))
        return normal;
    bool agrees = vector_dot(normal, part_face_normal(hit->part, hit->triangle)) > 0;
    return vector_scale(normal, agrees != takes_back ? 1 : -1);
}

void project_aimed_points(const projection *rig, const low_point *points, const probe *const *aims,
                          size_t count, high_point *found) {
    const placed_part *lows = rig->lows.parts.items;
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint32_t group = lows[points[first].part].group;
        bool finds = finds_distance_for(rig, &points[first]);
        while (end < count && lows[points[end].part].group == group &&
               finds_distance_for(rig, &points[end]) == finds)
            end++;
        if (finds)
            find_distances(rig, points + first, aims + first, end - first, found + first);
        else
            obey_distance(rig, group, points + first, end - first, found + first);
    }
    for (high_point *point = found; point < found + count; point++)
        if (point->hit.part)
            point->normal = shading_normal(rig, &points[point - found], &point->hit);
}

void project_points(const projection *rig, const low_point *points, size_t count,
                    high_point *found) {
    static const probe *const no_aims[RAY_BATCH];
    project_aimed_points(rig, points, no_aims, count, found);
}
