# Trying an animator over its ranges, for `sinew check --sweep` and the editor.
file(GLOB sweep_sources CONFIGURE_DEPENDS *.c)
add_library(sinew_sweep STATIC ${sweep_sources})
sinew_target_options(sinew_sweep)
target_link_libraries(sinew_sweep PUBLIC sinew_inspect)
