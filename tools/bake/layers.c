#include "bake/layers.h"

/* A point of the high-poly is another low-poly surface's if that surface is nearer to it than this
 * share of its height over the probe. It is surely so at the second share. */
static const double NEARER_SHARE = 0.75, MUCH_NEARER_SHARE = 0.25;
/* The survey samples each shell, so the shell may be this much farther away than it measured. */
static const double SURVEY_MARGIN = 1.5;
/* A detail that is this many times as long as it is high, such as a cable, has no single seat. */
static const double LONG_DETAIL = 6;

/* The faces on one probe's ray. Each hit's `distance` is its height over the low-poly. */
typedef struct layer_stack {
    const model_pair *pair;
    const probe *from;
    ray_hit hits[2 * MOST_CROSSINGS];
    size_t count;
} layer_stack;

static const shell *shell_of(const layer_stack *stack, const ray_hit *hit) {
    const shell_list *shells = stack->pair->shells;
    return &shells->items[shell_number(shells, hit->part, hit->triangle)];
}

static vector line_at(const probe *from, double height) {
    return height > 0 ? from->outside : from->inside;
}

static vector position_of(const probe *from, const ray_hit *hit) {
    return vector_add(from->position, line_at(from, hit->distance), hit->distance);
}

/* How far the hit is from the plane of the probe's face. */
static inline double clearance(const layer_stack *stack, const ray_hit *hit) {
    return fabs(hit->distance *
                vector_dot(line_at(stack->from, hit->distance), stack->from->normal));
}

/* Whether the hit is no farther from the probe than its shell ever is from the low-poly. */
static inline bool is_within_shell_range(const layer_stack *stack, const ray_hit *hit) {
    const shell *piece = shell_of(stack, hit);
    return piece->kind != SHELL_DISTANT &&
           clearance(stack, hit) <= SURVEY_MARGIN * piece->farthest + stack->pair->tolerance;
}

static nearest_point nearer_low_point(const layer_stack *stack, const ray_hit *hit, double share) {
    nearest_query query = {.point = position_of(stack->from, hit),
                           .radius = share * clearance(stack, hit) + stack->pair->tolerance / 4,
                           .facing = stack->from->normal,
                           .tolerance = stack->pair->tolerance / 8};
    return ray_scene_nearest(stack->pair->low_scene, hit->part->group, query);
}

/* Whether a detail comes as near to the plane of the probe's face as it does to any of the
 * low-poly. A bolt on a floor is then the floor's up to its top, even beside a wall. */
static bool is_seated(const layer_stack *stack, const shell *detail) {
    /* The slack is for curved surfaces, and for a detail that bridges a step in its own surface. */
    bool is_on_this_side = vector_dot(detail->facing, stack->from->normal) > M_SQRT1_2;
    double allowed = 1.25 * (is_on_this_side ? detail->seat : detail->gap) + 0.1 * detail->rise +
                     stack->pair->tolerance;
    for (uint32_t i = 0; i < detail->point_count; i++) {
        vector offset = vector_minus(vector_load(detail->points[i]), stack->from->position);
        if (vector_dot(offset, stack->from->normal) <= allowed)
            return true;
    }
    return false;
}

/* Whether the probe's surface stands for the hit, and no other low-poly surface does. */
static bool belongs(const layer_stack *stack, const ray_hit *hit) {
    const shell *piece = shell_of(stack, hit);
    if (clearance(stack, hit) <= stack->pair->tolerance)
        return true;
    if (piece->kind == SHELL_DISTANT ||
        clearance(stack, hit) > 2 * piece->farthest + stack->pair->tolerance)
        return false;
    if (piece->kind == SHELL_DETAIL && is_seated(stack, piece))
        return true;
    if (piece->kind == SHELL_DETAIL && piece->size < LONG_DETAIL * piece->rise)
        return false;
    return !nearer_low_point(stack, hit, NEARER_SHARE).part;
}

/* Whether the hit lies on another low-poly surface that faces the same way, as the next fin does
 * when the ray has gone through a hole. The bottom of a deep pocket does not. */
static bool is_neighbours(const layer_stack *stack, const ray_hit *hit) {
    nearest_point other = nearer_low_point(stack, hit, MUCH_NEARER_SHARE);
    return other.part && vector_dot(other.face_normal, stack->from->normal) > 0.5;
}

/* Among faces that coincide, a decal is shown before the surface under it. Next comes the face that
 * the low-poly was copied from, if it was. */
static int precedence(const layer_stack *stack, const ray_hit *hit) {
    const placed_part *low = stack->from->part;
    bool same_part = hit->part->number == low->number && strcmp(hit->part->name, low->name) == 0;
    return 4 * (shell_of(stack, hit)->kind == SHELL_DETAIL) + 2 * same_part +
           (same_part && hit->triangle == stack->from->triangle);
}

