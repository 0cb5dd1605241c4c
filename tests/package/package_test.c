/* From a fresh clone to an installation and packages that work with the clone gone. This builds
 * the last commit, not the working tree. */
#include "support/support.h"

#include "base/memory.h"

#include <string.h>
#include <unistd.h>

#define RENDER_SHOWCASE "/share/veneer/scenes/showcase.json --size 320x180 --samples 1 -o"

static void make_packages(void) {
    static bool tried;
    if (!exists(SOURCE_DIR "/.git"))
        skip();
    if (!tried) {
        tried = true;
        run_ok("chmod 755 . && git clone -q 'file://" SOURCE_DIR "' the-checkout");
        write_text("run.txt", "%s", run_ok("the-checkout/scripts/run").out);
        run_ok(
            "cp the-checkout/build/showcase.png . && "
            "the-checkout/scripts/run render the-checkout/scenes/showcase.json --size 320x180 "
            "--samples 1 -o - > expected.png && git -C the-checkout status --short > status.txt");
        run_ok("umask 022 && cmake --install the-checkout/build --prefix \"$PWD/installed\" && "
               "(cd the-checkout/build && cpack -B \"$OLDPWD/packages\") && "
               "mkdir deb tarball && dpkg-deb -x packages/*.deb deb && "
               "tar -xf packages/*.tar.gz -C tarball --strip-components=1");
        run_ok(
            "cmake -DVENEER_WITHOUT=all the-checkout/build 2> left_out.txt && cmake --build "
            "the-checkout/build && cmake --install the-checkout/build --prefix \"$PWD/minimal\"");
        run_ok("rm -r the-checkout/{formats,tools} && cmake the-checkout/build && cmake --build "
               "the-checkout/build && cmake --install the-checkout/build --prefix \"$PWD/host\" && "
               "rm -rf the-checkout && touch ready");
    }
    assert_true(exists("ready"));
}

/* From another folder, as a user who is not root and whose home is read-only. */
static void assert_renders_showcase(const char *prefix) {
    const char *as_user = geteuid() ? "" : "setpriv --reuid=65534 --regid=65534 --clear-groups";
    run_ok("top=$PWD; rm -rf elsewhere && mkdir -m 777 elsewhere && mkdir -pm 555 home && "
           "cd elsewhere && %s env -i HOME=\"$top/home\" \"$top\"/%s/bin/veneer render "
           "\"$top\"/%s" RENDER_SHOWCASE " showcase.png",
           as_user, prefix, prefix);
    image expected = load_picture("expected.png"), picture = load_picture("elsewhere/showcase.png");
    assert_near(largest_difference(&expected, &picture), 0, 0);
    assert_string_equal(run_ok("ls -A home elsewhere").out, "elsewhere:\nshowcase.png\n\nhome:\n");
}

TEST(the_run_script_builds_a_clone_and_writes_the_showcase) {
    make_packages();
    assert_contains(read_text("run.txt"), "written to /");
    assert_contains(read_text("run.txt"), "/the-checkout/build/showcase.png\n");
    assert_string_equal(read_text("status.txt"), "");
    image picture = load_picture("showcase.png");
    bool seen[256] = {0};
    int shades = 0;
    for (int x = 0; x < picture.width; x++) {
        float rgba[4];
        image_get(&picture, x, picture.height / 2, rgba);
        shades += !seen[(int)(rgba[0] * 255)];
        seen[(int)(rgba[0] * 255)] = true;
    }
    assert_in_range(shades, 50, 256);
}

TEST(an_installation_renders_with_the_checkout_gone) {
    make_packages();
    assert_renders_showcase("installed");
}

