// Shadows of directional, spot and point lights. This file finds where a point lies in a light's
// shadow map: in a cascade, in a lamp's frustum or on a cube's face. shadow_filter.glsl does the rest.
#ifdef VN_SHADOWS
#include <host/shadow_block.glsl>
#include <host/shadow_receiver.glsl>
#include <host/shadow_filter.glsl>

// The receiver's slope is kept finite where the light grazes it, or is behind it.
const float vn_min_facing = 0.02;

// A texel is stretched over a surface that the light grazes.
float vn_pixels_per_texel(vec3 position, float texel, float facing) {
#ifdef VN_FRAGMENT
    return texel / max(vn_pixel_size(position) * max(facing, 0.25), 1e-30);
#else
    return 1e18;
#endif
}

// With MSAA, a floor that runs on under a wall can be shaded at a pixel's centre that the wall hides.
// That would draw a dotted line of the light outside along the wall's foot.
float vn_hidden_length(vec3 position, VnShadowLookup lookup, float texel) {
#ifdef VN_FRAGMENT
    const float pixels = 1.5;
    if (vn_shadows.is_indoors && gl_NumSamples > 1)
        return pixels * vn_pixel_size(position) / (texel * max(dot(lookup.toward_eye, lookup.normal), 0.2));
#endif
    return 0.0;
}

// ---- Directional lights ----

// Over this last part of a cascade, more and more pixels take the next cascade, so that no seam shows.
const float vn_cascade_fade = 0.06;

VnShadowPoint vn_sun_point(vec3 position, Light light, int i) {
    vec3 right = vn_shadows.suns[i].right, toward = vn_shadows.suns[i].toward;
    mat3 axes = mat3(right, cross(toward, right), toward);
    vec2 across = (position * axes).xy;
    float reach = (0.5 - vn_shadows.border) * (1.0 - vn_cascade_fade * vn_shadow_noise);
    int index = -1, count = vn_shadows.cascade_count;
    VnCascade cascade;
    vec2 from_centre;
    do {
        cascade = vn_shadows.suns[i].cascades[++index];
        from_centre = abs(across - cascade.centre);
    } while (index + 1 < count && max(from_centre.x, from_centre.y) >= reach * cascade.width);

    float tile_size = vn_shadows.tile_size, texel = max(cascade.width, 1e-20) / tile_size;
    VnShadowLookup lookup = vn_shadow_lookup(position, light.direction, toward, texel);
    vec3 normal = lookup.normal * axes;
    vec3 at = (lookup.position * axes - vec3(cascade.centre, vn_shadows.suns[i].middle_depth)) * (1.0 / texel);
    bool inside = cascade.width > 0.0 && max(abs(at.x), abs(at.y)) < 0.5 * tile_size;
    VnShadowPoint p;
    p.tile = inside ? float(i * count + index) : -1.0;
    p.texel = at.xy + 0.5 * tile_size;
    p.height_per_depth = max(cascade.depth_range, 1e-20) / texel;
    p.depth = at.z / p.height_per_depth + 0.5 + 3e-7; // with room for the rounding of depths
    p.slope = -normal.xy / max(normal.z, vn_min_facing);
    p.clearance = vn_clearance(lookup) / max(normal.z, vn_min_facing);
    p.toward_eye = lookup.toward_eye * axes;
    p.hidden_length = vn_hidden_length(position, lookup, texel);
    p.softness = vn_shadows.suns[i].softness;
    p.pixels_per_texel = vn_pixels_per_texel(position, texel, normal.z);
    p.unshadowed = lookup.unshadowed;
    return p;
}

// ---- Point and spot lights ----

// Which of the block's lamps a light is, or -1 if it casts no shadow.
int vn_lamp_of_light(int i) {
    vec4 first = vec4(equal(vn_shadows.lamp_lights[0], vec4(i + 1)));
    vec4 second = vec4(equal(vn_shadows.lamp_lights[1], vec4(i + 1)));
    return int(dot(first, vec4(1, 2, 3, 4)) + dot(second, vec4(5, 6, 7, 8))) - 1;
}

