#include "viewer/request.h"

#include <string.h>

static bool is_named(veneer_scene *scene, uint32_t object, const char *name) {
    veneer_object_info info = veneer_describe_object(scene, object);
    return strcmp(info.name, name) == 0;
}

object_mark mark_object(veneer_scene *scene, uint32_t object) {
    object_mark mark = {.object = object};
    if (object == VENEER_NONE)
        return mark;
    veneer_object_info info = veneer_describe_object(scene, object);
    mark.object_count = veneer_describe_scene(scene).object_count;
    memcpy(mark.name, info.name, sizeof mark.name);
    while (mark.part < object && is_named(scene, object - mark.part - 1, mark.name))
        mark.part++;
    return mark;
}

uint32_t mark_find(const object_mark *mark, veneer_scene *scene) {
    uint32_t count = veneer_describe_scene(scene).object_count;
    if (!mark->name[0])
        return VENEER_NONE;
    if (mark->object < count && is_named(scene, mark->object, mark->name) &&
        mark_object(scene, mark->object).part == mark->part)
        return mark->object;
    for (uint32_t object = 0, run = 0; object < count; object++) {
        run = is_named(scene, object, mark->name) ? run + 1 : 0;
        if (run > mark->part)
            return object;
    }
    /* It may only have been renamed, as all objects are when a bare model becomes a scene. */
    return count == mark->object_count ? mark->object : VENEER_NONE;
}

static char *copy_or_null(const char *string) {
    return string ? memory_string(string) : NULL;
}

request request_make(const char *path, const char *camera, const char *material) {
    return (request){.path = memory_string(path),
                     .camera = copy_or_null(camera),
                     .material = copy_or_null(material)};
}

request request_copy(const request *original) {
    request copy = request_make(original->path, original->camera, original->material);
    copy.asked = original->asked;
    copy.no_clay = original->no_clay;
    for (size_t i = 0; i < original->swaps.count; i++) {
        const swap *each = &original->swaps.items[i];
        *ARRAY_PUSH(copy.swaps) = (swap){each->target, copy_or_null(each->material)};
    }
    return copy;
}

/* Removes an object's swap or, with VENEER_NONE, all swaps. */
static void remove_swaps(request *wanted, uint32_t object) {
    size_t kept = 0;
    for (size_t i = 0; i < wanted->swaps.count; i++) {
        swap each = wanted->swaps.items[i];
        if (object == VENEER_NONE || each.target.object == object)
            free(each.material);
        else
            wanted->swaps.items[kept++] = each;
    }
    wanted->swaps.count = kept;
}

void request_free(request *wanted) {
    remove_swaps(wanted, VENEER_NONE);
    free(wanted->swaps.items);
    free(wanted->path);
    free(wanted->camera);
    free(wanted->material);
    *wanted = (request){0};
}

const swap *request_swap(const request *wanted, uint32_t object) {
    for (size_t i = 0; object != VENEER_NONE && i < wanted->swaps.count; i++)
        if (wanted->swaps.items[i].target.object == object)
            return &wanted->swaps.items[i];
    return NULL;
}

const char *request_material(const request *wanted, uint32_t object) {
    const swap *own = request_swap(wanted, object);
    return own ? own->material : wanted->material;
}

void request_set_material(request *wanted, const object_mark *target, const char *material) {
    char *copy = copy_or_null(material);
    remove_swaps(wanted, target->object);
    if (target->object == VENEER_NONE) {
        free(wanted->material);
        wanted->material = copy;
    } else if (copy || wanted->material) {
        *ARRAY_PUSH(wanted->swaps) = (swap){*target, copy};
    }
}

bool request_follow_objects(request *wanted, veneer_scene *scene) {
    bool moved = false;
    for (size_t i = 0; i < wanted->swaps.count; i++) {
        object_mark *target = &wanted->swaps.items[i].target;
        uint32_t object = mark_find(target, scene);
        moved |= object != target->object;
        /* One that is gone keeps its name, in case it comes back. */
        if (object == VENEER_NONE)
            target->object = VENEER_NONE;
        else
            *target = mark_object(scene, object);
    }
    return moved;
}
