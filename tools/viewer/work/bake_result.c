#include "viewer/work/bake_result.h"

#include "viewer/arrange/adding.h"
#include "viewer/arrange/lens.h"
#include "viewer/draft.h"
#include "viewer/editor.h"
#include "viewer/textures.h"
#include "viewer/work/models.h"

static const uint32_t START_INK = 0x6fd3ffff, LINE_INK = 0x6fd3ff50, MISS_INK = 0xff3030ff;

/* The maps that a material has slots for. */
static const struct {
    const char *name;
    map_meaning meaning;
} worn_maps[] = {
    {"normal", {.fills[SLOT_NORMAL] = '*'}},
    {"occlusion", {.fills[SLOT_OCCLUSION] = '*'}},
    {"color", {.fills[SLOT_COLOR] = '*'}},
    {"roughness", {.fills[SLOT_ROUGHNESS] = '*'}},
    {"metallic", {.fills[SLOT_METALLIC] = '*'}},
    {"emissive", {.fills[SLOT_EMISSIVE] = '*'}},
    {"opacity", {.fills[SLOT_OPACITY] = '*'}},
    {"orm", {.fills = {[SLOT_OCCLUSION] = 'r', [SLOT_ROUGHNESS] = 'g', [SLOT_METALLIC] = 'b'}}},
};

static const cJSON *first_of(const cJSON *report, const char *key) {
    const cJSON *list = json_get(report, key);
    return list ? list->child : NULL;
}

/* A part keeps the distance that it had in the last bake. */
static void read_parts(bake_form *form, const cJSON *report) {
    __typeof__(form->parts) parts = {0};
    for (const cJSON *name = first_of(report, "parts"); name; name = name->next) {
        bake_part *part = ARRAY_PUSH(parts);
        text_format(part->name, sizeof part->name, "%s", name->valuestring);
        for (size_t i = 0; i < form->parts.count; i++)
            if (strcmp(form->parts.items[i].name, part->name) == 0)
                *part = form->parts.items[i];
    }
    free(form->parts.items);
    form->parts = parts;
}

static void read_rays(bake_form *form, const cJSON *report) {
    form->rays.count = form->rays_picture = 0;
    for (const cJSON *each = first_of(report, "rays"); each; each = each->next) {
        bake_ray *ray = ARRAY_PUSH(form->rays);
        ray->missed = cJSON_IsTrue(json_get(each, "missed"));
        for (int axis = 0; axis < 3; axis++) {
            ray->start[axis] =
                (float)cJSON_GetNumberValue(cJSON_GetArrayItem(json_get(each, "start"), axis));
            ray->surface[axis] =
                (float)cJSON_GetNumberValue(cJSON_GetArrayItem(json_get(each, "surface"), axis));
        }
    }
}

/* Makes the scene show the model at `path`, in place of the last result or of either input. Returns
 * its node, or VENEER_NONE. */
static uint32_t show_model(viewer *view, const bake_form *form, const char *path) {
    uint32_t node = models_find(view, path);
    if (node != VENEER_NONE)
        return node;
    const char *const earlier[] = {form->result, form->low, form->high};
    for (size_t i = 0; node == VENEER_NONE && i < COUNT_OF(earlier); i++)
        node = models_find(view, earlier[i]);
    if (node == VENEER_NONE) {
        adding_model(view, path);
    } else if (editor_begin(view)) {
        cJSON *source = models_make_node(path);
        /* A material that the user chose for the low-poly stays, unless it has old baked maps. */
        const cJSON *stated = draft_node(view, node);
        if (!models_has_plain_material(stated) && !models_are_same_file(form->result, form->low))
            json_put(source, "material", cJSON_Duplicate(json_get(stated, "material"), true));
        models_replace(view, node, source);
        cJSON_Delete(source);
        editor_end(view, false);
        editor_settle(view, false);
    }
    return models_find(view, path);
}

/* A tile's number becomes <UDIM>, which stands for all the tiles. */
static const char *texture_path(viewer *view, const cJSON *file) {
    const char *path = json_get(file, "path")->valuestring, *extension = strrchr(path, '.');
    int stem_length = (int)(extension - path - strlen("1001"));
    return json_get(file, "tile")
               ? arena_format(&view->scratch, "%.*s<UDIM>%s", stem_length, path, extension)
               : path;
}

static void wear_file(viewer *view, uint32_t object, const cJSON *file) {
    const char *material = cJSON_GetStringValue(json_get(file, "material"));
    const char *own = veneer_describe_object_source(view->shown.scene, object).name;
    if (material && strcmp(material, own ? own : "") != 0)
        return;
    for (size_t i = 0; i < COUNT_OF(worn_maps); i++) {
        map_meaning meaning = worn_maps[i].meaning;
        meaning.green = view->work->baking.directx_green ? NAMED_DIRECTX : NAMED_OPENGL;
        if (strcmp(worn_maps[i].name, json_get(file, "map")->valuestring) == 0)
            textures_assign_by_meaning(view, (material_user){object, VENEER_NONE},
                                       texture_path(view, file), &meaning, true);
    }
}

