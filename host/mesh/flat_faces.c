#include "mesh/flat_faces.h"

#include "base/memory.h"
#include "base/sort.h"

#include <cglm/vec3.h>

enum { MAX_FACES = 4096 };

/* The normals of a flat triangle agree to within a degree. */
static const float MIN_COSINE = 0.9998f;

static float size_if_flat(const mesh *triangles, const uint32_t corners[3]) {
    float squared = 0;
    for (int i = 0; i < 3; i++) {
        uint32_t from = corners[i], to = corners[(i + 1) % 3];
        if (glm_vec3_dot(triangles->normals[from], triangles->normals[to]) < MIN_COSINE)
            return 0;
        squared = glm_max(squared,
                          glm_vec3_distance2(triangles->positions[from], triangles->positions[to]));
    }
    return sqrtf(squared);
}

static flat_face face_of(const mesh *triangles, const uint32_t corners[3]) {
    flat_face face = {.size = size_if_flat(triangles, corners)};
    for (int i = 0; i < 3; i++)
        glm_vec3_copy(triangles->positions[corners[i]], face.corners[i]);
    return face;
}

bool mesh_find_flat_faces(const mesh *triangles, float min_size, flat_faces *found,
                          veneer_error *error) {
    ARRAY(sort_item) order = {0};
    for (uint32_t first = 0; first < triangles->index_count; first += 3) {
        float size = size_if_flat(triangles, triangles->indices + first);
        if (size > min_size)
            *ARRAY_PUSH(order) = (sort_item){sort_key_of(-size), first};
    }
    *found = (flat_faces){0};
    if (!order.items)
        return true;
    uint32_t count = (uint32_t)order.count;
    found->count = count < MAX_FACES ? count : MAX_FACES;
    sort_item *spare = memory_try(count, sizeof *spare, error);
    if (spare) {
        sort_items(order.items, spare, count);
        found->items = memory_try(found->count, sizeof *found->items, error);
    }
    for (uint32_t i = 0; found->items && i < found->count; i++)
        found->items[i] = face_of(triangles, triangles->indices + order.items[i].value);
    free(spare);
    free(order.items);
    return found->items != NULL;
}
