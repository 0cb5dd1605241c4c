#include "render/scene.h"

#include <string.h>

/* The vertex shader fetches these itself. As four instanced attributes they took nearly twice as
 * long on NVIDIA, and llvmpipe's storage buffers hold only two million. */
typedef struct instance {
    affine world_from_local;
    float data[4];
} instance;

enum { STAGED_INSTANCES = 1024 * CULL_FAN };
enum { INSTANCES_UNIT = ENVIRONMENT_FIRST_UNIT + ENVIRONMENT_UNIT_COUNT, OBJECT_NUMBERS_UNIT };

/* On llvmpipe an instance costs more than a tiny mesh. So one that is used very often is stored as
 * many times as make up this many corners. On a GPU that is a third slower. */
enum { BUNDLE_CORNERS = 1024, LEAST_BUNDLES = 8 };

static void choose_copies(veneer_scene *scene) {
    uint32_t *uses = memory_take(scene->geometries.count, sizeof *uses);
    for (uint32_t i = 0, count = gpu_is_software() ? scene->object_count : 0; i < count; i++)
        uses[scene->objects[i].geometry]++;
    bool any = false;
    for (uint32_t i = 0; i < scene->geometries.count; i++) {
        const geometry *packed = scene_geometry_at(scene, i);
        uint32_t size =
            packed->index_count > packed->vertex_count ? packed->index_count : packed->vertex_count;
        uint32_t copies = BUNDLE_CORNERS / (size + 1);
        bool pays = copies > 1 && uses[i] >= copies * LEAST_BUNDLES;
        scene->geometries.items[i].copies = pays ? copies : 1;
        any |= pays;
    }
    if (any)
        text_add(&scene->shadings.defines, "#define VN_COPIES\n");
    free(uses);
}

typedef struct totals {
    size_t vertices, extras, indices;
} totals;

/* Meshes with extras come first, so that one vertex number serves both buffers. */
static totals lay_out(veneer_scene *scene) {
    totals sum = {0};
    for (int with_extras = 1; with_extras >= 0; with_extras--) {
        for (uint32_t i = 0; i < scene->geometries.count; i++) {
            const geometry *packed = scene_geometry_at(scene, i);
            if ((packed->extras != NULL) != with_extras)
                continue;
            scene_geometry *placed = &scene->geometries.items[i];
            placed->first_vertex = (uint32_t)sum.vertices;
            placed->first_index = (uint32_t)sum.indices;
            sum.vertices += (size_t)packed->vertex_count * placed->copies;
            sum.indices += (size_t)packed->index_count * placed->copies;
        }
        sum.extras = with_extras ? sum.vertices : sum.extras;
    }
    return sum;
}

static void write_geometry(pool *self, const geometry *packed, size_t first_vertex,
                           size_t first_index) {
    gpu_buffer_write(&self->vertices, first_vertex * sizeof(packed_vertex), packed->vertices,
                     packed->vertex_count * sizeof(packed_vertex));
    gpu_buffer_write(&self->indices, first_index * sizeof(uint32_t), packed->indices,
                     packed->index_count * sizeof(uint32_t));
    if (packed->extras)
        gpu_buffer_write(&self->extras, first_vertex * sizeof(packed_extras), packed->extras,
                         packed->vertex_count * sizeof(packed_extras));
}

/* Each vertex says which copy of how many it is in, as shaders/host/attributes.glsl reads it. */
static void write_copies(pool *self, const scene_geometry *placed, const geometry *packed) {
    geometry copy = *packed;
    copy.vertices = memory_take(packed->vertex_count, sizeof *copy.vertices);
    copy.indices = memory_take(packed->index_count, sizeof *copy.indices);
    for (uint32_t number = 0; number < placed->copies; number++) {
        for (uint32_t v = 0; v < packed->vertex_count; v++) {
            copy.vertices[v] = packed->vertices[v];
            copy.vertices[v].normal[3] *= (int16_t)placed->copies;
            copy.vertices[v].tangent[3] *= (int16_t)(number + 1);
        }
        for (uint32_t i = 0; i < packed->index_count; i++)
            copy.indices[i] = packed->indices[i] + number * packed->vertex_count;
        write_geometry(self, &copy, placed->first_vertex + number * packed->vertex_count,
                       placed->first_index + number * packed->index_count);
    }
    free(copy.vertices);
    free(copy.indices);
}

static void make_layouts(pool *self) {
    const gpu_stream streams[] = {
        {&self->vertices,
         sizeof(packed_vertex),
         {{0, 3, GPU_FLOAT, offsetof(packed_vertex, position)},
          {1, 4, GPU_SNORM16, offsetof(packed_vertex, normal)},
          {2, 4, GPU_SNORM16, offsetof(packed_vertex, tangent)},
          {3, 2, GPU_FLOAT, offsetof(packed_vertex, uv)}}},
        {&self->extras,
         sizeof(packed_extras),
         {{4, 2, GPU_FLOAT, offsetof(packed_extras, uv2)},
          {5, 4, GPU_UNORM16, offsetof(packed_extras, color)}}},
    };
    self->layouts[0] = gpu_layout_create(streams, COUNT_OF(streams) - 1, &self->indices);
    self->layouts[1] = gpu_layout_create(streams, COUNT_OF(streams), &self->indices);
}

