/* Decoding arrays of numbers, from text, from raw bytes or from zlib streams. */
#include "fbx/records.h"

#include "base/parallel.h"
#include "reader/scan.h"

#include <libdeflate.h>

/* Deflate cannot shrink data by more than this factor. */
enum { MAX_COMPRESSION = 1032 };
enum { MIN_PARALLEL_VALUES = 1 << 16 };

typedef enum outcome { DECODED, DAMAGED, OUT_OF_MEMORY } outcome;

typedef struct task {
    const fbx_file *file;
    fbx_array *array;
    outcome result;
    const char *bad_word; /* in a text array that is damaged */
} task;

/* NULL if the record has its numbers as plain values. */
static const fbx_value *encoded_array(const fbx_record *record) {
    return record->value_count && record->values->kind == FBX_ARRAY ? record->values : NULL;
}

/* Integers keep their low 32 bits, since some exporters write bit masks unsigned. */
static inline void store(fbx_array *array, size_t index, double number) {
    if (array->wants_integers)
        array->integers[index] = fabs(number) <= UINT32_MAX ? (int32_t)(int64_t)number : INT32_MAX;
    else
        array->reals[index] = number;
}

static outcome decode_text(task *work, const fbx_value *value) {
    const char *at = scan_skip_spaces(value->bytes);
    size_t count = 0;
    while (*at != '}') {
        double number;
        const char *end = count < work->array->count ? fbx_text_number(at, &number) : NULL;
        if (!end) {
            work->bad_word = at;
            return DAMAGED;
        }
        store(work->array, count++, number);
        at = scan_skip_spaces(end);
        at = scan_skip_spaces(at + (*at == ','));
    }
    work->array->count = count;
    return DECODED;
}

static outcome inflate(const fbx_value *value, void *to, size_t size) {
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        return OUT_OF_MEMORY;
    bool done = libdeflate_zlib_decompress(decompressor, value->bytes, value->size, to, size,
                                           NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(decompressor);
    return done ? DECODED : DAMAGED;
}

static outcome decode_binary(const fbx_file *file, fbx_array *array, const fbx_value *value) {
    size_t element_size = fbx_binary_size(value->element_type), size = array->count * element_size;
    void *items = array->wants_integers ? (void *)array->integers : array->reals;
    bool needs_no_conversion = value->element_type == (array->wants_integers ? 'i' : 'd') &&
                               file->is_big_endian == (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    if (needs_no_conversion && value->is_deflated)
        return inflate(value, items, size);
    if (needs_no_conversion) {
        memcpy(items, value->bytes, size);
        return DECODED;
    }
    char *inflated = value->is_deflated ? malloc(size) : NULL;
    outcome result = !value->is_deflated ? DECODED
                     : inflated          ? inflate(value, inflated, size)
                                         : OUT_OF_MEMORY;
    const char *bytes = inflated ? inflated : value->bytes;
    for (size_t i = 0; result == DECODED && i < array->count; i++)
        store(array, i, fbx_binary_number(file, bytes + i * element_size, value->element_type));
    free(inflated);
    return result;
}

static void decode(void *tasks, size_t index) {
    task *work = (task *)tasks + index;
    fbx_array *array = work->array;
    if (!array->count)
        return;
    const fbx_value *value = encoded_array(array->record);
    if (value) {
        work->result = work->file->is_text ? decode_text(work, value)
                                           : decode_binary(work->file, array, value);
        return;
    }
    for (size_t i = 0; i < array->count; i++)
        store(array, i, fbx_number(array->record, i, NAN));
}

/* A text array is as long as its numbers, whatever length it states. This is an upper bound. */
static size_t count_text_numbers(const fbx_value *value) {
    size_t count = 1;
    for (size_t i = 0; i < value->size; i++)
        count += value->bytes[i] == ',';
    return count;
}

static bool allocate(fbx_file *file, fbx_array *array) {
    const fbx_record *record = array->record;
    const fbx_value *value = encoded_array(record);
    if (value && !fbx_spend(file, value->size / sizeof(double)))
        return false;
    size_t count = !value          ? record->value_count
                   : file->is_text ? count_text_numbers(value)
                                   : value->count;
    if (value && !file->is_text &&
        count * fbx_binary_size(value->element_type) >
            value->size * (value->is_deflated ? MAX_COMPRESSION : 1))
        return fbx_fail(file, record->place, "%s is damaged: %zu bytes cannot hold its %zu numbers",
                        record->name, value->size, count);
    if (!fbx_spend(file, count))
        return false;
    if (array->wants_integers)
        array->integers = memory_try(count, sizeof *array->integers, file->build->error);
    else
        array->reals = memory_try(count, sizeof *array->reals, file->build->error);
    if (!array->integers && !array->reals)
        return fbx_pass_error(file, record->place);
    array->count = count;
    return true;
}

static void report(fbx_file *file, const task *work) {
    const fbx_record *record = work->array->record;
    if (work->result == OUT_OF_MEMORY) {
        error_set(file->build->error, VENEER_SYSTEM_FAULT, "out of memory for %s", record->name);
        fbx_pass_error(file, record->place);
    } else if (work->bad_word) {
        size_t length = strcspn(work->bad_word, ", \t\r\n");
        fbx_fail(file, work->bad_word, "%s: expected numbers with commas between, found \"%.*s\"",
                 record->name, length < 40 ? (int)length : 40, work->bad_word);
    } else {
        fbx_fail(file, record->place, "%s is damaged: it cannot be decompressed", record->name);
    }
}

bool fbx_decode_arrays(fbx_file *file, fbx_array *const *arrays, size_t count) {
    task *tasks = memory_take(count, sizeof *tasks);
    size_t task_count = 0, total = 0;
    for (size_t i = 0; i < count && !file->failed; i++) {
        if (!arrays[i]->record || !allocate(file, arrays[i]))
            continue;
        tasks[task_count++] = (task){.file = file, .array = arrays[i]};
        total += arrays[i]->count;
    }
    if (total >= MIN_PARALLEL_VALUES && !file->failed)
        parallel_for(task_count, decode, tasks);
    for (size_t i = 0; i < task_count && !file->failed; i++) {
        if (total < MIN_PARALLEL_VALUES)
            decode(tasks, i);
        if (tasks[i].result != DECODED)
            report(file, &tasks[i]);
    }
    free(tasks);
    return !file->failed;
}

void fbx_array_free(fbx_array *array) {
    free(array->reals);
    free(array->integers);
    *array = (fbx_array){0};
}
