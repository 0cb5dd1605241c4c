#include "input/texture_set.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/json_output.h"
#include "image/signed_normals.h"
#include "input/folder.h"
#include "model/model.h"
#include "normalmap/curl.h"
#include "normalmap/diagnosis.h"

#include <string.h>

enum { MOST_SHAPES = 16, SHAPES_IN_A_ROW = 4 };
static const double LEAST_CONFIDENCE = 0.94, SHAPE_SPACING = 2.3;

/* The parameters of `pbr`: the map, and the factor that it multiplies. */
static const struct {
    const char *map, *factor;
} params[SLOT_COUNT] = {
    [SLOT_COLOR] = {"diffuse", "color"},
    [SLOT_NORMAL] = {"normal", NULL},
    [SLOT_ROUGHNESS] = {"roughness_map", "roughness"},
    [SLOT_METALLIC] = {"metallic_map", "metallic"},
    [SLOT_OCCLUSION] = {"occlusion", NULL},
    [SLOT_HEIGHT] = {"height", NULL},
    [SLOT_EMISSIVE] = {"emissive_map", "emissive"},
    [SLOT_OPACITY] = {"opacity_map", NULL},
};

typedef struct maker {
    arena *pool;
    folder_contents found;
    cJSON *scene, *materials;
    bool *used; /* of each map */
    text report, doubts;
} maker;

/* GREEN_UNDETERMINED also for a file that cannot be read, which the load then reports. */
static map_green green_of_pixels(const char *path, const map_meaning *meaning) {
    image picture;
    veneer_error error;
    if (!image_load(path, &picture, &error))
        return GREEN_UNDETERMINED;
    if (image_has_signed_normals(&picture))
        image_pack_signed_normals(&picture);
    /* A quick look is enough if it clearly agrees with the name. */
    map_green named = meaning->green == NAMED_DIRECTX ? GREEN_DIRECTX : GREEN_OPENGL;
    bool agrees = curl_glimpse(&picture) * (named == GREEN_DIRECTX ? -1 : 1) >= 2;
    map_green green = agrees ? named : GREEN_UNDETERMINED;
    diagnosis found = {0};
    if (!agrees && diagnose(&picture, NULL, NULL, &found, &error) &&
        (meaning->green == NAMED_NEITHER || found.confidence > LEAST_CONFIDENCE))
        green = found.main_green;
    diagnosis_free(&found);
    image_free(&picture);
    return green;
}

static bool is_directx(maker *self, const named_map *map) {
    const char *path = arena_format(self->pool, "%s%s", self->found.folder, map->file);
    map_green pixels = green_of_pixels(path, map->meaning);
    bool named = map->meaning->green != NAMED_NEITHER, told = pixels != GREEN_UNDETERMINED;
    bool named_directx = map->meaning->green == NAMED_DIRECTX;
    bool directx = told ? pixels == GREEN_DIRECTX : named_directx;
    const char *green = directx ? "DirectX" : "OpenGL";
    if (named && directx != named_directx)
        text_add(&self->doubts,
                 "%s%s: its name says %s green, but its pixels say %s, so it is read as %s",
                 self->doubts.size ? "\n" : "", path, directx ? "OpenGL" : "DirectX", green, green);
    text_add(&self->report, " (%s green, %s)", green,
             told    ? "by its pixels"
             : named ? "by its name"
                     : "a guess: neither its name nor its pixels tell");
    return directx;
}

static cJSON *make_texture(maker *self, const named_map *map, map_slot slot) {
    cJSON *texture = cJSON_CreateObject();
    json_add_text(texture, "file", map->file);
    self->used[map - self->found.maps] = true;
    text_add(&self->report, "\n  %-14s %s", params[slot].map, map->file);
    char channel = map->meaning->fills[slot];
    if (channel != '*')
        cJSON_AddStringToObject(texture, "channel", (char[]){channel, 0});
    if (slot == SLOT_ROUGHNESS && map->meaning->is_gloss) {
        cJSON_AddTrueToObject(texture, "invert");
        text_add(&self->report, " (gloss, inverted)");
    }
    if (slot == SLOT_NORMAL && is_directx(self, map))
        cJSON_AddStringToObject(texture, "green", "directx");
    /* On a sphere, U covers twice the distance that V does. */
    if (!self->found.model)
        cJSON_AddItemToObject(texture, "repeat", cJSON_CreateIntArray((int[]){2, 1}, 2));
    if (texture->child->next)
        return texture;
    cJSON_Delete(texture);
    return json_text(map->file);
}

