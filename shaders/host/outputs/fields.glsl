// The fields of veneer_evaluate, each into an attachment of its own.
layout(location = 0) out vec4 vn_results[8];

#ifdef VN_NO_FRAGMENT_STEPS
const bool vn_has_steps = false;
#else
const bool vn_has_steps = true;
#endif

vec4 vn_field(VnFragment f, uint attachment) {
    Surface mesh = vn_begin_surface(), s = f.surface;
    // In the order of veneer_field.
    vec4 fields[10] = vec4[10](
        vec4(mesh.position, vn_triangle), vec4(mesh.geometric_normal, 0.0),
        vec4(vn_unit(vn_tangent), mesh.handedness), vec4(mesh.uv, mesh.uv2), mesh.vertex_color,
        vec4(s.albedo, f.alpha), vec4(s.normal, 1.0), vec4(s.occlusion, s.roughness, s.metallic, s.normal_variance),
        vec4(s.emissive, 0.0), vec4(f.color, f.alpha));
    const uint first_of_surface = 5u;
    uint field = VN_FIELDS >> 4u * attachment & 15u;
    return vn_has_steps || field < first_of_surface ? fields[field] : vec4(0.0);
}

void vn_write_output(VnFragment f) {
    vn_results[0] = vn_field(f, 0u);
    vn_results[1] = vn_field(f, 1u);
    vn_results[2] = vn_field(f, 2u);
    vn_results[3] = vn_field(f, 3u);
    vn_results[4] = vn_field(f, 4u);
    vn_results[5] = vn_field(f, 5u);
    vn_results[6] = vn_field(f, 6u);
    vn_results[7] = vn_field(f, 7u);
}
