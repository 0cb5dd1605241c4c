/* The functions of veneer.h that draw. */
#include "gpu/device.h"
#include "render/composite.h"
#include "render/context.h"
#include "render/draw_objects.h"
#include "render/frame.h"
#include "render/refine.h"
#include "render/screen.h"

#include <string.h>

bool veneer_prepare(veneer_scene *scene, veneer_error *error) {
    gpu_saved saved;
    if (!context_enter(scene->renderer->shared, &saved, error))
        return false;
    frame current;
    const veneer_frame usual = {1, 1, .camera = &(veneer_camera){.position[2] = 1}};
    bool done = frame_begin(&current, scene, &usual, error) && objects_compile(&current, error);
    return context_leave(&saved, done, scene->graph->path, error);
}

static bool draw_into(veneer_scene *scene, const veneer_frame *wanted, unsigned framebuffer,
                      veneer_error *error) {
    frame current;
    scene->renderer->shared->unloaded_since_frame = false;
    if (wanted->linear)
        return fail(error, "`linear` is only for veneer_capture");
    if (!frame_begin(&current, scene, wanted, error) ||
        (wanted->composite && !composite_read(&current, framebuffer, error)))
        return false;
    const gpu_target *finished = refine_frame(&current, error);
    if (finished && wanted->composite)
        return composite_write(&current, finished, framebuffer, error);
    if (finished)
        gpu_framebuffer_write(framebuffer, finished);
    return finished;
}

bool veneer_draw(veneer_scene *scene, const veneer_frame *wanted, unsigned framebuffer,
                 veneer_error *error) {
    gpu_saved saved;
    return context_enter(scene->renderer->shared, &saved, error) &&
           context_leave(&saved, draw_into(scene, wanted, framebuffer, error), scene->graph->path,
                         error);
}

static void flip_rows(char *pixels, size_t row_size, int height) {
    char spare[1024];
    for (char *top = pixels, *bottom = pixels + row_size * (size_t)(height - 1); top < bottom;
         top += row_size, bottom -= row_size) {
        for (size_t done = 0; done < row_size; done += sizeof spare) {
            size_t size = row_size - done < sizeof spare ? row_size - done : sizeof spare;
            memcpy(spare, top + done, size);
            memcpy(top + done, bottom + done, size);
            memcpy(bottom + done, spare, size);
        }
    }
}

/* There is no framebuffer to composite over. */
static bool capture(veneer_scene *scene, veneer_frame wanted, const int rectangle[4], void *pixels,
                    veneer_error *error) {
    gpu_saved saved;
    if (!context_enter(scene->renderer->shared, &saved, error))
        return false;
    wanted.composite = wanted.share_depth = scene->renderer->shared->unloaded_since_frame = false;
    frame current;
    const gpu_target *finished =
        frame_begin(&current, scene, &wanted, error) ? refine_frame(&current, error) : NULL;
    if (finished && pixels) {
        size_t bits = wanted.linear ? 32 : (size_t)veneer_channel_bits(wanted.channel);
        gpu_target_read(finished, rectangle, pixels);
        flip_rows(pixels, (size_t)rectangle[2] * bits / 2, rectangle[3]);
    }
    return context_leave(&saved, finished, scene->graph->path, error);
}

bool veneer_capture(veneer_scene *scene, const veneer_frame *wanted, void *pixels,
                    veneer_error *error) {
    return capture(scene, *wanted, (int[]){0, 0, wanted->width, wanted->height}, pixels, error);
}

bool veneer_pick(veneer_scene *scene, const veneer_frame *wanted, int x, int y, uint32_t *found,
                 veneer_error *error) {
    veneer_frame numbers = *wanted;
    numbers.channel = VENEER_CHANNEL_OBJECT_ID;
    numbers.linear = false;
    uint8_t bytes[4] = {0};
    bool inside = x >= 0 && y >= 0 && x < wanted->width && y < wanted->height;
    bool done =
        !inside || capture(scene, numbers, (int[]){x, wanted->height - 1 - y, 1, 1}, bytes, error);
    *found = (bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24) - 1;
    return done;
}

static bool draw_overlay(veneer_renderer *renderer, const veneer_overlay *overlay,
                         unsigned framebuffer, veneer_error *error) {
    const gpu_texture_desc desc = {.label = "the overlay",
                                   .format = GPU_RGBA8,
                                   .width = overlay->width,
                                   .height = overlay->height,
                                   .levels = {overlay->pixels}};
    gpu_texture picture;
    if (!screen_use(&renderer->programs, PROGRAM_OVERLAY, (variant_key){0}, NULL, 0, error) ||
        !gpu_texture_create(&desc, &picture, error))
        return false;
    gpu_framebuffer_bind(framebuffer,
                         (int[]){overlay->left, overlay->bottom, overlay->width, overlay->height});
    gpu_texture_bind(0, picture, samplers_exact(&renderer->samplers));
    gpu_layout_use(renderer->no_vertices);
    gpu_raster_set((raster_state){.blend = VENEER_BLEND_ALPHA, .depth_test = VENEER_DEPTH_ALWAYS});
    gpu_draw_numbered(GPU_TRIANGLES, 3);
    gpu_texture_destroy(&picture);
    return true;
}

bool veneer_draw_overlay(veneer_renderer *renderer, const veneer_overlay *overlay,
                         unsigned framebuffer, veneer_error *error) {
    gpu_saved saved;
    return overlay->width < 1 || overlay->height < 1 ||
           (context_enter(renderer, &saved, error) &&
            context_leave(&saved, draw_overlay(renderer, overlay, framebuffer, error),
                          "the overlay", error));
}

void veneer_finish(veneer_renderer *renderer) {
    /* Mesa keeps the textures of the last draw, even deleted ones, until there is another. */
    if (renderer->unloaded_since_frame)
        veneer_draw_overlay(renderer,
                            &(veneer_overlay){(const uint8_t[4]){0}, .width = 1, .height = 1},
                            renderer->pixels.framebuffer, &(veneer_error){0});
    renderer->unloaded_since_frame = false;
    if (renderer->started)
        gpu_finish();
}