TEST(the_deb_renders_wherever_it_is_unpacked) {
    make_packages();
    assert_renders_showcase("deb/usr");
    /* The importer is a program of its own, which the showcase may not need. */
    write_text("triangle.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    run_ok("deb/usr/bin/veneer render triangle.obj -o triangle.png --size 8x8");
    run_ok("deb/usr/bin/veneer bake --low torus --high torus -o torus.png --size 8");
}

TEST(the_tarball_renders_wherever_it_is_unpacked) {
    make_packages();
    assert_renders_showcase("tarball");
}

TEST(the_tarball_carries_all_but_the_system_s_own_libraries_with_their_licences) {
    make_packages();
    assert_string_equal(
        run("ldd tarball/bin/* tarball/lib/veneer/{veneer-*,libraries/*} | grep '=>' | grep -v "
            "/tarball/ | "
            "grep -vE "
            "'lib(c|m|dl|rt|pthread|stdc..|gcc_s|EGL|GL[a-zA-Z]*|X[a-z0-9]*|xcb|bsd|md)\\.so'")
            .out,
        "");
    run_ok(
        "cd tarball; ls lib/veneer/libraries/libembree* share/doc/veneer/licences/libembree*.txt; "
        "for each in lib/veneer/libraries/*; do grep -qF \"${each##*/} is from\" "
        "share/doc/veneer/licences/sources.txt || exit; done");
}

TEST(the_desktop_entry_is_valid_and_the_thumbnailer_makes_a_thumbnail) {
    make_packages();
    assert_string_equal(
        run_ok("desktop-file-validate {deb/usr,tarball}/share/applications/veneer.desktop").out,
        "");
    write_text("a model.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    /* A file manager may make the output file first. */
    run_ok("touch thumbnail.png; PATH=$PWD/tarball/bin:$PATH; eval \"$(sed -n 's/^Exec=//p' "
           "tarball/share/thumbnailers/veneer.thumbnailer | sed 's/%%i/a\\\\ model.obj/; "
           "s/%%s/48/; s/%%o/thumbnail.png/')\"");
    image thumbnail = load_picture("thumbnail.png");
    assert_true(thumbnail.width == 48 && thumbnail.height == 48);
}

TEST(a_build_with_no_optional_library_draws_the_showcase_and_names_the_packages) {
    make_packages();
    assert_renders_showcase("minimal");
    assert_string_equal(run_ok("ls minimal/lib/veneer").out, "plugins\nveneer-probe\n");
    static const char *const cases[][2] = {
        {"view cube --material toon", "libimgui-dev"},
        {"bake --low cube --high cube -o n.png", "libembree-dev"},
        {"check '" SOURCE_DIR "/tests/animation/arm.dae'", "libassimp-dev"},
        {"render cube -o cube.exr", "libopenexr-dev"},
        {"render cube -o cube.tif", "libtiff-dev"},
        {"render cube -o cube.webp", "libwebp-dev"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome refused = run("minimal/bin/veneer %s", cases[i][0]);
        assert_int_equal(refused.status, 3);
        assert_contains(refused.err, cases[i][1]);
        assert_contains(read_text("left_out.txt"), cases[i][1]);
    }
}

/* Under a light that faces it, a flat diffuse surface has the brightness of its normal's Z. */
TEST(the_host_alone_draws_a_normal_mapped_shape_through_a_plugin_with_no_display) {
    make_packages();
    run_ok("cp -r host/share/veneer/docs/examples/picture . && cmake -S picture -B picture/build "
           "-DCMAKE_PREFIX_PATH=\"$PWD/host\" -DCMAKE_C_FLAGS='-Wall -Wextra -Werror' && "
           "cmake --build picture/build && convert -size 4x4 xc:'rgb(90%%,50%%,80%%)' tilted.png");
    write_json(
        "tilted.json",
        "{'camera': {'position': [0, 0, 3], 'target': [0, 0, 0]}, 'ambient': 0, "
        "'lights': [{'type': 'directional', 'direction': [0, 0, -1]}], 'nodes': [{'mesh': 'cube', "
        "'material': {'plugin': 'normal_tangent', 'params': {'normal': 'tilted.png', 'specular': "
        "0}}}]}");
    run_ok("picture/build/picture tilted.json | convert pam:- drawn.png");
    image drawn = load_picture("drawn.png");
    float rgba[4];
    image_get(&drawn, drawn.width / 2, drawn.height / 2, rgba);
    assert_near(rgba[0], 1.055 * pow(0.6, 1 / 2.4) - 0.055, 1.0 / 255);
}

TEST(nothing_in_a_package_points_at_the_checkout) {
    make_packages();
    assert_string_equal(run("grep -rl the-checkout deb tarball; find deb tarball -xtype l; "
                            "find deb tarball -lname '/*'")
                            .out,
                        "");
}

TEST(the_deb_holds_its_parts_and_depends_on_what_it_loads) {
    make_packages();
    const char *depends = run_ok("dpkg-deb -f packages/*.deb Depends").out;
    const char *packages[] = {"libegl1",   "libegl-mesa0", "libgl1,", "libgl1-mesa-dri", "libglfw3",
                              "libassimp", "libcjson1",    "libstb0", "libembree"};
    for (size_t i = 0; i < COUNT_OF(packages); i++)
        assert_contains(depends, packages[i]);
    run_ok("cd deb/usr && ls include/veneer/{plugin,veneer}.h lib/libveneer.so "
           "lib/cmake/veneer/veneerConfig.cmake lib/pkgconfig/veneer{,-plugin}.pc "
           "share/veneer/{docs/plugins.md,shaders/diffuse.frag} share/man/man1/veneer.1 "
           "share/bash-completion/completions/veneer");
    assert_contains(read_text("deb/usr/share/doc/veneer/copyright"), "MIT License");
    assert_contains(read_text("deb/usr/share/doc/veneer/copyright"), "2003 by Bitstream");
    assert_string_equal(
        run("dpkg-deb -c packages/*.deb | grep -vE '^(.rw.r-.r-.|l.*) root/root'").out, "");
}

TEST(the_embedding_example_draws_through_a_plugin_on_the_host_alone) {
    make_packages();
    assert_false(exists("host/bin"));
    run_ok("cp -r host/share/veneer/docs/examples/embed . && cmake -S embed -B embed/build "
           "-DCMAKE_PREFIX_PATH=\"$PWD/host\" -DCMAKE_C_FLAGS='-Wall -Wextra -Werror' && "
           "cmake --build embed/build");
    /* Xvfb keeps its screen in a file that ends with its BGRX pixels. The scene's box is blue, so
     * a warm one shows that the program set its parameter. */
    write_text("watch.sh",
               "cd embed; build/embed & program=$!\n"
               "for try in $(seq 600); do\n"
               "  read -r blue green red _ < <(tail -c $((640 * 240 * 4 - 320 * 4)) "
               "../Xvfb_screen0 | od -An -tu1 -N4)\n"
               "  ((red > 60 && red > 2 * blue)) && break\n"
               "  kill -0 $program || exit 1; sleep 0.1\n"
               "done\n"
               "xdotool mousemove 320 240 keydown Escape; wait $program && ((try < 600))\n");
    run_ok("xvfb-run -a -s \"-screen 0 640x480x24 -fbdir $PWD\" timeout 120 bash watch.sh");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_run_script_builds_a_clone_and_writes_the_showcase),
        cmocka_unit_test(an_installation_renders_with_the_checkout_gone),
        cmocka_unit_test(the_deb_renders_wherever_it_is_unpacked),
        cmocka_unit_test(the_tarball_renders_wherever_it_is_unpacked),
        cmocka_unit_test(
            the_tarball_carries_all_but_the_system_s_own_libraries_with_their_licences),
        cmocka_unit_test(the_desktop_entry_is_valid_and_the_thumbnailer_makes_a_thumbnail),
        cmocka_unit_test(
            a_build_with_no_optional_library_draws_the_showcase_and_names_the_packages),
        cmocka_unit_test(
            the_host_alone_draws_a_normal_mapped_shape_through_a_plugin_with_no_display),
        cmocka_unit_test(the_embedding_example_draws_through_a_plugin_on_the_host_alone),
        cmocka_unit_test(nothing_in_a_package_points_at_the_checkout),
        cmocka_unit_test(the_deb_holds_its_parts_and_depends_on_what_it_loads),
    };
    return RUN_TESTS(tests);
}
