// How light divides at the surface of a volume. `ratio` is the index of refraction on the ray's side over that beyond.
#include <host/facets.glsl>
#include <host/fresnel.glsl>
#include <host/rays/random.glsl>

const float vn_least_rough_alpha = 0.02;

struct VnScatter {
    vec3 reflected, refracted;
    float reflectance;
};

VnScatter vn_scatter_at_facet(vec3 arriving, vec3 facet, float ratio) {
    return VnScatter(reflect(arriving, facet), vn_unit(refract(arriving, facet, ratio)), vn_fresnel(abs(dot(arriving, facet)), ratio));
}

// On a rough surface, other facets hide some of both ways. That light is not lost: it goes the ways that are open, as in
// Turquin's "Practical Multiple Scattering Compensation for Microfacet Models" (2019). So each way is picked from a few
// facets, in proportion to the light that gets away. `point` chooses the first facet.
VnScatter vn_scatter_at_facets(VnFacets facets, float ratio, vec2 point) {
    const int most_facets = 4;
    vec3 arriving = facets.axes * -facets.view, normal = facets.axes[2];
    VnScatter picked = VnScatter(normal, -normal, 0.0);
    vec2 totals = vec2(0.0); // reflected and refracted
    int count = vn_frame.is_refining > 0.0 && facets.stretch.x > vn_least_rough_alpha ? most_facets : 1;
    for (int i = 0; i < count; i++) {
        point = vn_frame.is_refining > 0.0 ? vec2(vn_random(), vn_random()) : point;
        VnScatter each = vn_scatter_at_facet(arriving, vn_visible_facet(facets, point), ratio);
        vec2 light = vec2(each.reflectance, 1.0 - each.reflectance) *
                     (vec2(vn_lit_facets(facets, each.reflected), vn_lit_facets(facets, reflect(each.refracted, normal))) + 1e-6);
        totals += light;
        picked.reflected = vn_random() * totals.x < light.x ? each.reflected : picked.reflected;
        picked.refracted = vn_random() * totals.y < light.y ? each.refracted : picked.refracted;
    }
    picked.reflectance = totals.x / (totals.x + totals.y);
    return picked;
}
