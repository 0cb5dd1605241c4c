// Cut-outs that keep their coverage when small. A mip level holds the mean alpha under a pixel, but
// the share of that pixel to keep is the mean of the cut, and the cut of the mean loses thin parts.

// While this is set, vn_sample reads one unfiltered texel, at an offset in pixels.
bool vn_probing = false;
vec2 vn_probe_offset = vec2(0.0);

// Close up it is the ordinary sample, so that the edge stays as sharp as the texture makes it.
vec4 vn_probe_texel(Texture t, vec2 at) {
    vec2 size = vn_texture_size(t), dx = dFdx(at), dy = dFdy(at);
    float small = clamp(max(length(dx * size), length(dy * size)) - 1.0, 0.0, 1.0);
    vec2 aside = at + dx * vn_probe_offset.x + dy * vn_probe_offset.y;
    return vn_sample_lod(t, mix(at, (floor(aside * size) + 0.5) / size, small), 0.0);
}

// The cut at two probes is right on average, but noisy. Where texels are all or nothing, the cut
// equals the alpha, whose true mean is known: so the probes' error in alpha corrects it.
float vn_cutout_coverage(float mean, vec2 probes, float cutoff) {
    float cut = dot(step(cutoff, probes), vec2(0.5));
    mean = clamp(mean, 0.0, 1.0);
    probes = clamp(probes, 0.0, 1.0);
    float softness = dot(probes * (1.0 - probes), vec2(0.5)) / max(mean * (1.0 - mean), 1e-6);
    float crisp = cutoff > 0.0 && cutoff <= 1.0 ? 1.0 - smoothstep(0.3, 0.7, softness) : 0.0;
    return clamp(cut + crisp * (mean - dot(probes, vec2(0.5))), 0.0, 1.0);
}

// A mask with that share of the pixel's samples, dithered. Each depth has its own, or layers of
// leaves would all cover the same samples.
int vn_sample_mask(float coverage) {
    uint layer = floatBitsToUint(gl_FragCoord.z) * 0x9e3779b1u >> 16;
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.75487767, 0.56984029)));
    int total = clamp(gl_NumSamples, 1, 32);
    int count = min(int(coverage * float(total) + 0.01 + 0.98 * noise), total);
    int turn = int(layer % uint(total));
    uint bits = count == 32 ? ~0u : (1u << count) - 1u;
    return int(bits << turn | bits >> ((total - turn) % total));
}
