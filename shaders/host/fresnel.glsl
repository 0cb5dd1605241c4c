// Fresnel's equations, for unpolarised light. `ratio` is the index on the ray's side over that beyond.
float vn_fresnel(float cosine, float ratio) {
    float beyond = sqrt(max(1.0 - ratio * ratio * (1.0 - cosine * cosine), 0.0));
    vec2 near = vec2(ratio * cosine, cosine), far = vec2(beyond, ratio * beyond);
    vec2 amplitudes = (near - far) / max(near + far, 1e-12);
    return beyond > 0.0 ? 0.5 * dot(amplitudes, amplitudes) : 1.0;
}
