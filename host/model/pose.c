#include "model/pose.h"

#include "base/text.h"

#include <string.h>

/* Bounds come from poses at the keys and between them. A larger model gets fewer poses. A large
 * mesh is represented by its outermost vertices (see mesh_outline). */
enum { MAX_WORK = 1 << 22, MIN_POSES = 32, MAX_POSES = 1024, MAX_WHOLE_VERTICES = 2048 };

uint32_t model_find_clip(const model *loaded, const char *wanted) {
    uint32_t count = (uint32_t)loaded->clips.count, alike = VENEER_NONE;
    for (uint32_t i = 0; i < count; i++) {
        /* Exporters put the skeleton's name before the clip's: "Armature|Walk". */
        const char *name = loaded->clips.items[i].name, *bar = strrchr(name, '|');
        if (strcmp(name, wanted) == 0)
            return i;
        if (alike == VENEER_NONE &&
            (text_same_letters(name, wanted) || (bar && text_same_letters(bar + 1, wanted))))
            alike = i;
    }
    if (alike != VENEER_NONE || !*wanted || wanted[strspn(wanted, "0123456789")])
        return alike;
    unsigned long long number = strtoull(wanted, NULL, 10);
    return number < count ? (uint32_t)number : VENEER_NONE;
}

bool model_lacks_clip(const model *loaded, const char *wanted, veneer_error *error) {
    text list = {0};
    for (size_t i = 0; i < loaded->clips.count; i++) {
        text_add(&list, i ? ", %zu" : "%zu", i);
        if (*loaded->clips.items[i].name)
            text_add(&list, " \"%s\"", loaded->clips.items[i].name);
    }
    fail(error, "no animation \"%s\"; it has %s", wanted, list.size ? text_string(&list) : "none");
    text_free(&list);
    return false;
}

void model_pose_joints(const model *loaded, affine *transforms, affine *joints) {
    for (uint32_t i = 0; i < loaded->node_count; i++)
        if (loaded->nodes[i].parent != VENEER_NONE)
            transforms[i] = affine_multiply(&transforms[loaded->nodes[i].parent], &transforms[i]);
    for (size_t i = 0; i < loaded->joints.count; i++) {
        const model_joint *joint = &loaded->joints.items[i];
        joints[i] = joint->node == VENEER_NONE
                        ? joint->node_from_bind
                        : affine_multiply(&transforms[joint->node], &joint->node_from_bind);
        if (joint->part_from_model)
            joints[i] = affine_multiply(joint->part_from_model, &joints[i]);
    }
}

typedef struct sweep {
    const model *loaded;
    const model_clip *clip;
    bool *moves;           /* for each node */
    vertex_list *outlines; /* for each part of a node that moves */
    affine *transforms, *joints;
    float *weights;
    arena memory;
} sweep;

static const mesh *mesh_of(const model_part *part) {
    return part->deformed ? &part->deformed->bind : &part->triangles;
}

static vertex_list outline_of(const model_part *part) {
    const mesh *triangles = mesh_of(part);
    if (triangles->vertex_count > MAX_WHOLE_VERTICES)
        return mesh_outline(triangles, part->deformed ? &part->deformed->by : NULL);
    vertex_list all = {0};
    for (uint32_t vertex = 0; vertex < triangles->vertex_count; vertex++)
        *ARRAY_PUSH(all) = vertex;
    return all;
}

/* A count of the outline's vertices, and of their moves in morph targets. */
static size_t cost_of_part(const model_part *part, const vertex_list *outline) {
    const uint32_t *firsts = part->deformed ? part->deformed->by.first_move : NULL;
    size_t cost = outline->count;
    for (size_t i = 0; firsts && i < outline->count; i++) {
        uint32_t row = mesh_of(part)->rows[outline->items[i]];
        cost += firsts[row + 1] - firsts[row];
    }
    return cost;
}

/* Returns the cost of one pose, as a count of nodes, tracks, vertices and moves. */
static size_t find_moving_nodes(const sweep *work) {
    const model *loaded = work->loaded;
    size_t cost = loaded->node_count + loaded->joints.count + loaded->weights.count +
                  clip_track_count(work->clip);
    for (uint32_t i = 0; i < work->clip->node_count; i++)
        work->moves[work->clip->nodes[i].node] = true;
    for (uint32_t i = 0; i < loaded->node_count; i++) {
        const model_node *node = &loaded->nodes[i];
        work->moves[i] |= node->parent != VENEER_NONE && work->moves[node->parent];
        for (uint32_t k = node->first_part; k < node->first_part + node->part_count; k++)
            work->moves[i] |= loaded->parts[k].deformed != NULL;
        for (uint32_t k = node->first_part; k < node->first_part + node->part_count; k++) {
            if (work->moves[i] && !work->outlines[k].count)
                work->outlines[k] = outline_of(&loaded->parts[k]);
            cost += work->moves[i] ? cost_of_part(&loaded->parts[k], &work->outlines[k]) : 0;
        }
    }
    return cost;
}

