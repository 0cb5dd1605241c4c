#include "render/transparency.h"

#include "gpu/device.h"
#include "render/screen_pass.h"
#include "shader/bindings.h"

enum {
    TILE_SIDE = 16, /* in pixels; the screen passes skip the tiles that have no fragments */
    SLOT_BYTES = 16,
    FIRST_SLOTS_A_PIXEL = 3, /* one layer of glass over the whole picture */
    FEWEST_SLOTS = 1 << 18,
    MOST_BUFFER_BYTES = 1 << 29,
    MOST_SAMPLES = 8,
};

/* VnFragmentLists. */
typedef struct lists_block {
    int32_t origin[2], size[2];
    int32_t tile_side, tiles_across;
    int32_t first_head;
    uint32_t capacity;
    float sample_offsets[MOST_SAMPLES][4];
    float picture_size[2], unused[2];
} lists_block;

typedef struct drawing {
    const frame *current;
    object_pass *objects;
    const gpu_target *target;
    fragment_lists *lists;
    size_t most_bytes; /* of either buffer */
} drawing;

/* A part of the picture: x, y, width and height from the lower left. */
typedef struct region {
    int rectangle[4];
} region;

static int tiles_along(region part, int axis) {
    return (part.rectangle[2 + axis] + TILE_SIDE - 1) / TILE_SIDE;
}

static int tile_count(region part) {
    return tiles_along(part, 0) * tiles_along(part, 1);
}

static size_t pixel_count(region part) {
    return (size_t)part.rectangle[2] * (size_t)part.rectangle[3];
}

/* The count of slots, the tiles' flags and the lists' heads. */
static size_t bytes_of_words(region part) {
    return (1 + (size_t)tile_count(part) + pixel_count(part)) * sizeof(uint32_t);
}

static bool reserve(gpu_buffer *buffer, gpu_texture *texels, gpu_format format, size_t bytes,
                    veneer_error *error) {
    if (buffer->size >= bytes)
        return true;
    gpu_texture_destroy(texels);
    if (!gpu_buffer_reserve(buffer, bytes, GPU_RARELY_WRITTEN, "transparent fragments", error))
        return false;
    *texels = gpu_texture_of_buffer(buffer, format);
    return true;
}

static bool reserve_pool(const drawing *work, size_t slot_count, veneer_error *error) {
    size_t bytes = (slot_count > FEWEST_SLOTS ? slot_count : FEWEST_SLOTS) * SLOT_BYTES;
    return reserve(&work->lists->pool, &work->lists->pool_texels, GPU_RGBA32UI,
                   bytes < work->most_bytes ? bytes : work->most_bytes, error);
}

static bool send_block(const drawing *work, region part, veneer_error *error) {
    const gpu_target_desc *picture = &work->target->desc;
    lists_block block = {.origin = {part.rectangle[0], part.rectangle[1]},
                         .size = {part.rectangle[2], part.rectangle[3]},
                         .tile_side = TILE_SIDE,
                         .tiles_across = tiles_along(part, 0),
                         .first_head = 1 + tile_count(part),
                         .capacity = (uint32_t)(work->lists->pool.size / SLOT_BYTES),
                         .picture_size = {(float)picture->width, (float)picture->height}};
    for (int i = 0; picture->samples > 1 && i < picture->samples && i < MOST_SAMPLES; i++)
        gpu_sample_offset(i, block.sample_offsets[i]);
    if (!gpu_buffer_replace(&work->lists->block, &block, sizeof block, "the frame", error))
        return false;
    gpu_buffer_bind_uniforms(&work->lists->block, BLOCK_FRAGMENT_LISTS);
    return true;
}

/* Gives the size of the pool that all the fragments need, whether or not they had room. */
static bool fill_lists(const drawing *work, region part, size_t *needed_bytes,
                       veneer_error *error) {
    fragment_lists *lists = work->lists;
    gpu_target_bind(work->target);
    if (!reserve(&lists->words, &lists->word_texels, GPU_R32UI, bytes_of_words(part), error) ||
        !send_block(work, part, error))
        return false;
    gpu_buffer_clear(&lists->words);
    gpu_buffer_bind_storage(&lists->words, STORAGE_LIST_WORDS);
    gpu_buffer_bind_storage(&lists->pool, STORAGE_LIST_POOL);
    gpu_target_await_drawing();
    gpu_texture_bind(UNIT_DEPTH_SAMPLES, work->target->depth, (gpu_sampler){0});

    const draw_list *list = work->objects->list;
    int callers_scissor[4];
    gpu_scissor_begin(part.rectangle, callers_scissor);
    bool drawn = object_pass_draw(work->current, work->objects, list->opaque_count,
                                  list->draws.count, error);
    gpu_scissor_end(callers_scissor);
    gpu_buffer_await_shaders();
    uint32_t slot_count = 0;
    gpu_buffer_read(&lists->words, 0, &slot_count, sizeof slot_count);
    *needed_bytes = ((size_t)slot_count + 1) * SLOT_BYTES;
    return drawn;
}

