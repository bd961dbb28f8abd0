find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)

file(GLOB render_sources CONFIGURE_DEPENDS *.c)
add_library(sinew_render STATIC ${render_sources})
sinew_target_options(sinew_render)
target_link_libraries(sinew_render PUBLIC sinew_export PkgConfig::stb)
