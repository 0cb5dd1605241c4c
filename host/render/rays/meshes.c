#include "render/rays/meshes.h"

#include "base/parallel.h"

/* Drivers' buffer textures hold 2^27 texels. The rest of that is for captures, records and maps. */
enum { MAX_TEXELS = 64 << 20 };

static geometry *geometry_of(const veneer_scene *scene, uint32_t primitive_index) {
    return scene->primitives.items[primitive_index].packed->data;
}

static bool has_mesh(const ray_object *each) {
    return each->flags && !(each->flags & RAY_CAPTURED);
}

typedef struct building {
    const veneer_scene *scene;
    const placed_mesh *meshes;
} building;

/* A BVH that finds no memory stays empty, and is tried again where it is placed. */
static void build_bvh(void *shared, size_t index) {
    const building *self = shared;
    geometry_make_bvh(geometry_of(self->scene, self->meshes[index].primitive), &(veneer_error){0});
}

/* `numbers` gets the number in the list of each primitive's mesh, plus 1. */
static void list_meshes(const frame *current, unsigned needs, placed_meshes *placed,
                        uint32_t *numbers) {
    const ray_scene *rays = &current->gpu->rays;
    table by_serial = {0};
    for (const ray_object *each = rays->objects.items;
         each < rays->objects.items + rays->objects.count; each++) {
        if (!has_mesh(each) || numbers[each->primitive])
            continue;
        uint64_t serial = current->scene->primitives.items[each->primitive].packed->serial;
        size_t number = table_put(&by_serial, &serial, sizeof serial, placed->count);
        if (number == placed->count)
            *ARRAY_PUSH(*placed) = (placed_mesh){serial, .primitive = each->primitive};
        placed->items[number].has_attributes |=
            needs || each->flags & (RAY_SEE_THROUGH | RAY_HAS_HOLES);
        numbers[each->primitive] = (uint32_t)number + 1;
    }
    table_free(&by_serial);
}

static size_t attribute_count_of(const geometry *packed) {
    return packed->index_count / 3 + (size_t)MESH_STRIDE * packed->vertex_count;
}

static void warn_once(const frame *current, const geometry *packed) {
    if (!current->gpu->rays.warned)
        client_warn(&current->shared->store.caller,
                    "%s: its meshes are too large to trace rays against all of them; one of %u "
                    "triangles casts no ambient occlusion, and shows in no reflection",
                    current->scene->graph->path, packed->index_count / 3);
    current->gpu->rays.warned = true;
}

/* A mesh that does not fit keeps the address zero. */
static bool give_addresses(const frame *current, placed_meshes *placed, size_t *address,
                           veneer_error *error) {
    for (placed_mesh *each = placed->items; each < placed->items + placed->count; each++) {
        geometry *packed = geometry_of(current->scene, each->primitive);
        if (!geometry_make_bvh(packed, error))
            return false;
        size_t end = *address + packed->shape.count +
                     (each->has_attributes ? attribute_count_of(packed) : 0);
        if (end > MAX_TEXELS) {
            warn_once(current, packed);
            continue;
        }
        each->shape_at = (uint32_t)*address;
        each->attributes_at = (uint32_t)(*address + packed->shape.count);
        *address = end;
    }
    return true;
}

bool ray_meshes_place(const frame *current, unsigned needs, placed_meshes *placed, size_t *address,
                      veneer_error *error) {
    const ray_scene *rays = &current->gpu->rays;
    uint32_t *numbers = memory_take(current->scene->primitives.count, sizeof *numbers);
    list_meshes(current, needs, placed, numbers);
    parallel_for(placed->count, build_bvh, &(building){current->scene, placed->items});
    bool done = give_addresses(current, placed, address, error);
    for (ray_object *each = rays->objects.items;
         done && each < rays->objects.items + rays->objects.count; each++) {
        if (!has_mesh(each))
            continue;
        const placed_mesh *mesh_place = &placed->items[numbers[each->primitive] - 1];
        each->shape = &geometry_of(current->scene, each->primitive)->shape;
        each->shape_at = mesh_place->shape_at;
        each->attributes_at = mesh_place->attributes_at;
        each->flags = each->shape_at ? each->flags : 0;
    }
    free(numbers);
    return done;
}

/* The w of each triangle's texel says how far after the first of them the vertices begin. */
static void fill_attributes(const geometry *packed, bvh_texel *texels) {
    uint32_t triangle_count = packed->index_count / 3;
    for (size_t i = 0; i < triangle_count; i++) {
        memcpy(texels[i].words, packed->indices + 3 * i, 3 * sizeof *packed->indices);
        texels[i].words[3] = (int32_t)triangle_count;
    }
    for (size_t i = 0; i < packed->vertex_count; i++) {
        const packed_vertex *vertex = &packed->vertices[i];
        const packed_extras *extras = packed->extras ? &packed->extras[i] : NULL;
        bvh_texel *own = texels + triangle_count + MESH_STRIDE * i;
        memcpy(own[0].words, vertex->normal, sizeof vertex->normal);
        memcpy(own[0].words + 2, vertex->tangent, sizeof vertex->tangent);
        memcpy(own[1].numbers, vertex->uv, sizeof vertex->uv);
        memcpy(own[1].numbers + 2, extras ? extras->uv2 : vertex->uv, sizeof vertex->uv);
        for (int k = 0; k < 4; k++)
            own[2].numbers[k] = extras ? (float)extras->color[k] / UINT16_MAX : 1;
    }
}

static bool upload(const gpu_buffer *buffer, const placed_mesh *each, const geometry *packed,
                   veneer_error *error) {
    gpu_buffer_write(buffer, each->shape_at * sizeof(bvh_texel), packed->shape.texels,
                     packed->shape.count * sizeof(bvh_texel));
    if (!each->has_attributes)
        return true;
    size_t count = attribute_count_of(packed);
    bvh_texel *texels = memory_try(count, sizeof *texels, error);
    if (!texels)
        return false;
    fill_attributes(packed, texels);
    gpu_buffer_write(buffer, each->attributes_at * sizeof *texels, texels, count * sizeof *texels);
    free(texels);
    return true;
}

bool ray_meshes_upload(const frame *current, const placed_meshes *placed, veneer_error *error) {
    const ray_scene *rays = &current->gpu->rays;
    for (size_t i = 0; i < placed->count; i++) {
        const placed_mesh *each = &placed->items[i];
        bool is_held = i < rays->meshes.count && SAME_BYTES(rays->meshes.items[i], *each);
        if (each->shape_at && !is_held &&
            !upload(&rays->buffer, each, geometry_of(current->scene, each->primitive), error))
            return false;
    }
    return true;
}