static bool run_on_tiles(const drawing *work, region part, host_program program,
                         raster_state raster, veneer_error *error) {
    veneer_renderer *shared = work->current->shared;
    const screen_pass pass = {
        .program = program,
        .target = work->target,
        .raster = raster,
        .inputs = {{"vn_word_texels", .texture = work->lists->word_texels},
                   {"vn_pool_texels", .texture = work->lists->pool_texels},
                   {"vn_opaque_color", shared->scene_copy.color,
                    samplers_get(&shared->samplers, &SAMPLED_AS_PANORAMA)},
                   {"vn_opaque_depth", .texture = shared->scene_copy.depth}},
        .vertex_count = 6 * tile_count(part),
    };
    return screen_pass_run(work->current, &pass, error);
}

/* Whether a later pass, or the caller, reads the depth buffer or tests against it. */
static bool depth_is_used_later(const frame *current) {
    const veneer_frame *wanted = current->wanted;
    return frame_has_effects(current) || wanted->share_depth || wanted->wireframe ||
           wanted->tangent_frames || wanted->has_selection;
}

static bool compose_lists(const drawing *work, region part, veneer_error *error) {
    const raster_state sorting = {.depth_test = VENEER_DEPTH_ALWAYS, .no_color = true},
                       blending = {.depth_test = VENEER_DEPTH_ALWAYS, .blend = GPU_BLEND_BY_FACTOR},
                       writing_depth = {.depth_write = true, .no_color = true};
    if (!run_on_tiles(work, part, PROGRAM_LIST_SORT, sorting, error))
        return false;
    gpu_buffer_await_shaders();
    return run_on_tiles(work, part, PROGRAM_LIST_COMPOSE, blending, error) &&
           (!depth_is_used_later(work->current) ||
            run_on_tiles(work, part, PROGRAM_LIST_DEPTH, writing_depth, error));
}

/* Cuts a region across its longer side, and returns one of `count` strips. */
static region strip_of(region whole, size_t index, size_t count) {
    int axis = whole.rectangle[3] > whole.rectangle[2];
    size_t length = (size_t)whole.rectangle[2 + axis];
    whole.rectangle[axis] += (int)(length * index / count);
    whole.rectangle[2 + axis] = (int)(length * (index + 1) / count - length * index / count);
    return whole;
}

/* The spare quarter saves a moving camera from running out in every frame. */
static size_t with_room(size_t bytes) {
    return bytes + bytes / 4;
}

static bool draw_region(const drawing *work, region part, veneer_error *error);

/* NOLINTNEXTLINE(misc-no-recursion): a strip is smaller than its region */
static bool draw_in_strips(const drawing *work, region whole, size_t expected_bytes,
                           veneer_error *error) {
    size_t count = with_room(expected_bytes) / work->most_bytes + 1;
    for (size_t i = 0; i < count; i++) {
        region strip = strip_of(whole, i, count);
        if (pixel_count(strip) && !draw_region(work, strip, error))
            return false;
    }
    return true;
}

/* If the pool is too small, it grows and the fragments are drawn again. If it cannot grow enough,
 * the region is drawn in strips. So no fragment is ever dropped. */
/* NOLINTNEXTLINE(misc-no-recursion): as above */
static bool draw_region(const drawing *work, region part, veneer_error *error) {
    size_t needed_bytes = bytes_of_words(part);
    if (needed_bytes <= work->most_bytes && !fill_lists(work, part, &needed_bytes, error))
        return false;
    bool has_fitted = needed_bytes <= work->lists->pool.size;
    if (!has_fitted && !reserve_pool(work, with_room(needed_bytes) / SLOT_BYTES, error))
        return false;
    if (needed_bytes > work->most_bytes && pixel_count(part) > 1)
        return draw_in_strips(work, part, needed_bytes, error);
    work->lists->bytes_in_last_frame += needed_bytes;
    return (has_fitted || fill_lists(work, part, &needed_bytes, error)) &&
           compose_lists(work, part, error);
}

bool transparency_draw(const frame *current, object_pass *objects, const gpu_target *target,
                       veneer_error *error) {
    if (objects->list->opaque_count == objects->list->draws.count)
        return true;
    size_t drivers_limit = gpu_storage_block_bytes();
    const drawing work = {current, objects, target, &current->shared->fragments,
                          drivers_limit < MOST_BUFFER_BYTES ? drivers_limit : MOST_BUFFER_BYTES};
    const region whole = {{0, 0, target->desc.width, target->desc.height}};
    /* Refraction stops at the edges of strips, so with glass they must not follow earlier frames.
     */
    size_t expected_bytes = current->gpu->any_reads_scene ? 0 : work.lists->bytes_in_last_frame;
    work.lists->bytes_in_last_frame = 0;
    return reserve_pool(&work, FIRST_SLOTS_A_PIXEL * pixel_count(whole) + 1, error) &&
           draw_in_strips(&work, whole, expected_bytes, error);
}

void transparency_destroy(fragment_lists *lists) {
    gpu_texture_destroy(&lists->word_texels);
    gpu_texture_destroy(&lists->pool_texels);
    gpu_buffer_destroy(&lists->words);
    gpu_buffer_destroy(&lists->pool);
    gpu_buffer_destroy(&lists->block);
}
