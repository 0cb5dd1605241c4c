/* Plugins that pass the probe, and go wrong with other values or on a later frame. */
#include "sdk/plugins.h"

#include "base/memory.h"

#include <veneer/guard.h>

#include <signal.h>

enum { WRITES_NULL = 1, ABORTS, DIVIDES, RECURSES, EXITS, LOOPS, ALLOCATES, SLEEPS, FREES_TWICE };

static void make_faulty_plugin(void) {
    if (exists("faulty/moody.so"))
        return;
    make_plugin(
        "faulty/moody",
        "#include <stdlib.h>\n#include <unistd.h>\n"
        "static int deep(volatile int n) { return deep(n + 1) + n; }\n"
        "static void act(const veneer_host *h, veneer_material *m, int callback) {\n"
        "  volatile int zero = 0; void *block;\n"
        "  if (h->numbers(m, 1)[0] == callback) switch ((int)h->numbers(m, 0)[0]) {\n"
        "  case 1: *(volatile int *)0 = 1; case 2: abort(); case 3: zero = 7 / zero;\n"
        "  case 4: deep(0); case 5: exit(0); case 6: for (;;);\n"
        "  case 7: for (;;) free(malloc(5000)); case 8: for (;;) pause();\n"
        "  case 9: block = malloc(5000); free(block); free(block); } }\n"
        "static bool create(const veneer_host *h, veneer_material *m, void **s) {\n"
        "  act(h, m, 0); return true; }\n"
        "static void bind(const veneer_host *h, veneer_material *m, void *s) {\n"
        "  if (h->time(m) > 1) act(h, m, 1); }\n"
        "static void destroy(const veneer_host *h, veneer_material *m, void *s) { act(h, m, 2); }",
        PLAIN_FRAGMENT ".params = (const veneer_param[]){{.name = \"how\"}, {.name = \"when\"}},"
                       ".param_count = 2, .create = create, .bind = bind, .destroy = destroy");
}

static void write_scene(const char *path, int how, int when) {
    make_faulty_plugin();
    write_json(path,
               "{'materials': {'brass': {'plugin': 'moody', 'params': {'how': %d, 'when': %d}}},"
               " 'nodes': [{'mesh': 'cube', 'material': 'brass'}]}",
               how, when);
}

TEST(a_batch_names_each_fault_and_goes_on) {
    write_scene("create.json", WRITES_NULL, 0);
    write_scene("bind.json", ABORTS, 1);
    write_scene("sound.json", 0, 0);
    outcome batch = run("veneer render create.json bind.json sound.json -o batch/ --time 2 "
                        "--size 9x9 --plugins faulty");
    assert_int_equal(batch.status, 2);
    assert_contains(batch.err,
                    "moody.so: crashed (Segmentation fault) in `create`, for the material");
    assert_contains(batch.err, "moody.so: crashed (Aborted) in `bind`, for the material");
    image picture = load_picture("batch/sound.png");
    assert_middle_pixel(&picture, 0, 255, 0);
}

TEST(a_fault_in_destroy_sets_the_exit_status) {
    write_scene("destroy.json", WRITES_NULL, 2);
    outcome checked = run("veneer check destroy.json --plugins faulty");
    assert_int_equal(checked.status, 2);
    assert_contains(checked.err, "crashed (Segmentation fault) in `destroy`, for the material");
}

TEST(a_batch_goes_on_after_damage_to_the_heap) {
#ifdef __SANITIZE_ADDRESS__
    skip();
#endif
    write_scene("heap.json", FREES_TWICE, 0);
    write_scene("sound.json", 0, 0);
    write_scene("first.json", 0, 0);
    outcome batch =
        run("veneer render first.json heap.json sound.json -o heap/ --size 9x9 --plugins faulty");
    assert_int_equal(batch.status, 2);
    assert_contains(batch.err, "moody.so: crashed (Aborted) in `create`");
    assert_contains(batch.err, "1 of 3 inputs failed");
    assert_string_equal(run_ok("ls -A heap").out, "first.png\nsound.png\n");
}

static volatile sig_atomic_t own_signals;

static void count_signal(int number) {
    own_signals += number == SIGTRAP;
}

TEST(a_program_that_asks_survives_every_kind) {
    const char *const folders[] = {"faulty"};
    veneer_error error;
    signal(SIGTRAP, count_signal);
    veneer_renderer *renderer = veneer_create(
        &(veneer_renderer_desc){.plugin_folders = folders, .plugin_folder_count = 1}, &error);
    write_scene("sound.json", 0, 0);
    veneer_scene *sound = veneer_load(renderer, &(veneer_scene_desc){.path = "sound.json"}, &error);
    assert_ok(sound, error);
    assert_ptr_equal(signal(SIGTRAP, count_signal), count_signal);

    veneer_guard_plugins(&(veneer_guard_desc){.seconds = 0.1});
    const char *const endings[] = {[WRITES_NULL] = "crashed (Segmentation fault)",
                                   [ABORTS] = "crashed (Aborted)",
                                   [DIVIDES] = "crashed (",
                                   [RECURSES] = "crashed (Segmentation fault)",
                                   [EXITS] = "called exit()",
                                   [LOOPS] = "did not finish in 0.1 s",
                                   [ALLOCATES] = "did not finish in 0.1 s",
                                   [SLEEPS] = "did not finish in 0.1 s"};
    for (size_t how = WRITES_NULL; how < COUNT_OF(endings); how++) {
#ifdef __SANITIZE_ADDRESS__
        if (how == ALLOCATES || how == EXITS) /* each is left with a block in hand, which leaks */
            continue;
#endif
        assert_false(veneer_set_param(sound, "brass", "how", &(float){(float)how}, 1, &error));
        assert_contains(error.message, format("moody.so: %s", endings[how]));
    }
    assert_ok(veneer_set_param(sound, "brass", "when", &(float){1}, 1, &error), error);
    raise(SIGTRAP);
    assert_int_equal(own_signals, 1);
    veneer_destroy(renderer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_names_each_fault_and_goes_on),
        cmocka_unit_test(a_fault_in_destroy_sets_the_exit_status),
        cmocka_unit_test(a_batch_goes_on_after_damage_to_the_heap),
        cmocka_unit_test(a_program_that_asks_survives_every_kind),
    };
    return RUN_TESTS(tests);
}
