#include "bake/rays.h"

#include "base/parallel.h"
#include "base/text.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#ifndef EMBREE_MAJOR
#define EMBREE_MAJOR 3
#endif

/* All that differs between Embree 3 and Embree 4. */
#if EMBREE_MAJOR == 3
#include <embree3/rtcore.h>
#define LIBRARY "libembree3.so.3"
#define PACKAGE "libembree3-3"
#define SCENE_FLAG_FILTER RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION
typedef struct RTCIntersectContext embree_context;
#define TRACE(Kind, scene, context, filter_function, coherent, valid, packet)                      \
    (rtcInitIntersectContext(context), (context)->filter = (filter_function),                      \
     (context)->flags = (coherent) ? RTC_INTERSECT_CONTEXT_FLAG_COHERENT : 0,                      \
     embree.Kind##16(valid, scene, context, packet))
#else
#include <embree4/rtcore.h>
#define LIBRARY "libembree4.so.4"
#define PACKAGE "libembree4-4"
#define SCENE_FLAG_FILTER RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS
typedef struct RTCRayQueryContext embree_context;
#define TRACE(Kind, scene, query_context, filter_function, coherent, valid, packet)                \
    (rtcInitRayQueryContext(query_context),                                                        \
     embree.Kind##16(                                                                              \
         valid, scene, packet,                                                                     \
         &(struct RTC##Kind##Arguments){.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER |       \
                                                 ((coherent) ? RTC_RAY_QUERY_FLAG_COHERENT : 0),   \
                                        .feature_mask = RTC_FEATURE_FLAG_ALL,                      \
                                        .context = (query_context),                                \
                                        .filter = (filter_function)}))
#endif

enum { PACKET = 16 };

#define FUNCTIONS(each)                                                                            \
    each(NewDevice) each(GetDeviceError) each(ReleaseDevice) each(NewScene) each(SetSceneFlags)    \
        each(CommitScene) each(ReleaseScene) each(NewGeometry) each(SetNewGeometryBuffer)          \
            each(CommitGeometry) each(AttachGeometryByID) each(ReleaseGeometry) each(Intersect16)  \
                each(Occluded16)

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
    embree_context context;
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
        fail_system(error, "baking needs Embree (Debian's " PACKAGE "): %s", embree.failure);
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
                             RTC_SCENE_FLAG_ROBUST | (scene->has_groups ? SCENE_FLAG_FILTER : 0));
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

/* Puts up to PACKET rays in a packet, and marks the places that they take. */
static size_t fill_packet(const ray *rays, size_t count, struct RTCRay16 *packet, int *valid) {
    count = count < PACKET ? count : PACKET;
    for (size_t i = 0; i < PACKET; i++) {
        const ray *from = &rays[i < count ? i : 0];
        valid[i] = i < count ? -1 : 0;
        packet->org_x[i] = (float)from->origin.x;
        packet->org_y[i] = (float)from->origin.y;
        packet->org_z[i] = (float)from->origin.z;
        packet->dir_x[i] = (float)from->direction.x;
        packet->dir_y[i] = (float)from->direction.y;
        packet->dir_z[i] = (float)from->direction.z;
        packet->tnear[i] = packet->time[i] = 0;
        packet->tfar[i] = (float)from->length;
        packet->mask[i] = UINT32_MAX;
        packet->id[i] = from->group;
        packet->flags[i] = 0;
    }
    return count;
}

static ray_hit read_hit(const ray_scene *scene, const struct RTCRayHit16 *packet, size_t i) {
    const struct RTCHit16 *hit = &packet->hit;
    if (hit->geomID[i] == RTC_INVALID_GEOMETRY_ID)
        return (ray_hit){0};
    const placed_part *part = &scene->parts[hit->geomID[i]];
    double front = affine_determinant(&part->world_from_local) < 0 ? -1 : 1;
    return (ray_hit){part,
                     hit->primID[i],
                     {1 - hit->u[i] - hit->v[i], hit->u[i], hit->v[i]},
                     packet->ray.tfar[i],
                     vector_scale((vector){hit->Ng_x[i], hit->Ng_y[i], hit->Ng_z[i]}, front)};
}

void rays_trace(const ray_scene *scene, const ray *rays, size_t count, bool coherent,
                ray_hit *hits) {
    query asked = {.parts = scene->parts};
    RTCFilterFunctionN filter = scene->has_groups ? skip_other_groups : NULL;
    for (size_t first = 0; first < count; first += PACKET) {
        _Alignas(64) int valid[PACKET];
        struct RTCRayHit16 packet;
        size_t filled = fill_packet(rays + first, count - first, &packet.ray, valid);
        for (size_t i = 0; i < PACKET; i++)
            packet.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
        TRACE(Intersect, scene->handle, &asked.context, filter, coherent, valid, &packet);
        for (size_t i = 0; i < filled; i++)
            hits[first + i] = read_hit(scene, &packet, i);
    }
}

size_t rays_count_blocked(const ray_scene *scene, const ray *rays, size_t count) {
    query asked = {.parts = scene->parts};
    RTCFilterFunctionN filter = scene->has_groups ? skip_other_groups : NULL;
    size_t blocked = 0;
    for (size_t first = 0; first < count; first += PACKET) {
        _Alignas(64) int valid[PACKET];
        struct RTCRay16 packet;
        size_t filled = fill_packet(rays + first, count - first, &packet, valid);
        TRACE(Occluded, scene->handle, &asked.context, filter, false, valid, &packet);
        for (size_t i = 0; i < filled; i++)
            blocked += packet.tfar[i] < 0;
    }
    return blocked;
}
