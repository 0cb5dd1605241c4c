// What precedes a plugin's vertex source.
#include <host/attributes.glsl>
#include <host/frame.glsl>
#define VN_VARYING out
#include <host/varyings.glsl>

struct Vertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec2 uv;
    vec2 uv2;
    vec4 color;
    vec4 data;
};

mat3 vn_world_from_tangent(Vertex v) {
    vec3 t = vn_unit(vn_to_world(vec4(v.tangent.xyz, 0.0))), n = vn_normal_to_world(v.normal);
    return mat3(t, v.tangent.w * vn_node_sign * cross(n, t), n);
}

#ifdef VN_VERTEX_STEP
#include <host/lights.glsl>
#include <host/textures.glsl>
#endif
