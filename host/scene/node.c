#include "scene/reader.h"

#include "base/limits.h"

#include <math.h>
#include <string.h>

/* What a node hands down to its children. */
typedef struct ancestry {
    uint32_t parent, material;
    tangent_source tangents;
    bool no_shadow;
    int depth;
    affine world_from_parent;
} ancestry;

static uint32_t use_mesh(reader *in, const cJSON *value) {
    const char *name = value->valuestring;
    size_t index = table_put(&in->mesh_by_name, name, strlen(name), in->meshes.count);
    if (index == in->meshes.count)
        *ARRAY_PUSH(in->meshes) = (scene_mesh){
            .name = arena_string(&in->graph->memory, name),
            .path = scene_path(in->graph, &in->graph->memory, name),
            .place = json_place_of(value),
        };
    return (uint32_t)index;
}

static void read_parts(reader *in, const cJSON *members, scene_extras *extras) {
    arena *pool = &in->graph->memory;
    scene_part *parts = arena_take(pool, (size_t)cJSON_GetArraySize(members), sizeof *parts);
    extras->parts = parts;
    table seen = {0};
    for (const cJSON *member = members->child; member && !in->stopped; member = member->next) {
        if (!key_is_new(in, &seen, member) ||
            !field_read(in, member, scene_node_object.keys[NODE_PARTS].item).json)
            continue;
        uint32_t material = material_use(in, member);
        if (material != VENEER_NONE)
            parts[extras->part_count++] =
                (scene_part){arena_string(pool, member->string), json_place_of(member), material};
    }
    table_free(&seen);
}

static void read_animation(reader *in, const cJSON *value, scene_extras *extras) {
    arena *pool = &in->graph->memory;
    extras->animation_is_number = cJSON_IsNumber(value);
    extras->animation = extras->animation_is_number ? arena_format(pool, "%.0f", value->valuedouble)
                                                    : arena_string(pool, value->valuestring);
    extras->animation_place = json_place_of(value);
}

static void read_hidden(reader *in, const cJSON *list, scene_extras *extras) {
    const json_document *document = in->graph->document;
    arena *pool = &in->graph->memory;
    scene_part *hidden = arena_take(pool, json_length(document, list), sizeof *hidden);
    extras->hidden = hidden;
    for (json_cursor each = json_items(document, list); reader_next(in, &each);)
        if (field_read(in, each.item, scene_node_object.keys[NODE_HIDE].item).json)
            hidden[extras->hidden_count++] = (scene_part){
                arena_string(pool, each.item->valuestring), json_place_of(each.item), VENEER_NONE};
}

static const scene_extras *read_extras(reader *in, const field fields[NODE_KEYS], bool sound) {
    const cJSON *parts = fields[NODE_PARTS].json, *variant = fields[NODE_VARIANT].json;
    const cJSON *clip = fields[NODE_ANIMATION].json;
    if (!parts && !variant && !clip && !fields[NODE_LIGHT].json && !fields[NODE_CAMERA].json &&
        !fields[NODE_HIDE].json)
        return NULL;
    arena *pool = &in->graph->memory;
    scene_extras *extras = arena_take(pool, 1, sizeof *extras);
    if (parts && fields[NODE_MESH].json)
        read_parts(in, parts, extras);
    else if (parts && sound)
        reader_fail(in, parts, "this node has no \"mesh\" whose materials it could replace");
    if (variant && fields[NODE_MESH].json) {
        extras->variant = arena_string(pool, variant->valuestring);
        extras->variant_place = json_place_of(variant);
    } else if (variant && sound) {
        reader_fail(in, variant, "this node has no \"mesh\" whose variant it could choose");
    }
    if (clip && fields[NODE_MESH].json)
        read_animation(in, clip, extras);
    else if (clip && sound)
        reader_fail(in, clip, "this node has no \"mesh\" whose animation it could play");
    if (fields[NODE_HIDE].json && fields[NODE_MESH].json)
        read_hidden(in, fields[NODE_HIDE].json, extras);
    else if (fields[NODE_HIDE].json && sound)
        reader_fail(in, fields[NODE_HIDE].json,
                    "this node has no \"mesh\" whose nodes it could hide");
    if (fields[NODE_LIGHT].json) {
        light_desc *light = arena_take(pool, 1, sizeof *light);
        extras->light = light_read(in, fields[NODE_LIGHT].json, light) ? light : NULL;
    }
    if (fields[NODE_CAMERA].json) {
        veneer_camera *camera = arena_take(pool, 1, sizeof *camera);
        extras->camera = camera_read(in, fields[NODE_CAMERA].json, true, camera) ? camera : NULL;
    }
    return extras;
}

