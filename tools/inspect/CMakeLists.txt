# Included by tools/CMakeLists.txt. These commands use the session, so they are part of the program.
file(GLOB inspect_sources CONFIGURE_DEPENDS inspect/*.c)
target_sources(veneer_cli PRIVATE ${inspect_sources})
