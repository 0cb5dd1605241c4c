#include "gltf/layers.h"

#include "gltf/reader.h"

enum { NUMBER = GLTF_LAYER_NUMBER, COLOR = GLTF_LAYER_COLOR, TEXTURE = GLTF_LAYER_TEXTURE };

const gltf_layer gltf_layers[] = {
    {"KHR_materials_specular",
     {{"specularFactor", VENEER_ROLE_REFLECTANCE, NUMBER, 1},
      {"specularTexture", VENEER_ROLE_REFLECTANCE_MAP, TEXTURE, 0},
      {"specularColorFactor", VENEER_ROLE_REFLECTANCE_COLOR, COLOR, 1},
      {"specularColorTexture", VENEER_ROLE_REFLECTANCE_COLOR_MAP, TEXTURE, 0}}},
    {"KHR_materials_sheen",
     {{"sheenColorFactor", VENEER_ROLE_SHEEN, COLOR, 0},
      {"sheenColorTexture", VENEER_ROLE_SHEEN_MAP, TEXTURE, 0},
      {"sheenRoughnessFactor", VENEER_ROLE_SHEEN_ROUGHNESS, NUMBER, 0},
      {"sheenRoughnessTexture", VENEER_ROLE_SHEEN_ROUGHNESS_MAP, TEXTURE, 0}}},
    {"KHR_materials_ior", {{"ior", VENEER_ROLE_IOR, NUMBER, 1.5f}}},
    {"KHR_materials_clearcoat",
     {{"clearcoatFactor", VENEER_ROLE_CLEARCOAT, NUMBER, 0},
      {"clearcoatTexture", VENEER_ROLE_CLEARCOAT_MAP, TEXTURE, 0},
      {"clearcoatRoughnessFactor", VENEER_ROLE_CLEARCOAT_ROUGHNESS, NUMBER, 0},
      {"clearcoatRoughnessTexture", VENEER_ROLE_CLEARCOAT_ROUGHNESS_MAP, TEXTURE, 0},
      {"clearcoatNormalTexture", VENEER_ROLE_CLEARCOAT_NORMAL_MAP, TEXTURE, 0}}},
    {"KHR_materials_iridescence",
     {{"iridescenceFactor", VENEER_ROLE_IRIDESCENCE, NUMBER, 0},
      {"iridescenceTexture", VENEER_ROLE_IRIDESCENCE_MAP, TEXTURE, 0},
      {"iridescenceIor", VENEER_ROLE_IRIDESCENCE_IOR, NUMBER, 1.3f},
      {"iridescenceThicknessMinimum", VENEER_ROLE_IRIDESCENCE_THICKNESS_MIN, NUMBER, 100},
      {"iridescenceThicknessMaximum", VENEER_ROLE_IRIDESCENCE_THICKNESS, NUMBER, 400},
      {"iridescenceThicknessTexture", VENEER_ROLE_IRIDESCENCE_THICKNESS_MAP, TEXTURE, 0}}},
    {"KHR_materials_anisotropy",
     {{"anisotropyStrength", VENEER_ROLE_ANISOTROPY, NUMBER, 0},
      {"anisotropyRotation", VENEER_ROLE_ANISOTROPY_ROTATION, NUMBER, 0},
      {"anisotropyTexture", VENEER_ROLE_ANISOTROPY_MAP, TEXTURE, 0}}},
    {"KHR_materials_transmission",
     {{"transmissionFactor", VENEER_ROLE_TRANSMISSION, NUMBER, 0},
      {"transmissionTexture", VENEER_ROLE_TRANSMISSION_MAP, TEXTURE, 0}}},
    {"KHR_materials_volume",
     {{"thicknessFactor", VENEER_ROLE_THICKNESS, NUMBER, 0},
      {"thicknessTexture", VENEER_ROLE_THICKNESS_MAP, TEXTURE, 0},
      {"attenuationColor", VENEER_ROLE_ATTENUATION_COLOR, COLOR, 1},
      {"attenuationDistance", VENEER_ROLE_ATTENUATION_DISTANCE, NUMBER, 0}}},
    {"KHR_materials_dispersion", {{"dispersion", VENEER_ROLE_DISPERSION, NUMBER, 0}}},
    {"KHR_materials_diffuse_transmission",
     {{"diffuseTransmissionFactor", VENEER_ROLE_DIFFUSE_TRANSMISSION, NUMBER, 0},
      {"diffuseTransmissionTexture", VENEER_ROLE_DIFFUSE_TRANSMISSION_MAP, TEXTURE, 0},
      {"diffuseTransmissionColorFactor", VENEER_ROLE_DIFFUSE_TRANSMISSION_COLOR, COLOR, 1},
      {"diffuseTransmissionColorTexture", VENEER_ROLE_DIFFUSE_TRANSMISSION_COLOR_MAP, TEXTURE, 0}}},
    {0},
};

static void read_member(gltf *g, const cJSON *extension, const gltf_layer_member *wanted,
                        model_material *material) {
    if (wanted->kind == NUMBER) {
        material_state_number(material, wanted->role,
                              gltf_number(g, extension, wanted->key, wanted->fallback));
    } else if (wanted->kind == COLOR) {
        float color[3] = {wanted->fallback, wanted->fallback, wanted->fallback};
        gltf_numbers(g, extension, wanted->key, color, 3);
        material_state_color(material, wanted->role, color);
    } else {
        const cJSON *map = gltf_read_texture(g, extension, wanted->key, wanted->role, material);
        if (map && wanted->role == VENEER_ROLE_CLEARCOAT_NORMAL_MAP)
            material_state_number(material, VENEER_ROLE_CLEARCOAT_NORMAL_STRENGTH,
                                  gltf_number(g, map, "scale", 1));
    }
}

void gltf_read_layers(gltf *g, const cJSON *json, model_material *material) {
    for (const gltf_layer *layer = gltf_layers; layer->name; layer++) {
        const cJSON *extension = gltf_extension(g, json, layer->name);
        for (const gltf_layer_member *each = layer->members; extension && each->key; each++)
            read_member(g, extension, each, material);
    }
}
