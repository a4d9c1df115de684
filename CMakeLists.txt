cmake_minimum_required(VERSION 3.18)
project(testconv VERSION 1.0.0 LANGUAGES C DESCRIPTION "Test-report translator")

option(BUILD_TESTING "Build the tests" ON)
option(TESTCONV_WERROR "Treat warnings as errors" OFF)
set(TESTCONV_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wno-unused-parameter -fno-plt $<$<BOOL:${TESTCONV_WERROR}>:-Werror>)
if(TESTCONV_SANITIZE)
  add_compile_options(-g -fsanitize=${TESTCONV_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${TESTCONV_SANITIZE})
endif()

include(CheckIPOSupported)
check_ipo_supported(RESULT can_link_optimise)
if(can_link_optimise AND NOT TESTCONV_SANITIZE AND NOT DEFINED CMAKE_INTERPROCEDURAL_OPTIMIZATION)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# The library finds its plugins in this folder beside itself, in the build tree and once installed.
set(TESTCONV_PLUGIN_FOLDER testconv)

add_subdirectory(core)
add_subdirectory(plugins)
add_subdirectory(core/package)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
