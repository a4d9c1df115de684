find_path(LTDL_INCLUDE_DIR ltdl.h REQUIRED)
find_library(LTDL_LIBRARY ltdl REQUIRED)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET GLOBAL zlib)
# Only its headers: the library is loaded when the first archive is met.
pkg_check_modules(ARCHIVE REQUIRED libarchive)

file(GLOB sources CONFIGURE_DEPENDS base/*.c batch/*.c convert/*.c input/*.c model/*.c output/*.c
     plugins/*.c)
add_library(core_objects OBJECT ${sources})
target_include_directories(core_objects PUBLIC ${PROJECT_SOURCE_DIR}/include
                           PRIVATE . ${LTDL_INCLUDE_DIR} ${ARCHIVE_INCLUDE_DIRS})
target_compile_definitions(core_objects PRIVATE VERSION="${PROJECT_VERSION}"
                           PLUGIN_FOLDER="${TESTCONV_PLUGIN_FOLDER}")
target_compile_options(core_objects PRIVATE -fno-semantic-interposition)
target_link_libraries(core_objects PUBLIC ${LTDL_LIBRARY} PkgConfig::ZLIB Threads::Threads
                      ${CMAKE_DL_LIBS})

add_library(testconv SHARED)
target_link_libraries(testconv PRIVATE core_objects)
target_link_options(testconv PRIVATE LINKER:-Bsymbolic-functions)
target_include_directories(testconv INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(testconv PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

file(GLOB sources CONFIGURE_DEPENDS cli/*.c check/*.c)
add_executable(testconv_command ${sources})
target_include_directories(testconv_command PRIVATE .)
target_link_libraries(testconv_command PRIVATE testconv)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(testconv_command PROPERTIES OUTPUT_NAME testconv
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                      INSTALL_RPATH $ORIGIN/${bin_to_lib})

install(TARGETS testconv_command)
install(TARGETS testconv EXPORT testconv)
