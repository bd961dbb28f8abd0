include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME sinew_library)
install(TARGETS sinew EXPORT sinew INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/sinew TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/sinew")
set(generated "${PROJECT_BINARY_DIR}/package-files")
configure_file(cmake/sinewConfig.cmake.in "${generated}/sinewConfig.cmake" @ONLY)
write_basic_package_version_file("${generated}/sinewConfigVersion.cmake"
  VERSION ${SINEW_VERSION} COMPATIBILITY SameMinorVersion)
install(EXPORT sinew NAMESPACE sinew:: FILE sinewTargets.cmake DESTINATION "${package_folder}")
install(FILES "${generated}/sinewConfig.cmake" "${generated}/sinewConfigVersion.cmake" cmake/FindDependency.cmake
  DESTINATION "${package_folder}")

# Appends to `flags` what links one of SINEW_LIBRARIES. Not every one has a pkg-config file to require.
function(sinew_append_link_flags flags library)
  string(REPLACE "sinew::" "" name ${library})
  if(TARGET ${library})
    get_target_property(library ${library} INTERFACE_LINK_LIBRARIES)
  endif()
  if(TARGET ${library})
    get_target_property(imported ${library} IMPORTED)
    if(imported)
      get_target_property(library ${library} LOCATION)
    endif()
  endif()
  get_filename_component(folder "${library}" DIRECTORY)
  if(folder AND NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    string(APPEND ${flags} " -L\"${folder}\"")
  endif()
  set(${flags} "${${flags}} -l${name}" PARENT_SCOPE)
endfunction()

# The library is static, so what it links to belongs in Libs. Paths start from the file's own folder.
set(pc_libraries "")
foreach(library IN LISTS SINEW_LIBRARIES)
  sinew_append_link_flags(pc_libraries ${library})
endforeach()
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/sinew.pc.in "${generated}/sinew.pc" @ONLY)
install(FILES "${generated}/sinew.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
