// Shadows of directional, spot and point lights. This file finds where a point lies in a light's
// shadow map: in a cascade, in a spot's frustum or on a cube's face. shadow_filter.glsl does the rest.
#ifdef VN_SHADOWS
#include <host/shadow_filter.glsl>

// ---- The receiver: the surface that is being shaded ----

vec3 vn_receiver_position, vn_face_normal, vn_smooth_face_normal;
float vn_pixels_per_unit = 1e18; // along the surface, in the direction that is seen best

// In texels of the shadow map.
const float vn_off_surface_offset = 2.5;
#if defined(VN_MOVES_POSITION) || defined(VN_TESSELLATES)
const float vn_normal_offset = 2.0; // the light's view finds a slightly different surface
#else
const float vn_normal_offset = 0.7;
#endif

// A plugin may ask for the light at another point than its own, as a decal does. Nothing is known of
// the surface there. The first test folds away for a plugin that passes `s.position`.
bool vn_is_off_surface(vec3 position) {
#ifdef VN_FRAGMENT
    return floatBitsToUint(position) != floatBitsToUint(vn_receiver_position) &&
           distance(position, vn_receiver_position) > 0.1 * vn_pixel_size(position);
#else
    return false;
#endif
}

struct VnShadowReceiver {
    vec3 position; // moved clear of its own surface
    vec3 normal;   // of the plane that texels are compared with
    float pixels_per_texel;
};

// `texel` is the width of the shadow map's texels there, in world units.
VnShadowReceiver vn_offset_receiver(vec3 position, vec3 toward_light, float texel) {
    vec3 magnitude = abs(position);
    float rounding = 1e-6 * max(magnitude.x, max(magnitude.y, magnitude.z));
    if (vn_is_off_surface(position)) {
        // Any surface that is both seen and lit faces toward the sum of these two directions. A point
        // that was rebuilt from the depth buffer is only as exact as a pixel.
        float pixel = vn_pixel_size(position), offset = vn_off_surface_offset * texel + pixel + rounding;
        return VnShadowReceiver(position + (toward_light + vn_toward_eye(position)) * offset, toward_light,
                                texel / max(pixel, 1e-30));
    }
    // The offset is to the light's side, so that a leaf can be lit from behind.
    float side = max(dot(vn_smooth_face_normal, toward_light), dot(vn_face_normal, toward_light)) > 0.0 ? 1.0 : -1.0;
    return VnShadowReceiver(position + vn_face_normal * (side * (vn_normal_offset * texel + rounding)),
                            vn_face_normal, texel * vn_pixels_per_unit);
}

// Keeps a divisor away from zero, and so the receiver's slope finite where the light grazes it.
float vn_away_from_zero(float value, float min_size) { return value < 0.0 ? min(value, -min_size) : max(value, min_size); }

// ---- Directional lights ----

// Of a cascade's width from its centre. Between the two, more and more pixels take the next cascade,
// so that no seam shows.
const float vn_cascade_fade_start = 0.44, vn_cascade_fade_end = 0.47;

VnShadowPoint vn_sun_point(vec3 position, int i) {
    vec3 right = vn_shadows.suns[i].right, toward = vn_shadows.suns[i].toward;
    mat3 axes = mat3(right, cross(toward, right), toward);
    vec2 across = (position * axes).xy;
    float reach = mix(vn_cascade_fade_end, vn_cascade_fade_start, vn_shadow_noise);
    int index = -1, count = vn_shadows.cascade_count;
    VnCascade cascade;
    vec2 from_centre;
    do {
        cascade = vn_shadows.suns[i].cascades[++index];
        from_centre = abs(across - cascade.centre);
    } while (index + 1 < count && max(from_centre.x, from_centre.y) >= reach * cascade.width);

    float tile_size = vn_shadows.tile_size, texel = max(cascade.width, 1e-20) / tile_size;
    float depth_per_texel = texel / max(cascade.depth_range, 1e-30);
    VnShadowReceiver receiver = vn_offset_receiver(position, toward, texel);
    vec3 normal = receiver.normal * axes;
    vec3 at = (receiver.position * axes - vec3(cascade.centre, vn_shadows.suns[i].middle_depth)) * (1.0 / texel);
    bool inside = cascade.width > 0.0 && max(abs(at.x), abs(at.y)) < 0.5 * tile_size;
    VnShadowPoint p;
    p.tile = inside ? float(i * count + index) : -1.0;
    p.texel = at.xy + 0.5 * tile_size;
    p.depth = at.z * depth_per_texel + 0.5;
    p.slope = -normal.xy * (depth_per_texel / vn_away_from_zero(normal.z, 0.1));
    p.bias = 0.5 * depth_per_texel + 3e-7;
    p.penumbra_per_depth = vn_shadows.suns[i].softness / depth_per_texel;
    p.pixels_per_texel = receiver.pixels_per_texel;
    return p;
}

// ---- Point and spot lights ----

