#include "export/surfaces.h"

#include "base/udim.h"
#include "mesh/vector.h"
#include "model/pose.h"

/* For triangles that lie outside all tiles. */
enum { NO_TILE = UDIM_FIRST + UDIM_COUNT };

mesh *surfaces_add_mesh(surface_list *list) {
    mesh *added = arena_take(&list->memory, 1, sizeof *added);
    *ARRAY_PUSH(list->meshes) = added;
    return added;
}

static const mesh *source_mesh(const shape *of) {
    const model_part *part = &of->source->parts[of->part];
    return part->deformed ? &part->deformed->bind : &part->triangles;
}

static int tile_of(const mesh *triangles, int uv_set, size_t triangle) {
    float middle[2] = {0, 0};
    for (size_t i = 0; i < 6; i++)
        middle[i % 2] +=
            triangles->uvs[uv_set][triangles->indices[3 * triangle + i / 2]][i % 2] / 3;
    int tile = udim_number_at(middle[0], middle[1]);
    return tile ? tile : NO_TILE;
}

static bool keep_tile(const shape *of, mesh *triangles, veneer_error *error) {
    bool *on_tile = memory_try(triangles->index_count / 3, sizeof *on_tile, error);
    for (size_t i = 0; on_tile && i < triangles->index_count / 3; i++)
        on_tile[i] = tile_of(triangles, of->tile_uv_set, i) == of->tile;
    bool done = on_tile && mesh_select(triangles, on_tile, true, error);
    free(on_tile);
    return done;
}

const mesh *shape_pose(surface_list *list, const shape *of, const mesh *bind, veneer_error *error) {
    const model *source = of->source;
    const deformable *deformed = source->parts[of->part].deformed;
    if (!deformed)
        return bind;
    mesh *posed = surfaces_add_mesh(list);
    if (!mesh_copy(bind, posed, error))
        return NULL;
    affine *transforms = memory_take(source->node_count, sizeof *transforms);
    affine *joints = memory_take(source->joints.count, sizeof *joints);
    for (uint32_t i = 0; i < source->node_count; i++)
        transforms[i] = source->nodes[i].parent_from_local;
    model_pose_joints(source, transforms, joints);
    const float *weights = source->weights.count
                               ? source->weights.items + source->nodes[of->model_node].first_weight
                               : NULL;
    mesh_deform(posed, &deformed->by, (pose){joints, weights});
    free(transforms);
    free(joints);
    for (size_t i = 0; i < posed->vertex_count; i++) {
        vector_store(vector_unit(vector_load(posed->normals[i])), posed->normals[i]);
        vector_store(vector_unit(vector_load(posed->tangents[i])), posed->tangents[i]);
    }
    return posed;
}

bool shape_prepare(surface_list *list, shape *wanted, veneer_error *error) {
    if (wanted->posed)
        return true;
    mesh *bind = surfaces_add_mesh(list);
    if (!mesh_copy(source_mesh(wanted), bind, error) ||
        !mesh_make_tangents(bind, wanted->tangents, wanted->tangent_uv_set, error))
        return false;
    free(bind->quads);
    bind->quads = NULL;
    if (wanted->tile && !keep_tile(wanted, bind, error))
        return false;
    wanted->bind = bind;
    wanted->posed = shape_pose(list, wanted, bind, error);
    return wanted->posed != NULL;
}

static void add_surface(surface_list *list, uint32_t object, const shape *wanted) {
    /* Parts that bend are posed by their node's own morph weights. */
    bool bends = wanted->source->parts[wanted->part].deformed != NULL;
    const uintptr_t key[] = {(uintptr_t)wanted->source,         wanted->part,
                             bends ? wanted->model_node : 0,    wanted->tangents,
                             (uintptr_t)wanted->tangent_uv_set, (uintptr_t)wanted->tile,
                             (uintptr_t)wanted->tile_uv_set};
    size_t index = table_put(&list->shapes_by_key, key, sizeof key, list->shapes.count);
    if (index == list->shapes.count) {
        shape *added = arena_take(&list->memory, 1, sizeof *added);
        *added = *wanted;
        *ARRAY_PUSH(list->shapes) = added;
    }
    *ARRAY_PUSH(list->surfaces) = (surface){object, list->shapes.items[index], NULL, VENEER_NONE};
}

/* glTF has no UDIM sets, so each tile gets its own triangles and material. */
static void add_tiles(surface_list *list, uint32_t object, shape wanted, int uv_set) {
    bool used[NO_TILE - UDIM_FIRST + 1] = {0};
    const mesh *triangles = source_mesh(&wanted);
    for (size_t i = 0; i < triangles->index_count / 3; i++)
        used[tile_of(triangles, uv_set, i) - UDIM_FIRST] = true;
    wanted.tile_uv_set = uv_set;
    for (wanted.tile = UDIM_FIRST; wanted.tile <= NO_TILE; wanted.tile++)
        if (used[wanted.tile - UDIM_FIRST])
            add_surface(list, object, &wanted);
}

static const texture_contents *find_tiled_texture(const material_contents *material) {
    for (uint32_t i = 0; i < material->texture_count; i++)
        if (material->textures[i].tiled && material->textures[i].on_uvs)
            return &material->textures[i];
    return NULL;
}

static bool stop_clips(veneer_scene *scene, veneer_error *error) {
    uint32_t count = veneer_describe_scene(scene).node_count;
    for (uint32_t node = 0; node < count; node++) {
        const veneer_node_info info = veneer_describe_node(scene, node);
        if (!info.removed && info.clip != VENEER_NONE &&
            !veneer_set_animation(scene, node, VENEER_NONE, 0, error))
            return false;
    }
    return true;
}

bool surfaces_list(veneer_scene *scene, double time, bool split_tiles, surface_list *list,
                   veneer_error *error) {
    *list = (surface_list){.scene = scene, .time = time};
    const scene_contents *contents = &list->contents;
    if (!stop_clips(scene, error) || !veneer_internal_contents(scene, &list->contents, error) ||
        !ARRAY_RESERVE(list->surfaces, contents->object_count, error))
        return false;
    for (uint32_t i = 0; i < contents->object_count; i++) {
        const object_contents *object = &contents->objects[i];
        const node_contents *node =
            object->node == VENEER_NONE ? NULL : &contents->nodes[object->node];
        const material_contents *material = &contents->materials[object->material];
        if (!node || !node->shown || !material->pass_count)
            continue;
        const shape wanted = {node->source, object->part, node->model_node, object->tangents,
                              .tangent_uv_set = material->tangent_uv_set};
        const texture_contents *tiled = split_tiles ? find_tiled_texture(material) : NULL;
        if (tiled)
            add_tiles(list, i, wanted, tiled->desc.uv_set);
        else
            add_surface(list, i, &wanted);
    }
    return true;
}

void surfaces_free(surface_list *list) {
    for (size_t i = 0; i < list->meshes.count; i++)
        mesh_free(list->meshes.items[i]);
    free((void *)list->meshes.items);
    free(list->surfaces.items);
    free(list->materials.items);
    free((void *)list->shapes.items);
    table_free(&list->shapes_by_key);
    arena_free(&list->contents.memory);
    arena_free(&list->memory);
}
