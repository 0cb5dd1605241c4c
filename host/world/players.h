/* Playing clips: the transforms of models' nodes, their joints and their morph weights in time. */
#pragma once

#include "world/world.h"

/* The player's nodes, to be freed: for each of the holder's model's, its number or VENEER_NONE. */
uint32_t *players_find_nodes(const veneer_scene *scene, uint32_t holder);
/* Takes its `nodes`. The holder has no player. */
void players_add(veneer_scene *scene, const player *started);
/* Puts the holder's nodes back where the file has them, if it has a player. */
void players_stop(veneer_scene *scene, uint32_t holder);
/* Before a node is removed, and after the caller has moved one. */
void players_forget_node(veneer_scene *scene, uint32_t node);
void players_note_edit(veneer_scene *scene, uint32_t node);

/* Of the longest clip that plays. */
float players_duration(const animation *playing);
/* Poses all at this time, unless they are. */
void players_pose(veneer_scene *scene, double time);
void players_free(animation *playing);
