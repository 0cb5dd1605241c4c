#include "bake/shell_samples.h"

/* These are shared out among the shells by area, and each shell gets a few more. */
enum { SHARED_SAMPLES = 16384 };

static size_t count_samples(shell_samples *work) {
    const shell_list *shells = work->shells;
    double area = 0;
    for (uint32_t i = 0; i < shells->count; i++)
        area += shells->items[i].area;
    for (uint32_t i = 0; i < shells->count; i++) {
        const shell *piece = &shells->items[i];
        double own = lesser(SHELL_POINTS, 4.0 * piece->triangle_count);
        size_t count = piece->area > 0 ? (size_t)(own + SHARED_SAMPLES * piece->area / area) : 0;
        work->firsts[i + 1] = work->firsts[i] + count;
    }
    return work->firsts[shells->count];
}

/* The point of the R2 sequence with this number, folded into a triangle. */
static vector scattered_point(const vector corners[3], size_t number) {
    double u = fmod(0.5 + (double)number * 0.7548776662, 1);
    double v = fmod(0.5 + (double)number * 0.5698402910, 1);
    bool folded = u + v > 1;
    return triangle_point(corners,
                          (double[]){fabs(1 - u - v), folded ? 1 - u : u, folded ? 1 - v : v});
}

/* Half of a shell's samples are spread by area and half by triangle, since details are small but
 * have many triangles. `due` counts each shell's samples so far, with their fractions. */
static void sample_triangle(shell_samples *work, const placed_part *part, uint32_t triangle,
                            double *due) {
    uint32_t number = shell_number(work->shells, part, triangle);
    const shell *piece = &work->shells->items[number];
    size_t count = work->firsts[number + 1] - work->firsts[number];
    if (!count)
        return;
    vector normal = part_face_normal(part, triangle), corners[3];
    double area = vector_length(normal) / 2;
    double expected = (double)count * (area / piece->area + 1.0 / piece->triangle_count) / 2;
    size_t first = (size_t)(due[number] + 0.5), end = (size_t)((due[number] += expected) + 0.5);
    for (size_t i = first; i < end && i < count; i++) {
        part_corners(part, triangle, corners);
        work->items[work->firsts[number] + i] =
            (shell_sample){.part = part,
                           .triangle = triangle,
                           .shell = number,
                           .position = scattered_point(corners, i),
                           .normal = vector_unit(normal),
                           .area = area / expected};
    }
}

bool shell_samples_take(const part_list *highs, const shell_list *shells, shell_samples *work,
                        veneer_error *error) {
    *work = (shell_samples){.shells = shells};
    work->firsts = memory_try(work->shells->count + 1, sizeof *work->firsts, error);
    if (!work->firsts)
        return false;
    size_t count = work->count = count_samples(work);
    work->items = memory_try(count, sizeof *work->items, error);
    double *due = memory_try(work->shells->count, sizeof *due, error);
    bool taken = work->items && due;
    for (size_t i = 0; taken && i < highs->parts.count; i++) {
        const placed_part *part = &highs->parts.items[i];
        for (uint32_t triangle = 0; triangle < part_triangle_count(part); triangle++)
            sample_triangle(work, part, triangle, due);
    }
    free(due);
    return taken;
}

void shell_samples_free(shell_samples *samples) {
    free(samples->items);
    free(samples->firsts);
    *samples = (shell_samples){0};
}
