find_package(Threads REQUIRED)
set(live_libraries sinew::civetweb Threads::Threads $<$<BOOL:${WIN32}>:bcrypt>)

# For the command and the tests, which reach into the internal headers.
file(GLOB live_sources CONFIGURE_DEPENDS *.c)
add_library(sinew_live_internal STATIC ${live_sources})
sinew_target_options(sinew_live_internal)
target_compile_definitions(sinew_live_internal PRIVATE _XOPEN_SOURCE=700 _DEFAULT_SOURCE _DARWIN_C_SOURCE
  $<$<BOOL:${SINEW_SHARED}>:SINEW_BUILDING_SHARED>)
target_link_libraries(sinew_live_internal PUBLIC sinew_inspect sinew_sweep sinew_saving ${live_libraries}
  PRIVATE sinew_editor_page)
set_target_properties(sinew_live_internal sinew_sweep PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

# What a game links to. It needs the core's internals, so where those are hidden it has a hidden copy of its own.
# The core has no global state, so both copies can work on the same animators and instances.
set(parts sinew_live_internal sinew_inspect sinew_sweep sinew_saving sinew_editor_page)
if(SINEW_SHARED OR SINEW_INTERNALS_ARE_HIDDEN)
  list(APPEND parts sinew_internal)
endif()
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
if(SINEW_SHARED)
  add_library(sinew_live SHARED ${objects})
  set_target_properties(sinew_live PROPERTIES VERSION ${SINEW_VERSION} SOVERSION 0)
  if(APPLE)
    target_link_options(sinew_live PRIVATE "LINKER:-exported_symbol,_sinew_live_*")
  elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(sinew_live PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  endif()
else()
  add_library(sinew_live STATIC ${objects})
  if(SINEW_INTERNALS_ARE_HIDDEN)
    sinew_hide_internals(sinew_live "sinew_live_*")
  endif()
endif()
add_library(sinew::live ALIAS sinew_live)
add_dependencies(sinew_live ${parts})
set_target_properties(sinew_live PROPERTIES LINKER_LANGUAGE C INTERPROCEDURAL_OPTIMIZATION OFF EXPORT_NAME live
  ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(sinew_live PUBLIC sinew PRIVATE ${SINEW_LIBRARIES} ${live_libraries})
