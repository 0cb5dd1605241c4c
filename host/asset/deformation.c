#include "asset/deformation.h"

#include <string.h>

static void add_vector(deform_texels *packed, const float vector[3], uint32_t last) {
    deform_texel *texel = &packed->items[packed->count++];
    memcpy(texel->words, vector, sizeof(float[3]));
    texel->words[3] = last;
}

static bool pack_vertex(const deformable *source, const mesh *ready, const deformation *morphs,
                        uint32_t vertex, deform_texels *packed, veneer_error *error) {
    const influences *skin = source->by.skin ? &source->by.skin[ready->rows[vertex]] : NULL;
    uint32_t pairs = skin ? (influences_count(skin) + 1) / 2 : 0;
    uint32_t first = morphs->first_move ? morphs->first_move[vertex] : 0;
    uint32_t moves = morphs->first_move ? morphs->first_move[vertex + 1] - first : 0;
    if (!ARRAY_RESERVE(*packed, 1 + pairs + 3 * (size_t)moves, error))
        return false;
    packed->items[vertex] = (deform_texel){{(uint32_t)packed->count, pairs, moves, source->flat}};
    if (source->flat)
        add_vector(packed, ready->positions[vertex], 0);
    for (size_t i = 0; i < pairs; i++)
        memcpy(&packed->items[packed->count++], &skin->list[2 * i], sizeof(deform_texel));
    for (uint32_t i = first; i < first + moves; i++) {
        add_vector(packed, morphs->moves[i].position, morphs->moves[i].target);
        add_vector(packed, morphs->moves[i].normal, 0);
        add_vector(packed, morphs->moves[i].tangent, 0);
    }
    return true;
}

bool deformation_pack(const deformable *source, mesh *ready, tangent_source tangents, int uv_set,
                      deform_texels *packed, veneer_error *error) {
    /* The generator of morphed tangents needs the winding that the bind pose has. */
    deformation morphs = {0};
    bool done = (!source->flat || mesh_separate(ready, error)) &&
                deformable_vertex_morphs(source, ready, tangents, uv_set, &morphs, error) &&
                ARRAY_RESERVE(*packed, ready->vertex_count, error);
    packed->count = ready->vertex_count;
    for (uint32_t vertex = 0; done && vertex < ready->vertex_count; vertex++)
        done = pack_vertex(source, ready, &morphs, vertex, packed, error);
    deformation_free(&morphs);
    if (source->inside_out)
        mesh_turn_over(ready);
    for (uint32_t vertex = 0; source->inside_out && vertex < ready->vertex_count; vertex++)
        ready->uv_signs[vertex] = (int8_t)-ready->uv_signs[vertex];
    return done;
}
