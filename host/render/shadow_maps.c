#include "render/shadow_maps.h"

#include "render/screen_pass.h"
#include "render/shadow_atlas.h"
#include "render/shadow_plan.h"
#include "render/shadow_walls.h"
#include "shader/bindings.h"

enum { BLOCKER_CELL_SIZE = 16 }; /* in texels, as in shaders/host/shadow_filter.glsl */
enum { FEW_TAPS = 6, NORMAL_TAPS = 24 };
enum { MIN_TILE_SIZE = 256, TILE_SIZE = 1024, LARGE_PICTURE_SIDE = 1400, MAX_ATLAS_WIDTH = 4096 };
/* A small picture needs no larger tile than this many times its own side. The sets of the best
 * quality need fewer texels, since each set lays its texels at another angle. */
enum { TEXELS_PER_PIXEL = 16, BEST_TEXELS_PER_PIXEL = 2 };

static int choose_tile_size(const frame *current, int columns) {
    const veneer_frame *wanted = current->wanted;
    int side = wanted->width > wanted->height ? wanted->width : wanted->height;
    int needed =
        side * (wanted->quality == VENEER_QUALITY_BEST ? BEST_TEXELS_PER_PIXEL : TEXELS_PER_PIXEL);
    int size = side > LARGE_PICTURE_SIDE ? 2 * TILE_SIZE : TILE_SIZE;
    size /= wanted->quality == VENEER_QUALITY_DRAFT ? 2 : 1;
    while (size * columns > MAX_ATLAS_WIDTH || (size / 2 >= needed && size > MIN_TILE_SIZE))
        size /= 2;
    return size;
}

/* Each cell of `to` gets the greatest depth in a square of `from`'s texels around it. */
static bool find_greatest_depths(const frame *current, const gpu_target *from, const gpu_target *to,
                                 const int cells[4], int side, veneer_error *error) {
    const screen_pass pass = {
        .program = PROGRAM_BLOCKER_BOUNDS,
        .target = to,
        .viewport = cells,
        .raster = {.depth_test = VENEER_DEPTH_ALWAYS, .depth_write = true},
        .inputs = {{"vn_depths", .texture = from->depth}},
        .params = {SCREEN_FLOAT("vn_stride", (float)from->desc.width / (float)to->desc.width),
                   SCREEN_FLOAT("vn_side", side)}};
    return screen_pass_run(current, &pass, error);
}

static bool send_walls(const frame *current, const shadow_plan *plan, const gpu_target *bounds,
                       int reach, veneer_error *error) {
    int width = bounds->desc.width, height = bounds->desc.height / 2;
    float *depths = memory_try((size_t)width * (size_t)height, sizeof *depths, error);
    if (!depths)
        return false;
    for (int i = 0; i < width * height; i++)
        depths[i] = 1;
    int side = (int)plan->block.tile_size / BLOCKER_CELL_SIZE, columns = width / side;
    for (int i = 0; plan->block.is_indoors && i < plan->view_count; i++) {
        int first = (i / columns * width + i % columns) * side;
        shadow_walls_find(current->scene, &plan->views[i],
                          &(wall_cells){depths + first, width, side, reach});
    }
    gpu_target_write_depths(bounds, (int[]){0, height, width, height}, depths);
    free(depths);
    return true;
}

/* The bounds tell the filter how wide a penumbra can be, which in most places is not at all. Their
 * lower half has the highest caster near each cell, and their upper half the lowest foot of a wall.
 */
static bool find_blocker_bounds(const frame *current, const shadow_plan *plan,
                                veneer_error *error) {
    shadow_cache *cache = &current->gpu->shadows;
    bool has_walls = plan->block.is_indoors;
    if (cache->bounds_tiles_drawn == cache->lights.tiles_drawn &&
        cache->bounds_have_walls == has_walls)
        return true;
    cache->bounds_have_walls = has_walls;
    const gpu_target *maps = &cache->lights.target;
    gpu_target *of_cell = &cache->blocker_bounds[0], *bounds = &cache->blocker_bounds[1];
    const int cells[] = {0, 0, maps->desc.width / BLOCKER_CELL_SIZE,
                         maps->desc.height / BLOCKER_CELL_SIZE};
    const gpu_target_desc half = {cells[2], cells[3], .depth_format = GPU_DEPTH32F};
    const gpu_target_desc whole = {cells[2], 2 * cells[3], .depth_format = GPU_DEPTH32F};
    int reach = (int)ceilf(plan->block.border * plan->block.tile_size / BLOCKER_CELL_SIZE);
    if (!gpu_target_ensure(of_cell, &half, error) || !gpu_target_ensure(bounds, &whole, error) ||
        !send_walls(current, plan, bounds, reach, error) ||
        !find_greatest_depths(current, maps, of_cell, cells, BLOCKER_CELL_SIZE, error) ||
        !find_greatest_depths(current, of_cell, bounds, cells, 2 * reach + 1, error))
        return false;
    cache->bounds_tiles_drawn = cache->lights.tiles_drawn;
    return true;
}

static void warn_once(const frame *current, size_t lights_left_out) {
    shadow_cache *cache = &current->gpu->shadows;
    if (!lights_left_out || cache->warned)
        return;
    cache->warned = true;
    client_warn(&current->shared->store.caller,
                "%s: %zu of its lights cast no shadows; only the %d directional and the %d other "
                "lights that are brightest in view do. To choose, give the rest \"shadows\": false",
                current->scene->graph->path, lights_left_out, MAX_SUNS, MAX_LAMPS);
}

bool shadow_maps_draw(const frame *current, veneer_error *error) {
    shadow_cache *cache = &current->gpu->shadows;
    shadow_plan plan;
    shadow_plan_make(current, &plan);
    warn_once(current, plan.lights_left_out);
    int columns = (int)ceil(sqrt(plan.view_count));
    const atlas_request wanted = {.views = plan.views,
                                  .count = plan.view_count,
                                  .tile_size = choose_tile_size(current, columns),
                                  .columns = columns};
    plan.block.tile_size = (float)wanted.tile_size;
    plan.block.max_taps =
        current->wanted->quality == VENEER_QUALITY_DRAFT || frame_is_refining(current)
            ? FEW_TAPS
            : NORMAL_TAPS;
    plan.block.has_dither = current->gpu->any_transparent;
    return gpu_buffer_replace(&cache->lights_block, &plan.block, sizeof plan.block, "shadows",
                              error) &&
           (!plan.view_count || (shadow_atlas_draw(current, &cache->lights, &wanted, error) &&
                                 find_blocker_bounds(current, &plan, error)));
}

void shadow_maps_bind(const frame *current) {
    const shadow_cache *cache = &current->gpu->shadows;
    gpu_sampler exact = samplers_exact(&current->shared->samplers);
    gpu_buffer_bind_uniforms(&cache->lights_block, BLOCK_SHADOWS);
    gpu_texture_bind(UNIT_SHADOW_MAPS, cache->lights.target.depth, exact);
    gpu_texture_bind(UNIT_BLOCKER_BOUNDS, cache->blocker_bounds[1].depth, exact);
}
