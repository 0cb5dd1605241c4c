#include "gltf_write/meshes.h"

#include "base/parallel.h"
#include "gltf_write/skins.h"

#include <assert.h>
#include <math.h>

/* A part as it is written. */
typedef struct ready_part {
    mesh triangles; /* in the bind pose; its own copy if it has tangents */
    bool is_copy;
    deformation morphs; /* with a row for each vertex */
    veneer_error *error;
} ready_part;

typedef struct mesh_writer {
    document *out;
    ready_part *parts;
} mesh_writer;

/* The UV set that tangents follow. */
static int tangent_uv_set(const model_material *material) {
    const role_value *normal = &material->roles[VENEER_ROLE_NORMAL_MAP];
    const role_value *height = &material->roles[VENEER_ROLE_HEIGHT_MAP];
    return normal->stated ? normal->texture.uv_set : height->stated ? height->texture.uv_set : 0;
}

static void prepare_part(void *shared, size_t index) {
    const mesh_writer *writer = shared;
    const model_part *part = &writer->out->source->parts[index];
    ready_part *ready = &writer->parts[index];
    const mesh *given = part->deformed ? &part->deformed->bind : &part->triangles;
    int uv_set = tangent_uv_set(&writer->out->source->materials[part->material]);
    veneer_error error;
    ready->is_copy = given->tangents || given->uvs[uv_set];
    if (!ready->is_copy)
        ready->triangles = *given;
    bool done =
        !ready->is_copy || (mesh_copy(given, &ready->triangles, &error) &&
                            mesh_make_tangents(&ready->triangles, TANGENTS_AUTO, uv_set, &error));
    if (done && part->deformed)
        done = deformable_vertex_morphs(part->deformed, &ready->triangles, TANGENTS_AUTO, uv_set,
                                        &ready->morphs, &error);
    if (!done)
        *(ready->error = memory_take(1, sizeof error)) = error;
}

static void put_attribute(document *out, text *json, const char *name, accessor_desc desc) {
    desc.target = TARGET_VERTICES;
    put_json(json, "\"%s\":%u", name, document_add_accessor(out, &desc));
}

/* glTF's V points down. */
static void put_uvs(document *out, text *json, const char *name, const float (*uvs)[2],
                    size_t count) {
    float(*flipped)[2] = document_allocate(out, count, sizeof *flipped);
    for (size_t i = 0; flipped && i < count; i++) {
        flipped[i][0] = uvs[i][0];
        flipped[i][1] = 1 - uvs[i][1];
    }
    put_attribute(out, json, name, (accessor_desc){flipped, count, .width = 2});
    free(flipped);
}

static void put_colors(document *out, text *json, const mesh *triangles) {
    int width = 3;
    for (size_t i = 0; i < triangles->vertex_count; i++)
        width = triangles->colors[i][3] < 1 ? 4 : width;
    float *clamped = document_allocate(out, triangles->vertex_count, width * sizeof *clamped);
    for (size_t i = 0; clamped && i < triangles->vertex_count; i++)
        for (int k = 0; k < width; k++)
            clamped[i * width + k] = fminf(fmaxf(triangles->colors[i][k], 0), 1);
    put_attribute(out, json, "COLOR_0",
                  (accessor_desc){clamped, triangles->vertex_count, .width = width});
    free(clamped);
}

static void put_vertices(document *out, text *json, const mesh *triangles, bool flat) {
    size_t count = triangles->vertex_count;
    put_attribute(out, json, "POSITION",
                  (accessor_desc){triangles->positions, count, 3, .has_bounds = true});
    if (!flat)
        put_attribute(out, json, "NORMAL", (accessor_desc){triangles->normals, count, .width = 3});
    if (!flat && triangles->tangents)
        put_attribute(out, json, "TANGENT",
                      (accessor_desc){triangles->tangents, count, .width = 4});
    /* Sets must be numbered from 0. */
    float(*first_uvs)[2] = triangles->uvs[0] ? triangles->uvs[0] : triangles->uvs[1];
    if (first_uvs)
        put_uvs(out, json, "TEXCOORD_0", (const float(*)[2])first_uvs, count);
    if (triangles->uvs[1])
        put_uvs(out, json, "TEXCOORD_1", (const float(*)[2])triangles->uvs[1], count);
    if (triangles->colors)
        put_colors(out, json, triangles);
}

