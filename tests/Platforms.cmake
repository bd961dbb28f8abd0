# What the tests need on Windows and in WebAssembly.
if(EMSCRIPTEN)
  # The programs see the machine's files. Emscripten 3.1.6 cannot load a separate .wasm file under Node 18.
  add_link_options(-sNODERAWFS=1 -sSINGLE_FILE=1 -sALLOW_MEMORY_GROWTH=1 -sEXIT_RUNTIME=1)
  # Optimising the whole library again for each program would take most of the build's time.
  set(CMAKE_EXE_LINKER_FLAGS_RELEASE -O1)
  # Under the editor's package.json, Node would take the programs for ES modules.
  file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/package.json" "{\"type\": \"commonjs\"}\n")
elseif(WIN32)
  # For its manifest: the tests write files with names in UTF-8.
  target_link_libraries(sinew_test_support PUBLIC sinew_export)
endif()

# A test that starts processes, or uses headers that the platform lacks, is listed as disabled.
function(leave_out_if_unportable name source)
  if(WIN32)
    set(lacking "glob|spawn|sys/wait|sys/resource|cli/command|import/engine_files|mocap/importing")
  elseif(EMSCRIPTEN)
    set(lacking "spawn|sys/wait|sys/resource")
  else()
    return()
  endif()
  file(STRINGS ${source} includes REGEX "^#include .(${lacking})\\.h")
  if(includes)
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    set_tests_properties(${name} PROPERTIES DISABLED ON)
  endif()
endfunction()
