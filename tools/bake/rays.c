#include "bake/rays.h"

#include "base/parallel.h"
#include "base/text.h"

#include <dlfcn.h>
#include <pthread.h>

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
        each(CommitScene) each(ReleaseScene) each(NewGeometry) each(SetSharedGeometryBuffer)       \
            each(CommitGeometry) each(AttachGeometry) each(ReleaseGeometry) each(Intersect16)      \
                each(Occluded16) each(PointQuery)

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

/* One of Embree's scenes. */
typedef struct part_tree {
    RTCScene handle;                  /* NULL until it is built, or if it has no parts */
    ARRAY(const placed_part *) parts; /* by Embree's geometry ID */
} part_tree;

struct ray_scene {
    RTCDevice device;
    part_tree whole;
    part_tree *groups; /* by number, or NULL if all parts are of one group */
    size_t group_count;
    pthread_mutex_t building;
};

static void build_tree(RTCDevice device, part_tree *tree) {
    tree->handle = tree->parts.count ? embree.NewScene(device) : NULL;
    if (!tree->handle)
        return;
    for (size_t i = 0; i < tree->parts.count; i++) {
        const placed_part *part = tree->parts.items[i];
        RTCGeometry geometry = embree.NewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
        embree.SetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                       part->positions, 0, sizeof(float[3]),
                                       part->triangles->vertex_count);
        embree.SetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                       part->triangles->indices, 0, sizeof(uint32_t[3]),
                                       part_triangle_count(part));
        embree.CommitGeometry(geometry);
        embree.AttachGeometry(tree->handle, geometry);
        embree.ReleaseGeometry(geometry);
    }
    /* Robust, so that no ray slips between two triangles. */
    embree.SetSceneFlags(tree->handle, RTC_SCENE_FLAG_ROBUST | SCENE_FLAG_FILTER);
    embree.CommitScene(tree->handle);
}

static bool check_device(RTCDevice device, veneer_error *error) {
    enum RTCError code = embree.GetDeviceError(device);
    return code == RTC_ERROR_NONE ||
           fail_system(error, "Embree %s (error %d)",
                       code == RTC_ERROR_OUT_OF_MEMORY ? "ran out of memory" : "failed", code);
}

static void list_parts(ray_scene *scene, const part_list *list) {
    const placed_part *parts = list->parts.items;
    bool has_groups = false;
    for (size_t i = 0; i < list->parts.count; i++) {
        if (!parts[i].is_duplicate)
            *ARRAY_PUSH(scene->whole.parts) = &parts[i];
        has_groups |= parts[i].group != parts[0].group;
        if (parts[i].group >= scene->group_count)
            scene->group_count = parts[i].group + 1;
    }
    scene->group_count = has_groups ? scene->group_count : 0;
    scene->groups = has_groups ? memory_take(scene->group_count, sizeof(part_tree)) : NULL;
    for (size_t i = 0; has_groups && i < list->parts.count; i++)
        if (!parts[i].is_duplicate)
            *ARRAY_PUSH(scene->groups[parts[i].group].parts) = &parts[i];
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
    *scene =
        (ray_scene){.device = embree.NewDevice(settings), .building = PTHREAD_MUTEX_INITIALIZER};
    list_parts(scene, list);
    for (size_t i = 0; scene->device && i < scene->group_count; i++)
        build_tree(scene->device, &scene->groups[i]);
    if (scene->device && !scene->groups)
        build_tree(scene->device, &scene->whole);
    if (check_device(scene->device, error))
        return scene;
    ray_scene_free(scene);
    return NULL;
}

bool ray_scene_join_groups(ray_scene *scene, veneer_error *error) {
    pthread_mutex_lock(&scene->building);
    if (!scene->whole.handle)
        build_tree(scene->device, &scene->whole);
    pthread_mutex_unlock(&scene->building);
    return check_device(scene->device, error);
}

static void free_tree(part_tree *tree) {
    if (tree->handle)
        embree.ReleaseScene(tree->handle);
    free(tree->parts.items);
}

void ray_scene_free(ray_scene *scene) {
    if (!scene)
        return;
    free_tree(&scene->whole);
    for (size_t i = 0; i < scene->group_count; i++)
        free_tree(&scene->groups[i]);
    if (scene->device)
        embree.ReleaseDevice(scene->device);
    free(scene->groups);
    free(scene);
}

