#include "document/document.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "document/fold.h"
#include "document/merge.h"
#include "document/patch.h"
#include "document/paths.h"
#include "input/json_layout.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_VERSIONS = 500, MOST_HISTORY_BYTES = 256 << 20 };

static char *copy_or_null(const char *string) {
    return string ? memory_string(string) : NULL;
}

static void replace(char **place, char *string) {
    free(*place);
    *place = string;
}

static json_document *parse(const document *self, const char *source, veneer_error *error) {
    return json_parse(source, strlen(source), self->path, JSON_TYPED, error);
}

static char *read_scene(const char *path, veneer_error *error) {
    size_t size;
    char *source = file_read(path, LIMIT_SCENE_BYTES, &size, error);
    if (!source || strlen(source) == size)
        return source;
    json_document *parsed = json_parse(source, size, path, JSON_TYPED, error);
    if (parsed)
        fail(error, "%s: holds a zero byte, so it is not a text file", path);
    json_free(parsed);
    free(source);
    return NULL;
}

document *document_open(const char *input, veneer_error *error) {
    arena pool = {0};
    input_kind kind = input_kind_of(input);
    made_scene made = {.path = input, .text = ""};
    char *source = kind == INPUT_SCENE ? read_scene(input, error)
                   : kind == INPUT_MODEL || input_make_scene(input, &pool, &made, error)
                       ? memory_string(made.text)
                       : NULL;
    if (kind == INPUT_MODEL)
        made.path = path_beside(&pool, input, path_stem(&pool, input));
    document *self = source ? memory_take(1, sizeof *self) : NULL;
    if (self) {
        *self = (document){
            .input = memory_string(input),
            .kind = kind,
            .path = memory_string(kind == INPUT_SCENE ? input
                                                      : arena_format(&pool, "%s.json", made.path)),
            .baseline = source,
            .report = copy_or_null(made.report),
            .doubts = copy_or_null(made.doubts),
        };
        *ARRAY_PUSH(self->versions) = memory_string(source);
    }
    arena_free(&pool);
    return self;
}

static void drop_draft(document *self) {
    cJSON_Delete(self->draft.root);
    free(self->draft.nodes.items);
    self->draft = (scene_json){0};
}

void document_set_draft(document *self, cJSON *scene) {
    drop_draft(self);
    if (scene)
        self->draft = scene_json_index(scene, document_text(self));
}

static void keep_versions(document *self, size_t count) {
    while (self->versions.count > count)
        free(self->versions.items[--self->versions.count]);
}

void document_close(document *self) {
    if (!self)
        return;
    drop_draft(self);
    keep_versions(self, 0);
    if (self->recovery_folder)
        close(self->recovery_lock);
    void *owned[] = {self->versions.items,  self->input,  self->path,   self->baseline,
                     self->recovery_folder, self->report, self->doubts, self};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
}

const char *document_text(const document *self) {
    return self->versions.items[self->current];
}

bool document_is_modified(const document *self) {
    return strcmp(document_text(self), self->baseline) != 0;
}

scene_json *document_draft(document *self, veneer_error *error) {
    if (!self->draft.root)
        document_set_draft(
            self, fold_parse(document_text(self), self->path, self->kind == INPUT_SCENE, error));
    return self->draft.root ? &self->draft : NULL;
}

static void remove_version(document *self, size_t index) {
    char **place = &self->versions.items[index];
    free(*place);
    memmove((void *)place, (void *)(place + 1), (--self->versions.count - index) * sizeof *place);
    self->current -= self->current >= index && self->current > 0;
}

/* Takes ownership of the text. */
static void push_version(document *self, char *version) {
    keep_versions(self, self->current + 1);
    *ARRAY_PUSH(self->versions) = version;
    size_t count = self->versions.count;
    if (count > MOST_VERSIONS || (count > 2 && count * strlen(version) > MOST_HISTORY_BYTES))
        remove_version(self, 0);
    self->current = self->versions.count - 1;
}

