# What an install holds beside the binaries. Every path in it is relative, so that it can be moved.
include(CMakePackageConfigHelpers)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/testconv)
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(testconv.pc.in testconv.pc @ONLY)
configure_file(testconvConfig.cmake.in testconvConfig.cmake @ONLY)
write_basic_package_version_file(testconvConfigVersion.cmake COMPATIBILITY SameMajorVersion)

set(here ${CMAKE_CURRENT_BINARY_DIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/testconv TYPE INCLUDE)
install(EXPORT testconv NAMESPACE testconv:: FILE testconvTargets.cmake DESTINATION ${cmake_folder})
install(FILES ${here}/testconvConfig.cmake ${here}/testconvConfigVersion.cmake
        DESTINATION ${cmake_folder})
install(FILES ${here}/testconv.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES testconv.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash RENAME testconv
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES completion.zsh RENAME _testconv
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/samples TYPE DOC
        PATTERN demo EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The testconv maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Turns go test, JUnit, TAP and CTRF results into reports.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${PROJECT_BINARY_DIR}/lib)
# dpkg-shlibdeps cannot see a library that is loaded on demand.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libarchive13 | libarchive13t64")
include(CPack)
