/* veneer_evaluate: what a material gives at points of a mesh, away from any picture. */
#include "render/context.h"
#include "render/evaluation_mesh.h"
#include "render/frame.h"
#include "render/material_use.h"
#include "render/rays/scene.h"
#include "render/shadow_maps.h"
#include "render/sky_directions.h"
#include "render/uniform_blocks.h"
#include "render/view.h"

#include <string.h>

/* A larger image is drawn in bands of rows, which keeps the target small. */
enum { MAX_BAND_PIXELS = 1 << 20 };
/* The frame that lights an evaluation is of this size, so its shadow maps have their most detail.
 */
enum { LIGHTING_SIDE = 2048 };
enum { BITS_A_FIELD = 4 }; /* in variant_key.fields */

typedef struct evaluator {
    const veneer_evaluation *wanted;
    frame current;
    uint32_t slot;
    draw call;
    evaluation_mesh triangles;
    gpu_target band;
} evaluator;

static bool check(const veneer_scene *scene, const veneer_evaluation *wanted, veneer_error *error) {
    if (wanted->width < 1 || wanted->height < 1 || wanted->width > LIMIT_OUTPUT_SIDE ||
        wanted->height > LIMIT_OUTPUT_SIDE)
        return fail(error,
                    "the evaluation is %dx%d; the output size limit is 1 to %d pixels a side",
                    wanted->width, wanted->height, LIMIT_OUTPUT_SIDE);
    return batches_slot_of(&scene->batched, wanted->object) != VENEER_NONE ||
           fail(error, "cannot evaluate object %u: it is hidden, or is not in the scene",
                wanted->object);
}

/* Shadows cover the whole scene, since the surface is not seen from any one place. */
static bool draw_lighting(const frame *current, veneer_error *error) {
    box whole = cull_whole(&current->scene->batched.bounds).bounds;
    current->own->fit = shadow_fit_whole(&whole);
    if (current->key.flags & VARIANT_SHADOWS) {
        if (!shadow_maps_draw(current, error))
            return false;
        shadow_maps_bind(current);
    }
    return !(current->key.flags & VARIANT_OCCLUSION) ||
           (ray_scene_update(current, error) && sky_directions_send(current, error));
}

static bool draw_mesh(const evaluator *self, const frame *current, veneer_error *error) {
    const output *writes = output_get(OUTPUT_FIELDS);
    const variant *program = material_find_program(current, writes, &self->call, error);
    if (!program)
        return false;
    gpu_program_use(program->program);
    if (!material_set_uniforms(current, writes, &self->call, program, &(unsigned){0}, error))
        return false;
    gpu_draw_unindexed(draw_prepare_primitive(&self->call), self->triangles.corner_count,
                       self->slot);
    return true;
}

/* Where the plugin discards, the mesh's own fields are left by an earlier draw without it. */
static bool draw_band(const evaluator *self, const frame *current, veneer_error *error) {
    frame without_steps = *current;
    without_steps.key.flags |= VARIANT_NO_FRAGMENT_STEPS;
    return (!self->call.pass->discards || draw_mesh(self, &without_steps, error)) &&
           draw_mesh(self, current, error);
}

/* Each field goes to a colour attachment of its own. */
static bool draw_fields(evaluator *self, const veneer_field *fields, int count,
                        veneer_error *error) {
    const veneer_evaluation *wanted = self->wanted;
    frame current = self->current;
    for (int i = 0; i < count; i++) {
        current.key.fields |= (uint32_t)fields[i] << BITS_A_FIELD * i;
        current.key.flags |= fields[i] == VENEER_FIELD_COLOR ? VARIANT_RUNS_SHADE : 0;
    }
    /* An even number of rows keeps the 2 by 2 quads of derivatives the same in every band. */
    int band_rows = MAX_BAND_PIXELS / wanted->width / 2 * 2;
    band_rows = band_rows < wanted->height ? band_rows : wanted->height;
    const gpu_target_desc desc = {wanted->width, band_rows, .format = GPU_RGBA32F,
                                  .extra_colors = count - 1};
    if (!gpu_target_ensure(&self->band, &desc, error))
        return false;
    view_block_bind(&current.shared->camera_block, 0);
    gpu_layout_use(self->triangles.layout);
    gpu_raster_set(self->call.raster);
    for (int top = 0; top < wanted->height; top += band_rows) {
        gpu_target_bind(&self->band);
        gpu_target_clear(&self->band, (float[4]){0});
        gpu_viewport((int[]){0, -top, wanted->width, wanted->height});
        if (!draw_band(self, &current, error))
            return false;
        int rows = wanted->height - top < band_rows ? wanted->height - top : band_rows;
        for (int i = 0; i < count; i++)
            gpu_target_read(&self->band, i, (int[]){0, 0, wanted->width, rows},
                            wanted->fields[fields[i]] + 4 * (size_t)top * (size_t)wanted->width);
    }
    return true;
}

