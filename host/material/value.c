#include "material/value.h"

#include <string.h>

material_value material_initial_value(const veneer_param *param) {
    material_value value = {.text = "", .item_count = param->initial_count};
    value.array = param->count ? param->initial_array : NULL;
    memcpy(value.numbers, param->initial, sizeof value.numbers);
    if (param->type == VENEER_CHOICE)
        value.text = param->choices[(size_t)param->initial[0]];
    if (param->type == VENEER_TEXT && param->initial_text)
        value.text = param->initial_text;
    const float *texel = param->initial;
    if (param->type == VENEER_TEXTURE && !texel[0] && !texel[1] && !texel[2] && !texel[3]) {
        bool normals = param->content >= VENEER_CONTENT_TANGENT_NORMALS;
        value.numbers[0] = value.numbers[1] = normals ? 0.5f : 1;
        value.numbers[2] = value.numbers[3] = 1;
    }
    return value;
}
