// Water that bends and tints what is under it, with foam where it is shallow

#pragma veneer double_sided
// The tint covers the whole way to the bed, so the far sides of its own waves must not add to it.
#pragma veneer pass(water) depth_write(on)

#include <veneer/noise.glsl>

uniform vec3 color = vec3(0.01, 0.1, 0.14); // color Of deep water
uniform vec3 tint = vec3(0.25, 0.75, 0.8);  // color What is left of white after `clarity`
uniform float clarity = 0.6;                // range(0.001, inf) A distance through the water
uniform float refraction = 1.0;             // range(0, 4) How much ripples bend the view
uniform float ripples = 0.12;               // range(0, 1) Their steepness
uniform float wavelength = 0.7;             // range(0.001, inf) Of the longest ripple
uniform float speed = 0.3;                  // Of the ripples, in cycles a second
uniform float roughness = 0.06;             // range(0.02, 1) Blurs what is mirrored and under it
uniform float foam = 0.08;                  // range(0, inf) The depth that foam reaches; 0 for none
uniform vec3 foam_color = vec3(0.9);        // color

// A sum of waves that cross at the golden angle. Those finer than the pixels are left out.
vec3 ripple_slope(vec3 position, float cycles) {
    const float TAU = 6.2831853;
    float pixel = length(fwidth(position)), length_now = wavelength;
    vec3 slope = vec3(0.0);
    for (int i = 0; i < 10; i++) {
        float turn = 2.39996 * float(i) + 0.4;
        vec3 way = vec3(cos(turn), 0.3 * sin(3.0 * turn), sin(turn));
        // Short waves run slower, and each is bent by those before it.
        float phase = dot(position, way) / length_now - cycles * sqrt(wavelength / length_now);
        float shown = clamp(0.5 * length_now / max(pixel, 1e-9) - 1.0, 0.0, 1.0);
        slope += way * (0.45 * shown * cos(TAU * phase + 1.5 * dot(slope, way.zyx)));
        length_now *= 0.78;
    }
    return slope * ripples;
}

void surface(inout Surface s) {
    vec3 slope = ripple_slope(s.position, speed * vn_time());
    s.normal -= slope - s.normal * dot(slope, s.normal);
    s.albedo *= color;
    s.roughness = roughness;
}

// How far the eye's ray runs from the surface to what is seen at a place in the picture.
float run_to_bed(Surface s, vec2 at) {
    float forward = max(abs((vn_view_from_world() * vec4(s.view, 0.0)).z), 1e-3);
    return min((vn_scene_depth(at) - vn_view_depth(s.position)) / forward, 1e6);
}

float glint(Surface s, vec3 to_light) {
    float alpha2 = max(roughness * roughness * roughness * roughness, 1e-4);
    float cosine = max(dot(s.normal, vn_unit(to_light + s.view)), 0.0);
    float spread = cosine * cosine * (alpha2 - 1.0) + 1.0;
    return alpha2 / (4.0 * spread * spread);
}

vec3 shade(Surface s) {
    vec2 straight = vn_screen_uv(s.position);
    float run = run_to_bed(s, straight);
    // At an edge pixel, the one depth that is kept may be that of what stands in front.
    for (int i = 0; i < 4 && run < 0.0; i++)
        run = run_to_bed(s, straight + (vec2(i & 1, i >> 1) * 2.0 - 1.0) / vn_viewport());
    run = max(run, 0.0);
    float depth = run * abs(dot(s.geometric_normal, s.view));

    // The bent ray must not fetch what stands in front of the water.
    vec3 bend = (s.geometric_normal - s.normal) * (refraction * min(run, 2.0 * wavelength) * 0.5);
    vec2 bent = vn_screen_uv(s.position + bend);
    float bent_run = run_to_bed(s, bent);
    vec2 at = bent_run > 0.0 ? bent : straight;
    run = bent_run > 0.0 ? bent_run : run;

    vec3 lit = vn_ambient(s.geometric_normal);
    vec3 mirrored = vn_reflection(reflect(-s.view, s.normal), roughness);
    int count = vn_light_count(s.position);
    for (int i = 0; i < count; i++) {
        Light light = vn_light(s.position, i);
        float facing = max(dot(s.geometric_normal, light.direction), 0.0);
        lit += light.color * facing;
        mirrored += light.color * min(4.0 * facing, 1.0) * glint(s, light.direction);
    }
    vec3 clear = exp(log(clamp(tint, 1e-6, 0.999)) * (run / clarity));
    vec3 bed = vn_scene_color(at, 6.0 * roughness * min(run / clarity, 1.0));
    vec3 under = mix(s.albedo * lit, bed, clear);
    float grazing = 1.0 - clamp(dot(s.normal, s.view), 0.0, 1.0), squared = grazing * grazing;
    vec3 water = mix(under, mirrored, 0.02 + 0.98 * squared * squared * grazing);

    float cycles = speed * vn_time(), shallow = foam > 0.0 ? max(1.0 - depth / foam, 0.0) : 0.0;
    float lace = vn_fractal_noise(s.position * (12.0 / wavelength) + vec3(0.0, cycles, 0.0), 3);
    float swell = 0.15 * sin(6.2831853 * (1.5 * shallow - cycles));
    float cover = smoothstep(0.0, 0.25, shallow * (1.0 + swell) - lace) * min(4.0 * shallow, 1.0);
    return mix(water, foam_color * lit, cover);
}
