// A control point: one vertex of a patch, after any skin and morph targets.
struct VnPoint {
    vec3 position;
    vec4 normal;  // w: the sign of the UV area
    vec4 tangent; // w: the handedness
    vec4 uvs;
    vec4 color;
    vec3 smooth_normal;
    int index, slot, repeat, piece;
#ifdef VN_LOAD_ATTRIBUTES
    mat4 attributes;
#endif
#ifdef VN_EVALUATION
    vec4 placement; // vn_in_clip_position and vn_in_numbers
#endif
};
