#include "render/triangle_sort.h"

#include <cglm/cglm.h>
#include <string.h>

/* The work that one frame spends on sorting, in triangles. A sorted object needs a draw call of its
 * own, which counts as OBJECT_WORK more. */
enum { MAX_WORK = 1 << 18, OBJECT_WORK = 256 };

static void forget_orders(triangle_sort *self) {
    while (self->orders.count)
        depth_order_free(self->orders.items[--self->orders.count]);
    table_free(&self->orders_by_serial);
    self->written.count = 0;
}

void triangle_sort_begin(triangle_sort *self, const veneer_scene *scene) {
    self->wanted.count = self->index_count = self->work = 0;
    /* With more orders than primitives, some belong to meshes that edits have replaced. */
    if (self->orders.count > scene->primitives.count)
        forget_orders(self);
}

static bool make_order(const geometry *packed, depth_order **order, veneer_error *error) {
    mesh triangles = {.vertex_count = packed->vertex_count,
                      .index_count = packed->index_count,
                      .indices = packed->indices,
                      .positions = memory_try(packed->vertex_count, sizeof(float[3]), error)};
    if (!triangles.positions)
        return false;
    for (uint32_t i = 0; i < packed->vertex_count; i++)
        memcpy(triangles.positions[i], packed->vertices[i].position, sizeof(float[3]));
    bool convex = mesh_is_convex(&triangles);
    *order = convex ? NULL : depth_order_make(&triangles, error);
    free(triangles.positions);
    return convex || *order;
}

static bool find_order(triangle_sort *self, const asset *held, depth_order **order,
                       veneer_error *error) {
    const size_t *known = table_find(&self->orders_by_serial, &held->serial, sizeof held->serial);
    if (known) {
        *order = self->orders.items[*known];
        return true;
    }
    if (!make_order(held->data, order, error))
        return false;
    table_put(&self->orders_by_serial, &held->serial, sizeof held->serial, self->orders.count);
    *ARRAY_PUSH(self->orders) = *order;
    return true;
}

bool triangle_sort_add(triangle_sort *self, const veneer_scene *scene, const object *each,
                       const projection *seen, uint32_t *first_index, veneer_error *error) {
    *first_index = VENEER_NONE;
    const asset *held = scene->primitives.items[each->primitive].packed;
    depth_order *order = NULL;
    if (self->work < MAX_WORK && !find_order(self, held, &order, error))
        return false;
    if (!order || affine_determinant(world_transform(scene, each->node)) == 0)
        return true;
    mat4 matrix;
    affine_to_columns(world_transform(scene, each->node), (float *)matrix);
    glm_mat4_inv(matrix, matrix);
    vec4 eye;
    glm_vec4((float *)(seen->view.orthographic ? seen->axes[2] : seen->view.position),
             seen->view.orthographic ? 0 : 1, eye);
    glm_mat4_mulv(matrix, eye, eye);

    const geometry *packed = held->data;
    *ARRAY_PUSH(self->wanted) = (sorted_object){packed, order, {eye[0], eye[1], eye[2], eye[3]}};
    *first_index = (uint32_t)self->index_count;
    self->index_count += packed->index_count;
    self->work += packed->index_count / 3 + OBJECT_WORK;
    return true;
}

bool triangle_sort_end(triangle_sort *self, const char *label, veneer_error *error) {
    size_t size = self->wanted.count * sizeof(sorted_object);
    if (!size || (self->wanted.count == self->written.count &&
                  memcmp((char *)self->wanted.items, (char *)self->written.items, size) == 0))
        return true;
    self->written.count = 0;
    if (!ARRAY_RESERVE(self->staged, self->index_count, error) ||
        !ARRAY_RESERVE(self->spare, self->index_count / 3 * 2, error) ||
        !gpu_buffer_reserve(&self->indices, self->staged.capacity * sizeof(uint32_t),
                            GPU_OFTEN_WRITTEN, label, error))
        return false;
    uint32_t *next = self->staged.items;
    for (size_t i = 0; i < self->wanted.count; i++) {
        const sorted_object *each = &self->wanted.items[i];
        depth_order_write(each->order, each->eye, each->packed->indices, self->spare.items, next);
        next += each->packed->index_count;
        *ARRAY_PUSH(self->written) = *each;
    }
    gpu_buffer_write(&self->indices, 0, self->staged.items, self->index_count * sizeof(uint32_t));
    return true;
}

void triangle_sort_destroy(triangle_sort *self) {
    forget_orders(self);
    gpu_buffer_destroy(&self->indices);
    void *arrays[] = {self->orders.items, self->wanted.items, self->written.items,
                      self->staged.items, self->spare.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
}
