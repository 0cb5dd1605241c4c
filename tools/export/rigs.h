/* The joints, morph weights and clips of all the models in a scene, renumbered for one model. */
#pragma once

#include "base/table.h"
#include "world/contents.h"

/* One use of a model that has joints, morph targets or clips. */
typedef struct placed_rig {
    const model *source;
    uint32_t holder; /* the flat node that the model hangs from, or VENEER_NONE */
    uint32_t *nodes; /* the flat node for each of the model's */
    uint32_t first_joint, first_weight;
} placed_rig;

/* Fill in `pool`, and leave the rest zero. */
typedef struct merged_rigs {
    arena *pool;
    ARRAY(placed_rig) placed;
    table by_holder, by_flat_node;
    uint32_t joint_count, weight_count;
} merged_rigs;

/* Call it for each node of a model, in order. `holder` is the scene's node that names the model.
 * Returns the node's first morph weight in the merged model. */
uint32_t rigs_place_node(merged_rigs *rigs, const node_contents *node, uint32_t holder,
                         uint32_t flat_parent, uint32_t flat_node);
/* A copy, in the pool, that follows the merged model's joints. */
deformable *rigs_place_part(merged_rigs *rigs, uint32_t flat_node, const deformable *given);
/* Fills the model's joints, weights and clips, and frees the rest. Clips of one name become one
 * clip, which plays in all the models that have it. */
void rigs_finish(merged_rigs *rigs, model *flat);
