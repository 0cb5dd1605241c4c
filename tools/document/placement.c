#include "document/placement.h"

#include "input/json_edit.h"

#include <cglm/cglm.h>

static const float LEAST_SHEAR = 1e-5f;

static void rotation_of(const float degrees[3], mat4 rotation) {
    glm_euler_zyx((vec3){glm_rad(degrees[0]), glm_rad(degrees[1]), glm_rad(degrees[2])}, rotation);
}

static float angle_between(const float a[3], const float b[3]) {
    float sum = 0;
    for (int i = 0; i < 3; i++)
        sum += fabsf(remainderf(a[i] - b[i], 360));
    return sum;
}

/* Two sets of angles give each rotation. This takes the one that is nearer to `degrees`. */
static void find_degrees(mat4 rotation, float degrees[3]) {
    float level = hypotf(rotation[0][0], rotation[0][1]);
    bool is_locked = level < 1e-4f; /* X and Z then turn about the same line */
    float found[3] = {glm_deg(is_locked ? atan2f(-rotation[2][1], rotation[1][1])
                                        : atan2f(rotation[1][2], rotation[2][2])),
                      glm_deg(atan2f(-rotation[0][2], level)),
                      is_locked ? 0 : glm_deg(atan2f(rotation[0][1], rotation[0][0]))};
    const float other[3] = {found[0] + 180, 180 - found[1], found[2] + 180};
    const float *nearer =
        angle_between(other, degrees) < angle_between(found, degrees) ? other : found;
    for (int i = 0; i < 3; i++)
        degrees[i] = roundf(remainderf(nearer[i], 360) * 1000) / 1000 + 0.0f;
}

/* Gram-Schmidt splits the matrix into a rotation and an upper triangle of scale and shear. */
placement placement_from_matrix(const affine *parent_from_local) {
    placement made = {0};
    mat4 rotation = GLM_MAT4_IDENTITY_INIT;
    float overlaps[3][3] = {0};
    for (int i = 0; i < 3; i++) {
        const float(*rows)[4] = parent_from_local->rows;
        vec3 column = {rows[0][i], rows[1][i], rows[2][i]};
        for (int earlier = 0; earlier < i; earlier++) {
            float along = glm_vec3_dot(column, rotation[earlier]);
            glm_vec3_muladds(rotation[earlier], -along, column);
            overlaps[earlier][i] = made.scale[earlier] != 0 ? along / made.scale[earlier] : 0;
        }
        bool mirrors = i == 0 && affine_determinant(parent_from_local) < 0;
        made.scale[i] = glm_vec3_norm(column) * (mirrors ? -1.0f : 1.0f);
        if (made.scale[i] != 0)
            glm_vec3_divs(column, made.scale[i], rotation[i]);
        made.translation[i] = rows[i][3];
    }
    const float shear[] = {overlaps[0][1], overlaps[0][2], overlaps[1][2]};
    for (int i = 0; i < 3; i++)
        made.shear[i] = fabsf(shear[i]) > LEAST_SHEAR ? shear[i] : 0;
    find_degrees(rotation, made.degrees);
    return made;
}

affine placement_matrix(const placement *self) {
    mat4 rotation;
    rotation_of(self->degrees, rotation);
    double turn[3][3];
    for (int i = 0; i < 9; i++)
        turn[i / 3][i % 3] = rotation[i % 3][i / 3];
    const affine unsheared =
        affine_from_parts(self->translation, (const double(*)[3])turn, self->scale);
    const affine shear = {
        {{1, self->shear[0], self->shear[1], 0}, {0, 1, self->shear[2], 0}, {0, 0, 1, 0}}};
    return affine_multiply(&unsheared, &shear);
}

void placement_turn(placement *self, const float axis[3], float radians) {
    mat4 before, turn, after;
    rotation_of(self->degrees, before);
    glm_rotate_make(turn, radians, (float *)axis);
    glm_mat4_mul(turn, before, after);
    find_degrees(after, self->degrees);
}

/* Returns how many numbers the value has. A single number fills the first three. */
static int read_numbers(const cJSON *value, float *numbers, int capacity) {
    int count = 0;
    for (; cJSON_IsNumber(value) && count < 3; count++)
        numbers[count] = (float)value->valuedouble;
    for (const cJSON *item = value ? value->child : NULL; item && count < capacity;
         item = item->next)
        numbers[count++] = (float)item->valuedouble;
    return count;
}

placement placement_read(const cJSON *node) {
    float numbers[16] = {0};
    if (read_numbers(json_get(node, "matrix"), numbers, 16)) {
        const affine matrix = affine_from_columns(numbers);
        return placement_from_matrix(&matrix);
    }
    placement read = {.scale = {1, 1, 1}};
    if (read_numbers(json_get(node, "rotation"), numbers, 4) == 4) {
        const affine turned = affine_compose(read.translation, numbers, read.scale);
        glm_vec3_copy(placement_from_matrix(&turned).degrees, numbers);
    }
    glm_vec3_copy(numbers, read.degrees);
    read_numbers(json_get(node, "translation"), read.translation, 3);
    read_numbers(json_get(node, "scale"), read.scale, 3);
    return read;
}

/* A value that is the default needs no key. Numbers that have not changed keep their spelling. */
static void write_part(cJSON *node, const char *key, const float *before, const float *now,
                       float usual) {
    if (glm_vec3_eqv((float *)before, (float *)now))
        return;
    bool is_single = usual == 1 && glm_vec3_eq_all((float *)now);
    cJSON *value = glm_vec3_eq((float *)now, usual) ? NULL : json_floats(now, is_single ? 1 : 3);
    const cJSON *old = json_get(node, key);
    for (int i = 0; cJSON_IsArray(value) && cJSON_GetArraySize(old) == 3 && i < 3; i++)
        if (before[i] == now[i])
            cJSON_ReplaceItemInArray(value, i, cJSON_Duplicate(cJSON_GetArrayItem(old, i), false));
    json_put(node, key, value);
}

void placement_write(cJSON *node, const placement *wanted) {
    if (!glm_vec3_eq((float *)wanted->shear, 0)) {
        float columns[16];
        const affine matrix = placement_matrix(wanted);
        affine_to_columns(&matrix, columns);
        json_put(node, "matrix", json_floats(columns, 16));
        return;
    }
    json_put(node, "matrix", NULL);
    const placement before = placement_read(node);
    write_part(node, "translation", before.translation, wanted->translation, 0);
    write_part(node, "rotation", before.degrees, wanted->degrees, 0);
    write_part(node, "scale", before.scale, wanted->scale, 1);
}
