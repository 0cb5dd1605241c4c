/* Rays go up from a point inside the model. If nearly all of them hit something, the object that
 * each hits last is part of the shell. So a ceiling and its walls are, and the furniture and the
 * floor are not. Each ray passes through a point of a grid on the plane one unit above its origin,
 * which lets a triangle find the few rays that may hit it. */
#include "world/shell.h"

#include "world/framing.h"
#include "world/objects.h"

enum { GRID_SIDE = 24, RAY_COUNT = GRID_SIDE * GRID_SIDE, MOST_NESTED_SHELLS = 4 };

/* The lowest rays rise by about 10 degrees. */
static const float GRID_HALF_WIDTH = 4;
/* With less of the sky in view than this, the default lights leave a room nearly black. */
static const float LEAST_OPEN_SKY = 0.05f;

typedef struct sky_probe {
    float origin[3];
    /* From outside, only a dome can be seen into: its back faces are culled, and it holds the rest.
     */
    bool is_seen_from_outside;
    float farthest[RAY_COUNT]; /* the height of each ray's last hit, or zero */
    uint32_t objects[RAY_COUNT];
} sky_probe;

static float grid_place(int index) {
    return (((float)index + 0.5f) / GRID_SIDE * 2 - 1) * GRID_HALF_WIDTH;
}

static int grid_index(float place) {
    float index = (place / GRID_HALF_WIDTH + 1) / 2 * GRID_SIDE;
    return (int)fminf(fmaxf(index, 0), GRID_SIDE - 1);
}

/* The range of rays along X or Z that may hit a triangle, whose corners are relative to the origin.
 */
static void find_rays(vec3 corners[3], int axis, int range[2]) {
    range[0] = GRID_SIDE - 1;
    range[1] = 0;
    for (int i = 0; i < 3; i++) {
        int index = corners[i][1] > 0 ? grid_index(corners[i][axis] / corners[i][1]) : -1;
        range[0] = index < 0 ? 0 : index < range[0] ? index : range[0];
        range[1] = index < 0 ? GRID_SIDE - 1 : index > range[1] ? index : range[1];
    }
}

static void hit_triangle(sky_probe *probe, uint32_t index, vec3 corners[3], bool is_mirrored) {
    if (corners[0][1] <= 0 && corners[1][1] <= 0 && corners[2][1] <= 0)
        return;
    vec3 sides[3]; /* the normals of the planes through the origin and each edge */
    for (int i = 0; i < 3; i++)
        glm_vec3_cross(corners[(i + 1) % 3], corners[(i + 2) % 3], sides[i]);
    float volume = glm_vec3_dot(sides[0], corners[0]);
    bool faces_origin = (volume < 0) != is_mirrored;
    if (volume == 0 || (probe->is_seen_from_outside && !faces_origin))
        return;
    int across[2], along[2];
    find_rays(corners, 0, across);
    find_rays(corners, 2, along);
    for (int z = along[0]; z <= along[1]; z++) {
        for (int x = across[0]; x <= across[1]; x++) {
            vec3 ray = {grid_place(x), 1, grid_place(z)}, weights;
            for (int i = 0; i < 3; i++)
                weights[i] = glm_vec3_dot(sides[i], ray) / volume;
            float height = 1 / glm_vec3_hadd(weights);
            int at = z * GRID_SIDE + x;
            /* The margin keeps a ray from slipping between two triangles. */
            if (glm_vec3_min(weights) * height >= -1e-4f && height > probe->farthest[at]) {
                probe->farthest[at] = height;
                probe->objects[at] = index;
            }
        }
    }
}

static bool may_be_shell(const veneer_scene *scene, const sky_probe *probe, uint32_t index) {
    const object *each = &scene->objects.items[index];
    const material_pass *surface = world_material(scene, each->primitive)->passes.surface;
    if (each->is_shell || scene->nodes.items[each->node].no_shadow || !surface ||
        surface->transparent || batches_slot_of(&scene->batched, index) == VENEER_NONE)
        return false;
    if (!probe->is_seen_from_outside)
        return true;
    box bounds = object_bounds(scene, index);
    return surface->raster.cull == VENEER_CULL_BACK && scene->objects.count > 1 &&
           bounds.high[1] >= scene->framed_bounds.high[1];
}