static bool is_finite(const affine *transform) {
    bool finite = true;
    for (int i = 0; i < 12; i++)
        finite &= isfinite(transform->rows[i / 4][i % 4]) != 0;
    return finite;
}

/* Reserves for a whole list at once, so that one over the limit is refused before it is read. */
static bool reserve_nodes(reader *in, const cJSON *list) {
    in->nodes_listed += json_length(in->graph->document, list);
    if (in->nodes_listed > LIMIT_NODES) {
        reader_fail(in, list, "over the limit of %d nodes", LIMIT_NODES);
        in->stopped = true;
    } else if (in->nodes_listed > in->node_capacity) {
        size_t doubled = in->node_capacity * 2;
        in->node_capacity = in->nodes_listed > doubled ? in->nodes_listed : doubled;
        scene_node *grown = reallocarray(in->nodes, in->node_capacity, sizeof *grown);
        if (grown)
            in->nodes = grown;
        else
            reader_out_of_memory(in, list);
    }
    return !in->stopped;
}

static void read_list(reader *in, const cJSON *list, const ancestry *above);

static void read_node(reader *in, const cJSON *value, uint32_t position, const ancestry *above) {
    field fields[NODE_KEYS];
    bool sound = fields_read(in, value, &scene_node_object, fields);
    const field *material = &fields[NODE_MATERIAL], *tangents = &fields[NODE_TANGENTS];
    const char *name = field_text(&fields[NODE_NAME]);
    scene_node node = {
        .name = name && *name ? arena_string(&in->graph->memory, name) : NULL,
        .place = json_place_of(value),
        .parent = above->parent,
        .position = position,
        .mesh = fields[NODE_MESH].json ? use_mesh(in, fields[NODE_MESH].json) : VENEER_NONE,
        .tangents = tangents->json ? (tangent_source)tangents->choices[0] : above->tangents,
        .hidden = cJSON_IsFalse(fields[NODE_VISIBLE].json),
        .no_shadow =
            fields[NODE_SHADOWS].json ? cJSON_IsFalse(fields[NODE_SHADOWS].json) : above->no_shadow,
    };
    node.material = material->json ? material_use(in, material->json) : above->material;
    node.parent_from_local = transform_read(in, fields);
    node.extras = read_extras(in, fields, sound);
    field_floats(&fields[NODE_DATA], node.data, 4);

    ancestry here = {(uint32_t)in->graph->node_count,
                     node.material,
                     node.tangents,
                     node.no_shadow,
                     above->depth + 1,
                     affine_multiply(&above->world_from_parent, &node.parent_from_local)};
    if (!is_finite(&here.world_from_parent)) {
        reader_fail(in, value, "with its parents', its transform is too large for a 32-bit float");
        node.parent_from_local = here.world_from_parent = AFFINE_IDENTITY;
    }
    in->nodes[in->graph->node_count++] = node;
    if (fields[NODE_CHILDREN].json)
        read_list(in, fields[NODE_CHILDREN].json, &here);
}

static void read_list(reader *in, const cJSON *list, const ancestry *above) {
    if (above->depth == LIMIT_NESTING && json_length(in->graph->document, list)) {
        reader_fail(in, list, "over the nesting limit of %d nodes within nodes", LIMIT_NESTING);
        return;
    }
    if (!reserve_nodes(in, list))
        return;
    json_cursor each = json_items(in->graph->document, list);
    for (uint32_t position = 0; reader_next(in, &each); position++)
        read_node(in, each.item, position, above);
}

void nodes_read(reader *in, const cJSON *list) {
    read_list(in, list,
              &(ancestry){.parent = VENEER_NONE,
                          .material = VENEER_NONE,
                          .world_from_parent = AFFINE_IDENTITY});
}
