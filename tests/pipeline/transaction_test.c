/* A command writes all of its files or none. */
#include "studio.h"

#include "base/features.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TINY " --size 16x16"
#define PRELOAD "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD=" FAILING_DISK

/* The folder "start" has inputs, and pictures from an earlier run for some commands to replace. */
static void write_start(void) {
    if (exists("start"))
        return;
    run_ok("mkdir start");
    write_room("start/room.json");
    run_ok("cp start/room.json start/hall.json");
    for (int i = 1; i <= 3; i++)
        write_bumps(format("start/n.100%d.png", i), 32, i);
    write_text("start/quad.obj",
               "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 2 0 0\nv 2 1 0\nvt 0.1 0.1\n"
               "vt 0.5 0.1\nvt 0.5 0.9\nvt 0.1 0.9\nvt 0.9 0.1\nvt 0.9 0.9\n"
               "f 1/1 2/2 3/3 4/4\nf 2/2 5/5 6/6 3/3\n");
    run_ok(
        "cd start; cp n.1001.png bumps.png; cp n.1002.png fine.png;"
        "veneer render room.json -o old --turntable 2 --size 8x8 && cp old/room_0000.png shot.png");
}

/* Every name, hidden ones and folders too, with the contents of the files. */
static const char *listing(const char *folder) {
    return run_ok("cd %s; find . | sort; find . -type f -exec md5sum {} + | sort", folder).out;
}

static outcome run_in_copy(const char *settings, const char *command) {
    return run("rm -rf copy; cp -a start copy; cd copy; " PRELOAD " %s veneer %s; exit $?",
               settings, command);
}

/* A signal during the final renames waits for them, and then all of the files are there. */
static void fail_at_step(const char *command, const char *steps, int step, int signal_number,
                         const char *complete) {
    outcome result =
        run_in_copy(format("FAIL_STEP=%d FAIL_SIGNAL=%d", step + 1, signal_number), command);
    const char *found = listing("copy");
    if (signal_number && (steps[step] == 'r' || steps[step + 1] == 'r') &&
        strcmp(found, complete) == 0)
        return;
    if (strcmp(found, listing("start")) != 0 ||
        result.status != (signal_number ? 128 + signal_number : 3))
        stop_test("`%s` failed at step %d of %s with signal %d, exited with %d and left:\n%s%s",
                  command, step + 1, steps, signal_number, result.status, found, result.err);
    assert_contains(result.err, signal_number ? "interrupted by SIG" : "No space left on device");
}

static void fail_at_random(const char *command) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    write_start();
    run_ok("rm -f steps");
    outcome whole = run_in_copy("STEP_LOG=$PWD/../steps", command);
    if (whole.status > 1)
        stop_test("`%s` exited with %d:\n%s", command, whole.status, whole.err);
    const char *steps = read_text("steps"), *complete = listing("copy");
    assert_null(strstr(complete, ".veneer-"));
    /* Nothing is renamed until everything is written. */
    size_t count = strlen(steps), before_renames = strcspn(steps, "r");
    assert_true(before_renames < count &&
                strspn(steps + before_renames, "r") == count - before_renames);
    const char *given_seed = getenv("SEED");
    unsigned seed = given_seed ? (unsigned)strtoul(given_seed, NULL, 10) : 1;
    seed += (unsigned)strlen(command);
    fail_at_step(command, steps, rand_r(&seed) % (int)before_renames, 0, complete);
    fail_at_step(command, steps, (int)count - 1 - rand_r(&seed) % (int)(count - before_renames), 0,
                 complete);
    int step = rand_r(&seed) % (int)count;
    fail_at_step(command, steps, step, signals[rand_r(&seed) % 3], complete);
}

TEST(render_fails_at_a_random_point_and_changes_nothing) {
    fail_at_random("render room.json -o old --turntable 4" TINY);
    fail_at_random("render room.json hall.json -o new/folder" TINY);
    fail_at_random("render room.json -o shot.png --compare bumps.png");
    fail_at_random("render room.json -o turn.gif --turntable 2" TINY);
}

TEST(the_map_commands_fail_at_a_random_point_and_change_nothing) {
    fail_at_random("map convert 'n.<UDIM>.png' -o 'n.<UDIM>.png' --from opengl --to directx");
    fail_at_random("map convert 'n.<UDIM>.png' -o 'old/n.<UDIM>.dds'");
    fail_at_random("map check bumps.png --report shot.png");
    fail_at_random("map blend bumps.png fine.png -o shot.png");
}

TEST(bake_and_reduce_fail_at_a_random_point_and_change_nothing) {
    if (!feature_require("baking", &(veneer_error){0}))
        skip();
    fail_at_random("bake --low quad.obj --high quad.obj -o new/maps --map normal,ao,height" TINY);
    fail_at_random("bake --low quad.obj --high quad.obj -o shot.png" TINY);
    fail_at_random("reduce quad.obj -o old/low.gltf --triangles 4 --size 64");
}