// Which of the block's lamps a light is, or -1 if it casts no shadow.
int vn_lamp_of_light(int i) {
    vec4 first = vec4(equal(vn_shadows.lamp_lights[0], vec4(i + 1)));
    vec4 second = vec4(equal(vn_shadows.lamp_lights[1], vec4(i + 1)));
    return int(dot(first, vec4(1, 2, 3, 4)) + dot(second, vec4(5, 6, 7, 8))) - 1;
}

// Turns a point and a normal so that the cube face that holds the point looks down -Z. Returns the
// face's number, in the order of render/shadow_plan.c.
float vn_turn_to_cube_face(inout vec3 at, inout vec3 normal) {
    vec3 size = abs(at);
    float axis = size.z >= max(size.x, size.y) ? 0.0 : size.y >= size.x ? 1.0 : 2.0;
    at = axis == 0.0 ? at : axis == 1.0 ? at.zxy : at.yzx;
    normal = axis == 0.0 ? normal : axis == 1.0 ? normal.zxy : normal.yzx;
    bool looks_up_axis = at.z > 0.0;
    normal.z *= looks_up_axis ? -1.0 : 1.0;
    at.z = -abs(at.z);
    return 2.0 * axis + float(looks_up_axis);
}

VnShadowPoint vn_lamp_point(vec3 position, Light light, int i) {
    int number = vn_lamp_of_light(i);
    VnLamp lamp = vn_shadows.lamps[max(number, 0)];
    float tile_size = vn_shadows.tile_size, focal_length = tile_size / max(abs(lamp.width), 1e-9);
    VnShadowReceiver receiver =
        vn_offset_receiver(position, light.direction, distance(position, light.position.xyz) / focal_length);
    vec3 at = vec4(receiver.position, 1.0) * lamp.from_world, normal = receiver.normal * mat3(lamp.from_world);
    float tile = lamp.first_tile;
    if (lamp.width < 0.0)
        tile += vn_turn_to_cube_face(at, normal);

    float ahead = max(-at.z, 1e-30);
    vec2 from_centre = at.xy / ahead * focal_length;
    bool inside = number >= 0 && max(abs(from_centre.x), abs(from_centre.y)) < 0.5 * tile_size;
    VnShadowPoint p;
    p.tile = inside ? tile : -1.0;
    p.texel = from_centre + 0.5 * tile_size;
    p.depth = lamp.near / ahead;
    p.slope = normal.xy * lamp.near / (vn_away_from_zero(dot(normal, at), 0.1 * length(at)) * focal_length);
    p.bias = p.depth * (0.5 / focal_length + 1e-6);
    p.penumbra_per_depth = lamp.radius * focal_length / max(lamp.near, 1e-30);
    p.pixels_per_texel = receiver.pixels_per_texel * ahead / max(length(at), 1e-30);
    return p;
}

// How much of a light, by its number in the scene, reaches a point: from 0 in full shadow to 1.
float vn_light_visibility(vec3 position, Light light, int i) {
    VnShadowPoint p = VnShadowPoint(-1.0, vec2(0.0), 0.0, vec2(0.0), 0.0, 0.0, 0.0);
#if VN_DIRECTIONAL_LIGHTS > 0
    const int sun_count = min(VN_DIRECTIONAL_LIGHTS, vn_max_suns);
    if (i < sun_count)
        p = vn_sun_point(position, clamp(i, 0, sun_count - 1));
#endif
#if VN_SCENE_LIGHTS > VN_DIRECTIONAL_LIGHTS
    if (i >= VN_DIRECTIONAL_LIGHTS)
        p = vn_lamp_point(position, light, i);
#endif
    p.tile = light.color == vec3(0.0) ? -1.0 : p.tile;
    return vn_filter_shadow(p);
}
#else
float vn_light_visibility(vec3 position, Light light, int i) { return 1.0; }
#endif

#include <host/occlusion.glsl>

// Call this before any light is asked for, and before any discard. Both normals are unit vectors, on
// the side that is seen.
void vn_begin_shadows(vec3 position, vec3 smooth_normal, vec3 face_normal) {
#ifdef VN_SHADOWS
    vn_receiver_position = position;
    vn_face_normal = face_normal;
    vn_smooth_face_normal = smooth_normal;
#ifdef VN_FRAGMENT
    vec3 across = dFdx(position), up = dFdy(position);
    vn_pixels_per_unit = inversesqrt(max(min(dot(across, across), dot(up, up)), 1e-37));
    vn_begin_shadow_noise(gl_FragCoord.xy);
#endif
    vn_find_occlusion(position, smooth_normal);
#endif
}

#ifdef VN_MOVES_POSITION
// The same again, for where the surface step has moved the surface. It may have discarded, so this
// takes no derivatives.
void vn_begin_moved_shadows(vec3 position, vec3 normal) {
#ifdef VN_SHADOWS
    vn_receiver_position = position;
    vn_face_normal = vn_smooth_face_normal = normal;
    vn_pixels_per_unit = 1.0 / max(vn_pixel_size(position), 1e-18);
    vn_find_occlusion(position, normal);
#endif
}
#endif
