#include "model/models.h"

#include "base/file.h"

#include <math.h>
#include <string.h>

const model *load(const char *path) {
    static model *last;
    veneer_error error;
    model_free(last);
    last = model_load(path, &error);
    assert_ok(last, error);
    return last;
}

const char *refusal(const char *path) {
    veneer_error error;
    if (model_load(path, &error))
        stop_test("%s was not refused", path);
    assert_int_equal(error.cause, VENEER_BAD_INPUT);
    assert_memory_equal(error.message, path, strlen(path));
    return format("%s", error.message);
}

const char *warnings_of(const model *loaded) {
    const char *all = "";
    for (size_t i = 0; i < loaded->warning_count; i++)
        all = format("%s%s\n", all, loaded->warnings[i]);
    return all;
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    veneer_error error;
    assert_ok(file_write(path, bytes, size, &error), error);
}

void write_picture(const char *path, int width, int height, const uint8_t *rgb) {
    veneer_error error;
    image picture = {width, height, 3, IMAGE_U8, (void *)rgb};
    assert_ok(image_write_png(path, &picture, &error), error);
}

double coverage(const image *picture) {
    double sum = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        float rgba[4];
        image_get(picture, i % picture->width, i / picture->width, rgba);
        sum += rgba[3];
    }
    return sum / picture->width / picture->height;
}

const char *test_model(const char *relative) {
    return format("/usr/share/assimp/models/%s", relative);
}

const role_value *stated(const model_material *material, int role) {
    if (!material->roles[role].stated)
        stop_test("\"%s\" does not state role %d", material->name, role);
    return &material->roles[role];
}

affine world_from_node(const model *loaded, uint32_t node) {
    affine world = AFFINE_IDENTITY;
    for (; node != VENEER_NONE; node = loaded->nodes[node].parent)
        world = affine_multiply(&loaded->nodes[node].parent_from_local, &world);
    return world;
}

void world_corner(const model *loaded, size_t corner, float position[3]) {
    uint32_t node = 0;
    while (!loaded->nodes[node].part_count)
        node++;
    const mesh *made = &loaded->parts[loaded->nodes[node].first_part].triangles;
    affine world = world_from_node(loaded, node);
    affine_apply(&world, made->positions[made->indices[corner]], 1, position);
}

static void widen(float bounds[2][3], const mesh *made, const affine *world) {
    for (size_t vertex = 0; vertex < made->vertex_count; vertex++) {
        float position[3];
        affine_apply(world, made->positions[vertex], 1, position);
        for (int axis = 0; axis < 3; axis++) {
            bounds[0][axis] = fminf(bounds[0][axis], position[axis]);
            bounds[1][axis] = fmaxf(bounds[1][axis], position[axis]);
        }
    }
}

void world_bounds(const model *loaded, float bounds[2][3]) {
    for (int axis = 0; axis < 3; axis++) {
        bounds[0][axis] = INFINITY;
        bounds[1][axis] = -INFINITY;
    }
    for (uint32_t i = 0; i < loaded->node_count; i++) {
        affine world = world_from_node(loaded, i);
        for (uint32_t k = 0; k < loaded->nodes[i].part_count; k++)
            widen(bounds, &loaded->parts[loaded->nodes[i].first_part + k].triangles, &world);
    }
}

void check_floats(const float *actual, const float *expected, size_t count, const char *file,
                  int line) {
    for (size_t i = 0; i < count; i++)
        check_near(actual[i], expected[i], 1e-5, file, line);
}
