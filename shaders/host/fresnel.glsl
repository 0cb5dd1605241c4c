// Fresnel's equations, for unpolarised light. `ratio` is the index on the ray's side over that beyond.
float vn_fresnel(float cosine, float ratio) {
    float beyond = sqrt(max(1.0 - ratio * ratio * (1.0 - cosine * cosine), 0.0));
    vec2 near = vec2(ratio * cosine, cosine), far = vec2(beyond, ratio * beyond);
    vec2 amplitudes = (near - far) / max(near + far, 1e-12);
    return beyond > 0.0 ? 0.5 * dot(amplitudes, amplitudes) : 1.0;
}

// The share of light that passes a clear slab, with all its inner reflections. Roughness traps more of it inside, and
// sends that back. That part is a fit to random walks on the facets (Heitz and others, 2016).
float vn_slab_transmittance(float cosine, float ior, float roughness) {
    float reflectance = vn_fresnel(cosine, 1.0 / ior), alpha = roughness * roughness;
    float sent_back = 0.5 * (1.0 - 1.0 / (ior * ior)) * alpha / (alpha + 0.2);
    return (1.0 - reflectance) / (1.0 + reflectance) * (1.0 - sent_back);
}
