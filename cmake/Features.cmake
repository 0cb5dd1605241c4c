# The optional features. Each is built if its libraries are found, and is otherwise left out whole.
# For a feature NAME, `have_NAME` tells which, and the target `NAME_libraries` links what it needs.
set(VENEER_WITHOUT "" CACHE STRING
    "Features to leave out: all, or some of baking;viewer;collada;draco;avif;exr;tiff;webp")
set(left_out_rows "")
set(left_out_lines "")

# feature(NAME DESCRIPTION DEBIAN_PACKAGES [MODULES pkg-config...] [HEADER file [LIBRARY name]])
function(feature name description packages)
    cmake_parse_arguments(PARSE_ARGV 3 needs "" "HEADER;LIBRARY" MODULES)
    add_library(${name}_libraries INTERFACE)
    set(found TRUE)
    if(needs_MODULES)
        pkg_check_modules(${name}_modules QUIET IMPORTED_TARGET GLOBAL ${needs_MODULES})
        target_link_libraries(${name}_libraries INTERFACE PkgConfig::${name}_modules)
        set(found "${${name}_modules_FOUND}")
    endif()
    if(found AND needs_HEADER)
        find_path(${name}_headers ${needs_HEADER} PATH_SUFFIXES ${needs_LIBRARY})
        target_include_directories(${name}_libraries SYSTEM INTERFACE "${${name}_headers}")
        set(found "${${name}_headers}")
    endif()
    if(found AND needs_LIBRARY)
        find_library(${name}_library ${needs_LIBRARY})
        target_link_libraries(${name}_libraries INTERFACE "${${name}_library}")
        set(found "${${name}_library}")
    endif()
    if(found AND NOT name IN_LIST VENEER_WITHOUT AND NOT VENEER_WITHOUT STREQUAL "all")
        set(have_${name} TRUE PARENT_SCOPE)
        return()
    endif()
    set_target_properties(${name}_libraries PROPERTIES INTERFACE_LINK_LIBRARIES ""
        INTERFACE_INCLUDE_DIRECTORIES "" INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "")
    set(left_out_rows "${left_out_rows}{\"${name}\", \"${description}\", \"${packages}\"},\n"
        PARENT_SCOPE)
    set(left_out_lines "${left_out_lines}\n  ${description}, which needs ${packages}" PARENT_SCOPE)
endfunction()

# Embree is loaded only when a command traces rays, so the build needs its headers alone.
find_path(embree4_headers embree4/rtcore.h)
if(embree4_headers)
    set(embree_major 4)
else()
    set(embree_major 3)
endif()
feature(baking "baking" libembree-dev HEADER embree${embree_major}/rtcore.h)
# Dear ImGui and Draco are found by their files: only Debian gives ImGui a pkg-config file, and
# Draco's holds relative paths on Debian 13.
feature(viewer "the viewer" "libglfw3-dev and libimgui-dev" MODULES glfw3
    HEADER imgui.h LIBRARY imgui)
feature(collada "support for Collada" "libassimp-dev and libxml2-dev"
    MODULES "assimp>=5.2" libxml-2.0)
feature(draco "support for Draco compression" libdraco-dev
    HEADER draco/compression/decode.h LIBRARY draco)
feature(avif "support for AVIF" libavif-dev MODULES libavif)
feature(exr "support for EXR" libopenexr-dev MODULES OpenEXR)
feature(tiff "support for TIFF" libtiff-dev MODULES libtiff-4)
feature(webp "support for WebP" libwebp-dev MODULES libwebp)

# host/base/features.c includes these rows.
file(CONFIGURE OUTPUT left_out/left_out.inc CONTENT "${left_out_rows}" @ONLY)

if(VENEER_TESTS)
    pkg_check_modules(test_libraries QUIET cmocka libpng x11)
    if(left_out_rows OR NOT test_libraries_FOUND)
        set(VENEER_TESTS OFF)
        string(APPEND left_out_lines "\n  the test suite, which needs every feature, "
            "libcmocka-dev, libpng-dev and libx11-dev")
    endif()
endif()
if(left_out_lines)
    message(NOTICE "Left out of this build:${left_out_lines}\n"
        "Those are Debian's packages. docs/installing.md names them for other systems.")
endif()
