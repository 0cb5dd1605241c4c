// One fragment of a mesh, from before the plugin's steps until an output writes it.
struct VnFragment {
    Surface surface;   // as the surface step left it, with a unit normal
    vec3 given_normal; // before it was normalised
    vec3 position;     // on the triangle or, with moves_position, where the surface step put it
    vec3 face_normal;  // of the surface there, on the side that is seen
    vec3 color;        // what `shade` returned, if the output or the pass needs that
    float alpha;       // after both steps
    vec2 depth_slope;  // how its depth changes from one pixel to the next
    VnSceneLooks scene_looks; // what `shade` has read of the scene behind
    vec3 scene_weight;        // the share of that light that is in its colour
};

uniform float vn_alpha_cutoff;
uniform vec3 vn_material_color; // what it means is up to the output

#ifndef VN_BLEND_MODE
#define VN_BLEND_MODE 1
#endif
// The values of VENEER_BLEND_*.
const int vn_blend_opaque = 1, vn_blend_alpha = 2, vn_blend_premultiplied = 3, vn_blend_add = 4,
          vn_blend_multiply = 5;
const bool vn_blends = VN_BLEND_MODE != vn_blend_opaque;

// main.frag defines this, after the plugin's source.
void vn_run_surface(inout Surface s);

// `shade` gives a colour, or a colour and an alpha.
vec4 vn_with_alpha(vec3 color) { return vec4(color, 1.0); }
vec4 vn_with_alpha(vec4 color) { return color; }

// How the position, and the normal without any normal map, change to the next pixel along X and Y.
mat2x3 vn_position_change = mat2x3(0.0), vn_normal_change = mat2x3(0.0);

// The host takes all its derivatives here, since they are undefined once a plugin has discarded.
VnFragment vn_begin_fragment() {
    vec3 across = dFdx(vn_position), up = dFdy(vn_position);
#ifdef VN_EVALUATION
    vn_own_eye = vn_unit(vn_normal);
    vn_own_pixel_size = max(length(across), length(up));
#endif
#ifdef VN_WRITES_DEPTH
    gl_FragDepth = gl_FragCoord.z; // for any path on which the plugin does not write it
    vec2 depth_slope = vec2(0.0);
#else
    vec2 depth_slope = vec2(dFdx(gl_FragCoord.z), dFdy(gl_FragCoord.z));
#endif
    Surface s = vn_begin_surface();
#ifdef VN_HITS
    vec3 face_normal = vn_hit_face_normal, along = s.world_from_tangent[0];
    vn_normal_change = mat2x3(along, cross(s.geometric_normal, along)) * min(vn_hit_curvature * vn_own_pixel_size, 1.0);
#else
    vn_position_change = mat2x3(across, up);
    vn_normal_change = mat2x3(dFdx(vn_normal), dFdy(vn_normal));
    vec3 face_normal = vn_unit(cross(vn_unit(across), vn_unit(up)));
    face_normal = faceforward(face_normal, -s.view, face_normal);
#endif
    vn_begin_shadows(s.position, s.geometric_normal, face_normal);
#ifdef VN_SHADOWS
    float mean_cosine = dot(vn_normal, face_normal);
#ifndef VN_HITS
    vn_receiver.position = vn_covered_position.xyz / vn_covered_position.w;
    vn_receiver.bulge = s.front ? max(vn_bulge, 0.0) : 0.0;
#endif
    vn_receiver.coarseness = sqrt(max(1.0 - mean_cosine * mean_cosine, 0.0));
#endif
    return VnFragment(s, s.normal, s.position, face_normal, vec3(0.0), s.alpha, depth_slope,
                      vn_scene_looks, vec3(0.0));
}

#ifdef VN_MOVES_POSITION
// A depth of zero would be taken for the background.
const float vn_farthest_depth = 1e-30;

// A moved surface has no triangle, and its positions jump at its outlines. So its shading normal
// stands for its face, and for its geometric normal too unless the plugin has set that.
void vn_follow_position(inout VnFragment f) {
    Surface s = f.surface;
    vec3 mesh_normal = vn_begin_surface().geometric_normal;
    bool has_own_normal = floatBitsToUint(s.geometric_normal) != floatBitsToUint(mesh_normal);
    vec3 normal = vn_unit(has_own_normal ? s.geometric_normal : s.normal);
    if (has_own_normal && floatBitsToUint(s.normal) == floatBitsToUint(mesh_normal))
        f.surface.normal = normal;
    f.surface.geometric_normal = normal;
    vn_position_change = mat2x3(dFdx(s.position), dFdy(s.position));
    vn_normal_change = mat2x3(dFdx(normal), dFdy(normal));
    f.position = s.position;
    f.face_normal = normal;
    vn_begin_shadows(s.position, normal, normal);
#ifndef VN_EVALUATION
    vec4 clip = vn_view.clip_from_world * vec4(s.position, 1.0);
    gl_FragDepth = clamp(clip.z / max(clip.w, 1e-30), vn_farthest_depth, 1.0);
#endif
}
#endif

void vn_finish_surface(inout VnFragment f) {
#ifdef VN_MOVES_POSITION
    vn_follow_position(f);
#endif
    f.given_normal = f.surface.normal;
    f.alpha = f.surface.alpha;
#ifdef VN_NO_NORMAL_MAPS
    f.surface.normal = f.surface.geometric_normal;
    f.surface.normal_variance = 0.0;
#else
    // The comparison folds away when the surface step leaves the normal alone.
    if (floatBitsToUint(f.surface.normal) != floatBitsToUint(f.surface.geometric_normal))
        f.surface.normal = vn_unit(f.surface.normal);
#endif
#ifdef VN_SHADOWS
    vn_receiver.shading_normal = f.surface.normal;
#endif
}

// The depth that the fragment has in the depth buffer.
#ifdef VN_WRITES_DEPTH
float vn_fragment_depth() { return gl_FragDepth; }
#else
float vn_fragment_depth() { return gl_FragCoord.z; }
#endif

// Discards the fragment where a cut-out has a hole, or where a blended surface cannot be seen.
void vn_alpha_test(VnFragment f) {
#if defined(VN_MASK)
    if (f.alpha < vn_alpha_cutoff)
        discard;
#elif defined(VN_BLEND)
    // Premultiplied colour shows even with no alpha.
    const float least_visible = VN_BLEND_MODE == vn_blend_premultiplied ? 0.0 : 0.5 / 255.0;
    if (max(f.alpha, 0.0) < least_visible)
        discard;
#endif
}

// The share of each colour of light that passes through the surface.
vec3 vn_transmittance(VnFragment f) {
#ifdef VN_READS_SCENE
    vec3 passing = min(vn_see_through * vn_see_through_tint, 1.0);
#else
    vec3 passing = vec3(0.0);
#endif
    return vn_blends ? mix(vec3(1.0), passing, f.alpha) : passing;
}

float vn_luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }
