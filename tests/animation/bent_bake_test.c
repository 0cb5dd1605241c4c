/* A tangent-space bake stays right while its mesh bends. */
#include "rigs.h"

#include "base/median.h"

#include <string.h>

/* A tube along Y, with bumps of this height. Those of the high-poly lean by up to 12 degrees. */
static vec tube_at(double u, double v, double height) {
    double radius = 0.5 + height * sin(2 * M_PI * 8 * u) * sin(2 * M_PI * 8 * v);
    return (vec){-radius * sin(2 * M_PI * u), 3 * v - 1.5, -radius * cos(2 * M_PI * u)};
}

typedef struct vertex {
    float position[3], normal[3], uv[2], joints[4], weights[4];
} vertex;

/* The turning joint takes over along the middle half. */
static vertex vertex_at(double u, double v, double height) {
    vec at = tube_at(u, v, height);
    vec normal = unit(
        cross(minus(tube_at(u + 1e-6, v, height), at), minus(tube_at(u, v + 1e-6, height), at)));
    float share = (float)fmin(fmax(2 * v - 0.5, 0), 1);
    return (vertex){{(float)at.x, (float)at.y, (float)at.z},
                    {(float)normal.x, (float)normal.y, (float)normal.z},
                    {(float)u, (float)(1 - v)},
                    {0, 1},
                    {1 - share, share}};
}

static void write_tube(const char *folder, uint32_t steps, double height) {
    uint32_t side = steps + 1, count = side * side, index_count = 0;
    vertex *vertices = memory_take(count, sizeof *vertices);
    uint32_t *indices = memory_take(count, 6 * sizeof *indices);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % side, row = i / side;
        vertices[i] = vertex_at((double)column / steps, (double)row / steps, height);
        const uint32_t quad[] = {i, i + 1, i + side + 1, i, i + side + 1, i + side};
        for (int k = 0; k < 6 && column < steps && row < steps; k++)
            indices[index_count++] = quad[k];
    }
    int view = add_view(vertices, count * sizeof *vertices, ",'byteStride':64");
    const int widths[] = {3, 3, 2, 4, 4};
    for (int i = 0, offset = 0; i < 5; offset += 4 * widths[i++])
        add_accessor(
            "'bufferView':%d,'byteOffset':%d,'componentType':5126,'type':'VEC%d','count':%u", view,
            offset, widths[i], count);
    add_accessor("'bufferView':%d,'componentType':5125,'type':'SCALAR','count':%u",
                 add_view(indices, index_count * sizeof *indices, ""), index_count);
    write_gltf("'nodes':[{'mesh':0,'skin':0},{},{}],'skins':[{'joints':[2,1]}],'animations':[%s],"
               "'meshes':[{'primitives':[{'indices':5,'attributes':{'POSITION':0,'NORMAL':1,"
               "'TEXCOORD_0':2,'JOINTS_0':3,'WEIGHTS_0':4}}]}]",
               turning_clip((vec){0.3, 0.5, 1}));
    run_ok("mkdir -p %s && mv model.gltf model.bin %s", folder, folder);
    free(vertices);
    free(indices);
}

/* Of the angles between two scenes' normals, where both are drawn. */
static double median_degrees(veneer_scene *a, veneer_scene *b, veneer_frame frame) {
    size_t pixels = (size_t)frame.width * (size_t)frame.height, count = 0;
    image first = *stage_capture(a, frame);
    first.pixels = memcpy(memory_take(pixels, 8), first.pixels, pixels * 8);
    const image *second = stage_capture(b, frame);
    double *angles = memory_take(pixels, sizeof *angles);
    for (int y = 0; y < frame.height; y++)
        for (int x = 0; x < frame.width; x++)
            if (is_drawn(&first, x, y) && is_drawn(second, x, y))
                angles[count++] = degrees_between(normal_at(&first, x, y), normal_at(second, x, y));
    assert_in_range(count, pixels / 10, pixels);
    double middle = median(angles, count);
    free(angles);
    free(first.pixels);
    return middle;
}

TEST(a_bent_bake_has_the_normals_of_the_bent_high_poly) {
    write_tube("low", 32, 0);
    write_tube("high", 160, 0.013);
    run_ok("veneer bake --low low/model.gltf --high high/model.gltf -o map.png --size 256 "
           "--samples 1 --distance 0.05");
    veneer_scene *high = stage_model("high/model.gltf", ",'animation':0,'material':'diffuse'");
    veneer_scene *low = stage_model(
        "low/model.gltf",
        ",'animation':0,'material':{'plugin':'normal_tangent','params':{'normal':'map.png'}}");
    for (int i = 0; i < 3; i++) {
        veneer_frame frame = {256, 256, .channel = VENEER_CHANNEL_NORMAL, .time = i * 0.4999};
        double mapped = median_degrees(low, high, frame);
        frame.no_normal_maps = true;
        double unmapped = median_degrees(low, high, frame);
        print_message("bent by %d degrees: a median of %.2f, and %.2f with no map\n", 45 * i,
                      mapped, unmapped);
        assert_true(mapped < 1 && unmapped > 5);
    }
    veneer_unload(low);
    veneer_unload(high);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bent_bake_has_the_normals_of_the_bent_high_poly),
    };
    return RUN_STAGED_TESTS(tests);
}
