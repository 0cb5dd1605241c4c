#include "export/flatten.h"

#include "export/rigs.h"
#include "gltf_write/materials.h"
#include "gltf_write/transform.h"
#include "mesh/vector.h"

#include <assert.h>

/* A camera's near and far planes, as multiples of its distance from the scene's farthest corner. */
static const float NEAR_SHARE = 1e-3f, FAR_SHARE = 4;

typedef struct flattener {
    surface_list *list;
    ARRAY(model_node) nodes;
    ARRAY(model_part) parts;
    ARRAY(const char *) variants;
    uint32_t *flat_nodes; /* for each of the scene's nodes, or VENEER_NONE if it is left out */
    table parts_by_surfaces, variant_materials, variants_by_name;
    merged_rigs rigs;
} flattener;

static bool is_identity(const affine *transform) {
    const affine identity = AFFINE_IDENTITY;
    bool same = true;
    for (int i = 0; i < 12; i++)
        same &= transform->rows[i / 4][i % 4] == identity.rows[i / 4][i % 4];
    return same;
}

static uint32_t add_node(flattener *self, const char *name, uint32_t parent, const affine *place) {
    *ARRAY_PUSH(self->nodes) =
        (model_node){.name = name, .parent = parent, .parent_from_local = *place};
    return (uint32_t)self->nodes.count - 1;
}

/* Veneer fits its planes to each frame, but glTF wants them stated. */
static void give_camera(flattener *self, uint32_t node, const veneer_camera *camera,
                        camera_frustum frustum, const affine *world_from_local) {
    const veneer_scene_info info = veneer_describe_scene(self->list->scene);
    float eye[3], farthest[3];
    affine_apply(world_from_local, camera->position, 1, eye);
    for (int i = 0; i < 3; i++)
        farthest[i] = fmaxf(fabsf(info.bounds[0][i] - eye[i]), fabsf(info.bounds[1][i] - eye[i]));
    float reach = (float)sqrt(vector_dot(vector_load(farthest), vector_load(farthest)));
    if (frustum.near == 0 && camera->ortho_height == 0)
        frustum.near = NEAR_SHARE * reach;
    if (frustum.far == 0 && camera->ortho_height > 0)
        frustum.far = FAR_SHARE * reach;
    self->nodes.items[node].camera = camera;
    self->nodes.items[node].frustum = frustum;
}

/* A hidden node of a model stays, empty, since it may be a joint. Parents have lower numbers. */
static void add_scene_nodes(flattener *self) {
    const scene_contents *contents = &self->list->contents;
    uint32_t *holders = memory_take(contents->node_count, sizeof *holders);
    for (uint32_t i = 0; i < contents->node_count; i++) {
        const node_contents *node = &contents->nodes[i];
        bool in_model = node->exists && node->model_node != VENEER_NONE;
        holders[i] = in_model ? holders[node->parent] : i;
        bool is_needless_root =
            contents->is_bare_model && !in_model && is_identity(&node->parent_from_local);
        self->flat_nodes[i] = VENEER_NONE;
        if (!node->exists || !contents->nodes[holders[i]].shown || is_needless_root)
            continue;
        uint32_t parent =
            node->parent == VENEER_NONE ? VENEER_NONE : self->flat_nodes[node->parent];
        uint32_t flat = add_node(self, node->name, parent, &node->parent_from_local);
        self->flat_nodes[i] = flat;
        const model_node *origin = in_model ? &node->source->nodes[node->model_node] : NULL;
        if (node->camera && node->shown)
            give_camera(self, flat, node->camera, origin ? origin->frustum : (camera_frustum){0},
                        &node->world_from_local);
        if (origin)
            self->nodes.items[flat].first_weight =
                rigs_place_node(&self->rigs, node, holders[i], parent, flat);
    }
    free(holders);
}

/* glTF's lights all fall off with the square of the distance. Any other kind is matched at the mean
 * squared distance of the points in the scene's bounds. */
