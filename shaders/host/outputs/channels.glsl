// The debug channels, and the edges of triangles. render/outputs.c picks one function.
layout(location = 0) out vec4 vn_result;

vec4 vn_direction_color(vec3 direction) { return vec4(direction * 0.5 + 0.5, 1.0); }
vec4 vn_grey(float value) { return vec4(vec3(value), 1.0); }

vec4 vn_normal_channel(VnFragment f) { return vn_direction_color(f.surface.normal); }
vec4 vn_geometric_normal_channel(VnFragment f) { return vn_direction_color(f.surface.geometric_normal); }
vec4 vn_tangent_channel(VnFragment f) { return vn_direction_color(vn_unit(f.surface.world_from_tangent[0])); }
vec4 vn_handedness_channel(VnFragment f) { return vn_handedness < 0.0 ? vec4(1, 0, 0, 1) : vec4(0, 1, 0, 1); }
vec4 vn_uv_channel(VnFragment f) { return vec4(fract(vn_uv0), 0.0, 1.0); }
vec4 vn_albedo_channel(VnFragment f) { return vec4(f.surface.albedo, 1.0); }
vec4 vn_material_id_channel(VnFragment f) { return vec4(vn_material_color, 1.0); }
vec4 vn_roughness_channel(VnFragment f) { return vn_grey(f.surface.roughness); }
vec4 vn_metallic_channel(VnFragment f) { return vn_grey(f.surface.metallic); }
vec4 vn_occlusion_channel(VnFragment f) { return vn_grey(f.surface.occlusion); }
vec4 vn_emissive_channel(VnFragment f) { return vec4(f.surface.emissive, 1.0); }
vec4 vn_position_channel(VnFragment f) { return vec4(f.position, 1.0); }
vec4 vn_edge_color(VnFragment f) { return vec4(0.0, 0.01, 0.02, 0.9); }

#ifdef VN_OBJECT_NUMBER
vec4 vn_object_id_channel(VnFragment f) { return unpackUnorm4x8(vn_object + 1u); }
#endif

vec4 vn_depth_channel(VnFragment f) {
    float span = max(vn_frame.farthest_depth - vn_frame.nearest_depth, 1e-4 * vn_frame.farthest_depth);
    return vn_grey(1.0 - (vn_view_depth(f.position) - vn_frame.nearest_depth) / span);
}

vec4 vn_distance_channel(VnFragment f) {
    return vn_grey(vn_view.perspective > 0.0 ? distance(f.position, vn_view.eye) : vn_view_depth(f.position));
}

// The plain surface under the edges.
vec4 vn_wireframe_channel(VnFragment f) {
    return vn_grey(0.3 + 0.4 * abs(dot(f.surface.geometric_normal, f.surface.view)));
}

// By the bits, since a compiler may assume that there is no NaN.
bool vn_is_finite(vec4 v) { return all(lessThan(floatBitsToUint(v) & 0x7fffffffu, uvec4(0x7f800000u))); }
bool vn_is_finite(vec3 v) { return vn_is_finite(v.xyzz); }

vec4 vn_invalid_channel(VnFragment f) {
    Surface s = f.surface;
    bool valid = vn_is_finite(vec4(f.color, f.alpha)) && vn_is_finite(s.position) && vn_is_finite(s.view) &&
                 vn_is_finite(s.geometric_normal) && vn_is_finite(s.world_from_tangent[0]) &&
                 vn_is_finite(s.world_from_tangent[1]) && vn_is_finite(s.world_from_tangent[2]) &&
                 vn_is_finite(vec4(s.uv, s.uv2)) && vn_is_finite(s.vertex_color) && vn_is_finite(s.data) &&
                 vn_is_finite(vec4(f.given_normal, s.normal_variance)) && vn_is_finite(vec4(s.albedo, s.alpha)) &&
                 vn_is_finite(vec4(s.roughness, s.metallic, s.occlusion, s.handedness)) && vn_is_finite(s.emissive);
    return vn_grey(valid ? 0.0 : 1.0);
}

void vn_write_output(VnFragment f) {
    vn_result = VN_OUTPUT_FUNCTION(f);
    vn_alpha_test(f);
}
