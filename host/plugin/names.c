#include "plugin/plugin.h"
#include "plugin/vet.h"

#include "base/descs.h"

#include <assert.h>
#include <string.h>

static const struct {
    const char *name;
    uint32_t components;
} types[] = {
    [VENEER_FLOAT] = {"float", 1},
    [VENEER_INT] = {"int", 1},
    [VENEER_BOOL] = {"bool", 1},
    [VENEER_VEC2] = {"vec2", 2},
    [VENEER_VEC3] = {"vec3", 3},
    [VENEER_VEC4] = {"vec4", 4},
    [VENEER_COLOR] = {"color", 3},
    [VENEER_TEXTURE] = {"texture", 0},
    [VENEER_TEXT] = {"text", 0},
    [VENEER_CHOICE] = {"choice", 1},
    [VENEER_COLOR_ALPHA] = {"color_alpha", 4},
};

const char *const plugin_alpha_mode_names[] = {"opaque", "mask", "blend", NULL};
const char *const plugin_cull_names[] = {"default", "back", "front", "none", NULL};
const char *const plugin_blend_names[] = {"default", "opaque",   "alpha", "premultiplied",
                                          "add",     "multiply", NULL};
const char *const plugin_depth_test_names[] = {"nearer", "farther", "equal", "always", NULL};
const char *const plugin_depth_write_names[] = {"default", "on", "off", NULL};

