/* Systematic sampling: the triangles' areas are laid end to end, and a sample is taken at even
 * steps along them. Morton order makes that even in space too. */
#include "reduce/samples.h"

#include "reduce/morton.h"

/* The R2 sequence (Roberts, 2018) spreads several samples evenly within one triangle. */
static const double R2_STEPS[2] = {0.7548776662466927, 0.5698402909980532};

static sample make_sample(const mesh *dense, uint32_t triangle, uint32_t number) {
    double u = number * R2_STEPS[0] + 0.5, v = number * R2_STEPS[1] + 0.5;
    u -= floor(u);
    v -= floor(v);
    double weights[3] = {fabs(1 - u - v), u + v > 1 ? 1 - u : u, u + v > 1 ? 1 - v : v};
    vector position = {0};
    for (uint32_t i = 0; i < 3; i++)
        position = vector_add(position, corner_position(dense, 3 * triangle + i), weights[i]);
    sample made = {0};
    vector_store(position, made.position);
    vector_store(vector_unit(triangle_area_vector(dense, triangle)), made.normal);
    return made;
}

bool samples_scatter(const mesh *dense, uint32_t count, sample_list *made, veneer_error *error) {
    *made = (sample_list){memory_try(count, sizeof *made->items, error), 0};
    sort_item *order = made->items ? morton_sort(dense, error) : NULL;
    if (!order)
        return false;
    double step = mesh_area(dense) / count, passed = 0;
    for (uint32_t i = 0; i < dense->index_count / 3; i++) {
        passed += vector_length(triangle_area_vector(dense, order[i].value));
        for (; made->count < count && (made->count + 0.5) * step < passed; made->count++)
            made->items[made->count] = make_sample(dense, order[i].value, made->count);
    }
    free(order);
    return true;
}