static const ray_hit *best_coinciding(const layer_stack *stack, const ray_hit *chosen) {
    const ray_hit *best = chosen;
    for (const ray_hit *hit = stack->hits; hit < stack->hits + stack->count; hit++)
        if (hit != chosen && hit->front &&
            fabsf(hit->distance - chosen->distance) <= stack->pair->tolerance &&
            precedence(stack, hit) > precedence(stack, best))
            best = hit;
    return best;
}

static bool is_higher(const ray_hit *a, const ray_hit *b) {
    if (a->distance != b->distance)
        return a->distance > b->distance;
    return a->part->first_triangle + a->triangle < b->part->first_triangle + b->triangle;
}

/* Sorts from the outermost inward, and drops what lies beyond the ray's end. */
static void sort_layers(layer_stack *stack) {
    ray_hit *hits = stack->hits;
    for (size_t i = 1; i < stack->count; i++) {
        ray_hit moved = hits[i];
        size_t place = i;
        for (; place > 0 && is_higher(&moved, &hits[place - 1]); place--)
            hits[place] = hits[place - 1];
        hits[place] = moved;
    }
    for (size_t i = 0; i < stack->count; i++)
        if (hits[i].front && hits[i].distance < -stack->pair->tolerance)
            stack->count = i + 1;
}

static const ray_hit *nearest_layer(const layer_stack *stack, bool front, const ray_hit *except) {
    const ray_hit *nearest = NULL;
    for (const ray_hit *hit = stack->hits; hit < stack->hits + stack->count; hit++)
        if (hit->front == front && hit != except &&
            (!nearest || fabsf(hit->distance) < fabsf(nearest->distance)))
            nearest = hit;
    return nearest;
}

static const ray_hit *choose_front(const layer_stack *stack) {
    const ray_hit *nearest = nearest_layer(stack, true, NULL);
    if (!nearest)
        return NULL;
    double highest = nearest->distance + FLOATER_DISTANCE * stack->pair->lows->diagonal;
    bool is_outermost = true;
    for (const ray_hit *hit = stack->hits; hit < stack->hits + stack->count; hit++) {
        if (!hit->front || (hit->distance > highest && shell_of(stack, hit)->kind == SHELL_BODY))
            continue;
        /* This is the usual case, and it needs no search of the low-poly. */
        if (is_outermost && hit == nearest && is_within_shell_range(stack, hit))
            return hit;
        is_outermost = false;
        if (belongs(stack, hit))
            return hit;
        if (hit->distance < 0)
            break;
    }
    if (!is_neighbours(stack, nearest))
        return nearest;
    const ray_hit *second = nearest_layer(stack, true, nearest);
    return second && !is_neighbours(stack, second) ? second : NULL;
}

/* Copies the layers, but for those of bodies that are other low-poly shells' partners. Returns
 * false if there are no such layers. */
static bool drop_others_partners(const layer_stack *stack, layer_stack *rest) {
    uint32_t own = shell_number(stack->pair->low_shells, stack->from->part, stack->from->triangle);
    rest->pair = stack->pair;
    rest->from = stack->from;
    rest->count = 0;
    for (const ray_hit *hit = stack->hits; hit < stack->hits + stack->count; hit++)
        if (shell_of(stack, hit)->partner == VENEER_NONE || shell_of(stack, hit)->partner == own)
            rest->hits[rest->count++] = *hit;
    return rest->count < stack->count;
}

/* Returns a hit with no part if the ray misses. */
static ray_hit choose_layer(layer_stack *stack) {
    sort_layers(stack);
    layer_stack rest;
    const ray_hit *chosen = drop_others_partners(stack, &rest) ? choose_front(&rest) : NULL;
    if (chosen && is_within_shell_range(stack, chosen))
        return *best_coinciding(&rest, chosen);
    chosen = choose_front(stack);
    if (chosen)
        return *best_coinciding(stack, chosen);
    /* Scans have single faces that point the wrong way. */
    chosen = nearest_layer(stack, false, NULL);
    return chosen && is_within_shell_range(stack, chosen) ? *chosen : (ray_hit){0};
}

