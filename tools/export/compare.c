#include "export/compare.h"

#include "image/label.h"

enum { PICTURE_WIDTH = 896, PICTURE_HEIGHT = 504, LABEL_SIZE = 16 };

typedef struct comparer {
    const surface_list *live;
    veneer_scene *exported;
    veneer_frame frame;
    uint32_t *materials; /* of the live scene at each pixel, or VENEER_NONE */
    export_comparison *result;
} comparer;

static void take_settings(void *user, veneer_settings *settings) {
    *settings = *(const veneer_settings *)user;
}

/* The live scene's lights, with those that it was given for want of its own. */
static bool take_lights(const comparer *self, veneer_error *error) {
    const veneer_scene_info live = veneer_describe_scene(self->live->scene);
    veneer_light *lights = memory_take(live.light_count, sizeof *lights);
    size_t count = 0;
    for (uint32_t i = 0; i < live.light_count; i++) {
        veneer_light light = veneer_describe_light(self->live->scene, i);
        const node_contents *node = light.on_node ? &self->live->contents.nodes[light.node] : NULL;
        if (node) {
            affine_apply(&node->world_from_local, light.position, 1, light.position);
            affine_apply(&node->world_from_local, light.direction, 0, light.direction);
            for (int axis = 0; axis < 3; axis++)
                light.position[axis] += live.origin[axis];
        }
        light.on_node = false;
        if (!node || node->shown)
            lights[count++] = light;
    }
    bool done = veneer_set_lights(self->exported, lights, count, error);
    free(lights);
    return done;
}

static bool capture(veneer_scene *scene, veneer_frame frame, veneer_channel channel, image *picture,
                    veneer_error *error) {
    frame.channel = channel;
    *picture = (image){frame.width, frame.height, 4, IMAGE_U8, NULL};
    return image_allocate(picture, error) && veneer_capture(scene, &frame, picture->pixels, error);
}

static bool find_materials(comparer *self, veneer_error *error) {
    image objects;
    bool done = capture(self->live->scene, self->frame, VENEER_CHANNEL_OBJECT_ID, &objects, error);
    for (size_t i = 0; done && i < (size_t)PICTURE_WIDTH * PICTURE_HEIGHT; i++) {
        const uint8_t *bytes = (const uint8_t *)objects.pixels + 4 * i;
        uint32_t number = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
        self->materials[i] =
            number ? self->live->contents.objects[number - 1].material : VENEER_NONE;
        if (number)
            self->result->materials[self->materials[i]].pixel_count++;
    }
    image_free(&objects);
    return done;
}

static bool join_pictures(const image pictures[2], image *joined, veneer_error *error) {
    static const char *const labels[] = {"live", "exported"};
    const size_t row_bytes = (size_t)4 * PICTURE_WIDTH;
    *joined = (image){2 * PICTURE_WIDTH, PICTURE_HEIGHT, 4, IMAGE_U8, NULL};
    if (!image_allocate(joined, error))
        return false;
    for (int side = 0; side < 2; side++) {
        for (size_t y = 0; y < PICTURE_HEIGHT; y++)
            memcpy((char *)joined->pixels + (2 * y + side) * row_bytes,
                   (const char *)pictures[side].pixels + y * row_bytes, row_bytes);
        const label_extent extent = label_measure(labels[side], LABEL_SIZE);
        label_fill(joined, side * PICTURE_WIDTH, 0, extent.width + LABEL_SIZE,
                   extent.height + LABEL_SIZE / 2, (label_color){.alpha = 160});
        label_draw(joined, side * PICTURE_WIDTH + LABEL_SIZE / 2, LABEL_SIZE / 4, labels[side],
                   LABEL_SIZE, (label_color){255, 255, 255, 255});
    }
    return true;
}

static bool compare_pictures(const comparer *self, veneer_error *error) {
    image pictures[2] = {0};
    bool done =
        capture(self->live->scene, self->frame, VENEER_CHANNEL_COLOR, &pictures[0], error) &&
        capture(self->exported, self->frame, VENEER_CHANNEL_COLOR, &pictures[1], error);
    const uint8_t *live = pictures[0].pixels, *exported = pictures[1].pixels;
    for (size_t i = 0; done && i < (size_t)PICTURE_WIDTH * PICTURE_HEIGHT; i++) {
        if (self->materials[i] == VENEER_NONE)
            continue;
        material_difference *sum = &self->result->materials[self->materials[i]];
        for (size_t at = 4 * i; at < 4 * i + 3; at++)
            sum->steps += abs(live[at] - exported[at]) / (3 * (double)sum->pixel_count);
    }
    self->result->is_animated = veneer_describe_scene(self->live->scene).animated;
    done = done && join_pictures(pictures, &self->result->side_by_side, error);
    image_free(&pictures[0]);
    image_free(&pictures[1]);
    return done;
}

bool compare_export(veneer_renderer *renderer, const surface_list *live, const char *path, bool lit,
                    export_comparison *result, veneer_error *error) {
    *result = (export_comparison){
        .materials = memory_take(live->contents.material_count, sizeof *result->materials)};
    veneer_settings settings = veneer_get_settings(live->scene);
    settings.up = VENEER_UP_Y;
    settings.exposure = lit ? 0 : settings.exposure; /* which is in the baked colour */
    const veneer_camera camera =
        veneer_get_camera(live->scene, (float)PICTURE_WIDTH / PICTURE_HEIGHT);
    const veneer_scene_desc desc = {
        .path = path, .user = &settings, .on_settings = take_settings, .no_clay = true};
    comparer self = {live,
                     veneer_load(renderer, &desc, error),
                     {PICTURE_WIDTH, PICTURE_HEIGHT, .camera = &camera, .time = live->time},
                     memory_take((size_t)PICTURE_WIDTH * PICTURE_HEIGHT, sizeof *self.materials),
                     result};
    bool done = self.exported && take_lights(&self, error) && find_materials(&self, error) &&
                compare_pictures(&self, error);
    veneer_unload(self.exported);
    free(self.materials);
    return done;
}

void export_comparison_free(export_comparison *result) {
    free(result->materials);
    image_free(&result->side_by_side);
}
