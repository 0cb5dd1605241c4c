# Included by tools/CMakeLists.txt. The command uses the session and the output transaction, so it
# is part of the program.
add_tool_layer(reduce layer_unwrap)
file(GLOB reduce_sources CONFIGURE_DEPENDS reduce/commands/*.c)
target_sources(veneer_cli PRIVATE ${reduce_sources})
target_link_libraries(veneer_cli PRIVATE layer_reduce)
