/* Programs and their uniforms. */
#pragma once

#include "base/text.h"

typedef enum gpu_stage {
    GPU_VERTEX,
    GPU_GEOMETRY,
    GPU_FRAGMENT,
    GPU_TESS_CONTROL,
    GPU_TESS_EVALUATION,
    GPU_COMPUTE,
    GPU_STAGE_COUNT
} gpu_stage;

/* An active uniform outside any block. */
typedef struct gpu_uniform {
    char *name;            /* an array's has no "[0]" */
    const char *type_name; /* such as "vec3" */
    uint32_t components;   /* of one element; 0 for a type that cannot be set */
    uint32_t length;       /* of the array's active part, or 1 */
    uint32_t sampler;      /* VENEER_SAMPLER_*; its one component is a texture unit */
    bool is_array;
    bool is_opaque; /* a sampler or an image of any type */
    int location;
    int type_index;
    float *held; /* the values that the program has now */
} gpu_uniform;

typedef struct gpu_program {
    unsigned name;
    gpu_uniform *uniforms;
    size_t uniform_count;
} gpu_program;

/* A stage's source may be NULL. On failure `log` gets the driver's words, and `*failed` the stage
 * that did not compile or, if linking failed, GPU_STAGE_COUNT. */
gpu_program *gpu_program_create(const char *const sources[GPU_STAGE_COUNT], gpu_stage *failed,
                                text *log);
void gpu_program_destroy(gpu_program *program);
void gpu_program_use(const gpu_program *program);

/* NULL if it is not active. */
gpu_uniform *gpu_program_uniform(const gpu_program *program, const char *name);
/* Finds an active uniform block or storage block whose name does not begin with the prefix. */
bool gpu_program_find_block(const gpu_program *program, const char *unlike_prefix, char name[256]);
/* The same for an active input of the vertex shader, other than GL's own. */
bool gpu_program_find_input(const gpu_program *program, const char *unlike_prefix, char name[256]);
/* Makes a sampler of any type, in the program in use, read a texture unit. */
void gpu_uniform_set_unit(gpu_uniform *uniform, int unit);
/* Sets a uniform of the program in use, unless it is NULL or already holds these values. Missing
 * components are zero and extra ones are ignored. */
void gpu_uniform_set(gpu_uniform *uniform, const float *values, size_t count);
