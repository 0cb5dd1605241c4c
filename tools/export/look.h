/* What a material gives at one point, in the terms of the maps that are baked from it. */
#pragma once

#include "export/frames.h"
#include "export/sites.h"

typedef enum look_mode {
    LOOK_SURFACE,     /* all that the surface step gives */
    LOOK_NORMAL_ONLY, /* for a material whose other textures can leave as they are */
    LOOK_LIT          /* only the shaded colour */
} look_mode;

/* How one material is evaluated. */
typedef struct look_reader {
    surface_list *list;
    look_mode mode;
    bool uses_alpha;          /* if not, alpha is 1 wherever the material does not discard */
    bool keeps_vertex_colors; /* they stay on the mesh, so the material is given white */
    float exposure;           /* multiplies the shaded colour */
} look_reader;

/* Colours are linear. */
typedef struct look {
    float color[3], alpha;
    float normal[3]; /* in tangent space */
    float orm[3];    /* occlusion, roughness and metallic */
    float emissive[3];
    bool discarded; /* so the rest is zero */
} look;

/* The fields that look_read needs. */
static inline unsigned look_fields(const look_reader *reader) {
    unsigned fields = FIELD_BIT(VENEER_FIELD_NORMAL);
    if (reader->mode == LOOK_SURFACE)
        fields |= FIELD_BIT(VENEER_FIELD_ALBEDO) | FIELD_BIT(VENEER_FIELD_ORM) |
                  FIELD_BIT(VENEER_FIELD_EMISSIVE);
    if (reader->mode == LOOK_LIT)
        fields |= FIELD_BIT(VENEER_FIELD_COLOR);
    return fields;
}

/* NaN becomes zero. */
static inline float clamp_to(float value, float most) {
    return value > 0 ? (value < most ? value : most) : 0;
}

static inline look look_read(const look_reader *reader, const field_values *values, size_t index,
                             const tangent_frame *frame) {
    const float brightest_emission = 65504;
    const float *world_normal = values->of[VENEER_FIELD_NORMAL][index];
    if (world_normal[3] == 0)
        return (look){.discarded = true};
    look read = {.alpha = 1, .normal = {0, 0, 1}};
    if (reader->mode != LOOK_LIT)
        frame_encode(frame, world_normal, read.normal);
    if (reader->mode == LOOK_NORMAL_ONLY)
        return read;
    bool is_lit = reader->mode == LOOK_LIT;
    const float *color = values->of[is_lit ? VENEER_FIELD_COLOR : VENEER_FIELD_ALBEDO][index];
    for (int i = 0; i < 3; i++)
        read.color[i] = clamp_to(is_lit ? color[i] * reader->exposure : color[i], 1);
    if (reader->uses_alpha)
        read.alpha = clamp_to(color[3], 1);
    for (int i = 0; !is_lit && i < 3; i++) {
        read.orm[i] = clamp_to(values->of[VENEER_FIELD_ORM][index][i], 1);
        read.emissive[i] =
            clamp_to(values->of[VENEER_FIELD_EMISSIVE][index][i], brightest_emission);
    }
    return read;
}
