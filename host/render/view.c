#include "render/view.h"

#include "render/occlusion.h"

#include <string.h>

/* The caller's own picture may differ each time, so a composited frame is always drawn whole. */
bool view_is_progressive(const frame *current) {
    return current->wanted->progressive && !current->wanted->composite && current->set_count > 1;
}

static picture_key picture_of(const frame *current) {
    const veneer_frame *wanted = current->wanted;
    picture_key key = {.scene_version = current->scene->versions.any,
                       .drawn = current->drawn,
                       .finished = current->finished,
                       .set_count = current->set_count,
                       .quality = wanted->quality,
                       .material_flags = current->key.flags,
                       .screen_flags = current->screen_key.flags,
                       .selection = wanted->has_selection ? wanted->selection : VENEER_NONE,
                       .transparent = wanted->transparent,
                       .tangent_frames = wanted->tangent_frames,
                       .wireframe = wanted->wireframe};
    memcpy(key.clip_from_world, current->camera.view.clip_from_world, sizeof key.clip_from_world);
    memcpy(key.light_rotation, wanted->light_rotation, sizeof key.light_rotation);
    return key;
}

static bool holds_picture(const view *each, const picture_key *picture, double time) {
    return memcmp((const char *)&each->refined.picture, (const char *)picture, sizeof *picture) ==
               0 &&
           (!each->stats.animated || each->refined.time == time);
}

/* From the best to take over to the worst. Taking over a view also reuses its memory. */
typedef enum view_use { VIEW_OUTDATED, VIEW_ABANDONED, VIEW_UNUSED, VIEW_IN_USE } view_use;

static view_use use_of(const view *each, const picture_key *picture, unsigned framebuffer,
                       uint64_t frame_number) {
    const picture_key *held = &each->refined.picture;
    if (!each->stats.number)
        return VIEW_UNUSED;
    if (held->scene_version != picture->scene_version)
        return VIEW_OUTDATED;
    /* Viewports that take turns are each drawn every few frames. One that has not been, and that
     * went to the same place, is most likely this very viewport before its camera moved. */
    bool same_place = each->framebuffer == framebuffer &&
                      held->drawn.width == picture->drawn.width &&
                      held->drawn.height == picture->drawn.height;
    return same_place && frame_number - each->stats.number > 2 * MAX_PROGRESSIVE_VIEWS
               ? VIEW_ABANDONED
               : VIEW_IN_USE;
}

/* Among equals, the one that was drawn longest ago. */
static view *least_needed(view *views, const picture_key *picture, unsigned framebuffer,
                          uint64_t frame_number) {
    view *chosen = views;
    for (view *each = views; each < views + MAX_PROGRESSIVE_VIEWS; each++) {
        view_use use = use_of(each, picture, framebuffer, frame_number);
        view_use best = use_of(chosen, picture, framebuffer, frame_number);
        if (use < best || (use == best && each->stats.number < chosen->stats.number))
            chosen = each;
    }
    return chosen;
}

static view *find_continued(view *views, const picture_key *picture, double time) {
    for (view *each = views; each < views + MAX_PROGRESSIVE_VIEWS; each++)
        if (holds_picture(each, picture, time))
            return each;
    return NULL;
}

void view_begin_frame(frame *current, unsigned framebuffer) {
    view *views = current->gpu->progressive;
    uint64_t number = ++current->scene->last_frame.number;
    picture_key picture = picture_of(current);
    bool progressive = view_is_progressive(current);
    view *own = progressive ? find_continued(views, &picture, current->wanted->time) : NULL;
    if (!own) {
        own = progressive ? least_needed(views, &picture, framebuffer, number)
                          : &current->gpu->immediate;
        free(own->refined.last_look);
        own->refined = (refinement){
            .picture = picture, .time = current->wanted->time, .sum = own->refined.sum};
        own->stats = (frame_stats){.animated = current->scene->playing.duration > 0};
    }
    own->framebuffer = framebuffer;
    own->stats.number = number;
    own->stats.draw_calls = 0;
    current->own = own;
}

void view_destroy(view *self) {
    draw_list_destroy(&self->objects);
    draw_list_destroy(&self->edges);
    draw_list_destroy(&self->receiving);
    draw_list_destroy(&self->glossy);
    draw_list_destroy(&self->volumes);
    gpu_target_destroy(&self->refracted[0]);
    gpu_target_destroy(&self->refracted[1]);
    for (surface_layer layer = 0; layer < LAYER_COUNT; layer++) {
        gpu_target_destroy(&self->receivers[layer]);
        occlusion_destroy(&self->occlusion[layer]);
    }
    gpu_target_destroy(&self->refined.sum);
    free(self->refined.last_look);
}