/* `source`, changed to say `wanted`; NULL if it is not JSON. `is_folded` says whether `wanted` may
 * have nodes that are folded from `source`. */
static char *rewrite(const document *self, const char *source, const cJSON *wanted,
                     bool is_folded) {
    text out = {0};
    cJSON *old = *source ? fold_parse(source, self->path, is_folded, &(veneer_error){0}) : NULL;
    if (old) {
        patch_text(source, old, wanted, &out);
    } else if (!*source) {
        json_lay_out(&out, wanted, (json_style){"", "  ", "\n"});
        text_add(&out, "\n");
    }
    cJSON_Delete(old);
    return out.bytes;
}

char *document_draft_text(const document *self) {
    /* A generated scene has no author's layout to keep, so it is laid out afresh. */
    const char *source = self->kind == INPUT_SCENE ? document_text(self) : "";
    return self->draft.root ? rewrite(self, source, self->draft.root, true) : NULL;
}

bool document_commit(document *self, bool amend) {
    char *version = document_draft_text(self);
    drop_draft(self);
    if (!version || strcmp(version, document_text(self)) == 0) {
        free(version);
        return false;
    }
    if (amend)
        replace(&self->versions.items[self->current], version);
    else
        push_version(self, version);
    return true;
}

bool document_undo(document *self) {
    drop_draft(self);
    bool possible = self->current > 0;
    self->current -= possible;
    return possible;
}

bool document_redo(document *self) {
    drop_draft(self);
    bool possible = self->current + 1 < self->versions.count;
    self->current += possible;
    return possible;
}

void document_revoke(document *self) {
    document_undo(self);
    keep_versions(self, self->current + 1);
}

/* Applies the changes from `base` to `version` to the text `onto`. NULL if any is not JSON. */
static char *rebase(const document *self, const char *base, const char *version, const char *onto,
                    merge_rule *rule, veneer_error *error) {
    if (strcmp(base, onto) == 0 || strcmp(base, version) == 0)
        return memory_string(strcmp(base, onto) == 0 ? version : onto);
    json_document *theirs = parse(self, onto, error);
    json_document *ours = theirs ? parse(self, version, error) : NULL;
    json_document *common = ours ? parse(self, base, error) : NULL;
    cJSON *merged =
        common ? json_merge(json_root(common), json_root(ours), json_root(theirs), rule) : NULL;
    char *result = merged ? rewrite(self, onto, merged, false) : NULL;
    cJSON_Delete(merged);
    json_free(common);
    json_free(ours);
    json_free(theirs);
    return result;
}

/* Offers, as the next redo, a version in which our side of each conflict wins. */
static void offer_ours(document *self, const char *base, const char *version) {
    char *ours = rebase(self, base, version, self->baseline, &(merge_rule){.ours_win = true},
                        &(veneer_error){0});
    if (!ours || strcmp(ours, document_text(self)) == 0) {
        free(ours);
        return;
    }
    push_version(self, ours);
    self->current--;
}

bool document_add_version(document *self, const char *base, const char *version, bool *overruled,
                          veneer_error *error) {
    merge_rule rule = {0};
    char *merged = rebase(self, base, version, self->baseline, &rule, error);
    if (!merged)
        return false;
    drop_draft(self);
    if (strcmp(merged, document_text(self)) != 0)
        push_version(self, merged);
    else
        free(merged);
    *overruled = rule.had_conflict;
    if (*overruled)
        offer_ours(self, base, version);
    return true;
}

/* Moves every version from the old baseline onto the present one. Returns whether the current
 * version lost an edit to a conflict. */
static bool rebase_history(document *self, const char *old_baseline) {
    bool overruled = false;
    for (size_t i = 0; i < self->versions.count; i++) {
        merge_rule rule = {0};
        char *moved = rebase(self, old_baseline, self->versions.items[i], self->baseline, &rule,
                             &(veneer_error){0});
        replace(&self->versions.items[i], moved ? moved : memory_string(self->baseline));
        overruled |= i == self->current && rule.had_conflict;
    }
    /* An edit that the file has overruled is no longer a step to undo. */
    for (size_t i = self->versions.count; i-- > 1;)
        if (strcmp(self->versions.items[i], self->versions.items[i - 1]) == 0)
            remove_version(self, i);
    return overruled;
}