/* There are more fields than attachments, so asking for nearly all of them takes two rounds. */
static bool draw_all_fields(evaluator *self, veneer_error *error) {
    veneer_field fields[VENEER_FIELD_COUNT];
    int count = 0;
    for (veneer_field field = 0; field < VENEER_FIELD_COUNT; field++)
        if (self->wanted->fields[field])
            fields[count++] = field;
    for (int first = 0; first < count; first += GPU_DRAW_BUFFERS)
        if (!draw_fields(self, fields + first,
                         count - first < GPU_DRAW_BUFFERS ? count - first : GPU_DRAW_BUFFERS,
                         error))
            return false;
    return true;
}

static void zero_fields(const veneer_evaluation *wanted) {
    for (veneer_field field = 0; field < VENEER_FIELD_COUNT; field++)
        if (wanted->fields[field])
            memset(wanted->fields[field], 0,
                   sizeof(float[4]) * (size_t)wanted->width * (size_t)wanted->height);
}

static bool evaluate(evaluator *self, veneer_scene *scene, const veneer_frame *lighting,
                     veneer_error *error) {
    const veneer_evaluation *wanted = self->wanted;
    frame *current = &self->current;
    if (!frame_begin(current, scene, lighting, error) || !check(scene, wanted, error))
        return false;
    self->slot = batches_slot_of(&scene->batched, wanted->object);
    batch_kind kind = scene->batched.slots.items[self->slot].kind;
    const material_instance *material = world_material(scene, kind.primitive);
    unsigned traits = material->passes.traits;
    if (!evaluation_mesh_make(&self->triangles, wanted, traits & SHADER_USES_SMOOTH_NORMALS, error))
        return false;
    if (material->passes.surface && material->passes.surface->attributes)
        return fail(
            error,
            "cannot bake or evaluate the material \"%s\", since it reads custom vertex attributes",
            material->name);
    if (!material->passes.surface) {
        zero_fields(wanted);
        return true;
    }
    /* The caller's mesh stands in for the object's, so no skin applies to it. */
    kind.inside_out = false;
    const draw_request request = {.scene = scene,
                                  .meshes = &current->gpu->meshes,
                                  .seen = &current->camera,
                                  .writes = output_get(OUTPUT_FIELDS)};
    self->call = draw_describe(&request, kind, material->passes.surface);
    self->call.format = VERTICES_WITH_EXTRAS;
    self->call.deformed = false;
    self->call.splits = 0;

    view_begin_frame(current, 0);
    if (!frame_begin_set(current, 0, error))
        return false;
    current->key.flags &= ~(uint32_t)VARIANT_REFLECTIONS;
    if (!wanted->fields[VENEER_FIELD_COLOR])
        current->key.flags &= ~(uint32_t)(VARIANT_SHADOWS | VARIANT_OCCLUSION);
    return draw_lighting(current, error) && draw_all_fields(self, error);
}

bool veneer_evaluate(veneer_scene *scene, const veneer_evaluation *wanted, veneer_error *error) {
    if (!world_check(scene, error))
        return false;
    gpu_saved saved;
    if (!context_enter(scene->renderer->shared, &saved, error))
        return false;
    const veneer_frame lighting = {LIGHTING_SIDE, LIGHTING_SIDE, .samples = 1,
                                   .camera = wanted->camera, .time = wanted->time};
    evaluator self = {.wanted = wanted};
    bool done = evaluate(&self, scene, &lighting, error);
    evaluation_mesh_destroy(&self.triangles);
    gpu_target_destroy(&self.band);
    return context_leave(&saved, done, scene->graph->path, error);
}