// Finds the face of a cube that holds a point, and turns `from_world` so that the face looks down -Z.
// Returns the face's number, in the order of render/shadow_plan.c.
float vn_turn_to_cube_face(vec3 position, inout mat3x4 from_world) {
    mat3x4 m = from_world;
    vec3 at = vec4(position, 1.0) * m, size = abs(at);
    float axis = size.z >= max(size.x, size.y) ? 0.0 : size.y >= size.x ? 1.0 : 2.0;
    from_world = axis == 0.0 ? m : axis == 1.0 ? mat3x4(m[2], m[0], m[1]) : mat3x4(m[1], m[2], m[0]);
    bool looks_up_axis = (axis == 0.0 ? at.z : axis == 1.0 ? at.y : at.x) > 0.0;
    from_world[2] *= looks_up_axis ? -1.0 : 1.0;
    return 2.0 * axis + float(looks_up_axis);
}

// The lamp's close-up if that covers the point, and otherwise its view of the whole scene.
VnLampView vn_lamp_view(vec3 position, int number) {
    vec3 at = vec4(position, 1.0) * vn_shadows.lamp_views[2 * number + 1].from_world;
    float reach = (0.5 - vn_shadows.border) * vn_shadows.lamp_views[2 * number + 1].width;
    return vn_shadows.lamp_views[2 * number + int(max(abs(at.x), abs(at.y)) < -at.z * reach)];
}

// A lamp's depth is `near` over the distance ahead, which keeps planes flat in its map.
VnShadowPoint vn_lamp_point(vec3 position, Light light, int i) {
    int number = vn_lamp_of_light(i);
    VnLampView view = vn_lamp_view(position, max(number, 0));
    float tile_size = vn_shadows.tile_size, focal_length = tile_size / max(abs(view.width), 1e-9);
    vec3 toward_light = vn_unit(mat3(view.from_world) * -(vec4(position, 1.0) * view.from_world));
    float tile = view.first_tile;
    if (view.width < 0.0)
        tile += vn_turn_to_cube_face(position, view.from_world);
    float texel = abs(dot(vec4(position, 1.0), view.from_world[2])) / focal_length;
    VnShadowLookup lookup = vn_shadow_lookup(position, light.direction, toward_light, texel);
    vec3 at = vec4(lookup.position, 1.0) * view.from_world;
    vec3 normal = lookup.normal * mat3(view.from_world), toward_eye = lookup.toward_eye * mat3(view.from_world);

    float ahead = max(-at.z, 1e-30);
    vec3 ray = at / ahead;
    bool inside = number >= 0 && max(abs(ray.x), abs(ray.y)) * focal_length < 0.5 * tile_size;
    VnShadowPoint p;
    p.tile = inside ? tile : -1.0;
    p.texel = ray.xy * focal_length + 0.5 * tile_size;
    p.depth = view.near / ahead * (1.0 + 1e-6); // with room for the rounding of depths
    p.height_per_depth = focal_length / max(p.depth, 1e-30);
    p.slope = -normal.xy / max(-dot(normal, ray), vn_min_facing);
    p.clearance = vn_clearance(lookup) / max(-dot(normal, ray), vn_min_facing);
    p.toward_eye = vec3(toward_eye.xy + ray.xy * toward_eye.z, toward_eye.z);
    p.hidden_length = vn_hidden_length(position, lookup, texel);
    p.softness = view.radius / ahead;
    p.pixels_per_texel = vn_pixels_per_texel(position, texel, dot(lookup.normal, toward_light));
    p.unshadowed = lookup.unshadowed;
    return p;
}

// How much of a light, by its number in the scene, reaches a point: from 0 in full shadow to 1.
float vn_light_visibility(vec3 position, Light light, int i) {
    VnShadowPoint p = VnShadowPoint(-1.0, vec2(0.0), 0.0, 0.0, vec2(0.0), 0.0, vec3(0.0), 0.0, 0.0, 0.0, 1.0);
#if VN_DIRECTIONAL_LIGHTS > 0
    const int sun_count = min(VN_DIRECTIONAL_LIGHTS, vn_max_suns);
    if (i < sun_count)
        p = vn_sun_point(position, light, clamp(i, 0, sun_count - 1));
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
#include <host/reflections.glsl>

// Call this before any light is asked for, and before any discard. Both normals are unit vectors, on
// the side that is seen. It takes the surface to be flat: set more of `vn_receiver` afterwards if more
// is known.
void vn_begin_shadows(vec3 position, vec3 smooth_normal, vec3 face_normal) {
#ifdef VN_SHADOWS
    vn_receiver = VnReceiver(position, position, face_normal, smooth_normal, smooth_normal, 0.0, 0.0);
#ifdef VN_FRAGMENT
    vn_begin_shadow_noise(gl_FragCoord.xy);
#endif
    vn_find_occlusion(position, smooth_normal);
    vn_find_reflection(position);
#endif
}