static void hit_object(const veneer_scene *scene, sky_probe *probe, uint32_t index) {
    const object *each = &scene->objects.items[index];
    const geometry *packed = world_geometry(scene, each->primitive);
    const affine *world_from_local = world_transform(scene, each->node);
    bool is_mirrored = affine_determinant(world_from_local) < 0;
    for (uint32_t first = 0; first < packed->index_count; first += 3) {
        vec3 corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            affine_apply(world_from_local, packed->vertices[packed->indices[first + i]].position, 1,
                         corners[i]);
            glm_vec3_sub(corners[i], probe->origin, corners[i]);
        }
        hit_triangle(probe, index, corners, is_mirrored);
    }
}

/* The share of the rays' solid angle in which they hit nothing. */
static float find_open_sky(const veneer_scene *scene, sky_probe *probe) {
    memset(probe->farthest, 0, sizeof probe->farthest);
    for (uint32_t i = 0; i < scene->objects.count; i++)
        if (world_has_object(scene, i) && may_be_shell(scene, probe, i))
            hit_object(scene, probe, i);
    float open = 0, total = 0;
    for (int i = 0; i < RAY_COUNT; i++) {
        float x = grid_place(i % GRID_SIDE), z = grid_place(i / GRID_SIDE);
        float solid_angle = powf(1 + x * x + z * z, -1.5f);
        open += probe->farthest[i] > 0 ? 0 : solid_angle;
        total += solid_angle;
    }
    return open / total;
}

static bool is_unlit(const material_instance *material) {
    const veneer_plugin *descriptor = &material->recipe.owner->descriptor;
    for (uint32_t i = 0; i < descriptor->param_count; i++)
        if (descriptor->params[i].role == VENEER_ROLE_UNLIT)
            return material->running.values[i].numbers[0] != 0;
    return false;
}

static bool has_lamps(const veneer_scene *scene) {
    for (size_t i = 0; i < scene->lights.count; i++)
        if (scene->lights.items[i].desc.type != LIGHT_DIRECTIONAL)
            return true;
    return false;
}

/* Returns whether it found more of the shell. A room that has lamps is lit as its author meant it
 * to be, and so is one that the author's sun can shine into. But an unlit dome always stands for
 * the sky. */
static bool open_outermost(veneer_scene *scene, sky_probe *probe) {
    if (find_open_sky(scene, probe) > (scene->has_rig ? LEAST_OPEN_SKY : 0))
        return false;
    bool keeps_room = has_lamps(scene), has_opened = false;
    for (int i = 0; i < RAY_COUNT; i++) {
        object *hit = probe->farthest[i] > 0 ? &scene->objects.items[probe->objects[i]] : NULL;
        if (!hit || (keeps_room && !is_unlit(world_material(scene, hit->primitive))))
            continue;
        has_opened = hit->is_shell = true;
        hierarchy_touch(&scene->tree, hit->node);
    }
    return has_opened;
}

void shell_open(veneer_scene *scene) {
    const box *bounds = &scene->framed_bounds;
    veneer_camera camera = framing_facing(scene);
    sky_probe probe = {.is_seen_from_outside = !scene->camera};
    for (int axis = 0; axis < 3; axis++)
        probe.is_seen_from_outside |=
            camera.position[axis] < bounds->low[axis] || camera.position[axis] > bounds->high[axis];
    if (probe.is_seen_from_outside)
        box_centre(bounds, probe.origin);
    else
        glm_vec3_copy(camera.position, probe.origin);
    for (int i = 0; i < MOST_NESTED_SHELLS && open_outermost(scene, &probe); i++)
        objects_update(scene);
}
