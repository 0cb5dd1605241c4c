pkg_check_modules(context_libraries REQUIRED IMPORTED_TARGET GLOBAL egl glfw3)

# Makes a folder's C files a static library, layer_FOLDER, that uses the given libraries.
function(add_tool_layer name)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c)
    add_library(layer_${name} STATIC ${sources})
    target_include_directories(layer_${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(layer_${name} PUBLIC ${ARGN})
endfunction()

add_tool_layer(context layer_base PkgConfig::context_libraries)
add_tool_layer(atlas layer_image layer_mesh)
# Embree is opened only when a command bakes, so its headers are all that the build needs.
find_path(EMBREE_INCLUDE_DIR embree3/rtcore.h REQUIRED)
add_tool_layer(bake layer_atlas layer_model ${CMAKE_DL_LIBS})
target_include_directories(layer_bake SYSTEM PRIVATE "${EMBREE_INCLUDE_DIR}")
add_tool_layer(normalmap layer_atlas layer_bake)

# Dear ImGui and the little that it takes of C++'s library are linked in, so that commands that open
# no window load nothing more.
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
get_filename_component(font_folder "${VENEER_FONT}" DIRECTORY)
find_file(VENEER_PANEL_FONT DejaVuSans.ttf REQUIRED HINTS "${font_folder}" "${font_folder}/../dejavu-sans-fonts"
    DOC "DejaVu Sans (fonts-dejavu-core), which is embedded")
add_tool_layer(ui layer_context glad PkgConfig::imgui stb_parts)
target_sources(layer_ui PRIVATE ui/imgui.cpp)
target_compile_definitions(layer_ui PRIVATE UI_FONT_FILE="${VENEER_PANEL_FONT}")
target_link_options(layer_ui INTERFACE -static-libstdc++ -static-libgcc)

# These two read options and write JSON as every command does.
set(cli_basics cli/arguments.c cli/json_output.c cli/terminal.c)
list(TRANSFORM cli_basics PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
add_tool_layer(input veneer layer_model layer_normalmap layer_scene)
target_sources(layer_input PRIVATE ${cli_basics})
add_tool_layer(document layer_input)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.c bake/commands/*.c normalmap/commands/*.c pictures/*.c
    plugincheck/*.c sdk/*.c viewer/*.c)
list(REMOVE_ITEM sources ${cli_basics})
add_executable(veneer_cli ${sources})
# CMake's own path for the build folder ends in an empty entry, which means the current folder.
set_target_properties(veneer_cli PROPERTIES OUTPUT_NAME veneer INSTALL_RPATH "$ORIGIN/../lib"
    BUILD_WITH_INSTALL_RPATH ON)
target_link_libraries(veneer_cli PRIVATE veneer layer_ui layer_document layer_normalmap layer_model
    layer_material)

set(template "${CMAKE_CURRENT_SOURCE_DIR}/sdk/template")
file(GLOB_RECURSE files CONFIGURE_DEPENDS "${template}/*")
veneer_embed(veneer_cli plugin_template "${template}" ${files})

# A folder with a CMakeLists.txt of its own adds its library and its commands there.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    include("${list}")
endforeach()
