#ifdef VN_TONEMAP
// Khronos PBR Neutral.
vec3 vn_tonemap(vec3 color) {
    const float knee = 0.76, desaturation = 0.15;
    float least = min(color.r, min(color.g, color.b));
    color -= least < 0.08 ? least - 6.25 * least * least : 0.04;
    float peak = max(knee, max(color.r, max(color.g, color.b)));
    float squeezed = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    float kept = 1.0 / (desaturation * (peak - squeezed) + 1.0);
    return mix(vec3(squeezed), color * (squeezed / peak), kept);
}
#else
vec3 vn_tonemap(vec3 color) { return color; }
#endif

// Light as the target takes it. A half-float target is tone mapped later, and cannot hold more.
vec3 vn_store(vec3 color) {
    color = clamp(color, 0.0, 6e4);
#ifdef VN_LINEAR_TARGET
    return color;
#else
    return vn_tonemap(color);
#endif
}
