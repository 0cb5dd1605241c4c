/* The material extensions whose members map one to one onto roles, for reading and writing. */
#pragma once

enum { GLTF_LAYER_NUMBER, GLTF_LAYER_COLOR, GLTF_LAYER_TEXTURE };

typedef struct gltf_layer_member {
    const char *key;
    int role;
    int kind;       /* GLTF_LAYER_* */
    float fallback; /* the specification's default */
} gltf_layer_member;

typedef struct gltf_layer {
    const char *name;
    gltf_layer_member members[7]; /* ends with a zeroed member */
} gltf_layer;

/* Ends with a zeroed row. */
extern const gltf_layer gltf_layers[];
