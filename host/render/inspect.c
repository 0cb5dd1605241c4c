/* veneer_inspect: what a material does at one pixel of the picture. */
#include "render/context.h"
#include "render/frame.h"
#include "render/inspection_log.h"
#include "render/object_pass.h"
#include "render/passes.h"
#include "shader/bindings.h"

enum { FIRST_LOG_CAPACITY = 4096 }; /* in entries; a fragment makes about fifty */

typedef struct owned_inspection {
    veneer_inspection found;
    arena memory;
} owned_inspection;

typedef struct inspector {
    frame current;
    int rectangle[4]; /* the pixel, from the lower left */
    draw_list objects;
    gpu_target target;
    gpu_buffer buffer;
    inspection_log log;
} inspector;

/* Leaves in the header how many entries there were, whether or not they all had room. */
static bool draw_pixel(inspector *self, log_header *header, veneer_error *error) {
    size_t size = sizeof *header + header->capacity * sizeof(log_entry);
    if (!gpu_buffer_reserve(&self->buffer, size, GPU_OFTEN_WRITTEN, "the inspection", error))
        return false;
    gpu_buffer_write(&self->buffer, 0, header, sizeof *header);
    gpu_buffer_bind_storage(&self->buffer, STORAGE_INSPECTION);
    gpu_target_bind(&self->target);
    gpu_target_clear(&self->target, (float[4]){0});

    object_pass pass = object_pass_of_camera(&self->current, self->current.channel, &self->objects);
    int callers_scissor[4];
    gpu_scissor_begin(self->rectangle, callers_scissor);
    bool drawn = object_pass_list(&self->current, &pass, error);
    for (surface_layer layer = 0; drawn && layer < frame_layer_count(&self->current); layer++) {
        passes_bind_layer(&self->current, layer);
        drawn = object_pass_draw_layer(&self->current, &pass, layer, error);
    }
    gpu_scissor_end(callers_scissor);
    gpu_buffer_await_shaders();
    gpu_buffer_read(&self->buffer, 0, header, sizeof *header);
    return drawn;
}

static bool record_log(inspector *self, veneer_error *error) {
    const veneer_frame *wanted = self->current.wanted;
    const gpu_target_desc desc = {wanted->width, wanted->height, .format = GPU_RGBA8,
                                  .depth_format = GPU_DEPTH32F};
    if (!gpu_target_ensure(&self->target, &desc, error))
        return false;
    log_header header = {.entry_count = FIRST_LOG_CAPACITY};
    while (header.entry_count > header.capacity) {
        header = (log_header){.capacity = header.entry_count};
        if (!draw_pixel(self, &header, error))
            return false;
    }
    inspection_log *log = &self->log;
    log->entries = memory_try(header.entry_count, sizeof *log->entries, error);
    if (!log->entries)
        return false;
    log->entry_count = header.entry_count;
    gpu_buffer_read(&self->buffer, sizeof header, log->entries,
                    log->entry_count * sizeof *log->entries);
    uint8_t bytes[4];
    gpu_target_read(&self->target, 0, self->rectangle, bytes);
    log->seen = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    return true;
}

static bool inspect(inspector *self, veneer_scene *scene, const veneer_frame *wanted, int x, int y,
                    veneer_error *error) {
    frame *current = &self->current;
    if (!frame_begin(current, scene, wanted, error))
        return false;
    if (x < 0 || y < 0 || x >= wanted->width || y >= wanted->height)
        return fail(error,
                    "the pixel %d,%d is outside the picture, which is %dx%d; pixels count from 0,0 "
                    "at the top left",
                    x, y, wanted->width, wanted->height);
    memcpy(self->rectangle, (int[]){x, wanted->height - 1 - y, 1, 1}, sizeof self->rectangle);
    if (!passes_prepare_shading(current, error))
        return false;
    current->channel = output_get(OUTPUT_INSPECTION);
    return frame_begin_set(current, 0, error) && record_log(self, error);
}

veneer_inspection *veneer_inspect(veneer_scene *scene, const veneer_frame *wanted, int x, int y,
                                  veneer_error *error) {
    gpu_saved saved;
    if (!world_check(scene, error) || !context_enter(scene->renderer->shared, &saved, error))
        return NULL;
    const veneer_frame picture = frame_as_plain_picture(wanted);
    inspector self = {0};
    owned_inspection *made = memory_take(1, sizeof *made);
    bool done = inspect(&self, scene, &picture, x, y, error) &&
                inspection_log_read(&self.current, &self.log, &made->memory, &made->found, error);
    draw_list_destroy(&self.objects);
    gpu_target_destroy(&self.target);
    gpu_buffer_destroy(&self.buffer);
    free(self.log.entries);
    if (context_leave(&saved, done, scene->graph->path, error))
        return &made->found;
    veneer_free_inspection(&made->found);
    return NULL;
}

void veneer_free_inspection(veneer_inspection *found) {
    owned_inspection *owned = (owned_inspection *)found;
    if (owned)
        arena_free(&owned->memory);
    free(owned);
}
