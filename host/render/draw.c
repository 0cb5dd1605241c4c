/* The functions of veneer.h that draw. */
#include "gpu/device.h"
#include "render/composite.h"
#include "render/context.h"
#include "render/frame.h"
#include "render/passes.h"
#include "render/refine.h"
#include "render/screen_pass.h"
#include "render/timing.h"
#include "render/view.h"

#include <string.h>

bool veneer_prepare(veneer_scene *scene, veneer_error *error) {
    if (!world_check(scene, error))
        return false;
    gpu_saved saved;
    if (!context_enter(scene->renderer->shared, &saved, error))
        return false;
    frame current;
    /* An orthographic camera is never indoors, which would take other programs. */
    const veneer_frame usual = {1, 1,
                                .camera = &(veneer_camera){.position[2] = 1, .ortho_height = 1}};
    bool done = frame_begin(&current, scene, &usual, error) && passes_compile(&current, error);
    return context_leave(&saved, done, scene->graph->path, error);
}

/* In the debug channel, a pass that reads the scene must find the colours that it usually does. */
static bool copy_scene_for_debug(const frame *current, veneer_error *error) {
    if (current->wanted->channel != VENEER_CHANNEL_DEBUG || !current->gpu->any_reads_scene)
        return true;
    const veneer_frame wanted = frame_as_plain_picture(current->wanted);
    frame picture;
    return frame_begin(&picture, current->scene, &wanted, error) &&
           passes_prepare_shading(&picture, error);
}

/* Returns the target that holds the finished pixels. */
static const gpu_target *draw_frame(frame *current, veneer_scene *scene, const veneer_frame *wanted,
                                    unsigned framebuffer, veneer_error *error) {
    scene->renderer->shared->unloaded_since_frame = false;
    if (!frame_begin(current, scene, wanted, error) || !copy_scene_for_debug(current, error) ||
        (wanted->composite && !composite_read(current, framebuffer, error)))
        return NULL;
    view_begin_frame(current, framebuffer);
    return refine_frame(current, error);
}

static bool draw_into(veneer_scene *scene, const veneer_frame *wanted, unsigned framebuffer,
                      veneer_error *error) {
    if (wanted->linear)
        return fail(error, "`linear` is only for veneer_capture");
    frame current;
    const gpu_target *finished = draw_frame(&current, scene, wanted, framebuffer, error);
    if (!finished ||
        (wanted->composite && !composite_write(&current, finished, framebuffer, error)))
        return false;
    if (!wanted->composite)
        gpu_framebuffer_write(framebuffer, finished);
    scene->last_frame = current.own->stats;
    return true;
}

bool veneer_draw(veneer_scene *scene, const veneer_frame *wanted, unsigned framebuffer,
                 veneer_error *error) {
    if (!world_check(scene, error))
        return false;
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

/* Reads back a rectangle of the frame, and gives the frame's statistics. */
static bool capture(veneer_scene *scene, veneer_frame wanted, const int rectangle[4], void *pixels,
                    frame_stats *stats, veneer_error *error) {
    gpu_saved saved;
    if (!context_enter(scene->renderer->shared, &saved, error))
        return false;
    wanted.composite = wanted.share_depth = false; /* there is no framebuffer to draw over */
    frame current;
    const gpu_target *finished = draw_frame(&current, scene, &wanted, VENEER_NONE, error);
    if (finished)
        *stats = current.own->stats;
    if (finished && pixels) {
        size_t pixel_size = gpu_format_info(finished->desc.format).given_bytes;
        gpu_target_read(finished, 0, rectangle, pixels);
        flip_rows(pixels, (size_t)rectangle[2] * pixel_size, rectangle[3]);
    }
    return context_leave(&saved, finished, scene->graph->path, error);
}

bool veneer_capture(veneer_scene *scene, const veneer_frame *wanted, void *pixels,
                    veneer_error *error) {
    if (!world_check(scene, error))
        return false;
    return capture(scene, *wanted, (int[]){0, 0, wanted->width, wanted->height}, pixels,
                   &scene->last_frame, error);
}

bool veneer_time_frame(veneer_scene *scene, const veneer_frame *wanted,
                       veneer_time_callback *on_time, void *user, veneer_error *error) {
    if (!world_check(scene, error))
        return false;
    frame_timer timer;
    timing_start(scene->renderer, &timer, on_time, user);
    bool drawn = veneer_capture(scene, wanted, NULL, error);
    timing_stop(scene->renderer);
    return drawn;
}

/* To the caller a pick is no frame, so it leaves the statistics of the last one alone. */
bool veneer_pick(veneer_scene *scene, const veneer_frame *wanted, int x, int y, uint32_t *found,
                 veneer_error *error) {
    if (!world_check(scene, error))
        return false;
    veneer_frame numbers = *wanted;
    numbers.channel = VENEER_CHANNEL_OBJECT_ID;
    numbers.linear = false;
    uint8_t bytes[4] = {0};
    bool inside = x >= 0 && y >= 0 && x < wanted->width && y < wanted->height;
    bool done = !inside || capture(scene, numbers, (int[]){x, wanted->height - 1 - y, 1, 1}, bytes,
                                   &(frame_stats){0}, error);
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
    const variant *program =
        host_program_get(&renderer->overlay_programs, PROGRAM_OVERLAY, (variant_key){0}, error);
    gpu_texture picture;
    if (!program || !gpu_texture_create(&desc, &picture, error))
        return false;
    const screen_pass blend = {
        .raster = {.blend = VENEER_BLEND_ALPHA, .depth_test = VENEER_DEPTH_ALWAYS},
        .inputs = {{"vn_overlay", .texture = picture}},
    };
    gpu_framebuffer_bind(framebuffer,
                         (int[]){overlay->left, overlay->bottom, overlay->width, overlay->height});
    screen_pass_submit(renderer, program, &blend);
    gpu_texture_destroy(&picture);
    return true;
}

bool veneer_draw_overlay(veneer_renderer *renderer, const veneer_overlay *overlay,
                         unsigned framebuffer, veneer_error *error) {
    if (!renderer)
        return fail(error, NO_RENDERER);
    gpu_saved saved;
    return overlay->width < 1 || overlay->height < 1 ||
           (context_enter(renderer, &saved, error) &&
            context_leave(&saved, draw_overlay(renderer, overlay, framebuffer, error),
                          "the overlay", error));
}

void veneer_finish(veneer_renderer *renderer) {
    if (!renderer)
        return;
    /* Mesa keeps the textures of the last draw, even deleted ones, until there is another. */
    if (renderer->unloaded_since_frame)
        veneer_draw_overlay(renderer,
                            &(veneer_overlay){(const uint8_t[4]){0}, .width = 1, .height = 1},
                            renderer->pixels.framebuffer, &(veneer_error){0});
    renderer->unloaded_since_frame = false;
    if (renderer->started)
        gpu_finish();
}