/* Returns its key in `materials`. */
static const char *add_material(maker *self, const map_set *set, const char *target) {
    const char *key = *set->name && strcmp(set->name, "pbr") != 0 ? set->name : "maps";
    if (cJSON_HasObjectItem(self->materials, key))
        return key;
    text_add(&self->report, "%s%s: material \"%s\" on %s", self->report.size ? "\n" : "",
             self->found.folder, key, target);
    cJSON *material = cJSON_AddObjectToObject(self->materials, key);
    cJSON_AddStringToObject(material, "plugin", "pbr");
    const char *file = self->found.model;
    if (file && starter_shows_both_sides(file))
        cJSON_AddTrueToObject(material, "double_sided");
    cJSON *values = cJSON_AddObjectToObject(material, "params");
    for (map_slot slot = 0; slot < SLOT_COUNT; slot++) {
        const named_map *map = set->slots[slot];
        /* The model's own maps and factors belong to other textures, so null clears them. */
        if (map || file)
            cJSON_AddItemToObject(values, params[slot].map,
                                  map ? make_texture(self, map, slot) : cJSON_CreateNull());
        if (params[slot].factor && (map || file))
            cJSON_AddItemToObject(values, params[slot].factor,
                                  map ? cJSON_CreateNumber(1) : cJSON_CreateNull());
    }
    return key;
}

/* A lone file beside a real set is most likely its preview. */
static void dress_shapes(maker *self) {
    const map_set *sets = self->found.sets;
    int count = 1;
    while (count < MOST_SHAPES && (size_t)count < self->found.set_count &&
           (sets[count].map_count > 1 || sets[0].map_count == 1))
        count++;
    cJSON *nodes = cJSON_CreateArray();
    for (int i = 0; i < count; i++) {
        cJSON *node = cJSON_CreateObject();
        const char *key = add_material(self, &sets[i], "a sphere");
        json_add_text(node, "name", key);
        cJSON_AddStringToObject(node, "mesh", "sphere");
        json_add_text(node, "material", key);
        int row = i / SHAPES_IN_A_ROW;
        const double place[] = {SHAPE_SPACING * (i % SHAPES_IN_A_ROW), 0, SHAPE_SPACING * row};
        if (i)
            cJSON_AddItemToObject(node, "translation", cJSON_CreateDoubleArray(place, 3));
        cJSON_AddItemToArray(nodes, node);
    }
    cJSON_ReplaceItemInObject(self->scene, "nodes", nodes);
}

/* Painting programs end a texture set's name with the name of its material. */
static const map_set *set_of_material(const maker *self, const char *material) {
    const char *folded = map_name_fold(self->pool, material);
    const map_set *best = NULL, *sets = self->found.sets;
    for (const map_set *set = sets; *folded && set < sets + self->found.set_count; set++)
        if (text_has_suffix(set->name, folded) && (!best || strlen(set->name) < strlen(best->name)))
            best = set;
    return best;
}

static bool dress_model(maker *self, veneer_error *error) {
    const char *file = self->found.model;
    cJSON *node = starter_node(self->scene), *parts = cJSON_CreateObject();
    model *loaded = NULL;
    if (self->found.set_count > 1)
        loaded = model_load(arena_format(self->pool, "%s%s", self->found.folder, file), error);
    for (uint32_t i = 0; loaded && i < loaded->material_count; i++) {
        const char *name = loaded->materials[i].name;
        const map_set *set = set_of_material(self, name);
        if (set && !cJSON_HasObjectItem(parts, name))
            json_add_text(
                parts, name,
                add_material(self, set, arena_format(self->pool, "%s of %s", name, file)));
    }
    if (parts->child) {
        cJSON_AddItemToObject(node, "parts", parts);
    } else {
        cJSON_Delete(parts);
        json_add_text(node, "material", add_material(self, self->found.sets, file));
    }
    bool worked = loaded || self->found.set_count == 1;
    model_free(loaded);
    return worked;
}

static void report_left(maker *self) {
    for (size_t i = 0; i < self->found.map_count; i++) {
        const named_map *map = &self->found.maps[i];
        if (self->used[i])
            continue;
        bool has_better = false;
        for (size_t other = 0; map->meaning && other < self->found.map_count; other++)
            has_better |= self->used[other] && strcmp(self->found.maps[other].set, map->set) == 0;
        text_add(&self->report, "\n  %-14s %s (%s)", "left out", map->file,
                 !map->meaning || !map->meaning->rank
                     ? "its name does not match a map that pbr uses"
                 : has_better ? "another file gives the same"
                              : "it belongs to another set");
    }
}

bool texture_set_make_scene(const char *folder, arena *pool, made_scene *made,
                            veneer_error *error) {
    maker self = {.pool = pool};
    if (!folder_read(folder, pool, &self.found, error))
        return false;
    const char *file = self.found.model;
    self.used = arena_take(pool, self.found.map_count, sizeof *self.used);
    self.scene = starter_scene(file ? path_stem(pool, file) : "", file ? file : "");
    self.materials = cJSON_AddObjectToObject(self.scene, "materials");
    bool worked = !file || dress_model(&self, error);
    if (!file)
        dress_shapes(&self);
    report_left(&self);
    char *whole = realpath(folder, NULL);
    const char *name = whole && *path_name(whole) ? path_name(whole) : "scene";
    *made = (made_scene){
        .path = arena_format(pool, "%s%s", self.found.folder, name),
        .text = starter_finish(self.scene, pool),
        .report = arena_string(pool, self.report.bytes),
        .doubts = arena_string(pool, self.doubts.bytes),
    };
    free(whole);
    text_free(&self.report);
    text_free(&self.doubts);
    return worked;
}