static uint32_t write_indices(document *out, const mesh *triangles) {
    accessor_desc desc = {triangles->indices, triangles->index_count, 1, COMPONENT_U32,
                          .target = TARGET_INDICES};
    /* The largest value of a type restarts a strip, so it cannot be an index. */
    uint16_t *narrow = triangles->vertex_count <= UINT16_MAX
                           ? document_allocate(out, desc.count, sizeof *narrow)
                           : NULL;
    if (narrow) {
        for (size_t i = 0; i < desc.count; i++)
            narrow[i] = (uint16_t)triangles->indices[i];
        desc.values = narrow;
        desc.component = COMPONENT_U16;
    }
    uint32_t index = document_add_accessor(out, &desc);
    free(narrow);
    return index;
}

/* The attributes that a target can move, in the order of their fields in a morph_move. */
static const char *const target_attributes[] = {"POSITION", "NORMAL", "TANGENT"};

static const float *moved_attribute(const morph_move *move, int attribute) {
    return attribute == 0 ? move->position : attribute == 1 ? move->normal : move->tangent;
}

/* Every target has the same attributes, which some readers require. */
static int count_moved_attributes(const ready_part *part, bool flat) {
    int allowed = flat ? 1 : part->triangles.tangents ? 3 : 2, count = 1;
    const deformation *morphs = &part->morphs;
    for (uint32_t i = 0; morphs->first_move && i < morphs->first_move[morphs->row_count]; i++) {
        for (int attribute = count; attribute < allowed; attribute++) {
            const float *move = moved_attribute(&morphs->moves[i], attribute);
            count = move[0] != 0 || move[1] != 0 || move[2] != 0 ? attribute + 1 : count;
        }
    }
    return count;
}

static void put_targets(document *out, text *json, const ready_part *part, uint32_t target_count,
                        bool flat) {
    const deformation *morphs = &part->morphs;
    size_t count = part->triangles.vertex_count;
    int attribute_count = count_moved_attributes(part, flat);
    assert(attribute_count <= (int)COUNT_OF(target_attributes));
    float(*moves)[3] = document_allocate(out, count * attribute_count, sizeof *moves);
    /* For each vertex, how many of its moves belong to earlier targets. */
    uint32_t *passed = document_allocate(out, count, sizeof *passed);
    put_json(json, "\"targets\":[");
    for (uint32_t target = 0; passed && target < target_count; target++) {
        memset(moves, 0, count * attribute_count * sizeof *moves);
        for (size_t vertex = 0; morphs->first_move && vertex < count; vertex++) {
            uint32_t next = morphs->first_move[vertex] + passed[vertex];
            for (; next < morphs->first_move[vertex + 1] && morphs->moves[next].target == target;
                 next++, passed[vertex]++)
                for (int i = 0; i < 3 * attribute_count; i++)
                    moves[i / 3 * count + vertex][i % 3] +=
                        moved_attribute(&morphs->moves[next], i / 3)[i % 3];
        }
        put_json(json, "{");
        for (int i = 0; i < attribute_count; i++)
            put_attribute(out, json, target_attributes[i],
                          (accessor_desc){moves + i * count, count, 3, .has_bounds = i == 0,
                                          .may_be_sparse = true});
        text_add(json, "}");
    }
    text_add(json, "]");
    free(moves);
    free(passed);
}

static void put_variants(document *out, text *json, const model_part *part) {
    bool *listed = memory_take(out->source->variant_count, sizeof *listed);
    put_json(json, "\"extensions\":{\"KHR_materials_variants\":{\"mappings\":[");
    for (const model_mapping *each = part->mappings; each < part->mappings + part->mapping_count;
         each++) {
        if (!listed[each->variant])
            put_json(json, "{\"material\":%u,\"variants\":[%u]}", each->material, each->variant);
        listed[each->variant] = true;
    }
    text_add(json, "]}}");
    free(listed);
}

static void put_primitive(const mesh_writer *writer, text *json, uint32_t index,
                          const node_skin *skin, uint32_t target_count) {
    document *out = writer->out;
    const model_part *part = &out->source->parts[index];
    const ready_part *ready = &writer->parts[index];
    /* With no normals, a reader gives each face its own in every pose. */
    bool flat = part->deformed && part->deformed->flat;
    put_json(json, "{\"attributes\":{");
    put_vertices(out, json, &ready->triangles, flat);
    if (skin->index != VENEER_NONE)
        put_influences(out, json, &ready->triangles, part->deformed ? &part->deformed->by : NULL,
                       skin);
    text_add(json, "}");
    put_json(json, "\"indices\":%u,\"material\":%u", write_indices(out, &ready->triangles),
             part->material);
    if (target_count)
        put_targets(out, json, ready, target_count, flat);
    if (part->mapping_count)
        put_variants(out, json, part);
    text_add(json, "}");
}

