/* Morph targets' positions, normals and tangents. */
#include "gltf/reader.h"

#include <string.h>

uint32_t gltf_count_targets(gltf *g, const gltf_item *item) {
    int most = 0;
    for (const cJSON *primitive = gltf_first(g, item->json, "primitives", cJSON_Array); primitive;
         primitive = primitive->next) {
        int count = cJSON_GetArraySize(gltf_member(g, primitive, "targets", cJSON_Array));
        most = count > most ? count : most;
        gltf_spend(g, primitive, (uint64_t)count);
    }
    return g->failed ? 0 : (uint32_t)most;
}

/* Three floats a vertex, `pitch` apart, or NULL. Directions that are not finite are zeroed. */
static float *read_moves(gltf *g, const gltf_primitive *primitive, const cJSON *target,
                         const char *name, int pitch) {
    gltf_accessor accessor;
    if (!gltf_open_accessor(g, gltf_member(g, target, name, cJSON_Number), 3, pitch, &accessor))
        return NULL;
    float *moves = gltf_read_vertices(g, primitive, &accessor, pitch, 0);
    for (size_t i = 0; moves && i < primitive->made.vertex_count; i++) {
        float *move = moves + i * (size_t)pitch;
        if (all_finite(move, 3))
            continue;
        if (strcmp(name, "POSITION") == 0)
            gltf_fail(g, accessor.json, "the POSITION of vertex %u is not a finite number",
                      primitive->picked[i]);
        memset(move, 0, 3 * sizeof *move);
    }
    return moves;
}

static void read_target(gltf *g, const gltf_primitive *primitive, const cJSON *target,
                        uint32_t number, move_list *moves) {
    const mesh *made = &primitive->made;
    float *positions = read_moves(g, primitive, target, "POSITION", 3);
    float *normals = made->normals ? read_moves(g, primitive, target, "NORMAL", 3) : NULL;
    float *tangents = made->tangents ? read_moves(g, primitive, target, "TANGENT", 4) : NULL;
    bool any = positions || normals || tangents;
    for (size_t vertex = 0; any && vertex < made->vertex_count && !g->failed; vertex++) {
        morph_move move = {.row = (uint32_t)vertex, .target = number};
        for (size_t i = 0; i < 3; i++) {
            move.position[i] = positions ? positions[3 * vertex + i] : 0;
            move.normal[i] = normals ? normals[3 * vertex + i] : 0;
            move.tangent[i] = tangents ? tangents[4 * vertex + i] : 0;
        }
        if (!move_list_add(moves, &move, g->error))
            gltf_fail_at(g, target);
    }
    free(positions);
    free(normals);
    free(tangents);
}

void gltf_read_morphs(gltf *g, gltf_primitive *primitive) {
    move_list moves = {0};
    for (const cJSON *target = gltf_first(g, primitive->json, "targets", cJSON_Array);
         target && !g->failed; target = target->next)
        read_target(g, primitive, target, primitive->by.target_count++, &moves);
    if (!g->failed && !deformation_set_moves(&primitive->by, &moves, g->error))
        gltf_fail_at(g, primitive->json);
    free(moves.items);
}
