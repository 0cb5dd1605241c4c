#include "world/parts.h"

#include <assert.h>
#include <string.h>

typedef enum match { MATCH_NONE, MATCH_LETTERS, MATCH_EXACT, MATCH_NUMBER } match;

static const char *name_at(const model *loaded, bool of_node, uint32_t index) {
    const char *name = of_node ? loaded->nodes[index].name : loaded->materials[index].name;
    return name ? name : "";
}

static match match_of(const char *typed, const model *loaded, bool of_node, uint32_t index) {
    const char *name = name_at(loaded, of_node, index);
    char *end;
    if (*typed == '#' && strtoul(typed + 1, &end, 10) == index && end > typed + 1 && !*end)
        return MATCH_NUMBER;
    return !text_same_letters(typed, name) ? MATCH_NONE
           : strcmp(typed, name)           ? MATCH_LETTERS
                                           : MATCH_EXACT;
}

/* How well a key "NODE/MATERIAL" fits. Both names may have slashes of their own. */
static match match_of_pair(const char *typed, const model *loaded, uint32_t node_index,
                           uint32_t material) {
    match best = MATCH_NONE;
    for (const char *slash = strchr(typed, '/'); slash; slash = strchr(slash + 1, '/')) {
        if (!match_of(slash + 1, loaded, false, material))
            continue;
        char *node_name = memory_string(typed);
        node_name[slash - typed] = '\0';
        match found = match_of(node_name, loaded, true, node_index);
        best = found > best ? found : best;
        free(node_name);
    }
    return best;
}

static bool names_a_pair(const char *typed, const model *loaded) {
    for (uint32_t material = 0; material < loaded->material_count; material++) {
        bool may_fit = false;
        for (const char *slash = strchr(typed, '/'); slash; slash = strchr(slash + 1, '/'))
            may_fit |= match_of(slash + 1, loaded, false, material) != MATCH_NONE;
        for (uint32_t node = 0; may_fit && node < loaded->node_count; node++)
            if (match_of_pair(typed, loaded, node, material))
                return true;
    }
    return false;
}

/* Returns whether to carry on. */
static bool check_name(edit *change, const scene_node *node, const model *loaded, bool of_node,
                       const scene_part *part) {
    uint32_t total = of_node ? loaded->node_count : loaded->material_count;
    for (uint32_t i = 0; i < total; i++)
        if (match_of(part->name, loaded, of_node, i))
            return true;
    if (!of_node && names_a_pair(part->name, loaded))
        return true;
    const char **names = memory_take(total, sizeof *names);
    size_t count = 0;
    for (uint32_t i = 0; i < total; i++) {
        names[count] = name_at(loaded, of_node, i);
        count += *names[count] != '\0';
    }
    char hint[512];
    veneer_error error;
    fail(&error, "\"%s\" has no %s of this name; %s", change->scene->meshes.items[node->mesh].name,
         of_node                   ? "node"
         : strchr(part->name, '/') ? "node and material"
                                   : "material",
         text_suggest(hint, part->name, names, count));
    free(names);
    return loader_report(&change->loader, (source_location){true, part->place, NULL}, &error);
}

void parts_check(edit *change, const scene_node *node, const model *loaded) {
    const scene_extras *extras = node->extras;
    bool carry_on = extras != NULL;
    for (size_t i = 0; carry_on && i < extras->part_count; i++)
        carry_on = check_name(change, node, loaded, false, &extras->parts[i]);
    for (size_t i = 0; carry_on && i < extras->hidden_count; i++)
        carry_on = check_name(change, node, loaded, true, &extras->hidden[i]);
}

uint32_t parts_source(const scene_node *node, const model *loaded, uint32_t model_node_index,
                      const model_material *stated) {
    const scene_extras *extras = node->extras;
    uint32_t source = node->material, material = (uint32_t)(stated - loaded->materials);
    unsigned best = MATCH_LETTERS;
    for (size_t i = 0; extras && i < extras->part_count; i++) {
        const char *key = extras->parts[i].name;
        /* A key that names the node too outranks any that names only the material. */
        match pair = match_of_pair(key, loaded, model_node_index, material);
        unsigned rank = pair ? MATCH_NUMBER + pair : match_of(key, loaded, false, material);
        source = rank >= best ? extras->parts[i].material : source;
        best = rank > best ? rank : best;
    }
    return source;
}

bool parts_hide(const scene_node *node, const model *loaded, uint32_t model_node_index) {
    for (size_t i = 0; node->extras && i < node->extras->hidden_count; i++)
        if (match_of(node->extras->hidden[i].name, loaded, true, model_node_index))
            return true;
    return false;
}

static const char *name_alone(const model *loaded, bool of_node, uint32_t index) {
    const char *name = name_at(loaded, of_node, index);
    for (uint32_t i = 0; *name && i < (of_node ? loaded->node_count : loaded->material_count); i++)
        if (i != index && match_of(name, loaded, of_node, i))
            return NULL;
    return *name && text_is_utf8(name) ? name : NULL;
}

static veneer_source_info describe_mesh(const veneer_scene *scene, const world_node *node) {
    const model *loaded = world_model(scene, node->mesh);
    if (!loaded)
        return (veneer_source_info){.variant = VENEER_NONE};
    const world_mesh *named = &scene->meshes.items[node->mesh];
    return (veneer_source_info){.mesh = named->path ? named->path : named->name,
                                .variants = loaded->variants,
                                .variant_count = loaded->variant_count,
                                .variant = node->variant};
}

veneer_source_info veneer_describe_node_source(const veneer_scene *scene, uint32_t node) {
    if (!world_has_node(scene, node))
        return (veneer_source_info){.number = VENEER_NONE, .variant = VENEER_NONE};
    const world_node *own = &scene->nodes.items[node];
    veneer_source_info info = describe_mesh(scene, own);
    info.number = own->model_node;
    if (own->model_node != VENEER_NONE)
        info.name = name_alone(world_model(scene, own->mesh), true, own->model_node);
    return info;
}

veneer_source_info veneer_describe_object_source(const veneer_scene *scene, uint32_t index) {
    if (!world_has_object(scene, index))
        return (veneer_source_info){.number = VENEER_NONE, .variant = VENEER_NONE};
    const object *each = &scene->objects.items[index];
    const world_node *node = &scene->nodes.items[each->node];
    const model *loaded = world_model(scene, node->mesh);
    veneer_source_info info = describe_mesh(scene, node);
    info.number =
        (uint32_t)(model_part_material(loaded, scene->primitives.items[each->primitive].part,
                                       node->variant) -
                   loaded->materials);
    info.name = name_alone(loaded, false, info.number);
    info.is_whole =
        loaded->material_count == 1 || (loaded->part_count == 1 && !loaded->variant_count);
    return info;
}
