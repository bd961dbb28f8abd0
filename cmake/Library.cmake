file(GLOB sinew_sources CONFIGURE_DEPENDS
  src/base/*.c src/math/*.c src/kernels/*.c src/model/*.c src/animator/*.c src/formats/*.c rules/*.c)

add_library(sinew STATIC ${sinew_sources})
add_library(sinew::sinew ALIAS sinew)
sinew_target_options(sinew)
set_target_properties(sinew PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(sinew PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
target_include_directories(sinew SYSTEM PRIVATE ${SINEW_CJSON_INCLUDE_DIR} ${SINEW_CGLM_INCLUDE_DIR})
target_link_libraries(sinew PRIVATE ${SINEW_CJSON_LIBRARY} m)

if(meshoptimizer_FOUND)
  target_compile_definitions(sinew PRIVATE SINEW_HAS_MESHOPT)
  target_link_libraries(sinew PRIVATE meshoptimizer::meshoptimizer)
endif()

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(src/kernels/avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
endif()
