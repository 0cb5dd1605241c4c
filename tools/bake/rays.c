#include "bake/rays.h"

#include "base/parallel.h"
#include "base/text.h"

#include <assert.h>
#include <dlfcn.h>
#include <embree3/rtcore.h>
#include <pthread.h>
#include <string.h>

#define LIBRARY "libembree3.so.3"
#define FUNCTIONS(each)                                                                            \
    each(NewDevice) each(GetDeviceError) each(ReleaseDevice) each(NewScene) each(SetSceneFlags)    \
        each(CommitScene) each(ReleaseScene) each(NewGeometry) each(SetNewGeometryBuffer)          \
            each(CommitGeometry) each(AttachGeometryByID) each(ReleaseGeometry) each(Intersect1M)  \
                each(Occluded1M)

static struct {
#define DECLARE(name) __typeof__(rtc##name) *(name);
    FUNCTIONS(DECLARE)
    char failure[256];
} embree;

static void load_embree(void) {
    void *library = dlopen(LIBRARY, RTLD_LAZY | RTLD_LOCAL);
#define FIND(name) &&(embree.name = dlsym(library, "rtc" #name))
    if (!(library FUNCTIONS(FIND)))
        text_format(embree.failure, sizeof embree.failure, "%s", dlerror());
}

struct ray_scene {
    RTCDevice device;
    RTCScene handle;
    const placed_part *parts;
    bool has_groups;
};

typedef struct query {
    struct RTCIntersectContext context;
    const placed_part *parts;
} query;

static void skip_other_groups(const struct RTCFilterFunctionNArguments *given) {
    const placed_part *parts = ((const query *)given->context)->parts;
    /* Embree's accessors for packets are C++, so these index its arrays as rtcore_ray.h lays out.
     */
    const unsigned *groups = (unsigned *)given->ray + given->N * (offsetof(struct RTCRay, id) / 4);
    const unsigned *hit = (unsigned *)given->hit + given->N * (offsetof(struct RTCHit, geomID) / 4);
    for (unsigned i = 0; i < given->N; i++)
        if (given->valid[i] && groups[i] != GROUP_ANY && parts[hit[i]].group != GROUP_ANY &&
            parts[hit[i]].group != groups[i])
            given->valid[i] = 0;
}

static void add_part(ray_scene *scene, uint32_t index) {
    const placed_part *part = &scene->parts[index];
    const mesh *triangles = part->triangles;
    RTCGeometry geometry = embree.NewGeometry(scene->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    float(*positions)[3] =
        embree.SetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                    sizeof(float[3]), triangles->vertex_count);
    uint32_t *indices =
        embree.SetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                    sizeof(uint32_t[3]), triangles->index_count / 3);
    if (positions && indices) {
        for (uint32_t i = 0; i < triangles->vertex_count; i++)
            vector_store(part_position(part, i), positions[i]);
        memcpy(indices, triangles->indices, triangles->index_count * sizeof *indices);
        embree.CommitGeometry(geometry);
        embree.AttachGeometryByID(scene->handle, geometry, index);
    }
    embree.ReleaseGeometry(geometry);
    scene->has_groups |= part->group != scene->parts[0].group;
}

ray_scene *ray_scene_create(const part_list *list, veneer_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_embree);
    if (*embree.failure) {
        fail_system(error, "baking needs Embree 3 (Debian's libembree3-3): %s", embree.failure);
        return NULL;
    }
    char settings[32];
    text_format(settings, sizeof settings, "threads=%zu", parallel_width());
    ray_scene *scene = memory_take(1, sizeof *scene);
    *scene = (ray_scene){.device = embree.NewDevice(settings), .parts = list->parts.items};
    scene->handle = scene->device ? embree.NewScene(scene->device) : NULL;
    if (scene->handle) {
        for (uint32_t i = 0; i < list->parts.count; i++)
            add_part(scene, i);
        /* Robust, so that no ray slips between two triangles. */
        embree.SetSceneFlags(scene->handle,
                             RTC_SCENE_FLAG_ROBUST |
                                 (scene->has_groups ? RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION : 0));
        embree.CommitScene(scene->handle);
    }
    enum RTCError code = embree.GetDeviceError(scene->device);
    if (code == RTC_ERROR_NONE)
        return scene;
    fail_system(error, "Embree %s (error %d)",
                code == RTC_ERROR_OUT_OF_MEMORY ? "ran out of memory" : "failed", code);
    ray_scene_free(scene);
    return NULL;
}

void ray_scene_free(ray_scene *scene) {
    if (scene && scene->handle)
        embree.ReleaseScene(scene->handle);
    if (scene && scene->device)
        embree.ReleaseDevice(scene->device);
    free(scene);
}

static query begin(const ray_scene *scene, bool coherent) {
    query made = {.parts = scene->parts};
    rtcInitIntersectContext(&made.context);
    made.context.flags = coherent ? RTC_INTERSECT_CONTEXT_FLAG_COHERENT : 0;
    made.context.filter = scene->has_groups ? skip_other_groups : NULL;
    return made;
}

static void translate(const ray *from, struct RTCRay *to) {
    *to = (struct RTCRay){.org_x = (float)from->origin.x,
                          .org_y = (float)from->origin.y,
                          .org_z = (float)from->origin.z,
                          .dir_x = (float)from->direction.x,
                          .dir_y = (float)from->direction.y,
                          .dir_z = (float)from->direction.z,
                          .tfar = (float)from->length,
                          .mask = UINT32_MAX,
                          .id = from->group};
}

void rays_trace(const ray_scene *scene, const ray *rays, size_t count, bool coherent,
                ray_hit *hits) {
    assert(count <= RAY_BATCH);
    struct RTCRayHit traced[RAY_BATCH];
    for (size_t i = 0; i < count; i++) {
        translate(&rays[i], &traced[i].ray);
        traced[i].hit.geomID = RTC_INVALID_GEOMETRY_ID;
    }
    query asked = begin(scene, coherent);
    embree.Intersect1M(scene->handle, &asked.context, traced, (unsigned)count, sizeof *traced);
    for (size_t i = 0; i < count; i++) {
        const struct RTCHit *hit = &traced[i].hit;
        hits[i].part = NULL;
        if (hit->geomID == RTC_INVALID_GEOMETRY_ID)
            continue;
        const placed_part *part = &scene->parts[hit->geomID];
        double front = affine_determinant(&part->world_from_local) < 0 ? -1 : 1;
        hits[i] = (ray_hit){part,
                            hit->primID,
                            {1 - hit->u - hit->v, hit->u, hit->v},
                            traced[i].ray.tfar,
                            vector_scale((vector){hit->Ng_x, hit->Ng_y, hit->Ng_z}, front)};
    }
}

size_t rays_count_blocked(const ray_scene *scene, const ray *rays, size_t count) {
    assert(count <= RAY_BATCH);
    struct RTCRay traced[RAY_BATCH];
    for (size_t i = 0; i < count; i++)
        translate(&rays[i], &traced[i]);
    query asked = begin(scene, false);
    embree.Occluded1M(scene->handle, &asked.context, traced, (unsigned)count, sizeof *traced);
    size_t blocked = 0;
    for (size_t i = 0; i < count; i++)
        blocked += traced[i].tfar < 0;
    return blocked;
}
