/* Planning, staging and committing a command's files. output.c has the rest of output.h. */
#include "base/draft.h"
#include "base/file.h"
#include "base/table.h"
#include "cli/output.h"
#include "cli/temporaries.h"

#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <unistd.h>

typedef struct planned_file {
    file_draft draft; /* all but the path is NULL for a stream */
    output_kind kind;
    bool staged;
} planned_file;

static struct {
    ARRAY(planned_file) files;
    table by_path, by_target; /* to indices of `files` */
    arena names;
} plan;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

bool output_plan_folder(const char *folder, veneer_error *error) {
    char *path = memory_string(folder);
    bool made = true;
    for (char *end = path; made && *end;) {
        end = strchrnul(end + 1, '/');
        char separator = *end;
        *end = '\0';
        /* Another process may be making the same folder, so this does not look first. */
        if (!temporaries_make_folder(path)) {
            int cause = errno;
            made = path_is_folder(path) ||
                   fail_system(error, "%s: cannot make this folder: %s", path, strerror(cause));
        }
        *end = separator;
    }
    free(path);
    return made;
}

static bool add_to_plan(const char *path, output_kind kind, veneer_error *error) {
    file_draft draft = {.path = arena_string(&plan.names, path)};
    size_t index = plan.files.count;
    if (!path_is_stream(path)) {
        if (!draft_plan(&plan.names, path, &draft, error))
            return false;
        if (table_put(&plan.by_target, draft.target, strlen(draft.target), index) != index)
            return fail(error, "%s: two of this command's outputs would go to this file", path);
    }
    table_put(&plan.by_path, path, strlen(path), index);
    *ARRAY_PUSH(plan.files) = (planned_file){.draft = draft, .kind = kind};
    return true;
}

bool output_plan(const char *path, output_kind kind, veneer_error *error) {
    if (!image_format_require(output_format(path), error))
        return fail_within(error, "%s", path);
    if (!path_is_folder(path) && !output_check(path, kind, error))
        return false;
    pthread_mutex_lock(&lock);
    bool planned = add_to_plan(path, kind, error);
    pthread_mutex_unlock(&lock);
    return planned;
}

/* The lock must be held. Returns NULL for a path that is not planned. */
static planned_file *find(const char *path) {
    const size_t *index = table_find(&plan.by_path, path, strlen(path));
    return index ? &plan.files.items[*index] : NULL;
}

static planned_file planned_as(const char *path) {
    pthread_mutex_lock(&lock);
    assert(find(path) && "a file is planned before it is staged");
    planned_file file = *find(path);
    pthread_mutex_unlock(&lock);
    return file;
}

bool output_stage_bytes(const char *path, const void *bytes, size_t size, veneer_error *error) {
    file_draft draft = planned_as(path).draft;
    if (!draft.temporary)
        return file_write(path, bytes, size, error);
    output_drop(path);
    if (!temporaries_add(draft.temporary))
        return fail_system(error, "%s: cannot write: %s", path, strerror(errno));
    if (!draft_write(&draft, bytes, size, error))
        return false;
    pthread_mutex_lock(&lock);
    find(path)->staged = true;
    pthread_mutex_unlock(&lock);
    return true;
}

bool output_stage(const char *path, const image *picture, image_content content,
                  veneer_error *error) {
    return output_stage_with_bits(path, picture, content, 0, error);
}

bool output_stage_with_bits(const char *path, const image *picture, image_content content, int bits,
                            veneer_error *error) {
    image_file encoded;
    bool staged =
        output_encode(path, planned_as(path).kind, picture, content, bits, &encoded, error) &&
        output_stage_bytes(path, encoded.bytes, encoded.size, error);
    free(encoded.bytes);
    return staged;
}

void output_drop(const char *path) {
    pthread_mutex_lock(&lock);
    planned_file *file = path ? find(path) : NULL;
    if (file && file->staged) {
        unlink(file->draft.temporary);
        file->staged = false;
    }
    pthread_mutex_unlock(&lock);
}

bool output_commit(veneer_error *error) {
    pthread_mutex_lock(&lock);
    ARRAY(file_draft) drafts = {0};
    bool allowed = true;
    for (size_t i = 0; i < plan.files.count; i++) {
        planned_file *file = &plan.files.items[i];
        if (!file->staged)
            continue;
        file->staged = false;
        *ARRAY_PUSH(drafts) = file->draft;
        /* Since the plan, more inputs may have been loaded, or someone may have saved a file. */
        allowed = allowed && output_check(file->draft.path, file->kind, error);
    }
    bool committed = allowed && draft_commit(drafts.items, drafts.count, error);
    free(drafts.items);
    pthread_mutex_unlock(&lock);
    return committed;
}

void output_end(void) {
    temporaries_remove();
    free(plan.files.items);
    table_free(&plan.by_path);
    table_free(&plan.by_target);
    arena_free(&plan.names);
    memset(&plan, 0, sizeof plan);
}
