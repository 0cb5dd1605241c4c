/* Blender baked each asset's tangent-space and object-space maps from one surface, so the two must
 * give the same normals. */
#include "pictures.h"

#include "base/memory.h"

#include <stdio.h>

#define TURNED "'rotation': [25, -40, 70]"
#define MIRRORED "'rotation': [0, 160, 10], 'scale': [-1.5, 1.5, 1.5]"

typedef struct agreement {
    double median, mean;
} agreement;

/* The scene has no camera, so the asset is framed to fill the view. */
static image normals_of(const char *model, const char *parent, const char *plugin,
                        const char *params) {
    write_json("bake.json",
               "{'nodes': [{%s, 'children': [{'mesh': '%s', 'material': {'plugin': '%s', 'params': "
               "{%s}}}]}]}",
               parent, model, plugin, params);
    return render("bake.json --size 1024x1024 --channel normal");
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static agreement compare(const image *a, const image *b) {
    double *angles = memory_take((size_t)a->width * (size_t)a->height, sizeof *angles), sum = 0;
    size_t count = 0;
    for (int y = 0; y < a->height; y++)
        for (int x = 0; x < a->width; x++)
            if (is_drawn(a, x, y) || is_drawn(b, x, y))
                sum += angles[count++] = degrees_between(normal_at(a, x, y), normal_at(b, x, y));
    qsort(angles, count, sizeof *angles, ascending);
    agreement found = {angles[count / 2], sum / (double)count};
    free(angles);
    assert_true(count > 200000);
    return found;
}

static const char *bake(const char *name, const char *suffix) {
    return shared_data(format("bakes/%s/%s%s", name, name, suffix));
}

static agreement tangent_against_object(const char *model, const char *parent,
                                        const char *tangent_params, const char *object_params) {
    image tangent = normals_of(model, parent, "normal_tangent", tangent_params);
    image object = normals_of(model, parent, "normal_object", object_params);
    return compare(&tangent, &object);
}

static void check_agrees(agreement found, const char *what) {
    printf("%s: median %.4f, mean %.4f degrees\n", what, found.median, found.mean);
    assert_near(found.median, 0, 0.05);
    assert_near(found.mean, 0, 0.45);
}

static const char *normal_map(const char *name, const char *suffix) {
    return format("'normal': '%s'", bake(name, suffix));
}

static void check_bakes(const char *extension) {
    const char *names[] = {"cube", "monkey", "rock"}, *parents[] = {"'scale': 1", TURNED, MIRRORED};
    for (size_t i = 0; i < COUNT_OF(names) * COUNT_OF(parents); i++) {
        const char *name = names[i / 3];
        check_agrees(tangent_against_object(bake(name, extension), parents[i % 3],
                                            normal_map(name, "_tangent.png"),
                                            normal_map(name, "_object.png")),
                     format("%s%s under %s", name, extension, parents[i % 3]));
    }
}

TEST(the_two_maps_agree_on_glb_without_tangents) {
    check_bakes(".glb");
}
TEST(the_two_maps_agree_on_obj) {
    check_bakes(".obj");
}
TEST(the_two_maps_agree_on_fbx) {
    check_bakes(".fbx");
}

TEST(the_two_maps_agree_with_the_files_own_tangents) {
    check_agrees(tangent_against_object(bake("monkey", "_tangents.glb"), MIRRORED,
                                        normal_map("monkey", "_tangent.png"),
                                        normal_map("monkey", "_object.png")),
                 "monkey_tangents.glb");
}

TEST(a_z_up_map_agrees_only_with_its_axes) {
    const char *model = bake("rock", ".glb"), *tangent = normal_map("rock", "_tangent.png");
    const char *z_up = normal_map("rock", "_object_zup.png");
    check_agrees(
        tangent_against_object(model, TURNED, tangent, format("%s, 'axes': '+r+b-g'", z_up)),
        "Z up");
    assert_true(tangent_against_object(model, TURNED, tangent, z_up).mean > 30);
}

TEST(a_directx_map_agrees_only_once_it_is_declared) {
    const char *names[] = {"cube", "monkey", "rock"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *model = bake(names[i], ".glb"), *object = normal_map(names[i], "_object.png");
        const char *declared = format("'normal': {'file': '%s', 'green': 'directx'}",
                                      bake(names[i], "_tangent_dx.png"));
        check_agrees(tangent_against_object(model, TURNED, declared, object), "DirectX");
        assert_true(
            tangent_against_object(model, TURNED, normal_map(names[i], "_tangent_dx.png"), object)
                .mean > 5);
    }
}

TEST(forcing_lengyel_changes_the_frame_of_a_mikktspace_bake) {
    const char *params = normal_map("monkey", "_tangent.png"),
               *model = bake("monkey", "_tangents.glb");
    image own = normals_of(model, "'scale': 1", "normal_tangent", params);
    agreement found[2];
    const char *generators[] = {"mikktspace", "lengyel"};
    for (int i = 0; i < 2; i++) {
        write_json("forced.json",
                   "{'nodes': [{'mesh': '%s', 'tangents': '%s', 'material': {'plugin': "
                   "'normal_tangent', 'params': {%s}}}]}",
                   model, generators[i], params);
        image forced = render("forced.json --size 1024x1024 --channel normal");
        found[i] = compare(&own, &forced);
    }
    assert_near(found[0].mean, 0, 0.01);
    assert_true(found[1].mean > 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_two_maps_agree_on_glb_without_tangents),
        cmocka_unit_test(the_two_maps_agree_on_obj),
        cmocka_unit_test(the_two_maps_agree_on_fbx),
        cmocka_unit_test(the_two_maps_agree_with_the_files_own_tangents),
        cmocka_unit_test(a_z_up_map_agrees_only_with_its_axes),
        cmocka_unit_test(a_directx_map_agrees_only_once_it_is_declared),
        cmocka_unit_test(forcing_lengyel_changes_the_frame_of_a_mikktspace_bake),
    };
    return RUN_TESTS(tests);
}
