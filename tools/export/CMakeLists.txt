# Included by tools/CMakeLists.txt. These files use the session and the output transaction, so they
# are part of the program.
file(GLOB export_sources CONFIGURE_DEPENDS export/*.c)
target_sources(veneer_cli PRIVATE ${export_sources})
target_link_libraries(veneer_cli PRIVATE layer_unwrap)
