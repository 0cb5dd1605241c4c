#include "bake/survey.h"

#include "bake/partners.h"
#include "base/parallel.h"

enum { SAMPLES_A_JOB = 256 };

/* A shell is a body if it is the nearest surface to the low-poly at this share of its samples. */
static const double BODY_SHARE = 0.15;
/* The mean cosine between a shell's normals and the low-poly's that shows which way the shell
 * faces. For a closed shell it must be clear enough to overrule the sign of its volume. */
static const double OPEN_AGREEMENT = 0.05, CLOSED_AGREEMENT = 0.5;

typedef struct survey {
    model_pair *pair;
    part_list *highs;
    shell_list *shells;
    shell_samples samples;
    void (*step)(const struct survey *work, shell_sample *sample);
} survey;

static void run_step(void *shared, size_t job) {
    const survey *work = shared;
    size_t count = work->samples.count;
    for (size_t i = job * SAMPLES_A_JOB; i < count && i < (job + 1) * SAMPLES_A_JOB; i++)
        work->step(work, &work->samples.items[i]);
}

static void for_each_sample(survey *work, void (*step)(const survey *, shell_sample *)) {
    work->step = step;
    parallel_for(work->samples.count / SAMPLES_A_JOB + 1, run_step, work);
}

static void find_low_point(const survey *work, shell_sample *sample) {
    const model_pair *pair = work->pair;
    nearest_query query = {sample->position, 2 * SEARCH_DISTANCE * pair->lows->diagonal,
                           sample->normal, pair->tolerance};
    sample->low = ray_scene_nearest(pair->low_scene, sample->part->group, query);
}

static double height_of(const shell_sample *sample, vector point) {
    return vector_dot(vector_minus(point, sample->low.position), sample->low.face_normal);
}

/* The mean cosine between a shell's normals and the low-poly's. */
static double agreement_of(const survey *work, uint32_t number) {
    double sum = 0, area = 0, near = FLOATER_DISTANCE * work->pair->lows->diagonal;
    for (size_t i = work->samples.firsts[number]; i < work->samples.firsts[number + 1]; i++) {
        const shell_sample *sample = &work->samples.items[i];
        area += sample->area;
        if (sample->low.part && sample->low.distance < near)
            sum += sample->area * vector_dot(sample->normal, sample->low.face_normal);
    }
    return area > 0 ? sum / area : 0;
}

static void find_turned_shells(survey *work) {
    shell_list *shells = work->shells;
    bool any_agrees = false;
    for (uint32_t i = 0; i < shells->count; i++) {
        shell *piece = &shells->items[i];
        double agreement = agreement_of(work, i);
        piece->turned = piece->volume == 0 ? agreement < -OPEN_AGREEMENT
                                           : piece->volume < 0 && agreement < CLOSED_AGREEMENT;
        any_agrees |= agreement > OPEN_AGREEMENT || piece->volume != 0;
    }
    /* If all the shells are open and face away, it may be the low-poly that is inside out. */
    for (uint32_t i = 0; i < shells->count; i++)
        shells->items[i].turned &= any_agrees;
}

static bool mark_triangles(survey *work, veneer_error *error) {
    shell_list *shells = work->shells;
    bool needed = false;
    for (uint32_t i = 0; i < shells->count; i++)
        needed |= shells->items[i].turned || shells->items[i].floats;
    if (!needed)
        return true;
    if (!shells->marks && !(shells->marks = memory_try(work->highs->triangle_count, 1, error)))
        return false;
    for (uint32_t i = 0; i < work->highs->triangle_count; i++) {
        const shell *piece = &shells->items[shells->of_triangle[i]];
        shells->marks[i] = (piece->turned ? MARK_TURNED : 0) | (piece->floats ? MARK_FLOATS : 0);
    }
    for (placed_part *part = work->highs->parts.items;
         part < work->highs->parts.items + work->highs->parts.count; part++)
        part->marks = shells->marks + part->first_triangle;
    return true;
}

/* Lists the faces on the line through `point` along the low-poly's normal, from `top` above the
 * point down to the first front face below it. Their distances become heights over the point. */
static ray_crossings cross_line(const survey *work, const shell_sample *sample, vector point,
                                double top) {
    const model_pair *pair = work->pair;
    vector up = sample->low.face_normal;
    ray down = {vector_add(point, up, top), vector_scale(up, -1),
                top + SEARCH_DISTANCE * pair->lows->diagonal};
    ray_crossings crossings = {.stop = (float)(top + pair->tolerance)};
    rays_cross(pair->high_scene, sample->low.part->group, &down, 1, &crossings);
    for (uint32_t i = 0; i < crossings.count; i++)
        crossings.hits[i].distance = (float)(top - crossings.hits[i].distance);
    return crossings;
}

/* How far from a line's zero the nearest front face is, of the sample's shell or of any other. */
static double nearest_front(const survey *work, const shell_sample *sample,
                            const ray_crossings *line, bool own) {
    double least = INFINITY;
    for (const ray_hit *hit = line->hits; hit < line->hits + line->count; hit++)
        if (hit->front &&
            own == (shell_number(work->shells, hit->part, hit->triangle) == sample->shell))
            least = lesser(least, fabsf(hit->distance));
    return least;
}

