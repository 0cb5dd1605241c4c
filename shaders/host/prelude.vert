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

#ifdef VN_EVALUATION
int vn_vertex_index() { return int(vn_in_numbers.x); }
#else
int vn_vertex_index() { return gl_VertexID - gl_BaseVertexARB; }
#endif

#if defined(VN_SMOOTH_NORMALS) && defined(VN_EVALUATION)
vec3 vn_smooth_normal(Vertex v) { return vn_in_smooth_normal; }
#elif defined(VN_SMOOTH_NORMALS)
// As asset/geometry.c packs it.
vec3 vn_smooth_normal(Vertex v) {
    vec2 at = (round(abs(vec2(vn_in_normal.w, vn_in_tangent.w)) * 32767.0) - 16384.0) / 16383.0;
    float z = 1.0 - abs(at.x) - abs(at.y);
    at = z < 0.0 ? (1.0 - abs(at.yx)) * (step(0.0, at) * 2.0 - 1.0) : at;
    vec3 n = vn_unit(v.normal), bitangent = cross(n, v.tangent.xyz);
    return vn_unit(mat3(cross(bitangent, n), bitangent, n) * vec3(at, z));
}
#endif

#ifdef VN_VERTEX_STEP
#include <host/lights.glsl>
#include <host/textures.glsl>
#endif
