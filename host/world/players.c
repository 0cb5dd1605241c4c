#include "world/players.h"

#include "base/parallel.h"
#include "world/objects.h"

#include <string.h>

/* Fewer are not worth a thread. */
enum { PLAYERS_A_JOB = 64 };

uint32_t *players_find_nodes(const veneer_scene *scene, uint32_t holder) {
    uint32_t mesh_number = scene->nodes.items[holder].mesh;
    uint32_t count = world_model(scene, mesh_number)->node_count;
    uint32_t *nodes = memset(memory_take(count, sizeof *nodes), 0xff, count * sizeof *nodes);
    for (uint32_t at = holder; at != VENEER_NONE;) {
        const world_node *node = &scene->nodes.items[at];
        bool is_own = node->model_node != VENEER_NONE && node->mesh == mesh_number &&
                      nodes[node->model_node] == VENEER_NONE &&
                      (!node->player || node->player == scene->nodes.items[holder].player);
        if (is_own)
            nodes[node->model_node] = at;
        at = hierarchy_next(&scene->tree, holder, at, is_own || at == holder);
    }
    return nodes;
}

static void mark_nodes(veneer_scene *scene, const player *self, uint32_t number) {
    scene->nodes.items[self->holder].player = number;
    for (uint32_t i = 0; i < self->loaded->node_count; i++)
        if (self->nodes[i] != VENEER_NONE)
            scene->nodes.items[self->nodes[i]].player = number;
    hierarchy_touch(&scene->tree, self->holder);
    scene->playing.layout_stale = true;
}

void players_add(veneer_scene *scene, const player *started) {
    player *added = ARRAY_PUSH(scene->playing.players);
    *added = *started;
    added->transforms = memory_take(added->loaded->node_count, sizeof *added->transforms);
    mark_nodes(scene, added, (uint32_t)scene->playing.players.count);
}

static const model_clip *clip_of(const player *self) {
    return &self->loaded->clips.items[self->clip];
}

void players_stop(veneer_scene *scene, uint32_t holder) {
    uint32_t number = scene->nodes.items[holder].player;
    if (!number)
        return;
    player *self = world_player(scene, holder);
    for (uint32_t i = 0; i < clip_of(self)->node_count; i++) {
        uint32_t driven = clip_of(self)->nodes[i].node;
        if (self->nodes[driven] != VENEER_NONE)
            scene->tree.parent_from_local.items[self->nodes[driven]] =
                self->loaded->nodes[driven].parent_from_local;
    }
    mark_nodes(scene, self, 0);
    free(self->nodes);
    free(self->transforms);
    *self = scene->playing.players.items[--scene->playing.players.count];
    if (number <= scene->playing.players.count)
        mark_nodes(scene, self, number);
}

void players_forget_node(veneer_scene *scene, uint32_t node) {
    player *self = world_player(scene, node);
    if (self && self->holder == node)
        players_stop(scene, node);
    else if (self)
        self->nodes[scene->nodes.items[node].model_node] = VENEER_NONE;
}

void players_note_edit(veneer_scene *scene, uint32_t node) {
    player *self = world_player(scene, node);
    if (!self || self->holder == node)
        return;
    self->edited = scene->playing.pose_stale = true;
    hierarchy_touch(&scene->tree, self->holder);
}

static float *weights_of(const animation *playing, const player *self) {
    return (float *)(playing->texels.items + player_weights_texel(self));
}

float players_duration(const animation *playing) {
    float longest = 0;
    for (size_t i = 0; i < playing->players.count; i++)
        longest = fmaxf(longest, clip_of(&playing->players.items[i])->duration);
    return longest;
}

static void lay_out(animation *playing) {
    playing->texels.count = 0;
    playing->duration = players_duration(playing);
    for (size_t i = 0; i < playing->players.count; i++) {
        player *self = &playing->players.items[i];
        size_t weight_count = self->loaded->weights.count;
        self->first_texel = (uint32_t)playing->texels.count;
        while (playing->texels.count <= player_weights_texel(self) + weight_count / 4)
            ARRAY_PUSH(playing->texels);
        for (size_t k = 0; k < weight_count; k++)
            weights_of(playing, self)[k] = self->loaded->weights.items[k];
    }
    playing->layout_version++;
}

