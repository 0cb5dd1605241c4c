/* glTF primitives to parts. Only the vertices that a primitive uses are read, since many may share
 * one large accessor. */
#include "base/limits.h"
#include "base/text.h"
#include "gltf/reader.h"

enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 };

/* A part takes as much memory as this many values. */
enum { PART_WORK = 64 };

/* Which of the primitive's indices a corner uses. */
static size_t place_of_corner(size_t mode, size_t corner) {
    size_t triangle = corner / 3, k = corner % 3;
    if (mode == MODE_STRIP)
        return triangle + (k && triangle % 2 ? 3 - k : k);
    if (mode == MODE_FAN)
        return k == 2 ? 0 : triangle + 1 + k;
    return corner;
}

static bool open_indices(gltf *g, const gltf_primitive *primitive, gltf_accessor *indices) {
    const cJSON *reference = gltf_member(g, primitive->json, "indices", cJSON_Number);
    if (primitive->draco) {
        gltf_draco_indices(g, primitive->draco, indices);
        return !g->failed;
    }
    if (!gltf_open_accessor(g, reference, 1, 1, indices))
        return false;
    if (indices->component == GLTF_FLOAT)
        gltf_fail(g, reference, "indices must be integers, but the accessor holds floats");
    return !g->failed;
}

/* Leaves the file's own numbers of the vertices in the mesh's indices. */
static void read_triangles(gltf *g, gltf_primitive *primitive, size_t mode) {
    gltf_accessor indices;
    bool indexed = open_indices(g, primitive, &indices);
    if (primitive->draco)
        mode = MODE_TRIANGLES;
    size_t count = indexed ? indices.count : primitive->element_count;
    if (count < 3 || (mode == MODE_TRIANGLES && count % 3))
        gltf_fail(g, primitive->json, "%zu %s do not make whole triangles", count,
                  indexed ? "indices" : "vertices");
    size_t corners = mode == MODE_TRIANGLES ? count : (count - 2) * 3;
    if (g->build->triangle_count + corners / 3 > LIMIT_TRIANGLES)
        gltf_fail(g, primitive->json, "the triangle count is over the limit of %d",
                  LIMIT_TRIANGLES);
    gltf_spend(g, primitive->json, corners + PART_WORK);
    mesh *made = &primitive->made;
    made->indices = gltf_allocate(g, corners, sizeof *made->indices);
    for (size_t corner = 0; made->indices && corner < corners && !g->failed; corner++) {
        size_t place = place_of_corner(mode, corner);
        uint32_t vertex = indexed ? gltf_read_index(&indices, place) : (uint32_t)place;
        if (vertex >= primitive->element_count)
            gltf_fail(g, primitive->json, "index %u is out of range: there are %zu vertices",
                      vertex, primitive->element_count);
        made->indices[made->index_count++] = vertex;
    }
}

/* Numbers the vertices in the order of their first use. */
static void pick_vertices(gltf *g, gltf_primitive *primitive) {
    mesh *made = &primitive->made;
    size_t elements = primitive->element_count;
    if (elements > g->vertex_number_count && gltf_spend(g, primitive->json, elements)) {
        free(g->vertex_numbers);
        g->vertex_numbers = gltf_allocate(g, elements, sizeof(uint32_t));
        g->vertex_number_count = elements;
    }
    size_t most = elements < made->index_count ? elements : made->index_count;
    primitive->picked = gltf_allocate(g, most, sizeof(uint32_t));
    if (!primitive->picked)
        return;
    uint32_t *numbers = g->vertex_numbers; /* counted from 1 */
    for (size_t corner = 0; corner < made->index_count; corner++) {
        uint32_t element = made->indices[corner];
        if (!numbers[element]) {
            primitive->picked[made->vertex_count] = element;
            numbers[element] = ++made->vertex_count;
        }
        made->indices[corner] = numbers[element] - 1;
    }
    for (size_t i = 0; i < made->vertex_count; i++)
        numbers[primitive->picked[i]] = 0;
}

static void read_attributes(gltf *g, gltf_primitive *primitive, const uint32_t uv_sets[2]) {
    mesh *made = &primitive->made;
    made->positions = (void *)gltf_read_attribute(g, primitive, "POSITION", 3, 3);
    made->normals = (void *)gltf_read_attribute(g, primitive, "NORMAL", 3, 3);
    /* The specification says to ignore tangents that come without normals. */
    if (made->normals)
        made->tangents = (void *)gltf_read_attribute(g, primitive, "TANGENT", 3, 4);
    made->colors = (void *)gltf_read_attribute(g, primitive, "COLOR_0", 3, 4);
    for (int set = 0; set < 2; set++) {
        char name[32];
        text_format(name, sizeof name, "TEXCOORD_%u", uv_sets[set]);
        made->uvs[set] = (void *)gltf_read_attribute(g, primitive, name, 2, 2);
        for (size_t i = 0; made->uvs[set] && i < made->vertex_count; i++)
            made->uvs[set][i][1] = 1 - made->uvs[set][i][1];
    }
}

