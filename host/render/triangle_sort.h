/* Indices that draw blended objects' triangles from far to near. */
#pragma once

#include "gpu/buffer.h"
#include "mesh/depth_order.h"
#include "world/camera.h"
#include "world/world.h"

/* Compared by its bytes, so it has no padding. */
typedef struct sorted_object {
    const geometry *packed;
    const depth_order *order;
    float eye[4]; /* in the mesh's space */
} sorted_object;

/* Zero is empty. The indices are kept, and are not sorted again while nothing moves. */
typedef struct triangle_sort {
    gpu_buffer indices;

    ARRAY(depth_order *) orders; /* NULL for a mesh that needs none */
    table orders_by_serial;      /* of a geometry */
    ARRAY(sorted_object) wanted, written;
    size_t index_count, work;
    ARRAY(uint32_t) staged;
    ARRAY(sort_item) spare;
} triangle_sort;

void triangle_sort_begin(triangle_sort *self, const veneer_scene *scene);
/* Gives where the object's indices will start, or VENEER_NONE to draw it as it is stored. Add the
 * nearest objects first: there is a limit to what one frame sorts. */
bool triangle_sort_add(triangle_sort *self, const veneer_scene *scene, const object *each,
                       const projection *seen, uint32_t *first_index, veneer_error *error);
bool triangle_sort_end(triangle_sort *self, const char *label, veneer_error *error);
void triangle_sort_destroy(triangle_sort *self);