static const role_shape roles[ROLE_COUNT] = {
    [VENEER_ROLE_NONE] = {.name = ""},
    [VENEER_ROLE_BASE_COLOR] = {"base_color", .type = VENEER_COLOR},
    [VENEER_ROLE_BASE_COLOR_MAP] = {"base_color_map", VENEER_TEXTURE, VENEER_CONTENT_COLOR},
    [VENEER_ROLE_OPACITY] = {"opacity", .type = VENEER_FLOAT},
    [VENEER_ROLE_OPACITY_MAP] = {"opacity_map", VENEER_TEXTURE, VENEER_CONTENT_DATA},
    [VENEER_ROLE_NORMAL_MAP] = {"normal_map", VENEER_TEXTURE, VENEER_CONTENT_TANGENT_NORMALS},
    [VENEER_ROLE_NORMAL_STRENGTH] = {"normal_strength", .type = VENEER_FLOAT},
    [VENEER_ROLE_HEIGHT_MAP] = {"height_map", VENEER_TEXTURE, VENEER_CONTENT_DATA},
    [VENEER_ROLE_METALLIC] = {"metallic", .type = VENEER_FLOAT},
    [VENEER_ROLE_METALLIC_MAP] = {"metallic_map", VENEER_TEXTURE, VENEER_CONTENT_DATA},
    [VENEER_ROLE_ROUGHNESS] = {"roughness", .type = VENEER_FLOAT},
    [VENEER_ROLE_ROUGHNESS_MAP] = {"roughness_map", VENEER_TEXTURE, VENEER_CONTENT_DATA},
    [VENEER_ROLE_OCCLUSION_MAP] = {"occlusion_map", VENEER_TEXTURE, VENEER_CONTENT_DATA},
    [VENEER_ROLE_OCCLUSION_STRENGTH] = {"occlusion_strength", .type = VENEER_FLOAT},
    [VENEER_ROLE_EMISSIVE] = {"emissive", .type = VENEER_COLOR},
    [VENEER_ROLE_EMISSIVE_MAP] = {"emissive_map", VENEER_TEXTURE, VENEER_CONTENT_COLOR},
    [VENEER_ROLE_SPECULAR] = {"specular", .type = VENEER_COLOR},
    [VENEER_ROLE_SHININESS] = {"shininess", .type = VENEER_FLOAT},
    [VENEER_ROLE_UNLIT] = {"unlit", .type = VENEER_BOOL},
    [VENEER_ROLE_REFLECTANCE] = {"reflectance", .type = VENEER_FLOAT},
    [VENEER_ROLE_REFLECTANCE_MAP] = {"reflectance_map", VENEER_TEXTURE, VENEER_CONTENT_DATA},
    [VENEER_ROLE_REFLECTANCE_COLOR] = {"reflectance_color", .type = VENEER_COLOR},
    [VENEER_ROLE_REFLECTANCE_COLOR_MAP] = {"reflectance_color_map", VENEER_TEXTURE,
                                           VENEER_CONTENT_COLOR},
    [VENEER_ROLE_SHEEN] = {"sheen", .type = VENEER_COLOR},
    [VENEER_ROLE_SHEEN_MAP] = {"sheen_map", VENEER_TEXTURE, VENEER_CONTENT_COLOR},
    [VENEER_ROLE_SHEEN_ROUGHNESS] = {"sheen_roughness", .type = VENEER_FLOAT},
    [VENEER_ROLE_SHEEN_ROUGHNESS_MAP] = {"sheen_roughness_map", VENEER_TEXTURE,
                                         VENEER_CONTENT_DATA},
    [VENEER_ROLE_IOR] = {"ior", .type = VENEER_FLOAT},
    [VENEER_ROLE_GLOSSINESS] = {"glossiness", .type = VENEER_FLOAT},
    [VENEER_ROLE_GLOSSINESS_MAP] = {"glossiness_map", VENEER_TEXTURE, VENEER_CONTENT_DATA},
    [VENEER_ROLE_CLEARCOAT] = {"clearcoat", .type = VENEER_FLOAT},
    [VENEER_ROLE_CLEARCOAT_MAP] = {"clearcoat_map", VENEER_TEXTURE, VENEER_CONTENT_DATA},
    [VENEER_ROLE_CLEARCOAT_ROUGHNESS] = {"clearcoat_roughness", .type = VENEER_FLOAT},
    [VENEER_ROLE_CLEARCOAT_ROUGHNESS_MAP] = {"clearcoat_roughness_map", VENEER_TEXTURE,
                                             VENEER_CONTENT_DATA},
    [VENEER_ROLE_CLEARCOAT_NORMAL_MAP] = {"clearcoat_normal_map", VENEER_TEXTURE,
                                          VENEER_CONTENT_TANGENT_NORMALS},
    [VENEER_ROLE_CLEARCOAT_NORMAL_STRENGTH] = {"clearcoat_normal_strength", .type = VENEER_FLOAT},
    [VENEER_ROLE_IRIDESCENCE] = {"iridescence", .type = VENEER_FLOAT},
    [VENEER_ROLE_IRIDESCENCE_MAP] = {"iridescence_map", VENEER_TEXTURE, VENEER_CONTENT_DATA},
    [VENEER_ROLE_IRIDESCENCE_IOR] = {"iridescence_ior", .type = VENEER_FLOAT},
    [VENEER_ROLE_IRIDESCENCE_THICKNESS] = {"iridescence_thickness", .type = VENEER_FLOAT},
    [VENEER_ROLE_IRIDESCENCE_THICKNESS_MIN] = {"iridescence_thickness_min", .type = VENEER_FLOAT},
    [VENEER_ROLE_IRIDESCENCE_THICKNESS_MAP] = {"iridescence_thickness_map", VENEER_TEXTURE,
                                               VENEER_CONTENT_DATA},
    [VENEER_ROLE_ANISOTROPY] = {"anisotropy", .type = VENEER_FLOAT},
    [VENEER_ROLE_ANISOTROPY_MAP] = {"anisotropy_map", VENEER_TEXTURE, VENEER_CONTENT_DATA},
    [VENEER_ROLE_ANISOTROPY_ROTATION] = {"anisotropy_rotation", .type = VENEER_FLOAT},
    [VENEER_ROLE_TRANSMISSION] = {"transmission", .type = VENEER_FLOAT},
    [VENEER_ROLE_TRANSMISSION_MAP] = {"transmission_map", VENEER_TEXTURE, VENEER_CONTENT_DATA},
    [VENEER_ROLE_THICKNESS] = {"thickness", .type = VENEER_FLOAT},
    [VENEER_ROLE_THICKNESS_MAP] = {"thickness_map", VENEER_TEXTURE, VENEER_CONTENT_DATA},
    [VENEER_ROLE_ATTENUATION_COLOR] = {"attenuation_color", .type = VENEER_COLOR},
    [VENEER_ROLE_ATTENUATION_DISTANCE] = {"attenuation_distance", .type = VENEER_FLOAT},
    [VENEER_ROLE_DISPERSION] = {"dispersion", .type = VENEER_FLOAT},
    [VENEER_ROLE_DIFFUSE_TRANSMISSION] = {"diffuse_transmission", .type = VENEER_FLOAT},
    [VENEER_ROLE_DIFFUSE_TRANSMISSION_MAP] = {"diffuse_transmission_map", VENEER_TEXTURE,
                                              VENEER_CONTENT_DATA},
    [VENEER_ROLE_DIFFUSE_TRANSMISSION_COLOR] = {"diffuse_transmission_color", .type = VENEER_COLOR},
    [VENEER_ROLE_DIFFUSE_TRANSMISSION_COLOR_MAP] = {"diffuse_transmission_color_map",
                                                    VENEER_TEXTURE, VENEER_CONTENT_COLOR},
};

