# The dependencies that systems package in different ways.

# Debian builds stb as a library. Most others ship only its headers, which are then compiled here.
find_path(stb_headers stb_image.h PATH_SUFFIXES stb REQUIRED)
find_library(stb_library stb)
if(stb_library)
    add_library(stb_parts INTERFACE)
    target_link_libraries(stb_parts INTERFACE "${stb_library}")
else()
    file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_DXT_IMPLEMENTATION
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_RECT_PACK_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include <string.h>
#include <stb_dxt.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stb_rect_pack.h>
#include <stb_truetype.h>
]])
    add_library(stb_parts STATIC "${PROJECT_BINARY_DIR}/stb.c")
    target_compile_options(stb_parts PRIVATE -w -fno-sanitize=undefined)
    target_include_directories(stb_parts SYSTEM PRIVATE "${stb_headers}")
    target_link_libraries(stb_parts PRIVATE m)
endif()
target_include_directories(stb_parts SYSTEM INTERFACE "${stb_headers}")

# glad 1 has the same name, but other arguments. Neither tells its version.
find_program(glad_program glad REQUIRED)
execute_process(COMMAND "${glad_program}" --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
if(NOT glad_help MATCHES "--merge")
    set(old_glad "${glad_program}")
    unset(glad_program CACHE)
    message(FATAL_ERROR "${old_glad} is too old, or does not run: Veneer needs glad 2. Install it "
        "with `pipx install glad2`, and put it first on PATH or name it with -Dglad_program=FILE.")
endif()