TEST(export_fails_at_a_random_point_and_changes_nothing) {
    fail_at_random(
        "export quad.obj --material normal_tangent --set normal=bumps.png -o old/quad.gltf" TINY);
    fail_at_random("export plane --material normal_tangent --set normal=bumps.png -o new/maps "
                   "--format dds" TINY);
}

TEST(plugin_new_fails_at_a_random_point_and_changes_nothing) {
    fail_at_random("plugin new velvet");
}

TEST(an_input_that_fails_loses_only_its_own_frames) {
    write_start();
    run_ok("mkdir -p partial/references; cd partial; cp ../start/{room,hall}.json .;"
           "veneer render room.json hall.json -o references --turntable 3" TINY
           " && rm references/hall_0002.png");
    outcome result = run("cd partial; veneer render hall.json room.json -o out --turntable 3 "
                         "--compare references --json");
    assert_int_equal(result.status, 2);
    assert_null(strstr(result.out, "out/hall"));
    assert_string_equal(run_ok("ls -A partial/out").out,
                        "room_0000.png\nroom_0001.png\nroom_0002.png\n");
}

/* With no OpenGL, any work would end in another error. */
TEST(outputs_are_checked_before_the_work) {
    write_start();
    run_ok("mkdir -p early/turn/room_0002.png; touch early/file; ln -s loop early/loop.png;"
           "ln -s loop.png early/loop");
    const char *const cases[][2] = {
        {"absent/turn.mp4", "absent/turn.mp4: cannot write: No such file"},
        {"turn --turntable 4", "turn/room_0002.png: cannot write: Is a directory"},
        {"file/turn --turntable 4", "file: cannot make this folder"},
        {"loop.png", "Too many levels of symbolic links"},
        {format("%0300d.png", 0), "File name too long"},
        {"shot.png --compare ../start/bumps.png --diff absent/d.png", "absent/d.png: cannot write"},
    };
    const char *before = listing("early");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal(3, "cd early;" WITHOUT_GL "veneer render ../start/room.json -o %s",
                                cases[i][0]),
                        cases[i][1]);
    assert_string_equal(listing("early"), before);
}

TEST(a_replaced_file_keeps_its_owner_group_mode_and_links_and_is_synced) {
    write_bumps("kept.png", 32, 1);
    run_ok("chmod 640 kept.png; ln -s kept.png link.png; ln -s target.png dangling.png");
    if (geteuid() == 0)
        run("chown 1234:5678 kept.png"); /* a container may not have those users */
    struct stat before, after;
    assert_int_equal(stat("kept.png", &before), 0);
    run_ok(PRELOAD
           " STEP_LOG=synced veneer map convert kept.png -o link.png --from opengl --to directx");
    assert_int_equal(stat("kept.png", &after), 0);
    assert_true(after.st_ino != before.st_ino);
    assert_int_equal(after.st_mode, before.st_mode);
    assert_int_equal(after.st_uid, before.st_uid);
    assert_int_equal(after.st_gid, before.st_gid);
    assert_string_equal(read_text("synced"), "wsr");
    run_ok("veneer map convert kept.png -o dangling.png --size 8 && test -L link.png -a -L "
           "dangling.png -a -s target.png");
}

TEST(every_map_of_a_texture_set_is_an_input) {
    static const char *const maps[] = {"brick_normal_gl", "brick_normal_dx", "brick_bump",
                                       "brick_height",    "brick_curvature", "moss_normal"};
    run_ok("mkdir set");
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        write_bumps(format("set/%s.png", maps[i]), 16, 1);
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        assert_contains(refusal(2, "veneer render set -o set/%s.png" TINY, maps[i]),
                        "is one of the inputs");
    run_ok("for run in 1 2; do veneer render set -o set/brick_preview.png" TINY " || exit; done");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(render_fails_at_a_random_point_and_changes_nothing),
        cmocka_unit_test(the_map_commands_fail_at_a_random_point_and_change_nothing),
        cmocka_unit_test(bake_and_reduce_fail_at_a_random_point_and_change_nothing),
        cmocka_unit_test(export_fails_at_a_random_point_and_changes_nothing),
        cmocka_unit_test(plugin_new_fails_at_a_random_point_and_changes_nothing),
        cmocka_unit_test(an_input_that_fails_loses_only_its_own_frames),
        cmocka_unit_test(outputs_are_checked_before_the_work),
        cmocka_unit_test(a_replaced_file_keeps_its_owner_group_mode_and_links_and_is_synced),
        cmocka_unit_test(every_map_of_a_texture_set_is_an_input),
    };
    return RUN_TESTS(tests);
}
