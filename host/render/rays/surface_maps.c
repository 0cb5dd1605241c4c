#include "render/rays/surface_maps.h"

#include "render/rays/hit_pass.h"
#include "shader/bindings.h"

/* How many texels a map aims for. Holes need more than colours do. */
enum { TEXELS_FOR_HOLES = 1 << 16, TEXELS_FOR_COLORS = 1 << 13 };
/* Leaves are often one quad each, so a cut-out's triangles get at least this many texels a side,
 * while its map is not too large. */
enum { LEAST_SIDE_FOR_HOLES = 4, LARGE_MAP_TEXELS = 1 << 21 };
enum { MAX_MAP_TEXELS = 1 << 22, MAX_TEXELS_IN_ALL = 1 << 24 };
/* More objects of a kind than this all share the map of the first. */
enum { MAX_OWN_MAPS = 16 };
/* A map is bound as a storage buffer. */
enum { ALIGNMENT = GPU_BLOCK_ALIGNMENT / sizeof(bvh_texel) };

static uint32_t choose_side(const ray_object *each, size_t object_count) {
    bool has_holes = each->flags & RAY_HAS_HOLES;
    double triangles = fmax(each->triangle_count, 1);
    double texels = fmin(has_holes ? TEXELS_FOR_HOLES : TEXELS_FOR_COLORS,
                         MAX_TEXELS_IN_ALL / 4.0 / (double)object_count);
    double least = has_holes ? fmin(LEAST_SIDE_FOR_HOLES, sqrt(LARGE_MAP_TEXELS / triangles)) : 1;
    return (uint32_t)fmax(fmax(sqrt(texels / triangles), least), 1);
}

static size_t texel_count_of(const ray_object *each) {
    return (size_t)each->triangle_count * each->map_side * each->map_side;
}

static bool may_share(const frame *current, const ray_object *each, const ray_object *before) {
    return each->primitive == before->primitive && each->triangle_count == before->triangle_count &&
           current->scene->primitives.items[each->primitive].object_count > MAX_OWN_MAPS;
}

static bool needs_opacity(const ray_object *each) {
    return each->flags & (RAY_SEE_THROUGH | RAY_HAS_HOLES);
}

/* Maps of opacity come first, so that they are the same with and without the others. */
size_t surface_maps_place(const frame *current, bool with_colors, size_t address) {
    const ray_scene *rays = &current->gpu->rays;
    ray_object *objects = rays->objects.items;
    size_t start = address;
    for (int round = 0; round < 1 + with_colors; round++) {
        for (ray_object *each = objects; each < objects + rays->objects.count; each++) {
            if (!each->flags || needs_opacity(each) != (round == 0))
                continue;
            if (each > objects && each[-1].flags && may_share(current, each, &each[-1])) {
                each->map_at = each[-1].map_at;
                each->map_side = each[-1].map_side;
                continue;
            }
            each->map_side = choose_side(each, current->scene->primitives.count);
            size_t count = texel_count_of(each);
            each->owns_map =
                count && count <= MAX_MAP_TEXELS && address - start + count <= MAX_TEXELS_IN_ALL;
            each->map_side *= each->owns_map;
            each->map_at = (uint32_t)((address + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
            address = each->owns_map ? each->map_at + count : address;
        }
    }
    return address;
}

static bool draw_map(const frame *current, const output *writes, const ray_object *each,
                     veneer_error *error) {
    ray_scene *rays = &current->gpu->rays;
    size_t count = texel_count_of(each);
    int side = (int)ceil(sqrt((double)count));
    if (side > rays->map_canvas.desc.width &&
        !gpu_target_ensure(&rays->map_canvas, &(gpu_target_desc){side, side, .format = GPU_R8},
                           error))
        return false;
    /* Where the plugin discards, the zeros stay, and stand for a hole. */
    size_t offset = each->map_at * sizeof(bvh_texel), size = count * sizeof(bvh_texel);
    gpu_buffer_clear_part(&rays->buffer, offset, size);
    gpu_buffer_bind_storage_range(&rays->buffer, STORAGE_RAYS, offset, size);
    gpu_target_bind(&rays->map_canvas);
    gpu_viewport((int[]){0, 0, side, side});
    const float map[] = {(float)(each - rays->objects.items), (float)each->triangle_count,
                         (float)side};
    const hit_pass pass = {.writes = writes,
                           .material = current->scene->primitives.items[each->primitive].material,
                           .steps = world_material(current->scene, each->primitive)->passes.surface,
                           .raster = {.depth_test = VENEER_DEPTH_ALWAYS, .no_color = true},
                           .params = {{"vn_map", map, 3}},
                           .dependencies = &rays->dependencies};
    return hit_pass_run(current, &pass, error);
}

bool surface_maps_draw(const frame *current, bool with_colors, veneer_error *error) {
    const ray_scene *rays = &current->gpu->rays;
    const output *writes = output_get(with_colors ? OUTPUT_SURFACE_MAP : OUTPUT_OPACITY_MAP);
    for (size_t i = 0; i < rays->objects.count; i++)
        if (rays->objects.items[i].owns_map &&
            !draw_map(current, writes, &rays->objects.items[i], error))
            return false;
    gpu_buffer_await_shaders();
    return true;
}
