/* `bench_bake normal|occlusion` prints the processor time of a whole bake in Veneer and in
 * Blender's Cycles; `bench_bake time|memory` compares Veneer's with that for a tenth of the texels.
 */
#include "field.h"
#include "measure.h"
#include "torus.h"

#include "base/file.h"
#include "base/text.h"
#include "image/image.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { AROUND = 48, ACROSS = 24 };

#define VENEER "veneer bake --low low.obj --high torus.obj -o ours.png --samples 1 --distance 0.05 "

static const char BLENDER_SCRIPT[] =
    "import bpy, sys, time\n"
    "kind, size = sys.argv[-2], int(sys.argv[-1])\n"
    "bpy.ops.wm.read_factory_settings(use_empty=True)\n"
    "scene = bpy.context.scene\n"
    "scene.render.engine = 'CYCLES'\n"
    "scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False\n"
    "scene.cycles.samples = 32 if kind == 'AO' else 1\n"
    "scene.world = bpy.data.worlds.new('world')\n"
    "scene.world.light_settings.distance = 0.5\n"
    "bpy.ops.wm.obj_import(filepath='torus.obj')\n"
    "bpy.ops.wm.obj_import(filepath='low.obj')\n"
    "low = bpy.context.view_layer.objects.active = bpy.context.selected_objects[0]\n"
    "low.visible_diffuse = low.visible_shadow = False\n"
    "bpy.ops.object.select_all(action='SELECT')\n"
    "low.data.materials.append(bpy.data.materials.new('target'))\n"
    "low.data.materials[0].use_nodes = True\n"
    "node = low.data.materials[0].node_tree.nodes.new('ShaderNodeTexImage')\n"
    "node.image = bpy.data.images.new('map', size, size, float_buffer=True, is_data=True)\n"
    "start = time.process_time()\n"
    "bpy.ops.object.bake(type=kind, use_selected_to_active=True, use_cage=True,\n"
    "                    cage_extrusion=0.05, margin_type='EXTEND')\n"
    "print('Cycles alone: %.0f ms' % (1000 * (time.process_time() - start)), file=sys.stderr)\n"
    "node.image.filepath_raw = 'theirs.png'\n"
    "node.image.save()\n";

/* The torus without its bumps, in smooth quads. */
static void write_low(void) {
    text obj = {0};
    for (int i = 0; i < AROUND * ACROSS; i++) {
        int row = i / AROUND;
        double around = 2 * M_PI * (i % AROUND) / AROUND, across = 2 * M_PI * row / ACROSS;
        double ring = 1 + 0.3 * cos(across);
        text_add(&obj, "v %f %f %f\n", ring * cos(around), ring * sin(around), 0.3 * sin(across));
    }
    text_add(&obj, "s 1\n");
    for (int i = 0; i < AROUND * ACROSS; i++) {
        int vertices[4];
        for (int corner = 0; corner < 4; corner++) {
            int column = i % AROUND + (corner == 1 || corner == 2), row = i / AROUND + corner / 2;
            text_add(&obj, "vt %f %f\n", (double)column / AROUND, (double)row / ACROSS);
            vertices[corner] = row % ACROSS * AROUND + column % AROUND + 1;
        }
        text_add(&obj, "f %d/-4 %d/-3 %d/-2 %d/-1\n", vertices[0], vertices[1], vertices[2],
                 vertices[3]);
    }
    veneer_error error;
    must(file_write("low.obj", obj.bytes, obj.size, &error), &error);
    text_free(&obj);
}

/* Milliseconds, or mebibytes. */
static double cost(const char *line, bool memory) {
    measured result = measure("%s", line);
    if (!result.succeeded) {
        fprintf(stderr, "failed: %s\n%s\n", line, result.output);
        exit(1);
    }
    return memory ? result.peak_mebibytes : 1000 * result.processor_seconds;
}

static bool maps_agree(double tolerance) {
    image ours, theirs;
    veneer_error error;
    must(image_load("ours.png", &ours, &error) && image_load("theirs.png", &theirs, &error),
         &error);
    double mean = 0;
    for (int i = 0; i < ours.width * ours.height; i++) {
        float a[4], b[4];
        image_get(&ours, i % ours.width, i / ours.width, a);
        image_get(&theirs, i % ours.width, i / ours.width, b);
        mean += fmaxf(fabsf(a[0] - b[0]), fabsf(a[1] - b[1])) / (ours.width * ours.height);
    }
    fprintf(stderr, "The maps differ by %.4f on average\n", mean);
    image_free(&ours);
    image_free(&theirs);
    return mean < tolerance;
}

int main(int count, char **words) {
    const char *kind = count > 1 ? words[1] : "normal";
    if (access("torus.obj", F_OK) != 0)
        torus_write_files();
    write_low();
    bool memory = strcmp(kind, "memory") == 0, normal = strcmp(kind, "normal") == 0;
    if (memory || strcmp(kind, "time") == 0) {
        /* From a small high-poly, whose fixed cost would otherwise flatter the ratio. */
        const char *large = "veneer bake --low low.obj --high low.obj -o ours.png --size 3238 2>&1";
        const char *small = "veneer bake --low low.obj --high low.obj -o ours.png --size 1024 2>&1";
        printf("%f ", cost(large, memory));
        printf("%f\n", cost(small, memory));
        return 0;
    }
    veneer_error error;
    must(file_write("bake.py", BLENDER_SCRIPT, strlen(BLENDER_SCRIPT), &error), &error);
    printf("%f ",
           cost(normal ? VENEER "--size 2048 2>&1"
                       : VENEER "--size 1024 --map occlusion --rays 32 --ray-length 0.5 2>&1",
                false));
    printf("%f\n", cost(normal ? "blender -b --python-exit-code 1 -P bake.py -- NORMAL 2048"
                               : "blender -b --python-exit-code 1 -P bake.py -- AO 1024",
                        false));
    return !maps_agree(normal ? 0.003 : 0.04);
}
