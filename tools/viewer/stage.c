#include "viewer/stage.h"

#include <math.h>

stage stage_make(veneer_scene *scene, const request *source) {
    veneer_scene_info info = veneer_describe_scene(scene);
    stage made = {
        .scene = scene, .source = request_copy(source), .entry_count = info.material_name_count};
    for (uint32_t node = 0; node < info.node_count; node++)
        *ARRAY_PUSH(made.places) = veneer_describe_node(scene, node).scene_node;
    stage_select_object(&made, VENEER_NONE);
    return made;
}

void stage_free(stage *self) {
    request_free(&self->source);
    free(self->places.items);
    *self = (stage){0};
}

uint32_t stage_holder(const stage *self, uint32_t node) {
    while (veneer_describe_node(self->scene, node).in_model)
        node = veneer_describe_node(self->scene, node).parent;
    return node;
}

uint32_t stage_place_of(const stage *self, uint32_t node) {
    node = stage_holder(self, node);
    return node < self->places.count ? self->places.items[node] : VENEER_NONE;
}

uint32_t stage_node_at(const stage *self, uint32_t place) {
    for (uint32_t node = 0; place != VENEER_NONE && node < self->places.count; node++) {
        if (self->places.items[node] != place)
            continue;
        veneer_node_info info = veneer_describe_node(self->scene, node);
        if (!info.in_model && !info.removed)
            return node;
    }
    return VENEER_NONE;
}

bool stage_is_within(const stage *self, uint32_t node, uint32_t ancestor) {
    while (node != VENEER_NONE && node != ancestor)
        node = veneer_describe_node(self->scene, node).parent;
    return node != VENEER_NONE;
}

affine stage_world_from_node(const stage *self, uint32_t node) {
    affine world = AFFINE_IDENTITY;
    for (; node != VENEER_NONE; node = veneer_describe_node(self->scene, node).parent) {
        float columns[16];
        veneer_get_transform(self->scene, node, columns);
        const affine own = affine_from_columns(columns);
        world = affine_multiply(&own, &world);
    }
    const veneer_scene_info info = veneer_describe_scene(self->scene);
    for (int axis = 0; axis < 3; axis++)
        world.rows[axis][3] -= info.origin[axis];
    return world;
}

static affine parent_from_stated(const stage *self, uint32_t node) {
    bool is_top = veneer_describe_node(self->scene, node).parent == VENEER_NONE;
    return is_top ? upright_from_model(veneer_get_settings(self->scene).up) : AFFINE_IDENTITY;
}

affine stage_world_from_parent(const stage *self, uint32_t node) {
    const affine above =
        stage_world_from_node(self, veneer_describe_node(self->scene, node).parent);
    const affine turn = parent_from_stated(self, node);
    return affine_multiply(&above, &turn);
}

void stage_place_node(const stage *self, uint32_t node, const affine *stated) {
    const affine turn = parent_from_stated(self, node), own = affine_multiply(&turn, stated);
    float columns[16];
    affine_to_columns(&own, columns);
    veneer_set_transform(self->scene, node, columns);
}

/* Whether the selected object is the only one within the node, so that no search is needed. */
static bool has_only_selected_object(const stage *self, uint32_t node) {
    return veneer_describe_object(self->scene, self->selected.object).node == node &&
           veneer_describe_node(self->scene, node).first_child == VENEER_NONE;
}

bool stage_bounds(const stage *self, uint32_t node, bool outside, float bounds[2][3]) {
    bool is_single = !outside && has_only_selected_object(self, node), found = false;
    uint32_t first = is_single ? self->selected.object : 0;
    uint32_t end = is_single ? first + 1 : veneer_describe_scene(self->scene).object_count;
    for (uint32_t object = first; object < end; object++) {
        const veneer_object_info info = veneer_describe_object(self->scene, object);
        if (info.node == VENEER_NONE || stage_is_within(self, info.node, node) == outside)
            continue;
        for (int axis = 0; axis < 3; axis++) {
            bounds[0][axis] = fminf(info.bounds[0][axis], found ? bounds[0][axis] : INFINITY);
            bounds[1][axis] = fmaxf(info.bounds[1][axis], found ? bounds[1][axis] : -INFINITY);
        }
        found = true;
    }
    return found;
}

void stage_select_object(stage *self, uint32_t object) {
    self->selected = mark_object(self->scene, object);
    self->selected_node = stage_holder(self, veneer_describe_object(self->scene, object).node);
    self->selected_light = VENEER_NONE;
    self->has_pivot = false;
}

static bool has_object(const stage *self, uint32_t node, uint32_t object) {
    return stage_is_within(self, veneer_describe_object(self->scene, object).node, node);
}

void stage_select_node(stage *self, uint32_t node) {
    uint32_t count = veneer_describe_scene(self->scene).object_count, now = self->selected.object;
    uint32_t holder = stage_holder(self, node), found = VENEER_NONE;
    uint32_t first = holder == self->selected_node && has_object(self, node, now) ? now + 1 : 0;
    for (uint32_t i = 0; node != VENEER_NONE && found == VENEER_NONE && i < count; i++)
        found = has_object(self, node, (first + i) % count) ? (first + i) % count : found;
    stage_select_object(self, found);
    self->selected_node = holder;
}

uint32_t stage_light_place(const stage *self, uint32_t index) {
    uint32_t place = 0;
    for (uint32_t i = 0; i < index; i++)
        place += !veneer_describe_light(self->scene, i).on_node;
    return place;
}

void stage_select_light(stage *self, uint32_t index) {
    stage_select_object(self, VENEER_NONE);
    veneer_light light = veneer_describe_light(self->scene, index);
    if (light.on_node)
        self->selected_node = stage_holder(self, light.node);
    else if (index != VENEER_NONE)
        self->selected_light = stage_light_place(self, index);
}

void stage_follow_selection(stage *self, const stage *earlier) {
    uint32_t object = mark_find(&earlier->selected, self->scene);
    stage_select_object(self, object);
    self->selected_light = earlier->selected_light;
    /* A place means the same node only while no node has come or gone. */
    uint32_t node = stage_node_at(self, stage_place_of(earlier, earlier->selected_node));
    if (node != VENEER_NONE &&
        (object != VENEER_NONE ? has_object(self, node, object)
                               : self->places.count == earlier->places.count))
        self->selected_node = node;
}

uint32_t stage_light(const stage *self) {
    uint32_t count = veneer_describe_scene(self->scene).light_count;
    for (uint32_t i = 0, place = 0; i < count; i++) {
        veneer_light light = veneer_describe_light(self->scene, i);
        if (light.on_node ? light.node == self->selected_node : place++ == self->selected_light)
            return i;
    }
    return VENEER_NONE;
}

uint32_t stage_current_object(const stage *self) {
    uint32_t object = self->selected.object,
             count = veneer_describe_scene(self->scene).object_count;
    for (uint32_t i = 0; object == VENEER_NONE && i < count; i++)
        object = veneer_describe_object(self->scene, i).node != VENEER_NONE ? i : object;
    return object;
}
