// A vertex as the vertex step gets it, and how the vertex stage reads one.
struct Vertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec2 uv;
    vec2 uv2;
    vec4 color;
    vec4 data;
};

#ifndef VN_READS_PATCH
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

#ifdef VN_BARYCENTRICS
vec3 vn_barycentric() { return vec3(equal(ivec3((gl_VertexID - gl_BaseVertexARB) % 3), ivec3(0, 1, 2))); }
#endif

Vertex vn_read_vertex() {
    Vertex v = Vertex(vn_in_position, vn_in_normal.xyz,
                      vec4(vn_in_tangent.xyz, sign(vn_in_tangent.w)), vn_in_uv, vn_in_uv,
                      vec4(1.0), vn_instance(3));
#ifdef VN_EXTRAS
    v.uv2 = vn_in_uv2;
    v.color = vn_in_color;
#endif
#ifdef VN_DEFORMED
    vn_deform(v.position, v.normal, v.tangent);
#endif
    return v;
}

#ifdef VN_SCREEN_FUNCTION
// The vertex step is compiled there, but never runs.
Vertex vn_triangle_corner(int i) { return vn_read_vertex(); }
#endif
#endif
