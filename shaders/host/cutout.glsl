// Reading single texels of a cut-out's textures, for outputs/coverage.glsl.

// While this is set, vn_sample reads one unfiltered texel, at an offset in pixels.
bool vn_probing = false;
vec2 vn_probe_offset = vec2(0.0);

// Close up it is the ordinary sample, so that the edge stays as sharp as the texture makes it.
vec4 vn_probe_texel(Texture t, vec2 at) {
    vec2 size = vn_texture_size(t), dx = dFdx(at), dy = dFdy(at);
    float minified = clamp(max(length(dx * size), length(dy * size)) - 1.0, 0.0, 1.0);
    vec2 probed = at + dx * vn_probe_offset.x + dy * vn_probe_offset.y;
    return vn_sample_lod(t, mix(at, (floor(probed * size) + 0.5) / size, minified), 0.0);
}
