#include "viewer/arrange/adding.h"

#include "base/file.h"
#include "cli/json_output.h"
#include "input/settings_json.h"
#include "viewer/arrange/lights.h"
#include "viewer/arrange/movable.h"
#include "viewer/draft.h"
#include "viewer/editor.h"
#include "viewer/notices.h"

/* The floor's half width, in diagonals of the scene. */
static const float FLOOR_SIZE = 4;

/* Half the smaller side of the picture, as a length in the world at the camera's target. New things
 * take their size and their place from it, so that they appear in view. */
static float view_radius(const viewer *view) {
    lens seen = lens_of(view);
    return lens_pixel_size(&seen, (float *)view->shown.orbit.camera.target) *
           fminf((float)view->options.width, (float)view->options.height) / 2;
}

static float floor_height(const viewer *view) {
    return veneer_describe_scene(view->shown.scene).bounds[0][1];
}

/* "cube", or else "cube 2" and so on. A number that the name already ends with is replaced. */
static cJSON *free_name(viewer *view, const char *wanted) {
    const char *space = strrchr(wanted, ' '), *name = wanted;
    bool has_number = space && space[1] && !space[1 + strspn(space + 1, "0123456789")];
    int stem_length = (int)(has_number ? (size_t)(space - wanted) : strlen(wanted));
    for (int number = 2; veneer_find_node(view->shown.scene, name) != VENEER_NONE; number++)
        name = arena_format(&view->scratch, "%.*s %d", stem_length, wanted, number);
    return json_text(name);
}

static bool select_place(viewer *view, uint32_t place) {
    stage_select_object(&view->shown, VENEER_NONE);
    stage_select_node(&view->shown, stage_node_at(&view->shown, place));
    view->needs_drawing = true;
    return view->shown.selected_node != VENEER_NONE;
}

/* Turns a placement in the world into that of a top-level node. */
static placement stated_for(const viewer *view, const placement *in_world) {
    const affine upright = upright_from_model(veneer_get_settings(view->shown.scene).up);
    const veneer_scene_info info = veneer_describe_scene(view->shown.scene);
    affine inverse = {0}, world = placement_matrix(in_world);
    for (int i = 0; i < 9; i++)
        inverse.rows[i / 3][i % 3] = upright.rows[i % 3][i / 3];
    for (int axis = 0; axis < 3; axis++)
        world.rows[axis][3] += info.origin[axis];
    const affine stated = affine_multiply(&inverse, &world);
    placement made = placement_from_matrix(&stated);
    glm_vec3_copy((float *)in_world->scale, made.scale);
    return made;
}

/* Begins an edit, and adds a node at the end of the scene. NULL if the scene cannot be edited. */
static cJSON *begin_node(viewer *view, const char *name, const placement *stated) {
    cJSON *root = editor_begin(view), *node = root ? cJSON_CreateObject() : NULL;
    if (!node)
        return NULL;
    json_put(node, "name", free_name(view, name));
    json_put(node, "mesh", json_text(name));
    placement_write(node, stated);
    cJSON_AddItemToArray(json_get(root, "nodes"), node);
    return node;
}

/* Returns whether the scene loaded with the new node. */
static bool end_node(viewer *view) {
    uint32_t place = (uint32_t)view->editing.draft->nodes.count;
    editor_end(view, false);
    return editor_settle(view, false) && select_place(view, place);
}

static bool add_model(viewer *view, const char *path, const placement *stated) {
    cJSON *node = begin_node(view, path_stem(&view->scratch, path), stated);
    if (!node)
        return false;
    json_put(node, "mesh", json_path(view->edited->path, path));
    json_put(node, "material", draft_bare_material(path));
    return end_node(view);
}

void adding_model(viewer *view, const char *path) {
    if (add_model(view, path, &(placement){.scale = {1, 1, 1}}) && !view->notice.size)
        notify(view, TONE_PLAIN, "Added %s. Press F if it is out of view.", path_name(path));
}

void adding_model_at(viewer *view, const char *path, ui_point point) {
    lens seen = lens_of(view);
    placement placed = {.scale = {1, 1, 1}};
    float *target = view->shown.orbit.camera.target, *position = placed.translation;
    /* Where the floor is not seen, or is far away, the model goes beside the camera's target. */
    if (!lens_hit_plane(&seen, point, (vec3){0, floor_height(view), 0}, GLM_YUP, position) ||
        glm_vec3_distance(position, target) > seen.axes.distance)
        lens_hit_plane(&seen, point, target, seen.axes.back, position);
    for (int axis = 0; axis < 3; axis++)
        position[axis] = round_to(position[axis], round_step(view_radius(view) / 100));
    placed = stated_for(view, &placed);
    glm_vec3_zero(placed.degrees); /* the scene's up axis holds for this model too */
    if (!add_model(view, path, &placed))
        return;
    view->editing.amends = true; /* so that one undo takes back both steps */
    adding_set_on_floor(view, NULL);
    editor_settle(view, false);
}

