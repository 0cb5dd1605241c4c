// True displacement by the height map. Without it this file is empty, so there is no vertex step.
#if DISPLACES
#pragma veneer tessellate

uniform float displacement, midlevel;
out vec3 undisplaced;

void vertex(inout Vertex v) {
    undisplaced = v.position;
    // The smooth normal leans at a hard edge. Lengthening it gives both faces their whole height.
    const float LEAST_COSINE = 0.5;
    vec3 direction = vn_smooth_normal(v);
    direction /= max(dot(direction, v.normal), LEAST_COSINE);
    v.position += direction * displacement * (vn_sample_lod(height, vn_uv(height, v), 0.0).r - midlevel);
}
#endif