/* Returns whether the choice is sure, so that a longer ray would not change it. */
static bool choose(layer_stack *stack, high_point *found) {
    /* Nearly every ray crosses just the face that it should. */
    bool is_plain =
        stack->count == 1 && stack->hits->front && is_within_shell_range(stack, stack->hits);
    found->hit = is_plain ? stack->hits[0] : choose_layer(stack);
    const ray_hit *hit = &found->hit;
    found->missed = !hit->part;
    found->behind = hit->part ? !hit->front : nearest_layer(stack, false, NULL) != NULL;
    if (found->missed)
        return false;
    found->position = position_of(stack->from, hit);
    found->height = hit->distance;
    return is_plain || (hit->front && is_within_shell_range(stack, hit));
}

/* Readies a ray that runs inward along a line, from the height `top` down to `bottom`. */
static ray aim(const model_pair *pair, const probe *from, vector line, double top, double bottom,
               ray_crossings *crossings) {
    crossings->count = 0;
    crossings->stop = (float)(top + pair->tolerance);
    return (ray){vector_add(from->position, line, top), vector_scale(line, -1), top - bottom};
}

static void add_layers(layer_stack *stack, const ray_crossings *crossings, double top) {
    for (uint32_t i = 0; i < crossings->count; i++) {
        ray_hit *hit = &stack->hits[stack->count++];
        *hit = crossings->hits[i];
        hit->distance = (float)(top - hit->distance);
    }
}

static bool is_bent(const probe *from) {
    return from->outside.x != from->inside.x || from->outside.y != from->inside.y ||
           from->outside.z != from->inside.z;
}

/* Chooses for the probes that `numbers` lists, and leaves there those whose choice is not sure.
 * Returns how many those are. */
static size_t choose_within(const model_pair *pair, double reach, const probe *probes,
                            uint8_t *numbers, size_t count, high_point *found) {
    /* A bent ray is two rays that overlap a little. The outer ones go after all the others. */
    ray rays[2][RAY_BATCH];
    ray_crossings crossings[2][RAY_BATCH];
    double overlap = pair->tolerance, depth = SEARCH_DISTANCE * pair->lows->diagonal;
    size_t bent = 0, unsure = 0;
    for (size_t i = 0; i < count; i++) {
        const probe *from = &probes[numbers[i]];
        rays[0][i] = aim(pair, from, from->inside, is_bent(from) ? overlap : reach, -depth,
                         &crossings[0][i]);
        if (is_bent(from)) {
            rays[1][bent] = aim(pair, from, from->outside, reach, 0, &crossings[1][bent]);
            bent++;
        }
    }
    if (count)
        rays_cross(pair->high_scene, probes->part->group, rays[0], count, crossings[0]);
    if (bent)
        rays_cross(pair->high_scene, probes->part->group, rays[1], bent, crossings[1]);
    bent = 0;
    for (size_t i = 0; i < count; i++) {
        layer_stack stack; /* not zeroed, as that would take longer than the rest */
        stack.pair = pair;
        stack.from = &probes[numbers[i]];
        stack.count = 0;
        add_layers(&stack, &crossings[0][i], is_bent(stack.from) ? overlap : reach);
        if (is_bent(stack.from))
            add_layers(&stack, &crossings[1][bent++], reach);
        if (!choose(&stack, &found[numbers[i]]))
            numbers[unsure++] = numbers[i];
    }
    return unsure;
}

void layers_choose(const model_pair *pair, const probe *probes, size_t count, high_point *found) {
    uint8_t numbers[RAY_BATCH];
    for (size_t i = 0; i < count; i++)
        numbers[i] = (uint8_t)i;
    size_t unsure = choose_within(pair, pair->reach, probes, numbers, count, found);
    /* These may have begun inside a peak that the survey did not sample. */
    double farthest = SEARCH_DISTANCE * pair->lows->diagonal;
    if (unsure && pair->reach < farthest)
        choose_within(pair, farthest, probes, numbers, unsure, found);
}

void layers_find_nearest(const model_pair *pair, const probe *from, high_point *found) {
    nearest_query query = {from->position, FLOATER_DISTANCE * pair->lows->diagonal, from->normal,
                           pair->tolerance};
    nearest_point near = ray_scene_nearest(pair->high_scene, from->part->group, query);
    if (!near.part || vector_dot(vector_minus(from->position, near.position), near.face_normal) < 0)
        return;
    const shell *piece = &pair->shells->items[shell_number(pair->shells, near.part, near.triangle)];
    if (piece->kind != SHELL_BODY || near.distance > 2 * SURVEY_MARGIN * piece->farthest)
        return;
    vector corners[3];
    double weights[3];
    part_corners(near.part, near.triangle, corners);
    triangle_nearest(corners, from->position, weights);
    *found = (high_point){.hit = {near.part,
                                  near.triangle,
                                  true,
                                  {(float)weights[0], (float)weights[1], (float)weights[2]},
                                  (float)-near.distance},
                          .position = near.position,
                          .height = -near.distance};
}
