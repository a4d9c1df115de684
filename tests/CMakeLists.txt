pkg_check_modules(CMOCKA IMPORTED_TARGET GLOBAL cmocka)
# The system's Python comes first: it is the one that sees the distribution's packages.
find_program(TESTCONV_PYTHON python3 HINTS /usr/bin)
if(NOT CMOCKA_FOUND OR NOT TESTCONV_PYTHON)
  message(WARNING "The tests need cmocka and Python, so they are left out. tests/run installs both.")
  return()
endif()

# Each unit/NAME_test.c is a cmocka program, which sees the core's private functions too.
file(GLOB units CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS units)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/core)
  target_link_libraries(${name} PRIVATE core_objects PkgConfig::CMOCKA)
  # Plugins then bind to the core in the test program, and find the folder beside it.
  set_target_properties(${name} PROPERTIES ENABLE_EXPORTS ON
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  add_test(NAME unit/${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# It stands in front of a sanitizer's allocator, so it has no sanitizer itself.
add_library(fail_nth MODULE e2e/fail_nth.c)
set_target_properties(fail_nth PROPERTIES C_VISIBILITY_PRESET default COMPILE_OPTIONS "" LINK_OPTIONS "")
target_link_libraries(fail_nth PRIVATE ${CMAKE_DL_LIBS})

# Each e2e/test_NAME.py drives the built command.
file(GLOB scripts CONFIGURE_DEPENDS e2e/test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME e2e/${name} COMMAND ${TESTCONV_PYTHON} -B -m pytest -q -p no:cacheprovider ${script})
  set_tests_properties(e2e/${name} PROPERTIES ENVIRONMENT
                       "TESTCONV_BUILD=${PROJECT_BINARY_DIR};TESTCONV_SANITIZE=${TESTCONV_SANITIZE}")
endforeach()

add_subdirectory(fuzz)
