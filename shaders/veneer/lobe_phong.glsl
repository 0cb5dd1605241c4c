// As lobe_blinn.glsl, but a reflection turns twice as far as the normal.
float vn_lobe(vec3 n, vec3 l, vec3 v, float shininess, float spread, float variance) {
    float kept = 1.0 / (1.0 + 4.0 * shininess * variance);
    float exponent = shininess * kept;
    float peak = (exponent + 1.0) / (shininess + 1.0);
    return peak * pow(clamp(dot(reflect(-l, n), v), 1e-30, 1.0), exponent);
}
