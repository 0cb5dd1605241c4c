// See lobe_blinn.glsl for the variance. The angle comes from the chord between the two directions,
// which equals acos(N.H) and keeps its precision where they nearly meet.
float vn_lobe(vec3 n, vec3 l, vec3 v, float shininess, float spread, float variance) {
    vec3 h = vn_unit(l + v);
    float angle = 2.0 * atan(length(n - h), max(length(n + h), 1e-10));
    float own = max(spread * spread, 1e-12), widened = own + 2.0 * variance;
    return own / widened * exp(-angle * angle / widened);
}
