layout(location = 0) out vec4 vn_result;
uniform float vn_alpha_cutoff;
uniform vec3 vn_material_color;

vec4 vn_encode(vec3 direction) { return vec4(direction * 0.5 + 0.5, 1.0); }

// By the bits, since a compiler may assume that there is no NaN.
bool vn_is_finite(vec3 v) {
    return all(lessThan(floatBitsToUint(v) & 0x7fffffffu, uvec3(0x7f800000u)));
}

void main() {
    Surface vn_s = vn_begin_surface();
#ifdef VN_DEFINES_surface
    surface(vn_s);
#endif
    vec3 vn_given_normal = vn_s.normal;
#ifdef VN_NO_NORMAL_MAPS
    vn_s.normal = vn_s.geometric_normal;
    vn_s.normal_variance = 0.0;
#else
    // The comparison folds away when the surface step leaves the normal alone.
    if (floatBitsToUint(vn_s.normal) != floatBitsToUint(vn_s.geometric_normal))
        vn_s.normal = vn_unit(vn_s.normal);
#endif

#if defined(VN_CHANNEL_COLOR) && defined(VN_BLEND)
    vn_result = vec4(vn_store(shade(vn_s)), 1.0) * clamp(vn_s.alpha, 0.0, 1.0);
#elif defined(VN_CHANNEL_COLOR)
    vn_result = vec4(vn_store(shade(vn_s)), 1.0);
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
    bool vn_valid = vn_is_finite(shade(vn_s)) && vn_is_finite(vn_given_normal) &&
                    vn_is_finite(vn_s.albedo) && vn_is_finite(vec3(vn_s.alpha));
    vn_result = vec4(vec3(vn_valid ? 0.0 : 1.0), 1.0);
#endif

    // Last, since derivatives are undefined after a discard.
#if defined(VN_MASK)
    if (vn_s.alpha < vn_alpha_cutoff)
        discard;
#elif defined(VN_BLEND) && !defined(VN_CHANNEL_COLOR)
    if (vn_s.alpha < 0.5 / 255.0)
        discard;
#endif
}
