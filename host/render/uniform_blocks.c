#include "render/uniform_blocks.h"

#include "gpu/device.h"
#include "shader/bindings.h"

#include <string.h>

/* VnFilters. Each is a share of a pixel's width. */
typedef struct pixel_filters {
    float texture, slanted_texture, highlight, unused;
} pixel_filters;

/* For the debug channels, and for a picture that has one sample and so no antialiasing. */
static const pixel_filters POINT_FILTERS = {1, 1, .highlight = 0};
/* Trilinear filtering blurs more than a pixel does, since it interpolates between texels that are
 * means already. Half a mip level less makes up for that. */
static const pixel_filters PICTURE_FILTERS = {0.7071f, 0.7071f, .highlight = 1};

/* VnFrame. */
typedef struct frame_block {
    float environment_from_world[3][4];
    float ambient[3], environment_intensity;
    float grid_origin[3], background_blur;
    float grid_cells_per_unit[3], filter_width;
    float grid_cell_counts[3], padding;
    pixel_filters filters;
    float nearest_depth, farthest_depth, noise_offset, set_number;
    uint32_t debug_call, debug_run;
    float debug_offset, debug_scale;
    float exposure, is_refining, max_traced_roughness, unused;
} frame_block;

static const double GOLDEN_RATIO_FRACTION = 0.618034;

view_block view_block_of(const projection *seen) {
    const veneer_view *given = &seen->view;
    view_block block = {.perspective = given->orthographic ? 0 : 1,
                        .size = {(float)given->width, (float)given->height},
                        .half_extent = {seen->half_size[0], seen->half_size[1]}};
    memcpy(block.clip_from_world, given->clip_from_world, sizeof block.clip_from_world);
    memcpy(block.view_from_world, given->view_from_world, sizeof block.view_from_world);
    memcpy(block.view_from_clip, seen->view_from_clip, sizeof block.view_from_clip);
    memcpy(block.eye, given->orthographic ? seen->axes[2] : given->position, sizeof block.eye);
    return block;
}

void view_block_bind(const gpu_buffer *blocks, size_t index) {
    gpu_buffer_bind_uniform_range(blocks, BLOCK_VIEW, index * sizeof(view_block),
                                  sizeof(view_block));
}

/* The sets of the best quality shade all over the pixel, so each filters only a part of it: less,
 * the more of them there are. */
static float filter_width_of(const frame *current) {
    return frame_is_refining(current) ? glm_clamp(sqrtf(0.5f / (float)current->set), 0.125f, 0.25f)
                                      : 1;
}

static pixel_filters filters_of(const frame *current) {
    bool is_antialiased = current->drawn.samples > 1 || current->set_count > 1;
    float width = filter_width_of(current);
    const pixel_filters refined = {width, 1.0f / 16, .highlight = width};
    pixel_filters filters = frame_is_refining(current) ? refined
                            : is_antialiased           ? PICTURE_FILTERS
                                                       : POINT_FILTERS;
    /* A narrower filter on slanted surfaces stands in for the anisotropic filtering of a GPU. */
    if (!gpu_is_software())
        filters.slanted_texture = filters.texture;
    return filters;
}

static void find_depth_span(const frame *current, frame_block *block) {
    box bounds = cull_whole(&current->scene->batched.bounds).bounds;
    block->nearest_depth = INFINITY;
    block->farthest_depth = FLT_MIN;
    for (int corner = 0; corner < 8; corner++) {
        float point[3];
        box_corner(&bounds, corner, point);
        glm_vec3_sub((float *)current->camera.view.position, point, point);
        float depth = glm_vec3_dot(point, (float *)current->camera.axes[2]);
        block->nearest_depth = fminf(block->nearest_depth, fmaxf(depth, 0));
        block->farthest_depth = fmaxf(block->farthest_depth, depth);
    }
}

static void choose_debug_value(const veneer_frame *wanted, frame_block *block) {
    float span = wanted->debug_range[1] - wanted->debug_range[0];
    block->debug_call = wanted->debug_call;
    block->debug_run = wanted->debug_run;
    block->debug_offset = wanted->debug_range[0];
    block->debug_scale = span != 0 ? 1 / span : 1;
}

static frame_block frame_block_of(const frame *current) {
    const veneer_settings *settings = &current->scene->settings;
    const light_grid *grid = &current->gpu->lights.grid;
    frame_block block = {
        .environment_intensity = settings->environment_intensity,
        .exposure = exp2f(settings->exposure),
        .is_refining = frame_is_refining(current),
        .set_number = (float)current->set,
        .max_traced_roughness = current->lobes->max_roughness,
        .background_blur = settings->environment_blur,
        .filter_width = filter_width_of(current),
        .filters = filters_of(current),
        .noise_offset = (float)fmod(current->set * GOLDEN_RATIO_FRACTION, 1),
    };
    find_depth_span(current, &block);
    choose_debug_value(current->wanted, &block);
    /* A rotation's rows are its inverse's columns. */
    memcpy(block.environment_from_world, &current->world_from_environment, sizeof(affine));
    for (int i = 0; i < 3; i++) {
        block.ambient[i] = settings->ambient[i];
        block.grid_origin[i] = grid->origin[i];
        block.grid_cells_per_unit[i] = grid->cells_per_unit[i];
        block.grid_cell_counts[i] = (float)grid->cells[i];
    }
    return block;
}

bool uniform_blocks_send(const frame *current, veneer_error *error) {
    veneer_renderer *shared = current->shared;
    frame_block whole = frame_block_of(current);
    view_block camera = view_block_of(&current->jittered);
    if (!gpu_buffer_replace(&shared->frame_block, &whole, sizeof whole, "the frame", error) ||
        !gpu_buffer_replace(&shared->camera_block, &camera, sizeof camera, "the frame", error))
        return false;
    gpu_buffer_bind_uniforms(&shared->frame_block, BLOCK_FRAME);
    return true;
}
