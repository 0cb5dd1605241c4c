// The surfaces that receive ambient occlusion: their normal in view space, and their depth.
layout(location = 0) out vec4 vn_result;

void vn_write_output(VnFragment f) {
    // The smooth normal hides facets, but far from the face's own it would point into the surface.
    vec3 smooth_normal = faceforward(f.surface.geometric_normal, -f.face_normal, f.surface.geometric_normal);
    float agreement = smoothstep(0.8, 0.97, dot(f.face_normal, smooth_normal));
    vec3 normal = vn_unit(mix(f.face_normal, smooth_normal, agreement));
    vn_result = vec4(mat3(vn_view.view_from_world) * normal, vn_view_depth(f.position));
    vn_alpha_test(f);
#if defined(VN_BLEND) || defined(VN_READS_SCENE)
    // What lies behind a clear surface needs its occlusion more.
    if (vn_luminance(vn_transmittance(f)) > 0.1)
        discard;
#endif
}
