/* The two sides may be cut into different triangles. So a triangle counts as backed if each of its
 * corners meets a triangle of another material that faces the opposite way. */
#include "model/sides.h"

#include "mesh/vector.h"
#include "model/rig.h"

/* No more of the corners at one position are compared. */
enum { MOST_COMPARED = 64 };
static const double least_opposition = 0.9999;

typedef struct face {
    float normal[3];
    uint32_t material;
} face;

/* Every part that may be doubled, where its first node puts it. */
typedef struct survey {
    uint32_t *first_triangle; /* of each part, or VENEER_NONE */
    mesh all;
    face *faces;
    bool *backed;
} survey;

static void add_part(survey *work, const model_part *part, const affine *world) {
    const mesh *own = &part->triangles;
    mesh *all = &work->all;
    for (size_t i = 0; i < own->vertex_count; i++)
        affine_apply(world, own->positions[i], 1, all->positions[all->vertex_count + i]);
    double sign = affine_determinant(world) < 0 ? -1 : 1;
    for (size_t first = 0; first < own->index_count; first += 3, all->index_count += 3) {
        const float *at[3];
        for (size_t k = 0; k < 3; k++) {
            all->indices[all->index_count + k] = all->vertex_count + own->indices[first + k];
            at[k] = all->positions[all->indices[all->index_count + k]];
        }
        face *made = &work->faces[all->index_count / 3];
        vector normal = vector_cross(vector_between(at[0], at[1]), vector_between(at[0], at[2]));
        vector_store(vector_scale(vector_unit(normal), sign), made->normal);
        made->material = part->material;
    }
    all->vertex_count += own->vertex_count;
}

static bool gather(survey *work, const model *made, veneer_error *error) {
    size_t vertices = 0, corners = 0;
    for (uint32_t i = 0; i < made->part_count; i++) {
        vertices += made->parts[i].triangles.vertex_count;
        corners += made->parts[i].triangles.index_count;
    }
    work->first_triangle = memory_try(made->part_count, sizeof(uint32_t), error);
    work->all.positions = memory_try(vertices, sizeof(float[3]), error);
    work->all.indices = memory_try(corners, sizeof(uint32_t), error);
    work->faces = memory_try(corners / 3, sizeof(face), error);
    work->backed = memory_try(corners / 3, sizeof(bool), error);
    affine *worlds = memory_try(made->node_count, sizeof *worlds, error);
    bool ready = work->first_triangle && work->all.positions && work->all.indices && work->faces &&
                 work->backed && worlds;
    for (uint32_t i = 0; ready && i < made->part_count; i++)
        work->first_triangle[i] = VENEER_NONE;
    for (uint32_t i = 0; ready && i < made->node_count; i++) {
        const model_node *node = &made->nodes[i];
        worlds[i] = node->parent != VENEER_NONE
                        ? affine_multiply(&worlds[node->parent], &node->parent_from_local)
                    : made->recentred ? AFFINE_IDENTITY
                                      : node->parent_from_local;
        for (uint32_t k = node->first_part; k < node->first_part + node->part_count; k++) {
            if (work->first_triangle[k] != VENEER_NONE)
                continue;
            work->first_triangle[k] = work->all.index_count / 3;
            add_part(work, &made->parts[k], &worlds[i]);
        }
    }
    free(worlds);
    return ready;
}

/* `latest` and `earlier` chain the corners at each position, counted from 1. */
static bool is_opposed(const survey *work, size_t corner, const uint32_t *latest,
                       const uint32_t *earlier) {
    const face *own = &work->faces[corner / 3];
    uint32_t at = latest[work->all.indices[corner]];
    for (int i = 0; at && i < MOST_COMPARED; i++, at = earlier[at - 1]) {
        const face *other = &work->faces[(at - 1) / 3];
        if (other->material != own->material &&
            vector_dot(vector_load(own->normal), vector_load(other->normal)) < -least_opposition)
            return true;
    }
    return false;
}

static bool find_backed(survey *work, veneer_error *error) {
    mesh *all = &work->all;
    if (!all_finite(all->positions[0], 3 * (size_t)all->vertex_count))
        return true;
    if (!mesh_weld(all, error))
        return false;
    uint32_t *latest = memory_try(all->vertex_count, sizeof *latest, error);
    uint32_t *earlier = memory_try(all->index_count, sizeof *earlier, error);
    bool ready = latest && earlier;
    for (uint32_t corner = 0; ready && corner < all->index_count; corner++) {
        earlier[corner] = latest[all->indices[corner]];
        latest[all->indices[corner]] = corner + 1;
    }
    for (size_t i = 0; ready && i < all->index_count / 3; i++)
        work->backed[i] = is_opposed(work, 3 * i, latest, earlier) &&
                          is_opposed(work, 3 * i + 1, latest, earlier) &&
                          is_opposed(work, 3 * i + 2, latest, earlier);
    free(latest);
    free(earlier);
    return ready;
}

typedef struct material_plan {
    bool has_backed, has_open;
    uint32_t one_sided; /* the material for its backed faces */
} material_plan;

static size_t count_backed(const survey *work, const model *made, uint32_t part) {
    size_t count = 0, first = work->first_triangle[part];
    for (size_t i = 0; first != VENEER_NONE && i < made->parts[part].triangles.index_count / 3; i++)
        count += work->backed[first + i];
    return count;
}

/* A material that has open faces too is copied. */
static void plan_materials(builder *build, const survey *work, material_plan *plans) {
    model *made = build->made;
    for (uint32_t i = 0; i < made->part_count; i++) {
        size_t backed = count_backed(work, made, i);
        plans[made->parts[i].material].has_backed |= backed > 0;
        plans[made->parts[i].material].has_open |=
            backed < made->parts[i].triangles.index_count / 3;
    }
    for (uint32_t i = 0, count = made->material_count; i < count; i++) {
        if (!plans[i].has_backed)
            continue;
        plans[i].one_sided = plans[i].has_open ? made->material_count : i;
        if (plans[i].has_open)
            builder_add_material(build, "");
        model_material *material = &made->materials[plans[i].one_sided];
        *material = made->materials[i];
        material->state.has_double_sided = true;
        material->state.double_sided = false;
    }
}

/* Moves a part's backed faces to a new one, whose index it leaves in `*split`, unless all are. */
static bool split_part(builder *build, const survey *work, const material_plan *plans,
                       uint32_t index, uint32_t *split) {
    model_part *part = &build->made->parts[index];
    size_t count = count_backed(work, build->made, index);
    uint32_t material = plans[part->material].one_sided;
    if (count == part->triangles.index_count / 3)
        part->material = material;
    if (count == part->triangles.index_count / 3 || count == 0)
        return true;
    const bool *marks = work->backed + work->first_triangle[index];
    *split = build->made->part_count;
    build->triangle_count -= count;
    mesh backed;
    bool done = mesh_copy(&part->triangles, &backed, build->error) &&
                mesh_select(&backed, marks, true, build->error) &&
                mesh_select(&part->triangles, marks, false, build->error) &&
                builder_add_part(build, &backed, material, false) &&
                rig_split_part(build, index, *split, marks);
    mesh_free(&backed);
    return done;
}

static bool apply(builder *build, const survey *work) {
    model *made = build->made;
    material_plan *plans = memory_take(made->material_count, sizeof *plans);
    uint32_t *splits = memory_take(made->part_count, sizeof *splits);
    plan_materials(build, work, plans);
    bool done = true;
    for (uint32_t i = 0, count = made->part_count; done && i < count; i++)
        done = split_part(build, work, plans, i, &splits[i]);
    for (uint32_t i = 0, count = made->node_count; done && i < count; i++) {
        const model_node node = made->nodes[i];
        for (uint32_t k = node.first_part; done && k < node.first_part + node.part_count; k++)
            done = !splits[k] ||
                   builder_add_node(build, &(model_node){.name = node.name,
                                                         .parent = i,
                                                         .parent_from_local = AFFINE_IDENTITY,
                                                         .first_part = splits[k],
                                                         .part_count = 1,
                                                         .first_weight = node.first_weight});
    }
    free(plans);
    free(splits);
    return done;
}

bool sides_settle(builder *build) {
    const model *made = build->made;
    bool unsaid = false;
    for (uint32_t i = 0; i < made->material_count; i++)
        unsaid |= !made->materials[i].state.has_double_sided;
    if (!unsaid || made->material_count < 2)
        return true;
    survey work = {0};
    bool done = gather(&work, made, build->error) && find_backed(&work, build->error) &&
                apply(build, &work);
    free(work.first_triangle);
    mesh_free(&work.all);
    free(work.faces);
    free(work.backed);
    return done;
}
