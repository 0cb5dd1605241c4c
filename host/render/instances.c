#include "render/instances.h"

#include "base/parallel.h"
#include "shader/bindings.h"

#include <string.h>

/* The vertex shader fetches these itself. As four instanced attributes they took nearly twice as
 * long on NVIDIA, and llvmpipe's storage buffers hold only two million. */
typedef struct instance {
    affine world_from_local;
    float data[4];
} instance;

enum { FEW_SLOTS = 256, SLOTS_A_JOB = 2048, MAX_STAGED = GPU_LARGEST_PIECE / sizeof(instance) };

static bool make_room(instance_buffers *self, veneer_scene *scene, veneer_error *error) {
    batches *batched = &scene->batched;
    if (self->capacity && batched->slots.count <= self->capacity)
        return true;
    size_t capacity = batched->slots.count + batched->slots.count / 4 + FEW_SLOTS;
    const char *path = scene->graph->path;
    self->capacity = 0;
    if (!gpu_buffer_reserve(&self->transforms, capacity * sizeof(instance), GPU_RARELY_WRITTEN,
                            path, error) ||
        !gpu_buffer_reserve(&self->object_numbers, capacity * sizeof(uint32_t), GPU_RARELY_WRITTEN,
                            path, error))
        return false;
    self->capacity = capacity;
    gpu_texture_destroy(&self->transform_texels);
    gpu_texture_destroy(&self->object_number_texels);
    self->transform_texels = gpu_texture_of_buffer(&self->transforms, GPU_RGBA32F);
    self->object_number_texels = gpu_texture_of_buffer(&self->object_numbers, GPU_R32UI);
    for (size_t i = 0; i < batched->unsent.count; i++)
        batched->unsent.items[i] = true;
    batched->any_unsent = batched->order_unsent = true;
    return true;
}

typedef struct staging_run {
    const veneer_scene *scene;
    const slot *slots;
    instance *staged;
    size_t count;
} staging_run;

/* Neighbouring slots belong to nodes that lie far apart in memory. So the nodes' numbers are
 * gathered first, and their transforms are prefetched. */
static void stage(void *shared, size_t job) {
    enum { AHEAD = 12 };
    const staging_run *run = shared;
    const veneer_scene *scene = run->scene;
    size_t first = job * SLOTS_A_JOB, left = run->count - first;
    size_t count = left < SLOTS_A_JOB ? left : SLOTS_A_JOB;
    uint32_t nodes[SLOTS_A_JOB];
    for (size_t i = 0; i < count; i++) {
        uint32_t index = run->slots[first + i].object;
        nodes[i] =
            index == VENEER_NONE ? 0 : scene->objects.items[index].node; /* a gap is not drawn */
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t later = nodes[i + AHEAD < count ? i + AHEAD : i];
        __builtin_prefetch(world_transform(scene, later));
        __builtin_prefetch(&world_transform(scene, later)->rows[2][3]);
        __builtin_prefetch(&scene->nodes.items[later].data[3]);
        run->staged[first + i].world_from_local = *world_transform(scene, nodes[i]);
        memcpy(run->staged[first + i].data, scene->nodes.items[nodes[i]].data,
               sizeof run->staged->data);
    }
}

static bool send_run(instance_buffers *self, const veneer_scene *scene, gpu_staging *staging,
                     size_t first, size_t count, veneer_error *error) {
    instance few[FEW_SLOTS];
    staging_run run = {scene, scene->batched.slots.items + first, few, count};
    size_t size = count * sizeof(instance);
    if (count <= FEW_SLOTS) {
        stage(&run, 0);
        gpu_buffer_write(&self->transforms, first * sizeof(instance), few, size);
        return true;
    }
    run.staged = gpu_staging_take(staging, size, scene->graph->path, error);
    if (!run.staged)
        return false;
    parallel_for((count + SLOTS_A_JOB - 1) / SLOTS_A_JOB, stage, &run);
    gpu_staging_copy(staging, run.staged, size, &self->transforms, first * sizeof(instance));
    return true;
}

static bool send_transforms(instance_buffers *self, veneer_scene *scene, gpu_staging *staging,
                            veneer_error *error) {
    batches *batched = &scene->batched;
    size_t count = batched->slots.count;
    for (size_t first = 0; first < count;) {
        size_t end = first;
        while (end < count && end - first < MAX_STAGED && batched->unsent.items[end / CULL_FAN])
            end += CULL_FAN;
        if (end == first) {
            first += CULL_FAN;
            continue;
        }
        if (!send_run(self, scene, staging, first, (end < count ? end : count) - first, error))
            return false;
        for (; first < end; first += CULL_FAN)
            batched->unsent.items[first / CULL_FAN] = false;
    }
    batched->any_unsent = false;
    return true;
}

static void send_numbers(instance_buffers *self, batches *batched) {
    uint32_t *numbers = memory_take(batched->slots.count, sizeof *numbers);
    for (size_t i = 0; i < batched->slots.count; i++)
        numbers[i] = batched->slots.items[i].object;
    gpu_buffer_write(&self->object_numbers, 0, numbers, batched->slots.count * sizeof *numbers);
    free(numbers);
    batched->order_unsent = false;
}

bool instances_send(instance_buffers *self, veneer_scene *scene, gpu_staging *staging,
                    bool with_numbers, veneer_error *error) {
    if (!make_room(self, scene, error) ||
        (scene->batched.any_unsent && !send_transforms(self, scene, staging, error)))
        return false;
    if (with_numbers && scene->batched.order_unsent)
        send_numbers(self, &scene->batched);
    gpu_texture_bind(UNIT_INSTANCES, self->transform_texels, (gpu_sampler){0});
    gpu_texture_bind(UNIT_OBJECT_NUMBERS, self->object_number_texels, (gpu_sampler){0});
    return true;
}

void instances_destroy(instance_buffers *self) {
    gpu_texture_destroy(&self->transform_texels);
    gpu_texture_destroy(&self->object_number_texels);
    gpu_buffer_destroy(&self->transforms);
    gpu_buffer_destroy(&self->object_numbers);
}
