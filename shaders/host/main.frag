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

// Finds how much of the scene behind is in the fragment's colour, by running its steps once more
// with a brighter scene.
void vn_weigh_scene(inout VnFragment vn_f, VnFragment vn_begun) {
#if defined(VN_LISTS_FRAGMENTS) && defined(VN_READS_SCENE)
    vn_f.scene_looks = vn_scene_looks;
#ifdef VN_SETS_SCENE_WEIGHT
    vn_f.scene_weight = vn_scene_weight;
#else
    if (vn_scene_looks.count == 0.0)
        return;
    vn_scene_test_light = 0.25;
    vn_run_surface(vn_begun.surface);
    vn_finish_surface(vn_begun);
    vn_run_shade(vn_begun);
    vn_f.scene_weight = (vn_begun.color - vn_f.color) * vn_frame.exposure / vn_scene_test_light;
#endif
#endif
}

void main() {
#ifdef VN_HITS
    vn_find_hit();
#if defined(VN_OWN_VARYINGS) && !defined(VN_NO_FRAGMENT_STEPS)
    int vn_next = 4;
    VN_OWN_VARYINGS
#endif
#endif
    VnFragment vn_begun = vn_begin_fragment(), vn_f = vn_begun;
    vn_run_surface(vn_f.surface);
    vn_finish_surface(vn_f);
    vn_run_shade(vn_f);
    vn_weigh_scene(vn_f, vn_begun);
    vn_write_output(vn_f);
}
