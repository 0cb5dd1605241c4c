#ifdef VN_CHANNEL_OCCLUDERS
layout(location = 0) out uint vn_result;
#else
layout(location = 0) out vec4 vn_result;
#endif
uniform float vn_alpha_cutoff;
uniform vec3 vn_material_color;

vec4 vn_encode(vec3 direction) { return vec4(direction * 0.5 + 0.5, 1.0); }

// By the bits, since a compiler may assume that there is no NaN.
bool vn_is_finite(vec3 v) {
    return all(lessThan(floatBitsToUint(v) & 0x7fffffffu, uvec3(0x7f800000u)));
}

// `shade` gives a colour, or a colour and an alpha.
vec4 vn_with_alpha(vec3 color) { return vec4(color, 1.0); }
vec4 vn_with_alpha(vec4 color) { return color; }

// As the pass's blend function takes it: see gpu_raster_set.
vec4 vn_blended(vec3 color, float alpha) {
#if defined(VN_BLEND_MULTIPLY)
    vec3 factor = mix(vec3(1.0), clamp(color, 0.0, 6e4), alpha);
    return vec4(factor, 1.0 - min((factor.r + factor.g + factor.b) / 3.0, 1.0));
#elif defined(VN_BLEND_ADD)
    return vec4(vn_expose(color) * alpha, 0.0);
#elif defined(VN_BLEND_PREMULTIPLIED)
    return vec4(vn_expose(color), alpha);
#elif defined(VN_BLEND)
    return vec4(vn_expose(color), 1.0) * alpha;
#else
    return vec4(vn_tonemap(vn_expose(color)), 1.0);
#endif
}

#if defined(VN_READS_SCENE) && (defined(VN_CASTS) || defined(VN_CHANNEL_RECEIVERS))
#define VN_CASTS_AS_GLASS
#endif

#if defined(VN_MASK) && defined(VN_DEFINES_surface) && (defined(VN_CHANNEL_COLOR) || defined(VN_CASTS))
#define VN_KEEPS_COVERAGE
float vn_probe_alpha(vec2 vn_offset) {
    Surface vn_s = vn_begin_surface();
    vn_probing = true;
    vn_probe_offset = vn_offset;
    surface(vn_s);
    return vn_s.alpha;
}
#endif

// Of the triangle itself, on the side that is seen.
vec3 vn_facet_normal() {
    vec3 normal = vn_unit(cross(vn_unit(dFdx(vn_position)), vn_unit(dFdy(vn_position))));
    return faceforward(normal, -vn_toward_eye(vn_position), normal);
}

