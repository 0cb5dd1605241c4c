// Alpha to coverage, for cut-outs that keep their area when small. A mip level holds the mean alpha
// under a pixel. But the share of the pixel to keep is the mean of the alpha test, and testing the
// mean instead loses thin parts.
#ifdef VN_MASK
float vn_probe_alpha(vec2 offset) {
    Surface s = vn_begin_surface();
    vn_probing = true;
    vn_probe_offset = offset;
    vn_run_surface(s);
    return s.alpha;
}

// The test at two probes is right on average, but noisy. Where texels are all or nothing, the test
// equals the alpha, whose true mean is known: so the probes' error in alpha corrects it.
float vn_cutout_coverage(float mean, vec2 probes, float cutoff) {
    float passed = dot(step(cutoff, probes), vec2(0.5));
    mean = clamp(mean, 0.0, 1.0);
    probes = clamp(probes, 0.0, 1.0);
    float softness = dot(probes * (1.0 - probes), vec2(0.5)) / max(mean * (1.0 - mean), 1e-6);
    float crisp = cutoff > 0.0 && cutoff <= 1.0 ? 1.0 - smoothstep(0.3, 0.7, softness) : 0.0;
    return clamp(passed + crisp * (mean - dot(probes, vec2(0.5))), 0.0, 1.0);
}

// A mask with that share of the pixel's samples, dithered. Each depth rotates the mask differently,
// or layers of leaves would all cover the same samples.
int vn_sample_mask(float coverage) {
    uint layer = floatBitsToUint(gl_FragCoord.z) * 0x9e3779b1u >> 16;
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.75487767, 0.56984029)));
    int total = clamp(gl_NumSamples, 1, 32);
    int count = min(int(coverage * float(total) + 0.01 + 0.98 * noise), total);
    int rotation = int(layer % uint(total));
    uint bits = count == 32 ? ~0u : (1u << count) - 1u;
    return int(bits << rotation | bits >> ((total - rotation) % total));
}

int vn_kept_samples(VnFragment f) {
    vec2 probes = vec2(vn_probe_alpha(vec2(0.25, 0.2)), vn_probe_alpha(vec2(-0.25, -0.2)));
    if (f.alpha != f.surface.alpha) // `shade` has changed it, and the probes do not run that
        probes = vec2(f.alpha);
    return vn_sample_mask(vn_cutout_coverage(f.alpha, probes, vn_alpha_cutoff));
}
#else
int vn_kept_samples(VnFragment f) { return -1; }
#endif

#if defined(VN_MASK) && !defined(VN_LISTS_FRAGMENTS)
void vn_alpha_to_coverage(VnFragment f) {
    int mask = vn_kept_samples(f);
    gl_SampleMask[0] = mask;
    if (mask == 0)
        discard;
}
#else
void vn_alpha_to_coverage(VnFragment f) {}
#endif
