// The frame's samples, on unit 0.
#if VN_SAMPLES > 1
layout(binding = 0) uniform sampler2DMS vn_samples;
#else
layout(binding = 0) uniform sampler2D vn_samples;
#endif

vec4 vn_fetch(int i) { return texelFetch(vn_samples, ivec2(gl_FragCoord.xy), i); }
