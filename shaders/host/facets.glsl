// Microfacets with the GGX distribution, as one viewer sees them.
#include <host/frame.glsl>

struct VnFacets {
    mat3 axes;    // the tangent, the bitangent and the normal
    vec3 view;    // in those axes
    vec3 stretch; // GGX's alpha along the tangent and along the bitangent, and then 1
};

VnFacets vn_facets(vec3 view, vec3 normal, vec3 tangent, vec2 alphas) {
    mat3 axes = mat3(tangent, cross(normal, tangent), normal);
    view *= axes;
    return VnFacets(axes, vec3(view.xy, max(abs(view.z), 1e-4)), vec3(alphas, 1.0));
}

VnFacets vn_facets(vec3 view, vec3 normal, float alpha) {
    // The nudge gives a tangent to a surface that faces the viewer exactly.
    return vn_facets(view, normal, vn_unit(cross(normal, view + vec3(1e-4, 2e-4, 0.0))), vec2(alpha));
}

// Turns a point of the unit square into the normal of a facet that the viewer sees, by the spherical caps of
// Dupuy and Benyoub (2023). The facet leans further as x grows.
vec3 vn_visible_facet(VnFacets facets, vec2 square) {
    vec3 stretched = vn_unit(facets.view * facets.stretch);
    float height = (1.0 - square.x) * (1.0 + stretched.z) - stretched.z, angle = 6.2831853 * square.y;
    vec3 on_cap = vec3(vec2(cos(angle), sin(angle)) * sqrt(max(1.0 - height * height, 0.0)), height);
    return vn_unit(facets.axes * ((on_cap + stretched) * facets.stretch));
}

// How densely the mirror directions of those facets lie around a direction. An even spread has 1.
float vn_facet_density(VnFacets facets, vec3 direction) {
    vec3 stretch = max(facets.stretch, 1e-3), slopes = vn_unit(direction * facets.axes + facets.view) / stretch;
    float root = max(dot(slopes, slopes), 1.0);
    return 2.0 / (stretch.x * stretch.y * root * root * (facets.view.z + length(facets.view * stretch)));
}

// The share of the visible facets that light from a direction reaches: Smith's G2 over G1.
float vn_lit_facets(VnFacets facets, vec3 direction) {
    vec3 light = direction * facets.axes, view = facets.view;
    float rise = max(light.z, 0.0), seen = length(view * facets.stretch);
    return rise * (view.z + seen) / max(rise * seen + view.z * length(light * facets.stretch), 1e-12);
}
