#include "field.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

const float field_ambient = 0.1f, field_toward_light[3] = {0.36f, 0.48f, 0.8f};

void must(bool done, const veneer_error *error) {
    if (done)
        return;
    fprintf(stderr, "%s\n", error->message);
    exit(1);
}

bool field_parse(const char *words, field *wall) {
    int *numbers[] = {&wall->objects, &wall->materials, &wall->meshes,
                      &wall->moving,  &wall->in_view,   &wall->lights};
    for (size_t i = 0; i < 6; i++) {
        char *end;
        *numbers[i] = (int)strtol(words, &end, 10);
        if (*end != (i < 5 ? ',' : '\0'))
            return false;
        words = end + 1;
    }
    return wall->objects > 0 && wall->materials > 0 && wall->meshes > 0;
}

/* From 0 to 1, the same in every program. */
static float noise(int number, uint32_t salt) {
    uint32_t bits = (uint32_t)number * 0x9e3779b1u + salt * 0x85ebca6bu;
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return (float)((bits ^ bits >> 16) >> 8) / (1 << 24);
}

static int columns_of(int objects) {
    return (int)ceil(sqrt((double)objects * FIELD_WIDTH / FIELD_HEIGHT));
}

affine field_transform(const field *wall, int object, int frame) {
    int columns = columns_of(wall->objects), rows = (wall->objects + columns - 1) / columns;
    int column = object % columns, row = object / columns;
    const float translation[] = {(float)column - (float)(columns - 1) / 2,
                                 (float)row - (float)(rows - 1) / 2, 0};
    const float rotation[] = {noise(object, 1) - 0.5f, noise(object, 2) - 0.5f,
                              noise(object, 3) - 0.5f + (float)(wall->moving * frame) * 0.01f,
                              0.5f};
    return affine_compose(translation, rotation, (float[]){0.28f, 0.28f, 0.28f});
}

int field_material(const field *wall, int object) {
    return object < wall->materials
               ? object
               : (int)(noise(object, 4) * (float)wall->materials) % wall->materials;
}

void field_color(int material, float linear[3]) {
    for (uint32_t i = 0; i < 3; i++)
        linear[i] = 0.05f + 0.85f * noise(material, 5 + i);
}

mesh field_mesh(int number) {
    mesh made;
    veneer_error error;
    must(mesh_shape(1, &made, &error), &error);
    for (uint32_t v = 0; number && v < made.vertex_count; v++)
        for (uint32_t i = 0; i < 3; i++)
            made.positions[v][i] *= 0.6f + 0.4f * noise(number, 8 + i);
    return made;
}

void field_camera(const field *wall, int frame, float position[3]) {
    float height = (float)columns_of(wall->in_view ? wall->in_view : wall->objects) * FIELD_HEIGHT /
                   FIELD_WIDTH;
    /* With room for the drift when all are to be seen. */
    height += wall->in_view ? 0 : 3;
    position[0] = 0.3f * sinf((float)frame * 0.3f);
    position[1] = 0.3f * sinf((float)frame * 0.2f);
    position[2] = height / 2 / tanf(FIELD_FOV_DEGREES * (float)M_PI / 360);
}
