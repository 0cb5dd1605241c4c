// The node's transform. The including stage declares its three rows, vn_row0 to vn_row2.
#ifdef VN_HITS
float vn_node_sign;
#else
uniform float vn_node_sign; // of its determinant
#endif

mat4 vn_world_from_local() { return transpose(mat4(vn_row0, vn_row1, vn_row2, vec4(0, 0, 0, 1))); }

mat4 vn_local_from_world() {
    mat3 linear = mat3(cross(vn_row1.xyz, vn_row2.xyz), cross(vn_row2.xyz, vn_row0.xyz),
                       cross(vn_row0.xyz, vn_row1.xyz));
    linear *= vn_node_sign / max(abs(dot(vn_row0.xyz, linear[0])), 1e-30);
    mat4 whole = mat4(linear);
    whole[3].xyz = linear * -vec3(vn_row0.w, vn_row1.w, vn_row2.w);
    return whole;
}

vec3 vn_to_world(vec4 v) { return vec3(dot(vn_row0, v), dot(vn_row1, v), dot(vn_row2, v)); }

// Through the cofactor matrix, which is the inverse transpose up to scale and, unlike it, exists
// for a flattened node.
vec3 vn_normal_to_world(vec3 n) {
    vec3 a = cross(vn_row2.xyz, n), b = cross(vn_row1.xyz, n);
    vec3 turned = vec3(dot(vn_row1.xyz, a), -dot(vn_row0.xyz, a), dot(vn_row0.xyz, b));
    return turned * (vn_node_sign * inversesqrt(max(dot(turned, turned), 1e-37)));
}