void bake_result_show(viewer *view, const char *json) {
    bake_form *form = &view->work->baking;
    cJSON *report = cJSON_Parse(json);
    read_parts(form, report);
    read_rays(form, report);
    const char *model = first_of(report, "files") ? form->low : view->work->current.output;
    uint32_t node = show_model(view, form, model);
    text_format(form->result, sizeof form->result, "%s", model);
    veneer_scene *scene = view->shown.scene;
    uint32_t count = node == VENEER_NONE ? 0 : veneer_describe_scene(scene).object_count;
    for (uint32_t object = 0; object < count; object++)
        if (stage_holder(&view->shown, veneer_describe_object(scene, object).node) == node)
            for (const cJSON *file = first_of(report, "files"); file; file = file->next)
                wear_file(view, object, file);
    editor_settle(view, false);
    cJSON_Delete(report);
}

/* ---- Rays ---- */

/* The distance to the nearest surface at each pixel of a small picture. */
typedef struct distance_map {
    veneer_frame frame;
    float (*pixels)[4]; /* NULL during a drag, which must stay fluent */
} distance_map;

enum { DISTANCE_MAP_DIVISOR = 2 };

static distance_map capture_distances(viewer *view) {
    distance_map map = {.frame = {.width = view->options.width / DISTANCE_MAP_DIVISOR + 1,
                                  .height = view->options.height / DISTANCE_MAP_DIVISOR + 1,
                                  .camera = &view->shown.orbit.camera,
                                  .channel = VENEER_CHANNEL_DISTANCE,
                                  .time = view->options.time}};
    veneer_error error;
    if (!view->dragging.started)
        map.pixels = memory_try((size_t)map.frame.width * (size_t)map.frame.height,
                                sizeof *map.pixels, &error);
    if (map.pixels && !veneer_capture(view->shown.scene, &map.frame, map.pixels, &error))
        memset(map.pixels, 0,
               (size_t)map.frame.width * (size_t)map.frame.height * sizeof *map.pixels);
    return map;
}

static bool is_hidden(const viewer *view, const distance_map *map, lens *seen, vec3 point,
                      ui_point pixel) {
    const float slack_pixels = 10; /* for surfaces that slope away within a pixel of the map */
    int x = (int)floorf((pixel.x - (float)view->picture_left) / DISTANCE_MAP_DIVISOR),
        y = (int)floorf(pixel.y / DISTANCE_MAP_DIVISOR);
    if (x < 0 || y < 0 || x >= map->frame.width || y >= map->frame.height)
        return true;
    const float *nearest = map->pixels ? map->pixels[y * map->frame.width + x] : NULL;
    vec3 to_eye;
    glm_vec3_sub(seen->eye, point, to_eye);
    float distance =
        seen->is_orthographic ? glm_vec3_dot(to_eye, seen->axes.back) : glm_vec3_norm(to_eye);
    return nearest && nearest[3] > 0 &&
           nearest[0] < distance - slack_pixels * lens_pixel_size(seen, point);
}

/* A ray is seen if its point on the low-poly faces the camera, and nothing is in front of it. */
static void project_rays(viewer *view, bake_form *form) {
    uint32_t node = models_find(view, form->result);
    const affine world = stage_world_from_node(&view->shown, node);
    distance_map map = capture_distances(view);
    lens seen = lens_of(view);
    for (bake_ray *ray = form->rays.items; ray < form->rays.items + form->rays.count; ray++) {
        vec3 start, surface, outward, toward_eye;
        affine_apply(&world, ray->start, 1, start);
        affine_apply(&world, ray->surface, 1, surface);
        glm_vec3_sub(start, surface, outward);
        lens_toward_eye(&seen, surface, toward_eye);
        ray->is_seen = node != VENEER_NONE && glm_vec3_dot(outward, toward_eye) >= 0 &&
                       lens_project(&seen, start, &ray->ends[0]) &&
                       lens_project(&seen, surface, &ray->ends[1]) &&
                       !is_hidden(view, &map, &seen, surface, ray->ends[1]);
    }
    free((void *)map.pixels);
    form->rays_picture = view->picture_number;
}

void bake_result_draw_rays(viewer *view) {
    bake_form *form = &view->work->baking;
    bool has_any = false;
    for (size_t i = 0; i < form->rays.count; i++)
        has_any |= form->rays.items[i].missed ? form->shows_misses : form->shows_starts;
    if (!has_any || view->tab != TAB_BAKE || !viewer_shows_panels(view))
        return;
    if (form->rays_picture != view->picture_number && !view->needs_drawing)
        project_rays(view, form);
    for (const bake_ray *ray = form->rays.items; ray < form->rays.items + form->rays.count; ray++) {
        if (ray->is_seen && form->shows_starts) {
            ui_mark_line(ray->ends, 2, ray->missed ? MISS_INK & 0xffffff80 : LINE_INK, 1);
            ui_mark_disc(ray->ends[0], 1.3f, ray->missed ? MISS_INK : START_INK);
        }
        if (ray->is_seen && ray->missed && form->shows_misses)
            ui_mark_disc(ray->ends[1], 2.5f, MISS_INK);
    }
}
