/* The public functions that need GL, each within one save and restore of the caller's state. */
#include "render/frame.h"

#include <string.h>

static bool prepare_looks(veneer_scene *scene, veneer_error *error) {
    variant_key key = frame_variant(scene, &(veneer_frame){0});
    for (size_t i = 0; i < scene->batched.list.count; i++) {
        const batch *kind = &scene->batched.list.items[i];
        look *used = scene->looks.items[kind->look];
        key.extras = kind->extras;
        if (!look_upload(used, scene->renderer, error) ||
            !shadings_variant(&scene->shadings, used->shared, key, error))
            return false;
    }
    return true;
}

/* Ends GL work, and gives its outcome. */
static bool leave(const gpu_saved *saved, bool done, const char *what, veneer_error *error) {
    done = done && gpu_check(what, error);
    gpu_leave(saved);
    return done;
}

bool veneer_prepare(veneer_scene *scene, veneer_error *error) {
    gpu_saved saved;
    return renderer_enter(scene->renderer, &saved, error) &&
           leave(&saved, frame_prepare(scene, error) && prepare_looks(scene, error),
                 scene->graph->path, error);
}

bool veneer_draw(veneer_scene *scene, const veneer_frame *frame, unsigned framebuffer,
                 veneer_error *error) {
    gpu_saved saved;
    if (!renderer_enter(scene->renderer, &saved, error))
        return false;
    const gpu_target *finished = frame_draw(scene, frame, error);
    if (finished)
        gpu_target_copy(finished, framebuffer);
    return leave(&saved, finished, scene->graph->path, error);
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

static bool capture(veneer_scene *scene, const veneer_frame *frame, const int rectangle[4],
                    void *pixels, veneer_error *error) {
    gpu_saved saved;
    if (!renderer_enter(scene->renderer, &saved, error))
        return false;
    const gpu_target *finished = frame_draw(scene, frame, error);
    if (finished && pixels) {
        gpu_target_read(finished, rectangle, pixels);
        flip_rows(pixels, (size_t)rectangle[2] * (size_t)veneer_channel_bits(frame->channel) / 2,
                  rectangle[3]);
    }
    return leave(&saved, finished, scene->graph->path, error);
}

bool veneer_capture(veneer_scene *scene, const veneer_frame *frame, void *pixels,
                    veneer_error *error) {
    return capture(scene, frame, (int[]){0, 0, frame->width, frame->height}, pixels, error);
}

bool veneer_pick(veneer_scene *scene, const veneer_frame *frame, int x, int y, uint32_t *found,
                 veneer_error *error) {
    veneer_frame numbers = *frame;
    numbers.channel = VENEER_CHANNEL_OBJECT_ID;
    uint8_t bytes[4] = {0};
    bool inside = x >= 0 && y >= 0 && x < frame->width && y < frame->height;
    bool done =
        !inside || capture(scene, &numbers, (int[]){x, frame->height - 1 - y, 1, 1}, bytes, error);
    *found = (bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24) - 1;
    return done;
}

static bool draw_overlay(veneer_renderer *renderer, const veneer_overlay *overlay,
                         unsigned framebuffer, veneer_error *error) {
    if (!renderer->overlay) {
        source_files files = {.renderer = renderer};
        const program_desc desc = {.defines = "", .files = {"screen.vert", NULL, "overlay.frag"}};
        renderer->overlay = programs_get(&files, NULL, &desc, error);
        source_files_free(&files);
    }
    const gpu_texture_desc desc = {.label = "the overlay",
                                   .width = overlay->width,
                                   .height = overlay->height,
                                   .levels = {overlay->pixels}};
    gpu_texture picture;
    if (!renderer->overlay || !gpu_texture_create(&desc, &picture, error))
        return false;
    const texture_desc exact = {.magnify_nearest = true, .minify_nearest = true, .mips = MIPS_NONE};
    gpu_framebuffer_bind(framebuffer,
                         (int[]){overlay->left, overlay->bottom, overlay->width, overlay->height});
    gpu_program_use(renderer->overlay);
    gpu_texture_bind(0, picture, renderer_sampler(renderer, &exact));
    gpu_layout_use(renderer->no_vertices);
    gpu_raster_set((gpu_raster){.blend = true});
    gpu_draw_numbered(GPU_TRIANGLES, 3);
    gpu_texture_destroy(&picture);
    return true;
}

bool veneer_draw_overlay(veneer_renderer *renderer, const veneer_overlay *overlay,
                         unsigned framebuffer, veneer_error *error) {
    gpu_saved saved;
    return overlay->width < 1 || overlay->height < 1 ||
           (renderer_enter(renderer, &saved, error) &&
            leave(&saved, draw_overlay(renderer, overlay, framebuffer, error), "the overlay",
                  error));
}
