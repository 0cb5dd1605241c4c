// From vertex to fragment. The linker drops those that a material does not use.
VN_VARYING vec3 vn_position;
VN_VARYING vec3 vn_normal;
VN_VARYING vec3 vn_tangent;
// The same, at a point of the pixel that the triangle covers.
centroid VN_VARYING vec3 vn_covered_normal;
centroid VN_VARYING vec3 vn_covered_tangent;
VN_VARYING vec2 vn_uv0;
flat VN_VARYING float vn_handedness;
flat VN_VARYING float vn_uv_sign;
flat VN_VARYING vec4 vn_data;
flat VN_VARYING vec4 vn_node_row0;
flat VN_VARYING vec4 vn_node_row1;
flat VN_VARYING vec4 vn_node_row2;
#ifdef VN_SHADOWS
// Homogeneous, since llvmpipe corrects a centroid's perspective as if it were the pixel's centre, and
// dividing by w undoes that. The linker would not interpolate a constant w, so w depends on the node.
centroid VN_VARYING vec4 vn_covered_position;
VN_VARYING float vn_bulge;
#endif
#ifdef VN_EXTRAS
VN_VARYING vec2 vn_uv1;
VN_VARYING vec4 vn_color;
#endif
#ifdef VN_BARYCENTRICS
VN_VARYING vec3 vn_corner;
#endif
#ifdef VN_REPEATS
flat VN_VARYING int vn_repeat;
#endif
#ifdef VN_OBJECT_NUMBER
flat VN_VARYING uint vn_object;
#endif
#ifdef VN_EVALUATION
flat VN_VARYING float vn_triangle;
#endif

uniform float vn_seconds;
float vn_time() { return vn_seconds; }

uniform int vn_step; // of a buffer
int vn_step_index() { return vn_step; }