static uint32_t count_targets(const model *source, const model_node *node) {
    uint32_t most = 0;
    for (uint32_t i = 0; i < node->part_count; i++) {
        const deformable *deformed = source->parts[node->first_part + i].deformed;
        most = deformed && deformed->by.target_count > most ? deformed->by.target_count : most;
    }
    return most;
}

/* Where Blender, three.js and the engines look for the names of blend shapes. */
static void put_target_names(text *json, const char *const *names, uint32_t count) {
    bool any = false;
    for (uint32_t i = 0; i < count; i++)
        any |= names[i] != NULL;
    if (!any)
        return;
    put_json(json, "\"extras\":{\"targetNames\":[");
    for (uint32_t i = 0; i < count; i++) {
        text_add(json, "%s", i ? "," : "");
        if (names[i])
            text_add_json(json, names[i]);
        else
            text_add(json, "\"%u\"", i);
    }
    text_add(json, "]}");
}

static uint32_t write_mesh(const mesh_writer *writer, const model_node *node, const node_skin *skin,
                           uint32_t target_count) {
    const model *source = writer->out->source;
    text json = {0};
    put_json(&json, "\"primitives\":[");
    for (uint32_t i = 0; i < node->part_count; i++)
        put_primitive(writer, &json, node->first_part + i, skin, target_count);
    text_add(&json, "]");
    if (target_count) {
        put_floats(&json, "weights", source->weights.items + node->first_weight, target_count);
        put_target_names(&json, source->weight_names.items + node->first_weight, target_count);
    }
    return document_share_named(writer->out, LIST_MESHES, &json, node->name);
}

/* glTF ignores the transform of a skinned mesh's node, and asks that it be a root. */
static uint32_t skinned_mesh_node(node_tree *tree, uint32_t placed) {
    const char *name = tree->nodes.items[placed].name;
    return node_tree_add(tree, name, VENEER_NONE, TRS_IDENTITY);
}

static void give_meshes(const mesh_writer *writer, node_tree *tree) {
    const model *source = writer->out->source;
    node_skin *skins = write_skins(writer->out, tree);
    table written = {0}; /* from a range of rigid parts to their mesh */
    for (uint32_t i = 0; i < source->node_count && !writer->out->failed; i++) {
        const model_node *node = &source->nodes[i];
        if (!node->part_count)
            continue;
        uint32_t target_count = count_targets(source, node);
        bool is_skinned = skins[i].index != VENEER_NONE, is_rigid = !is_skinned && !target_count;
        const uint32_t range[] = {node->first_part, node->part_count};
        const size_t *known = is_rigid ? table_find(&written, range, sizeof range) : NULL;
        uint32_t index =
            known ? (uint32_t)*known : write_mesh(writer, node, &skins[i], target_count);
        table_put(&written, range, sizeof range, index);
        if (is_skinned)
            tree->placed[i].mesh_node = skinned_mesh_node(tree, tree->placed[i].node);
        tree_node *holder = &tree->nodes.items[tree->placed[i].mesh_node];
        holder->mesh = index;
        holder->skin = skins[i].index;
        holder->first_weight = node->first_weight;
        holder->weight_count = target_count;
    }
    table_free(&written);
    free(skins);
}

void write_meshes(document *self, node_tree *tree) {
    const model *source = self->source;
    for (uint32_t i = 0; i < source->variant_count; i++) {
        text json = {0};
        put_json(&json, "\"name\":");
        text_add_json(&json, source->variants[i]);
        document_add(self, LIST_VARIANTS, &json);
    }
    mesh_writer writer = {self, memory_take(source->part_count, sizeof *writer.parts)};
    parallel_for(source->part_count, prepare_part, &writer);
    for (uint32_t i = 0; i < source->part_count && !self->failed; i++) {
        if (writer.parts[i].error) {
            *self->error = *writer.parts[i].error;
            self->failed = true;
        }
    }
    give_meshes(&writer, tree);
    for (uint32_t i = 0; i < source->part_count; i++) {
        if (writer.parts[i].is_copy)
            mesh_free(&writer.parts[i].triangles);
        deformation_free(&writer.parts[i].morphs);
        free(writer.parts[i].error);
    }
    free(writer.parts);
}
