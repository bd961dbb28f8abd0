# Looking into animators, for tools.
file(GLOB inspect_sources CONFIGURE_DEPENDS *.c)
add_library(sinew_inspect STATIC ${inspect_sources})
sinew_target_options(sinew_inspect)
target_link_libraries(sinew_inspect PUBLIC sinew_internal)
set_target_properties(sinew_inspect PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
