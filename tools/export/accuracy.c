#include "export/accuracy.h"

#include "base/color.h"
#include "export/layout.h"

enum { POINT_COUNT = 8192, MAX_MESHES = 64 };
static const float EXACT_STEPS = 2;

static double degrees_between(const float a[3], const float b[3]) {
    return glm_deg(2 * asinf(fminf(glm_vec3_distance((float *)a, (float *)b) / 2, 1)));
}

static void add_point(accuracy *sum, const look *baked, const look *live) {
    sum->normal_degrees += degrees_between(baked->normal, live->normal);
    for (int i = 0; i < 3; i++)
        sum->color_steps +=
            fabsf(srgb_from_linear(baked->color[i]) - srgb_from_linear(live->color[i])) * 255 / 3;
    sum->inexact_share += looks_differ(baked, live, EXACT_STEPS);
}

/* A site's frame is of unit length, but one inside a large triangle is shorter. A material may give
 * its normal in the world or through that frame, so the nearer of the two readings counts. */
static void settle_normal(const tangent_frame *frame, const float world_normal[3],
                          bool keeps_tangents, const look *baked, look *live) {
    float in_true_frame[3];
    frame_encode(frame, world_normal, in_true_frame);
    if (!keeps_tangents || degrees_between(baked->normal, in_true_frame) <
                               degrees_between(baked->normal, live->normal))
        glm_vec3_copy(in_true_frame, live->normal);
}

bool accuracy_measure(const look_reader *reader, const raster_mesh *meshes, size_t count,
                      bool keeps_tangents, const baked_maps *maps, const texture_desc *placement,
                      accuracy *found, veneer_error *error) {
    size_t used = count < MAX_MESHES ? count : MAX_MESHES, each = POINT_COUNT / used;
    float(*normals)[3] = memory_take(each, sizeof *normals);
    accuracy sum = {0};
    double total = 0;
    bool done = true;
    for (size_t index = 0; done && index < used; index++) {
        const raster_mesh *on = &meshes[index * count / used];
        probe points;
        look *looks = probe_make(on->drawn, each, &points, error)
                          ? looks_at_sites(reader, on->object, points.sites, each, normals, error)
                          : NULL;
        done = looks != NULL;
        for (size_t i = 0; done && i < each; i++) {
            float place[2];
            layout_place(on->layout, points.triangles[i], points.weights[i], place);
            const look baked = baked_maps_sample(maps, placement, place);
            total++;
            if (looks[i].discarded) {
                sum.inexact_share += baked.alpha > 0;
                continue;
            }
            const tangent_frame frame =
                raster_frame(reader, on, points.triangles[i], points.weights[i]);
            if (reader->mode != LOOK_LIT)
                settle_normal(&frame, normals[i], keeps_tangents, &baked, &looks[i]);
            add_point(&sum, &baked, &looks[i]);
        }
        free(looks);
        probe_free(&points);
    }
    free(normals);
    if (done)
        *found = (accuracy){sum.normal_degrees / total, sum.color_steps / total,
                            sum.inexact_share / total};
    return done;
}
