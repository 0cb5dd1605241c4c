// The tessellation evaluation stage: the vertex that the vertex step gets, somewhere on a triangle.
#include <host/patches/piece.glsl>

layout(triangles, equal_spacing, ccw) in;

vec3 vn_find_weights() {
    mat3 corners = vn_piece_corners();
    return vn_weigh(corners[0], corners[1], corners[2], gl_TessCoord);
}

vec3 vn_weights = vn_find_weights(); // of the triangle's corners
ivec3 vn_owners = ivec3(0, 1, 2);    // the control points that settle this vertex's position
vec3 vn_new_smooth_normal;
int vn_nearest_index;

// What main.vert would read from a vertex's inputs.
vec4 vn_in_normal = vn_points[0].normal;
#ifdef VN_LOAD_ATTRIBUTES
mat4 vn_in_attributes;
#endif
#ifdef VN_EVALUATION
vec2 vn_in_clip_position = vn_weigh(vn_points[0].placement, vn_points[1].placement, vn_points[2].placement, vn_weights).xy;
vec2 vn_in_numbers = vn_points[0].placement.zw;
#endif

// Returns whether the vertex lies on a seam whose other side owns it. mesh/patches.h gives the order
// of the control points.
bool vn_find_owners() {
#ifdef VN_SPLITS_PATCHES
    bvec3 is_zero = equal(vn_weights, vec3(0.0));
    ivec3 found = is_zero.y && is_zero.z ? ivec3(9, 1, 2)
                  : is_zero.z && is_zero.x ? ivec3(0, 10, 2)
                  : is_zero.x && is_zero.y ? ivec3(0, 1, 11)
                  : is_zero.x              ? ivec3(0, 3, 4)
                  : is_zero.y              ? ivec3(6, 1, 5)
                  : is_zero.z              ? ivec3(7, 8, 2)
                                           : ivec3(0, 1, 2);
    // A skin may have parted vertices that coincide in the bind pose, such as those of closed lips.
    if (vn_points[found.x].position != vn_points[0].position || vn_points[found.y].position != vn_points[1].position ||
        vn_points[found.z].position != vn_points[2].position)
        return false;
    vn_owners = found;
    return ivec3(vn_points[found.x].index, vn_points[found.y].index, vn_points[found.z].index) !=
           ivec3(vn_points[0].index, vn_points[1].index, vn_points[2].index);
#else
    return false;
#endif
}

#define VN_WEIGH(member) vn_weigh(vn_points[from.x].member, vn_points[from.y].member, vn_points[from.z].member, weights)

Vertex vn_vertex_between(ivec3 from, vec3 weights) {
    vec4 tangent = VN_WEIGH(tangent), uvs = VN_WEIGH(uvs);
    return Vertex(VN_WEIGH(position), vn_unit(VN_WEIGH(normal).xyz), vec4(vn_unit(tangent.xyz), tangent.w < 0.0 ? -1.0 : 1.0),
                  uvs.xy, uvs.zw, VN_WEIGH(color), vn_instance(3));
}

Vertex vn_begin_new_vertex(bool of_owner) {
    ivec3 from = of_owner ? vn_owners : ivec3(0, 1, 2);
    vec3 weights = vn_weights;
    vn_new_smooth_normal = vn_unit(VN_WEIGH(smooth_normal));
#ifdef VN_LOAD_ATTRIBUTES
    vn_in_attributes = mat4(VN_WEIGH(attributes[0]), VN_WEIGH(attributes[1]), VN_WEIGH(attributes[2]), VN_WEIGH(attributes[3]));
#endif
    // Of corners that are equally near, the one with the greater index counts.
    ivec3 indices = ivec3(vn_points[from.x].index, vn_points[from.y].index, vn_points[from.z].index);
    indices *= ivec3(equal(weights, vec3(max(weights.x, max(weights.y, weights.z)))));
    vn_nearest_index = max(indices.x, max(indices.y, indices.z));
    return vn_vertex_between(from, weights);
}

int vn_vertex_index() { return vn_nearest_index; }
vec3 vn_smooth_normal(Vertex v) { return vn_new_smooth_normal; }
vec3 vn_barycentric() { return vn_weights; }
Vertex vn_triangle_corner(int i) { return vn_vertex_between(ivec3(0, 1, 2), vec3(equal(ivec3(i), ivec3(0, 1, 2)))); }