static float time_in_clip(const player *self, double time) {
    double duration = clip_of(self)->duration, within = fmod(time + self->offset, duration);
    return isnan(within) ? 0 : (float)(within < 0 ? within + duration : within);
}

static void pose_player(veneer_scene *scene, player *self) {
    const model *loaded = self->loaded;
    affine *placed = scene->tree.parent_from_local.items;
    for (uint32_t i = 0; i < loaded->node_count; i++)
        self->transforms[i] = self->nodes[i] == VENEER_NONE ? loaded->nodes[i].parent_from_local
                                                            : placed[self->nodes[i]];
    const model_clip *clip = clip_of(self);
    clip_sample(clip, time_in_clip(self, scene->playing.time), self->transforms,
                weights_of(&scene->playing, self));
    for (const node_tracks *each = clip->nodes; each < clip->nodes + clip->node_count; each++)
        if (self->nodes[each->node] != VENEER_NONE)
            placed[self->nodes[each->node]] = self->transforms[each->node];
    affine *joints = player_joints(&scene->playing, self);
    if (loaded->joints.count)
        model_pose_joints(loaded, self->transforms, joints);
    self->had_mirrored_joint = self->has_mirrored_joint;
    self->has_mirrored_joint = false;
    for (size_t i = 0; i < loaded->joints.count; i++)
        self->has_mirrored_joint |= affine_determinant(&joints[i]) < 0;
}

static void pose_players(void *shared, size_t job) {
    veneer_scene *scene = shared;
    size_t count = scene->playing.players.count;
    for (size_t i = job * PLAYERS_A_JOB; i < count && i < (job + 1) * PLAYERS_A_JOB; i++)
        pose_player(scene, &scene->playing.players.items[i]);
}

static void touch_driven_nodes(veneer_scene *scene, const player *self) {
    const model_clip *clip = clip_of(self);
    for (const node_tracks *each = clip->nodes; each < clip->nodes + clip->node_count; each++)
        if (self->nodes[each->node] != VENEER_NONE)
            hierarchy_touch(&scene->tree, self->nodes[each->node]);
    /* A skin may have turned inside out, which moves its objects to another batch. */
    for (uint32_t i = 0;
         (self->has_mirrored_joint || self->had_mirrored_joint) && i < self->loaded->node_count;
         i++)
        if (self->nodes[i] != VENEER_NONE)
            hierarchy_touch(&scene->tree, self->nodes[i]);
}

void players_pose(veneer_scene *scene, double time) {
    animation *playing = &scene->playing;
    bool stale = playing->layout_stale || playing->pose_stale;
    if (!stale && (time == playing->time || playing->duration == 0))
        return;
    if (playing->layout_stale)
        lay_out(playing);
    playing->layout_stale = playing->pose_stale = false;
    playing->time = time;
    playing->pose_version++;
    /* Bounds cover whole clips, so a framing that fitted before a pose still fits after it. */
    objects_update(scene);
    bool framed = scene->framed_version == scene->versions.casters;
    size_t count = playing->players.count;
    parallel_for((count + PLAYERS_A_JOB - 1) / PLAYERS_A_JOB, pose_players, scene);
    for (size_t i = 0; i < count; i++)
        touch_driven_nodes(scene, &playing->players.items[i]);
    objects_update(scene);
    scene->versions.any++;
    scene->versions.casters++;
    if (framed)
        scene->framed_version = scene->versions.casters;
}

void players_free(animation *playing) {
    for (size_t i = 0; i < playing->players.count; i++) {
        free(playing->players.items[i].nodes);
        free(playing->players.items[i].transforms);
    }
    for (size_t i = 0; i < playing->bounds.count; i++)
        free(playing->bounds.items[i]);
    free(playing->players.items);
    free(playing->texels.items);
    free((void *)playing->bounds.items);
    table_free(&playing->known);
}
