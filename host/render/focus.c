#include "render/focus.h"

#include "base/memory.h"

#include <cglm/mat4.h>

enum { PROBE_SIDE = 48, PROBE_COUNT = PROBE_SIDE * PROBE_SIDE };

/* How many times as deep a cascade reaches as the one before, at least. */
static const float CASCADE_RATIO = 3;

typedef struct seen_point {
    float position[3], depth;
    float gap; /* to its neighbours, were it facing the camera */
} seen_point;

shadow_focus focus_on_whole(const box *whole) {
    return (shadow_focus){*whole, {*whole}, 1, *whole};
}

/* A camera that is fitted to a model leaves the corners of its box a little outside. */
bool focus_sees_whole(const shadow_focus *focus, const projection *seen) {
    for (int corner = 0; corner < 8; corner++) {
        vec4 point = {[3] = 1};
        box_corner(&focus->whole, corner, point);
        glm_mat4_mulv((vec4 *)seen->view.clip_from_world, point, point);
        if (!(fmaxf(fabsf(point[0]), fabsf(point[1])) <= 1.6f * point[3]))
            return false;
    }
    return true;
}

static seen_point unproject(const projection *seen, int x, int y, float depth) {
    const float screen[] = {((float)x + 0.5f) * 2 / PROBE_SIDE - 1,
                            ((float)y + 0.5f) * 2 / PROBE_SIDE - 1};
    const float *m = seen->view_from_clip;
    float scale = seen->view.orthographic ? 1 / m[15] : -depth / m[14];
    seen_point point = {.depth = depth,
                        .gap = fmaxf(fabsf(m[0]), fabsf(m[5])) * scale * 2 / PROBE_SIDE};
    glm_vec3_copy((float *)seen->view.position, point.position);
    for (int i = 0; i < 2; i++)
        glm_vec3_muladds((float *)seen->axes[i], (m[5 * i] * screen[i] + m[12 + i]) * scale,
                         point.position);
    glm_vec3_muladds((float *)seen->axes[2], -depth, point.position);
    return point;
}

static int nearest_first(const void *a, const void *b) {
    float first = ((const seen_point *)a)->depth, second = ((const seen_point *)b)->depth;
    return (first > second) - (first < second);
}

/* Around the points as far as a depth, with room for what lies between them. */
static box box_around(const seen_point *points, size_t count, float depth, const box *whole) {
    box bounds = BOX_EMPTY;
    float gap = 0;
    for (size_t i = 0; i < count && points[i].depth <= depth; i++) {
        box_include(&bounds, points[i].position, points[i].position);
        gap = points[i].gap;
    }
    float margin = 2 * gap + 0.04f * box_longest_side(&bounds);
    float step = exp2f(roundf(log2f(fmaxf(margin, 1e-20f))));
    for (int i = 0; i < 3; i++) {
        bounds.low[i] = fmaxf(floorf((bounds.low[i] - margin) / step) * step, whole->low[i]);
        bounds.high[i] = fminf(ceilf((bounds.high[i] + margin) / step) * step, whole->high[i]);
        if (!(bounds.low[i] <= bounds.high[i]))
            return *whole;
    }
    return box_longest_side(&bounds) < 0.6f * box_longest_side(whole) ? bounds : *whole;
}

static void fit(shadow_focus *focus, const seen_point *points, size_t count, bool orthographic) {
    float nearest = points[count / 50].depth, farthest = points[count - 1].depth;
    if (!orthographic)
        farthest = fminf(farthest, points[count * 9 / 10].depth * CASCADE_RATIO);
    float ratio = fmaxf(CASCADE_RATIO, powf(farthest / nearest, 1.0f / (MOST_CASCADES - 1)));
    focus->cascade_count = 0;
    for (float depth = orthographic ? farthest : nearest;
         focus->cascade_count < MOST_CASCADES - 1;) {
        depth *= ratio * 1.001f;
        box bounds = box_around(points, count, fminf(depth, farthest), &focus->whole);
        if (box_longest_side(&bounds) == box_longest_side(&focus->whole))
            break;
        focus->cascades[focus->cascade_count++] = bounds;
        if (depth >= farthest)
            break;
    }
    focus->cascades[focus->cascade_count++] = focus->whole;
    focus->occluded = box_around(
        points, count, orthographic ? farthest : 2.5f * points[count / 2].depth, &focus->whole);
}

bool focus_narrow(shadow_focus *focus, const projection *seen, const gpu_target *receivers,
                  veneer_error *error) {
    int width = receivers->desc.width, height = receivers->desc.height;
    float(*pixels)[4] = memory_try((size_t)width * (size_t)height, sizeof *pixels, error);
    if (!pixels)
        return false;
    gpu_target_read(receivers, (int[]){0, 0, width, height}, pixels);
    seen_point points[PROBE_COUNT];
    size_t count = 0;
    for (int i = 0; i < PROBE_COUNT; i++) {
        int x = i % PROBE_SIDE, y = i / PROBE_SIDE;
        float depth = pixels[(2 * y + 1) * height / (2 * PROBE_SIDE) * width +
                             (2 * x + 1) * width / (2 * PROBE_SIDE)][3];
        if (depth > 0 && isfinite(depth))
            points[count++] = unproject(seen, x, y, depth);
    }
    free(pixels);
    qsort(points, count, sizeof *points, nearest_first);
    if (count)
        fit(focus, points, count, seen->view.orthographic);
    return true;
}
