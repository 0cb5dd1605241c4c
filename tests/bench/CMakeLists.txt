add_library(bench_field STATIC field.c field_files.c measure.c)
target_link_libraries(bench_field PUBLIC layer_image layer_mesh)
add_library(bench_contender STATIC contender.c)
target_link_libraries(bench_contender PUBLIC bench_field veneer_headless)

add_executable(bench_veneer draw_veneer.c)
target_link_libraries(bench_veneer PRIVATE bench_contender veneer)
add_executable(bench_bare draw_bare.c)
target_link_libraries(bench_bare PRIVATE bench_contender glad)

# Each of these prints two times in milliseconds, with any details on stderr.
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
add_executable(bench_tangents tangents.c)
target_link_libraries(bench_tangents PRIVATE layer_mesh PkgConfig::assimp)
add_executable(bench_map_check map_check.c ../normalmap/maps.c)
target_link_libraries(bench_map_check PRIVATE test_support)
add_executable(bench_bake bake.c torus.c)
target_link_libraries(bench_bake PRIVATE bench_field)
add_executable(bench_crowd crowd.c)
target_link_libraries(bench_crowd PRIVATE bench_field veneer_headless veneer)
add_executable(bench_edits edits.c)
target_link_libraries(bench_edits PRIVATE bench_field veneer_headless veneer)
add_executable(bench_reload reload.c report.c)
target_link_libraries(bench_reload PRIVATE test_support)
add_executable(bench_save save.c report.c)
target_link_libraries(bench_save PRIVATE viewer_helpers)

add_executable(bench_files files.c)
target_link_libraries(bench_files PRIVATE test_support)

add_executable(bench_growth growth.c growth_inputs.c rows.c measure.c ../normalmap/maps.c)
target_link_libraries(bench_growth PRIVATE test_support)

add_executable(bench_table table.c rows.c drawing_rows.c file_rows.c torus.c)
target_link_libraries(bench_table PRIVATE bench_field)
add_dependencies(bench_table veneer_cli bench_files bench_veneer bench_bare bench_tangents
    bench_map_check bench_crowd bench_edits bench_reload bench_save bench_bake bench_growth)

pkg_check_modules(osg QUIET IMPORTED_TARGET openscenegraph-osgUtil egl gl)
if(osg_FOUND)
    add_executable(bench_osg draw_osg.cpp)
    target_link_libraries(bench_osg PRIVATE bench_contender PkgConfig::osg)
    add_dependencies(bench_table bench_osg)
endif()
