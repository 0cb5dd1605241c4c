/* A node shows one part for each material that its mesh uses. The materials belong to the node, so
 * instances of a mesh share their parts only if they have the same materials too. */
#include "fbx/geometry.h"

/* What it costs to begin reading a geometry, in the units of fbx_spend. */
enum { GEOMETRY_WORK = 256 };

/* A node's geometry, and then its materials. */
typedef ARRAY(fbx_object *) object_list;

/* The polygons that have one of the node's materials. */
typedef struct slot {
    uint32_t first, count; /* in the sorted list of polygons */
} slot;

/* The slot after the last material's is for polygons that have none. The slot after that is for
 * points and lines. */
static size_t slot_of(const fbx_geometry *geometry, size_t material_count, size_t polygon) {
    const uint32_t *corners = geometry->first_corners + polygon;
    if (corners[1] - corners[0] < 3)
        return material_count + 1;
    size_t index = (size_t)fbx_integer_at(geometry, &geometry->materials, polygon, corners[0]);
    return index < material_count ? index : material_count;
}

/* A counting sort. */
static void sort_by_slot(const fbx_geometry *geometry, size_t material_count, slot *slots,
                         uint32_t *sorted) {
    for (size_t polygon = 0; polygon < geometry->polygon_count; polygon++)
        slots[slot_of(geometry, material_count, polygon)].count++;
    for (size_t i = 0; i <= material_count; i++) {
        slots[i + 1].first = slots[i].first + slots[i].count;
        slots[i].count = 0;
    }
    slots[material_count + 1].count = 0;
    for (uint32_t polygon = 0; polygon < geometry->polygon_count; polygon++) {
        slot *own = &slots[slot_of(geometry, material_count, polygon)];
        sorted[own->first + own->count++] = polygon;
    }
}

/* Scenes may name a material by its number, so parts must stay in the order of their first faces.
 */
static bool add_by_material(fbx_scene *scene, const fbx_geometry *geometry,
                            fbx_object *const *materials, size_t material_count) {
    veneer_error *error = scene->build->error;
    slot *slots = memory_try(material_count + 2, sizeof *slots, error);
    uint32_t *sorted = memory_try(geometry->polygon_count, sizeof *sorted, error);
    uint32_t *last_vertex = memory_try(geometry->point_count, sizeof *last_vertex, error);
    bool done = slots && sorted && last_vertex;
    if (done)
        sort_by_slot(geometry, material_count, slots, sorted);
    for (size_t polygon = 0; done && polygon < geometry->polygon_count; polygon++) {
        size_t index = slot_of(geometry, material_count, polygon);
        const uint32_t *polygons = sorted + slots[index].first;
        if (*polygons != polygon)
            continue;
        if (index > material_count) {
            builder_warn(scene->build, "points and lines are not drawn");
            continue;
        }
        const fbx_material *material = fbx_use_material(
            scene, index < material_count ? materials[index] : NULL, geometry->uv_names);
        done = material &&
               fbx_add_part(scene, geometry, polygons, slots[index].count, material, last_vertex);
    }
    free(slots);
    free(sorted);
    free(last_vertex);
    return done || fbx_pass_error(scene->file, geometry->object->record->place);
}

static void read_parts(fbx_scene *scene, fbx_node *node, const object_list *objects) {
    const model *made = scene->build->made;
    fbx_parts parts = {.first = made->part_count, .first_weight = (uint32_t)made->weights.count};
    fbx_geometry geometry;
    if (fbx_read_geometry(scene, objects->items[0], &geometry) && geometry.polygon_count &&
        (!geometry.smoothing.mapping || fbx_make_smooth_normals(scene->file, &geometry)) &&
        fbx_read_deformers(scene, node, &geometry))
        add_by_material(scene, &geometry, objects->items + 1, objects->count - 1);
    parts.count = made->part_count - parts.first;
    parts.origin = geometry.origin;
    parts.is_skinned = geometry.deformed_by.skin != NULL;
    node->parts = parts;
    fbx_geometry_free(&geometry);
    fbx_spend(scene->file, GEOMETRY_WORK);
}

/* A scene may name the materials of a hidden mesh, so the model has them too. */
static void add_hidden_materials(fbx_scene *scene, const object_list *objects) {
    fbx_geometry geometry;
    fbx_open_geometry(scene->file, objects->items[0], &geometry);
    for (size_t i = 1; i < objects->count; i++)
        fbx_use_material(scene, objects->items[i], geometry.uv_names);
}

/* Returns whether the node has a mesh. */
static bool list_objects(fbx_scene *scene, const fbx_node *node, object_list *objects) {
    fbx_file *file = scene->file;
    if (!node->is_hidden && fbx_first_source(file, node->object, FBX_OTHER_GEOMETRY))
        builder_warn(scene->build, "curves, lines and NURBS surfaces are not drawn");
    fbx_object *geometry = fbx_first_source(file, node->object, FBX_MESH);
    objects->count = 0;
    *ARRAY_PUSH(*objects) = geometry;
    FBX_EACH_LINK(link, file, node->object->sources, FBX_MATERIAL)
        *ARRAY_PUSH(*objects) = link->object;
    return geometry != NULL;
}

bool fbx_add_parts(fbx_scene *scene) {
    table first_users = {0}; /* from an object_list to an index into the nodes */
    object_list objects = {0};
    bool hides_meshes = false;
    for (size_t i = 0; i < scene->node_count && !scene->file->failed; i++) {
        fbx_node *node = scene->nodes[i];
        if (!list_objects(scene, node, &objects))
            continue;
        if (node->is_hidden) {
            add_hidden_materials(scene, &objects);
            hides_meshes = true;
            continue;
        }
        size_t first = table_put(&first_users, objects.items, objects.count * sizeof(void *), i);
        if (first == i || scene->nodes[first]->parts.is_skinned)
            read_parts(scene, node, &objects);
        else
            node->parts = scene->nodes[first]->parts;
    }
    if (hides_meshes && !scene->build->made->part_count)
        builder_warn(scene->build, "all its meshes are hidden");
    table_free(&first_users);
    free(objects.items);
    return !scene->file->failed;
}
