// Image-based light, in the environment's own space. environment/atlas.c has the layout.

layout(binding = VN_UNIT_ENVIRONMENT) uniform sampler2D vn_environment_levels;

// Where a direction lies in a panorama, in widths from its top left.
vec2 vn_panorama_place(vec3 direction) {
    // atan(0, 0) is undefined.
    float x = abs(direction.x) < 1e-9 ? 1e-9 : direction.x;
    vec2 angles = atan(vec2(direction.z, length(vec2(x, direction.z))), vec2(x, direction.y));
    return angles * 0.15915494 + vec2(0.5, 0.0);
}

// `level` is a whole number from 0 to 8.
vec3 vn_environment_level(vec2 place, float level) {
    float width = float(max(1024 >> int(level), 64));
    vec2 corner = vec2(0.0, 1024.0 - width + 32.0 * max(level - 4.0, 0.0) + 2.0 * level);
    corner += step(2.0, level) * vec2(514.0, -258.0);
    vec2 texel = corner + 1.0 + place * (level == 8.0 ? 128.0 : width);
    return textureLod(vn_environment_levels, texel / vec2(1026.0, 912.0), 0.0).rgb;
}

// Irradiance over pi. GGX at roughness 1 is even, which leaves the cosine.
vec3 vn_environment_diffuse(vec3 n) {
    return vn_environment_level(vn_panorama_place(n), 8.0);
}

vec3 vn_environment_glossy(vec3 direction, float roughness) {
    vec2 place = vn_panorama_place(direction);
    float level = 8.0 * clamp(roughness, 0.0, 1.0);
    float lower = min(floor(level), 7.0);
    return mix(vn_environment_level(place, lower), vn_environment_level(place, lower + 1.0),
               level - lower);
}
