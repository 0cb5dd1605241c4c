/* Beside crashes and leaks, this looks for a scanner that disagrees with cJSON, and for a graph
 * that breaks the promises of scene.h. */
#include "scene/scene.h"

#include <assert.h>
#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void ignore(void *user, const char *message) {
    (void)user;
    assert(*message);
}

static void check_graph(const scene_graph *graph) {
    for (size_t i = 0; i < graph->node_count; i++) {
        const scene_node *node = &graph->nodes[i];
        assert(node->parent == VENEER_NONE || node->parent < i);
        assert(node->mesh == VENEER_NONE || node->mesh < graph->mesh_count);
        assert(node->material == VENEER_NONE || node->material < graph->material_count);
        assert(isfinite(affine_determinant(&node->parent_from_local)));
    }
    for (size_t i = 0; i < graph->light_count; i++)
        assert(graph->lights[i].inner_radians <= graph->lights[i].outer_radians);
    for (size_t i = 0; i < graph->material_count; i++) {
        veneer_error error = {0};
        assert(*graph->materials[i].plugin);
        scene_locate(graph, graph->materials[i].place, &error);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    veneer_error first = {0};
    /* Both ways of handling errors get their share of the inputs. */
    faults errors = {.first = &first, .report = size % 2 ? ignore : NULL};
    scene_graph *graph = scene_parse((const char *)bytes, size, "/nowhere/room.json", &errors);
    assert(graph || errors.count);
    /* What cJSON refuses after the scanner has passed it would be reported as a lack of memory. */
    assert(first.cause != VENEER_SYSTEM_FAULT);
    if (graph)
        check_graph(graph);
    scene_free(graph);
    return 0;
}