/* Lists the trees that a group sees, ending with NULL. */
static void find_trees(const ray_scene *scene, uint32_t group, const part_tree *trees[3]) {
    bool sees_all = group == GROUP_ANY || !scene->groups;
    trees[0] = sees_all ? &scene->whole : &scene->groups[group];
    trees[1] = !sees_all && scene->groups[GROUP_ANY].handle ? &scene->groups[GROUP_ANY] : NULL;
    trees[2] = NULL;
}

/* Up to PACKET rays on their way through one tree. */
typedef struct packet_query {
    embree_context context; /* first, so that a filter can find the rest from it */
    const part_tree *tree;
    ray_crossings *crossings;
    size_t count;
    _Alignas(64) int valid[PACKET];
    struct RTCRayHit16 packet;
} packet_query;

/* Embree loses hits in a coherent packet if a direction has a negative component very near zero. */
static float flushed(double component) {
    return fabs(component) < 1e-12 ? 0 : (float)component;
}

static void fill_packet(packet_query *query, const ray *rays, size_t count) {
    struct RTCRay16 *packet = &query->packet.ray;
    query->count = count < PACKET ? count : PACKET;
    for (uint32_t i = 0; i < PACKET; i++) {
        const ray *from = &rays[i < count ? i : 0];
        query->valid[i] = i < count ? -1 : 0;
        packet->org_x[i] = (float)from->origin.x;
        packet->org_y[i] = (float)from->origin.y;
        packet->org_z[i] = (float)from->origin.z;
        packet->dir_x[i] = flushed(from->direction.x);
        packet->dir_y[i] = flushed(from->direction.y);
        packet->dir_z[i] = flushed(from->direction.z);
        packet->tnear[i] = packet->time[i] = 0;
        packet->tfar[i] = (float)from->length;
        packet->mask[i] = UINT32_MAX;
        packet->id[i] = i;
        packet->flags[i] = 0;
    }
}

/* Embree's accessors for packets of any size are C++. A packet has the fields of a single ray or
 * hit in the same order, each as an array of `size`. */
#define LANE(type, packet, single, field)                                                          \
    ((const type *)(packet))[size * (offsetof(struct single, field) / sizeof(type)) + lane]

static inline ray_hit read_hit(const part_tree *tree, const void *rays, const void *hits,
                               size_t size, size_t lane) {
    const placed_part *part = tree->parts.items[LANE(unsigned, hits, RTCHit, geomID)];
    uint32_t triangle = LANE(unsigned, hits, RTCHit, primID);
    float u = LANE(float, hits, RTCHit, u), v = LANE(float, hits, RTCHit, v);
    float along = LANE(float, hits, RTCHit, Ng_x) * LANE(float, rays, RTCRay, dir_x) +
                  LANE(float, hits, RTCHit, Ng_y) * LANE(float, rays, RTCRay, dir_y) +
                  LANE(float, hits, RTCHit, Ng_z) * LANE(float, rays, RTCRay, dir_z);
    return (ray_hit){.part = part,
                     .triangle = triangle,
                     .front = along * part_winding(part, triangle) < 0,
                     .weights = {1 - u - v, u, v},
                     .distance = LANE(float, rays, RTCRay, tfar)};
}

void rays_trace(const ray_scene *scene, uint32_t group, const ray *rays, size_t count,
                bool coherent, ray_hit *hits) {
    const part_tree *trees[3];
    find_trees(scene, group, trees);
    for (size_t i = 0; i < count; i++)
        hits[i].part = NULL;
    for (size_t first = 0; first < count; first += PACKET) {
        packet_query query;
        fill_packet(&query, rays + first, count - first);
        struct RTCRayHit16 *packet = &query.packet;
        for (const part_tree **tree = trees; *tree; tree++) {
            for (size_t i = 0; i < PACKET; i++)
                packet->hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
            TRACE(Intersect, (*tree)->handle, &query.context, NULL, coherent, query.valid, packet);
            for (size_t i = 0; i < query.count; i++)
                if (packet->hit.geomID[i] != RTC_INVALID_GEOMETRY_ID)
                    hits[first + i] = read_hit(*tree, &packet->ray, &packet->hit, PACKET, i);
        }
    }
}

static void skip_floaters(const struct RTCFilterFunctionNArguments *given) {
    const part_tree *tree = ((const packet_query *)given->context)->tree;
    for (size_t lane = 0, size = given->N; lane < size; lane++)
        if (given->valid[lane] &&
            part_has_mark(tree->parts.items[LANE(unsigned, given->hit, RTCHit, geomID)],
                          LANE(unsigned, given->hit, RTCHit, primID), MARK_FLOATS))
            given->valid[lane] = 0;
}

