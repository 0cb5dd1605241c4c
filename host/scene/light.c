#include "scene/reader.h"

#include "base/limits.h"

#include <math.h>

enum { DEFAULT_OUTER_DEGREES = 45 };

static bool read_direction(reader *in, const field fields[LIGHT_KEYS], light_desc *light) {
    const field *direction = &fields[LIGHT_DIRECTION];
    if (light->type == LIGHT_DIRECTIONAL && fields[LIGHT_POSITION].json && !direction->json)
        return reader_fail(
            in, fields[LIGHT_POSITION].json,
            "a directional light has none; give the \"direction\" that it shines in");
    field_floats(direction, light->direction, 3);
    float *xyz = light->direction;
    double length =
        sqrt((double)xyz[0] * xyz[0] + (double)xyz[1] * xyz[1] + (double)xyz[2] * xyz[2]);
    if (length == 0)
        return reader_fail(in, direction->json, "is zero, so it points nowhere");
    for (int i = 0; i < 3; i++)
        xyz[i] = (float)(xyz[i] / length);
    return true;
}

static bool read_falloff(reader *in, const field *falloff, light_desc *light) {
    light->falloff = (light_falloff)falloff->choices[0];
    if (!cJSON_IsObject(falloff->json))
        return true;
    field terms[FALLOFF_KEYS];
    bool sound = fields_read(in, falloff->json, &scene_falloff_object, terms);
    light->falloff = FALLOFF_POLYNOMIAL;
    field_floats(&terms[FALLOFF_LINEAR], &light->linear, 1);
    field_floats(&terms[FALLOFF_QUADRATIC], &light->quadratic, 1);
    return sound;
}

static bool read_cone(reader *in, const field fields[LIGHT_KEYS], light_desc *light) {
    double inner = field_number(&fields[LIGHT_INNER_ANGLE], 0);
    double outer = field_number(&fields[LIGHT_OUTER_ANGLE], DEFAULT_OUTER_DEGREES);
    light->inner_radians = (float)(inner * M_PI / 180);
    light->outer_radians = (float)(outer * M_PI / 180);
    return inner <= outer || reader_fail(in, fields[LIGHT_INNER_ANGLE].json,
                                         "%g is wider than \"outer_angle\", %g", inner, outer);
}

bool light_read(reader *in, const cJSON *value, light_desc *light) {
    if (in->light_count++ == LIMIT_LIGHTS)
        reader_fail(in, value, "over the limit of %d lights", LIMIT_LIGHTS);
    field fields[LIGHT_KEYS];
    bool sound = fields_read(in, value, &scene_light_object, fields);
    *light = (light_desc){
        .type = (light_type)fields[LIGHT_TYPE].choices[0],
        .direction = {0, 0, -1},
        .color = {1, 1, 1},
        .intensity = (float)field_number(&fields[LIGHT_INTENSITY], 1),
        .range = (float)field_number(&fields[LIGHT_RANGE], 0),
        .softness =
            fmaxf((float)field_number(&fields[LIGHT_SHADOW_SOFTNESS], LIGHT_SOFTNESS), 1e-6f),
        .no_shadow = cJSON_IsFalse(fields[LIGHT_SHADOWS].json),
    };
    field_floats(&fields[LIGHT_POSITION], light->position, 3);
    field_color(&fields[LIGHT_COLOR], light->color);
    sound &= read_falloff(in, &fields[LIGHT_FALLOFF], light);
    /* These checks compare keys with each other, which is pointless if one is already faulty. */
    if (sound) {
        sound &= read_direction(in, fields, light);
        sound &= read_cone(in, fields, light);
    }
    return sound && in->light_count <= LIMIT_LIGHTS;
}
