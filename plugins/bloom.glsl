// An effect: bright light spreads into a soft glow

uniform float threshold = 0.8; // range(0, 100) Only light above this level glows
uniform float strength = 0.6;  // range(0, 10) How much of that light is added back as glow
uniform float radius = 0.05;   // range(0.001, 0.5) How far the glow reaches, in picture heights

// Each level is the one before it, blurred and halved. Their sum falls off as a lens's glare does.
#pragma veneer buffer(level1) size(picture / 2) fill(extract)
#pragma veneer buffer(level2) size(picture / 4) fill(halve1)
#pragma veneer buffer(level3) size(picture / 8) fill(halve2)
#pragma veneer buffer(level4) size(picture / 16) fill(halve3)
#pragma veneer buffer(level5) size(picture / 32) fill(halve4)
#pragma veneer buffer(level6) size(picture / 64) fill(halve5)
#pragma veneer buffer(level7) size(picture / 128) fill(halve6)

const vec2 diagonals[4] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(1, 1));

// The background colour is no light, so a white one must not glow.
vec3 excess(vec2 uv) {
    vec4 light = vn_picture(uv);
    float brightest = max(light.r, max(light.g, light.b));
    float over = max(brightest - threshold, 0.0);
    return light.rgb * (over / max(brightest, 1e-6)) * (brightest > 1.0 ? 1.0 : light.a);
}

vec4 extract(vec2 uv) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++)
        sum += excess(uv + 0.5 * diagonals[i] / vn_viewport());
    return vec4(sum / 4.0, 1.0);
}

// Four bilinear taps make a 4x4 binomial filter.
vec4 halve(sampler2D source, vec2 uv) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++)
        sum += textureLod(source, uv + 0.75 * diagonals[i] / vec2(textureSize(source, 0)), 0.0);
    return sum / 4.0;
}

vec4 halve1(vec2 uv) { return halve(level1, uv); }
vec4 halve2(vec2 uv) { return halve(level2, uv); }
vec4 halve3(vec2 uv) { return halve(level3, uv); }
vec4 halve4(vec2 uv) { return halve(level4, uv); }
vec4 halve5(vec2 uv) { return halve(level5, uv); }
vec4 halve6(vec2 uv) { return halve(level6, uv); }

// A cubic B-spline from four bilinear taps, so that a coarse level shows no squares.
vec3 enlarge(sampler2D source, vec2 uv) {
    vec2 size = vec2(textureSize(source, 0)), at = uv * size - 0.5, f = fract(at), g = 1.0 - f;
    vec2 w0 = g * g * g / 6.0, w1 = 2.0 / 3.0 - 0.5 * f * f * (2.0 - f), w3 = f * f * f / 6.0;
    vec2 near_weight = w0 + w1, far_weight = 1.0 - near_weight;
    vec2 near = (floor(at) - 0.5 + w1 / near_weight) / size;
    vec2 far = (floor(at) + 1.5 + w3 / far_weight) / size;
    vec3 below = mix(textureLod(source, near, 0.0).rgb, textureLod(source, vec2(far.x, near.y), 0.0).rgb, far_weight.x);
    vec3 above = mix(textureLod(source, vec2(near.x, far.y), 0.0).rgb, textureLod(source, far, 0.0).rgb, far_weight.x);
    return mix(below, above, far_weight.y);
}

// The colour that a level adds, and its weight. Level n spreads light over about 2^n pixels.
vec4 glow_of(sampler2D source, float level, vec2 uv) {
    float weight = clamp(log2(radius * vn_viewport().y) - level + 1.0, level == 1.0 ? 1.0 : 0.0, 1.0);
    return weight > 0.0 ? weight * vec4(enlarge(source, uv), 1.0) : vec4(0.0);
}

vec4 effect(vec2 uv) {
    vec4 glow = glow_of(level1, 1.0, uv) + glow_of(level2, 2.0, uv) + glow_of(level3, 3.0, uv) +
                glow_of(level4, 4.0, uv) + glow_of(level5, 5.0, uv) + glow_of(level6, 6.0, uv) +
                glow_of(level7, 7.0, uv);
    return vn_picture(uv) + vec4(strength * glow.rgb / glow.a, 0.0);
}
