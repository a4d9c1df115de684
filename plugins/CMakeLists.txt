pkg_check_modules(YAJL REQUIRED IMPORTED_TARGET GLOBAL yajl)
find_package(ZLIB REQUIRED)

# What several bundled plugins share. A plugin takes in only the files that it calls.
file(GLOB common_sources CONFIGURE_DEPENDS common/*.c)
add_library(plugin_common STATIC ${common_sources})
target_include_directories(plugin_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(plugin_common PUBLIC testconv PkgConfig::YAJL ZLIB::ZLIB)

# Builds the C files of the current folder as one plugin, linked with the given libraries.
function(bundled_plugin name)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  add_library(plugin_${name} MODULE ${sources})
  target_link_libraries(plugin_${name} PRIVATE plugin_common ${ARGN})
  target_link_options(plugin_${name} PRIVATE LINKER:--as-needed LINKER:-z,now)
  # Under clang, the sanitizers' symbols come from the program.
  if(NOT TESTCONV_SANITIZE)
    target_link_options(plugin_${name} PRIVATE LINKER:-z,defs)
  endif()
  set_target_properties(plugin_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/${TESTCONV_PLUGIN_FOLDER})
  install(TARGETS plugin_${name} DESTINATION ${CMAKE_INSTALL_LIBDIR}/${TESTCONV_PLUGIN_FOLDER})
endfunction()

# Embeds the current folder's web/main.js and web/main.css in its plugin: see common/page.h.
function(bundled_page name)
  set(common ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/common)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/page_sources.c)
  file(GLOB sources CONFIGURE_DEPENDS web/* ${common}/web/*)
  add_custom_command(OUTPUT ${output} DEPENDS ${sources} ${common}/embed.cmake VERBATIM
                     COMMAND ${CMAKE_COMMAND} -DWEB=${CMAKE_CURRENT_SOURCE_DIR}/web
                             -DOUTPUT=${output} -P ${common}/embed.cmake)
  target_sources(plugin_${name} PRIVATE ${output})
endfunction()

file(GLOB plugin_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS plugin_lists)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