void rays_test_blocked(const ray_scene *scene, const ray *rays, size_t count, bool coherent,
                       bool floaters_block, bool *blocked) {
    bool has_marks = scene->whole.parts.items[0]->marks != NULL;
    RTCFilterFunctionN filter = has_marks && !floaters_block ? skip_floaters : NULL;
    for (size_t first = 0; first < count; first += PACKET) {
        packet_query query;
        query.tree = &scene->whole;
        fill_packet(&query, rays + first, count - first);
        TRACE(Occluded, query.tree->handle, &query.context, filter, coherent, query.valid,
              &query.packet.ray);
        for (size_t i = 0; i < query.count; i++)
            blocked[first + i] = query.packet.ray.tfar[i] < 0;
    }
}

static void add_crossing(ray_crossings *list, const ray_hit *hit) {
    if (list->count < MOST_CROSSINGS) {
        list->hits[list->count++] = *hit;
        return;
    }
    ray_hit *farthest = list->hits;
    for (ray_hit *each = list->hits; each < list->hits + MOST_CROSSINGS; each++)
        if (fabsf(each->distance - list->stop) > fabsf(farthest->distance - list->stop))
            farthest = each;
    if (fabsf(hit->distance - list->stop) < fabsf(farthest->distance - list->stop))
        *farthest = *hit;
}

/* Lists each face, and lets the ray go on by rejecting it. */
static void note_crossings(const struct RTCFilterFunctionNArguments *given) {
    const packet_query *query = (const packet_query *)given->context;
    for (size_t lane = 0, size = given->N; lane < size; lane++) {
        if (!given->valid[lane])
            continue;
        ray_crossings *list = &query->crossings[LANE(unsigned, given->ray, RTCRay, id)];
        ray_hit hit = read_hit(query->tree, given->ray, given->hit, size, lane);
        add_crossing(list, &hit);
        if (!hit.front || hit.distance <= list->stop)
            given->valid[lane] = 0;
    }
}

void rays_cross(const ray_scene *scene, uint32_t group, const ray *rays, size_t count,
                ray_crossings *crossings) {
    const part_tree *trees[3];
    find_trees(scene, group, trees);
    for (size_t first = 0; first < count; first += PACKET) {
        packet_query query;
        query.crossings = crossings + first;
        fill_packet(&query, rays + first, count - first);
        for (const part_tree **tree = trees; *tree; tree++) {
            query.tree = *tree;
            TRACE(Intersect, query.tree->handle, &query.context, note_crossings, true, query.valid,
                  &query.packet);
        }
    }
}

typedef struct nearest_search {
    const part_tree *tree;
    nearest_query query;
    double best_score; /* the distance, and up to `tolerance` more for facing another way */
    nearest_point best;
} nearest_search;

static bool try_triangle(struct RTCPointQueryFunctionArguments *given) {
    nearest_search *search = given->userPtr;
    const placed_part *part = search->tree->parts.items[given->geomID];
    vector corners[3];
    double weights[3];
    part_corners(part, given->primID, corners);
    if (triangle_box_distance(corners, search->query.point) >
        search->best_score + search->query.tolerance)
        return false;
    double distance = triangle_nearest(corners, search->query.point, weights);
    if (distance > search->best_score)
        return false;
    vector normal = vector_unit(part_face_normal(part, given->primID));
    double score =
        distance + search->query.tolerance * (1 - vector_dot(normal, search->query.facing)) / 2;
    /* An exact tie goes to the first triangle, whatever order Embree offers them in. */
    const nearest_point *best = &search->best;
    bool is_earlier = !best->part || part->first_triangle + given->primID <
                                         best->part->first_triangle + best->triangle;
    if (vector_is_zero(normal) || score > search->best_score ||
        (score == search->best_score && !is_earlier))
        return false;
    search->best_score = score;
    search->best =
        (nearest_point){part, given->primID, triangle_point(corners, weights), normal, distance};
    given->query->radius = (float)(score + search->query.tolerance);
    return true;
}

nearest_point ray_scene_nearest(const ray_scene *scene, uint32_t group, nearest_query query) {
    const part_tree *trees[3];
    find_trees(scene, group, trees);
    nearest_search search = {.query = query, .best_score = query.radius};
    struct RTCPointQuery sphere = {(float)query.point.x, (float)query.point.y, (float)query.point.z,
                                   .radius = (float)query.radius};
    for (const part_tree **tree = trees; *tree; tree++) {
        struct RTCPointQueryContext context;
        rtcInitPointQueryContext(&context);
        search.tree = *tree;
        embree.PointQuery(search.tree->handle, &sphere, &context, try_triangle, &search);
    }
    return search.best;
}
