include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/decant)
install(TARGETS decant_solver EXPORT decantTargets)
install(DIRECTORY solver/include/decant TYPE INCLUDE)
install(DIRECTORY schema DESTINATION ${CMAKE_INSTALL_DATADIR}/decant)
install(EXPORT decantTargets NAMESPACE decant:: DESTINATION ${package_folder})
# Every release keeps what earlier ones offered.
write_basic_package_version_file(decantConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/decantConfig.cmake cmake/decantGmp.cmake
              ${PROJECT_BINARY_DIR}/decantConfigVersion.cmake
        DESTINATION ${package_folder})
if(DECANT_BUILD_PROGRAM)
  set_target_properties(decant PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS decant decant-check)
  install(FILES docs/decant.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The decant maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The library is static, so a program that uses it links these itself.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libabsl-dev, libfmt-dev, libgmp-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "graphviz, parallel")
include(CPack)