bool document_refresh(document *self, bool *overruled, veneer_error *error) {
    *overruled = false;
    if (self->kind != INPUT_SCENE)
        return true;
    char *now = read_scene(self->path, error);
    if (!now || strcmp(now, self->baseline) == 0) {
        bool read = now != NULL;
        free(now);
        return read;
    }
    /* A half-saved or mistyped file cannot be merged with edits, so those wait for the next save.
     */
    json_document *parsed = self->versions.count > 1 ? parse(self, now, error) : NULL;
    bool can_merge = parsed || self->versions.count == 1;
    json_free(parsed);
    if (!can_merge) {
        free(now);
        return false;
    }
    drop_draft(self);
    char *old_baseline = self->baseline, *shown = memory_string(document_text(self));
    self->baseline = now;
    *overruled = rebase_history(self, old_baseline);
    if (*overruled)
        offer_ours(self, old_baseline, shown);
    free(shown);
    free(old_baseline);
    return true;
}

static void choose_free_name(document *self) {
    arena pool = {0};
    const char *stem = path_stem(&pool, self->path), *path = arena_string(&pool, self->path);
    struct stat status;
    for (int number = 2; lstat(path, &status) == 0; number++)
        path = path_beside(&pool, path, arena_format(&pool, "%s-%d.json", stem, number));
    replace(&self->path, memory_string(path));
    arena_free(&pool);
}

static bool is_as_last_seen(const document *self, veneer_error *error) {
    if (!file_stamp_of(self->path).inode)
        return true;
    char *now = read_scene(self->path, error);
    bool same =
        now &&
        (strcmp(now, self->baseline) == 0 ||
         fail(error,
              "%s: not saved, since it has changed on disk and cannot be read; correct it first",
              self->path));
    free(now);
    return same;
}

static void note_saved(document *self) {
    drop_draft(self);
    replace(&self->baseline, memory_string(document_text(self)));
    replace(&self->input, memory_string(self->path));
    self->kind = INPUT_SCENE;
    /* The file is a scene from now on, so there is no going back to the bare model. */
    if (!*self->versions.items[0] && self->current > 0)
        remove_version(self, 0);
}

bool document_save(document *self, veneer_error *error) {
    const char *version = document_text(self);
    if (self->kind != INPUT_SCENE)
        choose_free_name(self);
    if (!is_as_last_seen(self, error) || !file_write(self->path, version, strlen(version), error))
        return false;
    note_saved(self);
    return true;
}

static char *relocated(const document *self, const char *version, const char *path) {
    cJSON *scene = *version ? fold_parse(version, self->path, false, &(veneer_error){0}) : NULL;
    if (scene)
        paths_relocate(scene, self->path, path);
    char *moved = scene ? rewrite(self, version, scene, false) : memory_string(version);
    cJSON_Delete(scene);
    return moved;
}

static bool share_a_folder(const char *path, const char *other) {
    cJSON *relative = json_path(path, other);
    bool shared = !strchr(relative->valuestring, '/');
    cJSON_Delete(relative);
    return shared;
}

bool document_save_as(document *self, const char *path, veneer_error *error) {
    bool moves = !share_a_folder(path, self->path);
    char *version =
        moves ? relocated(self, document_text(self), path) : memory_string(document_text(self));
    if (!file_write(path, version, strlen(version), error)) {
        free(version);
        return false;
    }
    for (size_t i = 0; moves && i < self->versions.count; i++)
        if (i != self->current)
            replace(&self->versions.items[i], relocated(self, self->versions.items[i], path));
    replace(&self->versions.items[self->current], version);
    replace(&self->path, memory_string(path));
    note_saved(self);
    return true;
}