static bool is_drawn(gltf *g, gltf_primitive *primitive, size_t mode) {
    if (mode > MODE_FAN)
        return gltf_fail(g, primitive->json, "mode %zu is not one of glTF's", mode);
    if (mode < MODE_TRIANGLES) {
        builder_warn(g->build, "points and lines are not drawn");
        return false;
    }
    gltf_accessor positions;
    if (!gltf_open_attribute(g, primitive, "POSITION", 3, 3, &positions)) {
        builder_warn(g->build, "primitives with no POSITION are not drawn");
        return false;
    }
    primitive->element_count = positions.count;
    return true;
}

static bool add_part(gltf *g, gltf_primitive *primitive, uint32_t material) {
    mesh *made = &primitive->made;
    if (!primitive->by.skin && !primitive->by.moves)
        return builder_add_part(g->build, made, material, false);
    made->rows = memory_try(made->vertex_count, sizeof *made->rows, g->error);
    for (uint32_t vertex = 0; made->rows && vertex < made->vertex_count; vertex++)
        made->rows[vertex] = vertex;
    return made->rows &&
           rig_add_deformed_part(g->build, made, &primitive->by, primitive->weights, material);
}

static void read_primitive(gltf *g, const cJSON *json, const float *weights, gltf_item *skin) {
    gltf_require(g, json, "attributes");
    gltf_primitive primitive = {.json = json,
                                .attributes = gltf_member(g, json, "attributes", cJSON_Object),
                                .draco = gltf_extension(g, json, "KHR_draco_mesh_compression"),
                                .weights = weights};
    size_t mode = gltf_size(g, json, "mode", MODE_TRIANGLES);
    if (!is_drawn(g, &primitive, mode))
        return;
    const gltf_item *material = gltf_read_material(g, json);
    read_triangles(g, &primitive, mode);
    pick_vertices(g, &primitive);
    read_attributes(g, &primitive, material->uv_sets);
    gltf_read_custom_attributes(g, &primitive, material->uv_sets);
    primitive.by.row_count = primitive.made.vertex_count;
    if (weights)
        gltf_read_morphs(g, &primitive);
    if (skin && !g->failed)
        gltf_read_skin(g, skin, &primitive);
    if (!g->failed && !add_part(g, &primitive, material->index))
        gltf_fail_at(g, json);
    if (!g->failed)
        gltf_read_variants(g, json, &g->build->made->parts[g->build->made->part_count - 1]);
    mesh_free(&primitive.made);
    deformation_free(&primitive.by);
    free(primitive.picked);
}

/* The specification does not name morph targets, but suggests this place for exporters to do so. */
static void read_target_names(gltf *g, const gltf_item *item, uint32_t first_weight,
                              uint32_t count) {
    model *made = g->build->made;
    const cJSON *extras = cJSON_GetObjectItemCaseSensitive(item->json, "extras");
    const cJSON *names = cJSON_GetObjectItemCaseSensitive(extras, "targetNames");
    const cJSON *name = cJSON_IsArray(names) ? names->child : NULL;
    for (uint32_t i = 0; name && i < count; i++, name = name->next)
        if (cJSON_IsString(name) && gltf_spend(g, name, strlen(name->valuestring)))
            made->weight_names.items[first_weight + i] =
                arena_string(&made->memory, name->valuestring);
}

/* Gives the node its own morph weights and returns them, or NULL if the mesh has no morph
 * targets. */
static const float *read_weights(gltf *g, const gltf_item *item, const cJSON *given,
                                 model_node *target) {
    uint32_t count = gltf_count_targets(g, item);
    target->first_weight = rig_add_weights(g->build, count);
    if (!count)
        return NULL;
    read_target_names(g, item, target->first_weight, count);
    float *weights = g->build->made->weights.items + target->first_weight;
    if (!given)
        given = gltf_member(g, item->json, "weights", cJSON_Array);
    const cJSON *weight = given ? given->child : NULL;
    for (uint32_t i = 0; weight && i < count; i++, weight = weight->next)
        weights[i] = gltf_float(g, weight);
    return weights;
}

bool gltf_read_mesh(gltf *g, gltf_item *item, const cJSON *node, model_node *target) {
    gltf_require(g, item->json, "primitives");
    const cJSON *first = gltf_first(g, item->json, "primitives", cJSON_Array);
    const cJSON *own_weights = gltf_member(g, node, "weights", cJSON_Array);
    const float *weights = read_weights(g, item, own_weights, target);
    gltf_item *skin = gltf_follow(g, node, "skin", GLTF_SKINS);
    if (!gltf_member(g, gltf_member(g, first, "attributes", cJSON_Object), "JOINTS_0", ~0))
        skin = NULL;
    gltf_item posed = {0}, *parts = own_weights || skin ? &posed : item;
    if (!parts->done) {
        parts->first_part = g->build->made->part_count;
        for (const cJSON *json = first; json && !g->failed; json = json->next)
            read_primitive(g, json, weights, skin);
        parts->part_count = g->build->made->part_count - parts->first_part;
        parts->done = true;
    }
    target->first_part = parts->first_part;
    target->part_count = parts->part_count;
    return skin != NULL;
}
