#include "scene/reader.h"

#include <math.h>

void sin_cos_degrees(double degrees, double *sine, double *cosine) {
    int quarters;
    double rest = remquo(degrees, 90, &quarters) * (M_PI / 180);
    double s = sin(rest), c = cos(rest);
    const double cycle[4] = {s, c, 0 - s, 0 - c};
    *sine = cycle[quarters & 3];
    *cosine = cycle[(quarters + 1) & 3];
}

/* Rz Ry Rx, as glm_euler_zyx, which takes radians and so cannot make a right angle. */
static affine from_euler(const float translation[3], const cJSON *angles, const float scale[3]) {
    double sx, cx, sy, cy, sz, cz;
    sin_cos_degrees(angles->child->valuedouble, &sx, &cx);
    sin_cos_degrees(angles->child->next->valuedouble, &sy, &cy);
    sin_cos_degrees(angles->child->next->next->valuedouble, &sz, &cz);
    const double turn[3][3] = {{cz * cy, cz * sy * sx - sz * cx, cz * sy * cx + sz * sx},
                               {sz * cy, sz * sy * sx + cz * cx, sz * sy * cx - cz * sx},
                               {-sy, cy * sx, cy * cx}};
    return affine_from_parts(translation, turn, scale);
}

static bool check_quaternion(reader *in, const cJSON *value, const float quaternion[4]) {
    double square = 0;
    for (int i = 0; i < 4; i++)
        square += (double)quaternion[i] * quaternion[i];
    if (square == 0)
        return reader_fail(in, value, "a quaternion of zeros; no rotation is [0, 0, 0, 1]");
    /* [0, 22,5, 0] was meant as three angles. */
    if (fabs(square - 1) > 0.1 && json_has_decimal_comma(in->graph->document, json_place_of(value)))
        return reader_fail(in, value,
                           "4 numbers, but not a quaternion of length 1; " DECIMAL_COMMA_ADVICE);
    return true;
}

static affine from_matrix(reader *in, const field fields[NODE_KEYS]) {
    const cJSON *value = fields[NODE_MATRIX].json;
    float columns[16] = {0};
    field_floats(&fields[NODE_MATRIX], columns, 16);
    if (fields[NODE_TRANSLATION].json || fields[NODE_ROTATION].json || fields[NODE_SCALE].json)
        reader_fail(in, value, "cannot be given beside \"translation\", \"rotation\" or \"scale\"");
    else if (fabsf(columns[3]) + fabsf(columns[7]) + fabsf(columns[11]) + fabsf(columns[15] - 1) >
             1e-5f)
        reader_fail(in, value,
                    "its last row is not 0, 0, 0, 1; it is column-major, so the translation is in "
                    "numbers 13 to 15");
    return affine_from_columns(columns);
}

affine transform_read(reader *in, const field fields[NODE_KEYS]) {
    if (fields[NODE_MATRIX].json)
        return from_matrix(in, fields);
    float translation[3] = {0}, quaternion[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    field_floats(&fields[NODE_TRANSLATION], translation, 3);
    field_floats(&fields[NODE_SCALE], scale, 3);
    const field *rotation = &fields[NODE_ROTATION];
    if (rotation->count == 3)
        return from_euler(translation, rotation->json, scale);
    field_floats(rotation, quaternion, 4);
    if (rotation->json && !check_quaternion(in, rotation->json, quaternion))
        return AFFINE_IDENTITY;
    return affine_compose(translation, quaternion, scale);
}
