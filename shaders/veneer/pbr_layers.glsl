// What glTF's KHR_materials_* extensions add to a surface. A layer that is left as vn_layers gives
// it costs nothing to draw. One whose macro is defined as 0 costs nothing to compile either.
#ifndef VN_SHEEN
#define VN_SHEEN 1
#endif
#ifndef VN_CLEARCOAT
#define VN_CLEARCOAT 1
#endif
#ifndef VN_IRIDESCENCE
#define VN_IRIDESCENCE 1
#endif
#ifndef VN_ANISOTROPY
#define VN_ANISOTROPY 1
#endif
#ifndef VN_DIFFUSE_TRANSMISSION
#define VN_DIFFUSE_TRANSMISSION 1
#endif
#ifndef VN_TRANSMISSION
#define VN_TRANSMISSION 1
#endif
#ifndef VN_VOLUME
#define VN_VOLUME 1
#endif
#ifndef VN_DISPERSION
#define VN_DISPERSION 1
#endif

#define VN_USES(LAYER, amount) (VN_##LAYER != 0 && (amount) > 0.0)

struct VnLayers {
    float ior; // 0 stands for a surface whose head-on reflectance is reflectance_color itself
    float reflectance;
    vec3 reflectance_color;

    vec3 sheen;
    float sheen_roughness;

    float clearcoat, clearcoat_roughness;
    vec3 clearcoat_normal;
    float clearcoat_normal_variance;

    float iridescence, iridescence_ior;
    float iridescence_thickness; // in nanometres

    float anisotropy;
    vec2 anisotropy_direction; // in tangent space

    float transmission;
    float thickness; // in the mesh's units; 0 for a thin wall
    vec3 attenuation_color;
    float attenuation_distance; // in the world's units; 0 for none
    float dispersion;

    float diffuse_transmission;
    vec3 diffuse_transmission_color;
};

VnLayers vn_layers(Surface s) {
    VnLayers m;
    m.ior = 1.5;
    m.reflectance = 1.0;
    m.reflectance_color = vec3(1.0);
    m.sheen = vec3(0.0);
    m.sheen_roughness = 0.5;
    m.clearcoat = 0.0;
    m.clearcoat_roughness = 0.0;
    m.clearcoat_normal = s.geometric_normal;
    m.clearcoat_normal_variance = 0.0;
    m.iridescence = 0.0;
    m.iridescence_ior = 1.3;
    m.iridescence_thickness = 400.0;
    m.anisotropy = 0.0;
    m.anisotropy_direction = vec2(1.0, 0.0);
    m.transmission = 0.0;
    m.thickness = 0.0;
    m.attenuation_color = vec3(1.0);
    m.attenuation_distance = 0.0;
    m.dispersion = 0.0;
    m.diffuse_transmission = 0.0;
    m.diffuse_transmission_color = vec3(1.0);
    return m;
}
