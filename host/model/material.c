/* The functions that all readers use to fill in a material. */
#include "model/builder.h"

#include <float.h>
#include <math.h>

static const double MAX_SHININESS = 10000;

/* NaN becomes `low`. */
static float clamp(double number, double low, double high) {
    return (float)fmin(fmax(number, low), high);
}

static double max_value(int role) {
    switch (role) {
    case VENEER_ROLE_SHININESS:
        return MAX_SHININESS;
    case VENEER_ROLE_EMISSIVE:
    case VENEER_ROLE_REFLECTANCE_COLOR:
    case VENEER_ROLE_IOR:
    case VENEER_ROLE_IRIDESCENCE_IOR:
    case VENEER_ROLE_IRIDESCENCE_THICKNESS:
    case VENEER_ROLE_IRIDESCENCE_THICKNESS_MIN:
    case VENEER_ROLE_THICKNESS:
    case VENEER_ROLE_ATTENUATION_DISTANCE:
    case VENEER_ROLE_DISPERSION:
        return FLT_MAX;
    default:
        return 1;
    }
}

void material_state_number(model_material *material, int role, double number) {
    bool any = role == VENEER_ROLE_NORMAL_STRENGTH ||
               role == VENEER_ROLE_CLEARCOAT_NORMAL_STRENGTH ||
               role == VENEER_ROLE_ANISOTROPY_ROTATION;
    float kept = any ? clamp(number, -FLT_MAX, FLT_MAX) : clamp(number, 0, max_value(role));
    material->roles[role] = (role_value){.stated = true, .numbers = {kept}};
}

void material_state_color(model_material *material, int role, const float rgb[3]) {
    material->roles[role] = (role_value){.stated = true};
    for (int i = 0; i < 3; i++)
        material->roles[role].numbers[i] = clamp(rgb[i], 0, max_value(role));
}

void material_state_texture(model_material *material, int role, const texture_desc *texture) {
    material->roles[role] = (role_value){.stated = true, .texture = *texture};
}

/* Walter et al., "Microfacet Models for Refraction through Rough Surfaces", 2007, match the lobes
 * at alpha = sqrt(2 / (exponent + 2)); roughness is the root of alpha. */
void material_state_shininess(model_material *material, double exponent) {
    material_state_number(material, VENEER_ROLE_SHININESS, fmax(exponent, 1));
    material_state_number(material, VENEER_ROLE_ROUGHNESS, pow(2 / (fmax(exponent, 0) + 2), 0.25));
}

void material_state_bump(model_material *material, const texture_desc *texture) {
    material_state_texture(material, VENEER_ROLE_HEIGHT_MAP, texture);
    material->roles[VENEER_ROLE_HEIGHT_MAP].texture.condition = USE_IF_GREY;
    role_value *normals = &material->roles[VENEER_ROLE_NORMAL_MAP];
    if (!normals->stated) {
        material_state_texture(material, VENEER_ROLE_NORMAL_MAP, texture);
        normals->texture.condition = USE_IF_NORMALS;
        normals->texture.remap = (texture_remap){0};
    }
}

void material_state_opacity_map(model_material *material, const texture_desc *texture) {
    material_state_texture(material, VENEER_ROLE_OPACITY_MAP, texture);
    if (texture->remap.channel == CHANNEL_OF_ROLE)
        material->roles[VENEER_ROLE_OPACITY_MAP].texture.remap.channel = CHANNEL_ALPHA_IF_ANY;
}

bool material_connect_texture(model_material *material, uint32_t role,
                              const texture_desc *texture) {
    static const float white[3] = {1, 1, 1};
    switch (role) {
    case VENEER_ROLE_HEIGHT_MAP:
        material_state_bump(material, texture);
        return true;
    case VENEER_ROLE_BASE_COLOR_MAP:
        material_state_color(material, VENEER_ROLE_BASE_COLOR, white);
        break;
    case VENEER_ROLE_EMISSIVE_MAP:
        material_state_color(material, VENEER_ROLE_EMISSIVE, white);
        break;
    case VENEER_ROLE_OPACITY_MAP:
        material_state_number(material, VENEER_ROLE_OPACITY, 1);
        material_state_opacity_map(material, texture);
        return true;
    case VENEER_ROLE_METALLIC_MAP:
        material_state_number(material, VENEER_ROLE_METALLIC, 1);
        break;
    case VENEER_ROLE_ROUGHNESS_MAP:
        material_state_number(material, VENEER_ROLE_ROUGHNESS, 1);
        break;
    case VENEER_ROLE_OCCLUSION_MAP:
        break;
    default:
        return false;
    }
    material_state_texture(material, (int)role, texture);
    return true;
}

void texture_set_tiling(texture_desc *texture, const float scale[2], const float offset[2]) {
    for (int i = 0; i < 2; i++) {
        texture->transformed |= scale[i] != 1 || offset[i] != 0;
        texture->image_from_uv[i][i] = scale[i];
        texture->image_from_uv[i][2] = offset[i];
    }
}

void material_infer_alpha_mode(model_material *material) {
    role_value *opacity = &material->roles[VENEER_ROLE_OPACITY];
    role_value *map = &material->roles[VENEER_ROLE_OPACITY_MAP];
    const role_value *base = &material->roles[VENEER_ROLE_BASE_COLOR_MAP];
    if (!map->stated && !(opacity->stated && opacity->numbers[0] < 1))
        return;
    material->state.has_alpha_mode = true;
    material->state.alpha_mode = VENEER_ALPHA_BLEND;
    /* An opacity map that is also the colour texture means its alpha, which the base colour already
     * applies. */
    if (map->stated && base->stated && map->texture.file == base->texture.file &&
        (map->texture.remap.channel == CHANNEL_ALPHA ||
         map->texture.remap.channel == CHANNEL_ALPHA_IF_ANY))
        *map = (role_value){0};
}