void main() {
    Surface vn_s = vn_begin_surface();
#ifdef VN_SHADOWS
    vn_begin_shadows(vn_position, vn_s.geometric_normal, vn_facet_normal());
#endif
#ifdef VN_DEFINES_surface
    surface(vn_s);
#endif
    vec3 vn_given_normal = vn_s.normal;
    float vn_given_alpha = vn_s.alpha;
#ifdef VN_NO_NORMAL_MAPS
    vn_s.normal = vn_s.geometric_normal;
    vn_s.normal_variance = 0.0;
#else
    // The comparison folds away when the surface step leaves the normal alone.
    if (floatBitsToUint(vn_s.normal) != floatBitsToUint(vn_s.geometric_normal))
        vn_s.normal = vn_unit(vn_s.normal);
#endif
#ifdef VN_CHANNEL_BOUNCE
    vn_s.normal_variance += 0.03; // a sharp highlight would throw spots on its surroundings
#endif

    // Other channels need at most its alpha, and the compiler drops the rest.
#if defined(VN_CHANNEL_COLOR) || defined(VN_CHANNEL_BOUNCE) || defined(VN_CHANNEL_INVALID) || defined(VN_MASK) || defined(VN_BLEND) || defined(VN_CASTS_AS_GLASS)
    Surface vn_shading = vn_s;
    vec4 vn_shaded = vn_with_alpha(shade(vn_shading));
    vn_s.alpha = vn_shading.alpha * vn_shaded.a;
#endif

#if defined(VN_CHANNEL_COLOR)
    vn_result = vn_blended(vn_shaded.rgb, clamp(vn_s.alpha, 0.0, 1.0));
#elif defined(VN_CHANNEL_NORMAL)
    vn_result = vn_encode(vn_s.normal);
#elif defined(VN_CHANNEL_GEOMETRIC_NORMAL)
    vn_result = vn_encode(vn_s.geometric_normal);
#elif defined(VN_CHANNEL_TANGENT)
    vn_result = vn_encode(vn_unit(vn_s.world_from_tangent[0]));
#elif defined(VN_CHANNEL_HANDEDNESS)
    vn_result = vn_handedness < 0.0 ? vec4(1, 0, 0, 1) : vec4(0, 1, 0, 1);
#elif defined(VN_CHANNEL_UV)
    vn_result = vec4(fract(vn_uv0), 0.0, 1.0);
#elif defined(VN_CHANNEL_ALBEDO)
    vn_result = vec4(vn_s.albedo, 1.0);
#elif defined(VN_CHANNEL_MATERIAL_ID)
    vn_result = vec4(vn_material_color, 1.0);
#elif defined(VN_CHANNEL_OBJECT_ID)
    vn_result = unpackUnorm4x8(vn_object + 1u);
#elif defined(VN_CHANNEL_INVALID)
    bool vn_valid = vn_is_finite(vn_shaded.rgb) && vn_is_finite(vn_given_normal) &&
                    vn_is_finite(vn_s.albedo) && vn_is_finite(vec3(vn_s.alpha));
    vn_result = vec4(vec3(vn_valid ? 0.0 : 1.0), 1.0);
#elif defined(VN_CHANNEL_ROUGHNESS)
    vn_result = vec4(vec3(vn_s.roughness), 1.0);
#elif defined(VN_CHANNEL_METALLIC)
    vn_result = vec4(vec3(vn_s.metallic), 1.0);
#elif defined(VN_CHANNEL_OCCLUSION)
    vn_result = vec4(vec3(vn_s.occlusion), 1.0);
#elif defined(VN_CHANNEL_EMISSIVE)
    vn_result = vec4(vn_s.emissive, 1.0);
#elif defined(VN_CHANNEL_DEPTH)
    vec2 vn_span = vn_frame_picture.zw;
    float vn_way = (vn_view_depth(vn_position) - vn_span.x) / max(vn_span.y - vn_span.x, 1e-4 * vn_span.y);
    vn_result = vec4(vec3(1.0 - vn_way), 1.0);
#elif defined(VN_CHANNEL_WIREFRAME)
    vn_result = vec4(vec3(0.3 + 0.4 * abs(dot(vn_s.geometric_normal, vn_s.view))), 1.0);
#elif defined(VN_CHANNEL_RECEIVERS)
    // The smooth normal hides facets, but far from the facet's own it would face into the surface.
    vec3 vn_facet = vn_facet_normal();
    vec3 vn_smooth = faceforward(vn_s.geometric_normal, -vn_facet, vn_s.geometric_normal);
    vn_facet = vn_unit(mix(vn_facet, vn_smooth, smoothstep(0.8, 0.97, dot(vn_facet, vn_smooth))));
    vn_result = vec4(mat3(vn_frame_view_from_world) * vn_facet, vn_view_depth(vn_position));
#elif defined(VN_CHANNEL_EDGES)
    vn_result = vec4(0.0, 0.01, 0.02, 0.9);
#endif

    // Last, since derivatives are undefined after a discard.
#if defined(VN_KEEPS_COVERAGE)
    vec2 vn_probes = vec2(vn_probe_alpha(vec2(0.25, 0.2)), vn_probe_alpha(vec2(-0.25, -0.2)));
    if (vn_s.alpha != vn_given_alpha) // `shade` has changed it
        vn_probes = vec2(vn_s.alpha);
    int vn_mask = vn_sample_mask(vn_cutout_coverage(vn_s.alpha, vn_probes, vn_alpha_cutoff));
    gl_SampleMask[0] = vn_mask;
    if (vn_mask == 0)
        discard;
#elif defined(VN_MASK)
    if (vn_s.alpha < vn_alpha_cutoff)
        discard;
#elif defined(VN_BLEND) && !defined(VN_BLEND_PREMULTIPLIED) && !defined(VN_CHANNEL_COLOR)
    if (vn_s.alpha < 0.5 / 255.0)
        discard;
#elif defined(VN_BLEND)
    if (max(vn_s.alpha, 0.0) < vn_alpha_cutoff)
        discard;
#endif

    vec3 vn_passing = vec3(0.0); // the share of light
#ifdef VN_CASTS_AS_GLASS
    vn_passing = min(vn_see_through * vn_see_through_tint, 1.0);
#endif
#ifdef VN_BLEND
    vn_passing = mix(vec3(1.0), vn_passing, vn_s.alpha);
#endif
#if defined(VN_CHANNEL_OCCLUDERS) || defined(VN_CHANNEL_BOUNCE)
    float vn_grey = min(vn_passing.r, min(vn_passing.g, vn_passing.b)); // the rest passes as a tint
#else
    float vn_grey = dot(vn_passing, vec3(0.2126, 0.7152, 0.0722));
#endif
#if defined(VN_BLEND) || defined(VN_CASTS_AS_GLASS)
#ifdef VN_CHANNEL_RECEIVERS
    if (vn_grey > 0.1)
        discard;
#elif defined(VN_CASTS)
    // A pattern of 2 by 2 texels, which filtering turns into a lighter shadow.
    ivec2 vn_odd = ivec2(gl_FragCoord.xy) & 1;
    if (1.0 - vn_grey < (float(2 * (vn_odd.x ^ vn_odd.y) + vn_odd.y) + 0.5) / 4.0)
        discard;
#endif
#endif

    vec3 vn_tint = (vn_passing - vn_grey) / max(1.0 - vn_grey, 0.1);
    bool vn_is_tinted = vn_tint.r + vn_tint.g + vn_tint.b > 0.1;
#if defined(VN_CHANNEL_OCCLUDERS)
    // As sky_views.glsl reads it.
    vec3 vn_color_kept = vn_is_tinted ? vn_tint : vn_material_color * vn_s.vertex_color.rgb;
    vec3 vn_bits = floor(sqrt(clamp(vn_color_kept, 0.0, 1.0)) * 31.0 + 0.5);
    vn_result = uint(int(clamp(gl_FragCoord.z, 0.0, 1.0) * 65535.0 + 0.5) << 16 |
                     int(dot(vn_bits, vec3(1024, 32, 1)) + (vn_is_tinted ? 32768.0 : 0.0)));
#elif defined(VN_CHANNEL_BOUNCE)
    vn_store_bounce(min(vn_expose(vn_shaded.rgb), min(vn_expose(vn_s.emissive) + 8.0, 64.0)));
#endif
}
