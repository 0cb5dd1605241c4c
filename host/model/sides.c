/* The two sides of a face may be split into different triangles. So a triangle counts as doubled if
 * each of its corners touches a triangle that has another material and faces the opposite way. */
#include "model/sides.h"

#include "mesh/vector.h"
#include "model/rig.h"

/* At most this many of the corners at one position are compared. */
enum { MAX_COMPARED = 64 };
static const double MIN_OPPOSITE_COSINE = 0.9999;

typedef struct face {
    float normal[3];
    uint32_t material;
} face;

/* The triangles of every part, placed by the first node that shows the part. */
typedef struct face_list {
    uint32_t *first_triangle; /* of each part, or VENEER_NONE */
    mesh all;
    face *faces;
    bool *doubled;
} face_list;

static void add_part(face_list *work, const model_part *part, const affine *world) {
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

static bool gather(face_list *work, const model *made, veneer_error *error) {
    size_t vertices = 0, corners = 0;
    for (uint32_t i = 0; i < made->part_count; i++) {
        vertices += made->parts[i].triangles.vertex_count;
        corners += made->parts[i].triangles.index_count;
    }
    work->first_triangle = memory_try(made->part_count, sizeof(uint32_t), error);
    work->all.positions = memory_try(vertices, sizeof(float[3]), error);
    work->all.indices = memory_try(corners, sizeof(uint32_t), error);
    work->faces = memory_try(corners / 3, sizeof(face), error);
    work->doubled = memory_try(corners / 3, sizeof(bool), error);
    affine *worlds = memory_try(made->node_count, sizeof *worlds, error);
    bool ready = work->first_triangle && work->all.positions && work->all.indices && work->faces &&
                 work->doubled && worlds;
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
static bool is_opposed(const face_list *work, size_t corner, const uint32_t *latest,
                       const uint32_t *earlier) {
    const face *own = &work->faces[corner / 3];
    uint32_t at = latest[work->all.indices[corner]];
    for (int i = 0; at && i < MAX_COMPARED; i++, at = earlier[at - 1]) {
        const face *other = &work->faces[(at - 1) / 3];
        if (other->material != own->material &&
            vector_dot(vector_load(own->normal), vector_load(other->normal)) < -MIN_OPPOSITE_COSINE)
            return true;
    }
    return false;
}

static bool find_doubled(face_list *work, veneer_error *error) {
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
        work->doubled[i] = is_opposed(work, 3 * i, latest, earlier) &&
                           is_opposed(work, 3 * i + 1, latest, earlier) &&
                           is_opposed(work, 3 * i + 2, latest, earlier);
    free(latest);
    free(earlier);
    return ready;
}

typedef struct material_plan {
    bool has_doubled, has_single;
    uint32_t one_sided; /* the material for its doubled faces */
} material_plan;

static size_t count_doubled(const face_list *work, const model *made, uint32_t part) {
    size_t count = 0, first = work->first_triangle[part];
    for (size_t i = 0; first != VENEER_NONE && i < made->parts[part].triangles.index_count / 3; i++)
        count += work->doubled[first + i];
    return count;
}

/* A material that has both doubled and single faces is copied, so that only the copy is culled. */
static void plan_materials(builder *build, const face_list *work, material_plan *plans) {
    model *made = build->made;
    for (uint32_t i = 0; i < made->part_count; i++) {
        size_t doubled = count_doubled(work, made, i);
        plans[made->parts[i].material].has_doubled |= doubled > 0;
        plans[made->parts[i].material].has_single |=
            doubled < made->parts[i].triangles.index_count / 3;
    }
    for (uint32_t i = 0, count = made->material_count; i < count; i++) {
        if (!plans[i].has_doubled)
            continue;
        plans[i].one_sided = plans[i].has_single ? made->material_count : i;
        if (plans[i].has_single)
            builder_add_material(build, "");
        model_material *material = &made->materials[plans[i].one_sided];
        *material = made->materials[i];
        material->state.has_double_sided = true;
        material->state.double_sided = false;
    }
}

/* Moves a part's doubled faces to a new part, whose index goes in `*split`. A part whose faces are
 * all doubled only changes its material. */
static bool split_part(builder *build, const face_list *work, const material_plan *plans,
                       uint32_t index, uint32_t *split) {
    model_part *part = &build->made->parts[index];
    size_t count = count_doubled(work, build->made, index);
    uint32_t material = plans[part->material].one_sided;
    if (count == part->triangles.index_count / 3)
        part->material = material;
    if (count == part->triangles.index_count / 3 || count == 0)
        return true;
    const bool *marks = work->doubled + work->first_triangle[index];
    *split = build->made->part_count;
    build->triangle_count -= count;
    mesh doubled;
    bool done = mesh_copy(&part->triangles, &doubled, build->error) &&
                mesh_select(&doubled, marks, true, build->error) &&
                mesh_select(&part->triangles, marks, false, build->error) &&
                builder_add_part(build, &doubled, material, false) &&
                rig_split_part(build, index, *split, marks);
    mesh_free(&doubled);
    return done;
}

static bool apply(builder *build, const face_list *work) {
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

bool sides_cull_doubled_faces(builder *build) {
    const model *made = build->made;
    bool unsaid = false;
    for (uint32_t i = 0; i < made->material_count; i++)
        unsaid |= !made->materials[i].state.has_double_sided;
    if (!unsaid || made->material_count < 2)
        return true;
    face_list work = {0};
    bool done = gather(&work, made, build->error) && find_doubled(&work, build->error) &&
                apply(build, &work);
    free(work.first_triangle);
    mesh_free(&work.all);
    free(work.faces);
    free(work.doubled);
    return done;
}
