// The receiver is the surface that is being shaded. A shadow is not looked up on it, but at a point
// just clear of it: most of a texel above its face, and higher by its bulge where a coarse mesh turns away
// from the light. It is also a little nearer to the eye, so that it stays inside a sharp corner.
// There is no other bias.

// Normals are unit vectors, on the side that is seen.
struct VnReceiver {
    vec3 shaded_position; // what the plugin is given
    vec3 position;        // the same, but kept inside the triangle where MSAA would put it outside
    vec3 face_normal, smooth_normal, shading_normal;
    float bulge;      // see mesh/bulges.h
    float coarseness; // the sine of the mean angle between the face and its vertices' normals
};

VnReceiver vn_receiver;

// In texels of the shadow map.
const float vn_off_surface_offset = 2.5, vn_eye_offset = 0.4;
#if defined(VN_MOVES_POSITION) || defined(VN_TESSELLATES)
const float vn_normal_offset = 2.0; // the light's view finds a slightly different surface
#else
const float vn_normal_offset = 0.7;
#endif

// The vertex normals of a mesh that is coarser than this, such as a smooth-shaded cube, no longer
// describe a curved surface.
const float vn_max_coarseness = 0.45;

// Where a shadow is looked up, in world space.
struct VnShadowLookup {
    vec3 position;
    vec3 normal;     // of the plane that texels are compared with
    vec3 toward_eye; // a direction that is known to be free of surfaces
    float unshadowed; // the share of the light that the receiver's own curve lets by
};

// How many texels the offsets put the lookup above the face.
float vn_clearance(VnShadowLookup lookup) { return vn_normal_offset + vn_eye_offset * dot(lookup.toward_eye, lookup.normal); }

// A plugin may ask for the light at another point than its own, as a decal does. The first test folds
// away for a plugin that passes `s.position`.
bool vn_is_off_surface(vec3 position) {
#ifdef VN_FRAGMENT
    return floatBitsToUint(position) != floatBitsToUint(vn_receiver.shaded_position) &&
           distance(position, vn_receiver.shaded_position) > 0.1 * vn_pixel_size(position);
#else
    return false;
#endif
}

// Nothing is known of the surface there, except that a surface which is both seen and lit faces toward
// the sum of those two directions. A point that was rebuilt from the depth buffer is only as exact as
// a pixel.
VnShadowLookup vn_lookup_off_surface(vec3 position, vec3 toward_light, float clearance) {
    vec3 toward_eye = vn_toward_eye(position);
    return VnShadowLookup(position + (toward_light + toward_eye) * (clearance + vn_pixel_size(position)),
                          toward_light, toward_eye, 1.0);
}

// A normal map can catch light beyond the terminator of the smooth surface. That light fades out over
// the width of one facet, which is as far as the bulge keeps the facets' own shadows away.
float vn_terminator_fade(float smooth_facing, float face_facing) {
    const float max_width = 0.25; // so that all the large facets of a mesh fade alike
    float fade = smoothstep(-min(vn_receiver.coarseness, max_width) - 1e-3, 0.0, smooth_facing);
    float face_counts = smoothstep(vn_max_coarseness, 1.5 * vn_max_coarseness, vn_receiver.coarseness);
    return max(fade, face_facing > 0.0 ? face_counts : 0.0);
}

// `light_direction` is toward the light's centre, and `toward_light` toward the point of the light that
// the shadow map was drawn from. `texel` is the width of the map's texels there, in world units.
VnShadowLookup vn_shadow_lookup(vec3 position, vec3 light_direction, vec3 toward_light, float texel) {
    vec3 magnitude = abs(position);
    float rounding = 1e-6 * max(magnitude.x, max(magnitude.y, magnitude.z));
    if (vn_is_off_surface(position))
        return vn_lookup_off_surface(position, toward_light, vn_off_surface_offset * texel + rounding);

    VnReceiver r = vn_receiver;
    float facet = min(r.coarseness, vn_max_coarseness);
    // Only light that passes through a surface, as through a leaf, is looked up on its far side.
    bool from_behind = max(dot(r.face_normal, light_direction), dot(r.shading_normal, light_direction)) < 0.0 &&
                       dot(r.smooth_normal, light_direction) < -facet;
    vec3 normal = from_behind ? -r.face_normal : r.face_normal;
    float face_facing = dot(normal, toward_light);
    // A face that is well lit needs no lift, so the shadows that fall on it stay where they are.
    float lift = r.bulge * clamp(0.5 - 2.0 * face_facing / max(facet, 1e-3), 0.0, 1.0);
    float clearance = vn_normal_offset * texel + rounding + (from_behind ? 0.0 : lift);
    vec3 toward_eye = vn_toward_eye(position);
    toward_eye -= normal * (2.0 * min(dot(toward_eye, normal), 0.0));
    float fade = vn_terminator_fade(dot(r.smooth_normal, toward_light), face_facing);
    return VnShadowLookup(r.position + normal * clearance + toward_eye * (vn_eye_offset * texel), normal, toward_eye, from_behind ? 1.0 : fade);
}
