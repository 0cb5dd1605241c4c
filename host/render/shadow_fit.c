#include "render/shadow_fit.h"

#include "base/memory.h"

#include <cglm/mat4.h>

/* The receivers are read on a grid of this many probes. */
enum { PROBE_SIDE = 48, PROBE_COUNT = PROBE_SIDE * PROBE_SIDE };

/* Each cascade reaches at least this many times as deep as the one before. */
static const float CASCADE_RATIO = 3;
/* A cascade that is wider than this share of the scene gains too little over the whole. */
static const float MAX_CASCADE_SHARE = 0.6f;
/* A cascade's margin, as a share of its size. */
static const float MARGIN = 0.04f;
/* A camera that is fitted to a model leaves the corners of its bounds a little outside the frustum.
 * Corners up to this far out, in clip space, count as seen. */
static const float MAX_SEEN_CORNER = 1.6f;

typedef struct seen_point {
    float position[3], depth;
    float spacing; /* the distance to the next probe, on a surface that faces the camera */
} seen_point;

shadow_fit shadow_fit_whole(const box *whole) {
    return (shadow_fit){*whole, {*whole}, 1};
}

bool shadow_fit_sees_whole(const shadow_fit *fit, const projection *seen) {
    for (int corner = 0; corner < 8; corner++) {
        vec4 point = {[3] = 1};
        box_corner(&fit->whole, corner, point);
        glm_mat4_mulv((vec4 *)seen->view.clip_from_world, point, point);
        if (!(fmaxf(fabsf(point[0]), fabsf(point[1])) <= MAX_SEEN_CORNER * point[3]))
            return false;
    }
    return true;
}

static seen_point measure(const projection *seen, const float position[3]) {
    seen_point point;
    float to_camera[3];
    glm_vec3_copy((float *)position, point.position);
    glm_vec3_sub((float *)seen->view.position, point.position, to_camera);
    point.depth = glm_vec3_dot(to_camera, (float *)seen->axes[2]);
    const float *m = seen->view_from_clip;
    float scale = seen->view.orthographic ? 1 / m[15] : -point.depth / m[14];
    point.spacing = fmaxf(fabsf(m[0]), fabsf(m[5])) * scale * 2 / PROBE_SIDE;
    return point;
}

static int nearest_first(const void *a, const void *b) {
    float first = ((const seen_point *)a)->depth, second = ((const seen_point *)b)->depth;
    return (first > second) - (first < second);
}

/* A box around the points up to a depth, with room for what lies between them. It is snapped to a
 * grid whose step is a power of two. The points are sorted by depth. */
static box box_around(const seen_point *points, size_t count, float depth, const box *whole) {
    box bounds = BOX_EMPTY;
    float spacing = 0;
    for (size_t i = 0; i < count && points[i].depth <= depth; i++) {
        box_include(&bounds, points[i].position, points[i].position);
        spacing = points[i].spacing;
    }
    float margin = 2 * spacing + MARGIN * box_longest_side(&bounds);
    float step = exp2f(roundf(log2f(fmaxf(margin, 1e-20f))));
    for (int i = 0; i < 3; i++) {
        bounds.low[i] = fmaxf(floorf((bounds.low[i] - margin) / step) * step, whole->low[i]);
        bounds.high[i] = fminf(ceilf((bounds.high[i] + margin) / step) * step, whole->high[i]);
        if (!(bounds.low[i] <= bounds.high[i]))
            return *whole;
    }
    return box_longest_side(&bounds) < MAX_CASCADE_SHARE * box_longest_side(whole) ? bounds
                                                                                   : *whole;
}

static void fit_cascades(shadow_fit *fit, const seen_point *points, size_t count,
                         bool orthographic) {
    /* The nearest 2% and the farthest 10% of the points must not set the range by themselves. */
    float nearest = points[count / 50].depth, farthest = points[count - 1].depth;
    if (!orthographic)
        farthest = fminf(farthest, points[count * 9 / 10].depth * CASCADE_RATIO);
    float ratio = fmaxf(CASCADE_RATIO, powf(farthest / nearest, 1.0f / (MAX_CASCADES - 1)));
    fit->cascade_count = 0;
    for (float depth = orthographic ? farthest : nearest; fit->cascade_count < MAX_CASCADES - 1;) {
        depth *= ratio * 1.001f; /* so that rounding cannot leave the last short of `farthest` */
        box bounds = box_around(points, count, fminf(depth, farthest), &fit->whole);
        if (box_longest_side(&bounds) == box_longest_side(&fit->whole))
            break;
        fit->cascades[fit->cascade_count++] = bounds;
        if (depth >= farthest)
            break;
    }
    fit->cascades[fit->cascade_count++] = fit->whole;
}

bool shadow_fit_narrow(shadow_fit *fit, const projection *seen, const gpu_target *receivers,
                       veneer_error *error) {
    int width = receivers->desc.width, height = receivers->desc.height;
    struct {
        float position[3];
        uint32_t normals; /* zero where nothing was drawn */
    } *pixels = memory_try((size_t)width * (size_t)height, sizeof *pixels, error);
    if (!pixels)
        return false;
    gpu_target_read(receivers, 0, (int[]){0, 0, width, height}, pixels);
    seen_point points[PROBE_COUNT];
    size_t count = 0;
    for (int i = 0; i < PROBE_COUNT; i++) {
        int x = i % PROBE_SIDE, y = i / PROBE_SIDE;
        int at = (2 * y + 1) * height / (2 * PROBE_SIDE) * width +
                 (2 * x + 1) * width / (2 * PROBE_SIDE);
        points[count] = measure(seen, pixels[at].position);
        count += pixels[at].normals && points[count].depth > 0 && isfinite(points[count].depth);
    }
    free(pixels);
    qsort(points, count, sizeof *points, nearest_first);
    if (count)
        fit_cascades(fit, points, count, seen->view.orthographic);
    return true;
}
