#include "render/shadow_atlas.h"

#include "gpu/device.h"
#include "render/draw_objects.h"

#include <string.h>

/* How far a simplified mesh may stray, in texels. Its worst must stay within the part of one by
 * which a point is lifted. */
static const float LEEWAY = 0.25f;

static bool draw_tile(const frame *current, shadow_atlas *atlas, const atlas_request *wanted,
                      int index, bool is_clear, veneer_error *error) {
    int size = wanted->tile_size;
    const int rectangle[] = {index % wanted->columns * size, index / wanted->columns * size, size,
                             size};
    if (!is_clear)
        gpu_target_clear_part(&atlas->target, rectangle);
    gpu_viewport(rectangle);
    const light_view *seen = &wanted->views[index];
    float texel = seen->depth_range > 0 ? fmaxf(seen->size[0], seen->size[1]) / (float)size : 0;
    const view through = {light_view_project(seen, size), &current->gpu->shadows.list,
                          wanted->output, wanted->simplifies ? LEEWAY * texel : 0};
    return objects_list(current, &through, error) &&
           objects_draw(current, &through, 0, through.list->draws.count, error);
}

static bool draw_tiles(const frame *current, shadow_atlas *atlas, const atlas_request *wanted,
                       bool all, veneer_error *error) {
    gpu_target_bind(&atlas->target);
    if (all) {
        memset(atlas->views, 0, sizeof atlas->views);
        gpu_target_clear(&atlas->target, (float[4]){0});
    }
    for (int i = 0; i < wanted->count; i++) {
        if (memcmp((char *)&atlas->views[i], (char *)&wanted->views[i], sizeof(light_view)) == 0)
            continue;
        atlas->views[i] = (light_view){0};
        if (!draw_tile(current, atlas, wanted, i, all, error))
            return false;
        atlas->views[i] = wanted->views[i];
        atlas->tiles_drawn++;
        if ((i + 1) % wanted->columns == 0)
            gpu_flush();
    }
    return true;
}

bool shadow_atlas_draw(const frame *current, shadow_atlas *atlas, const atlas_request *wanted,
                       veneer_error *error) {
    int rows = (wanted->count + wanted->columns - 1) / wanted->columns;
    const gpu_target_desc desc = {wanted->columns * wanted->tile_size, rows * wanted->tile_size,
                                  .format = wanted->format, .depth_format = GPU_DEPTH32F};
    bool all = memcmp(&desc, &atlas->target.desc, sizeof desc) != 0 ||
               atlas->casters_version != current->scene->versions.casters ||
               (atlas->follows_time && atlas->time != current->wanted->time);
    if (!gpu_target_ensure(&atlas->target, &desc, error))
        return false;
    atlas->casters_version = current->scene->versions.casters;
    atlas->time = current->wanted->time;

    frame_stats *stats = &current->scene->last_frame;
    bool others_animated = stats->animated;
    stats->animated = !all && atlas->follows_time;
    bool drawn = draw_tiles(current, atlas, wanted, all, error);
    atlas->follows_time = stats->animated;
    stats->animated |= others_animated;
    return drawn;
}
