// Pixels are shaded in quads of 2 by 2, and derivatives let those share their work.
#ifdef VN_FRAGMENT
// 0 or 1, on each axis.
vec2 vn_quad_place() { return floor(2.0 * fract(0.5 * gl_FragCoord.xy)); }

float vn_quad_mean(float own) {
    vec2 halfway = 0.5 - vn_quad_place();
    float row = own + dFdxFine(own) * halfway.x;
    return row + dFdyFine(row) * halfway.y;
}

// Whether all four are here with the same mark, which is a whole number. A plugin may have sent some
// another way. Derivatives are then arbitrary, or on NVIDIA zero, so each pixel adds its own place.
bool vn_quad_agrees(float mark) { return vn_quad_mean(mark + dot(vn_quad_place(), vec2(0.125, 0.25))) == mark + 0.1875; }
#else
vec2 vn_quad_place() { return vec2(0.0); }
float vn_quad_mean(float own) { return own; }
bool vn_quad_agrees(float mark) { return false; }
#endif
