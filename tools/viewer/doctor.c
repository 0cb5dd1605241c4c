#include "viewer/doctor.h"

#include "base/file.h"
#include "base/text.h"
#include "normalmap/commands/opened.h"
#include "viewer/job.h"

#include <string.h>

struct doctor {
    job examining;
    const char *question; /* all that the verdict depends on; or NULL */
    const char *mesh, *material;
    bool is_embedded;
    map_expectation expected;
    verdict found;
    arena memory;
};

doctor *doctor_create(void) {
    return memory_take(1, sizeof(doctor));
}

static void forget(doctor *self) {
    image_free(&self->found.fixed);
    arena_free(&self->memory);
    *self = (doctor){0};
}

void doctor_destroy(doctor *self) {
    if (!self)
        return;
    job_collect(&self->examining, true);
    forget(self);
    free(self);
}

static const subject *find_subject(const doctor *self, subject_list *list, veneer_error *error) {
    const char *map = self->found.map;
    if (!subjects_begin(list, self->is_embedded ? NULL : self->mesh, self->material, error) ||
        !subjects_add(list, self->is_embedded ? self->mesh : map, error))
        return NULL;
    for (size_t i = 0; i < list->subjects.count; i++)
        if (!self->is_embedded || strcmp(list->subjects.items[i].texture.file, map) == 0)
            return &list->subjects.items[i];
    fail(error, "%s: only a model's main normal maps can be checked within it", map);
    return NULL;
}

static void examine(void *shared) {
    doctor *self = shared;
    verdict *found = &self->found;
    found->problems = arena_take(&self->memory, MAX_PROBLEMS + 1, sizeof *found->problems);
    found->fixes = arena_take(&self->memory, MAX_PROBLEMS + 1, sizeof *found->fixes);
    subject_list list;
    opened_map opened = {0};
    veneer_error error;
    const subject *map = find_subject(self, &list, &error);
    bool worked = map && subject_open(map, &opened, &error);
    if (worked) {
        advice given = advise(&self->memory, &opened.found, self->expected, &map->origin);
        found->summary = advice_summary(&self->memory, &opened.found, &given);
        found->is_sound = !given.problem_count;
        for (size_t i = 0, fix_count = 0; i < given.problem_count; i++) {
            found->problems[i] = given.problems[i].message;
            if (advice_fix_is_new(&given, i))
                found->fixes[fix_count++] = given.problems[i].fix;
        }
        const recipe *remedy = &given.remedy;
        if (given.command && !map->origin.tiles &&
            (!recipe_needs_mesh(remedy) || (opened.layout && !opened.layout->tiled)))
            worked = convert_map(&opened.picture, opened.layout, remedy, &found->fixed, &error);
    }
    if (!worked) {
        found->summary = arena_string(&self->memory, error.message);
        image_free(&found->fixed);
    }
    subject_close(&opened);
    subjects_free(&list);
}

const verdict *doctor_last(const doctor *self) {
    return self->question && !self->examining.work ? &self->found : NULL;
}

const verdict *doctor_ask(doctor *self, const veneer_param_info *map,
                          const veneer_source_info *object) {
    job_collect(&self->examining, false);
    if (self->examining.work)
        return NULL;
    map_expectation expected = map->declared->content == VENEER_CONTENT_OBJECT_NORMALS
                                   ? EXPECT_OBJECT
                               : map->directx_green ? EXPECT_DIRECTX
                                                    : EXPECT_OPENGL;
    /* A map on a shape is most likely a tiling one, which was made for no mesh. */
    bool is_model = model_has_extension(object->mesh);
    const char *mesh_name = is_model || expected == EXPECT_OBJECT ? object->mesh : NULL;
    const char *material = is_model && !map->embedded ? object->name : NULL;
    text question = {0};
    text_add(&question, "%s %s %s %d %llu %llu", map->text, object->mesh, material ? material : "",
             expected, (unsigned long long)file_stamp_of(map->text).changed_ns,
             (unsigned long long)file_stamp_of(object->mesh).changed_ns);
    if (!self->question || strcmp(self->question, text_string(&question)) != 0) {
        forget(self);
        self->question = arena_string(&self->memory, text_string(&question));
        self->found.map = arena_string(&self->memory, map->text);
        self->mesh = arena_string(&self->memory, mesh_name);
        self->material = arena_string(&self->memory, material);
        self->is_embedded = map->embedded != NULL;
        self->expected = expected;
        job_start(&self->examining, examine, self);
    }
    text_free(&question);
    return doctor_last(self);
}
