// What precedes a plugin's vertex source.
#include <host/attributes.glsl>
#include <host/frame.glsl>
#define VN_VARYING out
#include <host/varyings.glsl>

#include <host/vertex.glsl>
#ifdef VN_READS_PATCH
#include <host/patches/new_vertex.glsl>
#endif

mat3 vn_world_from_tangent(Vertex v) {
    vec3 t = vn_unit(vn_to_world(vec4(v.tangent.xyz, 0.0))), n = vn_normal_to_world(v.normal);
    return mat3(t, v.tangent.w * vn_node_sign * cross(n, t), n);
}

#ifdef VN_VERTEX_STEP
#include <host/lights.glsl>
#include <host/textures.glsl>

vec2 vn_uv(Texture t, Vertex v) { return vn_transform_uv(t, t.vn_second_uv ? v.uv2 : v.uv); }
#endif

// What a plugin declares with this word is a plain global, which main.vert fills.
#define attribute
