// The scene's lights. Directional lights come first, then other lights with no range. Lights with a
// range come last, and are found through a grid in world space. render/lights.c fills the list.
struct Light {
    vec3 direction;
    vec3 color;
    vec4 position;
};

struct VnLight {
    vec3 position; // for a directional light, the direction toward it
    float inverse_range_squared;
    vec3 color;
    float max_falloff;
    vec3 falloff;   // constant, linear and quadratic terms
    float cone_edge; // the cosine of a spot's outer angle
    vec3 axis;       // toward a spot
    float cone_steepness;
};

#if VN_SCENE_LIGHTS <= VN_UNIFORM_LIGHTS
layout(std140, binding = VN_BLOCK_LIGHTS) uniform VnLights { VnLight vn_lights[VN_SCENE_LIGHTS + int(VN_SCENE_LIGHTS == 0)]; };
#else
layout(std430, binding = VN_BLOCK_LIGHTS) readonly restrict buffer VnLights { VnLight vn_lights[]; };
#endif

Light vn_local_light(vec3 position, int i) {
    vec3 offset = vn_lights[i].position - position, falloff = vn_lights[i].falloff;
    float squared = max(dot(offset, offset), 1e-20);
    float inverse_distance = inversesqrt(squared);
    vec3 direction = offset * inverse_distance;
    float attenuation = min(vn_lights[i].max_falloff, 1.0 / (falloff.x + (falloff.y * inverse_distance + falloff.z) * squared));
#if VN_SCENE_LIGHTS > VN_GLOBAL_LIGHTS
    float of_range_squared = squared * vn_lights[i].inverse_range_squared;
    attenuation *= max(1.0 - of_range_squared * of_range_squared, 0.0);
#endif
#ifdef VN_SPOT_LIGHTS
    float cone = clamp((dot(direction, vn_lights[i].axis) - vn_lights[i].cone_edge) * vn_lights[i].cone_steepness, 0.0, 1.0);
    attenuation *= cone * cone;
#endif
    return Light(direction, vn_lights[i].color * attenuation, vec4(vn_lights[i].position, 1.0));
}

int vn_scene_light_count() { return VN_SCENE_LIGHTS; }

#ifdef VN_TEST_LIGHT
// In place of the scene's light: none at first, and then ambient light or a lamp. Either lights white to 1.
vec3 vn_test_ambient = vec3(0.0);
Light vn_test_lamp = Light(vec3(0.0, 1.0, 0.0), vec3(0.0), vec4(0.0, 1.0, 0.0, 0.0));

// The lamp stands 60 degrees from the normal, so that its highlight is not seen head-on.
void vn_set_test_light(bool is_ambient, vec3 normal) {
    vec3 aside = vn_unit(cross(normal, abs(normal.x) < 0.8 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0)));
    vec3 direction = 0.5 * normal + sqrt(0.75) * aside;
    vn_test_ambient = vec3(is_ambient);
    vn_test_lamp = Light(direction, vec3(is_ambient ? 0.0 : 2.0), vec4(direction, 0.0));
}
#endif

Light vn_unshadowed_light(vec3 position, int i) {
#ifdef VN_TEST_LIGHT
    return vn_test_lamp;
#endif
#if VN_DIRECTIONAL_LIGHTS < VN_SCENE_LIGHTS
    if (i >= VN_DIRECTIONAL_LIGHTS)
        return vn_local_light(position, i);
#endif
    vec3 direction = vn_lights[i].position;
    return Light(direction, vn_lights[i].color, vec4(direction, 0.0));
}

#if VN_SCENE_LIGHTS > VN_GLOBAL_LIGHTS
// Where each cell's list starts, one more entry to end the last, then the lists.
layout(std430, binding = VN_BLOCK_LIGHT_GRID) readonly restrict buffer VnGrid { int vn_grid[]; };

// A point outside the grid takes the nearest cell, whose lights have all faded there.
int vn_cell(vec3 position) {
    vec3 cells = vn_frame.grid_cell_counts;
    vec3 at = (position - vn_frame.grid_origin) * vn_frame.grid_cells_per_unit;
    at = floor(clamp(at, vec3(0.0), cells - 1.0));
    return int(at.x + cells.x * (at.y + cells.y * at.z));
}

int vn_light_count(vec3 position) {
    int cell = vn_cell(position);
    return vn_grid[cell + 1] - vn_grid[cell] + VN_GLOBAL_LIGHTS;
}

int vn_light_number(vec3 position, int i) {
    return i < VN_GLOBAL_LIGHTS ? i : vn_grid[vn_grid[vn_cell(position)] + i - VN_GLOBAL_LIGHTS];
}
#else
int vn_light_count(vec3 position) { return VN_GLOBAL_LIGHTS; }
int vn_light_number(vec3 position, int i) { return i; }
#endif

#include <host/shadows.glsl>

Light vn_scene_light(vec3 position, int i) {
    Light light = vn_unshadowed_light(position, i);
#ifdef VN_SHADOWS
    light.color *= vn_light_visibility(position, light, i);
#endif
    return light;
}

Light vn_light(vec3 position, int i) { return vn_scene_light(position, vn_light_number(position, i)); }

#ifdef VN_ENVIRONMENT
#include <host/environment.glsl>

vec3 vn_unoccluded_ambient(vec3 normal) {
    vec3 turned = vn_frame.environment_from_world * normal;
    return vn_frame.ambient + vn_frame.environment_intensity * vn_environment_diffuse(turned);
}

vec3 vn_unoccluded_reflection(vec3 direction, float roughness) {
    vec3 turned = vn_frame.environment_from_world * direction;
    return vn_frame.ambient + vn_frame.environment_intensity * vn_environment_glossy(turned, roughness);
}
#elif defined(VN_TEST_LIGHT)
vec3 vn_unoccluded_ambient(vec3 normal) { return vn_test_ambient; }
vec3 vn_unoccluded_reflection(vec3 direction, float roughness) { return vn_test_ambient; }
#else
vec3 vn_unoccluded_ambient(vec3 normal) { return vn_frame.ambient; }
vec3 vn_unoccluded_reflection(vec3 direction, float roughness) { return vn_frame.ambient; }
#endif

vec3 vn_ambient(vec3 normal) { return vn_occlude_diffuse(vn_unoccluded_ambient(normal)); }

// What is left of a lobe's light from the open sky, with what the scene sends in its place.
vec3 vn_occlude_reflection(vec3 sky, vec3 direction, float roughness) {
    vec3 visibility = vn_glossy_visibility(direction, roughness), from_scene = vn_glossy_bounce(direction, roughness);
    vn_use_traced_reflection(direction, roughness, visibility, from_scene);
    return sky * visibility + from_scene;
}

vec3 vn_reflection(vec3 direction, float roughness) {
    vn_record_lobe(direction, roughness, false);
    return vn_occlude_reflection(vn_unoccluded_reflection(direction, roughness), direction, roughness);
}

#ifdef VN_SAMPLES_SKY
#include <host/sky_samples.glsl>
#endif