static void match_falloff(const flattener *self, light_desc *light,
                          const affine *world_from_local) {
    if (light->type == LIGHT_DIRECTIONAL || light->falloff == FALLOFF_INVERSE_SQUARE)
        return;
    const veneer_scene_info info = veneer_describe_scene(self->list->scene);
    float position[3], squared = 1e-6f;
    affine_apply(world_from_local, light->position, 1, position);
    for (int i = 0; i < 3; i++) {
        float offset = (info.bounds[0][i] + info.bounds[1][i]) / 2 - position[i];
        float extent = info.bounds[1][i] - info.bounds[0][i];
        squared += offset * offset + extent * extent / 12;
    }
    if (light->falloff == FALLOFF_CLAMPED)
        light->intensity = fminf(light->intensity, squared);
    else
        light->intensity *=
            squared / (1 + light->linear * sqrtf(squared) + light->quadratic * squared);
    light->falloff = FALLOFF_INVERSE_SQUARE;
}

/* A root for a camera or light that is on no node. It is placed and turned as glTF's are. */
static uint32_t add_aimed_node(flattener *self, const char *name, const float position[3],
                               const float forward[3], const float up[3]) {
    const trs aimed = trs_looking(position, forward, up);
    const affine place = affine_compose(aimed.translation, aimed.rotation, aimed.scale);
    return add_node(self, name, VENEER_NONE, &place);
}

static uint32_t add_light_node(flattener *self, light_desc *light, uint32_t number) {
    static const float ahead[3] = {0, 0, -1}, above[3] = {0, 1, 0};
    uint32_t node =
        add_aimed_node(self, arena_format(&self->list->memory, "light %u", number), light->position,
                       light->type == LIGHT_POINT ? ahead : light->direction, above);
    memset(light->position, 0, sizeof light->position);
    memcpy(light->direction, ahead, sizeof ahead);
    return node;
}

static void add_camera_node(flattener *self, const veneer_camera *given,
                            const affine *world_from_file) {
    float forward[3];
    vector_store(vector_between(given->position, given->target), forward);
    uint32_t node = add_aimed_node(self, "camera", given->position, forward, given->up);
    veneer_camera *camera = arena_take(&self->list->memory, 1, sizeof *camera);
    *camera = (veneer_camera){.target = {0, 0, -1},
                              .up = {0, 1, 0},
                              .fov_y_degrees = given->fov_y_degrees,
                              .ortho_height = given->ortho_height};
    const affine place =
        affine_multiply(world_from_file, &self->nodes.items[node].parent_from_local);
    give_camera(self, node, camera, (camera_frustum){0}, &place);
}

static void add_lights_and_camera(flattener *self) {
    const scene_contents *contents = &self->list->contents;
    const veneer_scene_info info = veneer_describe_scene(self->list->scene);
    affine world_from_file = AFFINE_IDENTITY;
    for (int i = 0; i < 3; i++)
        world_from_file.rows[i][3] = -info.origin[i];
    for (uint32_t i = 0; i < contents->light_count; i++) {
        light_contents *light = &contents->lights[i];
        const node_contents *on = light->node == VENEER_NONE ? NULL : &contents->nodes[light->node];
        if (on && !on->shown)
            continue;
        match_falloff(self, &light->desc, on ? &on->world_from_local : &world_from_file);
        uint32_t node =
            on ? self->flat_nodes[light->node] : add_light_node(self, &light->desc, i + 1);
        assert(node < self->nodes.count);
        self->nodes.items[node].light = &light->desc;
    }
    if (contents->camera)
        add_camera_node(self, contents->camera, &world_from_file);
}

/* Whether the mesh has every UV set that the material reads. */
static bool can_wear(const mesh *triangles, const model_material *material) {
    for (int role = 0; role < ROLE_COUNT; role++) {
        const texture_desc *texture = &material->roles[role].texture;
        if (texture->file && !triangles->uvs[texture->uv_set])
            return false;
    }
    return gltf_material_fits(material);
}

