// What follows a plugin's fragment source. It runs the plugin's steps, and hands their result to
// the output, which is one of the files in outputs/.

void vn_run_surface(inout Surface vn_s) {
#ifdef VN_DEFINES_surface
    surface(vn_s);
#endif
}

void vn_run_shade(inout VnFragment vn_f) {
#if defined(VN_RUNS_SHADE) && !defined(VN_NO_FRAGMENT_STEPS)
    // Of what `shade` may change in its argument, only the alpha is kept.
    Surface vn_s = vn_f.surface;
    vec4 vn_shaded = vn_with_alpha(shade(vn_s));
    vn_f.color = vn_shaded.rgb;
    vn_f.alpha = vn_s.alpha * vn_shaded.a;
#endif
}

void main() {
    VnFragment vn_f = vn_begin_fragment();
    vn_run_surface(vn_f.surface);
    vn_finish_surface(vn_f);
    vn_run_shade(vn_f);
    vn_write_output(vn_f);
}
