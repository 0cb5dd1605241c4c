#include "render/rays/capture.h"

#include "base/parallel.h"
#include "gpu/feedback.h"
#include "render/material_use.h"
#include "render/uniform_blocks.h"

/* As in shaders/host/rays/capture.glsl. */
enum { PLAIN_STRIDE = 4, STRIDE_WITH_VARYINGS = 16 };
/* Of vertices and attributes together. That is 384 MiB, or 1.6 million plain triangles. */
enum { MAX_TEXELS = 24 << 20 };
/* Tessellation gives an unknown count of triangles. All such objects together may have this many,
 * and they are tessellated for a picture of at most this height. */
enum { MAX_TESSELLATED = 300000, TESSELLATED_HEIGHT = 400 };

static const material_pass *surface_of(const frame *current, const ray_object *each) {
    return world_material(current->scene, each->primitive)->passes.surface;
}

static uint32_t stride_of(const material_pass *pass) {
    return pass->varyings ? STRIDE_WITH_VARYINGS : PLAIN_STRIDE;
}

static bool is_deformed(const frame *current, const ray_object *each) {
    return current->scene->primitives.items[each->primitive].deformed;
}

/* In texels of the two buffers. */
typedef struct capture_size {
    size_t vertices, attributes;
} capture_size;

static void add_triangles(capture_size *size, size_t count, uint32_t stride) {
    size->vertices += 3 * count;
    size->attributes += 3 * count * stride;
}

/* The choice does not depend on whether attributes are wanted, so neither do the shadows. An object
 * that is over the limit keeps its mesh as a stand-in, unless that is only a bind pose. */
static capture_size choose_objects(const frame *current) {
    ray_scene *self = &current->gpu->rays;
    capture_size size = {0};
    uint32_t tessellated_stride = 0;
    for (ray_object *each = self->objects.items; each < self->objects.items + self->objects.count;
         each++) {
        const material_pass *pass = surface_of(current, each);
        if (!pass->moves_vertices && !is_deformed(current, each))
            continue;
        uint32_t stride = stride_of(pass);
        capture_size grown = size;
        add_triangles(&grown, pass->tessellates ? 0 : each->triangle_count, stride);
        if (grown.vertices + grown.attributes > MAX_TEXELS) {
            each->flags = is_deformed(current, each) ? 0 : each->flags | RAY_ONE_SIDED;
            continue;
        }
        size = grown;
        if (pass->tessellates && stride > tessellated_stride)
            tessellated_stride = stride;
        *ARRAY_PUSH(self->captures) = (captured_object){.object = each};
    }
    if (tessellated_stride)
        add_triangles(&size, MAX_TESSELLATED, tessellated_stride);
    return size;
}

/* How many captures one draw call can take, as its instances. */
static uint32_t count_instances(const frame *current, const captured_object *first) {
    const ray_scene *self = &current->gpu->rays;
    const slot *slots = current->scene->batched.slots.items;
    const ray_object *leader = first->object;
    uint32_t count = 1, key = batch_kind_key(slots[leader->slot].kind);
    while (!surface_of(current, leader)->tessellates &&
           first + count < self->captures.items + self->captures.count &&
           first[count].object->slot == leader->slot + count &&
           batch_kind_key(slots[leader->slot + count].kind) == key)
        count++;
    return count;
}

typedef struct capturing {
    const frame *current;
    const output *writes;
    gpu_feedback feedback;
    capture_size used;
    uint32_t tessellated; /* triangles so far */
} capturing;

static void note_captured(capturing *self, captured_object *each, const draw *call,
                          uint32_t triangle_count, uint32_t stride) {
    ray_object *own = each->object;
    own->flags |= RAY_CAPTURED | (call->raster.clockwise ? RAY_CLOCKWISE : 0);
    own->shape = &each->shape;
    own->triangle_count = triangle_count;
    own->stride = stride;
    each->first_vertex = self->used.vertices;
    each->first_attribute = self->used.attributes;
    add_triangles(&self->used, triangle_count, stride);
}

