/* Collada materials as roles. */
#include "collada/reader.h"

static void state_values(const wire_material *given, model_material *material) {
    static const struct {
        int value, role;
        bool is_color;
    } plain[] = {
        {WIRE_DIFFUSE, VENEER_ROLE_BASE_COLOR, true},   {WIRE_SPECULAR, VENEER_ROLE_SPECULAR, true},
        {WIRE_EMISSIVE, VENEER_ROLE_EMISSIVE, true},    {WIRE_OPACITY, VENEER_ROLE_OPACITY, false},
        {WIRE_ROUGHNESS, VENEER_ROLE_ROUGHNESS, false},
    };
    if (given->stated[WIRE_SHININESS])
        material_state_shininess(material, given->values[WIRE_SHININESS][0]);
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        const float *value = given->values[plain[i].value];
        if (!given->stated[plain[i].value] || !all_finite(value, 3))
            continue;
        if (plain[i].is_color)
            material_state_color(material, plain[i].role, value);
        else
            material_state_number(material, plain[i].role, value[0]);
    }
    material->state.has_double_sided = material->state.double_sided = given->stated[WIRE_TWO_SIDED];
}

static bool read_texture(collada_file *file, model_material *material) {
    builder *build = file->build;
    wire_texture given;
    reply_read(&file->rest, &given, sizeof given);
    const char *name = collada_read_string(file);
    if (!collada_check(file, given.wrap[0] <= WRAP_MIRROR && given.wrap[1] <= WRAP_MIRROR &&
                                 all_finite(given.scale, 2) && all_finite(given.offset, 2)))
        return false;
    if (given.uv_set > 1) {
        builder_warn(build, "textures on a third UV set are ignored");
        return true;
    }
    texture_desc texture = {0};
    if (given.image < file->scene.image_count)
        texture = file->images[given.image];
    else
        texture.file = builder_find_file(build, build->path, name);
    texture.uv_set = (int)given.uv_set;
    texture.wrap[0] = (texture_wrap)given.wrap[0];
    texture.wrap[1] = (texture_wrap)given.wrap[1];
    if (given.is_inverted)
        texture.remap = (texture_remap){.base = 1, .gain_over_one = -2};
    texture_set_tiling(&texture, given.scale, given.offset);
    return collada_check(file, material_connect_texture(material, given.role, &texture));
}

bool collada_read_material(collada_file *file) {
    wire_material given;
    reply_read(&file->rest, &given, sizeof given);
    model_material *material = builder_add_material(file->build, collada_read_string(file));
    state_values(&given, material);
    for (uint32_t i = 0; i < given.texture_count; i++)
        if (!read_texture(file, material))
            return false;
    material_infer_alpha_mode(material);
    return collada_check(file, true);
}