static void find_whether_nearest(const survey *work, shell_sample *sample) {
    if (!sample->low.part)
        return;
    double tolerance = work->pair->tolerance;
    ray_crossings line =
        cross_line(work, sample, sample->low.position, 2 * sample->low.distance + 4 * tolerance);
    double own = nearest_front(work, sample, &line, true);
    sample->is_nearest =
        own < INFINITY && own <= nearest_front(work, sample, &line, false) + tolerance;
}

/* Whether there is air under the lowest sampled corner of a detail. */
static bool hovers(const survey *work, uint32_t number) {
    const shell_sample *lowest = NULL;
    vector foot = {0}, corners[3];
    for (size_t i = work->samples.firsts[number]; i < work->samples.firsts[number + 1]; i++) {
        const shell_sample *sample = &work->samples.items[i];
        part_corners(sample->part, sample->triangle, corners);
        for (int corner = 0; sample->low.part && corner < 3; corner++) {
            if (!lowest || height_of(sample, corners[corner]) < height_of(lowest, foot)) {
                lowest = sample;
                foot = corners[corner];
            }
        }
    }
    if (!lowest)
        return false;
    double tolerance = work->pair->tolerance;
    ray_crossings line = cross_line(work, lowest, foot, work->shells->items[number].size);
    const ray_hit *under = NULL;
    for (const ray_hit *hit = line.hits; hit < line.hits + line.count; hit++)
        if (shell_number(work->shells, hit->part, hit->triangle) != number &&
            hit->distance <= tolerance && (!under || hit->distance > under->distance))
            under = hit;
    /* A foot that is sunk into a surface has that surface's front as its nearest, above it. */
    return under && under->front && under->distance < -tolerance &&
           -under->distance <= nearest_front(work, lowest, &line, false);
}

static int by_value(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static void measure_shell(const survey *work, uint32_t number) {
    shell *piece = &work->shells->items[number];
    const shell_sample *samples = &work->samples.items[work->samples.firsts[number]];
    size_t count = work->samples.firsts[number + 1] - work->samples.firsts[number], votes = 0;
    double nearest = INFINITY;
    piece->low_triangle = VENEER_NONE;
    for (const shell_sample *sample = samples; sample < samples + count; sample++) {
        if (!sample->low.part)
            continue;
        double height = height_of(sample, sample->position);
        piece->farthest = greater(piece->farthest, fabs(height));
        piece->rise = greater(piece->rise, height);
        votes += sample->is_nearest;
        if (sample->low.distance < nearest) {
            nearest = sample->low.distance;
            piece->low_triangle = sample->low.part->first_triangle + sample->low.triangle;
        }
    }
    bool is_alone = work->shells->count == 1;
    if (is_alone || (votes && (double)votes >= BODY_SHARE * (double)count))
        piece->kind = SHELL_BODY;
    else if (nearest <= FLOATER_DISTANCE * work->pair->lows->diagonal)
        piece->kind = SHELL_DETAIL;
    else
        piece->kind = SHELL_DISTANT;
}

static void seat_detail(const survey *work, uint32_t number) {
    shell *piece = &work->shells->items[number];
    size_t first = work->samples.firsts[number], count = work->samples.firsts[number + 1] - first;
    float(*points)[3] = work->shells->points + first;
    double heights[SHELL_POINTS];
    piece->points = points;
    piece->point_count = count < SHELL_POINTS ? (uint32_t)count : SHELL_POINTS;
    for (uint32_t i = 0; i < piece->point_count; i++) {
        const shell_sample *sample = &work->samples.items[first + i * count / piece->point_count];
        vector_store(sample->position, points[i]);
        piece->facing = vector_add(piece->facing, sample->low.face_normal, 1);
        heights[i] = sample->low.part ? greater(height_of(sample, sample->position), 0) : INFINITY;
    }
    qsort(heights, piece->point_count, sizeof *heights, by_value);
    piece->facing = vector_unit(piece->facing);
    piece->gap = heights[0];
    piece->seat = heights[piece->point_count / 4];
    piece->floats = hovers(work, number);
}

static void classify_shell(void *shared, size_t number) {
    const survey *work = shared;
    measure_shell(work, (uint32_t)number);
    if (work->shells->items[number].kind == SHELL_DETAIL)
        seat_detail(work, (uint32_t)number);
}

bool survey_shells(model_pair *pair, part_list *highs, shell_list *shells, veneer_error *error) {
    survey work = {.pair = pair, .highs = highs, .shells = shells};
    bool done = shell_samples_take(highs, shells, &work.samples, error) &&
                (shells->points = memory_try(work.samples.count, sizeof *shells->points, error));
    if (done) {
        for_each_sample(&work, find_low_point);
        find_turned_shells(&work);
        done = mark_triangles(&work, error);
    }
    if (done) {
        if (shells->count > 1)
            for_each_sample(&work, find_whether_nearest);
        parallel_for(shells->count, classify_shell, &work);
        done = mark_triangles(&work, error) &&
               partners_find(&work.samples, pair->low_shells, shells, error);
    }
    /* Twice the height leaves room for slanted rays, and for peaks between the samples. */
    pair->reach = 4 * pair->tolerance;
    for (uint32_t i = 0; done && i < shells->count; i++)
        if (shells->items[i].kind != SHELL_DISTANT)
            pair->reach = greater(pair->reach, 2 * shells->items[i].rise);
    shell_samples_free(&work.samples);
    return done;
}