static bool draw_instances(capturing *self, captured_object *first, uint32_t count,
                           veneer_error *error) {
    const frame *current = self->current;
    ray_scene *rays = &current->gpu->rays;
    const slot_range range = {first->object->slot, count,
                              current->scene->batched.slots.items[first->object->slot].kind};
    /* An unmirrored view leaves the winding that the triangles have in world space. */
    const draw_request wanted = {.scene = current->scene,
                                 .meshes = &current->gpu->meshes,
                                 .seen = &(projection){.mirrored = false},
                                 .writes = self->writes};
    const draw call = draw_describe(&wanted, range.kind, surface_of(current, first->object));
    const variant *program = material_find_program(current, self->writes, &call, error);
    if (!program)
        return false;
    gpu_program_use(program->program);
    if (!material_set_uniforms(current, self->writes, &call, program, &rays->dependencies, error))
        return false;
    rays->dependencies |= call.pass->shape_follows_view ? DEPENDS_ON_CAMERA : 0;

    uint32_t stride = stride_of(call.pass);
    uint32_t triangles = call.pass->tessellates ? MAX_TESSELLATED - self->tessellated
                                                : first->object->triangle_count;
    size_t room = sizeof(bvh_texel) * 3 * triangles * count;
    bool has_attributes = self->writes->flags & VARIANT_CAPTURES_ATTRIBUTES;
    const gpu_feedback_range ranges[] = {
        {&rays->captured_vertices, self->used.vertices * sizeof(bvh_texel), room},
        {&rays->captured_attributes, self->used.attributes * sizeof(bvh_texel), room * stride}};
    const gpu_command command = draw_command_for(&wanted, &call, &range);
    gpu_layout_use(current->gpu->meshes.stores[call.format].layout);
    gpu_feedback_begin(&self->feedback, ranges, has_attributes ? 2 : 1);
    gpu_draw(draw_prepare_primitive(&call), &command);
    gpu_feedback_end(&self->feedback);
    current->own->stats.draw_calls++;
    if (call.pass->tessellates) {
        uint32_t written = gpu_feedback_count(&self->feedback);
        if (written == triangles)
            return true; /* it has overflowed, and keeps its mesh */
        self->tessellated += triangles = written;
    }
    for (uint32_t i = 0; i < count; i++)
        note_captured(self, &first[i], &call, triangles, stride);
    return true;
}

static bool draw_all(capturing *self, veneer_error *error) {
    const frame *current = self->current;
    const ray_scene *rays = &current->gpu->rays;
    view_block seen = view_block_of(&current->camera);
    float shrink = fmaxf(seen.size[1] / TESSELLATED_HEIGHT, 1);
    seen.size[0] /= shrink;
    seen.size[1] /= shrink;
    gpu_buffer block = {0};
    bool drawn = gpu_buffer_replace(&block, &seen, sizeof seen, "the ray scene", error);
    if (drawn)
        view_block_bind(&block, 0);
    gpu_target_bind(&rays->map_canvas); /* nothing is drawn to it, but a draw needs a target */
    for (size_t i = 0, count = 0; drawn && i < rays->captures.count; i += count) {
        count = count_instances(current, &rays->captures.items[i]);
        drawn = draw_instances(self, &rays->captures.items[i], (uint32_t)count, error);
    }
    gpu_buffer_destroy(&block);
    return drawn;
}

typedef struct building {
    captured_object *captures;
    const bvh_vertex *vertices;
} building;

/* A BVH that finds no memory stays empty. */
static void build_shape(void *shared, size_t index) {
    const building *self = shared;
    captured_object *each = &self->captures[index];
    uint32_t count = each->object->triangle_count;
    if (each->object->flags & RAY_CAPTURED)
        bvh_of_triangles(self->vertices + each->first_vertex, 3 * count, NULL, count, &each->shape,
                         &(veneer_error){0});
}

static bool build_shapes(ray_scene *self, size_t vertex_count, veneer_error *error) {
    bvh_vertex *vertices = memory_try(vertex_count, sizeof *vertices, error);
    if (!vertices)
        return false;
    gpu_buffer_read(&self->captured_vertices, 0, vertices, vertex_count * sizeof *vertices);
    parallel_for(self->captures.count, build_shape, &(building){self->captures.items, vertices});
    free(vertices);
    for (size_t i = 0; i < self->captures.count; i++)
        if (self->captures.items[i].object->flags & RAY_CAPTURED &&
            !self->captures.items[i].shape.texels)
            return fail_system(error, "out of memory for the BVH of an animated object");
    return true;
}

bool capture_objects(const frame *current, bool with_attributes, veneer_error *error) {
    ray_scene *rays = &current->gpu->rays;
    capture_size size = choose_objects(current);
    if (!rays->captures.count)
        return true;
    const char *path = current->scene->graph->path;
    capturing self = {current, .writes = output_get(with_attributes ? OUTPUT_CAPTURED_ATTRIBUTES
                                                                    : OUTPUT_CAPTURED_VERTICES)};
    bool done = gpu_buffer_reserve(&rays->captured_vertices, size.vertices * sizeof(bvh_texel),
                                   GPU_READ_BACK, path, error) &&
                gpu_buffer_reserve(&rays->captured_attributes,
                                   with_attributes * size.attributes * sizeof(bvh_texel),
                                   GPU_RARELY_WRITTEN, path, error) &&
                draw_all(&self, error);
    gpu_feedback_destroy(&self.feedback);
    return done && build_shapes(rays, self.used.vertices, error);
}

void capture_release(ray_scene *self) {
    for (size_t i = 0; i < self->captures.count; i++)
        free(self->captures.items[i].shape.texels);
    self->captures.count = 0;
}
