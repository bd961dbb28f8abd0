# Reading other engines' files, for the command.
file(GLOB import_sources CONFIGURE_DEPENDS *.c)
add_library(sinew_import STATIC ${import_sources})
sinew_target_options(sinew_import)
target_compile_definitions(sinew_import PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(sinew_import PUBLIC sinew_export PRIVATE sinew::expat)