uint32_t plugin_type_components(uint32_t type) {
    assert(type < COUNT_OF(types));
    return types[type].components;
}

const char *plugin_type_name(uint32_t type) {
    assert(type < COUNT_OF(types));
    return types[type].name;
}

const role_shape *role_shape_of(uint32_t role) {
    assert(role < ROLE_COUNT);
    return &roles[role];
}

const char *plugin_role_name(uint32_t role) {
    return role_shape_of(role)->name;
}

const char *plugin_content_name(uint32_t content) {
    static const char *const names[] = {"color", "data", "tangent_normals", "object_normals"};
    assert(content < COUNT_OF(names));
    return names[content];
}

uint32_t plugin_texture_count(const veneer_param *param) {
    bool normals = param->content == VENEER_CONTENT_TANGENT_NORMALS ||
                   param->content == VENEER_CONTENT_OBJECT_NORMALS;
    return param->type == VENEER_TEXTURE ? 1 + (normals && !param->sampler) : 0;
}

const char *plugin_sampler_name(uint32_t sampler) {
    static const char *const names[] = {"Texture", "sampler2D", "sampler3D", "samplerCube",
                                        "sampler2DArray"};
    assert(sampler < COUNT_OF(names));
    return names[sampler];
}

uint32_t plugin_items_per_element(const veneer_param *param) {
    return param->flags & VENEER_PARAM_MATRIX ? plugin_type_components(param->type) : 1;
}

const char *plugin_param_type_name(const veneer_param *param) {
    static const char *const matrices[] = {[2] = "mat2", "mat3", "mat4"};
    if (param->flags & VENEER_PARAM_MATRIX)
        return matrices[plugin_type_components(param->type)];
    return param->sampler ? plugin_sampler_name(param->sampler) : plugin_type_name(param->type);
}

bool plugin_param_has_range(const veneer_param *param) {
    return param->minimum != 0 || param->maximum != 0;
}

uint32_t plugin_name_count(const char *const *names) {
    uint32_t count = 0;
    while (names && names[count])
        count++;
    return count;
}

const veneer_param *plugin_param_named(const veneer_plugin *descriptor, const char *name) {
    for (uint32_t i = 0; i < descriptor->param_count; i++)
        if (strcmp(descriptor->params[i].name, name) == 0)
            return &descriptor->params[i];
    return NULL;
}

const plugin_buffer *plugin_buffer_named(const plugin *opened, const char *name) {
    for (uint32_t i = 0; i < opened->buffer_count; i++)
        if (strcmp(opened->buffers[i].name, name) == 0)
            return &opened->buffers[i];
    return NULL;
}

bool plugin_lists_uniform(const plugin *opened, const char *name) {
    for (uint32_t i = 0; i < opened->uniform_count; i++)
        if (strcmp(opened->descriptor.uniforms[i], name) == 0)
            return true;
    return false;
}
