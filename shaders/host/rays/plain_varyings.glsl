// Makes the varyings that are declared after this plain variables, for rays/hit.glsl to fill. On a
// function's parameter, `in` changes nothing.
#define in
#define flat
#define smooth
#define noperspective
#define centroid
#define sample

// The depth buffer is in use for something else.
float vn_unused_depth;
#define gl_FragDepth vn_unused_depth