static void keep_variants(flattener *self, const model *source, const model_part *origin,
                          model_part *part) {
    surface_list *list = self->list;
    model_mapping *mappings =
        arena_take(&list->memory, origin->mapping_count + 1, sizeof *mappings);
    part->mappings = mappings;
    for (uint32_t i = 0; i < origin->mapping_count; i++) {
        const model_material *material = &source->materials[origin->mappings[i].material];
        const char *name = source->variants[origin->mappings[i].variant];
        if (!can_wear(&origin->triangles, material))
            continue;
        size_t variant =
            table_put(&self->variants_by_name, name, strlen(name), self->variants.count);
        if (variant == self->variants.count)
            *ARRAY_PUSH(self->variants) = name;
        const uintptr_t key = (uintptr_t)material;
        size_t worn =
            material == &source->materials[origin->material]
                ? part->material
                : table_put(&self->variant_materials, &key, sizeof key, list->materials.count);
        if (worn == list->materials.count)
            *ARRAY_PUSH(list->materials) = *material;
        mappings[part->mapping_count++] = (model_mapping){(uint32_t)variant, (uint32_t)worn};
    }
}

static void add_part(flattener *self, const surface *shown, uint32_t flat_node) {
    const shape *drawn = shown->drawn;
    const model_part *origin = &drawn->source->parts[drawn->part];
    model_part part = {.triangles = shown->written ? *shown->written : origin->triangles,
                       .material = shown->material};
    if (origin->deformed) {
        part.deformed = rigs_place_part(&self->rigs, flat_node, origin->deformed);
        if (shown->written)
            part.deformed->bind = *shown->written;
    }
    if (self->list->contents.objects[shown->object].keeps_variants)
        keep_variants(self, drawn->source, origin, &part);
    *ARRAY_PUSH(self->parts) = part;
}

/* Nodes whose surfaces are exported alike share their parts, unless those are skinned. */
static void add_parts(flattener *self, const surface *surfaces, uint32_t count, uint32_t node) {
    ARRAY(uintptr_t) key = {0};
    for (const surface *each = surfaces; each < surfaces + count; each++) {
        const deformable *deformed = each->drawn->source->parts[each->drawn->part].deformed;
        *ARRAY_PUSH(key) = (uintptr_t)each->drawn;
        *ARRAY_PUSH(key) = (uintptr_t)each->written;
        *ARRAY_PUSH(key) = each->material;
        *ARRAY_PUSH(key) = deformed && deformed->by.skin ? node + 1 : 0;
    }
    size_t first = table_put(&self->parts_by_surfaces, key.items, key.count * sizeof *key.items,
                             self->parts.count);
    free(key.items);
    if (first == self->parts.count)
        for (uint32_t i = 0; i < count; i++)
            add_part(self, &surfaces[i], node);
    self->nodes.items[node].first_part = (uint32_t)first;
    self->nodes.items[node].part_count = count;
}

static void add_surfaces(flattener *self) {
    const surface_list *list = self->list;
    const surface *surfaces = list->surfaces.items;
    for (size_t first = 0, end = 0; first < list->surfaces.count; first = end) {
        uint32_t node = list->contents.objects[surfaces[first].object].node;
        while (end < list->surfaces.count &&
               list->contents.objects[surfaces[end].object].node == node)
            end++;
        add_parts(self, surfaces + first, (uint32_t)(end - first), self->flat_nodes[node]);
    }
}

model flat_model_make(surface_list *list) {
    flattener self = {.list = list,
                      .flat_nodes = memory_take(list->contents.node_count, sizeof(uint32_t)),
                      .rigs.pool = &list->memory};
    add_scene_nodes(&self);
    add_surfaces(&self);
    add_lights_and_camera(&self);
    model flat = {.nodes = self.nodes.items,
                  .parts = self.parts.items,
                  .materials = list->materials.items,
                  .node_count = (uint32_t)self.nodes.count,
                  .part_count = (uint32_t)self.parts.count,
                  .material_count = (uint32_t)list->materials.count,
                  .variants = self.variants.items,
                  .variant_count = (uint32_t)self.variants.count};
    rigs_finish(&self.rigs, &flat);
    free(self.flat_nodes);
    table_free(&self.parts_by_surfaces);
    table_free(&self.variant_materials);
    table_free(&self.variants_by_name);
    return flat;
}

void flat_model_free(model *flat) {
    free(flat->nodes);
    free(flat->parts);
    free((void *)flat->variants);
    free(flat->clips.items);
    free(flat->joints.items);
    free(flat->weights.items);
    free((void *)flat->weight_names.items);
}
