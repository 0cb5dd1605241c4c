// The vertex and its object, as render/pool.c lays them out.
#extension GL_ARB_shader_draw_parameters : require

layout(location = 0) in vec3 vn_in_position;
layout(location = 1) in vec4 vn_in_normal;  // w: the sign of the UV area, times the copies
layout(location = 2) in vec4 vn_in_tangent; // w: the handedness, times this copy's number from 1
layout(location = 3) in vec2 vn_in_uv;
#ifdef VN_EXTRAS
layout(location = 4) in vec2 vn_in_uv2;
layout(location = 5) in vec4 vn_in_color;
#endif

layout(binding = 28) uniform samplerBuffer vn_instances;
layout(binding = 29) uniform usamplerBuffer vn_object_numbers;

#ifdef VN_COPIES
// One instance draws as many objects as the pool has copies of their mesh.
int vn_slot() {
    ivec2 numbers = ivec2(abs(vec2(vn_in_normal.w, vn_in_tangent.w)) * 32767.0 + 0.5);
    return gl_BaseInstanceARB + gl_InstanceID * numbers.x + numbers.y - 1;
}
#else
int vn_slot() { return gl_BaseInstanceARB + gl_InstanceID; }
#endif

vec4 vn_instance(int part) { return texelFetch(vn_instances, 4 * vn_slot() + part); }

vec4 vn_row0 = vn_instance(0), vn_row1 = vn_instance(1), vn_row2 = vn_instance(2);
#include <host/node.glsl>