/* Successive things go to the right and to the left in turn. */
static float side_for(size_t count) {
    return count % 2 ? 1 : -1;
}

void adding_shape(viewer *view, const char *name) {
    float radius = view_radius(view), step = round_step(radius / 10),
          size = round_to(radius / 5, step);
    const veneer_scene_info info = veneer_describe_scene(view->shown.scene);
    basis axes = orbit_basis(view->shown.orbit.camera);
    placement placed = {.scale = {size, size, size}};
    for (int axis = 0; axis < 3; axis++)
        placed.translation[axis] =
            round_to(view->shown.orbit.camera.target[axis] +
                         radius * 0.6f *
                             (axes.right[axis] * side_for(info.object_count) + axes.back[axis] / 2),
                     step);
    placed.translation[1] = round_to(floor_height(view) + size, step / 100);
    placed = stated_for(view, &placed);
    if (begin_node(view, name, &placed))
        end_node(view);
}

void adding_floor(viewer *view, const char *unused) {
    (void)unused;
    veneer_scene_info info = veneer_describe_scene(view->shown.scene);
    float diagonal = info.triangle_count ? glm_vec3_distance(info.bounds[0], info.bounds[1]) : 1;
    float step = round_step(diagonal / 10), size = round_to(FLOOR_SIZE * diagonal, step);
    placement placed = {.degrees = {-90, 0, 0}, .scale = {size, size, size}};
    for (int axis = 0; axis < 3; axis++)
        placed.translation[axis] =
            round_to((info.bounds[0][axis] + info.bounds[1][axis]) / 2, step);
    placed.translation[1] = round_to(floor_height(view), step / 100);
    placed = stated_for(view, &placed);
    cJSON *node = begin_node(view, "floor", &placed),
          *root = node ? view->editing.draft->root : NULL;
    if (!node)
        return;
    json_put(node, "mesh", json_text("plane"));
    json_put(
        node, "material",
        cJSON_Parse("{\"plugin\": \"pbr\", \"params\": {\"color\": 0.3, \"roughness\": 0.8}}"));
    /* The floor takes the place of the invisible ground. */
    json_put(root, "shadows", cJSON_CreateTrue());
    json_put(root, "ground", NULL);
    view->editing.wanted.asked.changes &= ~(SETTING_BIT(shadows) | SETTING_BIT(ground));
    /* A fitted camera would frame the whole floor, and make everything on it tiny. */
    veneer_camera narrow = veneer_get_camera(view->shown.scene, 1e-3f);
    if (!view->shown.source.camera &&
        !glm_vec3_eqv(narrow.position, veneer_get_camera(view->shown.scene, 1).position))
        editor_keep_view(view);
    end_node(view);
}

/* Ends an edit that has added a light at the end of the scene's "lights". */
static bool end_light(viewer *view) {
    int place = cJSON_GetArraySize(draft_lights(view)) - 1;
    editor_end(view, false);
    if (!editor_settle(view, false))
        return false;
    stage_select_object(&view->shown, VENEER_NONE);
    view->shown.selected_light = (uint32_t)place;
    memset(view->shown.orbit.light_rotation, 0, sizeof view->shown.orbit.light_rotation);
    view->tab = TAB_OBJECT;
    view->needs_drawing = true;
    return true;
}

/* The light goes into an upper corner of the view, about halfway to the camera so that it is clear
 * of the objects. It lights the middle of the view moderately. */
