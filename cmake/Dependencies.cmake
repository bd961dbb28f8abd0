find_path(SINEW_CJSON_INCLUDE_DIR cjson/cJSON.h REQUIRED)
find_library(SINEW_CJSON_LIBRARY cjson REQUIRED)
find_path(SINEW_CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)
find_package(meshoptimizer CONFIG QUIET)

# What code that reaches into the library's internal headers links to.
add_library(sinew_internal INTERFACE)
target_include_directories(sinew_internal INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_include_directories(sinew_internal SYSTEM INTERFACE ${SINEW_CJSON_INCLUDE_DIR} ${SINEW_CGLM_INCLUDE_DIR})
target_link_libraries(sinew_internal INTERFACE sinew ${SINEW_CJSON_LIBRARY} m)
