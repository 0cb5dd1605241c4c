// The reflectance of a thin film in air, as KHR_materials_iridescence approximates Belcour and
// Barla, "A Practical Extension to Microfacet Theory for the Modeling of Varying Iridescence" (2017).
#include <veneer/pbr_ggx.glsl>

// The colour of a ripple over the spectrum, from two waves whose paths differ by `nanometres`. The
// eye's curves are Gaussians in frequency: one each for X, Y and Z, and a second for X.
vec3 vn_film_fringe(float nanometres) {
    const vec4 area = vec4(0.84659, 1.00022, 1.00112, 0.15387);
    const vec4 middle = vec4(1.05620e-2, 1.12802e-2, 1.38758e-2, 1.40737e-2);
    const vec4 width = vec4(1.70855e-7, 3.67331e-7, 2.61035e-7, 1.78766e-7);
    const mat3 rgb_from_xyz =
        mat3(3.24045, -0.96927, 0.05564, -1.53714, 1.87601, -0.20403, -0.49853, 0.04156, 1.05723);
    vec4 seen = area * cos(middle * nanometres) * exp(-width * nanometres * nanometres);
    return rgb_from_xyz * (seen.xyz + vec3(seen.w, 0.0, 0.0));
}

// `head_on` is the reflectance of the bare surface under the film. `ior` is at least 1.
vec3 vn_film_fresnel(vec3 head_on, float cosine, float ior, float nanometres) {
    float inside = sqrt(max(1.0 - (1.0 - cosine * cosine) / (ior * ior), 0.0));
    float top_amplitude = (ior - 1.0) / (ior + 1.0);
    float top = mix(top_amplitude * top_amplitude, 1.0, vn_schlick(cosine));

    vec3 root = sqrt(clamp(head_on, 0.0, 0.9999));
    vec3 base_ior = (1.0 + root) / (1.0 - root);
    vec3 amplitude = (base_ior - ior) / (base_ior + ior);
    vec3 bottom = mix(amplitude * amplitude, vec3(1.0), vn_schlick(inside));

    // A round trip in the film turns the wave over, unless the base is the less dense of the two.
    vec3 trip = clamp(top * bottom, 1e-5, 0.9999);
    vec3 trip_amplitude = sqrt(trip) * (1.0 - 2.0 * step(0.0, amplitude));
    vec3 returned = (1.0 - top) * (1.0 - top) * bottom / (1.0 - trip);
    float path = 2.0 * ior * nanometres * inside;
    vec3 ripple = trip_amplitude * vn_film_fringe(path) + trip * vn_film_fringe(2.0 * path);
    return clamp(top + returned + 2.0 * (returned + top - 1.0) * ripple, 0.0, 1.0);
}
