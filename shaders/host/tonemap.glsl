// VN_TONEMAP is a veneer_tonemap.
#if VN_TONEMAP == 1
// Khronos PBR Neutral.
vec3 vn_tonemap(vec3 color) {
    const float knee = 0.76, desaturation = 0.15;
    float darkest = min(color.r, min(color.g, color.b));
    color -= darkest < 0.08 ? darkest - 6.25 * darkest * darkest : 0.04;
    float peak = max(knee, max(color.r, max(color.g, color.b)));
    float compressed = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    float kept = 1.0 / (desaturation * (peak - compressed) + 1.0);
    return mix(vec3(compressed), color * (compressed / peak), kept);
}
#elif VN_TONEMAP == 2
// Stephen Hill's fit of ACES, brightened by 1 / 0.6 as three.js has it. Matrices are written by rows.
vec3 vn_tonemap(vec3 color) {
    vec3 v = color / 0.6 *
             mat3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
    v = (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.4329510) + 0.238081);
    v *= mat3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
    return clamp(v, 0.0, 1.0);
}
#elif VN_TONEMAP == 3
// Troy Sobotka's AgX, on Rec. 2020 primaries as in Blender, with Benjamin Wrensch's polynomial for
// its curve. Matrices are written by rows.
vec3 vn_tonemap(vec3 color) {
    vec3 v = color * mat3(0.6274, 0.3293, 0.0433, 0.0691, 0.9195, 0.0113, 0.0164, 0.0880, 0.8956);
    v *= mat3(0.856627, 0.095121, 0.048252, 0.137319, 0.761242, 0.101439, 0.111898, 0.076799, 0.811302);
    v = clamp((log2(max(v, 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
    v = (((((15.5 * v - 40.14) * v + 31.96) * v - 6.868) * v + 0.4298) * v + 0.1191) * v - 0.00232;
    v *= mat3(1.127101, -0.110607, -0.016494, -0.141330, 1.157824, -0.016494, -0.141330, -0.110607, 1.251936);
    v = pow(max(v, 1e-9), vec3(2.2));
    v *= mat3(1.6605, -0.5876, -0.0728, -0.1246, 1.1329, -0.0083, -0.0182, -0.1006, 1.1187);
    return clamp(v, 0.0, 1.0);
}
#else
vec3 vn_tonemap(vec3 color) { return color; }
#endif
