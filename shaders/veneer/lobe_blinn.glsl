// Each lobe is near a Gaussian, so the normals' variance adds to its own and its peak drops to keep
// its energy (Toksvig, "Mipmapping Normal Maps"). With no variance, `kept` is exactly 1.
float vn_lobe(vec3 n, vec3 l, vec3 v, float shininess, float spread, float variance) {
    float kept = 1.0 / (1.0 + shininess * variance);
    float exponent = shininess * kept;
    float peak = (exponent + 2.0) / (shininess + 2.0);
    return peak * pow(clamp(dot(n, vn_unit(l + v)), 1e-30, 1.0), exponent);
}
