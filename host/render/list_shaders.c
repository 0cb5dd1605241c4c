/* veneer_list_shaders: the GLSL of an object or of the effects, as the driver gets it. */
#include "render/context.h"
#include "render/effects.h"
#include "render/frame.h"
#include "render/material_use.h"
#include "render/screen_function.h"

#include <string.h>

/* Comments were blanked when the text was assembled, which leaves many empty lines. Those are left
 * out, and a comment says where each run of lines came from. */
static void add_listing(text *listing, const shader_stage *stage) {
    const char *label = "";
    bool after_gap = false;
    for (size_t i = 0; i < stage->lines.count; i++) {
        const source_line *origin = &stage->lines.items[i];
        const char *line = stage->code.bytes + origin->offset;
        size_t length = strcspn(line, "\n");
        while (length && line[length - 1] == ' ')
            length--;
        bool is_continued = text_has_suffix(text_string(listing), "\\\n");
        if (!length && !is_continued) {
            after_gap = true;
            continue;
        }
        if (i > 0 && !is_continued && strcmp(label, origin->label) != 0)
            text_add(listing, "\n// %.*s:%d\n", (int)strcspn(origin->label, "\r\n"), origin->label,
                     origin->number);
        else if (after_gap)
            text_add(listing, "\n");
        text_add(listing, "%.*s\n", (int)length, line);
        label = origin->label;
        after_gap = false;
    }
}

typedef struct lister {
    frame current;
    veneer_shader_callback *on_shader;
    void *user;
} lister;

/* Gives the caller the stage, unless it is empty or failed to assemble, and frees it. */
static bool hand_over(const lister *self, bool assembled, uint32_t pass, gpu_stage kind,
                      shader_stage *stage) {
    text listing = {0};
    if (assembled && stage->lines.count) {
        add_listing(&listing, stage);
        self->on_shader(self->user, pass, program_stage_name(kind), listing.bytes);
    }
    text_free(&listing);
    source_free(stage);
    return assembled;
}

static bool list_effects(const lister *self, veneer_error *error) {
    const frame *current = &self->current;
    for (uint32_t i = 0; i < current->scene->effects.count; i++) {
        uint32_t material = current->scene->effects.items[i];
        shader_stage stage;
        bool assembled =
            screen_function_assemble(current->gpu, current->gpu->bindings.items[material].effect,
                                     effects_variant_flags(current), GPU_FRAGMENT, &stage, error);
        if (!hand_over(self, assembled, i, GPU_FRAGMENT, &stage))
            return false;
    }
    return true;
}

static bool list_object(const lister *self, uint32_t index, veneer_error *error) {
    const frame *current = &self->current;
    const veneer_scene *scene = current->scene;
    if (batches_slot_of(&scene->batched, index) == VENEER_NONE)
        return fail(error,
                    "cannot list the shaders of object %u: it is hidden, or is not in the scene",
                    index);
    const material_passes *passes =
        &world_material(scene, scene->objects.items[index].primitive)->passes;
    for (const material_pass *pass = passes->items; pass < passes->items + passes->count; pass++) {
        const draw call = material_describe_draw(current, index, pass);
        bool is_drawn = current->channel->draws_all_passes || pass == passes->surface;
        for (gpu_stage kind = 0; is_drawn && kind < GPU_STAGE_COUNT; kind++) {
            shader_stage stage;
            bool assembled = material_assemble(current, &call, kind, &stage, error);
            if (!hand_over(self, assembled, pass->index, kind, &stage))
                return false;
        }
    }
    return true;
}

bool veneer_list_shaders(veneer_scene *scene, const veneer_frame *wanted, uint32_t index,
                         veneer_shader_callback *on_shader, void *user, veneer_error *error) {
    gpu_saved saved;
    if (!world_check(scene, error) || !context_enter(scene->renderer->shared, &saved, error))
        return false;
    lister self = {.on_shader = on_shader, .user = user};
    bool done =
        frame_begin(&self.current, scene, wanted, error) &&
        (index == VENEER_NONE ? list_effects(&self, error) : list_object(&self, index, error));
    return context_leave(&saved, done, scene->graph->path, error);
}
