// Pixels are shaded in quads of 2 by 2, and derivatives let those share their work.
#ifdef VN_FRAGMENT
// 0 or 1, on each axis.
vec2 vn_quad_place() { return floor(2.0 * fract(0.5 * gl_FragCoord.xy)); }

vec3 vn_quad_sum(vec3 own) {
    vec2 toward_other = 1.0 - 2.0 * vn_quad_place();
    vec3 row = 2.0 * own + dFdxFine(own) * toward_other.x;
    return 2.0 * row + dFdyFine(row) * toward_other.y;
}

// Whether all four are here with the same mark. A plugin may have sent some another way, and what is
// read of those is arbitrary.
bool vn_quad_agrees(float mark) {
    vec3 marks = vec3(mark, mark * mark, 0.0);
    return vn_quad_sum(marks) == 4.0 * marks;
}
#else
vec2 vn_quad_place() { return vec2(0.0); }
vec3 vn_quad_sum(vec3 own) { return own; }
bool vn_quad_agrees(float mark) { return false; }
#endif