static bool include_part(const sweep *work, uint32_t node, uint32_t index, box *bounds) {
    const model_part *part = &work->loaded->parts[index];
    const mesh *triangles = mesh_of(part);
    const pose now = {work->joints, work->weights + work->loaded->nodes[node].first_weight};
    bool finite = true;
    for (size_t i = 0; i < work->outlines[index].count; i++) {
        uint32_t vertex = work->outlines[index].items[i];
        float point[3];
        glm_vec3_copy(triangles->positions[vertex], point);
        if (part->deformed)
            deform_point(&part->deformed->by, triangles->rows[vertex], now, point);
        affine_apply(&work->transforms[node], point, 1, point);
        finite &= isfinite(glm_vec3_norm2(point)) != 0;
        box_include(bounds, point, point);
    }
    return finite;
}

static bool include_pose(const sweep *work, float seconds, box *bounds, veneer_error *error) {
    const model *loaded = work->loaded;
    for (uint32_t i = 0; i < loaded->node_count; i++)
        work->transforms[i] = loaded->nodes[i].parent_from_local;
    clip_sample(work->clip, seconds, work->transforms, work->weights);
    model_pose_joints(loaded, work->transforms, work->joints);
    for (uint32_t i = 0; i < loaded->node_count; i++)
        for (uint32_t k = 0; work->moves[i] && k < loaded->nodes[i].part_count; k++)
            if (!include_part(work, i, loaded->nodes[i].first_part + k, &bounds[i]))
                return fail(error, "at %g s, animation \"%s\" moves a vertex too far for a float",
                            seconds, work->clip->name);
    return true;
}

static int compare_times(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* Lists time 0 and the distinct times of the keys after it. A very long track gives only every nth
 * key. */
static size_t list_key_times(sweep *work, float **listed) {
    size_t count = 1, distinct = 1, tracks = clip_track_count(work->clip);
    size_t most = MAX_WORK / (tracks + 1) + 1;
    ARRAY(float) times = {0};
    ARRAY_PUSH(times);
    for (uint32_t i = 0; i < tracks; i++) {
        const track *keys = clip_track(work->clip, i);
        for (size_t key = 0; key < keys->key_count; key += keys->key_count / most + 1, count++)
            *ARRAY_PUSH(times) = fmaxf(keys->times[key], 0);
    }
    *ARRAY_PUSH(times) = work->clip->duration;
    qsort(times.items, times.count, sizeof(float), compare_times);
    for (size_t i = 1; i <= count; i++)
        if (times.items[i] > times.items[distinct - 1])
            times.items[distinct++] = times.items[i];
    *listed = times.items;
    return distinct;
}

static bool include_poses(sweep *work, box *bounds, veneer_error *error) {
    size_t poses = MAX_WORK / find_moving_nodes(work);
    poses = poses < MIN_POSES ? MIN_POSES : poses < MAX_POSES ? poses : MAX_POSES;
    float *times;
    size_t spans = list_key_times(work, &times) - 1;
    /* Each span between keys gets a whole number of steps, or each step covers several spans. */
    size_t steps = !spans ? 0 : spans < poses ? poses / spans * spans : poses;
    bool done = include_pose(work, times[spans], bounds, error);
    for (size_t step = 0; done && step < steps; step++) {
        const float *key = &times[step * spans / steps];
        float fraction = spans < poses ? (float)(step * spans % steps) / (float)steps : 0;
        done = include_pose(work, glm_lerp(key[0], key[1], fraction), bounds, error);
    }
    free(times);
    return done;
}

bool model_clip_bounds(const model *loaded, const model_clip *clip, box *bounds,
                       veneer_error *error) {
    sweep work = {.loaded = loaded, .clip = clip};
    work.moves = arena_take(&work.memory, loaded->node_count, sizeof *work.moves);
    work.outlines = arena_take(&work.memory, loaded->part_count + 1, sizeof *work.outlines);
    work.transforms = arena_take(&work.memory, loaded->node_count, sizeof *work.transforms);
    work.joints = arena_take(&work.memory, loaded->joints.count + 1, sizeof *work.joints);
    work.weights = arena_take(&work.memory, loaded->weights.count + 1, sizeof *work.weights);
    for (size_t i = 0; i < loaded->weights.count; i++)
        work.weights[i] = loaded->weights.items[i];
    for (uint32_t i = 0; i < loaded->node_count; i++)
        bounds[i] = BOX_EMPTY;
    bool done = include_poses(&work, bounds, error);
    for (uint32_t i = 0; i < loaded->part_count; i++)
        free(work.outlines[i].items);
    arena_free(&work.memory);
    return done;
}
