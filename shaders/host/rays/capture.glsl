// Writes each vertex to the transform feedback buffers, as the vertex stage has left it.
// render/rays/scene.h describes them.
layout(xfb_buffer = 0, xfb_offset = 0) flat out uvec4 vn_captured_position;

#ifdef VN_CAPTURES_ATTRIBUTES
#ifdef VN_OWN_VARYINGS
const int vn_captured_count = 16;
#else
const int vn_captured_count = 4;
#endif
layout(xfb_buffer = 1, xfb_offset = 0) flat out uvec4 vn_captured[vn_captured_count];

vec4 vn_widen(float vn_value) { return vec4(vn_value); }
vec4 vn_widen(vec2 vn_value) { return vn_value.xyxy; }
vec4 vn_widen(vec3 vn_value) { return vn_value.xyzx; }
vec4 vn_widen(vec4 vn_value) { return vn_value; }

#define VN_VARYING_VALUE(type, name, is_flat) if (vn_next < vn_captured_count) vn_texels[vn_next++] = floatBitsToUint(vn_widen(name));
#define VN_VARYING_ARRAY(type, name, is_flat) for (int vn_i = 0; vn_i < name.length(); vn_i++) VN_VARYING_VALUE(type, name[vn_i], is_flat)
#endif

void vn_capture(Vertex vn_v) {
    vn_captured_position = uvec4(floatBitsToUint(vn_position), packUnorm4x8(sqrt(max(vn_v.color, 0.0))));
#ifdef VN_CAPTURES_ATTRIBUTES
    uvec4 vn_texels[vn_captured_count];
    vn_texels[0] = uvec4(packSnorm2x16(vn_normal.xy), packSnorm2x16(vec2(vn_normal.z, sign(vn_uv_sign))),
                         packSnorm2x16(vn_tangent.xy), packSnorm2x16(vec2(vn_tangent.z, vn_handedness)));
    vn_texels[1] = floatBitsToUint(vec4(vn_v.uv, vn_v.uv2));
    vn_texels[2] = floatBitsToUint(vn_v.color);
    vn_texels[3] = floatBitsToUint(vn_v.data);
#ifdef VN_OWN_VARYINGS
    int vn_next = 4;
    VN_OWN_VARYINGS
#endif
    vn_captured = vn_texels;
#endif
}
