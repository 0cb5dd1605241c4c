#include "model/poses.h"

#include "model/pose.h"

static ARRAY(float[3]) points;

static void add_part(const model_part *part, bool plays, pose now, const affine *model_from_node) {
    const deformable *deformed = plays ? part->deformed : NULL;
    const mesh *triangles = deformed ? &deformed->bind : &part->triangles;
    for (size_t i = 0; i < triangles->vertex_count; i++) {
        float *point = memcpy(ARRAY_PUSH(points), triangles->positions[i], sizeof(float[3]));
        if (deformed)
            deform_point(&deformed->by, triangles->rows[i], now, point);
        affine_apply(model_from_node, point, 1, point);
    }
}

point_list posed_points(const model *loaded, float seconds) {
    bool plays = seconds != AT_REST;
    if (plays && (!loaded->clips.count || loaded->clips.items->fault))
        stop_test("it has no clip that can be played");
    arena memory = {0};
    affine *transforms = arena_take(&memory, loaded->node_count, sizeof *transforms);
    affine *joints = arena_take(&memory, loaded->joints.count + 1, sizeof *joints);
    float *weights = arena_take(&memory, loaded->weights.count + 1, sizeof *weights);
    for (uint32_t i = 0; i < loaded->node_count; i++)
        transforms[i] = loaded->nodes[i].parent_from_local;
    for (size_t i = 0; i < loaded->weights.count; i++)
        weights[i] = loaded->weights.items[i];
    if (plays)
        clip_sample(loaded->clips.items, seconds, transforms, weights);
    model_pose_joints(loaded, transforms, joints);
    points.count = 0;
    for (uint32_t i = 0; i < loaded->node_count; i++) {
        const model_node *node = &loaded->nodes[i];
        for (uint32_t k = 0; k < node->part_count; k++)
            add_part(&loaded->parts[node->first_part + k], plays,
                     (pose){joints, weights + node->first_weight}, &transforms[i]);
    }
    arena_free(&memory);
    return (point_list){(const float(*)[3])points.items, points.count};
}

const float *posed_middle(const model *loaded, float seconds) {
    static float middle[3];
    point_list list = posed_points(loaded, seconds);
    box bounds = BOX_EMPTY;
    for (size_t i = 0; i < list.count; i++)
        box_include(&bounds, list.points[i], list.points[i]);
    box_centre(&bounds, middle);
    return middle;
}

void check_middle(const model *loaded, float seconds, const double expected[3], const char *file,
                  int line) {
    const float *middle = posed_middle(loaded, seconds);
    for (int i = 0; i < 3; i++)
        check_near(middle[i], expected[i], 1e-3, file, line);
}