bool pool_create(veneer_scene *scene, veneer_error *error) {
    pool *self = &scene->buffers;
    const char *path = scene->graph->path;
    choose_copies(scene);
    totals sum = lay_out(scene);
    if (sum.vertices > INT32_MAX || sum.indices > INT32_MAX)
        return fail(error, "%s: its meshes have %zu triangles, over the limit of %d in one scene",
                    path, sum.indices / 3, INT32_MAX / 3);
    size_t count = scene->object_count;
    const struct {
        gpu_buffer *buffer;
        size_t size;
    } wanted[] = {
        {&self->vertices, sum.vertices * sizeof(packed_vertex)},
        {&self->extras, sum.extras * sizeof(packed_extras)},
        {&self->indices, sum.indices * sizeof(uint32_t)},
        {&self->instances, count * sizeof(instance)},
        {&self->object_numbers, count * sizeof(uint32_t)},
    };
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        if (!gpu_buffer_reserve(wanted[i].buffer, wanted[i].size, GPU_RARELY_WRITTEN, path, error))
            return false;
    for (uint32_t i = 0; i < scene->geometries.count; i++) {
        const scene_geometry *placed = &scene->geometries.items[i];
        if (placed->copies > 1)
            write_copies(self, placed, scene_geometry_at(scene, i));
        else
            write_geometry(self, scene_geometry_at(scene, i), placed->first_vertex,
                           placed->first_index);
    }
    make_layouts(self);
    self->instance_texels = gpu_texture_of_buffer(&self->instances, GPU_RGBA32F);
    self->object_number_texels = gpu_texture_of_buffer(&self->object_numbers, GPU_R32UI);
    self->staging =
        memory_take(count < STAGED_INSTANCES ? count : STAGED_INSTANCES, sizeof(instance));
    return true;
}

void pool_destroy(pool *self) {
    gpu_buffer *buffers[] = {&self->vertices,  &self->extras,         &self->indices,
                             &self->instances, &self->object_numbers, &self->commands};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        gpu_buffer_destroy(buffers[i]);
    gpu_layout_destroy(&self->layouts[0]);
    gpu_layout_destroy(&self->layouts[1]);
    gpu_texture_destroy(&self->instance_texels);
    gpu_texture_destroy(&self->object_number_texels);
    free(self->staging);
    self->staging = NULL;
}

static void send_slots(veneer_scene *scene, uint32_t first, uint32_t end) {
    instance *staged = scene->buffers.staging;
    for (uint32_t slot = first; slot < end; slot++, staged++) {
        uint32_t node = scene->objects[scene->batched.object_in_slot[slot]].node;
        staged->world_from_local = scene->tree.world_from_local[node];
        memcpy(staged->data, scene->graph->nodes[scene->tree.nodes[node].scene_node].data,
               sizeof staged->data);
    }
    gpu_buffer_write(&scene->buffers.instances, first * sizeof *staged, scene->buffers.staging,
                     (end - first) * sizeof *staged);
}

bool pool_send(veneer_scene *scene, veneer_error *error) {
    batches *batched = &scene->batched;
    uint32_t count = scene->object_count;
    for (uint32_t first = 0; batched->any_unsent && first < count;) {
        uint32_t end = first;
        for (; end < count && end - first < STAGED_INSTANCES && batched->unsent[end / CULL_FAN];
             end += CULL_FAN)
            batched->unsent[end / CULL_FAN] = false;
        if (end > first)
            send_slots(scene, first, end < count ? end : count);
        first = end > first ? end : first + CULL_FAN;
    }
    if (batched->order_unsent)
        gpu_buffer_write(&scene->buffers.object_numbers, 0, batched->object_in_slot,
                         count * sizeof(uint32_t));
    batched->any_unsent = batched->order_unsent = false;
    gpu_texture_bind(INSTANCES_UNIT, scene->buffers.instance_texels, (gpu_sampler){0});
    gpu_texture_bind(OBJECT_NUMBERS_UNIT, scene->buffers.object_number_texels, (gpu_sampler){0});
    if (batched->command_count == batched->draw_count)
        return true;
    /* Kept near the size in use, since a driver may copy all of a buffer to change a part. */
    gpu_buffer *commands = &scene->buffers.commands;
    size_t size = batched->command_count * sizeof(gpu_command);
    if (size > commands->size &&
        !gpu_buffer_reserve(commands, 2 * size, GPU_OFTEN_WRITTEN, scene->graph->path, error))
        return false;
    gpu_buffer_write(commands, 0, batched->commands, size);
    return true;
}