void adding_light(viewer *view, const char *name) {
    const float brightness = 0.7f;
    if (!editor_begin(view))
        return;
    veneer_light light = {0};
    while (strcmp(light_type_labels[light.type], name) != 0)
        light.type++;
    cJSON *list = draft_lights(view);
    basis axes = orbit_basis(view->shown.orbit.camera);
    float radius = view_radius(view), side = side_for((size_t)cJSON_GetArraySize(list));
    veneer_camera camera = orbit_in_scene(&view->shown.orbit, view->shown.scene);
    float nearer = camera.ortho_height > 0 ? radius : 0.45f * axes.distance;
    vec3 offset;
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = radius * (0.3f * side * axes.right[axis] + 0.4f * axes.up[axis]) +
                       nearer * axes.back[axis];
        light.position[axis] =
            round_to(camera.target[axis] + offset[axis], round_step(radius / 100));
    }
    for (int axis = 0; axis < 3; axis++)
        light.direction[axis] = round_to(-offset[axis] / glm_vec3_norm(offset), 1e-4f);
    float intensity =
        brightness * (light.type == VENEER_LIGHT_DIRECTIONAL ? 1 : 0.6f * glm_vec3_norm2(offset));
    light.intensity = round_to(intensity, round_step(intensity / 10));
    cJSON *added = settings_json_light(&light);
    if (light.type == VENEER_LIGHT_SPOT)
        cJSON_AddNumberToObject(added, "inner_angle", 30);
    cJSON_AddItemToArray(list, added);
    end_light(view);
}

static bool begin_on_selection(viewer *view) {
    if (view->shown.selected_node != VENEER_NONE || stage_light(&view->shown) != VENEER_NONE)
        return editor_begin(view) != NULL;
    notify(view, TONE_DIM, "Nothing is selected. Click an object or a light first.");
    return false;
}

static bool duplicate_light(viewer *view) {
    cJSON *list = draft_lights(view);
    cJSON_AddItemToArray(
        list, cJSON_Duplicate(cJSON_GetArrayItem(list, (int)view->shown.selected_light), true));
    return end_light(view);
}

static bool duplicate_node(viewer *view) {
    const scene_json *draft = view->editing.draft;
    uint32_t place = stage_place_of(&view->shown, view->shown.selected_node);
    uint32_t parent = draft->nodes.items[place].parent;
    uint32_t end = parent == VENEER_NONE
                       ? (uint32_t)draft->nodes.count
                       : parent + scene_json_place_count(scene_json_node(draft, parent));
    cJSON *copy = cJSON_Duplicate(scene_json_node(draft, place), true);
    const cJSON *name = json_get(copy, "name");
    if (cJSON_IsString(name))
        json_put(copy, "name", free_name(view, name->valuestring));
    cJSON_AddItemToArray(scene_json_siblings(draft, place), copy);
    editor_end(view, false);
    return editor_settle(view, false) && select_place(view, end);
}

/* The copy goes beside the original, along the world's axis that points most to the right. */
void adding_duplicate(viewer *view, const char *unused) {
    (void)unused;
    if (!begin_on_selection(view))
        return;
    basis axes = orbit_basis(view->shown.orbit.camera);
    int axis = fabsf(axes.right[0]) >= fabsf(axes.right[2]) ? 0 : 2;
    float bounds[2][3], distance = view_radius(view) / 4;
    bool is_node = view->shown.selected_node != VENEER_NONE;
    if (is_node && stage_bounds(&view->shown, view->shown.selected_node, false, bounds))
        distance = fmaxf(1.1f * (bounds[1][axis] - bounds[0][axis]), distance / 4);
    if (!(is_node ? duplicate_node : duplicate_light)(view))
        return;
    movable copy = movable_of_selection(view);
    motion change = MOTION_NONE;
    change.shift[axis] = copysignf(distance, axes.right[axis]);
    if (!copy.can_use[TOOL_MOVE])
        change = (motion){.axis = {0, 1, 0}, .radians = glm_rad(30)};
    view->editing.amends = true; /* so that one undo takes back both steps */
    movable_apply(view, copy, change, distance / 10);
}

void adding_delete(viewer *view, const char *unused) {
    (void)unused;
    if (!begin_on_selection(view))
        return;
    const scene_json *draft = view->editing.draft;
    uint32_t place = stage_place_of(&view->shown, view->shown.selected_node);
    if (place == VENEER_NONE)
        cJSON_DeleteItemFromArray(draft_lights(view), (int)view->shown.selected_light);
    else
        cJSON_Delete(cJSON_DetachItemViaPointer(scene_json_siblings(draft, place),
                                                scene_json_node(draft, place)));
    stage_select_object(&view->shown, VENEER_NONE);
    editor_end(view, false);
    editor_settle(view, false);
}

void adding_set_on_floor(viewer *view, const char *unused) {
    (void)unused;
    const stage *shown = &view->shown;
    float own[2][3], others[2][3];
    if (!stage_bounds(shown, shown->selected_node, false, own))
        return;
    motion change = MOTION_NONE;
    change.shift[1] =
        (stage_bounds(shown, shown->selected_node, true, others) ? others[0][1] : 0) - own[0][1];
    movable_apply(view, movable_of_selection(view), change,
                  glm_vec3_distance(own[0], own[1]) / 1e4f);
}
